//! A route, made ready to play.

use std::sync::Arc;

use affray::internal::one_of;
use affray::pack::{Goods, Map, Member, Pack, Route, RoutePlace, Stop};
use affray::{Ruleset, Setup};

use crate::error::{Result, invalid};
use crate::runner::campaign::CampaignDefinition;
use crate::scenario::lineup::Lineup;

pub(super) struct Plan {
    pub id: String,
    pub written: Route,
    pub definition: Arc<CampaignDefinition>,
    pub legs: Vec<Leg>,
    /// In percent.
    pub heal_below: i64,
    pub retries: u64,
    pub grind: u64,
    /// The lowest in any shop.
    pub prices: Map<i64>,
}

/// What happens at a stop. An encounter is known by its position in the campaign definition's.
pub(super) enum Leg {
    Fight(usize),
    Roam(EncounterTable, Length),
    Visit(Town),
    Rest,
    Gift(Goods),
    Join(Box<Member>),
}

pub(super) struct EncounterTable {
    /// Each encounter, with the weights up to and including its own.
    pub table: Vec<(usize, u32)>,
    pub mean_steps: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Length {
    Fights(u64),
    Steps(u64),
}

pub(super) struct Town {
    pub place: RoutePlace,
    pub currency: String,
}

impl Plan {
    /// Without an id, the pack's only route.
    pub fn new(rules: &Ruleset, id: Option<&str>, lineup: &Lineup) -> Result<Self> {
        let pack = rules.pack();
        let (id, written) = find(pack, id)?;
        let mut encounters = Vec::new();
        let legs = written
            .stops
            .iter()
            .map(|stop| Leg::of(stop, pack, &mut encounters))
            .collect();
        let setups = encounters.iter().map(|id| Setup::encounter(rules, id));
        Ok(Self {
            id: id.clone(),
            definition: Arc::new(CampaignDefinition::new(
                &setups.collect::<Result<Vec<_>, _>>()?,
                lineup,
            )?),
            legs,
            heal_below: written.heal_below.map_or(50, |percent| percent.0),
            retries: written.retries.unwrap_or(20) as u64,
            grind: written.grind.unwrap_or(3) as u64,
            prices: prices(pack),
            written: written.clone(),
        })
    }

    pub fn pack(&self) -> &Pack {
        self.definition.start.ruleset().pack()
    }
}

/// The lowest price of each thing that is sold.
pub(crate) fn prices(pack: &Pack) -> Map<i64> {
    let mut prices = Map::new();
    for (id, &price) in pack.places.values().flat_map(|place| &place.shop) {
        let lowest = prices.entry(id.clone()).or_insert(price);
        *lowest = price.min(*lowest);
    }
    prices
}

fn find<'a>(pack: &'a Pack, id: Option<&str>) -> Result<(&'a String, &'a Route)> {
    let ids = || pack.routes.keys().map(String::as_str);
    let found = match id {
        Some(id) => pack.routes.get_key_value(id),
        None => pack.routes.iter().next().filter(|_| pack.routes.len() == 1),
    };
    match (found, id) {
        (Some(found), _) => Ok(found),
        _ if pack.routes.is_empty() => {
            let first = pack
                .encounters
                .keys()
                .next()
                .map_or("ENCOUNTER", String::as_str);
            invalid(format!(
                "the pack has no routes; add one, such as `routes.main.stops = [\"{first}\", {{ rest = true }}, …]`"
            ))
        }
        (None, Some(id)) => invalid(format!("unknown route `{id}`{}", one_of(id, ids()))),
        (None, None) => {
            let listed = Vec::from_iter(ids().take(40).map(|id| format!("`{id}`")));
            invalid(format!(
                "the pack has {} routes; name one of {}",
                pack.routes.len(),
                listed.join(", ")
            ))
        }
    }
}

impl Leg {
    fn of<'a>(stop: &'a Stop, pack: &'a Pack, encounters: &mut Vec<&'a str>) -> Self {
        let mut position = |id: &'a String| {
            encounters
                .iter()
                .position(|own| own == id)
                .unwrap_or_else(|| {
                    encounters.push(id);
                    encounters.len() - 1
                })
        };
        if let Some(id) = &stop.fight {
            Self::Fight(position(id))
        } else if let Some(id) = &stop.roam {
            let (place, mut sum) = (&pack.places[id], 0);
            let table = place.encounters.iter().map(|(id, &weight)| {
                sum += weight as u32;
                (position(id), sum)
            });
            let wilds = EncounterTable {
                table: table.collect(),
                mean_steps: place.mean_steps() as u32,
            };
            let fights = Length::Fights(stop.fights.unwrap_or(0) as u64);
            Self::Roam(
                wilds,
                stop.steps
                    .map_or(fights, |steps| Length::Steps(steps as u64)),
            )
        } else if let Some(id) = &stop.visit {
            let place = pack.places[id].clone();
            let currency = place.currency.as_ref().or(pack.currencies.keys().next());
            Self::Visit(Town {
                currency: currency.cloned().unwrap_or_default(),
                place,
            })
        } else if let Some(member) = &stop.join {
            Self::Join(Box::new(member.clone()))
        } else {
            stop.gift.clone().map_or(Self::Rest, Self::Gift)
        }
    }
}
