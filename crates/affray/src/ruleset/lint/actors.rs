//! One view of all that has an actor's keys: the pack's actors, and the members of its teams.

use std::collections::BTreeSet;

use crate::pack::diagnostic::path::Step;
use crate::pack::{Ai, At, Formula, Map, Member, Pack, Resource};

/// The keys that an actor or a member gives itself.
pub(super) struct ActorKeys<'a> {
    pub id: Option<&'a str>,
    /// The actor that a member is based on.
    pub base: Option<&'a str>,
    pub is_member: bool,
    pub stats: &'a Map<i64>,
    pub growth: &'a Map<Formula>,
    pub skills: &'a [String],
    pub types: &'a [String],
    pub resources: &'a Map<Resource>,
    pub ai: Option<&'a Ai>,
    pub tame_ai: Option<&'a Ai>,
}

/// The items of an actor's or a member's `skills` or `types`.
fn listed(list: &Option<Vec<String>>) -> &[String] {
    list.as_deref().unwrap_or_default()
}

/// Visits the actors, and then the members.
pub(super) fn each_actor<'a>(pack: &'a Pack, mut visit: impl FnMut(At, ActorKeys<'a>)) {
    macro_rules! keys {
        ($written:ident, $($own:tt)*) => {
            ActorKeys {
                stats: &$written.stats,
                growth: &$written.growth,
                skills: listed(&$written.skills),
                types: listed(&$written.types),
                resources: &$written.resources,
                ai: $written.ai.as_ref(),
                tame_ai: $written.tame_ai.as_ref(),
                $($own)*
            }
        };
    }
    for (id, actor) in &pack.actors {
        let written = keys!(actor, id: Some(id), base: None, is_member: false);
        visit(At::Root.key("actors").key(id), written);
    }
    let mut visit_all = |at: At, members: &'a [Member]| {
        for (index, member) in members.iter().enumerate() {
            let (id, base) = (member.id.as_deref(), member.actor.as_deref());
            visit(at.index(index), keys!(member, id, base, is_member: true));
        }
    };
    let (at_encounters, at_party) = (At::Root.key("encounters"), At::Root.key("party"));
    for (id, encounter) in &pack.encounters {
        let at_encounter = at_encounters.key(id);
        let at_teams = at_encounter.key("teams");
        for (index, team) in encounter.teams.iter().enumerate() {
            let at_team = at_teams.index(index);
            visit_all(at_team.key("members"), &team.members);
            visit_all(at_team.key("bench"), &team.bench);
        }
    }
    if let Some(party) = &pack.party {
        visit_all(at_party.key("members"), &party.members);
        visit_all(at_party.key("reserves"), &party.reserves);
    }
}

/// The names that the pack's actors and members have between them.
#[derive(Default)]
pub(super) struct Owned<'a> {
    pub ids: BTreeSet<&'a str>,
    pub stats: BTreeSet<&'a str>,
    pub types: BTreeSet<&'a str>,
    pub resources: BTreeSet<&'a str>,
    /// Those of anything but an actor, which any actor may come by.
    pub lent_resources: BTreeSet<&'a str>,
    /// Each actor and resource where a member based on the one gives the other.
    pub added_resources: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> Owned<'a> {
    pub fn by_anyone(pack: &'a Pack) -> Self {
        let mut owned = Self::default();
        each_actor(pack, |_, written| {
            owned.ids.extend(written.id);
            owned.stats.extend(written.stats.keys().map(String::as_str));
            owned.types.extend(written.types.iter().map(String::as_str));
            for name in written.resources.keys() {
                owned.resources.insert(name);
                (owned.added_resources).extend(written.base.map(|base| (base, name.as_str())));
            }
        });
        crate::ruleset::traits::each_holder(pack, &mut |at, _, keys| {
            if !keys.resources.is_empty() && at.to_path().0[0] != Step::Key("actors".into()) {
                owned
                    .lent_resources
                    .extend(keys.resources.keys().map(String::as_str));
            }
        });
        owned.resources.extend(&owned.lent_resources);
        owned
    }
}
