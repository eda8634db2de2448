//! Odds, found by running the engine's own arithmetic down each way that its dice could fall.

use crate::battle::dice::Luck;
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::skill::Skill;
use crate::ruleset::stats::StatId;

/// Forks that have two or more ways; a budget of outcomes is spent long before this.
const DEEPEST: usize = 32;

/// Stands in for the dice, and takes a different way through their rolls on each run.
pub(crate) struct Branches {
    /// The way taken at each fork so far, and how many ways it has.
    forks: [(u32, u32); DEEPEST],
    known: usize,
    passed: usize,
    /// How many more outcomes this way may split into; past that, neighbouring rolls are lumped together.
    budget: u32,
    ways_per_roll: u32,
    chance: f64,
}

impl Branches {
    /// Calls `visit` with each outcome of `run` and its chance.
    pub fn explore<T>(
        budget: u32,
        ways_per_roll: u32,
        mut run: impl FnMut(&mut Self) -> T,
        mut visit: impl FnMut(T, f64),
    ) {
        let mut branches = Self {
            forks: [(0, 0); DEEPEST],
            known: 0,
            passed: 0,
            budget,
            ways_per_roll,
            chance: 1.0,
        };
        loop {
            (branches.passed, branches.budget, branches.chance) = (0, budget, 1.0);
            let outcome = run(&mut branches);
            visit(outcome, branches.chance);
            let untried = branches.forks[..branches.passed]
                .iter()
                .rposition(|&(taken, ways)| taken + 1 < ways);
            let Some(fork) = untried else { return };
            branches.forks[fork].0 += 1;
            branches.known = fork + 1;
        }
    }

    fn fork(&mut self, ways: u32) -> u32 {
        if ways == 1 {
            return 0;
        }
        if self.passed >= self.known {
            self.forks[self.passed] = (0, ways);
        }
        self.budget /= ways;
        self.passed += 1;
        self.forks[self.passed - 1].0
    }
}

impl Luck for Branches {
    fn roll(&mut self, sides: u32) -> u32 {
        let ways = sides.min(self.ways_per_roll).min(self.budget).max(1);
        let way = u64::from(self.fork(ways));
        let [first, end] = [way, way + 1].map(|way| way * u64::from(sides) / u64::from(ways));
        self.chance *= (end - first) as f64 / f64::from(sides);
        ((first + end - 1) / 2) as u32
    }

    fn lands(&mut self, percent: i32) -> bool {
        if !(1..100).contains(&percent) || self.budget < 2 {
            return percent >= 50;
        }
        let lands = self.fork(2) == 1;
        self.chance *= f64::from(if lands { percent } else { 100 - percent }) / 100.0;
        lands
    }
}

impl View<'_> {
    pub(in crate::battle) fn hit_chance(
        self,
        user: ActorId,
        skill: &Skill,
        target: ActorId,
    ) -> f64 {
        if self.always_hits(user, skill) {
            return 1.0;
        }
        let dodge = self.state[target].get(StatId::DODGE) * i32::from(skill.evadable);
        f64::from(self.accuracy(user, skill, target).clamp(0, 100) * (100 - dodge.clamp(0, 100)))
            / 10_000.0
    }

    /// The mean damage of one use, misses counted. Each roll is taken at a few evenly spread values.
    pub(in crate::battle) fn expected_damage(
        self,
        user: ActorId,
        skill: &Skill,
        target: ActorId,
    ) -> f64 {
        let mut mean = 0.0;
        for damage in skill.damages() {
            let roll =
                |luck: &mut Branches| self.roll_damage(user, skill, damage, target, luck).amount;
            Branches::explore(32, 3, roll, |amount, chance| mean += amount as f64 * chance);
        }
        mean * self.hit_chance(user, skill, target)
    }
}
