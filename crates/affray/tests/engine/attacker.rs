//! The player who only attacks.

use affray::ai::{AiPlayer, AiPlayers};
use affray::{Battle, Command, Ruleset};

/// The foes are listed against the order of their ids, and of their turns.
const PIT: &str = r#"
    skills.mend = { effect = "heal", amount = 5 }
    skills.prick = { effect = "physical", amount = 1, side = "ally" }
    skills.jab = { effect = "physical", amount = 4 }
    skills.smash = { effect = "physical", amount = 50 }
    actors.hero = { stats = { max_hp = 30, initiative = 9 }, skills = ["mend", "prick", "jab", "smash"] }
    actors.enemy_9.stats = { max_hp = 8, initiative = 1 }
    actors.enemy_10.stats = { max_hp = 4, initiative = 5 }
    encounters.pit.teams = [{ id = "party", members = ["hero"] }, { id = "troop", members = ["enemy_9", "enemy_10"] }]
"#;

fn pit(set: &[&str]) -> Battle {
    let rules = Ruleset::from_toml(PIT).unwrap().with(set).unwrap();
    Battle::start(&rules, "pit", 1, &mut ()).unwrap()
}

/// The hero's first few commands.
fn commands(mut battle: Battle, most: usize) -> Vec<Command> {
    let (players, mut given) = (AiPlayers::new().with("party", AiPlayer::Attack), Vec::new());
    while let Some(command) = players.choose(&battle, 1).filter(|_| given.len() < most) {
        if battle.waiting_for().unwrap().id() == "hero" {
            given.push(command.clone());
        }
        battle.apply(&command, &mut ()).unwrap();
    }
    given
}

fn jab(target: &str) -> Command {
    Command::use_skill_on("hero", "jab", target)
}

#[test]
fn it_takes_its_first_damaging_skill_to_each_enemy_as_listed() {
    for schedule in ["rounds", "declared", "charge_time"] {
        assert_eq!(
            commands(pit(&[&format!("rules.schedule.kind={schedule}")]), 9),
            [jab("enemy_9"), jab("enemy_9"), jab("enemy_10")],
            "{schedule}"
        );
    }
}

#[test]
fn a_skill_for_all_enemies_is_just_used() {
    assert_eq!(
        commands(pit(&["skills.jab.target=all_enemies"]), 9),
        vec![Command::use_skill("hero", "jab"); 2]
    );
}

#[test]
fn it_passes_rather_than_use_another_skill() {
    assert_eq!(
        commands(pit(&["skills.jab.max_pp=1"]), 2),
        [jab("enemy_9"), Command::pass("hero")]
    );
    assert_eq!(
        commands(pit(&["actors.hero.skills=['mend']"]), 1),
        [Command::pass("hero")]
    );
}

#[test]
fn its_rules_take_it_to_an_enemy_who_is_out_of_reach() {
    let on_map = |hero: u8, speed: u8| {
        let teams = format!(
            "encounters.pit.teams=[{{ id = 'party', members = [{{ actor = 'hero', at = [{hero}, 0] }}] }},
            {{ id = 'troop', members = [{{ actor = 'enemy_9', at = [8, 0] }}, {{ actor = 'enemy_10', at = [6, 0] }}] }}]"
        );
        let speed = format!("actors.hero.movement={speed}");
        let map = "encounters.pit.map='.........'";
        commands(pit(&[map, "skills.jab.range=1", &teams, &speed]), 1)
    };
    assert_eq!(on_map(0, 2), [Command::auto("hero")]);
    assert_eq!(on_map(0, 0), [Command::pass("hero")]);
    assert_eq!(on_map(5, 2), [jab("enemy_10")]);
}
