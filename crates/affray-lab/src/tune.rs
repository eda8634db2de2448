//! Finds the value that gives an asked win rate.
//!
//! A scan shows the shape of the response and where it crosses the goal. Bisection closes in on that crossing,
//! playing each value only until it is clear on which side it lies. Every value meets the same seeds, so the one
//! that is picked may owe something to them; it is therefore played again on seeds that none has met.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::error::{LabError, Result, invalid};
use crate::findings::percent;
use crate::lab::Lab;
use crate::rate::{Rate, Z};
use crate::scenario::Scenario;
use crate::tally::Tally;
use crate::variable::{self, Scale, Variable};

const SCANNED_STEPS: i64 = 10;
/// A search makes dozens of judgements, so each must be far surer than 95%: this makes it 99.9%.
const CAUTION: f64 = 1.7;

/// What [`Lab::tune`] is after.
#[derive(Clone, Debug)]
#[must_use]
pub struct Goal {
    win_rate: f64,
    tolerance: f64,
    team: Option<String>,
}

impl Goal {
    /// This win rate, from 0 to 1, for [the party](affray::View::party) and to within one point.
    pub fn win_rate(win_rate: f64) -> Self {
        Self {
            win_rate,
            tolerance: 0.01,
            team: None,
        }
    }

    /// Follows another team.
    pub fn team(self, team: impl Into<String>) -> Self {
        Self {
            team: Some(team.into()),
            ..self
        }
    }

    /// Sets how far off the rate may be. Halving it takes four times the battles.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }
}

results! {
    /// What a search for a win rate found.
    pub struct Tuning {
        /// How it ended.
        pub outcome: TuningOutcome,
        /// The value that gives the rate or, at a jump, the nearer neighbour. Otherwise `null`.
        pub value: Value,
        /// The same in sentences.
        pub message: String,
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// The path that was varied.
        pub path: String,
        /// The team that the rates are about.
        pub team: String,
        /// The rate that was asked for, from 0 to 1.
        pub goal: f64,
        /// Whether the rate only ever rises, or only ever falls, as far as the probes can tell.
        pub is_monotonic: bool,
        /// The value that came nearest, whatever the outcome, as it did on fresh seeds.
        pub nearest: Option<Probe>,
        /// At a jump, the values on either side of it, as they did on fresh seeds.
        pub neighbours: Vec<Probe>,
        /// Every value that was tried, from the least.
        pub probes: Vec<Probe>,
    }

    /// How a search for a win rate ended.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum TuningOutcome {
        /// A value gives the rate, within the tolerance.
        Found,
        /// One step takes the rate from one side of the goal to the other, and neither is near enough.
        Jump,
        /// Every value that was tried lies on one side of the goal.
        OutOfReach,
        /// The watcher stopped it.
        Interrupted,
    }

    /// The team's win rate at one value.
    pub struct Probe {
        /// The value.
        pub value: Value,
        /// The first battle's seed.
        pub seed: u64,
        /// How many were played.
        pub battles: u64,
        /// The team's share of wins, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
    }
}

struct Search<'a> {
    lab: Lab,
    scenario: &'a Scenario,
    variable: &'a Variable,
    scale: Scale,
    team: String,
    goal: &'a Goal,
    /// The most battles that one value gets.
    most: u64,
    /// By position on the scale.
    tried: BTreeMap<i64, Tally>,
    /// Whether every value of the scan gave the very same results.
    is_flat: bool,
}

