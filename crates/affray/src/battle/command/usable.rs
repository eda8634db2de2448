//! Whether a skill or an item can be used on its targets, and if not, why in a player's words.

use super::validate::{Action, Checked, whereabouts};
use crate::battle::CommandError;
use crate::battle::state::ActorId;
use crate::battle::view::{View, is_in_state};
use crate::pack::{TargetMode, did_you_mean};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::skill::{Aim, Group, Skill};
use crate::ruleset::space::geometry::real;

impl<'a> View<'a> {
    pub(crate) fn find_known(self, actor: ActorId, id: &str) -> Checked<&'a SkillSlot> {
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

    /// How the actor could use or charge the skill, given a target.
    pub(crate) fn usable_fit(self, actor: ActorId, known: &SkillSlot) -> Option<Fit> {
        let is_usable =
            self.is_available(actor, known, self.state[actor].turns) && self.affords(actor, known);
        Some(self.fit(actor, known)).filter(|&fit| is_usable && fit != Fit::TooLong)
    }

    /// The same, or why it could not.
    pub(crate) fn check_usable(self, actor: ActorId, known: &SkillSlot) -> Checked<Fit> {
        if let Some(fit) = self.usable_fit(actor, known) {
            return Ok(fit);
        }
        let fighter = &self.state[actor];
        let is_available = self.is_available(actor, known, fighter.turns);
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

    /// The valid targets within reach, unless there are none.
    pub(crate) fn check_any_target(self, actor: ActorId, skill: &Skill) -> Checked<Vec<ActorId>> {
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
}
