//! The encounter and the actors of a save, compiled from today's pack.

use std::sync::Arc;

use crate::battle::definition::{ActorDefinition, BattleDefinition};
use crate::battle::setup::enlist::enlist;
use crate::battle::snapshot::format::*;
use crate::battle::state::State;
use crate::limits;
use crate::pack::{self, At, Bounds};
use crate::ruleset::Ruleset;
use crate::ruleset::actor::member;
use crate::ruleset::check::Checker;
use crate::ruleset::encounter::{self, Encounter, Origin};
use crate::ruleset::space::ground::Ground;

/// The definition, and a state in which each actor has only just been enlisted.
pub(super) fn assemble(
    ruleset: &Ruleset,
    saved: &SavedBattle,
    checker: &mut Checker,
) -> Option<(BattleDefinition, State)> {
    let (pack, rules) = (ruleset.pack(), ruleset.rules());
    let encounter = stage(ruleset, &saved.encounter.0, saved.is_open_plane, checker);
    let mut state = State::default();
    let mut definition = BattleDefinition::new(ruleset, &saved.id, Arc::new(encounter));
    for saved_actor in &saved.play.cast {
        let at = At::Root.key("actors");
        let (stem, number) = saved_actor
            .id
            .split_once('#')
            .map_or((&*saved_actor.id, None), |(stem, number)| {
                (stem, number.parse().ok())
            });
        let member = member::compile(
            &saved_actor.member.0.clone().id(stem),
            at.key(&saved_actor.id),
            pack,
            rules,
            checker,
        );
        let Some(member) = member.filter(|_| checker.errors() == 0) else {
            continue;
        };
        let Some(team) = definition
            .find_team(&saved_actor.first_team)
            .filter(|_| definition.find(&saved_actor.id).is_none())
        else {
            checker.error(at.key(&saved_actor.id), || {
                "it is listed twice, or has no team".into()
            });
            continue;
        };
        let original = saved_actor.original.as_ref().and_then(|own| {
            member::compile(
                &own.0.clone().id(stem),
                at.key(&saved_actor.id),
                pack,
                rules,
                checker,
            )
        });
        let plain = ActorDefinition::new(stem, &member.blueprint, team, &definition)
            .transformed(original.map(|own| own.blueprint), ruleset);
        let entrant = number.map_or_else(|| plain.clone(), |number| plain.numbered(number));
        enlist(&mut definition, &mut state, entrant, &member, team, true);
    }
    Some((definition, state))
}

/// The encounter, with nobody in it.
pub(crate) fn stage(
    ruleset: &Ruleset,
    saved: &pack::Encounter,
    is_open_plane: bool,
    checker: &mut Checker,
) -> Encounter {
    // A pack asks for an open plane only by placing its members, so here the widest bounds stand in for it.
    let mut written = saved.clone();
    if is_open_plane {
        written.bounds = Some(
            Bounds::new()
                .min([-limits::DISTANCE; 2])
                .max([limits::DISTANCE; 2]),
        );
    }
    let (origin, at) = (
        Origin::Unfilled(Box::new(saved.clone())),
        At::Root.key("encounter"),
    );
    let mut encounter = encounter::compile(
        &written,
        origin,
        at,
        ruleset.pack(),
        ruleset.rules(),
        checker,
    );
    if is_open_plane {
        encounter.ground = Ground::Plane(None);
    }
    encounter
}
