//! The commands of troop pages and common events, as one list of effects. A branch becomes a condition on each of its effects.

mod battlers;
mod conditions;

use serde_json::{Value, json};

use crate::draft::amount;
use crate::formula::Formula;
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;

/// One list comes to no more than so many, with the common events that it calls.
const MOST_COMMANDS: usize = 2_000;
const MOST_EFFECTS: usize = 1_000;
const DEEPEST: usize = 16;

/// Text, waits, pictures, sound, the screen, menus and the map, and the further lines of other commands.
fn is_only_show(code: i64) -> bool {
    matches!(code, 0 | 101 | 105 | 108 | 109 | 118 | 123 | 132..=140 | 201..=285 | 320 | 322..=325 | 337 | 351 | 352 | 401 | 404..=409 | 412 | 413 | 505 | 655 | 657)
}

/// The members of a troop, each with its enemy and its `position`. The hidden are on the bench, and so are listed last.
#[derive(Default)]
pub(crate) struct Cast(Vec<(i64, usize)>);

impl Cast {
    /// Takes each member's enemy, and whether it is hidden.
    pub fn of(members: &[(i64, bool)]) -> Self {
        let position = |index: usize| {
            (0..members.len())
                .filter(|&other| (members[other].1, other) <= (members[index].1, index))
                .count()
        };
        Self(
            (0..members.len())
                .map(|index| (members[index].0, position(index)))
                .collect(),
        )
    }

    /// The test of whether `who` is the member at an index, or any when that is negative. A common event may run in any troop.
    pub fn member(&self, who: &str, index: i64) -> Formula {
        let position = usize::try_from(index)
            .ok()
            .map(|index| self.0.get(index).map_or(index + 1, |own| own.1));
        let is_there = position.map_or(Formula::truth(true), |own| {
            Formula::conjunction(format!("{who}.position == {own}"))
        });
        Formula::test(format!("{who}.is(enemy)")).and(is_there)
    }
}

struct Event<'a, 'p> {
    importer: &'a mut Importer<'p>,
    cast: &'a Cast,
    /// Such as "page 2".
    place: String,
    /// The common events that are running.
    callers: Vec<i64>,
    effects: Vec<Value>,
    commands_left: usize,
}

impl Importer<'_> {
    pub fn event(&mut self, list: &Value, cast: &Cast, place: String) -> Vec<Value> {
        let mut event = Event {
            importer: self,
            cast,
            place,
            callers: Vec::new(),
            effects: Vec::new(),
            commands_left: MOST_COMMANDS,
        };
        event.run(list.list(), &Formula::truth(true), 0);
        if event.commands_left == 0 {
            event.caveat("is too long, and its end is left out".into());
        }
        event.effects
    }

    pub fn common_event(&mut self, number: i64) -> Vec<Value> {
        self.event(
            &json!([{ "code": 117, "parameters": [number] }]),
            &Cast::default(),
            "effects".into(),
        )
    }

    /// The test of whether `who` is an actor, or any of the party's when its number is 0.
    pub fn actor(&mut self, who: &str, number: i64) -> Formula {
        match number {
            0 => Formula::test(format!("{who}.is(enemy)")).not(),
            _ => self
                .refer(Kind::Actor, number)
                .map_or(Formula::truth(false), |id| {
                    Formula::test(format!("{who}.is({id})"))
                }),
        }
    }
}

impl Event<'_, '_> {
    fn caveat(&mut self, what: String) {
        let within = self.callers.last().map(|&number| {
            format!(
                ", in {}",
                self.importer.project.place(Kind::CommonEvent, number)
            )
        });
        self.importer.caveat(
            format!(
                "{}{} {what}",
                self.place,
                within.map_or(String::new(), |own| own + ",")
            ),
            false,
        );
    }

    /// `to` is `self` for what happens once, and `everyone` where `when` says to whom.
    fn add(&mut self, mut effect: Value, to: &str, when: Formula) {
        let own = effect["when"]
            .as_str()
            .map_or(Formula::truth(true), Formula::conjunction);
        let when = when.and(own);
        if when.as_truth() != Some(false) {
            effect["to"] = json!(to);
            effect["when"] = json!(when.as_condition());
            self.effects.push(effect);
        }
        if self.effects.len() >= MOST_EFFECTS {
            self.commands_left = 0;
        }
    }

    fn store(&mut self, variable: &str, value: &str, guard: &Formula) {
        self.add(
            json!({ "effect": "set_variable", "variable": variable, "amount": amount(value) }),
            "self",
            guard.clone(),
        );
    }

    /// A switch or a variable, which from then on counts as set.
    fn set(&mut self, name: &str, value: &str, guard: &Formula) {
        self.store(name, value, guard);
        self.store(&format!("{name}_is_set"), "1", guard);
    }

