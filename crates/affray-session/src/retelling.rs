//! A step played again, to learn what one seat saw of it, or what changed at each of its events.

use affray::campaign::{CampaignCommand, CampaignEvent, PartyEvent};
use affray::internal::{Budget, Game, GameState, JsonList};
use affray::narration::{Report, Witness};
use affray::{Event, EventKind, Seat, Sink, SkillId, View};
use serde_json::{Value, json};

use crate::changes::{self, Change};

/// How many actors one request may look at to find its changes, each counted once for every event.
pub(crate) const MOST_LOOKS: usize = 100_000;

pub(crate) struct Retold {
    /// These three are only for a seat.
    pub events: JsonList,
    pub lines: JsonList,
    pub is_silent: bool,
    /// `None` when they were not asked for, or there was no budget left for them.
    pub changes: Option<Vec<Change>>,
}

pub(crate) fn battle_json(battle: View, seat: Option<&Seat>) -> Value {
    match seat {
        Some(seat) => json!(battle.seen_or_watched_from(seat).view()),
        None => json!(battle),
    }
}

/// `state` is as for [`Game::repeat`]. With `looks`, it finds the changes.
pub(crate) fn retell(
    game: &Game,
    step: usize,
    state: &mut GameState,
    seat: Option<&Seat>,
    looks: Option<&Budget>,
) -> Retold {
    let is_party = |state: &GameState| {
        seat.is_none_or(|seat| state.campaign().is_some_and(|own| own.is_party(seat)))
    };
    let command = &game.timeline().steps()[step].command;
    let is_in_camp =
        state.battle().is_none() && matches!(command, Some(CampaignCommand::Battle(_)));
    let is_shut_out = is_in_camp && !is_party(state);
    let mut listener = Listener {
        seat,
        witness: seat.cloned().map(Witness::new),
        reports: Vec::new(),
        looks,
        picture: Value::Null,
        changes: Vec::new(),
        latest: None,
        is_after_status: false,
    };
    if let Some(battle) = state.battle().filter(|_| step > 0) {
        listener.look(battle.view(), None);
    }
    let of_campaign = match is_shut_out {
        true => game.repeat(step, state, &mut ()),
        false => game.repeat(step, state, &mut listener),
    };
    if let Some(battle) = state
        .latest_battle()
        .filter(|_| !is_in_camp && !listener.picture.is_null())
    {
        listener.look(battle.view(), None);
    }

    // A campaign's own events stand among its battle's.
    let party_events = of_campaign
        .iter()
        .map(|event| matches!(event, CampaignEvent::Party(_)).then_some(event));
    let lone = std::iter::repeat_n(
        None,
        if state.campaign().is_some() {
            0
        } else {
            listener.reports.len()
        },
    );
    let (mut events, mut lines, mut positions, mut count) =
        (JsonList::default(), JsonList::default(), Vec::new(), 0);
    let mut reports = listener.reports.into_iter();
    for of_party in party_events.chain(lone) {
        positions.extend(of_party.is_none().then_some(count));
        let told = match of_party {
            _ if seat.is_none() => None,
            None => reports
                .next()
                .flatten()
                .map(|report| (report.event, report.line)),
            Some(CampaignEvent::Party(
                PartyEvent::FlagSet { .. }
                | PartyEvent::PpTracked { .. }
                | PartyEvent::PpRestored { .. },
            )) => None,
            Some(event) => is_party(state).then(|| {
                (
                    json!(event),
                    state.campaign().and_then(|own| own.tell(event)),
                )
            }),
        };
        if let Some((event, line)) = &told {
            events.push(event);
            line.iter()
                .for_each(|line| _ = lines.push(&line.clone().of_event(count)));
        }
        count += usize::from(seat.is_none() || told.is_some());
    }
    let mut changes = listener.changes;
    changes
        .iter_mut()
        .for_each(|change| change.event = change.event.map(|heard| positions[heard]));
    Retold {
        events,
        lines,
        is_silent: count == 0,
        changes: looks
            .is_some_and(|looks| !looks.is_overspent())
            .then_some(changes),
    }
}

struct Listener<'a> {
    seat: Option<&'a Seat>,
    witness: Option<Witness>,
    /// One for each event of a battle.
    reports: Vec<Option<Report>>,
    looks: Option<&'a Budget>,
    /// The battle when it was last looked at.
    picture: Value,
    /// Their events are positions in `reports`.
    changes: Vec<Change>,
    latest: Option<usize>,
    is_after_status: bool,
}

impl Listener<'_> {
    fn changes_in(&mut self, battle: View) -> Vec<Change> {
        if self.looks.is_none_or(Budget::is_overspent) {
            return Vec::new();
        }
        let now = battle_json(battle, self.seat);
        // By what is seen, so that where it gives up tells a seat nothing.
        (self.looks.iter())
            .for_each(|looks| _ = looks.spend(now["actors"].as_array().map_or(0, Vec::len)));
        changes::between(&std::mem::replace(&mut self.picture, now), &self.picture)
    }
}

fn is_under(change: &Change, keys: &[&str]) -> bool {
    change.path.iter().any(|key| keys.contains(&key.as_str()))
}

impl Sink for Listener<'_> {
    fn emit(&mut self, event: Event, battle: View) {
        use EventKind::*;
        let report = self
            .witness
            .as_mut()
            .map(|witness| witness.hear(&event, battle));
        let is_hidden = matches!(report, Some(None));
        self.reports.push(report.flatten());
        if is_hidden {
            return;
        }
        let earlier = self.latest.replace(self.reports.len() - 1);
        let mut changes = self.changes_in(battle);
        for change in &mut changes {
            // A status is told of first, and then changes the stats.
            let is_earlier = self.is_after_status && is_under(change, &["stats"]);
            change.event = if is_earlier { earlier } else { self.latest };
        }
        changes.sort_by_key(|change| change.event);
        self.changes.append(&mut changes);
        self.is_after_status = matches!(
            event.kind,
            StatusApplied { .. }
                | StatusReduced { .. }
                | StatusExpired { .. }
                | SharedStatusApplied { .. }
                | SharedStatusExpired { .. }
        );
    }

    fn look(&mut self, battle: View, paid_for: Option<SkillId>) {
        let (is_first, changes) = (self.picture.is_null(), self.changes_in(battle));
        let paid_for = paid_for.and_then(|skill| Some(battle.ruleset().skill(skill)?.id));
        for mut change in changes.into_iter().filter(|_| !is_first) {
            change.event = self.latest;
            change.paid_for = paid_for
                .filter(|_| is_under(&change, &["resources", "pp"]))
                .map(Into::into);
            self.changes.push(change);
        }
    }
}
