//! A whole AI: a trapper who captures whatever is weak enough, and leaves all else to the built-in AI.

use affray::extension::{Dice, Extensions};
use affray::pack::Source;
use affray::{ActorId, Battle, Command, Event, EventKind, Place, Ruleset, View};

const PACK: &str = r#"
    skills.prod = { effect = "physical", power = 7 }
    actors.trapper = { stats = { max_hp = 30, initiative = 1 }, skills = ["prod"], ai.custom = "trapper" }
    actors.boar = { stats.max_hp = 30, capture_rate = 90 }
    encounters.hunt.teams = [{ id = "camp", members = ["trapper"] }, { id = "wood", members = ["boar"] }]
"#;

/// Asked again after each command, until the turn is over.
fn trapper(battle: View, actor: ActorId, _: &mut Dice) -> Command {
    let id = battle.actor(actor).unwrap().id();
    let captures = battle
        .legal_actions()
        .into_iter()
        .flat_map(|menu| menu.captures);
    match captures.max_by_key(|option| option.chance) {
        Some(best) if best.chance >= 70 => Command::capture(id, best.target, 100),
        _ => Command::auto(id),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let extensions = Extensions::new().ai("trapper", trapper);
    let rules = Ruleset::compile_with(&Source::new().file("pack.toml", PACK)?, &extensions)?;
    let mut battle = Battle::start(&rules, "hunt", 1, &mut ())?;
    battle.play_out(&mut |event: Event, _: View| match event.kind {
        EventKind::Damaged { hp, .. } => println!("The boar is down to {hp} HP."),
        EventKind::CaptureFailed { chance, .. } => println!("It slips a {chance}% snare."),
        EventKind::Captured { .. } => println!("It is caught."),
        _ => {}
    });

    let boar = battle.actor("boar").unwrap();
    assert_eq!((boar.place(), boar.hp()), (Place::Captured, 30 - 3 * 7));
    Ok(())
}

#[test]
fn the_boar_is_weakened_and_then_captured() {
    main().unwrap();
}
