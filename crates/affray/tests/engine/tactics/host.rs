//! What the host does to a battle under way: joining, leaving, changing teams, ending it, and more.

use affray::pack::{Team, TileMap};
use affray::{Place, limits};

use super::runners;
use crate::support::Fight;

fn fight(lineup: &str) -> Fight {
    Fight::new(lineup, &runners("a:30 b:20 c:10 wolf:99"))
}

/// The battle is asking who replaces `frail`.
fn replacing() -> Fight {
    let pack = runners("a:30 b:20 c:10") + "actors.frail.stats.max_hp = 1";
    let mut fight = Fight::staged("a vs frail / b", &pack, |encounter| {
        encounter.teams[1].replace_downed = Some(true);
    });
    fight.play("a hit frail");
    fight
}

#[test]
fn a_newcomer_can_be_hit_at_once_and_acts_next_round() {
    let mut fight = fight("a vs b");
    let joined = fight.play("host join blue wolf").one("joined");
    assert_eq!(
        [&joined["actor"], &joined["team"], &joined["cause"]["kind"]],
        ["wolf", "blue", "host"]
    );
    assert_eq!(fight.act("a hit wolf").amounts(), [10]);
    assert_eq!(fight.order(2), "a b | wolf a b");
}

#[test]
fn a_newcomer_takes_the_next_number_and_renames_nobody() {
    let log = fight("a vs b b").play("host join red a; host join red b");
    assert_eq!(log.words("joined", "actor"), "a#2 b#3");
}

#[test]
fn a_newcomer_can_go_to_the_bench() {
    let mut fight = fight("a vs b");
    fight.play("host bench red wolf");
    assert_eq!(fight.actor("wolf").place(), Place::Benched);
    fight.play("a swap wolf");
    assert_eq!(fight.order(2), "a b | wolf b");
}

#[test]
fn a_team_that_starts_empty_fights_once_someone_joins_it() {
    let mut fight = Fight::staged("a vs b", &runners("a:2 b:1 wolf:0"), |encounter| {
        encounter
            .teams
            .push(Team::new().id("wild").starts_empty(true));
    });
    fight.play("host join wild wolf; host leave a");
    assert_eq!(
        fight.play("host leave b").only("battle_ended"),
        ["battle_ended wild 1"]
    );
}

#[test]
fn a_newcomer_with_no_position_appears_by_a_teammate() {
    let mut plane = fight("a@0,0 vs b@5,2");
    plane.play("host join blue wolf");
    assert_eq!(plane.at("wolf"), [5.0, 2.0]);

    let mut map = Fight::staged("a@0,0 vs b@3,0", &runners("a:2 b:1 wolf:0"), |encounter| {
        encounter.map = Some(TileMap::from("...."));
    });
    map.play("host join blue wolf; host join blue wolf");
    assert_eq!([map.at("wolf"), map.at("wolf#2")], [[2.0, 0.0], [1.0, 0.0]]);
    assert_eq!(map.refuse("host join blue wolf").code(), "battle_full");
}

#[test]
fn a_join_is_checked_as_a_member_of_an_encounter_is() {
    let mut fight = fight("a vs b");
    assert_eq!(fight.refuse("host join pink wolf").code(), "unknown_team");
    assert_eq!(
        fight.refuse("host join red wolf@1,1").code(),
        "cannot_stand_there"
    );
    let unknown = fight.refuse("host join red wolff");
    assert_eq!(unknown.code(), "invalid_member");
    assert!(
        unknown.to_string().contains("did you mean `wolf`?"),
        "{unknown}"
    );
    let horde = serde_json::json!({
        "command": "join", "team": "red", "member": { "actor": "wolf", "count": limits::ACTORS - 1 },
    });
    assert_eq!(fight.refuse(&horde.to_string()).code(), "battle_full");
}

#[test]
fn whoever_leaves_the_next_turn_is_the_same() {
    for leaver in ["a", "b"] {
        let mut fight = fight("a b vs c c");
        fight.play(&format!("a pass; host leave {leaver}"));
        fight.wait_for("c#1");
        assert_eq!(fight.log.turns(), "a b c#1");
    }
}

