//! What events tell of a battle: HP, shields, statuses, and who stands where. It applies no rules.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::statuses::Statuses;
use crate::gather::{Gather, SharedSort};
use crate::narration::Subject;
use crate::pack::Point;
use crate::{ActorId, ActorView, Cause, Event, EventKind, Place, TeamId, View};

#[derive(Clone)]
pub(super) struct Picture {
    /// By handle, those who have yet to join included.
    pub figures: Vec<Figure>,
    /// Each team's and, under `None`, the field's.
    shared: BTreeMap<Option<TeamId>, Statuses>,
    round: u32,
    clock: Option<i64>,
    /// Whose turn began last.
    up: Option<ActorId>,
    /// Who last chose a skill or an item.
    user: Option<ActorId>,
    /// The winner, once it is over.
    outcome: Option<Option<TeamId>>,
    has_ranks: bool,
}

#[derive(Clone)]
pub(super) struct Figure {
    /// As a view gives it, for what never changes.
    pub sheet: std::sync::Arc<Value>,
    pub id: String,
    pub name: String,
    pub has_joined: bool,
    pub team: TeamId,
    pub place: Place,
    pub hp: i32,
    pub max_hp: i32,
    pub at: Option<Point>,
    /// Of two in one team, the lower stands in front.
    pub line: u16,
    shield: i32,
    statuses: Statuses,
}

impl Figure {
    pub fn of(actor: ActorView, battle: View) -> Self {
        let mut sheet = json!(actor);
        // No event records these, and their first values would mislead.
        for (key, unknown) in [
            ("stats", json!({})),
            ("resources", json!([])),
            ("gauge", Value::Null),
            ("due_at", Value::Null),
            ("facing", Value::Null),
            ("auras", json!([])),
            ("has_chosen", json!(false)),
            ("intent", Value::Null),
        ] {
            sheet[key] = unknown;
        }
        for skill in sheet["skills"].as_array_mut().into_iter().flatten() {
            (skill["pp"], skill["max_pp"]) = (Value::Null, Value::Null);
            (skill["cooldown"], skill["charge"]) = (0.into(), 0.into());
        }
        Self {
            sheet: sheet.into(),
            id: actor.id().into(),
            name: actor.name().into(),
            has_joined: true,
            team: actor.team().handle(),
            place: actor.place(),
            hp: actor.hp(),
            max_hp: actor.max_hp(),
            at: actor.at(),
            line: battle.state[actor.handle()].line,
            shield: actor.shield(),
            statuses: Statuses::of(actor.statuses(), battle),
        }
    }

    fn at(&self) -> Option<Point> {
        self.at.filter(|_| self.place.is_on_field())
    }

    fn to_json(&self, battle: View, rank: Option<usize>, is_over: bool) -> Value {
        let now = json!({
            "id": self.id,
            "name": self.name,
            "team": battle.team(self.team).map(|team| team.id()),
            "place": self.place,
            "hp": self.hp,
            "max_hp": self.max_hp,
            // A battle's end, and leaving the field, take a shield away with no event.
            "shield": if is_over || self.place != Place::Standing { 0 } else { self.shield },
            "at": self.at(),
            "rank": rank,
            "statuses": self.statuses.to_json(battle, is_over),
        });
        overlaid(Value::clone(&self.sheet), now)
    }
}

fn overlaid(mut table: Value, over: Value) -> Value {
    if let (Value::Object(table), Value::Object(over)) = (&mut table, over) {
        table.extend(over);
    }
    table
}

impl Picture {
    pub fn of(battle: View) -> Self {
        let of_teams = (battle.teams())
            .map(|team| (Some(team.handle()), Statuses::of(team.statuses(), battle)));
        let of_field = (None, Statuses::of(battle.statuses(), battle));
        Self {
            shared: of_teams.chain([of_field]).gather(),
            figures: battle
                .actors()
                .map(|actor| Figure::of(actor, battle))
                .collect(),
            round: battle.round(),
            clock: battle.clock(),
            up: battle.waiting_for().map(ActorView::handle),
            user: None,
            outcome: None,
            has_ranks: battle.actors().any(|actor| actor.rank().is_some()),
        }
    }

    pub fn figure(&mut self, actor: ActorId) -> &mut Figure {
        &mut self.figures[actor.index()]
    }

