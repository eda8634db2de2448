//! The checks that every table needs: ranges, required keys and references.
//!
//! Each reports what is wrong and still gives a usable value, so that compiling goes on and finds
//! the next problem. A ruleset with an error is never run.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use super::formula::{self, Expr, Fact, Formula, Function, Scope, Surroundings, Term};
use super::recall::Recall;
use super::{Catalog, Handle, ItemIndex, Rules, SkillId};
use crate::extension::{Extensions, HookTable};
use crate::limits;
use crate::pack::diagnostic::path::Step;
use crate::pack::{self, At, Limit, Map, Percent, Problem, Problems, Severity, did_you_mean};

pub(crate) const ANY_STAT: RangeInclusive<i32> = -limits::STAT..=limits::STAT;
pub(crate) const ANY_PRIORITY: RangeInclusive<i32> = -limits::PRIORITY..=limits::PRIORITY;
pub(crate) const ANY_AMOUNT: RangeInclusive<i32> = 0..=limits::STAT;
pub(crate) const ANY_TURNS: RangeInclusive<i32> = 0..=limits::TURNS as i32;
pub(crate) const SOME_TURNS: RangeInclusive<i32> = 1..=limits::TURNS as i32;

pub(crate) struct Checker<'a> {
    problems: &'a mut Problems,
    /// Off for what comes at run time, where nobody would read a warning.
    pub warns: bool,
    /// While a member is laid over its actor: how deep its keys are, and those that it gives.
    pub only_under: Option<(usize, serde_json::Value)>,
    pub surroundings: Surroundings,
    /// The rolls that formulas have read since this was last taken.
    pub rolls_read: Vec<u32>,
    /// Whether any has read `can_use` since this was last taken.
    pub asks_what_is_usable: bool,
    /// What all formulas so far, and the skills that effects call, look back at.
    pub recall: Recall,
    pub called: Vec<SkillId>,
    /// Whether any effect or formula so far gives, takes or counts items.
    pub handles_items: bool,
    /// Whether any has asked `event.status` about a status of the engine's own since this was last taken.
    pub names_built_in: bool,
    /// The characters of the named formulas that have been called, counted at each call.
    pub called_length: usize,
    /// The named formulas that have been refused, each with where in it.
    pub faulty_formulas: BTreeSet<(String, usize)>,
}

impl<'a> Checker<'a> {
    pub fn new(problems: &'a mut Problems) -> Self {
        Self {
            problems,
            warns: true,
            only_under: None,
            surroundings: Surroundings::default(),
            rolls_read: Vec::new(),
            asks_what_is_usable: false,
            recall: Recall::NOTHING,
            called: Vec::new(),
            handles_items: false,
            names_built_in: false,
            called_length: 0,
            faulty_formulas: BTreeSet::new(),
        }
    }

    /// For what comes at run time, or has been checked before.
    pub fn without_warnings(problems: &'a mut Problems) -> Self {
        Self {
            warns: false,
            ..Self::new(problems)
        }
    }

