//! What a game reads of a campaign.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::roster::Companion;
use super::{Campaign, SpeciesRecord, goods};
use crate::battle::written;
use crate::pack::{self, GoodKind, Goods, Map, Meta};
use crate::ruleset::actor::skillbook::own_skill_ids;
use crate::ruleset::campaign::rewards::Good;
use crate::ruleset::resource::split_name;
use crate::ruleset::skill::timing::in_turns;
use crate::{ActiveStatus, Battle, Bearer, Entry, KnownSkill, ResourceView, Ruleset, TeamView};

/// One member of the party. During a battle, read its HP and PP there: these are written back when it is
/// swapped out and when the battle ends.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// use affray::campaign::{Campaign, PartyCommand};
///
/// let mut campaign = Campaign::new(&rules, 7);
/// campaign.apply(PartyCommand::add_member("dog", true))?;
/// campaign.apply(PartyCommand::teach("dog", "nip"))?;
/// let dog = campaign.member("dog").unwrap();
/// assert_eq!(Vec::from_iter(dog.skills().map(|known| known.skill.id)), ["bite", "pounce", "nip"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct MemberView<'a> {
    ruleset: &'a Ruleset,
    companion: &'a Companion,
}

impl Campaign {
    pub(super) fn view<'a>(&'a self, companion: &'a Companion) -> MemberView<'a> {
        MemberView {
            ruleset: &self.ruleset,
            companion,
        }
    }

    /// The rules it runs on, with whatever it has defined.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The battle that is on. It is gone as soon as it ends.
    pub fn battle(&self) -> Option<&Battle> {
        self.fight.as_ref().map(|fight| &fight.battle)
    }

    /// The latest battle to have ended, as it ended, for a front end to keep showing. A save does not hold it.
    pub fn last_battle(&self) -> Option<&Battle> {
        self.last_battle.as_deref()
    }

    /// The party's team in the battle that is on.
    pub fn team(&self) -> Option<TeamView<'_>> {
        self.fight
            .as_ref()
            .and_then(|fight| fight.battle.team(fight.team))
    }

    /// How many members take the field.
    pub fn max_active(&self) -> usize {
        self.caps.active
    }

    /// How many members there can be.
    pub fn max_roster(&self) -> usize {
        self.caps.roster
    }

    /// One member, by id.
    pub fn member(&self, id: &str) -> Option<MemberView<'_>> {
        self.roster.get(id).map(|companion| self.view(companion))
    }

    /// How many members there are, the active included.
    pub fn roster_size(&self) -> usize {
        self.roster.len()
    }

    /// Every member, in the order they joined.
    pub fn members(&self) -> impl Iterator<Item = MemberView<'_>> {
        self.roster.all().map(|companion| self.view(companion))
    }

    /// Those who take the field, in the order they joined.
    pub fn active_members(&self) -> impl Iterator<Item = MemberView<'_>> {
        self.roster.active().map(|companion| self.view(companion))
    }

    /// Everything in the bag. What members wear is not in it.
    pub fn goods(&self) -> Goods {
        goods::listed(&self.goods)
    }

    /// How much of a currency the party has.
    pub fn currency(&self, id: &str) -> i64 {
        self.held(&Good::new(GoodKind::Currency, id))
    }

    /// How many of an item the party has.
    pub fn item(&self, id: &str) -> i64 {
        self.held(&Good::new(GoodKind::Item, id))
    }

    /// A number that `set_flag` stored, or 0.
    pub fn flag(&self, name: &str) -> i64 {
        self.flags.get(name).copied().unwrap_or(0)
    }

    /// Every flag that is not 0, by name.
    pub fn flags(&self) -> impl Iterator<Item = (&str, i64)> {
        self.flags
            .iter()
            .map(|(name, &value)| (name.as_str(), value))
    }

    /// What the bestiary knows of one of the pack's actors.
    pub fn species(&self, id: &str) -> SpeciesRecord {
        self.bestiary.get(id).copied().unwrap_or_default()
    }

    /// Every species that was met, by id.
    pub fn bestiary(&self) -> impl Iterator<Item = (&str, SpeciesRecord)> {
        self.bestiary
            .iter()
            .map(|(id, record)| (id.as_str(), *record))
    }

    /// The PP that a member or a tracked actor has kept in a skill; `None` for anyone else, and for a skill
    /// that is unlimited.
    pub fn pp(&self, actor: &str, skill: &str) -> Option<u32> {
        if let Some(member) = self.member(actor) {
            return member.skill(skill)?.pp;
        }
        let (spent, skills) = (self.tracked_pp.get(actor)?, &self.ruleset.rules().skills);
        let max_pp = Some(skills[skills.find(skill)?].max_pp).filter(|&max_pp| max_pp > 0)?;
        Some(spent.get(skill).map_or(max_pp, |&pp| pp.min(max_pp)))
    }
}

