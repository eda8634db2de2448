//! Plans a turn: walks a list of wishes, and keeps those that have a target and fit in the time.

use super::explain::{Verdict, Wish};
use super::weights::Scoring;
use crate::battle::dice::{Dice, Fate};
use crate::battle::state::ActorId;
use crate::battle::turn::plan::{Intent, Plan, Step};
use crate::battle::view::usable::Outlook;
use crate::battle::view::{Found, View};
use crate::extension::{Selection, SelectorFn};
use crate::limits;
use crate::pack::{Stage, TargetMode};
use crate::ruleset::actor::{Blueprint, SkillSlot};
use crate::ruleset::ai::monster::CERTAIN;
use crate::ruleset::ai::{Aiming, Origin, Rule, RuleKind};
use crate::ruleset::skill::timing::{Fit, WHOLE_TURN};

pub(crate) struct Planner<'a> {
    pub(super) view: View<'a>,
    pub(super) actor: ActorId,
    pub(super) dice: &'a mut Dice,
    pub(super) scoring: &'a mut Scoring,
    /// The wishes so far, when the choice is being explained.
    pub(super) explained: Option<&'a mut Vec<Wish>>,
    pub(super) user: Found<'a>,
    pub(super) blueprint: &'a Blueprint,
    /// Whether they have yet to be asked in this turn.
    pub(super) has_instincts: bool,
    /// Its `time` is what the steps so far have left.
    pub(super) outlook: Outlook<'static>,
    /// The target that a score has picked for the step that is being added.
    pub(super) scored: Option<ActorId>,
    is_noted_only: bool,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn planner(
        self,
        actor: ActorId,
        dice: &'a mut Dice,
        scoring: &'a mut Scoring,
    ) -> Planner<'a> {
        Planner {
            view: self,
            actor,
            dice,
            scoring,
            explained: None,
            user: self.found(actor),
            blueprint: &self.definition[actor].blueprint,
            has_instincts: self.definition[actor].blueprint.instincts.is_some(),
            outlook: self.outlook(actor),
            scored: None,
            is_noted_only: false,
        }
    }
}

