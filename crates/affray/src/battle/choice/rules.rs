//! The rule-based AI: the first rule that can be followed is.

use crate::battle::dice::Dice;
use crate::battle::state::{ActorId, Fighter};
use crate::battle::view::View;

use crate::ruleset::ai::{Aiming, Pick, Rule, Search};
use crate::ruleset::skill::Aim;

impl View<'_> {
    #[inline(always)]
    pub(crate) fn follow_rules<'r>(
        self,
        actor: ActorId,
        rules: &'r [Rule],
        dice: &mut Dice,
    ) -> Option<(&'r Rule, ActorId)> {
        let fighter = &self.state[actor];
        let is_paid_up = |rule: &Rule| {
            let slot = self.state.slots.at(fighter.slots, rule.known.slot);
            fighter.turns >= slot.ready_on_turn
                && slot.pp > 0
                && fighter.main_resource.amount >= rule.known.main_cost
        };
        for rule in rules {
            if rule
                .when
                .self_hp_below
                .is_none_or(|percent| fighter.is_below(percent))
                && (rule.known.is_free || is_paid_up(rule))
                && (rule.is_simple || self.allows(actor, rule))
                && let Some(target) = self.pick_target(actor, fighter, &rule.aiming, dice)
            {
                return Some((rule, target));
            }
        }
        None
    }

    #[inline(always)]
    fn allows(self, actor: ActorId, rule: &Rule) -> bool {
        (rule.known.other_costs.is_empty()
            || self.aside(move |view| view.affords_other_costs(actor, &rule.known)))
            && self.others_hold(actor, &rule.when)
    }

    #[inline(always)]
    pub(super) fn pick_target(
        self,
        actor: ActorId,
        fighter: &Fighter,
        aiming: &Aiming,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        let sides = &self.state.sides;
        match aiming.search {
            Search::Enemies
                if aiming.pick != Pick::Random
                    && fighter.is_standing()
                    && let Some(only) = sides.sole_opponent(actor) =>
            {
                return Some(only);
            }
            Search::Enemies if aiming.pick != Pick::Random || sides.teams_standing() <= 2 => {
                let enemies = sides.enemies(fighter.team).iter().copied();
                return self.pick_among(enemies, aiming.pick, dice);
            }
            Search::User => {
                return (!aiming.aim.hurt_only | (fighter.hp < fighter.max_hp())).then_some(actor);
            }

            Search::Enemies | Search::Everyone => {}
        }
        self.aside(move |view| view.pick_among_valid(actor, aiming.aim, aiming.pick, dice))
    }

    fn pick_among_valid(
        self,
        actor: ActorId,
        aim: Aim,
        pick: Pick,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        let by_id = self.definition.by_id.iter().copied();
        self.pick_among(
            by_id.filter(|&target| self.is_valid_target(actor, aim, target)),
            pick,
            dice,
        )
    }

    /// For a random pick, the candidates must come by id.
    #[inline(always)]
    pub(crate) fn pick_among(
        self,
        mut candidates: impl Iterator<Item = ActorId> + Clone,
        pick: Pick,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        match pick {
            Pick::LowestHp => self.lowest(candidates, |target| self.state[target].hp),
            Pick::HighestThreat => {
                self.lowest(candidates, |target| -self.definition[target].threat)
            }
            Pick::Random => match candidates.clone().count() {
                0 => None,
                count => candidates.nth(dice.roll(count as u32) as usize),
            },
        }
    }

    /// Packs the measure, the tie-break and the answer into one integer, whose minimum needs no branch.
    #[inline(always)]
    fn lowest(
        self,
        candidates: impl Iterator<Item = ActorId>,
        measure: impl Fn(ActorId) -> i32,
    ) -> Option<ActorId> {
        let keys = candidates.map(|target| {
            let rank = i64::from(self.state[target].rank);
            i64::from(measure(target)) << 32 | rank << 16 | i64::from(target.0)
        });
        let best = keys.fold(i64::MAX, i64::min);
        (best != i64::MAX).then_some(ActorId(best as u16))
    }
}
