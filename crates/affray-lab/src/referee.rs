//! One thread's share of a simulation: it plays the seeds that it is dealt, and counts what came of them.

use std::sync::Arc;

use affray::ai::AiPlayers;
use affray::{ActorView, Battle, Outcome, Place, Setup, TeamId};

use crate::campaign::{Campaigner, has_party_won};
use crate::counts::{Counts, Merge, Totals};
use crate::distribution::Counter;
use crate::error::{LabError, Result};
use crate::guard::{Bout, Guard, blank_battle};
use crate::recorder::Recorder;
use crate::scenario::Scenario;

pub(crate) struct Referee {
    players: AiPlayers,
    stages: Vec<Stage>,
    /// In a run, by the positions of the scenario's teams.
    whole: Scoreboard,
    party: usize,
    campaigner: Option<Box<Campaigner>>,
    /// Why a run could not be played. All its counts are then false.
    pub refusal: Option<LabError>,
}

struct Stage {
    setup: Setup,
    battle: Battle,
    /// Where each of its teams stands among the scenario's.
    teams: Vec<usize>,
    scoreboard: Scoreboard,
    recorder: Option<Recorder>,
    guard: Option<Arc<Guard>>,
}

/// How one battle, or one run, ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ending {
    /// By its position among the scenario's teams.
    pub winner: Option<usize>,
    pub rounds: u64,
    turns: u64,
    is_capped: bool,
    /// The winner's, in percent. Only for a breakdown.
    hp_left: Option<u64>,
}

struct Scoreboard {
    /// By the positions of the scenario's teams, and then the draws.
    results: Vec<u64>,
    hp_left: Vec<Counter>,
    capped: u64,
    rounds: Counter,
    turns: Counter,
}

impl Referee {
    pub fn new(
        scenario: &Scenario,
        players: &AiPlayers,
        has_breakdown: bool,
        guard: &Option<Arc<Guard>>,
    ) -> Self {
        let teams = scenario.teams();
        let position = |id: &str| teams.iter().position(|team| team == id).unwrap_or_default();
        // A new thread's first small allocations reuse memory from beside what all threads read. Writing to
        // that in every battle would slow the others, so it goes to copies that are only ever read.
        let (players, setups) = (players.clone(), scenario.setups().to_vec());
        let stage = |setup: Setup| Stage {
            teams: setup
                .view()
                .teams()
                .map(|team| position(team.id()))
                .collect(),
            battle: blank_battle(&setup),
            guard: guard.clone(),
            scoreboard: Scoreboard::new(teams.len()),
            recorder: has_breakdown.then(|| Recorder::new(setup.view())),
            setup,
        };
        Self {
            campaigner: (scenario.world())
                .map(|world| Box::new(Campaigner::new(world, &players, guard))),
            refusal: None,
            players,
            stages: setups.into_iter().map(stage).collect(),
            whole: Scoreboard::new(teams.len()),
            party: position(scenario.party()),
        }
    }

    #[inline]
    pub fn play(&mut self, seed: u64) -> Ending {
        match &mut self.stages[..] {
            [only] => only.play(seed, &self.players),
            _ => self.play_run(seed).unwrap_or_else(|error| {
                self.refusal = Some(error);
                Ending::default()
            }),
        }
    }

    #[inline(never)]
    fn play_run(&mut self, seed: u64) -> Result<Ending> {
        let mut whole = Ending::default();
        let Some(campaigner) = &mut self.campaigner else {
            return Ok(whole);
        };
        let mut campaign = campaigner.world.start.with_seed(seed);
        for (position, stage) in self.stages.iter_mut().enumerate() {
            let (ending, is_won) = stage.play_in(campaigner, &mut campaign, position)?;
            stage.scoreboard.add(ending, seed);
            whole = Ending {
                winner: if is_won {
                    Some(self.party)
                } else {
                    ending.winner
                },
                rounds: whole.rounds + ending.rounds,
                turns: whole.turns + ending.turns,
                ..ending
            };
            if !is_won {
                break;
            }
        }
        self.whole.add(whole, seed);
        Ok(whole)
    }

    /// The battle that was played last.
    pub fn last_battle(&self) -> &Battle {
        self.campaigner
            .as_ref()
            .and_then(|own| own.last_battle())
            .unwrap_or(&self.stages[0].battle)
    }

    pub fn finish(self, teams: &[String]) -> Result<Totals> {
        self.refusal.map_or(Ok(()), Err)?;
        let run = (self.stages.len() > 1).then(|| self.whole.finish(teams));
        let stages = self.stages.into_iter().map(|stage| {
            let mut counts = stage.scoreboard.finish(teams);
            if let Some(recorder) = stage.recorder {
                recorder.finish(stage.battle.ruleset(), &mut counts);
            }
            counts
        });
        Ok(Totals {
            stages: stages.collect(),
            run,
        })
    }
}

