//! The real server, in this process and on a clock that the tests move, spoken to over HTTP.

mod actions;
// Only Linux answers at 127.0.0.2, which the server takes for another device.
#[cfg(target_os = "linux")]
mod devices;
mod guards;
mod pages;
mod pin;
mod support;
