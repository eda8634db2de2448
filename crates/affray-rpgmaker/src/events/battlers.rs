//! The commands of an event that do something to actors or enemies.

use serde_json::{Value, json};

use super::Event;
use crate::draft::amount;
use crate::formula::Formula;
use crate::project::Kind;
use crate::row::Row;
use crate::skills::Scope;

const RECOVER_ENEMY: i64 = 334;

impl Event<'_, '_> {
    /// Says whether it is such a command. `later` are those after it in its block.
    pub(super) fn change_battlers(
        &mut self,
        code: i64,
        parameters: &Value,
        later: &[Value],
        guard: &Formula,
    ) -> bool {
        let (whom, rest) = match (code, parameters.list()) {
            (311..=314 | 326, [is_variable, number, rest @ ..]) if is_variable.is_on() => {
                let is_named = Formula::conjunction(format!(
                    "target.database_id == {}",
                    self.importer.variable(number.int())
                ));
                (self.importer.actor("target", 0).and(is_named), rest)
            }
            (311..=314 | 326, [_, number, rest @ ..]) => {
                (self.importer.actor("target", number.int()), rest)
            }
            (339, [is_actor, number, rest @ ..]) if is_actor.is_on() => {
                (self.importer.actor("target", number.int()), rest)
            }
            (331..=336 | 342, [index, rest @ ..]) | (339, [_, index, rest @ ..]) => {
                (self.cast.member("target", index.int()), rest)
            }
            _ => return false,
        };
        let at = |index: usize| rest.get(index).unwrap_or(&Value::Null);
        let adding = |resource, size: &str| json!({ "effect": "resource", "resource": resource, "amount": amount(size) });
        let effects = match code {
            311 | 312 | 326 | 331 | 332 | 342 => {
                let size = self.number(at(1), at(2));
                let size = if at(0).is_on() { size.negated() } else { size }.into_text();
                vec![match code {
                    311 | 331 if at(3).is_on() => adding("hp", &size),
                    311 | 331 => adding("hp", &format!("max({size}, 1 - target.hp)")),
                    312 | 332 => adding("mp", &size),
                    _ => adding("tp", &size),
                }]
            }
            313 | 333 if at(0).is_on() => {
                Vec::from_iter(self.importer.removing_state(at(1).int(), json!(100)))
            }
            313 | 333 => Vec::from_iter(self.importer.giving_state(at(1).int(), json!(100))),
            314 | RECOVER_ENEMY => {
                let cure = self
                    .importer
                    .has_states()
                    .then(|| json!({ "effect": "cleanse", "statuses": ["state"] }));
                [json!({ "effect": "revive", "amount": 1 })]
                    .into_iter()
                    .chain(cure)
                    .chain([adding("hp", "100%"), adding("mp", "100%")])
                    .collect()
            }
            335 => vec![json!({ "effect": "enter" })],
            336 => {
                // A form is taken only once the page is over, so a recovery that follows has to be part of it.
                let recovers = later.iter().any(|own| {
                    own["code"] == RECOVER_ENEMY
                        && (own["parameters"][0] == parameters[0] || own["parameters"][0] == -1)
                });
                let form = self.importer.refer(Kind::Enemy, at(0).int());
                Vec::from_iter(form.map(|id| json!({ "effect": "transform", "into": id, "amount": recovers.then_some(100) })))
            }
            _ => self.forcing(
                (!parameters[0].is_on()).then(|| parameters[1].int()),
                at(0).int(),
                at(1).int(),
            ),
        };
        effects
            .into_iter()
            .for_each(|effect| self.add(effect, "everyone", guard.clone().and(whom.clone())));
        true
    }

    /// `member` is the index of the enemy that is forced, if it is one.
    fn forcing(&mut self, member: Option<i64>, skill: i64, target: i64) -> Vec<Value> {
        let (Some(id), Some(row)) = (
            self.importer.refer(Kind::Skill, skill),
            self.importer.project.row(Kind::Skill, skill),
        ) else {
            return Vec::new();
        };
        let scope = Scope::of(row);
        let is_at_troop = scope.is_for_foes() == member.is_none();
        let aim = match target {
            _ if !scope.is_single() => None,
            -1 => Some("dice(1, 1000)".into()),
            // Failing that one, the first.
            index => {
                let position = self
                    .cast
                    .0
                    .get(index.max(0) as usize)
                    .filter(|_| is_at_troop)
                    .map_or(index.max(0) + 1, |own| own.1 as i64);
                Some(format!(
                    "target.position == {position} ? 0 : -target.position"
                ))
            }
        };
        for &(enemy, _) in self
            .cast
            .0
            .iter()
            .zip(0..)
            .filter(|own| member.is_some_and(|index| index < 0 || index == own.1))
            .map(|own| own.0)
        {
            self.importer
                .forced_skills
                .entry(enemy)
                .or_default()
                .insert(skill);
        }
        let costs = [("mp", "mpCost"), ("tp", "tpCost")]
            .into_iter()
            .filter(|own| row[own.1].int() > 0);
        let mut effects = Vec::from_iter(costs.map(|(resource, key)| json!({ "effect": "resource", "resource": resource, "amount": -row[key].int() })));
        effects.push(json!({ "effect": "force", "skill": id, "aim": aim, "insists": true }));
        effects.push(json!({ "effect": "spend_turn", "when": "target.has_turn" }));
        if self.importer.project.has_time_progress() {
            effects.push(json!({ "effect": "haste", "amount": "-target.gauge" }));
        }
        effects
    }
}
