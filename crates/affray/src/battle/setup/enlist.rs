//! The one way that actors enter a battle, at its start or later.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::battle::definition::{ActorDefinition, BattleDefinition};
use crate::battle::space::Paths;
use crate::battle::state::arena::Span;
use crate::battle::state::{
    ActorId, Arrival, Fighter, Place, Pool, SlotState, State, TeamId, Threat,
};
use crate::battle::view::View;
use crate::battle::{Battle, EventKind, Sink};
use crate::ruleset::StatusId;
use crate::ruleset::actor::Blueprint;
use crate::ruleset::actor::member::Member;
use crate::ruleset::encounter::Encounter;
use crate::ruleset::stats::StatId;

/// Adds one actor, who for now stands exactly where its member says. The caller rebuilds the sides.
pub(crate) fn enlist(
    definition: &mut BattleDefinition,
    state: &mut State,
    entrant: ActorDefinition,
    member: &Member,
    team: TeamId,
    is_benched: bool,
) -> ActorId {
    const USUAL_STATUSES: usize = 4;
    let actor = ActorId(state.fighters.len() as u16);
    let (Ok(rank) | Err(rank)) = definition.rank_of(&entrant.id);
    for &later in &definition.by_id[rank..] {
        state[later].rank += 1;
    }
    let blueprint = &entrant.blueprint;
    let max_hp = entrant.resting_stats[StatId::MAX_HP.index()];
    let hp = member.hp.unwrap_or(max_hp).min(max_hp);
    let place = match (is_benched, hp) {
        (true, _) => Place::Benched,
        (false, 0) => Place::Downed,
        (false, _) => Place::Standing,
    };
    let (slots, main_resource, other_resources) = outfit(state, member);
    let fighter = Fighter {
        hp,
        stats: std::array::from_fn(|stat| entrant.resting_stats[stat]),
        acts_from: if place == Place::Standing {
            state.round + 1
        } else {
            u32::MAX
        },
        team,
        rank: rank as u16,
        place,
        is_vacancy: place == Place::Downed && definition.team(team).replaces_downed,
        slots,
        main_resource,
        other_resources,
        statuses: (state.statuses).reserve(
            (definition.rules().statuses.len() - StatusId::BUILT_IN.len()).min(USUAL_STATUSES),
        ),
        spot: member.at.unwrap_or_default(),
        facing: member.facing,
        line: actor.0,
        ..Fighter::default()
    };
    state.has_vacancies |= fighter.is_vacancy;
    state.fighters.push(fighter);
    if place.is_on_field() {
        state.order.append(actor);
    }
    allow_for(definition, state, blueprint);
    definition.by_id.insert(rank, actor);
    let earlier = definition
        .actors
        .iter()
        .rfind(|own| own.first_team == entrant.first_team);
    let position = earlier.map_or(1, |own| own.position + 1);
    definition.actors.push(ActorDefinition {
        position,
        ..entrant
    });
    state[actor].extras = View { definition, state }.extras(actor);
    actor
}

/// Its skills and pools, as they start.
pub(super) fn outfit(state: &mut State, member: &Member) -> (Span, Pool, Span) {
    let blueprint = &member.blueprint;
    let slots = state
        .slots
        .add(blueprint.skills.iter().map(|known| SlotState {
            pp: known.skill.max_pp.max(1),
            charge: known.skill.timing.starting_charge,
            is_disabled: !known.skill.timing.enabled,
            ..SlotState::default()
        }));
    for &(slot, pp) in &member.pp {
        state.slots[slots][slot].pp = pp;
    }
    let mut pools = blueprint.traits.resources.iter().map(|resource| Pool {
        amount: resource.start,
        max: resource.max,
        refresh: resource.refresh,
    });
    (
        slots,
        pools.next().unwrap_or_default(),
        state.other_resources.add(pools),
    )
}

