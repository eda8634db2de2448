//! Tile maps: walls, costs, occupancy, sight, paths and pushes.

use affray::pack::{Tile, TileMap};

use super::{hero, runners};
use crate::support::{Dice, Fight};

/// Rows are separated by spaces. `=` is a wall that can be seen over, and `"` a thicket that cannot.
fn on_map(rows: &str, lineup: &str, keys: &str) -> Fight {
    let pack = runners("rat:2 pal:1")
        + "skills.lob = { effect = 'physical', needs_sight = false }
           skills.bomb = { effect = 'physical', blast = { radius = 2, side = 'enemy' } }
           actors.frail.stats.max_hp = 1"
        + &hero(&format!("skills = ['hit', 'lob', 'bomb']\n{keys}"));
    let tiles = [
        ("=", Tile::new().wall(true).blocks_sight(false)),
        ("\"", Tile::new().cost(1.5).blocks_sight(true)),
    ];
    Fight::staged(lineup, &pack, |encounter| {
        encounter.map = Some(TileMap::new().rows(rows.replace(' ', "\n")).tiles(tiles));
    })
}

fn tiles(fight: &Fight) -> String {
    let tiles = fight.battle.legal_actions().unwrap().tiles;
    let tiles: Vec<_> = tiles
        .iter()
        .map(|tile| format!("{},{}", tile.x, tile.y))
        .collect();
    tiles.join(" ")
}

/// The tiles that the hero's AI stepped onto in one turn.
fn path(fight: &mut Fight) -> String {
    let paths = fight.act("hero auto").words("moved", "path");
    paths
        .replace(".0", "")
        .replace("],[", " ")
        .replace(['[', ']'], "")
}

fn sees(fight: &Fight, target: &str) -> bool {
    let option = fight.battle.legal_actions().unwrap().skills.remove(0);
    option.targets.iter().any(|seen| seen == target)
}

#[test]
fn a_game_can_read_the_map() {
    let fight = on_map(".~# =\".", "hero@0,0 vs rat@2,1", "");
    let terrain = fight.battle.view().terrain().unwrap();
    assert_eq!(
        (terrain.width(), terrain.height(), terrain.tile(3, 0)),
        (3, 2, None)
    );
    let tile = |(x, y)| {
        terrain
            .tile(x, y)
            .map(|tile| (tile.symbol, tile.cost, tile.wall, tile.blocks_sight))
            .unwrap()
    };
    assert_eq!(
        [(1, 0), (2, 0), (0, 1), (1, 1)].map(tile),
        [
            ('~', 2.0, false, false),
            ('#', 1.0, true, true),
            ('=', 1.0, true, false),
            ('"', 1.5, false, true)
        ]
    );
}

#[test]
fn a_step_goes_along_a_row_or_column_and_costs_the_tile_entered() {
    let mut fight = on_map(".~.. .#.. ....", "hero@0,0 vs rat@3,2", "movement = 3");
    assert_eq!(tiles(&fight), "0,1 1,0 0,2 2,0 1,2");
    assert_eq!(fight.refuse("hero move 2,1").code(), "too_far");
    fight.play("hero move 1,0");
    assert_eq!(tiles(&fight), "0,0 2,0");
}

#[test]
fn nobody_stands_in_a_wall_off_the_map_between_tiles_or_on_another() {
    let mut fight = on_map(".#. ...", "hero@0,0 vs rat@0,1", "movement = 9");
    for (to, reason) in [
        ("1,0", "it is inside a wall"),
        ("-1,0", "it is off the map"),
        ("0.5,1", "on a map, a position is two whole numbers"),
        ("0,1", "someone else is there"),
    ] {
        for command in ["hero move", "host teleport hero"] {
            let refusal = fight.refuse(&format!("{command} {to}"));
            assert_eq!(refusal.code(), "cannot_stand_there");
            assert!(refusal.to_string().ends_with(reason), "{refusal}");
        }
    }
}

