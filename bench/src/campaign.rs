//! Whether commands get slower in a campaign with a large roster.

use std::hint::black_box;

use affray::campaign::{Campaign, CampaignEvent, PartyCommand};
use affray::pack::Member;
use affray::{Battle, Command, EventKind, Ruleset, limits};
use affray_session::Session;
use serde_json::{Value, json};

use crate::measure::{self, Report, Result, Target, compare};

const ACTIVE: usize = 4;
/// How many reserves come to a battle, as by default.
const BENCH: usize = 20;
const LARGE: usize = 1_000;
const BATTLES: u64 = 100;
/// The ratio should be 1, and this leaves room for noise.
const NO_SLOWER: f64 = 1.1;

/// With rewards, so that a victory has work to do for every member who came.
const PARTY: &str = r#"
[party]
max_active = 4
max_roster = 1000
members = ["knight", "rogue", "mage", "cleric"]
bench_xp = 50

[currencies.gold]

[encounters.mire.rewards]
xp = 10
currencies.gold = "2d6"
"#;

pub fn large_roster(report: &mut Report) -> Result<()> {
    let rules =
        Ruleset::from_toml(&(std::fs::read_to_string(measure::pack_path("party"))? + PARTY))?;
    // Sentences cost the same with any roster, so they would flatter the ratios.
    let silent = Campaign::new(&rules, 0).without_narration();
    for (name, has_reactor) in [("campaign", false), ("with a reactor", true)] {
        let prepare = |roster| Battles::prepare(silent.clone(), roster, has_reactor);
        let (large, same_bench, no_reserves) =
            (prepare(LARGE)?, prepare(ACTIVE + BENCH)?, prepare(ACTIVE)?);
        if [&same_bench, &no_reserves]
            .iter()
            .any(|small| small.commands != large.commands)
        {
            return Err("the battles depend on the size of the roster".into());
        }
        let mut ratio = |what: &str, value, target| {
            report.row(&format!("{name}: {what}"), value, "times", target)
        };
        let timed = compare(|| large.play(), || same_bench.play());
        ratio(
            "roster of 1,000 over 24",
            timed.ratio,
            Target::AtMost(NO_SLOWER),
        );
        let ending = compare(|| large.end(), || same_bench.end());
        ratio("the same, last command alone", ending.ratio, Target::None);
        let benchless = compare(|| large.play(), || no_reserves.play());
        ratio(
            "roster of 1,000 over 4, no bench",
            benchless.ratio,
            Target::None,
        );
        let commands: usize = large.commands.iter().map(Vec::len).sum();
        let each = timed.first_seconds * 1e9 / commands as f64;
        report.row(
            &format!("{name}: a command, roster of 1,000"),
            each,
            "ns",
            Target::None,
        );
    }
    let narrated = Battles::prepare(Campaign::new(&rules, 0), LARGE, false)?;
    let silent = Battles::prepare(silent, LARGE, false)?;
    report.row(
        "campaign: a narrated command over a silent one",
        compare(|| narrated.play(), || silent.play()).ratio,
        "times",
        Target::None,
    );
    Ok(())
}

/// Each step is hashed, recorded, told and answered with a scene, and then undone.
pub fn session_steps(report: &mut Report) -> Result<()> {
    let rules =
        Ruleset::from_toml(&(std::fs::read_to_string(measure::pack_path("party"))? + PARTY))?;
    let mut small = session_with(&rules, ACTIVE + BENCH)?;
    // Large enough to be hashed and listed as the largest is.
    let mut medium = session_with(&rules, 200)?;
    let mut large = session_with(&rules, limits::ROSTER)?;

    let command = |command: PartyCommand| json!({ "op": "command", "command": command });
    let mut battle = vec![command(PartyCommand::start_battle("mire"))];
    ask(&mut small, &battle[0])?;
    while ask(&mut small, &json!({ "op": "view" }))?["party"]["team"].is_string() {
        battle.push(json!({ "op": "ai" }));
        ask(&mut small, &battle[battle.len() - 1])?;
    }
    let party = [
        PartyCommand::remove_member("reserve-10"),
        PartyCommand::add_member(Member::from("mage").id("newcomer").hp(1), false),
        PartyCommand::give_xp("newcomer", 50),
        PartyCommand::rename("reserve-11", "Ash"),
        PartyCommand::set_active("knight", false),
        PartyCommand::set_active("newcomer", true),
        PartyCommand::rest(None),
    ];
    for (kind, requests) in [("battle", battle), ("party", party.map(command).into())] {
        let play = |session: &mut Session| {
            for _ in 0..10 {
                let undo = json!({ "op": "undo", "to_step": 0 });
                for request in [&undo].into_iter().chain(&requests) {
                    black_box(ask(session, request).expect("it is legal with any roster"));
                }
            }
        };
        for (size, other, target) in [(200, &mut medium, 1.25), (24, &mut small, NO_SLOWER)] {
            report.row(
                &format!("session: {kind} step, roster of 100,000 over {size}"),
                compare(|| play(&mut large), || play(other)).ratio,
                "times",
                Target::AtMost(target),
            );
        }
    }
    Ok(())
}