/// It may be the first to have hooks, to look back or to watch, which the battle must then allow for.
pub(super) fn allow_for(
    definition: &mut BattleDefinition,
    state: &mut State,
    blueprint: &Blueprint,
) {
    definition.hooked_points |= blueprint.hooks.points();
    definition.reorders |= blueprint.has_delays;
    for aura in &blueprint.traits.auras {
        if !definition.zoned.contains(&aura.status) {
            definition.zoned.push(aura.status);
        }
    }
    definition.recall = definition.recall | blueprint.recall;
    let of_skills = blueprint
        .skills
        .iter()
        .filter_map(|slot| slot.skill.traits.as_deref());
    definition.actor_moments = of_skills
        .chain([&blueprint.traits])
        .fold(definition.actor_moments, |all, own| all.with(own.moments));
    definition.moments = definition.moments.with(definition.actor_moments);
    state.spread(definition.common_extras() | blueprint.traits.broadcast);
    if definition.recall.targets {
        state.marks.make_room(state.fighters.len());
        state
            .threats
            .resize(state.fighters.len(), Threat::default());
    }
}

/// Those who joined lately, worked out already. The same few are summoned in battle after battle.
#[derive(Default)]
pub(crate) struct Newcomers(VecDeque<(Arc<Encounter>, ActorDefinition)>);

impl Newcomers {
    const MOST: usize = 8;

    fn define(
        &mut self,
        member: &Member,
        team: TeamId,
        definition: &BattleDefinition,
    ) -> ActorDefinition {
        let known = self.0.iter().find(|(encounter, known)| {
            Arc::ptr_eq(encounter, &definition.encounter)
                && Arc::ptr_eq(&known.blueprint, &member.blueprint)
                && (known.first_team, &*known.id) == (team, &*member.stem)
        });
        if let Some((_, known)) = known {
            return known.clone();
        }
        let new = ActorDefinition::new(&member.stem, &member.blueprint, team, definition);
        self.0.truncate(Self::MOST - 1);
        self.0
            .push_front((Arc::clone(&definition.encounter), new.clone()));
        new
    }
}

/// Moves an actor off a tile that someone else stands on.
pub(crate) fn make_room(
    definition: &BattleDefinition,
    state: &mut State,
    paths: &mut Paths,
    actor: ActorId,
) {
    if definition.has_positions && state[actor].is_standing() {
        let view = View { definition, state };
        state[actor].spot = view.free_spot_near(actor, state[actor].spot, paths);
    }
}

impl Battle {
    /// Lets in everyone who is waiting to join, and whoever their coming brings.
    #[cold]
    pub(crate) fn admit_arrivals(&mut self, events: &mut dyn Sink) {
        while !self.state.arrivals.is_empty() {
            let arrival = self.state.arrivals.remove(0);
            if let Some(actor) = arrival.form_of {
                self.change_form(actor, &arrival, events);
                continue;
            }
            let first = self.state.fighters.len();
            self.enlist_arrival(&arrival);
            let mut engine = self.engine(events);
            engine.scratch.cause = arrival.cause;
            // A newcomer may be the first to weigh up the others.
            engine
                .state
                .actors()
                .for_each(|actor| engine.refresh_threat(actor));
            for actor in engine.state.actors().skip(first) {
                engine.settle_in(actor);
                engine.emit(EventKind::Joined {
                    actor,
                    team: arrival.team,
                });
                engine.announce_entry(actor);
            }
        }
        self.state.is_unsettled = true;
        self.engine(events).catch_up();
    }

    fn enlist_arrival(
        &mut self,
        Arrival {
            member,
            team,
            is_benched,
            yields_reward,
            ..
        }: &Arrival,
    ) {
        let (definition, state) = (Arc::make_mut(&mut self.definition), &mut self.state);
        let entrant = self.scratch.newcomers.define(member, *team, definition);
        let earlier = definition.called(&member.stem).count();
        let beside_team = state
            .sides
            .allies(*team)
            .first()
            .map(|&ally| state[ally].spot);
        for number in earlier + 1..=earlier + member.count {
            let entrant = if earlier + member.count == 1 {
                entrant.clone()
            } else {
                entrant.numbered(number)
            };
            let actor = enlist(definition, state, entrant, member, *team, *is_benched);
            state[actor].spot = member.at.or(beside_team).unwrap_or_default();
            (state[actor].arrived_for, state[actor].is_worthless) = (Some(*team), !yields_reward);
            make_room(definition, state, &mut self.scratch.paths, actor);
        }
        state
            .sides
            .rebuild(&state.fighters, definition.encounter.teams.len());
    }
}
