//! Every actor, or every team, against every other.

use std::collections::BTreeSet;

use affray::pack::{Encounter, Member, Team};
use affray::{Ruleset, Setup};

use crate::error::{LabError, Result, invalid};
use crate::lab::Lab;
use crate::rate::{Rate, mean};

/// The most actors or teams in one matrix.
pub const MAX_CONTENDERS: usize = 2_000;
/// By default a large matrix gets fewer battles a pair, so that it comes to about this many.
const USUAL_TOTAL: u64 = 4_000_000;
/// Two who cannot hurt each other should not take a thousand rounds to show it.
const USUAL_MAX_ROUNDS: i64 = 100;
/// The teams' ids in each battle.
const SIDES: [&str; 2] = ["first", "second"];

/// Who meets whom in a [`Matrix`], and where.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Contenders {
    are_teams: bool,
    only: Vec<String>,
    ground: Option<String>,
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
    pub fn on(self, encounter: impl Into<String>) -> Self {
        Self {
            ground: Some(encounter.into()),
            ..self
        }
    }

    fn list(&self, rules: &Ruleset) -> Result<Vec<(String, Team)>> {
        let pack = rules.pack();
        let mut all: Vec<(String, Team)> = Vec::new();
        if self.are_teams {
            for (encounter, team) in pack
                .encounters
                .iter()
                .flat_map(|(id, own)| own.teams.iter().map(move |team| (id, team)))
            {
                let placeless = |members: &[Member]| {
                    Vec::from_iter(members.iter().map(|member| with_place(member, None)))
                };
                let mut bare = Team::new()
                    .members(placeless(&team.members))
                    .bench(placeless(&team.bench))
                    .items(team.items.clone());
                (bare.replace_downed, bare.max_arrivals) = (team.replace_downed, team.max_arrivals);
                let is_repeat = self.only.is_empty()
                    && all
                        .iter()
                        .take(MAX_CONTENDERS)
                        .any(|(_, known)| *known == bare);
                if !is_repeat && !bare.members.is_empty() {
                    all.push((
                        format!("{encounter}/{}", team.id.as_deref().unwrap_or_default()),
                        bare,
                    ));
                }
            }
        } else {
            all.extend(
                pack.actors
                    .keys()
                    .map(|id| (id.clone(), Team::new().members([id.as_str()]))),
            );
        }
        let kind = if self.are_teams { "team" } else { "actor" };
        if !self.only.is_empty() {
            let mut seen = BTreeSet::new();
            let find = |id: &String| match all.iter().find(|(known, _)| known == id) {
                Some(found) => Ok(found.clone()),
                None => invalid(format!(
                    "unknown {kind} `{id}`{}",
                    affray::pack::one_of(id, all.iter().map(|(id, _)| id.as_str()))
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
}

fn with_place(member: &Member, at: Option<affray::pack::Point>) -> Member {
    let mut member = member.clone();
    member.at = at;
    member
}

results! {
    /// How each contender fares against each other.
    pub struct Matrix {
        /// Their ids, from the strongest.
        pub contenders: Vec<String>,
        /// The battles of each pair, half with either listed first.
        pub battles: u64,
        /// The first battle's seed.
        pub seed: u64,
        /// For each contender, its share of wins against each, from 0 to 1. None against itself.
        pub win_rates: Vec<Vec<Option<f64>>>,
        /// Each contender against all the others, from the strongest.
        pub standings: Vec<Standing>,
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
    setups: Option<(usize, [Setup; 2])>,
    wins: Vec<(usize, [u64; 2])>,
    error: Option<(usize, LabError)>,
}

impl Lab {
    /// Plays every pair of contenders, each by its own rules: 1,000 battles a pair by default, and fewer when
    /// there are over 90 of them.
    ///
    /// # Errors
    /// When there are under 2 or over [`MAX_CONTENDERS`], one is unknown, or a pair cannot be set up. A matrix
    /// takes no [`players`](Self::players) or [`precision`](Self::precision).
    pub fn matrix(
        &self,
        rules: &Ruleset,
        contenders: &Contenders,
    ) -> std::result::Result<Matrix, LabError> {
        if self.players.iter().next().is_some() || self.precision.is_some() {
            return invalid(
                "a matrix is played by each actor's own rules, for a set number of battles",
            );
        }
        let ground = match &contenders.ground {
            Some(id) => ground(rules, id)?,
            None => Encounter::new().max_rounds(USUAL_MAX_ROUNDS),
        };
        let listed = contenders.list(rules)?;
        let pairs: Vec<_> = (0..listed.len())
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
        let set_up = |[one, other]: [usize; 2]| -> Result<_> {
            let seated =
                |pair: [usize; 2]| duel(rules, &ground, pair.map(|contender| &listed[contender]));
            Ok([seated([one, other])?, seated([other, one])?])
        };
        (1..listed.len()).try_for_each(|other| set_up([0, other]).map(drop))?;

        let (workers, played) = self.deal(0..total, Worker::default, |worker, dealt| {
            for (pair, battle) in dealt.map(|index| ((index / battles) as usize, index % battles)) {
                if worker.error.is_none()
                    && let Err(error) =
                        worker.play(pair, self.seed(battle), battle % 2 == 1, || {
                            set_up(pairs[pair])
                        })
                {
                    worker.error = Some((pair, error));
                }
            }
        })?;
        let (mut wins, mut errors) = (vec![[0; 2]; (played / battles) as usize], Vec::new());
        for worker in workers {
            errors.extend(worker.error);
            for (pair, [ours, theirs]) in worker.wins {
                // A pair that an interruption cut short is left out.
                wins.get_mut(pair)
                    .into_iter()
                    .for_each(|sum| *sum = [sum[0] + ours, sum[1] + theirs]);
            }
        }
        match errors.into_iter().min_by_key(|&(pair, _)| pair) {
            Some((_, error)) => Err(error),
            None => Ok(Matrix::of(
                listed.into_iter().map(|(id, _)| id).collect(),
                pairs.into_iter().zip(wins),
                battles,
                self.first_seed,
            )),
        }
    }
}

impl Worker {
    fn play(
        &mut self,
        pair: usize,
        seed: u64,
        is_swapped: bool,
        set_up: impl Fn() -> Result<[Setup; 2]>,
    ) -> Result<()> {
        let (_, setups) = match &mut self.setups {
            Some(current) if current.0 == pair => current,
            stale => {
                self.wins.push((pair, [0; 2]));
                stale.insert((pair, set_up()?))
            }
        };
        let winner = setups[usize::from(is_swapped)]
            .start(seed, &mut ())
            .play_out(&mut ())
            .winner;
        if let Some((winner, (_, wins))) = winner.zip(self.wins.last_mut()) {
            wins[winner.index() ^ usize::from(is_swapped)] += 1;
        }
        Ok(())
    }
}

/// The encounter, with a member for each place. On a map, each copy of a member starts on a tile of its own.
fn ground(rules: &Ruleset, id: &str) -> Result<Encounter> {
    let setup = Setup::encounter(rules, id)?;
    let mut ground = rules.pack().encounters[id].clone();
    if ground.map.is_some() {
        for (listed, placed) in ground.teams.iter_mut().zip(setup.view().teams()) {
            let standing = placed.actors().filter(|actor| actor.is_standing());
            listed.members = standing
                .map(|actor| with_place(&Member::default(), actor.position()))
                .collect();
        }
    }
    Ok(ground)
}

fn duel(rules: &Ruleset, ground: &Encounter, pair: [&(String, Team); 2]) -> Result<Setup> {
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
    Ok(Setup::new(rules, &encounter)?)
}

/// Copies of an actor are numbered by the engine, but an `id` that was chosen must be the only one.
fn rename_namesakes(team: &mut Team, other: &Team) {
    let name = |member: &Member| member.id.clone().or_else(|| member.actor.clone());
    for (position, member) in team.members.iter_mut().chain(&mut team.bench).enumerate() {
        let mut others = other.members.iter().chain(&other.bench);
        if others.any(|theirs| {
            name(theirs) == name(member) && (theirs.id.is_some() || member.id.is_some())
        }) {
            member.id = name(member).map(|name| format!("{name}/{position}"));
        }
    }
}

impl Matrix {
    fn of(
        ids: Vec<String>,
        results: impl Iterator<Item = ([usize; 2], [u64; 2])>,
        battles: u64,
        seed: u64,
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
        ranked.sort_by(|(_, one), (_, other)| other.rate.total_cmp(&one.rate));
        let row =
            |&(one, _): &(usize, _)| ranked.iter().map(|&(other, _)| rates[one][other]).collect();
        Self {
            contenders: ranked
                .iter()
                .map(|(_, standing)| standing.contender.clone())
                .collect(),
            battles,
            seed,
            win_rates: ranked.iter().map(row).collect(),
            standings: ranked.into_iter().map(|(_, standing)| standing).collect(),
        }
    }
}
