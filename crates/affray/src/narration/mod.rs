//! Events told in sentences, from templates that a pack's `text` table can replace or translate.
//!
//! ```
//! use affray::narration::Narrator;
//! use affray::{Battle, Event, Ruleset, View};
//!
//! let rules = Ruleset::from_toml(r#"
//!     text.damaged = "{target} perd {amount} {amount|point|points} de vie."
//!     skills.bite = { effect = "physical", power = 4 }
//!     actors.rat = { name = "Rat", stats.max_hp = 4, skills = ["bite"] }
//!     encounters.brawl.teams = [{ id = "left", members = ["rat"] }, { id = "right", members = ["rat"] }]
//! "#)?;
//! let (mut narrator, mut lines) = (Narrator::new(), Vec::new());
//! let mut battle = Battle::start(&rules, "brawl", 7, &mut ())?;
//! battle.play_out(&mut |event: Event, battle: View| lines.extend(narrator.tell(&event, battle)));
//! assert_eq!(lines[1].to_string(), "Rat 2 perd 4 points de vie.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod battle;
mod line;
mod refusal;
mod witness;

pub use crate::ruleset::text::wording::usual_templates;
pub use battle::Narrator;
pub(crate) use battle::Subject;
pub(crate) use line::Sentence;
pub use line::{Line, Span, Tone};
pub(crate) use refusal::tell_refusal;
pub use witness::{Report, Witness};
