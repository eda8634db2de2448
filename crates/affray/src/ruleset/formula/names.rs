//! What the names in a formula mean.

use std::ops::Range;

use super::tokens::Fault;
use super::{Fact, PartyFact, Term, Who};
use crate::pack::{did_you_mean, one_of};
use crate::ruleset::Rules;
use crate::ruleset::stats::StatId;

pub(super) type Word<'a> = (&'a str, Range<usize>);

/// What a formula is for, which says what it may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Anything, dice included.
    Amount,
    /// Anything but dice.
    Condition,
    /// The actor's own stats, since a derived stat is worked out only when one of those changes.
    Derived,
    /// The actor's level.
    Growth,
    /// Between battles: the actor's own stats, the last round and the party.
    Progress,
    /// The same, and dice.
    Reward,
}

const FACTS: [(&str, Fact); 6] = [
    ("hp", Fact::Hp),
    ("hp_percent", Fact::HpPercent),
    ("shield", Fact::Shield),
    ("turn", Fact::Turn),
    ("allies", Fact::Allies),
    ("enemies", Fact::Enemies),
];

const TERMS: [(&str, &str, Term); 5] = [
    ("battle", "round", Term::Round),
    ("battle", "distance", Term::Distance),
    ("hit", "damage", Term::Damage),
    ("status", "strength", Term::Strength),
    ("status", "stacks", Term::Stacks),
];

pub(super) fn takes_argument(name: &str) -> bool {
    matches!(name, "has" | "stacks" | "is" | "captured" | "flag")
}

pub(super) fn resolve(
    owner: Option<Word>,
    name: Word,
    argument: Option<Word>,
    scope: Scope,
    rules: &Rules,
) -> Result<Term, Fault> {
    let whole = owner.as_ref().unwrap_or(&name).1.start..name.1.end;
    let term = match owner {
        None | Some(("user" | "self", _)) => Term::Of(Who::User, fact(name, argument, rules)?),
        Some(("target", _)) => Term::Of(Who::Target, fact(name, argument, rules)?),
        Some(("party", _)) => Term::Party(party_fact(name, argument, rules)?),
        Some((owner @ ("battle" | "hit" | "status"), _)) => {
            let own = TERMS.iter().filter(|known| known.0 == owner);
            let unknown = || {
                format!(
                    "`{owner}` has no `{}`{}",
                    name.0,
                    one_of(name.0, own.clone().map(|known| known.1))
                )
            };
            own.clone()
                .find(|known| known.1 == name.0)
                .ok_or_else(|| (name.1.clone(), unknown()))?
                .2
                .clone()
        }
        Some((owner, bytes)) => {
            let hint = one_of(
                owner,
                ["user", "target", "battle", "hit", "status", "party"],
            );
            return Err((bytes, format!("unknown name `{owner}`{hint}")));
        }
    };
    match (scope, &term) {
        (Scope::Amount | Scope::Condition, Term::Party(_)) => Err((
            whole,
            "a battle knows nothing of the `party`; only rewards, loot and evolutions do".into(),
        )),
        (Scope::Amount | Scope::Condition, _)
        | (
            Scope::Progress | Scope::Reward,
            Term::Of(Who::User, Fact::Stat(_)) | Term::Round | Term::Party(_),
        )
        | (Scope::Derived, Term::Of(Who::User, Fact::Stat(_)))
        | (Scope::Growth, Term::Of(Who::User, Fact::Stat(StatId::LEVEL))) => Ok(term),
        (Scope::Derived, _) => Err((
            whole,
            "a derived stat can only read the actor's own stats".into(),
        )),
        (Scope::Growth, _) => Err((whole, "this can only read `level`".into())),
        (Scope::Progress | Scope::Reward, _) => Err((
            whole,
            "this can only read the actor's own stats, `battle.round` and the `party`".into(),
        )),
    }
}

fn fact((name, bytes): Word, argument: Option<Word>, rules: &Rules) -> Result<Fact, Fault> {
    if let Some((id, bytes_of_id)) = argument {
        let whole = bytes;
        let unknown = || {
            (
                bytes_of_id,
                format!(
                    "unknown status `{id}`{}",
                    did_you_mean(id, rules.statuses.ids())
                ),
            )
        };
        return Ok(match name {
            "captured" | "flag" => return Err((whole, format!("did you mean `party.{name}`?"))),
            "is" => match rules.type_bit(id) {
                0 => Fact::Is(id.into()),
                bit => Fact::IsAnyOf(bit),
            },
            "has" => Fact::Has(rules.statuses.find(id).ok_or_else(unknown)?),
            _ => Fact::Stacks(rules.statuses.find(id).ok_or_else(unknown)?),
        });
    }
    let built_in = FACTS
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1.clone());
    let stat = (name != "hp")
        .then(|| rules.stats.note_read(name))
        .flatten()
        .map(Fact::Stat);
    let resource = rules.note_used(name).map(Fact::Resource);
    let maximum = name
        .strip_prefix("max_")
        .and_then(|name| rules.note_used(name))
        .map(Fact::MaxResource);
    if [&resource, &stat, &built_in].into_iter().flatten().count() > 1 {
        let own = if resource.is_some() {
            "resource"
        } else {
            "stat"
        };
        return Err((
            bytes,
            format!("`{name}` could mean two things here; give the {own} `{name}` another name"),
        ));
    }
    resource.or(stat).or(maximum).or(built_in).ok_or_else(|| {
        let known = rules
            .stats
            .names()
            .chain(rules.resources.ids())
            .chain(FACTS.iter().map(|known| known.0));
        let hint = match TERMS.iter().find(|known| known.1 == name) {
            Some((owner, ..)) => format!("; did you mean `{owner}.{name}`?"),
            None => did_you_mean(name, known),
        };
        (
            bytes,
            format!("no actor has a stat or resource `{name}`{hint}"),
        )
    })
}

fn party_fact(
    (name, bytes): Word,
    argument: Option<Word>,
    rules: &Rules,
) -> Result<PartyFact, Fault> {
    let goods = || {
        rules
            .currencies
            .ids()
            .chain(rules.items.ids())
            .chain(rules.equipment.ids())
    };
    let is_good = |id| {
        rules.currencies.find(id).is_some()
            || rules.items.find(id).is_some()
            || rules.equipment.find(id).is_some()
    };
    match (name, argument) {
        ("level", _) => Ok(PartyFact::Level),
        ("size", _) => Ok(PartyFact::Size),
        ("flag", Some((flag, _))) => Ok(PartyFact::Flag(flag.into())),
        ("has", Some((id, _))) if is_good(id) => Ok(PartyFact::Has(id.into())),
        ("has", Some((id, bytes))) => Err((
            bytes,
            format!(
                "unknown currency, item or equipment `{id}`{}",
                did_you_mean(id, goods())
            ),
        )),
        ("captured", Some((id, _))) if rules.actors.find(id).is_some() => {
            Ok(PartyFact::Captured(id.into()))
        }
        ("captured", Some((id, bytes))) => Err((
            bytes,
            format!(
                "unknown actor `{id}`{}",
                did_you_mean(id, rules.actors.ids())
            ),
        )),
        _ => Err((
            bytes,
            format!(
                "`party` has no `{name}`; expected one of `level`, `size`, `has(id)`, `captured(id)`, `flag(name)`"
            ),
        )),
    }
}
