//! A turn of several steps: announcing skills, moving, and using or charging each skill in turn.
//!
//! A player's command is a plan of one step, so players and the AI go through the same code.

use crate::battle::EventKind;
use crate::battle::choice::{Intent, Plan, Step};
use crate::battle::command::validate::Action;
use crate::battle::engine::{Engine, Mode};
use crate::battle::space::Leg;
use crate::battle::state::{ActorId, Phase, Stage};
use crate::battle::view::View;
use crate::extension::{AfterSkill, BeforeSkill, BeingTargeted, SkillSelected, TargetsSelected};
use crate::limits;
use crate::pack::{self, TargetMode};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::features::Features;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::timing::{Fit, MOST_CHARGE, TOLERANCE, WHOLE_TURN, in_turns};

impl View<'_> {
    /// The time left for skills in the open turn; `None` once no skill may follow, however short.
    pub(crate) fn time_left(self) -> Option<i64> {
        let turn = &self.state.turn;
        let is_open =
            turn.stage != Stage::Withdrawing && usize::from(turn.steps) < limits::SKILLS_PER_TURN;
        is_open.then_some(WHOLE_TURN - turn.time_spent)
    }

    pub(crate) fn fit(self, actor: ActorId, known: &SkillSlot) -> Fit {
        let charge = self.state.slot(actor, known).charge;
        self.time_left()
            .map_or(Fit::TooLong, |time| known.skill.timing.fit(charge, time))
    }

    /// Whether the open turn has time, movement, or a skill that takes no time.
    pub(crate) fn has_turn_left(self, actor: ActorId) -> bool {
        let is_free = |known: &SkillSlot| self.skill_option(actor, known).refusal.is_none();
        self.time_left().is_some_and(|time| time > TOLERANCE)
            || self.features.has(Features::SPACE) && self.movement_left(actor) > 0
            || self.features.has(Features::PLANS)
                && self.definition[actor].blueprint.skills.iter().any(is_free)
    }
}

