//! The encounter in which two contenders meet.

use affray::pack::{Encounter, Member, Point, Team};
use affray::{Ruleset, Setup};

use crate::error::{Result, invalid};
use crate::scenario::lineup::id_of;
use crate::scenario::tie_break::TieBreak;

/// The teams' ids in each battle.
const SIDES: [&str; 2] = ["first", "second"];

/// The encounter, with a member for each place. On a map, each copy of a member starts on a tile of its own.
pub(super) fn ground(rules: &Ruleset, setup: &Setup) -> Encounter {
    let mut ground = rules.pack().encounters[setup.view().id()].clone();
    if ground.map.is_some() {
        for (listed, placed) in ground.teams.iter_mut().zip(setup.view().teams()) {
            let standing = placed.actors().filter(|actor| actor.is_standing());
            listed.members = standing
                .map(|actor| with_place(&Member::default(), actor.at()))
                .collect();
        }
    }
    ground
}

pub(super) fn duel(
    rules: &Ruleset,
    ground: &Encounter,
    tie_break: &TieBreak,
    pair: [&(String, Team); 2],
) -> Result<Setup> {
    let mut encounter = ground.clone();
    (encounter.scaling, encounter.teams) = (None, Vec::new());
    for (side, (id, team)) in pair.into_iter().enumerate() {
        let places: Vec<_> = (ground.teams.get(side).iter())
            .flat_map(|team| &team.members)
            .filter_map(|member| member.at)
            .collect();
        if ground.map.is_some() && places.len() < team.members.len() {
            return invalid(format!(
                "`{id}` needs {} starting places, and a team of that map has {}; name the teams that fit",
                team.members.len(),
                places.len()
            ));
        }
        let mut team = team.clone().id(SIDES[side]);
        for (position, member) in team.members.iter_mut().enumerate() {
            member.at = places.get(position).or(places.last()).copied();
        }
        if let Some(first) = encounter.teams.first() {
            rename_namesakes(&mut team, first);
        }
        encounter.teams.push(team);
    }
    tie_break.assign_ids(&mut encounter, 0);
    Ok(Setup::new(rules, &encounter)?)
}

/// Copies of an actor are numbered by the engine, but an `id` that was chosen must be the only one.
fn rename_namesakes(team: &mut Team, other: &Team) {
    for (position, member) in team.members.iter_mut().chain(&mut team.bench).enumerate() {
        let mut others = other.members.iter().chain(&other.bench);
        if others.any(|theirs| {
            id_of(theirs) == id_of(member) && (theirs.id.is_some() || member.id.is_some())
        }) {
            member.id = Some(format!("{}/{position}", id_of(member)));
        }
    }
}

pub(super) fn with_place(member: &Member, at: Option<Point>) -> Member {
    let mut member = member.clone();
    member.at = at;
    member
}
