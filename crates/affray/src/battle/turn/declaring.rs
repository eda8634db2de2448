//! Choices in a declared round: noting them, and making a plan of each when its turn comes.

use std::ops::Range;

use super::plan::{Intent, Plan, Step};
use crate::battle::EventKind;
use crate::battle::command::validate::Action;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Chosen, Phase, RoundStage};
use crate::battle::view::View;
use crate::pack::{LostTarget, TargetMode};
use crate::ruleset::SkillId;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::skill::set::SkillSet;
use crate::ruleset::skill::timing::Fit;
use crate::ruleset::skill::{Aim, Skill};

impl View<'_> {
    /// How many of an actor's teammates have chosen just this. Two cannot take one potion, or one reserve.
    pub(crate) fn claims_on(self, actor: ActorId, wanted: Chosen) -> usize {
        let is_teammate =
            |other| other != actor && self.state[other].team == self.state[actor].team;
        let parts = self
            .state
            .choices
            .iter()
            .take_while(|_| self.state.phase.is_declaring());
        parts
            .filter(|&&(other, part)| part == wanted && is_teammate(other))
            .count()
    }

    /// The first skill that an actor has chosen, with the first target that it names.
    pub(crate) fn chosen_skill(self, actor: ActorId) -> Option<(SkillId, Option<ActorId>)> {
        let mut parts = self.state.choice_of(actor);
        match (parts.next()?, parts.next()) {
            (Chosen::Skill(skill), Some(Chosen::Target(target))) => Some((skill, Some(target))),
            (Chosen::Skill(skill), _) => Some((skill, None)),
            _ => None,
        }
    }

    /// Whether an actor has yet to use one of these skills that it has chosen. Until all have chosen, it keeps that from its
    /// enemies, unless its team shows its intents.
    pub(crate) fn is_known_to_choose(
        self,
        actor: ActorId,
        skills: &SkillSet,
        asker: ActorId,
    ) -> bool {
        let team = self.state[actor].team;
        let is_known = self.state.order.stage != RoundStage::Declaring
            || team == self.state[asker].team
            || self.definition.team(team).shows_intents;
        let mut parts = self.state.choice_of(actor);
        is_known && parts.any(|part| matches!(part, Chosen::Skill(skill) if skills.contains(skill)))
    }

    /// Whether a chosen skill can still go to a target. A heal may turn out to have been needless.
    fn is_still_open(self, actor: ActorId, skill: &Skill, target: ActorId) -> bool {
        let aim = Aim {
            hurt_only: false,
            ..skill.aim
        };
        self.is_valid_target(actor, aim, target) && self.may_choose(actor, skill, target)
    }
}

