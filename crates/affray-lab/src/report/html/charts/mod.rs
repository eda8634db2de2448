//! The sorts of chart.
//!
//! Places across are percents of the width and text is in the page's own size, so a chart fits a phone without
//! its words shrinking. No chart tells things apart by colour alone.

mod bars;
mod heat;
mod plot;
mod scale;

use maud::{Markup, html};

pub(super) use bars::{Bar, bar_chart};
pub(super) use heat::{Axis, heat_map};
pub(super) use plot::{Plot, Point, histogram};
pub(super) use scale::Scale;

/// How many colours `page.css` has.
pub(super) const COLOURS: usize = 6;

pub(super) const WHISKERS: &str = "Whiskers are 95% intervals.";

/// The class that gives the marks inside an element their colour.
pub(super) fn colour(position: usize) -> String {
    format!("c{}", position % COLOURS)
}

/// The names of a chart's curves, in the order of their colours.
pub(super) fn legend(title: &str, names: impl Iterator<Item = String>) -> Markup {
    html! {
        p.legend {
            (title)
            @for (position, name) in names.enumerate() {
                span class=(colour(position)) { svg width="32" height="8" { line.curve x2="32" y1="4" y2="4" {} } (name) }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Width {
    Half,
    Full,
}

pub(super) fn figure(width: Width, title: &str, note: &str, chart: Markup) -> Markup {
    html! {
        figure.wide[width == Width::Full] {
            figcaption { h3 { (title) } p { (note) } }
            (chart)
        }
    }
}

/// A share of the width or the height, as an SVG length.
fn length(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
