//! A campaign of any pack, in battle or out of it, and patrols, go on from any save.

use std::cell::RefCell;
use std::collections::BTreeSet;

use affray::campaign::{Campaign, CampaignCommand, PartyCommand, Patrols};
use affray::extension::Extensions;
use affray::pack::{Goods, Member};
use affray::replay::Timeline;
use affray::{Command, Ruleset};
use serde_json::{Value, json};

use super::battles::{answers, next_command};
use super::{assert_same_text, compile, stored, through_text};
use crate::properties::commands::pick;
use crate::properties::play::for_all_packs;
use crate::properties::values::merged;
use crate::properties::{mechanics, packs, tactics};
use crate::support::Dice;

const COMMANDS: usize = 50;

fn with_party(pack: &Value) -> Value {
    let rewards = json!({ "xp": "10 + 2d20", "currencies": { "gold": "1d9" }, "loot": "chest" });
    let keys = json!({
        "currencies": { "gold": { "max": 40 } },
        "loot": { "chest": { "drops": [{ "item": "i0" }, { "equipment": "e1" }] } },
        "statuses": { "s0": { "persistent": true }, "s2": { "persistent": true } },
        "actors": {
            "a0": { "rewards": rewards, "evolves": [{ "into": "a1", "level": 3 }] },
            "a1": { "rewards": rewards, "evolves": [{ "into": "a2", "item": "i1" }] },
            "a2": { "capture_rate": 100 },
        },
        "encounters": { packs::ENCOUNTER: { "rewards": rewards } },
        "party": {
            "max_active": 2, "max_roster": 7, "max_bench": 1, "bench_xp": 50,
            "members": ["a0", { "actor": "a1", "id": "ally" }],
            "reserves": ["a2", { "actor": "a0", "id": "spare" }],
            "goods": { "items": { "i0": 2, "i1": 2 }, "equipment": { "e0": 1, "e1": 1 } },
        },
    });
    merged(pack.clone(), keys)
}

/// Many of these are refused.
fn any_command(campaign: &Campaign, dice: &mut Dice) -> CampaignCommand {
    let member = pick(&Vec::from_iter(campaign.members()), dice).id();
    let goods = Goods::new().items([(pick(&["i0", "i1"], dice), 1)]);
    let (skill, piece) = (pick(packs::SKILLS, dice), pick(&["e0", "e1"], dice));
    if let Some(battle) = campaign.battle() {
        let awaited = battle.waiting_for().unwrap().id();
        return match dice.roll(20) {
            0 => PartyCommand::give(goods).into(),
            1 => PartyCommand::take(goods).into(),
            2 => PartyCommand::set_flag("met", dice.roll(3)).into(),
            3..5 => Command::swap(awaited, member).into(),
            5 => Command::end_battle(campaign.team().map(|team| team.id())).into(),
            6..9 => Command::capture(
                awaited,
                pick(&Vec::from_iter(battle.actors()), dice).id(),
                900,
            )
            .into(),
            _ => next_command(battle, dice).unwrap().into(),
        };
    }
    match dice.roll(19) {
        0 => PartyCommand::add_member(Member::from("a1").id("late").stats([("atk", 3)]), false),
        1 => PartyCommand::remove_member("spare"),
        2 => PartyCommand::set_active(member, dice.roll(2) == 0),
        3 => PartyCommand::rename(member, "Ōka \"the\" Bold"),
        4 => PartyCommand::rest(None),
        5 => PartyCommand::track_pp(pick(&["a0#1", "a1", "a1#1"], dice)),
        6 => PartyCommand::give_xp(member, dice.roll(90)),
        7 => PartyCommand::equip(member, piece),
        8 => PartyCommand::unequip(member, piece),
        9 => PartyCommand::teach(member, skill),
        10 => PartyCommand::evolve(member, None),
        11 => PartyCommand::configure_party(1 + dice.roll(3), 8),
        12 => return Command::apply_status(member, pick(packs::STATUSES, dice), None).into(),
        13 => return Command::use_item_on(member, "i0", member).into(),
        14 => return Command::use_skill_on(member, skill, member).into(),
        _ => PartyCommand::start_battle(packs::ENCOUNTER),
    }
    .into()
}

fn describe(campaign: &Campaign, dice: &Dice) -> String {
    let members = Vec::from_iter(campaign.members().map(|member| {
        (
            member,
            Vec::from_iter(packs::STATS.iter().map(|stat| member.stat(stat))),
        )
    }));
    let party = json!([
        members,
        campaign.goods(),
        Vec::from_iter(campaign.bestiary()),
        campaign.flag("met"),
        campaign.max_active(),
        campaign.max_roster(),
        campaign.pp("a1", "k0"),
        campaign.team()
    ]);
    format!(
        "{party} {:?}",
        campaign
            .battle()
            .map(|battle| answers(battle, dice.clone()))
    )
}

