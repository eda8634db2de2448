//! Each actor's HP as of the event being printed.
//!
//! The battle itself cannot say, because it has already moved on to the next decision.

use std::fmt;

use affray::{ActorId, Battle, EventKind, StatusId, limits};

#[derive(Default)]
pub struct Ledger {
    /// By the index of the actor's handle.
    actors: Vec<Health>,
}

pub struct Health {
    hp: i64,
    base_max_hp: i64,
    /// The statuses on the actor that modify `max_hp`, and by how much.
    modifiers: Vec<(StatusId, i64)>,
}

impl Ledger {
    pub fn record(&mut self, battle: &Battle, event: &EventKind) {
        for newcomer in battle.actors().skip(self.actors.len()) {
            self.actors.push(Health {
                hp: newcomer.hp().into(),
                base_max_hp: newcomer.max_hp().into(),
                modifiers: Vec::new(),
            });
        }
        match *event {
            EventKind::Damaged { target, amount, .. } => self.of_mut(target).change(-amount),
            EventKind::Healed { target, amount, .. } => self.of_mut(target).change(amount),
            EventKind::StatusTicked {
                target, hp_delta, ..
            } => self.of_mut(target).change(hp_delta.into()),
            EventKind::StatusApplied { target, status, .. } => {
                (self.of_mut(target)).set_modifier(status, max_hp_modifier(battle, status));
            }
            EventKind::StatusExpired { target, status, .. } => {
                self.of_mut(target).set_modifier(status, None);
            }
            _ => {}
        }
    }

    pub fn of(&self, actor: ActorId) -> &Health {
        &self.actors[actor.index()]
    }

    fn of_mut(&mut self, actor: ActorId) -> &mut Health {
        &mut self.actors[actor.index()]
    }
}

fn max_hp_modifier(battle: &Battle, status: StatusId) -> Option<i64> {
    let rules = battle.ruleset();
    let written = rules.pack().statuses.get(rules.status(status)?.id)?;
    written.modifiers.get("max_hp").copied()
}

impl Health {
    fn max_hp(&self) -> i64 {
        let modifiers: i64 = self.modifiers.iter().map(|&(_, flat)| flat).sum();
        (self.base_max_hp + modifiers).clamp(1, limits::STAT.into())
    }

    fn change(&mut self, delta: i64) {
        self.hp = (self.hp + delta).clamp(0, self.max_hp());
    }

    fn set_modifier(&mut self, status: StatusId, flat: Option<i64>) {
        self.modifiers.retain(|&(held, _)| held != status);
        self.modifiers.extend(flat.map(|flat| (status, flat)));
        self.hp = self.hp.min(self.max_hp());
    }
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{} HP", self.hp, self.max_hp())
    }
}
