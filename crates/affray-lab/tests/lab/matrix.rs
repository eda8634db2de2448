//! Everyone against everyone.

use affray_lab::{Contenders, Lab, Report};

use crate::support::*;

fn zoo() -> affray::Ruleset {
    rules(&format!(
        "{SHOOTOUT}\nactors.stump.stats.max_hp = 1\nactors.stone.stats.max_hp = 1"
    ))
}

#[test]
fn each_cell_is_the_odds_of_that_duel_and_the_strongest_comes_first() {
    let matrix = Lab::new()
        .battles(2_000)
        .matrix(&zoo(), &Contenders::actors().only(["stump", "hare", "fox"]))
        .unwrap();
    assert_eq!(matrix.contenders, ["fox", "hare", "stump"]);
    assert_near(matrix.win_rates[1][0].unwrap(), odds(30.0), 0.03);
    assert_eq!(matrix.win_rates[2], [Some(0.0), Some(0.0), None]);
    assert_eq!(
        matrix.remarks().last().unwrap(),
        "`stump` has the worse of it against every other."
    );
}

#[test]
fn two_who_cannot_hurt_each_other_draw_on_any_number_of_threads() {
    let on = |threads| {
        Lab::new()
            .battles(7)
            .threads(threads)
            .matrix(&zoo(), &Contenders::actors())
            .unwrap()
    };
    assert_eq!(
        Vec::from_iter(on(1).standings.iter().map(|row| (row.battles, row.draws))),
        [(21, 0), (21, 0), (21, 7), (21, 7)]
    );
    assert_eq!(on(1), on(5));
}

#[test]
fn being_listed_first_is_no_advantage() {
    let pack = r#"
        rules.schedule.kind = "phases"
        skills.tap = { effect = "physical", power = 1 }
        actors.ant = { stats.max_hp = 1, skills = ["tap"] }
        actors.bee = { stats.max_hp = 1, skills = ["tap"] }
    "#;
    assert_eq!(
        Lab::new()
            .battles(10)
            .matrix(&rules(pack), &Contenders::actors())
            .unwrap()
            .win_rates[0][1],
        Some(0.5)
    );
}

#[test]
fn the_actors_and_the_teams_of_every_built_in_pack_can_meet() {
    for pack in affray_packs::names() {
        let rules = affray::Ruleset::compile(&affray_packs::source(pack).unwrap()).unwrap();
        for contenders in [Contenders::actors(), Contenders::teams()] {
            let matrix = Lab::new().battles(1).matrix(&rules, &contenders).unwrap();
            assert!(
                matrix
                    .standings
                    .iter()
                    .all(|row| row.battles as usize == matrix.contenders.len() - 1),
                "{pack}"
            );
        }
    }
}

#[test]
fn on_an_encounters_ground_range_counts() {
    let pack = r#"
        skills.bow = { effect = "physical", power = 1, range = 9 }
        skills.club = { effect = "physical", power = 9, range = 1 }
        actors.archer = { stats.max_hp = 5, skills = ["bow"] }
        actors.brute = { stats.max_hp = 5, skills = ["club"] }
        encounters.field.teams = [{ id = "a", members = [{ actor = "brute", at = [0, 0] }] }, { id = "b", members = [{ actor = "brute", at = [8, 0] }] }]
    "#;
    let strongest = |contenders| {
        Lab::new()
            .battles(2)
            .matrix(&rules(pack), &contenders)
            .unwrap()
            .contenders
            .remove(0)
    };
    assert_eq!(
        [
            strongest(Contenders::actors()),
            strongest(Contenders::actors().on("field"))
        ],
        ["brute", "archer"]
    );
}

#[test]
fn too_few_and_unknown_contenders_are_refused() {
    let refused = |only: &[&str]| {
        refusal(Lab::new().matrix(&zoo(), &Contenders::actors().only(only.iter().copied())))
    };
    assert_eq!(
        refused(&["fox", "fox"]),
        "a matrix takes 2 to 2000 actors, and this one has 1"
    );
    assert_eq!(
        refused(&["fox", "hair"]).split(';').next(),
        Some("unknown actor `hair`")
    );
}

#[test]
fn on_a_map_each_copy_of_a_member_gives_a_starting_place() {
    // The map's second team is listed as two members, and is five actors.
    let rules = affray::Ruleset::compile(&affray_packs::source("skirmish").unwrap()).unwrap();
    let meet = |teams: [&str; 2]| {
        let contenders = Contenders::teams().only(teams).on("customs_house");
        Lab::new().battles(2).matrix(&rules, &contenders)
    };
    for other in ["flats/watch", "customs_house/wreckers"] {
        assert_eq!(meet(["arrest/wreckers", other]).unwrap().battles, 2);
    }
    assert!(
        refusal(meet(["flats/watch", "flats/wildlife"]))
            .starts_with("`flats/wildlife` needs 6 starting places, and a team of that map has 5")
    );
}

/// Whoever goes first mostly wins. `NAME` is a twin of `moth`, and `ox` is sturdier.
const TWINS: &str = r#"
    skills.jab = { effect = "physical", power = 5, accuracy = 90 }
    actors.NAME = { stats.max_hp = 10, skills = ["jab"] }
    actors.moth = { stats.max_hp = 10, skills = ["jab"] }
    actors.ox = { stats.max_hp = 11, skills = ["jab"] }
    encounters.fight.teams = [{ id = "a", members = ["NAME", "ox"] }, { id = "b", members = ["moth", "ox"] }]
"#;

#[test]
fn names_make_no_difference() {
    for contenders in [Contenders::actors(), Contenders::teams()] {
        let [early, late] = ["adder", "yak"].map(|name| {
            let rules = rules(&TWINS.replace("NAME", name));
            Lab::new()
                .battles(200)
                .matrix(&rules, &contenders)
                .unwrap()
                .win_rates
        });
        assert_eq!(early, late);
        // The twins are the last two.
        assert_eq!(early.last().unwrap()[early.len() - 2], Some(0.5));
    }
}

#[test]
fn a_fixed_target_is_still_found() {
    // The sniper can hurt nobody but its mark.
    let pack = r#"
        skills.shot = { effect = "physical", power = 1, targeting.fixed = ["mark"] }
        actors.sniper = { stats.max_hp = 1, skills = ["shot"] }
        actors.mark.stats.max_hp = 1
    "#;
    let matrix = Lab::new()
        .battles(2)
        .matrix(&rules(pack), &Contenders::actors())
        .unwrap();
    assert_eq!(matrix.win_rates[0], [None, Some(1.0)]);
}

#[test]
fn it_says_whose_ground_it_used_or_that_it_used_none() {
    let rules = affray::Ruleset::compile(&affray_packs::source("skirmish").unwrap()).unwrap();
    let ground = |on| {
        let contenders = Contenders::teams()
            .only(["flats/watch", "arrest/wreckers"])
            .on(on);
        Lab::new()
            .battles(1)
            .matrix(&rules, &contenders)
            .unwrap()
            .conditions()
            .pop()
            .unwrap()
    };
    assert!(ground(None).starts_with("Ground: no positions; each encounter's own map,"));
    assert!(ground(Some("customs_house")).starts_with("Ground: that of customs_house, a map of "));
}
