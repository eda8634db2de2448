//! Checks a pack's balance tests. Playing them is the lab's business.

use crate::limits;
use crate::pack::{At, BalanceTest, Between, Encounter, Pack, Stop, Team, stem_of};
use crate::ruleset::Rules;
use crate::ruleset::check::{Checker, SOME_TURNS};

pub(crate) fn check(
    id: &str,
    test: &BalanceTest,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) {
    let encounters = match &test.route {
        Some(route) => of_route(route, test, at, pack, checker),
        None => encounters(id, test, at, pack, checker),
    };
    let is_of_route = test.route.is_some();
    let for_routes = [
        ("stop", test.stop.is_some()),
        ("reached", test.reached.is_some()),
        ("mean_level", test.mean_level.is_some()),
        ("goods", !test.goods.is_empty()),
        ("short_of_gold", test.short_of_gold.is_some()),
        ("grinding", test.grinding.is_some()),
    ];
    let for_fights = [
        ("encounter", test.encounter.is_some()),
        ("encounters", !test.encounters.is_empty()),
        ("team", test.team.is_some()),
        ("draw_rate", test.draw_rate.is_some()),
        ("within_rounds", test.within_rounds.is_some()),
        ("mean_rounds", test.mean_rounds.is_some()),
        ("survival", !test.survival.is_empty()),
        ("uses", !test.uses.is_empty()),
    ];
    checker.all_need(at, &for_routes, is_of_route, "a `route`");
    checker.all_need(at, &for_fights, !is_of_route, "a test with no `route`");
    checker.number(at.key("level"), test.level, 1..=limits::LEVEL);
    if test.party != ["pack"] {
        checker.find_all(at.key("party"), "actor", &test.party, &rules.actors);
    }
    // Overrides may bring teams, actors and skills of their own.
    if !encounters.is_empty() && test.set.is_empty() {
        check_names(test, &encounters, at, pack, rules, checker);
    }
    checker.number(at.key("battles"), test.battles, 1..=limits::TEST_BATTLES);
    checker.number(at.key("seed"), test.seed, 0..=i32::MAX);
    checker.number(at.key("within_rounds"), test.within_rounds, SOME_TURNS);
    let mut expects_something = test.within_rounds.is_some();
    let mut check = |at: At, between: &Between, is_percent: bool, checker: &mut Checker| {
        expects_something = true;
        match is_percent {
            true => check_percents(between, at, checker),
            false => check_between(between, limits::STAT.into(), at, checker),
        }
    };
    for (key, between, is_percent) in [
        ("win_rate", &test.win_rate, true),
        ("draw_rate", &test.draw_rate, true),
        ("hp_left", &test.hp_left, true),
        ("reached", &test.reached, true),
        ("short_of_gold", &test.short_of_gold, true),
        ("mean_rounds", &test.mean_rounds, false),
        ("mean_level", &test.mean_level, false),
        ("grinding", &test.grinding, false),
    ] {
        if let Some(between) = between {
            check(at.key(key), between, is_percent, checker);
        }
    }
    for (key, by_id, is_percent) in [
        ("survival", &test.survival, true),
        ("goods", &test.goods, false),
        ("uses", &test.uses, false),
    ] {
        for (id, between) in by_id {
            check(at.key(key).key(id), between, is_percent, checker);
        }
    }
    for id in test.goods.keys().filter(|id| !rules.is_good(id)) {
        checker.unknown(
            at.key("goods").key(id),
            "currency, item or equipment",
            id,
            rules.good_ids(),
        );
    }
    if !expects_something {
        checker.error(at, || {
            "this test expects nothing; give it a key such as `win_rate = [55, 70]`".into()
        });
    }
}

