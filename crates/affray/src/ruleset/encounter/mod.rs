//! Encounters, checked: those of the pack, and those that a game puts together at run time.

pub(crate) mod balance;
pub(crate) mod objective;
pub(crate) mod scaling;
pub(crate) mod settings;

use std::collections::{BTreeMap, BTreeSet};

use super::actor::member::{self, Member};
use super::campaign::rewards::{self, Rewards};
use super::check::{Checker, SOME_TURNS};
use super::recall::Recall;
use super::space::geometry::Spot;
use super::space::ground::{self, Ground};
use super::stats::StatId;
use super::traits::{self, Holding, Traits, keys};
use super::{Bearer, ItemIndex, Rules};
use crate::extension::HookTable;
use crate::limits;
use crate::pack::{self, At, Control, Map, Meta, Pack};
use objective::Objective;
use scaling::Scaling;
use settings::Schedule;

const DEFAULT_MAX_ROUNDS: i64 = 1000;
const DEFAULT_MAX_ARRIVALS: i64 = 4;

/// Where an encounter was written, for saves and replays to refer to.
pub(crate) enum Origin {
    Pack(String),
    Built(Box<pack::Encounter>),
    /// Built at run time, with teams that a party or a save is to fill.
    Unfilled(Box<pack::Encounter>),
}

pub(crate) struct Encounter {
    pub origin: Origin,
    pub rewards: Option<Rewards>,
    pub max_rounds: u32,
    pub teams: Box<[Team]>,
    pub schedule: Schedule,
    pub ties: pack::Ties,
    pub ground: Ground,
    pub hooks: HookTable,
    pub is_escapable: bool,
    pub has_objectives: bool,
    /// Whether a move can meet one.
    pub has_goal_areas: bool,
    pub scaling: Option<Scaling>,
    /// What its field holds.
    pub traits: Traits,
    pub flags: Map<i64>,
    pub recall: Recall,
}

pub(crate) struct Team {
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub meta: Map<Meta>,
    pub control: Control,
    pub replaces_downed: bool,
    pub shows_intents: bool,
    pub is_secret: bool,
    pub members: Box<[Member]>,
    pub bench: Box<[Member]>,
    pub objectives: Box<[Objective]>,
    pub items: Box<[(ItemIndex, u32)]>,
    pub max_arrivals: usize,
    pub capture_slots: Option<usize>,
    pub traits: Traits,
}

impl Team {
    /// Its members, and then its bench.
    pub fn everyone(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().chain(&self.bench)
    }
}

impl Encounter {
    pub fn written<'a>(&'a self, pack: &'a Pack) -> &'a pack::Encounter {
        match &self.origin {
            Origin::Pack(id) => &pack.encounters[id],
            Origin::Built(written) | Origin::Unfilled(written) => written,
        }
    }

    /// Works out what depends on who is listed.
    pub(super) fn weigh_teams(
        &mut self,
        scaling: Option<&pack::Scaling>,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) {
        self.scaling = scaling
            .and_then(|own| scaling::compile(own, &self.teams, at.key("scaling"), rules, checker));
    }
}

