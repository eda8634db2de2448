//! How the AI picks its ground, where that counts for more than range.
//!
//! The tiles from which it could act fall into a few sorts. It tries the nearest of each sort on a copy of the battle,
//! so whatever a pack makes of height, cover, facing or a tile's statuses is weighed by the engine's own arithmetic.

use std::ops::ControlFlow;

use super::Leg;
use super::paths::{Paths, Stop};
use super::steering::{Ending, Goal};
use super::stepping::step_event;
use crate::battle::dice::Dice;
use crate::battle::engine::{Audience, Engine, Scratch};
use crate::battle::forecast::Odds;
use crate::battle::state::{ActorId, Held, Holder, State};
use crate::battle::turn::plan::Plan;
use crate::battle::view::View;
use crate::pack::{Motion, Timing};
use crate::ruleset::StatusId;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::ai::movement::Movement;
use crate::ruleset::space::aura::Aura;
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::space::ground::Grid;

const MOST_SORTS: usize = 10;
/// It expects about one hit from among so many of the nearest enemies.
const NEAREST: usize = 2;

/// Working memory.
#[derive(Default)]
pub(crate) struct Survey {
    state: State,
    scratch: Scratch,
    odds: Odds,
    auras: Vec<(ActorId, Aura)>,
    /// The nearest tile of each sort.
    sorts: Vec<(Sort, Spot)>,
    way: Vec<Spot>,
    provoked: Vec<ActorId>,
}

/// Two tiles that are alike in these are taken to be as good.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sort {
    /// Of a tile that makes a difference.
    kind: Option<u16>,
    /// Its own, and its target's.
    cover: [i32; 2],
    angle: i32,
    auras: u64,
    is_threatened: bool,
}

/// What an actor is about to do.
#[derive(Clone, Copy)]
struct Errand<'a> {
    actor: ActorId,
    slot: &'a SkillSlot,
    target: ActorId,
    budget: i64,
}

