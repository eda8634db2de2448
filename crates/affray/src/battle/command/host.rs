//! What the host, or a hook, can do to a battle at any time and at no turn's cost.

use super::validate::{Checked, standing, within};
use crate::battle::definition::BattleDefinition;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Arrival, Holder, Place, StatusInstance, TeamId};
use crate::battle::view::View;
use crate::battle::{Cause, Command, CommandError, EventKind};
use crate::limits;
use crate::pack::{self, Duration, did_you_mean, one_of};
use crate::ruleset::skill::Group;
use crate::ruleset::skill::status::WHOLE_BATTLE;
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::stats::modifiers::Potency;
use crate::ruleset::{SkillId, StatusId};

/// A host's command that has been validated.
#[derive(Clone)]
pub(crate) enum HostAction {
    ApplyStatus {
        target: ActorId,
        status: StatusId,
        duration: Option<u32>,
        potency: Potency,
    },
    RemoveStatus {
        holder: Holder,
        position: usize,
    },
    Join(Box<Arrival>),
    Leave(ActorId),
    ChangeTeam {
        actor: ActorId,
        team: TeamId,
    },
    Teleport {
        actor: ActorId,
        to: Spot,
    },
    EnableSkill {
        actor: ActorId,
        slot: usize,
        enabled: bool,
    },
    RestorePp {
        actor: ActorId,
        slot: Option<usize>,
        amount: u32,
    },
    SetVariable {
        actor: Option<ActorId>,
        name: String,
        value: i64,
    },
    AdvanceClock(i64),
    EndBattle(Option<TeamId>),
}

impl View<'_> {
    pub(crate) fn validate_for_host(self, command: &Command) -> Checked<HostAction> {
        Ok(match command {
            Command::ApplyStatus {
                target,
                status,
                duration,
                strength,
                stacks,
            } => {
                let (target, status) = (
                    self.find_standing(target)?,
                    find_status(self.definition, status)?,
                );
                HostAction::ApplyStatus {
                    target,
                    status,
                    duration: duration.map(turns).transpose()?,
                    potency: potency(*strength, *stacks)?,
                }
            }
            Command::RemoveStatus {
                target: id,
                status: status_id,
            } => {
                let (target, status) = (
                    self.find_actor(id)?,
                    find_status(self.definition, status_id)?,
                );
                let holder = self.holder_for(target, status);
                let position = self.position_of_status(holder, status);
                let position = position.ok_or_else(|| CommandError::StatusNotPresent {
                    target: id.clone(),
                    status: status_id.clone(),
                })?;
                HostAction::RemoveStatus { holder, position }
            }
            Command::Join {
                team,
                member,
                bench,
            } => HostAction::Join(Box::new(self.check_arrival(team, member, *bench)?)),
            Command::Leave { actor } => HostAction::Leave(self.find_present(actor)?),
            Command::ChangeTeam { actor, team } => HostAction::ChangeTeam {
                actor: self.find_present(actor)?,
                team: self.find_team(team)?,
            },
            Command::Teleport { actor, to } => {
                let actor = self.find_standing(actor)?;
                HostAction::Teleport {
                    actor,
                    to: self.check_footing(actor, *to)?,
                }
            }
            Command::EnableSkill {
                actor,
                skill,
                enabled,
            } => {
                let actor = self.find_present(actor)?;
                HostAction::EnableSkill {
                    actor,
                    slot: self.find_slot(actor, skill)?.index,
                    enabled: *enabled,
                }
            }
            Command::RestorePp {
                actor,
                skill,
                amount,
            } => {
                let actor = self.find_present(actor)?;
                let known = skill
                    .as_ref()
                    .map(|id| self.find_slot(actor, id))
                    .transpose()?;
                HostAction::RestorePp {
                    actor,
                    slot: known.map(|known| known.index),
                    amount: pp_amount(*amount)?,
                }
            }
            Command::SetVariable { actor, name, value } => {
                let actor = actor.as_ref().map(|id| self.find_actor(id)).transpose()?;
                HostAction::SetVariable {
                    actor,
                    name: name.clone(),
                    value: *value,
                }
            }
            Command::AdvanceClock { to } => {
                self.clock().ok_or(CommandError::NoClock {})?;
                HostAction::AdvanceClock(within("to", *to, -limits::CLOCK, limits::CLOCK)?)
            }
            Command::EndBattle { winner } => {
                HostAction::EndBattle(winner.as_ref().map(|id| self.find_team(id)).transpose()?)
            }
            _ => return Err(CommandError::WrongGiver { giver: "a hook" }),
        })
    }

    fn find_standing(self, id: &str) -> Checked<ActorId> {
        let actor = self.find_actor(id)?;
        self.check_target(actor, standing(Group::EVERYONE), actor)
            .map(|()| actor)
    }

    /// An actor on the field or the bench.
    fn find_present(self, id: &str) -> Checked<ActorId> {
        let actor = self.find_actor(id)?;
        match self.state[actor].place {
            Place::Standing | Place::Downed | Place::Benched => Ok(actor),
            _ => self.find_standing(id),
        }
    }

    fn find_team(self, id: &str) -> Checked<TeamId> {
        self.team(id)
            .map(|team| team.handle())
            .ok_or_else(|| CommandError::UnknownTeam {
                team: id.to_owned(),
                hint: one_of(
                    id,
                    self.definition
                        .encounter
                        .teams
                        .iter()
                        .map(|team| team.id.as_str()),
                ),
            })
    }

    fn check_arrival(
        self,
        team: &str,
        written: &pack::Member,
        is_benched: bool,
    ) -> Checked<Arrival> {
        let team = self.find_team(team)?;
        let member = (self.definition.ruleset.check_member(written))
            .map_err(|problems| CommandError::InvalidMember { problems })?;
        if let Some((spot, point)) = member.at.zip(written.at)
            && let Some(reason) = self.definition.encounter.ground.objection(spot)
        {
            return Err(CommandError::CannotStandThere {
                to: point.to_string(),
                reason,
            });
        }
        if member.count > self.room_for_arrivals(is_benched) {
            return Err(CommandError::BattleFull {});
        }
        Ok(Arrival {
            member,
            team,
            is_benched,
            yields_reward: true,
            form_of: None,
            cause: Cause::Host,
        })
    }

    /// How many more actors the battle, and for those who take the field its map, can hold.
    pub(crate) fn room_for_arrivals(self, is_benched: bool) -> usize {
        let waiting: usize = self
            .state
            .arrivals
            .iter()
            .filter(|arrival| arrival.form_of.is_none())
            .map(|arrival| arrival.member.count)
            .sum();
        let seats = limits::ACTORS - self.state.fighters.len();
        let tiles = self
            .definition
            .encounter
            .ground
            .grid()
            .filter(|_| !is_benched)
            .map_or(seats, |grid| {
                let standing = self
                    .state
                    .fighters
                    .iter()
                    .filter(|fighter| fighter.is_standing());
                grid.open_tiles.saturating_sub(standing.count())
            });
        seats.min(tiles).saturating_sub(waiting)
    }
}

