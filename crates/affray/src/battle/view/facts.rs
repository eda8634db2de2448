//! What a formula reads from a battle.

use super::{Found, View};
use crate::battle::dice::{Fate, Luck};
use crate::battle::state::ActorId;
use crate::limits;
use crate::ruleset::formula::{Fact, Facts, Formula, Ratio, Term, Who};
use crate::ruleset::space::geometry::UNIT;
use crate::ruleset::stats::StatId;

struct Reader<'a> {
    view: View<'a>,
    /// The user and the target.
    actors: [Found<'a>; 2],
    /// Without any, each throw comes to its mean, rounded down.
    luck: Option<Fate<'a>>,
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn evaluate(
        self,
        formula: &Formula,
        user: Found,
        recipient: Found,
        mut luck: Fate,
    ) -> Ratio {
        let target = match self.state.context.aimed_at {
            Some(aimed_at) if !formula.is_share => self.found(aimed_at),
            _ => recipient,
        };
        formula.value(&mut Reader {
            view: self,
            actors: [user, target],
            luck: Some(luck.reborrow()),
        })
    }

    /// Rounded to nearest, and no larger than a stat.
    pub(crate) fn amount(
        self,
        formula: &Formula,
        user: ActorId,
        target: ActorId,
        luck: Fate,
    ) -> i32 {
        let largest = i64::from(limits::STAT);
        let value = self.evaluate(formula, self.found(user), self.found(target), luck);
        value.round().clamp(-largest, largest) as i32
    }

    #[inline(always)]
    pub(crate) fn satisfies(self, formula: &Formula, user: ActorId, target: ActorId) -> bool {
        self.reckon(formula, self.found(user), self.found(target))
            .is_true()
    }

    #[inline(always)]
    pub(crate) fn passes(self, filter: Option<&Formula>, user: ActorId, target: ActorId) -> bool {
        match filter {
            Some(formula) => self.satisfies(formula, user, target),
            None => true,
        }
    }

    /// A formula that throws no dice.
    #[inline(always)]
    pub(crate) fn reckon(self, formula: &Formula, user: Found, target: Found) -> Ratio {
        formula.value(&mut Reader {
            view: self,
            actors: [user, target],
            luck: None,
        })
    }

    #[inline(always)]
    fn fact(self, (actor, fighter): Found, fact: &Fact) -> Ratio {
        let (state, blueprint) = (self.state, || &self.definition[actor].blueprint);
        let pool = |resource| state.pool(actor, blueprint().position_of(resource)?);
        let held = |status| {
            state.statuses[fighter.statuses]
                .iter()
                .find(|held| held.status == status)
        };
        match *fact {
            Fact::Stat(stat) => self.stat(actor, stat).into(),
            Fact::Hp => fighter.hp.into(),
            Fact::HpPercent => {
                Ratio::within_bounds(i64::from(fighter.hp) * 100, fighter.max_hp().into())
            }
            Fact::Shield => fighter.stance.shield.into(),
            Fact::Turn => i64::from(fighter.turns).into(),
            Fact::Allies => (state.sides.allies(fighter.team).len() as i32).into(),
            Fact::Enemies => (state.sides.enemies(fighter.team).len() as i32).into(),
            Fact::Resource(resource) => pool(resource).map_or(0, |pool| pool.amount).into(),
            Fact::MaxResource(resource) => pool(resource).map_or(0, |pool| pool.max).into(),
            Fact::Has(status) => held(status).is_some().into(),
            Fact::Stacks(status) => held(status)
                .map_or(0, |held| i32::from(held.potency.stacks))
                .into(),
            Fact::Is(ref name) => blueprint().types.iter().any(|own| **own == **name).into(),
            Fact::IsAnyOf(bits) => (blueprint().type_bits & bits != 0).into(),
        }
    }
}

impl Facts for Reader<'_> {
    #[inline(always)]
    fn stat(&self, who: Who, stat: StatId) -> i32 {
        self.view.stat_of(self.actors[who as usize], stat)
    }

    #[inline(always)]
    fn read(&self, term: &Term) -> Ratio {
        // The commonest need no call.
        match *term {
            Term::Of(who, Fact::HpPercent) => {
                self.view.fact(self.actors[who as usize], &Fact::HpPercent)
            }
            Term::Of(who, Fact::IsAnyOf(bits)) => self
                .view
                .fact(self.actors[who as usize], &Fact::IsAnyOf(bits)),
            Term::Of(who, Fact::Hp) => self.actors[who as usize].1.hp.into(),
            _ => self.look_up(term),
        }
    }

    #[inline(always)]
    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        match &mut self.luck {
            Some(luck) => luck.throw(count, sides),
            None => i64::from(count) * (i64::from(sides) + 1) / 2,
        }
    }
}

impl Reader<'_> {
    #[inline(never)]
    fn look_up(&self, term: &Term) -> Ratio {
        let state = self.view.state;
        match term {
            Term::Of(who, fact) => self.view.fact(self.actors[*who as usize], fact),
            Term::Round => i64::from(state.round).into(),
            Term::Distance => {
                let [(_, user), (_, target)] = self.actors;
                Ratio::within_bounds(user.spot.length_to(target.spot).rounded(), UNIT.into())
            }
            Term::Damage => state.context.damage.into(),
            Term::Strength => state.context.potency.strength.into(),
            Term::Stacks => i32::from(state.context.potency.stacks).into(),
            Term::Party(_) => Ratio::ZERO,
        }
    }
}
