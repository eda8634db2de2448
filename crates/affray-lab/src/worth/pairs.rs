//! What is counted of battles that were played with something and without.

use affray::Battle;
use serde::{Deserialize, Serialize};

use super::subjects::Subject;
use super::{WorthKind, WorthRow};
use crate::stats::counts::{ActorCounts, Merge, counts};
use crate::stats::health::{Health, THOUSAND};
use crate::stats::rate::{Z, mean, paired_interval};

/// Less than this of the win rate and of the party's HP is nothing.
const NOTHING: f64 = 0.01;

counts! {
    struct Pairs {
        battles: u64,
        won_with: u64,
        only_with: u64,
        only_without: u64,
        hp_with: u64,
        hp_without: u64,
        squared_hp_changes: u64,
        uses: u64,
        damage: u64,
        /// By any means.
        party_damage: u64,
    }
}

impl Pairs {
    /// Each is the HP that was kept, if it was won.
    pub(super) fn count(&mut self, [with, without]: [Option<u64>; 2]) {
        let [hp_with, hp_without] = [with, without].map(Option::unwrap_or_default);
        self.merge(&Self {
            battles: 1,
            won_with: with.is_some().into(),
            only_with: (with.is_some() && without.is_none()).into(),
            only_without: (without.is_some() && with.is_none()).into(),
            hp_with,
            hp_without,
            squared_hp_changes: hp_with.abs_diff(hp_without).pow(2),
            ..Self::default()
        });
    }

    /// Adds what one of the party did, with this skill or item and in all.
    pub(super) fn count_uses(&mut self, id: &str, actor: &ActorCounts) {
        if let Some(skill) = actor.skills.get(id) {
            self.uses += skill.uses;
            self.damage.merge(&skill.dealt());
        }
        (actor.skills.values()).for_each(|skill| self.party_damage.merge(&skill.dealt()));
    }

    pub(super) fn hp_saved(&self) -> f64 {
        (self.hp_with as f64 - self.hp_without as f64) / (self.battles.max(1) * THOUSAND) as f64
    }

    /// Where the party hardly ever wins, nothing can be told.
    pub(super) fn is_useless(&self) -> bool {
        let hp_margin =
            Z * (self.squared_hp_changes as f64).sqrt() / (self.battles.max(1) * THOUSAND) as f64;
        let [_, high] = paired_interval(self.only_with, self.only_without, self.battles);
        mean(self.won_with, self.battles) >= 0.05
            && high < NOTHING
            && self.hp_saved() + hp_margin < NOTHING
    }

    pub(super) fn row(&self, subject: &Subject, price: Option<&i64>) -> WorthRow {
        let [low, high] = paired_interval(self.only_with, self.only_without, self.battles);
        let is_used = !subject.is_offer && subject.kind != WorthKind::Equipment;
        WorthRow {
            id: subject.id.clone(),
            kind: subject.kind,
            worth: (self.only_with as f64 - self.only_without as f64) / self.battles.max(1) as f64,
            low,
            high,
            hp_saved: self.hp_saved(),
            uses: is_used.then(|| mean(self.uses, self.battles)),
            damage_share: is_used.then(|| mean(self.damage, self.party_damage)),
            price: price.copied().filter(|_| subject.kind != WorthKind::Skill),
            wearer: subject.wearer.clone(),
        }
    }
}

pub(super) fn hp_kept(battle: &Battle) -> u64 {
    let party = battle.view().party().actors();
    Health::of(party.map(|own| (own.hp(), own.max_hp()))).thousandths()
}
