//! Two versions of a fight on the same seeds.
//!
//! Where an edit changes nothing in a battle, both versions end it alike, and that pair adds no noise. So the
//! interval of the difference is worked out from the pairs, and is often far narrower than either rate's.

use std::collections::BTreeMap;

use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::played::Played;
use crate::runner::simulator::Simulator;
use crate::scenario::Scenario;
use crate::simulate::USUAL_BATTLES;
use crate::stats::rate::{Z, mean, paired_interval};

results! {
    /// What an edit does to a fight.
    pub struct Comparison {
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// The first battle's seed.
        pub seed: u64,
        /// How many battles each version played.
        pub battles: u64,
        /// Those that had another winner after the edit.
        pub changed: u64,
        /// The lowest seed among them, to watch in both versions.
        pub changed_seed: Option<u64>,
        /// Each team's win rate, and then `draw_rate` and `mean_rounds`.
        pub rows: Vec<Change>,
        /// The first version.
        #[serde(default)]
        pub played_before: Played,
        /// The second.
        #[serde(default)]
        pub played: Played,
    }

    /// One measure, before and after.
    pub struct Change {
        /// `win_rate`, `draw_rate` or `mean_rounds`. Rates go from 0 to 1.
        pub measure: String,
        /// Whose win rate.
        pub team: Option<String>,
        /// In the first version.
        pub before: f64,
        /// In the second.
        pub after: f64,
        /// The second less the first.
        pub difference: f64,
        /// The lower end of the true difference's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
        /// Whether the interval leaves out 0.
        pub is_significant: bool,
    }
}

#[derive(Default)]
struct Pairs {
    /// By the winner before and after, each as a position among its own version's teams.
    endings: BTreeMap<[Option<usize>; 2], (u64, u64)>,
    rounds: [u64; 2],
    squared_changes: u128,
}

impl Lab {
    /// Plays both versions on the same seeds: 100,000 battles each by default, or 400 with the search AI. A
    /// [`precision`](Self::precision) is that of the differences in win rate.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// let sharper = feud.with(["actors.rat.stats.atk=2"])?;
    /// let comparison = affray_lab::Lab::new().battles(1_000).compare(&feud, &sharper)?;
    ///
    /// let attic = &comparison.rows[0];
    /// assert!(attic.difference > 0.0 && attic.is_significant);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate).
    pub fn compare(&self, before: &Scenario, after: &Scenario) -> Result<Comparison, LabError> {
        let versions = [before, after];
        before.check(&self.ai)?;
        after.check(&self.ai)?;
        let lab = self.begin(self.planned(USUAL_BATTLES)).breakdown(false);
        let (teams, mut pairs) = (versions.map(Scenario::teams), Pairs::default());
        let seed = self.seed;
        let play = move |([before, after], pairs): &mut ([Simulator; 2], Pairs), battle| {
            let seed = seed.wrapping_add(battle);
            let (before, after) = (before.play(seed)?, after.play(seed)?);
            pairs.count([before.winner, after.winner], (1, seed));
            pairs.add_rounds(
                [before.rounds, after.rounds],
                u128::from(before.rounds.abs_diff(after.rounds)).pow(2),
            );
            Ok(())
        };
        lab.in_batches(USUAL_BATTLES, |battles| {
            let (versions, own) = (versions.map(Scenario::clone), lab.clone());
            let new_worker = move || {
                let simulators = (versions.each_ref()).map(|version| Simulator::new(version, &own));
                (simulators, Pairs::default())
            };
            lab.in_parallel(battles, new_worker, play, |(_, more)| {
                pairs.add_rounds(more.rounds, more.squared_changes);
                (more.endings.into_iter()).for_each(|(winners, more)| pairs.count(winners, more));
            })?;
            let margins = pairs
                .rates(&teams)
                .into_iter()
                .map(|rate| (rate.high - rate.low) / 2.0);
            Ok((pairs.battles(), margins.fold(0.0, f64::max)))
        })?;
        let changed = pairs
            .named(&teams)
            .filter(|([before, after], _)| before != after)
            .map(|(_, changed)| changed);
        Ok(Comparison {
            encounters: after.encounter_ids(),
            played_before: Played::of(before, &self.ai),
            played: Played::of(after, &self.ai),
            seed: self.seed,
            battles: pairs.battles(),
            changed: changed.clone().map(|(count, _)| count).sum(),
            changed_seed: changed.map(|(_, seed)| seed).min(),
            rows: pairs
                .rates(&teams)
                .into_iter()
                .chain([pairs.length()])
                .collect(),
        })
    }
}

impl Pairs {
    fn count(&mut self, winners: [Option<usize>; 2], (more, seed): (u64, u64)) {
        let (count, lowest) = self.endings.entry(winners).or_insert((0, seed));
        (*count, *lowest) = (*count + more, seed.min(*lowest));
    }

    fn add_rounds(&mut self, [before, after]: [u64; 2], squared_changes: u128) {
        self.rounds = [self.rounds[0] + before, self.rounds[1] + after];
        self.squared_changes += squared_changes;
    }

    fn battles(&self) -> u64 {
        self.endings.values().map(|&(count, _)| count).sum()
    }

    fn named<'a>(
        &'a self,
        teams: &'a [Vec<String>; 2],
    ) -> impl Iterator<Item = ([Option<&'a String>; 2], (u64, u64))> + Clone {
        let name = |winners: &[Option<usize>; 2]| {
            [0, 1].map(|version| winners[version].map(|winner| &teams[version][winner]))
        };
        self.endings
            .iter()
            .map(move |(winners, &counted)| (name(winners), counted))
    }

    fn rates(&self, teams: &[Vec<String>; 2]) -> Vec<Change> {
        let new = teams[1].iter().filter(|team| !teams[0].contains(team));
        let results = teams[0].iter().chain(new).map(Some).chain([None]);
        results.map(|team| self.rate(team, teams)).collect()
    }

    fn rate(&self, team: Option<&String>, teams: &[Vec<String>; 2]) -> Change {
        let count = |wanted: [bool; 2]| -> u64 {
            let matching = self
                .named(teams)
                .filter(|(winners, _)| winners.map(|winner| winner == team) == wanted);
            matching.map(|(_, (count, _))| count).sum()
        };
        let (both, lost, gained, battles) = (
            count([true, true]),
            count([true, false]),
            count([false, true]),
            self.battles(),
        );

        Change::new(
            if team.is_some() {
                "win_rate"
            } else {
                "draw_rate"
            },
            team,
            [both + lost, both + gained].map(|count| mean(count, battles)),
            paired_interval(gained, lost, battles),
        )
    }

    fn length(&self) -> Change {
        let (battles, means) = (
            self.battles().max(2) as f64,
            self.rounds.map(|rounds| mean(rounds, self.battles())),
        );
        let change = means[1] - means[0];
        let variance =
            (self.squared_changes as f64 - battles * change * change).max(0.0) / (battles - 1.0);
        let margin = Z * (variance / battles).sqrt();
        Change::new(
            "mean_rounds",
            None,
            means,
            [change - margin, change + margin],
        )
    }
}

impl Change {
    fn new(
        measure: &str,
        team: Option<&String>,
        [before, after]: [f64; 2],
        [low, high]: [f64; 2],
    ) -> Self {
        let is_significant = low > 0.0 || high < 0.0;
        Self {
            measure: measure.into(),
            team: team.cloned(),
            before,
            after,
            difference: after - before,
            low,
            high,
            is_significant,
        }
    }
}
