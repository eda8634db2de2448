//! Compiles a whole pack, each table after those that it builds on.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::actor::gear;
use super::ai::monster;
use super::campaign::{loot, party, progress, rewards, route};
use super::check::Checker;
use super::encounter::{balance, settings};
use super::formula::{named, tables};
use super::skill::trigger::Bearer;
use super::skill::{damage_type, item, set, status};
use super::space::region;
use super::stats::derived;
use super::text::wording;
use super::traits::{self, Holding, keys};
use super::{
    Catalog, Handle, Rules, StatusId, actor, caveat, encounter, lint, names, renamed, skill,
};
use crate::extension::Extensions;
use crate::gather::Gather;
use crate::limits;
use crate::pack::{At, HeldBy, Map, Pack, Path, newer_format};

/// `added` are the keys that overrides brought in, which get a stricter check for typos.
pub(super) fn pack(
    pack: &Pack,
    extensions: &Extensions,
    added: &[Path],
    elsewhere: &names::Declared,
    checker: &mut Checker,
) -> Rules {
    if !is_within_limits(pack, checker) {
        return Rules::default();
    }
    let mut rules = foundations(pack, extensions, checker);
    elsewhere.add_to(&mut rules);
    rules.formulas = each(
        "formulas",
        &pack.formulas,
        checker,
        |_, id, written, at, checker| {
            (
                id.to_owned(),
                named::compile(id, written, at, &rules, checker),
            )
        },
    );
    rules.stat_rules = derived::compile(&pack.stats, At::Root.key("stats"), &rules, checker);
    let (settings, at_rules) = (pack.rules.as_ref(), At::Root.key("rules"));
    if let Some(written) = settings {
        settings::add_formulas(written, at_rules, &mut rules, checker);
    }
    let mut statuses = status::built_in(&rules, checker);
    statuses.extend(each::<_, _, Vec<_>>(
        "statuses",
        &pack.statuses,
        checker,
        |_, id, status, at, checker| status::compile(id, status, at, &rules, checker),
    ));
    rules.statuses.items = statuses;
    rules.skills.items = each(
        "skills",
        &pack.skills,
        checker,
        |index, _, skill, at, checker| {
            Arc::new(skill::compile(
                Handle::from_index(index),
                skill,
                at,
                &rules,
                checker,
            ))
        },
    );
    rules.items.items = each(
        "items",
        &pack.items,
        checker,
        |index, _, item, at, checker| {
            item::compile(Handle::from_index(index), item, at, &rules, checker)
        },
    );
    status::finish_all(pack, &mut rules, checker);
    rules.abilities.items = each(
        "abilities",
        &pack.abilities,
        checker,
        |index, _, ability, at, checker| {
            gear::ability(
                Handle::from_index(index),
                ability,
                at,
                pack,
                &rules,
                checker,
            )
        },
    );
    rules.equipment.items = each(
        "equipment",
        &pack.equipment,
        checker,
        |index, _, piece, at, checker| {
            gear::equipment(Handle::from_index(index), piece, at, pack, &rules, checker)
        },
    );
    if let Some(written) = settings {
        super::space::tiles::legend(&Map::new(), at_rules, &rules, checker);
        rules.common = gear::common(written, at_rules, &rules, checker);
        [rules.of_teams, rules.of_fields] = [
            ("team", &written.team, Bearer::Team),
            ("field", &written.field, Bearer::Field),
        ]
        .map(|(key, own, bearer)| {
            let compile = |own: &crate::pack::Traits| {
                traits::compile(
                    keys!(own),
                    Holding::Shared(bearer),
                    at_rules.key(key),
                    &rules,
                    checker,
                )
            };
            own.as_ref().map(compile).unwrap_or_default()
        });
    }
    let of_statuses = rules
        .statuses
        .items
        .iter()
        .map(|status| status.traits.recall(&rules));
    let of_items = rules
        .items
        .items
        .iter()
        .map(|item| item.skill.recall(&rules));
    rules.recall = of_statuses
        .chain(of_items)
        .chain([rules.settings.recall, checker.recall_so_far(&rules)])
        .collect();
    rules.currencies.items = each(
        "currencies",
        &pack.currencies,
        checker,
        |_, _, currency, at, checker| rewards::currency(currency, at, checker),
    );
    rules.loot.items = each("loot", &pack.loot, checker, |_, _, table, at, checker| {
        loot::compile(table, at, &rules, checker)
    });
    loot::check_nesting(&rules, checker);
    rules.curves.items = each(
        "curves",
        &pack.curves,
        checker,
        |_, _, curve, at, checker| progress::curve(curve, at, &rules, checker),
    );
    rules.actors.items = each(
        "actors",
        &pack.actors,
        checker,
        |index, _, actor, at, checker| {
            actor::species::check(Handle::from_index(index), actor, at, pack, &rules, checker)
        },
    );
    rules.recall = rules.recall | checker.recall_so_far(&rules);
    rules.encounters = each(
        "encounters",
        &pack.encounters,
        checker,
        |_, id, written, at, checker| {
            (
                id.to_owned(),
                Arc::new(encounter::compile(
                    written,
                    encounter::Origin::Pack(id.to_owned()),
                    at,
                    pack,
                    &rules,
                    checker,
                )),
            )
        },
    );
    let regions: Vec<_> = each(
        "regions",
        &pack.regions,
        checker,
        |_, id, written, at, checker| {
            Some((
                id.to_owned(),
                Arc::new(region::compile(written, at, &rules, checker)?),
            ))
        },
    );
    rules.regions = regions.into_iter().flatten().gather();
    let no_party = crate::pack::Party::new();
    rules.party = party::compile(
        pack.party.as_ref().unwrap_or(&no_party),
        At::Root.key("party"),
        pack,
        &rules,
        checker,
    );
    each::<_, _, ()>(
        "places",
        &pack.places,
        checker,
        |_, _, place, at, checker| route::check_place(place, at, pack, &rules, checker),
    );
    each::<_, _, ()>(
        "routes",
        &pack.routes,
        checker,
        |_, _, written, at, checker| route::check(written, at, pack, &rules, checker),
    );
    // Last, since a member of the party or of a route can have triggers of its own.
    rules.handles_items = checker.handles_items;
    each::<_, _, ()>("tests", &pack.tests, checker, |_, id, test, at, checker| {
        balance::check(id, test, at, pack, &rules, checker)
    });
    each::<_, _, ()>(
        "caveats",
        &pack.caveats,
        checker,
        |_, _, written, at, checker| caveat::check(written, at, pack, checker),
    );
    wording::check(pack, &rules, checker);
    renamed::check(pack, &rules, checker);
    lint::pack(pack, &rules, added, checker);
    rules
}

