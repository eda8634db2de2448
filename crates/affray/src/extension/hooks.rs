//! Hooks, indexed by the point at which they run.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Context, Moment};
use crate::pack::{Occasion, Timing};

pub(crate) type Handler = Arc<dyn Fn(&mut Context, &mut dyn Any) + Send + Sync>;

/// Where the hooks of an occasion are kept.
#[inline(always)]
pub(crate) const fn slot_of(on: Occasion, timing: Timing) -> usize {
    2 * on as usize + timing as usize
}

pub(crate) mod sealed {
    pub trait Point: 'static {
        const INDEX: usize;

        /// The actor whose own hooks run too; `None` stands for everyone standing.
        fn subject(&self) -> Option<crate::ActorId> {
            None
        }

        /// Finds itself in what the engine passes to the hooks at its index.
        fn show(point: &mut dyn std::any::Any, hook: &mut dyn FnMut(&mut Self))
        where
            Self: Sized,
        {
            point.downcast_mut().into_iter().for_each(hook);
        }
    }
}

/// A moment at which hooks run. Its fields say what is happening; the docs name those that a hook may change.
pub trait HookPoint: sealed::Point {}

/// Functions that run at points of a battle. Those of the pack run first, then the encounter's, then
/// those of the actor that the point is about.
#[derive(Clone, Default)]
pub struct Hooks(Vec<(usize, Handler)>);

impl Hooks {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one. The type of its second argument says when it runs.
    #[must_use]
    pub fn on<P: HookPoint>(
        mut self,
        hook: impl Fn(&mut Context, &mut P) + Send + Sync + 'static,
    ) -> Self {
        let handler = move |context: &mut Context, point: &mut dyn Any| {
            P::show(point, &mut |point| hook(context, point));
        };
        self.0.push((P::INDEX, Arc::new(handler)));
        self
    }

    /// Adds one that runs where a trigger with this `before` would, and may edit what it could.
    #[must_use]
    pub fn before(
        self,
        on: Occasion,
        hook: impl Fn(&mut Context, &mut Moment) + Send + Sync + 'static,
    ) -> Self {
        self.at(slot_of(on, Timing::Before), hook)
    }

    /// Adds one that runs where a trigger with this `on` would.
    #[must_use]
    pub fn after(
        self,
        on: Occasion,
        hook: impl Fn(&mut Context, &Moment) + Send + Sync + 'static,
    ) -> Self {
        self.at(slot_of(on, Timing::After), move |context, moment| {
            hook(context, moment)
        })
    }

    fn at(
        mut self,
        slot: usize,
        hook: impl Fn(&mut Context, &mut Moment) + Send + Sync + 'static,
    ) -> Self {
        let handler = move |context: &mut Context, point: &mut dyn Any| {
            point
                .downcast_mut()
                .into_iter()
                .for_each(|moment| hook(context, moment))
        };
        self.0.push((slot, Arc::new(handler)));
        self
    }
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hooks")
            .field("count", &self.0.len())
            .finish()
    }
}

#[derive(Default)]
pub(crate) struct HookTable(Vec<Vec<Handler>>);

impl HookTable {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, point: usize) -> &[Handler] {
        self.0.get(point).map_or(&[], Vec::as_slice)
    }

    /// A bit for each point that has a hook.
    pub fn points(&self) -> u128 {
        (0..)
            .zip(&self.0)
            .map(|(point, handlers)| u128::from(!handlers.is_empty()) << point)
            .sum()
    }

    pub fn append(&mut self, later: Self) {
        for (point, handlers) in later.0.into_iter().enumerate() {
            handlers
                .into_iter()
                .for_each(|handler| self.push(point, handler));
        }
    }

    fn push(&mut self, point: usize, handler: Handler) {
        self.0.resize_with(self.0.len().max(point + 1), Vec::new);
        self.0[point].push(handler);
    }
}

impl FromIterator<Hooks> for HookTable {
    fn from_iter<I: IntoIterator<Item = Hooks>>(all: I) -> Self {
        let mut table = Self::default();
        (all.into_iter().flat_map(|hooks| hooks.0))
            .for_each(|(point, handler)| table.push(point, handler));
        table
    }
}
