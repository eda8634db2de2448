//! Plays Affray battles in bulk, to tell whether a fight is fair.
//!
//! ```
//! use affray::{Ruleset, Setup};
//! use affray_lab::Simulation;
//!
//! let rules = Ruleset::from_toml(r#"
//!     skills.bite = { effect = "physical", power = 4, accuracy = 70 }
//!     actors.rat = { stats = { max_hp = 12 }, skills = ["bite"] }
//!     encounters.feud.teams = [{ id = "attic", members = ["rat"] }, { id = "cellar", members = ["rat"] }]
//! "#)?;
//! let setup = Setup::encounter(&rules, "feud")?;
//!
//! let tally = Simulation::new(&setup, 10_000).first_seed(7).run()?;
//! let (team, wins) = tally.wins().next().unwrap();
//! assert_eq!(team, "attic");
//! assert!(wins.interval().low > 0.5, "biting first is an advantage");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod proportion;
mod simulation;
mod tally;

pub use proportion::{Interval, Proportion};
pub use simulation::{MAX_THREADS, Simulation, SimulationError};
pub use tally::{Spread, Tally};
