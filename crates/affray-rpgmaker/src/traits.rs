//! The traits of an actor, a class, a piece, an enemy or a state, as the keys that any holder has.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::draft::percent;
use crate::formula::{Formula, digits};
use crate::importer::{DEATH, Importer};
use crate::project::Kind;
use crate::row::Row;
use crate::stats::{ADDED_RATES, MULTIPLIED_RATES, PARAMS, stat_at};

pub(crate) const ELEMENT_RATE: i64 = 11;
const DEBUFF_RATE: i64 = 12;
const STATE_RATE: i64 = 13;
const STATE_RESIST: i64 = 14;
const PARAM: i64 = 21;
pub(crate) const ADDED_RATE: i64 = 22;
pub(crate) const MULTIPLIED_RATE: i64 = 23;
pub(crate) const ATTACK_ELEMENT: i64 = 31;
const ATTACK_STATE: i64 = 32;
pub(crate) const ATTACK_SPEED: i64 = 33;
pub(crate) const ATTACK_TIMES: i64 = 34;
pub(crate) const ATTACK_SKILL: i64 = 35;
pub(crate) const SEAL_SKILL_TYPE: i64 = 42;
pub(crate) const ADD_SKILL: i64 = 43;
pub(crate) const SEAL_SKILL: i64 = 44;
pub(crate) const WEAPON_TYPE: i64 = 51;
pub(crate) const ARMOR_TYPE: i64 = 52;
pub(crate) const LOCK_SLOT: i64 = 53;
pub(crate) const SEAL_SLOT: i64 = 54;
pub(crate) const SLOT_TYPE: i64 = 55;
pub(crate) const ONE_MORE_ACTION: i64 = 61;
pub(crate) const FLAG: i64 = 62;
const PARTY_ABILITY: i64 = 64;

/// The `dataId` of each trait of one kind that some rows have.
pub(crate) fn data_of<'a>(
    rows: impl IntoIterator<Item = &'a Value>,
    code: i64,
) -> impl Iterator<Item = i64> {
    let all = rows.into_iter().flat_map(|row| row["traits"].list());
    all.filter(move |own| own["code"].int() == code)
        .map(|own| own["dataId"].int())
}

#[derive(Default)]
pub(crate) struct Holder {
    /// What is added to each stat, and what it is multiplied by.
    changes: BTreeMap<String, (f64, f64)>,
    pub triggers: Vec<Value>,
    pub immune_to: Vec<String>,
    pub skills: Vec<String>,
}

impl Holder {
    pub fn add(&mut self, stat: impl Into<String>, amount: f64) {
        self.changes.entry(stat.into()).or_insert((0.0, 1.0)).0 += amount;
    }

    fn multiply(&mut self, stat: Option<impl Into<String>>, factor: f64) {
        stat.into_iter().for_each(|stat| {
            self.changes.entry(stat.into()).or_insert((0.0, 1.0)).1 *= factor.max(0.0)
        });
    }

    fn modifiers(&self) -> Map<String, Value> {
        let (most, largest) = (
            f64::from(affray::limits::STAT),
            f64::from(affray::limits::MULTIPLIER),
        );
        let write = |(stat, &(flat, factor)): (&String, &(f64, f64))| {
            let flat = Some(flat.round().clamp(-most, most) as i64).filter(|&own| own != 0);
            // A bare 2 draws a warning, as a factor that was meant for a percent.
            let multiplier = match (100.0 * factor).min(largest) {
                small @ 1.0..5.0 => json!(format!("{} / 1", digits(small))),
                usual => percent(usual),
            };
            Some((
                stat.clone(),
                if factor == 1.0 {
                    json!(flat?)
                } else {
                    json!({ "flat": flat, "multiply_percent": multiplier })
                },
            ))
        };
        self.changes.iter().filter_map(write).collect()
    }

    /// With the keys of an entry that are its own.
    pub fn under(self, mut entry: Value) -> Value {
        entry["modifiers"] = self.modifiers().into();
        entry["immune_to"] = self.immune_to.into();
        entry["triggers"] = self.triggers.into();
        entry
    }
}

