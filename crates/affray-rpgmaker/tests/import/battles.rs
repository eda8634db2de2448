//! The editor's rules, one at a time.

use affray::Command;
use affray::campaign::{Campaign, PartyCommand};
use serde_json::json;

use crate::support::*;

fn giving_state() -> Game {
    Game::new()
        .set("Skills/3/damage/type", 0)
        .set("Skills/3/hitType", 0)
        .set("Skills/3/effects", effects(&[(21, 3, 1.0)]))
}

#[test]
fn a_parameter_is_its_table_and_equipment_times_its_rates() {
    let sword = json!({ "name": "Sword", "etypeId": 1, "wtypeId": 1, "params": [0, 0, 5] });
    let game = Game::new()
        .set("Actors/1/initialLevel", 2)
        .set("Weapons/1", sword)
        .set("Actors/1/equips", json!([1]))
        .with_traits("Actors/1", &[(21, 2, 1.5)]);
    let atk = |game: Game| game.fight().battle.actor(HERO).unwrap().stat("atk");
    assert_eq!(atk(game.clone()), 38);
    assert_eq!(
        atk(game.clone().set("Weapons/1/wtypeId", 2)),
        30,
        "it cannot wear that"
    );
    assert_eq!(atk(game.set("Weapons/1/params/2", 5_000).mv()), 999);
}

#[test]
fn damage_takes_its_element_a_critical_and_a_guard() {
    let game = Game::new()
        .set(
            "Skills/3/damage",
            json!({ "type": 1, "elementId": 2, "formula": "5", "critical": true }),
        )
        .with_traits("Enemies/1", &[(11, 2, 1.5)]);
    let dealt = |game: &Game| 50 - game.fight().round("skill_3", SLIMES[0]).hp(SLIMES[0]);
    let critical = game.clone().with_traits("Actors/1", &[(22, 2, 1.0)]);
    let guarded = critical
        .clone()
        .set("Enemies/1/actions", json!([{ "skillId": 2, "rating": 5 }]));
    assert_eq!(
        [dealt(&game), dealt(&critical), dealt(&guarded)],
        [8, 23, 11]
    );
}

#[test]
fn an_attack_takes_the_best_of_its_elements() {
    let game = Game::new()
        .set("Skills/1/damage/elementId", -1)
        .with_traits("Enemies/1", &[(11, 1, 0.5), (11, 2, 0.2), (11, 3, 2.0)]);
    let dealt = |elements: &[i64]| {
        let armed = game
            .clone()
            .set(
                "Weapons/1",
                json!({ "name": "Rod", "etypeId": 1, "wtypeId": 1 }),
            )
            .set("Actors/1/equips", json!([1]));
        let game = elements.iter().fold(armed, |game, &own| {
            game.with_traits("Weapons/1", &[(31, own, 0.0)])
        });
        50 - game
            .with_traits("Enemies/1", &[(31, 2, 0.0), (31, 3, 0.0)])
            .fight()
            .round("skill_1", SLIMES[0])
            .hp(SLIMES[0])
    };
    assert_eq!(
        [dealt(&[]), dealt(&[2]), dealt(&[2, 3]), dealt(&[2, 4])],
        [10, 2, 20, 10]
    );
    assert_eq!(
        game.fight().round("skill_1", SLIMES[0]).hp(SLIMES[0]),
        45,
        "bare hands are element 1"
    );
}

#[test]
fn variance_is_a_share_of_any_hit_and_likeliest_in_the_middle() {
    let game = Game::new().set("Skills/1/damage/variance", 20);
    let range = |game: &Game| {
        let attack = Command::use_skill_on(HERO, "skill_1", SLIMES[0]);
        let damage = game.fight().battle.forecast(&attack).unwrap().targets[0].damage;
        damage.map(|own| (own.min, own.max))
    };
    assert_eq!(range(&game), Some((8, 12)));
    let huge = game.clone().set("Skills/1/damage/formula", "2e8");
    assert_eq!(range(&huge), Some((160_000_000, 240_000_000)));
    let middling = how_often(&game, |fight| {
        fight.round("skill_1", SLIMES[0]).hp(SLIMES[0]) == 40
    });
    assert!((165..235).contains(&middling), "{middling}");
}

#[test]
fn a_counter_cancels_a_hit_but_not_one_that_a_substitute_takes() {
    let game = Game::new().with_traits("Enemies/1", &[(22, 6, 1.0)]);
    let mut fight = game.fight();
    fight.round("skill_1", SLIMES[0]);
    assert_eq!([fight.hp(HERO), fight.hp(SLIMES[0])], [92, 50]);

    let protector = json!({ "name": "Wall", "params": [50, 0, 8, 0, 0, 0, 1, 0], "traits": traits(&[(22, 0, 1.0), (22, 6, 1.0), (62, 2, 0.0)]) });
    let mut fight = Game::new()
        .set("Enemies/2", protector)
        .set("Troops/1/members/1/enemyId", 2)
        .set("Skills/3/damage/formula", "40")
        .fight();
    fight
        .round("skill_3", "enemy_1")
        .round("skill_1", "enemy_1");
    assert_eq!(
        [HERO, "enemy_1", "enemy_2"].map(|id| fight.hp(id)),
        [100, 10, 40]
    );
}

