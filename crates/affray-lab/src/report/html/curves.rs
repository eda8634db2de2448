//! The charts of a win rate that follows a value: sweeps and tunings.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::charts::{
    Axis, Bar, COLOURS, Plot, Point, Scale, WHISKERS, Width, bar_chart, colour, figure, heat_map,
    legend,
};
use super::{Drawn, Headline, headline};
use crate::numbers::{self, battles, counted, interval, percent};
use crate::report::marked;
use crate::{Played, Probe, Report, Sweep, SweepRow, Tuning, TuningOutcome};
use affray::internal::{Gather, SharedSort};

const BAND: &str = "The band is the 95% interval.";

/// Where a value such as `12` or `30%` lies on an axis.
fn number(value: &str) -> Option<f64> {
    let number = value.trim_end_matches('%').parse().ok();
    number.filter(|number: &f64| number.is_finite())
}

/// None unless they are all numbers, of one unit.
fn scale_of(values: &[String]) -> Option<Scale> {
    let numbers: Vec<_> = values
        .iter()
        .map(|own| number(own))
        .collect::<Option<_>>()?;
    let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
    let scale = match values.iter().filter(|own| own.ends_with('%')).count() {
        0 => Scale::across(numbers, ""),
        percents if percents == values.len() => Scale::across(numbers, "%"),
        _ => return None,
    };
    Some(if are_whole { scale.whole() } else { scale })
}

fn is_same(one: &str, other: &str) -> bool {
    one == other
        || one.ends_with('%') == other.ends_with('%')
            && number(one).is_some()
            && number(one) == number(other)
}

/// Where the pack's own value lies on an axis of these `values`, and its label.
fn present_on(played: &Played, path: &str, x: Scale, values: &[String]) -> Option<(f64, String)> {
    let present = played.present(path)?;
    let is_alike = values.first()?.ends_with('%') == present.ends_with('%');
    let at = number(&present).filter(|&at| is_alike && x.holds(at))?;
    Some((at, format!("now {present}")))
}

fn how_often(played: &Played, team: &str) -> String {
    let measure = format!("How often {} wins", played.names.team(team).plain());
    marked(played.is_unreliable, &measure)
}

fn rate_point(value: &str, label: &str, [rate, low, high]: [f64; 3]) -> Point {
    Point {
        x: number(value).unwrap_or_default(),
        y: rate * 100.0,
        interval: Some([low * 100.0, high * 100.0]),
        tooltip: format!("{label}: {} ({})", percent(rate), interval(low, high)),
    }
}

fn in_order(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut points = Vec::from_iter(points);
    points.shared_sort_by(|one, other| one.x.total_cmp(&other.x));
    points
}

impl Drawn for Sweep {
    fn kind(&self) -> &'static str {
        "Sweep"
    }

    fn progress(&self) -> String {
        let points = counted(self.rows.len(), "point");
        match self.rows.last() {
            Some(last) => format!(
                "{points}, at {} with {}",
                self.place(last),
                battles(last.battles)
            ),
            None => points,
        }
    }

    fn headlines(&self) -> Vec<Headline> {
        let by_rate = |one: &&SweepRow, other: &&SweepRow| one.rate.total_cmp(&other.rate);
        let played = self.rows.iter().filter(|row| row.battles > 0);
        let ends = [
            ("Lowest win rate", played.clone().min_by(by_rate)),
            ("Highest win rate", played.rev().max_by(by_rate)),
        ];
        let ends = ends.into_iter().filter_map(|(label, row)| {
            Some(headline(
                marked(self.is_unreliable(), label),
                percent(row?.rate),
                format!("at {}", self.named_place(row?)),
            ))
        });
        let present = self
            .rows
            .iter()
            .find(|row| row.battles > 0 && self.is_present(row));
        let present = present.map(|row| {
            headline(
                marked(self.is_unreliable(), "Win rate now"),
                percent(row.rate),
                format!("at {}", self.named_place(row)),
            )
        });
        present.into_iter().chain(ends).collect()
    }

    fn charts(&self) -> Markup {
        let axes = [self.axis(0), self.axis(1)];
        let along = (0..self.paths.len()).find_map(|path| Some((path, scale_of(&axes[path])?)));
        html! {
            @if let [down, across] = &self.paths[..] { (self.heat([down, across], &axes)) }
            @match along {
                Some((path, scale)) => (self.curves(path, scale, &axes)),
                None => (self.bars()),
            }
        }
    }
}

