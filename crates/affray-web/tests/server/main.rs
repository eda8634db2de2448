//! The real server, in this process and on a clock that the tests move, spoken to over HTTP.

mod actions;
mod data;
mod devices;
mod guards;
mod pages;
mod pin;
mod promises;
mod support;
