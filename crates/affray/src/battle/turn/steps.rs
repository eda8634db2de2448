//! Carries out a turn: announcing skills, moving, and using or charging each skill in turn.
//!
//! A player's command is a plan of one step, so players and the AI go through the same code.

use std::hint::cold_path;

use super::AT_TURN_END;
use super::plan::{Intent, Plan, Step};
use crate::battle::EventKind;
use crate::battle::command::validate::Action;
use crate::battle::engine::{Audience, Engine};
use crate::battle::space::{Leg, ON_THE_WAY};
use crate::battle::state::{ActorId, OpenTurn, Phase, SlotState, Stage, TriggerEvent};
use crate::battle::view::View;
use crate::battle::view::usable::Outlook;
use crate::extension::{BeingTargeted, SkillSelected, TargetsSelected};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{self, TargetMode};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::ai::Rule;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::timing::{Fit, MOST_CHARGE, TOLERANCE, in_turns};

impl View<'_> {
    /// Whether the open turn has time, movement, or a skill that takes no time.
    pub(crate) fn has_turn_left(self, actor: ActorId) -> bool {
        let is_usable = |slot: &SkillSlot| match self.usable_now(actor, slot) {
            Ok(Fit::Use(_)) => self.check_any_target(actor, &slot.skill).is_ok(),
            fit => matches!(fit, Ok(Fit::Charge(_))),
        };
        self.time_left().is_some_and(|time| time > TOLERANCE)
            || self.definition.has_positions && self.movement_left(actor) > 0
            || self.definition[actor]
                .blueprint
                .skills
                .iter()
                .any(|slot| !slot.skill.timing.is_any_time && is_usable(slot))
    }

    /// Whether the open turn is as it was when it began.
    pub(super) fn is_turn_untouched(self, actor: ActorId) -> bool {
        self.state.turn == OpenTurn::default()
            && !self.state.is_unsettled
            && !self.state[actor].is_interrupted
    }
}

