//! The pack's tables of numbers, checked.

use std::sync::Arc;

use super::parse::is_function;
use super::{Ratio, signed_decimal};
use crate::limits;
use crate::pack::At;
use crate::ruleset::check::Checker;

pub(crate) fn compile(name: &str, rows: &[f64], at: At, checker: &mut Checker) -> Arc<[Ratio]> {
    if is_function(name) {
        checker.error(at, || {
            format!("formulas have a function `{name}` already; give the table another name")
        });
    }
    if rows.is_empty() {
        checker.error(at, || "a table needs at least one number".into());
    }
    let listed = checker.list(at, rows.iter().enumerate());
    let largest = f64::from(limits::STAT);
    let exact = |(index, &row): (usize, &f64)| {
        let row = checker.decimal(at.index(index), row, -largest..=largest);
        // As it was written, which the nearest float is not.
        signed_decimal(format!("{row:.9}").trim_end_matches('0')).unwrap_or_default()
    };
    let rows: Vec<_> = listed.map(exact).collect();
    if rows.is_empty() {
        [Ratio::ZERO].into()
    } else {
        rows.into()
    }
}
