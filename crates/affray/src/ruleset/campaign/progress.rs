//! How an actor grows in a campaign, checked: level curves and evolutions.

use super::rewards::Good;
use crate::limits;
use crate::pack::{self, At, GoodKind};
use crate::ruleset::check::Checker;
use crate::ruleset::formula::{Formula, Scope};
use crate::ruleset::{CurveId, Rules, SpeciesId};

const USUAL_LAST_LEVEL: i32 = 100;

/// The experience from each level to the next, from level 1 on.
pub(crate) struct Curve(Box<[i64]>);

#[derive(Default)]
pub(crate) struct Progress {
    pub curve: Option<CurveId>,
    pub evolutions: Box<[Evolution]>,
}

pub(crate) struct Evolution {
    pub into: SpeciesId,
    pub level: i32,
    pub item: Option<Good>,
    pub when: Option<Formula>,
    pub is_automatic: bool,
}

impl Curve {
    /// `None` from the last level on.
    pub fn to_next(&self, level: i32) -> Option<i64> {
        self.0.get(level as usize - 1).copied()
    }
}

impl Default for Curve {
    fn default() -> Self {
        Self(
            (1..USUAL_LAST_LEVEL)
                .map(|level| 20 * i64::from(level))
                .collect(),
        )
    }
}

pub(crate) fn curve(written: &pack::Curve, at: At, rules: &Rules, checker: &mut Checker) -> Curve {
    let has_steps = !written.steps.is_empty();
    checker.needs(
        at.key("max_level"),
        written.max_level.is_some(),
        !has_steps,
        "a formula; `steps` end where they end",
    );
    let last = written.max_level.map_or(USUAL_LAST_LEVEL, |last| {
        checker.within(at.key("max_level"), last, 1..=limits::LEVEL)
    });
    let errors = checker.errors();
    let mut of_level = |key, text| {
        let formula = Formula::compile(text, Scope::Growth, at.key(key), rules, checker);
        move |level: i32| formula.of_stats(&|_| level).round()
    };
    let (key, steps): (_, Box<[i64]>) = match (&written.next, &written.total, has_steps) {
        (Some(next), None, false) => ("next", (1..last).map(of_level("next", next)).collect()),
        (None, Some(total), false) => {
            let total = of_level("total", total);
            (
                "total",
                (1..last)
                    .map(|level| total(level + 1).saturating_sub(total(level)))
                    .collect(),
            )
        }
        (None, None, true) => ("steps", written.steps[..].into()),
        _ => {
            checker.error(at, || {
                "give exactly one of `next`, `total` and `steps`".into()
            });
            return Curve::default();
        }
    };
    let misfit = (1..)
        .zip(&steps)
        .find(|(_, xp)| !(1..=limits::AMOUNT).contains(*xp));
    if let Some((level, xp)) = misfit.filter(|_| checker.errors() == errors) {
        checker.error(at.key(key), || {
            format!("going on from level {level} would take {xp} XP, which is out of range: use 1 to {}", limits::AMOUNT)
        });
    }
    if steps.len() >= limits::LEVEL as usize {
        checker.error(at.key(key), || {
            format!("the highest level is {}", limits::LEVEL)
        });
    }
    Curve(steps)
}

pub(crate) fn compile(
    written: &pack::Actor,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Progress {
    let at_evolves = at.key("evolves");
    let listed = checker.list(
        at_evolves,
        written
            .evolves
            .as_deref()
            .unwrap_or_default()
            .iter()
            .enumerate(),
    );
    Progress {
        evolutions: listed
            .filter_map(|(index, own)| evolution(own, at_evolves.index(index), rules, checker))
            .collect(),
        curve: written
            .curve
            .as_ref()
            .and_then(|id| checker.find(at.key("curve"), "curve", id, &rules.curves)),
    }
}

fn evolution(
    written: &pack::Evolution,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Evolution> {
    let level = checker.within(
        at.key("level"),
        written.level.unwrap_or(1),
        1..=limits::LEVEL,
    );
    let item = written
        .item
        .as_ref()
        .and_then(|id| Good::check(GoodKind::Item, id, at.key("item"), rules, checker));
    let when = written
        .when
        .as_ref()
        .map(|when| Formula::compile(when, Scope::Progress, at.key("when"), rules, checker));
    let into = checker.required(at.key("into"), written.into.as_ref())?;
    Some(Evolution {
        into: checker.find(at.key("into"), "actor", into, &rules.actors)?,
        is_automatic: !written
            .on_request
            .unwrap_or(written.item.is_some() || written.level.is_none()),
        level,
        item,
        when,
    })
}