impl Engine<'_> {
    /// Notes what an actor has chosen, in place of anything that it chose before.
    #[inline(never)]
    pub(super) fn declare(&mut self, action: Action) {
        let Some(actor) = action.actor() else { return };
        self.state.forget_choice(actor);
        let action = match action {
            Action::Auto(_) => self.ask_custom_choice(actor),
            action => action,
        };
        match action {
            Action::UseSkill { slot, targets, .. } => self.choose_skill(actor, slot, &targets),
            Action::Move { to, .. } => self.state.add_to_choice(actor, Chosen::Move(to)),
            Action::Swap { with, .. } => self.state.add_to_choice(actor, Chosen::Swap(with)),
            Action::Capture { target, bonus, .. } => self
                .state
                .add_to_choice(actor, Chosen::Capture(target, bonus)),
            Action::Auto(_) => self.choose_by_rules(actor),
            _ => self.state.add_to_choice(actor, Chosen::Pass),
        }
        if self.definition.team(self.state[actor].team).shows_intents {
            let (skill, target) = self.view().chosen_skill(actor).unzip();
            self.emit(EventKind::IntentShown {
                actor,
                skill,
                target: target.flatten(),
            });
        }
        let next = self.view().next_to_declare(self.state.phase.deciding());
        self.state.phase = next.map_or(Phase::BetweenTurns, Phase::Declaring);
    }

    /// What a game's own AI chooses, if the actor has one.
    fn ask_custom_choice(&mut self, actor: ActorId) -> Action {
        let Some(ai) = &self.definition[actor].blueprint.ai.custom else {
            return Action::Auto(actor);
        };
        let (view, dice, _) = self.parts();
        let code = match view.validate_for_actor(&ai(view, actor, dice)) {
            Ok(action) if action.actor() == Some(actor) => return action,
            Ok(_) => "not_your_turn",
            Err(refusal) => refusal.code(),
        };
        self.emit(EventKind::AiRefused { actor, code });
        Action::Pass(actor)
    }

    pub(crate) fn choose_by_rules(&mut self, actor: ActorId) {
        self.with_plan(|engine, plan| {
            let (view, dice, scratch) = engine.parts();
            view.planner(actor, dice, &mut scratch.scoring)
                .for_declaring()
                .fill_within_reach(plan, &mut scratch.paths);
            let whole = match plan.intent {
                Some(Intent::Wait) => Chosen::Wait,
                Some(Intent::Flee) => Chosen::Flee,
                Some(Intent::CallForHelp) => Chosen::CallForHelp,
                Some(Intent::Swap(with)) => Chosen::Swap(with),
                Some(Intent::Capture(target, bonus)) => Chosen::Capture(target, bonus),
                None if plan.steps.is_empty() => Chosen::Roam,
                None => {
                    for step in &plan.steps {
                        engine.choose_skill(actor, step.slot, &plan.targets[step.targets.clone()]);
                    }
                    return;
                }
            };
            engine.state.add_to_choice(actor, whole);
        });
    }

    /// A skill that finds its own targets does so when it is used.
    pub(super) fn choose_skill(&mut self, actor: ActorId, slot: usize, targets: &[ActorId]) {
        let skill = &self.definition.skill_slot(actor, slot).skill;
        self.state.add_to_choice(actor, Chosen::Skill(skill.id));
        for &target in targets
            .iter()
            .take_while(|_| skill.aim.mode == TargetMode::Single)
        {
            self.state.add_to_choice(actor, Chosen::Target(target));
        }
    }

    /// Has what was aimed at one actor go to another who has been swapped in for it.
    #[inline(never)]
    pub(super) fn follow_swap(&mut self, outgoing: ActorId, incoming: ActorId) {
        let follows = self
            .definition
            .declared()
            .is_some_and(|rules| rules.follows_swaps);
        for (_, part) in self.state.choices.iter_mut().take_while(|_| follows) {
            if let Chosen::Target(target) | Chosen::Capture(target, _) = part
                && *target == outgoing
            {
                *target = incoming;
            }
        }
    }

    /// Plays the open turn if something was chosen for it, and says whether it did.
    #[inline(always)]
    pub(super) fn plays_as_chosen(&mut self, actor: ActorId) -> bool {
        !self.state.choices.is_empty() && self.aside().play_choice(actor)
    }

    #[inline(never)]
    fn play_choice(&mut self, actor: ActorId) -> bool {
        let parts = self.state.choice_range(actor);
        let first = self.state.choices[parts.clone()].first().map(|part| part.1);
        let is_due = self.state.order.stage == RoundStage::Acting && !self.state.has_arrivals_due();
        let Some(first) = first.filter(|_| is_due) else {
            return false;
        };
        self.with_plan(|engine, plan| {
            let view = engine.view();
            let (intent, lost) = match first {
                Chosen::Swap(with) => (
                    view.check_swap(actor, with)
                        .ok()
                        .map(|()| Intent::Swap(with)),
                    None,
                ),
                Chosen::Capture(target, bonus) => {
                    let is_open = view.check_capture(actor, target).is_ok();
                    (
                        is_open.then_some(Intent::Capture(target, bonus)),
                        Some(target),
                    )
                }
                Chosen::Flee => ((!view.is_trapped(actor)).then_some(Intent::Flee), None),
                Chosen::CallForHelp => (Some(Intent::CallForHelp), None),
                Chosen::Wait => (Some(Intent::Wait), None),
                _ => (None, None),
            };
            let way = match first {
                Chosen::Move(to) => view.check_move(actor, to.to_point()).ok(),
                _ => None,
            };
            (plan.intent, plan.was_chosen) = (intent, true);
            engine.plan_chosen_skills(actor, parts.clone(), plan);
            engine.state.drop_parts(parts);
            match (first, way) {
                (Chosen::Pass, _) => return engine.pass(actor),
                (_, Some((to, cost))) => engine.walk_commanded(actor, to, cost),
                _ if first == Chosen::Roam || intent.is_some() || !plan.steps.is_empty() => {
                    return engine.carry_out(actor, plan);
                }
                (Chosen::Skill(_), _) => {}
                _ => engine.emit(EventKind::ChoiceFailed {
                    actor,
                    skill: None,
                    target: lost,
                }),
            }
            engine.end_turn(actor);
        });
        true
    }

    /// `parts` is where its choice lies among all.
    #[inline(always)]
    fn plan_chosen_skills(&mut self, actor: ActorId, parts: Range<usize>, plan: &mut Plan) {
        let mut outlook = self.view().outlook(actor);
        for position in parts {
            let Chosen::Skill(skill) = self.state.choices[position].1 else {
                continue;
            };
            let (view, start) = (self.view(), plan.targets.len());
            let usable = self.definition.slot_of(actor, skill).and_then(|slot| {
                Some((
                    slot,
                    view.usable(view.found(actor), slot, outlook.after(&plan.steps))
                        .ok()?,
                ))
            });
            let mut lost = None;
            if let Some((slot, fit @ (Fit::Use(time) | Fit::Charge(time)))) = usable {
                if fit == Fit::Use(time) {
                    lost = self.aim_as_chosen(actor, slot, position, &mut plan.targets);
                }
                if fit == Fit::Charge(time) || plan.targets.len() > start {
                    outlook.time = outlook.time.map(|left| left - time);
                    plan.steps.push(Step {
                        slot: slot.index,
                        fit,
                        aiming: None,
                        targets: start..plan.targets.len(),
                    });
                    continue;
                }
            }
            self.emit(EventKind::ChoiceFailed {
                actor,
                skill: Some(skill),
                target: lost,
            });
        }
    }

    /// Adds the targets of the skill at this `position` among the choices, as things now stand. Gives one that was lost.
    #[inline(always)]
    fn aim_as_chosen(
        &mut self,
        actor: ActorId,
        slot: &SkillSlot,
        position: usize,
        all: &mut Vec<ActorId>,
    ) -> Option<ActorId> {
        let (policy, skill, start) = (
            self.definition.encounter.schedule.lost_target()?,
            &*slot.skill,
            all.len(),
        );
        let (view, dice, _) = self.parts();
        let is_open = |&target: &ActorId| view.is_still_open(actor, skill, target);
        if skill.aim.mode != TargetMode::Single {
            for entry in &view.state.order.entries {
                if !entry.is_extra
                    && view.is_valid_target(actor, skill.aim, entry.actor)
                    && view.may_choose(actor, skill, entry.actor)
                {
                    all.push(entry.actor);
                }
            }
            return None;
        }
        if let Some(taunter) = view.binding_taunter(actor, skill) {
            all.push(taunter);
            return None;
        }
        let named =
            view.state.choices[position + 1..]
                .iter()
                .map_while(|&(own, part)| match part {
                    Chosen::Target(target) if own == actor => Some(target),
                    _ => None,
                });
        let mut count = 0;
        for target in named.clone() {
            count += 1;
            if is_open(&target) {
                all.push(target);
            }
        }
        if count > 0 && all.len() == start + count {
            return None;
        }
        let mut lost = named.clone().filter(|target| !is_open(target)).map(Some);
        let first_lost = lost.clone().next().flatten();
        // A charge that has been completed meanwhile was aimed at nobody.
        let mut unnamed = named.clone().next().is_none().then_some(None);
        while let Some(gone) = lost
            .next()
            .or(unnamed.take())
            .filter(|_| policy != LostTarget::Fail)
        {
            let mut others = view.state.actors().filter(|&other| {
                gone.is_none_or(|gone| {
                    view.state[gone].team == view.state[other].team
                        || !skill.aim.group.overlaps(view.relation(actor, gone))
                }) && view.is_valid_target(actor, skill.aim, other)
                    && view.may_choose(actor, skill, other)
                    && !all[start..].contains(&other)
            });
            let drawn = match (policy, others.clone().count() as u32) {
                (LostTarget::Random, count @ 2..) => dice.roll(count),
                _ => 0,
            };
            let other = others.nth(drawn as usize);
            all.extend(other);
        }
        first_lost
    }
}
