//! Checks a command to use a skill or an item, and says what is wrong with it in a player's words.

use super::validate::{Action, Checked, whereabouts};
use crate::battle::CommandError;
use crate::battle::state::ActorId;
use crate::battle::view::usable::Obstacle;
use crate::battle::view::{View, is_in_state};
use crate::pack::{TargetMode, did_you_mean};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::skill::{Aim, Group, Skill};
use crate::ruleset::space::geometry::real;
use crate::ruleset::text::reasons;

impl<'a> View<'a> {
    pub(crate) fn find_slot(self, actor: ActorId, id: &str) -> Checked<&'a SkillSlot> {
        let (skills, blueprint) = (
            &self.definition.rules().skills,
            &self.definition[actor].blueprint,
        );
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

    pub(crate) fn validate_skill<'c>(
        self,
        actor: ActorId,
        known: &SkillSlot,
        named: impl Iterator<Item = &'c String>,
    ) -> Checked<Action> {
        let (skill, fit) = (&*known.skill, self.check_usable(actor, known)?);
        let mut targets = Vec::new();
        match (fit, skill.aim.mode) {
            (Fit::Charge(_), _) => {}
            (_, TargetMode::Single) => {
                for target in named {
                    let (target, most) = (self.find_actor(target)?, skill.max_targets);
                    if targets.len() == most || targets.contains(&target) {
                        return Err(CommandError::TooManyTargets {
                            skill: self.skill_id(skill),
                            most,
                        });
                    }
                    self.check_target(actor, self.aim_now(skill), target)?;
                    if !self.may_choose(actor, skill, target) {
                        return Err(CommandError::InvalidTarget {
                            target: self.id_of(target),
                            reason: reasons::FORBIDDEN,
                        });
                    }
                    if let Some(taunter) = self
                        .binding_taunter(actor, skill)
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
            slot: known.index,
            fit,
            targets,
        })
    }

    /// How the actor could use or charge the skill, given a target, or why it could not.
    pub(crate) fn check_usable(self, actor: ActorId, known: &SkillSlot) -> Checked<Fit> {
        let skill = || self.skill_id(&known.skill);
        let no_use = |reason| CommandError::NoUseNow {
            skill: skill(),
            reason,
        };
        Err(match self.usable_now(actor, known) {
            Ok(Fit::TooLong) => CommandError::NoTimeLeft { action: skill() },
            Ok(fit) => return Ok(fit),
            Err(Obstacle::OutOfStock) => CommandError::OutOfStock { item: skill() },
            Err(Obstacle::NoUseInBattle) => no_use(reasons::NO_USE_IN_BATTLE),
            Err(Obstacle::ConditionFails) => no_use(reasons::CONDITION_FAILS),
            Err(Obstacle::TeamIsFull) => no_use(reasons::TEAM_FULL),
            Err(Obstacle::RosterIsFull) => no_use(reasons::ROSTER_FULL),
            Err(Obstacle::NoEscape) => no_use(reasons::NO_ESCAPE),
            Err(Obstacle::Forbidden) => no_use(reasons::FORBIDDEN),
            Err(Obstacle::Disabled) => CommandError::SkillDisabled { skill: skill() },
            Err(Obstacle::Cooldown) => {
                let fighter = &self.state[actor];
                let turn = fighter.turns + u32::from(self.is_ahead_of(&known.skill));
                let turns = self.state.slot(fighter, known).ready_on_turn - turn;
                CommandError::OnCooldown {
                    skill: skill(),
                    turns,
                }
            }
            Err(Obstacle::NoPp) => CommandError::NoPp { skill: skill() },
            Err(Obstacle::NoUsesLeft) => CommandError::NoUsesLeft { skill: skill() },
            Err(Obstacle::Cost) => {
                let mut costs = known.costs.iter().map(|cost| {
                    (
                        cost.resource,
                        self.price(actor, &known.skill, cost),
                        self.funds(actor, cost, self.is_ahead_of(&known.skill)),
                    )
                });
                let (resource, cost, available) = costs
                    .find(|(_, cost, available)| available < cost)
                    .unwrap_or_default();
                CommandError::CannotAfford {
                    actor: self.id_of(actor),
                    skill: skill(),
                    available,
                    resource: self.resource_name(resource),
                    cost,
                }
            }
        })
    }

    /// Whether a skill that is asked for now would be used only later in the round.
    fn is_ahead_of(self, skill: &Skill) -> bool {
        self.state.phase.is_declaring() && !skill.timing.is_any_time
    }

    /// One who chooses ahead may heal someone who is not hurt yet.
    fn aim_now(self, skill: &Skill) -> Aim {
        Aim {
            hurt_only: skill.aim.hurt_only && !self.is_ahead_of(skill),
            ..skill.aim
        }
    }

    /// One who chooses ahead will walk towards its target when its turn comes.
    fn may_aim_from_here(self, actor: ActorId, skill: &Skill, target: ActorId) -> bool {
        self.reaches(actor, skill, target)
            || self.is_ahead_of(skill)
                && self.could_get_in_range(actor, skill, target)
                && self.rate(actor) > 0
    }

    /// A taunt from one whom the actor can never get at binds it to nothing.
    pub(crate) fn binding_taunter(self, actor: ActorId, skill: &Skill) -> Option<ActorId> {
        (self.taunter(actor, skill)).filter(|&taunter| self.can_get_at(actor, skill, taunter))
    }

    /// The valid targets within reach, unless there are none.
    pub(crate) fn check_any_target(self, actor: ActorId, skill: &Skill) -> Checked<Vec<ActorId>> {
        let targets: Vec<_> = self.aimable(actor, skill).collect();
        if targets.is_empty() {
            let nearest = self
                .choosable(actor, skill)
                .min_by_key(|&target| self.state[actor].spot.squared_to(self.state[target].spot));
            let nearest = nearest.ok_or_else(|| CommandError::NoValidTarget {
                skill: self.skill_id(skill),
            })?;
            self.check_reach(actor, skill, nearest)?;
        }
        Ok(targets)
    }

    /// The valid targets within reach.
    pub(crate) fn aimable(self, actor: ActorId, skill: &Skill) -> impl Iterator<Item = ActorId> {
        self.choosable(actor, skill)
            .filter(move |&target| self.may_aim_from_here(actor, skill, target))
    }

    fn choosable(self, actor: ActorId, skill: &Skill) -> impl Iterator<Item = ActorId> {
        let taunter = self.binding_taunter(actor, skill);
        self.valid_targets(actor, self.aim_now(skill))
            .filter(move |&target| {
                taunter.is_none_or(|taunter| taunter == target)
                    && self.may_choose(actor, skill, target)
            })
    }

    pub(crate) fn check_target(self, user: ActorId, aim: Aim, target: ActorId) -> Checked<()> {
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
            reasons::FULL_HP
        } else if relation == Group::ENEMIES {
            reasons::ENEMY
        } else {
            reasons::ALLY
        };
        Err(CommandError::InvalidTarget {
            target: self.id_of(target),
            reason,
        })
    }

    fn check_reach(self, actor: ActorId, skill: &Skill, target: ActorId) -> Checked<()> {
        if self.may_aim_from_here(actor, skill, target) {
            return Ok(());
        }
        let (band, distance) = (
            self.band_between(skill, self.state[actor].spot, self.state[target].spot),
            self.state[actor]
                .spot
                .length_to(self.state[target].spot)
                .rounded(),
        );
        let (problem, range) = match band.excess(distance) {
            _ if self.is_in_range(actor, skill, target) => ("sight", band.max),
            ..0 => ("near", band.min),
            _ => ("far", band.max),
        };
        let (distance, range) = (real(distance).to_string(), real(range).to_string());
        let reason = match problem {
            "sight" => "it is out of sight".to_owned(),
            "near" => format!("it is {distance} away, and the least range is {range}"),
            _ => format!("it is {distance} away, and the range is {range}"),
        };
        // Boxed, since every `Result` is as large as the largest refusal.
        let number = |text: &str| Box::new(text.parse().unwrap_or_default());
        Err(CommandError::OutOfReach {
            skill: self.skill_id(skill),
            target: self.id_of(target),
            reason,
            problem,
            distance: number(&distance),
            range: number(&range),
        })
    }
}
