//! Routes, and the habits of the player who takes them.

use affray::Ruleset;
use affray_lab::{FindingKind, Lab, Lineup, Playthrough};

use crate::support::*;

fn kennel(route: &str) -> Ruleset {
    rules(&format!("{KENNEL}\n[routes.main]\n{route}"))
}

fn play(route: &str) -> Playthrough {
    Lab::new()
        .battles(8)
        .playthrough(&kennel(route), None, &Lineup::new())
        .unwrap()
}

fn kinds(found: &Playthrough) -> Vec<(FindingKind, &str)> {
    found
        .findings
        .iter()
        .map(|own| (own.kind, own.about.as_str()))
        .collect()
}

#[test]
fn each_stop_tells_how_the_party_comes_to_it() {
    let found =
        play("stops = ['rat', 'rat', { rest = true }, { gift.items.bone = 2 }, { join = 'bear' }]");
    let arrivals = Vec::from_iter(
        found
            .stops
            .iter()
            .map(|row| (row.level, row.hp, row.currencies.get("gold").copied())),
    );
    assert_eq!(
        arrivals[..4],
        [
            (1.0, 1.0, None),
            (1.0, 0.6, Some(4.0)),
            (2.0, 0.428, Some(8.0)),
            (2.0, 1.0, Some(8.0))
        ]
    );
    assert_eq!(
        (found.stops[5].stock["bone"], found.finished.rate),
        (2.0, 1.0)
    );
    assert_eq!(
        (found.stops[0].hp_lost, found.battles, found.turns),
        (0.4, 16, 80)
    );
}

#[test]
fn whoever_is_below_the_line_is_healed_until_it_is_not() {
    let after = |line: u32| {
        let found = play(&format!(
            "heal_below = {line}\nstops = [{{ gift.items.bone = 5 }}, 'rat']"
        ));
        (found.stops[2].hp, found.stops[2].stock["bone"])
    };
    assert_eq!(
        [after(60), after(61), after(100)],
        [(0.6, 5.0), (0.933, 4.0), (1.0, 3.0)]
    );
}

#[test]
fn skills_heal_before_items_for_as_long_as_they_can_be_paid_for() {
    let rules = kennel("heal_below = 100\nstops = [{ gift.items.bone = 5 }, 'rat']");
    let licking = [
        "skills.lick={ effect = 'heal', amount = 3, cost.spit = 1 }",
        "actors.dog.skills=['bite', 'lick']",
        "actors.dog.resources.spit.max=1",
    ];
    let found = Lab::new()
        .battles(1)
        .playthrough(&rules.with(licking).unwrap(), None, &Lineup::new())
        .unwrap();
    let end = &found.stops[2];
    assert_eq!(
        (end.hp, end.resources["spit"], end.stock["bone"]),
        (1.0, 0.0, 4.0)
    );
}

#[test]
fn it_buys_its_stock_and_then_the_best_piece_that_it_can_afford() {
    let after = |gold: u32| {
        let found = play(&format!(
            "stock.bone = 2\nheal_below = 0\nstops = [{{ gift.currencies.gold = {gold} }}, {{ visit = 'shop' }}, 'rat']"
        ));
        (
            found.stops[2].currencies.get("gold").copied(),
            found.stops[1].shortfall,
            found.stops[2].hp_lost,
        )
    };
    // Two bites of 6, less its defense, of 30 HP.
    assert_eq!(after(16), (Some(1.0), 0.0, 0.2));
    assert_eq!(after(9), (Some(1.0), 8.0, 0.334));
    assert_eq!(after(4), (Some(1.0), 11.0, 0.4));
}

#[test]
fn it_neither_buys_nor_misses_a_piece_that_raises_nothing() {
    let found = play(
        "stops = [{ gift.currencies.gold = 9 }, { visit = 'stall' }, 'rat']
         [places.stall]
         shop = { wand = 1, pebble = 500 }
         [equipment.wand]
         slot = 'paw'
         modifiers.matk = 4
         [equipment.pebble]
         slot = 'tail'",
    );
    assert_eq!(
        (found.stops[2].currencies["gold"], found.stops[1].shortfall),
        (9.0, 0.0)
    );
}