impl<M: Mode> Engine<'_, M> {
    pub(crate) fn take_commanded_step(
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

    pub(crate) fn play_planned_turn(&mut self, actor: ActorId) {
        if self.ask_custom_ai(actor) {
            return;
        }
        let mut intent = None;
        let skips_execution = self.definition[actor]
            .blueprint
            .ai
            .skipped
            .contains(&pack::Stage::Execution);
        self.with_plan(|engine, plan| {
            let (view, dice, scratch) = engine.parts();
            view.planner(actor, dice, &mut scratch.scoring).fill(plan);
            intent = plan.intent;
            if intent != Some(Intent::Wait) && (intent.is_some() || !plan.steps.is_empty()) {
                engine.state[actor].acted_on_turn = engine.state[actor].turns;
            }
            if intent.is_some() {
                return;
            }
            engine.announce(actor, plan);
            if engine.state.turn.stage == Stage::Approaching {
                engine.manoeuvre(actor, Leg::Before, plan);
            }
            if !skips_execution {
                engine.execute(actor, plan);
            }
            engine.manoeuvre(actor, Leg::After, plan);
        });
        match intent {
            None if self.state.phase.is_over() => return,
            None => return self.pass(actor),
            Some(Intent::Wait) => self.emit(EventKind::Waited { actor }),
            Some(Intent::Flee) => self.flee(actor),
            Some(Intent::CallForHelp) => self.call_for_help(actor),
            Some(Intent::Swap(with)) => self.swap(actor, with),
            Some(Intent::Capture(target)) => self.capture(actor, target, 100),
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

    pub(crate) fn with_plan<T>(&mut self, work: impl FnOnce(&mut Self, &mut Plan) -> T) -> T {
        let mut plan = std::mem::take(&mut self.scratch.plan);
        plan.clear();
        let result = work(self, &mut plan);
        self.scratch.plan = plan;
        result
    }

    /// Lets hooks see and edit what was chosen, and notes who is aimed at.
    fn announce(&mut self, actor: ActorId, plan: &mut Plan) {
        for step in &mut plan.steps {
            let skill = &*self.definition.known(actor, step.slot).skill;
            if self.uses(Features::HOOKS) {
                self.let_hooks_edit(actor, skill, step, &mut plan.targets);
            }
            if matches!(step.fit, Fit::Use(_)) {
                self.mark_all(skill, &plan.targets[step.targets.clone()]);
            }
        }
    }

    fn mark_all(&mut self, skill: &Skill, targets: &[ActorId]) {
        if self.uses(Features::WEIGHTS) {
            targets
                .iter()
                .for_each(|&target| self.state.mark(skill, target));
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
    fn execute(&mut self, actor: ActorId, plan: &mut Plan) {
        let definition = self.definition;
        plan.steps
            .sort_by_key(|step| definition.known(actor, step.slot).skill.timing.delay);
        let ends_turn = plan
            .steps
            .iter()
            .any(|step| definition.known(actor, step.slot).skill.timing.ends_turn);
        for step in &plan.steps {
            if !self.turn_goes_on(actor) {
                return;
            }
            let (known, turn) = (definition.known(actor, step.slot), &mut self.state.turn);
            let (Fit::Use(time) | Fit::Charge(time)) = step.fit else {
                continue;
            };
            turn.time_spent += time;
            turn.steps += 1;
            turn.stage = if ends_turn {
                Stage::Withdrawing
            } else {
                Stage::Acting
            };
            match step.fit {
                Fit::Charge(time) => self.charge(actor, known, time),
                _ => self.with_list(|engine, targets| {
                    targets.extend(&plan.targets[step.targets.clone()]);
                    if !targets.is_empty() && engine.confirm_targets(actor, known, step, targets) {
                        engine.use_step(actor, known, targets);
                    }
                }),
            }
        }
    }

    fn charge(&mut self, actor: ActorId, known: &SkillSlot, time: i64) {
        let blueprint = &self.definition[actor].blueprint;
        let fed = &blueprint.skills[blueprint.slot_charged_by(known)];
        self.count_use(actor, known);
        let slot = self
            .state
            .slots
            .at_mut(self.state.fighters[actor.index()].slots, fed.slot);
        slot.charge = (slot.charge + time).min(MOST_CHARGE);
        let (charge, needed) = (in_turns(slot.charge), in_turns(fed.skill.timing.fraction));
        self.emit(EventKind::Charging {
            actor,
            skill: fed.skill.id,
            charge,
            needed,
        });
    }

    fn count_use(&mut self, actor: ActorId, known: &SkillSlot) {
        let turn = self.state[actor].turns;
        if let Some(slot) = self.state.slot_mut(actor, known) {
            (slot.uses, slot.used_on_turn) = (slot.uses_in(turn) + 1, turn);
        }
    }

    /// Brings planned targets up to date, keeps those within reach, and says whether the skill goes ahead.
    fn confirm_targets(
        &mut self,
        actor: ActorId,
        known: &SkillSlot,
        step: &Step,
        targets: &mut Vec<ActorId>,
    ) -> bool {
        let (view, dice, scratch) = self.parts();
        let skill = &*known.skill;
        if !view.is_available(actor, known, view.state[actor].turns) || !view.affords(actor, known)
        {
            return false;
        }
        let aiming = step.aiming.filter(|_| skill.aim.mode == TargetMode::Single);
        let planned = targets.len();
        targets.retain(|&target| view.is_fit_target(skill.aim, target));
        let mut planner = view.planner(actor, dice, &mut scratch.scoring);
        if let Some(aiming) = aiming.filter(|_| targets.len() < planned) {
            targets.clear();
            planner.aim(known, aiming, targets);
        }
        let Some(&target) = targets.first() else {
            return false;
        };
        targets.retain(|&target| view.reaches(actor, skill, target));
        // Weights say whom an actor is after, near or far; a simple policy makes do with who is in reach.
        if let Some(aiming) = aiming.filter(|aiming| targets.is_empty() && !aiming.is_weighted) {
            targets.extend(planner.pick_within_reach(skill, aiming));
        }
        if targets.is_empty() {
            self.emit(EventKind::OutOfReach {
                actor,
                skill: skill.id,
                target,
            });
        }
        self.mark_all(skill, targets);
        !targets.is_empty()
    }

    fn use_step(&mut self, actor: ActorId, known: &SkillSlot, targets: &mut Vec<ActorId>) {
        let (skill, timing) = (known.skill.id, &known.skill.timing);
        if let Some(before) = self.hook(|_| BeforeSkill {
            actor,
            skill,
            vetoed: false,
        }) && (before.vetoed
            || !self.state[actor].is_standing()
            || !self.view().affords(actor, known))
        {
            return;
        }
        self.record_action(actor, skill, targets);
        self.view().add_blast(actor, &known.skill, targets);
        self.count_use(actor, known);
        if let Some(slot) = self.state.slot_mut(actor, known) {
            slot.charge = timing.charge_after_use(slot.charge);
        }
        self.state.turn.delay += i64::from(timing.delay);
        self.use_skill(actor, known, targets);
        self.hook(|_| AfterSkill { actor, skill });
    }
}
