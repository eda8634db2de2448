//! A whole game in a terminal: a menu with odds, sentences, a reaction to an event, and a save.

use std::error::Error;
use std::io::BufRead;

use affray::narration::Narrator;
use affray::pack::{Control, Source};
use affray::{Battle, Command, Event, EventKind, Ruleset, Save, View};

fn main() -> Result<(), Box<dyn Error>> {
    play(std::io::stdin().lock()).map(drop)
}

fn play(input: impl BufRead) -> Result<Battle, Box<dyn Error>> {
    let source = Source::new().file("cellar.toml", include_str!("cellar.toml"))?;
    let rules = Ruleset::compile(&source)?;

    let mut narrator = Narrator::new();
    let mut show = |event: Event, battle: View| {
        if let Some(line) = narrator.tell(&event, battle) {
            println!("{}{line}", "  ".repeat(line.depth));
        }
        if let EventKind::Downed { actor, .. } = event.kind {
            println!(
                "(play the fall of {})",
                battle.actor(actor).unwrap().species()
            );
        }
    };

    let mut battle = Battle::start(&rules, "cellar", 7, &mut show)?;
    let (mut lines, mut slot) = (input.lines(), battle.save().to_json());
    while let Some(actor) = battle.waiting_for() {
        if actor.team().control() != Control::Player {
            battle.apply(&Command::auto(actor.id()), &mut show)?;
            continue;
        }
        let choices = menu(&battle)?;
        println!("Type a number, `save` or `load`.");
        match lines.next().transpose()?.as_deref().map(str::trim) {
            None => break,
            Some("save") => slot = battle.save().to_json(),
            Some("load") => battle = Battle::load(&rules, &Save::from_json(&slot)?)?,
            Some(typed) => {
                if let Some(command) = typed.parse().ok().and_then(|at: usize| choices.get(at)) {
                    battle.apply(command, &mut show)?;
                }
            }
        }
    }
    Ok(battle)
}

fn menu(battle: &Battle) -> Result<Vec<Command>, Box<dyn Error>> {
    let legal = battle.legal_actions().ok_or("the battle is over")?;
    let mut choices = Vec::new();
    for option in &legal.skills {
        if let Some(refusal) = &option.refusal {
            println!("-  {}: {refusal}", option.name);
            continue;
        }
        for target in &option.targets {
            let command = Command::use_skill_on(&legal.actor, &option.skill, target);
            let odds = battle.forecast(&command)?.targets[0].hit_chance;
            println!(
                "{}. {} on {target}, {:.0}%",
                choices.len(),
                option.name,
                odds * 100.0
            );
            choices.push(command);
        }
    }
    println!("{}. Pass", choices.len());
    choices.push(Command::pass(&legal.actor));
    Ok(choices)
}

#[test]
fn a_load_takes_back_the_bites_since_the_save() {
    let rat_hp = |typed: &str| play(typed.as_bytes()).unwrap().actor("rat").unwrap().hp();
    assert_eq!(rat_hp("0\nsave\n0\n0\nload\n"), rat_hp("0\n"));
    assert_eq!(rat_hp(&"0\n".repeat(5)), 0);
}