impl Importer<'_> {
    pub fn element_rate(&mut self, element: i64) -> Option<String> {
        self.rate(
            (ELEMENT_RATE, element),
            format!("element_{}_rate", element.max(0)),
        )
    }

    pub fn state_rate(&mut self, state: i64) -> Option<String> {
        self.rate((STATE_RATE, state), format!("state_{}_rate", state.max(0)))
    }

    pub fn debuff_rate(&mut self, param: i64) -> Option<String> {
        self.rate(
            (DEBUFF_RATE, param),
            format!("{}_debuff_rate", stat_at(&PARAMS, param)?),
        )
    }

    /// What traits do to equipment is worked out where it is worn, and the rest have no bearing on a battle.
    pub fn holder(&mut self, row: &Value) -> Holder {
        let (mut holder, mut sealed) = (Holder::default(), Vec::new());
        for own in row["traits"].list() {
            let (data, value) = (own["dataId"].int(), own["value"].number());
            match (own["code"].int(), data) {
                (ELEMENT_RATE, _) => holder.multiply(self.element_rate(data), value),
                (DEBUFF_RATE, _) => holder.multiply(self.debuff_rate(data), value),
                (STATE_RATE, _) => holder.multiply(self.state_rate(data), value),
                (STATE_RESIST, DEATH) => {
                    holder.triggers.push(json!({ "before": "downed", "effect": "cancel", "silent": true }));
                    let when = format!("event.status({}) and hp <= 0", self.id());
                    holder.triggers.extend((self.at.0 == Kind::State).then(|| json!({ "on": "status_lost", "when": when, "effect": "down", "to": "self", "silent": true })));
                }
                (STATE_RESIST, _) => holder.immune_to.extend(self.refer(Kind::State, data)),
                (PARAM, _) => holder.multiply(stat_at(&PARAMS, data), value),
                (ADDED_RATE, _) if let Some(stat) = stat_at(&ADDED_RATES, data) => holder.add(stat, 100.0 * value),
                (MULTIPLIED_RATE, _) => holder.multiply(stat_at(&MULTIPLIED_RATES, data), value),
                (ATTACK_ELEMENT, 0..) => {
                    holder.add(self.stat(format!("attack_element_{data}")), 1.0);
                    holder.add("attack_elements", 1.0);
                }
                (ATTACK_STATE, _) => self.add_attack_state(&mut holder, data, value),
                (ATTACK_SPEED, _) => holder.add("attack_speed", value),
                (ATTACK_TIMES, _) => holder.add("attack_times", 100.0 * value),
                (SEAL_SKILL_TYPE, _) => sealed.extend(self.skill_type_tag(data)),
                (SEAL_SKILL, _) => sealed.extend(self.refer(Kind::Skill, data)),
                (ADD_SKILL, _) => holder.skills.extend(self.refer(Kind::Skill, data)),
                (ONE_MORE_ACTION, _) if !self.project.has_time_progress() => holder.triggers.push(json!({
                    "on": "round_start", "when": "not cannot_move", "chance": percent((100.0 * value).clamp(0.0, 100.0)),
                    "effect": "buff", "applies": ["another_action"], "silent": true,
                })),
                // A turn that is put by for casting keeps nothing, so this waits until it is taken up.
                (ONE_MORE_ACTION, _) => holder.triggers.push(json!({
                    "before": "skill_used", "priority": 10, "per_turn": 1, "rolls": { "another_action": format!("chance({})", digits(100.0 * value)) },
                    "effects": [{ "effect": "extra_action", "when": "roll.another_action" }], "silent": true,
                })),
                (FLAG, 0) => holder.add("auto_battle", 1.0),
                (FLAG, 1) => holder.add("guarding", 1.0),
                (FLAG, 2) => holder.triggers.push(json!({ "before": "targeted", "of": "ally", "priority": -1, "when": "substitutes", "effect": "redirect", "to": "self", "silent": true })),
                (FLAG, 3) => holder.add("preserves_tp", 1.0),
                (PARTY_ABILITY, 2) => holder.add("cancels_surprise", 1.0),
                (PARTY_ABILITY, 3) => holder.add("strikes_first", 1.0),
                _ => {}
            }
        }
        if !sealed.is_empty() {
            let when = self.any_of(
                sealed
                    .iter()
                    .map(|name| Formula::test(format!("skill.is({name})")))
                    .collect(),
            );
            holder
                .triggers
                .push(json!({ "before": "choosing", "when": when.text(), "effect": "cancel" }));
        }
        holder.skills.sort();
        holder.skills.dedup();
        holder
    }

    /// Each such trait rolls for itself, at the sum of them all.
    fn add_attack_state(&mut self, holder: &mut Holder, state: i64, chance: f64) {
        if self.refer(Kind::State, state).is_none() {
            return;
        }
        let stat = self.stat(format!("attack_state_{state}"));
        holder.add(&stat, 100.0 * chance);
        let chance = Formula::atom(format!("attack_state_share * user.{stat}"));
        let chance = self.resisted(chance, state);
        holder.triggers.extend(self.giving_state(state, json!(chance.text())).map(|effect| json!({
            "on": "targeting", "when": "attack_state_share and not hit.missed", "to": "other", "effects": [effect], "chains": true, "silent": true,
        })));
    }

    /// The chance of a state, after its target's rate and luck.
    pub fn resisted(&mut self, chance: Formula, state: i64) -> Formula {
        let rate = self.state_rate(state).map_or(Formula::number(1.0), |stat| {
            Formula::atom(format!("target.{stat} / 10000"))
        });
        chance
            .arithmetic("*", rate)
            .arithmetic("*", Formula::atom("luck_factor"))
    }
}