/// Every name, and the settings and damage types, which refer to no other table.
fn foundations(pack: &Pack, extensions: &Extensions, checker: &mut Checker) -> Rules {
    let (damage_types, at_rules) = (damage_type::with_built_ins(pack), At::Root.key("rules"));
    let types: BTreeSet<_> = pack
        .actors
        .values()
        .flat_map(|actor| actor.types.iter().flatten())
        .gather();
    let mut rules = Rules {
        extensions: extensions.clone(),
        damage_types: Catalog::with_ids(damage_types.keys()),
        statuses: Catalog::with_ids(pack.statuses.keys()).after_built_ins(&StatusId::BUILT_IN),
        tags: status::tags(pack),
        types: types
            .into_iter()
            .take(u64::BITS as usize)
            .cloned()
            .collect(),
        known_types: lint::known_types(pack),
        resources: names::resources(pack),
        skills: Catalog::with_ids(pack.skills.keys()),
        items: Catalog::with_ids(pack.items.keys()),
        equipment: Catalog::with_ids(pack.equipment.keys()),
        abilities: Catalog::with_ids(pack.abilities.keys()),
        skill_tags: set::by_tag(pack),
        skills_with_triggers: (pack.skills.values().chain(pack.items.values()).enumerate())
            .filter(|(_, skill)| !skill.triggers.is_empty())
            .map(|(index, _)| Handle::from_index(index))
            .collect(),
        gear_tags: gear::by_tag(pack),
        tables: each(
            "tables",
            &pack.tables,
            checker,
            |_, id, rows, at, checker| (id.to_owned(), tables::compile(id, rows, at, checker)),
        ),
        actors: Catalog::with_ids(pack.actors.keys()),
        currencies: Catalog::with_ids(pack.currencies.keys()),
        loot: Catalog::with_ids(pack.loot.keys()),
        curves: Catalog::with_ids(pack.curves.keys()),
        ..Rules::default()
    };
    let shared =
        (pack.statuses.iter()).filter(|(_, own)| own.held_by.unwrap_or_default() != HeldBy::Actor);
    rules.shared_statuses = shared
        .filter_map(|(id, _)| rules.statuses.find(id))
        .gather();
    let evolving = pack.actors.values().filter(|actor| actor.evolves.is_some());
    let inherited =
        evolving.flat_map(|actor| actor.skills.iter().flatten().chain(actor.learns.keys()));
    rules.inherited = inherited.filter_map(|id| rules.skills.find(id)).gather();
    if let Some(written) = &pack.rules {
        checker.hooks(at_rules.key("hooks"), &written.hooks, extensions);
        rules.settings = settings::compile(written, at_rules, checker);
    }
    if let Some(written) = &pack.monster_ai {
        rules.monster_odds = monster::odds(
            written,
            rules.monster_odds,
            At::Root.key("monster_ai"),
            checker,
        );
    }
    rules.physical = rules
        .damage_types
        .find(damage_type::PHYSICAL)
        .unwrap_or_default();
    let charts = each(
        "charts",
        &pack.charts,
        checker,
        |_, id, chart, at, checker| {
            (
                id.to_owned(),
                damage_type::compile_chart(chart, at, checker),
            )
        },
    );
    rules.damage_types.items = each(
        "damage_types",
        &damage_types,
        checker,
        |_, id, kind, at, checker| {
            damage_type::compile(id, kind, at, &charts, &mut rules.stats, checker)
        },
    );
    names::stats(pack, &mut rules.stats, checker);
    rules
}

