//! Forecasts: the odds of a command, found by playing it on copies of the battle down every way that the
//! dice could fall. So guards, shields, triggers and hooks all count, and no roll of the battle is seen.
//!
//! Ways that have come to the same state between two hits are merged, which keeps a skill of many hits exact.

use std::collections::BTreeMap;

use serde::Serialize;

use super::dice::Dice;
use super::effects::{Branches, Fork};
use super::engine::{Engine, Full, Mode, Scratch};
use super::state::{ActorId, Fighter, Place, State};
use super::validate::Action;
use super::view::View;
use super::{Cause, Command, CommandError, EventKind};
use crate::ruleset::StatusId;
use crate::ruleset::skill::Skill;
use crate::ruleset::timing::Fit;

/// The odds of one command.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Forecast {
    /// Each actor that it may touch, as if it were the first. Empty for a command that aims at nobody.
    pub targets: Vec<TargetForecast>,
}

/// The odds for one target. Chances run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TargetForecast {
    /// Its id; that of its protector, when it is covered.
    pub target: String,
    /// That it is neither missed nor dodged.
    pub hit_chance: f64,
    /// That some hit is critical, given that it hits.
    pub critical_chance: f64,
    /// The damage of all hits together, overkill included, given that it hits.
    pub damage: Option<Spread>,
    /// The HP really restored, given that it hits.
    pub healing: Option<Spread>,
    /// That the target is downed, misses counted.
    pub down_chance: f64,
    /// That the target is captured, misses counted.
    pub capture_chance: f64,
    /// The statuses that it may get, by id.
    pub statuses: Vec<StatusChance>,
    /// False when there were too many outcomes to follow each, and near ones were taken together.
    pub exact: bool,
}

/// The range of an amount.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Spread {
    /// The least.
    pub min: i64,
    /// The mean.
    pub mean: f64,
    /// The most.
    pub max: i64,
}

/// A status that a target may get.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StatusChance {
    /// The status.
    pub status: String,
    /// That it lands, misses counted.
    pub chance: f64,
}

/// What one run did to the target. Ordered by its damage first, so that neighbours can be merged.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    damage: Option<i64>,
    healing: Option<i64>,
    is_missed: bool,
    is_critical: bool,
    is_downed: bool,
    is_captured: bool,
    statuses: Vec<StatusId>,
}

/// All that the rest of a run depends on.
type Situation = (Tally, Vec<i64>);

/// One way to reach a situation between two hits, with the chance of all ways that do.
#[derive(Default)]
struct Lead {
    trail: Vec<Fork>,
    chance: f64,
    /// Its damage so far, or else its healing.
    amount: f64,
}

/// Rides along in an engine that is playing a forecast.
pub(crate) struct Probe {
    pub branches: Branches,
    actor: ActorId,
    target: ActorId,
    tally: Tally,
    /// The pauses between hits that are still to pass before this run stops.
    pauses_to_pass: usize,
    stopped_at: Option<(Situation, Vec<Fork>)>,
}

impl Probe {
    pub fn see(&mut self, event: &EventKind) {
        let (tally, own) = (&mut self.tally, (self.actor, self.target));
        match *event {
            EventKind::Missed { actor, target, .. } | EventKind::Dodged { actor, target, .. }
                if (actor, target) == own =>
            {
                tally.is_missed |= tally.damage.is_none();
            }
            EventKind::Damaged {
                actor,
                target,
                amount,
                critical,
                ..
            } if (actor, target) == own => {
                tally.damage = Some(tally.damage.unwrap_or(0).saturating_add(amount));
                tally.is_critical |= critical;
            }
            EventKind::Healed {
                actor,
                target,
                amount,
                ..
            } if (actor, target) == own => *tally.healing.get_or_insert(0) += amount,
            EventKind::Revived { actor, target, hp } if (actor, target) == own => {
                *tally.healing.get_or_insert(0) += i64::from(hp)
            }
            EventKind::Downed { actor } if actor == self.target => tally.is_downed = true,
            EventKind::StatusApplied { target, status, .. }
                if target == self.target && !tally.statuses.contains(&status) =>
            {
                tally.statuses.push(status);
            }
            _ => {}
        }
    }
}

