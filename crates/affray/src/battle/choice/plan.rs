//! Plans a turn: walks a list of wishes, and keeps those that have a target and fit in the time.

use std::ops::Range;

use super::explain::{Verdict, Wish};
use super::weights::Scoring;
use crate::battle::dice::{Dice, Luck};
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::extension::{Selection, SelectorFn};
use crate::limits;
use crate::pack::{Stage, TargetMode};
use crate::ruleset::actor::{Blueprint, Cost, SkillSlot};
use crate::ruleset::ai::{Aiming, Origin, Rule, RuleKind};
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::timing::{Fit, WHOLE_TURN};

#[derive(Default)]
pub(crate) struct Plan {
    pub steps: Vec<Step>,
    pub targets: Vec<ActorId>,
    pub intent: Option<Intent>,
}

/// What takes a whole turn in place of any steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intent {
    Wait,
    Flee,
    CallForHelp,
    Swap(ActorId),
    Capture(ActorId),
}

pub(crate) struct Step {
    pub slot: usize,
    pub fit: Fit,
    /// How to aim again; `None` for a player's own choice.
    pub aiming: Option<Aiming>,
    /// In [`Plan::targets`].
    pub targets: Range<usize>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.targets.clear();
        self.intent = None;
    }

    /// The steps that use their skill, and do not only charge it.
    pub fn used(&self) -> impl Iterator<Item = &Step> {
        self.steps
            .iter()
            .filter(|step| matches!(step.fit, Fit::Use(_)))
    }
}

pub(crate) struct Planner<'a> {
    pub(super) view: View<'a>,
    pub(super) actor: ActorId,
    pub(super) dice: &'a mut Dice,
    pub(super) scoring: &'a mut Scoring,
    /// The wishes so far, when the choice is being explained.
    pub(super) explained: Option<Vec<Wish>>,
    blueprint: &'a Blueprint,
    /// Whether the turn being planned has yet to begin.
    is_early: bool,
    /// `None` once nothing more may be chosen.
    time: Option<i64>,
}

impl<'a> View<'a> {
    pub(crate) fn planner(
        self,
        actor: ActorId,
        dice: &'a mut Dice,
        scoring: &'a mut Scoring,
    ) -> Planner<'a> {
        let blueprint = &self.definition[actor].blueprint;
        Planner {
            view: self,
            actor,
            dice,
            scoring,
            explained: None,
            blueprint,
            is_early: false,
            time: self.time_left(),
        }
    }
}

