//! One thread's share of a simulation: it plays the seeds that it is given, and counts what came of them.

use std::sync::Arc;

use affray::ai::AiPlayers;
use affray::{ActorView, Battle, Place, Setup, TeamId};

use crate::error::Result;
use crate::lab::Lab;
use crate::runner::campaign::{CampaignRunner, Fought};
use crate::runner::guard::{BattleJob, Guard, blank_battle};
use crate::runner::recorder::Recorder;
use crate::scenario::Scenario;
use crate::stats::counts::{Counts, Merge, Totals};
use crate::stats::distribution::Counter;
use crate::stats::health::Health;

pub(crate) struct Simulator {
    players: AiPlayers,
    stages: Vec<Stage>,
    /// In a run, by the positions of the scenario's teams.
    whole: Scoreboard,
    party: usize,
    runner: Option<Box<CampaignRunner>>,
    guard: Option<Arc<Guard>>,
}

struct Stage {
    setup: Setup,
    battle: Battle,
    /// Where each of its teams stands among the scenario's.
    teams: Vec<usize>,
    scoreboard: Scoreboard,
    recorder: Option<Recorder>,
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

impl Simulator {
    /// With the lab's players, breakdown and guard.
    pub fn new(scenario: &Scenario, lab: &Lab) -> Self {
        let teams = scenario.teams();
        let position = |id: &str| teams.iter().position(|team| team == id).unwrap_or_default();
        // A new thread's first small allocations reuse memory from beside what all threads read. Writing to
        // that in every battle would slow the others, so it goes to copies that are only ever read.
        let (players, setups) = (lab.ai.clone(), scenario.setups().to_vec());
        let stage = |setup: Setup| Stage {
            teams: setup
                .view()
                .teams()
                .map(|team| position(team.id()))
                .collect(),
            battle: blank_battle(&setup),
            scoreboard: Scoreboard::new(teams.len()),
            recorder: lab.has_breakdown.then(|| Recorder::new(setup.view())),
            setup,
        };
        Self {
            runner: CampaignRunner::of(scenario).map(Box::new),
            guard: lab.guard.clone(),
            players,
            stages: setups.into_iter().map(stage).collect(),
            whole: Scoreboard::new(teams.len()),
            party: position(scenario.party()),
        }
    }

    /// Only a run can fail.
    #[inline]
    pub fn play(&mut self, seed: u64) -> Result<Ending> {
        let [stage] = &mut self.stages[..] else {
            return self.play_run(seed);
        };
        let job = BattleJob {
            setup: &stage.setup,
            seed,
            players: &self.players,
            guard: self.guard.as_deref(),
        };
        let ending = fight(job, &mut stage.battle, &mut stage.recorder, &stage.teams);
        stage.scoreboard.add(ending, seed);
        Ok(ending)
    }

    #[inline(never)]
    fn play_run(&mut self, seed: u64) -> Result<Ending> {
        let mut whole = Ending::default();
        let Some(runner) = &mut self.runner else {
            return Ok(whole);
        };
        let (players, guard) = (&self.players, self.guard.as_deref());
        let mut campaign = runner.start(seed);
        for (position, stage) in self.stages.iter_mut().enumerate() {
            // A party with nobody left loses to the first of its foes.
            let first_foe = usize::from(stage.setup.view().party().handle().index() == 0);
            let mut ending = Ending {
                winner: Some(stage.teams[first_foe]),
                ..Ending::default()
            };
            let play = |setup: &Setup, seed, battle: &mut Battle| -> Result<()> {
                (stage.recorder.iter_mut()).for_each(|recorder| recorder.recast(setup.view()));
                let job = BattleJob {
                    setup,
                    seed,
                    players,
                    guard,
                };
                ending = fight(job, battle, &mut stage.recorder, &stage.teams);
                Ok(())
            };
            let fought = runner.fight(&mut campaign, position, None, play)?;
            let is_won = matches!(fought, Fought::Won(_));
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
        self.runner
            .as_ref()
            .and_then(|own| own.last_battle())
            .unwrap_or(&self.stages[0].battle)
    }

    pub fn finish(self, teams: &[String]) -> Totals {
        let run = (self.stages.len() > 1).then(|| self.whole.finish(teams));
        let stages = self.stages.into_iter().map(|stage| {
            let mut counts = stage.scoreboard.finish(teams);
            if let Some(recorder) = stage.recorder {
                recorder.finish(stage.battle.ruleset(), &mut counts);
            }
            counts
        });
        Totals {
            stages: stages.collect(),
            run,
        }
    }
}

/// `teams` says where each of the battle's stands among the scenario's.
#[inline(always)]
fn fight(
    job: BattleJob,
    battle: &mut Battle,
    recorder: &mut Option<Recorder>,
    teams: &[usize],
) -> Ending {
    let outcome = match recorder {
        None => job.fight(battle, &mut ()),
        Some(recorder) => {
            recorder.begin_battle();
            let outcome = job.fight(battle, recorder);
            recorder.end_battle(battle);
            outcome
        }
    };
    let counted = outcome.winner.filter(|_| recorder.is_some());
    Ending {
        winner: outcome.winner.map(|team| teams[team.index()]),
        rounds: outcome.rounds.into(),
        turns: outcome.turns,
        is_capped: outcome.winner.is_none() && is_capped(battle),
        hp_left: counted.map(|winner| hp_left(job.setup, battle, winner)),
    }
}

/// The last two teams may also down each other in the last round.
#[cold]
fn is_capped(battle: &Battle) -> bool {
    battle.round() == battle.view().max_rounds() && battle.actors().any(|actor| actor.is_standing())
}

/// Of those who began on the team or, if none did, of those who joined it.
#[inline]
fn hp_left(setup: &Setup, battle: &Battle, team: TeamId) -> u64 {
    let is_ours = |actor: &ActorView| actor.team().handle() == team;
    let kept = |actor: ActorView| {
        let is_kept = is_ours(&actor) && actor.place() != Place::Captured;
        (if is_kept { actor.hp() } else { 0 }, actor.max_hp())
    };
    let starters = (setup.view().actors().zip(battle.actors()))
        .filter_map(|(at_start, at_end)| is_ours(&at_start).then_some(at_end));
    match Health::of(starters.map(kept)) {
        Health { max_hp: 0, .. } => Health::of(battle.actors().filter(is_ours).map(kept)).percent(),
        health => health.percent(),
    }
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
