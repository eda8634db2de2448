//! Whether the conditions of a rule, a motive or a manoeuvre hold.

use crate::battle::memory::contains;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::conditions::{Condition, Conditions};
use crate::ruleset::geometry::Band;

impl View<'_> {
    pub(in crate::battle) fn holds(self, actor: ActorId, when: &Conditions) -> bool {
        when.self_hp_below
            .is_none_or(|percent| self.state[actor].is_below(percent))
            && self.others_hold(actor, when)
    }

    pub(in crate::battle) fn holds_for(
        self,
        actor: ActorId,
        when: &Conditions,
        target: ActorId,
    ) -> bool {
        self.holds(actor, when)
            && when
                .of_target
                .as_ref()
                .is_none_or(|formula| self.satisfies(formula, actor, target))
    }

    #[inline]
    pub(super) fn others_hold(self, actor: ActorId, when: &Conditions) -> bool {
        when.others
            .iter()
            .all(|condition| self.is_true(actor, condition))
    }

    #[inline]
    fn is_true(self, actor: ActorId, condition: &Condition) -> bool {
        let (state, fighter) = (self.state, &self.state[actor]);
        let any_below = |side: &[ActorId], percent| {
            side.iter()
                .fold(false, |any, &other| any | state[other].is_below(percent))
        };
        match *condition {
            Condition::AnyAllyHpBelow(percent) => {
                any_below(state.sides.allies(fighter.team), percent)
            }
            Condition::AnyEnemyHpBelow(percent) => {
                any_below(state.sides.enemies(fighter.team), percent)
            }
            Condition::EnemyWithin(distance) => (state.sides.enemies(fighter.team).iter())
                .any(|&enemy| Band::up_to(distance).spans(fighter.spot, state[enemy].spot)),
            Condition::Formula(ref formula) => self.satisfies(formula, actor, actor),
            Condition::WasAttacked(wanted) => {
                wanted
                    == state
                        .fighters
                        .iter()
                        .any(|other| contains(&state.mark_sets[other.marks.attacked], actor))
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
