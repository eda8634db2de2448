//! What a simulation tells, worked out from its tally.

use affray::ai::AiPlayers;
use affray::internal::Gather;
use affray::pack::Map;

use crate::findings::{self, Finding};
use crate::played::Played;
use crate::simulate::rows::{ActorRow, Member, SkillRow, StageRow, StatusRow, TeamRow};
use crate::simulate::tally::Tally;
use crate::stats::counts::Counts;
use crate::stats::distribution::{Bin, Distribution};
use crate::stats::rate::Rate;

results! {
    /// What came of many battles. In a run of encounters, a battle is the whole run.
    pub struct Figures {
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// The teams that did not follow their rules, and who played them.
        pub ai: AiPlayers,
        /// The first battle's seed.
        pub seed: u64,
        /// How many were played.
        pub battles: u64,
        /// Each team's wins, by its id.
        pub wins: Map<u64>,
        /// The battles that nobody won.
        pub draws: u64,
        /// Those among them that reached the round cap.
        pub capped: u64,
        /// The turns that began in all battles.
        pub turns: u64,
        /// Each team's win rate, in the encounter's order.
        pub teams: Vec<TeamRow>,
        /// The share of draws.
        pub draw_rate: Rate,
        /// How long a battle is.
        pub length: Length,
        /// Battles that are worth watching.
        pub seeds: NotableSeeds,
        /// What a designer would want to know. Most of it needs the breakdown.
        pub findings: Vec<Finding>,
        /// In a run, each encounter.
        pub stages: Vec<StageRow>,
        /// With a breakdown, by team, the percent of their HP that those who began have left when it wins.
        pub hp_left: Map<Distribution>,
        /// With a breakdown, each actor.
        pub actors: Vec<ActorRow>,
        /// With a breakdown, each actor's skills.
        pub skills: Vec<SkillRow>,
        /// With a breakdown, the statuses that each actor bore.
        pub statuses: Vec<StatusRow>,
        /// What was played.
        #[serde(default)]
        pub played: Played,
        /// The exact counts, which merge with those of other seeds.
        pub tally: Tally,
    }

    /// How long a battle is.
    pub struct Length {
        /// In rounds.
        pub rounds: Distribution,
        /// In turns, lost ones included.
        pub turns: Distribution,
    }

    /// Seeds of battles that are worth watching. Of several alike, each is the lowest.
    #[derive(Copy)]
    pub struct NotableSeeds {
        /// The one with the fewest turns.
        pub shortest: Option<u64>,
        /// One with the median number of turns.
        pub median: Option<u64>,
        /// The one with the most turns.
        pub longest: Option<u64>,
        /// With a breakdown, the one whose winner had the least of its HP left.
        pub closest: Option<u64>,
    }
}

impl Tally {
    /// Works out its figures, which hold a copy of it.
    pub fn figures(&self) -> Figures {
        let whole = self.whole();
        let members: Vec<_> = self
            .stages
            .iter()
            .flat_map(|stage| stage.members(&self.teams))
            .collect();
        let winners = whole
            .teams
            .iter()
            .filter(|(_, team)| team.hp_left.battles() > 0);
        Figures {
            encounters: self
                .stages
                .iter()
                .map(|stage| stage.encounter.clone())
                .gather(),
            ai: self.ai.clone(),
            seed: self.first_seed(),
            battles: whole.battles(),
            wins: self
                .teams
                .iter()
                .map(|team| (team.clone(), whole.wins(team)))
                .gather(),
            draws: whole.draws,
            capped: whole.capped,
            turns: whole.turns.total(),
            teams: self
                .teams
                .iter()
                .map(|team| TeamRow::of(team, whole))
                .gather(),
            draw_rate: Rate::of(whole.draws, whole.battles()),
            length: Length {
                rounds: whole.rounds.distribution(),
                turns: whole.turns.distribution(),
            },
            seeds: NotableSeeds::of(whole),
            findings: (self.stages.iter())
                .flat_map(|stage| findings::of(stage, &self.played.names))
                .gather(),
            stages: self
                .stages
                .iter()
                .filter(|_| self.stages.len() > 1)
                .map(StageRow::of)
                .gather(),
            hp_left: winners
                .map(|(id, team)| (id.clone(), team.hp_left.distribution()))
                .gather(),
            actors: members.iter().map(Member::row).collect(),
            skills: members.iter().flat_map(Member::skill_rows).collect(),
            statuses: members.iter().flat_map(Member::status_rows).collect(),
            played: self.played.clone(),
            tally: self.clone(),
        }
    }
}

impl NotableSeeds {
    fn of(counts: &Counts) -> Self {
        let [shortest, median, longest] =
            [0, 50, 100].map(|percent| counts.turns.percentile(percent).map(|Bin(.., seed)| seed));
        let narrowest = counts
            .teams
            .values()
            .filter_map(|team| team.hp_left.percentile(0));
        let closest = narrowest.map(|Bin(hp_left, _, seed)| (hp_left, seed)).min();
        Self {
            shortest,
            median,
            longest,
            closest: closest.map(|(_, seed)| seed),
        }
    }
}
