//! Tiles that give something, effects that change them, and what the AI makes of the ground.

use affray::Battle;
use affray::pack::TileMap;

use super::hero;
use crate::support::Fight;

const TILES: &str = "
    rules.tiles.f = { name = 'Fire', statuses = ['scorched'] }
    rules.tiles.h = { height = 2 }
    rules.tiles.p = { only = ['flying'] }
    rules.tiles.w = { modifiers.def = 4 }
    statuses.scorched = { duration = 'battle', tick_hp = -5 }
    skills.stab = { effect = 'physical', power = 10, range = 1 }
    actors.post = { stats.max_hp = 100, skills = ['stab'], movement.before = false }
";

fn on(map: &str, lineup: &str, pack: &str) -> Fight {
    Fight::staged(lineup, &format!("{TILES}{pack}"), |encounter| {
        encounter.map = Some(TileMap::new().rows(map.replace(' ', "\n")));
    })
}

fn walker(rate: i32) -> String {
    hero(&format!("skills = ['stab']\nmovement = {rate}"))
}

#[test]
fn a_tile_gives_its_status_for_just_as_long_as_one_stands_on_it() {
    let mut fight = on("f.f...", "hero@0,0 vs post@5,0", &walker(3));
    assert_eq!(
        (fight.hp("hero"), &*fight.statuses("hero")),
        (95, "scorched:battle")
    );
    assert_eq!(
        fight
            .play("hero move 3,0")
            .words("status_applied status_expired", "event"),
        "status_expired"
    );
    let immune = on(
        "f.",
        "hero@0,0 vs post@1,0",
        &hero("immune_to = ['scorched']"),
    );
    assert_eq!(immune.log.count("status_applied status_resisted"), 0);
}

#[test]
fn an_effect_lays_tiles_that_count_at_once_and_are_saved() {
    let pack = "skills.ignite = { effect = 'terrain', tile = 'f', amount = 1 }\nskills.wall_in = { effect = 'terrain', tile = '#', amount = 1 }".to_owned();
    let start = on(
        "..... .....",
        "hero@0,0 vs post@3,0",
        &(pack + &hero("skills = ['ignite', 'wall_in']")),
    );
    let drawn = |battle: &Battle| {
        let map = battle.view().terrain().unwrap();
        String::from_iter((0..10).map(|tile| map.tile(tile % 5, tile / 5).unwrap().symbol))
    };
    for (command, map, hp) in [
        ("hero ignite post", "..fff...f.", 95),
        ("hero wall_in post", "..#.#...#.", 100),
    ] {
        let mut fight = start.clone();
        fight.play(command);
        let loaded = Battle::load(fight.battle.ruleset(), &fight.battle.save()).unwrap();
        assert_eq!(
            (&*drawn(&fight.battle), &*drawn(&loaded), fight.hp("post")),
            (map, map, hp)
        );
    }
    assert_eq!(drawn(&start.battle), "..........");
}

#[test]
fn a_push_stops_at_ground_that_could_not_be_stepped_onto_and_a_pull_short_of_the_puller() {
    let pack = "skills.ram = { effect = 'push', amount = 9 }\nskills.hook = { effect = 'push', amount = -9 }\nskills.trade = { effect = 'exchange', side = 'any' }".to_owned()
        + &hero("skills = ['ram', 'hook', 'trade']");
    let after = |map, skill| {
        let mut fight = on(map, "hero@0,0 vs post@3,0", &pack);
        fight.play(&format!("hero {skill} post"));
        fight.at("post")[0]
    };
    assert_eq!(
        [".......", ".....p.", ".....h.", "...hh.."].map(|map| after(map, "ram")),
        [6.0, 4.0, 4.0, 6.0]
    );
    assert_eq!(
        ["hook", "trade"].map(|skill| after(".....", skill)),
        [1.0, 0.0]
    );
}

#[test]
fn a_move_on_a_plane_is_answered_step_by_step() {
    let pack = "rules.triggers = [{ before = 'step', of = 'enemy', within = 2, effect = 'cancel' }]\nskills.stab = { effect = 'physical', range = 1 }".to_owned();
    let mut fight = Fight::new("hero@0,0 vs dummy@6,1", &(pack + &walker(9)));
    fight.play("hero move 9,0");
    assert_eq!(fight.at("hero"), [5.0, 0.0]);
}

