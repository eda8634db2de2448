//! Captives, and the bestiary.

use super::Game;
use crate::support::Fight;

#[test]
fn a_captive_joins_the_reserves_with_its_hp_and_pp_and_yields_nothing() {
    let mut game = Game::party("hero", "");
    game.play("fight fox; hero hit fox; fox zap hero");
    assert_eq!(
        game.play("hero capture fox 9000"),
        [
            "member_added active=false actor=fox-1 species=fox",
            "species_captured species=fox"
        ]
    );
    assert_eq!(
        (game.who("fox-1").hp(), game.pp("fox-1", "zap")),
        (10, Some(4))
    );
    assert_eq!((game.who("hero").xp(), game.item("potion")), (0, 0));
}

#[test]
fn each_captive_has_an_id_of_its_own_that_is_never_used_again() {
    let mut game = Game::party("hero", "");
    game.play(r#"{"command":"add_member","member":{"actor":"rat","id":"fox-2"}}"#);
    let both =
        game.play("fight fox fox; hero capture fox#2 9000; fox#1 pass; hero capture fox#1 9000");
    assert_eq!(
        both.only("species_captured"),
        ["species_captured species=fox"]
    );
    assert_eq!(game.roster(), "*hero fox-2 fox-1 fox-3");
    game.play("remove fox-1; fight fox; hero capture fox 9000");
    assert_eq!(game.roster(), "*hero fox-2 fox-3 fox-4");
}

#[test]
fn a_captive_keeps_its_level_and_what_the_encounter_gave_it() {
    let mut game = Game::party(
        "hero",
        "encounters.den.teams = [
           { id = 'us', members = ['hero'] },
           { id = 'them', members = [{ actor = 'fox', id = 'elder', name = 'Old Red', level = 7, stats.atk = 3, hp = 9, equipment = ['vest'] }] },
         ]",
    );
    game.play("start den; hero capture elder 9000");
    let fox = game.who("fox-1");
    assert_eq!(
        (
            fox.name(),
            fox.level(),
            fox.stat("atk"),
            fox.hp(),
            fox.max_hp()
        ),
        ("Old Red", 7, 3, 9, 30)
    );
}

#[test]
fn a_buffed_charging_captive_joins_clean() {
    let mut game = Game::party(
        "hero",
        "skills.beam = { effect = 'physical', power = 30, turn_fraction = 2, max_pp = 3 }
         [actors.drake]
         stats.max_hp = 40
         skills = ['hit', 'beam', 'zap']
         capture_rate = 50
         resources.mp = { max = 9, start = 0, refresh = 2 }
         ai.rules = [{ skill = 'beam' }]
         monster = { enable_ambush = true, ambush_chance = 0, spells = ['mend'], resistances.physical = 0.5 }",
    );
    game.play(
        "fight drake; hero hit drake; host apply rage drake; host apply venom drake; drake auto",
    );
    assert!(game.fighter("drake").skill("beam").unwrap().charge > 0.0);
    game.play("hero capture drake 9000; hero swap drake-1");
    assert_eq!(
        (game.who("drake-1").hp(), game.who("drake-1").resource("mp")),
        (40 - 5, 2)
    );
    assert_eq!(
        (game.statuses("drake-1"), &*game.skills("drake-1")),
        (vec![], "hit beam zap mend")
    );
    game.play("fight squire");
    let drake = game.fighter("drake-1");
    assert_eq!(
        (drake.stat("atk"), drake.skill("beam").unwrap().charge),
        (0, 0.0)
    );
    assert_eq!(
        game.refuse("squire capture drake-1"),
        "not_capturable: `drake-1` cannot be captured"
    );
    assert_eq!(
        game.play("squire hit drake-1").log().amounts(),
        [5],
        "it resists what it did"
    );
    assert_eq!(game.play("drake-1 auto").log().skills(), "hit");
}

#[test]
fn a_buffed_charging_captive_is_clean_in_the_same_battle_too() {
    let mut game = Game::party(
        "hero",
        "skills.beam = { effect = 'physical', power = 30, turn_fraction = 2 }
         actors.drake = { stats.max_hp = 40, skills = ['beam'], capture_rate = 50 }",
    );
    let state = |game: &Game, id| {
        (
            game.fighter(id).stat("atk") > 0,
            game.fighter(id).skill("beam").unwrap().charge > 0.0,
        )
    };
    game.play("fight drake drake; host apply rage drake#1; hero pass; drake#1 auto; drake#2 pass");
    assert_eq!(state(&game, "drake#1"), (true, true));
    game.play("hero capture drake#1 9000; drake#2 pass; hero swap drake-1");
    assert_eq!(state(&game, "drake-1"), (false, false));
}

#[test]
fn a_captive_follows_its_tame_ai() {
    let mut game = Game::party(
        "hero",
        "actors.owl = { stats = { max_hp = 9, initiative = 1 }, skills = ['hit', 'zap', 'roar'], capture_rate = 9, ai.rules = [{ skill = 'roar' }], tame_ai.rules = [{ skill = 'zap' }] }",
    );
    assert_eq!(
        game.play("fight owl; hero pass; owl auto").log().skills(),
        "roar"
    );
    assert_eq!(
        game.play("hero capture owl 9000; hero swap owl-1; fight fox; owl-1 auto")
            .log()
            .skills(),
        "zap"
    );
}

