//! Checks a command without touching anything. What passes becomes an [`Action`], which cannot fail.

use super::host::Order;
use super::state::{ActorId, Phase, Place};
use super::view::{View, is_in_state};
use super::{Command, CommandError};
use crate::limits;
use crate::pack::{TargetMode, TargetState, did_you_mean};
use crate::ruleset::actor::Known;
use crate::ruleset::geometry::{Spot, real};
use crate::ruleset::settings::Schedule;
use crate::ruleset::skill::{Aim, Group, Skill};
use crate::ruleset::timing::Fit;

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
    Host(Order),
}

pub(super) type Checked<T> = Result<T, CommandError>;

pub(super) const fn standing(group: Group) -> Aim {
    Aim {
        group,
        state: TargetState::Standing,
        hurt_only: false,
        capturable_only: false,
        mode: TargetMode::Single,
    }
}

impl<'a> View<'a> {
    pub(super) fn validate(self, command: &Command) -> Checked<Action> {
        if self.state.phase.is_over() {
            return Err(CommandError::BattleOver {});
        }
        match self.validate_for_actor(command) {
            Err(CommandError::WrongGiver { .. }) => {
                self.validate_for_host(command).map(Action::Host)
            }
            // The last actor of a phase is not asked for, which a script need not foresee.
            Err(CommandError::NotReady { ref actor })
                if self.cast.encounter.schedule == Schedule::Phases
                    && self.acting(actor).is_ok() =>
            {
                self.acting(actor).map(Action::Activate)
            }
            checked => checked,
        }
    }

