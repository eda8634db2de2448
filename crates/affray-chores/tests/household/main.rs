//! A household, driven as its server drives it: JSON in, JSON out, and the time passed in.

#[macro_use]
mod support;

mod backups;
mod calendar;
mod chores;
mod editing;
mod escapes;
mod exports;
mod files;
mod fixtures;
mod hospital;
mod ledger;
mod limits;
mod merging;
mod midnight;
mod paging;
mod previews;
mod properties;
mod reopening;
mod requests;
mod rewards;
mod rivals;
mod rooms;
mod strikes;
