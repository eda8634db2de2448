//! A move taken one step at a time, so that each can be answered or stopped.

use crate::battle::EventKind;
use crate::battle::engine::Engine;
use crate::battle::state::{ActorId, Detail, TriggerEvent};
use crate::battle::view::View;
use crate::extension::slot_of;
use crate::pack::tables::points::Point;
use crate::pack::{Occasion, Timing};
use crate::ruleset::space::geometry::{Spot, UNIT};

/// A longer move on a plane takes longer steps.
const MOST_STEPS: i64 = 1_000;

pub(super) fn step_event(actor: ActorId, taken: i32, other_end: Spot) -> TriggerEvent {
    TriggerEvent::of(Point::Step, actor).with(taken, Detail::Step(other_end))
}

impl View<'_> {
    /// The owner of each trigger that may answer a step.
    pub(super) fn each_answering(
        self,
        event: &TriggerEvent,
        timing: Timing,
        mut visit: impl FnMut(ActorId),
    ) {
        self.each_listener(Occasion::Step, timing, event.actor, |listener, trigger| {
            if self.is_within_limits(listener, trigger)
                && (trigger.rolls_first || self.answer_to(event, listener, trigger).is_some())
            {
                visit(listener.owner);
            }
        });
    }
}

/// How far along its way an actor has come, and how much of that has been told.
struct Progress {
    from: Spot,
    told: usize,
    reached: usize,
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn are_steps_hooked(&self) -> bool {
        let slots = 1 << slot_of(Occasion::Step, Timing::Before)
            | 1 << slot_of(Occasion::Step, Timing::After);
        self.definition.hooked_points & slots != 0
    }

    /// `way` is the tiles up to `to`, or nothing. Passing through allies is one step, since nobody can stop there.
    #[inline(never)]
    pub(super) fn walk_by_steps(&mut self, actor: ActorId, to: Spot, way: &mut Vec<Spot>) {
        let (start, has_tiles) = (self.state[actor].spot, !way.is_empty());
        if !has_tiles {
            let length = if self.view().grid().is_some() {
                0
            } else {
                start.length_to(to).rounded()
            };
            let stride = i64::from(UNIT).max(length / MOST_STEPS);
            way.extend(
                (1..(length + stride / 2) / stride).map(|count| start.stepped(to, count * stride)),
            );
            way.push(to);
        }
        let shown = if has_tiles { &way[..] } else { &[] };
        let (mut progress, mut taken) = (
            Progress {
                from: start,
                told: 0,
                reached: 0,
            },
            self.state.turn.paces.into(),
        );
        for (index, &next) in way.iter().enumerate() {
            let here = self.state[actor].spot;
            if self.view().is_taken(actor, next) {
                continue;
            }
            if !self.put_step(
                step_event(actor, taken, next),
                Timing::Before,
                shown,
                &mut progress,
            ) || self.view().is_taken(actor, next)
                || self.view().objection(next).is_some()
            {
                break;
            }
            self.face(actor, next);
            self.set_spot(actor, next);
            (progress.reached, taken) = (index + 1, taken + 1);
            if !self.put_step(
                step_event(actor, taken, here),
                Timing::After,
                shown,
                &mut progress,
            ) {
                break;
            }
        }
        self.tell_progress(actor, shown, &mut progress);
        self.state.turn.paces = taken.min(u16::MAX.into()) as u16;
        if progress.reached > 0 {
            self.follow_move(actor);
        }
    }

    /// Says whether the move goes on.
    fn put_step(
        &mut self,
        mut event: TriggerEvent,
        timing: Timing,
        way: &[Spot],
        progress: &mut Progress,
    ) -> bool {
        let (actor, mut is_answered) = (event.actor, self.are_steps_hooked());
        self.view()
            .each_answering(&event, timing, |_| is_answered = true);
        if !is_answered {
            return true;
        }
        self.tell_progress(actor, way, progress);
        self.follow_ground(actor);
        self.keep_up(actor);
        let here = self.state[actor].spot;
        self.dispatch(&mut event, timing);
        self.turn_goes_on(actor)
            && !event.is_cancelled
            && self.state[actor].spot == here
            && self.view().rate(actor) > 0
    }

    fn tell_progress(&mut self, actor: ActorId, way: &[Spot], progress: &mut Progress) {
        let to = self.state[actor].spot;
        if progress.reached > progress.told && self.is_listening() {
            let tiles = way.get(progress.told..progress.reached).unwrap_or_default();
            self.emit(EventKind::Moved {
                actor,
                from: progress.from.to_point(),
                to: to.to_point(),
                path: tiles.iter().map(|spot| spot.to_point()).collect(),
            });
        }
        (progress.from, progress.told) = (to, progress.reached);
    }
}
