//! `run --explain`.

use serde_json::json;

use crate::support::{Folder, YARD, assert_has};

/// The knight stays 6 tiles from the troll, and the squire, who is one blow from defeat, 2.
const CORNERED: &str = "run moat.toml --seed 1 --explain --set actors.knight.movement=0 \
    --set encounters.moat.teams.party.members.knight.at=[0,1] \
    --set encounters.moat.teams.party.members.squire.at=[4,1] --set actors.squire.stats.max_hp=3";

#[test]
fn each_factor_is_shown_times_its_weight_with_the_best_candidate_first() {
    // The mean distance is 4, so `distance` is 4/2 and 4/6.
    let lines = "
  ? Squire has nothing to consider.
  Squire passes.
  ? Troll considers:
  ?   Club (motive damage): chosen, for Squire
  ?               score  distance×2  easy_defeat×5
  ?     > Squire   9.00        4.00           5.00
  ?       Knight   1.33        1.33           0.00
  Troll moves";
    assert_has(&Folder::new().ok(CORNERED).out, lines);
}

#[test]
fn json_has_each_value_before_its_weight() {
    let explained = Folder::new()
        .ok(&format!("{CORNERED} --json"))
        .events("explained");
    assert_eq!(explained[2]["actor"], "troll");
    let wish = &explained[2]["wishes"][0];
    assert_eq!(
        (&wish["verdict"], &wish["targets"]),
        (&json!("chosen"), &json!(["squire"]))
    );
    let distance = json!({ "factor": "distance", "weight": 2.0, "value": 2.0 });
    assert_eq!(wish["candidates"][1]["factors"][0], distance);
}

#[test]
fn a_rule_that_is_not_followed_says_why() {
    let rule = "actors.hero.ai.rules=[{skill='jab',when={self_hp_below=10}}]";
    let log = Folder::new()
        .ok(&format!("run yard.toml --explain --set {rule}"))
        .out;
    assert_has(
        &log,
        "  ?   Jab (rule 1): its condition or its chance fails\n",
    );
}

#[test]
fn an_army_is_cut_to_five_candidates_but_not_in_json() {
    let horde = YARD.replace(r#"["slime"]"#, r#"[{ actor = "slime", count = 40 }]"#);
    let folder = Folder::new().with("horde.toml", horde);
    let log = folder.ok("run horde.toml --explain").out;
    assert_has(&log, "-7.00\n  ?       and 35 more\n  Hero uses Jab.");
    let explained = folder
        .ok("run horde.toml --explain --json")
        .events("explained");
    assert_eq!(
        explained[0]["wishes"][0]["candidates"]
            .as_array()
            .unwrap()
            .len(),
        40
    );
}

#[test]
fn explaining_changes_nothing_in_the_battle() {
    let (folder, run) = (Folder::new(), "run skirmish flats --seed 4");
    let explained = folder.ok(&format!("{run} --explain")).out;
    let (reasons, rest): (Vec<_>, Vec<_>) =
        explained.lines().partition(|line| line.starts_with("  ? "));
    assert!(!reasons.is_empty());
    assert_eq!(rest, folder.ok(run).out.lines().collect::<Vec<_>>());
}

#[test]
fn a_scripted_turn_is_explained_only_when_it_is_left_to_the_ai() {
    let script =
        "{\"command\":\"pass\",\"actor\":\"hero\"}\n{\"command\":\"auto\",\"actor\":\"hero\"}";
    let folder = Folder::new().with("moves.jsonl", script);
    let explained = folder
        .ok("run yard.toml --explain --json --script moves.jsonl")
        .events("explained");
    let actors: Vec<_> = explained.iter().map(|line| &line["actor"]).collect();
    assert_eq!(actors, ["slime", "hero", "slime", "hero"]);
}
