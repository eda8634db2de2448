//! Weighted targeting: sorts friend from foe, scores each candidate, and keeps the best.
//!
//! Each step is one pass over the actors, so choosing one target is linear in their number.

use std::cmp::Ordering;

use super::factors::Appraisal;
use super::planner::Planner;
use crate::battle::forecast::Odds;
use crate::battle::state::ActorId;
use crate::battle::state::memory::{Mark, bit_of};
use crate::battle::turn::plan::Plan;
use crate::battle::view::places_of;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::ai::Aiming;
use crate::ruleset::ai::targeting::{Grudge, Targeting};

/// Working memory for one choice.
#[derive(Default)]
pub(crate) struct Scoring {
    /// In roster order until they are ranked.
    pub(super) candidates: Vec<Scored>,
    /// As a set of bits.
    pub(super) allies: Vec<u64>,
    /// The slots and targets that have been found to be out of reach for good.
    pub(super) barred: Vec<(usize, ActorId)>,
    /// Those of the rules that have yet to be drawn.
    pub(super) weights: Vec<u64>,
    pub(super) spare_plan: Option<Box<Plan>>,
    pub(super) odds: Option<Box<Odds>>,
}

#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub actor: ActorId,
    pub is_resented: bool,
    /// The square of its distance, in fixed point.
    pub squared: u64,
    pub distance: f64,
    pub score: f64,
    /// That of the latest factor.
    pub value: f64,
}

#[inline(always)]
fn best_first(a: &Scored, b: &Scored) -> Ordering {
    (b.is_resented.cmp(&a.is_resented))
        .then(b.score.total_cmp(&a.score))
        .then(a.actor.cmp(&b.actor))
}

impl Planner<'_> {
    #[inline(never)]
    pub(super) fn weigh(
        &mut self,
        slot: &SkillSlot,
        targeting: &Targeting,
        aiming: &Aiming,
        targets: &mut Vec<ActorId>,
    ) {
        let (appraisal, skill) = (self.gather(slot, targeting), &*slot.skill);
        if aiming.filter.is_some()
            || !self.scoring.barred.is_empty()
            || !targeting.areas.is_empty()
            || skill.aim.hurt_only
            || skill.aim.capturable_only
            || self.view.is_choosy(self.actor, skill)
        {
            let (view, actor, areas) = (self.view, self.actor, &targeting.areas);
            let Scoring {
                candidates, barred, ..
            } = &mut *self.scoring;
            candidates.retain(|&Scored { actor: target, .. }| {
                view.is_fit_target(skill.aim, target)
                    && !barred.contains(&(slot.index, target))
                    && (areas.is_empty()
                        || areas.iter().any(|area| area.holds(view.state[target].spot)))
                    && view.passes_filter(actor, aiming, target)
                    && view.may_choose(actor, skill, target)
            });
        }
        self.note_candidates();
        for weight in &targeting.weights {
            appraisal.score_all(weight, self.scoring, self.dice);
            self.note_factor(weight);
        }
        let Scoring {
            candidates, allies, ..
        } = &mut *self.scoring;
        if let Some(grudge) = targeting.grudge {
            for candidate in candidates.iter_mut() {
                candidate.is_resented = match grudge {
                    Grudge::Own => appraisal.holds_against(candidate.actor, Mark::Attacked),
                    Grudge::Allies => appraisal.meets(candidate.actor, Mark::Attacked, allies),
                };
            }
        }
        self.note_scores();
        let candidates = &mut self.scoring.candidates;
        if targeting.threshold != 0.0 {
            candidates.retain(|candidate| candidate.score >= targeting.threshold);
        }
        if let (1, [first, others @ ..]) = (targeting.max_targets, &candidates[..]) {
            // No score is NaN or -0, and the earliest of equals stays.
            let is_better = |a: &Scored, b: &Scored| match a.is_resented == b.is_resented {
                true => a.score > b.score,
                false => a.is_resented,
            };
            let best = others.iter().fold(
                first,
                |best, next| if is_better(next, best) { next } else { best },
            );
            return targets.push(best.actor);
        }
        if targeting.max_targets < candidates.len() {
            candidates.select_nth_unstable_by(targeting.max_targets - 1, best_first);
            candidates.truncate(targeting.max_targets);
        }
        candidates.sort_unstable_by(best_first);
        targets.extend(candidates.iter().map(|candidate| candidate.actor));
    }

    /// Finds the allies and those who are on the right side and in the right state, and the means that factors
    /// compare them with.
    #[inline(always)]
    fn gather<'s>(&mut self, slot: &'s SkillSlot, targeting: &'s Targeting) -> Appraisal<'s>
    where
        Self: 's,
    {
        let (view, actor, state) = (self.view, self.actor, self.view.state);
        let Scoring {
            candidates, allies, ..
        } = &mut *self.scoring;
        let mut appraisal = Appraisal::new(view, actor, slot, targeting.loyal);
        let (team, spot) = (state[actor].team, state[actor].spot);
        let is_ally = |other, other_team| {
            let is_friend = other_team == team
                && (targeting.loyal || !state.marks.has(other, Mark::Attacked, actor));
            is_friend != targeting.swap
        };
        if targeting.reads_allies {
            allies.clear();
            allies.resize(state.fighters.len().div_ceil(64), 0);
            for (other, fighter) in state.actors().zip(&state.fighters) {
                if fighter.is_standing() && other != actor && is_ally(other, fighter.team) {
                    let (word, bit) = bit_of(other);
                    allies[word] |= bit;
                    appraisal.count_ally(other);
                }
            }
        }
        candidates.clear();
        let (wants_friends, wants_foes) = (
            targeting.neutral || targeting.swap,
            targeting.neutral || !targeting.swap,
        );
        let (wanted, may_turn) = (
            places_of(slot.skill.aim.state),
            !(targeting.neutral || targeting.loyal),
        );
        let may_be_friend = wants_friends || may_turn || targeting.allow_self == Some(true);
        for (other, fighter) in state.actors().zip(&state.fighters) {
            let is_eligible = wanted >> fighter.place as u32 & 1 == 1
                && match (fighter.team == team, other == actor) {
                    (false, _) => wants_foes,
                    _ if !may_be_friend => false,
                    (true, false) => {
                        wants_friends != (may_turn && state.marks.has(other, Mark::Attacked, actor))
                    }
                    (true, true) => targeting.allow_self == Some(true),
                };
            if is_eligible {
                let squared = spot.squared_to(fighter.spot);
                let distance = Appraisal::distance(squared);
                candidates.push(Scored {
                    actor: other,
                    is_resented: false,
                    squared,
                    distance,
                    score: 0.0,
                    value: 0.0,
                });
            }
        }
        appraisal
    }
}
