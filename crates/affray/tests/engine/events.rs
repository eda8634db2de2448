//! Commands and events as JSON: the names that other programs rely on.

use serde_json::{Value, json};

use crate::support::Fight;

const PACK: &str = "
    skills.jab = { effect = 'physical', power = 4, max_pp = 1, applies = ['poison', 'stun'] }
    skills.flail = { effect = 'physical', accuracy = 0, max_pp = 5 }
    skills.mend = { effect = 'heal', power = 50, target = 'self' }
    actors.hero = { stats = { max_hp = 30, initiative = 9 }, skills = ['jab'] }
    actors.cleric.stats = { max_hp = 20, initiative = 9 }
    actors.fox = { stats.max_hp = 40, skills = ['mend', 'flail'], capture_rate = 30 }
    encounters.woods.teams = [
      { id = 'party', members = ['hero'], bench = ['cleric'] },
      { id = 'wild', members = [{ actor = 'fox', id = 'red_fox' }] },
    ]";

fn played() -> Fight {
    let mut fight = Fight::encounter(PACK);
    for command in [
        r#"{"command":"use_skill","actor":"hero","skill":"jab","target":"red_fox"}"#,
        r#"{"command":"swap","actor":"hero","with":"cleric"}"#,
        r#"{"command":"auto","actor":"red_fox"}"#,
        r#"{"command":"capture","actor":"cleric","target":"red_fox","bonus":0}"#,
        r#"{"command":"use_skill","actor":"red_fox","skill":"flail","target":"cleric"}"#,
        r#"{"command":"apply_status","target":"cleric","status":"poison","duration":"battle"}"#,
        r#"{"command":"remove_status","target":"cleric","status":"poison"}"#,
        r#"{"command":"pass","actor":"cleric"}"#,
        r#"{"command":"pass","actor":"red_fox"}"#,
        r#"{"command":"capture","actor":"cleric","target":"red_fox","bonus":9000}"#,
    ] {
        let parsed: affray::Command = serde_json::from_str(command).unwrap();
        assert_eq!(serde_json::to_string(&parsed).unwrap(), command);
        fight.play(command);
    }
    fight
}

#[test]
fn each_event_has_its_fields() {
    let log = played().log;
    let expected = json!({
        "battle_started": { "battle": "woods" },
        "round_started": { "round": 1 },
        "turn_started": { "round": 1, "actor": "hero" },
        "skill_used": { "actor": "hero", "skill": "jab" },
        "damaged": { "actor": "hero", "skill": "jab", "target": "red_fox", "amount": 4, "critical": false },
        "healed": { "actor": "red_fox", "skill": "mend", "target": "red_fox", "amount": 8 },
        "missed": { "actor": "red_fox", "skill": "flail", "target": "cleric" },
        "status_applied": { "target": "red_fox", "status": "poison", "duration": 3 },
        "status_ticked": { "target": "red_fox", "status": "poison", "hp_delta": -2 },
        "status_expired": { "target": "red_fox", "status": "stun" },
        "action_prevented": { "actor": "red_fox", "status": "stun" },
        "pp_depleted": { "actor": "hero", "skill": "jab" },
        "swapped": { "actor": "hero", "with": "cleric" },
        "passed": { "actor": "cleric" },
        "capture_failed": { "actor": "cleric", "target": "red_fox", "chance": 0 },
        "captured": {
            "actor": "cleric", "target": "red_fox", "species": "fox", "hp": 38, "max_hp": 40, "pp": { "flail": 4 }
        },
        "battle_ended": { "winner": "party", "rounds": 5, "hp": { "cleric": 20 }, "max_hp": { "cleric": 20 } },
    });
    for (name, fields) in expected.as_object().unwrap() {
        let first = log.only(name).0.remove(0);
        for (key, value) in fields.as_object().unwrap() {
            assert_eq!(&first[key], value, "`{key}` of {first}");
        }
    }
}

#[test]
fn each_event_names_its_cause() {
    let log = played().log;
    let cause = |name, index: usize| -> Value { log.only(name).0[index]["cause"].clone() };
    assert_eq!(cause("turn_started", 0), json!({ "kind": "rules" }));
    assert_eq!(
        cause("status_applied", 0),
        json!({ "kind": "skill", "id": "jab" })
    );
    assert_eq!(cause("status_applied", 2), json!({ "kind": "host" }));
    assert_eq!(
        cause("status_ticked", 0),
        json!({ "kind": "status", "id": "poison" })
    );
}

#[test]
fn a_capture_without_a_bonus_has_100() {
    let log = Fight::encounter(PACK)
        .seed(crate::support::seed_rolling(100, 99))
        .play(r#"{"command":"capture","actor":"hero","target":"red_fox"}"#);
    assert_eq!(log.numbers("capture_failed", "chance"), [10]);
}
