//! Plays a skill down every way that the dice could fall.
//!
//! Ways that have come to the same state between two hits are merged, which keeps a skill of many hits exact.

use std::collections::BTreeMap;

use super::TargetForecast;
use super::probe::{Probe, Situation, Tally};
use crate::battle::Cause;
use crate::battle::dice::Dice;
use crate::battle::effects::{Branches, Fork};
use crate::battle::engine::{Engine, Full, Scratch};
use crate::battle::state::{ActorId, Place};
use crate::battle::view::View;
use crate::ruleset::skill::Skill;

/// One way to reach a situation between two hits, with the chance of all ways that do.
#[derive(Default)]
struct Lead {
    trail: Vec<Fork>,
    chance: f64,
    /// Its damage so far, or else its healing.
    amount: f64,
}

impl View<'_> {
    pub(super) fn forecast_one(
        self,
        actor: ActorId,
        skill: &Skill,
        aimed_at: ActorId,
    ) -> TargetForecast {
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
