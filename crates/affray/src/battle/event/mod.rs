//! What a battle reports, and where the reports go.

mod field;
mod json;
mod kinds;
mod recorded;
#[cfg(feature = "schema")]
mod schema;

pub(crate) use field::Field;
pub use kinds::EventKind;
pub(crate) use recorded::RecordedEvent;

use super::state::{ActorId, Cause};
use super::view::View;

/// Something that happened.
///
/// It holds handles, not strings. Look them up with [`Battle::actor`](crate::Battle::actor) and
/// [`Ruleset::skill`](crate::Ruleset::skill), or use [`Battle::event_json`](crate::Battle::event_json).
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// use affray::{Command, EventKind};
///
/// let mut events = Vec::new();
/// battle.apply(&Command::use_skill_on("dog", "bite", "rat"), &mut events)?;
/// let hit = events.iter().find_map(|event| match event.kind {
///     EventKind::Damaged { target, skill, .. } => Some((battle.actor(target)?, rules.skill(skill?)?)),
///     _ => None,
/// });
/// assert_eq!(hit.map(|(target, skill)| (target.name(), skill.name)), Some(("Rat", "Bite")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Why.
    pub cause: Cause,
}

/// The engine calls a sink through a pointer. Each frequent kind of event has an entry of its own, where the sink's
/// `match` on the kind is compiled away.
macro_rules! with_frequent_kinds {
    ($then:ident) => {
        $then! {
            RoundStarted => emit_round_started,
            TurnStarted => emit_turn_started,
            SkillUsed => emit_skill_used,
            Missed => emit_missed,
            Damaged => emit_damaged,
            StatusApplied => emit_status_applied,
            StatusTicked => emit_status_ticked,
            StatusExpired => emit_status_expired
        }
    };
}

macro_rules! entries {
    ($($kind:ident => $entry:ident),*) => {$(
        #[doc(hidden)]
        fn $entry(&mut self, event: Event, battle: View) {
            match event.kind {
                EventKind::$kind { .. } => self.emit(event, battle),
                _ => unreachable!(),
            }
        }
    )*};
}

/// Where events go. Use a `Vec<Event>` to keep them, `()` to spend no time on them, or a closure
/// `|event: Event, battle: View| …` to see each as it happens.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// use affray::{Event, EventKind, View};
///
/// let mut fallen = Vec::new();
/// battle.play_out(&mut |event: Event, battle: View| {
///     if let EventKind::Downed { actor, .. } = event.kind {
///         fallen.extend(battle.actor(actor).map(|actor| actor.name().to_owned()));
///     }
/// });
/// assert_eq!(fallen, ["Rat"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Sink {
    /// Takes the next event, with the battle as it stands at that moment.
    fn emit(&mut self, event: Event, battle: View);

    /// Whether events are wanted at all. It is asked once for each call, and when it is false no event is built.
    #[inline(always)]
    fn is_listening(&self) -> bool {
        true
    }

    /// Asked wherever a battle could run on for long. Once it is true the battle is cut short, and is fit only to
    /// be thrown away.
    #[doc(hidden)]
    fn has_had_enough(&mut self) -> bool {
        false
    }

    /// Shows the battle between two events: when a skill has been `paid_for`, and before and after one that is used in camp.
    #[doc(hidden)]
    fn look(&mut self, _battle: View, _paid_for: Option<crate::SkillId>) {}

    with_frequent_kinds!(entries);
}

impl dyn Sink + '_ {
    /// Where the kind is a constant, this comes down to one call.
    #[inline(always)]
    pub(crate) fn deliver(&mut self, event: Event, battle: View) {
        macro_rules! dispatch {
            ($($kind:ident => $entry:ident),*) => {
                match event.kind {
                    $(EventKind::$kind { .. } => self.$entry(event, battle),)*
                    _ => self.emit(event, battle),
                }
            };
        }
        with_frequent_kinds!(dispatch);
    }
}

impl Sink for Vec<Event> {
    #[inline]
    fn emit(&mut self, event: Event, _: View) {
        self.push(event);
    }
}

impl<F: FnMut(Event, View)> Sink for F {
    #[inline]
    fn emit(&mut self, event: Event, battle: View) {
        self(event, battle);
    }
}

impl Sink for () {
    #[inline(always)]
    fn emit(&mut self, _: Event, _: View) {}

    #[inline(always)]
    fn is_listening(&self) -> bool {
        false
    }
}

/// An actor's HP when the battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FinalHp {
    /// The actor.
    pub actor: ActorId,
    /// Its HP.
    pub hp: i32,
    /// Its maximum HP.
    pub max_hp: i32,
}