#[test]
fn a_path_leads_through_allies_and_the_downed_but_not_enemies() {
    let mut fight = on_map(
        "......",
        "hero@0,0 pal@1,0 vs frail@3,0 rat@5,0",
        "movement = 9",
    );
    assert_eq!(tiles(&fight), "2,0");
    fight.act("hero hit frail");
    assert_eq!(tiles(fight.wait_for("hero")), "2,0 3,0 4,0");
}

#[test]
fn copies_of_a_member_take_the_nearest_free_tiles() {
    let fight = Fight::encounter(
        &(runners("rat:1")
            + "[encounters.e]
           map = '.#...'
           teams = [
             { id = 'red', members = [{ actor = 'rat', count = 2, at = [2, 0] }] },
             { id = 'blue', members = [{ actor = 'dummy', at = [3, 0] }] },
           ]"),
    );
    assert_eq!(
        ["rat#1", "rat#2", "dummy"].map(|id| fight.at(id)[0]),
        [2.0, 4.0, 3.0]
    );
}

#[test]
fn the_ai_walks_round_a_wall_over_several_turns() {
    let mut fight = on_map(
        ".#. .#. ...",
        "hero@0,0 vs rat@2,0",
        "range = 1\nmovement = 3",
    );
    assert_eq!(
        [(); 3].map(|()| path(&mut fight)),
        ["0,1 0,2 1,2", "2,2 2,1", ""]
    );
    assert_eq!(fight.hp("rat"), 80);
}

#[test]
fn the_ai_takes_the_cheapest_way_and_not_the_shortest() {
    let mut fight = on_map(
        ".~~~.. .....#",
        "hero@0,0 vs rat@5,0",
        "range = 1\nmovement = 9",
    );
    assert_eq!(path(&mut fight), "0,1 1,1 2,1 3,1 4,1 4,0");
}

#[test]
fn the_ai_stops_short_of_a_tile_that_an_ally_holds() {
    let mut fight = on_map(
        "......",
        "hero@0,0 pal@2,0 vs rat@5,0",
        "range = 1\nmovement = 2",
    );
    assert_eq!([(); 2].map(|()| path(&mut fight)), ["1,0", "2,0 3,0"]);
}

#[test]
fn with_no_way_through_the_ai_gets_as_near_as_it_can() {
    let mut fight = on_map("...#.", "hero@0,0 vs rat@4,0", "range = 1\nmovement = 9");
    assert_eq!([(); 2].map(|()| path(&mut fight)), ["1,0 2,0", ""]);
}

#[test]
fn an_archer_steps_out_for_a_clear_shot() {
    let mut fight = on_map(
        ".#... .....",
        "hero@0,0 vs rat@4,1",
        "range = 9\nmovement = 9",
    );
    assert_eq!((path(&mut fight), fight.hp("rat")), ("0,1".into(), 90));
}

#[test]
fn towards_ends_beside_the_target_and_away_as_far_off_as_it_can() {
    let end = |motion| {
        let keys = format!("movement = {{ rate = 4, before.motion = '{motion}' }}");
        let mut fight = on_map(".....", "hero@2,0 vs rat@4,0", &keys);
        path(&mut fight)
    };
    assert_eq!(["towards", "away"].map(end), ["3,0", "1,0 0,0"]);
}

#[test]
fn sight_is_blocked_by_tiles_between_and_never_by_actors() {
    for (row, is_seen) in [
        (".#.", false),
        (".=.", true),
        (".\".", false),
        ("\".\"", true),
    ] {
        assert_eq!(
            sees(&on_map(row, "hero@0,0 vs rat@2,0", ""), "rat"),
            is_seen,
            "{row}"
        );
    }
    assert!(sees(
        &on_map("...", "hero@0,0 vs frail@1,0 rat@2,0", ""),
        "rat"
    ));
}

#[test]
fn a_corner_blocks_sight_only_between_two_walls() {
    assert!(sees(&on_map(".# ..", "hero@0,0 vs rat@1,1", ""), "rat"));
    assert!(!sees(&on_map(".# #.", "hero@0,0 vs rat@1,1", ""), "rat"));
}

#[test]
fn a_skill_may_do_without_sight() {
    let mut fight = on_map(".#.", "hero@0,0 vs rat@2,0", "");
    assert_eq!(
        fight.refuse("hero hit rat").to_string(),
        "`hit` does not reach `rat`: it is out of sight"
    );
    assert_eq!(fight.act("hero lob rat").count("damaged"), 1);
}

#[test]
fn whoever_is_seen_sees_back() {
    const SIDE: i64 = 6;
    let mut dice = Dice::new(5);
    let mut row = || {
        (0..SIDE)
            .map(|_| if dice.roll(4) == 0 { '"' } else { '.' })
            .collect::<String>()
    };
    let rows: Vec<_> = (0..SIDE).map(|_| row() + ".").collect();
    let start = on_map(&rows.join(" "), "hero@6,0 vs rat@6,1", "");
    let sight = |from: i64, to: i64| {
        let mut battle = start.battle.clone();
        for (actor, tile) in [("hero", from), ("rat", to)] {
            let to = [(tile % SIDE) as f64, (tile / SIDE) as f64];
            battle
                .apply(&affray::Command::teleport(actor, to), &mut ())
                .unwrap();
        }
        battle
            .check(&affray::Command::use_skill_on("hero", "hit", "rat"))
            .is_ok()
    };
    let mut seen = [0, 0];
    for (from, to) in (0..SIDE * SIDE).flat_map(|from| (0..from).map(move |to| (from, to))) {
        assert_eq!(sight(from, to), sight(to, from), "tiles {from} and {to}");
        seen[usize::from(sight(from, to))] += 1;
    }
    assert!(seen[0] > 100 && seen[1] > 100, "{seen:?}");
}

#[test]
fn a_wall_shelters_from_a_blast() {
    let mut fight = on_map("...#. .....", "hero@0,0 vs rat@2,0 frail@4,0 pal@2,1", "");
    assert_eq!(
        fight.act("hero bomb rat").words("damaged", "target"),
        "rat pal"
    );
}

#[test]
fn a_push_ends_before_a_wall_an_actor_or_the_edge() {
    let pushed = |row, others| {
        let mut fight = on_map(row, &format!("hero@0,0 vs rat@1,0 {others}"), "recoil = 3");
        fight.act("hero hit rat");
        fight.at("rat")[0]
    };
    assert_eq!(pushed("..~~..", ""), 4.0);
    assert_eq!(pushed("...=..", ""), 2.0);
    assert_eq!(pushed("......", "pal@2,0"), 1.0);
    assert_eq!(pushed("....", ""), 3.0);
}

#[test]
fn a_push_does_not_squeeze_between_two_walls() {
    let pushed = |rows| {
        let mut fight = on_map(rows, "hero@0,0 vs rat@1,1", "recoil = 1");
        fight.act("hero hit rat");
        fight.at("rat")
    };
    assert_eq!(
        [pushed("... ..# ..."), pushed("... ..# .#.")],
        [[2.0, 2.0], [1.0, 1.0]]
    );
}

#[test]
fn the_ai_walks_round_what_it_cannot_cross_in_one_move() {
    for (rows, others, keys) in [
        ("...~.. ......", "", "movement = 1"),
        ("...... ......", " pal@4,0", "movement = 1"),
        ("...... ......", " pal@4,0 pal@3,0", "movement = 2"),
        (
            "..~~~. ..~~~. ......",
            "",
            "movement = 2\nstats.move_percent = -50",
        ),
    ] {
        let mut fight = on_map(
            rows,
            &format!("hero@5,0{others} vs rat@0,0"),
            &format!("range = 1\n{keys}"),
        );
        let hits: usize = (0..9)
            .map(|_| fight.act("hero auto").count("damaged"))
            .sum();
        assert!(
            hits > 0,
            "{rows}{others}: it stays at {:?}",
            fight.at("hero")
        );
    }
}

#[test]
fn the_ai_queues_where_there_is_no_way_round() {
    let mut fight = on_map(
        "......",
        "hero@5,0 pal@2,0 vs rat@0,0",
        "range = 1\nmovement = 1",
    );
    (0..4).for_each(|_| _ = fight.act("hero auto"));
    assert_eq!(fight.at("hero"), [3.0, 0.0]);
}
