//! Whether a fight rewards thought: the party is played in ways from the dullest to the cleverest.

use std::collections::BTreeMap;
use std::num::NonZero;

use affray::ai::AiPlayer;
use affray::internal::SharedSort;

use crate::error::{LabError, Result};
use crate::findings::{FindingKind, GameFinding};
use crate::lab::Lab;
use crate::numbers::brief_percent;
use crate::played::Played;
use crate::scenario::Scenario;
use crate::scenario::lineup::Twist;
use crate::stats::counts::stem;
use crate::stats::rate::Rate;

const USUAL_BATTLES: u64 = 2_000;
/// The search fights one battle for so many of the others'.
const SEARCH_SHARE: u64 = 20;
const EXPERT: AiPlayer = AiPlayer::search(NonZero::new(200).unwrap());
/// A way to play that wins this often has solved the fight.
const SOLVED: f64 = 0.9;

results! {
    /// How a fight goes in the hands of each player.
    pub struct Players {
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// The first battle's seed.
        pub seed: u64,
        /// `attack`, `random`, `rules`, `greedy` and the search.
        pub players: Vec<PlayerRow>,
        /// For each of the party's skills, a player who uses it whenever it can, from the best to the worst.
        pub tricks: Vec<PlayerRow>,
        /// The win rate of the best of the last three players, less that of the best of the first two.
        pub reward_for_thought: f64,
        /// Whether attacking or one trick is enough.
        pub findings: Vec<GameFinding>,
        /// What was played, but for who played the party.
        pub played: Played,
    }

    /// One way to play the party.
    pub struct PlayerRow {
        /// The AI.
        pub player: AiPlayer,
        /// Of a trick, the skill's id.
        pub skill: Option<String>,
        /// How many were played.
        pub battles: u64,
        /// The party's share of wins, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
        /// The mean length.
        pub mean_rounds: f64,
    }
}

impl Lab {
    /// Has each AI play the party, and tries each of its skills as its only trick: 2,000 battles each by default, and
    /// a twentieth of them for the search. The other teams keep this lab's players.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// # let feud = affray_lab::Scenario::new(&rules, ["feud"])?;
    /// let players = affray_lab::Lab::new().battles(400).players(&feud)?;
    /// assert_eq!(players.players[0].rate, players.players[3].rate, "there is nothing to do but bite");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate).
    pub fn players(&self, scenario: &Scenario) -> Result<Players, LabError> {
        scenario.check(&self.ai)?;
        let (lab, battles) = (self.begin(None), self.battles_or(USUAL_BATTLES));
        let play = |scenario: &Scenario, player, skill: Option<&str>| -> Result<PlayerRow> {
            let parties = scenario
                .setups()
                .iter()
                .map(|setup| setup.view().party().id());
            let ai = parties.fold(self.ai.clone(), |ai, team| ai.with(team, player));
            let battles = if player == EXPERT {
                battles.div_ceil(SEARCH_SHARE)
            } else {
                battles
            };
            let totals = lab
                .clone()
                .ai(ai)
                .breakdown(false)
                .count(scenario, 0..battles)?;
            let counts = totals.whole();
            let Rate { rate, low, high } =
                Rate::of(counts.wins(scenario.party()), counts.battles());
            Ok(PlayerRow {
                player,
                skill: skill.map(Into::into),
                battles: counts.battles(),
                rate,
                low,
                high,
                mean_rounds: counts.rounds.mean(),
            })
        };

        let (mut played, mut knowers) =
            (Played::of(scenario, &self.ai), BTreeMap::<_, Vec<_>>::new());
        for actor in scenario.setups()[0].view().party().actors() {
            // The first is what the others fall back on.
            for known in actor.skills().skip(1) {
                played
                    .names
                    .add_skill(scenario.ruleset().pack(), known.skill.id);
                knowers
                    .entry(known.skill.id)
                    .or_default()
                    .push(stem(actor.id()).to_owned());
            }
        }
        let tricks = knowers.into_iter().map(|(skill, members)| {
            let lineup = scenario.lineup().twisted(Twist::Trick {
                skill: skill.into(),
                members,
            });
            play(&scenario.fought_by(&lineup)?, AiPlayer::Rules, Some(skill))
        });
        let mut tricks = tricks.collect::<Result<Vec<_>>>()?;
        tricks.shared_sort_by(|one, other| other.rate.total_cmp(&one.rate));
        let players = [
            AiPlayer::Attack,
            AiPlayer::Random,
            AiPlayer::Rules,
            AiPlayer::Greedy,
            EXPERT,
        ];
        let players = players
            .map(|player| play(scenario, player, None))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;

        let best = |rows: &[PlayerRow]| rows.iter().map(|row| row.rate).fold(0.0, f64::max);
        let attack = &players[0];
        let mashing = (attack.rate >= SOLVED).then(|| {
            FindingKind::MashingWins.about(
                "attack",
                format!(
                    "Mashing Attack wins {} of the time",
                    brief_percent(attack.rate)
                ),
            )
        });
        let breaking = tricks.iter().filter(|trick| trick.rate >= SOLVED && attack.high < 0.5).filter_map(|trick| {
            let id = trick.skill.as_ref()?;
            let [with, without] = [trick.rate, attack.rate].map(brief_percent);
            let message = format!("One trick breaks it: using {} whenever possible wins {with}, and attacking alone {without}", played.names.skill(id).quoted());
            Some(FindingKind::OneTrick.about(id, message))
        });
        Ok(Players {
            encounters: scenario.encounter_ids(),
            seed: self.seed,
            reward_for_thought: best(&players[2..]) - best(&players[..2]),
            findings: mashing.into_iter().chain(breaking).collect(),
            players,
            tricks,
            played,
        })
    }
}
