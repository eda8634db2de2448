//! Menus, checks and forecasts between battles.

use affray::campaign::{Campaign, PartyCommand};
use affray::pack::{Goods, Member};
use affray::{Command, Decision};
use serde_json::json;

use super::changing::{campaign, play};

fn camp() -> Campaign {
    let mut run = campaign();
    let healer = Member::from("vole").skills(["lick", "paw"]).hp(2);
    play(&mut run, PartyCommand::add_member(healer, false));
    play(
        &mut run,
        PartyCommand::add_member(Member::from("lynx").hp(0), false),
    );
    play(
        &mut run,
        PartyCommand::give(
            Goods::new()
                .items([("salve", 1)])
                .equipment([("collar", 1)]),
        ),
    );
    run
}

#[test]
fn a_members_menu_offers_just_what_would_be_taken() {
    let run = camp();
    let menu = run.legal_actions_of("vole").unwrap();
    assert_eq!(menu.decision, Decision::Camp);
    let expected = [
        Command::use_skill_on("vole", "lick", "vole"),
        Command::use_item_on("vole", "salve", "vole"),
    ];
    assert_eq!(menu.commands(), expected);
    assert_eq!(run.legal_actions_of("kit").unwrap().swaps, ["vole", "lynx"]);
    for member in run.members() {
        let commands = run.legal_actions_of(member.id()).unwrap().commands();
        commands
            .into_iter()
            .for_each(|command| run.check(command).unwrap());
    }
    let downed = &run.legal_actions_of("lynx").unwrap().items[0].usage;
    assert_eq!(downed.refusal.as_ref().unwrap().code(), "member_downed");
}

#[test]
fn a_forecast_in_camp_has_the_odds_and_draws_no_dice() {
    let run = camp();
    let odds = run
        .forecast(&Command::use_item_on("kit", "salve", "vole"))
        .unwrap();
    let healing = odds.targets[0].healing.unwrap();
    assert_eq!((healing.min, healing.max), (4, 4));
    let refusal = run
        .forecast(&Command::use_item_on("kit", "salve", "kit"))
        .unwrap_err();
    assert_eq!(
        run.tell_refusal(&refusal),
        "Kit cannot be the target: it is at full HP"
    );
}

#[test]
fn party_actions_are_commands_with_their_refusals() {
    let mut run = camp();
    play(&mut run, PartyCommand::give_xp("kit", 20));
    let options = run.party_actions("kit");
    let told = Vec::from_iter(
        options
            .iter()
            .map(|own| json!([json!(own.command)["command"], own.refusal_text])),
    );
    let allowed = |name| json!([name, null]);
    let evolve = json!(["evolve", "Kit cannot evolve: lynx needs level 9"]);
    let [teach, forget] = ["teach", "forget"].map(allowed);
    let expected = [
        &teach,
        &teach,
        &forget,
        &allowed("set_active"),
        &allowed("equip"),
        &evolve,
        &forget,
        &forget,
    ];
    assert!(told.iter().eq(expected), "{told:?}");
}
