//! Plays a skill down every way that the dice could fall.
//!
//! Ways that have come to the same state between two hits are merged, which keeps a skill of many hits exact.

use std::collections::BTreeMap;

use super::trial::{Outcomes, Sandbox, Trial};
use crate::battle::dice::{Fork, Lean};

/// One way to reach a state between two hits, with the chance of all ways that do.
struct Lead {
    trail: Vec<Fork>,
    chance: f64,
}

impl Trial<'_> {
    /// Every outcome; `None` as soon as it is clear that they would take more work than `allowance`.
    pub(super) fn explore(self, sandbox: &mut Sandbox, mut allowance: usize) -> Option<Outcomes> {
        let mut outcomes = Outcomes::new();
        let mut leads = vec![Lead {
            trail: Vec::new(),
            chance: 1.0,
        }];
        sandbox.probe.branches.is_coarse = false;
        for stage in 0.. {
            let (count, mut next, mut found) = (leads.len(), Vec::new(), BTreeMap::new());
            for (done, lead) in leads.into_iter().enumerate() {
                sandbox.probe.branches.restart(&lead.trail, Lean::Lowest);
                for run in 0.. {
                    let work = self.play(sandbox, Some(stage));
                    let probe = &mut sandbox.probe;
                    allowance = allowance.checked_sub(work)?;
                    // The other leads of a stage are much like this one.
                    let foreseen = || probe.branches.breadth().saturating_mul(count - done);
                    if probe.branches.is_coarse || run == 0 && foreseen() > allowance / work + 1 {
                        return None;
                    }
                    let chance = lead.chance * probe.branches.chance;
                    if let Some(digest) = probe.stopped_at {
                        let position = *found.entry(digest).or_insert_with(|| {
                            let trail = probe.branches.trail().to_vec();
                            next.push(Lead { trail, chance: 0.0 });
                            next.len() - 1
                        });
                        next[position].chance += chance;
                    } else if let Some(known) = outcomes.get_mut(&probe.tally) {
                        *known += chance;
                    } else {
                        outcomes.insert(probe.tally.clone(), chance);
                    }
                    if !probe.branches.advance() {
                        break;
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            leads = next;
        }
        Some(outcomes)
    }
}
