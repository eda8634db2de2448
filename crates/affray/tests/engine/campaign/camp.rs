//! Skills, items and statuses outside battle.

use affray::campaign::Campaign;

use super::Game;
use super::game::rules;

const PACK: &str = "
    party.max_active = 2
    party.max_roster = 4
    party.members = [{ actor = 'hero', hp = 20, pp.zap = 1 }, { actor = 'cleric', hp = 25 }]
    party.reserves = [{ actor = 'squire', hp = 0 }, { actor = 'rat', hp = 1 }]
    party.goods.items = { potion = 2, feather = 1, net = 1, key = 1, antidote = 1, ether = 1, herb = 1, tonic = 1, brew = 1 }
    items.antidote = { effect = 'cleanse', statuses = ['venom'] }
    items.herb = { effect = 'cleanse', chance = 50 }
    items.ether = { effect = 'resource', resource = 'mp', amount = 2 }
    items.tonic = { effect = 'restore_pp', amount = 2 }
    items.brew = { effect = 'buff', applies = ['rage'] }
    skills.chant = { effect = 'heal', amount = 3, target = 'all_allies', cooldown = 5, turn_fraction = 3 }
    skills.bless = { effect = 'buff', applies = ['rage'], cost.mp = 1 }
    skills.call = { effect = 'summon', summon = 'rat' }";

#[test]
fn a_heal_costs_what_it_does_in_battle() {
    let mut game = Game::new(PACK);
    assert_eq!(
        game.play("cleric mend hero").log().only("healed"),
        ["healed cleric mend hero 8"]
    );
    game.play("cleric mend rat; cleric mend hero");
    assert_eq!((game.who("hero").hp(), game.who("rat").hp()), (36, 9));
    assert_eq!(
        (game.who("cleric").resource("mp"), game.pp("cleric", "mend")),
        (1, Some(1))
    );
    assert_eq!(
        game.refuse("cleric mend hero"),
        "cannot_afford: `mend` costs 3 mp, and `cleric` has 1"
    );
    assert!(game.battle().is_none());
}

#[test]
fn an_item_comes_out_of_the_bag() {
    let mut game = Game::new(PACK);
    assert_eq!(
        game.play("hero item potion hero"),
        ["goods_changed amount=1 delta=-1 id=potion kind=item"]
    );
    assert_eq!(game.who("hero").hp(), 40);
    game.play("rat item potion hero");
    assert_eq!(
        game.refuse("hero item potion cleric"),
        "out_of_stock: the team has no `potion`"
    );
}

#[test]
fn items_revive_cure_and_restore() {
    let mut game = Game::new(PACK);
    game.play(
        "hero item feather squire; hero item tonic hero; cleric mend hero; hero item ether cleric",
    );
    assert_eq!(
        (
            game.who("squire").hp(),
            game.pp("hero", "zap"),
            game.who("cleric").resource("mp")
        ),
        (7, Some(3), 9)
    );
    game.play("host apply venom rat; host apply venom hero 2; hero item antidote rat");
    assert_eq!(
        (game.statuses("rat"), game.statuses("hero")),
        (vec![], vec![("venom", Some(2))])
    );
    assert_eq!(game.who("hero").hp(), 28, "nothing ticks outside battle");
    game.play("host remove venom hero");
    assert_eq!(game.statuses("hero"), []);
}

#[test]
fn a_skill_for_all_allies_reaches_the_active_with_no_charging_or_cooldown() {
    let mut game = Game::new(PACK);
    game.play("teach cleric chant; cleric chant; cleric chant");
    assert_eq!(
        ["hero", "cleric", "rat"].map(|id| game.who(id).hp()),
        [26, 30, 1]
    );
}

#[test]
fn what_would_change_nothing_that_lasts_is_refused_and_costs_nothing() {
    let mut game = Game::new(PACK);
    game.play("teach cleric bless; teach cleric call; rest hero");
    for (line, refusal) in [
        ("hero roar", "no_effect: `roar` would do nothing now"),
        (
            "cleric bless hero",
            "no_effect: `bless` would do nothing now",
        ),
        (
            "hero item brew hero",
            "no_effect: `brew` would do nothing now",
        ),
        (
            "hero item antidote hero",
            "no_effect: `antidote` would do nothing now",
        ),
        (
            "hero item ether cleric",
            "no_effect: `ether` would do nothing now",
        ),
        (
            "hero item tonic hero",
            "no_effect: `tonic` would do nothing now",
        ),
        ("hero item key", "no_effect: `key` would do nothing now"),
        ("hero run", "no_effect: `run` would do nothing now"),
        ("cleric call", "no_effect: `call` would do nothing now"),
        (
            "host apply rage hero",
            "no_effect: `rage` would do nothing now",
        ),
        (
            "squire item potion cleric",
            "member_downed: `squire` is downed",
        ),
        (
            "hero item potion squire",
            "invalid_target: `squire` cannot be the target: it is downed",
        ),
        ("hero capture rat", "no_battle: no battle is on"),
    ] {
        assert_eq!(game.refuse(line), refusal);
    }
    for line in [
        "hero item potion hero",
        "hero hit cleric",
        "hero item net rat",
    ] {
        assert!(game.refuse(line).starts_with("invalid_target"), "{line}");
    }
}

#[test]
fn a_chance_that_does_not_come_up_still_spends_the_item() {
    let rules = rules(PACK);
    let cured = (0..40).filter(|&seed| {
        let mut game = Game(Campaign::new(&rules, seed));
        game.play("host apply venom hero; hero item herb hero");
        assert_eq!(game.item("herb"), 0);
        game.statuses("hero").is_empty()
    });
    assert!((10..=30).contains(&cured.count()));
}

#[test]
fn the_packs_schedule_plays_no_part() {
    for schedule in ["kind = 'phases'", "kind = 'charge_time'", "kind = 'clock'"] {
        let mut game = Game::new(&format!("rules.schedule.{schedule}\n{PACK}"));
        game.play("cleric mend hero; hero item feather squire");
        assert_eq!((game.who("hero").hp(), game.who("squire").hp()), (28, 7));
    }
}

#[test]
fn a_members_stats_count_its_lasting_statuses() {
    let mut game = Game::new(
        "party.members = ['ox']
         party.goods.items.stew = 3
         actors.ox.stats = { max_hp = 40, atk = 5 }
         statuses.fed = { duration = 'battle', persistent = true, modifiers = { max_hp = 25, atk = '+40%' } }
         items.stew = { effect = 'heal', amount = 90 }",
    );
    let figures = |game: &Game| {
        (
            game.who("ox").hp(),
            game.who("ox").max_hp(),
            game.who("ox").stat("atk"),
        )
    };
    game.0
        .apply(affray::Command::apply_status("ox", "fed", None))
        .unwrap();
    assert_eq!(figures(&game), (40, 65, 7));
    game.0
        .apply(affray::Command::use_item_on("ox", "stew", "ox"))
        .unwrap();
    assert_eq!(figures(&game), (65, 65, 7));
    game.0
        .apply(affray::Command::remove_status("ox", "fed"))
        .unwrap();
    assert_eq!(figures(&game), (40, 40, 5));
}
