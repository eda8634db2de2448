//! Charts with two axes: curves and histograms.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::scale::round_step;
use super::{Scale, length};
use crate::Distribution;
use crate::numbers::{battles, count, percent};

/// More would run together, and the curve then goes without them.
const MOST_DOTS: usize = 60;
const MOST_BINS: f64 = 50.0;

pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<[f64; 2]>,
    pub tooltip: String,
}

#[derive(Clone, Copy)]
pub struct Plot {
    pub x: Scale,
    pub y: Scale,
}

impl Plot {
    pub fn frame(self, x_name: &str, y_name: &str, marks: Markup) -> Markup {
        html! {
            div.plot {
                p.y-name { (y_name) }
                svg.area role="img" aria-label={ (y_name) ", by " (x_name) } {
                    @for tick in self.y.ticks() {
                        @let y = self.y.y(tick);
                        line.grid.zero[tick == 0.0] x2="100%" y1=(y) y2=(y) {}
                        text.tick x="-8" y=(y) dy="4" { (self.y.label(tick)) }
                    }
                    (marks)
                }
                (self.x.axis(x_name))
            }
        }
    }

    /// A line through points that are in order, in the band of their intervals.
    pub fn curve(self, class: &str, points: &[Point]) -> Markup {
        let place = |x: f64, y: f64| {
            let (x, y) = (self.x.share(x), 1.0 - self.y.share(y));
            format!("{:.0},{:.0} ", x * 2000.0, y * 2000.0)
        };
        let edge = |end: usize| {
            let places = points.iter();
            places.filter_map(move |point| Some(place(point.x, point.interval?[end])))
        };
        html! {
            g class=(class) {
                // A list of points takes no percents, so it is stretched instead.
                svg viewBox="0 0 2000 2000" preserveAspectRatio="none" {
                    polygon.spread points=(String::from_iter(edge(0).chain(edge(1).rev()))) {}
                    polyline.curve points=(String::from_iter(points.iter().map(|point| place(point.x, point.y)))) {}
                }
                @if points.len() <= MOST_DOTS { @for point in points { (self.dot(point)) } }
            }
        }
    }

    pub fn dot(self, point: &Point) -> Markup {
        html! { circle.dot cx=(self.x.x(point.x)) cy=(self.y.y(point.y)) r="4.5" { title { (point.tooltip) } } }
    }

    /// Words above a point.
    pub fn label(self, point: &Point, label: &str) -> Markup {
        html! { text.note x=(self.x.x(point.x)) y=(self.y.y(point.interval.map_or(point.y, |[_, high]| high))) dy="-8" text-anchor=(anchor(self.x.share(point.x))) { (label) } }
    }

    pub fn whisker(self, point: &Point) -> Markup {
        let x = self.x.x(point.x);
        html! {
            @if let Some([low, high]) = point.interval {
                line.whisker x1=(x) x2=(x) y1=(self.y.y(low)) y2=(self.y.y(high)) {}
            }
        }
    }

    /// A labelled line across.
    pub fn level(self, value: f64, label: &str) -> Markup {
        let y = self.y.y(value);
        html! {
            line.rule x2="100%" y1=(y) y2=(y) {}
            text.note x="100%" y=(y) dy="-6" text-anchor="end" { (label) }
        }
    }

    /// A fainter upright with its label at the foot, clear of another's.
    pub fn footed(self, value: f64, label: &str) -> Markup {
        let x = self.x.x(value);
        html! {
            line.zero x1=(x) x2=(x) y2="100%" {}
            text.note x=(x) y="100%" dy="-6" text-anchor=(anchor(self.x.share(value))) { (label) }
        }
    }

    /// A labelled line from top to bottom.
    pub fn upright(self, value: f64, label: &str) -> Markup {
        let x = self.x.x(value);
        html! {
            line.rule x1=(x) x2=(x) y1="-4" y2="100%" {}
            text.note x=(x) y="-8" text-anchor=(anchor(self.x.share(value))) { (label) }
        }
    }
}

/// Keeps a label near an edge inside the chart.
fn anchor(share: f64) -> &'static str {
    match share {
        ..0.1 => "start",
        0.9.. => "end",
        _ => "middle",
    }
}

/// `range` is what the axis holds at least, and `unit` follows each number.
pub fn histogram(
    of: &Distribution,
    class: &str,
    range: [u64; 2],
    name: &str,
    unit: &'static str,
) -> Markup {
    let (least, most) = (range[0].min(of.min), range[1].max(of.max));
    let width = round_step(((most - least) as f64 / MOST_BINS).max(1.0)) as u64;
    let total: f64 = of.histogram.iter().map(|bin| bin.1 as f64).sum();
    let mut bins = BTreeMap::<u64, u64>::new();
    for &(value, number) in &of.histogram {
        let sum = bins.entry(value / width * width).or_default();
        *sum = sum.saturating_add(number);
    }
    let height = |number: u64| number as f64 / total * 100.0;
    let edges = |first: u64| [first as f64 - 0.5, first as f64 + width as f64 - 0.5];
    let reach = [least, most].map(|end| edges(end / width * width));
    let plot = Plot {
        x: Scale::across(reach.concat(), unit).whole(),
        y: Scale::from_zero(bins.values().map(|&number| height(number)), "%"),
    };
    let marks = html! {
        g class=(class) {
            @for (&first, &number) in &bins {
                @let [left, right] = edges(first).map(|edge| plot.x.share(edge));
                @let gap = (right - left) * 0.06;
                rect.bar x=(length(left + gap)) width=(length(right - left - 2.0 * gap))
                    y=(plot.y.y(height(number))) height=(length(plot.y.share(height(number)))) {
                    title {
                        (count(first))
                        @if width > 1 && first < most { " to " (count(first.saturating_add(width - 1))) }
                        (unit) ": " (battles(number)) " (" (percent(number as f64 / total)) ")"
                    }
                }
            }
        }
        (plot.upright(of.median as f64, &format!("median {}{unit}", count(of.median))))
    };
    plot.frame(name, "Share of battles", marks)
}
