//! A small household, and shorthand for what is done in it.

use std::path::Path;
use std::time::SystemTime;

use affray_chores::{Household, Role, SetUp};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

pub const ASH: i64 = 1;
pub const BO: i64 = 2;
pub const MINUTE: i64 = 60_000;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// Asserts that a value has these keys, whatever else it has.
macro_rules! has {
    ($value:expr, $($expected:tt)+) => {{
        let (value, expected) = (&$value, serde_json::json!($($expected)+));
        assert_eq!($crate::support::cut_to(value, &expected), expected, "in {value}");
    }};
}

pub fn cut_to(value: &Value, shape: &Value) -> Value {
    match (value, shape) {
        (Value::Object(own), Value::Object(keys)) => keys
            .iter()
            .filter_map(|(key, inner)| Some((key.clone(), cut_to(own.get(key)?, inner))))
            .collect(),
        (Value::Array(own), Value::Array(items)) if own.len() == items.len() => own
            .iter()
            .zip(items)
            .map(|(item, inner)| cut_to(item, inner))
            .collect(),
        _ => value.clone(),
    }
}

pub fn with(mut table: Value, keys: Value) -> Value {
    table
        .as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    table
}

pub fn quest(id: i64) -> Value {
    json!({ "kind": "quest", "quest": id })
}

pub fn room() -> Value {
    json!({ "kind": "temple", "temple": 1, "floor": 1, "x": 2, "y": 0 })
}

pub fn free(beasts: &[i64]) -> Value {
    json!({ "kind": "free", "beasts": beasts })
}

pub fn test_fight(beasts: &[i64]) -> Value {
    with(free(beasts), json!({ "is_test": true }))
}

pub fn start(hero: i64, target: Value) -> Value {
    json!({ "action": "start_fight", "hero": hero, "target": target })
}

pub fn chore(fight: i64, beast: usize, chore: usize) -> Value {
    json!({ "action": "finish_chore", "fight": fight, "beast": beast, "chore": chore })
}

