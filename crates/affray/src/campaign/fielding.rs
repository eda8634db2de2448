//! Sets a battle up from the party.

use std::sync::Arc;

use super::actor_set::ActorSet;
use super::error::Checked;
use super::roster::Companion;
use super::{CampaignError, Fight, Transaction, goods};

use crate::pack::{self, At, Control, one_of};
use crate::ruleset::actor::member::MemberKind;
use crate::ruleset::campaign::takeover::Takeover;
use crate::ruleset::encounter::{self, Encounter, Origin};
use crate::ruleset::text::reasons;
use crate::{CommandError, EncounterRef, Setup, SetupError, TeamId};

/// A battle that has not started, with the party in it.
#[derive(Clone)]
pub(super) struct Fielded {
    pub setup: Setup,
    pub team: TeamId,
    pub brought: ActorSet,
}

impl Transaction<'_> {
    pub(super) fn start_battle(
        &mut self,
        encounter: &EncounterRef,
        team: Option<&str>,
        seed: Option<u64>,
        battle_id: Option<&str>,
    ) -> Checked {
        let (id, written) = match encounter {
            EncounterRef::Id(asked) => SetupError::find_encounter(self.ruleset, asked)?,
            EncounterRef::Built(written) => ("battle", &**written),
        };
        let Fielded {
            setup,
            team,
            brought,
        } = self.field((battle_id.unwrap_or(id), 0), written, team)?;
        let seed = seed.unwrap_or_else(|| self.campaign.dice.draw_seed());
        let mut events = self.listen();
        let battle = setup.start(seed, &mut events);
        self.follow(
            Fight {
                battle,
                team,
                brought,
                met: Default::default(),
            },
            events,
        )
    }

    /// An encounter with the party as it stands on one of its teams. The number beside its id is for a memo to go by.
    pub(super) fn field(
        &mut self,
        id: (&str, usize),
        written: &pack::Encounter,
        team: Option<&str>,
    ) -> Checked<Fielded> {
        let index = party_team(written, team)?;
        // Any other has yet to be checked.
        let is_packs_own = self.memo.is_some()
            || (self.ruleset.pack().encounters.get(id.0))
                .is_some_and(|own| std::ptr::eq(own, written));
        self.relieve_the_downed()?;
        let roster = &self.campaign.roster;
        let active: Vec<_> = roster.active().collect();
        let reserves = roster.standing_reserves();
        let bench: Vec<_> = reserves.take(self.rules().party.max_bench).collect();
        self.set_up(id, index, &active, &bench, || {
            let mut written = written.clone();
            if let Some(team) = written.teams.get_mut(index) {
                let free = (self.campaign.caps.roster - roster.len()) as i64;
                team.capture_slots = Some(team.capture_slots.unwrap_or(free).min(free));
                // An encounter made for a campaign need not list anyone to be replaced.
                team.starts_empty = Some(team.members.is_empty());
                // Only their places are wanted, and one who differs from its actor takes long to compile.
                let replaced = team
                    .members
                    .iter_mut()
                    .chain(&mut team.bench)
                    .filter(|own| is_packs_own && own.actor.is_some() && own.guest != Some(true));
                for own in replaced {
                    *own = pack::Member {
                        actor: own.actor.take(),
                        id: own.id.take(),
                        count: own.count,
                        at: own.at,
                        ..pack::Member::new()
                    };
                }
                if let Some(scaling) = &mut written.scaling {
                    scaling.team = team.id.clone();
                }
            }
            written
        })
    }

    /// Each active member who is downed trades places with a reserve who is not.
    fn relieve_the_downed(&mut self) -> Checked {
        if self.campaign.roster.active_count() == 0 {
            return Err(CampaignError::NobodyStanding {
                reason: reasons::NOBODY_ACTIVE,
            });
        }
        if self.campaign.roster.active().all(Companion::is_standing) {
            return Ok(());
        }
        let roster = &self.campaign.roster;
        let downed = roster.active().filter(|member| !member.is_standing());
        let trades = downed
            .zip(roster.standing_reserves())
            .map(|(downed, reserve)| [downed, reserve].map(|own| own.id().to_owned()));
        for [downed, reserve] in Vec::from_iter(trades) {
            self.set_active(&downed, false)?;
            self.set_active(&reserve, true)?;
        }
        match self.campaign.roster.active().any(Companion::is_standing) {
            true => Ok(()),
            false => Err(CampaignError::NobodyStanding {
                reason: reasons::ALL_DOWNED,
            }),
        }
    }

    /// An encounter with these members on one team, and everyone with what they carry.
    pub(super) fn set_up(
        &self,
        (id, number): (&str, usize),
        team: usize,
        active: &[&Companion],
        bench: &[&Companion],
        written: impl FnOnce() -> pack::Encounter,
    ) -> Checked<Fielded> {
        let campaign = &*self.campaign;
        let compile = || self.compile(id, written(), team, active, bench);
        let mut fielded = match self.memo.filter(|_| campaign.flags.is_empty()) {
            Some(memo) => memo.fielded(number, [active, bench], &campaign.roster, compile)?,
            None => compile()?,
        };
        let battle = &mut fielded.setup.unstarted;
        for (good, &count) in campaign
            .goods
            .iter()
            .filter(|(good, _)| good.kind == pack::GoodKind::Item)
        {
            if let Some(item) = goods::usable(good, self.rules()) {
                battle.set_stock(fielded.team, item, count as u32);
            }
        }
        let mut members = active.iter().chain(bench);
        for actor in battle.view().state.actors() {
            match fielded
                .brought
                .contains(actor)
                .then(|| members.next())
                .flatten()
            {
                Some(member) => battle.set_vitals(actor, &member.vitals),
                None => campaign.hand_tracked_pp(battle, actor),
            }
        }
        Ok(fielded)
    }

    /// The part of that which does not depend on what anyone carries.
    fn compile(
        &self,
        id: &str,
        mut written: pack::Encounter,
        team: usize,
        active: &[&Companion],
        bench: &[&Companion],
    ) -> Checked<Fielded> {
        let (pack, rules) = (self.ruleset.pack(), self.rules());
        let party = Takeover {
            members: active.iter().map(|member| member.fielded()).collect(),
            bench: bench.iter().map(|member| member.fielded()).collect(),
        };
        let flags = self.campaign.flags.iter();
        written
            .flags
            .extend(flags.map(|(name, &value)| (name.clone(), value)));
        let encounter = self.ruleset.check(|checker| {
            let origin = Origin::Unfilled(Box::new(written.clone()));
            let mut encounter =
                encounter::compile(&written, origin, At::Root, pack, rules, checker);
            (checker.errors() == 0).then(|| {
                encounter.hand_over(team, party, pack, rules, checker);
                encounter
            })
        });
        let mut encounter = encounter.map_err(SetupError::Invalid)?;
        self.number_namesakes(&mut encounter);
        let mut setup = Setup::prepare(self.ruleset, id, Arc::new(encounter));
        let definition = Arc::make_mut(&mut setup.unstarted.definition);
        definition.logs_roster_changes = self.memo.is_some();
        definition.party = Some(TeamId(team as u16));
        let brought = active.iter().chain(bench).map(|own| own.id());
        Ok(Fielded {
            brought: ActorSet::of(brought, &setup.unstarted),
            team: TeamId(team as u16),
            setup,
        })
    }

    /// A member's id is its own, whether or not it came along.
    fn number_namesakes(&self, encounter: &mut Encounter) {
        let listed = encounter
            .teams
            .iter_mut()
            .flat_map(|team| team.members.iter_mut().chain(&mut team.bench));
        for other in listed.filter(|member| member.kind != MemberKind::Party) {
            if self.campaign.roster.get(&other.stem).is_some() {
                other.kind = MemberKind::Namesake;
            }
        }
    }
}

fn party_team(encounter: &pack::Encounter, wanted: Option<&str>) -> Checked<usize> {
    let teams = &encounter.teams;
    let Some(id) = wanted else {
        return Ok(teams
            .iter()
            .position(|team| team.control == Some(Control::Player))
            .unwrap_or(0));
    };
    teams
        .iter()
        .position(|team| team.id.as_deref() == wanted)
        .ok_or_else(|| {
            CommandError::UnknownTeam {
                team: id.into(),
                hint: one_of(id, teams.iter().filter_map(|team| team.id.as_deref())),
            }
            .into()
        })
}
