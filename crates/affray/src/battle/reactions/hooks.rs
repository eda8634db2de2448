//! Runs a game's hooks, and is what they act through.

use std::any::Any;

use super::dispatch::Due;
use crate::battle::dice::Luck;
use crate::battle::effects::Hit;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, TriggerEvent};
use crate::battle::{Cause, Command, CommandError, EventKind, View};
use crate::extension::{HookPoint, Indexed, Moment, StatRead, slot_of};
use crate::limits;
use crate::pack::tables::points::Point;
use crate::pack::{Has, Timing};

/// The battle, as a hook or a custom effect may read and change it.
///
/// Changes set off other hooks. Such a chain is cut, with a `chain_cut` event, at
/// [`limits::CHAIN_DEPTH`] or [`limits::CHAIN_LENGTH`].
///
/// ```
/// use affray::extension::{Extensions, Hooks, TurnEnd};
/// use affray::{Battle, Ruleset, pack::Source};
///
/// let fumes = Hooks::new().on(|context, end: &mut TurnEnd| context.damage(end.actor, end.actor, 5));
/// let source = Source::from_path("examples/cellar.toml")?.set("actors.dog.hooks=['fumes']");
/// let rules = Ruleset::compile_with(&source, &Extensions::new().hooks("fumes", fumes))?;
///
/// let mut battle = Battle::start(&rules, "cellar", 7, &mut ())?;
/// battle.step_turn(&mut ());
/// assert_eq!(battle.actor("dog").unwrap().hp(), 35);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Context<'a> {
    engine: Engine<'a>,
    owner: Option<ActorId>,
}

