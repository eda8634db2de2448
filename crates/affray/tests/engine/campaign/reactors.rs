//! A game's own code, answering events within the transaction.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use affray::EventKind;
use affray::campaign::CampaignEvent;

use super::Game;
use super::game::command;

/// Gives commands in answer to each event with a name, and passes their refusals on.
fn on(game: &mut Game, name: &'static str, lines: &'static str) {
    game.0.add_reactor(move |event, transaction| {
        for line in lines.split("; ").filter(|_| event.name() == name) {
            transaction.apply(command(line))?;
        }
        Ok(())
    });
}

#[test]
fn reactors_see_every_event_in_order_and_those_of_their_own_commands_last() {
    let mut game = Game::party("hero", "");
    let seen = Arc::new(Mutex::new(Vec::new()));
    on(&mut game, "xp_gained", "give 1 gold");
    game.0.add_reactor({
        let seen = Arc::clone(&seen);
        move |event, transaction| {
            seen.lock()
                .unwrap()
                .push((event.name(), transaction.campaign().currency("gold")));
            Ok(())
        }
    });
    let events = game.play("xp hero 20");
    assert_eq!(
        events
            .log()
            .words("goods_changed level_gained xp_gained", "event"),
        "xp_gained level_gained goods_changed"
    );
    assert_eq!(
        *seen.lock().unwrap(),
        [("xp_gained", 1), ("level_gained", 1), ("goods_changed", 1)]
    );
}

#[test]
fn a_failure_undoes_the_last_blow_with_its_rewards() {
    let mut game = Game::party("hero", "");
    on(&mut game, "rewarded", "flag taxed 1; take 10 gold");
    game.play("fight rat");
    assert_eq!(
        game.refuse("hero hit rat"),
        "reactor_failed: a reactor failed on `rewarded`: this takes 10 `gold`, and the party has 3"
    );
    assert_eq!((game.fighter("rat").hp(), game.flag("taxed")), (10, 0));
    game.play("give 7 gold; hero hit rat");
    assert_eq!((game.currency("gold"), game.who("hero").xp()), (0, 5));
}

#[test]
fn a_failure_undoes_a_capture_with_its_roll_and_its_item() {
    let mut game = Game::party("hero", "party.goods.items.net = 1");
    game.0.add_reactor(|event, _| match event {
        CampaignEvent::Battle(event) => match *event.kind() {
            EventKind::Captured { target, .. } => {
                Err(format!("{} is protected", event.actor_id(target).unwrap()).into())
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    });
    game.play("fight fox");
    assert_eq!(
        game.refuse("hero item net fox"),
        "reactor_failed: a reactor failed on `captured`: fox is protected"
    );
}

#[test]
fn a_refusal_that_a_reactor_swallows_undoes_only_its_own_command() {
    let mut game = Game::party("hero", "party.goods.currencies.gold = 5");
    game.0.add_reactor(|event, transaction| {
        if event.name() == "renamed" {
            let price = command(
                r#"{"command":"take","goods":{"currencies":{"gold":1},"items":{"key":1}}}"#,
            );
            assert_eq!(transaction.apply(price).unwrap_err().code(), "not_enough");
        }
        Ok(())
    });
    assert_eq!(
        game.play("rename hero Ash"),
        ["renamed actor=hero name=Ash"]
    );
    assert_eq!(game.currency("gold"), 5);
}

#[test]
fn a_reactor_can_give_the_battle_commands_and_start_the_next() {
    let mut game = Game::party("hero", "");
    on(&mut game, "battle_started", "host apply rage hero");
    on(&mut game, "rewarded", "fight fox");
    game.play("fight rat; hero hit rat");
    assert_eq!(
        (&*game.cast(), game.fighter("hero").stat("atk")),
        ("hero fox", 5)
    );
}

#[test]
fn reactors_that_keep_answering_are_stopped_even_if_they_swallow_the_refusal() {
    let mut game = Game::new("");
    game.0.add_reactor(|_, transaction| {
        let _ = transaction.apply(command("give 1 gold"));
        Ok(())
    });
    assert_eq!(
        game.refuse("give 1 gold"),
        "reactor_loop: reactors gave more than 1024 commands in answer to one"
    );
}

#[test]
fn a_reactor_that_panics_leaves_the_campaign_as_it_was() {
    let mut game = Game::new("");
    game.0
        .add_reactor(|_, _| std::panic::resume_unwind(Box::new(())));
    assert!(catch_unwind(AssertUnwindSafe(|| game.play("give 1 gold"))).is_err());
    assert_eq!(game.currency("gold"), 0);
}
