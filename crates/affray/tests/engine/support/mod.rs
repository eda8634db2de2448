//! What every test shares.
//!
//! ```text
//! let mut fight = Fight::new("hero vs dummy", "actors.hero = { … }");
//! assert_eq!(fight.act("hero hit dummy").only("damaged"), ["damaged hero hit dummy 10"]);
//! assert_eq!(fight.refuse("hero pass").code(), "not_your_turn");
//! assert_eq!((fight.hp("dummy"), fight.draws()), (90, 0));
//! ```

mod dice;
mod fight;
mod log;
mod packs;
mod sampling;
mod script;

pub use dice::{Dice, seed_rolling};
pub use fight::{Fight, snapshot};
pub use log::Log;
pub use packs::{errors, messages, rules, warnings};
pub use sampling::assert_forecast_agrees;
pub use script::{command, encounter};
