//! The pack's named formulas. Each is kept as text, and parsed where it is called, since what it may read depends on that.

use super::Scope;
use super::names::{Names, Surroundings};
use super::parse::is_function;
use super::tokens::{Fault, Token, tokenize};
use crate::pack::{self, At};
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;

pub(crate) struct NamedFormula {
    pub(super) parameters: Vec<String>,
    pub(super) text: String,
}

fn is_word(name: &str) -> bool {
    tokenize(name)
        .is_ok_and(|tokens| matches!(tokens[..], [(Token::Word(word), _), _] if word == name))
}

pub(crate) fn compile(
    id: &str,
    written: &pack::NamedFormula,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> NamedFormula {
    let names = Names {
        scope: Scope::Amount,
        surroundings: &Surroundings::default(),
        rules,
        is_in_crowd: false,
    };
    if !is_word(id) {
        checker.error(at, || {
            "a formula's name is one word of letters, digits and `_`".into()
        });
    } else if is_function(id) || rules.tables.contains_key(id) || names.is_taken(id) {
        checker.error(at, || {
            format!("`{id}` means something else in formulas; give this one another name")
        });
    }
    for (index, name) in checker.list(at.key("of"), written.of.iter().enumerate()) {
        if !is_word(name) || written.of[..index].contains(name) {
            checker.error(at.key("of").index(index), || {
                "each parameter is a different word of letters, digits and `_`".into()
            });
        }
    }
    let gives = checker.required(at.key("gives"), written.gives.as_ref());
    let mut text = gives.map_or("0", |own| &own.0);
    if let Err((bytes, cause)) = tokenize(text) {
        checker.error_in("formula", at.key("gives"), text, bytes, cause);
        text = "0";
    }
    NamedFormula {
        parameters: written.of.clone(),
        text: text.into(),
    }
}

/// Points at the fault where it is written, and once for all its callers.
pub(super) fn report(
    name: &str,
    (bytes, cause): Fault,
    caller: At,
    rules: &Rules,
    checker: &mut Checker,
) {
    if checker.faulty_formulas.insert((name.into(), bytes.start)) {
        let (section, kind) = (
            At::Root.key("formulas"),
            format!("formula, which `{}` calls", caller.to_path()),
        );
        let text = &rules.formulas[name].text;
        checker.error_in(&kind, section.key(name).key("gives"), text, bytes, cause);
    }
}
