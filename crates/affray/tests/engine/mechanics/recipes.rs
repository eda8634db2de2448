//! Packs that were published as recipes for format 1 play as that page said.

use std::collections::BTreeMap;

use crate::support::{Fight, warnings};

const PAGE: &str = include_str!("../../fixtures/format-1/recipes.md");

/// A heading as a test's name: "Two-phase boss" is `two_phase_boss`.
fn name_of(section: &str) -> String {
    let heading = section.lines().next().unwrap();
    heading.to_lowercase().replace([' ', '-'], "_")
}

fn toml_in(section: &str) -> String {
    let blocks = section.split("```toml").skip(1);
    blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect()
}

/// The shared cast and one recipe.
fn recipe(name: &str) -> String {
    let mut sections = PAGE.split("\n## ");
    let cast = toml_in(sections.next().unwrap());
    let section = sections.find(|section| name_of(section) == name);
    let pack = cast + &toml_in(section.expect("the page has no such recipe"));
    assert_eq!(warnings(&pack), [""; 0]);
    pack
}

/// Makes a test of each function, and one that they are all of the page's recipes.
macro_rules! recipes {
    ($($name:ident),* $(,)?) => {
        mod recipe {$(
            #[test]
            fn $name() {
                super::$name(&super::recipe(stringify!($name)));
            }
        )*}

        #[test]
        fn every_recipe_has_a_test() {
            let on_page: Vec<_> = PAGE.split("\n## ").skip(1).map(name_of).collect();
            assert_eq!(on_page, [$(stringify!($name)),*]);
            assert_eq!(PAGE.matches("```toml").count(), on_page.len() + 1, "a block each, and the cast");
        }
    };
}

recipes! {
    counter,
    thorns,
    two_phase_boss,
    lifesteal,
    stacking_poison,
    second_life,
    explosion_on_death,
    execution,
    limit_gauge,
    cover_and_taunt,
    weakness_and_absorption,
    summoner,
    an_ai_that_drinks_potions,
    dice_damage,
    a_barrier_that_comes_back,
    sleep_that_a_hit_breaks,
    overheating,
}

/// Two teams whose first members start at these HP.
fn at_hp(lineup: &str, pack: &str, hp: [i64; 2]) -> Fight {
    Fight::staged(lineup, pack, |encounter| {
        for (team, hp) in encounter.teams.iter_mut().zip(hp) {
            team.members[0].hp = Some(hp);
        }
    })
}

fn counter(pack: &str) {
    let mut fight = Fight::new("hero vs duelist", pack);
    assert_eq!(
        fight.act("hero strike duelist").only("damaged"),
        [
            "damaged hero strike duelist 10",
            "damaged duelist strike hero 6"
        ]
    );
    fight.wait_for("hero").play("host apply stun duelist");
    assert_eq!(fight.act("hero strike duelist").amounts(), [10]);
    assert_eq!(
        at_hp("hero vs duelist orc", pack, [100, 10])
            .act("hero strike duelist")
            .amounts(),
        [10]
    );

    let armed = pack.to_owned() + "skills = ['strike']";
    let mut mirror = Fight::new("duelist vs duelist", &armed);
    assert_eq!(mirror.act("duelist#1 strike duelist#2").amounts(), [6, 6]);

    let occasional = Fight::new(
        "hero vs duelist",
        &pack.replace("on = ", "chance = 30, on = "),
    );
    let counters = |seed| {
        occasional
            .seed(seed)
            .act("hero strike duelist")
            .count("triggered")
    };
    assert!((120..=180).contains(&(0..500).map(counters).sum::<usize>()));
}

fn thorns(pack: &str) {
    let mut fight = Fight::new("hero vs warden", pack);
    fight.play("host apply stun warden; hero strike warden");
    assert_eq!([fight.hp("hero"), fight.hp("warden")], [97, 40]);
}

fn two_phase_boss(pack: &str) {
    let mut fight = Fight::new("hero orc vs tyrant", pack);
    let mut answer = || {
        fight.act("hero strike tyrant");
        fight.act("tyrant auto").amounts()
    };
    assert_eq!(
        [answer(), answer(), answer()],
        [vec![10], vec![10], vec![15, 15]]
    );
    fight.pass(12);
    assert_eq!(fight.statuses("tyrant"), "enraged:battle");
}

fn lifesteal(pack: &str) {
    let bite = |hp| {
        at_hp("vampire vs orc", pack, [1, hp])
            .act("vampire bite orc")
            .amounts()
    };
    assert_eq!([bite(100), bite(4)], [[12, 6], [12, 2]]);
}

fn stacking_poison(pack: &str) {
    let mut fight = Fight::new("wasp vs orc", pack);
    for _ in 0..4 {
        fight.act("wasp sting orc");
    }
    fight.pass(10);
    assert_eq!(
        fight.log.numbers("status_ticked", "hp_delta"),
        [-2, -4, -6, -6, -6, -6]
    );
    assert_eq!(fight.statuses("orc"), "");
}