impl<'a> MemberView<'a> {
    fn written(self) -> &'a pack::Actor {
        written(&self.companion.member.blueprint, self.ruleset)
    }

    /// Its id, which it also has in battles.
    pub fn id(self) -> &'a str {
        self.companion.id()
    }

    /// Its name for people.
    pub fn name(self) -> &'a str {
        self.written().name.as_deref().unwrap_or(self.id())
    }

    /// Its description, or nothing.
    pub fn description(self) -> &'a str {
        self.written().description.as_deref().unwrap_or_default()
    }

    /// Whatever the pack put in its `meta` table.
    pub fn meta(self) -> &'a Map<Meta> {
        &self.written().meta
    }

    /// The name of its picture, if the pack gives one.
    pub fn icon(self) -> Option<&'a str> {
        self.written().icon.as_deref()
    }

    /// The id of the pack's actor that it is based on, or else its own id.
    pub fn species(self) -> &'a str {
        let species = self.companion.member.blueprint.species;
        species
            .and_then(|species| self.ruleset.rules().actors.id(species))
            .unwrap_or(self.id())
    }

    /// Its types, for type charts.
    pub fn types(self) -> &'a [String] {
        &self.companion.member.blueprint.types
    }

    /// Whether it takes the field.
    pub fn is_active(self) -> bool {
        self.companion.is_active
    }

    /// Its level.
    pub fn level(self) -> i32 {
        self.companion.member.blueprint.level
    }

    /// The experience that it has gained since it reached its level.
    pub fn xp(self) -> i64 {
        self.companion.xp
    }

    /// What [`xp`](Self::xp) must come to for the next level, or `None` at its last.
    pub fn xp_needed(self) -> Option<i64> {
        self.companion.level_cost(self.ruleset.rules())
    }

    /// Its HP; at 0 it is downed.
    pub fn hp(self) -> i32 {
        self.companion.vitals.hp
    }

    /// Its `max_hp`, as for [`stat`](Self::stat).
    pub fn max_hp(self) -> i32 {
        self.companion.max_hp(self.ruleset.rules())
    }

    /// A stat at its level and with its equipment and statuses, before hooks; 0 when it has none.
    pub fn stat(self, name: &str) -> i32 {
        let rules = self.ruleset.rules();
        match rules.stats.find(name) {
            Some(stat) => self.companion.stats(rules)[stat.index()],
            None => self
                .written()
                .stats
                .get(name)
                .map_or(0, |&base| base as i32),
        }
    }

    /// Each stat that it was written with, and any other that is not 0, by name and as for [`stat`](Self::stat).
    pub fn stats(self) -> impl Iterator<Item = (&'a str, i32)> {
        let rules = self.ruleset.rules();
        let values = self.companion.stats(rules);
        (rules
            .stats
            .shown(&self.written().stats, |stat| values[stat.index()]))
        .into_iter()
    }

    /// The ids of what it wears and wields.
    pub fn equipment(self) -> &'a [String] {
        self.written().equipment.as_deref().unwrap_or_default()
    }

    /// Its abilities: its own, its equipment's and those that the pack gives everyone.
    pub fn abilities(self) -> impl Iterator<Item = Entry<'a>> {
        let gear = self.companion.member.blueprint.gear.iter();
        gear.filter_map(move |&bearer| match bearer {
            Bearer::Ability(ability) => self.ruleset.ability(ability),
            _ => None,
        })
    }

    /// Its skills, as it would begin a battle with them.
    pub fn skills(self) -> impl Iterator<Item = KnownSkill<'a>> {
        self.companion
            .member
            .blueprint
            .skills
            .iter()
            .filter_map(move |known| {
                let (skill, max_pp) = (
                    self.ruleset.skill(known.skill.id)?,
                    Some(known.skill.max_pp).filter(|&max_pp| max_pp > 0),
                );
                Some(KnownSkill {
                    pp: self.companion.vitals.pp.get(skill.id).copied().or(max_pp),
                    skill,
                    max_pp,
                    cooldown: 0,
                    handle: known.skill.id,
                    charge: in_turns(known.skill.timing.starting_charge),
                    enabled: known.skill.timing.enabled,
                })
            })
    }

    /// One of its skills, by id.
    pub fn skill(self, id: &str) -> Option<KnownSkill<'a>> {
        self.skills().find(|known| known.skill.id == id)
    }

    /// The skills that it could learn in place of others, since it knows as many as it can.
    pub fn offered_skills(self) -> impl Iterator<Item = Entry<'a>> {
        let (ruleset, offered) = (self.ruleset, self.companion.offered.iter());
        offered.filter_map(|id| ruleset.skill(ruleset.rules().skills.find(id)?))
    }

    /// The ids of the skills that it knows by itself, and so could forget, by the level at which it learned them.
    pub fn own_skills(self) -> impl Iterator<Item = &'a str> {
        own_skill_ids(self.written())
            .into_iter()
            .map(String::as_str)
    }

    /// Its resources, by name, but for the `hidden` ones.
    pub fn resources(self) -> impl Iterator<Item = ResourceView<'a>> {
        let all = self.companion.member.blueprint.traits.resources.iter();
        all.filter(|resource| !resource.is_hidden)
            .map(move |resource| ResourceView {
                name: &resource.name,
                amount: self.companion.amount_of(resource),
                max: resource.max,
            })
    }

    /// What one resource holds, or 0 when it has none by that name.
    pub fn resource(self, name: &str) -> i32 {
        let all = || self.companion.member.blueprint.traits.resources.iter();
        (all().find(|resource| *resource.name == *name))
            .or_else(|| all().find(|resource| split_name(&resource.name).1 == name))
            .map_or(0, |resource| self.companion.amount_of(resource))
    }

    /// The persistent statuses that it carries.
    pub fn statuses(self) -> impl Iterator<Item = ActiveStatus<'a>> {
        self.companion
            .vitals
            .statuses
            .iter()
            .filter_map(move |held| {
                let status = self.ruleset.rules().statuses.find(&held.status)?;
                Some(ActiveStatus {
                    status: self.ruleset.status(status)?,
                    counts: self.ruleset.rules().statuses[status].counts,
                    source: None,
                    turns_left: held.turns_left,
                    stacks: held.stacks.into(),
                    strength: held.strength,
                })
            })
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct MemberJson<'a> {
    id: &'a str,
    name: &'a str,
    species: &'a str,
    active: bool,
    level: i32,
    xp: i64,
    xp_needed: Option<i64>,
    hp: i32,
    max_hp: i32,
    stats: BTreeMap<&'a str, i32>,
    equipment: &'a [String],
    resources: Vec<ResourceView<'a>>,
    statuses: Vec<ActiveStatus<'a>>,
    skills: Vec<KnownSkill<'a>>,
    offered_skills: Vec<Entry<'a>>,
}

impl Serialize for MemberView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        MemberJson {
            id: self.id(),
            name: self.name(),
            species: self.species(),
            active: self.is_active(),
            level: self.level(),
            xp: self.xp(),
            xp_needed: self.xp_needed(),
            hp: self.hp(),
            max_hp: self.max_hp(),
            stats: self.stats().collect(),
            equipment: self.equipment(),
            resources: self.resources().collect(),
            statuses: self.statuses().collect(),
            skills: self.skills().collect(),
            offered_skills: self.offered_skills().collect(),
        }
        .serialize(serializer)
    }
}

impl fmt::Debug for MemberView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Member")
            .field("id", &self.id())
            .field("active", &self.is_active())
            .field("level", &self.level())
            .field("hp", &self.hp())
            .finish_non_exhaustive()
    }
}

crate::schema::described!(MemberView<'_> as "MemberView" = MemberJson);
