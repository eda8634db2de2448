//! The battle as it would be if what is hidden from a seat were absent.
//!
//! It is a battle of its own, put together from what the seat knows. So its menus, refusals and forecasts come from the
//! ordinary code, and have nothing hidden to draw on.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::knowledge::Knowledge;
use crate::battle::definition::{ActorDefinition, written};
use crate::battle::engine::Scratch;
use crate::battle::setup::enlist::enlist;
use crate::battle::snapshot::{SavedPhase, SavedState, lay_over, stage};
use crate::battle::state::order::TurnEntry;
use crate::battle::state::{Chosen, Phase, State};
use crate::battle::{ActorId, Battle, BattleDefinition, Dice, Sign, TeamId, View};
use crate::gather::{Gather, SharedSort};
use crate::pack::{self, Problems, Ties};
use crate::ruleset::actor::member::{self, Member};
use crate::ruleset::check::Checker;
use crate::ruleset::space::ground::Ground;
use crate::ruleset::stats::StatId;

pub(super) fn project(real: View, knowledge: &Knowledge) -> Battle {
    let mut state = real.state.clone();
    hide_choices(&mut state, real, knowledge.team);
    let (definition, mut state) = match real.definition.has_secrets {
        true => without_secrets(
            View {
                state: &state,
                ..real
            },
            knowledge,
        ),
        false => (real.definition.clone(), state),
    };
    if definition.declared().is_some() {
        hide_order(&mut state);
    }
    state.phase = as_asked_of(
        knowledge.team,
        View {
            definition: &definition,
            state: &state,
        },
    );
    Battle {
        definition: Arc::new(definition),
        state,
        seed: 0,
        dice: Dice::new(0),
        scratch: Scratch::default(),
    }
}

/// Of another's choice there is left that it was made, and what a shown intent says.
fn hide_choices(state: &mut State, real: View, seat: Option<TeamId>) {
    state.choices.clear();
    for parts in real.state.choices.chunk_by(|one, next| one.0 == next.0) {
        let (actor, first) = parts[0];
        let team = real.state[actor].team;
        if Some(team) == seat {
            state.choices.extend(parts);
            continue;
        }
        let is_shown = real.definition.team(team).shows_intents;
        let stand_in = match first {
            _ if !is_shown => Chosen::Pass,
            Chosen::Swap(_) => Chosen::Swap(actor),
            Chosen::Move(_) => Chosen::Move(real.state[actor].spot),
            Chosen::Capture(target, _) => Chosen::Capture(target, 100),
            Chosen::Skill(_) | Chosen::Flee | Chosen::CallForHelp => first,
            Chosen::Target(_) | Chosen::Wait | Chosen::Roam | Chosen::Pass => Chosen::Pass,
        };
        state.choices.push((actor, stand_in));
        let target = real.chosen_skill(actor).and_then(|chosen| chosen.1);
        (state.choices).extend(
            target
                .filter(|_| is_shown)
                .map(|target| (actor, Chosen::Target(target))),
        );
    }
}

/// A declared round's order comes of the choices and the dice. In its place goes that by initiative.
fn hide_order(state: &mut State) {
    let State {
        order, fighters, ..
    } = state;
    for entry in &mut order.entries {
        let fighter = &fighters[entry.actor.index()];
        *entry = TurnEntry {
            phase: 0,
            class: fighter.class(),
            rank: fighter.rank,
            initiative: fighter.get(StatId::INITIATIVE).into(),
            ..*entry
        };
    }
    let (done, pending) = order.entries.split_at_mut(order.next);
    for part in [done, pending] {
        part.shared_sort_by_key(TurnEntry::precedence);
    }
}

/// Where several teams are asked at once, the battle waits for the seat's own actor, or else for the first in its own order.
fn as_asked_of(seat: Option<TeamId>, view: View) -> Phase {
    let is_own = |actor: &ActorId| Some(view.state[*actor].team) == seat;
    let own = match view.state.phase {
        Phase::Declaring(_) => (view
            .yet_to_declare()
            .find(is_own)
            .or_else(|| view.next_to_declare(None)))
        .map(Phase::Declaring),
        Phase::Choosing(_) => view.ready_actors().find(is_own).map(Phase::Choosing),
        _ => None,
    };
    own.unwrap_or(view.state.phase)
}

fn without_secrets(real: View, knowledge: &Knowledge) -> (BattleDefinition, State) {
    let (definition, fresh) = definition_without_secrets(real, knowledge);
    let mut saved = knowledge.renamed(real).saved_state();
    keep_what_is_known(&mut saved, real, knowledge);
    let mut state = lay_over(&definition, &fresh, &saved);

    let handle = |real: ActorId| {
        definition
            .find(&knowledge.definition[real].id)
            .unwrap_or_default()
    };
    state.phase = match real.state.phase {
        Phase::Turn(actor) => Phase::Turn(handle(actor)),
        Phase::Replacing(actor) => Phase::Replacing(handle(actor)),
        Phase::Choosing(actor) => Phase::Choosing(handle(actor)),
        Phase::Declaring(actor) => Phase::Declaring(handle(actor)),
        phase @ (Phase::BetweenTurns | Phase::Over { .. }) => phase,
    };
    let lines = Vec::from_iter(
        knowledge
            .known
            .iter()
            .map(|&actor| real.state[actor].line)
            .gather::<BTreeSet<_>>(),
    );
    for (fighter, &actor) in state.fighters.iter_mut().zip(&knowledge.known) {
        let real = &real.state[actor];
        // Events tell these, whatever they come of.
        (fighter.hp, fighter.stats[StatId::MAX_HP.index()]) = (real.hp, real.max_hp());
        fighter.line = lines.partition_point(|&line| line < real.line) as u16;
    }
    for entry in &mut state.order.entries {
        if definition.encounter.ties == Ties::Id {
            entry.rank = state.fighters[entry.actor.index()].rank;
        }
    }
    (definition, state)
}