impl Planner<'_> {
    pub fn for_next_turn(self) -> Self {
        Self {
            is_early: true,
            time: Some(WHOLE_TURN),
            ..self
        }
    }

    pub fn fill(&mut self, plan: &mut Plan) {
        let (view, ai) = (self.view, &self.blueprint.ai);
        if ai.skipped.contains(&Stage::Selection) {
            return;
        }
        let is_fresh = self.is_early || view.state.turn.steps == 0;
        if let Some(instincts) = self.blueprint.instincts.as_ref().filter(|_| is_fresh)
            && self.follow_instincts(instincts, plan)
        {
            return;
        }
        if let Some(selector) = &ai.selector {
            return self.follow_selector(selector, plan);
        }
        for rule in &ai.rules {
            let is_last_resort = matches!(rule.origin, Origin::Motive(_));
            if is_last_resort
                && (ai.motivator.is_some() || !is_fresh || self.time != Some(WHOLE_TURN))
            {
                break;
            }
            if !self.could_fit(&rule.known, plan)
                || rule.kind != RuleKind::Use && !(is_fresh && plan.steps.is_empty())
            {
                continue;
            }
            if !view.holds(self.actor, &rule.when)
                || rule.chance < 100 && !self.takes_chance(rule, plan)
            {
                self.note(&rule.known, rule.origin, Verdict::ConditionFailed);
                continue;
            }
            if rule.kind != RuleKind::Use {
                plan.intent = self.intend(rule);
                if plan.intent.is_some() {
                    return;
                }
                continue;
            }
            let steps = plan.steps.len();
            // A rule is followed as often as time and the skill allow.
            while self.wish(&rule.known, rule.aiming, rule.origin, plan)
                && !is_last_resort
                && self.could_fit(&rule.known, plan)
            {}
            if is_last_resort && plan.steps.len() > steps {
                break;
            }
        }
        if ai.motivator.is_some() && is_fresh && self.time == Some(WHOLE_TURN) {
            let (motives, skills) = (self.motives(), &self.blueprint.skills);
            let serving = motives
                .iter()
                .flat_map(|motive| skills.iter().filter(|known| known.skill.serves(motive)));
            serving
                .take(limits::LIST)
                .any(|known| self.wish(known, Aiming::new(known, None), Origin::Selector, plan));
        }
    }

    /// The actor's count of its own turns, in the turn being planned.
    pub(super) fn turn(&self) -> u32 {
        self.view.state[self.actor].turns + u32::from(self.is_early)
    }

    /// A skill that cannot be used anyway draws nothing.
    fn takes_chance(&mut self, rule: &Rule, plan: &Plan) -> bool {
        rule.kind == RuleKind::Use && !self.is_usable(&rule.known, plan)
            || self.dice.lands(rule.chance)
    }

    fn intend(&mut self, rule: &Rule) -> Option<Intent> {
        let view = self.view;
        let RuleKind::Swap(wanted) = &rule.kind else {
            let has_slot = view.has_capture_slot(self.actor);
            return self
                .pick_where(rule.aiming, |_| has_slot)
                .map(Intent::Capture);
        };
        let reserves = view.reserves(view.state[self.actor].team).filter(|&with| {
            wanted
                .as_ref()
                .is_none_or(|id| view.definition.called(id).any(|named| named == with))
                && self.passes_filter(rule.aiming, with)
        });
        reserves
            .min_by_key(|&with| (-view.state[with].hp, view.state[with].rank))
            .map(Intent::Swap)
    }

    /// Whether a target meets the condition of the rule that is aiming.
    pub(super) fn passes_filter(&self, aiming: Aiming, target: ActorId) -> bool {
        let formula = aiming.filter.and_then(|rule| {
            self.blueprint.ai.rules[rule as usize]
                .when
                .of_target
                .as_ref()
        });
        formula.is_none_or(|formula| self.view.satisfies(formula, self.actor, target))
    }

    /// Spares weighing up, and explaining, the wishes that come after the turn is full.
    fn could_fit(&self, known: &SkillSlot, plan: &Plan) -> bool {
        plan.steps.is_empty() && self.time.is_some() || self.fit(known, plan) != Fit::TooLong
    }

    fn motives(&self) -> Vec<String> {
        let (view, ai) = (self.view, &self.blueprint.ai);
        let held = ai
            .motives
            .iter()
            .filter(|(_, when)| view.holds(self.actor, when));
        match &ai.motivator {
            Some(motivator) => motivator(view, self.actor),
            None => held.map(|(motive, _)| motive.clone()).collect(),
        }
    }

    fn follow_selector(&mut self, selector: &SelectorFn, plan: &mut Plan) {
        let blueprint = self.blueprint;
        let available = blueprint
            .skills
            .iter()
            .filter(|known| self.is_usable(known, plan));
        let selection = Selection {
            actor: self.actor,
            round: self.view.state.round,
            motives: &self.motives(),
            available: &available.map(|known| known.skill.id).collect::<Vec<_>>(),
        };
        let wishes = selector(self.view, &selection, self.dice);
        for slot in wishes
            .into_iter()
            .take(limits::LIST)
            .filter_map(|skill| blueprint.slot_of(skill))
        {
            let known = &blueprint.skills[slot];
            self.wish(known, Aiming::new(known, None), Origin::Selector, plan);
        }
    }

    /// Says whether the wish became a step.
    pub(super) fn wish(
        &mut self,
        known: &SkillSlot,
        aiming: Aiming,
        origin: Origin,
        plan: &mut Plan,
    ) -> bool {
        let fit = self.fit(known, plan);
        let (Fit::Use(cost) | Fit::Charge(cost)) = fit else {
            self.note(known, origin, Verdict::NoTime);
            return false;
        };
        if !self.is_usable(known, plan) {
            self.note(known, origin, Verdict::Unavailable);
            return false;
        }
        self.note(known, origin, Verdict::NoTarget);
        let start = plan.targets.len();
        self.aim(known, aiming, &mut plan.targets);
        if plan.targets.len() == start {
            return false;
        }
        self.note_targets(fit, &plan.targets[start..]);
        plan.steps.push(Step {
            slot: known.slot,
            fit,
            aiming: Some(aiming),
            targets: start..plan.targets.len(),
        });
        let steps = plan.steps.len() + usize::from(self.view.state.turn.steps);
        let is_last = known.skill.timing.ends_turn || steps >= limits::SKILLS_PER_TURN;
        self.time = self.time.filter(|_| !is_last).map(|time| time - cost);
        true
    }

    pub(super) fn fit(&self, known: &SkillSlot, plan: &Plan) -> Fit {
        let (state, timing) = (self.view.state, &known.skill.timing);
        let held = state.slot(self.actor, known).charge;
        let charge = plan.steps.iter().fold(held, |charge, step| match step.fit {
            Fit::Use(_) if step.slot == known.slot => timing.charge_after_use(charge),
            Fit::Charge(time)
                if self
                    .blueprint
                    .slot_charged_by(&self.blueprint.skills[step.slot])
                    == known.slot =>
            {
                charge + time
            }
            _ => charge,
        });
        self.time
            .map_or(Fit::TooLong, |time| timing.fit(charge, time))
    }

    /// Whether the skill can be used after the steps that are planned already.
    pub(super) fn is_usable(&self, known: &SkillSlot, plan: &Plan) -> bool {
        let (view, slot, turn) = (
            self.view,
            self.view.state.slot(self.actor, known),
            self.turn(),
        );
        let planned = plan
            .steps
            .iter()
            .filter(|step| step.slot == known.slot)
            .count();
        let affords = |Cost { resource, amount }| {
            let Some(&(mut pool)) = view.state.pool(self.actor, resource) else {
                return false;
            };
            pool.add(if self.is_early { pool.refresh } else { 0 });
            let costs = plan
                .used()
                .flat_map(|step| view.definition.known(self.actor, step.slot).costs());
            let promised: i64 = costs
                .filter(|cost| cost.resource == resource)
                .map(|cost| i64::from(cost.amount))
                .sum();
            i64::from(pool.amount) - promised >= amount.into()
        };
        view.is_available(self.actor, known, turn)
            && usize::from(slot.uses_in(turn)) + planned < known.skill.timing.uses_per_turn.into()
            && (known.skill.max_pp == 0 && known.item().is_none() || slot.pp as usize > planned)
            && known.costs().all(affords)
    }

    /// Adds the targets of one use of a skill.
    pub fn aim(&mut self, known: &SkillSlot, aiming: Aiming, targets: &mut Vec<ActorId>) {
        let (view, actor, skill) = (self.view, self.actor, &*known.skill);
        if let Some(taunter) = view.taunter(actor, skill) {
            return targets.extend(self.passes_filter(aiming, taunter).then_some(taunter));
        }
        let targeting = skill.targeting.as_deref().filter(|_| aiming.is_weighted);
        if let Some(fixed) = targeting
            .map(|targeting| &targeting.fixed)
            .filter(|fixed| !fixed.is_empty())
        {
            let named = fixed.iter().flat_map(|id| view.definition.called(id));
            return targets.extend(named.filter(|&target| {
                view.is_fit_target(skill.aim, target) && self.passes_filter(aiming, target)
            }));
        }
        let is_single = skill.aim.mode == TargetMode::Single;
        if is_single && self.blueprint.ai.skipped.contains(&Stage::Targeting) {
            return;
        }
        if let Some(targeting) = targeting {
            return self.weigh(skill, targeting, aiming, targets);
        }
        self.note_policy(aiming);
        let picked = match aiming.filter {
            None => view.pick_target(actor, &view.state[actor], &aiming, self.dice),
            Some(_) => self.pick_where(aiming, |_| true),
        };
        match picked {
            Some(target) if is_single => targets.push(target),
            Some(_) => targets.extend(view.valid_targets(actor, skill.aim)),
            None => {}
        }
    }

    pub fn pick_within_reach(&mut self, skill: &Skill, aiming: Aiming) -> Option<ActorId> {
        let (view, actor) = (self.view, self.actor);
        let is_free = view.taunter(actor, skill).is_none();
        self.pick_where(aiming, |target| {
            is_free && view.reaches(actor, skill, target)
        })
    }

    fn pick_where(
        &mut self,
        aiming: Aiming,
        is_wanted: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        let (view, mut dice) = (self.view, self.dice.clone());
        let is_candidate = |&target: &ActorId| {
            view.is_valid_target(self.actor, aiming.aim, target)
                && is_wanted(target)
                && self.passes_filter(aiming, target)
        };
        let picked = view.pick_among(
            view.definition.by_id.iter().copied().filter(is_candidate),
            aiming.pick,
            &mut dice,
        );
        *self.dice = dice;
        picked
    }
}
