//! The charts of levels, worth, players and a tuning to the tests.

use maud::{Markup, html};

use super::charts::{Axis, Bar, Plot, Point, Scale, WHISKERS, Width, bar_chart, figure, heat_map};
use super::{Drawn, Headline, headline};
use crate::numbers::{self, battles, count, counted, interval, percent};
use crate::report::game::points;
use crate::report::marked;
use crate::{FindingKind, Levels, PlayerRow, Players, Report, TestTuning, Worth, WorthRow};

/// The rows of one heat map. A mean of different encounters would say nothing, so more get further maps.
const PAGE: usize = 32;
const MOST_PAGES: usize = 10;
/// More names beside the dots of one chart would run together.
const MOST_LABELLED: usize = 8;

impl Drawn for Levels {
    fn kind(&self) -> &'static str {
        "Levels"
    }

    fn progress(&self) -> String {
        counted(self.encounters.len(), "encounter")
    }

    fn headlines(&self) -> Vec<Headline> {
        let mut fair = self
            .encounters
            .iter()
            .filter_map(|row| Some((row, row.level?)));
        let never = self.encounters.len() - fair.clone().count();
        let ends = [("Easiest", fair.next()), ("Hardest", fair.next_back())];
        let ends = ends.into_iter().filter_map(|(label, end)| {
            Some(headline(
                label,
                format!("Level {}", end?.1),
                self.label(end?.0),
            ))
        });
        ends.chain([headline(
            "Never fair",
            count(never as u64),
            format!("of {}, up to level {}", self.progress(), self.max_level),
        )])
        .collect()
    }

    fn charts(&self) -> Markup {
        let levels = Vec::from_iter(self.levels.iter().map(i64::to_string));
        let pages = self.encounters.chunks(PAGE);
        let left_out = self.encounters.len().saturating_sub(PAGE * MOST_PAGES);
        html! {
            @for (page, rows) in pages.take(MOST_PAGES).enumerate() {
                @let labels = Vec::from_iter(rows.iter().map(|row| format!("{} · {}", row.level.map_or("never".into(), |level| level.to_string()), self.label(row))));
                @let down = Axis { name: "Fair at", labels: &labels, present: None };
                @let across = Axis { name: "The party's level", labels: &levels, present: None };
                @let map = heat_map(&down, &across, "How often the party wins", |row, column| rows[row].rate_at(self.levels[column]));
                (figure(Width::Full, if page == 0 { "Every encounter by level" } else { "Continued" }, "From the easiest to the hardest.", map))
            }
            @if left_out > 0 { p.gap { (super::left_out(left_out)) "; --csv has them all" } }
        }
    }
}

impl Worth {
    fn bars(&self, rows: &[WorthRow], title: &str) -> Markup {
        let bars = rows.iter().map(|row| {
            let finding = self
                .findings
                .iter()
                .find(|own| own.about == row.id && row.wearer.is_none());
            let (verdict, class) = match finding.map(|own| own.kind) {
                Some(FindingKind::Dominant) => (Some("dominant".into()), "failed"),
                Some(_) => (Some("useless".into()), "neutral"),
                None => (None, ""),
            };
            let price = row
                .price
                .map(|price| format!("costs {}", count(price as u64)));
            Bar {
                label: self.label(row).plain(),
                aside: Vec::from_iter(verdict.into_iter().chain(price)).join(", "),
                class: class.into(),
                bar: Some(row.worth * 100.0),
                whiskers: Some([row.low * 100.0, row.high * 100.0]),
                figure: points(row.worth),
                detail: format!("{} to {}", points(row.low), points(row.high)),
                ..Bar::default()
            }
        });
        let scale = Scale::from_zero(
            rows.iter()
                .flat_map(|row| [row.low * 100.0, row.high * 100.0]),
            "",
        );
        let bars = bar_chart(bars, scale, "Points of the win rate");
        html! { @if !rows.is_empty() { (figure(Width::Full, &marked(self.is_unreliable(), title), WHISKERS, bars)) } }
    }

