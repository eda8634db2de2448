//! What an actor means to do with its turn.

use std::ops::Range;

use crate::battle::space::Approach;
use crate::battle::state::ActorId;
use crate::ruleset::ai::Aiming;
use crate::ruleset::skill::timing::Fit;

#[derive(Default)]
pub(crate) struct Plan {
    pub steps: Vec<Step>,
    pub targets: Vec<ActorId>,
    pub intent: Option<Intent>,
    pub approach: Approach,
    /// Whether it was put off, and its time has now come.
    pub was_chosen: bool,
    /// The targets of the step that is being taken.
    pub confirmed: Vec<ActorId>,
}

/// What takes a whole turn in place of any steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intent {
    Wait,
    Flee,
    CallForHelp,
    Swap(ActorId),
    /// With a bonus, in percent.
    Capture(ActorId, i32),
}

pub(crate) struct Step {
    pub slot: usize,
    pub fit: Fit,
    /// How to aim again; `None` for a player's own choice.
    pub aiming: Option<Aiming>,
    /// In [`Plan::targets`].
    pub targets: Range<usize>,
}

impl Step {
    /// Whether it was weighed as another use of this slot would be.
    pub fn repeats(&self, slot: usize, aiming: &Aiming) -> bool {
        self.slot == slot
            && self
                .aiming
                .is_some_and(|own| own.is_weighted && own.filter == aiming.filter)
    }

    /// Whether it uses its skill, and does not only charge it.
    pub fn is_use(&self) -> bool {
        matches!(self.fit, Fit::Use(_))
    }
}

impl Plan {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.targets.clear();
        self.was_chosen = false;
        (self.intent, self.approach) = (None, Approach::Unknown);
    }
}