pub(crate) fn compile(
    written: &pack::Encounter,
    origin: Origin,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) -> Encounter {
    let at_teams = at.key("teams");
    let is_unfilled = matches!(origin, Origin::Unfilled(_));
    if written
        .teams
        .iter()
        .filter(|team| is_unfilled || team.starts_empty != Some(true))
        .count()
        < 2
    {
        checker.error(at_teams, || "an encounter needs at least two teams".into());
    }
    let max_rounds = written.max_rounds.unwrap_or(DEFAULT_MAX_ROUNDS);
    let max_rounds = checker.within(at.key("max_rounds"), max_rounds, SOME_TURNS) as u32;
    // What only this one reads, the others need not keep.
    let outer = checker.recall_so_far(rules);
    let ground = ground::compile(written, at, rules, checker);
    let mut team_ids = BTreeSet::new();
    let mut teams = Vec::new();
    for (index, team) in checker.list(at_teams, written.teams.iter().enumerate()) {
        let at = at_teams.index(index);
        if let Some(id) = &team.id
            && !team_ids.insert(id)
        {
            checker.error(at.key("id"), || format!("two teams are called `{id}`"));
        }
        let at_objectives = at.key("objectives");
        let objectives = checker
            .list(at_objectives, team.objectives.iter().enumerate())
            .filter_map(|(index, own)| {
                objective::compile(
                    own,
                    at_objectives.index(index),
                    written,
                    &ground,
                    max_rounds,
                    checker,
                )
            });
        let objectives = objectives.collect();
        teams.push(Team {
            objectives,
            ..compile_team(team, at, pack, rules, checker)
        });
    }
    check_actor_ids(written, at_teams, checker);
    let members = teams.iter().flat_map(Team::everyone);
    check_count(members.map(|member| member.count).sum(), at_teams, checker);
    check_positions(written, &ground, at_teams, checker);
    let schedule = (written.schedule.as_ref()).map_or(rules.settings.schedule, |own| {
        settings::schedule(own, at.key("schedule"), checker)
    });
    for (index, team) in written.teams.iter().enumerate() {
        let is_declared = matches!(schedule, Schedule::Declared(_));
        checker.needs(
            at_teams.index(index).key("shows_intents"),
            team.shows_intents == Some(true),
            is_declared,
            "a schedule of `kind = \"declared\"`",
        );
    }
    check_gauges(schedule, &teams, at, checker);
    let everywhere = pack.rules.iter().flat_map(|rules| &rules.hooks);
    let mut hooks: HookTable = everywhere
        .filter_map(|name| rules.extensions.hooks.get(name).cloned())
        .collect();
    hooks.append(checker.hooks(at.key("hooks"), &written.hooks, &rules.extensions));
    let mut traits = traits::compile(
        keys!(written),
        Holding::Shared(Bearer::Field),
        at,
        rules,
        checker,
    );
    traits.extend(&rules.of_fields);
    let holders = teams.iter().map(|team| &team.traits).chain([&traits]);
    let mut encounter = Encounter {
        recall: holders.map(|own| own.recall(rules)).collect::<Recall>()
            | checker.recall_so_far(rules),
        traits,
        flags: written.flags.clone(),
        is_escapable: written.escapable.unwrap_or(true),
        has_goal_areas: (teams.iter().flat_map(|team| &team.objectives))
            .any(|own| matches!(own, Objective::Reach { .. })),
        has_objectives: teams.iter().any(|team| !team.objectives.is_empty()),
        rewards: written
            .rewards
            .as_ref()
            .map(|own| rewards::compile(own, at.key("rewards"), rules, checker)),
        origin,
        max_rounds,
        teams: teams.into(),
        schedule,
        ties: written
            .schedule
            .as_ref()
            .map_or(rules.settings.ties, settings::ties),
        ground,
        hooks,
        scaling: None,
    };
    encounter.weigh_teams(written.scaling.as_ref(), at, rules, checker);
    checker.recall = outer;
    encounter
}

pub(super) fn check_count(count: usize, at_teams: At, checker: &mut Checker) {
    if count > limits::ACTORS {
        checker.error(at_teams, || {
            format!(
                "{count} actors are too many: a battle holds {}",
                limits::ACTORS
            )
        });
    }
}

fn check_positions(
    written: &pack::Encounter,
    ground: &Ground,
    at_teams: At,
    checker: &mut Checker,
) {
    if matches!(ground, Ground::Nowhere) {
        return;
    }
    let (mut taken, mut fielded) = (BTreeSet::new(), 0);
    for (index, team) in written.teams.iter().enumerate() {
        let at_team = at_teams.index(index);
        let at_members = at_team.key("members");
        for (index, member) in team.members.iter().enumerate() {
            let at_member = at_members.index(index);
            let at = at_member.key("at");
            fielded += member.count.unwrap_or(1).clamp(0, limits::ACTORS as i64) as usize;
            let Some(point) = member.at else {
                checker.error(at, || {
                    "this encounter has positions, so each member needs `at = [x, y]`".into()
                });
                continue;
            };
            let Some(spot) = Spot::from_point(point) else {
                continue;
            };
            let is_shared = ground.grid().is_some() && !taken.insert((spot.x, spot.y));
            if let Some(objection) = ground
                .objection(spot)
                .or(is_shared.then_some("someone else does"))
            {
                checker.error(at, || format!("nobody can start at {point}: {objection}"));
            }
        }
    }
    check_room(fielded, ground, at_teams, checker);
}

