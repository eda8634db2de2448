//! What actors have chosen in a declared round, until it is carried out.

use super::{ActorId, State};
use crate::ruleset::SkillId;
use crate::ruleset::space::geometry::Spot;

/// One part of a choice. Each skill is followed by those whom it is aimed at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chosen {
    Skill(SkillId),
    Target(ActorId),
    Move(Spot),
    Swap(ActorId),
    Capture(ActorId, i32),
    Flee,
    CallForHelp,
    Wait,
    /// No skill, but whatever movement its AI makes.
    Roam,
    Pass,
}

/// How far a declared round has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoundStage {
    #[default]
    Acting,
    /// In a turn that an effect gave, for which nothing was chosen.
    ExtraTurn,
    /// It is over, and the fallen are being replaced.
    Closed,
    Declaring,
}

impl State {
    fn choice_range(&self, actor: ActorId) -> std::ops::Range<usize> {
        let start = self.choices.partition_point(|part| part.0 < actor);
        start..start + self.choices[start..].partition_point(|part| part.0 == actor)
    }

    pub fn choice_of(&self, actor: ActorId) -> impl Iterator<Item = Chosen> + Clone {
        self.choices[self.choice_range(actor)]
            .iter()
            .map(|part| part.1)
    }

    pub fn has_chosen(&self, actor: ActorId) -> bool {
        !self.choice_range(actor).is_empty()
    }

    pub fn add_to_choice(&mut self, actor: ActorId, part: Chosen) {
        self.choices
            .insert(self.choice_range(actor).end, (actor, part));
    }

    #[inline(always)]
    pub fn forget_choice(&mut self, actor: ActorId) {
        if !self.choices.is_empty() {
            self.remove_choice(actor);
        }
    }

    #[inline(never)]
    fn remove_choice(&mut self, actor: ActorId) {
        self.choices.drain(self.choice_range(actor));
    }
}
