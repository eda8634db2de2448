//! Whether an actor has any way to get at its target, however many turns that takes.

use super::Leg;
use super::paths::{Paths, Stop};
use super::steering::{Ending, Goal};
use crate::battle::state::{ActorId, Stage};
use crate::battle::turn::plan::Plan;
use crate::battle::view::View;
use crate::pack::{self, Motion};
use crate::ruleset::skill::Skill;
use crate::ruleset::space::geometry::Spot;

/// What is known of a plan's first movement.
#[derive(Clone, Copy, Default)]
pub(crate) enum Approach {
    #[default]
    Unknown,
    /// The target is in reach already.
    Needless,
    /// Where it ends in this turn, with on a map the end of a path that the latest search found.
    Step(Spot, Option<Stop>),
    /// The skill in this slot will never reach this target.
    Blocked(usize, ActorId),
}

impl View<'_> {
    /// Notes in a plan how its actor gets to the target. One that is told to stay, to keep away or to go for fixed
    /// targets is never blocked.
    #[inline(never)]
    pub(crate) fn approach(
        self,
        actor: ActorId,
        plan: &mut Plan,
        ending: Ending,
        paths: &mut Paths,
    ) -> Approach {
        plan.approach = self
            .find_approach(actor, plan, ending, paths)
            .unwrap_or_default();
        plan.approach
    }

    #[inline(always)]
    fn find_approach(
        self,
        actor: ActorId,
        plan: &Plan,
        ending: Ending,
        paths: &mut Paths,
    ) -> Option<Approach> {
        let blueprint = &self.definition[actor].blueprint;
        let manoeuvre = self.choose_manoeuvre(actor, &blueprint.movement.before, plan)?;
        let motion = manoeuvre.course.motion;
        if blueprint.movement.rate == 0
            || !manoeuvre.points.is_empty()
            || !matches!(motion, Motion::InRange | Motion::Towards)
        {
            return None;
        }
        let from = self.state[actor].spot;
        let (step, target) = match (&plan.steps[..], &plan.targets[..]) {
            ([step, ..], &[only]) => (step, only),
            (steps, targets) => steps.iter().find_map(|step| {
                let others = targets[step.targets.clone()]
                    .iter()
                    .filter(|&&other| other != actor);
                Some((
                    step,
                    *others.min_by_key(|&&other| from.squared_to(self.state[other].spot))?,
                ))
            })?,
        };
        let skill = &*self.definition.skill_slot(actor, step.slot).skill;
        // Then the way that is found here is the very one that the manoeuvre would take.
        let is_whole_course = motion == Motion::InRange
            && plan.targets.iter().all(|&other| other == target)
            && self.definition.hooked_points == 0
            && self.state.turn.stage == Stage::Approaching;
        if self.reaches(actor, skill, target) {
            return (is_whole_course && target != actor).then_some(Approach::Needless);
        }
        let budget = self.left_of(Leg::Before, self.rate(actor));
        match self.way_to(actor, skill, target, budget, ending, paths) {
            Some((to, stop)) => is_whole_course.then_some(Approach::Step(to, stop)),
            None => {
                let is_fixed = step.aiming.is_some_and(|aiming| aiming.is_weighted)
                    && skill
                        .targeting
                        .as_ref()
                        .is_some_and(|own| !own.fixed.is_empty());
                let may_hit_another = plan
                    .targets
                    .iter()
                    .any(|&other| other != actor && self.reaches(actor, skill, other));
                let is_exempt =
                    is_fixed || may_hit_another || blueprint.ai.skips(pack::Stage::Execution);
                (!is_exempt).then_some(Approach::Blocked(step.slot, target))
            }
        }
    }

    /// Where `budget` takes an actor on its way to where the skill reaches a target, if there is such a way.
    #[inline(always)]
    fn way_to(
        self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
        budget: i32,
        ending: Ending,
        paths: &mut Paths,
    ) -> Option<(Spot, Option<Stop>)> {
        let (from, goal) = (
            self.state[actor].spot,
            Goal::in_range(skill, self.state[target].spot),
        );
        let Some(grid) = self.grid() else {
            let to = self.straight_to(from, &goal, budget.into());
            let is_cornered =
                to == from && self.straight_to(from, &goal, self.rate(actor).into()) == from;
            return (!is_cornered).then_some((to, None));
        };
        let end = self.route(actor, grid, &goal, ending, paths)?;
        let stop = paths.furthest_towards(end, budget.into());
        Some((stop.map_or(from, |stop| stop.spot), stop))
    }

    /// Whether a skill reaches a target now, or would after some walking.
    pub(crate) fn can_get_at(self, actor: ActorId, skill: &Skill, target: ActorId) -> bool {
        self.reaches(actor, skill, target)
            || self
                .way_to(
                    actor,
                    skill,
                    target,
                    0,
                    Ending::AtGoal,
                    &mut Paths::default(),
                )
                .is_some()
    }
}