#[test]
fn a_campaign_goes_on_from_any_save() {
    let seen = RefCell::new(BTreeSet::new());
    for packs in [packs::pack(), tactics::pack()] {
        for_all_packs(2, mechanics::over(packs), |pack, seed| {
            let mut dice = Dice::on_stream(seed, 4);
            let mut unbroken = Timeline::from(Campaign::new(
                &compile(&with_party(pack), &Extensions::new()),
                seed,
            ));
            let recorded = stored(&unbroken.replay()).ruleset().unwrap();
            assert_eq!(recorded.pack(), unbroken.ruleset().pack());
            for _ in 0..COMMANDS {
                let save = unbroken.save();
                let mut loaded = Campaign::load(&recorded, &through_text(&save)).unwrap();
                assert_same_text(&describe(&loaded, &dice), &describe(&unbroken, &dice));
                assert_same_text(&loaded.save().to_json(), &save.to_json());

                let command = any_command(&unbroken, &mut dice);
                let events = unbroken.apply(command.clone());
                assert_eq!(loaded.apply(command.clone()), events, "{command:?}");
                assert_eq!(
                    loaded.state_hash(),
                    unbroken.steps().last().unwrap().hash,
                    "{command:?}"
                );
                seen.borrow_mut()
                    .extend(events.iter().flatten().map(|event| event.name()));
            }
            stored(&unbroken.replay()).verify(&recorded).unwrap();
        });
    }
    for event in [
        "captured",
        "swapped",
        "rewarded",
        "level_gained",
        "equipped",
    ] {
        assert!(
            seen.borrow().contains(event),
            "no case had a `{event}` event"
        );
    }
}

const HALLS: &str = r#"
    monster_ai = { patrol_enabled = true, patrol_step_chance = 0.6 }
    actors.rat.stats.max_hp = 5
    encounters.rats.teams = [{ id = "a", members = ["rat"] }, { id = "b", members = ["rat"] }]
    regions.hall.map = ".....\n.....\n....."
    regions.hall.patrols.east = { actor = "rat", at = [4, 0], encounter = "rats" }
    regions.hall.patrols.west = { actor = "rat", at = [0, 0], encounter = "rats" }
"#;

#[test]
fn patrols_go_on_from_any_save() {
    let rules = Ruleset::from_toml(HALLS).unwrap();
    for seed in 0..5 {
        let mut unbroken = Patrols::new(&rules, "hall", seed).unwrap();
        for tick in 0..30 {
            if tick == 20 {
                unbroken.remove("east");
            }
            let mut loaded = Patrols::load(&rules, &through_text(&unbroken.save())).unwrap();
            assert_eq!(loaded.tick([tick % 5, 2]), unbroken.tick([tick % 5, 2]));
            assert!(loaded.all().eq(unbroken.all()));
            assert_eq!(loaded.save(), unbroken.save());
        }
    }
}

#[test]
fn a_patrol_that_is_new_or_walled_in_is_at_its_origin_and_one_that_is_gone_is_named() {
    let load = |saved_on: &str, pack: &str, removed: &str| {
        let mut patrols = Patrols::new(&Ruleset::from_toml(saved_on).unwrap(), "hall", 1).unwrap();
        patrols.remove(removed);
        let loaded = Patrols::load(&Ruleset::from_toml(pack).unwrap(), &patrols.save());
        let place = |patrol: affray::campaign::PatrolView| format!("{} {:?}", patrol.id, patrol.at);
        loaded.map_or_else(
            |error| error.to_string(),
            |loaded| Vec::from_iter(loaded.all().map(place)).join(", "),
        )
    };
    let (moved, renamed) = (
        HALLS.replace("[4, 0]", "[3, 1]"),
        HALLS.replace("east", "north"),
    );
    assert_eq!(load(HALLS, &moved, ""), "east [4, 0], west [0, 0]");
    assert_eq!(
        load(HALLS, &moved.replacen(".....", "....#", 1), ""),
        "east [3, 1], west [0, 0]"
    );
    assert_eq!(
        load(HALLS, &moved.replace(".....", "...."), ""),
        "east [3, 1], west [0, 0]"
    );
    let leashed = moved.replace("patrol_step_chance = 0.6", "patrol_radius = 0");
    assert_eq!(load(HALLS, &leashed, ""), "east [3, 1], west [0, 0]");
    assert_eq!(load(HALLS, &renamed, "east"), "north [4, 0], west [0, 0]");
    assert!(load(HALLS, &renamed, "").contains("patrol `east`"));
    assert!(load(HALLS, &HALLS.replace("hall", "yard"), "").contains("`hall`"));
}
