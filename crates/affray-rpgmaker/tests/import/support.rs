//! A project to build on: a hero and a friend against two slimes. Attack deals its user's ATK, and always hits.

use std::collections::BTreeMap;
use std::path::Path;

use affray::{Battle, Command, Event, PackError, Ruleset};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const HERO: &str = "actor_1";
pub const FRIEND: &str = "actor_2";
pub const SLIMES: [&str; 2] = ["enemy_1#1", "enemy_1#2"];

pub fn traits(all: &[(i64, i64, f64)]) -> Value {
    all.iter()
        .map(|&(code, data, value)| json!({ "code": code, "dataId": data, "value": value }))
        .collect()
}

pub fn effects(all: &[(i64, i64, f64)]) -> Value {
    all.iter().map(|&(code, data, value)| json!({ "code": code, "dataId": data, "value1": value, "value2": 0 })).collect()
}

/// Each as its indent, its code and then its parameters.
pub fn commands(all: Value) -> Value {
    let command = |own: &Value| json!({ "indent": own[0], "code": own[1], "parameters": own.as_array().unwrap()[2..] });
    all.as_array().unwrap().iter().map(command).collect()
}

fn skill(name: &str, formula: &str) -> Value {
    json!({ "name": name, "scope": 1, "hitType": 1, "successRate": 100, "repeats": 1, "damage": { "type": 1, "formula": formula } })
}