impl Planner<'_> {
    /// For a choice that is declared, of which no more than single targets is kept.
    pub fn for_declaring(self) -> Self {
        Self {
            is_noted_only: !self.view.definition.has_positions,
            ..self
        }
    }

    pub fn for_next_turn(self) -> Self {
        Self {
            outlook: self.outlook.of_next_turn(),
            ..self
        }
    }

    pub fn fill(&mut self, plan: &mut Plan) {
        let (view, ai) = (self.view, &self.blueprint.ai);
        if ai.skips(Stage::Selection) {
            return;
        }
        let is_fresh = self.outlook.is_early || view.state.turn.steps == 0;
        if is_fresh && self.has_instincts && self.follow_instincts(plan) {
            return;
        }
        if let Some(selector) = &ai.selector {
            return self.follow_selector(selector, plan);
        }
        let mut rules = &ai.rules[..];
        while let Some(rule) = rules.first() {
            let is_last_resort = matches!(rule.origin, Origin::Motive(_));
            if is_last_resort
                && (ai.motivator.is_some() || !is_fresh || self.outlook.time != Some(WHOLE_TURN))
            {
                break;
            }
            let (tried, later) = rules.split_at(rule.lot.max(1));
            let is_followed = if rule.lot == 0 {
                self.follow(rule, is_fresh, plan)
            } else if rule.worth.is_some() {
                self.follow_best(tried, plan)
            } else {
                self.draw_lot(tried, is_fresh, plan)
            };
            if is_followed
                && (plan.intent.is_some() || !is_last_resort && !self.blueprint.has_timed_skills)
            {
                return;
            }
            rules = if is_followed && is_last_resort {
                &[]
            } else {
                later
            };
        }
        if ai.motivator.is_some() && is_fresh && self.outlook.time == Some(WHOLE_TURN) {
            let (motives, skills) = (self.motives(), &self.blueprint.skills);
            let serving = motives
                .iter()
                .flat_map(|motive| skills.iter().filter(|slot| slot.skill.serves(motive)));
            serving
                .take(limits::LIST)
                .any(|slot| self.wish(slot, &Aiming::new(slot, None), Origin::Selector, plan));
        }
    }

    /// Says whether anything came of a rule.
    #[inline(always)]
    fn follow(&mut self, rule: &Rule, is_fresh: bool, plan: &mut Plan) -> bool {
        if !self.could_fit(&rule.slot, plan) {
            return false;
        }
        if rule.kind != RuleKind::Use {
            plan.intent = (is_fresh && plan.steps.is_empty())
                .then(|| self.intend(rule))
                .flatten();
            return plan.intent.is_some();
        }
        let Some(fit) =
            self.view
                .follows(self.user, rule, self.outlook.after(&plan.steps), self.dice)
        else {
            self.note_refusal(rule, plan);
            return false;
        };
        let is_followed = self.add_step(&rule.slot, fit, &rule.aiming, rule.origin, plan);
        if is_followed
            && self.blueprint.has_timed_skills
            && !matches!(rule.origin, Origin::Motive(_))
        {
            // A rule is followed as often as time and the skill allow.
            while self.could_fit(&rule.slot, plan)
                && self.wish(&rule.slot, &rule.aiming, rule.origin, plan)
            {}
        }
        is_followed
    }

    /// Draws rules by weight until one can be followed. A look ahead takes the heaviest.
    #[inline(never)]
    fn draw_lot(&mut self, lot: &[Rule], is_fresh: bool, plan: &mut Plan) -> bool {
        let (view, user, mut weights) = (
            self.view,
            self.user,
            std::mem::take(&mut self.scoring.weights),
        );
        weights.clear();
        weights.extend(lot.iter().flat_map(|rule| &rule.weight).map(|weight| {
            match weight.formula.as_deref() {
                Some(formula) => view
                    .reckon(formula, user, user)
                    .round()
                    .clamp(0, limits::STAT.into()) as u64,
                None => weight.fixed as u64,
            }
        }));
        let mut is_followed = false;
        while let (false, total @ 1..) = (is_followed, weights.iter().sum::<u64>()) {
            let heaviest = weights.iter().max().copied();
            let sides = total.min(u32::MAX.into());
            let mut ticket = if self.outlook.is_guess {
                0
            } else {
                (u128::from(self.dice.roll(sides as u32)) * u128::from(total) / u128::from(sides))
                    as u64
            };
            let is_drawn = |&weight: &u64| match self.outlook.is_guess {
                true => Some(weight) == heaviest,
                false => ticket
                    .checked_sub(weight)
                    .map(|left| ticket = left)
                    .is_none(),
            };
            let drawn = weights.iter().position(is_drawn).unwrap_or(0);
            weights[drawn] = 0;
            is_followed = self.follow(&lot[drawn], is_fresh, plan);
        }
        self.scoring.weights = weights;
        is_followed
    }

    /// The actor's count of its own turns, in the turn being planned.
    pub(super) fn turn(&self) -> u32 {
        self.outlook.turn
    }

    /// Whether an instinct's chance comes up. A look ahead takes the likelier side.
    pub(super) fn comes_up(&mut self, chance: u32) -> bool {
        if self.outlook.is_guess {
            chance >= CERTAIN / 2
        } else {
            self.dice.comes_up(chance)
        }
    }

    /// What comes of a rule to swap, to capture or to wait.
    fn intend(&mut self, rule: &Rule) -> Option<Intent> {
        let (view, actor) = (self.view, self.actor);
        if !view.holds(actor, &rule.when)
            || !self.outlook.lands(&rule.chance, view, actor, self.dice)
        {
            return None;
        }
        if rule.kind == RuleKind::Wait {
            return Some(Intent::Wait);
        }
        let RuleKind::Swap(wanted) = &rule.kind else {
            let target = || {
                view.pick_target(
                    self.user,
                    &rule.aiming,
                    rule.when.of_target.as_deref(),
                    self.dice,
                )
            };
            return view
                .has_capture_slot(actor)
                .then(target)?
                .map(|target| Intent::Capture(target, 100));
        };
        let reserves = view.swaps_for(actor).filter(|&with| {
            wanted
                .as_ref()
                .is_none_or(|id| view.definition.called(id).any(|named| named == with))
                && view.passes_filter(actor, &rule.aiming, with)
        });
        match &rule.score {
            Some(score) => view.pick_highest(score, actor, reserves, Fate::Dice(self.dice)),
            None => reserves.min_by_key(|&with| (-view.state[with].hp, view.state[with].rank)),
        }
        .map(Intent::Swap)
    }

    /// Spares weighing up, and explaining, the wishes that come after the turn is full.
    #[inline]
    pub(super) fn could_fit(&self, slot: &SkillSlot, plan: &Plan) -> bool {
        plan.steps.is_empty() && self.outlook.time.is_some() || self.fit(slot, plan) != Fit::TooLong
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
            .filter(|slot| self.usable(slot, plan).is_some());
        let selection = Selection {
            actor: self.actor,
            round: self.view.state.round,
            motives: &self.motives(),
            available: &available.map(|slot| slot.skill.id).collect::<Vec<_>>(),
        };
        let wishes = selector(self.view, &selection, self.dice);
        for index in wishes
            .into_iter()
            .take(limits::LIST)
            .filter_map(|skill| blueprint.slot_of(skill))
        {
            let slot = &blueprint.skills[index];
            self.wish(slot, &Aiming::new(slot, None), Origin::Selector, plan);
        }
    }

    /// Says whether the wish became a step.
    #[inline(never)]
    pub(super) fn wish(
        &mut self,
        slot: &SkillSlot,
        aiming: &Aiming,
        origin: Origin,
        plan: &mut Plan,
    ) -> bool {
        match self.usable(slot, plan) {
            Some(fit) => self.add_step(slot, fit, aiming, origin, plan),
            None => {
                self.note_unusable(slot, origin, plan);
                false
            }
        }
    }

    /// Says whether it had the time and a target.
    #[inline(always)]
    pub(super) fn add_step(
        &mut self,
        slot: &SkillSlot,
        fit: Fit,
        aiming: &Aiming,
        origin: Origin,
        plan: &mut Plan,
    ) -> bool {
        let (Fit::Use(cost) | Fit::Charge(cost)) = fit else {
            self.note(slot, origin, Verdict::NoTime);
            return false;
        };
        self.note(slot, origin, Verdict::NoTarget);
        let start = plan.targets.len();
        let is_repeatable = aiming.is_weighted
            && slot
                .skill
                .targeting
                .as_ref()
                .is_some_and(|own| own.is_repeatable);
        match plan.steps.last() {
            Some(last)
                if is_repeatable
                    && self.explained.is_none()
                    && last.repeats(slot.index, aiming) =>
            {
                plan.targets.extend_from_within(last.targets.clone());
            }
            _ => self.aim(slot, aiming, &mut plan.targets),
        }
        if plan.targets.len() == start {
            return false;
        }
        self.note_targets(fit, &plan.targets[start..]);
        plan.steps.push(Step {
            slot: slot.index,
            fit,
            aiming: Some(*aiming),
            targets: start..plan.targets.len(),
        });
        let steps = plan.steps.len() + usize::from(self.view.state.turn.steps);
        let is_last = slot.skill.timing.ends_turn || steps >= limits::SKILLS_PER_TURN;
        self.outlook.time = self
            .outlook
            .time
            .filter(|_| !is_last)
            .map(|time| time - cost);
        true
    }

    #[inline(never)]
    pub(super) fn fit(&self, slot: &SkillSlot, plan: &Plan) -> Fit {
        let held = self.view.state.slot(self.user.1, slot);
        self.view
            .fit(self.actor, slot, held, self.outlook.after(&plan.steps))
    }

    /// How the skill would fit after the steps that are planned already, unless it cannot be used then.
    pub(super) fn usable(&self, slot: &SkillSlot, plan: &Plan) -> Option<Fit> {
        self.view
            .usable(self.user, slot, self.outlook.after(&plan.steps))
            .ok()
    }

    /// By a simple policy, where not every valid target will do.
    #[inline(never)]
    fn aim_among_few(&mut self, slot: &SkillSlot, aiming: &Aiming, targets: &mut Vec<ActorId>) {
        let (view, actor, barred) = (self.view, self.actor, &self.scoring.barred);
        let is_open = |target| {
            !barred.contains(&(slot.index, target)) && view.may_choose(actor, &slot.skill, target)
        };
        match view.pick_where(actor, aiming, Some(&is_open), self.dice) {
            Some(target) if slot.skill.aim.mode == TargetMode::Single => targets.push(target),
            Some(_) => targets.extend(
                view.valid_targets(actor, slot.skill.aim)
                    .filter(|&target| is_open(target)),
            ),
            None => {}
        }
    }

    /// Adds the targets of one use of a skill.
    #[inline(always)]
    pub fn aim(&mut self, slot: &SkillSlot, aiming: &Aiming, targets: &mut Vec<ActorId>) {
        let (view, actor, skill) = (self.view, self.actor, &*slot.skill);
        let is_open = |&target: &ActorId| !self.scoring.barred.contains(&(slot.index, target));
        if let Some(taunter) = view.taunter(actor, skill).filter(is_open) {
            return targets.extend(
                view.passes_filter(actor, aiming, taunter)
                    .then_some(taunter),
            );
        }
        if let Some(target) = self.scored {
            return targets.push(target);
        }
        let targeting = skill.targeting.as_deref().filter(|_| aiming.is_weighted);
        if let Some(fixed) = targeting
            .map(|targeting| &targeting.fixed)
            .filter(|fixed| !fixed.is_empty())
        {
            let named = fixed.iter().flat_map(|id| view.definition.called(id));
            return targets.extend(named.filter(|&target| {
                view.is_fit_target(skill.aim, target)
                    && view.passes_filter(actor, aiming, target)
                    && view.may_choose(actor, skill, target)
            }));
        }
        let is_single = skill.aim.mode == TargetMode::Single;
        if is_single && self.blueprint.ai.skips(Stage::Targeting) {
            return;
        }
        if let Some(targeting) = targeting {
            return self.weigh(slot, targeting, aiming, targets);
        }
        self.note_policy(aiming);
        if !self.scoring.barred.is_empty() || view.is_choosy(actor, skill) {
            return self.aim_among_few(slot, aiming, targets);
        }
        match view.pick_target(self.user, aiming, view.filter_of(actor, aiming), self.dice) {
            Some(target) if is_single || self.is_noted_only => targets.push(target),
            Some(_) => targets.extend(view.valid_targets(actor, skill.aim)),
            None => {}
        }
    }
}
