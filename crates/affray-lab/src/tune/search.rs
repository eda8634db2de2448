//! The search for the value that gives a win rate.
//!
//! A scan shows the shape of the response and where it crosses the goal. Bisection closes in on that crossing,
//! playing each value only until it is clear on which side it lies. Every value meets the same seeds, so the one
//! that is picked may owe something to them; it is therefore played again on seeds that none has met.

use std::collections::BTreeMap;

use affray::internal::SharedSort;
use serde_json::Value;

use super::goal::Goal;
use super::tuning::{Probe, Tuning, TuningOutcome};
use crate::error::Result;
use crate::lab::Lab;
use crate::played::Played;
use crate::scenario::Scenario;
use crate::scenario::points::Points;
use crate::scenario::variable::{self, Scale, Variable};
use crate::simulate::USUAL_BATTLES;
use crate::stats::counts::{Counts, Merge};
use crate::stats::rate::{Rate, Z};

const SCANNED_STEPS: i64 = 10;
/// A search makes dozens of judgements, so each must be far surer than 95%: this makes it 99.9%.
const CAUTION: f64 = 1.7;

pub(super) struct Search<'a> {
    lab: Lab,
    scenario: &'a Scenario,
    path: &'a str,
    points: Points<'a>,
    scale: Scale,
    team: String,
    goal: &'a Goal,
    /// The most battles that one value gets.
    most: u64,
    /// By position on the scale.
    tried: BTreeMap<i64, Counts>,
    /// Of the values that may be played again. A subset is small, and always stays; a whole pack takes much memory.
    compiled: BTreeMap<i64, Scenario>,
    /// Whether every value of the scan gave the very same results.
    is_flat: bool,
    /// With the caveats of every value that was tried.
    played: Played,
}

impl<'a> Search<'a> {
    pub fn new(
        lab: &Lab,
        scenario: &'a Scenario,
        variable: &'a Variable,
        goal: &'a Goal,
    ) -> Result<Self> {
        // At even odds, where it takes the most.
        let needed = (Z * 1.5 / goal.tolerance).powi(2).ceil() as u64;
        let usual = needed.min(lab.battles_or(needed.max(USUAL_BATTLES)));
        let mut search = Self {
            lab: lab.begin(None).breakdown(false),
            scale: variable.scale()?,
            team: scenario.followed(goal.team.as_deref())?,
            most: lab.battles.unwrap_or(usual).max(1),
            points: Points::new(scenario, std::slice::from_ref(variable)),
            tried: BTreeMap::new(),
            compiled: BTreeMap::new(),
            is_flat: false,
            played: Played::of(scenario, &lab.ai).varying(scenario, std::slice::from_ref(variable)),
            path: &variable.path,
            scenario,
            goal,
        };
        // A range that runs past what the pack allows should say so before the long wait.
        search.edited(search.scale.last_position())?;
        Ok(search)
    }

