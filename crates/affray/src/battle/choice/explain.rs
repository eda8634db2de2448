//! Why the AI chooses as it does. The planner itself takes the notes, so they cannot be out of step.

use serde::Serialize;

use super::planner::Planner;
use super::weights::{Scored, Scoring};
use crate::battle::state::{ActorId, Phase};
use crate::battle::turn::plan::{Intent, Plan};
use crate::battle::{Battle, Command};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::ai::targeting::Weight;
use crate::ruleset::ai::{Aiming, Origin, Pick, Rule};
use crate::ruleset::skill::timing::Fit;

/// What an actor's AI would do with the rest of its turn, and why. Everything is named by id.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// let explanation = battle.explain().unwrap();
/// let chosen = explanation.wishes.iter().find(|wish| wish.verdict == affray::Verdict::Chosen).unwrap();
/// assert_eq!((&chosen.skill[..], &chosen.targets[0][..]), ("bite", "rat"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Explanation {
    /// Whose turn it is.
    pub actor: String,
    /// The skills that it considered, in order.
    pub wishes: Vec<Wish>,
    /// In place of wishes, the next command of an AI that the game registered.
    pub command: Option<Command>,
    /// What takes the turn in place of any skill: `wait`, `flee`, `call_for_help`, `swap` or `capture`.
    pub instead: Option<&'static str>,
}

/// One skill that the AI considered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wish {
    /// The skill or item.
    pub skill: String,
    /// Whether it is an item.
    pub item: bool,
    /// What suggested it, such as `rule 2` (as written, from 1), `fallback` or `motive restore`.
    pub source: String,
    /// What came of it.
    pub verdict: Verdict,
    /// Everyone it could aim at, in roster order.
    pub candidates: Vec<ScoredCandidate>,
    /// Those it chose, best first.
    pub targets: Vec<String>,
}

/// What came of a [`Wish`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Verdict {
    /// It will be used.
    Chosen,
    /// It will be charged.
    Charging,
    /// Its `when` does not hold, or its `chance` did not come up.
    ConditionFailed,
    /// It is disabled, on cooldown, out of PP or uses, or too costly.
    Unavailable,
    /// It does not fit in what is left of the turn.
    NoTime,
    /// Nobody is a valid target, or nobody scored enough.
    NoTarget,
}

/// One possible target. The highest score wins, and the earliest of equals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScoredCandidate {
    /// The candidate.
    pub target: String,
    /// The sum of its factors, each times its weight.
    pub score: f64,
    /// Whether a vindictive or selfless actor puts it ahead of the rest, whatever its score.
    pub grudge: bool,
    /// Its factors. A rule's policy shows as one: `hp` with weight -1, `threat`, or none when it is random.
    pub factors: Vec<FactorValue>,
}

/// One term of a score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FactorValue {
    /// The factor's name.
    pub factor: String,
    /// Its weight.
    pub weight: f64,
    /// Its value for this candidate.
    pub value: f64,
}

impl Battle {
    /// What an `auto` command would choose now, before any hook has its say; `None` unless a turn is open or being chosen for.
    ///
    /// It works on a copy of the dice, so it changes nothing, but it does show what a random choice will be.
    pub fn explain(&self) -> Option<Explanation> {
        let (view, Phase::Turn(actor) | Phase::Declaring(actor)) = (self.view(), self.state.phase)
        else {
            return None;
        };
        let (mut dice, mut scoring) = (self.dice.clone(), Scoring::default());
        let command = (view.definition[actor].blueprint.ai.custom.as_ref())
            .map(|ai| ai(view, actor, &mut dice))
            .filter(|command| !matches!(command, Command::Auto { .. }));
        let mut wishes = Vec::new();
        let mut planner = view.planner(actor, &mut dice, &mut scoring);
        planner.explained = Some(&mut wishes);
        let mut plan = Plan::default();
        if command.is_none() {
            planner.fill_within_reach(&mut plan, &mut Default::default());
        }
        let instead = plan.intent.map(|intent| match intent {
            Intent::Wait => "wait",
            Intent::Flee => "flee",
            Intent::CallForHelp => "call_for_help",
            Intent::Swap(_) => "swap",
            Intent::Capture(..) => "capture",
        });
        Some(Explanation {
            actor: view.id_of(actor),
            wishes,
            command,
            instead,
        })
    }
}

