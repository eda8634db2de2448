//! A formula, in the place of a pack that the first byte picks.
#![no_main]

use affray::Ruleset;
use affray_fuzz::play;
use serde_json::json;

const PACK: &str = r#"{
  "stats": { "might": { "formula": "atk" } },
  "curves": { "slow": { "next": "9" } },
  "statuses": { "poison": { "duration": 3, "stacking": "stack", "tick_hp": -1, "modifiers": { "atk": 2 } } },
  "skills": {
    "hit": { "effect": "physical", "amount": "might", "variance": 10, "crit_chance": 20,
             "applies": [{ "status": "poison", "strength": 1 }] },
    "aid": { "effects": [{ "effect": "heal", "amount": 1 }, { "effect": "shield", "amount": 1 },
                         { "effect": "resource", "resource": "mp", "amount": 1 }, { "effect": "delay", "amount": 1 }] }
  },
  "actors": { "imp": {
    "level": 3, "stats": { "max_hp": 30, "atk": 7, "matk": 1000000000, "def": -3 }, "growth": { "def": 1 },
    "types": ["undead"], "resources": { "mp": { "max": 9 } }, "skills": ["hit", "aid"], "curve": "slow",
    "ai": { "rules": [{ "skill": "hit", "when": "1" }] }, "rewards": { "xp": 1 },
    "triggers": [{ "on": "hit_taken", "effect": "physical", "amount": 1 }]
  } },
  "party": { "members": ["imp"] },
  "encounters": { "den": { "max_rounds": 4, "teams": [{ "id": "a", "members": ["imp"] }, { "id": "b", "members": ["imp"] }] } }
}"#;

const PLACES: [&str; 13] = [
    "/skills/hit/amount",
    "/skills/hit/applies/0/strength",
    "/skills/aid/effects/0/amount",
    "/skills/aid/effects/1/amount",
    "/skills/aid/effects/2/amount",
    "/skills/aid/effects/3/amount",
    "/stats/might/formula",
    "/statuses/poison/tick_hp",
    "/curves/slow/next",
    "/actors/imp/growth/def",
    "/actors/imp/ai/rules/0/when",
    "/actors/imp/rewards/xp",
    "/actors/imp/triggers/0/amount",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&place, formula)) = bytes.split_first() else {
        return;
    };
    let mut pack: serde_json::Value = serde_json::from_str(PACK).unwrap();
    *pack
        .pointer_mut(PLACES[usize::from(place) % PLACES.len()])
        .unwrap() = json!(String::from_utf8_lossy(formula));
    play::pack(Ruleset::from_json(pack.to_string()), &mut play::dice(bytes));
});