pub(super) fn check_room(fielded: usize, ground: &Ground, at_teams: At, checker: &mut Checker) {
    let room = ground.grid().map_or(usize::MAX, |grid| grid.open_tiles);
    if fielded > room {
        checker.error(at_teams, || {
            format!("{fielded} actors do not fit on the map's {room} open tiles")
        });
    }
}

fn check_gauges(schedule: Schedule, teams: &[Team], at: At, checker: &mut Checker) {
    let Schedule::ChargeTime { threshold, .. } = schedule else {
        return;
    };
    let is_too_fast =
        |&(stat, value): &(StatId, i32)| stat == StatId::INITIATIVE && i64::from(value) > threshold;
    let mut members = teams.iter().flat_map(Team::everyone);
    if let Some(member) = members.find(|member| member.blueprint.stats.iter().any(is_too_fast)) {
        checker.warn(at.key("schedule"), || {
            format!("the initiative of `{}` counts as {threshold}, since nobody acts twice in a tick; raise the schedule's `threshold`", member.stem)
        });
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
    let starts_empty = written.starts_empty.unwrap_or_default();
    checker.needs(
        at.key("starts_empty"),
        starts_empty,
        written.members.is_empty(),
        "a team that lists no `members`",
    );
    if !starts_empty && written.members.iter().all(|member| member.hp == Some(0)) {
        checker.error(at.key("members"), || {
            "a team needs a member who is standing".into()
        });
    }
    let items = checker.item_counts(at.key("items"), &written.items, rules);
    let items = items
        .iter()
        .map(|&(item, count)| (item, count as u32))
        .collect();
    let max_arrivals = written.max_arrivals.unwrap_or(DEFAULT_MAX_ARRIVALS);
    let max_arrivals = checker.within(
        at.key("max_arrivals"),
        max_arrivals,
        0..=limits::ACTORS as i32,
    ) as usize;
    let capture_slots = written.capture_slots.map(|slots| {
        checker.within(at.key("capture_slots"), slots, 0..=limits::ROSTER as i32) as usize
    });
    for (index, member) in written.bench.iter().enumerate() {
        if member.at.is_some() {
            checker.warn(at.key("bench").index(index).key("at"), || {
                "one from the bench comes in where the leaver stood".into()
            });
        }
    }
    let mut traits = traits::compile(
        keys!(written),
        Holding::Shared(Bearer::Team),
        at,
        rules,
        checker,
    );
    traits.extend(&rules.of_teams);
    let mut list = |key, members: &[pack::Member]| -> Box<[Member]> {
        let at = at.key(key);
        let listed = checker.list(at, members.iter().enumerate());
        listed
            .filter_map(|(index, member)| {
                member::compile(member, at.index(index), pack, rules, checker)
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
        shows_intents: written.shows_intents.unwrap_or_default(),
        is_secret: written.secret.unwrap_or_default(),
        members: list("members", &written.members),
        bench: list("bench", &written.bench),
        objectives: Box::default(),
        items,
        max_arrivals,
        capture_slots,
        traits,
    }
}

/// Copies of one actor are numbered, but an `id` that was chosen must name one entry.
fn check_actor_ids(written: &pack::Encounter, at_teams: At, checker: &mut Checker) {
    let mut was_chosen = BTreeMap::new();
    for (index, team) in written.teams.iter().enumerate() {
        let at_team = at_teams.index(index);
        for (key, members) in [("members", &team.members), ("bench", &team.bench)] {
            for (index, member) in members.iter().enumerate() {
                let Some(id) = member.stem() else {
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
