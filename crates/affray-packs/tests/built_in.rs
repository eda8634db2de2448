//! The built-in packs load cleanly, and play as their comments say.

use std::collections::BTreeSet;
use std::path::Path;

use affray::campaign::{Campaign, PartyCommand};
use affray::pack::Goods;
use affray::{Battle, Command, Event, EventKind, Ruleset, Setup};

fn load(name: &str) -> Ruleset {
    Ruleset::compile(&affray_packs::source(name).unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

/// The party's wins and the mean rounds, over 1,000 battles.
fn thousand_battles(rules: &Ruleset, encounter: &str) -> (u32, u32) {
    let setup = Setup::encounter(rules, encounter).unwrap();
    let (mut wins, mut rounds) = (0, 0);
    for seed in 0..1000 {
        let mut battle = setup.start(seed, &mut ());
        let outcome = battle.play_out(&mut ());
        wins += u32::from(outcome.winner == Some(battle.team("party").unwrap().handle()));
        rounds += outcome.rounds;
    }
    (wins, rounds / 1000)
}

#[test]
fn every_pack_loads_without_a_warning() {
    for name in affray_packs::names() {
        assert_eq!(load(name).warnings(), [], "{name}");
    }
}

#[test]
fn every_file_of_every_folder_is_embedded() {
    let packs = Path::new(env!("CARGO_MANIFEST_DIR")).join("packs");
    for folder in packs.read_dir().unwrap().map(Result::unwrap) {
        let on_disk = Ruleset::load(folder.path()).unwrap();
        assert_eq!(
            load(folder.file_name().to_str().unwrap()).pack(),
            on_disk.pack()
        );
    }
}

#[test]
fn an_unknown_name_gives_no_pack() {
    assert!(affray_packs::source("baroque").is_none());
}

#[test]
fn the_party_beats_the_dragon_55_to_70_percent_of_the_time_in_8_to_14_rounds() {
    let (wins, rounds) = thousand_battles(&load("classic"), "dragon");
    assert!((550..=700).contains(&wins), "{wins} wins");
    assert!((8..=14).contains(&rounds), "{rounds} rounds");
}

#[test]
fn the_classic_encounters_get_harder() {
    let rules = load("classic");
    let wins = ["marsh", "bridge", "mine", "dragon"].map(|id| thousand_battles(&rules, id).0);
    assert!(
        wins.is_sorted_by(|easier, harder| easier > harder),
        "{wins:?}"
    );
}

/// All that happens in 20 battles of each encounter.
fn sampled_events(rules: &Ruleset) -> Vec<Event> {
    let mut events = Vec::new();
    for encounter in rules.pack().encounters.keys() {
        for seed in 0..20 {
            let mut battle = Battle::start(rules, encounter, seed, &mut events).unwrap();
            battle.play_out(&mut events);
        }
    }
    events
}

/// The skills and items that those battles never see used.
fn unused_skills(rules: &Ruleset) -> BTreeSet<&str> {
    let ids = rules.pack().skills.keys().chain(rules.pack().items.keys());
    let mut unused: BTreeSet<_> = ids.map(String::as_str).collect();
    for event in sampled_events(rules) {
        if let EventKind::SkillUsed { skill, .. } | EventKind::ItemUsed { item: skill, .. } =
            event.kind
        {
            unused.remove(rules.skill(skill).unwrap().id);
        }
    }
    unused
}

#[test]
fn the_ai_uses_every_classic_skill() {
    assert_eq!(unused_skills(&load("classic")), BTreeSet::new());
}

#[test]
fn the_ai_uses_every_skirmish_skill() {
    assert_eq!(unused_skills(&load("skirmish")), BTreeSet::new());
}

#[test]
fn every_team_wins_at_least_a_tenth_of_each_skirmish_and_none_drags_on() {
    let rules = load("skirmish");
    for encounter in rules.pack().encounters.keys() {
        let setup = Setup::encounter(&rules, encounter).unwrap();
        let mut wins = vec![0; rules.pack().encounters[encounter].teams.len()];
        for seed in 0..200 {
            let outcome = setup.start(seed, &mut ()).play_out(&mut ());
            assert!(outcome.rounds <= 30, "{encounter}, seed {seed}");
            if let Some(team) = outcome.winner {
                wins[team.index()] += 1;
            }
        }
        assert!(wins.iter().all(|&won| won >= 20), "{encounter}: {wins:?}");
    }
}

#[test]
fn the_dragon_enters_her_second_phase_once_and_only_then_is_frenzied() {
    let rules = load("classic");
    let mut frenzies = 0;
    for seed in 0..50 {
        let mut events = Vec::new();
        let mut battle = Battle::start(&rules, "dragon", seed, &mut events).unwrap();
        battle.play_out(&mut events);
        let mut phase = 1;
        for event in events {
            match event.kind {
                EventKind::StatusApplied { status, .. }
                    if rules.status(status).unwrap().id == "molten" =>
                {
                    phase += 1
                }
                EventKind::SkillUsed { skill, .. }
                    if rules.skill(skill).unwrap().id == "frenzy" =>
                {
                    assert_eq!(phase, 2, "seed {seed}");
                    frenzies += 1;
                }
                _ => {}
            }
        }
    }
    assert!(frenzies >= 50, "{frenzies}");
}

#[test]
fn the_ai_uses_every_dungeon_skill_and_item() {
    assert_eq!(unused_skills(&load("dungeon")), BTreeSet::new());
}

#[test]
fn the_dungeon_shows_every_instinct() {
    let events = sampled_events(&load("dungeon"));
    for name in ["ambushed", "fled", "help_called", "joined", "waited"] {
        assert!(
            events.iter().any(|event| event.kind.name() == name),
            "{name}"
        );
    }
}

#[test]
fn the_dungeon_gets_harder_and_every_fight_can_go_either_way() {
    let rules = load("dungeon");
    let results =
        ["nest", "sluice", "casting_floor", "belfry"].map(|id| thousand_battles(&rules, id));
    assert!(
        results.is_sorted_by(|easier, harder| easier.0 > harder.0),
        "{results:?}"
    );
    for (wins, rounds) in results {
        assert!((500..1000).contains(&wins) && rounds <= 14, "{results:?}");
    }
}

#[test]
fn the_dungeon_is_unscaled_for_its_own_heroes() {
    let battle = Battle::start(&load("dungeon"), "belfry", 0, &mut ()).unwrap();
    assert_eq!(battle.team("enemy").unwrap().scaling_percent(), 100);
}

#[test]
fn the_ai_uses_all_of_catcher_but_what_is_for_between_battles() {
    assert_eq!(
        unused_skills(&load("catcher")),
        BTreeSet::from(["chimney_pot", "cold_tea", "dock_leaf"])
    );
}

#[test]
fn catcher_begins_safely_and_no_fight_is_hopeless_or_long() {
    let rules = load("catcher");
    for encounter in rules.pack().encounters.keys() {
        let (wins, rounds) = thousand_battles(&rules, encounter);
        let expected = if encounter == "lane" {
            990..=1000
        } else {
            350..=995
        };
        assert!(
            expected.contains(&wins) && rounds <= 30,
            "{encounter}: {wins} wins, {rounds} rounds"
        );
    }
}

#[test]
fn each_catcher_evolution_comes_on_its_own_terms() {
    let mut campaign = Campaign::new(&load("catcher"), 0);
    let mut after = |command: PartyCommand, id: &str| {
        campaign.apply(command).unwrap();
        campaign.member(id).unwrap().species().to_owned()
    };
    let add = |id: &str| PartyCommand::add_member(id, false);
    let train = |id: &str| PartyCommand::give_xp(id, 300);
    assert_eq!(after(train("pip"), "pip"), "boiler_newt");

    after(add("sock_moth"), "sock_moth");
    assert_eq!(after(train("sock_moth"), "sock_moth"), "sock_moth");
    after(add("thimble_crab"), "thimble_crab");
    after(add("cobble_snail"), "cobble_snail");
    assert_eq!(after(train("sock_moth"), "sock_moth"), "quilt_moth");

    assert_eq!(after(train("thimble_crab"), "thimble_crab"), "thimble_crab");
    assert_eq!(
        after(PartyCommand::evolve("thimble_crab", None), "thimble_crab"),
        "bucket_crab"
    );

    let mut pot = Goods::default();
    pot.items.insert("chimney_pot".into(), 1);
    assert_eq!(
        after(PartyCommand::give(pot), "cobble_snail"),
        "cobble_snail"
    );
    assert_eq!(
        after(PartyCommand::evolve("cobble_snail", None), "cobble_snail"),
        "chimney_snail"
    );
}

#[test]
fn a_party_that_rests_between_fights_can_win_them_all_and_grows_on_the_way() {
    for (pack, currency, route) in [
        ("classic", "crowns", ["marsh", "bridge", "mine", "dragon"]),
        (
            "dungeon",
            "scrap",
            ["nest", "sluice", "casting_floor", "belfry"],
        ),
        (
            "skirmish",
            "salvage",
            ["flats", "customs_house", "night_tide", "arrest"],
        ),
    ] {
        let rules = load(pack);
        let levels =
            |campaign: &Campaign| campaign.members().map(|member| member.level()).sum::<i32>();
        let clears = |seed| {
            let mut campaign = Campaign::new(&rules, seed);
            route
                .iter()
                .all(|encounter| wins(&mut campaign, encounter))
                .then_some(campaign)
        };
        let victors = (0..40).find_map(clears).expect(pack);
        assert!(
            levels(&victors) > levels(&Campaign::new(&rules, 0)),
            "{pack}"
        );
        assert!(victors.currency(currency) > 0, "{pack}");
    }
}

/// Rests, and leaves one battle to the AI.
fn wins(campaign: &mut Campaign, encounter: &str) -> bool {
    campaign.apply(PartyCommand::rest(None)).unwrap();
    let mut events = campaign
        .apply(PartyCommand::start_battle(encounter))
        .unwrap();
    let party = campaign.team().unwrap().id().to_owned();
    while let Some(actor) = campaign.battle().and_then(Battle::waiting_for) {
        events = campaign.apply(Command::auto(actor.id())).unwrap();
    }
    events
        .iter()
        .any(|event| serde_json::json!(event)["winner"] == party)
}
