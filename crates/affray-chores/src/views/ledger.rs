//! The ledger, a page at a time.

use serde::{Deserialize, Serialize};

use crate::action::Role;
use crate::error::{Error, Result};
use crate::house::House;
use crate::limits;
use crate::model::Entry;

/// Which page of the ledger is wanted. It is read from the keys `pending`, `hero` and `page`, which may be left out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LedgerQuery {
    /// Those that wait, oldest first, in place of those that are decided, newest first.
    pending: bool,
    hero: Option<i64>,
    /// From 1. One past either end gives the nearest.
    page: i64,
}

#[derive(Debug, Serialize)]
pub(crate) struct LedgerPage {
    entries: Vec<Entry>,
    page: i64,
    pages: i64,
    /// On all its pages.
    count: i64,
}

impl House<'_> {
    pub fn ledger_page(&self, role: Role, query: &LedgerQuery) -> Result<LedgerPage> {
        match query.hero {
            Some(hero) => role.check_plays(hero)?,
            None if role == Role::GameMaster => {}
            None => return Err(Error::needs_game_master()),
        }
        let whose = if query.hero.is_some() {
            "hero = ?"
        } else {
            "true"
        };
        let hero = || rusqlite::params_from_iter(query.hero);
        let count = |clause: &str| self.store.count_where::<Entry>(clause, hero());
        let pending = format!("WHERE {whose} AND status = 'pending'");
        let (count, clause) = if query.pending {
            (count(&pending)?, format!("{pending} ORDER BY id"))
        } else {
            // By subtraction, since both of these are counted in an index.
            let decided = count(&format!("WHERE {whose}"))? - count(&pending)?;
            (
                decided,
                format!("WHERE {whose} AND status != 'pending' ORDER BY id DESC"),
            )
        };
        let pages = ((count + limits::PAGE - 1) / limits::PAGE).max(1);
        let page = query.page.clamp(1, pages);
        let window = query
            .hero
            .into_iter()
            .chain([limits::PAGE, (page - 1) * limits::PAGE]);
        Ok(LedgerPage {
            entries: self.store.select(
                &format!("{clause} LIMIT ? OFFSET ?"),
                rusqlite::params_from_iter(window),
            )?,
            page,
            pages,
            count,
        })
    }
}
