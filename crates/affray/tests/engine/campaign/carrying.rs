//! What lasts from one battle to the next: HP, resources, PP and persistent statuses.

use super::Game;
use crate::support::Fight;

#[test]
fn hp_pp_and_resources_carry_over_until_a_rest() {
    let mut game = Game::party("cleric", "");
    game.play("fight fox; cleric pass; fox hit cleric; cleric mend cleric; host end; fight fox");
    let cleric = game.fighter("cleric");
    assert_eq!(
        (
            cleric.hp(),
            cleric.resource("mp"),
            cleric.skill("mend").unwrap().pp
        ),
        (28, 7, Some(3))
    );
    assert_eq!(game.play("host end; rest"), ["rested actor=null"]);
    let cleric = game.who("cleric");
    assert_eq!(
        (
            cleric.hp(),
            cleric.resource("mp"),
            game.pp("cleric", "mend")
        ),
        (30, 10, Some(4))
    );
}

#[test]
fn resting_one_member_raises_it_and_leaves_the_others() {
    let mut game = Game::new(
        "party = { max_active = 2, members = [{ actor = 'hero', hp = 0 }, { actor = 'cleric', hp = 4 }] }",
    );
    game.play("host apply venom cleric");
    assert_eq!(game.play("rest hero"), ["rested actor=hero"]);
    assert_eq!(
        (
            game.who("hero").hp(),
            game.who("cleric").hp(),
            game.statuses("cleric").len()
        ),
        (50, 4, 1)
    );
    game.play("rest cleric");
    assert_eq!(game.statuses("cleric"), []);
}

#[test]
fn a_resource_that_resets_begins_each_battle_at_its_start() {
    let mut game = Game::party(
        "monk",
        "actors.monk.stats = { max_hp = 9, initiative = 9 }
         actors.monk.resources = { chi = { max = 9, start = 1, refresh = 2, resets = true }, mp = { max = 9, start = 1, refresh = 2 } }",
    );
    game.play("fight fox; monk pass; fox pass; host end");
    assert_eq!(
        (
            game.who("monk").resource("chi"),
            game.who("monk").resource("mp")
        ),
        (1, 5)
    );
}

#[test]
fn only_persistent_statuses_carry_over_with_the_turns_they_have_left() {
    let mut game = Game::party("hero", "");
    game.play("fight fox; hero roar; host apply venom hero; fox pass; hero pass; host end");
    assert_eq!(
        (game.statuses("hero"), game.who("hero").hp()),
        (vec![("venom", Some(4))], 48)
    );
    game.play("fight fox");
    assert_eq!(
        (game.fighter("hero").hp(), game.fighter("hero").stat("atk")),
        (46, 0)
    );
    game.play("hero pass; host end");
    assert_eq!(game.statuses("hero"), [("venom", Some(3))]);
}

#[test]
fn a_carried_status_changes_stats_from_the_first_turn() {
    let mut game = Game::party(
        "hero",
        "statuses.curse = { duration = 'battle', persistent = true, modifiers = { atk = 4, initiative = -20 } }",
    );
    game.play("host apply curse hero; fight fox");
    assert_eq!(game.play("fox pass; hero hit fox").log().amounts(), [14]);
    game.play("host end");
    assert_eq!(game.statuses("hero"), [("curse", None)]);
}

#[test]
fn being_downed_ends_even_a_persistent_status() {
    let mut game = Game::new("party.members = [{ actor = 'hero', hp = 5 }]");
    game.play("host apply venom hero; fight fox; hero pass; fox hit hero");
    assert_eq!((game.who("hero").hp(), game.statuses("hero")), (0, vec![]));
}

#[test]
fn a_poisoned_hero_at_1_hp_who_lands_the_last_blow_stays_at_1() {
    let mut game = Game::new("party.members = [{ actor = 'hero', hp = 3 }]");
    game.play("host apply venom hero; fight rat");
    assert_eq!(game.fighter("hero").hp(), 1);
    game.play("hero hit rat");
    assert_eq!(
        (
            game.who("hero").hp(),
            game.who("hero").xp(),
            game.statuses("hero").len()
        ),
        (1, 5, 1)
    );
}

#[test]
fn a_member_who_flees_keeps_its_wounds_and_its_status() {
    let mut game = Game::party("hero", "");
    assert_eq!(
        game.play("fight rat; hero pass; rat hit hero; host apply venom hero; hero run")
            .only("rewarded"),
        []
    );
    assert_eq!(
        (
            &*game.roster(),
            game.who("hero").hp(),
            game.statuses("hero").len()
        ),
        ("*hero", 40, 1)
    );
}

#[test]
fn pp_is_written_back_on_a_swap() {
    let mut game = Game::party("hero / cleric", "");
    game.play("fight fox; hero zap fox; fox hit hero");
    assert_eq!(game.pp("hero", "zap"), Some(5), "not yet");
    game.play("hero swap cleric");
    assert_eq!(
        (game.pp("hero", "zap"), game.who("hero").hp()),
        (Some(4), 40)
    );
    assert_eq!(
        (game.pp("hero", "hit"), game.pp("hero", "mend")),
        (None, None)
    );
}

