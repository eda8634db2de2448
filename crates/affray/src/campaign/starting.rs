//! A campaign that begins with another party than the pack's.

use super::roster::Companion;
use super::{Campaign, CampaignError};
use crate::battle::Dice;
use crate::pack::{self, At};
use crate::ruleset::campaign::party::{self, Party};
use crate::{ActorView, Place, Ruleset, Setup, limits};

impl Campaign {
    pub(super) fn beginning_with(party: &Party, rules: &Ruleset, seed: u64) -> Self {
        let mut campaign = Self::empty(rules, seed, Dice::new(seed), party.caps);
        for (member, is_active) in &party.members {
            (campaign.roster).put(Companion::new(member, *is_active, rules.rules()));
        }
        let goods = party.goods.iter().filter(|&&(_, amount)| amount > 0);
        campaign.goods = goods.cloned().collect();
        campaign
    }

    /// Like [`new`](Self::new), with this party's caps, members and goods.
    #[doc(hidden)]
    pub fn with_party(
        rules: &Ruleset,
        written: &pack::Party,
        seed: u64,
    ) -> Result<Self, CampaignError> {
        let party = rules.check(|checker| {
            Some(party::compile(
                written,
                At::Root.key("party"),
                rules.pack(),
                rules.rules(),
                checker,
            ))
        })?;
        Ok(Self::beginning_with(&party, rules, seed))
    }

    /// One that has not been played yet, as it would have begun with another seed.
    #[doc(hidden)]
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self {
            seed,
            dice: Dice::new(seed),
            ..self.clone()
        }
    }
}

/// Each actor of the player's team who is no guest, with the member that it is a copy of. The bench comes last.
pub fn listed_party(setup: &Setup) -> impl Iterator<Item = (&pack::Member, ActorView<'_>)> {
    let party = setup.view().party();
    let listed = setup.written().teams[party.handle().index()].everyone();
    let copies = listed.flat_map(|own| std::iter::repeat_n(own, own.count.unwrap_or(1) as usize));
    copies
        .zip(party.actors())
        .filter(|(member, _)| member.guest != Some(true))
}

/// The pack's `[party]` or, if that has no members, the player's team of this encounter, with its items.
pub fn starting_party(first: &Setup) -> pack::Party {
    let (view, written) = (first.view(), first.written());
    let mut party = view.ruleset().pack().party.clone().unwrap_or_default();
    if !(party.members.is_empty() && party.reserves.is_empty()) {
        return party;
    }
    let team = &written.teams[view.party().handle().index()];
    for (member, actor) in listed_party(first) {
        let is_active = actor.place() != Place::Benched;
        let mut member = member
            .clone()
            .id(actor.id().replace('#', "-"))
            .name(actor.name());
        (member.count, member.at, member.guest) = (None, None, None);
        if is_active {
            &mut party.members
        } else {
            &mut party.reserves
        }
        .push(member);
    }
    let items = &mut party.goods.get_or_insert_default().items;
    for (id, count) in &team.items {
        *items.entry(id.clone()).or_default() += count;
    }
    // Outside a campaign, only a team's own `capture_slots` limits what it catches.
    let active = (party.members.len() as i64).max(party.max_active.unwrap_or(1));
    party.max_active(active).max_roster(limits::ROSTER as i64)
}
