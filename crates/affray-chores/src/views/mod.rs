//! What the pages around the fights are shown, as JSON.

mod heroes;
mod ledger;
mod master;
mod preview;
mod town;

pub use ledger::LedgerQuery;

use crate::model::{Beast, Id};

/// Every beast, in the order of their ids.
struct Bestiary(Vec<Beast>);

impl Bestiary {
    fn line_up(&self, ids: &[Id]) -> Vec<&Beast> {
        let find = |id| self.0.binary_search_by_key(id, |beast| beast.id).ok();
        ids.iter()
            .filter_map(find)
            .map(|index| &self.0[index])
            .collect()
    }
}
