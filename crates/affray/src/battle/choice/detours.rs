//! Plans a turn in a battle with positions, where the best target may be one that the actor can never get at.

use super::planner::Planner;
use crate::battle::space::{Approach, Ending, Paths};
use crate::battle::turn::plan::Plan;

impl Planner<'_> {
    /// As [`fill`](Self::fill), but it passes over each target that can be neither hit nor approached. When that
    /// leaves nothing, the first choice stands, and the actor gets as near as it can.
    #[inline(always)]
    pub fn fill_within_reach(&mut self, plan: &mut Plan, paths: &mut Paths) {
        let outlook = self.outlook;
        self.fill(plan);
        if self.view.definition.has_positions
            && let Approach::Blocked(..) =
                self.view.approach(self.actor, plan, Ending::AtGoal, paths)
        {
            self.outlook = outlook;
            self.look_further(plan, paths);
        }
    }

    #[inline(never)]
    fn look_further(&mut self, plan: &mut Plan, paths: &mut Paths) {
        let (outlook, mut first) = (
            self.outlook,
            self.scoring.spare_plan.take().unwrap_or_default(),
        );
        std::mem::swap(plan, &mut first);
        let mut approach = first.approach;
        paths.is_standing_still = true;
        let noted = self
            .explained
            .as_mut()
            .map(|wishes| std::mem::take(*wishes));
        while let Approach::Blocked(slot, target) = approach {
            self.scoring.barred.push((slot, target));
            plan.clear();
            self.explained.iter_mut().for_each(|wishes| wishes.clear());
            (self.outlook, self.has_instincts) = (outlook, false);
            self.fill(plan);
            approach = self.view.approach(self.actor, plan, Ending::AtGoal, paths);
        }
        if plan.steps.is_empty() && plan.intent.is_none() {
            std::mem::swap(plan, &mut first);
            self.view.approach(self.actor, plan, Ending::Closest, paths);
            if let Some((wishes, noted)) = self.explained.as_mut().zip(noted) {
                **wishes = noted;
            }
        }
        paths.is_standing_still = false;
        self.scoring.barred.clear();
        self.scoring.spare_plan = Some(first);
    }
}
