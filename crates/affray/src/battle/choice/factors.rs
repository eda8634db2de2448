//! The factors of weighted targeting. These are the engine's only floats, and they use nothing but
//! `+`, `-`, `*`, `/` and the square root, which give the same bits on every machine.

use super::weights::{Scored, Scoring};
use crate::battle::dice::Dice;
use crate::battle::engine::Audience;
use crate::battle::engine::Engine;
use crate::battle::state::memory::Mark;
use crate::battle::state::{ActorId, Threat};
use crate::battle::view::View;
use crate::extension::Candidate;
use crate::limits;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::ai::targeting::{Factor, Weight};
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::{Damage, Part};
use crate::ruleset::skill::effect::Operation;
use crate::ruleset::space::geometry::{Band, UNIT, UNLIMITED, real};
use crate::ruleset::stats::StatId;

fn nonzero(value: f64) -> f64 {
    if value > 0.0 { value } else { 1.0 }
}

#[inline(always)]
fn mean(candidates: &[Scored], of: impl Fn(&Scored) -> f64) -> f64 {
    candidates
        .iter()
        .fold(0.0, |sum, candidate| sum + of(candidate))
        / candidates.len() as f64
}

fn furthest(skill: &Skill) -> f64 {
    if skill.band().max == UNLIMITED {
        f64::INFINITY
    } else {
        real(skill.band().max)
    }
}

impl View<'_> {
    /// The mean of what a skill deals or, failing that, heals, before any defense.
    fn strength<'a>(self, user: ActorId, skill: &'a Skill) -> f64 {
        let boosted = |stat, power: i32| f64::from(self.stat(user, stat).max(0)) + f64::from(power);
        let mean = |part: &Part| {
            (boosted(part.attack, part.power) + f64::from(part.spread) / 2.0).max(0.0)
        };
        // A formula is read as if the user aimed at itself, with middling dice.
        let of_formula = |formula| {
            let value = self.reckon_in(&Default::default(), formula, user, user);
            value.round().clamp(0, limits::STAT.into()) as f64
        };
        let of_hit = |damage: &'a Damage| {
            let of_part = |part: &'a Part| {
                part.formulas
                    .as_ref()
                    .and_then(|own| own.amount.as_ref())
                    .map_or_else(|| mean(part), of_formula)
            };
            damage.parts().map(of_part).sum::<f64>()
        };
        match skill.effects.first().map(|effect| &effect.operation) {
            Some(Operation::Heal(heal)) => heal
                .formula
                .as_deref()
                .map_or(boosted(StatId::MATK, heal.power).max(1.0), of_formula),
            _ => {
                let mut sum = 0.0;
                for (damage, hits) in skill.damages() {
                    sum += of_hit(damage) * hits;
                }
                sum
            }
        }
    }

    pub(crate) fn threat(self, actor: ActorId) -> Threat {
        let skills = self.definition[actor]
            .blueprint
            .skills
            .iter()
            .map(|known| &*known.skill);
        let damaging = skills.filter(|skill| skill.damages().next().is_some());
        let rated = damaging.map(|skill| (self.strength(actor, skill), furthest(skill)));
        let (damage, reach) = rated
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .unwrap_or_default();
        let resistances = self
            .definition
            .rules()
            .damage_types
            .items
            .iter()
            .map(|kind| self.stat(actor, kind.resistance));
        Threat {
            damage,
            reach,
            resistance: resistances.map(i64::from).sum::<i64>() as f64,
        }
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn refresh_threat(&mut self, actor: ActorId) {
        // Nobody in a forecast weighs targets.
        if self.definition.recall.targets && !matches!(self.audience, Audience::Forecast(_)) {
            self.state.threats[actor.index()] = self.view().threat(actor);
        }
    }
}

/// One actor's look at the battle, for aiming one skill.
pub(super) struct Appraisal<'a> {
    pub view: View<'a>,
    actor: ActorId,
    slot: &'a SkillSlot,
    skill: &'a Skill,
    is_loyal: bool,
    allies: f64,
    allied_damage: f64,
    allied_resistance: f64,
}

