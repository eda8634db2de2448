//! Who comes to a battle, and how swaps keep the party in step.

use affray::campaign::{Campaign, PartyCommand};
use affray::{Command, Place};

use super::Game;
use super::game::rules;
use crate::support::encounter;

fn wounded(hp: [i64; 3], pack: &str) -> Game {
    let [hero, cleric, squire] = hp;
    Game::new(&format!(
        "party.max_roster = 3
         party.members = [{{ actor = 'hero', hp = {hero} }}]
         party.reserves = [{{ actor = 'cleric', hp = {cleric} }}, {{ actor = 'squire', hp = {squire} }}]
         {pack}"
    ))
}

#[test]
fn the_party_takes_the_place_of_the_players_team_but_for_its_guests() {
    let mut game = Game::party(
        "hero / cleric",
        "encounters.road.teams = [
           { id = 'pests', members = ['rat'] },
           { id = 'us', control = 'player', members = ['squire', { actor = 'fox', guest = true }], items.potion = 9 },
         ]",
    );
    assert_eq!(
        game.play("start road").log().one("battle_started")["battle"],
        "road"
    );
    assert_eq!(
        (&*game.cast(), game.team().unwrap().id()),
        ("rat hero fox cleric", "us")
    );
    assert_eq!(game.fighter("cleric").place(), Place::Benched);
    assert_eq!(
        game.team().unwrap().items().count(),
        0,
        "the bag replaces the team's items"
    );
    game.play("hero hit rat");
    assert_eq!(game.roster(), "*hero cleric");
}

