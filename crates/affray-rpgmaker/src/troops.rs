//! Troops as encounters, and their pages as triggers that the field holds.

use serde_json::{Value, json};

use crate::draft::extend;
use crate::enemies::is_turn;
use crate::events::Cast;
use crate::formula::Formula;
use crate::importer::Importer;
use crate::maps::{BATTLE, escapable_troop};
use crate::project::Kind;
use crate::row::Row;

/// With time progress, what a gauge holds, as the rules have it. An actor gains its `initiative` each tick.
const GAUGE: f64 = 600_000.0;

impl Importer<'_> {
    pub fn write_troop(&mut self, row: &Value, party: &[String]) {
        let listed = Vec::from_iter(
            row["members"]
                .list()
                .iter()
                .take(100)
                .map(|own| (own["enemyId"].int(), own["hidden"].is_on())),
        );
        let is_there = |own: &&(i64, bool)| self.project.row(Kind::Enemy, own.0).is_some();
        let present = Vec::from_iter(listed.iter().filter(is_there).copied());
        if party.is_empty() || present.iter().all(|own| own.1) {
            return;
        }
        let [members, bench] = [false, true].map(|is_hidden| {
            Vec::from_iter(
                listed
                    .iter()
                    .filter(|own| own.1 == is_hidden)
                    .filter_map(|own| self.refer(Kind::Enemy, own.0)),
            )
        });
        let cast = Cast::of(&present);
        let triggers = Vec::from_iter(
            (1..)
                .zip(row["pages"].list())
                .flat_map(|(number, page)| self.page(number, page, &cast)),
        );
        let number = self.at.1;
        let is_random = self.project.maps.random.contains(&number);
        let mut commands = self
            .project
            .rows(Kind::CommonEvent)
            .flat_map(|(_, event)| event["list"].list());
        let can_escape = is_random
            || self.project.maps.escapable.contains(&number)
            || commands.any(|own| {
                own["code"] == BATTLE && escapable_troop(&own["parameters"]) == Some(number)
            });
        let entry = json!({
            "name": row["name"].text(), "schedule": self.project.has_time_progress().then(|| self.gauges(&present)),
            "flags": { "random_encounter": is_random.then_some(1), "can_escape": can_escape.then_some(1) },
            "teams": [
                { "id": "party", "name": "Party", "control": "player", "members": party },
                { "id": "troop", "name": row["name"].text(), "members": members, "bench": bench },
            ],
            "triggers": triggers,
        });
        self.draft.add("encounters", self.id(), entry);
    }

    /// A round is about one turn of the quickest enemy's, as the editor counts turns.
    fn gauges(&self, members: &[(i64, bool)]) -> Value {
        let agility = members
            .iter()
            .filter_map(|own| Some(self.project.row(Kind::Enemy, own.0)?["params"][6].number()));
        let speed = 1_000.0 * (agility.fold(0.0, f64::max).sqrt() + 1.0);
        json!({ "kind": "charge_time", "threshold": GAUGE as i64, "ticks_per_round": ((GAUGE / speed).round() as i64).max(1), "lost_target": "first" })
    }

    fn page(&mut self, number: usize, page: &Value, cast: &Cast) -> Vec<Value> {
        let (conditions, is_timed) = (&page["conditions"], self.project.has_time_progress());
        let is_on = |key: &str| conditions[key].is_on();
        let has_condition = [
            "turnEnding",
            "turnValid",
            "enemyValid",
            "actorValid",
            "switchValid",
        ]
        .into_iter()
        .any(is_on);
        if !has_condition {
            return Vec::new();
        }
        let mut when = Formula::truth(true);
        if is_on("turnValid") {
            // With time progress, a turn's end is told by the next one's beginning.
            let count = if is_timed && is_on("turnEnding") {
                "(troop_turn - 1)"
            } else {
                "troop_turn"
            };
            when = is_turn(count, conditions["turnA"].int(), conditions["turnB"].int());
        }
        if is_on("switchValid") {
            when = when.and(Formula::test(self.switch(conditions["switchId"].int())));
        }
        let is_below = |who: Formula, key: &str| {
            Formula::test(format!(
                "count(all, {})",
                who.and(Formula::conjunction(format!(
                    "each.hp * 100 <= each.max_hp * {}",
                    conditions[key].int()
                )))
                .text()
            ))
        };
        if is_on("enemyValid") {
            when = when.and(is_below(
                cast.member("each", conditions["enemyIndex"].int().max(0)),
                "enemyHp",
            ));
        }
        if is_on("actorValid") {
            when = when.and(is_below(
                self.actor("each", conditions["actorId"].int()),
                "actorHp",
            ));
        }
        let mut effects = self.event(&page["list"], cast, format!("page {number}"));
        if effects.is_empty() {
            return Vec::new();
        }
        let mut trigger = json!({ "name": format!("Page {number}"), "to": "self", "chains": true, "silent": true });
        let moments = match (is_timed, is_on("turnEnding")) {
            // MZ runs it before regeneration, and MV after.
            (false, true) => vec![
                json!({ "on": "round_end", "priority": if self.project.is_mz() { 1 } else { -1 } }),
            ],
            (true, true) => vec![json!({ "on": "turn_start", "priority": -2 })],
            (true, false) if is_on("turnValid") => vec![
                json!({ "on": "between_turns" }),
                json!({ "on": "turn_start", "priority": -3 }),
            ],
            (_, false) => vec![json!({ "on": "between_turns" })],
        };
        if is_timed && is_on("turnEnding") {
            when = Formula::test("begins_troop_turn").and(when);
        }
        match (page["span"].int(), is_timed) {
            (0, false) => trigger["limit"] = json!(1),
            (1, false) => trigger["per_round"] = json!(1),
            (span @ (0 | 1), true) => {
                let (ran, stamp) = (
                    format!("page_{number}_ran"),
                    if span == 0 { "1" } else { "troop_turn + 1" },
                );
                when = Formula::conjunction(format!("battle.variable({ran}) != {stamp}")).and(when);
                effects.insert(0, json!({ "effect": "set_variable", "variable": ran, "amount": stamp, "to": "self" }));
            }
            _ => {}
        }
        extend(
            &mut trigger,
            json!({ "when": when.as_condition(), "effects": effects }),
        );
        moments.into_iter().map(|mut moment| {
            extend(&mut moment, trigger.clone());
            // One who is forced as its own turn begins loses that turn.
            let forced = moment["effects"].list().iter().filter(|own| own["effect"] == "force" && moment["on"] == "turn_start");
            let lost = forced.map(|own| json!({ "effect": "buff", "applies": ["off_balance"], "to": "everyone", "when": format!("target.id == user.id and {}", own["when"].text()) }));
            moment["effects"] = Vec::from_iter(moment["effects"].list().iter().cloned().chain(lost)).into();
            moment
        }).collect()
    }
}
