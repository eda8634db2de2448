//! The borrow through which a battle changes. Its methods are spread over the modules by subject.
//!
//! It is not generic, so the turn loop is compiled once, here, whoever listens to it.

use super::choice::Scoring;
use super::definition::BattleDefinition;
use super::dice::{Dice, Fate, Luck};
use super::forecast::Probe;
use super::reactions::dispatch::Due;
use super::seat::deliver_noting;
use super::setup::enlist::Newcomers;
use super::space::Paths;
use super::space::Survey;
use super::state::{ActorId, Site, State};
use super::turn::plan::Plan;
use super::view::View;
use super::{Cause, Event, EventKind, Sink};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::formula::{Formula, Ratio};
use crate::ruleset::space::aura::Aura;
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::stats::StatId;
use crate::ruleset::{ResourceId, SkillId, StatusId};

pub(crate) struct Engine<'a> {
    pub definition: &'a BattleDefinition,
    pub state: &'a mut State,
    pub dice: &'a mut Dice,
    pub scratch: &'a mut Scratch,
    pub audience: Audience<'a>,
}

/// Who sees what the engine does.
pub(crate) enum Audience<'a> {
    Nobody,
    Sink(&'a mut dyn Sink),
    Forecast(&'a mut Probe),
}

impl<'a> Audience<'a> {
    #[inline]
    pub fn of(sink: &'a mut dyn Sink, definition: &BattleDefinition) -> Self {
        if sink.is_listening() {
            Self::Sink(sink)
        } else if definition.has_secrets {
            // What is shown is noted from the events. A box of nothing takes no memory.
            Self::Sink(Box::leak(Box::new(())))
        } else {
            Self::Nobody
        }
    }
}

/// What a hit or a tick must allow for.
///
/// Code that takes this is inlined, so one source gives the general case, and the plain one with its questions
/// compiled away.
#[derive(Clone, Copy)]
pub(crate) struct Case {
    is_plain: bool,
    extras: Extras,
}

impl Case {
    /// It has no formula, and no hook, trigger or forecast has a say in it.
    pub const PLAIN: Self = Self {
        is_plain: true,
        extras: Extras::NONE,
    };
    /// The same, but that triggers may answer the hit.
    pub const ANSWERED: Self = Self {
        is_plain: true,
        extras: Extras::HIT_TRIGGERS,
    };
    pub const ANY: Self = Self::with(Extras::ALL);

    /// Any skill, among actors who have these extras between them.
    #[inline(always)]
    pub const fn with(extras: Extras) -> Self {
        // A hook can give an actor anything at any moment.
        let extras = if extras.any(Extras::HOOKS) {
            Extras::ALL
        } else {
            extras
        };
        Self {
            is_plain: false,
            extras,
        }
    }

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.is_plain
    }

    #[inline(always)]
    pub fn has(self, any_of: Extras) -> bool {
        self.extras.any(any_of)
    }
}

/// Working memory that is kept only to save allocating it again; a clone starts without it.
#[derive(Default)]
pub(crate) struct Scratch {
    lists: Vec<Vec<ActorId>>,
    pub plan: Option<Box<Plan>>,
    pub scoring: Scoring,
    pub paths: Paths,
    pub newcomers: Newcomers,
    /// The swaps and captures so far, where the definition asks for them.
    pub roster_changes: Vec<EventKind>,
    pub due: Vec<Due>,
    /// Each with who brought its downing about.
    pub fallen: Vec<(Due, Option<ActorId>)>,
    /// The triggers that are running, by their positions.
    pub firing: Vec<(Site, u32)>,
    /// Stacks, on which each caller keeps what it has to come back to.
    pub sites: Vec<Site>,
    pub stats: Vec<StatId>,
    pub bills: Vec<(ResourceId, i32)>,
    pub points: Vec<Spot>,
    pub way: Vec<Spot>,
    /// Each with its bearer.
    pub auras: Vec<(ActorId, Aura)>,
    /// Whether statuses are being brought in line with where everyone stands, and then whether that must be done again.
    pub zoning: Option<bool>,
    pub survey: Option<Box<Survey>>,
    /// The actor whose turn is beginning, and the statuses that it has been given meanwhile, each with whether it is new.
    pub opening: Option<ActorId>,
    pub given_early: Vec<(StatusId, bool)>,
    /// Whether only the schedule is being run, to see who is next. It then draws no dice.
    pub is_preview: bool,
    /// How deep the running chain of reactions is, and how many it has had.
    pub chain_depth: u32,
    pub chain_length: u32,
    /// How many times in a row the answers to `between_turns` have had the battle pause for an arrival.
    pub restarts: u32,
    /// What the events of this moment are put down to.
    pub cause: Cause,
}