impl Engine<'_> {
    /// Has an actor's own AI take the turn that has just begun.
    ///
    /// Most plans are one step, and nothing can come between choosing it and taking it. Such a plan is not written
    /// down. Says whether the turn is known to have left nothing to see to.
    #[inline(always)]
    pub(super) fn play_turn(&mut self, actor: ActorId, extras: Extras) -> bool {
        if extras.any(Extras::PLANS | Extras::INSTINCTS) {
            cold_path();
            if extras.any(Extras::PLANS) {
                self.aside().play_plan(actor);
                return false;
            }
            if self.aside().play_instinct(actor) {
                return false;
            }
        }
        let rules = &self.definition[actor].blueprint.ai.rules;
        let (view, dice, _) = self.parts();
        let user @ (_, fighter) = view.found(actor);
        for rule @ Rule { slot, aiming, .. } in rules {
            if view
                .follows(user, rule, Outlook::plain(fighter.turns), dice)
                .is_some()
                && let Some(target) =
                    view.pick_target(user, aiming, rule.when.of_target.as_deref(), dice)
            {
                self.start_cooldown(actor, slot, slot.skill.cooldown.fixed);
                match aiming.aim.mode {
                    TargetMode::Single | TargetMode::User => self.use_skill(actor, slot, &[target]),
                    _ => {
                        cold_path();
                        self.aside().use_skill_on_all(actor, slot)
                    }
                }
                let (extras, state) = (
                    self.pay(actor, slot, slot.main_cost, true),
                    &mut *self.state,
                );
                if extras.any(AT_TURN_END) | !state.is_quiet() {
                    cold_path();
                    self.aside().end_turn(actor);
                    return false;
                }
                state.phase = Phase::BetweenTurns;
                if state.has_expiring {
                    self.expire_statuses(actor);
                    return false;
                }
                return true;
            }
        }
        cold_path();
        self.aside().pass(actor);
        false
    }

    /// Plays the turn if an instinct takes it, and says whether one did.
    #[inline(never)]
    fn play_instinct(&mut self, actor: ActorId) -> bool {
        self.with_plan(|engine, plan| {
            let (view, dice, scratch) = engine.parts();
            let is_taken = view
                .planner(actor, dice, &mut scratch.scoring)
                .follow_instincts(plan);
            if is_taken {
                engine.carry_out(actor, plan);
            }
            is_taken
        })
    }

    #[inline(never)]
    fn use_skill_on_all(&mut self, actor: ActorId, slot: &SkillSlot) {
        self.with_list(|engine, targets| {
            engine
                .view()
                .list_valid_targets(actor, slot.skill.aim, targets);
            engine.specialized(
                #[inline(always)]
                |engine| engine.use_skill(actor, slot, targets),
            );
        });
    }

    pub(super) fn take_commanded_step(
        &mut self,
        actor: ActorId,
        slot: usize,
        fit: Fit,
        targets: &[ActorId],
    ) {
        if self.definition[actor].blueprint.instincts.is_some() {
            self.state[actor].acted_on_turn = self.state[actor].turns;
        }
        self.with_plan(|engine, plan| {
            plan.targets.extend(targets);
            plan.steps.push(Step {
                slot,
                fit,
                aiming: None,
                targets: 0..targets.len(),
            });
            engine.announce(actor, plan);
            engine.execute(actor, plan);
        });
        self.end_turn_if_spent(actor);
    }

    #[inline(never)]
    pub(super) fn play_plan(&mut self, actor: ActorId) {
        if self.definition[actor].blueprint.ai.custom.is_some() && self.ask_custom_ai(actor) {
            return;
        }
        let mut plan = self.borrow_plan();
        let (view, dice, scratch) = self.parts();
        view.planner(actor, dice, &mut scratch.scoring)
            .fill_within_reach(&mut plan, &mut scratch.paths);
        self.carry_out(actor, &mut plan);
        self.scratch.plan = Some(plan);
    }

    /// Does what the AI has planned, and ends the turn.
    #[inline(never)]
    pub(super) fn carry_out(&mut self, actor: ActorId, plan: &mut Plan) {
        if plan
            .intent
            .map_or(!plan.steps.is_empty(), |intent| intent != Intent::Wait)
        {
            let fighter = &mut self.state[actor];
            fighter.acted_on_turn = fighter.turns;
        }
        match plan.intent {
            None => {
                let blueprint = &self.definition[actor].blueprint;
                self.announce(actor, plan);
                if self.state.turn.stage == Stage::Approaching {
                    self.manoeuvre(actor, &blueprint.movement, Leg::Before, plan);
                }
                if !blueprint.ai.skips(pack::Stage::Execution) {
                    self.execute(actor, plan);
                }
                self.manoeuvre(actor, &blueprint.movement, Leg::After, plan);
                if !self.state.phase.is_over() {
                    self.pass(actor);
                }
                return;
            }
            Some(Intent::Wait) => self.emit(EventKind::Waited { actor }),
            Some(Intent::Flee) => self.flee(actor),
            Some(Intent::CallForHelp) => self.call_for_help(actor),
            Some(Intent::Swap(with)) => self.swap(actor, with),
            Some(Intent::Capture(target, bonus)) => self.capture(actor, target, bonus),
        }
        self.end_turn(actor);
    }

    /// Lets a game's own AI decide, and says whether it left nothing for the built-in one to do.
    pub(crate) fn ask_custom_ai(&mut self, actor: ActorId) -> bool {
        let (Some(ai), asked) = (
            &self.definition[actor].blueprint.ai.custom,
            self.state.phase,
        ) else {
            return false;
        };
        // Moves of no distance could go on for ever.
        for _ in 0..2 * limits::SKILLS_PER_TURN {
            let (view, dice, _) = self.parts();
            match view.validate_for_actor(&ai(view, actor, dice)) {
                Ok(Action::Auto(_)) => return false,
                Ok(action) => self.perform(action),
                Err(refusal) => {
                    self.emit(EventKind::AiRefused {
                        actor,
                        code: refusal.code(),
                    });
                    break;
                }
            }
            if self.state.phase != asked {
                return true;
            }
        }
        let is_turn = asked == Phase::Turn(actor);
        if is_turn {
            self.pass(actor);
        }
        is_turn
    }

    /// An empty one, to be put back afterwards.
    #[inline(always)]
    fn borrow_plan(&mut self) -> Box<Plan> {
        let mut plan = self.scratch.plan.take().unwrap_or_default();
        plan.clear();
        plan
    }

    #[inline(always)]
    pub(crate) fn with_plan<T>(&mut self, work: impl FnOnce(&mut Self, &mut Plan) -> T) -> T {
        let mut plan = self.borrow_plan();
        let result = work(self, &mut plan);
        self.scratch.plan = Some(plan);
        result
    }

    /// Lets hooks see and edit what was chosen, and notes who is aimed at.
    #[inline(always)]
    fn announce(&mut self, actor: ActorId, plan: &mut Plan) {
        // A battle with hooks remembers targets too.
        if !self.definition.recall.targets {
            return;
        }
        for step in &mut plan.steps {
            let skill = &*self.definition.skill_slot(actor, step.slot).skill;
            if self.definition.hooked_points != 0 {
                self.let_hooks_edit(actor, skill, step, &mut plan.targets);
            }
            if step.is_use() {
                self.mark_all(skill, &plan.targets[step.targets.clone()]);
            }
        }
    }

    #[inline]
    fn mark_all(&mut self, skill: &Skill, targets: &[ActorId]) {
        for &target in targets {
            self.state.marks.aim_at(target, skill.is_hostile);
        }
    }

    /// The edited targets go to the end of `all`. A step without targets is dropped when its time comes.
    fn let_hooks_edit(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        step: &mut Step,
        all: &mut Vec<ActorId>,
    ) {
        let (skill, start) = (skill.id, all.len());
        let chosen = std::mem::replace(&mut step.targets, start..start);
        if self
            .hook(|_| SkillSelected {
                actor,
                skill,
                vetoed: false,
            })
            .is_some_and(|selected| selected.vetoed)
        {
            if let Fit::Charge(time) = step.fit {
                step.fit = Fit::Use(time);
            }
            return;
        }
        match self.hook(|_| TargetsSelected {
            actor,
            skill,
            targets: all[chosen.clone()].to_vec(),
        }) {
            Some(selected) => all.extend(selected.targets.into_iter().take(limits::LIST)),
            None => all.extend_from_within(chosen),
        }
        for index in start..all.len() {
            let target = all[index];
            let describe = |_: View| BeingTargeted {
                actor,
                skill,
                target,
                vetoed: false,
            };
            if self.view().actor(target).is_some()
                && !self.hook(describe).is_some_and(|aimed| aimed.vetoed)
            {
                all[step.targets.end] = target;
                step.targets.end += 1;
            }
        }
    }

    /// Takes the steps by ascending delay.
    #[inline(always)]
    fn execute(&mut self, actor: ActorId, plan: &mut Plan) {
        let timing = |step: &Step| &self.definition.skill_slot(actor, step.slot).skill.timing;
        let mut ends_turn = false;
        if plan.steps.len() > 1 {
            plan.steps.sort_by_key(|step| timing(step).delay);
            ends_turn = plan.steps.iter().any(|step| timing(step).ends_turn);
        }
        for position in 0..plan.steps.len() {
            if !self.take_step(actor, plan, position, ends_turn)
                || position > 0 && self.is_cut_short()
            {
                return;
            }
        }
    }

    /// Says whether the turn was still going on.
    #[inline(never)]
    fn take_step(
        &mut self,
        actor: ActorId,
        plan: &mut Plan,
        position: usize,
        ends_turn: bool,
    ) -> bool {
        let (step, confirmed) = (&plan.steps[position], &mut plan.confirmed);
        if !self.turn_goes_on(actor) {
            return false;
        }
        let (slot, turn) = (
            self.definition.skill_slot(actor, step.slot),
            &mut self.state.turn,
        );
        let (Fit::Use(time) | Fit::Charge(time)) = step.fit else {
            return true;
        };
        turn.time_spent += time;
        turn.steps += 1;
        turn.stage = if ends_turn | slot.skill.timing.ends_turn {
            Stage::Withdrawing
        } else {
            Stage::Acting
        };
        if !step.is_use() {
            self.charge(actor, slot, time);
            return true;
        }
        confirmed.clear();
        match plan.targets[step.targets.clone()] {
            [only] => confirmed.push(only),
            ref several => confirmed.extend(several),
        }
        // Only another step, a hook or what it met on its way can have changed more than where the actor stands.
        let is_as_planned = position == 0
            && self.definition.hooked_points == 0
            && !slot.has_conditions
            && !self.state[actor].extras.any(ON_THE_WAY);
        if (is_as_planned || self.confirm_step(actor, slot, step, confirmed))
            && self.confirm_reach(actor, &slot.skill, step, confirmed, !is_as_planned)
        {
            if let Some(percent) = slot.skill.cast_time.as_deref()
                && !plan.was_chosen
                && self.begin_casting(actor, slot, percent, confirmed)
            {
                return false;
            }
            self.use_step(actor, slot, confirmed);
        }
        true
    }

    fn charge(&mut self, actor: ActorId, known: &SkillSlot, time: i64) {
        let blueprint = &self.definition[actor].blueprint;
        let fed = &blueprint.skills[blueprint.slot_charged_by(known)];
        self.count_use(actor, known);
        let slot = self
            .state
            .slots
            .at_mut(self.state.fighters[actor.index()].slots, fed.index);
        slot.charge = (slot.charge + time).min(MOST_CHARGE);
        let (charge, needed) = (in_turns(slot.charge), in_turns(fed.skill.timing.fraction));
        self.emit(EventKind::Charging {
            actor,
            skill: fed.skill.id,
            charge,
            needed,
        });
    }

    /// Gives the skill's state, unless it is an item.
    #[inline(always)]
    fn count_use(&mut self, actor: ActorId, slot: &SkillSlot) -> Option<&mut SlotState> {
        let turn = self.state[actor].turns;
        let held = self.state.slot_mut(actor, slot)?;
        (held.uses, held.used_on_turn) = (held.uses_in(turn) + 1, turn);
        Some(held)
    }

    /// Says whether the skill can still be used, and brings its targets up to date.
    #[inline(never)]
    fn confirm_step(
        &mut self,
        actor: ActorId,
        slot: &SkillSlot,
        step: &Step,
        targets: &mut Vec<ActorId>,
    ) -> bool {
        let (view, dice, scratch) = self.parts();
        let (aim, planned) = (slot.skill.aim, targets.len());
        if view.usable_now(actor, slot).is_err() {
            return false;
        }
        targets.retain(|&target| {
            view.is_fit_target(aim, target) && view.may_choose(actor, &slot.skill, target)
        });
        if let Some(aiming) = &step.aiming
            && aim.mode == TargetMode::Single
            && targets.len() < planned
        {
            targets.clear();
            view.planner(actor, dice, &mut scratch.scoring)
                .aim(slot, aiming, targets);
        }
        true
    }

    /// Keeps the targets that are within reach, and says whether there are any.
    #[inline(always)]
    fn confirm_reach(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        step: &Step,
        targets: &mut Vec<ActorId>,
        mut may_be_new: bool,
    ) -> bool {
        let (view, dice, _) = self.parts();
        let Some(&target) = targets.first() else {
            return false;
        };
        if view.definition.has_positions {
            match targets[..] {
                [only] => targets.truncate(view.reaches(actor, skill, only).into()),
                _ => targets.retain(|&target| view.reaches(actor, skill, target)),
            }
        }
        // Weights say whom an actor is after, near or far; a simple policy makes do with who is in reach.
        if targets.is_empty()
            && let Some(aiming) = &step.aiming
            && skill.aim.mode == TargetMode::Single
            && !aiming.is_weighted
        {
            targets.extend(view.pick_within_reach(actor, skill, aiming, dice));
            may_be_new = true;
        }
        if targets.is_empty() {
            self.emit(EventKind::OutOfReach {
                actor,
                skill: skill.id,
                target,
            });
        }
        // Those of the plan were marked when it was announced.
        if may_be_new {
            self.mark_all(skill, targets);
        }
        !targets.is_empty()
    }

    /// Has an actor use the skill that it chose.
    #[inline(always)]
    pub(crate) fn use_step(
        &mut self,
        actor: ActorId,
        slot: &SkillSlot,
        targets: &mut Vec<ActorId>,
    ) {
        let (skill, timing) = (slot.skill.id, &slot.skill.timing);
        let is_heard = self.is_heard(Point::SkillUsed, actor, actor);
        if is_heard && !self.aside().before_skill(actor, slot, targets) {
            return;
        }
        self.record_action(actor, skill, targets);
        self.face(actor, self.state[targets[0]].spot);
        if slot.skill.blast.is_some() && !matches!(self.audience, Audience::Forecast(_)) {
            self.view().add_blast(actor, &slot.skill, targets);
        }
        if let Some(held) = self.count_use(actor, slot) {
            held.charge = timing.charge_after_use(held.charge);
        }
        self.state.turn.delay += i64::from(timing.delay);
        self.use_skill_on(actor, slot, targets);
        if self.definition.recall.skills && slot.item().is_none() && self.state[actor].is_standing()
        {
            let streak = self.state[actor]
                .last_skill
                .filter(|last| last.0 == skill)
                .map_or(0, |last| last.1);
            self.state[actor].last_skill = Some((skill, streak.saturating_add(1)));
            self.keep_up(actor);
        }
        self.after(TriggerEvent::between(
            Point::SkillUsed,
            actor,
            targets[0],
            skill,
        ));
    }

    /// Says whether it is still to be used.
    #[inline(never)]
    fn before_skill(
        &mut self,
        actor: ActorId,
        slot: &SkillSlot,
        targets: &mut Vec<ActorId>,
    ) -> bool {
        let mut event = TriggerEvent::between(Point::SkillUsed, actor, targets[0], slot.skill.id);
        let goes_on = self.before(&mut event);
        if event.is_redirected {
            targets.clear();
            targets.push(event.target);
        }
        let view = self.view();
        goes_on
            && view.state[actor].is_standing()
            && !view.is_interrupted(actor)
            && view.affords(view.found(actor), slot, view.outlook(actor))
    }
}
