//! Encounters that grow with the party's level and gear.

use crate::support::{Fight, errors};

fn pack(party: &str, scaling: &str) -> String {
    format!(
        "equipment = {{ sword.gear_score = 20, ring.gear_score = 10 }}
        skills.club.effect = 'physical'
        actors.hero = {{ stats = {{ max_hp = 500, atk = 10 }} }}
        actors.ogre = {{ stats = {{ max_hp = 200, atk = 20, matk = 10, def = 10 }}, skills = ['club'] }}
        encounters.den.scaling = {{ {scaling} }}
        encounters.den.teams = [{{ id = 'party', control = 'player', {party} }}, {{ id = 'foes', members = ['ogre'] }}]"
    )
}

fn hero(keys: &str) -> String {
    format!("members = [{{ actor = 'hero', {keys} }}]")
}

fn percent(party: &str, scaling: &str) -> i32 {
    let fight = Fight::encounter(&pack(party, scaling));
    fight.battle.team("foes").unwrap().scaling_percent()
}

fn stats(fight: &Fight, actor: &str) -> [i32; 4] {
    ["max_hp", "atk", "matk", "def"].map(|stat| fight.actor(actor).stat(stat))
}

#[test]
fn by_default_a_level_adds_a_tenth_to_the_enemies_hp_and_attacks() {
    let mut fight = Fight::encounter(&pack(&hero("level = 6"), ""));
    assert_eq!(
        (stats(&fight, "ogre"), fight.hp("ogre")),
        ([300, 30, 15, 10], 300)
    );
    assert_eq!(stats(&fight, "hero"), [500, 10, 0, 0]);
    assert_eq!(fight.battle.team("party").unwrap().scaling_percent(), 100);
    assert_eq!(fight.act("ogre auto").amounts(), [30]);
}

#[test]
fn by_default_a_point_of_gear_adds_a_hundredth() {
    assert_eq!(percent(&hero(""), ""), 100);
    assert_eq!(percent(&hero("equipment = ['sword', 'ring']"), ""), 130);
    assert_eq!(percent(&hero("equipment = ['sword'], level = 3"), ""), 140);
}

#[test]
fn both_count_from_what_the_encounter_was_made_for() {
    let scaling = "level = 5, percent_per_level = 4, gear_score = 10, percent_per_gear_score = 0.5";
    assert_eq!(
        percent(&hero("level = 5, equipment = ['ring']"), scaling),
        100
    );
    assert_eq!(
        percent(&hero("level = 2, equipment = ['sword']"), scaling),
        93,
        "100 − 12 + 5"
    );
}

#[test]
fn the_party_counts_by_its_means_with_copies_and_the_bench() {
    let party = hero("level = 2, count = 3")
        + ", bench = [{ actor = 'hero', level = 7, equipment = ['ring'] }]";
    assert_eq!(percent(&party, ""), 125, "level 3.25 and gear 2.5");
}

#[test]
fn it_stays_between_50_and_300_percent_or_the_bounds_given() {
    let (high, low) = (hero("level = 99"), hero(""));
    assert_eq!([percent(&high, ""), percent(&low, "level = 99")], [300, 50]);
    assert_eq!(
        [
            percent(&high, "max = 120"),
            percent(&low, "level = 99, min = 90")
        ],
        [120, 90]
    );
}

#[test]
fn only_the_listed_stats_scale() {
    let fight = Fight::encounter(&pack(&hero("level = 11"), "stats = ['def']"));
    assert_eq!(stats(&fight, "ogre"), [200, 20, 10, 20]);
}

#[test]
fn an_enemy_who_joins_later_is_scaled_and_a_friend_is_not() {
    let mut fight = Fight::encounter(&pack(&hero("level = 6"), ""));
    fight.play("host join foes ogre; host join party ogre");
    assert_eq!([fight.hp("ogre#2"), fight.hp("ogre#3")], [300, 200]);
}

#[test]
fn scaling_outlasts_a_status_on_the_same_stat() {
    let rage = "\nstatuses.rage = { duration = 1, modifiers.atk = 10 }";
    let mut fight = Fight::encounter(&(pack(&hero("level = 6"), "") + rage));
    fight.play("host apply rage ogre");
    assert_eq!(fight.actor("ogre").stat("atk"), 45, "(20 + 10) × 1.5");
    fight.play("host remove rage ogre");
    assert_eq!(stats(&fight, "ogre"), [300, 30, 15, 10]);
}

#[test]
fn the_party_must_be_a_players_team_or_be_named() {
    let unplayed = |scaling| pack(&hero("level = 6"), scaling).replace("control = 'player',", "");
    assert_eq!(
        errors(&unplayed("")),
        ["encounters.den.scaling: no team has `control = \"player\"`, so name the party in `team`"]
    );
    assert_eq!(
        Fight::encounter(&unplayed("team = 'party'")).hp("ogre"),
        300
    );
}
