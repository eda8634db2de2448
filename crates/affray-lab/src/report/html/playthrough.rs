//! The charts of a playthrough.

use affray::pack::Map;
use maud::{Markup, html};

use super::charts::{
    Bar, COLOURS, Plot, Point, Scale, WHISKERS, Width, bar_chart, colour, figure, legend,
};
use super::{Drawn, Headline, headline};
use crate::numbers::{count, counted, interval, percent};
use crate::report::marked;
use crate::{FindingKind, Playthrough, Report, StopRow};

/// One line of a chart: its name, and its value at a stop with the band around that.
type Series<'a> = (
    String,
    Box<dyn Fn(&StopRow) -> (f64, Option<[f64; 2]>) + 'a>,
);

impl Playthrough {
    fn along(&self, title: &str, note: &str, unit: &'static str, series: &[Series]) -> Markup {
        let series = &series[..series.len().min(COLOURS)];
        let values = series
            .iter()
            .flat_map(|(_, value)| self.visited().map(|(_, row)| value(row)));
        let y = match unit {
            "%" => Scale::PERCENT,
            _ => Scale::from_zero(
                values.map(|(value, band)| band.map_or(value, |band| band[1].max(value))),
                unit,
            ),
        };
        let plot = Plot {
            x: Scale::across([1.0, self.stops.len() as f64], "").whole(),
            y,
        };
        let curves = html! {
            @for (position, (name, value)) in series.iter().enumerate() {
                @let points = self.visited().map(|(stop, row)| {
                    let (y, interval) = value(row);
                    Point { x: (stop + 1) as f64, y, interval, tooltip: format!("{}, {name}: {y:.1}{unit}", self.label(stop)) }
                });
                (plot.curve(&colour(position), &Vec::from_iter(points)))
            }
        };
        let chart = html! {
            (plot.frame("Stop", "On arrival", curves))
            @if series.len() > 1 { (legend("", series.iter().map(|(name, _)| name.clone()))) }
        };
        html! { @if !series.is_empty() { (figure(Width::Half, title, note, chart)) } }
    }

    fn each_good(&self, of: fn(&StopRow) -> &Map<f64>) -> Vec<Series<'_>> {
        let series = self.most_held(of).into_iter().map(|id| -> Series {
            (
                self.played.names.good(id).plain(),
                Box::new(move |row| (of(row).get(id).copied().unwrap_or(0.0), None)),
            )
        });
        series.collect()
    }

    fn has(&self, kind: FindingKind, row: &StopRow) -> bool {
        self.findings
            .iter()
            .any(|own| own.kind == kind && own.about == row.stop)
    }
}

impl Drawn for Playthrough {
    fn kind(&self) -> &'static str {
        "Playthrough"
    }

    fn progress(&self) -> String {
        counted(self.playthroughs, "playthrough")
    }

    fn headlines(&self) -> Vec<Headline> {
        let finished = headline(
            marked(self.is_unreliable(), "Get to the end"),
            percent(self.finished.rate),
            interval(self.finished.low, self.finished.high),
        );
        let Some(end) = self.stops.last() else {
            return vec![finished];
        };
        let level = (end.reached > 0).then(|| {
            headline(
                "Level at the end",
                format!("{:.1}", end.level),
                format!(
                    "{:.1} to {:.1} for nine in ten",
                    end.level_low, end.level_high
                ),
            )
        });
        let defeats = headline(
            "Defeats",
            format!("{:.1}", end.defeats),
            format!("{} have none", percent(end.first_try.rate)),
        );
        let grinding = headline(
            "Grinding",
            format!("{:.1}", end.grinding),
            format!(
                "further fights; {} for the unlucky",
                count(end.grinding_high)
            ),
        );
        [finished]
            .into_iter()
            .chain(level)
            .chain([defeats, grinding])
            .collect()
    }

    fn charts(&self) -> Markup {
        let fought = || self.visited().filter(|(_, row)| row.kind.has_fights());
        let tries = fought().map(|(position, row)| {
            let is_wall = self.has(FindingKind::Wall, row) && row.first_try.high < 0.5;
            let rate = row.first_try;
            Bar {
                aside: if is_wall { "wall" } else { "" }.into(),
                class: if is_wall { "failed" } else { "" }.into(),
                ..Bar::of_rate(self.label(position), [rate.rate, rate.low, rate.high])
            }
        });
        let tries = bar_chart(tries, Scale::PERCENT, "Share of those who get there");
        let ground = Vec::from_iter(fought().filter(|(_, row)| row.grinding > 0.0).map(
            |(position, row)| Bar {
                label: self.label(position),
                bar: Some(row.grinding),
                dot: Some(row.grinding_high as f64),
                figure: format!("{:.1}", row.grinding),
                ..Bar::default()
            },
        ));
        let scale = Scale::from_zero(
            ground.iter().flat_map(|bar| [bar.dot, bar.bar]).flatten(),
            "",
        );

        let reach: Series = (
            "get there".into(),
            Box::new(|row| (row.reach_rate * 100.0, None)),
        );
        let level: Series = (
            "level".into(),
            Box::new(|row| (row.level, Some([row.level_low, row.level_high]))),
        );
        let hp: Series = ("HP".into(), Box::new(|row| (row.hp * 100.0, None)));
        let pools = self.keys(|row| &row.resources).into_iter();
        let pools = pools.map(|name| -> Series {
            (
                name.clone(),
                Box::new(move |row| {
                    (
                        row.resources.get(name).map_or(0.0, |share| share * 100.0),
                        None,
                    )
                }),
            )
        });
        let title = |title| marked(self.is_unreliable(), title);
        html! {
            (figure(Width::Full, &title("Who gets past at the first try"), WHISKERS, tries))
            @if !ground.is_empty() { (figure(Width::Full, "Grinding", "The bar is the mean, and 95% need no more than the dot.", bar_chart(ground, scale, "Further fights"))) }
            (self.along(&title("Who gets there"), "After every new try that the route allows.", "%", &[reach]))
            (self.along("Level", "The band holds nine parties in ten.", "", &[level]))
            (self.along("HP and resources", "The mean share of each that the party has.", "%", &Vec::from_iter([hp].into_iter().chain(pools))))
            (self.along("Money", "The mean amount.", "", &self.each_good(|row| &row.currencies)))
            (self.along("Stock", "The mean number of what it has most of.", "", &self.each_good(|row| &row.stock)))
        }
    }
}
