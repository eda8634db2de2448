//! What the maps say of each troop: whether it is met at random, and whether the party may run from it.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Error;
use crate::project::{parse, read};
use crate::row::Row;

#[derive(Default)]
pub(crate) struct Maps {
    pub random: BTreeSet<i64>,
    /// Those of events that allow it.
    pub escapable: BTreeSet<i64>,
    /// No fight needs a map, so one that is damaged stops nothing.
    pub unread: Vec<Error>,
}

// Maps are most of a project, so these pass over all else without keeping it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Map<'a> {
    #[serde(default)]
    encounter_list: Value,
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
    code: Option<i64>,
    #[serde(borrow)]
    parameters: Option<&'a RawValue>,
}

pub(crate) const BATTLE: i64 = 301;

impl Maps {
    pub fn read(data: &Path) -> Self {
        let (mut maps, index) = (Self::default(), data.join("MapInfos.json"));
        let listed = match index.exists() {
            true => read(&index).and_then(|text| parse(&index, &text)),
            false => Ok(Value::Null),
        };
        let listed = listed
            .map_err(|cause| maps.unread.push(cause))
            .unwrap_or_default();
        for (number, _) in listed
            .list()
            .iter()
            .enumerate()
            .filter(|(_, own)| own.is_object())
        {
            if let Err(cause) = maps.add(&data.join(format!("Map{number:03}.json"))) {
                maps.unread.push(cause);
            }
        }
        maps
    }

    fn add(&mut self, path: &Path) -> Result<(), Error> {
        let text = read(path)?;
        let map: Map = parse(path, &text)?;
        self.random.extend(
            map.encounter_list
                .list()
                .iter()
                .map(|own| own["troopId"].int()),
        );
        let commands = map
            .events
            .iter()
            .flatten()
            .flat_map(|event| &event.pages)
            .flat_map(|page| &page.list);
        for parameters in commands
            .filter(|own| own.code == Some(BATTLE))
            .filter_map(|own| own.parameters)
        {
            self.escapable
                .extend(escapable_troop(&parse(path, parameters.get())?));
        }
        Ok(())
    }
}

/// Of a command that starts a battle.
pub(crate) fn escapable_troop(parameters: &Value) -> Option<i64> {
    (parameters[0].int() == 0 && parameters[2].is_on()).then(|| parameters[1].int())
}
