//! A replay shown from its recorded events, for one that cannot be played again: its rules have changed, or it
//! needs a game's own code.

mod cast;
mod listing;
mod openings;
mod picture;
mod stand_ins;

pub use listing::event_in_words;

use serde_json::Value;

use super::Replay;
use crate::battle::RecordedEvent;
use crate::narration::{Line, Narrator, Span};
use crate::{Event, View};
use openings::Opening;

/// The lines and the picture of each step of a replay.
#[derive(Clone)]
pub struct Playback {
    battles: Vec<RecordedBattle>,
    lines: Vec<Vec<Line>>,
}

#[derive(Clone)]
struct RecordedBattle {
    first_step: usize,
    /// Without it, as when the pack does not load, the events can only be listed.
    opening: Option<Opening>,
    /// Each with the number of its step.
    events: Vec<(usize, Event)>,
}

impl Playback {
    /// It plays no more than it takes to learn how each battle began.
    pub fn new(replay: &Replay) -> Self {
        let mut playback = Self {
            battles: Vec::new(),
            lines: vec![Vec::new(); replay.steps.len()],
        };
        let mut openings = openings::of(replay).into_iter().peekable();
        let first = openings.peek().map_or(replay.steps.len(), |next| next.0);
        playback.add(replay, 0..first, None);
        while let Some((first, opening)) = openings.next() {
            let end = openings.peek().map_or(replay.steps.len(), |next| next.0);
            playback.add(replay, first..end, opening);
        }
        playback
    }

    fn add(
        &mut self,
        replay: &Replay,
        steps: std::ops::Range<usize>,
        mut opening: Option<Opening>,
    ) {
        let recorded = || {
            let steps = steps.clone().zip(&replay.steps[steps.clone()]);
            steps.flat_map(|(number, step)| step.events.iter().map(move |json| (number, json)))
        };
        let mut read = Vec::new();
        if let Some(Opening { battle, picture }) = &mut opening {
            let handles = cast::add_newcomers(picture, battle, &replay.steps[steps.clone()]);
            let actor = &|id: &str| handles.get(id).copied();
            // What follows a campaign's battle happens in camp.
            for (_, json) in recorded() {
                read.push(
                    RecordedEvent {
                        json,
                        battle: battle.view(),
                        actor,
                    }
                    .read(),
                );
                if json["event"] == "battle_ended" {
                    break;
                }
            }
            cast::fit_to_events(picture, read.iter().flatten());
        }
        let (mut read, mut events) = (read.into_iter(), Vec::new());
        let (mut narrator, mut now) = (Narrator::new(), opening.clone());
        for (number, json) in recorded() {
            let line = match (read.next().flatten(), &mut now) {
                (Some(event), Some(Opening { battle, picture })) => {
                    picture.show(&event.kind);
                    let line =
                        narrator.tell_of(&event, battle.view(), &|actor| picture.subject(actor));
                    events.push((number, event));
                    line
                }
                _ if json["event"] == "turn_started" => None,
                _ => Line::new(1, vec![Span::plain(event_in_words(json))]),
            };
            self.lines[number].extend(line);
        }
        self.battles.push(RecordedBattle {
            first_step: steps.start,
            opening,
            events,
        });
    }

    /// A step's events in sentences or, where none fits, in [plain words](event_in_words).
    pub fn lines(&self, step: usize) -> &[Line] {
        self.lines.get(step).map_or(&[], Vec::as_slice)
    }

    /// The latest battle to have begun by a step: as it began, for its ground, and as it then stood, in the JSON of
    /// a [`View`].
    pub fn battle(&self, step: usize) -> Option<(View<'_>, Value)> {
        let recorded = self
            .battles
            .iter()
            .rfind(|battle| battle.first_step <= step)?;
        let Opening { battle, picture } = recorded.opening.as_ref()?;
        let mut picture = picture.clone();
        for (_, event) in recorded.events.iter().take_while(|event| event.0 <= step) {
            picture.show(&event.kind);
        }
        Some((battle.view(), picture.to_json(battle.view())))
    }
}

/// As JSON, whether or not it loads.
pub fn recorded_pack(replay: &Replay) -> &Value {
    &replay.pack
}
