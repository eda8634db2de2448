//! Every encounter by the party's level, and the level at which each becomes fair.
//!
//! Every level is tried from the first, since a rate need not rise with it. One that is clearly too low gets only a
//! few battles.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray::internal::SharedSort;
use affray::pack::Pack;
use affray::{ActorView, Ruleset, Setup};

use crate::error::{LabError, Result};
use crate::lab::Lab;
use crate::played::Played;
use crate::played::caveats::{self, Caveat};
use crate::runner::simulator::Simulator;
use crate::scenario::Scenario;
use crate::scenario::lineup::Lineup;
use crate::stats::rate::{Rate, check_win_rate};

const USUAL_BATTLES: u64 = 1_000;
const FIRST_BATTLES: u64 = 16;
/// Of a cell that decides nothing, and is neither always won nor always lost.
const SHOWN_BATTLES: u64 = 128;
const MOST_COLUMNS: i64 = 16;
/// A scan makes many judgements, so each must be far surer than 95%.
const CAUTION: f64 = 1.5;

results! {
    /// How each encounter goes at each level.
    pub struct Levels {
        /// The share of wins that counts as fair, from 0 to 1.
        pub win_rate: f64,
        /// Those at which every encounter was played.
        pub levels: Vec<i64>,
        /// The highest that was allowed.
        pub max_level: i64,
        /// The first battle's seed, at each level.
        pub seed: u64,
        /// From the easiest to the hardest.
        pub encounters: Vec<LevelRow>,
        /// What was played, but for the party's level.
        pub played: Played,
    }

    /// One encounter.
    pub struct LevelRow {
        /// Its id.
        pub encounter: String,
        /// The lowest level at which the party wins that often, if there is one.
        pub level: Option<i64>,
        /// Each level that was played, from the lowest.
        pub rates: Vec<LevelRate>,
        /// Whether a caveat says that its figures cannot be trusted.
        pub is_unreliable: bool,
    }

    /// One encounter at one level.
    #[derive(Copy)]
    pub struct LevelRate {
        /// The party's.
        pub level: i64,
        /// How many were played.
        pub battles: u64,
        /// The party's share of wins, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
    }
}

/// What [`Lab::levels`] looks at. A setting is left as it is by `None` or an empty list.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ladder {
    encounters: Vec<String>,
    lineup: Lineup,
    win_rate: f64,
    max_level: Option<i64>,
}

impl Default for Ladder {
    fn default() -> Self {
        Self {
            encounters: Vec::new(),
            lineup: Lineup::new(),
            win_rate: 0.8,
            max_level: None,
        }
    }
}

impl Ladder {
    /// Every encounter with its own party, up to the end of that party's level curve. Winning 80% is fair.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only these encounters.
    pub fn only(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.encounters.extend(ids.into_iter().map(Into::into));
        self
    }

    /// Says who fights. Its level is not read.
    pub fn fought_by(self, lineup: Lineup) -> Self {
        Self { lineup, ..self }
    }

    /// Sets the share of wins that counts as fair, from 0 to 1.
    pub fn win_rate(self, win_rate: impl Into<Option<f64>>) -> Self {
        Self {
            win_rate: win_rate.into().unwrap_or(self.win_rate),
            ..self
        }
    }

    /// Sets the highest level to try.
    pub fn max_level(self, level: impl Into<Option<i64>>) -> Self {
        Self {
            max_level: level.into().or(self.max_level),
            ..self
        }
    }
}

/// One encounter, as far as it has been played.
#[derive(Clone)]
struct LevelScan {
    scenario: Scenario,
    /// The wins and the battles.
    tried: BTreeMap<i64, (u64, u64)>,
    fair_at: Option<i64>,
    caveats: Vec<Caveat>,
}

impl Lab {
    /// Finds the lowest level at which the party wins each encounter often enough. A level gets as many battles as it
    /// takes to tell, and at most [`battles`](Self::battles): 1,000 by default, or 100 with the search AI.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// use affray_lab::{Lab, Ladder};
    ///
    /// let rules = rules.with(["actors.rat.growth.max_hp=4"])?;
    /// let levels = Lab::new().levels(&rules, &Ladder::new().win_rate(0.92))?;
    /// assert_eq!(levels.encounters[0].level, Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate), and when the pack has no encounters.
    pub fn levels(&self, rules: &Ruleset, ladder: &Ladder) -> Result<Levels, LabError> {
        let goal = ladder.win_rate;
        check_win_rate(goal)?;
        let scenarios = Scenario::each(rules, &ladder.encounters, &ladder.lineup, &self.ai)?;
        let setups = Vec::from_iter(scenarios.iter().map(|own| own.setups()[0].clone()));
        let max_level = ladder
            .max_level
            .unwrap_or_else(|| last_level(rules.pack(), &setups));
        scenarios[0].fought_by(&ladder.lineup.clone().level(max_level))?;

        let (lab, most) = (
            self.begin(None).breakdown(false),
            self.battles_or(USUAL_BATTLES).max(1),
        );
        let scan = |scenario| LevelScan {
            scenario,
            tried: BTreeMap::new(),
            fair_at: None,
            caveats: Vec::new(),
        };
        let scans = lab.scan_each(
            scenarios.into_iter().map(scan).collect(),
            move |lab, scan| {
                for level in 1..=max_level {
                    let is_clear = |rate: Rate| {
                        goal < rate.rate - CAUTION * (rate.rate - rate.low)
                            || goal > rate.rate + CAUTION * (rate.high - rate.rate)
                    };
                    let is_fair = scan.play(lab, level, most, is_clear)?.rate >= goal;
                    if is_fair || lab.watch.is_stopped() {
                        scan.fair_at = is_fair.then_some(level);
                        break;
                    }
                }
                Ok(())
            },
        )?;

        let levels = columns(scans.iter().map(|own| own.fair_at), max_level);
        let shown = levels.clone();
        let filled = lab.scan_each(scans.clone(), move |lab, scan| {
            let is_plain = |rate: Rate| rate.rate == 0.0 || rate.rate == 1.0;
            (shown.iter()).try_for_each(|&level| {
                scan.play(lab, level, most.min(SHOWN_BATTLES), is_plain)
                    .map(drop)
            })
        })?;
        let mut scans = if lab.watch.is_stopped() {
            scans
        } else {
            filled
        };
        scans.shared_sort_by_key(|own| own.fair_at.unwrap_or(i64::MAX));

        let mut played = Played::of_setups(&setups, &[], &self.ai);
        scans
            .iter()
            .for_each(|own| played.add_caveats(&own.caveats));
        Ok(Levels {
            win_rate: goal,
            levels,
            max_level,
            seed: self.seed,
            encounters: scans.iter().map(LevelScan::row).collect(),
            played,
        })
    }