#[test]
fn the_ai_attacks_from_good_ground_and_not_from_bad() {
    let stands = |map| {
        let mut fight = on(map, "hero@0,1 vs post@2,1", &walker(4));
        fight.play("hero auto");
        fight.at("hero")
    };
    assert_eq!(stands("... ... ..."), [1.0, 1.0]);
    assert_eq!(stands("... ... ..w"), [2.0, 2.0]);
    assert_eq!(stands("... .f. ..f"), [2.0, 0.0]);
}

#[test]
fn the_ai_goes_round_a_threatened_tile_when_that_is_not_far() {
    let pack = "actors.trap = { stats.max_hp = 900, triggers = [{ on = 'step', of = 'enemy', within = 1, skill = 'stab' }] }".to_owned();
    let stabs = |map, rate| {
        let mut fight = on(
            map,
            "hero@0,1 vs trap@3,0 post@7,1",
            &(pack.clone() + &walker(rate)),
        );
        while fight.hp("post") == 100 {
            fight.act("hero auto");
        }
        fight.log.count("triggered")
    };
    assert_eq!(
        [2, 8].map(|rate| stabs("........ ........ ........", rate)),
        [0, 0]
    );
    assert_eq!(stabs("........ ........ ..###... ..###... ........", 2), 1);
}

#[test]
fn the_grounds_status_is_back_as_soon_as_a_timed_one_has_run_out() {
    let mut fight = on("f.", "hero@0,0 vs post@1,0", &walker(0));
    fight.play("host apply scorched hero 1");
    fight.pass(6);
    assert_eq!(
        (fight.hp("hero"), &*fight.statuses("hero")),
        (80, "scorched:battle")
    );
}

#[test]
fn nobody_is_put_on_ground_that_bars_it() {
    let pack = "skills.trade = { effect = 'exchange', side = 'any' }".to_owned()
        + &hero("skills = ['trade']\ntypes = ['flying']");
    let mut fight = on("ppp..", "hero@0,0 vs post@4,0", &pack);
    assert_eq!(
        fight.refuse("host teleport post 1,0").code(),
        "cannot_stand_there"
    );
    assert_eq!(fight.play("hero trade post").count("effect_failed"), 1);
    fight.play("host join red dummy");
    assert_eq!(fight.at("dummy"), [3.0, 0.0]);
}

#[test]
fn a_tile_that_stuns_ends_the_turn_and_one_that_springs_does_so_on_landing() {
    let pack = "rules.tiles.s.statuses = ['stun']
        rules.tiles.t.statuses = ['snared']
        statuses.snared = { duration = 1, triggers = [{ on = 'status_gained', effect = 'resource', resource = 'hp', amount = -7, to = 'self' }] }".to_owned() + &walker(1);
    assert_eq!(
        on(".s.", "hero@0,0 vs post@2,0", &pack)
            .play("hero auto")
            .count("damaged"),
        0
    );
    let mut fight = on(".t.", "hero@0,0 vs post@2,0", &pack);
    fight.play("hero move 1,0");
    assert_eq!(fight.hp("hero"), 93);
}

#[test]
fn an_aura_ends_when_it_is_suppressed_and_cannot_keep_itself_up() {
    let pack =
        "statuses.lit = { duration = 'battle', persistent = true, auras = [{ status = 'lit' }] }
        statuses.doused = { duration = 9, suppresses = ['lamp'] }
        abilities.lamp.auras = [{ status = 'lit' }]"
            .to_owned()
            + &hero("abilities = ['lamp']");
    let start = Fight::new("hero dummy vs post", &format!("{TILES}{pack}"));
    assert_eq!(start.statuses("dummy"), "lit:battle");
    for command in ["host apply doused hero", "host leave hero", "host end"] {
        let mut fight = start.clone();
        fight.play(command);
        assert_eq!(fight.statuses("dummy"), "", "{command}");
    }
}