impl Engine<'_> {
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            definition: self.definition,
            state: self.state,
        }
    }

    /// Reads the battle while drawing its dice and using its working memory.
    #[inline(always)]
    pub fn parts(&mut self) -> (View<'_>, &mut Dice, &mut Scratch) {
        (
            View {
                definition: self.definition,
                state: self.state,
            },
            self.dice,
            self.scratch,
        )
    }

    /// Reads the battle while drawing for an effect.
    #[inline(always)]
    pub fn luck(&mut self) -> (View<'_>, Fate<'_>) {
        let view = View {
            definition: self.definition,
            state: self.state,
        };
        match &mut self.audience {
            Audience::Forecast(probe) => (view, Fate::Forecast(&mut probe.branches)),
            _ => (view, Fate::Dice(self.dice)),
        }
    }

    /// The same. No forecast is plain, so then these are the battle's dice.
    #[inline(always)]
    pub fn luck_for(&mut self, case: Case) -> (View<'_>, Fate<'_>) {
        if !case.is_plain() {
            return self.luck();
        }
        let (view, dice, _) = self.parts();
        (view, Fate::Dice(dice))
    }

    #[inline(always)]
    pub fn lands(&mut self, percent: i32) -> bool {
        self.luck().1.lands(percent)
    }

    /// With its dice thrown.
    pub fn evaluate(&mut self, formula: &Formula, user: ActorId, target: ActorId) -> Ratio {
        let (view, luck) = self.luck();
        view.evaluate_apart(formula, user, target, Some(luck))
    }

    /// Draws nothing when `spread` is 0.
    pub fn roll_up_to(&mut self, spread: u32) -> u32 {
        if spread > 0 {
            self.luck().1.roll(spread + 1)
        } else {
            0
        }
    }

    /// This engine for a shorter time. Code that is inlined into the turn loop makes its calls through this: the
    /// loop's own engine then never has its address taken, and so stays in registers.
    #[inline(always)]
    pub fn aside(&mut self) -> Engine<'_> {
        Engine {
            definition: self.definition,
            state: self.state,
            dice: self.dice,
            scratch: self.scratch,
            audience: match &mut self.audience {
                Audience::Nobody => Audience::Nobody,
                Audience::Sink(sink) => Audience::Sink(*sink),
                Audience::Forecast(probe) => Audience::Forecast(probe),
            },
        }
    }

    /// Runs inlined `work` on an engine in registers, and compiles it once more for when nobody listens.
    #[inline(always)]
    pub fn specialized(&mut self, work: impl Fn(&mut Engine)) {
        match self.audience {
            Audience::Nobody => work(&mut Engine {
                audience: Audience::Nobody,
                ..self.aside()
            }),
            _ => work(&mut self.aside()),
        }
    }

    /// Lends an empty list of actors.
    #[inline(always)]
    pub fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<ActorId>) -> T) -> T {
        let mut list = self.scratch.lists.pop().unwrap_or_default();
        list.clear();
        let result = work(self, &mut list);
        self.scratch.lists.push(list);
        result
    }

    /// Whether an event that is costly to build is wanted. A forecast needs none of those.
    #[inline(always)]
    pub fn is_listening(&self) -> bool {
        matches!(self.audience, Audience::Sink(_))
    }

    /// Whether the sink has had enough. The battle then ends when it is next settled.
    #[inline(always)]
    pub fn is_cut_short(&mut self) -> bool {
        let is_cut = match &mut self.audience {
            Audience::Sink(sink) => sink.has_had_enough(),
            _ => false,
        };
        if is_cut {
            (self.state.verdict, self.state.is_unsettled) = (Some(None), true);
            self.state.order.is_in_group = false;
        }
        is_cut
    }

    #[inline(always)]
    pub fn emit(&mut self, kind: EventKind) {
        match &mut self.audience {
            // This spares the optimiser from proving that dropping it does nothing.
            Audience::Nobody if !kind.owns_memory() => std::mem::forget(kind),
            Audience::Nobody => {}
            Audience::Sink(sink) => {
                std::hint::cold_path();
                let (definition, cause) = (self.definition, self.scratch.cause);
                if definition.has_secrets {
                    return deliver_noting(Event { kind, cause }, *sink, definition, self.state);
                }
                let state = &*self.state;
                sink.deliver(Event { kind, cause }, View { definition, state });
            }
            // As an event, so that `kind` is put in memory only here.
            Audience::Forecast(probe) => probe.see(
                &Event {
                    kind,
                    cause: Cause::Rules,
                }
                .kind,
            ),
        }
    }

    /// Lets the sink see a change that has no event.
    #[inline(always)]
    pub fn let_look(&mut self, paid_for: Option<SkillId>) {
        if let Audience::Sink(sink) = &mut self.audience {
            let (definition, state) = (self.definition, &*self.state);
            sink.look(View { definition, state }, paid_for);
        }
    }

    /// Runs `act` with its events put down to `cause`.
    #[inline(always)]
    pub fn because<T>(&mut self, cause: Cause, act: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scratch.cause, cause);
        let result = act(self);
        self.scratch.cause = outer;
        result
    }

    /// Puts the coming events down to `cause`. For what never lies within anything else: a skill, or a tick.
    #[inline(always)]
    pub fn set_cause(&mut self, cause: Cause, case: Case) {
        // In the plain case only events read it.
        if !case.is_plain() || self.is_listening() {
            self.scratch.cause = cause;
        }
    }
}
