//! Enemies: their parameters, their action patterns and what they leave.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::draft::amount;
use crate::formula::{Formula, digits};
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::skills::{Scope, is_for_battle};
use crate::stats::PARAMS;
use crate::traits::{SEAL_SKILL, SEAL_SKILL_TYPE};

/// The weight of the best rated action. Each point of rating below it weighs 1 less.
const TOP_WEIGHT: i64 = 3;

struct Action {
    skill: String,
    rating: i64,
    when: Formula,
    is_usable: Formula,
    is_for_dead: bool,
}

/// Whether a count of turns is `first`, or that and some number of `every`.
pub(crate) fn is_turn(count: &str, first: i64, every: i64) -> Formula {
    Formula::conjunction(match every.abs() {
        0 => format!("{count} == {first}"),
        1 => format!("{count} >= {}", first.max(1)),
        every => format!(
            "{count} >= {} and mod({count}, {every}) == {}",
            first.max(1),
            first % every
        ),
    })
}

impl Importer<'_> {
    pub fn write_enemy(&mut self, row: &Value) {
        let (id, holder, attack) = (self.id(), self.holder(row), self.attack_of(&[row]));
        let params = PARAMS.into_iter().enumerate().map(|(param, (_, stat))| {
            let value = row["params"][param].number().round() as i64;
            (
                stat.into(),
                json!(if param == 0 { value.max(1) } else { value }),
            )
        });
        let stats = Map::from_iter(params.chain([
            ("attack_skill".into(), json!(attack)),
            ("database_id".into(), json!(self.at.1)),
        ]));
        let listed = row["actions"].list().iter().take(1_000);
        let mut known = vec![attack];
        for skill in listed
            .clone()
            .map(|own| own["skillId"].int())
            .chain(self.forced_skills.remove(&self.at.1).into_iter().flatten())
        {
            known.extend((!known.contains(&skill)).then_some(skill));
        }
        let has_tp = self.has_use_for_tp(&known);
        let skills = Vec::from_iter(
            known
                .into_iter()
                .filter_map(|own| self.refer(Kind::Skill, own)),
        );
        let actions = Vec::from_iter(listed.filter_map(|own| self.action(own)));
        let entry = json!({
            "name": row["name"].text(), "types": ["enemy"], "stats": stats,
            "abilities": Vec::from_iter(["enemy"].into_iter().chain(has_tp.then_some("tp"))), "skills": skills,
            "ai": { "rules": self.rules(&actions), "fallback": { "wait": true } },
            "rewards": { "xp": row["exp"].int().max(0), "currencies": { "gold": row["gold"].int().max(0) }, "loot": self.write_drops(row) },
        });
        self.draft.add("actors", id, holder.under(entry));
    }

    fn action(&mut self, action: &Value) -> Option<Action> {
        let (number, first, second) = (
            action["skillId"].int(),
            &action["conditionParam1"],
            &action["conditionParam2"],
        );
        let skill = self
            .project
            .row(Kind::Skill, number)
            .filter(|row| is_for_battle(row))?;
        let within = |pool: &str| {
            let bound = |sign: &str, share: f64, is_needless: bool| match is_needless {
                true => Formula::truth(true),
                false => {
                    Formula::conjunction(format!("{pool} / max_{pool} {sign} {}", digits(share)))
                }
            };
            let (least, most) = (first.number(), second.number());
            bound(">=", least, least <= 0.0).and(bound("<=", most, most >= 1.0))
        };
        let when = match action["conditionType"].int() {
            1 => is_turn("enemy_turn", first.int(), second.int()),
            2 => within("hp"),
            3 => within("mp"),
            4 => Formula::test(self.has_state("user", first.int())),
            5 => Formula::conjunction(format!("party_level >= {}", first.int())),
            6 => Formula::test(self.switch(first.int())),
            _ => Formula::truth(true),
        };
        let is_free = skill["mpCost"].int() <= 0 && skill["tpCost"].int() <= 0;
        let is_sealable = self.has_trait(SEAL_SKILL, number)
            || self.has_trait(SEAL_SKILL_TYPE, skill["stypeId"].int());
        let id = Kind::Skill.id(number);
        let is_usable = if is_free && !is_sealable {
            Formula::truth(true)
        } else {
            Formula::test(format!("can_use({id})"))
        };
        Some(Action {
            skill: id,
            rating: action["rating"].int(),
            when,
            is_usable,
            is_for_dead: Scope::of(skill).is_for_dead(),
        })
    }

    /// An action's weight hangs on the best rating among those that could be taken.
    fn rules(&mut self, actions: &[Action]) -> Vec<Value> {
        let mut open = BTreeMap::<i64, Vec<Formula>>::new();
        for action in actions {
            open.entry(action.rating)
                .or_default()
                .push(action.when.clone().and(action.is_usable.clone()));
        }
        let open = Vec::from_iter(
            open.into_iter()
                .map(|(rating, tests)| (rating, self.any_of(tests))),
        );
        let mut rules = Vec::new();
        for action in actions {
            let (near, far): (Vec<_>, _) = open
                .iter()
                .filter(|own| own.0 > action.rating)
                .partition(|own| own.0 < action.rating + TOP_WEIGHT);
            let weight = near.into_iter().fold(
                Formula::number(TOP_WEIGHT as f64),
                |weight, (rating, is_open)| {
                    Formula::choice(
                        is_open,
                        Formula::number((TOP_WEIGHT + action.rating - rating) as f64),
                        weight,
                    )
                },
            );
            let is_outrated = self.any_of(far.into_iter().map(|own| own.1.clone()).collect());
            let weight =
                Formula::choice(&is_outrated, Formula::number(0.0), self.shortened(weight));
            if weight.as_number() == Some(0.0) {
                continue;
            }
            let (weight, when) = (amount(weight.text()), action.when.as_condition());
            rules.push(json!({ "skill": action.skill, "weight": weight, "when": when }));
            // It is chosen with nobody to revive too, and the turn is wasted.
            let is_wasted = action
                .when
                .clone()
                .and(action.is_usable.clone())
                .and(Formula::conjunction("count(fallen) == 0"));
            rules.extend(
                action
                    .is_for_dead
                    .then(|| json!({ "wait": true, "weight": weight, "when": is_wasted.text() })),
            );
        }
        rules
    }

    /// A drop of 1 in N is a table of its own, since a line's chance is a whole percent.
    fn write_drops(&mut self, row: &Value) -> Option<String> {
        let mut lines = Vec::new();
        for drop in row["dropItems"].list() {
            let (kind, key) = match drop["kind"].int() {
                1 => (Kind::Item, "item"),
                2 => (Kind::Weapon, "equipment"),
                3 => (Kind::Armor, "equipment"),
                _ => continue,
            };
            let Some(good) = self.refer(kind, drop["dataId"].int()) else {
                continue;
            };
            lines.push(match drop["denominator"].int().clamp(1, 100_000) {
                odds if 100 % odds == 0 => json!({ key: good, "chance": 100 / odds }),
                odds => {
                    let id = self.numbered("drop");
                    self.draft.add(
                        "loot",
                        &id,
                        json!({ "drops": [{ key: good }, { "weight": odds - 1 }] }),
                    );
                    json!({ "loot": id })
                }
            });
        }
        let id = Some(format!("{}_drops", self.id())).filter(|_| !lines.is_empty())?;
        self.draft
            .add("loot", &id, json!({ "mode": "roll_each", "drops": lines }));
        Some(id)
    }
}
