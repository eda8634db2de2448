//! Walks a party through the `dungeon` pack's region, and fights each patrol that it meets.
//!
//! `cargo run -p affray-packs --example crawl`

use std::error::Error;

use affray::campaign::Patrols;
use affray::{Battle, Ruleset};

/// The game moves the party: here east through both doors, over the teleport, and east to the bell.
fn route() -> impl Iterator<Item = [usize; 2]> {
    let halls = (1..=17).map(|x| [x, 2]).chain([[17, 3]]);
    halls.chain((13..=17).map(|x| [x, 5]))
}

/// Gives the encounters that the party won, in order.
fn crawl(seed: u64) -> Result<Vec<String>, Box<dyn Error>> {
    let rules = Ruleset::compile(&affray_packs::source("dungeon").ok_or("no such pack")?)?;
    let mut patrols = Patrols::new(&rules, "foundry", seed)?;
    let mut won = Vec::new();
    for (step, tile) in (0..).zip(route()) {
        let Some(met) = patrols.tick(tile) else {
            continue;
        };
        let (patrol, encounter) = (met.id.to_owned(), met.encounter.to_owned());
        println!("At {tile:?} the party meets the {patrol}.");

        let mut battle = Battle::start(&rules, &encounter, seed + step, &mut ())?;
        let outcome = battle.play_out(&mut ());
        let winner = outcome.winner.and_then(|team| battle.team(team));
        if winner.is_none_or(|team| team.id() != "party") {
            println!("  It falls in round {}.", outcome.rounds);
            break;
        }
        // Neither those who fled nor those who came to help leave anything behind.
        let spoils: Vec<_> = (battle.actors())
            .filter(|actor| actor.team().id() == "enemy" && actor.yields_reward())
            .map(|actor| actor.name())
            .collect();
        println!(
            "  It wins in round {}, with spoils from {spoils:?}.",
            outcome.rounds
        );
        patrols.remove(&patrol);
        won.push(encounter);
    }
    Ok(won)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Fights won: {}.", crawl(1)?.len());
    Ok(())
}

#[test]
fn some_crawls_win_every_fight_and_others_slip_past_the_rats() {
    let crawls: Vec<_> = (0..40).map(|seed| crawl(seed).unwrap()).collect();
    assert!(
        crawls
            .iter()
            .any(|won| *won == ["nest", "sluice", "casting_floor", "belfry"])
    );
    assert!(
        crawls
            .iter()
            .any(|won| won.first().is_some_and(|first| first == "sluice"))
    );
}
