//! What a skill or an item does: its damage, and then its list of effects.

use serde_json::{Value, json};

use crate::draft::{amount, percent};
use crate::formula::{Formula, digits};
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::script;
use crate::skills::{MAGICAL, PHYSICAL, Scope};
use crate::traits::MULTIPLIED_RATE;

pub(crate) const HP_DAMAGE: i64 = 1;
const MP_DAMAGE: i64 = 2;
pub(crate) const HP_RECOVERY: i64 = 3;
const MP_RECOVERY: i64 = 4;
pub(crate) const HP_DRAIN: i64 = 5;
const MP_DRAIN: i64 = 6;
const TP_RATE: i64 = 5;

impl Importer<'_> {
    /// With the tags that they need the skill to have.
    pub fn effects(&mut self, row: &Value, scope: Scope) -> (Vec<Value>, Vec<String>) {
        let (mut effects, mut events, mut tags) = (self.damage(row, scope), Vec::new(), Vec::new());
        let is_certain = !matches!(row["hitType"].int(), PHYSICAL | MAGICAL);
        for own in row["effects"].list() {
            let (data, first, second) = (
                own["dataId"].int(),
                own["value1"].number(),
                own["value2"].number(),
            );
            let chance = percent((100.0 * first).clamp(0.0, 100.0));
            let applying =
                |application: Value| json!({ "effect": "buff", "applies": [application] });
            let effect = match own["code"].int() {
                code @ (11 | 12) => {
                    let resource = if code == 11 { "hp" } else { "mp" };
                    let rate = if self.at.0 == Kind::Item { "user.item_rate" } else { "10000" };
                    let change = format!("recovered(target.max_{resource} * {} + {}, {rate})", digits(first), digits(second));
                    let change_of = json!({ "effect": "resource", "resource": resource, "amount": change, "to": "target" });
                    let revives = code == 11 && scope.may_reach_dead() && first + second > 0.0;
                    effects.extend((!(revives && scope.is_for_dead())).then_some(change_of));
                    revives.then(|| json!({ "effect": "revive", "amount": change }))
                }
                13 => Some(json!({ "effect": "resource", "resource": "tp", "amount": first.floor() as i64, "to": "target" })),
                21 if data == 0 => {
                    let share = (100.0 * first).round().max(0.0) as i64;
                    tags.push(format!("attack_states_{share}"));
                    None
                }
                21 if is_certain => self.giving_state(data, chance),
                21 => {
                    let chance = self.resisted(Formula::number(100.0 * first), data);
                    self.giving_state(data, json!(chance.text()))
                }
                22 => self.removing_state(data, chance),
                31 => self.buffing(data, false, first as i64, "100").map(applying),
                32 => {
                    let rate = self.debuff_rate(data).map_or("100".into(), |stat| format!("target.{stat} / 100"));
                    self.buffing(data, true, first as i64, &format!("{rate} * luck_factor")).map(applying)
                }
                code @ (33 | 34) => self.buffs(data).map(|both| json!({ "effect": "cleanse", "statuses": [both[usize::from(code == 34)]] })),
                41 if data == 0 => Some(json!({ "effect": "escape" })),
                42 => self.growth(data, first.floor() as i64).map(|status| applying(json!(status))),
                43 if self.draft.has("statuses", &format!("knows_skill_{data}")) => Some(applying(json!(format!("knows_skill_{data}")))),
                44 => {
                    events.extend(self.common_event(data));
                    None
                }
                _ => None,
            };
            effect
                .into_iter()
                .for_each(|effect| add(&mut effects, effect));
        }
        if row["tpGain"].int() > 0 && (self.spends_tp || self.reads_tp) {
            let gain = match row["tpGain"].int() {
                gain if self.has_trait(MULTIPLIED_RATE, TP_RATE) => {
                    json!(format!("floor({gain} * tp_rate / 10000)"))
                }
                gain => json!(gain),
            };
            effects.push(json!({ "effect": "resource", "resource": "tp", "amount": gain, "to": "self", "per_hit": true }));
        }
        if scope.0 == 0 {
            effects.clear();
        }
        effects.extend(events);
        (effects, tags)
    }

    /// What its formula comes to with its rates and variance, where `is_critical` says whether it is.
    pub fn damage_amount(&mut self, id: &str, row: &Value, is_critical: &str) -> String {
        let (damage, one) = (&row["damage"], || Formula::number(1.0));
        let is_recovery = matches!(damage["type"].int(), HP_RECOVERY | MP_RECOVERY);
        let element = match damage["elementId"].int() {
            ..0 => Formula::atom("attack_element_rate"),
            element => self
                .element_rate(element)
                .map_or_else(one, |stat| Formula::atom(format!("target.{stat} / 10000"))),
        };
        let of_hit = match row["hitType"].int() {
            PHYSICAL => Formula::atom("physical_taken"),
            MAGICAL => Formula::atom("magical_taken"),
            _ => one(),
        };
        let (rate, variance) = (
            element.arithmetic("*", of_hit),
            digits(damage["variance"].number().clamp(0.0, 100.0)),
        );
        let rule = if is_recovery { "restored" } else { "dealt" };
        format!("{rule}({id}, {}, {variance}, {is_critical})", rate.text())
    }

    fn damage(&mut self, row: &Value, scope: Scope) -> Vec<Value> {
        let (kind, id) = (row["damage"]["type"].int(), self.id());
        if !(HP_DAMAGE..=MP_DRAIN).contains(&kind) {
            return Vec::new();
        }
        self.write_formula(&row["damage"]["formula"]);
        let (can_crit, is_hit) = (
            row["damage"]["critical"].is_on(),
            matches!(kind, HP_DAMAGE | HP_DRAIN),
        );
        let is_critical = match (can_crit, is_hit) {
            (false, _) => "false",
            (true, true) => "hit.critical",
            (true, false) => "chance(critical_chance)",
        };
        let size = self.damage_amount(&id, row, is_critical);
        let of_mp = |sign, steals: bool| json!({ "effect": "resource", "resource": "mp", "amount": format!("{sign}{size}"), "steals": steals.then_some(true), "to": "target" });
        match kind {
            _ if is_hit => vec![json!({
                "effect": if row["hitType"].int() == MAGICAL { "magical" } else { "physical" }, "amount": size,
                "crit_chance": can_crit.then_some("critical_chance"), "drain": (kind == HP_DRAIN).then_some(100),
            })],
            HP_RECOVERY => {
                let kinds = [
                    (!scope.is_for_dead()).then_some("heal"),
                    scope.may_reach_dead().then_some("revive"),
                ];
                kinds
                    .into_iter()
                    .flatten()
                    .map(|effect| json!({ "effect": effect, "amount": size }))
                    .collect()
            }
            MP_RECOVERY => vec![of_mp("", false)],
            _ => vec![of_mp("-", kind != MP_DAMAGE)],
        }
    }

    /// Under the id of its skill, unless the user's own file has it.
    fn write_formula(&mut self, written: &Value) {
        let (id, script) = (
            self.id(),
            written
                .as_str()
                .map_or_else(|| written.to_string(), str::to_owned),
        );
        if self.draft.is_supplied("formulas", &id) {
            return;
        }
        let formula = match script::translate(&script, self) {
            Ok(translation) => {
                if let Some(call) = translation.side_effect {
                    self.caveat(
                        format!("its formula also calls `{call}`, which is left out"),
                        true,
                    );
                }
                translation.formula
            }
            Err(cause) => {
                self.caveat(format!("its formula `{script:.200}` was not understood, since {cause:.100}; it counts as 0"), true);
                "0".into()
            }
        };
        self.draft.add("formulas", id, amount(&formula));
    }
}

/// Statuses join the effect before them where that is the same thing, and quicker.
fn add(effects: &mut Vec<Value>, mut effect: Value) {
    let is_unconditional = |own: &Value| own["when"].is_null() && own["chance"].is_null();
    match effects
        .last_mut()
        .filter(|last| effect["effect"] == "buff" && is_unconditional(last))
    {
        Some(last) => {
            last["applies"] = [last["applies"].list(), effect["applies"].take().list()]
                .concat()
                .into()
        }
        None => effects.push(effect),
    }
}