#[test]
fn the_last_free_slot_closes_every_way_to_capture_before_any_roll() {
    let mut game = Game::new(
        "actors.ranger = { stats = { max_hp = 99, initiative = 9 }, skills = ['zap'], ai.rules = [{ capture = true }] }
         party = { max_roster = 2, members = ['ranger'], goods.items.net = 2 }",
    );
    game.play("fight fox fox; ranger item net fox#1; fox#2 pass");
    assert_eq!((&*game.roster(), game.item("net")), ("*ranger fox-1", 1));
    assert_eq!(
        game.refuse("ranger capture fox#2 9000"),
        "roster_full: the roster is full, so nobody more can be captured"
    );
    assert_eq!(
        game.refuse("ranger item net fox#2"),
        "no_use_now: `net` cannot be used: the roster is full"
    );
    assert!(
        game.battle()
            .unwrap()
            .legal_actions()
            .unwrap()
            .captures
            .is_empty()
    );
    assert_eq!(game.play("ranger auto").log().skills(), "zap");
}

#[test]
fn an_ai_captures_while_there_is_room() {
    let mut game = Game::party(
        "ranger",
        "actors.ranger = { stats.max_hp = 999, ai.rules = [{ capture = true }] }",
    );
    game.play("fight fox");
    while let Some(actor) = game.battle().and_then(|battle| battle.waiting_for()) {
        game.play(&format!("{} auto", actor.id()));
    }
    assert_eq!(game.roster(), "*ranger fox-1");
}

#[test]
fn a_net_over_several_stops_at_the_last_slot() {
    let mut game = Game::party(
        "hero",
        "items.seine = { effect = 'capture', bonus = 9000, target = 'all_enemies' }",
    );
    let haul = game
        .play("caps 1 3; give 1 seine; fight fox fox fox; hero item seine")
        .log();
    assert_eq!(
        (haul.count("captured"), haul.count("effect_failed")),
        (2, 1)
    );
    assert_eq!(game.roster(), "*hero fox-1 fox-2");
}

#[test]
fn a_teams_own_capture_slots_hold_in_a_campaign_and_in_a_plain_battle() {
    let teams = "encounters.test.teams = [{ id = 'us', members = ['hero'], capture_slots = 0 }, { id = 'them', members = ['fox'] }]";
    let mut game = Game::party("hero", teams);
    game.play("start test");
    assert!(game.refuse("hero capture fox").starts_with("roster_full"));
    let mut fight = Fight::encounter(&format!(
        "{teams}\nactors.hero.stats = {{ max_hp = 9, initiative = 9 }}\nactors.fox = {{ stats.max_hp = 9, capture_rate = 9 }}"
    ));
    assert_eq!(fight.refuse("hero capture fox").code(), "roster_full");
}

#[test]
fn a_fresh_captive_can_be_sent_into_the_same_battle() {
    let mut game = Game::party("hero", "");
    game.play("fight fox rat; hero capture fox 9000; rat pass; hero swap fox-1; rat hit fox-1; fox-1 hit rat");
    assert_eq!(
        (
            &*game.roster(),
            game.who("fox-1").hp(),
            game.who("fox-1").xp()
        ),
        ("hero *fox-1", 10, 5)
    );
}

#[test]
fn a_captive_stays_when_the_battle_is_lost() {
    let mut game = Game::party("hero", "");
    game.play("fight fox rat; hero capture fox 9000; host end blue");
    assert_eq!(game.roster(), "*hero fox-1");
}

#[test]
fn a_member_whom_the_enemy_captures_is_back_after_the_battle() {
    let mut game = Game::party("fox", "");
    let lost = game.play("fight hero; hero hit fox; fox pass; hero capture fox 9000");
    assert_eq!(lost.log().one("battle_ended")["winner"], "blue");
    assert_eq!(
        (
            &*game.roster(),
            game.who("fox").hp(),
            game.species("fox").captured
        ),
        ("*fox", 10, 0)
    );
}

#[test]
fn the_bestiary_counts_each_foe_that_takes_the_field_once() {
    let mut game = Game::party("hero", "");
    assert_eq!(
        game.play("fight rat rat / fox squire"),
        ["species_met species=rat"]
    );
    game.play(
        "hero hit rat#1; rat#2 swap fox; hero pass; fox swap rat#2; hero pass; rat#2 swap fox",
    );
    game.play("host join red cleric; host join blue rat; hero capture fox 9000; host end");
    let records = game
        .bestiary()
        .map(|(id, record)| (id, record.met, record.defeated, record.captured));
    assert_eq!(
        Vec::from_iter(records),
        [("fox", 1, 0, 1), ("rat", 3, 1, 0)]
    );
    assert_eq!(game.play("fight rat"), [], "it is not the first");
}
