//! Each limit, at its edge and just past it.

use affray::pack::{Actor, DamageType, Pack, Source, Status};
use affray::{PackError, Ruleset, limits};

use crate::support::Fight;

/// `load(limit)` is accepted, and `load(limit + 1)` is refused with the limit in the message.
#[track_caller]
fn assert_edge(limit: usize, load: impl Fn(usize) -> Result<Ruleset, PackError>) {
    assert_eq!(load(limit).err(), None);
    let error = load(limit + 1).unwrap_err();
    assert!(
        error.diagnostics()[0].message.contains(&limit.to_string()),
        "{error}"
    );
}

/// The same, for a pack with the number in place of `N`.
#[track_caller]
fn assert_number_edge(limit: usize, pack: &str) {
    assert_edge(limit, |number| {
        Ruleset::from_toml(pack.replace('N', &number.to_string()))
    });
}

fn encounter(keys: &str) -> String {
    format!("actors.a.stats.max_hp = 1\n[encounters.e]\n{keys}")
}

fn named<T: Clone>(count: usize, value: T) -> impl Iterator<Item = (String, T)> {
    (0..count).map(move |index| (format!("n{index:06}"), value.clone()))
}

#[test]
fn format() {
    assert_number_edge(limits::PACK_FORMAT as usize, "format = N");
}

#[test]
fn stats_powers_and_resources() {
    for pack in [
        "actors.a.stats.max_hp = N",
        "actors.a.stats = { max_hp = 1, atk = -N }",
        "actors.a = { stats.max_hp = 1, resources.mp.max = N }",
        "skills.a = { effect = 'heal', power = N }",
        "statuses.a = { duration = 1, tick_hp = -N }",
        "statuses.a = { duration = 1, modifiers.def = N }",
    ] {
        assert_number_edge(limits::STAT as usize, pack);
    }
}

#[test]
fn turns() {
    for pack in [
        "statuses.a.duration = N",
        "skills.a = { effect = 'heal', cooldown = N }",
        "skills.a = { effect = 'heal', max_pp = N }",
        &encounter(
            "max_rounds = N\nteams = [{ id = 'x', members = ['a'] }, { id = 'y', members = ['a'] }]",
        ),
    ] {
        assert_number_edge(limits::TURNS as usize, pack);
    }
}

#[test]
fn multipliers() {
    for pack in [
        "skills.a = { effect = 'physical', crit_multiplier = N }",
        "damage_types.a.chart = 'c'\ncharts.c.a.b = N",
    ] {
        assert_number_edge(limits::MULTIPLIER as usize, pack);
    }
}

#[test]
fn actors_in_a_battle_benches_included() {
    assert_edge(limits::ACTORS, |count| {
        let bench = format!("{{ actor = 'a', count = {} }}", count - 2);
        let teams = format!(
            "teams = [{{ id = 'x', members = ['a'] }}, {{ id = 'y', members = ['a'], bench = [{bench}] }}]"
        );
        Ruleset::from_toml(encounter(&teams))
    });
}

#[test]
fn entries() {
    assert_edge(limits::ENTRIES, |count| {
        let pack = Pack::new().statuses(named(count - 1, Status::new().duration(1)));
        Ruleset::new(pack.damage_types([("fire", DamageType::new())]))
    });
}

#[test]
fn items_in_a_list() {
    assert_edge(limits::LIST, |count| {
        let actor = Actor::new()
            .stats([("max_hp", 1)])
            .types(vec!["grass"; count]);
        Ruleset::new(Pack::new().actors([("a", actor)]))
    });
}

#[test]
fn stat_names() {
    // `res_physical` and `res_magical` belong to damage types, and so count as the pack's own.
    const RESISTANCES: usize = 2;
    assert_edge(limits::STAT_NAMES, |count| {
        let status = Status::new()
            .duration(1)
            .modifiers(named(count - RESISTANCES, 1));
        let actor = Actor::new()
            .stats([("max_hp", 1)])
            .stats(named(count - RESISTANCES, 1));
        Ruleset::new(Pack::new().statuses([("s", status)]).actors([("a", actor)]))
    });
}

#[test]
fn damage_types() {
    assert_edge(limits::DAMAGE_TYPES, |count| {
        Ruleset::new(Pack::new().damage_types(named(count, DamageType::new())))
    });
}

#[test]
fn counts_within_an_entry() {
    for (limit, pack) in [
        (
            limits::HITS as usize,
            "skills.a = { effect = 'physical', hits = N }",
        ),
        (
            limits::SKILLS_PER_TURN,
            "skills.a = { effect = 'heal', uses_per_turn = N }",
        ),
        (
            limits::SKILLS_PER_TURN,
            "skills.a = { effect = 'heal', turn_fraction = N }",
        ),
        (limits::HISTORY, "rules.history = N"),
        (
            limits::DICE as usize,
            "skills.a = { effect = 'heal', amount = 'Nd6' }",
        ),
        (
            limits::DIE_SIDES as usize,
            "skills.a = { effect = 'heal', amount = '1dN' }",
        ),
        (
            limits::ROSTER,
            "actors.a.stats.max_hp = 1\nparty = { members = ['a'], max_roster = N }",
        ),
    ] {
        assert_number_edge(limit, pack);
    }
}

