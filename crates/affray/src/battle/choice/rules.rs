//! One rule of an AI: whether it is followed, and whom it picks.

use std::hint::cold_path;

use crate::battle::dice::{Dice, Fate};
use crate::battle::state::TeamId;
use crate::battle::state::{ActorId, Place};
use crate::battle::view::usable::Outlook;
use crate::battle::view::{Found, View, is_in_state};
use crate::pack::TargetState;
use crate::ruleset::ai::{Aiming, Pick, Rule, Search};
use crate::ruleset::formula::Formula;
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::skill::{Aim, Group, Skill};

impl<'a> View<'a> {
    /// How a rule's skill fits in the turn, if it is usable, the rule's conditions hold and its chance comes up.
    #[inline(always)]
    pub(crate) fn follows(
        self,
        user: Found,
        rule: &Rule,
        outlook: Outlook,
        dice: &mut Dice,
    ) -> Option<Fit> {
        if rule
            .when
            .self_hp_below
            .is_some_and(|percent| !user.1.is_below(percent))
        {
            return None;
        }
        // A skill that cannot be used anyway draws nothing.
        let fit = self.usable(user, &rule.slot, outlook).ok()?;
        let is_inclined = rule.is_simple
            || self.others_hold(user.0, &rule.when)
                && outlook.lands(&rule.chance, self, user.0, dice);
        is_inclined.then_some(fit)
    }

    /// By a simple policy, for an actor who is standing. For a skill of many targets, this says whether there is any.
    #[inline(always)]
    pub(crate) fn pick_target(
        self,
        (actor, fighter): Found,
        aiming: &Aiming,
        filter: Option<&Formula>,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        let sides = &self.state.sides;
        if aiming.search == Search::BestEnemy {
            return match sides.sole_opponent(actor) {
                None => self.pick_best(sides.enemies(fighter.team).iter().copied(), aiming.pick),
                only => only,
            };
        }
        match aiming.search {
            Search::RandomEnemy if sides.teams_standing() <= 2 => {
                let enemies = sides.enemies(fighter.team);
                (!enemies.is_empty()).then(|| enemies[dice.roll(enemies.len() as u32) as usize])
            }
            Search::User => {
                (!aiming.aim.hurt_only | (fighter.hp < fighter.max_hp())).then_some(actor)
            }
            search => {
                cold_path();
                match search {
                    Search::BestEnemyWhere => {
                        self.pick_enemy_where((actor, fighter), aiming, filter?)
                    }
                    Search::BestAlly => self.pick_ally((actor, fighter), aiming, filter),
                    Search::DownedAlly if !self.has_downed(fighter.team) => None,
                    _ => self.pick_where(actor, aiming, None, dice),
                }
            }
        }
    }

    pub(crate) fn pick_within_reach(
        self,
        actor: ActorId,
        skill: &Skill,
        aiming: &Aiming,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        match self.taunter(actor, skill) {
            Some(_) => None,
            None => self.pick_where(
                actor,
                aiming,
                Some(&|target| {
                    self.reaches(actor, skill, target) && self.may_choose(actor, skill, target)
                }),
                dice,
            ),
        }
    }

    #[inline(never)]
    fn pick_enemy_where(self, user: Found, aiming: &Aiming, filter: &Formula) -> Option<ActorId> {
        let mut best = i64::MAX;
        if let Some(only) = self.state.sides.sole_opponent(user.0) {
            return self
                .reckon(filter, user, self.found(only))
                .is_true()
                .then_some(only);
        }
        for &target in self.state.sides.enemies(user.1.team) {
            // Most need not be asked, once someone better has been found.
            let key = self.preference(target, aiming.pick);
            if key < best && self.reckon(filter, user, self.found(target)).is_true() {
                best = key;
            }
        }
        preferred(best)
    }

    /// The condition is asked last, since few are hurt and fewer are the most hurt so far.
    #[inline(never)]
    fn pick_ally(self, user: Found, aiming: &Aiming, filter: Option<&Formula>) -> Option<ActorId> {
        let (mut best, may_be_user) = (i64::MAX, aiming.aim.group.overlaps(Group::USER));
        for &target in self.state.sides.allies(user.1.team) {
            let (fighter, key) = (&self.state[target], self.preference(target, Pick::LowestHp));
            if (key < best)
                & (!aiming.aim.hurt_only | (fighter.hp < fighter.max_hp()))
                & (may_be_user | (target != user.0))
                && filter.is_none_or(
                    #[inline(always)]
                    |own| self.reckon(own, user, (target, fighter)).is_true(),
                )
            {
                best = key;
            }
        }
        preferred(best)
    }

