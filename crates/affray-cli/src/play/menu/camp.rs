//! The menus between a campaign's battles.

use affray::Command;
use affray::campaign::{Campaign, CampaignCommand, MemberView, PartyCommand};
use affray::pack::Control;

use super::inspect::{Profile, holdings};
use super::{Choice, Entry, Menu, Page, Usage, picker};
use crate::play::route;
use crate::play::words::{self, name_in};

/// With more members than this, an entry for each is tried only once it is chosen.
const MOST_TRIALS: usize = 32;

pub fn menu(page: &Page, campaign: &Campaign) -> Menu {
    match page {
        Page::Items => Menu::new("Items", items(campaign)),
        Page::Targets(usage) => targets(usage, campaign),
        Page::Party => Menu::new("Party", campaign.members().map(|it| profile(it, campaign))),
        Page::Member(id) => (campaign.member(id))
            .map(|member| Menu::new(member.name(), member_entries(member, campaign)))
            .unwrap_or_default(),
        Page::Encounters => Menu::new(
            "Where to?",
            picker::entries(campaign.ruleset().pack(), Choice::Extend),
        ),
        _ => top(campaign),
    }
}

fn tried(
    label: impl Into<String>,
    command: impl Into<CampaignCommand>,
    campaign: &Campaign,
) -> Entry {
    let command = command.into();
    let is_quick = campaign.members().nth(MOST_TRIALS).is_none();
    let refusal = is_quick
        .then(|| campaign.check(command.clone()).err())
        .flatten();
    Entry::new(label, Choice::give(command)).refused(refusal.map(|own| campaign.tell_refusal(&own)))
}

fn top(campaign: &Campaign) -> Menu {
    let pack = campaign.ruleset().pack();
    let onward = match route::next(campaign) {
        Some(id) => {
            let label = match route::was_victory(campaign) {
                Some(false) => format!("Try {} again", name_in!(pack.encounters, id)),
                _ => format!("On to {}", name_in!(pack.encounters, id)),
            };
            let entry = tried(label, PartyCommand::start_battle(id), campaign);
            match pack.encounters.get(id) {
                Some(next) => picker::tell(entry, next, pack, |control| control != Control::Player),
                None => entry,
            }
        }
        None => Entry::new("Fight on", Choice::Open(Page::Encounters))
            .about("Every fight is won. Take the party to another."),
    };
    let is_bag_empty = campaign.goods().items.is_empty();
    let entries = [
        onward,
        Entry::new("Items", Choice::Open(Page::Items))
            .about("Use something from the bag.")
            .refused(is_bag_empty.then(|| "the bag holds no items".into())),
        Entry::new("Party", Choice::Open(Page::Party))
            .about("Use skills, change equipment, evolve, and choose who takes the field."),
        Entry::new("Rest", Choice::give(PartyCommand::rest(None)))
            .about("Fill everyone's HP and PP and end their statuses, the downed included."),
        Entry::new("Quit", Choice::Quit),
    ];
    let is_done = route::next(campaign).is_none() && route::won(campaign) > 0;
    Menu::new(
        if is_done {
            "The campaign is won!"
        } else {
            "Camp"
        },
        entries,
    )
}

fn items(campaign: &Campaign) -> Vec<Entry> {
    let pack = campaign.ruleset().pack();
    let user = campaign.members().min_by_key(|member| member.hp() <= 0);
    let entry = |(id, count): (String, i64)| {
        let about = pack
            .items
            .get(&id)
            .and_then(|item| item.description.clone());
        let name = name_in!(pack.items, &id);
        let usage = Usage {
            actor: user.map_or("", |user| user.id()).into(),
            id,
            name: name.clone(),
            is_item: true,
        };
        let entry = Entry::new(name, Choice::Open(Page::Targets(usage)));
        entry
            .note(format!("×{count}"))
            .about(about.unwrap_or_default())
    };
    campaign.goods().items.into_iter().map(entry).collect()
}

