//! States, buffs and growth, as statuses.

use serde_json::{Value, json};

use crate::draft::{amount, percent};
use crate::importer::{DEATH, Importer};
use crate::project::Kind;
use crate::row::Row;
use crate::skills::is_for_battle;
use crate::stats::{PARAMS, stat_at};
use crate::traits::{ADD_SKILL, ADDED_RATE, SEAL_SLOT, data_of};

const AT_ACTION_END: i64 = 1;
const AT_TURN_END: i64 = 2;
const CANNOT_MOVE: i64 = 4;
const LEARN_SKILL: i64 = 43;
/// The tag of the states that a restriction removes.
const FRAGILE: &str = "ends_when_restricted";

impl Importer<'_> {
    fn named_states(&self) -> impl Iterator<Item = (i64, &Value)> {
        self.project
            .rows(Kind::State)
            .filter(|(number, row)| *number != DEATH && row.is_named())
    }

    /// Whether some status has the tag `state`.
    pub fn has_states(&self) -> bool {
        self.named_states().next().is_some()
    }

    pub fn has_confusion(&self) -> bool {
        self.project
            .rows(Kind::State)
            .any(|(_, row)| (1..CANNOT_MOVE).contains(&row["restriction"].int()))
    }

    /// The test of whether `who` has a state.
    pub fn has_state(&mut self, who: &str, state: i64) -> String {
        match self.refer(Kind::State, state) {
            _ if state == DEATH => format!("({who}.hp <= 0 and not {who}.standing)"),
            Some(id) => format!("{who}.has({id})"),
            None => "false".into(),
        }
    }

    /// The effect that gives a state.
    pub fn giving_state(&mut self, state: i64, chance: Value) -> Option<Value> {
        let chance = Some(chance).filter(|own| *own != 100);
        Some(match state {
            DEATH => json!({ "effect": "down", "chance": chance }),
            _ => {
                json!({ "effect": "buff", "applies": [{ "status": self.refer(Kind::State, state)?, "chance": chance }] })
            }
        })
    }

    /// The effect that takes one away.
    pub fn removing_state(&mut self, state: i64, chance: Value) -> Option<Value> {
        let chance = Some(chance).filter(|own| *own != 100);
        Some(match state {
            DEATH => json!({ "effect": "revive", "amount": 1, "chance": chance }),
            _ => {
                let id = self.refer(Kind::State, state)?;
                json!({ "effect": "cleanse", "when": chance.as_ref().map(|_| format!("target.has({id})")), "statuses": [id], "chance": chance })
            }
        })
    }

    /// Notes the skills that a state gives, or that another skill teaches.
    pub fn find_lent_skills(&mut self) {
        let of_states = self.named_states().flat_map(|(state, row)| {
            data_of([row], ADD_SKILL).map(move |skill| (skill, Kind::State.id(state)))
        });
        let effects = self
            .project
            .rows(Kind::Skill)
            .filter(|(_, row)| is_for_battle(row))
            .flat_map(|(_, row)| row["effects"].list());
        let taught = effects
            .filter(|own| own["code"].int() == LEARN_SKILL)
            .map(|own| own["dataId"].int());
        let all = Vec::from_iter(
            of_states.chain(taught.map(|skill| (skill, format!("knows_skill_{skill}")))),
        );
        for (skill, status) in all {
            let Some(row) = self.project.row(Kind::Skill, skill) else {
                continue;
            };
            if status.starts_with("knows") {
                self.draft.add(
                    "statuses",
                    &status,
                    json!({ "name": row["name"].text(), "duration": "battle", "persistent": true }),
                );
            }
            let givers = self.lent_skills.entry(skill).or_default();
            givers.extend((!givers.contains(&status)).then_some(status));
        }
    }

    /// In turn battles, counters drop as each round ends, and such a status goes after its bearer's next action. So it is
    /// given a round more, and ends itself in that one.
    fn until_action_end(&self, id: &str, status: &mut Value, triggers: &mut Vec<Value>) {
        if !self.project.has_time_progress() {
            status["counts"] = json!("rounds");
            triggers.push(json!({ "on": "turn_end", "when": format!("turns_left({id}) == 1"), "consumes": true }));
        }
    }

    pub fn write_state(&mut self, row: &Value) {
        let (id, mut holder, is_timed) = (
            self.id(),
            self.holder(row),
            self.project.has_time_progress(),
        );
        let (restriction, timing) = (row["restriction"].int(), row["autoRemovalTiming"].int());
        let (mut status, mut tags) = (
            json!({ "name": row["name"].text(), "duration": "battle" }),
            vec!["state"],
        );
        let mut extra_turns = 0;
        let regenerates = data_of([row], ADDED_RATE).any(|rate| rate >= 7);
        match (timing, is_timed) {
            (AT_ACTION_END, true) if restriction == CANNOT_MOVE => {
                (status["counts"], extra_turns) = (json!("turn_starts"), 1)
            }
            (AT_ACTION_END, _) => {
                self.until_action_end(&id, &mut status, &mut holder.triggers);
                extra_turns = i64::from(!is_timed);
            }
            (AT_TURN_END, false) => status["counts"] = json!("rounds"),
            // Its last regeneration comes before it ends.
            (AT_TURN_END, true) if regenerates && restriction != CANNOT_MOVE => {
                holder.triggers.push(json!({ "on": "turn_start", "priority": -1, "when": format!("turns_left({id}) == 0"), "consumes": true }));
            }
            (AT_TURN_END, true) => status["counts"] = json!("turn_starts"),
            _ => {}
        }
        if matches!(timing, AT_ACTION_END | AT_TURN_END) {
            let [fewest, most] =
                ["minTurns", "maxTurns"].map(|key| (row[key].int() + extra_turns).clamp(1, 9_999));
            status["duration"] = match most - fewest {
                ..=0 => json!(fewest),
                spread => json!(format!("{} + d{}", fewest - 1, spread + 1)),
            };
        }
        if row["removeByDamage"].is_on() {
            let chance = percent(row["chanceByDamage"].number().clamp(0.0, 100.0));
            holder.triggers.push(json!({ "on": "damage_taken", "when": "event.amount > 0", "chance": chance, "consumes": true }));
        }
        tags.extend(row["removeByRestriction"].is_on().then_some(FRAGILE));
        if restriction > 0 {
            tags.push("restricts");
            let has_fragile = self
                .named_states()
                .any(|(_, own)| own["removeByRestriction"].is_on());
            holder.immune_to.extend(has_fragile.then(|| FRAGILE.into()));
        }
        match restriction {
            ..=0 => {}
            CANNOT_MOVE.. => {
                holder.add("cannot_move", 1.0);
                status["prevents_action"] = json!(true);
                holder.triggers.extend(is_timed.then(|| json!({ "on": "status_lost", "when": format!("event.status({id})"), "effect": "haste", "amount": "-gauge", "to": "self", "silent": true })));
            }
            _ => {
                holder.add("confusion", 1.0);
                holder.add("auto_battle", 1.0);
                holder.triggers.push(self.confusion(restriction));
            }
        }
        for slot in data_of([row], SEAL_SLOT) {
            holder.triggers.extend(self.losing_slot(slot).map(|lost| json!({ "on": "status_gained", "when": format!("event.status({id})"), "effect": "buff", "applies": [lost], "silent": true })));
        }
        status["persistent"] = json!((!row["removeAtBattleEnd"].is_on()).then_some(true));
        status["tags"] = json!(tags);
        status["replaces"] = json!(holder.immune_to);
        self.draft.add("statuses", id, holder.under(status));
    }

    /// The trigger by which any action becomes an attack on a foe, on either side, or on a friend.
    fn confusion(&mut self, restriction: i64) -> Value {
        let sides: &[_] = match restriction {
            1 => &[("at_foe", "")],
            2 => &[
                ("at_foe", " and roll.side == 1"),
                ("at_friend", " and roll.side == 2"),
            ],
            _ => &[("at_friend", "")],
        };
        let attacks = sides.iter().flat_map(|(variant, when)| {
            self.attacking(variant, "self", &format!(" and can_use(attack){when}"))
        });
        let effects = Vec::from_iter([json!({ "effect": "cancel" })].into_iter().chain(attacks));
        json!({ "before": "skill_used", "priority": restriction, "rolls": { "side": (restriction == 2).then_some("d2") }, "to": "self", "effects": effects, "chains": true })
    }

    /// The status of having lost what was worn in a slot.
    fn losing_slot(&mut self, slot: i64) -> Option<String> {
        let mut pieces = self.project.pieces();
        pieces.find(|piece| piece["etypeId"].int() == slot && slot > 0)?;
        let (id, name) = (
            format!("lost_slot_{slot}"),
            self.project.system["equipTypes"][slot as usize].text(),
        );
        self.draft.add("statuses", &id, json!({ "name": format!("No {name}"), "duration": "battle", "suppresses": [format!("slot_{slot}")] }));
        Some(id)
    }

    /// The statuses of a parameter's buff and debuff.
    pub fn buffs(&mut self, param: i64) -> Option<[String; 2]> {
        let stat = stat_at(&PARAMS, param)?;
        let ids = [format!("{stat}_up"), format!("{stat}_down")];
        let name = Some(self.project.system["terms"]["params"][param as usize].text())
            .filter(|own| !own.is_empty())
            .unwrap_or(stat);
        for (id, opposite, sign) in [(&ids[0], &ids[1], "+"), (&ids[1], &ids[0], "-")] {
            let (mut status, mut triggers) = (
                json!({
                    "name": format!("{name} {sign}"), "duration": 1, "stacking": "stack", "max_stacks": 2, "opposite": opposite,
                    "modifiers": { stat: format!("{sign}25%") },
                }),
                Vec::new(),
            );
            self.until_action_end(id, &mut status, &mut triggers);
            status["triggers"] = triggers.into();
            self.draft.add("statuses", id, status);
        }
        Some(ids)
    }

    /// The entry of `applies` for a buff or a debuff, which keeps the longer of two times.
    pub fn buffing(
        &mut self,
        param: i64,
        is_debuff: bool,
        turns: i64,
        chance: &str,
    ) -> Option<Value> {
        let id = &self.buffs(param)?[usize::from(is_debuff)];
        let turns = (turns + i64::from(!self.project.has_time_progress())).clamp(1, 9_999);
        Some(
            json!({ "status": id, "duration": format!("max({turns}, target.turns_left({id}))"), "chance": Some(amount(chance)).filter(|own| *own != 100) }),
        )
    }

    /// The status that adds so much to a parameter for good.
    pub fn growth(&mut self, param: i64, amount: i64) -> Option<String> {
        let stat = stat_at(&PARAMS, param).filter(|_| amount != 0)?;
        let id = format!(
            "{stat}_{}_{}",
            if amount > 0 { "grown" } else { "shrunk" },
            amount.abs()
        );
        self.draft.add("statuses", &id, json!({
            "name": format!("{stat} {amount:+}"), "duration": "battle", "persistent": true, "stacking": "stack",
            "max_stacks": affray::limits::STACKS, "modifiers": { stat: amount },
        }));
        Some(id)
    }
}
