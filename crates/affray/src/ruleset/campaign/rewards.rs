//! Goods and rewards, checked.

use crate::limits;
use crate::pack::{self, At, GoodKind, Map};
use crate::ruleset::check::{ANY_AMOUNT, Checker};
use crate::ruleset::formula::{Formula, Scope};
use crate::ruleset::{LootId, Rules};

/// One thing that a party can hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Good {
    pub kind: GoodKind,
    pub id: String,
}

pub(crate) struct Rewards {
    pub xp: Option<Formula>,
    pub goods: Box<[(Good, Formula)]>,
    pub loot: Option<LootId>,
}

impl Good {
    pub fn new(kind: GoodKind, id: &str) -> Self {
        Self {
            kind,
            id: id.to_owned(),
        }
    }

    pub fn check(
        kind: GoodKind,
        id: &str,
        at: At,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Option<Self> {
        match kind {
            GoodKind::Currency => checker
                .find(at, kind.name(), id, &rules.currencies)
                .map(drop),
            GoodKind::Item => checker.find(at, kind.name(), id, &rules.items).map(drop),
            GoodKind::Equipment => checker
                .find(at, kind.name(), id, &rules.equipment)
                .map(drop),
        }
        .map(|()| Self::new(kind, id))
    }

    /// The most of it that a party can hold.
    pub fn most(&self, rules: &Rules) -> i64 {
        let currency = rules
            .currencies
            .find(&self.id)
            .filter(|_| self.kind == GoodKind::Currency);
        currency
            .map_or(limits::STAT, |currency| rules.currencies[currency])
            .into()
    }
}

impl Rules {
    /// Those of the currencies, the items and the equipment.
    pub fn good_ids(&self) -> impl Iterator<Item = &str> {
        (self.currencies.ids().chain(self.items.ids())).chain(self.equipment.ids())
    }

    pub fn is_good(&self, id: &str) -> bool {
        self.currencies.find(id).is_some()
            || self.items.find(id).is_some()
            || self.equipment.find(id).is_some()
    }
}

/// The most of a currency that a party can hold.
pub(crate) fn currency(written: &pack::Currency, at: At, checker: &mut Checker) -> i32 {
    written.max.map_or(limits::STAT, |max| {
        checker.within(at.key("max"), max, 1..=limits::STAT)
    })
}

/// Checks tables of currencies, items and equipment, in that order.
fn each_good<W, T>(
    tables: [&Map<W>; 3],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
    compile: impl Fn(&W, At, &mut Checker) -> T,
) -> Box<[(Good, T)]> {
    let kinds = [
        (GoodKind::Currency, "currencies"),
        (GoodKind::Item, "items"),
        (GoodKind::Equipment, "equipment"),
    ];
    let mut goods = Vec::new();
    for ((kind, key), table) in kinds.into_iter().zip(tables) {
        let at = at.key(key);
        for (id, amount) in table {
            let amount = compile(amount, at.key(id), checker);
            goods.extend(
                Good::check(kind, id, at.key(id), rules, checker).map(|good| (good, amount)),
            );
        }
    }
    goods.into()
}

pub(crate) fn goods(
    written: &pack::Goods,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[(Good, i64)]> {
    let tables = [&written.currencies, &written.items, &written.equipment];
    each_good(tables, at, rules, checker, |&count, at, checker| {
        checker.within(at, count, ANY_AMOUNT).into()
    })
}

pub(crate) fn amount(
    written: &pack::Formula,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Formula {
    let formula = checker.amount(written, Scope::Reward, None, at, rules);
    if let Some(constant) = formula.as_constant() {
        checker.within(at, constant.round(), ANY_AMOUNT);
    }
    formula
}

pub(crate) fn compile(
    written: &pack::Rewards,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Rewards {
    let tables = [&written.currencies, &written.items, &written.equipment];
    Rewards {
        xp: written
            .xp
            .as_ref()
            .map(|xp| amount(xp, at.key("xp"), rules, checker)),
        goods: each_good(tables, at, rules, checker, |count, at, checker| {
            amount(count, at, rules, checker)
        }),
        loot: written
            .loot
            .as_ref()
            .and_then(|id| checker.find(at.key("loot"), "loot table", id, &rules.loot)),
    }
}
