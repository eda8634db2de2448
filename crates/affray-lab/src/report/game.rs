//! Levels, worth, players and a tuning to the tests, as tables.

use super::{Report, Table, Titled, hedged, marked, sentences};
use crate::numbers::{
    self, amount, battles, brief_percent, count, counted, interval, rate, whole_percent,
};
use crate::scenario::lineup::SAMPLE;
use crate::{LevelRow, Levels, Played, PlayerRow, Players, TestTuning, Worth, WorthRow};

/// From this many points between the thoughtless players and the others, thought is said to pay.
const REWARDING: f64 = 0.2;
/// A win rate below which no change to the party can show.
const HOPELESS: f64 = 0.05;

impl Levels {
    pub(super) fn label(&self, row: &LevelRow) -> String {
        marked(
            row.is_unreliable,
            &self.played.names.encounter(&row.encounter).plain(),
        )
    }
}

impl LevelRow {
    /// The party's share of wins at a level, if that was played.
    pub fn rate_at(&self, level: i64) -> Option<f64> {
        self.rates
            .iter()
            .find(|own| own.level == level)
            .map(|own| own.rate)
    }
}

impl Titled for Levels {
    fn heading(&self) -> [String; 2] {
        let detail = format!(
            "where the party first wins {}, from seed {}",
            brief_percent(self.win_rate),
            self.seed
        );
        ["Levels".into(), detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Levels {
    fn conditions(&self) -> Vec<String> {
        self.played.lines_at_any_level()
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.encounters.iter().map(|row| {
            let fair = row.level.map_or("never".into(), |level| level.to_string());
            let rates = self
                .levels
                .iter()
                .map(|&level| row.rate_at(level).map(whole_percent).unwrap_or_default());
            Vec::from_iter([self.label(row), fair].into_iter().chain(rates))
        });
        let header = ["Encounter".into(), "Fair at".into()]
            .into_iter()
            .chain(self.levels.iter().map(i64::to_string));
        vec![Table::new(1, header, rows).captioned(
            "The percent of battles won, by the party's level. Those far from fair are rough.",
        )]
    }

    fn remarks(&self) -> Vec<String> {
        let never = self
            .encounters
            .iter()
            .filter(|row| row.level.is_none())
            .map(|row| {
                let best = row.rates.iter().map(|own| own.rate).fold(0.0, f64::max);
                let encounter = self.played.names.encounter(&row.encounter).quoted();
                hedged(
                    row.is_unreliable,
                    format!(
                        "{encounter} is not fair at any level up to {}; the party wins {} at best.",
                        self.max_level,
                        brief_percent(best)
                    ),
                )
            });
        never.collect()
    }
}

pub(super) fn points(share: f64) -> String {
    format!("{:+.1}", (share * 1000.0).round() / 10.0 + 0.0)
}

impl Worth {
    pub(super) fn offers_caption() -> String {
        format!("On sale: what one piece, or {SAMPLE} of an item, would add")
    }

    fn table(&self, rows: &[WorthRow]) -> Table {
        let cells = rows.iter().map(|row| {
            let kind = format!("{:?}", row.kind).to_lowercase();
            [
                self.label(row).plain(),
                row.wearer.as_ref().map_or(kind, |id| {
                    format!("on {}", self.played.names.actor(id).plain())
                }),
                points(row.worth),
                format!("{} to {}", points(row.low), points(row.high)),
                points(row.hp_saved),
                row.uses.map(amount).unwrap_or_default(),
                (row.damage_share.filter(|&share| share > 0.0))
                    .map(|share| format!("{}%", whole_percent(share)))
                    .unwrap_or_default(),
                row.price
                    .map(|price| count(price as u64))
                    .unwrap_or_default(),
            ]
        });
        let worth = marked(self.is_unreliable(), "Worth");
        Table::new(
            2,
            [
                "",
                "",
                &worth,
                "95% interval",
                "HP saved",
                "Uses",
                "Damage",
                "Price",
            ],
            cells,
        )
        .without_blank_columns()
    }
}

impl Titled for Worth {
    fn heading(&self) -> [String; 2] {
        let fights = match self.encounters.len() {
            count @ 2.. if !self.is_run => counted(count, "encounter"),
            _ => self.played.names.run(&self.encounters),
        };
        let detail = format!(
            "the party wins {} of {} from seed {}",
            brief_percent(self.win_rate.rate),
            battles(self.battles),
            self.seed
        );
        [fights, detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Worth {
    fn tables(&self) -> Vec<Table> {
        let entries = self.table(&self.entries).captioned(
            "What it has: the points of its win rate, and of its HP, that it loses without each",
        );
        let offers = (!self.offers.is_empty())
            .then(|| self.table(&self.offers).captioned(Self::offers_caption()));
        [entries].into_iter().chain(offers).collect()
    }

    fn remarks(&self) -> Vec<String> {
        let hopeless = (self.win_rate.rate < HOPELESS).then(|| {
            "The party hardly ever wins, so little can be told. Try a higher --level.".into()
        });
        let is_idle = |row: &WorthRow| row.uses == Some(0.0);
        let idle = (self.played.ai.is_all_rules() && self.entries.iter().any(is_idle))
            .then(|| "The party only uses what its rules name. A `greedy` or a `search` player may find a use for more.".into());
        sentences(&self.findings, self.is_unreliable())
            .chain(hopeless)
            .chain(idle)
            .collect()
    }
}

impl Players {
    pub(super) fn label(&self, row: &PlayerRow) -> String {
        row.skill.as_ref().map_or_else(
            || row.player.to_string(),
            |id| self.played.names.skill(id).plain(),
        )
    }

    fn table(&self, heading: &str, rows: &[PlayerRow]) -> Table {
        let cells = rows.iter().filter(|row| row.battles > 0);
        let cells = cells.map(|row| {
            [
                self.label(row),
                count(row.battles),
                rate(row.rate),
                interval(row.low, row.high),
                format!("{:.1}", row.mean_rounds),
            ]
        });
        Table::new(
            1,
            [
                heading,
                "Battles",
                &marked(self.is_unreliable(), "Wins"),
                "95% interval",
                "Rounds",
            ],
            cells,
        )
    }
}

impl Titled for Players {
    fn heading(&self) -> [String; 2] {
        let detail = format!("how each player does, from seed {}", self.seed);
        [self.played.names.run(&self.encounters), detail]
    }

    fn played(&self) -> Vec<&Played> {
        vec![&self.played]
    }
}

impl Report for Players {
    fn conditions(&self) -> Vec<String> {
        let mut lines = self.played.lines();
        lines.retain(|line| !(line.starts_with("Players") && self.played.ai.is_all_rules()));
        lines
    }

    fn tables(&self) -> Vec<Table> {
        let tricks = (!self.tricks.is_empty()).then(|| {
            self.table("Trick", &self.tricks)
                .captioned("One skill whenever it can be used, and otherwise the first")
        });
        [self.table("Player", &self.players)]
            .into_iter()
            .chain(tricks)
            .collect()
    }

    fn remarks(&self) -> Vec<String> {
        let points = self.reward_for_thought * 100.0;
        let verdict = match self.reward_for_thought {
            REWARDING.. => format!(
                "It rewards thought: good play wins {points:.0} points more than mashing Attack or choosing at random."
            ),
            _ if self.players.iter().all(|row| row.rate < HOPELESS) => {
                "No player wins more than now and then, so little can be told. Try a higher level."
                    .into()
            }
            _ => format!(
                "It hardly rewards thought: good play wins {:.0} points more than mashing Attack or choosing at random.",
                points.max(0.0)
            ),
        };
        let verdict = self
            .players
            .iter()
            .all(|row| row.battles > 0)
            .then(|| hedged(self.is_unreliable(), verdict));
        verdict
            .into_iter()
            .chain(sentences(&self.findings, self.is_unreliable()))
            .collect()
    }
}

impl Titled for TestTuning {
    fn heading(&self) -> [String; 2] {
        let detail = format!(
            "{} against {}",
            counted(self.changes.len(), "value"),
            counted(self.tests.tests.len(), "test")
        );
        ["Tuning to the tests".into(), detail]
    }

    fn played(&self) -> Vec<&Played> {
        self.tests.played()
    }
}

impl Report for TestTuning {
    fn conditions(&self) -> Vec<String> {
        self.tests.conditions()
    }

    fn tables(&self) -> Vec<Table> {
        let rows = self.changes.iter().map(|own| {
            let before = if own.before.is_null() {
                "unset".into()
            } else {
                numbers::value(&own.before)
            };
            [
                own.path.clone(),
                before,
                if own.before == own.after {
                    "the same".into()
                } else {
                    numbers::value(&own.after)
                },
            ]
        });
        let values = Table::new(
            1,
            [
                "Value",
                "Was",
                if self.values.is_some() {
                    "Becomes"
                } else {
                    "Nearest"
                },
            ],
            rows,
        );
        [values].into_iter().chain(self.tests.tables()).collect()
    }

    fn remarks(&self) -> Vec<String> {
        vec![self.message.clone()]
    }
}
