//! What hooks and custom effects can do through their context.

use affray::extension::*;
use affray::{Command, limits};

use super::{WITH_MOUSE, duel, handle, hooked};
use crate::support::{Dice, Log};

/// The events of the hero's first turn, in which a hook gives `command` just before the hit lands.
#[track_caller]
fn commanding(sets: &[&str], command: Command) -> Log {
    let hooks =
        Hooks::new().on(move |context, _: &mut BeforeDealing| context.command(&command).unwrap());
    hooked(sets, hooks).play("hero auto")
}

#[test]
fn variables_are_copied_with_a_battle_and_then_go_their_own_way() {
    let count = Hooks::new().on(|context, end: &mut TurnEnd| {
        let battle = context.battle();
        let (all, own) = (
            battle.variable("turns"),
            battle.actor(end.actor).unwrap().variable("turns"),
        );
        context.set_variable("turns", all + 1);
        context.set_actor_variable(end.actor, "turns", own + 1);
    });
    let mut fight = hooked(&[], count);
    fight.pass(3);
    let mut copy = fight.clone();
    copy.pass(2);
    let counts = [&fight, &copy].map(|fight| {
        (
            fight.battle.view().variable("turns"),
            fight.actor("hero").variable("turns"),
        )
    });
    assert_eq!(counts, [(3, 2), (5, 3)]);

    copy.battle.clone_from(&fight.seed(1).battle);
    assert_eq!(copy.battle.view().variable("turns"), 0);
}

#[test]
fn a_stat_is_read_again_when_a_variable_changes() {
    let hooks = Hooks::new().on(|context, read: &mut StatRead| {
        if &*read.stat == "atk" {
            read.value += context.battle().variable("fury") as i32;
        }
    });
    let log =
        hooked(&[], hooks).play(r#"{"command":"set_variable","name":"fury","value":7}; hero auto"#);
    assert_eq!(log.amounts(), [17]);
}

#[test]
fn a_roll_comes_from_the_dice_of_the_battle() {
    let hooks = Hooks::new().on(|context, _: &mut RoundStart| {
        let roll = context.roll(1000);
        context.set_variable("roll", roll.into());
    });
    assert_eq!(
        hooked(&[], hooks).battle.view().variable("roll"),
        Dice::new(1).roll(1000)
    );
}

#[test]
fn a_status_from_a_hook_lands_at_once_and_is_put_down_to_the_hook() {
    let log = commanding(&[], Command::apply_status("rat", "poison", None));
    assert_eq!(
        log.only("status_applied damaged"),
        ["status_applied rat poison 3", "damaged hero hit rat 10"]
    );
    assert_eq!(log.one("status_applied")["cause"]["kind"], "hook");
    assert_eq!(log.one("damaged")["cause"]["kind"], "skill");
}

#[test]
fn joining_leaving_and_ending_wait_for_the_running_action() {
    for (command, event) in [
        (Command::join("blue", "rat"), "joined"),
        (Command::leave("rat"), "left"),
        (Command::end_battle(Some("blue")), "battle_ended"),
    ] {
        let names = format!("damaged {event}");
        assert_eq!(
            commanding(&[WITH_MOUSE], command).words(&names, "event"),
            names
        );
    }
}

#[test]
fn a_hook_names_the_winner_even_when_the_hit_is_lethal() {
    let log = commanding(
        &["skills.hit.power = 99"],
        Command::end_battle(Some("blue")),
    );
    assert_eq!(log.one("battle_ended")["winner"], "blue");
}

#[test]
fn one_who_is_summoned_by_the_last_to_fall_keeps_the_team_fighting() {
    let split = Hooks::new().on(|context, removed: &mut ActorRemoved| {
        if removed.actor == handle(context, "rat") {
            context.command(&Command::join("blue", "rat")).unwrap();
        }
    });
    let log = hooked(&["skills.hit.power = 30"], split).play("hero auto");
    assert_eq!(
        log.words("downed joined battle_ended", "event"),
        "downed joined"
    );
}

#[test]
fn a_hook_is_told_why_its_command_is_refused() {
    let hooks = Hooks::new().on(|context, _: &mut TurnStart| {
        let commands = [Command::pass("hero"), Command::leave("nobody")];
        let codes = commands.map(|command| context.command(&command).unwrap_err().code());
        assert_eq!(codes, ["wrong_giver", "unknown_actor"]);
        context.set_variable("was_told", 1);
    });
    assert_eq!(hooked(&[], hooks).battle.view().variable("was_told"), 1);
}

#[test]
fn a_custom_effect_runs_for_each_target_hit_with_its_power_and_past_defenses() {
    let zap = Extensions::new().effect("zap", |context, hit| {
        assert_eq!(context.owner(), Some(hit.actor));
        context.damage(hit.actor, hit.target, hit.power.into());
    });
    let skill =
        "skills.hit = { effect = 'custom', handler = 'zap', power = 7, target = 'all_enemies' }";
    let struck = |set| {
        duel(&[WITH_MOUSE, skill, set], &zap)
            .play("hero auto")
            .only("damaged")
    };
    assert_eq!(struck("actors.rat.stats.def = 50").amounts(), [7, 7]);
    assert_eq!(
        struck("actors.rat.stats.eva = 100"),
        ["damaged hero hit mouse 7"]
    );
}

#[test]
fn a_chain_that_goes_too_deep_is_cut_with_one_event() {
    let echo = Hooks::new()
        .on(|context, hit: &mut AfterReceiving| context.damage(hit.target, hit.actor, 1));
    let mut fight = hooked(&[], echo);
    for turn in ["hero auto", "rat auto"] {
        let log = fight.play(turn);
        assert_eq!(log.count("chain_cut"), 1);
        assert_eq!(log.count("damaged"), 1 + limits::CHAIN_DEPTH as usize);
    }
}

#[test]
fn a_chain_that_grows_too_long_is_cut_with_one_event() {
    let hooks = Hooks::new()
        .on(|context, end: &mut TurnEnd| {
            (0..5000).for_each(|_| context.damage(end.actor, end.actor, 0))
        })
        .on(|context, _: &mut AfterReceiving| {
            context.set_variable("ran", context.battle().variable("ran") + 1)
        });
    let mut fight = hooked(&[], hooks);
    assert_eq!(fight.pass(1).count("chain_cut"), 1);
    // The hook at the end of the turn is the first link.
    assert_eq!(
        fight.battle.view().variable("ran"),
        i64::from(limits::CHAIN_LENGTH) - 1
    );
}