#[test]
fn an_outsider_keeps_its_pp_only_when_tracked() {
    let mut game = Game::party("hero", "");
    let duel = "fight fox; hero pass; fox zap hero; host end";
    game.play(duel);
    assert_eq!(game.pp("fox", "zap"), None);
    assert_eq!(
        game.play("track fox; track fox; track hero"),
        ["pp_tracked actor=fox"]
    );
    assert_eq!(game.pp("fox", "zap"), Some(5));
    for _ in 0..3 {
        game.play(duel);
    }
    assert_eq!(game.pp("fox", "zap"), Some(2));
    assert_eq!(
        game.play("refill fox zap 1"),
        ["pp_restored pp=3 skill=zap target=fox"]
    );
    assert_eq!(
        game.refuse("refill fox zapp"),
        "invalid_value: error: skill: unknown skill `zapp`; did you mean `zap`?"
    );
    game.play("rest fox");
    assert_eq!(game.pp("fox", "zap"), Some(5));
    game.play(duel);
    game.play("add fox");
    assert_eq!(
        game.pp("fox", "zap"),
        Some(4),
        "it brings its PP into the party"
    );
    game.play("remove fox");
    assert_eq!(game.pp("fox", "zap"), None);
}

#[test]
fn a_tracked_ally_who_joins_in_mid_battle_brings_its_pp() {
    let mut game = Game::party("hero", "");
    for left in [4, 3] {
        game.play("track fox; fight squire; host join red fox; hero pass; squire pass; hero pass; squire pass; fox zap squire; host end");
        assert_eq!(game.pp("fox", "zap"), Some(left));
    }
}

#[test]
fn pp_is_restored_by_skill_or_amount_in_battle_and_out_of_it() {
    for opening in ["flag idle 1", "fight fox"] {
        let mut game = Game::new(
            "party.members = [{ actor = 'hero', skills = ['zap', 'mend'], pp = { zap = 0, mend = 1 }, resources.mp.max = 5 }]",
        );
        game.play(opening);
        let mut restored = |line| game.play(line).log().numbers("pp_restored", "pp");
        assert_eq!(restored("refill hero zap 2"), [2]);
        assert_eq!(restored("refill hero all 1"), [3, 2]);
        assert_eq!(restored("refill hero mend 99"), [4]);
        assert_eq!(restored("refill hero"), [5]);
        assert_eq!(restored("refill hero"), [0; 0]);
        assert_eq!(
            game.refuse("refill hero hit"),
            "skill_not_known: `hero` does not know `hit`"
        );
        assert_eq!(
            game.refuse("refill hero zap 0"),
            "out_of_range: `amount` is 0, which is out of range: use 1 to 1000000"
        );
    }
}

#[test]
fn taking_a_piece_off_does_not_refill_its_skill() {
    let mut game = Game::party("squire", "party.goods.equipment.wand = 1");
    game.play("equip squire wand; fight fox; squire zap fox; host end; unequip squire wand; fight fox; host end; equip squire wand");
    assert_eq!(game.pp("squire", "zap"), Some(4));
}

const PLAIN: &str = "
    statuses.venom = { duration = 5, tick_hp = -2, persistent = true }
    skills.zap = { effect = 'physical', max_pp = 5 }
    actors.hero = { stats = { max_hp = 50, initiative = 9 }, skills = ['zap'] }
    actors.squire.stats.max_hp = 20";

#[test]
fn in_a_plain_battle_a_persistent_status_waits_on_the_bench_and_outlasts_the_end() {
    let mut fight = Fight::new("hero / squire vs dummy", PLAIN);
    fight.play("host apply venom hero; host apply poison hero; hero swap squire");
    let held = |fight: &Fight| {
        Vec::from_iter(
            fight
                .actor("hero")
                .statuses()
                .map(|held| (held.status.id.to_owned(), held.turns_left)),
        )
    };
    let benched = held(&fight);
    assert_eq!((benched.len(), &*benched[0].0), (1, "venom"));
    fight.pass(6);
    fight.play("host end");
    assert_eq!((held(&fight), fight.hp("hero")), (benched, 50));
}

#[test]
fn in_a_plain_battle_the_host_restores_pp_on_the_bench_at_no_turns_cost() {
    let mut fight = Fight::new("hero / squire vs dummy", PLAIN);
    fight.play("hero zap dummy; dummy pass; hero swap squire");
    let restored = fight
        .play(r#"{"command":"restore_pp","actor":"hero"}"#)
        .one("pp_restored");
    assert_eq!(
        (&restored["pp"], &restored["cause"]["kind"], fight.waiting()),
        (&5.into(), &"host".into(), "dummy")
    );
}

const BLADE: &str = "
    skills.cut = { effect = 'physical', power = 1, cost.uses = 1 }
    equipment.'iron.blade' = { skills = ['cut'], resources.uses.max = 5 }
    party.members = [{ actor = 'hero', equipment = ['iron.blade'] }]";

#[test]
fn a_piece_stays_worn_through_a_rest_and_the_bag_even_if_its_id_has_a_dot() {
    let mut game = Game::new(BLADE);
    game.play("fight fox; hero cut fox; host end; rest");
    assert_eq!(game.who("hero").resource("uses"), 4);
    game.play("unequip hero iron.blade; equip hero iron.blade");
    assert_eq!(game.who("hero").resource("uses"), 4);
}

#[test]
fn a_worn_piece_is_no_reason_to_rest() {
    let mut game = Game::new(BLADE);
    game.play("fight fox; hero cut fox; host end");
    assert!(!game.needs_rest());
}

#[test]
fn a_hidden_resource_is_not_listed_between_battles_either() {
    let game = Game::party(
        "monk",
        "actors.monk = { stats.max_hp = 9, resources = { chi.max = 3, tally = { max = 7, hidden = true } } }",
    );
    let monk = game.who("monk");
    assert_eq!(
        Vec::from_iter(monk.resources().map(|own| own.name)),
        ["chi"]
    );
    assert_eq!(monk.resource("tally"), 7);
}