#[test]
fn it_wears_the_best_that_it_finds_unless_it_may_not() {
    let route = "stops = [{ gift.equipment = { collar = 1, spikes = 1 } }, 'rat']";
    assert_eq!(
        Vec::from_iter(play(route).stops[1].stock.keys()),
        ["collar"]
    );
    assert_eq!(
        play(&format!("equips = false\n{route}")).stops[1]
            .stock
            .len(),
        2
    );
    let rules = kennel(route)
        .with(["equipment.spikes.worn_by=['bear']"])
        .unwrap();
    let found = Lab::new()
        .battles(1)
        .playthrough(&rules, None, &Lineup::new())
        .unwrap();
    assert_eq!(Vec::from_iter(found.stops[1].stock.keys()), ["spikes"]);
}

#[test]
fn an_inn_is_paid_for_only_when_it_is_needed_and_can_be() {
    let found = play(
        "stops = [{ visit = 'inn' }, 'rat', { id = 'broke', visit = 'inn' }, 'rat', { visit = 'inn' }]",
    );
    assert_eq!(kinds(&found), [(FindingKind::ShortOfGold, "broke")]);
    assert_eq!(
        (
            found.stops[3].hp,
            found.stops[5].hp,
            found.stops[5].currencies["gold"]
        ),
        (0.6, 1.0, 3.0)
    );
}

#[test]
fn it_grinds_where_it_last_roamed_until_it_wins() {
    // The bear bites eight times, which takes level 3, and that four rats in all.
    let found = play("grind = 1\nstops = [{ roam = 'cellar', fights = 1 }, 'bear']");
    let bear = &found.stops[1];
    assert_eq!(
        (
            bear.first_try.rate,
            bear.passed,
            bear.grinding,
            bear.defeats
        ),
        (0.0, 1.0, 3.0, 3.0)
    );
    assert_eq!(
        kinds(&found),
        [(FindingKind::Wall, "bear"), (FindingKind::Grinding, "bear")]
    );
    assert_eq!(found.stops[2].level, 3.0);
}

#[test]
fn with_nowhere_to_grind_it_gives_up_after_its_retries() {
    let found = play("retries = 4\nstops = ['bear', 'rat']");
    assert_eq!(
        (
            found.stops[0].defeats,
            found.stops[1].reached,
            found.finished.rate
        ),
        (5.0, 0, 0.0)
    );
}

#[test]
fn steps_and_weights_give_the_fights_that_they_say() {
    let rules = kennel("stops = [{ roam = 'cellar', steps = 1000 }]");
    let rules = rules
        .with([
            "places.cellar.encounters={ rat = 1, bear = 3 }",
            "actors.dog.stats.atk=99",
        ])
        .unwrap();
    let found = Lab::new()
        .battles(20)
        .playthrough(&rules, None, &Lineup::new())
        .unwrap();
    assert_near(found.stops[0].fights, 100.0, 3.0);
    assert_near(found.stops[1].currencies["gold"], 25.0 * 4.0, 12.0);
    assert_eq!(kinds(&found), [(FindingKind::Trivial, "cellar")]);
}

#[test]
fn the_figures_are_the_same_on_any_threads_and_in_parts() {
    let rules = valley(&[]);
    let play = |lab: Lab| {
        lab.playthrough(&rules, Some("main"), &Lineup::new())
            .unwrap()
    };
    let whole = play(Lab::new().battles(60).threads(1));
    assert_eq!(whole, play(Lab::new().battles(60).threads(5)));

    let stored = serde_json::to_string(&play(Lab::new().battles(25).seed(35))).unwrap();
    let mut sum: Playthrough = serde_json::from_str(&stored).unwrap();
    sum.merge(&play(Lab::new().battles(35))).unwrap();
    assert_eq!(sum, whole);
    assert!(refusal(sum.merge(&whole)).ends_with("both hold the playthrough of seed 0"));
}

