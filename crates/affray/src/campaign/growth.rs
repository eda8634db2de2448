//! How a member grows: experience, levels, training and evolution.

use std::sync::Arc;

use super::error::Checked;
use super::facts::Reader;
use super::roster::Companion;
use super::{CampaignError, PartyEvent, Transaction};
use crate::battle::{Dice, within, written};
use crate::ruleset::Rules;
use crate::ruleset::actor::member::Member;
use crate::ruleset::actor::skillbook::own_skill_ids;
use crate::ruleset::campaign::progress::Evolution;
use crate::{limits, pack};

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
        let before = &self.find(actor)?.member;
        let compile = || self.respecify(actor, |spec| spec.level(level));
        let member = self
            .memo
            .map_or_else(compile, |memo| memo.next_level(before, compile))?;
        self.grow_into(member, self.rules().party.max_skills)?;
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
        self.grow_into(self.respecify(actor, edit)?, self.rules().party.max_skills)
    }

    pub(super) fn grow_into(&mut self, member: Member, max_skills: Option<usize>) -> Checked {
        let rules = self.rules();
        let max_hp = self.find(&member.stem)?.max_hp(rules);
        let member = self.learn_what_fits(member, max_skills)?;
        self.campaign.roster.edit(&member.stem, |own| {
            own.member.blueprint = Arc::clone(&member.blueprint);
            own.fit_vitals(rules);
            if own.is_standing() {
                own.vitals.hp += (own.max_hp(rules) - max_hp).max(0);
            }
        });
        Ok(())
    }

    pub(super) fn change_stats(&mut self, actor: &str, stats: &pack::Map<i64>) -> Checked {
        let mut bonuses = written(&self.find(actor)?.member.blueprint, self.ruleset)
            .bonuses
            .clone();
        for (stat, &delta) in stats {
            let bonus = bonuses.entry(stat.clone()).or_default();
            *bonus = bonus.saturating_add(delta);
        }
        bonuses.retain(|stat, _| stats.contains_key(stat));
        self.grow(actor, |spec| spec.bonuses(bonuses))?;
        for (stat, &delta) in stats.iter().filter(|change| *change.1 != 0) {
            let value = self.campaign.view(self.find(actor)?).stat(stat);
            self.emit(PartyEvent::StatChanged {
                actor: actor.into(),
                stat: stat.clone(),
                delta,
                value,
            });
        }
        Ok(())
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
            obstacles.push((obstacle, evolution));
        }
        let id = |evolution: &Evolution| actors.id(evolution.into).unwrap_or_default().to_owned();
        let item = |evolution: &Evolution| {
            evolution
                .item
                .as_ref()
                .map(|item| item.id.clone())
                .unwrap_or_default()
        };
        let needs = obstacles
            .iter()
            .map(|&(obstacle, evolution)| match obstacle {
                "level" => format!("`{}` needs level {}", id(evolution), evolution.level),
                "item" => format!("`{}` needs the item `{}`", id(evolution), item(evolution)),
                _ => format!("`{}` needs its `when` to hold", id(evolution)),
            });
        let reason = match (obstacles.is_empty(), into) {
            (false, _) => Vec::from_iter(needs).join("; "),
            (true, Some(into)) => format!("it has no evolution into `{into}`"),
            (true, None) => "it has no evolution".into(),
        };
        let (problem, first) = obstacles.first().copied().unzip();
        Err(CampaignError::CannotEvolve {
            actor: actor.into(),
            reason,
            problem: problem.unwrap_or("none"),
            into: first.map(id).unwrap_or_default(),
            level: first.map_or(0, |first| first.level),
            item: first.map(item).unwrap_or_default(),
        })
    }

    /// What an evolution still needs: a `level`, an `item` or a `condition`.
    fn obstacle(&self, companion: &Companion, evolution: &Evolution) -> Option<&'static str> {
        let blueprint = &companion.member.blueprint;
        if blueprint.level < evolution.level {
            return Some("level");
        }
        if (evolution.item.as_ref()).is_some_and(|item| self.campaign.held(item) == 0) {
            return Some("item");
        }
        let (when, stats) = (evolution.when.as_ref()?, companion.stats(self.rules()));
        let mut reader = Reader {
            campaign: self.campaign,
            stats: &|stat| stats[stat.index()],
            round: 0,
            dice: &mut Dice::new(0),
        };
        (!when.value(&mut reader).is_true()).then_some("condition")
    }

    /// It keeps its id, own name, level, bonuses, equipment and skills. The rest is the new actor's.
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
        let kept = own_skill_ids(written(&companion.member.blueprint, ruleset))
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
                bonuses: old.bonuses,
                forgets: old.forgets,
                equipment: Some(equipment.unwrap_or_default()),
                ..into.into()
            };
            spec.learns(kept.map(|skill| (skill, 1)))
        })
    }
}
