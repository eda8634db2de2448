//! Putting actors on the field, and reading them.

use affray::pack::{Control, Encounter, Member, Team};
use affray::{Battle, EventKind, Setup};
use serde_json::json;

use crate::support::{Fight, rules};

const PACK: &str = "
    skills.dart = { effect = 'physical', max_pp = 5 }
    actors.slime = { name = 'Slime', stats = { max_hp = 12, atk = 3, def = 2 }, skills = ['hit', 'dart'], resources.goo.max = 5 }";

/// `members` against a dummy.
fn with_members(members: &str) -> Fight {
    Fight::encounter(&format!(
        "{PACK}
         encounters.test.teams = [{{ id = 'red', members = [{members}] }}, {{ id = 'blue', members = ['dummy'] }}]"
    ))
}

fn ids(fight: &Fight) -> Vec<&str> {
    fight.battle.actors().map(|actor| actor.id()).collect()
}

#[test]
fn copies_are_numbered_across_teams_and_benches() {
    let fight = Fight::new("slime / slime vs dummy slime", PACK);
    assert_eq!(ids(&fight), ["slime#1", "slime#2", "dummy", "slime#3"]);
    let third = fight.actor("slime#3");
    assert_eq!(
        (third.name(), third.species(), third.team().id()),
        ("Slime 3", "slime", "blue")
    );
}

#[test]
fn count_lists_a_member_several_times_and_id_renames_it() {
    let fight =
        with_members("{ actor = 'slime', count = 2 }, { actor = 'slime', id = 'king.slime' }");
    assert_eq!(ids(&fight), ["slime#1", "slime#2", "king.slime", "dummy"]);
}

#[test]
fn a_member_merges_tables_and_replaces_lists() {
    let fight =
        with_members("{ actor = 'slime', stats.atk = 9, skills = ['dart'], hp = 4, pp.dart = 2 }");
    let slime = fight.actor("slime");
    assert_eq!(
        (
            slime.stat("atk"),
            slime.stat("def"),
            slime.hp(),
            slime.max_hp()
        ),
        (9, 2, 4, 12)
    );
    let skills: Vec<_> = slime
        .skills()
        .map(|known| (known.skill.id, known.pp))
        .collect();
    assert_eq!(skills, [("dart", Some(2))]);
}

#[test]
fn a_member_can_empty_a_list() {
    assert_eq!(
        with_members("{ actor = 'slime', skills = [] }")
            .actor("slime")
            .skills()
            .count(),
        0
    );
}

#[test]
fn a_member_can_change_where_a_resource_starts() {
    let fight = with_members("{ actor = 'slime', resources.goo.start = 1 }");
    assert_eq!(fight.actor("slime").resource("goo"), 1);
}

#[test]
fn a_fight_can_be_put_together_at_run_time() {
    let hero = Member::new()
        .id("ada")
        .stats([("max_hp", 50), ("atk", 2)])
        .skills(["hit"])
        .hp(40);
    let encounter = Encounter::new().teams([
        Team::new()
            .id("party")
            .control(Control::Player)
            .members([hero]),
        Team::new().id("wild").members(["slime"]),
    ]);
    let mut fight = Fight::start(
        Setup::new(&rules(PACK), &encounter)
            .unwrap()
            .with_id("cave.7"),
        1,
    );
    assert_eq!(fight.log.only("battle_started"), ["battle_started cave.7"]);
    let controls: Vec<_> = fight.battle.teams().map(|team| team.control()).collect();
    assert_eq!(controls, [Control::Player, Control::Ai]);
    assert_eq!(
        fight.play_out().one("battle_ended")["hp"],
        json!({ "ada": 40 - 13, "slime": 0 })
    );
}

#[test]
fn a_run_time_encounter_is_checked_like_one_in_a_pack() {
    let encounter = Encounter::new().teams([Team::new().id("wild").members(["slim"])]);
    let error = Setup::new(&rules(PACK), &encounter).unwrap_err();
    assert_eq!(error.code(), "invalid_encounter");
    let expected = "error: teams: an encounter needs at least two teams\n\
                    error: teams.0.members.0.actor: unknown actor `slim`; did you mean `slime`?";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn an_unknown_encounter_is_refused_with_a_suggestion() {
    let error =
        Battle::start(with_members("'slime'").battle.ruleset(), "tset", 1, &mut ()).unwrap_err();
    assert_eq!(error.code(), "unknown_encounter");
    assert_eq!(
        error.to_string(),
        "unknown encounter `tset`; did you mean `test`?"
    );
}

#[test]
fn names_descriptions_meta_and_own_stats_are_handed_back() {
    let mut fight = Fight::encounter(
        "statuses.wet = { duration = 2, meta.icon = 'drop' }
         skills.splash = { name = 'Splash', description = 'Soaks.', effect = 'debuff', applies = ['wet'], meta.frames = [1, 2.5] }
         actors.carp = { description = 'A fish.', stats = { max_hp = 5, charm = 7 }, skills = ['splash'], meta.art.file = 'carp.png' }
         encounters.pond.teams = [
           { id = 'fish', name = 'The Shoal', members = [{ actor = 'carp', meta.shiny = true }], meta.flag = 3 },
           { id = 'land', members = ['dummy'] },
         ]",
    );
    let mut events = Vec::new();
    fight
        .battle
        .apply(&affray::Command::auto("carp"), &mut events)
        .unwrap();
    let EventKind::SkillUsed { skill, actor, .. } = events[0].kind else {
        panic!("{events:?}");
    };
    let (skill, carp) = (
        fight.battle.ruleset().skill(skill).unwrap(),
        fight.battle.actor(actor).unwrap(),
    );
    assert_eq!(
        (skill.id, skill.name, skill.description),
        ("splash", "Splash", "Soaks.")
    );
    assert_eq!(json!(skill.meta), json!({ "frames": [1, 2.5] }));
    assert_eq!((carp.name(), carp.description()), ("carp", "A fish."));
    assert_eq!((carp.stat("charm"), carp.stat("luck")), (7, 0));
    assert_eq!(
        json!(carp.meta()),
        json!({ "art": { "file": "carp.png" }, "shiny": true })
    );
    assert_eq!(
        (carp.team().name(), &carp.team().meta()["flag"]),
        ("The Shoal", &json!(3))
    );
    assert_eq!(
        fight.actor("dummy").statuses().next().unwrap().status.meta["icon"],
        "drop"
    );
}

#[test]
fn a_members_monster_table_adds_to_its_actors() {
    let mut fight = Fight::encounter(
        "actors.imp = { stats = { max_hp = 9, initiative = 9 }, monster = { ai_enabled = true, enable_monster_flee = true, flee_chance = 0 } }
         encounters.test.teams = [
           { id = 'red', members = [{ actor = 'imp', hp = 1, monster.flee_chance = 1 }] }, { id = 'blue', members = ['dummy'] }]",
    );
    assert_eq!(fight.play("imp auto").count("fled"), 1);
}

#[test]
fn a_chart_takes_a_description_and_meta_beside_its_rows() {
    let pack = "damage_types.fire.chart = 'elements'
        charts.elements = { description = 'Fire burns.', meta.colour = 3, fire.grass = 200 }";
    let rules = affray::Ruleset::from_toml(pack).unwrap();
    let chart = &rules.pack().charts["elements"];
    assert_eq!(
        (chart.description.as_deref(), &chart.meta["colour"]),
        (Some("Fire burns."), &3.into())
    );
    assert_eq!(
        chart.rows,
        affray::pack::Chart::new()
            .row("fire", [("grass", 200)])
            .rows
    );
}
