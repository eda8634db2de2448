//! What a host reads of an actor, and sets on it.

use affray::campaign::{Campaign, PartyCommand};
use affray::pack::Duration;
use affray::{Battle, Command};
use serde_json::json;

use crate::support::{Fight, rules};

const KNIGHT: &str = "
    equipment.axe.modifiers = { atk = '+50%', res_fire = 20 }
    statuses.rot = { duration = 3, tick_hp = -2, modifiers.def = -1 }
    statuses.bleed = { duration = 3, tick_hp = -1, stacking = 'stack', max_stacks = 4 }
    actors.knight = { stats = { max_hp = 50, atk = 10, mdef = 0, initiative = 30, charm = 7 }, equipment = ['axe'] }";

#[test]
fn a_view_lists_the_stats_that_were_written_or_are_not_0() {
    let mut fight = Fight::new("knight vs dummy", KNIGHT);
    fight.play("host apply rot knight");
    assert_eq!(
        json!(fight.actor("knight"))["stats"],
        json!({ "atk": 15, "charm": 7, "def": -1, "initiative": 30, "max_hp": 50, "mdef": 0, "res_fire": 20 })
    );
}

#[test]
fn a_member_lists_its_stats_with_its_equipment() {
    let campaign = Campaign::new(&rules(&format!("{KNIGHT}\nparty.members = ['knight']")), 1);
    let stats = json!(campaign.member("knight").unwrap())["stats"].take();
    assert_eq!((&stats["atk"], &stats["charm"]), (&json!(15), &json!(7)));
}

#[test]
fn only_a_schedule_that_stores_initiative_has_a_gauge() {
    let gauge = |schedule: &str| {
        Fight::new("knight vs dummy", &format!("{KNIGHT}\n{schedule}"))
            .actor("knight")
            .gauge()
    };
    assert_eq!(gauge(""), None);
    assert_eq!(gauge("rules.schedule.carry_over = true"), Some(30));
    // Four ticks come to 120, of which the open turn took 100.
    assert_eq!(
        gauge("rules.schedule = { kind = 'charge_time', threshold = 100 }"),
        Some(20)
    );
}

#[test]
fn the_host_can_give_a_status_a_strength_and_stacks_which_a_save_keeps() {
    let Fight { mut battle, .. } = Fight::new("knight vs dummy", KNIGHT);
    for (status, strength, stacks) in [("rot", Some(5), None), ("bleed", None, Some(9))] {
        let command = Command::apply_status_with(
            "knight",
            status,
            Some(Duration::Turns(1)),
            strength,
            stacks,
        );
        battle.apply(&command, &mut ()).unwrap();
    }
    let mut battle = Battle::load(battle.ruleset(), &battle.save()).unwrap();
    assert_eq!(battle.actor("knight").unwrap().stat("def"), -5);
    battle.step_round(&mut ());
    assert_eq!(battle.actor("knight").unwrap().hp(), 50 - 2 * 5 - 4);
    battle.step_round(&mut ());
    assert_eq!(battle.actor("knight").unwrap().stat("def"), 0);

    let none = Command::apply_status_with("knight", "rot", None, None, Some(0));
    assert_eq!(battle.check(&none).unwrap_err().code(), "out_of_range");
}

#[test]
fn a_loaded_status_keeps_its_strength_where_no_other_rule_could_give_one() {
    let Fight { mut battle, .. } = Fight::new(
        "dummy vs dummy",
        "statuses.rot = { duration = 3, tick_hp = -2 }",
    );
    let victim = battle.actors().next().unwrap().id().to_owned();
    let command = Command::apply_status_with(&victim, "rot", None, Some(5), None);
    battle.apply(&command, &mut ()).unwrap();
    let mut loaded = Battle::load(battle.ruleset(), &battle.save()).unwrap();
    battle.step_round(&mut ());
    loaded.step_round(&mut ());
    assert_eq!(loaded.actor(&victim).unwrap().hp(), 100 - 2 * 5);
    assert_eq!(loaded.state_hash(), battle.state_hash());
}

#[test]
fn a_campaigns_battle_takes_the_hosts_id() {
    let pack = "party.members = ['knight']
                encounters.duel.teams = [{ id = 'a', members = ['knight'] }, { id = 'b', members = ['dummy'] }]";
    let mut campaign = Campaign::new(&rules(&format!("{KNIGHT}\n{pack}")), 1);
    let events = campaign
        .apply(PartyCommand::start_battle_with(
            "duel",
            None,
            None,
            Some("gate-3"),
        ))
        .unwrap();
    assert_eq!(json!(events[0])["battle"], "gate-3");
    let resumed = Campaign::load(campaign.ruleset(), &campaign.save()).unwrap();
    assert_eq!(resumed.battle().unwrap().id(), "gate-3");
}

#[test]
fn the_page_on_embedding_quotes_its_example() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let example = squeezed(include_str!("../../examples/game.rs"));
    let page = include_str!("../../../../docs/embedding.md");
    let snippets = Vec::from_iter(
        page.split("```rust")
            .skip(1)
            .map(|block| block.split_once("```").unwrap().0),
    );
    assert_eq!(snippets.len(), 3);
    for snippet in snippets {
        assert!(example.contains(&squeezed(snippet)), "{snippet}");
    }
}
