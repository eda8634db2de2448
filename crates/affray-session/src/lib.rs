//! Affray as one protocol: a JSON request in, a JSON reply out. It adds no rules of its own.
//!
//! ```
//! let mut session = affray_session::Session::new();
//! session.answer(r#"{"op":"load_pack","built_in":"classic"}"#);
//! session.answer(r#"{"op":"start","encounter":"dragon","seed":7}"#);
//! let reply = session.answer(r#"{"id":3,"op":"ai","until":"end"}"#);
//! assert_eq!(reply["id"], 3);
//! assert_eq!(reply["result"]["scene"]["battle"]["is_over"], true);
//! ```
//!
//! | Feature | Gives |
//! | --- | --- |
//! | `built-in` | Packs by name, such as `classic` |
//! | `lab` | The lab's requests, such as `simulate` |
//! | `rpgmaker` | RPG Maker projects, wherever a pack is given by its `path` |
//! | `schema` | `schema()`, which describes every request and reply, the lab's included |

mod changes;
mod fault;
mod game;
#[cfg(feature = "lab")]
mod lab;
mod packs;
mod reach;
mod recording;
mod replies;
mod reply;
mod request;
mod retelling;
#[cfg(feature = "schema")]
mod schema;
mod seat;
mod session;

pub use affray::Seat;
pub use reply::TextReply;
pub use request::REQUEST_BYTES;
#[cfg(feature = "schema")]
pub use schema::schema;
pub use session::Session;
