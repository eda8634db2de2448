//! A game that is saved and loaded after any command goes on as if it had not been, and replays as it was played.

use affray::campaign::{Campaign, CampaignCommand, PartyCommand};
use affray::replay::{Replay, Timeline};
use affray::{Battle, Command, Ruleset, Save, Setup};
use fastrand::Rng;
use serde_json::{Value, json};

/// The host ends a battle after this many commands: saves are slow in a debug build, and random play may wander.
const LONGEST: usize = 30;

fn load(name: &str) -> Ruleset {
    Ruleset::compile(&affray_packs::source(name).unwrap()).unwrap()
}

fn through_text(save: &Save) -> Save {
    Save::from_json(save.to_json()).unwrap()
}

/// Any legal command, or now and then the AI's, which has a memory of its own to be saved.
fn random_command(battle: &Battle, given: usize, rng: &mut Rng) -> Option<Command> {
    let menu = battle.legal_actions()?;
    Some(match given {
        LONGEST.. => Command::end_battle(battle.teams().next().map(|team| team.id())),
        _ if rng.u8(..3) == 0 => Command::auto(&menu.actor),
        _ => rng.choice(menu.commands()).unwrap(),
    })
}

fn assert_replays(replay: &Replay, place: &str) {
    let stored = Replay::load(&through_text(&replay.save())).unwrap();
    let verdict = stored.verify(&stored.ruleset().unwrap());
    verdict.unwrap_or_else(|error| panic!("{place}: {error}"));
}

/// One battle is never saved. The other is made anew from its save before every command, on a ruleset of its own.
fn battles_resume(pack: &str) {
    let (rules, reloaded) = (load(pack), load(pack));
    for (seed, encounter) in (0..).zip(rules.pack().encounters.keys()) {
        let (setup, mut rng) = (
            Setup::encounter(&rules, encounter).unwrap(),
            Rng::with_seed(seed),
        );
        let mut unbroken = Timeline::start(&setup, seed, &mut ());
        let mut resumed = Battle::load(&reloaded, &through_text(&unbroken.save())).unwrap();
        while let Some(command) = random_command(&unbroken, unbroken.steps().len(), &mut rng) {
            let place = format!("{pack} {encounter}, step {}", unbroken.steps().len());
            let mut events = Vec::new();
            unbroken.apply(&command, &mut ()).expect(&place);
            resumed.apply(&command, &mut events).expect(&place);
            let events: Vec<Value> = events
                .iter()
                .map(|event| resumed.event_json(event))
                .collect();
            resumed = Battle::load(&reloaded, &through_text(&resumed.save())).expect(&place);
            let step = unbroken.steps().last().unwrap();
            assert_eq!(
                (&events, resumed.state_hash()),
                (&*step.events, step.hash),
                "{place}"
            );
        }
        assert_replays(&unbroken.replay(), &format!("{pack} {encounter}"));
    }
}

/// What a player might try between battles. Much of it is refused.
fn camp_commands(campaign: &Campaign, rng: &mut Rng) -> Vec<CampaignCommand> {
    let members: Vec<_> = campaign.members().map(|member| member.id()).collect();
    let mut anyone = || *rng.choice(&members).unwrap();
    let mut commands: Vec<CampaignCommand> = vec![
        PartyCommand::give_xp(anyone(), 100).into(),
        PartyCommand::evolve(anyone(), None).into(),
        Command::swap(anyone(), anyone()).into(),
    ];
    let items = campaign.goods().items.into_keys();
    commands.extend(items.map(|item| Command::use_item_on(anyone(), item, anyone()).into()));
    // Only one rests, so that the others bring their wounds along.
    commands.push(PartyCommand::rest(Some(anyone())).into());
    commands
}

fn campaign_resumes(pack: &str) {
    let (rules, reloaded, mut rng) = (load(pack), load(pack), Rng::with_seed(1));
    let mut unbroken = Timeline::from(Campaign::new(&rules, 1));
    let mut resumed = Campaign::load(&reloaded, &through_text(&unbroken.save())).unwrap();
    let mut apply = |unbroken: &mut Timeline<Campaign>, command: CampaignCommand| {
        let place = format!(
            "{pack}, step {}: {}",
            unbroken.steps().len(),
            json!(command)
        );
        let answer = unbroken.apply(command.clone());
        assert_eq!(json!(resumed.apply(command)), json!(answer), "{place}");
        resumed = Campaign::load(&reloaded, &through_text(&resumed.save())).expect(&place);
        assert_eq!(
            resumed.state_hash(),
            unbroken.steps().last().unwrap().hash,
            "{place}"
        );
        answer
    };
    for encounter in rules.pack().encounters.keys() {
        apply(
            &mut unbroken,
            PartyCommand::start_battle(encounter.as_str()).into(),
        )
        .unwrap();
        let start = unbroken.steps().len();
        while let Some(battle) = unbroken.battle() {
            let command = random_command(battle, unbroken.steps().len() - start, &mut rng).unwrap();
            apply(&mut unbroken, command.into()).unwrap();
        }
        for command in camp_commands(&unbroken, &mut rng) {
            let _ = apply(&mut unbroken, command);
        }
    }
    assert_replays(&unbroken.replay(), pack);
}

#[test]
fn every_battle_of_every_pack_resumes_and_replays() {
    affray_packs::names().for_each(battles_resume);
}

#[test]
fn every_pack_resumes_and_replays_as_a_campaign() {
    affray_packs::names().for_each(campaign_resumes);
}
