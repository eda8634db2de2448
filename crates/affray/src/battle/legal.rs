//! The menu: what the awaited actor may do. It asks the same checks that commands go through.

use serde::Serialize;

use super::state::{ActorId, Phase};
use super::view::View;
use super::{Command, CommandError};
use crate::pack::TargetMode;

/// What a battle is asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Decision {
    /// What the actor does with its turn. It can always pass.
    Turn,
    /// Who replaces the actor; answer with a swap.
    Replacement,
}

/// What the awaited actor may do. Everything is named by id, ready for a [`Command`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LegalActions {
    /// The actor who must decide.
    pub actor: String,
    /// What it is being asked.
    pub decision: Decision,
    /// Every skill it knows, usable or not.
    pub skills: Vec<SkillOption>,
    /// Who can come in from the bench.
    pub swaps: Vec<String>,
    /// Who can be captured.
    pub captures: Vec<CaptureOption>,
}

/// One line of a skill menu.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SkillOption {
    /// The skill.
    pub skill: String,
    /// Whether the command must name one of `targets`; otherwise the skill reaches them all.
    pub needs_target: bool,
    /// Its valid targets, in this round's order.
    pub targets: Vec<String>,
    /// Why it cannot be used now, or `None` when it can.
    pub refusal: Option<CommandError>,
}

/// An enemy that can be captured.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CaptureOption {
    /// The enemy.
    pub target: String,
    /// The chance in percent, with no bonus.
    pub chance: i32,
}

impl LegalActions {
    /// Every legal choice, spelled out as a command. There is always at least one.
    pub fn commands(&self) -> Vec<Command> {
        let actor = &self.actor;
        let mut commands = Vec::new();
        for option in self.skills.iter().filter(|option| option.refusal.is_none()) {
            if option.needs_target {
                let aimed = |target| Command::use_skill_on(actor, &option.skill, target);
                commands.extend(option.targets.iter().map(aimed));
            } else {
                commands.push(Command::use_skill(actor, &option.skill));
            }
        }
        commands.extend(self.swaps.iter().map(|with| Command::swap(actor, with)));
        commands.extend(
            (self.captures.iter()).map(|option| Command::capture(actor, &option.target, 100)),
        );
        if self.decision == Decision::Turn {
            commands.push(Command::pass(actor));
        }
        commands
    }
}

impl View<'_> {
    pub(super) fn legal_actions(self) -> Option<LegalActions> {
        let actor = self.state.phase.deciding()?;
        let mut legal = LegalActions {
            actor: self.id_of(actor),
            decision: Decision::Replacement,
            skills: Vec::new(),
            swaps: (self
                .reserves(self.state[actor].team)
                .map(|with| self.id_of(with)))
            .collect(),
            captures: Vec::new(),
        };
        if self.state.phase == Phase::Turn(actor) {
            legal.decision = Decision::Turn;
            let slots = 0..self.cast[actor].blueprint.skills.len();
            legal.skills = slots.map(|slot| self.skill_option(actor, slot)).collect();
            let capturable = (self.state.order.actors())
                .filter(|&target| self.check_capture(actor, target).is_ok());
            legal
                .captures
                .extend(capturable.map(|target| CaptureOption {
                    target: self.id_of(target),
                    chance: self.capture_chance(target, 100),
                }));
        }
        Some(legal)
    }

    fn skill_option(self, actor: ActorId, slot: usize) -> SkillOption {
        let skill = &self.cast[actor].blueprint.skills[slot].skill;
        let id = self.cast.rules().skills.id(skill.id).unwrap_or_default();
        let targets = self.valid_targets(actor, skill.aim);
        let targets: Vec<_> = targets.map(|target| self.id_of(target)).collect();
        let no_target = || {
            targets
                .is_empty()
                .then(|| CommandError::NoValidTarget { skill: id.into() })
        };
        SkillOption {
            skill: id.to_owned(),
            needs_target: skill.aim.mode == TargetMode::Single,
            refusal: self.check_usable(actor, slot).err().or_else(no_target),
            targets,
        }
    }
}
