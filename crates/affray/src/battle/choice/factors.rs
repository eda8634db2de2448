//! The factors of weighted targeting. These are the engine's only floats, and they use nothing but
//! `+`, `-`, `*`, `/` and the square root, which give the same bits on every machine.

use super::weights::Scored;
use crate::battle::dice::{Branches, Dice};
use crate::battle::engine::{Engine, Mode};
use crate::battle::state::arena::List;
use crate::battle::state::memory::contains;
use crate::battle::state::{ActorId, Fighter, Threat};
use crate::battle::view::View;
use crate::extension::Candidate;
use crate::ruleset::ai::targeting::Factor;
use crate::ruleset::features::Features;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::damage::{Damage, Part};
use crate::ruleset::skill::effect::Operation;
use crate::ruleset::space::geometry::{Spot, UNIT, UNLIMITED, real};
use crate::ruleset::stats::StatId;

fn nonzero(value: f64) -> f64 {
    if value > 0.0 { value } else { 1.0 }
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
            f64::from(
                self.amount(formula, user, user, &mut Branches::new(1, 1))
                    .max(0),
            )
        };
        let of_hit = |damage: &'a Damage| {
            damage
                .formula
                .as_deref()
                .map_or_else(|| damage.parts().map(mean).sum(), of_formula)
        };
        match skill.effects.first().map(|effect| &effect.operation) {
            Some(Operation::Heal(heal)) => heal
                .formula
                .as_deref()
                .map_or(boosted(StatId::MATK, heal.power).max(1.0), of_formula),
            _ => {
                skill
                    .damages()
                    .map(|(damage, hits)| of_hit(damage) * hits)
                    .sum::<f64>()
                    + 0.0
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

impl<M: Mode> Engine<'_, M> {
    #[inline(always)]
    pub(crate) fn refresh_threat(&mut self, actor: ActorId) {
        if self.uses(Features::WEIGHTS) {
            self.state[actor].threat = self.view().threat(actor);
        }
    }
}

/// One actor's look at the battle, for aiming one skill.
pub(super) struct Appraisal<'a> {
    pub view: View<'a>,
    actor: ActorId,
    skill: &'a Skill,
    is_loyal: bool,
    allies: f64,
    allied_damage: f64,
    allied_resistance: f64,
}

impl<'a> Appraisal<'a> {
    pub fn new(view: View<'a>, actor: ActorId, skill: &'a Skill, is_loyal: bool) -> Self {
        Self {
            view,
            actor,
            skill,
            is_loyal,
            allies: 0.0,
            allied_damage: 0.0,
            allied_resistance: 0.0,
        }
    }

    #[inline]
    pub fn count_ally(&mut self, ally: &Fighter) {
        self.allies += 1.0;
        self.allied_damage += ally.threat.damage;
        self.allied_resistance += ally.threat.resistance;
    }

    #[inline]
    pub fn distance(&self, from: Spot, to: Spot) -> f64 {
        (from.squared_to(to) as f64).sqrt() / f64::from(UNIT)
    }

    /// Whether the actor is in one of `other`'s sets of marks, and does not forgive it.
    #[inline]
    pub fn holds_against(&self, other: ActorId, marked: List) -> bool {
        let state = self.view.state;
        contains(&state.mark_sets[marked], self.actor)
            && !(self.is_loyal && state[other].team == state[self.actor].team)
    }

    #[inline]
    pub fn meets(&self, marked: List, allies: &[u64]) -> bool {
        self.view.state.mark_sets[marked]
            .iter()
            .zip(allies)
            .any(|(marked, allies)| marked & allies != 0)
    }

