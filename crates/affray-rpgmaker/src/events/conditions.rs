//! What an event's commands read: the test of a branch, and the operand of a variable.

use serde_json::Value;

use super::Event;
use crate::formula::Formula;
use crate::project::Kind;
use crate::row::Row;
use crate::stats::{PARAMS, stat_at};

/// Whether some battler, wherever it is, meets a test of `each`.
fn anyone(test: Formula) -> Formula {
    test.as_truth().map_or_else(
        || Formula::test(format!("count(all, {})", test.text())),
        Formula::truth,
    )
}

impl Event<'_, '_> {
    /// A constant, or else the variable of that number.
    pub(super) fn number(&mut self, is_variable: &Value, number: &Value) -> Formula {
        match is_variable.is_on() {
            true => Formula::atom(self.importer.variable(number.int())),
            false => Formula::number(number.int() as f64),
        }
    }

    /// One that cannot be asked in a battle fails.
    pub(super) fn test(&mut self, parameters: &Value) -> Formula {
        self.known_test(parameters).unwrap_or_else(|| {
            self.caveat(match parameters[0].int() {
                12 => format!(
                    "branches on a script, `{:.200}`, which is not run and counts as false",
                    parameters[1].text()
                ),
                _ => "branches on something outside the battle, which counts as false".into(),
            });
            Formula::truth(false)
        })
    }

    fn known_test(&mut self, parameters: &Value) -> Option<Formula> {
        let [kind, subject, question, operand] = [0, 1, 2, 3].map(|index| parameters[index].int());
        Some(match (kind, question) {
            (0, 0) => Formula::test(self.importer.switch(subject)),
            (0, _) => Formula::test(self.importer.switch(subject)).not(),
            (1, _) => {
                let sign = ["==", ">=", "<=", ">", "<", "!="]
                    .get(usize::try_from(parameters[4].int()).ok()?)?;
                Formula::atom(self.importer.variable(subject))
                    .compared(sign, self.number(&parameters[2], &parameters[3]))
            }
            (4, 0..=6) if subject > 0 => {
                let mut has = |kind| {
                    self.importer
                        .refer(kind, operand)
                        .map_or("false".into(), |id| format!("each.has({id})"))
                };
                let holds = match question {
                    0 => "true".into(),
                    1 => (self.importer.project.row(Kind::Actor, subject)?["name"]
                        == parameters[3])
                        .to_string(),
                    2 => has(Kind::Class),
                    3 => return None,
                    4 => has(Kind::Weapon),
                    5 => has(Kind::Armor),
                    _ => self.importer.has_state("each", operand),
                };
                anyone(
                    self.importer
                        .actor("each", subject)
                        .and(Formula::test(holds)),
                )
            }
            (5, 0) => anyone(
                self.cast
                    .member("each", subject)
                    .and(Formula::test("each.standing")),
            ),
            (5, 1) => anyone(
                self.cast
                    .member("each", subject)
                    .and(Formula::test(self.importer.has_state("each", operand))),
            ),
            (8, _) => Formula::test(format!(
                "count(all, not each.is(enemy) and each.items({}))",
                self.importer.refer(Kind::Item, subject)?
            )),
            _ => return None,
        })
    }

    pub(super) fn operand(&mut self, parameters: &Value) -> Option<Formula> {
        let [kind, x, y, z] = [3, 4, 5, 6].map(|index| parameters[index].int());
        let of = |who: Formula, fact: &str| {
            Formula::atom(format!(
                "sum(all, {})",
                Formula::choice(
                    &who,
                    Formula::atom(format!("each.{fact}")),
                    Formula::number(0.0)
                )
                .text()
            ))
        };
        let pool_or_param = |index: i64| match index {
            0 => Some("hp"),
            1 => Some("mp"),
            10 => Some("tp"),
            _ => stat_at(&PARAMS, index - 2),
        };
        Some(match (kind, x) {
            (0, _) => Formula::number(x as f64),
            (1, _) => Formula::atom(self.importer.variable(x)),
            (2, _) => Formula::number((x - 1) as f64).arithmetic(
                "+",
                Formula::dice(Formula::number((y - x + 1).max(1) as f64)),
            ),
            (3, 3) if y > 0 => of(
                self.importer.actor("each", y),
                if z == 0 {
                    "level"
                } else {
                    pool_or_param(z - 2)?
                },
            ),
            (3, 4) if y >= 0 => of(self.cast.member("each", y), pool_or_param(z)?),
            (3, 7) if y == 1 => Formula::atom("count(all, not each.is(enemy))"),
            _ => return None,
        })
    }
}
