//! Loot tables, checked: each by itself, and then together, so that every roll comes to an end.

use super::rewards::{self, Good};
use crate::limits;
use crate::pack::{self, At, GoodKind, LootMode};
use crate::ruleset::check::Checker;
use crate::ruleset::formula::{Formula, Scope};
use crate::ruleset::{Handle, LootId, Rules};

/// So that the weights of a full list add up within one roll of the dice.
const HEAVIEST: i32 = 100_000;

pub(crate) struct Loot {
    pub mode: LootMode,
    pub rolls: u32,
    pub lines: Box<[Line]>,
}

pub(crate) struct Line {
    pub prize: Prize,
    /// Its weight or its chance, by the table's mode.
    pub odds: u32,
    pub when: Option<Formula>,
}

pub(crate) enum Prize {
    Nothing,
    Good(Good, Formula),
    Table(LootId),
}

pub(crate) fn compile(written: &pack::Loot, at: At, rules: &Rules, checker: &mut Checker) -> Loot {
    let (mode, at_drops) = (written.mode.unwrap_or_default(), at.key("drops"));
    checker.required(at_drops, written.drops.first());
    let rolls = checker.within(
        at.key("rolls"),
        written.rolls.unwrap_or(1),
        1..=limits::LIST as i32,
    ) as u32;
    let listed = checker.list(at_drops, written.drops.iter().enumerate());
    let lines = listed
        .map(|(index, own)| line(own, mode, at_drops.index(index), rules, checker))
        .collect();
    Loot { mode, rolls, lines }
}

fn line(
    written: &pack::LootDrop,
    mode: LootMode,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Line {
    let picks = mode == LootMode::PickOne;
    checker.needs(
        at.key("weight"),
        written.weight.is_some(),
        picks,
        "`mode = \"pick_one\"`; here, give a `chance`",
    );
    checker.needs(
        at.key("chance"),
        written.chance.is_some(),
        !picks,
        "`mode = \"roll_each\"`; here, give a `weight`",
    );
    let odds = match picks {
        true => checker.within(at.key("weight"), written.weight.unwrap_or(1), 0..=HEAVIEST),
        false => checker
            .percent(at.key("chance"), written.chance)
            .unwrap_or(100),
    };
    Line {
        prize: prize(written, at, rules, checker).unwrap_or(Prize::Nothing),
        odds: odds as u32,
        when: written
            .when
            .as_ref()
            .map(|when| Formula::compile(when, Scope::Progress, at.key("when"), rules, checker)),
    }
}

fn prize(written: &pack::LootDrop, at: At, rules: &Rules, checker: &mut Checker) -> Option<Prize> {
    let kinds = [
        (GoodKind::Currency, &written.currency),
        (GoodKind::Item, &written.item),
        (GoodKind::Equipment, &written.equipment),
    ];
    let goods: Vec<_> = kinds
        .iter()
        .filter_map(|(kind, id)| Some((*kind, id.as_ref()?)))
        .collect();
    checker.needs(
        at.key("count"),
        written.count.is_some(),
        !goods.is_empty(),
        "a `currency`, an `item` or `equipment`",
    );
    match (&goods[..], &written.loot) {
        ([], None) => None,
        ([], Some(id)) => checker
            .find(at.key("loot"), "loot table", id, &rules.loot)
            .map(Prize::Table),
        (&[(kind, id)], None) => {
            let count = written
                .count
                .as_ref()
                .map(|count| rewards::amount(count, at.key("count"), rules, checker));
            let good = Good::check(kind, id, at.key(kind.name()), rules, checker)?;
            Some(Prize::Good(good, count.unwrap_or(Formula::constant(1))))
        }
        _ => {
            checker.error(at, || {
                "give only one of `currency`, `item`, `equipment` and `loot`".into()
            });
            None
        }
    }
}

/// The most work that one roll of a table can be.
#[derive(Clone, Copy, Default)]
struct Extent {
    lines: u64,
    depth: usize,
}

/// Refuses tables that lead back to themselves, nest too deeply or multiply out of bounds.
pub(crate) fn check_nesting(rules: &Rules, checker: &mut Checker) {
    let mut extents = vec![None; rules.loot.items.len()];
    for index in 0..extents.len() {
        measure(
            LootId::from_index(index),
            &mut Vec::new(),
            &mut extents,
            rules,
            checker,
        );
    }
}

/// A table that has been refused counts as empty, so that those which hold it are not blamed too.
fn measure(
    table: LootId,
    path: &mut Vec<LootId>,
    extents: &mut [Option<Extent>],
    rules: &Rules,
    checker: &mut Checker,
) -> Extent {
    if let Some(extent) = extents[table.to_index()] {
        return extent;
    }
    let id = |table: &LootId| rules.loot.id(*table).unwrap_or_default();
    let refuse = |checker: &mut Checker, cause: String| {
        checker.error(At::Root.key("loot").key(id(&table)).key("drops"), || cause);
        Extent::default()
    };
    let too_deep = || format!("loot tables may nest {} deep", limits::LOOT_DEPTH);
    if let Some(first) = path.iter().position(|&outer| outer == table) {
        let circle: Vec<_> = path[first..].iter().chain([&table]).map(id).collect();
        return refuse(
            checker,
            format!(
                "this table leads back to itself: `{}`",
                circle.join("` → `")
            ),
        );
    }
    if path.len() == limits::LOOT_DEPTH {
        return *extents[table.to_index()].insert(refuse(checker, too_deep()));
    }
    path.push(table);
    let (loot, mut inner) = (&rules.loot[table], Extent::default());
    for line in &loot.lines {
        if let Prize::Table(nested) = line.prize {
            let nested = measure(nested, path, extents, rules, checker);
            inner.depth = inner.depth.max(nested.depth);
            inner.lines = match loot.mode {
                LootMode::PickOne => inner.lines.max(nested.lines),
                LootMode::RollEach => inner.lines + nested.lines,
            };
        }
    }
    path.pop();
    let lines = (inner.lines + loot.lines.len() as u64) * u64::from(loot.rolls);
    *extents[table.to_index()].insert(if lines > limits::LOOT_LINES {
        refuse(
            checker,
            format!(
                "one roll can come to {lines} lines, and the limit is {}",
                limits::LOOT_LINES
            ),
        )
    } else if inner.depth == limits::LOOT_DEPTH {
        refuse(checker, too_deep())
    } else {
        Extent {
            lines,
            depth: inner.depth + 1,
        }
    })
}
