//! Damage formulas in JavaScript, parted by zero bytes. Each is that of a skill which both sides use.
#![no_main]

use affray_fuzz::{play, project};
use serde_json::{Value, json};

/// The first is Attack's, and the second Guard's. Each of the six has another type of damage.
const MOST: usize = 6;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scripts = (1..).zip(bytes.splitn(MOST, |&byte| byte == 0));
    let (mut skills, mut known) = (vec![Value::Null], Vec::new());
    for (number, script) in scripts {
        let formula = String::from_utf8_lossy(script);
        skills.push(json!({
            "name": "Art", "scope": if number == 3 { 7 } else { 1 }, "hitType": number % 3, "successRate": 100,
            "damage": { "type": number, "elementId": -1, "formula": formula, "variance": 20, "critical": true },
        }));
        known.push(json!({ "skillId": number, "level": 1, "rating": 5 }));
    }
    let traits = [(22, 0, 1.0), (11, 1, 0.5), (13, 2, 0.5), (23, 6, 1.5)]
        .map(|(code, data, value)| json!({ "code": code, "dataId": data, "value": value }));
    let files = json!({
        "System": { "partyMembers": [1], "battleSystem": 0 },
        "Actors": [null, { "name": "Hero", "classId": 1, "initialLevel": 1, "maxLevel": 1 }],
        "Classes": [null, { "name": "Class", "learnings": known, "traits": traits, "params": vec![[0, 90]; 8] }],
        "Enemies": [null, { "name": "Ogre", "actions": known, "traits": traits, "params": [999_999, 0, 999, 1, 0, 3, 9, 9] }],
        "Troops": [null, { "name": "Ogre", "members": [{ "enemyId": 1 }] }],
        "States": [null, { "name": "Down" }, { "name": "Odd" }],
        "Skills": skills, "Items": [], "Weapons": [], "Armors": [], "CommonEvents": [],
    });
    project::play(&files, &mut play::dice(bytes));
});
