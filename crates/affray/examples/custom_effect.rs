//! A custom effect: a skill that drains a share of its target's HP into its user.

use affray::extension::{Context, Extensions, Hit};
use affray::pack::Source;
use affray::{Battle, Command, Ruleset};

// The engine still sees to the targets, the roll to hit and the cooldown.
const PACK: &str = r#"
    skills.drain = { effect = "custom", handler = "drain", power = 25, cooldown = 2 }
    actors.leech = { stats = { max_hp = 40, initiative = 1 }, skills = ["drain"] }
    actors.ox.stats.max_hp = 80
    encounters.pond.teams = [
      { id = "water", members = [{ actor = "leech", hp = 5 }] },
      { id = "bank", members = ["ox"] },
    ]
"#;

/// The effect's `power` is the share, in percent.
fn drain(context: &mut Context, hit: &Hit) {
    let hp = context.battle().actor(hit.target).unwrap().hp();
    let amount = i64::from(hp) * i64::from(hit.power) / 100;
    context.damage(hit.actor, hit.target, amount);
    context.heal(hit.actor, hit.actor, amount);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let extensions = Extensions::new().effect("drain", drain);
    let rules = Ruleset::compile_with(&Source::new().file("pack.toml", PACK)?, &extensions)?;
    let mut battle = Battle::start(&rules, "pond", 1, &mut ())?;

    let mut events = Vec::new();
    battle.apply(&Command::use_skill_on("leech", "drain", "ox"), &mut events)?;
    for event in &events {
        println!("{}", battle.event_json(event));
    }
    let hp = |id| battle.actor(id).unwrap().hp();
    assert_eq!((hp("ox"), hp("leech")), (80 - 20, 5 + 20));
    Ok(())
}

#[test]
fn a_quarter_of_the_hp_changes_hands() {
    main().unwrap();
}
