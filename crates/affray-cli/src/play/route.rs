//! A campaign's encounters and how many are won. They are kept in its flags, so that undo and saves hold them.

use affray::campaign::{Campaign, CampaignError, PartyCommand};
use affray::internal::starting_party;
use affray::{Ruleset, Setup};

/// Followed by a position, a dot and the encounter's id. The position is padded, since flags come in order.
const STOP: &str = "play.route.";
const WON: &str = "play.won";

pub fn set_out(rules: &Ruleset, ids: &[String], seed: u64) -> Result<Campaign, CampaignError> {
    let mut campaign = Campaign::new(rules, seed);
    let has_party = campaign.members().next().is_some();
    if let Some(first) = ids.first().filter(|_| !has_party) {
        campaign = Campaign::with_party(
            rules,
            &starting_party(&Setup::encounter(rules, first)?),
            seed,
        )?;
    }
    for id in ids {
        campaign.apply(stop_at(&campaign, id))?;
    }
    Ok(campaign)
}

/// Adds an encounter to the end.
pub fn stop_at(campaign: &Campaign, id: &str) -> PartyCommand {
    PartyCommand::set_flag(format!("{STOP}{:06}.{id}", stops(campaign).count()), 1)
}

/// The ids of the encounters, in order.
pub fn stops(campaign: &Campaign) -> impl Iterator<Item = &str> {
    (campaign.flags()).filter_map(|(name, _)| Some(name.strip_prefix(STOP)?.split_once('.')?.1))
}

pub fn won(campaign: &Campaign) -> usize {
    campaign.flag(WON).try_into().unwrap_or(0)
}

/// The first encounter that is not won yet.
pub fn next(campaign: &Campaign) -> Option<&str> {
    stops(campaign).nth(won(campaign))
}

/// Whether the latest battle was the party's. `None` before the first.
pub fn was_victory(campaign: &Campaign) -> Option<bool> {
    let battle = campaign.last_battle()?;
    Some(battle.outcome()?.winner == Some(battle.view().party().handle()))
}

/// Counts the latest battle, if it was won.
pub fn onward(campaign: &Campaign) -> Option<PartyCommand> {
    (was_victory(campaign) == Some(true) && next(campaign).is_some())
        .then(|| PartyCommand::set_flag(WON, campaign.flag(WON) + 1))
}