impl Context<'_> {
    /// The battle as it is now.
    pub fn battle(&self) -> View<'_> {
        self.engine.view()
    }

    /// The actor whose `hooks` list or skill led here; `None` for the hooks of a pack or an encounter.
    pub fn owner(&self) -> Option<ActorId> {
        self.owner
    }

    /// Draws a number below `sides` from the battle's dice.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.engine.luck().1.roll(sides.max(1))
    }

    /// Has `actor` deal exactly this much to a standing `target`. Hooks see it; defenses do not.
    pub fn damage(&mut self, actor: ActorId, target: ActorId, amount: i64) {
        if self.can_touch(actor, target) {
            let skill = self.engine.scratch.cause.skill();
            self.engine
                .inflict(actor, skill, target, Hit::exactly(amount));
        }
    }

    /// Has `actor` restore up to this much HP to a standing `target`.
    pub fn heal(&mut self, actor: ActorId, target: ActorId, amount: i64) {
        if self.can_touch(actor, target) {
            self.engine.restore(
                actor,
                self.engine.scratch.cause.skill(),
                target,
                amount.clamp(0, limits::AMOUNT),
            );
        }
    }

    fn can_touch(&self, actor: ActorId, target: ActorId) -> bool {
        let battle = self.battle();
        battle.actor(actor).is_some()
            && battle
                .actor(target)
                .is_some_and(|target| target.is_standing())
    }

    /// Gives one of the host's commands, such as `apply_status` or `join`. Joining, leaving and ending
    /// the battle wait until the running action has been settled.
    ///
    /// # Errors
    /// When it is not legal, or is a command that an actor gives on its turn.
    pub fn command(&mut self, command: &Command) -> Result<(), CommandError> {
        let action = self.battle().validate_for_host(command)?;
        self.engine.apply_host_command(action);
        Ok(())
    }

    /// Stores a number in the battle; see [`View::variable`].
    pub fn set_variable(&mut self, name: &str, value: i64) {
        self.engine.set_variable(None, name, value);
    }

    /// Stores a number on an actor; see [`ActorView::variable`](crate::ActorView::variable).
    pub fn set_actor_variable(&mut self, actor: ActorId, name: &str, value: i64) {
        if self.battle().actor(actor).is_some() {
            self.engine.set_variable(Some(actor), name, value);
        }
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn is_hooked<P: HookPoint>(&self) -> bool {
        self.definition.hooked_points >> <P as Indexed>::INDEX & 1 == 1
    }

    /// Runs the hooks of one point, and gives it back as they left it; `None` when it has no hooks.
    #[inline(always)]
    pub(crate) fn hook<P: HookPoint>(&mut self, describe: impl FnOnce(View) -> P) -> Option<P> {
        if !self.is_hooked::<P>() {
            return None;
        }
        Some(self.aside().run_point(describe))
    }

    #[cold]
    #[inline(never)]
    fn run_point<P: HookPoint>(&mut self, describe: impl FnOnce(View) -> P) -> P {
        let mut point = describe(self.view());
        self.run_hooks(<P as Indexed>::INDEX, point.subject(), &mut point);
        point
    }

    #[cold]
    pub(super) fn run_moment_hooks(&mut self, due: Due, timing: Timing, event: &mut TriggerEvent) {
        let subject = (!event.point.has(Has::EVERYONE)).then_some(due.subject);
        let amount = match event.point {
            Point::Damage | Point::Critical => self.view().whole_damage(event.amount),
            _ => event.amount.round(),
        };
        let mut moment = Moment::new(event, due.on, subject, amount, self.state.round);
        self.run_hooks(slot_of(due.on, timing), subject, &mut moment);
        let may = |edit| timing == Timing::Before && event.point.has(edit);
        let (may_change, may_redirect) =
            (may(Has::CHANGE), may(Has::REDIRECT) && !event.is_redirected);
        event.is_cancelled =
            moment.cancelled && (may(Has::CANCEL) || event.point == Point::TurnStart);
        if may_change && moment.amount != amount {
            event.amount = moment.amount.clamp(-limits::AMOUNT, limits::AMOUNT).into();
        }
        if may_redirect
            && moment.target != event.target
            && self
                .view()
                .actor(moment.target)
                .is_some_and(|new| new.is_standing())
        {
            (event.target, event.is_redirected) = (moment.target, true);
        }
    }

    fn run_hooks(&mut self, index: usize, subject: Option<ActorId>, point: &mut dyn Any) {
        let definition = self.definition;
        for handler in definition.encounter.hooks.at(index) {
            self.react(Cause::Hook, None, |context| handler(context, point));
        }
        let owners = subject.map_or(0..self.state.fighters.len() as u16, |actor| {
            actor.0..actor.0 + 1
        });
        for owner in owners.map(ActorId) {
            for handler in definition[owner].blueprint.hooks.at(index) {
                if subject.is_some() || self.state[owner].is_standing() {
                    self.react(Cause::Hook, Some(owner), |context| handler(context, point));
                }
            }
        }
    }

    /// Runs a game's own code as one link of a chain of reactions.
    pub(crate) fn react(
        &mut self,
        cause: Cause,
        owner: Option<ActorId>,
        code: impl FnOnce(&mut Context),
    ) {
        if let Some(outer) = self.begin_reaction(cause) {
            code(&mut Context {
                engine: self.aside(),
                owner,
            });
            self.end_reaction(outer);
        }
    }

    /// Adds a link to the chain of reactions, unless that has grown too deep or too long or the battle is over.
    /// Gives the cause until now, for [`end_reaction`](Self::end_reaction).
    #[inline(always)]
    pub(crate) fn begin_reaction(&mut self, cause: Cause) -> Option<Cause> {
        let scratch = &mut *self.scratch;
        if scratch.chain_depth == 0 {
            scratch.chain_length = 0;
        }
        if scratch.chain_length > limits::CHAIN_LENGTH || self.state.phase.is_over() {
            return None;
        }
        if scratch.chain_depth == limits::CHAIN_DEPTH
            || scratch.chain_length == limits::CHAIN_LENGTH
        {
            scratch.chain_length = limits::CHAIN_LENGTH + 1;
            self.emit(EventKind::ChainCut {});
            return None;
        }
        scratch.chain_length += 1;
        scratch.chain_depth += 1;
        Some(std::mem::replace(&mut scratch.cause, cause))
    }

    #[inline(always)]
    pub(crate) fn end_reaction(&mut self, outer: Cause) {
        self.scratch.cause = outer;
        self.scratch.chain_depth -= 1;
    }

    /// Has no hook or trigger run from here on, as in a chain that has been cut.
    pub(crate) fn stop_reactions(&mut self) {
        (self.scratch.chain_depth, self.scratch.chain_length) = (1, limits::CHAIN_LENGTH + 1);
    }

    /// Whether the reaction that is running belongs to a chain that has been cut, and so must stop.
    #[inline(always)]
    pub(crate) fn is_chain_cut(&self) -> bool {
        self.scratch.chain_depth > 0 && self.scratch.chain_length > limits::CHAIN_LENGTH
    }

    pub(crate) fn set_variable(&mut self, owner: Option<ActorId>, name: &str, value: i64) {
        if !self.state.variables.set(owner, name, value) {
            return;
        }
        self.keep_all_up();
        if self.is_hooked::<StatRead>() {
            let affected = self
                .state
                .actors()
                .filter(|&actor| owner.is_none_or(|owner| owner == actor));
            affected.for_each(|actor| self.refresh_stats(actor));
        }
    }
}