impl Sweep {
    /// A point's one or two values.
    fn place(&self, row: &SweepRow) -> String {
        Vec::from_iter((0..self.paths.len()).map(|path| self.value(row, path))).join(" and ")
    }

    /// The same, each after the last key of its path, or after the whole of it where those are alike.
    fn named_place(&self, row: &SweepRow) -> String {
        let mut names = Vec::from_iter(
            self.paths
                .iter()
                .map(|path| path.rsplit('.').next().unwrap_or(path)),
        );
        if matches!(names[..], [one, other] if one == other) {
            names = self.paths.iter().map(String::as_str).collect();
        }
        let named = names
            .iter()
            .enumerate()
            .map(|(path, name)| format!("{name} {}", self.value(row, path)));
        Vec::from_iter(named).join(" and ")
    }

    fn is_own(&self, path: usize, value: &str) -> bool {
        let present = self
            .paths
            .get(path)
            .and_then(|path| self.played.present(path));
        present.is_some_and(|present| is_same(&present, value))
    }

    /// Whether it is the pack as it stands.
    fn is_present(&self, row: &SweepRow) -> bool {
        (0..self.paths.len()).all(|path| self.is_own(path, &self.value(row, path)))
    }

    fn measure(&self) -> String {
        how_often(&self.played, &self.team)
    }

    fn heat(&self, paths: [&String; 2], axes: &[Vec<String>; 2]) -> Markup {
        let played = self.rows.iter().filter(|row| row.battles > 0);
        let rates = played
            .map(|row| ([0, 1].map(|path| self.value(row, path)), row.rate))
            .gather::<BTreeMap<_, _>>();
        let [down, across] = [0, 1].map(|path| Axis {
            name: paths[path],
            labels: &axes[path],
            present: axes[path].iter().position(|value| self.is_own(path, value)),
        });
        let note = match down.is_averaged() || across.is_averaged() {
            true => "Each cell is the mean of neighbouring points.",
            false => "Each cell is one pair of values.",
        };
        let note = match down.present.or(across.present) {
            Some(_) => format!("{note} The pack's own are marked."),
            None => note.into(),
        };
        let chart = heat_map(&down, &across, &self.measure(), |row, column| {
            rates
                .get(&[axes[0][row].clone(), axes[1][column].clone()])
                .copied()
        });
        figure(Width::Full, "Both values together", &note, chart)
    }

    /// Along one path, with a curve for each of a few values of the other, if there is another.
    fn curves(&self, path: usize, x: Scale, axes: &[Vec<String>; 2]) -> Markup {
        let (others, present) = (
            &axes[1 - path],
            present_on(&self.played, &self.paths[path], x, &axes[path]),
        );
        let shown = others.len().min(COLOURS);
        let spread = (0..shown).map(|nth| &others[nth * (others.len() - 1) / (shown - 1).max(1)]);
        let series = Vec::from_iter(spread.enumerate().map(|(position, other)| {
            let rows = self.rows.iter().filter(|row| row.battles > 0);
            let rows = Vec::from_iter(rows.filter(|row| self.value(row, 1 - path) == *other));
            (colour(position), other, rows)
        }));
        let names = series.iter().map(|(_, other, _)| {
            format!(
                "{other}{}",
                if self.is_own(1 - path, other) {
                    " (now)"
                } else {
                    ""
                }
            )
        });
        let legend = self
            .paths
            .get(1 - path)
            .map(|name| legend(name, names))
            .unwrap_or_default();
        let chart = |y: Scale, name: &str, point: &dyn Fn(&SweepRow) -> Point| {
            let plot = Plot { x, y };
            let curves = html! {
                @for (class, _, rows) in &series { (plot.curve(class, &in_order(rows.iter().map(|row| point(row))))) }
                @if let Some((at, label)) = &present { (plot.upright(*at, label)) }
            };
            html! { (plot.frame(&self.paths[path], name, curves)) (legend) }
        };
        let wins = |row: &SweepRow| {
            rate_point(
                &self.value(row, path),
                &self.place(row),
                [row.rate, row.low, row.high],
            )
        };
        let rounds = |row: &SweepRow| Point {
            y: row.mean_rounds,
            interval: None,
            tooltip: format!("{}: {:.1} rounds", self.place(row), row.mean_rounds),
            ..wins(row)
        };
        let lengths = Scale::from_zero(self.rows.iter().map(|row| row.mean_rounds), "");
        let note = match others.len() {
            all if all > shown => format!("{BAND} These are {shown} of the {all} curves."),
            _ => BAND.into(),
        };
        let note = match (&present, self.played.present(&self.paths[path])) {
            (None, Some(own)) => format!("{note} The pack's own value, {own}, is off this chart."),
            _ => note,
        };
        let title = format!("{}, by {}", self.measure(), self.paths[path]);
        html! {
            (figure(Width::Full, &title, &note, chart(Scale::PERCENT, "Win rate", &wins)))
            (figure(Width::Half, "How long it takes", "Whoever wins.", chart(lengths, "Mean rounds", &rounds)))
        }
    }

