//! Experience, levels, new skills and evolution.

use super::Game;

const PACK: &str = "
    items.moonstone = {}
    [actors.grub]
    name = 'Grub'
    stats = { max_hp = 10, atk = 1, initiative = 9 }
    growth = { max_hp = 4, atk = 0.5 }
    skills = ['hit']
    learns = { zap = 2, run = 9 }
    evolves = [{ into = 'pupa', level = 3 }]
    [actors.pupa]
    name = 'Pupa'
    stats.max_hp = 30
    skills = ['roar']
    evolves = [{ into = 'moth', item = 'moonstone' }, { into = 'wasp', level = 5, when = \"party.flag('hive') and max_hp > 20\", on_request = true }]
    [actors.moth]
    stats.max_hp = 25
    equipment = ['dagger']
    [actors.wasp]
    stats.max_hp = 40";

#[test]
fn experience_adds_up_to_levels_stats_and_skills() {
    let mut game = Game::party("grub", PACK);
    assert_eq!(
        game.play("xp grub 19; xp grub 0"),
        ["xp_gained actor=grub amount=19"]
    );
    game.play("fight fox; grub pass; fox zap grub; host end");
    assert_eq!(
        game.play("xp grub 4"),
        [
            "xp_gained actor=grub amount=4",
            "level_gained actor=grub level=2",
            "skill_learned actor=grub skill=zap"
        ]
    );
    let grub = game.who("grub");
    assert_eq!((grub.xp(), grub.xp_needed()), (3, Some(40)));
    assert_eq!((grub.hp(), grub.max_hp(), grub.stat("atk")), (9 + 4, 14, 1));
    assert!(
        game.refuse("xp grub -1")
            .starts_with("out_of_range: `amount` is -1")
    );
}

#[test]
fn a_level_does_not_raise_the_downed() {
    let mut game = Game::new(&format!(
        "party.members = [{{ actor = 'grub', hp = 0 }}]\n{PACK}"
    ));
    game.play("xp grub 60");
    assert_eq!(
        (game.who("grub").species(), game.who("grub").hp()),
        ("pupa", 0)
    );
}

#[test]
fn a_curve_is_a_formula_of_the_next_level_or_of_the_total_or_a_list() {
    for (curve, level, xp, needed) in [
        ("next = '10 * level'", 4, 5, Some(40)),
        ("total = 'level ^ 3'", 4, 2, Some(61)),
        ("steps = [5, 50, 500]", 3, 10, Some(500)),
        ("steps = [5, 6]", 3, 0, None),
        ("next = 1, max_level = 7", 7, 0, None),
    ] {
        let mut game = Game::party(
            "hero",
            &format!("party.curve = 'own'\ncurves.own = {{ {curve} }}"),
        );
        game.play("xp hero 65");
        let hero = game.who("hero");
        assert_eq!(
            (hero.level(), hero.xp(), hero.xp_needed()),
            (level, xp, needed),
            "{curve}"
        );
    }
}

#[test]
fn an_actors_curve_comes_before_the_partys_and_the_last_level_takes_no_more() {
    let mut game = Game::party(
        "hero elf",
        "party.curve = 'slow'
         curves = { slow.steps = [99], fast.steps = [1] }
         actors.elf = { stats.max_hp = 9, curve = 'fast' }",
    );
    game.play("xp hero 1; xp elf 1");
    assert_eq!((game.who("hero").level(), game.who("elf").level()), (1, 2));
    assert_eq!(game.play("xp elf 5"), []);
}

#[test]
fn the_built_in_curve_ends_at_level_100() {
    let mut game = Game::party("hero", "");
    assert_eq!(
        game.play("xp hero 1000000000000")
            .log()
            .count("level_gained"),
        99
    );
}

#[test]
fn taught_skills_are_kept_for_good() {
    let mut game = Game::party("grub", PACK);
    assert_eq!(
        game.play("teach grub run"),
        ["skill_learned actor=grub skill=run"]
    );
    game.play("teach grub mend; xp grub 20");
    assert_eq!(game.skills("grub"), "hit mend run zap");
    assert_eq!(
        game.refuse("teach grub zap"),
        "already_known: `grub` already knows `zap`"
    );
    assert_eq!(
        game.refuse("teach grub zip"),
        "invalid_value: error: skill: unknown skill `zip`; did you mean `zap`?"
    );
}

#[test]
fn evolving_by_level_keeps_id_name_level_equipment_skills_and_wounds() {
    let mut game = Game::party("grub", PACK);
    game.play("give 1 vest; equip grub vest; rename grub Wiggle; xp grub 20; fight fox; grub zap fox; host end");
    assert_eq!(
        game.play("xp grub 41"),
        [
            "xp_gained actor=grub amount=41",
            "level_gained actor=grub level=3",
            "evolved actor=grub from=grub into=pupa",
            "skill_learned actor=grub skill=roar"
        ]
    );
    let pupa = game.who("grub");
    assert_eq!(
        (pupa.species(), pupa.name(), pupa.level(), pupa.xp()),
        ("pupa", "Wiggle", 3, 1)
    );
    assert_eq!(
        (pupa.hp(), pupa.max_hp(), pupa.equipment()),
        (30, 40, &["vest".to_owned()][..])
    );
    assert_eq!(
        (&*game.skills("grub"), game.pp("grub", "zap")),
        ("roar hit zap", Some(4))
    );
}

#[test]
fn an_evolution_on_request_says_what_it_needs_and_uses_up_its_item() {
    let mut game = Game::party("grub hero", PACK);
    assert_eq!(
        game.refuse("evolve hero"),
        "cannot_evolve: `hero` cannot evolve: it has no evolution"
    );
    assert_eq!(
        game.refuse("evolve grub moth"),
        "cannot_evolve: `grub` cannot evolve: it has no evolution into `moth`"
    );
    game.play("xp grub 60");
    assert_eq!(game.who("grub").name(), "Pupa");
    assert_eq!(
        game.refuse("evolve grub"),
        "cannot_evolve: `grub` cannot evolve: `moth` needs the item `moonstone`; `wasp` needs level 5"
    );
    assert_eq!(
        game.play("give 1 moonstone; xp grub 140").only("evolved"),
        []
    );
    assert_eq!(
        game.refuse("evolve grub wasp"),
        "cannot_evolve: `grub` cannot evolve: `wasp` needs its `when` to hold"
    );
    game.play("flag hive 1");

    let mut other = Game(game.clone());
    assert_eq!(
        other.play("evolve grub wasp"),
        ["evolved actor=grub from=pupa into=wasp"]
    );
    assert_eq!(
        game.play("evolve grub"),
        [
            "goods_changed amount=0 delta=-1 id=moonstone kind=item",
            "evolved actor=grub from=pupa into=moth"
        ]
    );
    assert_eq!(game.who("grub").hp(), 25);
    assert!(
        game.who("grub").equipment().is_empty(),
        "the new actor's equipment does not come with it"
    );
}

#[test]
fn each_level_brings_at_most_one_evolution() {
    let mut game = Game::party(
        "day",
        "actors.day = { stats.max_hp = 9, evolves = [{ into = 'night', level = 1 }] }
         actors.night = { stats.max_hp = 9, evolves = [{ into = 'day', level = 1 }] }",
    );
    assert_eq!(
        game.play("xp day 120").log().words("evolved", "into"),
        "night day night"
    );
}

#[test]
fn experience_that_a_new_curve_has_no_room_for_becomes_levels_at_once() {
    let mut game = Game::party(
        "egg",
        "curves.quick.steps = [4, 4]
         actors.egg = { stats.max_hp = 9, evolves = [{ into = 'chick' }] }
         actors.chick = { stats.max_hp = 9, curve = 'quick' }",
    );
    game.play("xp egg 6; evolve egg");
    assert_eq!((game.who("egg").level(), game.who("egg").xp()), (2, 2));
}

#[test]
fn an_evolved_captive_stays_tame() {
    let mut game = Game::party(
        "hero",
        "actors.cub = { stats.max_hp = 9, capture_rate = 50, evolves = [{ into = 'bear' }] }
         actors.bear = { stats = { max_hp = 30, initiative = 1 }, skills = ['hit', 'roar'], ai.rules = [{ skill = 'roar' }] }",
    );
    game.play("fight cub; hero capture cub 9000; evolve cub-1; hero swap cub-1; fight fox");
    assert_eq!(game.play("cub-1 auto").log().skills(), "hit");
}

#[test]
fn an_evolution_reads_stats_with_the_statuses_that_last() {
    let pack = "statuses.fed = { duration = 9, persistent = true, modifiers.atk = 4 }
        actors.cub = { stats.max_hp = 9, evolves = [{ into = 'bear', when = 'atk > 3' }] }
        actors.bear.stats.max_hp = 30";
    let mut game = Game::party("cub", pack);
    assert!(game.refuse("evolve cub").starts_with("cannot_evolve"));
    game.play("host apply fed cub");
    assert_eq!(
        game.play("evolve cub").only("evolved"),
        ["evolved actor=cub from=cub into=bear"]
    );
}
