//! Notes what each event shows to everyone.

use crate::battle::state::State;
use crate::battle::{BattleDefinition, Cause, Event, EventKind, Field, Sign, Sink, View};
use crate::ruleset::Bearer;

#[cold]
#[inline(never)]
pub(crate) fn deliver_noting(
    event: Event,
    sink: &mut dyn Sink,
    definition: &BattleDefinition,
    state: &mut State,
) {
    use EventKind::*;
    let State {
        shown, fighters, ..
    } = state;
    let mut note = |actor, sign| shown.note(actor, sign, false);
    if let Cause::Trigger { owner, bearer } = event.cause {
        [Sign::Entered, Sign::Seen]
            .into_iter()
            .for_each(|sign| note(owner, sign));
        match bearer {
            Bearer::Actor => note(owner, Sign::OwnTriggers),
            Bearer::Team => note(owner, Sign::TeamTriggers),
            Bearer::Equipment(piece) => note(owner, Sign::Equipment(piece)),
            Bearer::Ability(ability) => note(owner, Sign::Ability(ability)),
            Bearer::Skill(_) | Bearer::Status(_) | Bearer::Field | Bearer::Rules => {}
        }
    }
    for (_, field) in event.kind.fields() {
        if let Field::Actor(actor) = field {
            note(actor, Sign::Entered);
            if fighters[actor.index()].place.is_on_field() {
                note(actor, Sign::Seen);
            }
        }
    }
    match event.kind {
        ResourceChanged {
            target,
            ref resource,
            ..
        } => {
            let rules = definition.rules();
            for &bearer in &definition[target].blueprint.gear {
                let (gear, sign) = match bearer {
                    Bearer::Equipment(piece) => (&rules.equipment[piece], Sign::Equipment(piece)),
                    Bearer::Ability(ability) => (&rules.abilities[ability], Sign::Ability(ability)),
                    _ => continue,
                };
                if gear.has_resource(resource) {
                    note(target, sign);
                }
            }
        }
        Swapped { with: actor, .. } | Replaced { with: actor, .. } | TeamChanged { actor, .. } => {
            note(actor, Sign::Seen)
        }
        SkillUsed { actor, skill }
        | Charging { actor, skill, .. }
        | IntentShown {
            actor,
            skill: Some(skill),
            ..
        }
        | Cancelled {
            by: actor,
            skill: Some(skill),
            ..
        } if definition.rules().item_of(skill).is_none() => note(actor, Sign::Skill(skill)),
        _ => {}
    }
    sink.emit(event, View { definition, state });
}