#[test]
fn the_ai_stops_short_of_ground_that_hurts_and_crosses_it_in_one_move() {
    let mut fight = on("..ff....", "hero@0,0 vs post@7,0", &walker(3));
    let stops = [(); 2].map(|()| {
        fight.act("hero auto");
        fight.at("hero")[0]
    });
    assert_eq!((stops, fight.hp("hero")), ([1.0, 4.0], 100));
}

#[test]
fn a_status_cannot_spread_one_that_the_field_holds() {
    let pack = "statuses.cloud = { duration = 3, auras = [{ status = 'rain' }] }
        statuses.rain = { duration = 3, held_by = 'field' }";
    assert_eq!(
        crate::support::errors(pack),
        [
            "statuses.cloud.auras.0.status: this only works with a status that an actor holds, and not a team or the field"
        ]
    );
}

#[test]
fn a_radius_of_one_and_a_half_lays_the_diagonals_too() {
    let pack = "skills.ignite = { effect = 'terrain', tile = 'f', amount = 1.5 }".to_owned()
        + &hero("skills = ['ignite']");
    let mut fight = on("..... ..... .....", "hero@0,0 vs post@3,1", &pack);
    let laid = fight.play("hero ignite post").one("tiles_changed");
    assert_eq!(laid["at"].as_array().unwrap().len(), 9);
}

#[test]
fn a_push_that_is_stopped_short_is_a_collision_with_each_of_those_in_it() {
    let pack = "skills.ram = { effect = 'push', amount = 3, triggers = [{ on = 'collision', effect = 'physical', amount = '10 * event.amount' }] }".to_owned()
        + &hero("skills = ['ram']");
    for (map, others, lost) in [
        ("......", "dummy@5,0", [0, 0]),
        ("...#..", "dummy@5,0", [20, 0]),
        (".... ....", "dummy@0,1", [10, 0]),
        ("......", "dummy@2,0", [30, 30]),
    ] {
        let mut fight = on(map, &format!("hero@0,0 vs post@1,0 {others}"), &pack);
        let foreseen = fight.forecast("hero ram post")[0]
            .damage
            .map_or(0, |own| own.max);
        fight.play("hero ram post");
        assert_eq!(
            [100 - fight.hp("post"), 100 - fight.hp("dummy")],
            lost,
            "{map}"
        );
        assert_eq!(foreseen, i64::from(lost[0]));
    }
}

#[test]
fn a_formula_knows_who_is_in_sight() {
    let pack = "skills.glare = { effect = 'physical', amount = 'count(enemies, each.in_sight)', needs_sight = false }".to_owned() + &hero("skills = ['glare']");
    let glare = |map| {
        on(map, "hero@0,0 vs post@2,0 dummy@0,2", &pack)
            .play("hero glare post")
            .amounts()
    };
    assert_eq!([glare("... ... ..."), glare(".#. ... ...")], [[2], [1]]);
}

#[test]
fn the_ai_does_not_give_up_its_attack_for_better_ground() {
    let skill = "skills.shell = { effect = 'physical', power = 5, range = [2, 5], when = 'not has(winded)' }
        statuses.winded.duration = 1
        actors.brute = { stats = { max_hp = 100, atk = 9 }, skills = ['hit'] }";
    for (map, rule) in [
        (
            ".w....",
            "rules.triggers = [{ on = 'step', effect = 'buff', applies = ['winded'] }]",
        ),
        (
            ".x....",
            "rules.tiles.x = { modifiers.def = 4, statuses = ['winded'] }",
        ),
    ] {
        let pack = format!(
            "{skill}\n{rule}{}",
            hero("skills = ['shell']\nmovement = 3")
        );
        let mut fight = on(map, "hero@0,0 vs brute@4,0", &pack);
        assert_eq!(fight.play("hero auto").skills(), "shell");
    }
}

#[test]
fn one_who_falls_on_a_tile_does_not_take_its_modifiers_away() {
    let pack = "skills.slay.effect = 'down'".to_owned() + &hero("skills = ['slay']");
    let mut fight = on(".w.", "hero@0,0 vs post@1,0 dummy@2,0", &pack);
    assert_eq!(fight.actor("post").stat("def"), 4);
    fight.play("hero slay post; host leave post");
    assert_eq!(fight.actor("post").stat("def"), 0);
}
