//! Forgetting, the cap on skills, training, trades, and content that is made at run time.

use affray::campaign::{Campaign, CampaignCommand, CampaignEvent, PartyCommand, PartyEvent};
use affray::pack::{Definitions, EffectKind, Equipment, Goods, Member, Skill};
use affray::replay::{Replay, Timeline};
use affray::{Command, Event, EventKind, Ruleset, Save, View};
use serde_json::json;

pub const PACK: &str = r#"
    currencies.gold.max = 50
    stats.atk.name = "Attack"
    items.salve = { name = "Salve", effect = "heal", amount = 5, variance = 20 }
    equipment.collar = { slot = "neck", modifiers.def = 1 }
    skills.nip = { effect = "physical", power = 6, max_pp = 9 }
    skills.paw = { effect = "physical", power = 2 }
    skills.leap = { effect = "physical", power = 8 }
    skills.roar = { effect = "physical", power = 9 }
    skills.lick = { name = "Lick", effect = "heal", amount = 3, max_pp = 2 }
    actors.lynx = { stats = { max_hp = 50, atk = 4 }, skills = ["roar"] }
    actors.vole = { stats.max_hp = 6, skills = ["paw"], rewards.xp = 1 }
    party = { max_skills = 2, max_roster = 3, members = ["kit"], goods.currencies.gold = 10 }
    encounters.meadow.teams = [{ id = "party", members = ["kit"] }, { id = "wild", members = ["vole"] }]

    [actors.kit]
    name = "Kit"
    stats = { max_hp = 30, atk = 1, initiative = 5 }
    skills = ["nip", "paw"]
    learns = { leap = 2, lick = 3 }
    ai.rules = [{ skill = "nip" }, { skill = "paw" }]
    evolves = [{ into = "lynx", level = 9, on_request = true }]
"#;

pub fn campaign() -> Campaign {
    Campaign::new(&Ruleset::from_toml(PACK).unwrap(), 7)
}

#[track_caller]
pub fn play(campaign: &mut Campaign, command: impl Into<CampaignCommand>) -> Vec<&'static str> {
    let events = campaign.apply(command).unwrap();
    let save = Save::from_json(campaign.save().to_json()).unwrap();
    let loaded = Campaign::load(&Ruleset::from_toml(PACK).unwrap(), &save).unwrap();
    assert_eq!(loaded.state_hash(), campaign.state_hash());
    events.iter().map(CampaignEvent::name).collect()
}

#[track_caller]
fn refusal(campaign: &mut Campaign, command: PartyCommand) -> &'static str {
    let before = campaign.state_hash();
    let code = campaign.apply(command).unwrap_err().code();
    assert_eq!(campaign.state_hash(), before);
    code
}

fn skills(campaign: &Campaign, id: &str) -> [Vec<String>; 2] {
    let member = campaign.member(id).unwrap();
    [
        member.skills().map(|known| known.skill.id.into()).collect(),
        member.offered_skills().map(|own| own.id.into()).collect(),
    ]
}

#[test]
fn a_skill_past_the_cap_waits_for_an_answer() {
    let mut run = campaign();
    let events = play(&mut run, PartyCommand::give_xp("kit", 60));
    assert_eq!(
        events,
        [
            "xp_gained",
            "level_gained",
            "skill_offered",
            "level_gained",
            "skill_offered"
        ]
    );
    assert_eq!(skills(&run, "kit"), [["nip", "paw"], ["leap", "lick"]]);
    assert_eq!(
        refusal(&mut run, PartyCommand::teach("kit", "leap")),
        "too_many_skills"
    );
    assert_eq!(
        refusal(
            &mut run,
            PartyCommand::teach_instead_of("kit", "leap", "roar")
        ),
        "skill_not_known"
    );

    assert_eq!(
        play(
            &mut run,
            PartyCommand::teach_instead_of("kit", "leap", "nip")
        ),
        ["skill_forgotten", "skill_learned"]
    );
    assert_eq!(
        play(&mut run, PartyCommand::forget("kit", "lick")),
        ["skill_declined"]
    );
    play(&mut run, PartyCommand::give_xp("kit", 60));
    assert_eq!(skills(&run, "kit"), [vec!["paw", "leap"], vec![]]);

    // Its AI still names the skill that it forgot.
    play(&mut run, PartyCommand::start_battle("meadow"));
    let events = run.apply(Command::auto("kit")).unwrap();
    assert_eq!(json!(events[0])["skill"], "paw");
}

