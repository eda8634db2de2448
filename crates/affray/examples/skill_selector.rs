//! A motivator and a skill selector that read history: a duellist who rests after a bad round, and
//! otherwise never uses the same attack in two rounds running.

use affray::extension::{Dice, Extensions, Selection};
use affray::pack::Source;
use affray::{ActorId, Battle, EventKind, Ruleset, SkillId, View};

const PACK: &str = r#"
    skills.lunge = { effect = "physical", power = 6 }
    skills.feint = { effect = "physical", power = 3 }
    skills.rest = { effect = "heal", target = "self", power = 10 }
    skills.stomp = { effect = "physical", power = 15, turn_fraction = 3 }

    [actors.duellist]
    stats = { max_hp = 40, initiative = 1 }
    skills = ["lunge", "feint", "rest"]
    ai = { motivator = "wary", selector = "varied" }

    [encounters.arena]
    max_rounds = 5
    teams = [
      { id = "left", members = ["duellist"] },
      { id = "right", members = [{ id = "giant", stats.max_hp = 99, skills = ["stomp"] }] },
    ]
"#;

/// Wants to recover when the last round cost it HP.
fn wary(battle: View, actor: ActorId) -> Vec<String> {
    let hp = |battle: View| battle.actor(actor).map(|actor| actor.hp());
    let round_before_last = battle.history().nth(1);
    let was_hurt = round_before_last.is_some_and(|past| hp(past.battle()) > hp(battle));
    vec![if was_hurt { "restore" } else { "damage" }.into()]
}

/// Lists skills in the order it wishes for them; the engine takes as many as the turn has time for.
fn varied(battle: View, selection: &Selection, _: &mut Dice) -> Vec<SkillId> {
    let last_round = battle.history().take(1).flat_map(|past| past.skills_used());
    let own = last_round.filter(|used| used.actor == selection.actor);
    let stale: Vec<_> = own.map(|used| used.skill).collect();
    let wants_rest = selection.motives == ["restore"];
    let is_rest = |skill| battle.ruleset().skill(skill).unwrap().id == "rest";
    (selection.available.iter().copied())
        .filter(|&skill| is_rest(skill) == wants_rest && !stale.contains(&skill))
        .collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let extensions = Extensions::new()
        .motivator("wary", wary)
        .selector("varied", varied);
    let rules = Ruleset::compile_with(&Source::new().file("pack.toml", PACK)?, &extensions)?;
    let mut events = Vec::new();
    let mut battle = Battle::start(&rules, "arena", 1, &mut events)?;
    battle.play_out(&mut events);

    let mut used = Vec::new();
    for event in events {
        if let EventKind::SkillUsed { actor, skill, .. } = event.kind {
            let skill = rules.skill(skill).unwrap().id;
            println!("The {} uses {skill}.", battle.actor(actor).unwrap().id());
            used.push(skill);
        }
    }
    assert_eq!(used, ["lunge", "feint", "lunge", "stomp", "rest", "lunge"]);
    Ok(())
}

#[test]
fn the_duellist_alternates_and_rests_after_the_stomp() {
    main().unwrap();
}
