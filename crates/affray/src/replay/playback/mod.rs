//! A replay shown from its recorded events, for one that cannot be played again: its rules have changed, or it
//! needs a game's own code.

mod actors;
mod listing;
mod openings;
mod picture;
mod stand_ins;
mod statuses;

pub use listing::event_in_words;

use serde_json::Value;

use super::Replay;
use crate::battle::RecordedEvent;
use crate::budget::Budget;
use crate::json_text::{JsonList, JsonText};
use crate::narration::{Line, Narrator, Span};
use crate::ruleset::space::geometry::Spot;
use crate::ruleset::space::ground::Grid;
use crate::{CommandError, Event, EventKind, Terrain, View};
use openings::Opening;

/// The lines and the picture of each step of a replay.
#[derive(Clone)]
pub struct Playback {
    battles: Vec<RecordedBattle>,
    /// A list for each step.
    lines: Vec<JsonText>,
}

#[derive(Clone)]
struct RecordedBattle {
    first_step: usize,
    /// Without it, as when the pack does not load, the events can only be listed.
    opening: Option<Opening>,
    /// Each with the number of its step.
    events: Vec<(usize, Event)>,
}

/// A battle as its events left it after one step.
pub struct Still<'a> {
    /// As it began, for its bounds.
    pub opening: View<'a>,
    /// In the JSON of a [`View`].
    pub battle: Value,
    map: Option<Grid>,
}

impl Still<'_> {
    /// Its map, with the tiles that have been laid since.
    pub fn terrain(&self) -> Option<Terrain<'_>> {
        self.map.as_ref().map(Terrain)
    }
}

/// Only the cells change, since nobody walks on this map.
fn lay_tiles(map: &mut Grid, event: &Event) -> Option<()> {
    let EventKind::TilesChanged { tile, at, .. } = &event.kind else {
        return None;
    };
    let cell = map.kind_of(tile.chars().next()?)?.cell;
    for &point in at {
        let tile = map.tile_at(Spot::from_point(point)?)?;
        map.cells[tile] = cell;
    }
    Some(())
}

impl Playback {
    /// It plays no more than it takes to learn how each battle began.
    ///
    /// # Errors
    /// When its lines are far longer than its events.
    pub fn new(replay: &Replay) -> Result<Self, CommandError> {
        let mut playback = Self {
            battles: Vec::new(),
            lines: Vec::with_capacity(replay.steps.len()),
        };
        let (mut openings, budget) = (openings::of(replay).into_iter().peekable(), replay.budget());
        let first = openings.peek().map_or(replay.steps.len(), |next| next.0);
        playback.add(replay, 0..first, None, &budget)?;
        while let Some((first, opening)) = openings.next() {
            let end = openings.peek().map_or(replay.steps.len(), |next| next.0);
            playback.add(replay, first..end, opening, &budget)?;
        }
        Ok(playback)
    }

    fn add(
        &mut self,
        replay: &Replay,
        numbers: std::ops::Range<usize>,
        mut opening: Option<Opening>,
        budget: &Budget,
    ) -> Result<(), CommandError> {
        let steps = &replay.steps[numbers.clone()];
        // `places` has where each of `events` stands in its step.
        let (mut events, mut places) = (Vec::new(), Vec::new());
        if let Some(Opening { battle, picture }) = &mut opening {
            let handles = actors::add_newcomers(picture, battle, steps);
            let actor = &|id: &str| handles.get(id).copied();
            let recorded = numbers.clone().zip(steps).flat_map(|(number, step)| {
                (step.events.each().enumerate()).map(move |(place, json)| (number, place, json))
            });
            for (number, place, json) in recorded {
                let (json, battle) = (&json, battle.view());
                if let Some(event) = (RecordedEvent {
                    json,
                    battle,
                    actor,
                })
                .read()
                {
                    events.push((number, event));
                    places.push(place);
                }
                // What follows a campaign's battle happens in camp.
                if json["event"] == "battle_ended" {
                    break;
                }
            }
            actors::fit_to_events(picture, events.iter().map(|(_, event)| event));
        }
        let mut read = events.iter().zip(places).peekable();
        let (mut narrator, mut now) = (Narrator::new(), opening.clone());
        for (number, step) in numbers.clone().zip(steps) {
            let mut lines = JsonList::default();
            for (place, json) in step.events.each().enumerate() {
                let event = read.next_if(|(event, at)| (event.0, *at) == (number, place));
                let line = match (event, &mut now) {
                    (Some(((_, event), _)), Some(Opening { battle, picture })) => {
                        picture.show(event, battle.view());
                        narrator.tell_of(event, battle.view(), &|actor| picture.subject(actor))
                    }
                    _ if json["event"] == "turn_started" => None,
                    _ => Line::new(1, vec![Span::plain(event_in_words(&json))]),
                };
                budget.spend(line.map_or(0, |line| lines.push(&line.of_event(place))));
                budget.check()?;
            }
            self.lines.push(lines.finish());
        }
        self.battles.push(RecordedBattle {
            first_step: numbers.start,
            opening,
            events,
        });
        Ok(())
    }

    /// For each step, the list of its [`Line`]s: its events in sentences or, where none fits, in
    /// [plain words](event_in_words).
    pub fn lines(&self) -> &[JsonText] {
        &self.lines
    }

    /// The latest battle to have begun by a step, as it then stood.
    pub fn battle(&self, step: usize) -> Option<Still<'_>> {
        let recorded = self
            .battles
            .iter()
            .rfind(|battle| battle.first_step <= step)?;
        let Opening { battle, picture } = recorded.opening.as_ref()?;
        let (mut picture, opening) = (picture.clone(), battle.view());
        let mut map = opening.terrain().map(|terrain| terrain.0.clone());
        for (_, event) in recorded.events.iter().take_while(|event| event.0 <= step) {
            picture.show(event, opening);
            if let Some(map) = &mut map {
                lay_tiles(map, event);
            }
        }
        Some(Still {
            opening,
            battle: picture.to_json(opening),
            map,
        })
    }
}

/// As JSON, whether or not it loads.
pub fn recorded_pack(replay: &Replay) -> &JsonText {
    &replay.pack
}
