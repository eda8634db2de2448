//! `{"pack": a pack or a built-in one's name, "save": an envelope}`. The pack may change too, as under a patch.
#![no_main]

use std::collections::HashMap;
use std::sync::LazyLock;

use affray::campaign::{Campaign, Patrols};
use affray::{Battle, Ruleset, Save, SaveKind};
use affray_fuzz::{json, play};
use serde_json::Value;

static BUILT_IN: LazyLock<HashMap<&str, Ruleset>> = LazyLock::new(|| {
    let compile = |name| Ruleset::compile(&affray_packs::source(name).unwrap()).unwrap();
    affray_packs::names()
        .map(|name| (name, compile(name)))
        .collect()
});

fn run(bytes: &[u8]) -> Option<()> {
    let Ok(mut input) = serde_json::from_slice::<Value>(bytes) else {
        return Save::from_json(bytes).ok().map(drop);
    };
    json::seal(&mut input);
    let save = Save::from_json(input["save"].as_str()?).ok()?;
    let rules = match &input["pack"] {
        Value::String(name) => BUILT_IN.get(&**name)?.clone(),
        pack => Ruleset::from_json(pack.to_string()).ok()?,
    };
    let rng = &mut play::dice(bytes);
    match save.kind() {
        SaveKind::Campaign => play::campaign(Campaign::load(&rules, &save).ok()?, rng),
        SaveKind::Patrols => play::patrols(Patrols::load(&rules, &save).ok()?, &rules, rng),
        _ => play::battle(Battle::load(&rules, &save).ok()?, rng),
    }
    Some(())
}

affray_fuzz::json_target!(|bytes| _ = run(bytes));
