//! Skills and items: whom they aim at, what they cost, and the forms that Attack takes.

use serde_json::{Value, json};

use crate::draft::{amount, extend, percent};
use crate::formula::{Formula, digits};
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::traits::{ATTACK_SKILL, ATTACK_TIMES, MULTIPLIED_RATE};

pub(crate) const ATTACK: i64 = 1;
pub(crate) const GUARD: i64 = 2;
pub(crate) const PHYSICAL: i64 = 1;
pub(crate) const MAGICAL: i64 = 2;
const MP_COST_RATE: i64 = 4;
const LEAVE: i64 = 41;
const RECOVER_HP: i64 = 11;
const RECOVER_MP: i64 = 12;
const REMOVE_STATE: i64 = 22;

/// Whom a skill reaches.
#[derive(Clone, Copy)]
pub(crate) struct Scope(pub i64);

impl Scope {
    pub fn of(row: &Value) -> Self {
        Self(
            Some(row["scope"].int())
                .filter(|own| (0..=14).contains(own))
                .unwrap_or(0),
        )
    }

    pub fn is_for_foes(self) -> bool {
        matches!(self.0, 1..=6 | 14)
    }

    pub fn is_single(self) -> bool {
        matches!(self.0, 1 | 7 | 9 | 12)
    }

    pub fn is_for_dead(self) -> bool {
        matches!(self.0, 9 | 10)
    }

    pub fn may_reach_dead(self) -> bool {
        matches!(self.0, 9 | 10 | 12 | 13)
    }

    fn keys(self) -> Value {
        let (target, side) = match self.0 {
            1 => ("single", "enemy"),
            2..=6 => ("all_enemies", "enemy"),
            7 | 9 | 12 => ("single", "ally"),
            8 | 10 | 13 => ("all_allies", "ally"),
            14 => ("everyone", "any"),
            _ => ("self", "ally"),
        };
        let state = if self.is_for_dead() {
            "downed"
        } else if self.may_reach_dead() {
            "any"
        } else {
            "standing"
        };
        json!({ "target": target, "side": side, "state": state, "picks": (3..=6).contains(&self.0).then_some(self.0 - 2) })
    }

    /// The tag by which the rules have an enemy aim it as it acts.
    fn tag(self) -> Option<&'static str> {
        match self.0 {
            1 => Some("at_one_foe"),
            7 => Some("at_one_friend"),
            12 => Some("at_any_friend"),
            _ => None,
        }
    }
}

pub(crate) fn repeats(row: &Value) -> i64 {
    row["repeats"].int().clamp(1, affray::limits::HITS.into())
}

pub(crate) fn is_for_battle(row: &Value) -> bool {
    row["occasion"].int() < 2
}

