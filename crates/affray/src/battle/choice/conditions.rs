//! Whether the conditions of a rule, a motive or a manoeuvre hold.

use crate::battle::state::memory::Mark;
use crate::battle::state::{ActorId, EffectContext};
use crate::battle::view::View;
use crate::ruleset::skill::conditions::{Condition, Conditions};
use crate::ruleset::space::geometry::Band;

impl View<'_> {
    #[inline(always)]
    pub(crate) fn holds(self, actor: ActorId, when: &Conditions) -> bool {
        when.self_hp_below
            .is_none_or(|percent| self.state[actor].is_below(percent))
            && self.others_hold(actor, when)
    }

    #[inline(always)]
    pub(crate) fn holds_for(self, actor: ActorId, when: &Conditions, target: ActorId) -> bool {
        self.holds(actor, when)
            && when
                .of_target
                .as_ref()
                .is_none_or(|formula| self.satisfies(formula, actor, target))
    }

    /// The same, for what is only supposed to be happening.
    pub(crate) fn holds_in(
        self,
        context: &EffectContext,
        actor: ActorId,
        when: &Conditions,
        target: ActorId,
    ) -> bool {
        let satisfies = |formula| self.reckon_in(context, formula, actor, target).is_true();
        let is_true = |condition: &_| match condition {
            Condition::Formula(formula) => {
                self.reckon_in(context, formula, actor, target).is_true()
            }
            other => self.is_true(actor, other),
        };
        when.self_hp_below
            .is_none_or(|percent| self.state[actor].is_below(percent))
            && when.others.iter().all(is_true)
            && when.of_target.as_deref().is_none_or(satisfies)
    }

    #[inline(always)]
    pub(super) fn others_hold(self, actor: ActorId, when: &Conditions) -> bool {
        for condition in &when.others {
            if !self.is_true(actor, condition) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn is_any_below(self, side: &[ActorId], percent: i32) -> bool {
        side.iter().fold(false, |any, &other| {
            any | self.state[other].is_below(percent)
        })
    }

    #[inline(never)]
    fn is_true(self, actor: ActorId, condition: &Condition) -> bool {
        let (state, fighter) = (self.state, &self.state[actor]);
        match *condition {
            Condition::AnyAllyHpBelow(percent) => {
                self.is_any_below(state.sides.allies(fighter.team), percent)
            }
            Condition::AnyEnemyHpBelow(percent) => {
                self.is_any_below(state.sides.enemies(fighter.team), percent)
            }
            Condition::EnemyWithin(distance) => (state.sides.enemies(fighter.team).iter())
                .any(|&enemy| Band::up_to(distance).spans(fighter.spot, state[enemy].spot)),
            Condition::Formula(ref formula) => self.satisfies(formula, actor, actor),
            Condition::WasAttacked(wanted) => {
                wanted
                    == state
                        .actors()
                        .any(|other| state.marks.has(other, Mark::Attacked, actor))
            }
            Condition::HpLostLately(percent) => {
                let mut earlier = state
                    .history
                    .iter()
                    .filter_map(|past| past.fighters.get(actor.index()));
                let least = i64::from(percent) * i64::from(fighter.max_hp());
                earlier.any(|then| (i64::from(then.hp) - i64::from(fighter.hp)) * 100 >= least)
            }
        }
    }
}
