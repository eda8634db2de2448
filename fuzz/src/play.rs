//! Plays whatever has loaded, and checks what must hold of any game.

use std::hint::black_box;

use affray::campaign::{Campaign, PartyCommand, Patrols};
use affray::narration::Narrator;
use affray::{Battle, Command, Event, Forecast, PackError, Ruleset, Save, View};
use fastrand::Rng;
use serde_json::json;
use twox_hash::XxHash64;

const COMMANDS: usize = 16;

/// Choices come from the input, so that a failure repeats.
pub fn dice(bytes: &[u8]) -> Rng {
    Rng::with_seed(XxHash64::oneshot(0, bytes))
}

fn through_text(save: Save) -> Save {
    Save::from_json(save.to_json()).expect("a save reads back")
}

/// Shows a refusal, or plays one encounter, and now and then a campaign and a region.
pub fn pack(compiled: Result<Ruleset, PackError>, rng: &mut Rng) {
    let rules = match compiled {
        Ok(rules) => rules,
        Err(problems) => return assert!(!problems.to_string().is_empty()),
    };
    let pack = rules.pack();
    black_box(Vec::from_iter(
        rules.warnings().iter().map(ToString::to_string),
    ));
    if rng.u8(..8) == 0 {
        Ruleset::from_json(json!(pack).to_string()).expect("a pack reads back");
    }
    if let Some(id) = rng.choice(Vec::from_iter(pack.encounters.keys())) {
        let started = Battle::start(&rules, id, rng.u64(..), &mut narrating());
        battle(started.expect("a pack's own encounter starts"), rng);
    }
    if pack.party.is_some() && rng.bool() {
        campaign(Campaign::new(&rules, rng.u64(..)), rng);
    }
    if let Some(id) = rng.choice(Vec::from_iter(pack.regions.keys())) {
        patrols(
            Patrols::new(&rules, id, 0).expect("a pack's own region starts"),
            &rules,
            rng,
        );
    }
}

fn narrating() -> impl FnMut(Event, View) {
    let mut narrator = Narrator::new();
    move |event, battle| {
        drop(black_box((
            battle.event_json(&event),
            narrator.tell(&event, battle),
        )))
    }
}

fn check_odds(forecast: &Forecast) {
    for odds in &forecast.targets {
        let chances = [
            odds.hit_chance,
            odds.crit_chance,
            odds.down_chance,
            odds.capture_chance,
        ];
        let mut chances = chances
            .into_iter()
            .chain(odds.statuses.iter().map(|status| status.chance));
        assert!(
            chances.all(|chance| (0.0..=1.0 + 1e-9).contains(&chance)),
            "{odds:?}"
        );
        for spread in odds.damage.iter().chain(&odds.healing) {
            let slack = 1e-6 * (1.0 + spread.mean.abs());
            assert!(
                (spread.min as f64 - slack..=spread.max as f64 + slack).contains(&spread.mean),
                "{odds:?}"
            );
        }
    }
}

/// Asks the queries, and picks a command that the battle calls legal.
fn choose(battle: &Battle, rng: &mut Rng) -> Option<Command> {
    for actor in battle.actors() {
        assert!(
            actor.hp() <= actor.max_hp(),
            "{} has too much HP",
            actor.id()
        );
    }
    let legal = battle.legal_actions()?;
    let command = rng
        .choice(legal.commands())
        .expect("there is always a legal command");
    if rng.u8(..8) == 0 {
        check_odds(
            &battle
                .forecast(&command)
                .expect("a legal command has a forecast"),
        );
        black_box((
            json!(battle.view()),
            battle.explain(),
            battle.coming_turns(4),
        ));
    }
    Some(if rng.bool() {
        command
    } else {
        Command::auto(legal.actor)
    })
}

/// A twin that was saved and loaded along the way must stay in step.
pub fn battle(mut battle: Battle, rng: &mut Rng) {
    let (mut twin, saved_at) = (None, rng.usize(..COMMANDS));
    for step in 0..COMMANDS {
        let command = choose(&battle, rng);
        if twin.is_none() && (step == saved_at || command.is_none()) {
            let loaded = Battle::load(battle.ruleset(), &through_text(battle.save()));
            let loaded = twin.insert(loaded.expect("a battle's own save loads"));
            assert!(
                loaded.state_hash() == battle.state_hash(),
                "{}",
                parted(loaded.save(), battle.save())
            );
        }
        let Some(command) = command else { break };
        battle
            .apply(&command, &mut narrating())
            .expect("a legal command is accepted");
        if let Some(twin) = &mut twin {
            twin.apply(&command, &mut ())
                .expect("the twin accepts it too");
        }
    }
    let twin = twin.unwrap();
    assert!(
        twin.state_hash() == battle.state_hash(),
        "{}",
        parted(twin.save(), battle.save())
    );
}

fn parted(loaded: Save, played: Save) -> String {
    format!(
        "loading changed the game\nloaded: {}\nplayed: {}",
        loaded.to_json(),
        played.to_json()
    )
}

fn errand(campaign: &Campaign, rng: &mut Rng) -> Option<PartyCommand> {
    let pack = campaign.ruleset().pack();
    let member = rng.choice(Vec::from_iter(campaign.members()))?.id();
    Some(match rng.u8(..10) {
        0 => PartyCommand::give_xp(member, 1 << rng.u8(..30)),
        1 => PartyCommand::evolve(member, None),
        2 => PartyCommand::rest(None),
        3 => PartyCommand::set_active(member, rng.bool()),
        4 => PartyCommand::equip(member, rng.choice(Vec::from_iter(pack.equipment.keys()))?),
        5 => PartyCommand::teach(member, rng.choice(Vec::from_iter(pack.skills.keys()))?),
        _ => PartyCommand::start_battle(&**rng.choice(Vec::from_iter(pack.encounters.keys()))?),
    })
}

pub fn campaign(mut campaign: Campaign, rng: &mut Rng) {
    for _ in 0..2 * COMMANDS {
        let events = match campaign.battle().and_then(|battle| choose(battle, rng)) {
            Some(command) => Some(
                campaign
                    .apply(command)
                    .expect("a legal command is accepted"),
            ),
            None => errand(&campaign, rng).and_then(|command| campaign.apply(command).ok()),
        };
        for event in events.iter().flatten() {
            black_box((json!(event), campaign.tell(event)));
        }
    }
    black_box(json!(Vec::from_iter(campaign.members())));
    let loaded = Campaign::load(campaign.ruleset(), &through_text(campaign.save()));
    let loaded = loaded.expect("a campaign's own save loads");
    assert!(
        loaded.state_hash() == campaign.state_hash(),
        "{}",
        parted(loaded.save(), campaign.save())
    );
}

pub fn patrols(mut patrols: Patrols, rules: &Ruleset, rng: &mut Rng) {
    for _ in 0..COMMANDS {
        patrols.tick([rng.usize(..8), rng.usize(..8)]);
    }
    let loaded = Patrols::load(rules, &through_text(patrols.save()));
    assert_eq!(
        loaded.expect("the patrols' own save loads").save(),
        patrols.save()
    );
}
