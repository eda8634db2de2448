//! Events as JSON, with ids in place of handles.

use serde_json::{Map, Value, json};

use super::{Cause, Event, EventKind, Field, FinalHp};
use crate::battle::BattleDefinition;
use crate::{ActorId, Bearer, View};

impl View<'_> {
    /// One of this battle's events as a JSON object, with ids in place of handles.
    pub fn event_json(self, event: &Event) -> Value {
        self.definition.event_json(event)
    }
}

impl BattleDefinition {
    pub fn event_json(&self, event: &Event) -> Value {
        let mut object = Map::new();
        let mut put = |key: &str, value: Value| object.insert(key.to_owned(), value);
        put("event", event.kind.name().into());
        for (key, field) in event.kind.fields() {
            put(key, self.field_json(field));
        }
        // What JSON also carries, which Rust code reads from the battle or finds in `hp`.
        match &event.kind {
            EventKind::BattleStarted {} => put("battle", self.id.as_str().into()),
            EventKind::Captured { target, .. } => put(
                "species",
                self.id_of(*target).map(|_| self.species(*target)).into(),
            ),
            EventKind::BattleEnded { hp, .. } => {
                put("max_hp", self.by_actor(hp, |last| last.max_hp))
            }
            _ => None,
        };
        put("cause", self.cause_json(event.cause));
        object.into()
    }

    /// `None` for a handle from another battle.
    pub fn id_of(&self, actor: ActorId) -> Option<&str> {
        self.actors.get(actor.index()).map(|entry| &*entry.id)
    }

    fn cause_json(&self, cause: Cause) -> Value {
        let (kind, field) = match cause {
            Cause::Rules => return json!({ "kind": "rules" }),
            Cause::Host => return json!({ "kind": "host" }),
            Cause::Hook => return json!({ "kind": "hook" }),
            Cause::Item(item) => ("item", Field::Skill(item)),
            Cause::Trigger { owner, bearer } => {
                let (rules, owner) = (self.rules(), self.field_json(Field::Actor(owner)));
                let (bearer, id) = match bearer {
                    Bearer::Actor => ("actor", owner.clone()),
                    Bearer::Status(status) => ("status", rules.statuses.id(status).into()),
                    Bearer::Equipment(piece) => ("equipment", rules.equipment.id(piece).into()),
                    Bearer::Ability(ability) => ("ability", rules.abilities.id(ability).into()),
                    Bearer::Skill(skill) => ("skill", rules.skill_id(skill).into()),
                    Bearer::Team => ("team", Value::Null),
                    Bearer::Field => ("field", Value::Null),
                    Bearer::Rules => ("rules", Value::Null),
                };
                return json!({ "kind": "trigger", "owner": owner, "bearer": bearer, "id": id });
            }
            Cause::Knockback(skill) => ("knockback", Field::Skill(skill)),
            Cause::Skill(skill) => ("skill", Field::Skill(skill)),
            Cause::Status(status) => ("status", Field::Status(status)),
        };
        json!({ "kind": kind, "id": self.field_json(field) })
    }

    fn field_json(&self, field: Field) -> Value {
        let rules = self.rules();
        match field {
            Field::Absent => Value::Null,
            Field::Flag(flag) => flag.into(),
            Field::Number(number) => number.into(),
            Field::Decimal(number) => number.into(),
            Field::Word(text) | Field::Text(text) => text.into(),
            Field::Point(point) => json!(point),
            Field::Path(path) => json!(path),
            Field::Actor(actor) => self.id_of(actor).into(),
            Field::Team(team) => self
                .encounter
                .teams
                .get(team.index())
                .map(|team| team.id.as_str())
                .into(),
            Field::Skill(skill) => rules.skill_id(skill).into(),
            Field::Status(status) => rules.statuses.id(status).into(),
            Field::Pp(pp) => (pp.iter())
                .filter_map(|&(skill, pp)| Some((rules.skills.id(skill)?, pp)))
                .collect(),
            Field::Hp(hp) => self.by_actor(hp, |last| last.hp),
        }
    }

    fn by_actor(&self, hp: &[FinalHp], value: impl Fn(&FinalHp) -> i32) -> Value {
        (hp.iter())
            .filter_map(|last| Some((self.id_of(last.actor)?, value(last))))
            .collect()
    }
}