fn targets(usage: &Usage, campaign: &Campaign) -> Menu {
    let entry = |member: MemberView| {
        let mut usage = usage.clone();
        // So that an item which only works on its user goes to whoever is picked.
        if usage.is_item && member.hp() > 0 {
            usage.actor = member.id().into();
        }
        let entry = tried(member.name(), usage.on(&[member.id()]), campaign);
        (entry.subject(member.id())).note(format!("{}/{} HP", member.hp(), member.max_hp()))
    };
    Menu::new(
        format!("{} on whom?", usage.name),
        campaign.members().map(entry),
    )
}

fn profile(member: MemberView, campaign: &Campaign) -> Entry {
    let pack = campaign.ruleset().pack();
    let profile = Profile {
        species: member.species(),
        level: member.level(),
        types: member.types(),
        equipment: member.equipment(),
        stat: &|name| member.stat(name),
        skills: member.skills().collect(),
        options: &[],
        abilities: member.abilities().collect(),
        holdings: holdings(member.resources(), member.statuses(), pack, None),
    };
    let entry = Entry::new(
        member.name(),
        Choice::Open(Page::Member(member.id().into())),
    );
    let entry = entry.note(if member.is_active() { "" } else { "in reserve" });
    (profile.tell(entry.subject(member.id()), pack)).about(member.description())
}

fn member_entries(member: MemberView, campaign: &Campaign) -> Vec<Entry> {
    let (id, pack) = (member.id(), campaign.ruleset().pack());
    let is_field_full = campaign.active_members().count() >= campaign.max_active();
    let (mut entries, mut later) = (Vec::new(), Vec::new());
    for option in campaign.party_actions(id) {
        use PartyCommand::*;
        let skill_name = |skill: &str| name_in!(pack.skills, skill);
        let is_offered = |skill: &str| member.offered_skills().any(|own| own.id == skill);
        let (label, is_urgent) = match &option.command {
            Teach {
                skill,
                instead_of: Some(old),
                ..
            } => (
                format!(
                    "Learn {} in place of {}",
                    skill_name(skill),
                    skill_name(old)
                ),
                true,
            ),
            Teach { skill, .. } => (format!("Learn {}", skill_name(skill)), true),
            Forget { skill, .. } if is_offered(skill) => {
                (format!("Do not learn {}", skill_name(skill)), true)
            }
            SetActive { active: false, .. } => ("Go into reserve".into(), true),
            SetActive { .. } if !is_field_full => ("Take the field".into(), true),
            Equip { equipment, .. } => (
                format!("Equip {}", name_in!(pack.equipment, equipment)),
                false,
            ),
            Unequip { equipment, .. } => (
                format!("Put away {}", name_in!(pack.equipment, equipment)),
                false,
            ),
            Evolve {
                into: Some(into), ..
            } => (
                format!("Evolve into {}", name_in!(pack.actors, into)),
                false,
            ),
            _ => continue,
        };
        let about = match &option.command {
            Equip { equipment, .. } | Unequip { equipment, .. } => {
                pack.equipment[equipment].description.clone()
            }
            Teach { skill, .. } => pack.skills[skill].description.clone(),
            _ => None,
        };
        let entry = Entry::new(label, Choice::give(option.command)).refused(option.refusal_text);
        if is_urgent { &mut entries } else { &mut later }
            .push(entry.about(about.unwrap_or_default()));
    }
    if !member.is_active() && is_field_full {
        entries.extend(campaign.active_members().map(|other| {
            tried(
                format!("Stand in for {}", other.name()),
                Command::swap(other.id(), id),
                campaign,
            )
        }));
    }
    let options = campaign.legal_actions_of(id).map(|menu| menu.skills);
    for (known, option) in member.skills().zip(options.unwrap_or_default()) {
        let usage = Usage {
            actor: id.into(),
            id: option.skill,
            name: option.name,
            is_item: false,
        };
        let choice = match option.needs_target {
            true => Choice::Open(Page::Targets(usage)),
            false => Choice::give(usage.on(&[""; 0])),
        };
        let entry = Entry::new(known.skill.name, choice).refused(option.refusal_text);
        entries.push(
            entry
                .note(words::price_at(known, &option.cost, pack))
                .about(known.skill.description),
        );
    }
    entries
        .into_iter()
        .chain(later)
        .map(|entry| entry.subject(id))
        .collect()
}
