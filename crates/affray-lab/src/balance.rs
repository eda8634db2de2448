//! Plays a pack's balance tests.

use affray::Ruleset;
use affray::ai::AiPlayers;
use affray::pack::{BalanceTest, Between};

use crate::error::{LabError, Result, invalid};
use crate::lab::Lab;
use crate::played::Played;
use crate::played::names;
use crate::playthrough::Playthrough;
use crate::scenario::lineup::Lineup;
use crate::scenario::scenario_with;
use crate::stats::counts::{ActorCounts, Counts, Totals, stem, sum};
use crate::stats::rate::{Rate, mean};

const USUAL_BATTLES: u64 = 10_000;

results! {
    /// How a pack's balance tests went.
    pub struct TestResults {
        /// Whether each of them passed.
        pub passed: bool,
        /// Each that was played, by id.
        pub tests: Vec<TestResult>,
    }

    /// How one of a pack's `tests` went.
    pub struct TestResult {
        /// Its id.
        pub test: String,
        /// The id of each encounter.
        pub encounters: Vec<String>,
/// The route that they are on, if it plays one.
#[serde(default, skip_serializing_if = "Option::is_none")]
pub route: Option<String>,
        /// The team that the figures are about.
        pub team: String,
        /// The first battle's seed.
        pub seed: u64,
        /// How many were played.
        pub battles: u64,
        /// Whether every expectation was met, by figures that no caveat spoils.
        pub passed: bool,
        /// Each thing that it expects.
        pub expectations: Vec<Expectation>,
        /// What was played.
        #[serde(default)]
        pub played: Played,
    }

    /// One thing that a test expects, in the units of its key: percents are from 0 to 100.
    pub struct Expectation {
        /// Its key, such as `win_rate` or `survival.mage`.
        pub measure: String,
        /// What came out; none when it could not be measured, as for the HP of a team that never wins.
        pub value: Option<f64>,
        /// The least that passes.
        pub min: Option<f64>,
        /// The most that passes.
        pub max: Option<f64>,
        /// Whether the value lies within those.
        pub passed: bool,
        /// For a rate, whether a bound lies within its 95% interval, so that other seeds might judge otherwise.
        pub is_close: bool,
    }
}

impl Lab {
    /// Plays the pack's `tests` that have these ids, or all of them when none is given. Each has its own battles,
    /// seed and AIs, so that it always gives the same result; only the threads and the watcher are this lab's.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// let results = affray_lab::Lab::new().test(&rules, &[])?;
    /// assert_eq!(results.tests[0].expectations[0].measure, "win_rate");
    /// assert!(results.passed);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the pack has no tests or not those, or one's overrides are refused.
    pub fn test(&self, rules: &Ruleset, only: &[String]) -> Result<TestResults, LabError> {
        self.begin(None).play_tests(rules, only, &[], None)
    }

    /// With overrides before each test's own, and at most so many battles of each.
    pub(crate) fn play_tests(
        &self,
        rules: &Ruleset,
        only: &[String],
        overrides: &[String],
        most: Option<u64>,
    ) -> Result<TestResults> {
        let tests = &rules.pack().tests;
        if tests.is_empty() {
            return invalid(
                "the pack has no balance tests; add one, such as `tests.ENCOUNTER.win_rate = [55, 70]`",
            );
        }
        if let Some(id) = only.iter().find(|&id| !tests.contains_key(id)) {
            return invalid(format!(
                "unknown test `{id}`{}",
                affray::internal::one_of(id, tests.keys().map(String::as_str))
            ));
        }
        let chosen = tests
            .iter()
            .filter(|(id, _)| only.is_empty() || only.contains(id));
        let mut tests = Vec::new();
        for (id, test) in chosen {
            let result = self.play_test(rules, id, test, &[overrides, &test.set].concat(), most)?;
            // One that was cut short says nothing.
            if self.watch.is_stopped() {
                break;
            }
            tests.push(result);
        }
        Ok(TestResults {
            passed: !self.watch.is_stopped() && tests.iter().all(|test| test.passed),
            tests,
        })
    }

