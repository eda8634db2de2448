//! What a formula reads from a battle.

use super::View;
use crate::battle::dice::Luck;
use crate::battle::state::ActorId;
use crate::limits;
use crate::ruleset::formula::{Fact, Facts, Formula, Ratio, Term, Who};
use crate::ruleset::space::geometry::UNIT;

struct Reader<'a> {
    view: View<'a>,
    user: ActorId,
    target: ActorId,
    /// A condition has none, and the compiler let it throw none.
    luck: Option<&'a mut dyn Luck>,
}

impl View<'_> {
    pub(crate) fn evaluate(
        self,
        formula: &Formula,
        user: ActorId,
        target: ActorId,
        luck: &mut dyn Luck,
    ) -> Ratio {
        formula.value(&mut Reader {
            view: self,
            user,
            target,
            luck: Some(luck),
        })
    }

    /// Rounded to nearest, and no larger than a stat.
    pub(crate) fn amount(
        self,
        formula: &Formula,
        user: ActorId,
        target: ActorId,
        luck: &mut dyn Luck,
    ) -> i32 {
        let largest = i64::from(limits::STAT);
        self.evaluate(formula, user, target, luck)
            .round()
            .clamp(-largest, largest) as i32
    }

    pub(crate) fn satisfies(self, formula: &Formula, user: ActorId, target: ActorId) -> bool {
        self.reckon(formula, user, target).is_true()
    }

    /// A formula that throws no dice.
    pub(crate) fn reckon(self, formula: &Formula, user: ActorId, target: ActorId) -> Ratio {
        formula.value(&mut Reader {
            view: self,
            user,
            target,
            luck: None,
        })
    }

    fn fact(self, actor: ActorId, fact: &Fact) -> Ratio {
        let (state, fighter, blueprint) = (
            self.state,
            &self.state[actor],
            &self.definition[actor].blueprint,
        );
        let pool = |resource| {
            blueprint
                .position_of(resource)
                .and_then(|position| state.pool(actor, position))
        };
        let held = |status| {
            state.statuses[fighter.statuses]
                .iter()
                .find(|held| held.status == status)
        };
        match *fact {
            Fact::Stat(stat) => self.stat(actor, stat).into(),
            Fact::Hp => fighter.hp.into(),
            Fact::HpPercent => Ratio::new(i128::from(fighter.hp) * 100, fighter.max_hp().into()),
            Fact::Shield => fighter.stance.shield.into(),
            Fact::Turn => i64::from(fighter.turns).into(),
            Fact::Allies => (state.sides.allies(fighter.team).len() as i64).into(),
            Fact::Enemies => (state.sides.enemies(fighter.team).len() as i64).into(),
            Fact::Resource(resource) => pool(resource).map_or(0, |pool| pool.amount).into(),
            Fact::MaxResource(resource) => pool(resource).map_or(0, |pool| pool.max).into(),
            Fact::Has(status) => held(status).is_some().into(),
            Fact::Stacks(status) => held(status)
                .map_or(0, |held| i32::from(held.potency.stacks))
                .into(),
            Fact::Is(ref kind) => blueprint.types.iter().any(|own| **own == **kind).into(),
        }
    }
}

impl Facts for Reader<'_> {
    fn read(&self, term: &Term) -> Ratio {
        let state = self.view.state;
        match term {
            Term::Of(Who::User, fact) => self.view.fact(self.user, fact),
            Term::Of(Who::Target, fact) => self.view.fact(self.target, fact),
            Term::Round => i64::from(state.round).into(),
            Term::Distance => Ratio::new(
                state[self.user]
                    .spot
                    .length_to(state[self.target].spot)
                    .rounded()
                    .into(),
                UNIT.into(),
            ),
            Term::Damage => state.context.damage.into(),
            Term::Strength => state.context.potency.strength.into(),
            Term::Stacks => i32::from(state.context.potency.stacks).into(),
            Term::Party(_) => Ratio::ZERO,
        }
    }

    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        self.luck
            .as_mut()
            .map_or(0, |luck| luck.throw(count, sides))
    }
}