#[test]
fn a_spell_is_reflected() {
    let mut fight = Game::new()
        .set("Skills/3/hitType", 2)
        .with_traits("Enemies/1", &[(22, 5, 1.0)])
        .fight();
    fight.round("skill_3", SLIMES[0]);
    assert_eq!([fight.hp(HERO), fight.hp(SLIMES[0])], [99, 50]);
}

#[test]
fn a_state_that_ends_with_an_action_touches_one_more_than_one_that_ends_with_the_turn() {
    let lost = [1, 2].map(|timing| {
        let state = json!({ "name": "Sleep", "restriction": 4, "autoRemovalTiming": timing, "minTurns": 2, "maxTurns": 2 });
        let mut fight = giving_state().slimes_attack().set("Troops/1/members", json!([{ "enemyId": 1 }])).set("States/3", state).fight();
        fight.round("skill_3", "enemy_1");
        1 + (0..5).take_while(|_| fight.idle().seen("skill_used", "actor").is_empty()).count()
    });
    assert_eq!(lost, [3, 2]);
}

#[test]
fn poison_leaves_1_hp_unless_the_game_lets_it_kill() {
    let left = [false, true].map(|kills| {
        let mut fight = giving_state()
            .with_traits("States/3", &[(22, 7, -0.61)])
            .set("System/optSlipDeath", kills)
            .fight();
        assert_eq!(fight.round("skill_3", SLIMES[0]).hp(SLIMES[0]), 19);
        fight.idle().hp(SLIMES[0])
    });
    assert_eq!(left, [1, 0]);
}

#[test]
fn a_buff_has_two_levels_and_a_debuff_cancels_one() {
    let game = Game::new().set("Skills/3", json!({ "name": "Art", "scope": 11, "successRate": 100, "effects": effects(&[(31, 2, 5.0), (31, 2, 5.0), (31, 2, 5.0), (32, 2, 5.0)]) }));
    assert_eq!(
        game.fight()
            .round("skill_3", "")
            .battle
            .actor(HERO)
            .unwrap()
            .stat("atk"),
        13
    );
}

#[test]
fn the_confused_lose_what_they_chose_and_then_attack_their_friends() {
    let mut fight = giving_state()
        .slimes_attack()
        .set("States/3/restriction", 3)
        .set("Troops/1/members", json!([{ "enemyId": 1 }]))
        .fight();
    assert_eq!(
        fight
            .round("skill_3", "enemy_1")
            .seen("damaged", "target")
            .len(),
        0
    );
    assert_eq!(fight.idle().seen("damaged", "target"), ["enemy_1"]);
}

#[test]
fn another_action_is_rolled_for_as_the_turn_begins() {
    let mut fight = giving_state()
        .slimes_attack()
        .with_traits("States/3", &[(61, 0, 1.0)])
        .fight();
    assert_eq!(
        fight
            .round("skill_3", SLIMES[0])
            .seen("damaged", "actor")
            .len(),
        2
    );
    assert_eq!(fight.idle().seen("damaged", "actor").len(), 3);
}

#[test]
fn an_enemy_draws_among_the_actions_near_its_best_rating() {
    let actions = json!([{ "skillId": 1, "rating": 7 }, { "skillId": 3, "rating": 5 }, { "skillId": 2, "rating": 4 }]);
    let game = Game::new()
        .set("Enemies/1/actions", actions)
        .set("Troops/1/members", json!([{ "enemyId": 1 }]));
    let [attacks, guards] = ["skill_1", "skill_2"].map(|id| {
        how_often(&game, |fight| {
            fight.idle().seen("skill_used", "skill") == [id]
        })
    });
    assert!(
        (415..485).contains(&attacks) && guards == 0,
        "{attacks} {guards}"
    );
}

#[test]
fn the_first_turn_is_1_in_mz_and_0_in_mv() {
    let game = Game::new().set(
        "Enemies/1/actions",
        json!([{ "skillId": 1, "rating": 5, "conditionType": 1, "conditionParam1": 1 }]),
    );
    let hits = [game.clone(), game.mv()].map(|game| {
        let mut fight = game.fight();
        [(); 3].map(|()| fight.idle().seen("damaged", "actor").len())
    });
    assert_eq!(hits, [[2, 0, 0], [0, 2, 0]]);
}

