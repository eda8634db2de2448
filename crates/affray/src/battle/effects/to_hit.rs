//! The rolls to hit and to dodge.

use crate::battle::EventKind;
use crate::battle::dice::Luck;
use crate::battle::engine::{Case, Engine};
use crate::battle::state::{ActorId, Detail, TriggerEvent};
use crate::battle::view::View;
use crate::pack::tables::points::Point;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::Skill;
use crate::ruleset::stats::StatId;

pub(super) const AT_ROLL: Extras = Extras::all([
    Extras::HOOKS,
    Extras::of([
        Point::Targeting,
        Point::HitRoll,
        Point::Missed,
        Point::Dodged,
    ]),
]);

impl View<'_> {
    #[inline(always)]
    fn always_hits(self, user: ActorId, skill: &Skill) -> bool {
        skill.always_hit || self.state[user].get(StatId::ALWAYS_HIT) > 0
    }

    /// Of a skill with no formula for it, where nobody has a say.
    pub(crate) fn hit_chance(self, user: ActorId, skill: &Skill, target: ActorId) -> f64 {
        if self.always_hits(user, skill) {
            return 1.0;
        }
        let dodge = self.state[target].get(StatId::DODGE) * i32::from(skill.evadable);
        f64::from(self.accuracy(user, skill, target).clamp(0, 100) * (100 - dodge.clamp(0, 100)))
            / 10_000.0
    }

    /// Not bounded to 0..100.
    #[inline(always)]
    fn accuracy(self, user: ActorId, skill: &Skill, target: ActorId) -> i32 {
        let evasion = self.state[target].get(StatId::EVA) * i32::from(skill.evadable);
        skill.accuracy + self.state[user].get(StatId::ACC) - evasion
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn roll_to_hit(
        &mut self,
        actor: ActorId,
        rules: &Skill,
        target: ActorId,
        case: Case,
    ) -> bool {
        if !case.is_plain() && rules.always_hit
            || case.has(Extras::ALWAYS_HITS) && self.view().always_hits(actor, rules)
        {
            return true;
        }
        let skill = rules.id;
        let lands = if !case.is_plain() && rules.hit.is_some()
            || case.has(Extras::hearing(Point::HitRoll))
        {
            self.aside().roll_any_chance(actor, rules, target)
        } else {
            let accuracy = self.view().accuracy(actor, rules, target);
            accuracy >= 100 || self.luck_for(case).1.lands(accuracy)
        };
        let event = |point| TriggerEvent::between(point, actor, target, skill);
        if !lands
            && self.fails(
                event(Point::Missed),
                EventKind::Missed {
                    actor,
                    skill,
                    target,
                },
                case,
            )
        {
            return false;
        }
        if !(case.has(Extras::DEFENSES) && rules.evadable) {
            return true;
        }
        let dodge = self.state[target].get(StatId::DODGE);
        !(dodge > 0
            && self.lands(dodge)
            && self.fails(
                event(Point::Dodged),
                EventKind::Dodged {
                    actor,
                    skill,
                    target,
                },
                case,
            ))
    }

    #[inline(never)]
    fn roll_any_chance(&mut self, actor: ActorId, skill: &Skill, target: ActorId) -> bool {
        let chance = match &skill.hit {
            Some(formula) => self.evaluate(formula, actor, target),
            None => self.view().accuracy(actor, skill, target).into(),
        };
        let mut event = TriggerEvent::between(Point::HitRoll, actor, target, skill.id)
            .with(chance, Detail::Nothing);
        self.before(&mut event);
        event.amount >= Ratio::from(100) || self.luck().1.lands_at(event.amount)
    }

    /// Says whether a miss or a dodge stands.
    #[inline(always)]
    fn fails(&mut self, mut event: TriggerEvent, told: EventKind, case: Case) -> bool {
        let is_heard = case.has(Extras::hearing(event.point));
        if is_heard && !self.before(&mut event) {
            return false;
        }
        self.emit(told);
        if is_heard {
            self.after(event);
        }
        true
    }
}