fn of_route<'p>(
    id: &str,
    test: &BalanceTest,
    at: At,
    pack: &'p Pack,
    checker: &mut Checker,
) -> Vec<&'p Encounter> {
    let Some(route) = checker.entry(at.key("route"), "route", id, &pack.routes) else {
        return Vec::new();
    };
    if let Some(wanted) = &test.stop {
        let labels = || route.stops.iter().map(Stop::label);
        match labels().filter(|label| label == wanted).count() {
            0 => checker.unknown(at.key("stop"), "stop", wanted, labels()),
            1 => {}
            count => checker.error(at.key("stop"), || {
                format!("{count} stops of `{id}` are called `{wanted}`; give this one an `id`")
            }),
        }
    }
    let roamed = route
        .stops
        .iter()
        .filter_map(|stop| pack.places.get(stop.roam.as_ref()?));
    let fought = (route.stops.iter().flat_map(|stop| &stop.fight))
        .chain(roamed.flat_map(|place| place.encounters.keys()));
    fought.filter_map(|id| pack.encounters.get(id)).collect()
}

fn encounters<'p>(
    id: &str,
    test: &BalanceTest,
    at: At,
    pack: &'p Pack,
    checker: &mut Checker,
) -> Vec<&'p Encounter> {
    if test.encounter.is_some() && !test.encounters.is_empty() {
        checker.error(at.key("encounters"), || {
            "give `encounter` or `encounters`, not both".into()
        });
    }
    if test.encounter.is_none() && test.encounters.is_empty() && !pack.encounters.contains_key(id) {
        checker.error(at, || {
            format!("no encounter is called `{id}`, so this test needs an `encounter`")
        });
        return Vec::new();
    }
    let listed = checker.list(at.key("encounters"), test.encounters.iter().enumerate());
    let mut find = |at: At, id: &str| checker.entry(at, "encounter", id, &pack.encounters);
    if test.encounters.is_empty() {
        return Vec::from_iter(find(
            at.key("encounter"),
            test.encounter.as_deref().unwrap_or(id),
        ));
    }
    listed
        .filter_map(|(index, id)| find(at.key("encounters").index(index), id))
        .collect()
}

fn check_names(
    test: &BalanceTest,
    encounters: &[&Encounter],
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) {
    let teams = || encounters.iter().flat_map(|encounter| &encounter.teams);
    let team_ids = || teams().filter_map(|team| team.id.as_deref());
    let mut check_team = |at: At, id: &str| {
        if team_ids().all(|known| known != id) {
            checker.unknown(at, "team", id, team_ids());
        }
    };
    test.team
        .iter()
        .for_each(|id| check_team(at.key("team"), id));
    test.ai
        .keys()
        .for_each(|id| check_team(at.key("ai").key(id), id));

    let members = || teams().flat_map(Team::everyone);
    for id in test.survival.keys() {
        let stem = stem_of(id);
        let chosen = || members().filter_map(|member| member.id.as_deref());
        if !pack.actors.contains_key(stem) && chosen().all(|known| known != stem) {
            let known = pack.actors.keys().map(String::as_str).chain(chosen());
            checker.unknown(at.key("survival").key(id), "actor", stem, known);
        }
    }
    for id in test.uses.keys().filter(|&id| !pack.items.contains_key(id)) {
        checker.find(at.key("uses").key(id), "skill", id, &rules.skills);
    }
}

fn check_percents(between: &Between, at: At, checker: &mut Checker) {
    check_between(between, 100.0, at, checker);
    // As a percent, the least that was asked for is so little that the test could hardly fail.
    if let Some(fraction) = between.min.filter(|&min| min > 0.0 && min < 1.0)
        && between.max.is_none_or(|max| max <= 1.0)
    {
        checker.warn(at, || {
            let meant = (fraction * 1e4).round() / 100.0;
            format!(
                "this is a percent, so {fraction} means {fraction}%; for {meant}% write {meant}"
            )
        });
    }
}

fn check_between(between: &Between, most: f64, at: At, checker: &mut Checker) {
    for end in [between.min, between.max].into_iter().flatten() {
        checker.decimal(at, end, 0.0..=most);
    }
    match (between.min, between.max) {
        (None, None) => checker.error(at, || "give `min`, `max` or both".into()),
        (Some(min), Some(max)) if min > max => {
            checker.error(at, || format!("the least, {min}, is above the most, {max}"))
        }
        _ => {}
    }
}
