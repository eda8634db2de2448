//! Checks a command without touching anything. What passes becomes an [`Action`], which cannot fail.

use super::state::{ActorId, Phase, Place};
use super::view::{View, is_in_state};
use super::{Command, CommandError};
use crate::limits;
use crate::pack::{Duration, TargetMode, TargetState, did_you_mean};
use crate::ruleset::StatusId;
use crate::ruleset::skill::{Aim, Group};
use crate::ruleset::status::WHOLE_BATTLE;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    UseSkill {
        actor: ActorId,
        slot: usize,
        target: ActorId,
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
    Pass(ActorId),
    Auto(ActorId),
    ApplyStatus {
        target: ActorId,
        status: StatusId,
        duration: Option<u32>,
    },
    RemoveStatus {
        target: ActorId,
        position: usize,
    },
}

type Checked<T> = Result<T, CommandError>;

const fn standing(group: Group) -> Aim {
    Aim {
        group,
        state: TargetState::Standing,
        hurt_only: false,
        mode: TargetMode::Single,
    }
}

impl View<'_> {
    pub(super) fn validate(self, command: &Command) -> Checked<Action> {
        if self.state.phase.is_over() {
            return Err(CommandError::BattleOver {});
        }
        Ok(match command {
            Command::UseSkill {
                actor,
                skill,
                target,
            } => self.validate_skill(self.acting(actor)?, skill, target.as_deref())?,
            Command::Swap { actor, with } => {
                let (actor, with) = (self.deciding(actor)?, self.find_actor(with)?);
                self.check_swap(actor, with)?;
                Action::Swap { actor, with }
            }
            Command::Capture {
                actor,
                target,
                bonus,
            } => {
                let (actor, target) = (self.acting(actor)?, self.find_actor(target)?);
                self.check_capture(actor, target)?;
                let bonus = within("bonus", bonus.unwrap_or(100), 0, limits::MULTIPLIER.into())?;
                Action::Capture {
                    actor,
                    target,
                    bonus: bonus as i32,
                }
            }
            Command::Pass { actor } => Action::Pass(self.acting(actor)?),
            Command::Auto { actor } => Action::Auto(self.deciding(actor)?),
            Command::ApplyStatus {
                target,
                status,
                duration,
            } => {
                let (target, status) = (self.find_actor(target)?, self.find_status(status)?);
                self.check_target(target, standing(Group::EVERYONE), target)?;
                let duration = duration.map(turns).transpose()?;
                Action::ApplyStatus {
                    target,
                    status,
                    duration,
                }
            }
            Command::RemoveStatus {
                target: id,
                status: status_id,
            } => {
                let (target, status) = (self.find_actor(id)?, self.find_status(status_id)?);
                let held = &self.state.statuses[self.state[target].statuses];
                let position = held.iter().position(|held| held.status == status);
                let position = position.ok_or_else(|| CommandError::StatusNotPresent {
                    target: id.clone(),
                    status: status_id.clone(),
                })?;
                Action::RemoveStatus { target, position }
            }
        })
    }

    pub(super) fn id_of(self, actor: ActorId) -> String {
        self.cast[actor].id.to_string()
    }

    fn find_actor(self, id: &str) -> Checked<ActorId> {
        self.cast
            .find(id)
            .ok_or_else(|| CommandError::UnknownActor {
                actor: id.to_owned(),
                hint: match self.cast.find(&format!("{id}#1")) {
                    Some(_) => format!("; there are several, so say which, as in `{id}#1`"),
                    None => did_you_mean(id, self.cast.roles.iter().map(|role| &*role.id)),
                },
            })
    }

    fn find_status(self, id: &str) -> Checked<StatusId> {
        let statuses = &self.cast.rules().statuses;
        statuses
            .find(id)
            .ok_or_else(|| CommandError::UnknownStatus {
                status: id.to_owned(),
                hint: did_you_mean(id, statuses.ids()),
            })
    }

    /// The actor, if the battle is waiting for it.
    fn deciding(self, id: &str) -> Checked<ActorId> {
        let actor = self.find_actor(id)?;
        match self.state.phase.deciding() {
            Some(awaited) if awaited == actor => Ok(actor),
            Some(awaited) => Err(CommandError::NotYourTurn {
                actor: id.to_owned(),
                waiting_for: self.id_of(awaited),
            }),
            None => Err(CommandError::BattleOver {}),
        }
    }

    /// The actor, if it is its turn.
    fn acting(self, id: &str) -> Checked<ActorId> {
        match self.state.phase {
            Phase::Replacing(actor) => Err(CommandError::MustReplace {
                actor: self.id_of(actor),
            }),
            _ => self.deciding(id),
        }
    }

    fn validate_skill(self, actor: ActorId, id: &str, target: Option<&str>) -> Checked<Action> {
        let (skills, blueprint) = (&self.cast.rules().skills, &self.cast[actor].blueprint);
        let skill = skills.find(id).ok_or_else(|| CommandError::UnknownSkill {
            skill: id.to_owned(),
            hint: did_you_mean(id, skills.ids()),
        })?;
        let slot = blueprint
            .slot_of(skill)
            .ok_or_else(|| CommandError::SkillNotKnown {
                actor: self.id_of(actor),
                skill: id.to_owned(),
            })?;
        self.check_usable(actor, slot)?;
        let aim = skills[skill].aim;
        let target = match (aim.mode, target) {
            (TargetMode::Single, None) => {
                return Err(CommandError::TargetRequired { skill: id.into() });
            }
            (TargetMode::Single, Some(target)) => {
                let target = self.find_actor(target)?;
                self.check_target(actor, aim, target)?;
                target
            }
            _ => (self.valid_targets(actor, aim).next())
                .ok_or_else(|| CommandError::NoValidTarget { skill: id.into() })?,
        };
        Ok(Action::UseSkill {
            actor,
            slot,
            target,
        })
    }

    /// Whether the actor could use the skill, given a target.
    pub(super) fn check_usable(self, actor: ActorId, slot: usize) -> Checked<()> {
        let (fighter, known) = (&self.state[actor], &self.cast[actor].blueprint.skills[slot]);
        if self.is_ready(fighter, known) && self.affords_other_costs(actor, known) {
            return Ok(());
        }
        let skill = self
            .cast
            .rules()
            .skills
            .id(known.skill.id)
            .unwrap_or_default()
            .to_owned();
        let slot = self.state.slots.at(fighter.slots, slot);
        if fighter.turns < slot.ready_on_turn {
            let turns = slot.ready_on_turn - fighter.turns;
            return Err(CommandError::OnCooldown { skill, turns });
        }
        let held = |resource| {
            self.actor(actor)
                .map_or(0, |actor| actor.resource(resource))
        };
        let unaffordable = known
            .skill
            .cost
            .iter()
            .find(|(resource, cost)| held(resource) < *cost);
        Err(match unaffordable.filter(|_| slot.pp > 0) {
            None => CommandError::NoPp { skill },
            Some((resource, cost)) => CommandError::CannotAfford {
                actor: self.id_of(actor),
                skill,
                resource: resource.clone(),
                cost: *cost,
                available: held(resource),
            },
        })
    }

    fn check_target(self, user: ActorId, aim: Aim, target: ActorId) -> Checked<()> {
        if self.is_valid_target(user, aim, target) {
            return Ok(());
        }
        let (place, relation) = (self.state[target].place, self.relation(user, target));
        let reason = if !is_in_state(place, aim.state) {
            whereabouts(place)
        } else if aim.group.overlaps(relation) {
            "it is at full HP"
        } else if relation == Group::ENEMIES {
            "it is an enemy"
        } else {
            "it is an ally"
        };
        Err(CommandError::InvalidTarget {
            target: self.id_of(target),
            reason,
        })
    }

    pub(super) fn check_swap(self, actor: ActorId, with: ActorId) -> Checked<()> {
        let incoming = &self.state[with];
        let reason = if incoming.team != self.state[actor].team {
            "it is on another team"
        } else if incoming.place.is_on_field() {
            "it is already on the field"
        } else if incoming.place != Place::Benched {
            whereabouts(incoming.place)
        } else if incoming.hp <= 0 {
            whereabouts(Place::Downed)
        } else {
            return Ok(());
        };
        Err(CommandError::CannotSwap {
            with: self.id_of(with),
            reason,
        })
    }

    pub(super) fn check_capture(self, actor: ActorId, target: ActorId) -> Checked<()> {
        self.check_target(actor, standing(Group::ENEMIES), target)?;
        match self.cast[target].blueprint.capture_rate {
            0 => Err(CommandError::NotCapturable {
                target: self.id_of(target),
            }),
            _ => Ok(()),
        }
    }
}

fn whereabouts(place: Place) -> &'static str {
    match place {
        Place::Standing => "it is standing",
        Place::Downed => "it is downed",
        Place::Benched => "it is on the bench",
        Place::Captured => "it has been captured",
    }
}

fn within(field: &'static str, value: i64, low: i64, high: i64) -> Checked<i64> {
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

fn turns(duration: Duration) -> Checked<u32> {
    match duration {
        Duration::Turns(turns) => Ok(within("duration", turns, 1, limits::TURNS.into())? as u32),
        Duration::Battle => Ok(WHOLE_BATTLE),
    }
}