impl Stage {
    #[inline(always)]
    fn play(&mut self, seed: u64, players: &AiPlayers) -> Ending {
        let (setup, battle, guard) = (&self.setup, &mut self.battle, self.guard.as_deref());
        let bout = Bout {
            setup,
            seed,
            players,
        };
        let outcome = match &mut self.recorder {
            None => bout.fight(guard, battle, &mut ()),
            Some(recorder) => {
                recorder.begin_battle();
                let outcome = bout.fight(guard, battle, recorder);
                recorder.end_battle(battle);
                outcome
            }
        };
        let ending = self.ending(outcome, &self.setup, &self.battle);
        self.scoreboard.add(ending, seed);
        ending
    }

    /// Also says whether the party won.
    fn play_in(
        &mut self,
        campaigner: &mut Campaigner,
        campaign: &mut affray::campaign::Campaign,
        position: usize,
    ) -> Result<(Ending, bool)> {
        let Some((setup, sortie)) = campaigner.set_up(campaign, position, None)? else {
            let first_foe = usize::from(self.setup.view().party().handle().index() == 0);
            return Ok((
                Ending {
                    winner: Some(self.teams[first_foe]),
                    ..Ending::default()
                },
                false,
            ));
        };
        let (outcome, battle) = match &mut self.recorder {
            None => campaigner.fight(campaign, &setup, sortie, &mut ())?,
            Some(recorder) => {
                recorder.recast(setup.view());
                recorder.begin_battle();
                let fought = campaigner.fight(campaign, &setup, sortie, recorder)?;
                recorder.end_battle(fought.1);
                fought
            }
        };
        let result = (self.ending(outcome, &setup, battle), has_party_won(battle));
        campaigner.playtest.recycle(setup);
        Ok(result)
    }

    #[inline(always)]
    fn ending(&self, outcome: Outcome, setup: &Setup, battle: &Battle) -> Ending {
        let counted = outcome.winner.filter(|_| self.recorder.is_some());
        Ending {
            winner: outcome.winner.map(|team| self.teams[team.index()]),
            rounds: outcome.rounds.into(),
            turns: outcome.turns,
            is_capped: outcome.winner.is_none() && is_capped(battle),
            hp_left: counted.map(|winner| hp_left(setup, battle, winner)),
        }
    }
}

/// The last two teams may also down each other in the last round.
#[cold]
fn is_capped(battle: &Battle) -> bool {
    battle.round() == battle.view().max_rounds() && battle.actors().any(|actor| actor.is_standing())
}

/// Of those who began on the team or, if none did, of those who joined it. Rounded up, so that only the downed
/// have none.
#[inline]
fn hp_left(setup: &Setup, battle: &Battle, team: TeamId) -> u64 {
    let is_ours = |actor: &ActorView| actor.team().handle() == team;
    let add = |(hp, max_hp): (u64, u64), actor: ActorView| {
        let is_kept = is_ours(&actor) && actor.place() != Place::Captured;
        (
            hp + actor.hp().max(0) as u64 * u64::from(is_kept),
            max_hp + actor.max_hp().max(0) as u64,
        )
    };
    let starters = (setup.view().actors().zip(battle.actors()))
        .filter_map(|(at_start, at_end)| is_ours(&at_start).then_some(at_end));
    let (hp, max_hp) = match starters.fold((0, 0), add) {
        (_, 0) => battle.actors().filter(is_ours).fold((0, 0), add),
        sums => sums,
    };
    (hp * 100).div_ceil(max_hp.max(1))
}

impl Scoreboard {
    fn new(teams: usize) -> Self {
        Self {
            results: vec![0; teams + 1],
            hp_left: std::iter::repeat_with(Counter::default)
                .take(teams)
                .collect(),
            capped: 0,
            rounds: Counter::default(),
            turns: Counter::default(),
        }
    }

    #[inline(always)]
    fn add(&mut self, ending: Ending, seed: u64) {
        self.results[ending.winner.unwrap_or(self.hp_left.len())] += 1;
        self.capped += u64::from(ending.is_capped);
        self.rounds.add(ending.rounds, seed);
        self.turns.add(ending.turns, seed);
        if let Some((winner, hp_left)) = ending.winner.zip(ending.hp_left) {
            self.hp_left[winner].add(hp_left, seed);
        }
    }

    fn finish(self, teams: &[String]) -> Counts {
        let (rounds, turns) = (self.rounds.finish(), self.turns.finish());
        let mut counts = Counts {
            draws: self.results[teams.len()],
            capped: self.capped,
            rounds,
            turns,
            ..Counts::default()
        };
        for ((id, wins), hp_left) in teams.iter().zip(self.results).zip(self.hp_left) {
            let team = counts.teams.entry(id.clone()).or_default();
            team.wins.merge(&wins);
            team.hp_left = hp_left.finish();
        }
        counts
    }
}
