//! The party's side: actors and their classes.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use crate::effects::{HP_DAMAGE, HP_DRAIN, HP_RECOVERY};
use crate::formula::Formula;
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::skills::{ATTACK, GUARD, Scope, is_for_battle, repeats};
use crate::stats::PARAMS;
use crate::traits::{ADD_SKILL, ATTACK_SKILL, ATTACK_TIMES, data_of};

const FIGHTERS: usize = 4;

impl<'p> Importer<'p> {
    /// Gives the ids of those who fight.
    pub fn write_party(&mut self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let listed = self.project.system["partyMembers"]
            .list()
            .iter()
            .map(Row::int);
        let mut numbers = Vec::from_iter(
            listed.filter(|&own| self.project.row(Kind::Actor, own).is_some() && seen.insert(own)),
        );
        if let (true, Some((first, _))) =
            (numbers.is_empty(), self.project.rows(Kind::Actor).next())
        {
            numbers.push(first);
            self.general_caveat(
                "party",
                format!(
                    "System > Starting Party: it is empty, so {} fights alone",
                    self.project.place(Kind::Actor, first)
                ),
            );
        }
        let mut members = Vec::from_iter(
            numbers
                .into_iter()
                .filter_map(|number| self.refer(Kind::Actor, number)),
        );
        let reserves = members.split_off(members.len().min(FIGHTERS));
        let everyone = self.project.rows(Kind::Actor).count().max(FIGHTERS);
        for (key, value) in [
            ("max_active", json!(FIGHTERS)),
            ("max_roster", json!(everyone)),
            ("max_bench", json!(0)),
            ("members", json!(members)),
            ("reserves", json!(reserves)),
        ] {
            self.draft.add("party", key, value);
        }
        self.draft.add(
            "party",
            "bench_xp",
            json!(self.project.system["optExtraExp"].is_on().then_some(100)),
        );
        self.draft.add(
            "currencies",
            "gold",
            json!({ "name": self.project.system["currencyUnit"].text(), "max": 99_999_999 }),
        );
        members
    }

    pub fn write_class(&mut self, row: &Value) {
        let (id, holder) = (self.id(), self.holder(row));
        for (param, (_, stat)) in PARAMS.into_iter().enumerate() {
            let levels = row["params"][param]
                .list()
                .iter()
                .skip(1)
                .take(affray::limits::LIST);
            let values = Vec::from_iter(levels.map(|own| own.number().round() as i64));
            self.draft.add(
                "tables",
                format!("{id}_{stat}"),
                if values.is_empty() {
                    json!([1])
                } else {
                    json!(values)
                },
            );
        }
        let entry = json!({ "name": row["name"].text(), "skills": holder.skills });
        self.draft.add("abilities", id, holder.under(entry));
    }

    /// The number of the skill that is the Attack of one with these traits.
    pub fn attack_of(&self, rows: &[&Value]) -> i64 {
        data_of(rows.iter().copied(), ATTACK_SKILL)
            .max()
            .filter(|own| self.attacks().contains(own))
            .unwrap_or(ATTACK)
    }

    pub fn write_actor(&mut self, row: &'p Value) {
        let (id, holder, class_number) = (self.id(), self.holder(row), row["classId"].int());
        let (class_id, class) = (
            self.refer(Kind::Class, class_number),
            self.project
                .row(Kind::Class, class_number)
                .unwrap_or(&Value::Null),
        );
        let (worn, top) = (
            self.worn(row, class),
            Some(row["maxLevel"].int())
                .filter(|&own| own > 0)
                .unwrap_or(99)
                .min(affray::limits::LEVEL.into()),
        );
        let rows = Vec::from_iter(
            [row, class]
                .into_iter()
                .chain(worn.iter().map(|own| own.row)),
        );
        let attack = self.attack_of(&rows);
        let (mut stats, mut growth) = (Map::new(), Map::new());
        for (param, (_, stat)) in PARAMS.into_iter().enumerate() {
            let first =
                (class["params"][param][1].number().round() as i64).max((param == 0).into());
            stats.insert(stat.into(), json!(first));
            growth.extend(class_id.iter().map(|class| {
                (
                    stat.into(),
                    json!(format!("{class}_{stat}(min(level, {top})) - {first}")),
                )
            }));
        }
        stats.extend([
            ("attack_skill".into(), json!(attack)),
            ("database_id".into(), json!(self.at.1)),
        ]);

        let mut lessons = BTreeMap::new();
        for lesson in class["learnings"]
            .list()
            .iter()
            .filter(|own| own["level"].int() <= top)
        {
            let level = lessons.entry(lesson["skillId"].int()).or_insert(i64::MAX);
            *level = lesson["level"].int().clamp(1, *level);
        }
        let learns =
            Map::from_iter(lessons.iter().filter_map(|(&skill, level)| {
                Some((self.refer(Kind::Skill, skill)?, json!(level)))
            }));
        let mut skills = Vec::from_iter(
            [attack, GUARD]
                .into_iter()
                .filter_map(|own| self.refer(Kind::Skill, own)),
        );
        skills.dedup();
        skills.extend(Vec::from_iter(
            holder
                .skills
                .iter()
                .filter(|own| !skills.contains(own))
                .cloned(),
        ));

        let given =
            BTreeSet::from_iter(data_of(rows.iter().copied(), ADD_SKILL).chain([attack, GUARD]));
        let possible = BTreeSet::from_iter(
            lessons
                .keys()
                .chain(&given)
                .chain(self.lent_skills.keys())
                .copied()
                .chain(data_of(self.project.pieces(), ADD_SKILL)),
        );
        let known_attack = data_of(rows.iter().copied(), ADD_SKILL)
            .find(|&own| own == attack)
            .map(|_| 1)
            .or(lessons.get(&attack).copied());
        let mut abilities = Vec::from_iter(class_id.into_iter().chain(["hero".into()]));
        abilities.extend(self.has_use_for_tp(&possible).then(|| "tp".into()));
        abilities.extend(self.write_lent_skills(&given, &lessons));

        let equipment = Vec::from_iter(worn.iter().map(|own| self.in_slot(own)));
        let entry = json!({
            "name": row["name"].text(), "description": row["profile"].text(), "level": row["initialLevel"].int().clamp(1, top),
            "curve": self.curve(class, top), "types": [id], "stats": stats, "growth": growth, "abilities": abilities, "equipment": equipment,
            "skills": skills, "learns": learns, "ai": self.auto_battle(attack, &possible, known_attack),
        });
        self.draft.add("actors", id, holder.under(entry));
    }