    #[inline(never)]
    fn has_downed(self, team: TeamId) -> bool {
        self.state
            .fighters
            .iter()
            .any(|own| own.place == Place::Downed && own.team == team)
    }

    /// Among the valid targets that meet the rule's condition, and any `further` one.
    #[inline(never)]
    pub(super) fn pick_where(
        self,
        actor: ActorId,
        aiming: &Aiming,
        further: Option<&dyn Fn(ActorId) -> bool>,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        let (aim, sides, team) = (aiming.aim, &self.state.sides, self.state[actor].team);
        let by_id = match (aim.state, aim.group) {
            (TargetState::Standing, Group::ENEMIES) if sides.teams_standing() <= 2 => {
                sides.enemies(team)
            }
            (TargetState::Standing, group) if !group.overlaps(Group::ENEMIES) => sides.allies(team),
            _ => &self.definition.by_id,
        };
        let filter = self.filter_of(actor, aiming);
        if let Some(score) = self.score_of(actor, aiming) {
            let candidates = by_id
                .iter()
                .copied()
                .filter(|&target| self.is_candidate(actor, aim, further, filter, target));
            return self.pick_highest(score, actor, candidates, Fate::Dice(dice));
        }
        if aiming.pick == Pick::Random {
            return self.pick_at_random(
                by_id,
                &|target| self.is_candidate(actor, aim, further, filter, target),
                dice,
            );
        }
        let mut best = i64::MAX;
        for &target in by_id {
            if !is_in_state(self.state[target].place, aim.state) {
                continue;
            }
            let key = self.preference(target, aiming.pick);
            if key < best && self.is_candidate(actor, aim, further, filter, target) {
                best = key;
            }
        }
        preferred(best)
    }

    #[inline(never)]
    fn pick_at_random(
        self,
        among: &[ActorId],
        is_candidate: &dyn Fn(ActorId) -> bool,
        dice: &mut Dice,
    ) -> Option<ActorId> {
        let mut candidates = among.iter().copied().filter(|&target| is_candidate(target));
        let count = candidates.clone().count() as u32;
        (count > 0)
            .then(|| dice.roll(count))
            .and_then(|nth| candidates.nth(nth as usize))
    }

    #[inline(always)]
    fn is_candidate(
        self,
        actor: ActorId,
        aim: Aim,
        further: Option<&dyn Fn(ActorId) -> bool>,
        filter: Option<&Formula>,
        target: ActorId,
    ) -> bool {
        self.is_valid_target(actor, aim, target)
            && further.is_none_or(|holds| holds(target))
            && self.passes(filter, actor, target)
    }

    #[inline(always)]
    pub(super) fn filter_of(self, actor: ActorId, aiming: &Aiming) -> Option<&'a Formula> {
        let rule = aiming.filter? as usize;
        self.definition[actor].blueprint.ai.rules[rule]
            .when
            .of_target
            .as_deref()
    }

    #[inline(always)]
    pub(super) fn score_of(self, actor: ActorId, aiming: &Aiming) -> Option<&'a Formula> {
        self.definition[actor].blueprint.ai.rules[aiming.filter? as usize]
            .score
            .as_deref()
    }

    /// Whether a target meets the condition of the rule that is aiming.
    #[inline(never)]
    pub(super) fn passes_filter(self, actor: ActorId, aiming: &Aiming, target: ActorId) -> bool {
        self.passes(self.filter_of(actor, aiming), actor, target)
    }

    /// The one with the lowest HP or, for any other `pick`, the highest threat.
    #[inline(always)]
    pub(crate) fn pick_best(
        self,
        candidates: impl Iterator<Item = ActorId>,
        pick: Pick,
    ) -> Option<ActorId> {
        let mut best = i64::MAX;
        // A loop for each, so that neither has to ask which it is.
        if pick == Pick::LowestHp {
            for target in candidates {
                best = best.min(self.preference(target, Pick::LowestHp));
            }
        } else {
            for target in candidates {
                best = best.min(self.preference(target, Pick::HighestThreat));
            }
        }
        preferred(best)
    }

    /// Packs the measure, the tie-break and the answer into one integer, whose minimum needs no branch.
    #[inline(always)]
    fn preference(self, target: ActorId, pick: Pick) -> i64 {
        let fighter = &self.state[target];
        let measure = if pick == Pick::LowestHp {
            fighter.hp
        } else {
            -self.definition[target].threat
        };
        i64::from(measure) << 32 | i64::from(fighter.rank) << 16 | i64::from(target.0)
    }
}

#[inline(always)]
fn preferred(preference: i64) -> Option<ActorId> {
    (preference != i64::MAX).then_some(ActorId(preference as u16))
}