impl<'a> Appraisal<'a> {
    pub fn new(view: View<'a>, actor: ActorId, slot: &'a SkillSlot, is_loyal: bool) -> Self {
        Self {
            view,
            actor,
            slot,
            skill: &slot.skill,
            is_loyal,
            allies: 0.0,
            allied_damage: 0.0,
            allied_resistance: 0.0,
        }
    }

    #[inline]
    pub fn count_ally(&mut self, ally: ActorId) {
        let threat = &self.view.state.threats[ally.index()];
        self.allies += 1.0;
        self.allied_damage += threat.damage;
        self.allied_resistance += threat.resistance;
    }

    #[inline(always)]
    pub fn distance(squared: u64) -> f64 {
        // No square of a distance has its top bit set, and signed numbers are quicker to convert.
        (squared as i64 as f64).sqrt() / f64::from(UNIT)
    }

    /// Whether the actor is in one of `other`'s sets of marks, and does not forgive it.
    #[inline]
    pub fn holds_against(&self, other: ActorId, mark: Mark) -> bool {
        let state = self.view.state;
        state.marks.has(other, mark, self.actor)
            && !(self.is_loyal && state[other].team == state[self.actor].team)
    }

    #[inline]
    pub fn meets(&self, other: ActorId, mark: Mark, allies: &[u64]) -> bool {
        self.view
            .state
            .marks
            .set(Some(other), mark)
            .iter()
            .zip(allies)
            .any(|(marked, allies)| marked & allies != 0)
    }

