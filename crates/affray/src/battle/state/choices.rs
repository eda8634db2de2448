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
    /// Where an actor's parts start, or would.
    #[inline(always)]
    fn choice_start(&self, actor: ActorId) -> usize {
        // Most lists are too short for halving to pay.
        match self.choices.len() {
            ..=16 => self
                .choices
                .iter()
                .take_while(|part| part.0 < actor)
                .count(),
            _ => self.choices.partition_point(|part| part.0 < actor),
        }
    }

    #[inline(always)]
    pub fn choice_range(&self, actor: ActorId) -> std::ops::Range<usize> {
        let start = self.choice_start(actor);
        start
            ..start
                + self.choices[start..]
                    .iter()
                    .take_while(|part| part.0 == actor)
                    .count()
    }

    #[inline]
    pub fn choice_of(&self, actor: ActorId) -> impl Iterator<Item = Chosen> + Clone {
        self.choices[self.choice_range(actor)]
            .iter()
            .map(|part| part.1)
    }

    #[inline(always)]
    pub fn first_choice(&self, actor: ActorId) -> Option<Chosen> {
        self.choices
            .get(self.choice_start(actor))
            .filter(|part| part.0 == actor)
            .map(|part| part.1)
    }

    #[inline]
    pub fn has_chosen(&self, actor: ActorId) -> bool {
        self.first_choice(actor).is_some()
    }

    #[inline]
    pub fn add_to_choice(&mut self, actor: ActorId, part: Chosen) {
        // From the end, where most go.
        let mut place = self.choices.len();
        self.choices.push((actor, part));
        let choices = &mut self.choices[..];
        while place > 0 && choices[place - 1].0 > actor {
            (choices[place], place) = (choices[place - 1], place - 1);
        }
        choices[place] = (actor, part);
    }

    #[inline(always)]
    pub fn forget_choice(&mut self, actor: ActorId) {
        if !self.choices.is_empty() {
            self.remove_choice(actor);
        }
    }

    #[inline(never)]
    fn remove_choice(&mut self, actor: ActorId) {
        let parts = self.choice_range(actor);
        if !parts.is_empty() {
            self.drop_parts(parts);
        }
    }

    #[inline(always)]
    pub fn drop_parts(&mut self, parts: std::ops::Range<usize>) {
        self.choices.copy_within(parts.end.., parts.start);
        self.choices.truncate(self.choices.len() - parts.len());
    }
}
