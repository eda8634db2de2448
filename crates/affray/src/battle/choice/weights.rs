//! Weighted targeting: sorts friend from foe, scores each candidate, and keeps the best.
//!
//! Each step is one pass over the actors, so choosing one target is linear in their number.

use super::factors::Appraisal;
use super::plan::Planner;
use crate::battle::state::ActorId;
use crate::battle::state::memory::{bit_of, contains};
use crate::ruleset::ai::Aiming;
use crate::ruleset::ai::targeting::{Grudge, Targeting};
use crate::ruleset::skill::Skill;

/// Working memory for one choice.
#[derive(Default)]
pub(crate) struct Scoring {
    /// In roster order until they are ranked.
    pub(super) candidates: Vec<Scored>,
    /// As a set of bits.
    pub(super) allies: Vec<u64>,
    pub(super) values: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub actor: ActorId,
    pub distance: f64,
    pub score: f64,
    pub is_resented: bool,
}

impl Planner<'_> {
    pub(super) fn weigh(
        &mut self,
        skill: &Skill,
        targeting: &Targeting,
        aiming: Aiming,
        targets: &mut Vec<ActorId>,
    ) {
        let appraisal = self.gather(skill, targeting);
        if aiming.filter.is_some() {
            let mut candidates = std::mem::take(&mut self.scoring.candidates);
            candidates.retain(|candidate| self.passes_filter(aiming, candidate.actor));
            self.scoring.candidates = candidates;
        }
        self.note_candidates();
        for weight in &targeting.weights {
            let Scoring {
                candidates,
                allies,
                values,
            } = &mut *self.scoring;
            values.clear();
            appraisal.value_all(&weight.factor, candidates, allies, self.dice, values);
            for (candidate, value) in candidates.iter_mut().zip(&*values) {
                candidate.score += weight.weight * value;
            }
            self.note_factor(weight);
        }
        let Scoring {
            candidates, allies, ..
        } = &mut *self.scoring;
        if let Some(grudge) = targeting.grudge {
            for candidate in candidates.iter_mut() {
                let marks = appraisal.view.state[candidate.actor].marks;
                candidate.is_resented = match grudge {
                    Grudge::Own => appraisal.holds_against(candidate.actor, marks.attacked),
                    Grudge::Allies => appraisal.meets(marks.attacked, allies),
                };
            }
        }
        self.note_scores();
        let candidates = &mut self.scoring.candidates;
        if targeting.threshold != 0.0 {
            candidates.retain(|candidate| candidate.score >= targeting.threshold);
        }
        let best_first = |a: &Scored, b: &Scored| {
            (b.is_resented.cmp(&a.is_resented))
                .then(b.score.total_cmp(&a.score))
                .then(a.actor.cmp(&b.actor))
        };
        if targeting.max_targets < candidates.len() {
            candidates.select_nth_unstable_by(targeting.max_targets - 1, best_first);
            candidates.truncate(targeting.max_targets);
        }
        candidates.sort_unstable_by(best_first);
        targets.extend(candidates.iter().map(|candidate| candidate.actor));
    }

    /// Finds the allies and the candidates, and the means that factors compare them with.
    fn gather<'s>(&mut self, skill: &'s Skill, targeting: &'s Targeting) -> Appraisal<'s>
    where
        Self: 's,
    {
        let (view, actor, state) = (self.view, self.actor, self.view.state);
        let Scoring {
            candidates, allies, ..
        } = &mut *self.scoring;
        candidates.clear();
        allies.clear();
        allies.resize(state.fighters.len().div_ceil(64), 0);
        let mut appraisal = Appraisal::new(view, actor, skill, targeting.loyal);
        let (team, spot) = (state[actor].team, state[actor].spot);
        for (other, fighter) in state.actors().zip(&state.fighters) {
            let is_friend = fighter.team == team
                && (targeting.loyal || !contains(&state.mark_sets[fighter.marks.attacked], actor));
            let is_ally = other != actor && is_friend != targeting.swap;
            if is_ally && fighter.is_standing() {
                let (word, bit) = bit_of(other);
                allies[word] |= bit;
                appraisal.count_ally(fighter);
            }
            let is_eligible = if other == actor {
                targeting.allow_self == Some(true)
            } else {
                !is_ally || targeting.neutral
            };
            if is_eligible
                && view.is_fit_target(skill.aim, other)
                && (targeting.areas.is_empty()
                    || targeting.areas.iter().any(|area| area.holds(fighter.spot)))
            {
                let distance = appraisal.distance(spot, fighter.spot);
                candidates.push(Scored {
                    actor: other,
                    distance,
                    score: 0.0,
                    is_resented: false,
                });
            }
        }
        appraisal
    }
}
