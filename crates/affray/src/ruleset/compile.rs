//! Compiles a whole pack, each table after those that it builds on.

use std::sync::Arc;

use super::check::Checker;
use super::{Catalog, Rules, actor, damage_type, encounter, lint, settings, skill, status};
use crate::extension::Extensions;
use crate::limits;
use crate::pack::path::{At, Path};
use crate::pack::{Map, Pack, newer_format};

/// `added` are the keys that overrides brought in, which get a stricter check for typos.
pub(super) fn pack(
    pack: &Pack,
    extensions: &Extensions,
    added: &[Path],
    checker: &mut Checker,
) -> Rules {
    if !is_within_limits(pack, checker) {
        return Rules::default();
    }
    let damage_types = damage_type::with_built_ins(pack);
    let at_rules = At::Root.key("rules");
    checker.hooks(
        at_rules.key("hooks"),
        pack.rules.as_ref().map_or(&[], |rules| &rules.hooks),
        extensions,
    );
    let mut rules = Rules {
        extensions: extensions.clone(),
        settings: (pack.rules.as_ref()).map_or_else(Default::default, |written| {
            settings::compile(written, at_rules, checker)
        }),
        damage_types: Catalog::with_ids(damage_types.keys()),
        statuses: Catalog::with_ids(pack.statuses.keys()),
        skills: Catalog::with_ids(pack.skills.keys()),
        actors: Catalog::with_ids(pack.actors.keys()),
        ..Rules::default()
    };
    rules.physical = rules
        .damage_types
        .find(damage_type::PHYSICAL)
        .unwrap_or_default();
    let charts = each("charts", &pack.charts, checker, |id, chart, at, checker| {
        (
            id.to_owned(),
            damage_type::compile_chart(chart, at, checker),
        )
    });
    rules.damage_types.items = each(
        "damage_types",
        &damage_types,
        checker,
        |id, kind, at, checker| {
            damage_type::compile(id, kind, at, &charts, &mut rules.stats, checker)
        },
    );
    rules.statuses.items = each(
        "statuses",
        &pack.statuses,
        checker,
        |_, status, at, checker| status::compile(status, at, &mut rules.stats, checker),
    );
    let mut handles = rules.skills.handles();
    rules.skills.items = each("skills", &pack.skills, checker, |_, skill, at, checker| {
        Arc::new(skill::compile(
            handles.next().unwrap_or_default(),
            skill,
            at,
            &rules,
            checker,
        ))
    });
    let mut handles = rules.actors.handles();
    rules.actors.items = each("actors", &pack.actors, checker, |_, actor, at, checker| {
        Arc::new(actor::compile(handles.next(), actor, at, &rules, checker))
    });
    rules.encounters = each(
        "encounters",
        &pack.encounters,
        checker,
        |id, written, at, checker| {
            (
                id.to_owned(),
                Arc::new(encounter::compile(written, at, pack, &rules, checker)),
            )
        },
    );
    lint::pack(pack, &rules, added, checker);
    rules
}

fn each<W, T, C: FromIterator<T>>(
    section: &str,
    entries: &Map<W>,
    checker: &mut Checker,
    mut compile: impl FnMut(&str, &W, At, &mut Checker) -> T,
) -> C {
    let at = At::Root.key(section);
    let compiled = entries.iter().map(|(id, entry)| {
        checker.id(at.key(id), id);
        compile(id, entry, at.key(id), checker)
    });
    compiled.collect()
}

fn is_within_limits(pack: &Pack, checker: &mut Checker) -> bool {
    let format = pack.format.unwrap_or(1);
    if format > limits::FORMAT {
        checker.error(At::Root.key("format"), || newer_format(format));
        return false;
    }
    checker.within(At::Root.key("format"), format, 1..=limits::FORMAT as i32);
    let sizes = [
        (pack.charts.len(), "charts"),
        (pack.damage_types.len(), "damage_types"),
        (pack.statuses.len(), "statuses"),
        (pack.skills.len(), "skills"),
        (pack.actors.len(), "actors"),
        (pack.encounters.len(), "encounters"),
    ];
    let entries: usize = sizes.iter().map(|(size, _)| size).sum();
    let largest = sizes.iter().max().map_or("", |(_, section)| section);
    let totals = [
        (entries, limits::ENTRIES, largest, "entries"),
        (
            pack.damage_types.len(),
            limits::DAMAGE_TYPES,
            "damage_types",
            "damage types",
        ),
    ];
    let Some((count, limit, section, things)) = totals.into_iter().find(|total| total.0 > total.1)
    else {
        return true;
    };
    checker.error(At::Root.key(section), || {
        format!("{count} {things} are too many: a pack holds {limit}")
    });
    false
}