    pub(super) fn validate_for_actor(self, command: &Command) -> Checked<Action> {
        Ok(match command {
            Command::UseSkill {
                actor,
                skill,
                target,
                targets,
            } => {
                let actor = self.acting(actor)?;
                self.validate_skill(
                    actor,
                    self.find_known(actor, skill)?,
                    target.iter().chain(targets),
                )?
            }
            Command::UseItem {
                actor,
                item,
                target,
                targets,
            } => {
                let (actor, items) = (self.acting(actor)?, &self.cast.rules().items);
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
                self.check_capture(actor, target)?;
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
    pub(super) fn ready_actors(self) -> impl Iterator<Item = ActorId> + use<'a> {
        let is_asking = matches!(self.state.phase, Phase::Choosing(_));
        (self
            .state
            .order
            .ready_in_phase(&self.state.fighters, self.state.round))
        .take_while(move |_| is_asking)
    }

    fn ready(self, id: &str) -> Checked<ActorId> {
        let actor = self.find_actor(id)?;
        (self.ready_actors().find(|&ready| ready == actor)).ok_or_else(|| CommandError::NotReady {
            actor: id.to_owned(),
        })
    }

    /// Swapping and capturing cost the turn, so no skill may have come first.
    pub(super) fn check_whole_turn(self, action: &str) -> Checked<()> {
        match self.state.turn.time_spent == 0 && self.time_left().is_some() {
            true => Ok(()),
            false => Err(CommandError::NoTimeLeft {
                action: action.into(),
            }),
        }
    }

    pub(super) fn id_of(self, actor: ActorId) -> String {
        self.cast[actor].id.to_string()
    }

    pub(super) fn find_actor(self, id: &str) -> Checked<ActorId> {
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

    pub(super) fn skill_id(self, skill: &Skill) -> String {
        self.cast
            .rules()
            .skill_id(skill.id)
            .unwrap_or_default()
            .to_owned()
    }

    pub(super) fn find_known(self, actor: ActorId, id: &str) -> Checked<&'a Known> {
        let (skills, blueprint) = (&self.cast.rules().skills, &self.cast[actor].blueprint);
        let skill = skills.find(id).ok_or_else(|| CommandError::UnknownSkill {
            skill: id.to_owned(),
            hint: did_you_mean(id, skills.ids()),
        })?;
        let known = blueprint.slot_of(skill).map(|slot| &blueprint.skills[slot]);
        known.ok_or_else(|| CommandError::SkillNotKnown {
            actor: self.id_of(actor),
            skill: id.to_owned(),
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
            Phase::Choosing(_) => Err(CommandError::MustActivate {}),
            _ => self.deciding(id),
        }
    }

    fn validate_skill<'c>(
        self,
        actor: ActorId,
        known: &Known,
        named: impl Iterator<Item = &'c String>,
    ) -> Checked<Action> {
        let (skill, fit) = (&*known.skill, self.check_usable(actor, known)?);
        let mut targets = Vec::new();
        match (fit, skill.aim.mode) {
            (Fit::Charge(_), _) => {}
            (_, TargetMode::Single) => {
                for target in named {
                    let (target, most) = (self.find_actor(target)?, skill.max_targets());
                    if targets.len() == most || targets.contains(&target) {
                        return Err(CommandError::TooManyTargets {
                            skill: self.skill_id(skill),
                            most,
                        });
                    }
                    self.check_target(actor, skill.aim, target)?;
                    if let Some(taunter) = self
                        .taunter(actor, skill)
                        .filter(|&taunter| taunter != target)
                    {
                        return Err(CommandError::Taunted {
                            actor: self.id_of(actor),
                            by: self.id_of(taunter),
                        });
                    }
                    self.check_reach(actor, skill, target)?;
                    targets.push(target);
                }
                if targets.is_empty() {
                    return Err(CommandError::TargetRequired {
                        skill: self.skill_id(skill),
                    });
                }
            }
            _ => targets = self.check_any_target(actor, skill)?,
        }
        Ok(Action::UseSkill {
            actor,
            slot: known.slot,
            fit,
            targets,
        })
    }

    /// The valid targets within reach, unless there are none.
    pub(super) fn check_any_target(self, actor: ActorId, skill: &Skill) -> Checked<Vec<ActorId>> {
        let taunter = self.taunter(actor, skill);
        let valid = || {
            self.valid_targets(actor, skill.aim)
                .filter(|&target| taunter.is_none_or(|taunter| taunter == target))
        };
        let targets: Vec<_> = valid()
            .filter(|&target| self.reaches(actor, skill, target))
            .collect();
        if targets.is_empty() {
            let nearest = valid()
                .min_by_key(|&target| self.state[actor].spot.squared_to(self.state[target].spot));
            let nearest = nearest.ok_or_else(|| CommandError::NoValidTarget {
                skill: self.skill_id(skill),
            })?;
            self.check_reach(actor, skill, nearest)?;
        }
        Ok(targets)
    }

    fn check_reach(self, actor: ActorId, skill: &Skill, target: ActorId) -> Checked<()> {
        if self.reaches(actor, skill, target) {
            return Ok(());
        }
        let (band, distance) = (
            skill.band(),
            self.state[actor]
                .spot
                .length_to(self.state[target].spot)
                .rounded(),
        );
        let reason = match band.excess(distance) {
            _ if self.is_in_range(actor, skill, target) => "it is out of sight".to_owned(),
            ..0 => format!(
                "it is {} away, and the least range is {}",
                real(distance),
                real(band.min)
            ),
            _ => format!(
                "it is {} away, and the range is {}",
                real(distance),
                real(band.max)
            ),
        };
        Err(CommandError::OutOfReach {
            skill: self.skill_id(skill),
            target: self.id_of(target),
            reason,
        })
    }

    /// Whether the actor could use or charge the skill, given a target.
    pub(super) fn check_usable(self, actor: ActorId, known: &Known) -> Checked<Fit> {
        let (fighter, fit) = (&self.state[actor], self.fit(actor, known));
        let is_available = self.is_available(actor, known, fighter.turns);
        if is_available && self.affords(actor, known) && fit != Fit::TooLong {
            return Ok(fit);
        }
        let (skill, slot) = (self.skill_id(&known.skill), self.state.slot(actor, known));
        let held = |resource| {
            self.actor(actor)
                .map_or(0, |actor| actor.resource(resource))
        };
        let unaffordable = known
            .skill
            .cost
            .iter()
            .find(|(resource, cost)| held(resource) < *cost);
        let inert =
            (known.item().is_some() && slot.is_disabled).then_some("it has no use in battle");
        Err(if known.item().is_some() && slot.pp == 0 {
            CommandError::OutOfStock { item: skill }
        } else if let Some(reason) = inert.or(self.futility(actor, &known.skill)) {
            CommandError::NoUseNow { skill, reason }
        } else if slot.is_disabled {
            CommandError::SkillDisabled { skill }
        } else if slot.uses_in(fighter.turns) == 0 && fighter.turns < slot.ready_on_turn {
            CommandError::OnCooldown {
                skill,
                turns: slot.ready_on_turn - fighter.turns,
            }
        } else if slot.pp == 0 {
            CommandError::NoPp { skill }
        } else if !is_available {
            CommandError::NoUsesLeft { skill }
        } else if let Some((resource, cost)) = unaffordable {
            CommandError::CannotAfford {
                actor: self.id_of(actor),
                skill,
                resource: resource.clone(),
                cost: *cost,
                available: held(resource),
            }
        } else {
            CommandError::NoTimeLeft { action: skill }
        })
    }

    pub(super) fn check_target(self, user: ActorId, aim: Aim, target: ActorId) -> Checked<()> {
        if self.is_valid_target(user, aim, target) {
            return Ok(());
        }
        let (place, relation) = (self.state[target].place, self.relation(user, target));
        let reason = if !is_in_state(place, aim.state) {
            whereabouts(place)
        } else if aim.group.overlaps(relation) && aim.capturable_only {
            return Err(CommandError::NotCapturable {
                target: self.id_of(target),
            });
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
        Place::Left => "it has left the battle",
        Place::Fled => "it has fled",
    }
}

pub(super) fn within(field: &'static str, value: i64, low: i64, high: i64) -> Checked<i64> {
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