#[test]
fn a_balance_test_can_state_any_of_it() {
    let rules = kennel("grind = 1\nstops = [{ roam = 'cellar', fights = 1 }, 'bear']");
    let test = "tests.bear={ route = 'main', stop = 'bear', battles = 4, reached.min = 100, win_rate.min = 50, mean_level = [1, 2], hp_left.max = 70, grinding.max = 2, goods.gold.min = 4, short_of_gold.max = 0 }";
    let results = Lab::new().test(&rules.with([test]).unwrap(), &[]).unwrap();
    let found = Vec::from_iter(
        results.tests[0]
            .expectations
            .iter()
            .map(|own| (own.measure.as_str(), own.value.unwrap(), own.passed)),
    );
    let expected = [
        ("reached", 100.0, true),
        ("win_rate", 0.0, false),
        ("short_of_gold", 0.0, true),
        ("mean_level", 1.0, true),
        ("hp_left", 60.0, true),
        ("grinding", 3.0, false),
        ("goods.gold", 4.0, true),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_mistake_in_a_route_is_named_with_its_place() {
    let cases = [
        (
            "routes.a.stops = ['rta']",
            "unknown encounter `rta`; did you mean `rat`?",
        ),
        (
            "routes.a.stops = [{ roam = 'cellar' }]",
            "give `fights` or `steps`",
        ),
        (
            "routes.a.stops = [{ roam = 'inn', fights = 1 }]",
            "`inn` has no `encounters`",
        ),
        (
            "routes.a.stops = ['rat', { visit = 'cellar' }]",
            "`cellar` has no `shop` and no `inn`",
        ),
        (
            "routes.a.stops = [{ fight = 'rat', rest = true }]",
            "give exactly one of",
        ),
        (
            "routes.a.stops = [{ rest = true }]",
            "a route needs a stop with a `fight`",
        ),
        (
            "routes.a.stops = [{ roam = 'cellar', steps = 1000000 }]",
            "this comes to 100000 fights",
        ),
        ("places.a.shop.bones = 1", "did you mean `bone`?"),
        ("currencies.gems = {}", "say which is paid here"),
        (
            "routes.a.stops = ['rat', 'rat']\ntests.t = { route = 'a', stop = 'rat', reached.min = 1 }",
            "2 stops of `a` are called `rat`",
        ),
        ("tests.rat.grinding.max = 1", "a `route`"),
    ];
    for (mistake, expected) in cases {
        let message = refusal(Ruleset::from_toml(format!("{KENNEL}\n{mistake}")));
        assert!(message.contains(expected), "{message}");
    }
    let crowded = kennel("stops = ['rat', { join = 'bear' }, { join = 'rat' }]");
    assert_eq!(
        refusal(Lab::new().playthrough(&crowded, None, &Lineup::new())),
        "at stop 3 of `main`, `rat`: the roster is full: it holds 2"
    );
    assert!(
        refusal(Lab::new().playthrough(&crowded, Some("mian"), &Lineup::new()))
            .ends_with("did you mean `main`?")
    );
}

#[test]
fn a_defeat_has_no_say_in_the_dice_of_later_fights() {
    let route = "routes.main.stops = ['fight', { rest = true }, 'fight', { rest = true }, 'fight']";
    let rules = rules(&format!("{SHOOTOUT}\n{route}"));
    let found = Lab::new()
        .playthrough(&rules, None, &Lineup::new())
        .unwrap();
    for stop in [0, 2, 4] {
        assert_near(found.stops[stop].first_try.rate, odds(30.0), 0.05);
    }
}

#[test]
fn stored_playthroughs_of_format_1_open_whole_and_newer_ones_are_refused() {
    let mut stored: serde_json::Value = include_str!("../fixtures/format-1/playthrough.json")
        .parse()
        .unwrap();
    let read: Playthrough = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::json!(read.tally), stored["tally"]);
    assert_eq!((read.playthroughs, read.stops[0].reached), (4, 4));
    stored["tally"]["format"] = 2.into();
    assert!(refusal(serde_json::from_value::<Playthrough>(stored)).contains("newer version"));
}
