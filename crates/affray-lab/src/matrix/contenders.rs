//! Who takes part in a matrix.

use std::collections::BTreeSet;

use affray::Ruleset;
use affray::internal::Gather;
use affray::pack::{Member, Pack, Team};

use super::duel::with_place;
use crate::error::{Result, invalid};
use crate::played::caveats::Participants;
use crate::played::names::{self, Names};

const MAX_CONTENDERS: usize = 2_000;

/// Who meets whom in a [`Matrix`](crate::Matrix), and where.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Contenders {
    are_teams: bool,
    only: Vec<String>,
    pub(super) ground: Option<String>,
}

impl Contenders {
    /// Each of the pack's actors, alone.
    pub fn actors() -> Self {
        Self::default()
    }

    /// Each team of the pack's encounters, called `ENCOUNTER/TEAM`. Of teams that are alike, the first.
    pub fn teams() -> Self {
        Self {
            are_teams: true,
            ..Self::default()
        }
    }

    /// Keeps only these.
    pub fn only(self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            only: ids.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// Has them fight with this encounter's map, schedule and round cap, from the places of its first two teams.
    /// Otherwise there are no positions, and the cap is 100 rounds.
    pub fn on<'a>(mut self, encounter: impl Into<Option<&'a str>>) -> Self {
        self.ground = encounter.into().map(Into::into).or(self.ground);
        self
    }

    pub(super) fn list(&self, rules: &Ruleset) -> Result<Vec<(String, Team)>> {
        let mut all = match self.are_teams {
            true => self.teams_of(rules.pack()),
            false => Vec::from_iter(
                (rules.pack().actors.keys())
                    .map(|id| (id.clone(), Team::new().members([id.as_str()]))),
            ),
        };
        let kind = if self.are_teams { "team" } else { "actor" };
        if !self.only.is_empty() {
            let mut seen = BTreeSet::new();
            let find = |id: &String| match all.iter().find(|(known, _)| known == id) {
                Some(found) => Ok(found.clone()),
                None => invalid(format!(
                    "unknown {kind} `{id}`{}",
                    affray::internal::one_of(id, all.iter().map(|(id, _)| id.as_str()))
                )),
            };
            all = self
                .only
                .iter()
                .filter(|id| seen.insert(*id))
                .take(MAX_CONTENDERS + 1)
                .map(find)
                .collect::<Result<_>>()?;
        }
        match all.len() {
            2..=MAX_CONTENDERS => Ok(all),
            count => invalid(format!(
                "a matrix takes 2 to {MAX_CONTENDERS} {kind}s, and this one has {count}"
            )),
        }
    }

    /// Notes what the chosen are called, and the encounters that teams come from.
    pub(super) fn introduce(
        &self,
        pack: &Pack,
        ids: &[String],
        participants: &mut Participants,
        names: &mut Names,
    ) {
        if !self.are_teams {
            return ids.iter().for_each(|id| names.add_actor(pack, id));
        }
        let chosen = ids.iter().gather::<BTreeSet<_>>();
        for (id, encounter) in &pack.encounters {
            for team in &encounter.teams {
                let team_id = team.id.as_deref().unwrap_or_default();
                let contender = format!("{id}/{team_id}");
                if chosen.contains(&contender) {
                    let (place, team) = (encounter.name.as_ref(), team.name.as_deref());
                    let name = format!("{}/{}", place.unwrap_or(id), team.unwrap_or(team_id));
                    names::note(&mut names.actors, &contender, Some(&name));
                    participants.add_id(id);
                }
            }
        }
    }

    fn teams_of(&self, pack: &Pack) -> Vec<(String, Team)> {
        let mut all: Vec<(String, Team)> = Vec::new();
        for (id, encounter) in &pack.encounters {
            for team in encounter
                .teams
                .iter()
                .filter(|team| !team.members.is_empty())
            {
                let (bare, mut known) = (bare(team), all.iter().take(MAX_CONTENDERS));
                if !(self.only.is_empty() && known.any(|(_, known)| *known == bare)) {
                    let team = team.id.as_deref().unwrap_or_default();
                    all.push((format!("{id}/{team}"), bare));
                }
            }
        }
        all
    }
}

/// Without what ties it to its encounter.
fn bare(team: &Team) -> Team {
    let placeless =
        |members: &[Member]| Vec::from_iter(members.iter().map(|member| with_place(member, None)));
    let mut bare = Team::new()
        .members(placeless(&team.members))
        .bench(placeless(&team.bench))
        .items(team.items.clone());
    (bare.replace_downed, bare.max_arrivals) = (team.replace_downed, team.max_arrivals);
    bare
}