impl Lab {
    /// Finds the value of a range that gives a win rate, and confirms it on fresh seeds.
    ///
    /// A value gets at most the battles that measure it to a third of the tolerance, or 400 with the search AI,
    /// or as many as [`battles`](Self::battles) says.
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate), and when the variable is no range, a value is refused, or the goal
    /// is no rate.
    pub fn tune(
        &self,
        scenario: &Scenario,
        variable: &Variable,
        goal: &Goal,
    ) -> std::result::Result<Tuning, LabError> {
        if !(0.0..=1.0).contains(&goal.win_rate) {
            return invalid(format!(
                "a win rate is 0 to 100%, not {}%",
                goal.win_rate * 100.0
            ));
        }
        if !(0.0001..=0.5).contains(&goal.tolerance) {
            return invalid(format!(
                "a tolerance is 0.01 to 50 points, not {}",
                goal.tolerance * 100.0
            ));
        }
        // At even odds, where it takes the most.
        let needed = (Z * 1.5 / goal.tolerance).powi(2).ceil() as u64;
        let mut search = Search {
            lab: self.clone().breakdown(false),
            scale: variable.scale()?,
            team: scenario.followed(goal.team.as_deref())?,
            most: self
                .battles
                .unwrap_or(needed.min(self.battles_or(needed.max(100_000))))
                .max(1),
            tried: BTreeMap::new(),
            is_flat: false,
            scenario,
            variable,
            goal,
        };
        search.edited(search.scale.last_position())?;
        search.run()
    }
}

