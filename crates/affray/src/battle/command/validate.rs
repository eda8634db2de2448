//! Checks a command without touching anything. What passes becomes an [`Action`], which cannot fail.

use super::host::HostAction;
use crate::battle::state::{ActorId, Chosen, Phase, Place};
use crate::battle::view::View;
use crate::battle::{Command, CommandError};
use crate::limits;
use crate::pack::{TargetMode, TargetState, did_you_mean};
use crate::ruleset::SkillId;
use crate::ruleset::encounter::settings::Schedule;
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::skill::{Aim, Group, Skill};
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::text::reasons;

#[derive(Clone)]
pub(crate) enum Action {
    UseSkill {
        actor: ActorId,
        slot: usize,
        fit: Fit,
        targets: Vec<ActorId>,
    },
    Move {
        actor: ActorId,
        to: Spot,
        cost: i32,
    },
    Swap {
        actor: ActorId,
        with: ActorId,
    },
    Capture {
        actor: ActorId,
        target: ActorId,
        bonus: i32,
    },
    Activate(ActorId),
    Pass(ActorId),
    Auto(ActorId),
    Host(HostAction),
}

impl Action {
    /// `None` for the host's.
    pub fn actor(&self) -> Option<ActorId> {
        match *self {
            Self::UseSkill { actor, .. }
            | Self::Move { actor, .. }
            | Self::Swap { actor, .. }
            | Self::Capture { actor, .. }
            | Self::Activate(actor)
            | Self::Pass(actor)
            | Self::Auto(actor) => Some(actor),
            Self::Host(_) => None,
        }
    }
}

pub(crate) type Checked<T> = Result<T, CommandError>;

pub(crate) const fn standing(group: Group) -> Aim {
    Aim {
        group,
        state: TargetState::Standing,
        hurt_only: false,
        capturable_only: false,
        mode: TargetMode::Single,
    }
}

impl<'a> View<'a> {
    pub(crate) fn validate(self, command: &Command) -> Checked<Action> {
        if self.state.phase.is_over() {
            return Err(CommandError::BattleOver {});
        }
        match self.validate_for_actor(command) {
            Err(CommandError::WrongGiver { .. }) => {
                self.validate_for_host(command).map(Action::Host)
            }
            // The last actor of a phase is not asked for, which a script need not foresee.
            Err(CommandError::NotReady { ref actor })
                if self.definition.encounter.schedule == Schedule::Phases
                    && self.acting(actor).is_ok() =>
            {
                self.acting(actor).map(Action::Activate)
            }
            checked => checked,
        }
    }

    pub(crate) fn validate_for_actor(self, command: &Command) -> Checked<Action> {
        Ok(match command {
            Command::UseSkill {
                actor,
                skill,
                target,
                targets,
            } => {
                let actor = self.user(actor, self.definition.rules().skills.find(skill))?;
                self.validate_skill(
                    actor,
                    self.find_slot(actor, skill)?,
                    target.iter().chain(targets),
                )?
            }
            Command::UseItem {
                actor,
                item,
                target,
                targets,
            } => {
                let items = &self.definition.rules().items;
                let actor =
                    self.user(actor, items.find(item).map(|index| items[index].skill.id))?;
                let index = items.find(item).ok_or_else(|| CommandError::UnknownItem {
                    item: item.clone(),
                    hint: did_you_mean(item, items.ids()),
                })?;
                self.validate_skill(actor, &items[index], target.iter().chain(targets))?
            }
            Command::Move { actor, to } => {
                let actor = self.acting(actor)?;
                let (to, cost) = self.check_move(actor, *to)?;
                Action::Move { actor, to, cost }
            }
            Command::Swap { actor, with } => {
                let is_replacing = matches!(self.state.phase, Phase::Replacing(_));
                let actor = if is_replacing {
                    self.deciding(actor)?
                } else {
                    self.acting(actor)?
                };
                let with = self.find_actor(with)?;
                self.check_whole_turn("swap")?;
                self.check_swap(actor, with)?;
                Action::Swap { actor, with }
            }
            Command::Capture {
                actor,
                target,
                bonus,
            } => {
                let (actor, target) = (self.acting(actor)?, self.find_actor(target)?);
                self.check_whole_turn("capture")?;
                self.check_free_capture(actor, target)?;
                let bonus = within("bonus", bonus.unwrap_or(100), 0, limits::MULTIPLIER.into())?;
                Action::Capture {
                    actor,
                    target,
                    bonus: bonus as i32,
                }
            }
            Command::Activate { actor } => Action::Activate(self.ready(actor)?),
            Command::Pass { actor } => Action::Pass(self.acting(actor)?),
            Command::Auto { actor } => {
                Action::Auto(self.ready(actor).or_else(|_| self.deciding(actor))?)
            }
            _ => return Err(CommandError::WrongGiver { giver: "an AI" }),
        })
    }

