//! The questions that the pages put to the lab, and the battles behind its answers.

use affray::Ruleset;
use affray::ai::{AiPlayer, AiPlayers};
use affray::pack::Control;
use affray_lab::internal::{command_line, defer_fingerprint, scenario_with};
use affray_lab::{Goal, Lab, Ladder, Lineup, Origin, Report, Scenario};
use affray_session::Session;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::{Result, ask};
use crate::game::Game;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    /// Whether the pack takes the edits.
    Check,
    /// The party's win rate alone, which is quick.
    Rate,
    Breakdown,
    Levels,
    Worth,
    Playthrough,
    Tune {
        vary: String,
        win_rate: f64,
    },
}

/// What a question is about. The seeds count from 0.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Study {
    /// The edits, as overrides.
    #[serde(default)]
    set: Vec<String>,
    encounter: Option<String>,
    route: Option<String>,
    level: Option<i64>,
    /// Who plays the party.
    ai: Option<AiPlayer>,
    battles: Option<u64>,
}

impl Study {
    fn lineup(&self) -> Lineup {
        Lineup::new().level(self.level)
    }

    fn rules(&self, game: &Game) -> Result<Ruleset> {
        if self.set.is_empty() {
            return Ok(game.rules.clone());
        }
        let edited = (self.set.iter()).fold(game.source.clone(), |source, set| source.set(set));
        Ok(Ruleset::compile(&edited)?)
    }

    fn scenario(&self, rules: &Ruleset, set: &[String]) -> Result<Scenario> {
        let encounter = Vec::from_iter(self.encounter.as_deref().map(Into::into));
        Ok(scenario_with(rules, &encounter, &self.lineup(), set)?)
    }

    /// By the party's id in its encounter, or else in each.
    fn players(&self, game: &Game) -> AiPlayers {
        let encounters = game.rules.pack().encounters.iter();
        let fought =
            encounters.filter(|&(id, _)| self.encounter.as_ref().is_none_or(|own| own == id));
        let parties = fought.filter_map(|(_, encounter)| {
            let mut teams = encounter.teams.iter();
            let party = teams.find(|team| team.control == Some(Control::Player));
            Some((party.or(encounter.teams.first())?.id.clone()?, self.ai?))
        });
        parties.collect()
    }

    /// Its figures as `result`, and its `report` as a page.
    pub fn answer(&self, question: &Question, game: &Game, lab: Lab) -> Result<Value> {
        let lab = defer_fingerprint(lab)
            .battles(self.battles)
            .ai(self.players(game));
        // The first compiles only what the fight uses, but has no path into a short form such as `hits = [2, 3]`.
        let fight = || {
            (self.scenario(&game.rules, &self.set))
                .or_else(|_| self.scenario(&self.rules(game)?, &[]))
        };
        let told = |report: &dyn Report, result: Value, command: &[&str]| {
            let origin = Origin::new().command(self.command_line(game, command));
            json!({ "result": result, "report": report.html_from(&origin) })
        };
        Ok(match question {
            Question::Check => fight().map(|_| Value::Null)?,
            Question::Rate | Question::Breakdown => {
                let (fight, has_breakdown) = (fight()?, matches!(question, Question::Breakdown));
                let figures = lab.breakdown(has_breakdown).simulate(&fight)?;
                let party = fight.setups()[0].view().party().id();
                let result = json!({
                    "party": figures.teams.iter().find(|row| row.team == party),
                    "battles": figures.battles,
                    "seeds": figures.seeds,
                    "is_unreliable": figures.played.is_unreliable,
                });
                match has_breakdown {
                    true => told(&figures, result, &["sim", "--breakdown"]),
                    false => json!({ "result": result }),
                }
            }
            Question::Levels => {
                let levels = lab.levels(&self.rules(game)?, &Ladder::new())?;
                told(&levels, json!(levels), &["levels"])
            }
            Question::Worth => {
                let worth = lab.worth(
                    &self.rules(game)?,
                    self.encounter.as_slice(),
                    &self.lineup(),
                )?;
                told(&worth, Value::Null, &["worth"])
            }
            Question::Playthrough => {
                let played =
                    lab.playthrough(&self.rules(game)?, self.route.as_deref(), &self.lineup())?;
                told(&played, Value::Null, &["playthrough"])
            }
            Question::Tune { vary, win_rate } => {
                // A search cuts the pack down by itself.
                let fight = self.scenario(&self.rules(game)?, &[])?;
                let tuning = lab.tune(&fight, &vary.parse()?, &Goal::win_rate(*win_rate))?;
                let goal = format!("{}", (win_rate * 1e4).round() / 100.0);
                told(
                    &tuning,
                    json!(tuning),
                    &["tune", "--vary", vary, "--win-rate", &goal],
                )
            }
        })
    }

    /// The one that gives the same figures. `command` is its name and its own options.
    fn command_line(&self, game: &Game, command: &[&str]) -> String {
        let mut words = vec![command[0].into(), game.argument()];
        words.extend(self.encounter.iter().chain(&self.route).cloned());
        words.extend(command[1..].iter().map(|&word| word.into()));
        let mut add = |option: &str, value: String| words.extend([option.into(), value]);
        self.level
            .into_iter()
            .for_each(|level| add("--level", level.to_string()));
        self.players(game)
            .iter()
            .for_each(|(team, player)| add("--ai", format!("{team}={player}")));
        self.set.iter().for_each(|set| add("--set", set.clone()));
        self.battles
            .into_iter()
            .for_each(|battles| add("--battles", battles.to_string()));
        add("--seed", "0".into());
        command_line(words)
    }

    /// A session at the start of the encounter's battle, or at the end of the route's playthrough.
    pub fn stage(&self, game: &Game, seed: u64) -> Result<Session> {
        let (rules, mut requests) = (self.rules(game)?, Vec::new());
        if self.encounter.is_some() {
            let fight = self.scenario(&rules, &[])?;
            let setup = &fight.setups()[0];
            requests.push(json!({ "op": "start", "encounter": setup.written(), "battle_id": setup.view().id(), "seed": seed }));
        } else {
            let lab = Lab::new().seed(seed).ai(self.players(game));
            let (start, stops) =
                lab.playthrough_commands(&rules, self.route.as_deref(), &self.lineup())?;
            requests.push(json!({ "op": "load", "save": start.save().to_json_within_limits()? }));
            requests.extend(
                stops
                    .iter()
                    .flatten()
                    .map(|command| json!({ "op": "command", "command": command })),
            );
        }
        let mut session = Session::new().with_ruleset(rules);
        for request in &requests {
            ask(&mut session, request)?;
        }
        Ok(session)
    }
}