impl Search<'_> {
    fn run(&mut self) -> Result<Tuning> {
        let last = self.scale.last_position();
        let mut scanned: Vec<_> = (0..=SCANNED_STEPS)
            .map(|step| (i128::from(last) * i128::from(step) / i128::from(SCANNED_STEPS)) as i64)
            .collect();
        scanned.dedup();
        for &position in &scanned {
            self.play(position, self.most.div_ceil(40).max(100))?;
        }
        let first = self.tried[&0].whole();
        self.is_flat = self.tried.values().all(|tally| tally.whole() == first);
        let candidates = loop {
            let crossing = self.first_crossing();
            let ends =
                crossing.map_or_else(|| vec![self.nearest(self.tried.keys().copied())], Vec::from);
            let unsettled = ends.iter().copied().filter(|&end| !self.is_settled(end));
            match (
                unsettled.min_by(|&one, &other| self.miss(one).total_cmp(&self.miss(other))),
                crossing,
            ) {
                _ if self.lab.is_stopped() => {
                    return Ok(self.conclude(TuningOutcome::Interrupted, Vec::new()));
                }
                _ if ends.iter().any(|&end| self.is_hit(end)) => break ends,
                (Some(end), _) => self.play(end, self.battles(end) * 2)?,
                (None, Some([low, high])) if high - low > 1 => {
                    self.play(low + (high - low) / 2, 200)?
                }
                (None, _) => break ends,
            }
        };
        self.confirm(&candidates)
    }

    /// Judges the last one or two candidates on seeds that no probe has met.
    fn confirm(&mut self, candidates: &[i64]) -> Result<Tuning> {
        let fresh = self.lab.clone().first_seed(self.lab.seed(self.most));
        let (mut by_promise, mut confirmed) = (candidates.to_vec(), Vec::new());
        by_promise.sort_by(|&one, &other| self.miss(one).total_cmp(&self.miss(other)));
        for position in by_promise {
            let scenario = self.edited(position)?;
            let mut tally = Tally::new(&scenario, &fresh)?;
            fresh.add_battles(&mut tally, &scenario, 0..self.most)?;
            let probe = self.probe(position, &tally);
            let is_best = (probe.rate - self.goal.win_rate).abs() <= self.goal.tolerance / 3.0;
            confirmed.push((position, probe));
            if is_best {
                break;
            }
        }
        confirmed.sort_by_key(|&(position, _)| position);
        let confirmed = Vec::from_iter(confirmed.into_iter().map(|(_, probe)| probe));
        let is_near = |probe: &Probe| {
            (probe.rate - self.goal.win_rate).abs()
                <= self.goal.tolerance.max((probe.high - probe.low) / 2.0)
        };
        let is_above = |probe: &Probe| probe.rate > self.goal.win_rate;
        let outcome = match candidates {
            _ if self.lab.is_stopped() => TuningOutcome::Interrupted,
            _ if confirmed.iter().any(is_near) => TuningOutcome::Found,
            // It looked like a hit by luck, and there are values between these two that have not been tried.
            &[low, high] if high - low > 1 => return self.start_afresh(),
            [_, _] if is_above(&confirmed[0]) != is_above(&confirmed[1]) => TuningOutcome::Jump,
            // The probes' seeds put the crossing here by luck, and these put it elsewhere.
            [_, _] => return self.start_afresh(),
            _ => TuningOutcome::OutOfReach,
        };
        Ok(self.conclude(outcome, confirmed))
    }

    fn start_afresh(&mut self) -> Result<Tuning> {
        self.lab = self
            .lab
            .clone()
            .first_seed(self.lab.seed(self.most.wrapping_mul(2)));
        self.tried.clear();
        self.run()
    }

    fn edited(&self, position: i64) -> Result<Scenario> {
        self.scenario
            .with([self.variable.assignment(&self.scale.text(position))])
    }

    /// Brings a value up to so many battles.
    fn play(&mut self, position: i64, battles: u64) -> Result<()> {
        let scenario = self.edited(position)?;
        let mut tally = self
            .tried
            .remove(&position)
            .map_or_else(|| Tally::new(&scenario, &self.lab), Ok)?;
        let played = tally.battles();
        self.lab.add_battles(
            &mut tally,
            &scenario,
            played..battles.min(self.most).max(played),
        )?;
        self.tried.insert(position, tally);
        Ok(())
    }

    fn battles(&self, position: i64) -> u64 {
        self.tried[&position].battles()
    }

    fn rate(&self, position: i64) -> Rate {
        Rate::of(
            self.tried[&position].whole().wins(&self.team),
            self.battles(position),
        )
    }

    fn miss(&self, position: i64) -> f64 {
        (self.rate(position).rate - self.goal.win_rate).abs()
    }

    fn nearest(&self, positions: impl Iterator<Item = i64>) -> i64 {
        positions
            .min_by(|&one, &other| self.miss(one).total_cmp(&self.miss(other)))
            .unwrap_or_default()
    }

    /// Whether more battles could not move it to the other side of the goal, or it may have no more.
    fn is_settled(&self, position: i64) -> bool {
        self.battles(position) >= self.most
            || self.miss(position) > CAUTION * self.rate(position).margin()
    }

    /// Whether it has had all its battles, and still cannot be told from the goal.
    fn is_hit(&self, position: i64) -> bool {
        self.battles(position) >= self.most
            && self.miss(position) <= self.rate(position).margin().min(self.goal.tolerance / 3.0)
    }

    fn first_crossing(&self) -> Option<[i64; 2]> {
        let is_above = |position| self.rate(position).rate > self.goal.win_rate;
        let positions = self.tried.keys().copied();
        let mut steps = positions.clone().zip(positions.skip(1));
        steps
            .find(|&(low, high)| is_above(low) != is_above(high))
            .map(Into::into)
    }

    /// The value that stands out most, above or below some value on each side of it, beyond what luck explains.
    fn turning_point(&self) -> Option<i64> {
        let beyond = |one: i64, other: i64| {
            let (one, other) = (self.rate(one), self.rate(other));
            let gap = one.rate - other.rate;
            gap * f64::from(u8::from(
                gap.abs() > CAUTION * one.margin().hypot(other.margin()),
            ))
        };
        let positions = || self.tried.keys().copied();
        let prominence = |position: i64, sign: f64| {
            let side = |is_before: bool| {
                let others = positions().filter(|&other| (other < position) == is_before);
                others
                    .map(|other| sign * beyond(position, other))
                    .fold(0.0, f64::max)
            };
            side(true).min(side(false))
        };
        let turns = positions().map(|position| {
            (
                position,
                prominence(position, 1.0).max(prominence(position, -1.0)),
            )
        });
        let sharpest = turns
            .filter(|&(_, prominence)| prominence > 0.0)
            .max_by(|one, other| one.1.total_cmp(&other.1));
        sharpest.map(|(position, _)| position)
    }

    fn probe(&self, position: i64, tally: &Tally) -> Probe {
        let Rate { rate, low, high } = Rate::of(tally.whole().wins(&self.team), tally.battles());
        let seed = tally.seeds.first().map_or(0, |&(first, _)| first);
        Probe {
            value: variable::to_json(&self.scale.text(position)),
            seed,
            battles: tally.battles(),
            rate,
            low,
            high,
        }
    }

    fn conclude(&self, outcome: TuningOutcome, confirmed: Vec<Probe>) -> Tuning {
        let probes: Vec<_> = self
            .tried
            .iter()
            .map(|(&position, tally)| self.probe(position, tally))
            .collect();
        let miss = |probe: &&Probe| (probe.rate - self.goal.win_rate).abs();
        let judged = if outcome == TuningOutcome::Interrupted {
            &probes
        } else {
            &confirmed
        };
        let nearest = judged
            .iter()
            .min_by(|one, other| miss(one).total_cmp(&miss(other)))
            .cloned();
        let has_value = matches!(outcome, TuningOutcome::Found | TuningOutcome::Jump);
        let turn = self
            .turning_point()
            .map(|position| self.probe(position, &self.tried[&position]));
        let mut tuning = Tuning {
            outcome,
            value: nearest
                .as_ref()
                .filter(|_| has_value)
                .map_or(Value::Null, |probe| probe.value.clone()),
            message: String::new(),
            encounters: self.scenario.encounter_ids(),
            path: self.variable.path.clone(),
            team: self.team.clone(),
            goal: self.goal.win_rate,
            is_monotonic: turn.is_none(),
            nearest,
            neighbours: if outcome == TuningOutcome::Jump {
                confirmed
            } else {
                Vec::new()
            },
            probes,
        };
        tuning.message = tuning.describe(turn.as_ref());
        if let Some(caveat) = self.caveat(&tuning) {
            tuning.message += caveat;
        }
        tuning
    }

    fn caveat(&self, tuning: &Tuning) -> Option<&'static str> {
        let miss = (tuning.nearest.as_ref()?.rate - self.goal.win_rate).abs();
        match tuning.outcome {
            TuningOutcome::Interrupted => None,
            _ if self.is_flat => Some(
                " Every value of the scan gave the very same results, so check that this fight depends on it.",
            ),
            // A rate that is just the tolerance away may round to a hair more.
            TuningOutcome::Found if miss > self.goal.tolerance + 1e-9 => Some(
                " That is outside the tolerance, but so few battles cannot tell it from the goal; allow more.",
            ),
            _ => None,
        }
    }
}

