//! Which of a pack's caveats touch a fight, and how people are told of them.

use std::collections::BTreeSet;

use affray::View;
use affray::internal::SharedSort;
use affray::pack::Pack;

use crate::numbers::{counted, shortened};

/// A longer list ends in how many more there are.
const MOST_TOLD: usize = 5;
const LONGEST_TOLD: usize = 300;

results! {
    /// One of a pack's `caveats` that touches a fight.
    #[derive(Eq)]
    #[cfg_attr(feature = "schema", schemars(rename = "FightCaveat"))]
    pub struct Caveat {
        /// Its id in the pack.
        pub id: String,
        /// What the pack leaves out or guesses.
        pub message: String,
        /// Whether the fight's figures cannot be trusted.
        pub spoils: bool,
    }
}

impl Caveat {
    /// Those that are about every fight, or about one of these: its encounter, an actor on its field or its benches,
    /// a skill that one of them knows, or an item in a team's stock. They come by id, those that spoil first.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// let rules = rules.with([r#"caveats.teeth={ message = "Rats do not gnaw.", touches = ["rat"] }"#])?;
    /// let feud = affray::Setup::encounter(&rules, "feud")?;
    /// let caveats = affray_lab::Caveat::touching([feud.view()]);
    /// assert_eq!(affray_lab::Caveat::lines(&caveats), ["Caveat: Rats do not gnaw."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn touching<'a>(fights: impl IntoIterator<Item = View<'a>>) -> Vec<Self> {
        let mut all = Vec::new();
        for fight in fights {
            let participants = Participants::from_iter([fight]);
            add(&mut all, &participants.caveats(fight.ruleset().pack()));
        }
        all
    }

    /// The first few, a line each, and how many more there are. They are not escaped.
    pub fn lines(caveats: &[Self]) -> Vec<String> {
        let line = |caveat: &Self| {
            let label = if caveat.spoils {
                "Unreliable"
            } else {
                "Caveat"
            };
            format!("{label}: {}", shortened(&caveat.message, LONGEST_TOLD))
        };
        let (told, rest) = caveats.split_at(caveats.len().min(MOST_TOLD));
        let rest = (!rest.is_empty()).then(|| {
            let more = counted(rest.len(), "more caveat");
            format!("And {more}; `affray check` lists those of the pack.")
        });
        told.iter().map(line).chain(rest).collect()
    }
}

/// The ids in some fights that a caveat may be about.
#[derive(Default)]
pub(crate) struct Participants(BTreeSet<String>);

impl Participants {
    pub fn add_id(&mut self, id: &str) {
        if !self.0.contains(id) {
            self.0.insert(id.into());
        }
    }

    /// All but its encounter.
    pub fn add_teams(&mut self, fight: View) {
        for actor in fight.actors() {
            self.add_id(actor.species());
            actor.skills().for_each(|known| self.add_id(known.skill.id));
        }
        let stock = fight.teams().flat_map(|team| team.items());
        stock.for_each(|(item, _)| self.add_id(item.id));
    }

    pub fn caveats(&self, pack: &Pack) -> Vec<Caveat> {
        let touching = pack.caveats.iter().filter(|(_, written)| {
            written.touches.is_empty() || written.touches.iter().any(|id| self.0.contains(id))
        });
        let mut caveats = Vec::from_iter(touching.map(|(id, written)| Caveat {
            id: id.clone(),
            message: written.message.clone().unwrap_or_default(),
            spoils: written.spoils.unwrap_or_default(),
        }));
        put_in_order(&mut caveats);
        caveats
    }
}

impl<'a> FromIterator<View<'a>> for Participants {
    fn from_iter<I: IntoIterator<Item = View<'a>>>(fights: I) -> Self {
        let mut participants = Self::default();
        for fight in fights {
            participants.add_id(fight.id());
            participants.add_teams(fight);
        }
        participants
    }
}

/// Adds those that are not there yet.
pub(crate) fn add(caveats: &mut Vec<Caveat>, more: &[Caveat]) {
    if caveats != more {
        caveats.extend_from_slice(more);
        put_in_order(caveats);
    }
}

fn put_in_order(caveats: &mut Vec<Caveat>) {
    caveats.shared_sort_by(|one, other| {
        (other.spoils, &one.id, &one.message).cmp(&(one.spoils, &other.id, &other.message))
    });
    caveats.dedup();
}
