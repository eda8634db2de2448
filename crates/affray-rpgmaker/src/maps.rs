//! What the maps hold: random encounters, shops and inns, and the troops that the party may run from.

use std::collections::BTreeSet;
use std::path::Path;

use affray::internal::Drive;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Error;
use crate::project::{parse, read};
use crate::row::Row;

pub(crate) const BATTLE: i64 = 301;
pub(crate) const SHOP: i64 = 302;
pub(crate) const FURTHER_WARE: i64 = 605;
pub(crate) const CHANGE_GOLD: i64 = 125;
pub(crate) const RECOVER_ALL: i64 = 314;
pub(crate) const COMMON_EVENT: i64 = 117;

#[derive(Default)]
pub(crate) struct Maps {
    pub places: Vec<Place>,
    pub random: BTreeSet<i64>,
    /// The troops of events that allow it.
    pub escapable: BTreeSet<i64>,
    /// No fight needs a map, so one that is damaged stops nothing.
    pub unread: Vec<Error>,
}

pub(crate) struct Place {
    pub number: usize,
    pub name: String,
    pub encounters: Value,
    pub steps: i64,
    /// Of each page of its events, the commands that a shop or an inn may have, with their parameters.
    pub pages: Vec<Vec<(i64, Value)>>,
}

// Maps are most of a project, so these pass over all else without keeping it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Map<'a> {
    #[serde(default)]
    encounter_list: Value,
    #[serde(default)]
    encounter_step: Value,
    #[serde(default, borrow)]
    events: Vec<Option<Event<'a>>>,
}

#[derive(Deserialize)]
struct Event<'a> {
    #[serde(default, borrow)]
    pages: Vec<Page<'a>>,
}

#[derive(Deserialize)]
struct Page<'a> {
    #[serde(default, borrow)]
    list: Vec<Command<'a>>,
}

#[derive(Deserialize)]
struct Command<'a> {
    #[serde(default)]
    code: Value,
    #[serde(borrow)]
    parameters: Option<&'a RawValue>,
}

impl Maps {
    /// Why a map that this pack file names as a place was not read, if one was not.
    pub fn fault_in(&self, pack: &str) -> Option<&Error> {
        let numbers = pack.split("map_").skip(1).filter_map(|rest| {
            rest.split(|next: char| !next.is_ascii_digit())
                .next()?
                .parse::<usize>()
                .ok()
        });
        let files = Vec::from_iter(
            numbers.flat_map(|number| [format!("Map{number:03}.json"), "MapInfos.json".into()]),
        );
        self.unread
            .iter()
            .find(|error| files.iter().any(|file| error.path.ends_with(file)))
    }

    pub fn read(drive: Drive, data: &Path) -> Self {
        let (mut maps, index) = (Self::default(), data.join("MapInfos.json"));
        let listed = match drive.has(&index) {
            true => read(drive, &index).and_then(|text| parse(&index, &text)),
            false => Ok(Value::Null),
        };
        let listed = listed
            .map_err(|cause| maps.unread.push(cause))
            .unwrap_or_default();
        for (number, info) in listed
            .list()
            .iter()
            .enumerate()
            .filter(|(_, own)| own.is_object())
        {
            if let Err(cause) = maps.add(
                drive,
                &data.join(format!("Map{number:03}.json")),
                number,
                info["name"].text(),
            ) {
                maps.unread.push(cause);
            }
        }
        maps
    }

    fn add(&mut self, drive: Drive, path: &Path, number: usize, name: &str) -> Result<(), Error> {
        let text = read(drive, path)?;
        let map: Map = parse(path, &text)?;
        self.random.extend(
            map.encounter_list
                .list()
                .iter()
                .map(|own| own["troopId"].int()),
        );
        let mut pages = Vec::new();
        for page in map.events.iter().flatten().flat_map(|event| &event.pages) {
            let mut kept = Vec::new();
            for (code, parameters) in page
                .list
                .iter()
                .filter_map(|own| Some((own.code.int(), own.parameters?)))
            {
                match code {
                    BATTLE => self
                        .escapable
                        .extend(escapable_troop(&parse(path, parameters.get())?)),
                    SHOP | FURTHER_WARE | CHANGE_GOLD | RECOVER_ALL | COMMON_EVENT => {
                        kept.push((code, parse(path, parameters.get())?))
                    }
                    _ => {}
                }
            }
            pages.extend((!kept.is_empty()).then_some(kept));
        }
        self.places.push(Place {
            number,
            name: name.into(),
            steps: map.encounter_step.int(),
            encounters: map.encounter_list,
            pages,
        });
        Ok(())
    }
}

/// Of a command that starts a battle.
pub(crate) fn escapable_troop(parameters: &Value) -> Option<i64> {
    (parameters[0].int() == 0 && parameters[2].is_on()).then(|| parameters[1].int())
}