fn each<W, T, C: Default + Extend<T>>(
    section: &str,
    entries: &Map<W>,
    checker: &mut Checker,
    mut compile: impl FnMut(usize, &str, &W, At, &mut Checker) -> T,
) -> C {
    let at = At::Root.key(section);
    let compiled = entries.iter().enumerate().map(|(index, (id, entry))| {
        checker.id(at.key(id), id);
        compile(index, id, entry, at.key(id), checker)
    });
    compiled.gather()
}

fn is_within_limits(pack: &Pack, checker: &mut Checker) -> bool {
    let format = pack.format.unwrap_or(1);
    if format > limits::PACK_FORMAT {
        checker.error(At::Root.key("format"), || newer_format(format));
        return false;
    }
    checker.within(
        At::Root.key("format"),
        format,
        1..=limits::PACK_FORMAT as i32,
    );
    let sizes = [
        (pack.charts.len(), "charts"),
        (pack.damage_types.len(), "damage_types"),
        (pack.statuses.len(), "statuses"),
        (pack.skills.len(), "skills"),
        (pack.items.len(), "items"),
        (pack.equipment.len(), "equipment"),
        (pack.abilities.len(), "abilities"),
        (pack.tables.len(), "tables"),
        (pack.formulas.len(), "formulas"),
        (pack.caveats.len(), "caveats"),
        (pack.stats.len(), "stats"),
        (pack.regions.len(), "regions"),
        (pack.actors.len(), "actors"),
        (pack.encounters.len(), "encounters"),
        (pack.currencies.len(), "currencies"),
        (pack.loot.len(), "loot"),
        (pack.curves.len(), "curves"),
        (pack.tests.len(), "tests"),
        (pack.places.len(), "places"),
        (pack.routes.len(), "routes"),
    ];
    let entries: usize = sizes.iter().map(|(size, _)| size).sum();
    let largest = sizes.iter().max().map_or("", |(_, section)| section);
    let totals = [
        (entries, limits::ENTRIES, largest, "entries"),
        (pack.curves.len(), limits::CURVES, "curves", "curves"),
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