fn second_life(pack: &str) {
    let mut fight = Fight::new("hero vs phoenix", pack);
    assert_eq!(fight.act("hero strike phoenix").count("downed revived"), 2);
    assert_eq!(fight.hp("phoenix"), 5);
    assert_eq!(
        fight.act("hero strike phoenix").one("battle_ended")["winner"],
        "red"
    );
}

fn explosion_on_death(pack: &str) {
    let mut fight = Fight::new("hero vs keg orc", pack);
    fight.act("hero strike keg");
    assert_eq!([fight.hp("hero"), fight.hp("orc")], [75, 75]);
    let mut fight = Fight::new("hero vs keg keg orc", pack);
    fight.act("hero strike keg#1");
    assert_eq!([fight.hp("hero"), fight.hp("orc")], [50, 50]);
}

fn execution(pack: &str) {
    let blow = |hp| {
        at_hp("headsman vs orc", pack, [50, hp])
            .act("headsman behead orc")
            .amounts()
    };
    assert_eq!([blow(29), blow(30)], [[29], [8]]);
}

fn limit_gauge(pack: &str) {
    let mut fight = Fight::new("hero vs brawler", pack);
    let mut answer = || {
        fight.act("hero strike brawler");
        (
            fight.act("brawler auto").amounts()[0],
            fight.actor("brawler").resource("fury"),
        )
    };
    assert_eq!(
        [answer(), answer(), answer()],
        [(10, 10), (50, 0), (10, 10)]
    );
}

fn cover_and_taunt(pack: &str) {
    let mut fight = Fight::new("knight hero vs orc", pack);
    fight.act("knight protect hero");
    assert_eq!(
        fight.act("orc strike hero").only("damaged"),
        ["damaged orc strike knight 6"]
    );
    assert_eq!(
        fight.act("orc strike hero").only("damaged"),
        ["damaged orc strike hero 10"]
    );
    fight.act("knight provoke orc");
    let victims = [(); 3].map(|()| fight.act("orc auto").words("damaged", "target"));
    assert_eq!(victims, ["knight", "knight", "hero"]);
}

fn weakness_and_absorption(pack: &str) {
    let mut fight = at_hp("mage vs salamander treant", pack, [30, 30]);
    fight.act("mage flame treant");
    fight.act("mage flame salamander");
    assert_eq!([fight.hp("treant"), fight.hp("salamander")], [40, 40]);
}

fn summoner(pack: &str) {
    let mut fight = Fight::new("hero vs necromancer", pack);
    let turns = [(); 3].map(|()| fight.act("necromancer auto"));
    assert_eq!(
        turns.each_ref().map(|turn| turn.skills()),
        ["raise", "raise", "strike"]
    );
    assert_eq!(turns.map(|turn| turn.count("joined")), [2, 2, 0]);
    assert_eq!(
        fight.order(2),
        "hero necromancer | hero necromancer skeleton#1 skeleton#2"
    );
    assert!(!fight.actor("skeleton#4").yields_reward());
}

fn an_ai_that_drinks_potions(pack: &str) {
    let mut fight = Fight::encounter(pack);
    let log = fight.play_out();
    assert_eq!(
        (log.count("item_used"), &log.one("healed")["amount"]),
        (1, &30.into())
    );
    let bandits_hp = log.0.iter().filter(|event| event["target"] == "bandit");
    let bandits_hp: Vec<_> = bandits_hp.map(|event| event["hp"].clone()).collect();
    assert_eq!(bandits_hp, [40, 30, 20, 50, 40, 30, 20, 10, 0]);
}

fn dice_damage(pack: &str) {
    let (fight, mut times) = (Fight::new("fighter vs orc", pack), BTreeMap::new());
    for seed in 0..2_000 {
        let amount = fight.seed(seed).act("fighter greatsword orc").amounts()[0];
        *times.entry(amount).or_insert(0) += 1;
    }
    assert!(times.keys().copied().eq(5..=15), "{times:?}");
    assert_eq!(times.keys().max_by_key(|amount| times[amount]), Some(&10));
}

fn a_barrier_that_comes_back(pack: &str) {
    let mut fight = Fight::new("hero orc vs sentinel", pack);
    for hp in [35, 30] {
        fight.act("hero strike sentinel");
        fight.act("orc strike sentinel");
        assert_eq!(fight.hp("sentinel"), hp);
    }
    fight.pass(6);
    assert_eq!(fight.actor("sentinel").shield(), 15);
}

fn sleep_that_a_hit_breaks(pack: &str) {
    let turns_lost = |then: &str| {
        let mut fight = Fight::new("bard hero vs orc", pack);
        fight.play(&format!("bard lullaby orc; hero {then}"));
        fight.wait_for("orc").log.count("action_prevented")
    };
    assert_eq!([turns_lost("pass"), turns_lost("strike orc")], [3, 0]);
}

fn overheating(pack: &str) {
    let mut fight = Fight::new("gunner vs orc", pack);
    fight.play("gunner cannon orc; orc pass; gunner cannon orc; orc pass");
    assert_eq!(fight.actor("gunner").resource("heat"), 6);
    assert_eq!(fight.refuse("gunner cannon orc").code(), "no_use_now");
    assert_eq!(
        fight.play("gunner auto; orc pass; gunner auto").amounts(),
        [5]
    );
}
