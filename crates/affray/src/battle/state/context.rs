//! What is happening just now, as formulas and triggers see it.

use super::ActorId;
use super::holder::{Held, Holder, Via};
use crate::pack::tables::points::Point;
use crate::pack::{Has, Occasion, Recipient, Role};
use crate::ruleset::formula::Ratio;
use crate::ruleset::{DamageTypeId, ResourceId, SkillId, StatusId};

/// One point of a battle, with its facts.
#[derive(Clone, Copy, Hash)]
pub(crate) struct TriggerEvent {
    pub point: Point,
    /// Where it has one party, these are both that one.
    pub actor: ActorId,
    pub target: ActorId,
    pub skill: SkillId,
    pub amount: Ratio,
    pub detail: Detail,
    pub is_cancelled: bool,
    pub is_redirected: bool,
    pub is_covered: bool,
    pub redirected_by: Option<ActorId>,
    /// Who brought a downing about, if anyone did.
    pub culprit: Option<ActorId>,
}

#[derive(Clone, Copy, Hash)]
pub(crate) enum Detail {
    Nothing,
    Hit(HitFacts),
    /// With its stacks.
    Status(StatusId, u16),
    /// By its own name, and by its plain one.
    Resource([Option<ResourceId>; 2]),
    MaxHpGained(i32),
    /// With its other end.
    Step(crate::ruleset::space::geometry::Spot),
}

#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct HitFacts {
    pub target: ActorId,
    pub kind: Option<DamageTypeId>,
    pub is_critical: bool,
    pub is_missed: bool,
}

impl TriggerEvent {
    #[inline(always)]
    pub fn between(point: Point, actor: ActorId, target: ActorId, skill: SkillId) -> Self {
        Self {
            point,
            actor,
            target,
            skill,
            amount: Ratio::ZERO,
            detail: Detail::Nothing,
            is_cancelled: false,
            is_redirected: false,
            is_covered: false,
            redirected_by: None,
            culprit: None,
        }
    }

    #[inline(always)]
    pub fn of(point: Point, actor: ActorId) -> Self {
        Self::between(point, actor, actor, SkillId::NAMELESS)
    }

    #[inline(always)]
    pub fn with(self, amount: impl Into<Ratio>, detail: Detail) -> Self {
        Self {
            amount: amount.into(),
            detail,
            ..self
        }
    }

    /// What is passed on has been through its dealer's hands already, and so is no occasion of the dealer's.
    #[inline(always)]
    pub fn occasions(&self) -> impl Iterator<Item = Occasion> + use<> {
        let is_redirected = self.is_redirected;
        self.point
            .occasions()
            .iter()
            .filter(move |own| !(is_redirected && own.0 == Role::Actor))
            .map(|own| own.1)
    }

    /// The one that an occasion happens to.
    #[inline(always)]
    pub fn subject(&self, on: Occasion) -> ActorId {
        if on.role() == Role::Actor {
            self.actor
        } else {
            self.target
        }
    }

    #[inline(always)]
    pub fn other(&self, on: Occasion) -> Option<ActorId> {
        let other = if on.role() == Role::Actor {
            self.target
        } else {
            self.actor
        };
        self.point.has(Has::OTHER).then_some(other)
    }

    /// Whether it is an actor's last chance, in which having no HP stops nothing that it does.
    pub fn is_before_downing(&self, actor: ActorId) -> bool {
        (self.point, self.actor) == (Point::Downed, actor)
    }

    pub fn status(&self) -> Option<StatusId> {
        match self.detail {
            Detail::Status(status, _) => Some(status),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn hit(&self) -> HitFacts {
        match self.detail {
            Detail::Hit(hit) => HitFacts {
                target: self.target,
                ..hit
            },
            _ => HitFacts::default(),
        }
    }
}

impl Default for TriggerEvent {
    fn default() -> Self {
        Self::of(Point::BattleStart, ActorId::default())
    }
}

/// What formulas know of the skill or the trigger that is running. Between commands nothing reads it.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct EffectContext {
    pub damage: i64,
    /// A skill's latest, or else the one that a trigger answers.
    pub hit: HitFacts,
    pub held: Held,
    /// In an effect on the user, the skill's first target, whom `target` then means.
    pub aimed_at: Option<ActorId>,
    pub subject: Option<ActorId>,
    pub other: Option<ActorId>,
    /// The enemy who has turned the skill on its own side.
    pub reflector: Option<ActorId>,
    /// Of a skill that picks or repeats, the one that is happening included.
    pub strikes_left: u32,
    pub is_trigger: bool,
    /// Whether hits set off no counters.
    pub is_muted: bool,
    pub event: TriggerEvent,
}

impl EffectContext {
    /// The source of a status that `actor` gives. What a team's status or the field does is not the doing of whoever sets it off.
    #[inline(always)]
    pub fn giver(&self, actor: ActorId) -> Option<ActorId> {
        match (self.held.site.holder, self.held.site.via) {
            (Holder::Field, _) | (Holder::Team(_), Via::Status(..)) if self.is_trigger => {
                self.held.source
            }
            _ => self.reflector.or(Some(actor)),
        }
    }

    /// The one whom `to` names, if that is a party to the trigger.
    #[inline(always)]
    pub fn party(&self, to: Recipient) -> Option<ActorId> {
        match to {
            Recipient::Other => self.other.or(self.event.culprit),
            Recipient::Subject => self.subject,
            Recipient::Source => self.held.source,
            Recipient::Bearer => self.held.site.holder.actor(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn answering(event: &TriggerEvent, on: Occasion, subject: ActorId, held: Held) -> Self {
        let has_damage = event.point.has(Has::HIT) || event.point == Point::HpBelow;
        Self {
            damage: if has_damage { event.amount.round() } else { 0 },
            hit: event.hit(),
            held,
            aimed_at: None,
            subject: Some(subject),
            other: event.other(on),
            reflector: None,
            strikes_left: 0,
            is_trigger: true,
            is_muted: true,
            event: *event,
        }
    }
}

impl From<Held> for EffectContext {
    fn from(held: Held) -> Self {
        Self {
            held,
            ..Self::default()
        }
    }
}