    /// Adds one factor to each candidate's score.
    #[inline(always)]
    pub fn score_all(
        &self,
        &Weight {
            ref factor, weight, ..
        }: &Weight,
        scoring: &mut Scoring,
        dice: &mut Dice,
    ) {
        let Scoring {
            candidates,
            allies,
            odds,
            ..
        } = scoring;
        const RANDOM_STEPS: u32 = 1_000_000;
        let (view, actor, skill) = (self.view, self.actor, self.skill);
        let (state, own) = (view.state, &view.state[actor]);
        // A loop for each factor, so that none of them has to ask which factor it is.
        macro_rules! each {
            (|$candidate:pat_param, _| $value:expr) => {
                for candidate in candidates.iter_mut() {
                    let $candidate = &*candidate;
                    let value = f64::from($value);
                    (candidate.value, candidate.score) = (value, candidate.score + weight * value);
                }
            };
            (|$candidate:pat_param, $target:pat_param| $value:expr) => {
                each!(|candidate, _| {
                    let ($candidate, $target) = (candidate, &state[candidate.actor]);
                    $value
                })
            };
        }
        let damage = || view.strength(actor, skill);
        let team_damage = || self.allied_damage / nonzero(self.allies);
        let team_resistance = || self.allied_resistance / nonzero(self.allies);
        let threat_of = |actor: ActorId| &state.threats[actor.index()];
        let threat =
            |damage: f64, target: &Scored| damage / nonzero(threat_of(target.actor).resistance);
        let resist = |resistance: f64, target: &Scored| {
            if threat_of(target.actor).damage > 0.0 {
                nonzero(resistance) / threat_of(target.actor).damage
            } else {
                0.0
            }
        };
        let was_aimed_at = |target| state.marks.has(actor, Mark::Targeted, target);
        match factor {
            Factor::Random => {
                each!(|_, _| f64::from(dice.roll(RANDOM_STEPS)) / f64::from(RANDOM_STEPS))
            }
            Factor::YourThreat => {
                let damage = damage();
                each!(|target, _| threat(damage, target));
            }
            Factor::TeamThreat => each!(|target, _| threat(team_damage(), target)),
            Factor::YourResist => each!(|target, _| resist(threat_of(actor).resistance, target)),
            Factor::TeamResist => each!(|target, _| resist(team_resistance(), target)),
            Factor::ThreatOpportunity => {
                let damage = damage();
                each!(|target, _| threat(damage, target) / nonzero(threat(team_damage(), target)));
            }
            Factor::ResistOpportunity => {
                each!(|target, _| resist(threat_of(actor).resistance, target)
                    / nonzero(resist(team_resistance(), target)))
            }
            Factor::YourHealthDamage => {
                let damage = damage();
                each!(|_, target| damage / nonzero(target.hp.into()));
            }
            Factor::TeamHealthDamage => {
                each!(|_, target| (team_damage() / nonzero(target.hp.into())).min(1.0))
            }
            Factor::Distance => {
                let mean = mean(candidates, |candidate| candidate.distance);
                each!(|candidate, _| mean / candidate.distance.max(1.0));
            }
            Factor::Movement => {
                let mean = nonzero(mean(candidates, |candidate| {
                    real(view.rate(candidate.actor))
                }));
                each!(|candidate, _| real(view.rate(candidate.actor)) / mean);
            }
            Factor::GroupAttack => each!(|candidate, target| target.times_targeted
                - u16::from(was_aimed_at(candidate.actor))),
            Factor::InEasyRange => {
                let band = if view.definition.has_positions {
                    skill.band()
                } else {
                    Band::ANY
                };
                let (least, most) = band.squares().into_inner();
                let is_near = |candidate: &Scored| {
                    (candidate.squared.wrapping_sub(least) <= most - least)
                        | (candidate.actor == actor)
                };
                match view.grid().filter(|_| skill.needs_sight) {
                    None => each!(|candidate, _| is_near(candidate)),
                    Some(grid) => {
                        each!(|candidate, target| is_near(candidate)
                            && grid.sees(own.spot, target.spot))
                    }
                }
            }
            Factor::Retaliation => {
                each!(|candidate, _| self.holds_against(candidate.actor, Mark::Targeted))
            }
            Factor::Teamwork => {
                each!(|candidate, _| self.meets(candidate.actor, Mark::Targeted, allies))
            }
            Factor::EasyDefeat => {
                let damage = damage();
                each!(|_, target| damage >= target.hp.into());
            }
            Factor::NoRisk => each!(|candidate, _| self.is_riskless(candidate)),
            Factor::PreviousTarget => each!(|candidate, _| was_aimed_at(candidate.actor)),
            Factor::ExpectedDamage => {
                let odds = odds.get_or_insert_default();
                each!(|candidate, _| view.expected_damage(actor, self.slot, candidate.actor, odds))
            }
            Factor::MissingHp => {
                each!(|_, target| 1.0 - f64::from(target.hp) / f64::from(target.max_hp()))
            }
            Factor::InMoveRange => {
                each!(|candidate, _| view.could_get_in_range(actor, skill, candidate.actor))
            }
            Factor::BlastGain => each!(|candidate, _| self.blast_gain(candidate.actor)),
            Factor::Custom(value) => each!(|candidate, _| {
                const LARGEST: f64 = 1e100;
                let value = value(
                    view,
                    &Candidate {
                        actor,
                        skill: skill.id,
                        target: candidate.actor,
                    },
                );
                if value.is_finite() {
                    value.clamp(-LARGEST, LARGEST)
                } else {
                    0.0
                }
            }),
        }
    }

    /// How many more of the side that the skill is meant for its blast would catch than of the other.
    fn blast_gain(&self, target: ActorId) -> i32 {
        let (view, skill) = (self.view, self.skill);
        let (team, center) = (view.state[self.actor].team, view.state[target].spot);
        let worth = |other: ActorId| {
            if (view.state[other].team != team) == skill.is_hostile {
                1
            } else {
                -1
            }
        };
        let mut gain = worth(target);
        for other in view.state.actors() {
            if view.is_in_blast(self.actor, skill, center, other) && other != target {
                gain += worth(other);
            }
        }
        gain
    }

    /// Whether the actor can strike from a distance at which, after it steps back, it cannot be struck.
    fn is_riskless(&self, candidate: &Scored) -> bool {
        let (rate, reach) = (real(self.view.rate(self.actor)), furthest(self.skill));
        let stand_off = reach.clamp(candidate.distance - rate, candidate.distance + rate);
        (real(self.skill.band().min)..=reach).contains(&stand_off)
            && stand_off + rate
                > real(self.view.rate(candidate.actor))
                    + self.view.state.threats[candidate.actor.index()].reach
    }
}
