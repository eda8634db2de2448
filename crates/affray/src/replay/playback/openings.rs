//! How each battle of a replay began, which no event says.

use serde_json::Value;

use super::picture::Picture;
use super::stand_ins;
use crate::budget::Budget;
use crate::campaign::{Campaign, PartyCommand};
use crate::pack::Member;
use crate::replay::step::play_campaign;
use crate::replay::{Replay, Step};
use crate::{Battle, Event, EventKind, Ruleset, View};

/// What keeping an opening takes from the budget, for each of its actors.
const PRICE_OF_ACTOR: usize = 200;

#[derive(Clone)]
pub(super) struct Opening {
    pub battle: Battle,
    pub picture: Picture,
}

impl Opening {
    fn of(battle: &Battle) -> Self {
        Self {
            battle: battle.clone(),
            picture: Picture::of(battle.view()),
        }
    }
}

/// Each with the step in which it begins, and `None` where today's rules cannot set it up.
pub(super) fn of(replay: &Replay) -> Vec<(usize, Option<Opening>)> {
    match replay.ruleset_with(&stand_ins::of(replay)) {
        Ok(rules) if replay.is_campaign() => (replay.campaign(&rules))
            .map_or(Vec::new(), |campaign| {
                of_campaign(campaign, &replay.steps, &replay.budget())
            }),
        Ok(rules) => vec![(0, of_battle(replay, &rules))],
        Err(_) => Vec::new(),
    }
}

fn of_battle(replay: &Replay, rules: &Ruleset) -> Option<Opening> {
    let mut first = None;
    let mut before_any_trigger = |event: Event, battle: View| {
        if let EventKind::BattleStarted {} = event.kind {
            first = Some(Picture::of(battle));
        }
    };
    let battle = replay.battle(rules, &mut before_any_trigger).ok()?;
    let picture = first.unwrap_or_else(|| Picture::of(battle.view()));
    Some(Opening { battle, picture })
}

/// A battle that plays otherwise is dropped, and the party is given what the recording says that it gained there.
/// Those that begin once the budget is spent have no opening.
fn of_campaign(
    mut campaign: Campaign,
    steps: &[Step],
    budget: &Budget,
) -> Vec<(usize, Option<Opening>)> {
    let mut openings = Vec::from_iter(
        campaign
            .battle()
            .map(|battle| (0, Some(Opening::of(battle)))),
    );
    let mut camp = campaign.clone();
    for (number, step) in steps.iter().enumerate() {
        let Some(command) = &step.command else {
            continue;
        };
        let begins = (step.events.each()).any(|event| event["event"] == "battle_started");
        if budget.is_overspent() {
            openings.extend(begins.then_some((number, None)));
            continue;
        }
        if campaign.battle().is_none() {
            camp = campaign.clone();
        }
        let now = play_campaign(&mut campaign, command, budget).map(|(events, _)| events);
        if begins {
            let battle = (campaign.battle().or(campaign.last_battle())).filter(|battle| {
                now.is_ok() && budget.spend(battle.actors().count() * PRICE_OF_ACTOR)
            });
            openings.push((number, battle.map(Opening::of)));
        }
        let is_same = step.compare(number, now, None).is_ok();
        if !is_same && (begins || step.battle_command().is_some()) {
            campaign = camp.clone();
            for gain in step.events.each().filter_map(|event| gain(&event)) {
                // What is refused costs only a level or a card in the picture.
                campaign.apply_within(&gain.into(), &mut (), budget).ok();
            }
        }
    }
    openings
}

fn gain(event: &Value) -> Option<PartyCommand> {
    let actor = event["actor"].as_str()?;
    match event["event"].as_str()? {
        "xp_gained" => Some(PartyCommand::give_xp(actor, event["amount"].as_i64()?)),
        "member_added" => {
            let mut member = Member::from(event["species"].as_str()?);
            member.id = Some(actor.into());
            Some(PartyCommand::add_member(member, event["active"].as_bool()?))
        }
        _ => None,
    }
}