    /// Adds each candidate's value of one factor to `values`.
    pub fn value_all(
        &self,
        factor: &Factor,
        candidates: &[Scored],
        allies: &[u64],
        dice: &mut Dice,
        values: &mut Vec<f64>,
    ) {
        const RANDOM_STEPS: u32 = 1_000_000;
        let (view, actor, skill) = (self.view, self.actor, self.skill);
        let (state, own) = (view.state, &view.state[actor]);
        // A loop for each factor, so that none of them has to ask which factor it is.
        macro_rules! each {
            (|$candidate:pat_param, $target:pat_param| $value:expr) => {
                values.extend(candidates.iter().map(|candidate| {
                    let ($candidate, $target) = (candidate, &state[candidate.actor]);
                    f64::from($value)
                }))
            };
        }
        let mean = |of: &dyn Fn(&Scored) -> f64| {
            candidates.iter().map(of).sum::<f64>() / candidates.len() as f64
        };
        let damage = || view.strength(actor, skill);
        let (team_damage, team_resistance) = (
            self.allied_damage / nonzero(self.allies),
            self.allied_resistance / nonzero(self.allies),
        );
        let threat = |damage: f64, target: &Fighter| damage / nonzero(target.threat.resistance);
        let resist = |resistance: f64, target: &Fighter| {
            if target.threat.damage > 0.0 {
                nonzero(resistance) / target.threat.damage
            } else {
                0.0
            }
        };
        let own_marks = &state.mark_sets[own.marks.targeted];
        match factor {
            Factor::Random => {
                each!(|_, _| f64::from(dice.roll(RANDOM_STEPS)) / f64::from(RANDOM_STEPS))
            }
            Factor::YourThreat => {
                let damage = damage();
                each!(|_, target| threat(damage, target));
            }
            Factor::TeamThreat => each!(|_, target| threat(team_damage, target)),
            Factor::YourResist => each!(|_, target| resist(own.threat.resistance, target)),
            Factor::TeamResist => each!(|_, target| resist(team_resistance, target)),
            Factor::ThreatOpportunity => {
                let damage = damage();
                each!(|_, target| threat(damage, target) / nonzero(threat(team_damage, target)));
            }
            Factor::ResistOpportunity => each!(|_, target| resist(own.threat.resistance, target)
                / nonzero(resist(team_resistance, target))),
            Factor::YourHealthDamage => {
                let damage = damage();
                each!(|_, target| damage / nonzero(target.hp.into()));
            }
            Factor::TeamHealthDamage => {
                each!(|_, target| (team_damage / nonzero(target.hp.into())).min(1.0))
            }
            Factor::Distance => {
                let mean = mean(&|candidate| candidate.distance);
                each!(|candidate, _| mean / candidate.distance.max(1.0));
            }
            Factor::Movement => {
                let mean = nonzero(mean(&|candidate| real(view.rate(candidate.actor))));
                each!(|candidate, _| real(view.rate(candidate.actor)) / mean);
            }
            Factor::GroupAttack => each!(|candidate, target| target.times_targeted
                - u16::from(contains(own_marks, candidate.actor))),
            Factor::InEasyRange => {
                each!(|candidate, _| view.reaches(actor, skill, candidate.actor))
            }
            Factor::Retaliation => {
                each!(|candidate, target| self.holds_against(candidate.actor, target.marks.targeted))
            }
            Factor::Teamwork => each!(|_, target| self.meets(target.marks.targeted, allies)),
            Factor::EasyDefeat => {
                let damage = damage();
                each!(|_, target| damage >= target.hp.into());
            }
            Factor::NoRisk => each!(|candidate, target| self.is_riskless(candidate, target)),
            Factor::PreviousTarget => each!(|candidate, _| contains(own_marks, candidate.actor)),
            Factor::ExpectedDamage => {
                each!(|candidate, _| view.expected_damage(actor, skill, candidate.actor))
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
        let (state, mut caught) = (self.view.state, vec![target]);
        self.view.add_blast(self.actor, self.skill, &mut caught);
        let is_meant = |other: &ActorId| {
            (state[*other].team != state[self.actor].team) == self.skill.is_hostile
        };
        caught
            .iter()
            .map(|other| if is_meant(other) { 1 } else { -1 })
            .sum()
    }

    /// Whether the actor can strike from a distance at which, after it steps back, it cannot be struck.
    fn is_riskless(&self, candidate: &Scored, target: &Fighter) -> bool {
        let (rate, reach) = (real(self.view.rate(self.actor)), furthest(self.skill));
        let stand_off = reach.clamp(candidate.distance - rate, candidate.distance + rate);
        (real(self.skill.band().min)..=reach).contains(&stand_off)
            && stand_off + rate > real(self.view.rate(candidate.actor)) + target.threat.reach
    }
}