#[test]
fn an_actor_who_has_left_is_gone_for_good() {
    let mut fight = fight("a vs b c");
    let log = fight.play("host apply poison b; host leave b");
    assert_eq!(
        log.only("left status_expired"),
        ["left b", "status_expired b poison"]
    );
    assert_eq!(fight.actor("b").place(), Place::Left);
    for command in ["a hit b", "host leave b", "host team b red"] {
        assert_eq!(fight.refuse(command).code(), "invalid_target");
    }
    assert_eq!(fight.order(2), "a c | a c");
}

#[test]
fn the_battle_ends_when_a_team_s_last_actor_leaves_or_changes_sides() {
    for command in ["host leave b", "host team b red"] {
        assert_eq!(
            fight("a vs b").play(command).only("battle_ended"),
            ["battle_ended red 1"]
        );
    }
}

#[test]
fn an_actor_changes_sides_in_the_middle_of_its_turn() {
    let mut fight = fight("a b vs c");
    assert_eq!(
        fight.play("host team a blue").words("team_changed", "team"),
        "blue"
    );
    assert_eq!(fight.refuse("a hit c").code(), "invalid_target");
    assert_eq!(fight.act("a auto").only("damaged"), ["damaged a hit b 10"]);
}

#[test]
fn the_host_ends_the_battle_with_any_winner_or_none() {
    assert_eq!(
        fight("a vs b").play("host end blue"),
        ["battle_ended blue 1"]
    );
    assert_eq!(replacing().play("host end"), ["battle_ended null 1"]);
    let mut fight = fight("a vs b");
    assert_eq!(fight.refuse("host end pink").code(), "unknown_team");
    fight.play("host end");
    assert_eq!(fight.refuse("host join red wolf").code(), "battle_over");
}

#[test]
fn a_question_about_a_replacement_follows_the_bench() {
    let mut fight = replacing();
    fight.play("host bench blue c");
    assert_eq!(fight.battle.legal_actions().unwrap().swaps, ["b", "c"]);
    let log = fight.play("host leave b; host team c red");
    assert_eq!(log.only("battle_ended"), ["battle_ended red 1"]);
}

#[test]
fn a_teleport_spends_no_movement() {
    let mut fight = fight("a@0,0 vs b@5,0");
    assert_eq!(
        fight.play("host teleport a 40,-3").one("moved")["cause"]["kind"],
        "host"
    );
    fight.play("a move 41,-3");
    assert_eq!(fight.at("a"), [41.0, -3.0]);
}

#[test]
fn nobody_is_teleported_in_a_battle_without_positions() {
    assert_eq!(
        fight("a vs b").refuse("host teleport a 1,1").code(),
        "cannot_stand_there"
    );
}

#[test]
fn a_disabled_skill_is_closed_to_players_and_to_the_ai() {
    let mut fight = fight("a vs b");
    assert_eq!(
        fight.play("host disable a hit").one("skill_switched")["enabled"],
        false
    );
    assert_eq!(fight.refuse("a hit b").code(), "skill_disabled");
    assert_eq!(
        fight.clone().play_out().words("damaged", "actor"),
        ["b"; 10].join(" ")
    );
    assert_eq!(fight.play("host enable a hit; a auto").skills(), "hit");
}

#[test]
fn a_skill_can_start_disabled() {
    let pack = "skills.rage = { effect = 'physical', enabled = false }
        actors.ogre = { stats.max_hp = 9, skills = ['rage', 'hit'] }";
    let mut fight = Fight::new("ogre vs dummy", pack);
    assert_eq!(fight.act("ogre auto").skills(), "hit");
    fight.play("host enable ogre rage");
    assert_eq!(fight.act("ogre auto").skills(), "rage");
}

#[test]
fn a_game_s_own_ai_cannot_give_the_host_s_commands() {
    let extensions = affray::extension::Extensions::new()
        .ai("cheat", |_, _, _| affray::Command::end_battle(Some("red")));
    let pack = "actors.a = { stats.max_hp = 1, ai.custom = 'cheat' }
        encounters.e.teams = [{ id = 'red', members = ['a'] }, { id = 'blue', members = ['a'] }]";
    let source = affray::pack::Source::new().file("pack.toml", pack).unwrap();
    let rules = affray::Ruleset::compile_with(&source, &extensions).unwrap();
    let mut fight = Fight::start(affray::Setup::encounter(&rules, "e").unwrap(), 1);
    assert_eq!(
        fight.act("a#1 auto").words("ai_refused", "code"),
        "wrong_giver"
    );
    assert_eq!(fight.waiting(), "a#2");
}