/// With a state in which each actor has only just been enlisted.
fn definition_without_secrets(real: View, knowledge: &Knowledge) -> (BattleDefinition, State) {
    let (ruleset, mut encounter) = (real.ruleset(), real.empty_encounter());
    for (team, written) in real.definition.teams().zip(&mut encounter.teams) {
        let has_fired = |&actor: &ActorId| {
            real.state[actor].team == team && real.state.shown.has(actor, Sign::TeamTriggers)
        };
        if real.is_hidden_from(knowledge.team, team) && !knowledge.known.iter().any(has_fired) {
            written.triggers.clear();
        }
    }
    let is_open_plane = matches!(real.definition.encounter.ground, Ground::Plane(None));
    let mut problems = Problems::default();
    let encounter = stage(
        ruleset,
        &encounter,
        is_open_plane,
        &mut Checker::new(&mut problems),
    );
    let mut definition = BattleDefinition::new(ruleset, real.id(), Arc::new(encounter));
    definition.party = real.definition.party;
    let mut state = State::default();
    for &actor in &knowledge.known {
        let mut entrant = knowledge.definition[actor].clone();
        if real.is_hidden_from(knowledge.team, real.state[actor].team) {
            let blueprint =
                member::of_keys(entrant.blueprint.species, shown_keys(actor, real), ruleset);
            let shown =
                ActorDefinition::new(&entrant.id, &blueprint, entrant.first_team, &definition);
            entrant = ActorDefinition {
                name: entrant.name,
                ..shown
            };
        }
        let (member, team) = (
            Member::new(entrant.stem(), &entrant.blueprint),
            entrant.first_team,
        );
        enlist(&mut definition, &mut state, entrant, &member, team, true);
    }
    (definition, state)
}

/// What can be seen of an actor by looking at it, and what it has used.
fn shown_keys(actor: ActorId, real: View) -> pack::Actor {
    let (blueprint, rules) = (&real.definition[actor].blueprint, real.definition.rules());
    let own = written(blueprint, real.ruleset()).clone();
    let is_shown = |sign| real.state.shown.has(actor, sign);
    // By id, since where they stand in its lists would tell of the others.
    let skills = blueprint.skills.iter().map(|slot| slot.skill.id);
    let skills = skills.filter(|&skill| is_shown(Sign::Skill(skill)));
    let skills: BTreeSet<_> = skills.filter_map(|skill| rules.skill_id(skill)).gather();
    let (mut equipment, mut abilities) = (BTreeSet::new(), BTreeSet::new());
    for &bearer in &blueprint.gear {
        match bearer {
            crate::Bearer::Equipment(piece) if is_shown(Sign::Equipment(piece)) => {
                equipment.extend(rules.equipment.id(piece))
            }
            crate::Bearer::Ability(ability) if is_shown(Sign::Ability(ability)) => {
                abilities.extend(rules.abilities.id(ability))
            }
            _ => {}
        }
    }
    let monster = own
        .monster
        .map(|monster| pack::Monster::new().resistances(monster.resistances));
    pack::Actor {
        name: own.name,
        description: own.description,
        meta: own.meta,
        icon: own.icon,
        level: own.level,
        types: own.types,
        stats: own.stats,
        growth: own.growth,
        bonuses: own.bonuses,
        modifiers: own.modifiers,
        resistances: own.resistances,
        immune_to: own.immune_to,
        resources: own.resources,
        auras: own.auras,
        capture_rate: own.capture_rate,
        interval: own.interval,
        movement: own.movement.map(|own| pack::Movement {
            rate: own.rate,
            ..pack::Movement::new()
        }),
        triggers: own.triggers.filter(|_| is_shown(Sign::OwnTriggers)),
        monster,
        ..pack::Actor::new()
            .skills(skills)
            .equipment(equipment)
            .abilities(abilities)
    }
}

fn keep_what_is_known(saved: &mut SavedState, real: View, knowledge: &Knowledge) {
    let is_hidden = |team: &str| {
        (real.definition.find_team(team))
            .is_some_and(|team| real.is_hidden_from(knowledge.team, team))
    };
    // A past round has only those who had entered by then.
    let mut all = std::mem::take(&mut saved.actors);
    saved.actors = (knowledge.known.iter())
        .map_while(|actor| all.get_mut(actor.index()).map(std::mem::take))
        .collect();
    for fighter in &mut saved.actors {
        fighter.threat = None;
        if is_hidden(&fighter.team) {
            (fighter.stats, fighter.variables) = Default::default();
        }
    }
    saved.stock.retain(|team, _| !is_hidden(team));
    let (order, mut position) = (&mut saved.order, 0);
    let taken = order.next;
    order.seats.retain(|entry| {
        order.next -= usize::from(entry.actor.is_empty() && position < taken);
        position += 1;
        !entry.actor.is_empty()
    });
    (saved.arrivals, saved.shown) = Default::default();
    // No reserve that a secret team is to send in is here, which a save must have.
    if let SavedPhase::Replacing(_) = saved.phase {
        saved.phase = SavedPhase::BetweenTurns;
    }
    (saved.history.iter_mut()).for_each(|round| keep_what_is_known(round, real, knowledge));
}
