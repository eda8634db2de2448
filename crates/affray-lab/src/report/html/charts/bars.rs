//! A chart with one labelled row for each thing.

use maud::{Markup, html};

use super::super::{ends, left_out};
use super::{Scale, length};
use crate::numbers::{interval, percent};

const MOST_ROWS: usize = 30;

#[derive(Default)]
pub struct Bar {
    pub label: String,
    /// Fainter, after the label.
    pub aside: String,
    pub class: String,
    /// Where a bar from 0 ends.
    pub bar: Option<f64>,
    /// A pale stretch behind it.
    pub band: Option<[f64; 2]>,
    pub whiskers: Option<[f64; 2]>,
    pub dot: Option<f64>,
    /// The value, written beside the row.
    pub figure: String,
    /// What its tooltip adds.
    pub detail: String,
}

impl Bar {
    /// A rate and its interval, on [`Scale::PERCENT`].
    pub fn of_rate(label: impl Into<String>, [rate, low, high]: [f64; 3]) -> Self {
        Self {
            label: label.into(),
            bar: Some(rate * 100.0),
            whiskers: Some([low * 100.0, high * 100.0]),
            figure: percent(rate),
            detail: interval(low, high),
            ..Self::default()
        }
    }

    fn draw(&self, scale: Scale) -> Markup {
        let stretch = |class: &str, [from, to]: [f64; 2], y: u8| {
            let width = length((scale.share(to) - scale.share(from)).abs());
            html! { rect class=(class) x=(scale.x(from.min(to))) width=(width) y=(y) height=(28 - 2 * y) {} }
        };
        let tooltip = match &*self.detail {
            "" => format!("{}: {}", self.label, self.figure),
            detail => format!("{}: {} ({detail})", self.label, self.figure),
        };
        html! {
            div class={ "row " (self.class) } {
                span.label { (self.label) " " small { (self.aside) } }
                svg height="28" role="img" {
                    title { (tooltip) }
                    @for tick in scale.ticks() {
                        line.grid.zero[tick == 0.0] x1=(scale.x(tick)) x2=(scale.x(tick)) y2="100%" {}
                    }
                    @if let Some(band) = self.band { (stretch("band", band, 5)) }
                    @if let Some(end) = self.bar { (stretch("bar", [0.0, end], 5)) }
                    @if let Some(ends) = self.whiskers {
                        @let [low, high] = ends.map(|end| scale.x(end));
                        line.whisker x1=(low) x2=(high) y1="14" y2="14" {}
                        @for end in [&low, &high] { line.whisker x1=(end) x2=(end) y1="9" y2="19" {} }
                    }
                    @if let Some(dot) = self.dot { circle.dot cx=(scale.x(dot)) cy="14" r="6" {} }
                }
                b { (self.figure) }
            }
        }
    }
}

/// `axis` says what the scale measures.
pub fn bar_chart(rows: impl IntoIterator<Item = Bar>, scale: Scale, axis: &str) -> Markup {
    let rows = Vec::from_iter(rows);
    let (first, between, last) = ends(&rows, MOST_ROWS);
    html! {
        div.bars {
            @for row in first { (row.draw(scale)) }
            @if between > 0 { p.gap { (left_out(between)) } }
            @for row in last { (row.draw(scale)) }
            (scale.axis(axis))
        }
    }
}
