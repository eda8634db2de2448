//! The server behind `affray serve`: the HTTP API of the arena and the chore game, its guards, and the pages that it
//! embeds. It exists to serve that command, and a game has no need of it.
//!
//! ```
//! use std::io::{Read, Write};
//!
//! let data = tempfile::tempdir()?;
//! let server = affray_web::Options::new(data.path()).port(0).bind()?;
//! let mut browser = std::net::TcpStream::connect(server.url().trim_start_matches("http://"))?;
//! std::thread::spawn(|| server.run());
//!
//! let mut answer = String::new();
//! browser.write_all(b"GET /api/session HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
//! browser.read_to_string(&mut answer)?;
//! assert!(answer.contains(r#""is_set_up":false"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod app;
mod arena;
mod calls;
mod connections;
mod data;
mod error;
mod guard;
mod network;
mod pages;
mod pin;
mod problem;
mod secrets;
mod server;
mod visitor;

pub use arena::host_fight;
pub use data::{reset_pin, usual_data_folder};
pub use error::ServeError;
pub use server::{Options, Server, USUAL_PORT};
