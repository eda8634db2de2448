//! Decodes very many actors in little more memory than they end up taking.
//!
//! An actor is 2 kB, and a map that is filled in order is left half empty. So they are decoded in batches, which
//! `append` packs tight, and each one's part of the tree is freed as it goes.

use serde::Deserialize;

use super::Document;
use super::decode::Error;
use super::tree::{Node, Table};
use crate::pack::diagnostic::path::Step;
use crate::pack::{Actor, Map, Pack};

const SECTION: &str = "actors";
const SMALLEST_BATCH: usize = 1_024;

impl Document<'_> {
    /// Completes the pack of a [heavy](Self::is_heavy) document, whose actors have been checked but not kept.
    pub fn give_up_actors(mut self, pack: &mut Pack) {
        let written = take(&mut self.root);
        drop(self);
        pack.actors = decode(written).expect("what did not decode has been marked as refused");
    }
}

pub(super) fn of(root: &mut Node) -> Option<&mut Table> {
    root.entries_mut()?.get_mut(SECTION)?.entries_mut()
}

pub(super) fn take(root: &mut Node) -> Table {
    of(root).map(std::mem::take).unwrap_or_default()
}

pub(super) fn decode(written: Table) -> Result<Map<Actor>, Error> {
    let (count, mut actors, mut batch) = (written.len(), Map::new(), Map::new());
    for (id, node) in written.into_entries().filter(|(_, node)| node.is_decoded()) {
        let within = |error: Error| {
            error
                .within(Step::Key(id.clone()))
                .within(Step::Key(SECTION.into()))
        };
        let actor = Actor::deserialize(&node).map_err(within)?;
        batch.insert(id, actor);
        // A batch wastes no more room than those after it will need.
        if batch.len() >= SMALLEST_BATCH.max((count - actors.len()) / 4) {
            actors.append(&mut batch);
        }
    }
    actors.append(&mut batch);
    Ok(actors)
}
