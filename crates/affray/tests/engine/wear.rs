//! What a party carries through a run of encounters with no campaign.

use affray::{Battle, Command, Place, Ruleset, Setup, Wear};

const PACK: &str = r#"
    statuses.plague = { duration = "battle", persistent = true }
    statuses.daze = { duration = 9 }
    items.salve = { effect = "heal", power = 1 }
    skills.bite = { effect = "physical", power = 5, cost = { stamina = 1 } }
    skills.maul = { effect = "physical", power = 10 }
    actors.dog = { stats = { max_hp = 30, initiative = 2 }, skills = ["bite"], resources.stamina = { max = 5, start = 5 } }
    actors.pup.stats.max_hp = 10
    actors.cat.stats.max_hp = 40
    actors.rat = { stats = { max_hp = 10, initiative = 1 }, skills = ["maul"] }
    encounters.first.teams = [{ id = "party", members = ["dog", "pup"], items.salve = 3 }, { id = "pests", members = ["rat"] }]
    encounters.relief.teams = [{ id = "party", members = ["dog", "pup"], bench = ["cat"] }, { id = "pests", members = ["rat"] }]
    encounters.alone.teams = [{ id = "party", members = ["pup"] }, { id = "pests", members = ["rat"] }]
"#;

/// The rat downs the pup and mauls the dog, who uses a salve and two bites.
fn after_the_first(encounter: &str) -> Battle {
    let rules = Ruleset::from_toml(PACK).unwrap();
    let mut battle = Battle::start(&rules, "first", 0, &mut ()).unwrap();
    for command in [
        Command::apply_status("dog", "plague", None),
        Command::apply_status("dog", "daze", None),
        Command::use_skill_on("dog", "bite", "rat"),
        Command::use_skill_on("rat", "maul", "dog"),
        Command::pass("pup"),
        Command::use_item_on("dog", "salve", "dog"),
        Command::use_skill_on("rat", "maul", "pup"),
        Command::use_skill_on("dog", "bite", "rat"),
    ] {
        battle.apply(&command, &mut ()).unwrap();
    }
    let mut wear = Wear::new();
    wear.add(&battle);
    Setup::encounter(&rules, encounter)
        .unwrap()
        .start_worn(&wear, 0, &mut ())
}

#[test]
fn hp_resources_persistent_statuses_and_used_items_carry_over_but_not_the_enemys_wounds() {
    let battle = after_the_first("first");
    let dog = battle.actor("dog").unwrap();
    assert_eq!((dog.hp(), dog.resource("stamina")), (21, 3));
    assert_eq!(
        Vec::from_iter(dog.statuses().map(|held| held.status.id)),
        ["plague"]
    );
    assert_eq!(battle.team("party").unwrap().items().next().unwrap().1, 2);
    assert_eq!(
        (
            battle.actor("pup").unwrap().place(),
            battle.actor("rat").unwrap().hp()
        ),
        (Place::Downed, 10)
    );
}

#[test]
fn a_reserve_takes_the_place_of_one_who_is_down() {
    let battle = after_the_first("relief");
    assert_eq!(
        ["pup", "cat"].map(|id| battle.actor(id).unwrap().place()),
        [Place::Benched, Place::Standing]
    );
}

#[test]
fn a_party_with_nobody_standing_loses() {
    assert_eq!(
        after_the_first("alone")
            .play_out(&mut ())
            .winner
            .unwrap()
            .index(),
        1
    );
}
