//! The sink in which a transaction collects its battle's events.

use std::cell::RefCell;

use super::Transaction;
use crate::budget::Budget;
use crate::narration::{Line, Narrator};
use crate::{Event, Sink, SkillId, View};

/// About what an event takes as JSON, and a span besides its text.
const EVENT_BYTES: usize = 160;
const SPAN_BYTES: usize = 40;

/// A battle's events, each with its line if the campaign is narrated. A line cannot be made afterwards.
pub(super) struct EventLog<'a> {
    narrator: Option<Narrator>,
    budget: &'a Budget,
    watcher: Option<&'a dyn Watcher>,
    pub events: Vec<(Event, Option<Line>)>,
}

/// A game's sink, which a transaction and those of its reactors share.
pub(super) trait Watcher {
    fn with(&self, act: &mut dyn FnMut(&mut dyn Sink));
}

impl Watcher for RefCell<&mut dyn Sink> {
    fn with(&self, act: &mut dyn FnMut(&mut dyn Sink)) {
        act(*self.borrow_mut());
    }
}

impl<'a> Transaction<'a> {
    pub(super) fn listen(&self) -> EventLog<'a> {
        EventLog {
            narrator: self.campaign.is_narrated.then(Narrator::new),
            budget: self.budget,
            watcher: self.watcher,
            events: Vec::new(),
        }
    }
}

impl Sink for EventLog<'_> {
    fn emit(&mut self, event: Event, battle: View) {
        if !self.budget.spend(EVENT_BYTES) {
            return;
        }
        let line = self
            .narrator
            .as_mut()
            .and_then(|narrator| narrator.tell(&event, battle));
        let spans = line.iter().flat_map(|line| &line.spans);
        self.budget
            .spend(spans.map(|span| SPAN_BYTES + span.text.len()).sum());
        if let Some(watcher) = self.watcher {
            watcher.with(&mut |sink| sink.emit(event.clone(), battle));
        }
        self.events.push((event, line));
    }

    fn look(&mut self, battle: View, paid_for: Option<SkillId>) {
        if let Some(watcher) = self.watcher {
            watcher.with(&mut |sink| sink.look(battle, paid_for));
        }
    }

    fn has_had_enough(&mut self) -> bool {
        !self.budget.spend(1)
    }
}