fn describe(state: &State, fighter: &Fighter, into: &mut Vec<i64>) {
    into.push(fighter.stance.guard.map_or(-1, |(percent, turn)| {
        i64::from(turn) << 8 | i64::from(percent)
    }));
    into.extend(
        [
            fighter.hp,
            fighter.stance.shield,
            fighter.main_resource.amount,
            fighter.place as i32,
        ]
        .map(i64::from),
    );
    into.extend(
        [
            fighter.spot.x,
            fighter.spot.y,
            fighter.team.0.into(),
            fighter.is_interrupted.into(),
        ]
        .map(i64::from),
    );
    into.extend(
        state.other_resources[fighter.other_resources]
            .iter()
            .map(|pool| i64::from(pool.amount)),
    );
    into.extend(
        state.times_fired[fighter.times_fired]
            .iter()
            .map(|&count| i64::from(count)),
    );
    into.push(fighter.statuses.len() as i64);
    for held in &state.statuses[fighter.statuses] {
        into.extend([
            crate::ruleset::Handle::to_index(held.status) as i64,
            held.dose.strength.into(),
            held.dose.stacks.into(),
        ]);
    }
}

impl<M: Mode> Engine<'_, M> {
    /// Marks the moment before a hit. `place` says which effect it is, and how many hits are to come.
    #[inline(always)]
    pub(super) fn pause_for_forecast(&mut self, place: [usize; 2]) {
        if M::IS_FULL
            && let Some(probe) = &mut self.scratch.probe
            && self.scratch.chain_depth == 0
            && probe.stopped_at.is_none()
        {
            probe.pause(self.state, place);
        }
    }
}

impl Probe {
    fn pause(&mut self, state: &State, place: [usize; 2]) {
        if let Some(left) = self.pauses_to_pass.checked_sub(1) {
            self.pauses_to_pass = left;
            return;
        }
        let mut key = vec![place[0] as i64, place[1] as i64, state.moment.damage];
        state
            .fighters
            .iter()
            .for_each(|fighter| describe(state, fighter, &mut key));
        key.extend(state.variables.entries.iter().map(|variable| variable.2));
        self.stopped_at = Some(((self.tally.clone(), key), self.branches.stop()));
    }
}

