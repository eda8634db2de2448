//! Hooks: a ward that soaks up damage until it breaks.
//!
//! What is left of the ward is a variable of the battle, so a clone has a ward of its own.

use affray::extension::{ActorAdded, BeforeReceiving, Extensions, Hooks};
use affray::pack::Source;
use affray::{Battle, EventKind, Ruleset};

const PACK: &str = r#"
    skills.bite = { effect = "physical", power = 6 }
    actors.wolf = { stats.max_hp = 20, skills = ["bite"] }
    actors.monk = { stats = { max_hp = 10, ward = 15 }, hooks = ["ward"] }
    encounters.vigil.teams = [{ id = "abbey", members = ["monk"] }, { id = "wild", members = ["wolf"] }]
"#;

fn ward() -> Hooks {
    Hooks::new()
        .on(|context, added: &mut ActorAdded| {
            let strength = context.battle().actor(added.actor).unwrap().stat("ward");
            context.set_actor_variable(added.actor, "ward", strength.into());
        })
        .on(|context, hit: &mut BeforeReceiving| {
            let left = context.battle().actor(hit.target).unwrap().variable("ward");
            let soaked = left.min(hit.amount);
            hit.amount -= soaked;
            context.set_actor_variable(hit.target, "ward", left - soaked);
        })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let extensions = Extensions::new().hooks("ward", ward());
    let rules = Ruleset::compile_with(&Source::new().file("pack.toml", PACK)?, &extensions)?;
    let mut events = Vec::new();
    Battle::start(&rules, "vigil", 1, &mut events)?.play_out(&mut events);

    let mut taken = Vec::new();
    for event in events {
        if let EventKind::Damaged { amount, hp, .. } = event.kind {
            println!("Of a bite for 6, {amount} gets through. The monk has {hp} HP.");
            taken.push(amount);
        }
    }
    assert_eq!(taken, [0, 0, 3, 6, 6]);
    Ok(())
}

#[test]
fn the_ward_soaks_up_15_damage() {
    main().unwrap();
}