    /// The commands happen only while `guard` holds. `depth` counts the branches and the calls that they stand in.
    fn run(&mut self, mut list: &[Value], guard: &Formula, depth: usize) {
        let mut is_taken = Formula::truth(false);
        while let [command, rest @ ..] = list
            && self.commands_left > 0
        {
            let is_within = |own: &&Value| own["indent"].int() > command["indent"].int();
            let block;
            (block, list) = rest.split_at(rest.iter().take_while(is_within).count());
            let (code, parameters) = (command["code"].int(), &command["parameters"]);
            self.commands_left -= usize::from(!is_only_show(code));
            match code {
                111 | 117 if depth >= DEEPEST => {
                    self.caveat("nests too deeply, and the rest is left out".into())
                }
                111 => {
                    let otherwise = list
                        .first()
                        .filter(|next| next["code"] == 411)
                        .map_or(&[][..], |_| &list[1..]);
                    let mut both = block.iter().chain(otherwise.iter().take_while(is_within));
                    let is_shown_only = both.all(|own| {
                        is_only_show(own["code"].int()) || matches!(own["code"].int(), 111 | 411)
                    });
                    let test = if is_shown_only {
                        Formula::truth(false)
                    } else {
                        guard.clone().and(self.test(parameters))
                    };
                    // Its commands may change what it asked.
                    is_taken = match test.as_truth() {
                        Some(_) => test,
                        None => {
                            let branch = format!("branch_{depth}");
                            self.store(
                                &branch,
                                Formula::choice(&test, Formula::number(1.0), Formula::number(0.0))
                                    .text(),
                                &Formula::truth(true),
                            );
                            Formula::test(format!("battle.variable({branch})"))
                        }
                    };
                    self.run(block, &is_taken, depth + 1);
                }
                411 => self.run(block, &guard.clone().and(is_taken.clone().not()), depth + 1),
                115 if guard.as_truth() == Some(true) => return,
                117 => self.call(parameters[0].int(), guard, depth),
                102 => {}
                402 if parameters[0] == 0 && depth < DEEPEST => {
                    let before = self.effects.len();
                    self.run(block, guard, depth + 1);
                    if self.effects.len() > before {
                        self.caveat("shows choices, of which the first is taken".into());
                    }
                }
                402 | 403 if block.iter().all(|own| is_only_show(own["code"].int())) => {}
                402 | 403 => self.caveat("shows choices, of which the first is taken".into()),
                121 => {
                    for number in self.range("switches", parameters) {
                        let name = self.importer.switch(number);
                        self.set(&name, if parameters[2].is_on() { "0" } else { "1" }, guard);
                    }
                }
                122 => self.change_variables(parameters, guard),
                340 => self.add(json!({ "effect": "end_battle" }), "self", guard.clone()),
                355 => self.caveat(format!(
                    "has a script, `{:.200}`, which is not run",
                    parameters[0].text()
                )),
                356 => self.caveat(format!(
                    "has a plugin command, `{:.200}`, which is not run",
                    parameters[0].text()
                )),
                357 => self.caveat(format!(
                    "has a plugin command, `{:.100} {:.100}`, which is not run",
                    parameters[0].text(),
                    parameters[1].text()
                )),
                _ if is_only_show(code) || self.change_battlers(code, parameters, list, guard) => {}
                _ => self.caveat(format!("has {}, which is left out", name_of(code))),
            }
        }
    }

    fn call(&mut self, number: i64, guard: &Formula, depth: usize) {
        if self.callers.contains(&number) {
            return self.caveat("calls a common event that is running, which is left out".into());
        }
        if let Some(event) = self
            .importer
            .refer(Kind::CommonEvent, number)
            .and(self.importer.project.row(Kind::CommonEvent, number))
        {
            self.callers.push(number);
            self.run(event["list"].list(), guard, depth + 1);
            self.callers.pop();
        }
    }

    /// Those that the editor has, from a first to a last.
    fn range(&self, list: &str, parameters: &Value) -> std::ops::RangeInclusive<i64> {
        let first = parameters[0].int().max(1);
        first
            ..=parameters[1]
                .int()
                .min(self.importer.project.system[list].list().len() as i64 - 1)
                .min(first + MOST_EFFECTS as i64)
    }

    fn change_variables(&mut self, parameters: &Value, guard: &Formula) {
        let Some(operand) = self.operand(parameters) else {
            let what = match parameters[3].int() {
                4 => format!(
                    "a script, `{:.200}`, which is not run",
                    parameters[4].text()
                ),
                _ => "something outside the battle, which is left out".into(),
            };
            return self.caveat(format!("sets a variable from {what}"));
        };
        for number in self.range("variables", parameters) {
            let name = self.importer.variable(number);
            let (old, operand) = (Formula::atom(&name), operand.clone());
            let value = match parameters[2].int() {
                1 => old.arithmetic("+", operand),
                2 => old.arithmetic("-", operand),
                3 => old.arithmetic("*", operand),
                4 => Formula::call("floor", vec![old.arithmetic("/", operand)]),
                5 => Formula::call("remainder", vec![old, operand]),
                _ => operand,
            };
            self.importer.variables_set.insert(number);
            self.set(&name, value.text(), guard);
        }
    }
}

fn name_of(code: i64) -> String {
    let name = match code {
        103 | 104 | 303 => "a command that asks the player",
        112 | 113 => "a loop",
        115 => "Exit Event Processing within a branch",
        119 => "Jump to Label",
        124 => "Control Timer",
        125..=128 => "a change to the party's gold or goods",
        129 => "Change Party Member",
        315..=319 | 321 => "a change to an actor's level, parameters, skills, equipment or class",
        353 | 354 => "an end of the game",
        _ => return format!("the command {code}"),
    };
    name.into()
}
