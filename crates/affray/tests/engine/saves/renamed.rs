//! Saves from before a pack changed its ids.

use affray::campaign::{Campaign, CampaignCommand};
use affray::{Ruleset, Save};
use serde_json::json;

/// Each id that changes begins with `$`. `fire` is also a damage type, a team and a flag, which keep that name.
const PACK: &str = r#"
    currencies.$gold = {}
    damage_types.fire = {}
    statuses.$burn = { duration = 9, persistent = true, modifiers.$grit = 1 }
    skills.$fire = { effect = "magical", damage_type = "fire", power = 2, applies = ["$burn"], max_pp = 5, cooldown = 2, cost.$mana = 1 }
    skills.$slash = { effect = "physical", power = 1, cost.uses = 1 }
    skills.$nod = { effect = "buff", applies = ["$burn"] }
    items.$salve = { effect = "heal", amount = 2 }
    abilities.$spite.triggers = [{ on = "hit_taken", per_round = 1, effect = "physical", amount = 1 }]
    equipment.$sword = { resources.uses.max = 5, skills = ["$slash"], triggers = [{ on = "hit_dealt", per_round = 1, effect = "heal", amount = 1, to = "self" }] }
    actors.$imp = { stats = { max_hp = 90, $grit = 1 }, resources.$mana.max = 6, skills = ["$fire"], abilities = ["$spite"] }
    party = { members = [{ actor = "$imp", id = "pip", equipment = ["$sword"] }], goods = { currencies.$gold = 3, items.$salve = 2, equipment.$sword = 1 } }
    [encounters.pit]
    triggers = [{ on = "round_end", when = "user.has($burn)", effect = "physical", amount = 1 }]
    teams = [{ id = "party", members = ["$imp"] }, { id = "fire", secret = true, members = [{ actor = "$imp", id = "foe", immune_to = ["$burn"] }] }]
"#;
const RENAMED: &str = r#"
    [renamed]
    actors.imp = "new_imp"
    skills = { fire = "blaze", blaze = "new_fire", slash = "new_slash", nod = "new_nod" }
    items.salve = "new_salve"
    equipment.sword = "new_sword"
    abilities.spite = "new_spite"
    statuses.burn = "new_burn"
    currencies.gold = "new_gold"
    stats.grit = "new_grit"
    resources.mana = "new_mana"
"#;
const SCRIPT: &str = r#"
    {"command":"set_flag","name":"fire","value":1}
    {"command":"teach","actor":"pip","skill":"$nod"}
    {"command":"change_stats","actor":"pip","stats":{"$grit":2}}
    {"command":"define","definitions":{"equipment":{"ring":{"skills":["$nod"],"abilities":["$spite"]}}}}
    {"command":"define","definitions":{"skills":{"zap":{"effect":"physical","tags":["grit"],"power":"user.$grit + floor($grit) + max_$mana - target.$mana"}}}}
    {"command":"track_pp","actor":"foe"}
    {"command":"start_battle","encounter":"pit"}
    {"command":"use_skill","actor":"foe","skill":"$fire","target":"pip"}
    {"command":"use_skill","actor":"pip","skill":"$slash","target":"foe"}
    {"command":"end_battle"}
    {"command":"unequip","actor":"pip","equipment":"$sword"}
    {"command":"forget","actor":"pip","skill":"$fire"}
"#;

#[test]
fn a_save_opens_as_if_it_had_been_played_with_the_new_ids() {
    let rules = [PACK.replace('$', ""), PACK.replace('$', "new_") + RENAMED]
        .map(|text| Ruleset::from_toml(text).unwrap());
    let mut runs = rules.each_ref().map(|rules| Campaign::new(rules, 7));
    for line in SCRIPT.trim().lines() {
        for (run, prefix) in runs.iter_mut().zip(["", "new_"]) {
            run.apply(CampaignCommand::from_json(&line.replace('$', prefix)).unwrap())
                .unwrap();
        }
        let loaded = Campaign::load(
            &rules[1],
            &Save::from_json(runs[0].save().to_json()).unwrap(),
        )
        .unwrap();
        assert_eq!(loaded.save().to_json(), runs[1].save().to_json(), "{line}");
    }
}

#[test]
fn two_kinds_of_goods_that_become_one_are_added_up() {
    let old =
        Ruleset::from_toml("items = { a = {}, b = {} }\nparty.goods.items = { a = 2, b = 3 }")
            .unwrap();
    let new = Ruleset::from_toml("items.b = {}\nrenamed.items.a = 'b'").unwrap();
    let loaded = Campaign::load(&new, &Campaign::new(&old, 7).save()).unwrap();
    assert_eq!(json!(loaded.goods()), json!({ "items": { "b": 5 } }));
}

#[test]
fn a_renaming_that_is_backwards_endless_or_to_nothing_is_refused() {
    for (renamed, cause) in [
        ("salve = 'balm'", "still has the item `salve`"),
        ("a = 'b', b = 'a'", "comes to no end"),
        ("balm = 'salv'", "did you mean `salve`"),
    ] {
        let error = Ruleset::from_toml(format!(
            "items.salve = {{}}\nrenamed.items = {{ {renamed} }}"
        ))
        .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
