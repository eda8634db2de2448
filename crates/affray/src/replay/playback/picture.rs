//! What events tell of a battle: HP, shields, statuses, and who stands where. It applies no rules.

use serde_json::{Value, json};

use crate::narration::Subject;
use crate::pack::Point;
use crate::{ActorId, ActorView, EventKind, Place, StatusId, TeamId, View};

#[derive(Clone)]
pub(super) struct Picture {
    /// By handle, those who have yet to join included.
    pub figures: Vec<Figure>,
    round: u32,
    clock: Option<i64>,
    /// Whose turn began last.
    up: Option<ActorId>,
    /// The winner, once it is over.
    outcome: Option<Option<TeamId>>,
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
    shield: i32,
    /// Each with its stacks.
    statuses: Vec<(StatusId, u32)>,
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
        ] {
            sheet[key] = unknown;
        }
        for skill in sheet["skills"].as_array_mut().into_iter().flatten() {
            (skill["pp"], skill["max_pp"]) = (Value::Null, Value::Null);
            (skill["cooldown"], skill["charge"]) = (0.into(), 0.into());
        }
        let statuses = &battle.ruleset().rules().statuses;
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
            shield: actor.shield(),
            statuses: (actor.statuses())
                .filter_map(|held| Some((statuses.find(held.status.id)?, held.stacks)))
                .collect(),
        }
    }

    fn at(&self) -> Option<Point> {
        self.at.filter(|_| self.place.is_on_field())
    }

    fn to_json(&self, battle: View, is_over: bool) -> Value {
        // A battle's end, and leaving the field, take shields and statuses away with no event.
        let lasts = |held: &&(StatusId, u32)| {
            !is_over || battle.ruleset().rules().statuses[held.0].is_persistent
        };
        let statuses = self
            .statuses
            .iter()
            .filter(lasts)
            .filter_map(|&(status, stacks)| {
                let mut held = json!(battle.ruleset().status(status)?);
                (held["turns_left"], held["stacks"], held["strength"]) =
                    (Value::Null, stacks.into(), 0.into());
                held["counts"] = json!(battle.ruleset().rules().statuses[status].counts);
                held["source"] = Value::Null;
                Some(held)
            });
        let now = json!({
            "id": self.id,
            "name": self.name,
            "team": battle.team(self.team).map(|team| team.id()),
            "place": self.place,
            "hp": self.hp,
            "max_hp": self.max_hp,
            "shield": if is_over || self.place != Place::Standing { 0 } else { self.shield },
            "at": self.at(),
            "statuses": Vec::from_iter(statuses),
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
        Self {
            figures: battle
                .actors()
                .map(|actor| Figure::of(actor, battle))
                .collect(),
            round: battle.round(),
            clock: battle.clock(),
            up: battle.waiting_for().map(ActorView::handle),
            outcome: None,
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

    pub fn show(&mut self, event: &EventKind) {
        use EventKind::*;
        match *event {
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
            } => {
                let statuses = &mut self.figure(target).statuses;
                match statuses.iter_mut().find(|held| held.0 == status) {
                    Some(held) => held.1 = stacks,
                    None => statuses.push((status, stacks)),
                }
            }
            StatusExpired { target, status } => {
                self.figure(target).statuses.retain(|held| held.0 != status)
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
                let at = outgoing.at;
                let incoming = self.figure(with);
                (incoming.place, incoming.at, incoming.shield) = (Place::Standing, at, 0);
            }
            Captured { target, .. } => self.figure(target).place = Place::Captured,
            Left { actor } => self.figure(actor).place = Place::Left,
            Fled { actor } => self.figure(actor).place = Place::Fled,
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
        let present = self.figures.iter().filter(|figure| figure.has_joined);
        let teams = battle
            .teams()
            .map(|team| overlaid(json!(team), json!({ "items": [] })));
        let winner = self.outcome.flatten().and_then(|team| battle.team(team));
        let now = json!({
            "round": self.round,
            "clock": self.clock,
            "waiting_for": self.up.map(|actor| &self.figures[actor.index()].id),
            "is_over": self.outcome.is_some(),
            "winner": winner.map(|team| team.id()),
            "teams": Vec::from_iter(teams),
            "actors": Vec::from_iter(present.map(|figure| figure.to_json(battle, self.outcome.is_some()))),
        });
        overlaid(json!(battle), now)
    }
}