    /// A thread takes a whole encounter, since its levels follow one another. Those that a stop cuts short are left out.
    fn scan_each(
        &self,
        scans: Vec<LevelScan>,
        work: impl Fn(&Lab, &mut LevelScan) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Vec<LevelScan>> {
        let (count, scans, lab, mut done) = (
            scans.len() as u64,
            Arc::new(scans),
            self.clone(),
            Vec::new(),
        );
        self.in_parallel(
            0..count,
            Vec::new,
            move |done: &mut Vec<_>, position| {
                let mut scan = scans[position as usize].clone();
                work(&lab, &mut scan)?;
                done.extend((!lab.watch.is_stopped()).then_some((position, scan)));
                Ok(())
            },
            |more| done.extend(more),
        )?;
        done.shared_sort_by_key(|&(position, _)| position);
        Ok(done.into_iter().map(|(_, scan)| scan).collect())
    }
}

impl LevelScan {
    /// Doubles a level's battles until its rate is enough to go by.
    fn play(
        &mut self,
        lab: &Lab,
        level: i64,
        most: u64,
        is_enough: impl Fn(Rate) -> bool,
    ) -> Result<Rate> {
        let (wins, battles) = self.tried.entry(level).or_default();
        let is_done =
            |wins, battles| battles >= most || battles > 0 && is_enough(Rate::of(wins, battles));
        if !is_done(*wins, *battles) {
            let scenario = self
                .scenario
                .fought_by(&self.scenario.lineup().clone().level(level))?;
            caveats::add(&mut self.caveats, &scenario.caveats());
            let party = scenario.setups()[0].view().party().handle().index();
            let mut simulator = Simulator::new(&scenario, lab);
            while !is_done(*wins, *battles) && !lab.watch.is_stopped() {
                let more = *battles..(*battles * 2).max(FIRST_BATTLES).min(most);
                lab.watch.add(more.end - more.start);
                *battles = more.end;
                for battle in more {
                    *wins += u64::from(simulator.play(lab.seed_of(battle))?.winner == Some(party));
                }
            }
        }
        Ok(Rate::of(*wins, *battles))
    }

    fn row(&self) -> LevelRow {
        let rates = self.tried.iter().map(|(&level, &(wins, battles))| {
            let Rate { rate, low, high } = Rate::of(wins, battles);
            LevelRate {
                level,
                battles,
                rate,
                low,
                high,
            }
        });
        LevelRow {
            encounter: self.scenario.setups()[0].view().id().into(),
            level: self.fair_at,
            rates: rates.collect(),
            is_unreliable: self.caveats.iter().any(|caveat| caveat.spoils),
        }
    }
}

/// Where the longest of the parties' level curves ends.
fn last_level(pack: &Pack, setups: &[Setup]) -> i64 {
    let of_party = pack.party.as_ref().and_then(|party| party.curve.as_ref());
    let last = |actor: ActorView| {
        let own = pack
            .actors
            .get(actor.species())
            .and_then(|own| own.curve.as_ref());
        let end = own
            .or(of_party)
            .map(|id| &pack.curves[id])
            .and_then(|curve| match curve.steps.len() {
                0 => curve.max_level,
                steps => Some(steps as i64 + 1),
            });
        end.unwrap_or(100).max(actor.level().into())
    };
    let members = setups
        .iter()
        .flat_map(|setup| setup.view().party().actors());
    members.map(last).max().unwrap_or(1)
}

/// In round steps, to a little past the highest level at which anything becomes fair.
fn columns(fair: impl Iterator<Item = Option<i64>>, max_level: i64) -> Vec<i64> {
    let top = fair
        .flatten()
        .max()
        .map_or(max_level, |highest| (highest + 2).max(6).min(max_level));
    let round = (0..5).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10i64.pow(power)));
    let step = round
        .into_iter()
        .find(|step| top <= step * MOST_COLUMNS)
        .unwrap_or(top);
    let steps = (1..)
        .map(|count| count * step)
        .take_while(|level| level - step < top);
    let mut levels = Vec::from_iter(
        [1].into_iter()
            .chain(steps)
            .map(|level| level.min(max_level)),
    );
    levels.dedup();
    levels
}