impl View<'_> {
    /// The odds of a legal command, by the engine's own arithmetic. It draws no dice.
    ///
    /// # Errors
    /// When the command would be refused.
    pub fn forecast(self, command: &Command) -> Result<Forecast, CommandError> {
        let targets = match self.validate(command)? {
            Action::UseSkill {
                actor,
                slot,
                fit: Fit::Use(_),
                mut targets,
            } => {
                let skill = &*self.cast.known(actor, slot).skill;
                self.add_blast(actor, skill, &mut targets);
                targets
                    .into_iter()
                    .map(|target| self.forecast_one(actor, skill, target))
                    .collect()
            }
            Action::Capture { target, bonus, .. } => vec![TargetForecast {
                target: self.id_of(target),
                hit_chance: 1.0,
                capture_chance: f64::from(self.capture_chance(target, bonus)) / 100.0,
                exact: true,
                ..TargetForecast::default()
            }],
            _ => Vec::new(),
        };
        Ok(Forecast { targets })
    }

    fn forecast_one(self, actor: ActorId, skill: &Skill, aimed_at: ActorId) -> TargetForecast {
        let target = self.protector(actor, skill, aimed_at).unwrap_or(aimed_at);
        // A run costs a copy of the battle and a replay of the hits so far.
        let hits: f64 = skill.effects.iter().map(|effect| effect.mean_hits()).sum();
        let cost =
            hits.max(3.0) * hits.max(3.0) * (self.state.fighters.len() as f64 / 8.0).max(1.0);
        let runs_per_stage = ((1_500_000.0 / cost) as usize).clamp(256, 60_000);
        let (mut state, mut dice, mut scratch) =
            (self.state.clone(), Dice::new(0), Scratch::default());
        let (mut outcomes, mut leads) = (
            BTreeMap::<Tally, f64>::new(),
            vec![Lead {
                chance: 1.0,
                ..Lead::default()
            }],
        );
        let (mut stage, mut is_exact, mut branches) = (0, true, Branches::default());
        while !leads.is_empty() {
            let (mut next, budget) = (
                BTreeMap::<Situation, Lead>::new(),
                (runs_per_stage / leads.len()) as u32,
            );
            for lead in leads {
                branches = branches.after(lead.trail, budget, (budget / 4).clamp(2, 4_096));
                loop {
                    state.clone_from(self.state);
                    scratch.probe = Some(Probe {
                        branches,
                        actor,
                        target,
                        tally: Tally::default(),
                        pauses_to_pass: stage,
                        stopped_at: None,
                    });
                    scratch.cause = Cause::Skill(skill.id);
                    let mut silence = ();
                    let mode = Full::new(&mut silence);
                    let mut engine = Engine {
                        cast: self.cast,
                        state: &mut state,
                        dice: &mut dice,
                        scratch: &mut scratch,
                        mode,
                    };
                    engine.perform_skill(actor, skill, &[aimed_at]);
                    let mut probe = scratch
                        .probe
                        .take()
                        .expect("the engine leaves the probe in place");
                    let chance = lead.chance * probe.branches.chance;
                    if let Some((situation, trail)) = probe.stopped_at {
                        let amount = situation.0.damage.or(situation.0.healing).unwrap_or(0) as f64;
                        next.entry(situation)
                            .or_insert(Lead {
                                trail,
                                chance: 0.0,
                                amount,
                            })
                            .chance += chance;
                    } else {
                        probe.tally.is_downed |=
                            state[target].is_standing() && state[target].is_spent();
                        probe.tally.is_captured = state[target].place == Place::Captured;
                        *outcomes.entry(probe.tally).or_default() += chance;
                    }
                    branches = probe.branches;
                    is_exact &= !branches.has_lumped;
                    if !branches.advance() {
                        break;
                    }
                }
            }
            is_exact &= next.len() <= runs_per_stage / 32;
            (leads, stage) = (
                thinned(next.into_values().collect(), runs_per_stage / 32),
                stage + 1,
            );
        }
        self.summarise(target, &outcomes, is_exact)
    }

    fn summarise(
        self,
        target: ActorId,
        outcomes: &BTreeMap<Tally, f64>,
        exact: bool,
    ) -> TargetForecast {
        // Sums of floats stray past 1, and an empty one is -0.
        let chance_of = |holds: &dyn Fn(&Tally) -> bool| {
            (outcomes
                .iter()
                .filter(|(tally, _)| holds(tally))
                .map(|(_, chance)| chance)
                .sum::<f64>()
                + 0.0)
                .min(1.0)
        };
        let hit_chance = chance_of(&|tally| !tally.is_missed);
        let spread = |amount: fn(&Tally) -> Option<i64>| {
            let hits = outcomes.iter().filter(|(tally, _)| !tally.is_missed);
            hits.clone().find_map(|(tally, _)| amount(tally))?;
            let amounts = hits.map(|(tally, chance)| (amount(tally).unwrap_or(0), chance));
            let (min, max) = (
                amounts.clone().map(|own| own.0).min()?,
                amounts.clone().map(|own| own.0).max()?,
            );
            let mean = amounts
                .map(|(amount, chance)| amount as f64 * chance)
                .sum::<f64>()
                / hit_chance;
            Some(Spread {
                min,
                mean: mean.clamp(min as f64, max as f64),
                max,
            })
        };
        let statuses: std::collections::BTreeSet<_> =
            outcomes.keys().flat_map(|tally| &tally.statuses).collect();
        let status_chance = |status: &StatusId| StatusChance {
            status: self
                .cast
                .rules()
                .statuses
                .id(*status)
                .unwrap_or_default()
                .to_owned(),
            chance: chance_of(&|tally| tally.statuses.contains(status)),
        };
        TargetForecast {
            target: self.id_of(target),
            hit_chance,
            critical_chance: if hit_chance > 0.0 {
                (chance_of(&|tally| tally.is_critical) / hit_chance).min(1.0)
            } else {
                0.0
            },
            damage: spread(|tally| tally.damage),
            healing: spread(|tally| tally.healing),
            down_chance: chance_of(&|tally| tally.is_downed),
            capture_chance: chance_of(&|tally| tally.is_captured),
            statuses: statuses.into_iter().map(status_chance).collect(),
            exact,
        }
    }
}

/// At most about `most` leads, with the same ends and the same mean amount: each run of neighbours
/// shares its chance between the two that lie either side of its mean.
fn thinned(mut leads: Vec<Lead>, most: usize) -> Vec<Lead> {
    if leads.len() <= most {
        return leads;
    }
    let (last, size) = (leads.pop(), leads.len().div_ceil(most / 2));
    let mut kept = vec![leads.remove(0)];
    for run in leads.chunks_mut(size) {
        let chance: f64 = run.iter().map(|lead| lead.chance).sum();
        let mean = run
            .iter()
            .map(|lead| lead.amount * lead.chance)
            .sum::<f64>()
            / chance;
        let above = run
            .iter()
            .position(|lead| lead.amount >= mean)
            .unwrap_or(run.len() - 1);
        let below = above.saturating_sub(1);
        let gap = run[above].amount - run[below].amount;
        let share_below = if gap > 0.0 && chance > 0.0 {
            ((run[above].amount - mean) / gap).clamp(0.0, 1.0)
        } else {
            0.0
        };
        for (index, share) in [(below, share_below), (above, 1.0 - share_below)] {
            if share > 0.0 {
                kept.push(Lead {
                    chance: chance * share,
                    ..std::mem::take(&mut run[index])
                });
            }
        }
    }
    kept.extend(last);
    kept
}
