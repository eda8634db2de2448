//! Encounters, checked: those of the pack, and those that a game puts together at run time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Rules;
use super::actor::{self, Blueprint};
use super::check::{Checker, SOME_TURNS};
use crate::limits;
use crate::pack::path::At;
use crate::pack::table::Shares;
use crate::pack::{self, Control, Map, Meta, Pack};

const DEFAULT_MAX_ROUNDS: i64 = 1000;

pub(crate) struct Encounter {
    pub max_rounds: u32,
    pub teams: Box<[Team]>,
}

pub(crate) struct Team {
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub meta: Map<Meta>,
    pub control: Control,
    pub replaces_downed: bool,
    pub members: Box<[Member]>,
    pub bench: Box<[Member]>,
}

/// One entry of a team's list, which may stand for several actors.
#[derive(Clone)]
pub(crate) struct Member {
    /// The id before any `#` and number.
    pub stem: String,
    pub blueprint: Arc<Blueprint>,
    pub count: usize,
    pub hp: Option<i32>,
    /// By slot.
    pub pp: Box<[(usize, u32)]>,
}

pub(super) fn compile(
    written: &pack::Encounter,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Encounter {
    let at_teams = at.key("teams");
    if written.teams.len() < 2 {
        checker.error(at_teams, || "an encounter needs at least two teams".into());
    }
    let mut team_ids = BTreeSet::new();
    let mut teams = Vec::new();
    for (index, team) in checker.list(at_teams, written.teams.iter().enumerate()) {
        let at = at_teams.index(index);
        if let Some(id) = &team.id
            && !team_ids.insert(id)
        {
            checker.error(at.key("id"), || format!("two teams are called `{id}`"));
        }
        teams.push(compile_team(team, at, pack, rules, checker));
    }
    check_actor_ids(written, at_teams, checker);
    let members = teams
        .iter()
        .flat_map(|team| team.members.iter().chain(&team.bench));
    let (count, limit) = (
        members.map(|member| member.count).sum::<usize>(),
        limits::ACTORS,
    );
    if count > limit {
        checker.error(at_teams, || {
            format!("{count} actors are too many: a battle holds {limit}")
        });
    }
    let max_rounds = written.max_rounds.unwrap_or(DEFAULT_MAX_ROUNDS);
    Encounter {
        max_rounds: checker.within(at.key("max_rounds"), max_rounds, SOME_TURNS) as u32,
        teams: teams.into(),
    }
}

fn compile_team(
    written: &pack::Team,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Team {
    let id = checker.required(at.key("id"), written.id.as_ref());
    if let Some(id) = id {
        checker.id(at.key("id"), id);
    }
    if written.members.iter().all(|member| member.hp == Some(0)) {
        checker.error(at.key("members"), || {
            "a team needs a member who is standing".into()
        });
    }
    let mut list = |key, members: &[pack::Member]| -> Box<[Member]> {
        let at = at.key(key);
        let listed = checker.list(at, members.iter().enumerate());
        listed
            .filter_map(|(index, member)| {
                compile_member(member, at.index(index), pack, rules, checker)
            })
            .collect()
    };
    Team {
        id: id.cloned().unwrap_or_default(),
        name: written.name.clone(),
        description: written.description.clone(),
        meta: written.meta.clone(),
        control: written.control.unwrap_or_default(),
        replaces_downed: written.replace_downed.unwrap_or_default(),
        members: list("members", &written.members),
        bench: list("bench", &written.bench),
    }
}

/// Copies of one actor are numbered, but an `id` that was chosen must name one entry.
fn check_actor_ids(written: &pack::Encounter, at_teams: At, checker: &mut Checker) {
    let mut was_chosen = BTreeMap::new();
    for (index, team) in written.teams.iter().enumerate() {
        let at_team = at_teams.index(index);
        for (key, members) in [("members", &team.members), ("bench", &team.bench)] {
            for (index, member) in members.iter().enumerate() {
                let Some(id) = member.id.as_ref().or(member.actor.as_ref()) else {
                    continue;
                };
                let is_chosen = member.id.is_some();
                if was_chosen
                    .insert(id, is_chosen)
                    .is_some_and(|earlier| earlier || is_chosen)
                {
                    checker.error(at_team.key(key).index(index), || {
                        format!("two actors are called `{id}`; give one of them another `id`")
                    });
                }
            }
        }
    }
}

pub(super) fn compile_member(
    written: &pack::Member,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Member> {
    let count = written.count.unwrap_or(1);
    let count = checker.within(at.key("count"), count, 1..=limits::ACTORS as i32) as usize;
    if let Some(id) = &written.id {
        checker.id(at.key("id"), id);
    }
    let stem = written.id.as_ref().or(written.actor.as_ref());
    let stem = checker.required(at.key("actor"), stem)?;
    let blueprint = blueprint(written, at, pack, rules, checker)?;
    let at_pp = at.key("pp");
    let pp = written.pp.iter().filter_map(|(id, &pp)| {
        let at = at_pp.key(id);
        let skill = checker.find(at, "skill", id, &rules.skills)?;
        let max_pp = rules.skills[skill].max_pp as i32;
        let Some(slot) = blueprint.slot_of(skill).filter(|_| max_pp > 0) else {
            checker.error(at, || {
                format!("`{stem}` has no skill `{id}` with a `max_pp`")
            });
            return None;
        };
        Some((slot, checker.within(at, pp, 0..=max_pp) as u32))
    });
    Some(Member {
        stem: stem.clone(),
        count,
        pp: pp.collect(),
        hp: (written.hp).map(|hp| checker.within(at.key("hp"), hp, 0..=blueprint.max_hp)),
        blueprint,
    })
}

fn blueprint(
    written: &pack::Member,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Arc<Blueprint>> {
    let (species, base) = match &written.actor {
        None => (None, pack::Actor::new()),
        Some(id) => {
            let species = checker.find(at.key("actor"), "actor", id, &rules.actors)?;
            // The faults of the actor itself have been reported where it stands.
            let own = Some(&rules.actors[species]).filter(|own| own.is_sound)?;
            if written.shares_nothing() {
                return Some(Arc::clone(own));
            }
            (Some(species), pack.actors[id].clone())
        }
    };
    let customised = written.laid_over(base);
    let warns = std::mem::replace(&mut checker.warns, species.is_none());
    let mut blueprint = actor::compile(species, &customised, at, rules, checker);
    checker.warns = warns;
    blueprint.customised = Some(Box::new(customised));
    Some(Arc::new(blueprint))
}