#[test]
fn balance_tests() {
    let teams = "teams = [{ id = 'x', members = ['a'] }, { id = 'y', members = ['a'] }]";
    for (limit, key) in [
        (limits::TEST_BATTLES as usize, "battles = N"),
        (limits::PLAYOUTS as usize, "ai.x = 'search:N'"),
    ] {
        let pack = format!("{teams}\n[tests.e]\nwin_rate.min = 1\n{key}");
        assert_number_edge(limit, &encounter(&pack));
    }
}

#[test]
fn derived_stats_and_curves() {
    for (limit, entry) in [
        (limits::STAT_RULES, "stats.sN.max = 9\n"),
        (limits::CURVES, "curves.cN.steps = [9]\n"),
    ] {
        assert_edge(limit, |count| {
            let entries = (0..count).map(|index| entry.replace('N', &index.to_string()));
            Ruleset::from_toml(String::from_iter(entries))
        });
    }
}

#[test]
fn sides_of_a_map() {
    let teams = "teams = [{ id = 'x', members = [{ actor = 'a', at = [0, 0] }] },
                          { id = 'y', members = [{ actor = 'a', at = [1, 1] }] }]";
    let load = |width: usize, height: usize| {
        let rows = (".".repeat(width) + "\n").repeat(height);
        Ruleset::from_toml(encounter(&format!("{teams}\nmap = '''{rows}'''")))
    };
    assert_edge(limits::MAP_SIDE, |width| load(width, 2));
    assert_edge(limits::MAP_SIDE, |height| load(2, height));
}

#[test]
fn depth_of_loot() {
    assert_edge(limits::LOOT_DEPTH, |depth| {
        let tables = (1..depth).map(|n| format!("loot.t{n}.drops = [{{ loot = 't{}' }}]\n", n + 1));
        Ruleset::from_toml(format!(
            "{}loot.t{depth}.drops = [{{}}]",
            String::from_iter(tables)
        ))
    });
}

#[test]
fn length_of_a_template() {
    assert_edge(limits::TEMPLATE_LENGTH, |length| {
        Ruleset::from_toml(format!("text.missed = '{}'", "é".repeat(length)))
    });
}

#[test]
fn nesting() {
    // The pack and its `meta` are the first two levels.
    let lists = |depth: usize| format!("{}0{}", "[".repeat(depth - 2), "]".repeat(depth - 2));
    assert_edge(limits::NESTING, |depth| {
        Ruleset::from_toml(format!("meta.a = {}", lists(depth)))
    });
    assert_edge(limits::NESTING, |depth| {
        Ruleset::from_json(format!(r#"{{"meta":{{"a":{}}}}}"#, lists(depth)))
    });
}

#[test]
fn nesting_far_past_the_limit_does_not_overflow_the_stack() {
    let (lists, keys) = ("[".repeat(20_000), "a.".repeat(20_000));
    assert!(Ruleset::from_json(format!(r#"{{"meta":{lists}"#)).is_err());
    assert!(Ruleset::from_toml(format!("meta = {lists}")).is_err());
    assert!(Ruleset::from_toml(format!("meta.{keys}a = 1")).is_err());
    assert!(Ruleset::from_toml(format!("[meta.{keys}a]")).is_err());
    assert!(Ruleset::compile(&Source::new().set(&format!("meta.{keys}a=1"))).is_err());
}

#[test]
fn bytes_over_all_files() {
    let source = Source::new().file("a.toml", " ").unwrap();
    let error = source
        .file("b.toml", vec![0; limits::PACK_BYTES])
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "error: b.toml: a pack's files may hold 32 MiB in all"
    );
}

#[test]
fn errors_past_the_limit_are_counted() {
    let error = Ruleset::new(Pack::new().statuses(named(limits::DIAGNOSTICS + 1, Status::new())))
        .unwrap_err();
    assert_eq!(
        (error.diagnostics().len(), error.unlisted()),
        (limits::DIAGNOSTICS, 1)
    );
}

#[test]
fn a_hit_past_the_largest_amount_counts_as_that() {
    let damage = |resistance: i32| {
        let pack = format!(
            "skills.crush = {{ effect = 'physical', power = {} }}
             actors.hero = {{ stats.max_hp = 1, skills = ['crush'] }}
             actors.foe.stats = {{ max_hp = 1, res_physical = {resistance} }}",
            limits::STAT
        );
        Fight::new("hero vs foe", &pack)
            .act("hero crush foe")
            .amounts()[0]
    };
    assert_eq!(damage(-99_899), limits::AMOUNT - 10_000_000);
    assert_eq!(
        [damage(-99_901), damage(-limits::STAT)],
        [limits::AMOUNT; 2]
    );
}
