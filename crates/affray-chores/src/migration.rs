//! Rewriting the records of an earlier format, whether they came from a file or from an export.

use rusqlite::params;

use crate::error::Result;
use crate::fight::{Ending, Fight};
use crate::model::{Entry, Status, Temple};
use crate::store::Store;

pub(crate) fn to_format_2(store: Store) -> Result {
    // Format 1 entered a room's wins under its place. With that for an id, the ledger stays as it is.
    for mut temple in store.all::<Temple>()? {
        for room in temple.rooms.iter_mut().filter(|room| room.id.is_empty()) {
            room.id = format!("{}/{}/{}", room.floor, room.x, room.y);
        }
        store.put(&mut temple)?;
    }
    for mut fight in store.all::<Fight>()? {
        fight.moved_at = fight.seen_at;
        match &fight.ending {
            Some(Ending::SetAside {} | Ending::Defeat { .. }) if !fight.plan.is_test => {
                fight.kept_until = Some(fight.day);
            }
            Some(Ending::CalledOff {
                finished_by: Some(_),
            }) => {
                let clause = "WHERE source = ? AND hero != ? AND day >= ? ORDER BY id";
                let values = params![fight.plan.source, fight.hero, fight.day.to_string()];
                let wins: Vec<Entry> = store.select(clause, values)?;
                let first = wins.iter().find(|win| win.at >= fight.seen_at);
                fight.lost_to = first.map(|win| win.id);
            }
            &Some(Ending::Victory {
                entry: Some(id), ..
            }) => {
                let entry = store.find::<Entry>(id)?;
                if let Some(mut entry) = entry.filter(|entry| entry.status == Status::Pending) {
                    entry.chores = fight.plan.checklist();
                    store.put(&mut entry)?;
                }
            }
            _ => {}
        }
        store.put(&mut fight)?;
    }
    Ok(())
}
