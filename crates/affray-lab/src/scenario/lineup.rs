//! Who fights, where that is not simply whoever the pack lists.

use affray::internal::{listed_party, one_of, starting_party};
use affray::pack::{Ai, EffectKind, Encounter, Map, Member, Occasion, Pack, Party, Rule, Trigger};
use affray::{Setup, limits};
use serde::Serialize;

use crate::error::{Result, invalid};

/// The word for the pack's own `[party]`.
const PACKS_OWN: &str = "pack";
/// How many of an item a party is given, to see what it adds.
pub(crate) const SAMPLE: i64 = 3;

/// Who fights on the party's side, and at what level. A setting is left as it is by `None` or an empty list.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/feud.toml")?;
/// use affray_lab::{Lineup, Scenario};
///
/// let veterans = Lineup::new().level(5).party(["rat", "rat"]);
/// let feud = Scenario::new(&rules, ["feud"])?.fought_by(&veterans)?;
/// let party = feud.setups()[0].view().party();
/// assert_eq!(Vec::from_iter(party.actors().map(|own| own.level())), [5, 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[must_use]
pub struct Lineup {
    level: Option<i64>,
    pub(crate) party: Vec<String>,
    twist: Option<Twist>,
}

/// A change whose effect the lab measures. A member is named by its id without a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) enum Twist {
    /// Nobody on the team can choose this skill or item.
    Barred(String),
    Unequipped(String),
    Equipped {
        member: String,
        piece: String,
    },
    Stocked(String),
    /// These use a skill whenever they can, and nobody follows any other rule.
    Trick {
        skill: String,
        members: Vec<String>,
    },
}

impl Lineup {
    /// Whoever is listed, as they are listed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts every member at this level. Guests keep theirs, and nobody evolves.
    pub fn level(mut self, level: impl Into<Option<i64>>) -> Self {
        self.level = level.into().or(self.level);
        self
    }

    /// Fields these: members of the pack's `[party]` or of the encounter's, or else actors. `["pack"]` is that
    /// `[party]` with its reserves and its items.
    pub fn party(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let ids = Vec::from_iter(ids.into_iter().map(Into::into));
        if !ids.is_empty() {
            self.party = ids;
        }
        self
    }

    pub(crate) fn twisted(&self, twist: Twist) -> Self {
        Self {
            twist: Some(twist),
            ..self.clone()
        }
    }

    /// A single fight's encounter.
    pub(crate) fn encounter(&self, listed: &Setup) -> Result<Encounter> {
        let (view, mut encounter) = (listed.view(), self.ground(listed));
        let team = &mut encounter.teams[view.party().handle().index()];
        if let Some(chosen) = self.chosen(listed)? {
            let places = Vec::from_iter(listed_party(listed).filter_map(|(_, actor)| actor.at()));
            if !places.is_empty() && chosen.members.len() > places.len() {
                return invalid(format!(
                    "`{}` has starting places for {} of the party, not {}",
                    view.id(),
                    places.len(),
                    chosen.members.len()
                ));
            }
            let placed = chosen
                .members
                .into_iter()
                .enumerate()
                .map(|(place, mut member)| {
                    member.at = places.get(place).copied();
                    member
                });
            team.members = placed
                .chain(team.members.iter().filter(|own| is_guest(own)).cloned())
                .collect();
            team.bench = (chosen.reserves.into_iter())
                .chain(team.bench.iter().filter(|own| is_guest(own)).cloned())
                .collect();
            team.starts_empty = None;
            if self.party == [PACKS_OWN] {
                team.items = chosen.goods.unwrap_or_default().items;
            }
        }
        self.edit(
            [&mut team.members, &mut team.bench],
            &mut team.items,
            view.ruleset().pack(),
        )?;
        Ok(encounter)
    }

    /// An encounter for a campaign's party to take over.
    pub(crate) fn ground(&self, listed: &Setup) -> Encounter {
        let mut encounter = listed.written().clone();
        if let Some(Twist::Barred(id)) = &self.twist {
            let quote = if id.contains('\'') { '"' } else { '\'' };
            let when = format!("skill.is({quote}{id}{quote})");
            let bar = Trigger::new()
                .before(Occasion::Choosing)
                .when(when.as_str())
                .effect(EffectKind::Cancel);
            encounter.teams[listed.view().party().handle().index()]
                .triggers
                .push(bar);
        }
        encounter
    }