    fn bars(&self) -> Markup {
        let rows = self.rows.iter().filter(|row| row.battles > 0);
        let rows = rows.map(|row| Bar {
            aside: if self.is_present(row) { "now" } else { "" }.into(),
            ..Bar::of_rate(self.place(row), [row.rate, row.low, row.high])
        });
        let bars = bar_chart(rows, Scale::PERCENT, "Win rate");
        let note = format!("By {}. {WHISKERS}", self.paths.join(" and "));
        figure(Width::Full, &self.measure(), &note, bars)
    }
}

impl Probe {
    fn point(&self) -> Point {
        let value = numbers::value(&self.value);
        let label = format!("{value}, in {}", battles(self.battles));
        rate_point(&value, &label, [self.rate, self.low, self.high])
    }
}

impl Drawn for Tuning {
    fn kind(&self) -> &'static str {
        "Tuning"
    }

    fn progress(&self) -> String {
        counted(self.probes.len(), "value")
    }

    fn headlines(&self) -> Vec<Headline> {
        let goal = headline(
            "Goal",
            percent(self.goal),
            format!("of wins for {}", self.played.names.team(&self.team).plain()),
        );
        let label = match self.outcome {
            TuningOutcome::Found => "Value",
            TuningOutcome::Jump => "Nearest value, at a jump",
            TuningOutcome::OutOfReach => "Out of reach; nearest value",
            TuningOutcome::Interrupted => "Nearest value so far",
        };
        let nearest = self.nearest.iter().flat_map(|probe| {
            [
                headline(label, numbers::value(&probe.value), &self.path),
                headline(
                    marked(self.is_unreliable(), "Win rate there"),
                    percent(probe.rate),
                    interval(probe.low, probe.high),
                ),
            ]
        });
        nearest.chain([goal]).collect()
    }

    fn charts(&self) -> Markup {
        let values = Vec::from_iter(self.probes.iter().map(|probe| numbers::value(&probe.value)));
        let Some(x) = scale_of(&values) else {
            return html! {};
        };
        let plot = Plot {
            x,
            y: Scale::PERCENT,
        };
        let points = in_order(self.probes.iter().map(Probe::point));
        let found = numbers::value(&self.value);
        let marks = html! {
            @for point in &points { (plot.whisker(point)) }
            @for point in &points { (plot.dot(point)) }
            (plot.level(self.goal * 100.0, &format!("goal {}", percent(self.goal))))
            @if let Some((at, label)) = present_on(&self.played, &self.path, x, &values) { (plot.footed(at, &label)) }
            @if let Some(x) = number(&found) { (plot.upright(x, &found)) }
        };
        let note = format!("Those near the goal get more battles. {WHISKERS}");
        let chart = plot.frame(&self.path, &how_often(&self.played, &self.team), marks);
        figure(Width::Full, "The values that were tried", &note, chart)
    }
}