#[test]
fn a_forgotten_skill_makes_room_and_can_be_taught_again() {
    let mut run = campaign();
    play(&mut run, PartyCommand::forget("kit", "nip"));
    assert_eq!(
        play(&mut run, PartyCommand::teach("kit", "nip")),
        ["skill_learned"]
    );
    assert_eq!(
        play(&mut run, PartyCommand::teach("kit", "roar")),
        ["skill_offered"]
    );
    play(&mut run, PartyCommand::forget("kit", "paw"));
    play(&mut run, PartyCommand::teach("kit", "roar"));
    assert_eq!(skills(&run, "kit"), [vec!["nip", "roar"], vec![]]);
}

#[test]
fn one_who_joins_with_too_many_skills_keeps_the_latest() {
    let mut run = campaign();
    play(
        &mut run,
        PartyCommand::add_member(Member::from("kit").id("tom").level(5), false),
    );
    assert_eq!(skills(&run, "tom"), [vec!["leap", "lick"], vec![]]);
}

#[test]
fn training_adds_up_and_lasts_through_levels_and_evolution() {
    let mut run = campaign();
    play(
        &mut run,
        PartyCommand::change_stats("kit", [("atk", 3), ("max_hp", 5)]),
    );
    let events = run
        .apply(PartyCommand::change_stats("kit", [("atk", -1)]))
        .unwrap();
    assert_eq!(
        run.tell(&events[0]).unwrap().to_string(),
        "Kit loses 1 Attack for good (now 3)."
    );
    assert_eq!(run.member("kit").unwrap().hp(), 35);
    assert_eq!(
        refusal(&mut run, PartyCommand::change_stats("kit", [("atkk", 1)])),
        "invalid_value"
    );

    play(&mut run, PartyCommand::give_xp("kit", 1000));
    assert_eq!(
        play(&mut run, PartyCommand::evolve("kit", None)),
        ["evolved", "skill_offered"]
    );
    play(&mut run, PartyCommand::start_battle("meadow"));
    let kit = run.battle().unwrap().actor("kit").unwrap();
    assert_eq!((kit.stat("atk"), kit.max_hp()), (4 + 2, 50 + 5));
}

#[test]
fn a_trade_happens_whole_or_not_at_all() {
    let (mut run, gold) = (campaign(), |amount| {
        Goods::new().currencies([("gold", amount)])
    });
    let salves = || Goods::new().items([("salve", 2)]);
    assert_eq!(
        refusal(&mut run, PartyCommand::trade(gold(11), salves())),
        "not_enough"
    );
    play(&mut run, PartyCommand::trade(gold(4), salves()));
    assert_eq!(
        refusal(&mut run, PartyCommand::trade(salves(), gold(45))),
        "too_much"
    );
    let barter = |other: &str| {
        PartyCommand::trade_with_members(
            gold(6),
            Goods::new(),
            vec!["kit".into()],
            vec![other.into()],
        )
    };
    assert_eq!(refusal(&mut run, barter("lnyx")), "invalid_value");
    play(&mut run, barter("lynx"));
    assert_eq!(
        Vec::from_iter(run.active_members().map(|own| own.id())),
        ["lynx"]
    );
    assert_eq!(
        (run.currency("gold"), run.item("salve"), run.roster_size()),
        (0, 2, 1)
    );
}

fn loot(bonus: i64) -> PartyCommand {
    // Its id comes before every other, and it has a stat that the pack has not.
    let bite = Skill::new()
        .name("Bite")
        .effect(EffectKind::Physical)
        .amount("user.venom");
    let fang = Equipment::new()
        .slot("neck")
        .modifiers([("venom", bonus)])
        .skills(["a_bite"]);
    let bun = Skill::new().effect(EffectKind::Heal).amount("1");
    PartyCommand::define(
        Definitions::new()
            .equipment([("fang", fang)])
            .skills([("a_bite", bite)])
            .items([("bun", bun)]),
    )
}