    fn play_test(
        &self,
        rules: &Ruleset,
        id: &str,
        test: &BalanceTest,
        set: &[String],
        most: Option<u64>,
    ) -> Result<TestResult> {
        let in_test = |error| LabError::InvalidOption(format!("in `tests.{id}`: {error}"));
        let lineup = Lineup::new().level(test.level).party(&test.party);
        let mut lab = (self.clone().seed(test.seed.unwrap_or(0) as u64))
            .ai(AiPlayers::from_iter(test.ai.clone()))
            .breakdown(
                test.hp_left.is_some() || !test.survival.is_empty() || !test.uses.is_empty(),
            );
        (lab.battles, lab.precision, lab.defers_fingerprint) =
            (test.battles.map(|battles| battles as u64), None, true);
        // A playthrough is many battles.
        let share = if test.route.is_some() { 10 } else { 1 };
        lab.battles = Some(
            lab.battles_or(USUAL_BATTLES / share)
                .min(most.map_or(u64::MAX, |most| most / share)),
        );

        let (team, battles, expectations, mut played) = if let Some(route) = &test.route {
            let changed = if set.is_empty() {
                Ok(rules.clone())
            } else {
                rules.with(set)
            };
            let found = lab.play_route(
                &changed.map_err(|error| in_test(error.into()))?,
                Some(route),
                &lineup,
            )?;
            let team = found.played.fights[0].party.clone().unwrap_or_default();
            (
                team,
                found.playthroughs,
                route_expectations(test, &found).map_err(in_test)?,
                found.played,
            )
        } else {
            let only = test
                .encounters
                .is_empty()
                .then(|| test.encounter.as_deref().unwrap_or(id));
            let encounters = Vec::from_iter(
                test.encounters
                    .iter()
                    .map(String::as_str)
                    .chain(only)
                    .map(Into::into),
            );
            let scenario = scenario_with(rules, &encounters, &lineup, set).map_err(in_test)?;
            let team = scenario.followed(test.team.as_deref())?;
            let totals = lab.totals(&scenario, USUAL_BATTLES)?;
            let (mut played, pack) = (Played::of(&scenario, &lab.ai), scenario.ruleset().pack());
            (test.survival.keys()).for_each(|id| played.names.add_actor(pack, id));
            (test.uses.keys()).for_each(|id| played.names.add_skill(pack, id));
            let expectations = expectations(test, &team, &totals);
            (team, totals.whole().battles(), expectations, played)
        };
        names::note(&mut played.names.tests, id, test.name.as_ref());
        Ok(TestResult {
            test: id.into(),
            encounters: played
                .fights
                .iter()
                .filter_map(|own| own.encounter.clone())
                .collect(),
            route: test.route.clone(),
            seed: lab.seed,
            battles,
            passed: !played.is_unreliable && expectations.iter().all(|own| own.passed),
            team,
            expectations,
            played,
        })
    }
}

fn route_expectations(test: &BalanceTest, found: &Playthrough) -> Result<Vec<Expectation>> {
    let position = match &test.stop {
        None => found.stops.len() - 1,
        Some(id) => match found.stops.iter().position(|row| row.stop == *id) {
            Some(position) => position,
            None => return invalid(format!("the route has no stop `{id}`")),
        },
    };
    let (row, counts) = (&found.stops[position], &found.tally.stops[position]);
    let tried = counts.grinding.battles();
    let rates = [
        ("reached", &test.reached, row.reached, found.playthroughs),
        ("win_rate", &test.win_rate, counts.first_try, tried),
        ("short_of_gold", &test.short_of_gold, counts.short, tried),
    ];
    let rates = rates.into_iter().filter_map(|(key, wanted, count, total)| {
        Some(Expectation::of_rate(key, count, total, wanted.as_ref()?))
    });
    let on_arrival = |value| (row.reached > 0).then_some(value);
    let means = [
        ("mean_level", &test.mean_level, on_arrival(row.level)),
        ("hp_left", &test.hp_left, on_arrival(row.hp * 100.0)),
        (
            "grinding",
            &test.grinding,
            (tried > 0).then_some(row.grinding),
        ),
    ];
    let means = means
        .into_iter()
        .filter_map(|(key, wanted, value)| Some(Expectation::of(key, value, wanted.as_ref()?)));
    let goods = test.goods.iter().map(|(id, wanted)| {
        let held = row.currencies.get(id).or(row.stock.get(id));
        Expectation::of(
            &format!("goods.{id}"),
            on_arrival(held.copied().unwrap_or(0.0)),
            wanted,
        )
    });
    Ok(rates.chain(means).chain(goods).collect())
}

