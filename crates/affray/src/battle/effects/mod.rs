//! Using a skill: its targets, the roll to hit each, its effects, and what it costs.

mod amount;
mod health;
mod list;
mod live;
mod removal;
mod special;
mod stats;
mod statuses;
mod supplies;
mod ticks;
mod to_hit;

pub(crate) use amount::Hit;
pub(crate) use health::OF_HP;

use std::hint::cold_path;

use super::engine::{Audience, Case, Engine};
use super::state::{ActorId, Detail, HitFacts, TriggerEvent};
use super::view::{View, is_in_state};
use super::{Cause, EventKind};
use crate::battle::dice::Luck;
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{Role, TargetState};
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::skill::Skill;
use crate::ruleset::skill::effect::Operation;
use crate::ruleset::skill::rolls::Roll;
use crate::ruleset::{ItemIndex, SkillId};

/// What may answer a plain skill on its user's side, and on its target's.
const OF_USER: Extras = Extras::all([
    Extras::INTERFERING
        .of_role(Role::Actor)
        .without(Extras::of([Point::HpChanged])),
    Extras::of([Point::StatusRoll, Point::HitDealt, Point::DownedOther]),
    Extras::ALWAYS_HITS,
    Extras::INTERRUPTED,
]);
const OF_TARGET: Extras = Extras::all([
    Extras::INTERFERING.of_role(Role::Target),
    Extras::of([Point::HitTaken]),
    Extras::DEFENSES,
    OF_HP,
]);

const RARE: Extras = Extras::all([
    Extras::INTERFERING,
    Extras::UNDYING,
    Extras::ALWAYS_HITS,
    Extras::INTERRUPTED,
]);

impl View<'_> {
    #[inline(always)]
    fn case(self, user: ActorId, target: ActorId) -> Case {
        Case::with(self.state[user].extras | self.state[target].extras)
    }

    /// Whether a reaction has stunned the actor in the middle of its turn.
    #[inline(always)]
    pub(super) fn is_interrupted(self, actor: ActorId) -> bool {
        self.state[actor].is_interrupted && self.is_prevented(actor)
    }
}