fn session_with(rules: &Ruleset, roster: usize) -> Result<Session> {
    let mut campaign = Campaign::new(rules, 0);
    campaign.apply(PartyCommand::configure_party(ACTIVE as i64, roster as i64))?;
    add_reserves(&mut campaign, roster)?;
    let mut session = Session::new().with_ruleset(rules.clone());
    ask(
        &mut session,
        &json!({ "op": "load", "save": campaign.save().to_json() }),
    )?;
    Ok(session)
}

fn ask(session: &mut Session, request: &Value) -> Result<Value> {
    let mut reply = session.answer(request.to_string());
    match reply["ok"] == true {
        true => Ok(reply["result"].take()),
        false => Err(reply["error"].to_string().into()),
    }
}

fn add_reserves(campaign: &mut Campaign, roster: usize) -> Result<()> {
    for number in ACTIVE..roster {
        let reserve = Member::from("knight").id(format!("reserve-{number}"));
        campaign.apply(PartyCommand::add_member(reserve, false))?;
    }
    Ok(())
}

/// Battles that have been played once, so that only their commands are timed.
#[derive(Default)]
struct Battles {
    started: Vec<Campaign>,
    commands: Vec<Vec<Command>>,
    /// Each as it stood before its last command.
    ending: Vec<Campaign>,
}

impl Battles {
    fn prepare(mut camp: Campaign, roster: usize, has_reactor: bool) -> Result<Self> {
        add_reserves(&mut camp, roster)?;
        if has_reactor {
            camp.add_reactor(|event, transaction| match event {
                CampaignEvent::Battle(event)
                    if matches!(event.kind(), EventKind::Downed { .. }) =>
                {
                    let downed = transaction.campaign().flag("downed") + 1;
                    Ok(transaction.apply(PartyCommand::set_flag("downed", downed))?)
                }
                _ => Ok(()),
            });
        }
        let mut battles = Self::default();
        for seed in 0..BATTLES {
            let mut campaign = camp.clone();
            campaign.apply(PartyCommand::start_battle_with(
                "mire",
                None,
                Some(seed),
                None,
            ))?;
            battles.started.push(campaign.clone());
            let (mut commands, mut before) = (Vec::new(), campaign.clone());
            while let Some(actor) = campaign.battle().and_then(Battle::waiting_for) {
                let command = Command::auto(actor.id());
                before = campaign.clone();
                campaign.apply(command.clone())?;
                commands.push(command);
            }
            battles.commands.push(commands);
            battles.ending.push(before);
        }
        Ok(battles)
    }

    /// Every command, the one that ends the battle included.
    fn play(&self) {
        (self.started.iter().zip(&self.commands))
            .for_each(|(campaign, commands)| apply_all(campaign, commands));
    }

    /// Only the command that writes the party back and pays it.
    fn end(&self) {
        (self.ending.iter().zip(&self.commands))
            .for_each(|(campaign, commands)| apply_all(campaign, &commands[commands.len() - 1..]));
    }
}

fn apply_all(campaign: &Campaign, commands: &[Command]) {
    let mut campaign = campaign.clone();
    for command in commands {
        black_box(
            campaign
                .apply(command.clone())
                .expect("it was legal when it was prepared"),
        );
    }
}