impl Planner<'_> {
    /// Why a rule for a skill or an item was not followed.
    #[inline(always)]
    pub(super) fn note_refusal(&mut self, rule: &Rule, plan: &Plan) {
        if self.explained.is_none() {
            return;
        }
        if self.view.holds(self.actor, &rule.when) && self.usable(&rule.slot, plan).is_none() {
            self.note_unusable(&rule.slot, rule.origin, plan);
        } else {
            self.note(&rule.slot, rule.origin, Verdict::ConditionFailed);
        }
    }

    pub(super) fn note_unusable(&mut self, known: &SkillSlot, origin: Origin, plan: &Plan) {
        match self.explained.is_some().then(|| self.fit(known, plan)) {
            Some(Fit::TooLong) => self.note(known, origin, Verdict::NoTime),
            _ => self.note(known, origin, Verdict::Unavailable),
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, known: &SkillSlot, origin: Origin, verdict: Verdict) {
        if self.explained.is_some() {
            self.note_wish(known, origin, verdict);
        }
    }

    #[cold]
    fn note_wish(&mut self, known: &SkillSlot, origin: Origin, verdict: Verdict) {
        let Some(wishes) = self
            .explained
            .as_mut()
            .filter(|_| known.skill.id.named().is_some())
        else {
            return;
        };
        let source = match origin {
            Origin::Rule(index) => format!("rule {}", index + 1),
            Origin::Fallback => "fallback".into(),
            Origin::Motive(index) => format!(
                "motive {}",
                self.view.definition[self.actor].blueprint.ai.motives[index as usize].0
            ),
            Origin::Selector => "extension".into(),
            Origin::Instinct => "instinct".into(),
        };
        let skill = self.view.skill_id(&known.skill);
        // A rule is tried again after it was followed, and that it then stops is no news.
        let is_repeat = wishes
            .last()
            .is_some_and(|last| last.skill == skill && last.source == source);
        if !(is_repeat && verdict == Verdict::Unavailable) {
            wishes.push(Wish {
                skill,
                item: known.item().is_some(),
                source,
                verdict,
                candidates: Vec::new(),
                targets: Vec::new(),
            });
        }
    }

    #[inline(always)]
    fn wish_noted(&mut self) -> Option<(&mut Wish, &Scoring)> {
        Some((self.explained.as_mut()?.last_mut()?, self.scoring))
    }

    #[inline]
    pub(super) fn note_targets(&mut self, fit: Fit, targets: &[ActorId]) {
        let view = self.view;
        let Some((wish, _)) = self.wish_noted() else {
            return;
        };
        wish.verdict = if matches!(fit, Fit::Charge(_)) {
            Verdict::Charging
        } else {
            Verdict::Chosen
        };
        wish.targets = targets.iter().map(|&target| view.id_of(target)).collect();
    }

    #[inline]
    pub(super) fn note_policy(&mut self, aiming: &Aiming) {
        if self.explained.is_none() {
            return;
        }
        let (view, actor) = (self.view, self.actor);
        let is_valid = |&target: &ActorId| {
            view.is_valid_target(actor, aiming.aim, target)
                && view.passes_filter(actor, aiming, target)
        };
        let valid: Vec<_> = view.state.actors().filter(is_valid).collect();
        let Some((wish, _)) = self.wish_noted() else {
            return;
        };
        wish.candidates.extend(valid.into_iter().map(|target| {
            let term = match aiming.pick {
                Pick::LowestHp => Some(("hp", -1.0, view.state[target].hp)),
                Pick::HighestThreat => Some(("threat", 1.0, view.definition[target].threat)),
                Pick::Random => None,
            };
            let term = term.map(|(factor, weight, value)| FactorValue {
                factor: factor.into(),
                weight,
                value: value.into(),
            });
            let score = term.as_ref().map_or(0.0, |term| term.weight * term.value);
            ScoredCandidate {
                target: view.id_of(target),
                score,
                grudge: false,
                factors: Vec::from_iter(term),
            }
        }));
    }

    #[inline]
    pub(super) fn note_candidates(&mut self) {
        let view = self.view;
        let Some((wish, scoring)) = self.wish_noted() else {
            return;
        };
        wish.candidates
            .extend(scoring.candidates.iter().map(|candidate| ScoredCandidate {
                target: view.id_of(candidate.actor),
                score: 0.0,
                grudge: false,
                factors: Vec::new(),
            }));
    }

    #[inline]
    pub(super) fn note_factor(&mut self, Weight { name, weight, .. }: &Weight) {
        let Some((wish, scoring)) = self.wish_noted() else {
            return;
        };
        for (candidate, &Scored { value, .. }) in
            wish.candidates.iter_mut().zip(&scoring.candidates)
        {
            candidate.factors.push(FactorValue {
                factor: name.clone(),
                weight: *weight,
                value,
            });
        }
    }

    #[inline]
    pub(super) fn note_scores(&mut self) {
        let Some((wish, scoring)) = self.wish_noted() else {
            return;
        };
        for (noted, scored) in wish.candidates.iter_mut().zip(&scoring.candidates) {
            (noted.score, noted.grudge) = (scored.score, scored.is_resented);
        }
    }
}