impl Tuning {
    fn describe(&self, turn: Option<&Probe>) -> String {
        let value = |probe: &Probe| {
            probe
                .value
                .as_str()
                .map_or_else(|| probe.value.to_string(), str::to_owned)
        };
        let at = |probe: &Probe| format!("{} at {}", percent(probe.rate), value(probe));
        let (path, team, goal) = (&self.path, &self.team, percent(self.goal));
        let mut message = match (
            self.outcome,
            &self.nearest,
            &self.neighbours[..],
            &self.probes[..],
        ) {
            (TuningOutcome::Found, Some(found), ..) => format!(
                "With {path}={}, `{team}` wins {} ({} to {}) of {} fresh battles.",
                value(found),
                percent(found.rate),
                percent(found.low),
                percent(found.high),
                found.battles
            ),
            (TuningOutcome::Jump, _, [low, high], _) => format!(
                "No value of {path} gives `{team}` {goal}: one step jumps over it, from {} to {}.",
                at(low),
                at(high)
            ),
            (TuningOutcome::OutOfReach, Some(nearest), _, [first, .., last]) => format!(
                "The range cannot reach {goal}: `{team}` wins {} and {}, and the nearest is {}. Widen it, or vary something else.",
                at(first),
                at(last),
                at(nearest)
            ),
            (_, nearest, ..) => format!(
                "Interrupted; the nearest so far was {}.",
                nearest.as_ref().map_or("none".into(), at)
            ),
        };
        if let Some(turn) = turn {
            message += &format!(
                " The response is not monotonic: it turns near {}, so a value that was not tried may give {goal} too. A sweep shows its shape.",
                at(turn)
            );
        }
        message
    }
}