fn find_status(definition: &BattleDefinition, id: &str) -> Checked<StatusId> {
    let statuses = &definition.rules().statuses;
    statuses
        .find(id)
        .ok_or_else(|| CommandError::UnknownStatus {
            status: id.to_owned(),
            hint: did_you_mean(id, statuses.ids()),
        })
}

/// The `amount` of a command to restore PP.
pub(crate) fn pp_amount(amount: Option<i64>) -> Checked<u32> {
    let most = limits::TURNS.into();
    Ok(within("amount", amount.unwrap_or(most), 1, most)? as u32)
}

fn potency(strength: Option<i64>, stacks: Option<i64>) -> Checked<Potency> {
    let largest = i64::from(limits::STAT);
    Ok(Potency {
        strength: within("strength", strength.unwrap_or(1), -largest, largest)? as i32,
        stacks: within("stacks", stacks.unwrap_or(1), 1, limits::STACKS.into())? as u16,
    })
}

fn turns(duration: Duration) -> Checked<u32> {
    match duration {
        Duration::Turns(turns) => Ok(within("duration", turns, 1, limits::TURNS.into())? as u32),
        Duration::Battle => Ok(WHOLE_BATTLE),
    }
}

impl Engine<'_> {
    pub(crate) fn apply_host_command(&mut self, action: HostAction) {
        match action {
            HostAction::ApplyStatus {
                target,
                status,
                duration,
                potency,
            } => {
                let usual = &self.definition.rules().statuses[status].duration;
                let turns_left = duration.unwrap_or_else(|| match &usual.formula {
                    Some(formula) => self
                        .evaluate(formula, target, target)
                        .round()
                        .clamp(1, limits::TURNS.into()) as u32,
                    None => usual.fixed as u32,
                });
                let instance = StatusInstance::new(status, turns_left, potency, None);
                self.apply_status(target, SkillId::NAMELESS, instance);
            }
            HostAction::RemoveStatus { holder, position } => self.remove_status(holder, position),
            HostAction::Join(arrival) => self.state.arrivals.push(Arrival {
                cause: self.scratch.cause,
                ..*arrival
            }),
            HostAction::Leave(actor) => {
                self.state[actor].is_leaving = true;
                self.state.is_unsettled = true;
            }
            HostAction::ChangeTeam { actor, team } => self.change_team(actor, team),
            HostAction::Teleport { actor, to } => self.relocate(actor, to, Vec::new()),
            HostAction::EnableSkill {
                actor,
                slot,
                enabled,
            } => {
                self.state
                    .slots
                    .at_mut(self.state.fighters[actor.index()].slots, slot)
                    .is_disabled = !enabled;
                self.refresh_extras(actor);
                let skill = self.definition[actor].blueprint.skills[slot].skill.id;
                self.emit(EventKind::SkillSwitched {
                    actor,
                    skill,
                    enabled,
                });
            }
            HostAction::RestorePp {
                actor,
                slot,
                amount,
            } => self.change_pp(
                actor,
                |known| slot.is_none_or(|slot| slot == known.index),
                amount as i32,
            ),
            HostAction::SetVariable { actor, name, value } => {
                self.set_variable(actor, &name, value);
            }
            HostAction::AdvanceClock(now) => self.advance_clock(now),
            // The host's word is final even in the middle of simultaneous turns.
            HostAction::EndBattle(winner) if self.scratch.cause == Cause::Host => {
                self.end_battle(winner)
            }
            HostAction::EndBattle(winner) => {
                self.state.verdict.get_or_insert(winner);
                self.state.is_unsettled = true;
            }
        }
    }
}
