//! The protocol, as a client in another language would speak it.

mod battles;
mod campaigns;
mod changes;
mod history;
mod lab;
mod limits;
mod packs;
mod reach;
mod refusals;
mod schema;
mod seats;
mod secrets;
mod support;
mod watching;
