//! What is counted of battles that were played with something and without.

use affray::{ActorView, Battle};
use serde::{Deserialize, Serialize};

use super::subjects::Subject;
use super::{WorthKind, WorthRow};
use crate::campaign::has_party_won;
use crate::counts::{Merge, counts};
use crate::rate::{Z, mean, paired_interval};

/// Less than this of the win rate and of the party's HP is nothing.
const NOTHING: f64 = 0.01;
/// HP is counted in these parts of the party's whole.
const FINE: u64 = 1_000;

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
    /// Each is whether it was won, and the HP that was kept.
    pub(super) fn count(&mut self, [with, without]: [(bool, u64); 2]) {
        self.merge(&Self {
            battles: 1,
            won_with: with.0.into(),
            only_with: (with.0 && !without.0).into(),
            only_without: (without.0 && !with.0).into(),
            hp_with: with.1,
            hp_without: without.1,
            squared_hp_changes: with.1.abs_diff(without.1).pow(2),
            ..Self::default()
        });
    }

    pub(super) fn hp_saved(&self) -> f64 {
        (self.hp_with as f64 - self.hp_without as f64) / (self.battles.max(1) * FINE) as f64
    }

    /// Where the party hardly ever wins, nothing can be told.
    pub(super) fn is_useless(&self) -> bool {
        let hp_margin =
            Z * (self.squared_hp_changes as f64).sqrt() / (self.battles.max(1) * FINE) as f64;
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
    let add =
        |(hp, max_hp), own: ActorView| (hp + own.hp().max(0) as u64, max_hp + own.max_hp() as u64);
    let (hp, max_hp) = battle.view().party().actors().fold((0, 0), add);
    u64::from(has_party_won(battle)) * hp * FINE / max_hp.max(1)
}