impl Engine<'_> {
    /// Uses a skill and pays for it.
    #[inline(never)]
    pub(super) fn use_skill_on(&mut self, actor: ActorId, slot: &SkillSlot, targets: &[ActorId]) {
        let bill = self.open_bill(actor, slot);
        match self.audience {
            Audience::Forecast(_) => self.use_any_skill(actor, slot, targets),
            _ => self.use_skill(actor, slot, targets),
        }
        if let Some(bill) = bill {
            self.settle_bill(actor, slot, bill);
        }
    }

    /// For an actor who is standing, by its own choice. The caller then has it [`pay`](Self::pay).
    #[inline(always)]
    pub(super) fn use_skill(&mut self, actor: ActorId, slot: &SkillSlot, targets: &[ActorId]) {
        let skill = &*slot.skill;
        if !skill.is_plain {
            cold_path();
            return self.aside().use_any_skill(actor, slot, targets);
        }
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        self.set_cause(Cause::Skill(skill.id), Case::PLAIN);
        for &target in targets {
            let (user, aimed_at) = (&self.state[actor], &self.state[target]);
            if user.extras.any(OF_USER) || aimed_at.extras.any(OF_TARGET) {
                cold_path();
                self.aside().reach_answered(actor, skill, target);
            } else {
                self.reach(actor, skill, target, true, Case::PLAIN);
            }
        }
        self.set_cause(Cause::Rules, Case::PLAIN);
    }

    /// A plain skill, where someone has more to say to it.
    #[inline(never)]
    fn reach_answered(&mut self, actor: ActorId, skill: &Skill, target: ActorId) {
        let outer = std::mem::replace(&mut self.scratch.cause, Cause::Skill(skill.id));
        let extras = self.state[actor].extras.without(Extras::HIT_TRIGGERS);
        if extras.any(OF_USER)
            || self.state[target]
                .extras
                .without(Extras::HIT_TRIGGERS)
                .any(OF_TARGET)
        {
            self.reach_any(actor, skill, target, true);
        } else {
            self.specialized(
                #[inline(always)]
                |engine| engine.reach(actor, skill, target, true, Case::ANSWERED),
            );
        }
        (self.scratch.cause, self.state.context.damage) = (outer, 0);
    }

    #[inline(never)]
    fn use_any_skill(&mut self, actor: ActorId, slot: &SkillSlot, targets: &[ActorId]) {
        let skill = &*slot.skill;
        if let Some(item) = slot.item() {
            return self.use_item(actor, skill, item, targets);
        }
        self.emit(EventKind::SkillUsed {
            actor,
            skill: skill.id,
        });
        self.set_cause(Cause::Skill(skill.id), Case::ANY);
        self.perform_skill(actor, skill, targets, true);
        self.state.context.damage = 0;
        self.set_cause(Cause::Rules, Case::ANY);
    }

    #[inline(never)]
    fn use_item(&mut self, actor: ActorId, skill: &Skill, item: ItemIndex, targets: &[ActorId]) {
        let Some(position) = self.state.stock_position(self.state[actor].team, item) else {
            return;
        };
        let left = self.state.stock[position].1.saturating_sub(1);
        self.state.stock[position].1 = left;
        self.emit(EventKind::ItemUsed {
            actor,
            item: skill.id,
            left,
        });
        self.because(Cause::Item(skill.id), |engine| {
            engine.keep_all_up();
            engine.perform_skill(actor, skill, targets, true)
        });
        self.state.context.damage = 0;
    }

    /// What a skill does, whoever pays for it. Unless it `can_be_stopped`, it goes on whatever becomes of the actor.
    #[inline(always)]
    pub(super) fn perform_skill(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        targets: &[ActorId],
        can_be_stopped: bool,
    ) {
        if skill.is_elaborate {
            return self
                .aside()
                .perform_elaborate(actor, skill, targets, can_be_stopped);
        }
        for &target in targets {
            self.reach_any(actor, skill, target, can_be_stopped);
        }
        if !skill.own_effects.is_empty() {
            self.aside()
                .take_own_effects(actor, skill, targets, can_be_stopped);
        }
    }

    /// The same with its rolls, picks and repeats, and with its traits on its user meanwhile.
    #[inline(never)]
    fn perform_elaborate(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        targets: &[ActorId],
        can_be_stopped: bool,
    ) {
        let (outer, rolled) = (self.state[actor].using, self.state.rolls.len());
        if skill.traits.is_some() {
            self.set_using(actor, Some(skill.id));
        }
        self.roll_all(
            &skill.rolls,
            actor,
            targets.first().copied().unwrap_or(actor),
            false,
        );
        let for_all = self.state.rolls.len();
        let repeats = self
            .quantity(
                &skill.repeats,
                actor,
                targets.first().copied().unwrap_or(actor),
            )
            .clamp(1, limits::HITS) as u32;
        let count = match (&skill.picks, targets) {
            (Some(picks), &[first, ..]) => self.up_to(limits::HITS, picks, actor, first) as usize,
            _ => targets.len(),
        };
        let (strikes_left, mut target) = (self.state.context.strikes_left, actor);
        for strike in 0..count as u32 * repeats {
            self.state.rolls.truncate(for_all);
            // Two runs of a forecast are alike only with as many to come.
            self.state.context.strikes_left = count as u32 * repeats - strike;
            let is_new = strike % repeats == 0;
            if self.is_stopped(actor, can_be_stopped)
                || strike > 0
                    && (self.pause_for_forecast([
                        usize::MAX,
                        0,
                        if is_new { 0 } else { target.index() },
                    ]) || self.is_cut_short())
            {
                break;
            }
            if is_new {
                target = if skill.picks.is_some() {
                    self.pick(actor, targets)
                } else {
                    targets[(strike / repeats) as usize]
                };
            }
            if is_in_state(self.state[target].place, skill.aim.state) {
                if !skill.target_rolls.is_empty() {
                    self.roll_all(&skill.target_rolls, actor, target, true);
                }
                self.reach_any(actor, skill, target, can_be_stopped);
            }
        }
        self.state.context.strikes_left = strikes_left;
        if !skill.own_effects.is_empty() {
            self.take_own_effects(actor, skill, targets, can_be_stopped);
        }
        self.state.rolls.truncate(rolled);
        if skill.traits.is_some() {
            self.set_using(actor, outer);
        }
    }

    /// One of some targets, at random.
    fn pick(&mut self, actor: ActorId, among: &[ActorId]) -> ActorId {
        const HEAVIEST: i64 = i32::MAX as i64 / limits::ACTORS as i64;
        let (view, mut luck) = self.luck();
        let (&[ref earlier @ .., last], Some(formula)) =
            (among, &view.definition.rules().settings.pick_weight)
        else {
            return among[if among.len() > 1 {
                luck.roll(among.len() as u32) as usize
            } else {
                0
            }];
        };
        let weight = |target| {
            view.evaluate_apart(formula, actor, target, None)
                .round()
                .clamp(0, HEAVIEST) as u32
        };
        // Each in turn may take the place of the one so far, which a forecast can follow.
        let (mut picked, mut total) = (last, if earlier.is_empty() { 0 } else { weight(last) });
        for &target in earlier {
            let own = weight(target);
            total += own;
            if own > 0 && luck.lands_among(own as i32, total) {
                picked = target;
            }
        }
        picked
    }

    fn set_using(&mut self, actor: ActorId, skill: Option<SkillId>) {
        let earlier = std::mem::replace(&mut self.state[actor].using, skill);
        let changed =
            [earlier, skill].map(|own| self.definition.rules().skill(own?)?.traits.as_deref());
        changed[1]
            .into_iter()
            .for_each(|traits| self.state.spread(traits.broadcast));
        self.refresh_extras(actor);
        changed
            .into_iter()
            .flatten()
            .for_each(|traits| self.refresh_modified(actor, traits));
        self.keep_up(actor);
    }

    #[inline(never)]
    pub(super) fn roll_all(
        &mut self,
        rolls: &[Roll],
        actor: ActorId,
        target: ActorId,
        is_per_target: bool,
    ) {
        for roll in rolls {
            let value = self.evaluate(&roll.formula, actor, target);
            self.state.rolls.push((roll.number, value));
            if roll.is_thrown && self.is_listening() {
                self.emit(EventKind::Rolled {
                    actor,
                    target: is_per_target.then_some(target),
                    name: roll.name.clone(),
                    value: value.scaled(10_000) as f64 / 10_000.0,
                });
            }
        }
    }

    /// Neither case is inlined: in a loop, which mostly runs once, it would first load all that it might need.
    #[inline(always)]
    fn reach_any(&mut self, actor: ActorId, skill: &Skill, target: ActorId, can_be_stopped: bool) {
        let extras = self.state[actor].extras | self.state[target].extras;
        match self.audience {
            Audience::Nobody if !extras.any(RARE) => {
                self.reach_unheard(actor, skill, target, can_be_stopped, extras)
            }
            _ => self.reach_in_full(actor, skill, target, can_be_stopped),
        }
    }

    #[inline(never)]
    fn reach_unheard(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
        can_be_stopped: bool,
        extras: Extras,
    ) {
        let mut engine = Engine {
            audience: Audience::Nobody,
            ..self.aside()
        };
        engine.reach(
            actor,
            skill,
            target,
            can_be_stopped,
            Case::with(extras.without(RARE)),
        );
    }

    #[inline(never)]
    fn reach_in_full(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
        can_be_stopped: bool,
    ) {
        self.reach(
            actor,
            skill,
            target,
            can_be_stopped,
            self.view().case(actor, target),
        );
    }

    #[inline(never)]
    fn apply_any_effect(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        operation: &Operation,
        target: ActorId,
    ) {
        let extras = self.state[actor].extras | self.state[target].extras;
        match self.audience {
            Audience::Nobody if !extras.any(RARE) => Engine {
                audience: Audience::Nobody,
                ..self.aside()
            }
            .apply_effect(
                actor,
                skill,
                operation,
                target,
                Case::with(extras.without(RARE)),
            ),
            _ => self.apply_effect(actor, skill, operation, target, Case::with(extras)),
        }
    }

    /// What a skill does to one target.
    #[inline(always)]
    fn reach(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        mut target: ActorId,
        can_be_stopped: bool,
        mut case: Case,
    ) {
        let state = if case.is_plain() {
            TargetState::Standing
        } else {
            skill.aim.state
        };
        // An earlier target's fate may have reached this one.
        if !is_in_state(self.state[target].place, state)
            || !case.is_plain() && self.is_chain_cut()
            || case.has(Extras::INTERRUPTED) && self.is_stopped(actor, can_be_stopped)
        {
            return;
        }
        let is_named = !case.is_plain() && skill.id.named().is_some();
        let is_targeting = is_named && case.has(Extras::hearing(Point::Targeting));
        if is_named {
            self.state.context.hit = HitFacts {
                target,
                kind: skill.kind,
                ..HitFacts::default()
            };
        }
        if is_targeting {
            let Some(reached) = self
                .aside()
                .before_targeting(actor, skill, target, can_be_stopped)
            else {
                return;
            };
            (target, case) = (reached, Case::ANY);
        }
        let (is_hit, dealt) = (
            self.roll_to_hit(actor, skill, target, case),
            self.state.context.damage,
        );
        if !case.is_plain() {
            self.note_for_forecast(target, is_hit);
        }
        if is_named {
            self.state.context.hit.is_missed = !is_hit;
        }
        match &*skill.effects {
            _ if !is_hit => {}
            // Most skills are one effect that happens once. Only an answer to the roll can have stopped that.
            [only, ..] if case.is_plain() || skill.is_single && !case.has(to_hit::AT_ROLL) => {
                self.apply_effect(actor, skill, &only.operation, target, case);
                self.apply_statuses(actor, skill.id, &only.applies, target, case);
            }
            effects if !case.is_plain() => {
                self.aside()
                    .take_effects(actor, skill, effects, target, can_be_stopped)
            }
            _ => {}
        }
        if is_targeting {
            self.state.context.reflector = None;
        }
        if is_targeting && !self.state.context.is_muted {
            let context = &self.state.context;
            self.after(
                TriggerEvent::between(Point::Targeting, actor, target, skill.id)
                    .with(context.damage - dealt, Detail::Hit(context.hit)),
            );
        }
    }

    /// Whom the skill comes to, if anyone.
    #[inline(never)]
    fn before_targeting(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        target: ActorId,
        can_be_stopped: bool,
    ) -> Option<ActorId> {
        let mut event = TriggerEvent::between(Point::Targeting, actor, target, skill.id)
            .with(0, Detail::Hit(self.state.context.hit));
        let goes_on = self.before(&mut event)
            && !self.is_stopped(actor, can_be_stopped)
            && is_in_state(self.state[event.target].place, skill.aim.state);
        self.state.context.hit.target = event.target;
        let is_ally = |other: ActorId| self.state[other].team == self.state[actor].team;
        self.state.context.reflector = event
            .redirected_by
            .filter(|&by| goes_on && is_ally(event.target) && !is_ally(by));
        goes_on.then_some(event.target)
    }

    /// Whether a reaction has put an end to the skill that the actor is using.
    #[inline(always)]
    fn is_stopped(&self, actor: ActorId, can_be_stopped: bool) -> bool {
        let fighter = &self.state[actor];
        self.is_chain_cut()
            || fighter.extras.any(Extras::INTERRUPTED)
                && can_be_stopped
                && (fighter.was_felled && !fighter.is_standing()
                    || self.view().is_interrupted(actor))
    }

    #[inline(always)]
    fn apply_effect(
        &mut self,
        actor: ActorId,
        skill: &Skill,
        operation: &Operation,
        target: ActorId,
        case: Case,
    ) {
        let is_standing = case.is_plain() || self.state[target].is_standing();
        match operation {
            Operation::Damage(damage) if is_standing => {
                self.damage(actor, skill, damage, target, case)
            }
            Operation::Heal(heal) if is_standing => {
                self.heal(actor, skill.id.named(), heal, target, case)
            }
            Operation::Special(special) if !case.is_plain() => {
                self.aside().apply_special(actor, skill, special, target)
            }
            _ => {}
        }
    }
}
