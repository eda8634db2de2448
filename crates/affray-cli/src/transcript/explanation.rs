//! The AI's reasons for one turn, as a few lines: each wish, and a table of its best candidates.

use affray::{Explanation, ScoredCandidate, Verdict, View, Wish, printable};
use comfy_table::{CellAlignment, Table, presets};

use crate::wording::{actor_name, counted};

/// JSON has all of them.
const MOST_WISHES: usize = 12;
const MOST_CANDIDATES: usize = 5;

pub fn lines(battle: View, why: &Explanation) -> Vec<String> {
    let actor = actor_name(battle, &why.actor);
    let instead = why.instead.map(intention);
    if why.wishes.is_empty() {
        let intention = instead.unwrap_or("has nothing to consider");
        return vec![format!("? {actor} {intention}.")];
    }
    let mut lines = vec![format!("? {actor} considers:")];
    for wish in why.wishes.iter().take(MOST_WISHES) {
        let pack = battle.ruleset().pack();
        let written = if wish.item { &pack.items } else { &pack.skills }.get(&wish.skill);
        let skill = written
            .and_then(|skill| skill.name.as_ref())
            .unwrap_or(&wish.skill);
        lines.push(format!(
            "?   {skill} ({}): {}",
            wish.source,
            verdict(battle, wish)
        ));
        // Without factors the candidates are all alike.
        if wish
            .candidates
            .iter()
            .any(|candidate| !candidate.factors.is_empty())
        {
            lines.extend(
                scores(battle, wish)
                    .iter()
                    .map(|row| format!("?    {}", row.trim_end())),
            );
        }
    }
    if why.wishes.len() > MOST_WISHES {
        lines.push(format!("?   and {} more", why.wishes.len() - MOST_WISHES));
    }
    lines.extend(instead.map(|intention| format!("?   Instead, {actor} {intention}.")));
    lines
}

fn intention(instead: &str) -> &str {
    match instead {
        "wait" => "must wait out an action cooldown",
        "flee" => "is hurt enough to flee, and will",
        "call_for_help" => "is hurt enough to call for help, and will",
        "swap" => "will swap with someone on the bench",
        "capture" => "will try a capture",
        other => other,
    }
}

fn verdict(battle: View, wish: &Wish) -> String {
    let targets = match &wish.targets[..] {
        [only] => actor_name(battle, only).to_owned(),
        several => counted(several.len(), "target"),
    };
    match wish.verdict {
        Verdict::Chosen => format!("chosen, for {targets}"),
        Verdict::Charging => format!("to be charged, with {targets} in mind"),
        Verdict::ConditionFailed => "its condition or its chance fails".into(),
        Verdict::Unavailable => "not available".into(),
        Verdict::NoTime => "too little of the turn is left".into(),
        Verdict::NoTarget => "no target".into(),
        other => format!("{other:?}"),
    }
}

/// Best first. A factor is shown times its weight, so that each row adds up to its score.
fn scores(battle: View, wish: &Wish) -> Vec<String> {
    let mut ranked: Vec<_> = wish.candidates.iter().collect();
    let is_chosen = |candidate: &ScoredCandidate| wish.targets.contains(&candidate.target);
    ranked.sort_by(|a, b| {
        let standing = |candidate: &ScoredCandidate| (is_chosen(candidate), candidate.grudge);
        standing(b)
            .cmp(&standing(a))
            .then(b.score.total_cmp(&a.score))
    });
    let factors = ranked.first().into_iter().flat_map(|best| &best.factors);
    let factors = factors.map(|term| format!("{}×{}", printable(&term.factor), term.weight));
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table.add_row([String::new(), "score".into()].into_iter().chain(factors));
    for candidate in ranked.iter().take(MOST_CANDIDATES) {
        let mark = if is_chosen(candidate) { '>' } else { ' ' };
        let grudge = if candidate.grudge { " (grudge)" } else { "" };
        let label = format!(
            "{mark} {}{grudge}",
            printable(actor_name(battle, &candidate.target))
        );
        let terms = candidate
            .factors
            .iter()
            .map(|term| term.weight * term.value);
        let numbers = [candidate.score].into_iter().chain(terms);
        table.add_row(
            [label]
                .into_iter()
                .chain(numbers.map(|number| format!("{number:.2}"))),
        );
    }
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    let mut rows: Vec<_> = table.lines().collect();
    if ranked.len() > MOST_CANDIDATES {
        rows.push(format!("   and {} more", ranked.len() - MOST_CANDIDATES));
    }
    rows
}