pub fn checklist(length: usize) -> Value {
    (1..=length)
        .map(|number| json!({ "name": format!("Chore {number}") }))
        .collect()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

pub fn system(time: Timestamp) -> SystemTime {
    time.try_into().unwrap()
}

pub struct Home {
    pub household: Household,
    pub now: Timestamp,
    requests: u32,
}

impl Home {
    /// Whatever is in the file, on Tuesday 10 March 2026 at 15:00 UTC.
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self {
            household: Household::open(path).unwrap(),
            now: "2026-03-10T15:00:00Z".parse().unwrap(),
            requests: 0,
        }
    }

    pub fn founded(path: impl AsRef<Path>, is_sample: bool) -> Self {
        let mut home = Self::open(path);
        let set_up = SetUp::new("Home", "UTC", is_sample);
        home.household
            .set_up(system(home.now), &set_up, &json!({ "pin": "kept apart" }))
            .unwrap();
        home
    }

    pub fn empty() -> Self {
        Self::founded(":memory:", false)
    }

    pub fn new() -> Self {
        Self::empty().furnished()
    }

    /// Two knights with 100 HP. Beast 1 has 100 HP and three chores, so it pays 50 XP, 10 GP and 2 AP; it is in
    /// daily quest 1 and in the weekly [`room`]. Beast 2 roams, has 40 HP and one chore, and is in daily quest 2.
    /// Prize 1 costs 15 GP.
    pub fn furnished(mut self) -> Self {
        for name in ["Ash", "Bo"] {
            self.gm(json!({ "action": "save_hero", "profile": { "name": name } }));
        }
        self.add("beast", json!({ "name": "Heap", "chores": checklist(3) }));
        self.add(
            "beast",
            json!({ "name": "Speck", "max_hp": 40, "roams": true, "chores": checklist(1) }),
        );
        self.add("quest", json!({ "name": "Tidy up", "beasts": [1] }));
        self.add("quest", json!({ "name": "Dust", "beasts": [2] }));
        let rooms =
            json!([{ "name": "Attic", "x": 2, "beasts": [1] }, { "name": "Stairs", "x": 1 }]);
        self.add("temple", json!({ "name": "Upstairs", "rooms": rooms }));
        self.add("prize", json!({ "name": "Story", "price": 15 }));
        self
    }

    pub fn wait(&mut self, milliseconds: i64) -> &mut Self {
        self.now += SignedDuration::from_millis(milliseconds);
        self
    }

    pub fn at(&mut self, time: &str) -> &mut Self {
        self.now = time.parse().unwrap();
        self
    }

    /// An action with no `request` gets a new one.
    pub fn send(&mut self, role: Role, action: Value) -> Result<Value, Value> {
        self.requests += 1;
        let id = format!("{}/{}", self.now, self.requests);
        let request = with(json!({ "request": id }), action).to_string();
        self.household
            .act(system(self.now), role, request)
            .map(|done| json!(done))
            .map_err(|error| json!(error))
    }

    #[track_caller]
    pub fn play(&mut self, action: Value) -> Value {
        self.send(Role::AnyHero, action).unwrap()
    }

    #[track_caller]
    pub fn gm(&mut self, action: Value) -> Value {
        self.send(Role::GameMaster, action).unwrap()
    }

    /// Gives the error, having checked that nothing changed.
    #[track_caller]
    pub fn refuse_as(&mut self, role: Role, action: Value) -> Value {
        let before = self.export();
        let error = self.send(role, action).unwrap_err();
        assert_eq!(self.export(), before);
        error
    }

    #[track_caller]
    pub fn refuse(&mut self, action: Value) -> Value {
        self.refuse_as(Role::GameMaster, action)
    }

    #[track_caller]
    pub fn add(&mut self, kind: &str, record: Value) -> i64 {
        number(&self.gm(json!({ "action": format!("save_{kind}"), kind: record }))["id"])
    }

    #[track_caller]
    pub fn edit(&mut self, kind: &str, id: i64, keys: Value) {
        let master = self.master();
        let record = list(&master[format!("{kind}s")])
            .iter()
            .find(|record| record["id"] == id);
        self.add(kind, with(record.unwrap().clone(), keys));
    }

    #[track_caller]
    pub fn remove(&mut self, kind: &str, id: i64) {
        self.gm(json!({ "action": "remove", "kind": kind, "id": id }));
    }

    #[track_caller]
    pub fn set(&mut self, keys: Value) {
        let settings = with(self.master()["settings"].take(), keys);
        self.gm(json!({ "action": "save_settings", "settings": settings }));
    }

    /// Gives Ash a new profile.
    #[track_caller]
    pub fn equip(&mut self, keys: Value) {
        self.gm(json!({ "action": "save_hero", "id": ASH, "profile": with(json!({ "name": "Ash" }), keys) }));
    }

    /// Adds to what Ash has.
    #[track_caller]
    pub fn adjust(&mut self, by: Value) {
        self.gm(json!({ "action": "adjust_hero", "hero": ASH, "by": by }));
    }

    /// `approve`, `reject` or `undo`.
    #[track_caller]
    pub fn decide(&mut self, action: &str, entry: &Value) {
        self.gm(json!({ "action": action, "entry": entry }));
    }

    #[track_caller]
    pub fn bench(&mut self, is_benched: bool) {
        self.play(json!({ "action": "bench", "hero": ASH, "is_benched": is_benched }));
    }

    #[track_caller]
    pub fn start(&mut self, hero: i64, target: Value) -> i64 {
        number(&self.play(start(hero, target))["id"])
    }

    /// Ash opens a fight. Gives its view.
    #[track_caller]
    pub fn enter(&mut self, target: Value) -> Value {
        self.play(start(ASH, target))["fight"].take()
    }

    /// Finishes a chore of the first beast. Gives the fight's view.
    #[track_caller]
    pub fn chore(&mut self, fight: i64, position: usize) -> Value {
        self.play(chore(fight, 0, position))["fight"].take()
    }

    /// `defend`, `run_away` or `take_strike`. Gives the fight's view.
    #[track_caller]
    pub fn act(&mut self, fight: i64, action: &str) -> Value {
        self.play(json!({ "action": action, "fight": fight }))["fight"].take()
    }

    /// Finishes every chore. Gives the ending.
    #[track_caller]
    pub fn finish(&mut self, fight: i64) -> Value {
        for (index, beast) in list(&self.fight(fight)["beasts"]).iter().enumerate() {
            for position in 0..list(&beast["chores"]).len() {
                self.play(chore(fight, index, position));
            }
        }
        self.fight(fight)["ending"].take()
    }

    #[track_caller]
    pub fn win(&mut self, hero: i64, target: Value) -> Value {
        let fight = self.start(hero, target);
        self.finish(fight)
    }

    /// Ash, down to 1 HP, is struck in quest 1. Gives the ending.
    #[track_caller]
    pub fn lose(&mut self) -> Value {
        self.adjust(json!({ "hp": -1000 }));
        let fight = self.start(ASH, quest(1));
        self.wait(9 * MINUTE).act(fight, "take_strike")["ending"].take()
    }

    pub fn fight(&mut self, id: i64) -> Value {
        json!(
            self.household
                .fight(system(self.now), Role::AnyHero, id)
                .unwrap()
        )
    }

    pub fn town(&mut self, hero: i64) -> Value {
        json!(
            self.household
                .town(system(self.now), Role::AnyHero, hero)
                .unwrap()
        )
    }

    pub fn hero(&mut self, hero: i64) -> Value {
        self.town(hero)["hero"].take()
    }

    /// How quest 1 stands for a hero.
    pub fn quest(&mut self, hero: i64) -> Value {
        self.town(hero)["quests"][0].take()
    }

    pub fn master(&mut self) -> Value {
        json!(self.household.master(system(self.now)).unwrap())
    }

    pub fn preview(&mut self, action: Value) -> Value {
        let before = self.export();
        let preview = self
            .household
            .preview(system(self.now), action.to_string().as_bytes());
        assert_eq!(self.export(), before);
        json!(preview.unwrap())
    }

    pub fn backups(&mut self) -> Value {
        json!(self.household.backups(system(self.now)).unwrap())["backups"].take()
    }

    pub fn restore(&mut self, backup: &Value) {
        let now = system(self.now);
        let replacement = self
            .household
            .read_backup(now, number(&backup["id"]))
            .unwrap();
        self.household
            .replace(now, &replacement, |_, _| {})
            .unwrap();
    }

    pub fn export(&mut self) -> Value {
        json!(self.household.export(system(self.now)).unwrap())
    }

    pub fn import(&mut self, text: impl AsRef<[u8]>) -> Result<(), Value> {
        self.household
            .import(system(self.now), text)
            .map_err(|error| json!(error))
    }
}
