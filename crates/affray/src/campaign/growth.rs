//! How a member grows: experience, levels, new skills and evolution.

use std::sync::Arc;

use super::error::Checked;
use super::facts::Reader;
use super::roster::Companion;
use super::{CampaignError, PartyEvent, Transaction};
use crate::battle::{Dice, within, written};
use crate::pack::At;
use crate::ruleset::Rules;
use crate::ruleset::actor::Blueprint;
use crate::ruleset::actor::member::Member;
use crate::ruleset::campaign::progress::Evolution;
use crate::ruleset::campaign::rewards::Good;
use crate::{Ruleset, limits, pack};

impl Companion {
    /// The experience from its level to the next; `None` at its last.
    pub(super) fn level_cost(&self, rules: &Rules) -> Option<i64> {
        let blueprint = &self.member.blueprint;
        let curve = blueprint.progress.curve.or(rules.party.curve);
        curve
            .map_or(&rules.party.built_in_curve, |curve| &rules.curves[curve])
            .to_next(blueprint.level)
    }
}

/// The skills that an actor knows without its equipment.
fn own_skills<'a>(blueprint: &'a Blueprint, ruleset: &'a Ruleset) -> Vec<&'a String> {
    let (keys, level) = (written(blueprint, ruleset), blueprint.level.into());
    let learned = keys
        .learns
        .iter()
        .filter(|&(_, &from)| from <= level)
        .map(|(skill, _)| skill);
    let spells = keys.monster.iter().flat_map(|monster| &monster.spells);
    keys.skills
        .iter()
        .flatten()
        .chain(learned)
        .chain(spells)
        .collect()
}