impl View<'_> {
    /// What a status would do to an actor's HP each turn.
    pub(super) fn usual_tick(self, actor: ActorId, status: StatusId) -> f64 {
        let rules = self.rules_of(status);
        match &rules.tick_formula {
            _ if self.is_immune(actor, status) => 0.0,
            Some(formula) => self
                .reckon_in(&Held::default().into(), formula, actor, actor)
                .round() as f64,
            None => rules.tick_hp.into(),
        }
    }

    /// What the better of an attacker's first two damaging skills would do.
    fn likely_hit(self, attacker: ActorId, target: ActorId, odds: &mut Odds) -> f64 {
        let slots = self.definition[attacker].blueprint.skills.iter();
        let damaging = slots
            .filter(|slot| slot.skill.damages().next().is_some())
            .take(2);
        damaging
            .map(|slot| self.expected_damage(attacker, slot, target, odds))
            .fold(0.0, f64::max)
    }

    fn list_sorts(
        self,
        grid: &Grid,
        Errand {
            actor,
            slot,
            target,
            budget,
        }: Errand,
        paths: &mut Paths,
        survey: &mut Survey,
    ) {
        let (skill, aimed_at) = (&*slot.skill, self.state[target].spot);
        self.list_auras(&mut survey.auras);
        survey.way.clear();
        paths.explore(self, grid, actor, budget, |Stop { spot, .. }| {
            if self
                .band_between(skill, spot, aimed_at)
                .spans(spot, aimed_at)
                && (!skill.needs_sight || grid.sees(spot, aimed_at))
            {
                survey.way.push(spot);
            }
            ControlFlow::Continue(())
        });
        paths.mover.study(self, grid, actor);
        survey.sorts.clear();
        for &spot in &survey.way {
            let kind = grid.cell_at(spot).map(|cell| cell.kind);
            let sort = Sort {
                kind: kind.filter(|&kind| grid.kinds[usize::from(kind)].is_telling()),
                cover: [grid.cover_at(spot, aimed_at), grid.cover_at(aimed_at, spot)],
                angle: self.angle(target, spot),
                auras: (survey.auras.iter()).fold(0, |bits, &aura| {
                    u64::rotate_left(bits, 1) ^ u64::from(self.is_under(aura, actor, spot))
                }),
                is_threatened: paths.mover.is_threatened(grid, spot),
            };
            if survey.sorts.len() < MOST_SORTS && survey.sorts.iter().all(|known| known.0 != sort) {
                survey.sorts.push((sort, spot));
            }
        }
    }

    /// As far as `budget` goes on a way that keeps out of danger where that is not too far round.
    fn wary_stop(
        self,
        grid: &Grid,
        actor: ActorId,
        goal: &Goal,
        budget: i64,
        paths: &mut Paths,
    ) -> Option<Stop> {
        paths.mover.study(self, grid, actor);
        paths.mover.is_wary = paths.mover.has_dangers();
        let end = paths
            .mover
            .is_wary
            .then(|| self.route(actor, grid, goal, Ending::AtGoal, paths));
        paths.mover.is_wary = false;
        paths.afforded(grid, end.flatten()?, budget)
    }

    /// A wary way to a tile if that gets there in this turn, or else the cheapest.
    fn stop_on(self, grid: &Grid, errand: Errand, spot: Spot, paths: &mut Paths) -> Option<Stop> {
        let wary = self.wary_stop(grid, errand.actor, &Goal::at(spot), errand.budget, paths);
        (wary.filter(|stop| stop.spot == spot))
            .or_else(|| paths.find(self, grid, errand.actor, errand.budget, spot))
    }

    /// The HP that it would take from the enemy, less what it would lose, at the end of the survey's way.
    fn worth(
        self,
        Errand {
            actor,
            slot,
            target,
            ..
        }: Errand,
        survey: &mut Survey,
    ) -> f64 {
        let Survey {
            state,
            scratch,
            odds,
            way,
            provoked,
            ..
        } = survey;
        state.clone_from(self.state);
        odds.is_rough = true;
        provoked.clear();
        let mut copy = Engine {
            definition: self.definition,
            state,
            dice: &mut Dice::new(0),
            scratch,
            audience: Audience::Nobody,
        };
        let mut note =
            |owner| provoked.extend(Some(owner).filter(|owner| !provoked.contains(owner)));
        for (taken, &next) in (i32::from(self.state.turn.paces)..)
            .zip(way.iter().filter(|&&next| !self.is_taken(actor, next)))
        {
            copy.view()
                .each_answering(&step_event(actor, taken, next), Timing::Before, &mut note);
            let here = copy.set_spot(actor, next);
            copy.view().each_answering(
                &step_event(actor, taken + 1, here),
                Timing::After,
                &mut note,
            );
        }
        copy.follow_ground(actor);
        copy.keep_up(actor);
        copy.face(actor, self.state[target].spot);
        let (view, team) = (copy.view(), self.state[actor].team);
        // Whatever answers a step may change anything, so a skill with a condition is not staked on one.
        if slot.skill.when.is_some()
            && (!provoked.is_empty() || view.usable_now(actor, slot).is_err())
        {
            return f64::MIN;
        }
        let (mut nearest, spot) = ([None; NEAREST], view.state[actor].spot);
        for position in 0..NEAREST {
            let enemies = view.state.sides.enemies(team).iter().copied();
            let others = enemies.filter(|&enemy| !nearest.contains(&Some(enemy)));
            nearest[position] = others.min_by_key(|&enemy| view.state[enemy].spot.squared_to(spot));
        }
        let enemies = nearest.into_iter().flatten();
        let count = enemies.clone().count().max(1) as f64;
        let mut worth = -enemies
            .map(|enemy| view.likely_hit(enemy, actor, odds))
            .sum::<f64>()
            / count;
        for &owner in provoked
            .iter()
            .filter(|&&owner| view.state[owner].team != team)
        {
            worth -= view.likely_hit(owner, actor, odds);
        }
        for held in view.state.statuses_of(Holder::Actor(actor)) {
            worth += view.usual_tick(actor, held.status);
        }
        let is_enemy = view.state[target].team != team;
        worth
            + if is_enemy {
                view.expected_damage(actor, slot, target, odds)
            } else {
                0.0
            }
    }

    fn best_stop(
        self,
        grid: &Grid,
        errand: Errand,
        paths: &mut Paths,
        survey: &mut Survey,
    ) -> Option<Stop> {
        self.list_sorts(grid, errand, paths, survey);
        let Some(&(_, mut best)) = survey.sorts.first() else {
            let goal = Goal::in_range(&errand.slot.skill, self.state[errand.target].spot);
            return self.wary_stop(grid, errand.actor, &goal, errand.budget, paths);
        };
        let mut most = f64::MIN;
        for index in 0..Some(survey.sorts.len())
            .filter(|&count| count > 1)
            .unwrap_or(0)
        {
            let spot = survey.sorts[index].1;
            let stop = self.stop_on(grid, errand, spot, paths)?;
            paths.list_way(stop, &mut survey.way);
            let worth = self.worth(errand, survey);
            // Sums of floats stray, and a further tile must really be better.
            if worth > most + 1e-6 {
                (best, most) = (spot, worth);
            }
        }
        self.stop_on(grid, errand, best, paths)
    }
}

impl Engine<'_> {
    /// Makes the movement before acting, if all that it is for is to get in range of one target on a map. Says whether it did.
    #[inline(never)]
    pub(super) fn take_ground(&mut self, actor: ActorId, movement: &Movement, plan: &Plan) -> bool {
        let (view, _, scratch) = self.parts();
        let manoeuvre = view.choose_manoeuvre(actor, &movement.before, plan);
        let is_into_range = manoeuvre
            .is_some_and(|own| own.course.motion == Motion::InRange && own.points.is_empty());
        let aimed = plan
            .steps
            .iter()
            .find_map(|step| match plan.targets[step.targets.clone()] {
                [only] if only != actor => {
                    Some((view.definition.skill_slot(actor, step.slot), only))
                }
                _ => None,
            });
        let budget = view.left_of(Leg::Before, view.rate(actor));
        let (Some(grid), Some((slot, target)), true) = (
            view.grid(),
            aimed,
            is_into_range && budget > 0 && view.definition.hooked_points == 0,
        ) else {
            return false;
        };
        let errand = Errand {
            actor,
            slot,
            target,
            budget: budget.into(),
        };
        let Some(stop) = view.best_stop(
            grid,
            errand,
            &mut scratch.paths,
            scratch.survey.get_or_insert_default(),
        ) else {
            return false;
        };
        if stop.cost > 0 {
            self.walk(actor, stop.spot, budget, Some(stop));
        }
        true
    }
}
