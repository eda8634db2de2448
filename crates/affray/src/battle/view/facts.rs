//! What a formula reads from a battle.

use super::{Found, View};
use crate::battle::definition::WHOLE_SHARE;
use crate::battle::dice::{Fate, Luck};
use crate::battle::state::{ActorId, Detail, EffectContext, Place};
use crate::limits;
use crate::pack::{Recipient, TargetMode};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::formula::{
    Crowd, Fact, Facts, Formula, HitFact, PartyFact, Ratio, SkillFact, Term, Who,
};
use crate::ruleset::skill::set::SkillSet;
use crate::ruleset::skill::status::{StatusSet, WHOLE_BATTLE};
use crate::ruleset::space::geometry::{Spot, UNIT};
use crate::ruleset::stats::StatId;
use crate::ruleset::{DamageTypeId, Handle, SkillId};

struct Reader<'a> {
    view: View<'a>,
    context: &'a EffectContext,
    /// The user and the target.
    actors: [Found<'a>; 2],
    each: Found<'a>,
    /// Without any, each throw comes to its mean, rounded down.
    luck: Option<Fate<'a>>,
}

impl View<'_> {
    #[inline(always)]
    fn read(
        self,
        context: &EffectContext,
        formula: &Formula,
        actors: [Found; 2],
        mut luck: Option<Fate>,
    ) -> Ratio {
        formula.value(&mut Reader {
            view: self,
            context,
            actors,
            each: actors[0],
            luck: luck.as_mut().map(Fate::reborrow),
        })
    }

    /// For an effect of the skill or the trigger that is running.
    #[inline(always)]
    pub(crate) fn evaluate(
        self,
        formula: &Formula,
        user: Found,
        recipient: Found,
        luck: Fate,
    ) -> Ratio {
        let target = match self.state.context.aimed_at {
            Some(aimed_at) if !formula.is_share => self.found(aimed_at),
            _ => recipient,
        };
        self.read(&self.state.context, formula, [user, target], Some(luck))
    }

    /// Of just this target, and not inlined.
    #[inline(never)]
    pub(crate) fn evaluate_apart(
        self,
        formula: &Formula,
        user: ActorId,
        target: ActorId,
        luck: Option<Fate>,
    ) -> Ratio {
        self.read(
            &self.state.context,
            formula,
            [self.found(user), self.found(target)],
            luck,
        )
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

    /// Whether a test of one actor holds. Most are of one stat.
    #[inline(always)]
    pub(crate) fn is_so_of(self, test: &Formula, actor: ActorId) -> bool {
        match test.of_one_stat(|stat| self.stat(actor, stat)) {
            Some(value) => value,
            None => self.evaluate_apart(test, actor, actor, None),
        }
        .is_true()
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
        self.read(&self.state.context, formula, [user, target], None)
    }

    /// The same, for what is only supposed to be happening.
    #[inline(never)]
    pub(crate) fn reckon_in(
        self,
        context: &EffectContext,
        formula: &Formula,
        user: ActorId,
        target: ActorId,
    ) -> Ratio {
        self.read(
            context,
            formula,
            [self.found(user), self.found(target)],
            None,
        )
    }

    /// The candidate for whom a formula is highest. Of equals, it is the one with the lowest HP and then the lowest id.
    pub(crate) fn pick_highest(
        self,
        score: &Formula,
        user: ActorId,
        candidates: impl Iterator<Item = ActorId>,
        mut luck: Fate,
    ) -> Option<ActorId> {
        let rated = candidates.map(|target| {
            let value = self.evaluate_apart(score, user, target, Some(luck.reborrow()));
            (
                -value,
                self.state[target].hp,
                self.state[target].rank,
                target,
            )
        });
        rated.min().map(|best| best.3)
    }
}

#[inline(always)]
fn percent(part: i32, whole: i32) -> Ratio {
    Ratio::within_bounds(i64::from(part) * 100, whole.into())
}

/// No skill is 0.
fn number_of(skill: SkillId) -> Ratio {
    skill
        .named()
        .map_or(0, |skill| skill.to_index() as i64 + 1)
        .into()
}