    pub fn run(&mut self) -> Result<Tuning> {
        let last = self.scale.last_position();
        let mut scanned: Vec<_> = (0..=SCANNED_STEPS)
            .map(|step| (i128::from(last) * i128::from(step) / i128::from(SCANNED_STEPS)) as i64)
            .collect();
        scanned.dedup();
        for &position in &scanned {
            self.play(position, self.most.div_ceil(40).max(100))?;
            self.keep_compiled(&[&[position][..], &self.ends()].concat());
            if self.lab.watch.is_stopped() {
                return Ok(self.conclude(TuningOutcome::Interrupted, Vec::new()));
            }
        }
        let first = &self.tried[&0];
        self.is_flat = self.tried.values().all(|counts| counts == first);
        let candidates = loop {
            let (crossing, ends) = (self.first_crossing(), self.ends());
            self.keep_compiled(&ends);
            let unsettled = ends.iter().copied().filter(|&end| !self.is_settled(end));
            match (
                unsettled.min_by(|&one, &other| self.miss(one).total_cmp(&self.miss(other))),
                crossing,
            ) {
                _ if self.lab.watch.is_stopped() => {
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
        let fresh = self.lab.clone().seed(self.lab.seed_of(self.most));
        let (mut by_promise, mut confirmed) = (candidates.to_vec(), Vec::new());
        by_promise.shared_sort_by(|&one, &other| self.miss(one).total_cmp(&self.miss(other)));
        for position in by_promise {
            let totals = fresh.count(&self.edited(position)?, 0..self.most)?;
            let probe = self.probe(position, fresh.seed, totals.whole());
            let is_best = (probe.rate - self.goal.win_rate).abs() <= self.goal.tolerance / 3.0;
            confirmed.push((position, probe));
            if is_best {
                break;
            }
        }
        confirmed.shared_sort_by_key(|&(position, _)| position);
        let confirmed = Vec::from_iter(confirmed.into_iter().map(|(_, probe)| probe));
        let is_near = |probe: &Probe| {
            (probe.rate - self.goal.win_rate).abs()
                <= self.goal.tolerance.max((probe.high - probe.low) / 2.0)
        };
        let is_above = |probe: &Probe| probe.rate > self.goal.win_rate;
        let outcome = match candidates {
            _ if self.lab.watch.is_stopped() => TuningOutcome::Interrupted,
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
        self.lab.seed = self.lab.seed_of(self.most.wrapping_mul(2));
        self.tried.clear();
        self.run()
    }

    fn edited(&mut self, position: i64) -> Result<Scenario> {
        if let Some(scenario) = self.compiled.get(&position) {
            return Ok(scenario.clone());
        }
        let scenario = self.points.at(&[self.scale.text(position)])?;
        scenario.check(&self.lab.ai)?;
        self.played.add_caveats(&scenario.caveats());
        self.compiled.insert(position, scenario.clone());
        Ok(scenario)
    }

    fn keep_compiled(&mut self, wanted: &[i64]) {
        (self.compiled).retain(|position, point| point.is_subset() || wanted.contains(position));
    }

    /// Brings a value up to so many battles.
    fn play(&mut self, position: i64, battles: u64) -> Result<()> {
        let scenario = self.edited(position)?;
        let counts = self.tried.entry(position).or_default();
        let played = counts.battles();
        let more = played..battles.min(self.most).max(played);
        counts.merge(self.lab.count(&scenario, more)?.whole());
        Ok(())
    }

    fn battles(&self, position: i64) -> u64 {
        self.tried[&position].battles()
    }

    fn rate(&self, position: i64) -> Rate {
        Rate::of(
            self.tried[&position].wins(&self.team),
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

    /// The values that are to get more battles: both sides of the crossing, or else the nearest.
    fn ends(&self) -> Vec<i64> {
        (self.first_crossing())
            .map_or_else(|| vec![self.nearest(self.tried.keys().copied())], Vec::from)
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

    fn probe(&self, position: i64, seed: u64, counts: &Counts) -> Probe {
        let Rate { rate, low, high } = Rate::of(counts.wins(&self.team), counts.battles());
        Probe {
            value: variable::to_json(&self.scale.text(position)),
            seed,
            battles: counts.battles(),
            rate,
            low,
            high,
        }
    }

    fn conclude(&self, outcome: TuningOutcome, confirmed: Vec<Probe>) -> Tuning {
        let probes: Vec<_> = self
            .tried
            .iter()
            .map(|(&position, counts)| self.probe(position, self.lab.seed, counts))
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
            .map(|position| self.probe(position, self.lab.seed, &self.tried[&position]));
        let mut tuning = Tuning {
            outcome,
            value: nearest
                .as_ref()
                .filter(|_| has_value)
                .map_or(Value::Null, |probe| probe.value.clone()),
            message: String::new(),
            encounters: self.scenario.encounter_ids(),
            path: self.path.into(),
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
            played: self.played.clone(),
        };
        tuning.message = tuning.describe(turn.as_ref());
        if let Some(doubt) = self.doubt(&tuning) {
            tuning.message += doubt;
        }
        tuning
    }

    fn doubt(&self, tuning: &Tuning) -> Option<&'static str> {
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