#[test]
fn the_team_and_the_seed_can_be_chosen() {
    let pack = "skills.wild = { effect = 'physical', amount = '1d1000' }
        actors.ogre = { stats = { max_hp = 5000, initiative = 9 }, skills = ['wild'] }
        party.members = ['ogre']
        encounters.road.teams = [{ id = 'a', members = ['rat'] }, { id = 'b', members = ['squire'] }]";
    let first_hit = |campaign_seed, seed| {
        let mut game = Game(Campaign::new(&rules(pack), campaign_seed));
        game.0
            .apply(PartyCommand::start_battle_with(
                "road",
                Some("b"),
                seed,
                None,
            ))
            .unwrap();
        game.play("ogre wild rat").log().amounts()
    };
    assert_eq!(first_hit(1, Some(5)), first_hit(2, Some(5)));
    assert_eq!(first_hit(1, None), first_hit(1, None));
    assert_ne!(first_hit(1, None), first_hit(2, None));

    let mut game = Game::new(pack);
    assert_eq!(
        game.refuse("start raod"),
        "unknown_encounter: unknown encounter `raod`; did you mean `road`?"
    );
    assert_eq!(
        game.refuse(r#"{"command":"start_battle","encounter":"road","team":"heroes"}"#),
        "unknown_team: unknown team `heroes`; expected one of `a`, `b`"
    );
    assert_eq!(
        game.refuse("fight bat"),
        "invalid_encounter: error: teams.1.members.0.actor: unknown actor `bat`; did you mean `rat`?"
    );
    assert_eq!(
        game.refuse(r#"{"command":"start_battle","encounter":{}}"#),
        "invalid_encounter: error: teams: an encounter needs at least two teams"
    );
}

#[test]
fn a_party_with_nobody_standing_cannot_fight() {
    assert_eq!(
        Game::new("").refuse("fight rat"),
        "nobody_standing: the party cannot fight: no member is active"
    );
    assert_eq!(
        wounded([0, 0, 0], "").refuse("fight rat"),
        "nobody_standing: the party cannot fight: every member is downed"
    );
}

#[test]
fn a_downed_member_is_never_fielded_ahead_of_a_standing_one() {
    let mut game = wounded([0, 0, 5], "");
    assert_eq!(
        game.play("fight rat").only("active_changed"),
        [
            "active_changed active=false actor=hero",
            "active_changed active=true actor=squire"
        ]
    );
    assert_eq!(
        (&*game.cast(), game.fighter("squire").hp()),
        ("squire rat", 5)
    );
    assert_eq!(
        game.refuse("squire swap hero"),
        "cannot_swap: `hero` cannot come in: it is downed"
    );
}

#[test]
fn a_downed_member_with_no_relief_lies_on_the_field_and_can_be_revived() {
    let mut game = Game::new(
        "party = { max_active = 2, members = [{ actor = 'hero', hp = 0 }, 'cleric'], goods.items.feather = 1 }",
    );
    game.play("fight rat; cleric item feather hero; host end");
    assert_eq!(game.who("hero").hp(), 7);
}

#[test]
fn a_swap_flips_both_flags() {
    let mut game = Game::party("hero / cleric", "");
    game.play("fight fox");
    assert_eq!(
        game.play("hero swap cleric"),
        [
            "active_changed active=false actor=hero",
            "active_changed active=true actor=cleric"
        ]
    );
    game.play("host end");
    assert_eq!(game.roster(), "hero *cleric");
}

#[test]
fn a_replacement_flips_them_too_and_an_enemys_swap_does_not() {
    let mut game = wounded([5, 30, 20], "");
    let mut ambush = encounter(" vs rat / fox");
    ambush.teams[0].replace_downed = Some(true);
    game.start(ambush);
    assert_eq!(
        game.play("hero pass; rat swap fox; hero pass"),
        ["species_met species=fox"]
    );
    game.play("fox hit hero; hero swap squire");
    assert_eq!(
        (&*game.roster(), game.who("hero").hp()),
        ("hero cleric *squire", 0)
    );
}

#[test]
fn a_swap_sends_for_a_reserve_beyond_the_bench() {
    let mut game = wounded([50, 30, 12], "party.max_bench = 1");
    game.play("host apply venom squire; fight fox");
    assert_eq!(game.cast(), "hero cleric fox");
    assert!(game.refuse("fox swap squire").starts_with("not_your_turn"));
    let swap = game.play("hero swap squire").log();
    assert_eq!(swap.words("joined swapped", "actor"), "squire hero");
    assert_eq!(
        (
            game.fighter("squire").hp(),
            game.fighter("squire").statuses().count()
        ),
        (12, 1)
    );
    assert_eq!(
        game.refuse("fox swap cleric"),
        "cannot_swap: `cleric` cannot come in: it is on another team"
    );
    game.play("fox zap squire; squire hit fox; fox pass; squire hit fox");
    assert_eq!(
        (
            &*game.roster(),
            game.who("squire").hp(),
            game.who("squire").xp()
        ),
        ("hero cleric *squire", 12 - 1 - 4, 7)
    );
}

#[test]
fn a_battle_holds_no_more_of_a_large_roster_than_of_a_small_one() {
    let mut game = Game::new("party = { max_roster = 2000, members = ['hero'] }");
    for number in 0..1500 {
        let member = affray::pack::Member::from("squire").id(format!("squire{number}"));
        game.0
            .apply(PartyCommand::add_member(member, false))
            .unwrap();
    }
    game.start(encounter(" vs fox"));
    assert_eq!(game.battle().unwrap().actors().count(), 1 + 20 + 1);
    game.0.apply(Command::swap("hero", "squire1499")).unwrap();
    assert!(game.who("squire1499").is_active());
}

#[test]
fn an_enemy_with_a_members_id_is_numbered_even_when_the_member_stays_behind() {
    let mut game = Game::party("fox / rat", "party.max_bench = 0");
    game.play("fight fox rat");
    assert_eq!(game.cast(), "fox fox#1 rat#1");
    game.play("fox hit rat#1; fox#1 zap fox; fox swap rat; host end");
    assert_eq!(
        (
            game.who("fox").hp(),
            game.pp("fox", "zap"),
            game.who("rat").hp()
        ),
        (19, Some(5), 10)
    );
}

#[test]
fn a_latecomer_with_the_id_of_a_reserve_who_stayed_behind_is_not_taken_for_it() {
    let mut game = Game::party("hero / rat", "party.max_bench = 0");
    game.play("fight fox; host join blue rat");
    assert!(game.refuse("hero swap rat").starts_with("cannot_swap"));
    game.play("hero hit rat; host end red");
    assert_eq!((game.who("rat").hp(), game.currency("gold")), (10, 3));
}

#[test]
fn a_leader_to_down_is_the_enemy_and_not_its_namesake_in_the_party() {
    let mut game = Game::party(
        "rat",
        "encounters.hunt.teams = [
           { id = 'us', members = ['hero'], objectives = [{ down = 'rat' }] },
           { id = 'them', members = ['rat', { actor = 'fox', stats.initiative = -1 }] },
         ]",
    );
    assert_eq!(
        game.play("start hunt; rat hit rat#1")
            .log()
            .one("battle_ended")["winner"],
        "us"
    );
}

#[test]
fn on_a_map_members_take_the_listed_tiles_and_then_the_nearest_free_ones() {
    let mut game = Game::party(
        "hero cleric squire",
        "[encounters.hall]
         map = '#.....'
         teams = [
           { id = 'us', members = [{ actor = 'hero', at = [1, 0] }, { actor = 'cleric', at = [2, 0] }] },
           { id = 'them', members = [{ actor = 'rat', at = [5, 0] }] },
         ]",
    );
    let places =
        |game: &Game| ["hero", "cleric", "squire"].map(|id| game.fighter(id).at().unwrap().x);
    game.play("start hall");
    assert_eq!(places(&game), [1.0, 2.0, 3.0]);

    let unlisted = |map| {
        format!(
            r#"{{"command":"start_battle","encounter":{{"map":"{map}","teams":[{{"id":"us"}},{{"id":"them","members":[{{"actor":"rat","at":[1,0]}}]}}]}}}}"#
        )
    };
    game.play("host end");
    assert_eq!(
        game.refuse(&unlisted("#...")),
        "invalid_encounter: error: teams: 4 actors do not fit on the map's 3 open tiles"
    );
    game.play(&unlisted("#...."));
    let mut tiles = places(&game);
    tiles.sort_by(f64::total_cmp);
    assert_eq!(
        tiles,
        [2.0, 3.0, 4.0],
        "nobody is in the wall or on the rat"
    );
}

#[test]
fn scaling_follows_the_real_party_and_a_captive_leaves_it_behind() {
    let mut game = Game::party(
        "hero / cleric",
        "encounters.den = { scaling.level = 1, teams = [
           { id = 'us', control = 'player', members = ['squire'] }, { id = 'them', members = ['fox'] },
         ] }",
    );
    game.play("xp hero 200; start den");
    assert_eq!(game.who("hero").level(), 5);
    assert_eq!(
        (game.fighter("fox").max_hp(), game.fighter("hero").max_hp()),
        (24, 50),
        "a mean level of 3 adds 20%"
    );
    game.play("hero capture fox 9000");
    assert_eq!(
        (game.who("fox-1").hp(), game.who("fox-1").max_hp()),
        (20, 20)
    );
}

#[test]
fn scaling_never_falls_on_the_party_whichever_team_it_takes() {
    let mut game = Game::party(
        "hero",
        "encounters.den = { scaling = { level = 1, min = 200 }, teams = [
           { id = 'us', control = 'player', members = ['squire'] }, { id = 'them', members = ['fox'] },
         ] }",
    );
    game.play(r#"{"command":"start_battle","encounter":"den","team":"them"}"#);
    assert_eq!(
        (
            game.fighter("squire").max_hp(),
            game.fighter("hero").max_hp()
        ),
        (40, 50)
    );
}

#[test]
fn a_battle_that_an_ambush_ends_is_over_at_once() {
    let mut game = Game::new(
        "party.members = [{ actor = 'hero', hp = 3 }]
         actors.cat = { stats.max_hp = 5, skills = ['hit'], monster = { enable_ambush = true, ambush_chance = 1 } }",
    );
    assert_eq!(
        game.play("fight cat").log().one("battle_ended")["winner"],
        "blue"
    );
    assert!(game.battle().is_none() && game.team().is_none());
    assert_eq!(game.refuse("hero pass"), "no_battle: no battle is on");
    assert_eq!(game.who("hero").hp(), 0);
}
