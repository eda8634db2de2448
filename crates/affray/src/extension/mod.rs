//! A game's own Rust code, registered by name so that a pack can use it.
//!
//! Extensions must keep no state and read no clock. What they need to remember goes into the
//! battle's variables, and their chance comes from its dice; then clones, saves and replays stay true.
//!
//! ```
//! use affray::extension::{BeforeReceiving, Extensions, Hooks};
//! use affray::{Ruleset, pack::Source};
//!
//! let extensions = Extensions::new().hooks(
//!     "stoneskin",
//!     Hooks::new().on(|_, hit: &mut BeforeReceiving| hit.amount = hit.amount.min(5)),
//! );
//! let pack = "actors.golem = { stats.max_hp = 50, hooks = ['stoneskin'] }";
//! let rules = Ruleset::compile_with(&Source::new().file("golem.toml", pack)?, &extensions)?;
//! # Ok::<(), affray::PackError>(())
//! ```

mod hooks;
mod moment;
mod points;

use std::fmt;
use std::sync::Arc;

pub(crate) use hooks::sealed::Point as Indexed;
pub use hooks::{HookPoint, Hooks};
pub(crate) use hooks::{HookTable, slot_of};
pub use moment::*;
pub use points::*;

pub use crate::battle::{Context, Dice};
use crate::pack::Map;
use crate::{ActorId, Command, SkillId, View};

pub(crate) type EffectFn = Arc<dyn Fn(&mut Context, &Hit) + Send + Sync>;
pub(crate) type FactorFn = Arc<dyn Fn(View, &Candidate) -> f64 + Send + Sync>;
pub(crate) type MotivatorFn = Arc<dyn Fn(View, ActorId) -> Vec<String> + Send + Sync>;
pub(crate) type SelectorFn = Arc<dyn Fn(View, &Selection, &mut Dice) -> Vec<SkillId> + Send + Sync>;
pub(crate) type AiFn = Arc<dyn Fn(View, ActorId, &mut Dice) -> Command + Send + Sync>;

/// One target that a custom effect has hit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// The user.
    pub actor: ActorId,
    /// The skill, whose `meta` may hold settings for the effect.
    pub skill: SkillId,
    /// The target.
    pub target: ActorId,
    /// The effect's `power`.
    pub power: i32,
}

/// One target that a custom factor is asked to value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// Who is choosing.
    pub actor: ActorId,
    /// The skill being aimed.
    pub skill: SkillId,
    /// The candidate.
    pub target: ActorId,
}

/// What a skill selector has to go on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Selection<'a> {
    /// Who is choosing.
    pub actor: ActorId,
    /// The round that the choice is for. For a preview of delays, it has only just begun.
    pub round: u32,
    /// What it is after, most wanted first.
    pub motives: &'a [String],
    /// Its skills that are enabled, off cooldown, affordable and under their use limit, as listed.
    pub available: &'a [SkillId],
}

/// The names that a game offers to its packs; see [`Ruleset::compile_with`](crate::Ruleset::compile_with).
#[derive(Clone, Default)]
pub struct Extensions {
    pub(crate) hooks: Map<Hooks>,
    pub(crate) effects: Map<EffectFn>,
    pub(crate) factors: Map<FactorFn>,
    pub(crate) motivators: Map<MotivatorFn>,
    pub(crate) selectors: Map<SelectorFn>,
    pub(crate) ais: Map<AiFn>,
}

impl Extensions {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Registers hooks for the `hooks` list of an actor, an encounter or the pack's `rules`.
    #[must_use]
    pub fn hooks(mut self, name: impl Into<String>, hooks: Hooks) -> Self {
        self.hooks.insert(name.into(), hooks);
        self
    }

    /// Registers the `handler` of a `custom` effect. It runs for each target hit.
    #[must_use]
    pub fn effect(
        mut self,
        name: impl Into<String>,
        effect: impl Fn(&mut Context, &Hit) + Send + Sync + 'static,
    ) -> Self {
        self.effects.insert(name.into(), Arc::new(effect));
        self
    }

    /// Registers a factor for targeting `weights`. A value that is not finite counts as 0. To get the
    /// same battle on every machine, use only `+`, `-`, `*`, `/` and `sqrt` on floats.
    #[must_use]
    pub fn factor(
        mut self,
        name: impl Into<String>,
        factor: impl Fn(View, &Candidate) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.factors.insert(name.into(), Arc::new(factor));
        self
    }

    /// Registers an `ai.motivator`, which gives an actor's motives, most wanted first.
    #[must_use]
    pub fn motivator(
        mut self,
        name: impl Into<String>,
        motivator: impl Fn(View, ActorId) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        self.motivators.insert(name.into(), Arc::new(motivator));
        self
    }

    /// Registers an `ai.selector`, which gives the skills that an actor wishes to use this turn. They
    /// are taken in order, as far as the turn's time allows.
    #[must_use]
    pub fn selector(
        mut self,
        name: impl Into<String>,
        selector: impl Fn(View, &Selection, &mut Dice) -> Vec<SkillId> + Send + Sync + 'static,
    ) -> Self {
        self.selectors.insert(name.into(), Arc::new(selector));
        self
    }

    /// Registers an `ai.custom`, which is asked for one command after another until the turn is over.
    /// `auto` hands the rest to the built-in AI; a refused command ends the turn with an `ai_refused` event.
    #[must_use]
    pub fn ai(
        mut self,
        name: impl Into<String>,
        ai: impl Fn(View, ActorId, &mut Dice) -> Command + Send + Sync + 'static,
    ) -> Self {
        self.ais.insert(name.into(), Arc::new(ai));
        self
    }

    /// Whether anything is registered under this name.
    #[cfg(feature = "toml")]
    pub(crate) fn has(&self, name: &str) -> bool {
        let Self {
            hooks,
            effects,
            factors,
            motivators,
            selectors,
            ais,
        } = self;
        hooks.contains_key(name)
            || effects.contains_key(name)
            || factors.contains_key(name)
            || motivators.contains_key(name)
            || selectors.contains_key(name)
            || ais.contains_key(name)
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Extensions").finish_non_exhaustive()
    }
}