impl Importer<'_> {
    /// The skills that are someone's Attack.
    pub fn attacks(&self) -> Vec<i64> {
        let mut all = if self.project.is_mz() {
            self.trait_data(ATTACK_SKILL)
        } else {
            Vec::new()
        };
        all.retain(|&own| own != ATTACK);
        all.insert(0, ATTACK);
        all.retain(|&own| self.project.row(Kind::Skill, own).is_some());
        all
    }

    /// Whether one who may come to know these skills has any use for TP.
    pub fn has_use_for_tp<'a>(&self, skills: impl IntoIterator<Item = &'a i64>) -> bool {
        let mut rows = skills
            .into_iter()
            .filter_map(|&own| self.project.row(Kind::Skill, own));
        self.reads_tp || rows.any(|row| row["tpCost"].int() > 0)
    }

    /// The effects that use one form of their user's Attack. `more` is added to the condition of each.
    pub fn attacking(&self, variant: &str, to: &str, more: &str) -> Vec<Value> {
        let effect = |attack| json!({ "effect": "use_skill", "skill": format!("skill_{attack}_{variant}"), "to": to, "when": format!("attack_skill == {attack}{more}") });
        self.attacks().into_iter().map(effect).collect()
    }

    /// The tag of a skill type, if any skill is of it.
    pub fn skill_type_tag(&self, kind: i64) -> Option<String> {
        let mut skills = self.project.rows(Kind::Skill);
        skills.find(|(_, row)| kind > 0 && row["stypeId"].int() == kind && row.is_named())?;
        Some(format!("skill_type_{kind}"))
    }

    /// What must hold for it to be used, besides its costs and seals.
    pub fn condition(&mut self, row: &Value) -> Formula {
        let types = ["requiredWtypeId1", "requiredWtypeId2"]
            .map(|key| row[key].int())
            .into_iter()
            .filter(|&own| own > 0);
        let armed = types
            .map(|kind| Formula::atom(self.stat(format!("weapon_type_{kind}"))))
            .reduce(Formula::or);
        let leaves = row["effects"]
            .list()
            .iter()
            .any(|own| own["code"].int() == LEAVE);
        let of_actor = armed.unwrap_or(Formula::truth(true)).and(if leaves {
            Formula::atom("party.flag(can_escape)")
        } else {
            Formula::truth(true)
        });
        let occasion = match row["occasion"].int() {
            // Nothing else has a use between battles.
            1 if !Scope::of(row).is_for_foes()
                && (row["damage"]["type"].is_on()
                    || row["effects"].list().iter().any(|own| {
                        matches!(own["code"].int(), RECOVER_HP | RECOVER_MP | REMOVE_STATE)
                    })) =>
            {
                Formula::conjunction("party.flag(in_camp) == 0")
            }
            2 => Formula::atom("party.flag(in_camp)"),
            3 => Formula::truth(false),
            _ => Formula::truth(true),
        };
        occasion.and(Formula::test("is(enemy)").or(of_actor))
    }

    pub fn write_skill(&mut self, row: &Value) {
        let (id, scope, is_item) = (self.id(), Scope::of(row), self.at.0 == Kind::Item);
        let is_attack = !is_item && self.attacks().contains(&self.at.1);
        let (hit_type, success) = (
            row["hitType"].int(),
            row["successRate"].number().clamp(0.0, 100.0),
        );
        let mut skill =
            json!({ "name": row["name"].text(), "description": row["description"].text() });
        let (effects, mut tags) = self.effects(row, scope);
        if is_item && (effects.is_empty() || row["occasion"].int() == 3) {
            return self.draft.add("items", id, skill);
        }
        extend(&mut skill, scope.keys());
        let (kind, accuracy) = match hit_type {
            PHYSICAL => (
                "physical",
                json!(format!("physical_hit({})", digits(success))),
            ),
            MAGICAL => (
                "magical",
                json!(format!("magical_hit({})", digits(success))),
            ),
            _ => ("certain", percent(success)),
        };
        let is_sure = accuracy == 100 || scope.0 == 0;
        extend(
            &mut skill,
            if is_sure {
                json!({ "always_hit": true })
            } else {
                json!({ "accuracy": accuracy, "evadable": false })
            },
        );
        let repeats = repeats(row);
        let once = skill.clone();
        skill["repeats"] = match is_attack && !self.trait_data(ATTACK_TIMES).is_empty() {
            true => json!(format!(
                "{repeats} + (attack_skill == {} ? extra_attacks : 0)",
                self.at.1
            )),
            false => json!((repeats > 1).then_some(repeats)),
        };
        let has_effect_on_targets = effects
            .first()
            .is_some_and(|first| first["to"].is_null() || first["to"] == "target");
        let idle = if scope.is_for_dead() {
            json!({ "effect": "revive", "chance": 0 })
        } else {
            json!({ "effect": "buff" })
        };
        let leads =
            has_effect_on_targets && (!scope.is_for_dead() || effects[0]["effect"] == "revive");
        let mut effects = Vec::from_iter((!leads).then_some(idle).into_iter().chain(effects));
        skill["hurt_only"] = json!((effects[0]["effect"] == "heal").then_some(false));
        if is_attack {
            self.write_forms_of_attack(&id, [&once, &skill], &effects, (kind, &tags));
        }
        let when = self.condition(row);
        skill["when"] = json!(when.as_condition());
        let mp = match row["mpCost"].int() {
            ..=0 => Value::Null,
            cost if self.has_trait(MULTIPLIED_RATE, MP_COST_RATE) => {
                json!(format!("floor({cost} * mp_cost_rate / 10000)"))
            }
            cost => json!(cost),
        };
        skill["cost"] =
            json!({ "mp": mp, "tp": Some(row["tpCost"].int()).filter(|&cost| cost > 0) });
        match (row["speed"].int(), self.project.has_time_progress()) {
            (speed @ ..0, true) => skill["cast_time"] = amount(&format!("cast_time({})", -speed)),
            (0, _) | (_, true) => {}
            (speed, false) => skill["delay"] = json!(-speed),
        }
        tags.extend(
            [kind]
                .into_iter()
                .chain(scope.tag().filter(|_| !is_item))
                .chain(is_attack.then_some("attack"))
                .map(String::from),
        );
        tags.extend(
            Some(row["stypeId"].int())
                .filter(|&own| own > 0)
                .map(|own| format!("skill_type_{own}")),
        );
        // One that is not used up is given back.
        effects.extend(
            (row["consumable"] == false)
                .then(|| json!({ "effect": "item", "item": id, "to": "self" })),
        );
        extend(&mut skill, json!({ "tags": tags, "effects": effects }));
        self.draft
            .add(if is_item { "items" } else { "skills" }, id, skill);
    }

    /// As a counter, which is one hit that nothing answers, and as the confused use it.
    fn write_forms_of_attack(
        &mut self,
        id: &str,
        [once, repeated]: [&Value; 2],
        effects: &[Value],
        (kind, tags): (&str, &[String]),
    ) {
        let forms = [
            (
                "counter",
                once,
                json!({ "target": "single", "side": "any", "picks": null }),
                "certain",
            ),
            (
                "at_foe",
                repeated,
                json!({ "target": "all_enemies", "side": "enemy", "picks": 1 }),
                kind,
            ),
            (
                "at_friend",
                repeated,
                json!({ "target": "all_allies", "side": "ally", "picks": 1 }),
                kind,
            ),
        ];
        for (variant, model, aim, kind) in forms {
            let is_used = match variant {
                "counter" => self.has_counters(),
                _ => self.has_confusion(),
            };
            if is_used {
                let mut form = model.clone();
                extend(&mut form, aim);
                extend(
                    &mut form,
                    json!({ "state": "standing", "tags": Vec::from_iter(tags.iter().map(String::as_str).chain([kind])), "effects": effects }),
                );
                self.draft.add("skills", format!("{id}_{variant}"), form);
            }
        }
    }
}