#[test]
fn what_is_defined_is_played_saved_undone_and_replayed() {
    let mut timeline = Timeline::from(campaign());
    let commands: [CampaignCommand; 6] = [
        loot(2).into(),
        PartyCommand::give(Goods::new().equipment([("fang", 1)]).items([("bun", 1)])).into(),
        PartyCommand::equip("kit", "fang").into(),
        loot(4).into(),
        PartyCommand::start_battle("meadow").into(),
        Command::use_skill_on("kit", "a_bite", "vole").into(),
    ];
    for command in commands {
        play(&mut timeline.clone().into_inner(), command.clone());
        timeline.apply(command).unwrap();
    }
    assert_eq!(
        timeline.battle().unwrap().actor("vole").unwrap().hp(),
        6 - 4
    );
    for replay in [
        timeline.replay(),
        Timeline::from(timeline.clone().into_inner()).replay(),
    ] {
        let replay = Replay::load(&replay.save()).unwrap();
        assert!(
            replay
                .ruleset()
                .unwrap()
                .pack()
                .equipment
                .keys()
                .eq(["collar"])
        );
        replay.verify(&replay.ruleset().unwrap()).unwrap();
    }
    while timeline.undo().is_some() {}
    assert_eq!(timeline.ruleset().definitions(), None);
}

#[test]
fn a_definition_is_checked_and_goes_only_when_nothing_needs_it() {
    let mut run = campaign();
    let piece = |id: &str, piece: Equipment| {
        PartyCommand::define(Definitions::new().equipment([(id, piece)]))
    };
    assert_eq!(
        refusal(&mut run, piece("collar", Equipment::new())),
        "in_pack"
    );
    let message = run
        .apply(piece("ring", Equipment::new().skills(["nipp"])))
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("equipment.ring.skills") && message.contains("did you mean `nip`"),
        "{message}"
    );
    assert_eq!(
        refusal(&mut run, PartyCommand::undefine(["collar"])),
        "not_defined"
    );

    let fang = || Goods::new().equipment([("fang", 1)]);
    play(&mut run, loot(2));
    play(&mut run, PartyCommand::give(fang()));
    play(
        &mut run,
        PartyCommand::teach_instead_of("kit", "a_bite", "paw"),
    );
    assert_eq!(
        refusal(&mut run, PartyCommand::undefine(["fang"])),
        "in_use"
    );
    play(&mut run, PartyCommand::take(fang()));
    assert_eq!(
        refusal(&mut run, PartyCommand::undefine(["fang", "a_bite"])),
        "in_use"
    );
    play(&mut run, PartyCommand::forget("kit", "a_bite"));
    play(&mut run, PartyCommand::undefine(["fang", "a_bite", "bun"]));
    assert_eq!(run.ruleset().definitions(), None);
}

#[test]
fn a_reactor_can_make_loot_and_hand_it_out_and_a_watcher_sees_each_moment() {
    let mut run = campaign();
    run.add_reactor(|event, transaction| {
        if let CampaignEvent::Party(PartyEvent::Rewarded { .. }) = event {
            transaction.apply(loot(1))?;
            transaction.apply(PartyCommand::give(Goods::new().equipment([("fang", 1)])))?;
        }
        Ok(())
    });
    run.apply(PartyCommand::start_battle("meadow")).unwrap();
    let mut seen = Vec::new();
    let mut watcher = |event: Event, battle: View| {
        if matches!(
            event.kind,
            EventKind::SkillUsed { .. } | EventKind::Downed { .. }
        ) {
            seen.push(battle.actor("vole").unwrap().hp());
        }
    };
    run.apply_watched(Command::auto("kit"), &mut watcher)
        .unwrap();
    assert_eq!(seen, [6, 0]);
    assert_eq!(run.goods().equipment["fang"], 1);
}