    /// The party with which a campaign sets out for this encounter.
    pub(crate) fn starting_party(&self, first: &Setup) -> Result<Party> {
        let mut party = self.chosen(first)?.unwrap_or_else(|| starting_party(first));
        let items = &mut party.goods.get_or_insert_default().items;
        self.edit(
            [&mut party.members, &mut party.reserves],
            items,
            first.view().ruleset().pack(),
        )?;
        Ok(party)
    }

    fn chosen(&self, listed: &Setup) -> Result<Option<Party>> {
        let (pack, mut party) = (listed.view().ruleset().pack(), starting_party(listed));
        if self.party.is_empty() {
            return Ok(None);
        }
        if self.party == [PACKS_OWN] {
            return match pack
                .party
                .as_ref()
                .is_some_and(|own| !own.members.is_empty())
            {
                true => Ok(Some(party)),
                false => invalid(
                    "the pack has no `[party]` with `members`; name the actors who are to fight",
                ),
            };
        }
        let team = &listed.written().teams[listed.view().party().handle().index()];
        let own = pack
            .party
            .iter()
            .flat_map(|own| [&own.members, &own.reserves]);
        let known = || own.clone().chain([&team.members, &team.bench]).flatten();
        let find = |id: &String| {
            let member = known().find(|own| id_of(own) == id).cloned();
            let Some(mut member) =
                member.or_else(|| pack.actors.contains_key(id).then(|| id.as_str().into()))
            else {
                let ids = known()
                    .map(id_of)
                    .chain(pack.actors.keys().map(String::as_str))
                    .chain([PACKS_OWN]);
                return invalid(format!(
                    "unknown actor `{id}` in the party{}",
                    one_of(id, ids)
                ));
            };
            (member.count, member.at, member.guest) = (None, None, None);
            Ok(member)
        };
        let members = self.party.iter().map(find).collect::<Result<Vec<_>>>()?;
        let size = members.len() as i64;
        let most = [party.max_active, party.max_roster].map(|most| most.map(|most| most.max(size)));
        [party.max_active, party.max_roster] = most;
        (party.members, party.reserves) = (members, Vec::new());
        Ok(Some(party))
    }

    fn edit(&self, lists: [&mut Vec<Member>; 2], items: &mut Map<i64>, pack: &Pack) -> Result<()> {
        if let Some(Twist::Stocked(id)) = &self.twist {
            *items.entry(id.clone()).or_default() += SAMPLE;
        }
        for member in lists.into_iter().flatten() {
            if !is_guest(member) {
                self.set_level(member, pack)?;
            }
            (self.twist.iter()).for_each(|twist| twist.change(member, pack));
        }
        Ok(())
    }

    fn set_level(&self, member: &mut Member, pack: &Pack) -> Result<()> {
        let Some(level) = self.level else {
            return Ok(());
        };
        if !(1..=limits::LEVEL.into()).contains(&level) {
            return invalid(format!("a level is 1 to {}, not {level}", limits::LEVEL));
        }
        let usual = member
            .actor
            .as_ref()
            .and_then(|id| pack.actors.get(id)?.level);
        if member.level.or(usual).unwrap_or(1) != level {
            // It may not have so much HP at this level, or know those skills.
            (member.level, member.hp, member.pp) = (Some(level), None, Map::new());
        }
        Ok(())
    }
}

impl Twist {
    fn change(&self, member: &mut Member, pack: &Pack) {
        let usual = member
            .actor
            .as_ref()
            .and_then(|id| pack.actors.get(id)?.equipment.as_ref());
        let mut worn = member
            .equipment
            .as_ref()
            .or(usual)
            .cloned()
            .unwrap_or_default();
        match self {
            Self::Unequipped(piece) if worn.contains(piece) => worn.retain(|own| own != piece),
            Self::Equipped { member: id, piece } if id == id_of(member) => {
                let slot = |id: &String| pack.equipment.get(id).and_then(|own| own.slot.as_ref());
                worn.retain(|own| slot(own).is_none() || slot(own) != slot(piece));
                worn.push(piece.clone());
            }
            Self::Trick { skill, members } => {
                let rule = members
                    .iter()
                    .any(|id| id == id_of(member))
                    .then(|| Rule::new().skill(skill));
                member.ai.get_or_insert_with(Ai::new).rules = Some(Vec::from_iter(rule));
                return;
            }
            _ => return,
        }
        (member.equipment, member.hp) = (Some(worn), None);
    }
}

fn is_guest(member: &Member) -> bool {
    member.guest == Some(true)
}

/// Without a number.
pub(crate) fn id_of(member: &Member) -> &str {
    member
        .id
        .as_ref()
        .or(member.actor.as_ref())
        .map_or("", String::as_str)
}
