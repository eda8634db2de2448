//! Every actor, or every team, against every other.

mod contenders;
mod duel;

use std::cmp::Ordering;
use std::sync::Arc;

use affray::ai::AiPlayers;
use affray::internal::SharedSort;
use affray::pack::Encounter;
use affray::{Ruleset, Setup};

use crate::error::{LabError, Result, invalid};
use crate::lab::Lab;
use crate::played::Played;
use crate::played::caveats::Participants;
use crate::runner::guard::{BattleJob, Guard, blank_battle};
use crate::scenario::tie_break::TieBreak;
use crate::stats::rate::{Rate, mean};
pub use contenders::Contenders;
use duel::{duel, ground};

/// By default a large matrix gets fewer battles a pair, so that it comes to about this many.
const USUAL_TOTAL: u64 = 4_000_000;
/// Two who cannot hurt each other should not take a thousand rounds to show it.
const USUAL_MAX_ROUNDS: i64 = 100;

results! {
    /// How each contender fares against each other.
    pub struct Matrix {
        /// Their ids, from the strongest.
        pub contenders: Vec<String>,
        /// The battles of each pair, half with either listed first and winning the ties.
        pub battles: u64,
        /// The first battle's seed.
        pub seed: u64,
        /// For each contender, its share of wins against each, from 0 to 1. None against itself.
        pub win_rates: Vec<Vec<Option<f64>>>,
        /// Each contender against all the others, from the strongest.
        pub standings: Vec<Standing>,
        /// What was played.
        #[serde(default)]
        pub played: Played,
    }

    /// One contender against all the others.
    pub struct Standing {
        /// Its id.
        pub contender: String,
        /// All its battles.
        pub battles: u64,
        /// Those that it won.
        pub wins: u64,
        /// Those that nobody won.
        pub draws: u64,
        /// Its share of wins, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
    }
}

/// One thread's share: the pair that it is at, and the wins of each pair that it has played.
#[derive(Default)]
struct Worker {
    battle: Option<affray::Battle>,
    setups: Option<(usize, [Setup; 2], Ordering)>,
    wins: Vec<(usize, [u64; 2])>,
}

impl Lab {
    /// Plays every pair of contenders, each by its own rules: 1,000 battles a pair by default, and fewer when
    /// there are over 90 of them.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// use affray_lab::{Contenders, Lab};
    ///
    /// let matrix = Lab::new().matrix(&rules, &Contenders::actors())?;
    /// assert_eq!(matrix.contenders, ["rat", "mouse"]);
    /// assert!(matrix.win_rates[0][1] > Some(0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When there are under 2 or over 2,000, one is unknown, or a pair cannot be set up. A matrix
    /// takes no [`ai`](Self::ai) or [`precision`](Self::precision).
    pub fn matrix(&self, rules: &Ruleset, contenders: &Contenders) -> Result<Matrix, LabError> {
        if !self.ai.is_all_rules() || self.precision.is_some() {
            return invalid(
                "a matrix is played by each actor's own rules, for a set number of battles",
            );
        }
        let lender = (contenders.ground.as_ref()).map(|id| Setup::encounter(rules, id));
        let lender = lender.transpose()?;
        let ground = match &lender {
            Some(setup) => ground(rules, setup),
            None => Encounter::new().max_rounds(USUAL_MAX_ROUNDS),
        };
        let listed = contenders.list(rules)?;
        let pairs: Arc<[_]> = (0..listed.len())
            .flat_map(|one| (0..one).map(move |other| [other, one]))
            .collect();
        let battles = self
            .battles
            .unwrap_or((USUAL_TOTAL / pairs.len() as u64).clamp(10, 1_000) & !1);
        let Some(total) = battles
            .checked_mul(pairs.len() as u64)
            .filter(|&total| total > 0)
        else {
            return invalid(format!(
                "a matrix of this size cannot have {battles} battles a pair"
            ));
        };
        let tie_break = TieBreak::new(rules.pack(), listed.iter().map(|(_, team)| team));
        let ids = Vec::from_iter(listed.iter().map(|(id, _)| id.clone()));
        let own_rules = rules.clone();
        let set_up = move |[one, other]: [usize; 2]| -> Result<_> {
            let ordered = |pair: [usize; 2]| {
                duel(
                    &own_rules,
                    &ground,
                    &tie_break,
                    pair.map(|contender| &listed[contender]),
                )
            };
            Ok([ordered([one, other])?, ordered([other, one])?])
        };
        let (mut played, mut participants) = (
            Played::of_matrix(rules, lender.as_ref().map(Setup::view)),
            Participants::default(),
        );
        for other in 1..ids.len() {
            participants.add_teams(set_up([0, other])?[0].view());
        }
        lender
            .iter()
            .for_each(|setup| participants.add_id(setup.view().id()));
        contenders.introduce(rules.pack(), &ids, &mut participants, &mut played.names);
        played.add_caveats(&participants.caveats(rules.pack()));

        let (lab, own_pairs, seed) = (self.begin(Some(total)), Arc::clone(&pairs), self.seed);
        let guard = self.guard.clone();
        let work = move |worker: &mut Worker, index: u64| {
            let (pair, battle) = ((index / battles) as usize, index % battles);
            worker.play(seed, pair, battle, guard.as_deref(), || {
                set_up(own_pairs[pair])
            })
        };
        let mut wins = vec![[0; 2]; pairs.len()];
        let finished = lab.in_parallel(0..total, Worker::default, work, |worker| {
            for (pair, [ours, theirs]) in worker.wins {
                wins[pair] = [wins[pair][0] + ours, wins[pair][1] + theirs];
            }
        })?;
        // A pair that an interruption cut short is left out.
        wins.truncate((finished / battles) as usize);
        let results = pairs.iter().copied().zip(wins);
        Ok(Matrix::of(ids, results, battles, self.seed, played))
    }
}