    /// The ability by which it knows, and can use only then, the skills that a status may give it.
    fn write_lent_skills(
        &mut self,
        given: &BTreeSet<i64>,
        lessons: &BTreeMap<i64, i64>,
    ) -> Option<String> {
        let mut changes = Map::new();
        for (skill, statuses) in self
            .lent_skills
            .clone()
            .into_iter()
            .filter(|own| !given.contains(&own.0))
        {
            let learnt = lessons
                .get(&skill)
                .map(|level| Formula::conjunction(format!("level >= {level}")));
            let known = self.any_of(
                statuses
                    .iter()
                    .map(|status| Formula::test(format!("has({status})")))
                    .chain(learnt)
                    .collect(),
            );
            let when = known.and(self.condition(self.project.row(Kind::Skill, skill)?));
            changes.insert(
                self.refer(Kind::Skill, skill)?,
                json!({ "when": when.text() }),
            );
        }
        let id = Some(format!("{}_lent_skills", self.id())).filter(|_| !changes.is_empty())?;
        self.draft.add("abilities", &id, json!({ "name": "Lent skills", "skills": Vec::from_iter(changes.keys()), "changes": changes }));
        Some(id)
    }

    /// The editor's auto-battle: the skill and the target on which the most HP are at stake, give or take.
    /// An Attack that is among its skills too, from the level of `known_attack`, is weighed twice.
    fn auto_battle(
        &mut self,
        attack: i64,
        possible: &BTreeSet<i64>,
        known_attack: Option<i64>,
    ) -> Value {
        let mut rules = Vec::new();
        let (attack_id, at_foes) = (
            self.refer(Kind::Skill, attack),
            self.project
                .row(Kind::Skill, attack)
                .is_some_and(|row| Scope::of(row).is_for_foes()),
        );
        rules.extend(
            attack_id
                .iter()
                .filter(|_| self.has_confusion())
                .map(|id| json!({ "skill": id, "priority": 1, "when": "confusion" })),
        );
        for &number in possible {
            let Some(row) = self
                .project
                .row(Kind::Skill, number)
                .filter(|row| is_for_battle(row))
            else {
                continue;
            };
            let scope = Scope::of(row);
            let rule = match (row["damage"]["type"].int(), scope.is_for_foes()) {
                (HP_DAMAGE | HP_DRAIN, true) => "harm",
                (HP_RECOVERY, false) if scope.0 != 0 => "relief",
                _ => continue,
            };
            let Some(id) = self.refer(Kind::Skill, number) else {
                continue;
            };
            let repeats = repeats(row);
            let times = match number == attack && !self.trait_data(ATTACK_TIMES).is_empty() {
                true => Formula::atom(format!("({repeats} + extra_attacks)")),
                false => Formula::number(repeats as f64),
            };
            let score = Formula::atom(format!("{rule}({})", self.damage_amount(&id, row, "false")))
                .arithmetic("*", times);
            let among = match scope.0 {
                12 | 13 => Some("target.standing"),
                14 => Some("not target.is_ally"),
                _ => None,
            };
            let again = known_attack
                .filter(|_| number == attack)
                .map(|level| Some(format!("level >= {level}")));
            rules.extend(
                [among.map(String::from)]
                    .into_iter()
                    .chain(again)
                    .map(|when| json!({ "skill": id, "when": when, "score": score.text() })),
            );
        }
        let fallback = match attack_id.filter(|_| self.project.is_mz()) {
            Some(id) => json!({ "skill": id, "target": at_foes.then_some("random_enemy") }),
            None => json!({ "wait": true }),
        };
        json!({ "noise": 1, "rules": rules, "fallback": fallback })
    }

    /// Classes share one where they can, since a pack has only so many.
    fn curve(&mut self, class: &Value, top: i64) -> Option<String> {
        let [basis, extra, a, b] = [0, 1, 2, 3].map(|index| class["expParams"][index].number());
        let total = |level: i64| {
            let level = level as f64;
            (basis * (level - 1.0).powf(0.9 + a / 250.0) * level * (level + 1.0)
                / (6.0 + level * level / 50.0 / b)
                + (level - 1.0) * extra
                + 0.5)
                .floor()
        };
        let steps = (1..top).map(|level| {
            ((total(level + 1) - total(level)) as i64).clamp(1, affray::limits::STAT.into())
        });
        let curve = Some(json!({ "steps": Vec::from_iter(steps) })).filter(|_| top > 1)?;
        let known = self
            .draft
            .entries("curves")
            .find(|own| *own.1 == curve)
            .map(|own| own.0.clone());
        let count = self.draft.entries("curves").count();
        if known.is_none() && count == affray::limits::CURVES {
            self.caveat(
                format!("a pack has {count} EXP curves at most, so it levels up by another's"),
                false,
            );
            return Some("curve_1".into());
        }
        let id = known.unwrap_or_else(|| format!("curve_{}", count + 1));
        self.draft.add("curves", &id, curve);
        Some(id)
    }
}
