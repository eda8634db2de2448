//! Maps as places for routes: their random encounters, their shops and their inns.
//!
//! Every page of every event counts, since which is live depends on how far the story has got.

use std::collections::{BTreeMap, BTreeSet};

use affray::limits;
use serde_json::{Value, json};

use crate::importer::Importer;
use crate::maps::{CHANGE_GOLD, COMMON_EVENT, FURTHER_WARE, Place, RECOVER_ALL, SHOP};
use crate::project::Kind;
use crate::row::Row;

const MOST_REGIONS: usize = 255;

impl<'p> Importer<'p> {
    /// After the troops.
    pub fn write_places(&mut self) {
        for place in &self.project.maps.places {
            let pages =
                Vec::from_iter(place.pages.iter().map(|page| self.with_common_events(page)));
            let mut shop = BTreeMap::new();
            for (id, price) in pages
                .iter()
                .flatten()
                .filter_map(|&command| self.ware(command))
            {
                let lowest = shop.entry(id).or_insert(price);
                *lowest = price.min(*lowest);
            }
            let inn = pages.iter().filter_map(|page| inn_price(page)).min();

            let lines = place.encounters.list();
            let is_everywhere = |line: &Value| line["regionSet"].list().is_empty();
            let has_common = lines.iter().any(is_everywhere);
            let mut entry = self.wilds(place, &place.name, |line| {
                is_everywhere(line) || !has_common
            });
            if entry["steps"].is_number() || !shop.is_empty() || inn.is_some() {
                (entry["shop"], entry["inn"]) = (json!(shop), json!(inn));
                entry["currency"] = json!((!shop.is_empty() || inn.is_some()).then_some("gold"));
                self.draft
                    .add("places", format!("map_{}", place.number), entry);
            }
            let regions = lines
                .iter()
                .flat_map(|line| line["regionSet"].list())
                .map(Row::int);
            for region in BTreeSet::from_iter(regions.filter(|&own| own > 0))
                .into_iter()
                .take(MOST_REGIONS)
            {
                let is_there = |line: &Value| {
                    is_everywhere(line)
                        || line["regionSet"]
                            .list()
                            .iter()
                            .any(|own| own.int() == region)
                };
                let entry =
                    self.wilds(place, &format!("{}, region {region}", place.name), is_there);
                if entry["steps"].is_number() {
                    self.draft.add(
                        "places",
                        format!("map_{}_region_{region}", place.number),
                        entry,
                    );
                }
            }
        }
    }

    /// It has `steps` only if it has encounters.
    fn wilds(&self, place: &Place, name: &str, is_there: impl Fn(&Value) -> bool) -> Value {
        let (mut weights, most) = (BTreeMap::new(), i64::from(limits::ROUTE_WEIGHT));
        for line in place
            .encounters
            .list()
            .iter()
            .take(limits::LIST)
            .filter(|line| is_there(line) && line["weight"].int() > 0)
        {
            let troop = Kind::Troop.id(line["troopId"].int());
            if self.draft.has("encounters", &troop) {
                let weight = weights.entry(troop).or_insert(0);
                *weight = (*weight + line["weight"].int()).min(most);
            }
        }
        json!({ "name": name, "steps": (!weights.is_empty()).then(|| place.steps.clamp(1, most)), "encounters": weights })
    }

    /// With those of each common event that it calls, though not of those that they call in turn.
    fn with_common_events(&self, page: &'p [(i64, Value)]) -> Vec<(i64, &'p Value)> {
        let called = page
            .iter()
            .filter(|own| own.0 == COMMON_EVENT)
            .map(|own| own.1[0].int());
        let called = BTreeSet::from_iter(called)
            .into_iter()
            .filter_map(|number| self.project.row(Kind::CommonEvent, number));
        let further = called
            .flat_map(|event| event["list"].list())
            .map(|own| (own["code"].int(), &own["parameters"]));
        let is_trade =
            |own: &(i64, &Value)| matches!(own.0, SHOP | FURTHER_WARE | CHANGE_GOLD | RECOVER_ALL);
        page.iter()
            .map(|(code, parameters)| (*code, parameters))
            .chain(further)
            .filter(is_trade)
            .collect()
    }

    fn ware(&mut self, (code, ware): (i64, &Value)) -> Option<(String, i64)> {
        matches!(code, SHOP | FURTHER_WARE).then_some(())?;
        let kind =
            *[Kind::Item, Kind::Weapon, Kind::Armor].get(usize::try_from(ware[0].int()).ok()?)?;
        let row = self.project.row(kind, ware[1].int())?;
        let price = if ware[2].is_on() {
            &ware[3]
        } else {
            &row["price"]
        };
        Some((self.refer(kind, ware[1].int())?, price.int().max(0)))
    }
}

/// A page that recovers the whole party is an inn, at the first fixed price that it takes.
fn inn_price(page: &[(i64, &Value)]) -> Option<i64> {
    page.iter()
        .find(|(code, own)| *code == RECOVER_ALL && !own[0].is_on() && !own[1].is_on())?;
    let paid = page
        .iter()
        .find(|(code, own)| *code == CHANGE_GOLD && own[0].is_on() && !own[1].is_on());
    Some(paid.map_or(0, |(_, own)| own[2].int().max(0)))
}