#[derive(Clone)]
pub struct Game(BTreeMap<&'static str, Value>);

impl Game {
    /// The hero acts first, then the friend, then the slimes. Both actors know skill 3, and nobody gets state 3.
    pub fn new() -> Self {
        let class = |agility: i64| {
            json!({
                "name": "Class", "expParams": [30, 20, 30, 30], "learnings": [{ "level": 1, "skillId": 3 }], "traits": traits(&[(22, 0, 1.0), (51, 1, 0.0)]),
                "params": ([100, 20, 10, 4, 6, 2, agility, 0].map(|first| [0, first, first + 10, first + 20])),
            })
        };
        let actor = |name, class| json!({ "name": name, "classId": class, "initialLevel": 1, "maxLevel": 3 });
        let guard = json!({ "name": "Guard", "scope": 11, "successRate": 100, "speed": 2000, "effects": effects(&[(21, 2, 1.0)]) });
        let guarding = json!({ "name": "Guarding", "autoRemovalTiming": 2, "minTurns": 1, "maxTurns": 1, "traits": traits(&[(62, 1, 0.0)]) });
        Self(BTreeMap::from([
            (
                "System",
                json!({ "partyMembers": [1, 2], "battleSystem": 0, "equipTypes": ["", "Hand", "Arm"], "switches": ["", "", ""], "variables": ["", "Kills", ""] }),
            ),
            (
                "Actors",
                json!([null, actor("Hero", 1), actor("Friend", 2)]),
            ),
            ("Classes", json!([null, class(400), class(100)])),
            (
                "Skills",
                json!([null, skill("Attack", "a.atk"), guard, skill("Art", "1")]),
            ),
            (
                "States",
                json!([null, { "name": "Down" }, guarding, { "name": "Odd" }]),
            ),
            (
                "Enemies",
                json!([null, { "name": "Slime", "params": [50, 9, 8, 3, 5, 1, 1, 0], "traits": traits(&[(22, 0, 1.0)]), "actions": [] }]),
            ),
            (
                "Troops",
                json!([null, { "name": "Slimes", "members": [{ "enemyId": 1 }, { "enemyId": 1 }] }]),
            ),
            ("Items", json!([null])),
            ("Weapons", json!([null])),
            ("Armors", json!([null])),
            ("CommonEvents", json!([null])),
        ]))
    }

    /// Sets what lies at a path such as `Skills/3/damage/formula`. A table may get one more row.
    pub fn set(mut self, path: &str, value: impl Into<Value>) -> Self {
        let mut keys = path.split('/');
        let table = self.0.get_mut(keys.next().unwrap()).unwrap();
        *keys.fold(table, |own, key| match (own, key.parse::<usize>()) {
            (Value::Array(rows), Ok(index)) => {
                rows.resize(rows.len().max(index + 1), Value::Null);
                &mut rows[index]
            }
            (own, _) => &mut own[key],
        }) = value.into();
        self
    }

    /// Gives a row more traits.
    pub fn with_traits(self, row: &str, more: &[(i64, i64, f64)]) -> Self {
        let (table, index) = row.split_once('/').unwrap();
        let mut all = self.0[table][index.parse::<usize>().unwrap()]["traits"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        all.extend(traits(more).as_array().unwrap().iter().cloned());
        self.set(&format!("{row}/traits"), all)
    }

    pub fn slimes_attack(self) -> Self {
        self.set("Enemies/1/actions", json!([{ "skillId": 1, "rating": 5 }]))
    }

    pub fn mv(mut self) -> Self {
        self.0
            .get_mut("System")
            .unwrap()
            .as_object_mut()
            .unwrap()
            .remove("battleSystem");
        self
    }

    pub fn write(&self, folder: &Path) {
        std::fs::create_dir_all(folder.join("data")).unwrap();
        for (name, table) in &self.0 {
            std::fs::write(folder.join(format!("data/{name}.json")), table.to_string()).unwrap();
        }
    }

    pub fn saved(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.write(folder.path());
        folder
    }

    #[track_caller]
    pub fn rules(&self) -> Ruleset {
        let rules = load(self.saved().path()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(rules.warnings(), []);
        rules
    }

    #[track_caller]
    pub fn fight(&self) -> Fight {
        Fight::new(&self.rules(), 1)
    }
}

pub fn load(folder: &Path) -> Result<Ruleset, PackError> {
    Ruleset::compile(&affray_rpgmaker::source(folder)?)
}

pub fn caveats(rules: &Ruleset) -> Vec<(String, bool)> {
    rules
        .pack()
        .caveats
        .values()
        .map(|own| (own.message.clone().unwrap(), own.spoils == Some(true)))
        .collect()
}

pub struct Fight {
    pub battle: Battle,
    events: Vec<Event>,
}

impl Fight {
    pub fn new(rules: &Ruleset, seed: u64) -> Self {
        let mut events = Vec::new();
        Self {
            battle: Battle::start(rules, "troop_1", seed, &mut events).unwrap(),
            events,
        }
    }

    /// Plays a round in which the hero uses a skill, the friend passes and the slimes do as they like.
    #[track_caller]
    pub fn round(&mut self, skill: &str, target: &str) -> &mut Self {
        let round = self.battle.round();
        self.events.clear();
        while let Some(actor) = self
            .battle
            .waiting_for()
            .filter(|_| self.battle.round() == round)
        {
            let command = match (actor.id(), skill, target) {
                (HERO, "", _) | (FRIEND, ..) => Command::pass(actor.id()),
                (HERO, _, "") => Command::use_skill(HERO, skill),
                (HERO, ..) => Command::use_skill_on(HERO, skill, target),
                (other, ..) => Command::auto(other),
            };
            self.battle.apply(&command, &mut self.events).unwrap();
        }
        self
    }

    pub fn idle(&mut self) -> &mut Self {
        self.round("", "")
    }

    pub fn hp(&self, actor: &str) -> i32 {
        self.battle.actor(actor).unwrap().hp()
    }

    pub fn has(&self, actor: &str, status: &str) -> bool {
        self.battle
            .actor(actor)
            .unwrap()
            .statuses()
            .any(|own| own.status.id == status)
    }

    /// One field of the last round's events of a kind.
    pub fn seen(&self, kind: &str, field: &str) -> Vec<Value> {
        let all = self
            .events
            .iter()
            .map(|event| self.battle.event_json(event));
        all.filter(|own| own["event"] == kind)
            .map(|own| own[field].clone())
            .collect()
    }
}

/// In how many of 600 battles something is so.
pub fn how_often(game: &Game, mut is_so: impl FnMut(&mut Fight) -> bool) -> usize {
    let rules = game.rules();
    (0..600)
        .filter(|&seed| is_so(&mut Fight::new(&rules, seed)))
        .count()
}