    fn by_price(&self) -> Markup {
        let priced = self.entries.iter().chain(&self.offers).filter_map(|row| {
            let price = row.price?;
            let tooltip = format!(
                "{}: {} for {}",
                self.label(row).plain(),
                points(row.worth),
                count(price as u64)
            );
            Some(Point {
                x: price as f64,
                y: row.worth * 100.0,
                interval: Some([row.low * 100.0, row.high * 100.0]),
                tooltip,
            })
        });
        let priced = Vec::from_iter(priced);
        let plot = Plot {
            x: Scale::from_zero(priced.iter().map(|point| point.x), ""),
            y: Scale::from_zero(priced.iter().flat_map(|point| point.interval).flatten(), ""),
        };
        let marks = html! {
            @for (point, row) in priced.iter().zip(self.entries.iter().chain(&self.offers).filter(|row| row.price.is_some())) {
                (plot.whisker(point)) (plot.dot(point))
                @if priced.len() <= MOST_LABELLED { (plot.label(point, &self.label(row).plain())) }
            }
        };
        let note = "Bargains lie to the upper left. Point at a dot for its figures.";
        html! { @if priced.len() > 1 { (figure(Width::Full, "Worth by price", note, plot.frame("Price", "Points of the win rate", marks))) } }
    }
}

impl Drawn for Worth {
    fn kind(&self) -> &'static str {
        "Worth"
    }

    fn progress(&self) -> String {
        battles(self.battles)
    }

    fn headlines(&self) -> Vec<Headline> {
        let wins = headline(
            marked(self.is_unreliable(), "The party wins"),
            percent(self.win_rate.rate),
            interval(self.win_rate.low, self.win_rate.high),
        );
        let best = self.entries.first().map(|row| {
            headline(
                "Worth most",
                format!("{} points", points(row.worth)),
                self.label(row).plain(),
            )
        });
        let useless = self
            .findings
            .iter()
            .filter(|own| own.kind == FindingKind::Useless)
            .count();
        [wins]
            .into_iter()
            .chain(best)
            .chain([headline(
                "Useless",
                count(useless as u64),
                format!("of the {} that it has", self.entries.len()),
            )])
            .collect()
    }

    fn charts(&self) -> Markup {
        html! {
            (self.bars(&self.entries, "What the party loses without each"))
            (self.bars(&self.offers, &Self::offers_caption()))
            (self.by_price())
        }
    }
}

impl Players {
    fn bars(&self, rows: &[PlayerRow], title: &str) -> Markup {
        let bars = rows.iter().filter(|row| row.battles > 0).map(|row| {
            let id = row.skill.clone().unwrap_or_else(|| row.player.to_string());
            let is_flagged = self.findings.iter().any(|own| {
                own.about == id && (own.kind == FindingKind::OneTrick) == row.skill.is_some()
            });
            Bar {
                aside: if is_flagged { "is enough" } else { "" }.into(),
                class: if is_flagged { "failed" } else { "" }.into(),
                ..Bar::of_rate(self.label(row), [row.rate, row.low, row.high])
            }
        });
        let bars = bar_chart(bars, Scale::PERCENT, "Win rate");
        html! { @if !rows.is_empty() { (figure(Width::Full, &marked(self.is_unreliable(), title), WHISKERS, bars)) } }
    }
}

impl Drawn for Players {
    fn kind(&self) -> &'static str {
        "Players"
    }

    fn progress(&self) -> String {
        battles(
            self.players
                .iter()
                .chain(&self.tricks)
                .map(|row| row.battles)
                .sum(),
        )
    }

    fn headlines(&self) -> Vec<Headline> {
        let label = |label| marked(self.is_unreliable(), label);
        let thought = headline(
            label("Thought is worth"),
            format!("{} points", points(self.reward_for_thought)),
            "over mashing Attack or choosing at random",
        );
        let attack = self.players.first().map(|row| {
            headline(
                label("Mashing Attack wins"),
                percent(row.rate),
                interval(row.low, row.high),
            )
        });
        let trick = self.tricks.first().map(|row| {
            headline(
                label("The best trick wins"),
                percent(row.rate),
                self.label(row),
            )
        });
        [thought].into_iter().chain(attack).chain(trick).collect()
    }

    fn charts(&self) -> Markup {
        html! {
            (self.bars(&self.players, "Each player"))
            (self.bars(&self.tricks, "One skill whenever it can be used"))
        }
    }
}

impl Drawn for TestTuning {
    fn kind(&self) -> &'static str {
        "Tuning"
    }

    fn progress(&self) -> String {
        format!("{} sets of values", count(self.tried))
    }

    fn headlines(&self) -> Vec<Headline> {
        let moved = self
            .changes
            .iter()
            .filter(|own| self.values.is_some() && own.before != own.after);
        let moved = moved.map(|own| {
            headline(
                &own.path,
                numbers::value(&own.after),
                format!("was {}", numbers::value(&own.before)),
            )
        });
        moved.take(4).chain(self.tests.headlines()).collect()
    }

    fn charts(&self) -> Markup {
        self.tests.charts()
    }
}
