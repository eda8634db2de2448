//! A campaign's encounters and how many are won. They are kept in its flags, so that undo and saves hold them.

use affray::campaign::{Campaign, CampaignError, PartyCommand};
use affray::pack::Goods;
use affray::{Ruleset, Setup, limits};

/// Followed by a position, a dot and the encounter's id. The position is padded, since flags come in order.
const STOP: &str = "play.route.";
const WON: &str = "play.won";

pub fn set_out(rules: &Ruleset, ids: &[String], seed: u64) -> Result<Campaign, CampaignError> {
    let mut campaign = Campaign::new(rules, seed);
    let has_party = campaign.members().next().is_some();
    if let Some(first) = ids.first().filter(|_| !has_party) {
        enlist(&mut campaign, rules, first)?;
    }
    ids.iter().try_for_each(|id| extend(&mut campaign, id))?;
    Ok(campaign)
}

/// For a pack without a `[party]`: the player's team of an encounter becomes it, with its items.
fn enlist(campaign: &mut Campaign, rules: &Ruleset, id: &str) -> Result<(), CampaignError> {
    let setup = Setup::encounter(rules, id)?;
    let party = setup.view().party();
    let team = &rules.pack().encounters[id].teams[party.handle().index()];
    let listed = (team.members.iter().map(|member| (member, true)))
        .chain(team.bench.iter().map(|member| (member, false)));
    let copies =
        listed.flat_map(|entry| std::iter::repeat_n(entry, entry.0.count.unwrap_or(1) as usize));
    let recruits: Vec<_> = (copies.zip(party.actors()))
        .filter(|((member, _), _)| member.guest != Some(true))
        .collect();
    let active = recruits.iter().filter(|((_, active), _)| *active).count();
    // Outside a campaign, only a team's own `capture_slots` limits what it catches.
    let caps = PartyCommand::configure_party(active.max(1) as i64, limits::ROSTER as i64);
    campaign.apply(caps)?;
    for ((member, is_active), actor) in recruits {
        let mut member = (member.clone().id(actor.id().replace('#', "-"))).name(actor.name());
        (member.count, member.at, member.guest) = (None, None, None);
        campaign.apply(PartyCommand::add_member(member, is_active))?;
    }
    let mut goods = Goods::new();
    goods.items = team.items.clone();
    campaign.apply(PartyCommand::give(goods)).map(drop)
}

pub fn extend(campaign: &mut Campaign, id: &str) -> Result<(), CampaignError> {
    let flag = format!("{STOP}{:06}.{id}", stops(campaign).count());
    campaign.apply(PartyCommand::set_flag(flag, 1)).map(drop)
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

pub fn go_on_if_won(campaign: &mut Campaign) -> Result<(), CampaignError> {
    if was_victory(campaign) == Some(true) && next(campaign).is_some() {
        campaign.apply(PartyCommand::set_flag(WON, campaign.flag(WON) + 1))?;
    }
    Ok(())
}