    /// Those who could go next, when the battle is asking.
    pub(crate) fn ready_actors(self) -> impl Iterator<Item = ActorId> + use<'a> {
        let is_asking = matches!(self.state.phase, Phase::Choosing(_));
        let has_clock = self.clock().is_some();
        let in_phase = self
            .state
            .order
            .ready_in_phase(&self.state.fighters, self.state.round);
        let on_call = self.standing().take_while(move |_| is_asking && has_clock);
        in_phase
            .take_while(move |_| is_asking && !has_clock)
            .chain(on_call.filter(move |&actor| self.is_on_call(actor)))
    }

    fn ready(self, id: &str) -> Checked<ActorId> {
        let actor = self.find_actor(id)?;
        (self.ready_actors().find(|&ready| ready == actor)).ok_or_else(|| CommandError::NotReady {
            actor: id.to_owned(),
        })
    }

    /// Swapping and capturing cost the turn, so no skill may have come first.
    pub(crate) fn check_whole_turn(self, action: &str) -> Checked<()> {
        match self.is_turn_whole() {
            true => Ok(()),
            false => Err(CommandError::NoTimeLeft {
                action: action.into(),
            }),
        }
    }

    pub(crate) fn is_turn_whole(self) -> bool {
        self.state.turn.time_spent == 0 && self.time_left().is_some()
    }

    pub(crate) fn id_of(self, actor: ActorId) -> String {
        self.definition[actor].id.to_string()
    }

    pub(crate) fn find_actor(self, id: &str) -> Checked<ActorId> {
        self.definition
            .find(id)
            .ok_or_else(|| CommandError::UnknownActor {
                actor: id.to_owned(),
                hint: match self.definition.find(&format!("{id}#1")) {
                    Some(_) => format!("; there are several, so say which, as in `{id}#1`"),
                    None => did_you_mean(id, self.definition.actors.iter().map(|entry| &*entry.id)),
                },
            })
    }

    pub(crate) fn skill_id(self, skill: &Skill) -> String {
        self.definition
            .rules()
            .skill_id(skill.id)
            .unwrap_or_default()
            .to_owned()
    }

    /// The actor, if the battle is waiting for it.
    fn deciding(self, id: &str) -> Checked<ActorId> {
        let actor = self.find_actor(id)?;
        match self.state.phase.deciding() {
            Some(awaited) if awaited == actor => Ok(actor),
            Some(_) if self.state.phase.is_declaring() && self.may_declare(actor) => Ok(actor),
            Some(awaited) => Err(CommandError::NotYourTurn {
                actor: id.to_owned(),
                waiting_for: self.id_of(awaited),
            }),
            None => Err(CommandError::BattleOver {}),
        }
    }

    /// Whether an actor could use a skill that needs no turn.
    pub(crate) fn may_interject(self, actor: ActorId) -> bool {
        let is_open = matches!(
            self.state.phase,
            Phase::Turn(_) | Phase::Choosing(_) | Phase::Declaring(_)
        );
        is_open && self.state[actor].is_standing() && !self.is_prevented(actor)
    }

    /// The actor, if it is its turn or the skill needs none.
    fn user(self, id: &str, skill: Option<SkillId>) -> Checked<ActorId> {
        let skill = skill.and_then(|skill| self.definition.rules().skill(skill));
        match self.definition.find(id) {
            Some(actor)
                if skill.is_some_and(|skill| skill.timing.is_any_time)
                    && self.may_interject(actor) =>
            {
                Ok(actor)
            }
            _ => self.acting(id),
        }
    }

    /// The actor, if it is its turn.
    fn acting(self, id: &str) -> Checked<ActorId> {
        match self.state.phase {
            Phase::Replacing(actor) => Err(CommandError::MustReplace {
                actor: self.id_of(actor),
            }),
            Phase::Choosing(_)
                if self.clock().is_some() && !self.is_on_call(self.find_actor(id)?) =>
            {
                Err(CommandError::NotDue {
                    actor: id.to_owned(),
                })
            }
            Phase::Choosing(_) => Err(CommandError::MustActivate {}),
            _ => self.deciding(id),
        }
    }

    /// Whoever has to be replaced always can be.
    pub(crate) fn may_swap(self, actor: ActorId) -> bool {
        self.state[actor].is_vacancy || !(self.state[actor].is_standing() && self.is_trapped(actor))
    }

    pub(crate) fn check_swap(self, actor: ActorId, with: ActorId) -> Checked<()> {
        let incoming = &self.state[with];
        let reason = if incoming.team != self.state[actor].team {
            reasons::OTHER_TEAM
        } else if incoming.place.is_on_field() {
            reasons::ON_FIELD
        } else if incoming.place != Place::Benched {
            whereabouts(incoming.place)
        } else if incoming.hp <= 0 {
            whereabouts(Place::Downed)
        } else if !self.may_swap(actor) {
            reasons::TRAPPED
        } else if self.claims_on(actor, Chosen::Swap(with)) > 0 {
            reasons::CLAIMED
        } else {
            return Ok(());
        };
        Err(CommandError::CannotSwap {
            with: self.id_of(with),
            reason,
        })
    }

    /// One with no item or skill.
    pub(crate) fn check_free_capture(self, actor: ActorId, target: ActorId) -> Checked<()> {
        match self.definition.rules().settings.is_capture_free {
            true => self.check_capture(actor, target),
            false => Err(CommandError::NoUseNow {
                skill: "capture".into(),
                reason: reasons::NO_FREE_CAPTURE,
            }),
        }
    }

    pub(crate) fn check_capture(self, actor: ActorId, target: ActorId) -> Checked<()> {
        self.check_target(actor, standing(Group::ENEMIES), target)?;
        match self.definition[target].blueprint.capture_rate {
            0 => Err(CommandError::NotCapturable {
                target: self.id_of(target),
            }),
            _ if !self.has_capture_slot(actor) => Err(CommandError::RosterFull {}),
            _ => Ok(()),
        }
    }
}

pub(crate) fn whereabouts(place: Place) -> &'static str {
    match place {
        Place::Standing => reasons::STANDING,
        Place::Downed => reasons::DOWNED,
        Place::Benched => reasons::BENCHED,
        Place::Captured => reasons::CAPTURED,
        Place::Left => reasons::LEFT,
        Place::Fled => reasons::FLED,
    }
}

pub(crate) fn within(field: &'static str, value: i64, low: i64, high: i64) -> Checked<i64> {
    match (low..=high).contains(&value) {
        true => Ok(value),
        false => Err(CommandError::OutOfRange {
            field,
            value,
            low,
            high,
        }),
    }
}
