//! Checks a pack's places and routes. Playing them is the lab's business.

use super::{party, rewards};
use crate::limits;
use crate::pack::{At, Pack, Route, RoutePlace, Stop};
use crate::ruleset::Rules;
use crate::ruleset::check::{ANY_AMOUNT, Checker};

pub(crate) fn check_place(
    place: &RoutePlace,
    at: At,
    pack: &Pack,
    rules: &Rules,
    checker: &mut Checker,
) {
    let at_encounters = at.key("encounters");
    for (id, &weight) in checker.list(at_encounters, place.encounters.iter()) {
        checker.entry(at_encounters.key(id), "encounter", id, &pack.encounters);
        checker.within(at_encounters.key(id), weight, 1..=limits::ROUTE_WEIGHT);
    }
    checker.number(at.key("steps"), place.steps, 1..=limits::ROUTE_WEIGHT);
    checker.number(at.key("inn"), place.inn, ANY_AMOUNT);

    let at_shop = at.key("shop");
    for (id, &price) in &place.shop {
        checker.within(at_shop.key(id), price, ANY_AMOUNT);
        match [pack.items.contains_key(id), pack.equipment.contains_key(id)] {
            [false, false] => {
                let known = pack.items.keys().chain(pack.equipment.keys());
                checker.unknown(
                    at_shop.key(id),
                    "item or equipment",
                    id,
                    known.map(String::as_str),
                );
            }
            [true, true] => checker.error(at_shop.key(id), || {
                format!("both an item and a piece of equipment are called `{id}`; rename one")
            }),
            _ => {}
        }
    }
    let charges = place
        .shop
        .values()
        .chain(&place.inn)
        .any(|&price| price > 0);
    match (&place.currency, pack.currencies.len()) {
        (Some(id), _) => _ = checker.find(at.key("currency"), "currency", id, &rules.currencies),
        (None, 0) if charges => checker.error(at, || {
            "this place has prices, and the pack no money; add some, such as `currencies.gold = {}`".into()
        }),
        (None, 2..) if charges => checker.error(at.key("currency"), || {
            "the pack has several currencies, so say which is paid here".into()
        }),
        _ => {}
    }
}

pub(crate) fn check(route: &Route, at: At, pack: &Pack, rules: &Rules, checker: &mut Checker) {
    checker.percent(at.key("heal_below"), route.heal_below);
    checker.number(at.key("retries"), route.retries, 0..=limits::RETRIES);
    checker.number(at.key("grind"), route.grind, 0..=limits::RETRIES);
    let at_stock = at.key("stock");
    for (id, &count) in &route.stock {
        checker.find(at_stock.key(id), "item", id, &rules.items);
        checker.within(at_stock.key(id), count, ANY_AMOUNT);
    }

    let at_stops = at.key("stops");
    for (index, stop) in checker.list(at_stops, route.stops.iter().enumerate()) {
        check_stop(stop, at_stops.index(index), pack, rules, checker);
    }
    if route
        .stops
        .iter()
        .all(|stop| stop.fight.is_none() && stop.roam.is_none())
    {
        checker.error(at_stops, || {
            "a route needs a stop with a `fight`, or one to `roam`".into()
        });
    }
}

fn check_stop(stop: &Stop, at: At, pack: &Pack, rules: &Rules, checker: &mut Checker) {
    let kinds = [
        stop.fight.is_some(),
        stop.roam.is_some(),
        stop.visit.is_some(),
        stop.rest == Some(true),
        stop.gift.is_some(),
        stop.join.is_some(),
    ];
    if kinds.into_iter().filter(|&is_given| is_given).count() != 1 {
        checker.error(at, || {
            "give exactly one of `fight`, `roam`, `visit`, `rest = true`, `gift` and `join`".into()
        });
    }
    stop.id.iter().for_each(|id| checker.id(at.key("id"), id));
    if let Some(id) = &stop.fight {
        checker.entry(at.key("fight"), "encounter", id, &pack.encounters);
    }
    for (key, length, most) in [
        ("fights", stop.fights, limits::ROAMED_FIGHTS),
        ("steps", stop.steps, limits::STAT),
    ] {
        checker.needs(at.key(key), length.is_some(), stop.roam.is_some(), "`roam`");
        checker.number(at.key(key), length, 1..=most);
    }

    if let Some(id) = &stop.roam
        && let Some(place) = checker.entry(at.key("roam"), "place", id, &pack.places)
    {
        if place.encounters.is_empty() {
            checker.error(at.key("roam"), || format!("`{id}` has no `encounters`"));
        }
        if stop.fights.is_some() == stop.steps.is_some() {
            checker.error(at, || {
                "give `fights` or `steps`, to say how long it roams".into()
            });
        }
        let fights = stop.steps.unwrap_or(0) / place.mean_steps().max(1);
        if fights > limits::ROAMED_FIGHTS.into() {
            checker.error(at.key("steps"), || {
                format!(
                    "this comes to {fights} fights, and a stop may have {}",
                    limits::ROAMED_FIGHTS
                )
            });
        }
    }
    if let Some(id) = &stop.visit
        && let Some(place) = checker.entry(at.key("visit"), "place", id, &pack.places)
        && place.shop.is_empty()
        && place.inn.is_none()
    {
        checker.error(at.key("visit"), || {
            format!("`{id}` has no `shop` and no `inn`")
        });
    }
    if let Some(gift) = &stop.gift {
        rewards::goods(gift, at.key("gift"), rules, checker);
    }
    if let Some(member) = &stop.join {
        party::member(member, at.key("join"), pack, rules, checker);
    }
}