    /// Compiles something whose formulas stand in these surroundings.
    pub fn in_place<T>(
        &mut self,
        surroundings: Surroundings,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.surroundings, surroundings);
        let compiled = compile(self);
        self.surroundings = outer;
        compiled
    }

    /// For what comes at run time: what its formulas, and the skills that its effects call, look back at. Those of a pack
    /// count for all its battles.
    pub fn recall_so_far(&mut self, rules: &Rules) -> Recall {
        let called = std::mem::take(&mut self.called).into_iter();
        self.recall = self.recall
            | called
                .map(|skill| rules.skills[skill].recall(rules))
                .collect();
        self.recall
    }

    pub fn note_reads(&mut self, expr: &Expr) {
        expr.each_term(&mut |term| match *term {
            Term::Roll(number) => self.rolls_read.push(number),
            Term::Of(_, Fact::LastSkill | Fact::Streak(_)) => self.recall.skills = true,
            Term::Of(_, Fact::Angle) => self.recall.facing = true,
            Term::Of(_, Fact::Rank) => self.recall.ranks = true,
            Term::IsStatus(ref set) => self.names_built_in |= set.has_built_in(),
            Term::Of(_, Fact::Items(_)) => self.handles_items = true,
            Term::Of(_, Fact::CanUse(_)) => self.asks_what_is_usable = true,
            _ => {}
        });
    }

    pub fn error(&mut self, at: At, message: impl FnOnce() -> String) {
        self.report(Severity::Error, at, message);
    }

    /// An error in some bytes of a text, such as a formula.
    pub fn error_in(&mut self, kind: &str, at: At, text: &str, bytes: Range<usize>, cause: String) {
        let character = text[..bytes.start].chars().count() + 1;
        self.problems.add(Severity::Error, || Problem {
            within: Some((text.to_owned(), bytes)),
            ..Problem::new(
                Severity::Error,
                at.to_path(),
                format!("at character {character} of the {kind}: {cause}"),
            )
        });
    }

    /// A number or a formula. Where there is a `whole`, a bare percent is a share of it.
    pub fn amount(
        &mut self,
        written: &pack::Formula,
        scope: Scope,
        whole: Option<Term>,
        at: At,
        rules: &Rules,
    ) -> Formula {
        let (expr, is_share) = self.amount_unbound(written, scope, whole, at, rules);
        Formula::of_recipient(expr, is_share)
    }

    /// The same as it is parsed, with whether it is such a share.
    pub fn amount_unbound(
        &mut self,
        written: &pack::Formula,
        scope: Scope,
        whole: Option<Term>,
        at: At,
        rules: &Rules,
    ) -> (Expr, bool) {
        let text = written.0.trim();
        let number = formula::signed_decimal(text);
        if let Some(share) = number.filter(|_| text.ends_with('%')) {
            self.needs(
                at,
                true,
                whole.is_some(),
                "a formula that says of what, such as `max_hp * 10%`",
            );

            return (
                whole.map_or(0.into(), |whole| Expr::share_of(whole, share)),
                true,
            );
        }
        let expr = Expr::compile(written, scope, at, rules, self);
        if let Some(whole) = whole.filter(|_| expr.is_choice_of_percents(text)) {
            return (
                Expr::call(Function::Multiply, [Expr::Term(whole), expr]),
                false,
            );
        }
        if let Expr::Number(constant) = expr {
            if !constant.is_whole() && number.is_some() {
                self.error(at, || {
                    format!("expected a whole number or a formula, found {text}")
                });
            }
            let allowed = self.within(at, constant.round(), ANY_STAT);
            if i64::from(allowed) != constant.round() {
                return (allowed.into(), false);
            }
        }
        (expr, false)
    }

    pub fn warn(&mut self, at: At, message: impl FnOnce() -> String) {
        if self.warns_at(at) {
            self.report(Severity::Warning, at, message);
        }
    }

    fn warns_at(&self, at: At) -> bool {
        let is_own = |(depth, given): &(usize, serde_json::Value)| matches!(at.to_path().0.get(*depth), Some(Step::Key(key)) if given.get(key).is_some());
        self.warns && self.only_under.as_ref().is_none_or(is_own)
    }

    fn report(&mut self, severity: Severity, at: At, message: impl FnOnce() -> String) {
        if self.problems.count(severity) {
            self.list_problem(severity, at, message());
        }
    }

    /// Apart from `report`, which is compiled once for each message.
    #[cold]
    #[inline(never)]
    fn list_problem(&mut self, severity: Severity, at: At, message: String) {
        self.problems
            .list(Problem::new(severity, at.to_path(), message));
    }

    pub fn errors(&self) -> usize {
        self.problems.errors()
    }

    pub fn required<T>(&mut self, at: At, value: Option<T>) -> Option<T> {
        if value.is_none() {
            self.error(at, || "this key is required, and is missing".into());
        }
        value
    }

    pub fn within(&mut self, at: At, value: i64, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let allowed = value.clamp(low.into(), high.into());
        if allowed != value {
            self.error(at, || {
                format!("{value} is out of range: use {low} to {high}")
            });
        }
        allowed as i32
    }

    pub fn decimal(&mut self, at: At, value: f64, range: RangeInclusive<f64>) -> f64 {
        if range.contains(&value) {
            return value;
        }
        let (low, high) = range.into_inner();
        self.error(at, || {
            format!("{value} is out of range: use {low} to {high}")
        });
        low
    }

    pub fn ordered<T: PartialOrd + std::fmt::Display>(&mut self, at: At, min: T, max: T) {
        if min > max {
            self.error(at, || {
                format!("the minimum, {min}, is above the maximum, {max}")
            });
        }
    }

    /// A count that is 1 when left out, and `most` when unlimited.
    pub fn limit(&mut self, at: At, value: Option<Limit>, most: usize) -> usize {
        match value {
            None => 1,
            Some(Limit::Unlimited) => most,
            Some(Limit::Count(count)) => self.within(at, count, 1..=most as i32) as usize,
        }
    }

    /// Refuses a key that is given where nothing would read it.
    pub fn needs(&mut self, at: At, is_given: bool, is_read: bool, reader: &str) {
        if is_given && !is_read {
            self.error(at, || format!("this only works with {reader}"));
        }
    }

    /// The same for several keys, each with whether it is given.
    pub fn all_need(&mut self, at: At, keys: &[(&str, bool)], is_read: bool, reader: &str) {
        for &(key, is_given) in keys {
            self.needs(at.key(key), is_given, is_read, reader);
        }
    }

    /// Looks up something that the game should have registered.
    pub fn registered<T: Clone>(
        &mut self,
        at: At,
        kind: &str,
        name: &str,
        known: &Map<T>,
    ) -> Option<T> {
        if !known.contains_key(name) {
            self.error(at, || {
                let hint = did_you_mean(name, known.keys().map(String::as_str));
                format!("the game has registered no {kind} called `{name}`{hint}")
            });
        }
        known.get(name).cloned()
    }

    pub fn hooks(&mut self, at: At, names: &[String], extensions: &Extensions) -> HookTable {
        let names = self.list(at, names.iter().enumerate());
        names
            .filter_map(|(index, name)| {
                self.registered(at.index(index), "hooks", name, &extensions.hooks)
            })
            .collect()
    }

    /// A number that is 0 when left out.
    pub fn number(&mut self, at: At, value: Option<i64>, range: RangeInclusive<i32>) -> i32 {
        value.map_or(0, |value| self.within(at, value, range))
    }

    pub fn percent(&mut self, at: At, value: Option<Percent>) -> Option<i32> {
        value.map(|Percent(percent)| self.within(at, percent, 0..=100))
    }

    /// A percent in which 100 changes nothing.
    pub fn multiplier(&mut self, at: At, Percent(percent): Percent) -> i32 {
        if (1..=4).contains(&percent) {
            let meant = percent * 100;
            self.warn(at, || {
                format!("this is a percent, so it means {percent}%; for ×{percent} write {meant}")
            });
        }
        self.within(at, percent, 0..=limits::MULTIPLIER)
    }

    /// The items of a list, or none when there are too many to check.
    pub fn list<I: ExactSizeIterator>(&mut self, at: At, items: I) -> std::iter::Take<I> {
        let (count, limit) = (items.len(), limits::LIST);
        if count > limit {
            self.error(at, || {
                format!("{count} items are too many: the limit is {limit}")
            });
            return items.take(0);
        }
        items.take(count)
    }

    pub fn id(&mut self, at: At, id: &str) {
        if id.is_empty() {
            self.error(at, || "an id cannot be empty".into());
        } else if id.contains('#') {
            self.error(at, || {
                "an id cannot hold `#`, which is kept for numbering actors".into()
            });
        }
    }

    pub fn find<H: Handle, T>(
        &mut self,
        at: At,
        kind: &str,
        id: &str,
        catalog: &Catalog<H, T>,
    ) -> Option<H> {
        let handle = catalog.find(id);
        if handle.is_none() {
            self.unknown(at, kind, id, catalog.ids());
        }
        handle
    }

    /// The same in a table that has no handles.
    pub fn entry<'t, T>(
        &mut self,
        at: At,
        kind: &str,
        id: &str,
        table: &'t Map<T>,
    ) -> Option<&'t T> {
        let found = table.get(id);
        if found.is_none() {
            self.unknown(at, kind, id, table.keys().map(String::as_str));
        }
        found
    }

    /// How many there are of each item.
    pub fn item_counts(
        &mut self,
        at: At,
        counts: &Map<i64>,
        rules: &Rules,
    ) -> Box<[(ItemIndex, i32)]> {
        let listed = self.list(at, counts.iter());
        listed
            .filter_map(|(id, &count)| {
                let count = self.within(at.key(id), count, ANY_AMOUNT);
                Some((self.find(at.key(id), "item", id, &rules.items)?, count))
            })
            .collect()
    }

    pub fn find_all<H: Handle, T>(
        &mut self,
        at: At,
        kind: &str,
        ids: &[String],
        catalog: &Catalog<H, T>,
    ) -> Vec<H> {
        let listed = self.list(at, ids.iter().enumerate());
        listed
            .filter_map(|(index, id)| self.find(at.index(index), kind, id, catalog))
            .collect()
    }

    pub fn unknown<'k>(
        &mut self,
        at: At,
        kind: &str,
        id: &str,
        known: impl Iterator<Item = &'k str>,
    ) {
        self.error(at, || {
            format!("unknown {kind} `{id:.100}`{}", did_you_mean(id, known))
        });
    }
}