#[test]
fn auto_battle_weighs_an_attack_that_is_also_learnt_twice() {
    let game = Game::new()
        .set("Skills/3/damage/formula", "a.atk")
        .with_traits("Actors/1", &[(62, 0, 0.0)]);
    let arts = |game: &Game| {
        how_often(game, |fight| {
            fight.idle().seen("skill_used", "skill") == ["skill_3"]
        })
    };
    let (once, twice) = (
        arts(&game),
        arts(&game.set("Classes/1/learnings/1", json!({ "level": 1, "skillId": 1 }))),
    );
    assert!(
        (260..340).contains(&once) && (165..235).contains(&twice),
        "{once} {twice}"
    );
}

#[test]
fn tp_builds_with_damage_and_pays_for_skills() {
    let game = Game::new()
        .slimes_attack()
        .set("System/partyMembers", json!([1]))
        .set("Skills/3/tpCost", 8)
        .set("Skills/1/tpGain", 3)
        .with_traits("Actors/1", &[(62, 3, 0.0)]);
    let mut fight = game.fight();
    assert!(
        fight
            .battle
            .check(&Command::use_skill_on(HERO, "skill_3", SLIMES[0]))
            .is_err()
    );
    assert_eq!(
        fight
            .round("skill_1", SLIMES[0])
            .battle
            .actor(HERO)
            .unwrap()
            .resource("tp"),
        11
    );
}

#[test]
fn with_time_progress_turns_go_by_the_root_of_agility() {
    let game = Game::new()
        .set("System/battleSystem", 2)
        .set("Enemies/1/params/0", 90_000)
        .set("Skills/3/damage/type", 0);
    let mut battle = game.fight().battle;
    (0..360).for_each(|_| battle.step_turn(&mut ()));
    let [hero, friend, slime] =
        [HERO, FRIEND, SLIMES[0]].map(|id| battle.actor(id).unwrap().turns());
    assert!(
        hero.abs_diff(210) <= 2 && friend.abs_diff(110) <= 2 && slime.abs_diff(20) <= 1,
        "{hero} {friend} {slime}"
    );
}

#[test]
fn only_a_random_encounter_has_first_strikes_and_an_escape() {
    let folder = Game::new().slimes_attack().saved();
    assert!(
        Fight::new(&load(folder.path()).unwrap(), 1)
            .battle
            .check(&Command::use_skill(HERO, "escape"))
            .is_err()
    );
    std::fs::write(
        folder.path().join("data/MapInfos.json"),
        r#"[null, { "name": "Field" }]"#,
    )
    .unwrap();
    std::fs::write(
        folder.path().join("data/Map001.json"),
        r#"{ "encounterList": [{ "troopId": 1, "weight": 5 }] }"#,
    )
    .unwrap();
    let rules = load(folder.path()).unwrap();
    let count = |is_so: fn(Fight) -> bool| {
        (0..2_000)
            .filter(|&seed| is_so(Fight::new(&rules, seed)))
            .count()
    };
    let (early, late) = (
        count(|fight| fight.has(SLIMES[1], "off_balance")),
        count(|fight| fight.has(FRIEND, "off_balance")),
    );
    assert!(
        (70..130).contains(&early) && (35..80).contains(&late),
        "{early} {late}"
    );
    assert!(
        Fight::new(&rules, 1)
            .round("escape", "")
            .battle
            .outcome()
            .is_some()
    );
}

#[test]
fn a_win_pays_every_member_all_the_exp() {
    let game = Game::new()
        .set("Enemies/1/exp", 30)
        .set("Enemies/1/gold", 4)
        .set("Items/1", json!({ "name": "Jelly" }));
    let mut campaign = Campaign::new(
        &game
            .set(
                "Enemies/1/dropItems",
                json!([{ "kind": 1, "dataId": 1, "denominator": 1 }]),
            )
            .rules(),
        1,
    );
    campaign
        .apply(PartyCommand::start_battle("troop_1"))
        .unwrap();
    while let Some(actor) = campaign
        .battle()
        .and_then(|battle| Some(battle.waiting_for()?.id().to_owned()))
    {
        campaign.apply(Command::auto(&actor)).unwrap();
    }
    assert_eq!(
        Vec::from_iter(campaign.members().map(|own| own.level())),
        [2, 2]
    );
    assert_eq!([campaign.currency("gold"), campaign.item("item_1")], [8, 2]);
}

#[test]
fn one_who_resists_death_fights_on_at_0_hp_until_that_ends() {
    let state = json!({ "name": "Undying", "autoRemovalTiming": 2, "minTurns": 3, "maxTurns": 3, "traits": traits(&[(14, 1, 0.0)]) });
    let mut fight = giving_state()
        .set("States/3", state)
        .set("Skills/1/damage/formula", "70")
        .fight();
    fight
        .round("skill_3", SLIMES[0])
        .round("skill_1", SLIMES[0]);
    assert_eq!(
        (
            fight.seen("damaged", "amount"),
            fight.hp(SLIMES[0]),
            fight.seen("downed", "actor").len()
        ),
        (vec![json!(70)], 0, 0)
    );
    assert_eq!(fight.idle().seen("downed", "actor"), [SLIMES[0]]);
}
