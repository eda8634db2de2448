//! Events read back from their JSON.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Cause, Event, EventKind, FinalHp};
use crate::pack::{Occasion, Point};
use crate::{ActorId, Bearer, SkillId, StatusId, TeamId, View};

/// One event as JSON, and where to look its ids up.
pub(crate) struct RecordedEvent<'a> {
    pub json: &'a Value,
    /// For its teams and its pack.
    pub battle: View<'a>,
    /// The actors may be more than that battle has.
    pub actor: &'a dyn Fn(&str) -> Option<ActorId>,
}

impl RecordedEvent<'_> {
    /// `None` for one that is not a battle's, or that names what is not there.
    pub fn read(&self) -> Option<Event> {
        Some(Event {
            kind: EventKind::from_recorded(self)?,
            cause: self.cause()?,
        })
    }

    pub(super) fn field<T: FromRecorded>(&self, key: &str) -> Option<T> {
        T::from_recorded(&self.json[key], self)
    }

    fn cause(&self) -> Option<Cause> {
        let cause = &self.json["cause"];
        let skill = || SkillId::from_recorded(&cause["id"], self);
        let status = || StatusId::from_recorded(&cause["id"], self);
        Some(match cause["kind"].as_str()? {
            "host" => Cause::Host,
            "hook" => Cause::Hook,
            "skill" => Cause::Skill(skill()?),
            "item" => Cause::Item(skill()?),
            "knockback" => Cause::Knockback(skill()?),
            "status" => Cause::Status(status()?),
            "trigger" => Cause::Trigger {
                owner: ActorId::from_recorded(&cause["owner"], self)?,
                bearer: match cause["bearer"].as_str()? {
                    "status" => Bearer::Status(status()?),
                    "equipment" => Bearer::Equipment(
                        self.battle
                            .ruleset()
                            .rules()
                            .equipment
                            .find(cause["id"].as_str()?)?,
                    ),
                    "ability" => Bearer::Ability(
                        self.battle
                            .ruleset()
                            .rules()
                            .abilities
                            .find(cause["id"].as_str()?)?,
                    ),
                    "skill" => Bearer::Skill(skill()?),
                    "team" => Bearer::Team,
                    "field" => Bearer::Field,
                    "rules" => Bearer::Rules,
                    _ => Bearer::Actor,
                },
            },
            _ => Cause::Rules,
        })
    }

    /// A skill and an item may share an id.
    fn skill(&self, id: &str) -> Option<SkillId> {
        let rules = self.battle.ruleset().rules();
        let skill = rules.skills.find(id);
        let item = rules.items.find(id).map(|item| rules.items[item].skill.id);
        match self.json["cause"]["kind"] == "item" || self.json["item"] == id {
            true => item.or(skill),
            false => skill.or(item),
        }
    }
}

pub(super) trait FromRecorded: Sized {
    fn from_recorded(value: &Value, event: &RecordedEvent) -> Option<Self>;
}

fn plain<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

macro_rules! from_recorded {
    ($($($type:ty)|* => |$value:pat_param, $event:pat_param| $read:expr,)*) => {$($(
        impl FromRecorded for $type {
            fn from_recorded($value: &Value, $event: &RecordedEvent) -> Option<Self> {
                $read
            }
        }
    )*)*};
}

from_recorded! {
    bool | i32 | u32 | i64 | f64 | Point | Vec<Point> | Occasion => |value, _| plain(value),
    Arc<str> => |value, _| value.as_str().map(Arc::from),
    &'static str => |_, _| None,
    ActorId => |id, event| (event.actor)(id.as_str()?),
    TeamId => |id, event| Some(event.battle.team(id.as_str()?)?.handle()),
    SkillId => |id, event| event.skill(id.as_str()?),
    StatusId => |id, event| event.battle.ruleset().rules().statuses.find(id.as_str()?),
    Vec<(SkillId, u32)> => |pp, event| {
        (pp.as_object()?.iter()).map(|(id, pp)| Some((event.skill(id)?, plain(pp)?))).collect()
    },
    Vec<FinalHp> => |hp, event| {
        let last = |(id, hp): (&String, &Value)| {
            let (actor, max_hp) = ((event.actor)(id)?, plain(&event.json["max_hp"][id])?);
            Some(FinalHp { actor, hp: plain(hp)?, max_hp })
        };
        hp.as_object()?.iter().map(last).collect()
    },
}

impl<T: FromRecorded> FromRecorded for Option<T> {
    fn from_recorded(value: &Value, event: &RecordedEvent) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            _ => T::from_recorded(value, event).map(Some),
        }
    }
}