fn expectations(test: &BalanceTest, team: &str, totals: &Totals) -> Vec<Expectation> {
    let (whole, battles) = (totals.whole(), totals.whole().battles());
    let actors = || totals.stages.iter().flat_map(Counts::actors);
    let within = test
        .within_rounds
        .map(|rounds| Between::new().max(rounds as f64));

    let mut all = Vec::new();
    all.extend(
        test.win_rate
            .iter()
            .map(|wanted| Expectation::of_rate("win_rate", whole.wins(team), battles, wanted)),
    );
    all.extend(
        test.draw_rate
            .iter()
            .map(|wanted| Expectation::of_rate("draw_rate", whole.draws, battles, wanted)),
    );
    all.extend(within.iter().map(|wanted| {
        Expectation::of(
            "within_rounds",
            whole.rounds.percentile(95).map(|bin| bin.0 as f64),
            wanted,
        )
    }));
    all.extend(
        test.mean_rounds
            .iter()
            .map(|wanted| Expectation::of("mean_rounds", Some(whole.rounds.mean()), wanted)),
    );
    all.extend(
        test.hp_left
            .iter()
            .map(|wanted| Expectation::of("hp_left", whole.mean_hp_left(team), wanted)),
    );
    for (id, wanted) in &test.survival {
        // A campaign's copies are `slime-1` and `slime-2`.
        let is_copy = |own: &str| {
            own.rsplit_once('-')
                .is_some_and(|(own, number)| own == id && number.parse::<u32>().is_ok())
        };
        let named = actors().filter(|&(own, _)| {
            own == id || stem(own) == id || totals.run.is_some() && is_copy(own)
        });
        let counts: ActorCounts = sum(named.map(|(_, counts)| counts));
        all.push(Expectation::of_rate(
            &format!("survival.{id}"),
            counts.survived,
            counts.battles,
            wanted,
        ));
    }
    for (id, wanted) in &test.uses {
        let uses = actors()
            .filter_map(|(_, actor)| actor.skills.get(id))
            .map(|skill| skill.uses)
            .sum();
        all.push(Expectation::of(
            &format!("uses.{id}"),
            Some(mean(uses, battles)),
            wanted,
        ));
    }
    all
}

impl Expectation {
    fn of(measure: &str, value: Option<f64>, wanted: &Between) -> Self {
        let (min, max) = (wanted.min, wanted.max);
        let passed = value.is_some_and(|value| {
            min.is_none_or(|min| value >= min) && max.is_none_or(|max| value <= max)
        });
        Self {
            measure: measure.into(),
            value,
            min,
            max,
            passed,
            is_close: false,
        }
    }

    fn of_rate(measure: &str, count: u64, total: u64, wanted: &Between) -> Self {
        let Rate { low, high, .. } = Rate::of(count, total);
        let is_close = [wanted.min, wanted.max]
            .into_iter()
            .flatten()
            .any(|bound| low * 100.0 < bound && bound < high * 100.0);
        // Multiplied first, so that 55 of 100 is exactly 55.
        let percent = (total > 0).then(|| count as f64 * 100.0 / total as f64);
        Self {
            is_close: is_close && total > 0,
            ..Self::of(measure, percent, wanted)
        }
    }
}
