//! A long ledger.

use affray_chores::Role;
use serde_json::{Value, json};

use crate::support::*;

fn page(home: &mut Home, query: Value) -> Value {
    let query = serde_json::from_value(query).unwrap();
    json!(
        home.household
            .ledger(system(home.now), Role::GameMaster, &query)
            .unwrap()
    )
}

#[test]
fn every_entry_is_on_one_page_and_the_other_views_stay_short() {
    let mut home = Home::new();
    let entry = |id: i64| {
        let (status, kind) = (
            ["settled", "pending"][id as usize % 2],
            if id < 10 { "prize" } else { "quest" },
        );
        json!({ "id": id, "hero": if id % 5 == 0 { BO } else { ASH }, "kind": kind, "source": format!("{kind}:1"), "status": status })
    };
    let export = with(
        home.export(),
        json!({ "entries": Vec::from_iter((1..=510).map(entry)) }),
    );
    home.import(export.to_string()).unwrap();

    for (query, expected) in [
        (
            json!({}),
            Vec::from_iter((1..=510).rev().filter(|id| id % 2 == 0)),
        ),
        (
            json!({ "pending": true }),
            Vec::from_iter((1..=510).step_by(2)),
        ),
        (
            json!({ "pending": true, "hero": BO }),
            Vec::from_iter((5..=510).step_by(10)),
        ),
    ] {
        let first = page(&mut home, query.clone());
        assert_eq!(first["count"], expected.len());
        let pages = (1..=number(&first["pages"]))
            .map(|number| page(&mut home, with(query.clone(), json!({ "page": number }))));
        let ids = pages.flat_map(|page| {
            Vec::from_iter(
                list(&page["entries"])
                    .iter()
                    .map(|entry| number(&entry["id"])),
            )
        });
        assert_eq!(Vec::from_iter(ids), expected);
    }
    has!(page(&mut home, json!({ "page": i64::MAX })), { "page": 13, "pages": 13 });

    let (master, town) = (home.master(), home.town(ASH));
    assert_eq!(
        (
            list(&master["pending"]).len(),
            number(&master["pending_count"])
        ),
        (100, 255)
    );
    has!(town, { "pending_wins": 200, "pending_prizes": 4 });
    // The latest 30 are half pending; then come 15 more wins, and the old prizes.
    assert_eq!(list(&town["entries"]).len(), 30 + 15 + 4);
}
