//! What was played, as the lines under a title.

use std::collections::BTreeMap;

use crate::numbers::{self, count};
use crate::{Fight, Names, Played};

/// A longer list ends in how many more there are.
const MOST_LISTED: usize = 12;

/// A label, and what follows it.
type Fact = (&'static str, String);

impl Played {
    pub(super) fn lines(&self) -> Vec<String> {
        self.facts().iter().map(line).collect()
    }

    /// For work that sets the party's level itself.
    pub(super) fn lines_at_any_level(&self) -> Vec<String> {
        let members = |fight: &Fight, names: &Names| {
            listed(fight.levels.keys().map(|id| names.actor(id).plain()))
        };
        let facts = self.facts().into_iter().map(|fact| match fact {
            ("Party", _) => ("Party", self.for_each_fight(members)),
            other => other,
        });
        facts.map(|fact| line(&fact)).collect()
    }

    /// The pack's own value at a path that was varied.
    pub(super) fn present(&self, path: &str) -> Option<String> {
        self.varied
            .get(path)
            .filter(|value| !value.is_null())
            .map(numbers::value)
    }

    /// What is the same in several is said once, and the rest under the name of each.
    pub(super) fn lines_of_each(all: &[(String, &Self)]) -> Vec<String> {
        let facts = Vec::from_iter(all.iter().map(|(_, played)| played.facts()));
        let mut shared = facts.first().cloned().unwrap_or_default();
        shared.retain(|fact| facts.iter().all(|own| own.contains(fact)));
        let each = all.iter().zip(&facts).filter_map(|((name, _), own)| {
            let own = own.iter().filter(|fact| !shared.contains(fact));
            let own =
                Vec::from_iter(own.map(|(label, text)| format!("{} {text}", label.to_lowercase())));
            (!own.is_empty()).then(|| format!("{name}: {}", own.join("; ")))
        });
        shared.iter().map(line).chain(each).collect()
    }

    fn facts(&self) -> Vec<Fact> {
        if self.fights.is_empty() {
            return vec![("Played", "not recorded in this result".into())];
        }
        let players = self
            .ai
            .iter()
            .map(|(team, player)| format!("{} by {player}", self.names.team(team).plain()));
        let players = match self.ai.is_all_rules() {
            true => "all by their rules".into(),
            false => format!("{}, and any others by their rules", listed(players)),
        };
        let varied = self.varied.keys().map(|path| match self.present(path) {
            Some(value) => format!("{path}, now {value}"),
            None => format!("{path}, now unset"),
        });
        let facts = [
            ("Varied", Vec::from_iter(varied).join("; ")),
            ("Pack", self.pack.clone().unwrap_or("unnamed".into())),
            ("Overrides", self.overrides.join(", ")),
            ("Party", self.for_each_fight(Fight::party_in_words)),
            ("Players", players),
            ("Ground", self.for_each_fight(Fight::ground_in_words)),
        ];
        facts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }

    fn for_each_fight(&self, describe: fn(&Fight, &Names) -> String) -> String {
        let mut texts =
            Vec::from_iter(self.fights.iter().map(|fight| describe(fight, &self.names)));
        if texts.iter().all(|text| *text == texts[0]) {
            return texts.swap_remove(0);
        }
        let each = texts.iter().zip(&self.fights).map(|(text, fight)| {
            format!(
                "{text} in {}",
                self.names
                    .encounter(fight.encounter.as_deref().unwrap_or_default())
                    .plain()
            )
        });
        Vec::from_iter(each).join("; ")
    }
}

impl Fight {
    fn party_in_words(&self, names: &Names) -> String {
        let mut by_level = BTreeMap::<_, Vec<_>>::new();
        for (actor, level) in &self.levels {
            by_level
                .entry(level)
                .or_default()
                .push(names.actor(actor).plain());
        }
        let groups = (by_level.into_iter().rev())
            .map(|(level, actors)| format!("{} at level {level}", listed(actors.into_iter())));
        listed(groups)
    }

    fn ground_in_words(&self, names: &Names) -> String {
        match (&self.party, &self.encounter) {
            (Some(_), _) => self.ground.clone(),
            (None, Some(lender)) => format!(
                "that of {}, {}; objectives and scaling are left out",
                names.encounter(lender).plain(),
                self.ground
            ),
            (None, None) => format!(
                "{}; each encounter's own map, schedule, objectives and scaling are left out",
                self.ground
            ),
        }
    }
}

fn line((label, text): &Fact) -> String {
    format!("{label}: {text}")
}

fn listed(mut items: impl Iterator<Item = String>) -> String {
    let first = Vec::from_iter(items.by_ref().take(MOST_LISTED)).join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {} more", count(more as u64)),
    }
}