    pub fn subject(&self, actor: ActorId) -> Option<Subject<'_>> {
        self.figures.get(actor.index()).map(|figure| Subject {
            name: &figure.name,
            team: figure.team,
            place: figure.place,
            hp: figure.hp,
            max_hp: figure.max_hp,
            at: figure.at(),
        })
    }

    /// Those of a team who stand, front first.
    fn line_of(&self, team: TeamId) -> Vec<usize> {
        let mut line = Vec::from_iter((0..self.figures.len()).filter(|&index| {
            let figure = &self.figures[index];
            figure.has_joined && figure.team == team && figure.place == Place::Standing
        }));
        line.shared_sort_by_key(|&index| self.figures[index].line);
        line
    }

    /// Those between close up.
    fn put_in_rank(&mut self, actor: ActorId, rank: usize) {
        let mut line = self.line_of(self.figures[actor.index()].team);
        let places = Vec::from_iter(line.iter().map(|&index| self.figures[index].line));
        line.retain(|&index| index != actor.index());
        line.insert(rank.saturating_sub(1).min(line.len()), actor.index());
        for (index, place) in line.into_iter().zip(places) {
            self.figures[index].line = place;
        }
    }

    pub fn show(&mut self, event: &Event, battle: View) {
        use EventKind::*;
        let giver = match event.cause {
            Cause::Trigger { owner, .. } => Some(owner),
            Cause::Skill(_) | Cause::Item(_) => self.user,
            _ => None,
        };
        match event.kind {
            SkillUsed { actor, .. } | ItemUsed { actor, .. }
                if !matches!(event.cause, Cause::Trigger { .. }) =>
            {
                self.user = Some(actor)
            }
            RoundStarted { round } => self.round = round,
            ClockAdvanced { now } => self.clock = Some(now),
            TurnStarted { actor, .. } => self.up = Some(actor),
            Damaged { target, hp, .. }
            | Healed { target, hp, .. }
            | StatusTicked { target, hp, .. } => self.figure(target).hp = hp,
            MaxHpChanged { actor, hp, max_hp } => {
                let figure = self.figure(actor);
                (figure.hp, figure.max_hp) = (hp, max_hp);
            }
            Transformed {
                actor, hp, max_hp, ..
            } => {
                let figure = self.figure(actor);
                (figure.hp, figure.max_hp) = (hp, max_hp);
                // The event does not say what it became.
                let unknown =
                    json!({ "types": [], "skills": [], "abilities": [], "equipment": [] });
                figure.sheet = overlaid(Value::clone(&figure.sheet), unknown).into();
            }
            RankChanged { target, rank, .. } => self.put_in_rank(target, rank as usize),
            Downed { actor } => {
                let figure = self.figure(actor);
                figure.hp = 0;
                if figure.place == Place::Standing {
                    figure.place = Place::Downed;
                }
            }
            Revived { target, hp, .. } => {
                let figure = self.figure(target);
                (figure.hp, figure.place, figure.shield) = (hp, Place::Standing, 0);
            }
            Shielded { target, shield, .. } | Absorbed { target, shield, .. } => {
                self.figure(target).shield = shield
            }
            StatusApplied {
                target,
                status,
                stacks,
                ..
            } => self
                .figure(target)
                .statuses
                .apply(status, stacks, giver, battle),
            StatusReduced {
                target,
                status,
                stacks,
            } => self.figure(target).statuses.reduce(status, stacks),
            StatusExpired { target, status } => self.figure(target).statuses.remove(status),
            SharedStatusApplied {
                team,
                status,
                stacks,
                ..
            } => self
                .shared
                .entry(team)
                .or_default()
                .apply(status, stacks, giver, battle),
            SharedStatusExpired { team, status } => {
                self.shared.entry(team).or_default().remove(status)
            }
            Moved { actor, to, .. }
            | Pushed {
                target: actor, to, ..
            } => self.figure(actor).at = Some(to),
            Swapped { actor, with } | Replaced { actor, with } => {
                let outgoing = self.figure(actor);
                if outgoing.place.is_on_field() {
                    outgoing.place = Place::Benched;
                }
                let (at, line) = (outgoing.at, outgoing.line);
                let incoming = self.figure(with);
                (incoming.place, incoming.at, incoming.shield) = (Place::Standing, at, 0);
                self.figure(actor).line = std::mem::replace(&mut incoming.line, line);
            }
            Captured { target, .. } => self.figure(target).place = Place::Captured,
            Left { actor } => self.figure(actor).place = Place::Left,
            Fled { actor } => self.figure(actor).place = Place::Fled,
            Joined { actor, .. } if self.figure(actor).has_joined => {
                self.figure(actor).place = Place::Standing
            }
            Joined { actor, team } | TeamChanged { actor, team } => {
                let figure = self.figure(actor);
                (figure.has_joined, figure.team) = (true, team);
            }
            BattleEnded { winner, ref hp, .. } => {
                (self.outcome, self.up) = (Some(winner), None);
                for last in hp {
                    let figure = self.figure(last.actor);
                    (figure.hp, figure.max_hp) = (last.hp, last.max_hp);
                }
            }
            _ => {}
        }
    }

    /// In the shape of a view's JSON. `battle` is the one that it began as.
    pub fn to_json(&self, battle: View) -> Value {
        let lines = battle.teams().filter(|_| self.has_ranks);
        let ranks = lines
            .flat_map(|team| self.line_of(team.handle()).into_iter().zip(1..))
            .gather::<BTreeMap<_, _>>();
        let present = (self.figures.iter().enumerate()).filter(|(_, figure)| figure.has_joined);
        let actors = present.map(|(index, figure)| {
            figure.to_json(battle, ranks.get(&index).copied(), self.outcome.is_some())
        });
        let shared = |team| self.shared[&team].to_json(battle, self.outcome.is_some());
        let teams = battle.teams().map(|team| {
            let statuses = shared(Some(team.handle()));
            let now = json!({ "items": [], "resources": [], "statuses": statuses });
            overlaid(json!(team), now)
        });
        let winner = self.outcome.flatten().and_then(|team| battle.team(team));
        let now = json!({
            "round": self.round,
            "clock": self.clock,
            "waiting_for": self.up.map(|actor| &self.figures[actor.index()].id),
            "is_declaring": false,
            "is_over": self.outcome.is_some(),
            "winner": winner.map(|team| team.id()),
            "resources": [],
            "statuses": shared(None),
            "teams": Vec::from_iter(teams),
            "actors": Vec::from_iter(actors),
        });
        overlaid(json!(battle), now)
    }
}
