//! Plays a skill down every way that the dice could fall.
//!
//! Ways that have come to the same state between two hits are merged, which keeps a skill of many hits exact.

use std::collections::BTreeMap;

use super::probe::Situation;
use super::trial::{Outcomes, Trial};
use crate::battle::dice::{Branches, Fork};
use crate::ruleset::skill::effect::Effect;

/// One way to reach a situation between two hits, with the chance of all ways that do.
#[derive(Default)]
struct Lead {
    trail: Vec<Fork>,
    chance: f64,
    /// Its damage so far, or else its healing.
    amount: f64,
}

impl Trial<'_> {
    /// Every outcome, and whether none was lumped with another. `None` once that has cost more than `allowance`.
    pub(super) fn explore(&mut self, allowance: usize) -> Option<(Outcomes, bool)> {
        // A run costs a copy of the battle and a replay of the hits so far.
        let hits: f64 = self.skill.effects.iter().map(Effect::mean_hits).sum();
        let actors = self.view.state.fighters.len() as f64;
        let cost = hits.max(3.0) * hits.max(3.0) * (actors / 8.0).max(1.0);
        let runs_per_stage = ((1_500_000.0 / cost) as usize).clamp(256, 60_000);
        let mut outcomes = Outcomes::new();
        let mut leads = vec![Lead {
            chance: 1.0,
            ..Lead::default()
        }];
        let (mut stage, mut is_exact, mut branches) = (0, true, Branches::default());
        let mut work = 0;
        while !leads.is_empty() {
            let mut next = BTreeMap::<Situation, Lead>::new();
            let budget = (runs_per_stage / leads.len()) as u32;
            for lead in leads {
                branches = branches.after(lead.trail, budget, (budget / 4).clamp(2, 4_096));
                loop {
                    let probe = self.play(branches, Some(stage));
                    work += probe.work;
                    if work > allowance {
                        return None;
                    }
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
            leads = thinned(next.into_values().collect(), runs_per_stage / 32);
            stage += 1;
        }
        Some((outcomes, is_exact))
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