impl Transaction<'_> {
    pub(super) fn give_xp(&mut self, actor: &str, amount: i64) -> Checked {
        within("amount", amount, 0, limits::AMOUNT)?;
        let companion = self.find(actor)?;
        if amount == 0 || companion.level_cost(self.rules()).is_none() {
            return Ok(());
        }
        let xp = companion.xp + amount;
        self.emit(PartyEvent::XpGained {
            actor: actor.into(),
            amount,
        });
        self.spend_xp(actor, xp)
    }

    /// Gains the levels that `xp` pays for, and keeps the rest.
    fn spend_xp(&mut self, actor: &str, mut xp: i64) -> Checked {
        loop {
            let companion = self.find(actor)?;
            match companion.level_cost(self.rules()) {
                Some(cost) if cost <= xp => {
                    xp -= cost;
                    self.gain_level(actor, companion.member.blueprint.level + 1)?;
                }
                cost => {
                    (self.campaign.roster).edit(actor, |own| own.xp = cost.map_or(0, |_| xp));
                    return Ok(());
                }
            }
        }
    }

    fn gain_level(&mut self, actor: &str, level: i32) -> Checked {
        self.emit(PartyEvent::LevelGained {
            actor: actor.into(),
            level,
        });
        let blueprint = &self.find(actor)?.member.blueprint;
        let compile = || self.respecify(actor, |spec| spec.level(level));
        let member = self
            .memo
            .map_or_else(compile, |memo| memo.next_level(blueprint, compile))?;
        self.grow_into(member)?;
        if self
            .find(actor)?
            .member
            .blueprint
            .progress
            .evolutions
            .is_empty()
        {
            return Ok(());
        }
        let companion = self.member(actor)?;
        let mut evolutions = companion.member.blueprint.progress.evolutions.iter();
        match evolutions.find(|evolution| {
            evolution.is_automatic && self.obstacle(&companion, evolution).is_none()
        }) {
            Some(evolution) => self.transform(&companion, evolution),
            None => Ok(()),
        }
    }

    /// Reshapes a member, who gains what its maximum HP does unless it is downed, and reports its new skills.
    fn grow(&mut self, actor: &str, edit: impl FnOnce(pack::Member) -> pack::Member) -> Checked {
        self.grow_into(self.respecify(actor, edit)?)
    }

    fn grow_into(&mut self, member: Member) -> Checked {
        let (before, rules, ruleset) = (self.find(&member.stem)?, self.rules(), self.ruleset);
        let (old, max_hp) = (Arc::clone(&before.member.blueprint), before.max_hp(rules));
        let mut known = own_skills(&old, ruleset);
        for skill in own_skills(&member.blueprint, ruleset) {
            if !known.contains(&skill) {
                known.push(skill);
                self.emit(PartyEvent::SkillLearned {
                    actor: member.stem.clone(),
                    skill: skill.clone(),
                });
            }
        }
        self.campaign.roster.edit(&member.stem, |own| {
            own.member.blueprint = Arc::clone(&member.blueprint);
            own.fit_vitals(rules);
            if own.is_standing() {
                own.vitals.hp += (own.max_hp(rules) - max_hp).max(0);
            }
        });
        Ok(())
    }

    pub(super) fn teach(&mut self, actor: &str, skill: &str) -> Checked {
        let companion = self.member(actor)?;
        self.ruleset.check(|checker| {
            checker.find(At::Root.key("skill"), "skill", skill, &self.rules().skills)
        })?;
        if own_skills(&companion.member.blueprint, self.ruleset)
            .iter()
            .any(|known| *known == skill)
        {
            return Err(CampaignError::AlreadyKnown {
                actor: actor.into(),
                skill: skill.into(),
            });
        }
        self.grow(actor, |spec| {
            spec.learns([(skill, companion.member.blueprint.level)])
        })
    }

    pub(super) fn evolve(&mut self, actor: &str, into: Option<&str>) -> Checked {
        let (companion, actors) = (self.member(actor)?, &self.rules().actors);
        let evolutions = companion.member.blueprint.progress.evolutions.iter();
        let mut obstacles = Vec::new();
        for evolution in
            evolutions.filter(|evolution| into.is_none() || actors.id(evolution.into) == into)
        {
            let Some(obstacle) = self.obstacle(&companion, evolution) else {
                self.transform(&companion, evolution)?;
                // Its new curve may ask for less.
                return self.spend_xp(actor, companion.xp);
            };
            obstacles.push(format!(
                "`{}` needs {obstacle}",
                actors.id(evolution.into).unwrap_or_default()
            ));
        }
        let reason = match (obstacles.is_empty(), into) {
            (false, _) => obstacles.join("; "),
            (true, Some(into)) => format!("it has no evolution into `{into}`"),
            (true, None) => "it has no evolution".into(),
        };
        Err(CampaignError::CannotEvolve {
            actor: actor.into(),
            reason,
        })
    }

    /// What an evolution still needs.
    fn obstacle(&self, companion: &Companion, evolution: &Evolution) -> Option<String> {
        let blueprint = &companion.member.blueprint;
        if blueprint.level < evolution.level {
            return Some(format!("level {}", evolution.level));
        }
        if let Some(Good { id, .. }) = evolution
            .item
            .as_ref()
            .filter(|item| self.campaign.held(item) == 0)
        {
            return Some(format!("the item `{id}`"));
        }
        let (when, stats) = (
            evolution.when.as_ref()?,
            companion.vitals.stats(blueprint, self.rules()),
        );
        let mut reader = Reader {
            campaign: self.campaign,
            stats: &|stat| stats[stat.index()],
            round: 0,
            dice: &mut Dice::new(0),
        };
        (!when.value(&mut reader).is_true()).then(|| "its `when` to hold".into())
    }

    /// It keeps its id, own name, level, equipment and skills. The rest is the new actor's.
    fn transform(&mut self, companion: &Companion, evolution: &Evolution) -> Checked {
        let (ruleset, actor) = (self.ruleset, companion.id());
        if let Some(item) = &evolution.item {
            self.change_goods(item, -1)?;
        }
        let into = ruleset
            .rules()
            .actors
            .id(evolution.into)
            .unwrap_or_default();
        let from = self.campaign.view(companion).species().into();
        self.emit(PartyEvent::Evolved {
            actor: actor.into(),
            from,
            into: into.into(),
        });
        let listed = ruleset.pack().actors[into]
            .skills
            .as_deref()
            .unwrap_or_default();
        let kept = own_skills(&companion.member.blueprint, ruleset)
            .into_iter()
            .filter(|skill| !listed.contains(skill));
        let equipment = written(&companion.member.blueprint, ruleset)
            .equipment
            .clone();
        self.grow(actor, |old| {
            let spec = pack::Member {
                name: old.name,
                meta: old.meta,
                level: old.level,
                tame: old.tame,
                equipment: Some(equipment.unwrap_or_default()),
                ..into.into()
            };
            spec.learns(kept.map(|skill| (skill, 1)))
        })
    }
}