impl Facts for Reader<'_> {
    #[inline(always)]
    fn stat(&self, who: Who, stat: StatId) -> i32 {
        self.view.stat_of(self.at_hand(who), stat)
    }

    #[inline(always)]
    fn stat_in_line(&self, who: Who, stat: StatId) -> i32 {
        let found @ (actor, fighter) = self.at_hand(who);
        match fighter.stats.get(stat.index()) {
            Some(&built_in) => built_in,
            None if fighter.shifted_stats.is_empty() => {
                self.view.definition[actor].resting_stats[stat.index()]
            }
            None => self.view.pack_stat(found, stat),
        }
    }

    #[inline(always)]
    fn read(&self, term: &Term) -> Ratio {
        // The commonest need no call.
        let at_hand = |who: Who| self.at_hand(who);
        match *term {
            Term::Of(who, Fact::HpPercent) if who.is_at_hand() => {
                percent(at_hand(who).1.hp, at_hand(who).1.max_hp())
            }
            Term::Of(who, Fact::IsAnyOf(bits)) if who.is_at_hand() => {
                (self.view.types_of(at_hand(who)).1 & bits != 0).into()
            }
            Term::Of(who, Fact::Hp) if who.is_at_hand() => at_hand(who).1.hp.into(),
            _ => self.glance_at(term),
        }
    }

    /// A forecast then has two ways to follow, and not a million.
    #[inline(never)]
    fn lands(&mut self, percent: Ratio) -> bool {
        self.luck
            .as_mut()
            .map_or(percent >= 50.into(), |luck| luck.lands_at(percent))
    }

    #[inline(never)]
    fn take_next(&mut self, crowd: Crowd, is_first: bool) -> bool {
        let (team, start) = (
            self.actors[0].1.team,
            if is_first { 0 } else { self.each.0.0 + 1 },
        );
        for (actor, fighter) in (start..)
            .map(ActorId)
            .zip(&self.view.state.fighters[start.into()..])
        {
            let is_ally = fighter.team == team;
            let is_among = match crowd {
                Crowd::Allies => is_ally && fighter.is_standing(),
                Crowd::Enemies => !is_ally && fighter.is_standing(),
                Crowd::Everyone => fighter.is_standing(),
                Crowd::All => true,
                Crowd::Bench => is_ally && fighter.place == Place::Benched && fighter.hp > 0,
                Crowd::Fallen => {
                    is_ally
                        && matches!(fighter.place, Place::Benched | Place::Downed)
                        && fighter.hp <= 0
                }
            };
            if is_among {
                self.each = (actor, fighter);
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        match &mut self.luck {
            Some(luck) => luck.throw(count, sides),
            None => i64::from(count) * (i64::from(sides) + 1) / 2,
        }
    }
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn at_hand(&self, who: Who) -> Found<'a> {
        *self.actors.get(who as usize).unwrap_or(&self.each)
    }

    /// Those that take so little that the call to look them up would be most of it.
    #[inline(never)]
    fn glance_at(&self, term: &Term) -> Ratio {
        match *term {
            Term::Of(who, Fact::Turn) if who.is_at_hand() => {
                (self.view.turn_of(self.at_hand(who).1) as i32).into()
            }
            Term::Of(who, Fact::Position) if who.is_at_hand() => {
                i32::from(self.view.definition[self.at_hand(who).0].position).into()
            }
            Term::Of(who, Fact::Standing) if who.is_at_hand() => {
                self.at_hand(who).1.is_standing().into()
            }
            Term::Of(who, Fact::Has(_))
                if who.is_at_hand()
                    && self.at_hand(who).1.statuses.is_empty()
                    && self.view.state.shared.is_empty() =>
            {
                Ratio::ZERO
            }
            Term::Hit(HitFact::Missed) => self.context.hit.is_missed.into(),
            Term::Hit(HitFact::Critical) => self.context.hit.is_critical.into(),
            Term::Round => i64::from(self.view.state.round).into(),
            Term::Amount => self.context.event.amount,
            _ => self.look_up(term),
        }
    }

    #[inline(never)]
    fn look_up(&self, term: &Term) -> Ratio {
        let (state, context, [(user, _), (target, _)]) =
            (self.view.state, self.context, self.actors);
        match term {
            Term::Of(who, fact) => {
                let actor = match who {
                    Who::User => user,
                    Who::Target => target,
                    Who::Source => context.held.source.unwrap_or(user),
                    Who::Subject => context.subject.unwrap_or(user),
                    Who::Other => context.party(Recipient::Other).unwrap_or(user),
                    Who::Each => self.each.0,
                };
                self.fact(self.view.found(actor), fact)
            }

            Term::Distance => self.distance_to(target),
            Term::Damage => context.damage.into(),
            Term::Strength => context.held.potency.strength.into(),
            Term::Stacks => i32::from(context.held.potency.stacks).into(),
            Term::Party(PartyFact::Flag(name)) => {
                let flags = &self.view.definition.encounter.flags;
                flags.get(&**name).copied().unwrap_or(0).into()
            }
            Term::Party(_) => Ratio::ZERO,
            Term::Variable(name) => state.variables.get(None, name).into(),
            Term::Hit(fact) => self.of_hit(*fact),
            Term::Round => i64::from(state.round).into(),
            Term::Amount => context.event.amount,
            Term::IsRedirected => context.event.is_redirected.into(),
            Term::Skill(skill, fact) => self.of_skill(skill.unwrap_or(context.event.skill), fact),

            Term::StepDistance => match context.event.detail {
                Detail::Step(end) => self.distance_from(end),
                _ => Ratio::ZERO,
            },
            Term::EventStacks => {
                if let Detail::Status(_, stacks) = context.event.detail {
                    i32::from(stacks).into()
                } else {
                    Ratio::ZERO
                }
            }
            Term::IsStatus(set) => {
                let rules = self.view.definition.rules();
                context
                    .event
                    .status()
                    .is_some_and(|status| set.contains(status, rules))
                    .into()
            }
            Term::IsResource(id) => match context.event.detail {
                Detail::Resource(names) => names.contains(&Some(*id)).into(),
                _ => Ratio::ZERO,
            },
            Term::Roll(number) => state
                .rolls
                .iter()
                .rfind(|roll| roll.0 == *number)
                .map_or(Ratio::ZERO, |roll| roll.1),
        }
    }

    #[inline(always)]
    fn fact(&self, (actor, fighter): Found, fact: &Fact) -> Ratio {
        let (view, state, rules) = (self.view, self.view.state, self.view.definition.rules());
        let blueprint = || &view.definition[actor].blueprint;
        let pool = |id| view.find_pool(actor, id, self.context.held.site);
        let stacks = |status| {
            let held = state.statuses_of(view.holder_for(actor, status)).iter();
            held.filter(move |held| held.status == status)
        };
        match *fact {
            Fact::Stat(stat) => view.stat(actor, stat).into(),
            Fact::Hp => fighter.hp.into(),
            Fact::HpPercent => percent(fighter.hp, fighter.max_hp()),
            Fact::Shield => view.shield(actor).into(),
            Fact::Turn => i64::from(view.turn_of(fighter)).into(),
            Fact::Height => view
                .grid()
                .map_or(0, |grid| grid.height_at(fighter.spot))
                .into(),
            Fact::Rank => i64::from(view.rank(actor)).into(),
            Fact::Angle => view.angle(actor, self.across_from(actor)).into(),
            Fact::Cover => view
                .grid()
                .map_or(0, |grid| {
                    grid.cover_at(fighter.spot, self.across_from(actor))
                })
                .into(),
            Fact::Position => i32::from(view.definition[actor].position).into(),
            Fact::Gauge => {
                if view.clock().is_some() {
                    Ratio::ZERO
                } else {
                    fighter.bank.into()
                }
            }
            Fact::HasTurn => view.has_turn(actor).into(),
            Fact::Allies => (state.sides.allies(fighter.team).len() as i32).into(),
            Fact::Enemies => (state.sides.enemies(fighter.team).len() as i32).into(),
            Fact::Resource(id) => pool(id).map_or(0, |at| view.pool(at).amount).into(),
            Fact::MaxResource(id) => pool(id).map_or(0, |at| view.pool(at).max).into(),
            Fact::Has(status) => stacks(status).next().is_some().into(),
            Fact::Is(ref name) => view
                .types_of((actor, fighter))
                .0
                .iter()
                .any(|own| **own == **name)
                .into(),
            Fact::IsAnyOf(bits) => (view.types_of((actor, fighter)).1 & bits != 0).into(),
            Fact::IsOfHitType => {
                let name = self
                    .context
                    .hit
                    .kind
                    .and_then(|kind| rules.damage_types.id(kind));
                blueprint()
                    .types
                    .iter()
                    .any(|own| Some(own.as_str()) == name)
                    .into()
            }
            Fact::HasAny(ref named) => {
                (named.1.iter().any(|gear| {
                    blueprint().gear.contains(gear) && !view.is_suppressed(actor, *gear)
                }) || self.held(actor, &named.0).next().is_some())
                .into()
            }
            Fact::Stacks(ref set) => self
                .held(actor, set)
                .map(|held| i64::from(held.potency.stacks))
                .sum::<i64>()
                .into(),
            Fact::TurnsLeft(ref set) => {
                let left = self
                    .held(actor, set)
                    .map(|held| held.turns_left)
                    .max()
                    .unwrap_or(0);
                i64::from(if left == WHOLE_BATTLE {
                    limits::TURNS
                } else {
                    left
                })
                .into()
            }
            Fact::RestingStat(stat) => view.resting_stat(actor, stat).into(),
            Fact::RestingHpPercent => percent(fighter.hp, view.resting_stat(actor, StatId::MAX_HP)),
            Fact::RestingMaxResource(id) => {
                let resting = |at: super::pools::PoolRef| match at.fighter() {
                    Some(_) => {
                        at.resource
                            .bounds(|max| {
                                max.of_stats(&|stat| view.resting_stat(actor, stat)).round()
                            })
                            .0
                    }
                    None => view.pool(at).max,
                };
                pool(id).map_or(0, resting).into()
            }
            Fact::BaseStat(stat) => view.definition[actor].resting_stats[stat.index()].into(),
            Fact::Takes(kind) => self.taken(actor, kind),
            Fact::Id => (actor.index() as i32 + 1).into(),
            Fact::Standing => fighter.is_standing().into(),
            Fact::IsAlly => (fighter.team == self.actors[0].1.team).into(),
            Fact::Distance => self.distance_to(actor),
            Fact::InSight => (view.grid())
                .is_none_or(|grid| {
                    fighter.place.is_on_field() && grid.sees(self.actors[0].1.spot, fighter.spot)
                })
                .into(),
            Fact::LastSkill => fighter
                .last_skill
                .map_or(Ratio::ZERO, |(skill, _)| number_of(skill)),
            Fact::Streak(ref set) => (fighter.last_skill.filter(|last| set.contains(last.0)))
                .map_or(0, |last| i64::from(last.1))
                .into(),
            Fact::Chose(ref set) => view.is_known_to_choose(actor, set, self.actors[0].0).into(),
            Fact::CanUse(ref set) => self
                .known(actor, set)
                .any(|slot| !slot.skill.is_last_resort && view.is_ready(actor, slot))
                .into(),
            Fact::Cooldown(ref set) => {
                let each = self
                    .known(actor, set)
                    .map(|slot| view.cooldown(actor, &state.slot(fighter, slot)));
                i64::from(each.max().unwrap_or(0)).into()
            }
            Fact::Pp(ref set) => self
                .known(actor, set)
                .map(|slot| i64::from(state.slot(fighter, slot).pp))
                .sum::<i64>()
                .into(),
            Fact::Items(item) => view.count_items(actor, item).into(),
            Fact::Variable(ref name) => state.variables.get(Some(actor), name).into(),
        }
    }

    fn held(
        &self,
        actor: ActorId,
        set: &StatusSet,
    ) -> impl Iterator<Item = &'a crate::battle::state::StatusInstance> {
        let rules = self.view.definition.rules();
        let all = self.view.statuses_over(actor).map(|(_, held)| held);
        all.filter(move |held| set.contains(held.status, rules))
    }

    fn known(&self, actor: ActorId, set: &SkillSet) -> impl Iterator<Item = &'a SkillSlot> {
        let slots = self.view.definition[actor].blueprint.skills.iter();
        slots.filter(|slot| set.contains(slot.skill.id))
    }

    fn distance_to(&self, other: ActorId) -> Ratio {
        self.distance_from(self.view.state[other].spot)
    }

    fn distance_from(&self, spot: Spot) -> Ratio {
        Ratio::within_bounds(self.actors[0].1.spot.length_to(spot).rounded(), UNIT.into())
    }

    /// Where the target stands, for the user, and the user for anyone else.
    fn across_from(&self, actor: ActorId) -> Spot {
        self.actors[usize::from(actor == self.actors[0].0)].1.spot
    }

    fn taken(&self, actor: ActorId, kind: DamageTypeId) -> Ratio {
        let resistance = self.view.definition.rules().damage_types[kind].resistance;
        Ratio::new(
            self.view
                .share_taken(self.view.found(actor), kind, resistance)
                .into(),
            WHOLE_SHARE.into(),
        )
    }

    fn of_hit(&self, fact: HitFact) -> Ratio {
        let hit = self.context.hit;
        match fact {
            HitFact::Critical => hit.is_critical.into(),
            HitFact::Missed => hit.is_missed.into(),
            HitFact::Is(kind) => (hit.kind == Some(kind)).into(),
            HitFact::Effectiveness => hit
                .kind
                .map_or(1.into(), |kind| self.taken(hit.target, kind)),
            HitFact::Power | HitFact::Attack | HitFact::Defense | HitFact::CritChance => {
                Ratio::ZERO
            }
        }
    }

    fn of_skill(&self, id: SkillId, fact: &SkillFact) -> Ratio {
        let rules = self.view.definition.rules();
        let Some(skill) = rules.skill(id) else {
            return Ratio::ZERO;
        };
        match fact {
            SkillFact::Id => number_of(id),
            SkillFact::Is(set) => set.contains(id).into(),
            SkillFact::Power => skill.power.into(),
            SkillFact::Accuracy => skill.accuracy.into(),
            SkillFact::Hostile => skill.is_hostile.into(),
            SkillFact::Single => (skill.aim.mode == TargetMode::Single).into(),
            SkillFact::Item => rules.item_of(id).is_some().into(),
        }
    }
}
