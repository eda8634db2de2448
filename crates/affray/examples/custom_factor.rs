//! A custom factor: a thief who weighs each purse against the walk to it.

use affray::extension::{Candidate, Extensions};
use affray::pack::Source;
use affray::{Battle, Ruleset, View};

const PACK: &str = r#"
    skills.mug = { effect = "physical", power = 3, range = 1 }

    [actors.thief]
    stats = { max_hp = 10, initiative = 1 }
    skills = ["mug"]
    ai.targeting.weights = { distance = 1, purse = 0.1 }

    [[encounters.market.teams]]
    id = "alley"
    members = [{ actor = "thief", at = [0, 0] }]

    [[encounters.market.teams]]
    id = "street"
    members = [
      { id = "beggar", stats = { max_hp = 10, gold = 1 }, at = [2, 0] },
      { id = "banker", stats = { max_hp = 10, gold = 40 }, at = [6, 0] },
    ]
"#;

fn purse(battle: View, candidate: &Candidate) -> f64 {
    battle.actor(candidate.target).unwrap().stat("gold").into()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let extensions = Extensions::new().factor("purse", purse);
    let rules = Ruleset::compile_with(&Source::new().file("pack.toml", PACK)?, &extensions)?;
    let battle = Battle::start(&rules, "market", 1, &mut ())?;

    let explanation = battle.explain().ok_or("no turn is open")?;
    let wish = &explanation.wishes[0];
    for candidate in &wish.candidates {
        println!("{} scores {:.2}", candidate.target, candidate.score);
        for term in &candidate.factors {
            println!("  {} {:.2} × {}", term.factor, term.value, term.weight);
        }
    }
    assert_eq!(wish.targets, ["banker"]);
    Ok(())
}

#[test]
fn the_thief_walks_past_the_beggar() {
    main().unwrap();
}