impl Worker {
    fn play(
        &mut self,
        first_seed: u64,
        pair: usize,
        battle: u64,
        guard: Option<&Guard>,
        set_up: impl Fn() -> Result<[Setup; 2]>,
    ) -> Result<()> {
        let (_, setups, order) = match &mut self.setups {
            Some(current) if current.0 == pair => current,
            stale => {
                self.wins.push((pair, [0; 2]));
                let setups = set_up()?;
                let order = build(&setups[0]).cmp(&build(&setups[1]));
                stale.insert((pair, setups, order))
            }
        };
        // The pair comes in the order of its names, which must not say who goes first with which seed. Their
        // builds say so, and two of one build both get each seed.
        let is_swapped = (first_seed.wrapping_add(battle) % 2 == 1) != order.is_gt();
        let seed = first_seed.wrapping_add(if order.is_eq() { battle & !1 } else { battle });
        let (setup, players) = (&setups[usize::from(is_swapped)], &AiPlayers::new());
        let memory = self.battle.get_or_insert_with(|| blank_battle(setup));
        let job = BattleJob {
            setup,
            seed,

            players,
            guard,
        };
        let winner = job.fight(memory, &mut ()).winner;
        if let Some((winner, (_, wins))) = winner.zip(self.wins.last_mut()) {
            wins[winner.index() ^ usize::from(is_swapped)] += 1;
        }
        Ok(())
    }
}

/// What tells the first team from others, whatever they are called.
fn build(setup: &Setup) -> Vec<[i32; 4]> {
    let actors = setup.view().teams().take(1).flat_map(|team| team.actors());
    let stats = ["max_hp", "initiative", "atk", "matk"];
    actors
        .map(|actor| stats.map(|stat| actor.stat(stat)))
        .collect()
}

impl Matrix {
    fn of(
        ids: Vec<String>,
        results: impl Iterator<Item = ([usize; 2], [u64; 2])>,
        battles: u64,
        seed: u64,
        played: Played,
    ) -> Self {
        let (mut rates, mut totals) = (
            vec![vec![None; ids.len()]; ids.len()],
            vec![[0; 3]; ids.len()],
        );
        for (pair, wins) in results {
            for side in 0..2 {
                rates[pair[side]][pair[1 - side]] = Some(mean(wins[side], battles));
                let [played, won, drawn] = totals[pair[side]];
                totals[pair[side]] = [
                    played + battles,
                    won + wins[side],
                    drawn + battles - wins[0] - wins[1],
                ];
            }
        }
        let standing = |(contender, [battles, wins, draws]): (String, [u64; 3])| {
            let Rate { rate, low, high } = Rate::of(wins, battles);
            Standing {
                contender,
                battles,
                wins,
                draws,
                rate,
                low,
                high,
            }
        };
        let mut ranked: Vec<_> = ids
            .into_iter()
            .zip(totals)
            .map(standing)
            .enumerate()
            .collect();
        ranked.shared_sort_by(|(_, one), (_, other)| other.rate.total_cmp(&one.rate));
        let row =
            |&(one, _): &(usize, _)| ranked.iter().map(|&(other, _)| rates[one][other]).collect();
        Self {
            contenders: ranked
                .iter()
                .map(|(_, standing)| standing.contender.clone())
                .collect(),
            battles,
            seed,
            played,
            win_rates: ranked.iter().map(row).collect(),
            standings: ranked.into_iter().map(|(_, standing)| standing).collect(),
        }
    }
}
