//! Turns of equal initiative that are settled together.

use crate::support::Fight;

const PACK: &str = "
    rules.schedule.simultaneous = true
    skills.mend = { effect = 'heal', power = 4 }
    actors.a = { stats = { max_hp = 10, initiative = 5 }, skills = ['hit'] }
    actors.b = { stats = { max_hp = 10, initiative = 5 }, skills = ['hit'] }
    actors.medic = { stats = { max_hp = 10, initiative = 5 }, skills = ['mend'] }
    actors.late = { stats = { max_hp = 10, initiative = 4 }, skills = ['hit'] }
    actors.eager = { stats = { max_hp = 10, initiative = 5, always_first = 1 }, skills = ['hit'] }";

#[test]
fn two_actors_can_down_each_other_for_a_draw() {
    assert_eq!(
        Fight::new("a vs b", PACK)
            .play_out()
            .only("damaged downed battle_ended"),
        [
            "damaged a hit b 10",
            "damaged b hit a 10",
            "downed a",
            "downed b",
            "battle_ended null 1"
        ]
    );
}

#[test]
fn another_initiative_or_class_is_another_group() {
    for (lineup, loser) in [("a vs late", "late"), ("eager vs b", "b")] {
        let log = Fight::new(lineup, PACK).play_out();
        assert_eq!(log.words("downed", "actor"), loser);
        assert_eq!(log.count("damaged"), 1);
    }
}

#[test]
fn a_group_is_settled_before_the_next_turn_of_its_round() {
    let mut fight = Fight::new("a vs b late", PACK);
    fight.play("a hit late");
    assert!(fight.actor("late").is_standing());
    assert_eq!(
        fight.play("b pass").only("downed turn_started"),
        ["downed late", "turn_started 2 a"]
    );
}

#[test]
fn a_heal_in_the_same_group_saves_an_actor_at_zero() {
    let mut fight = Fight::new("a vs b medic", PACK);
    fight.play("a hit b; b pass; medic mend b");
    assert_eq!((fight.hp("b"), fight.log.count("downed")), (4, 0));
}

#[test]
fn leaving_waits_for_the_end_of_the_group() {
    let mut fight = Fight::new("a vs b late", PACK);
    assert_eq!(fight.play("host leave b; a pass").count("left"), 0);
    assert_eq!(fight.play("b pass").only("left"), ["left b"]);
}

#[test]
fn the_host_ends_the_battle_without_waiting_for_the_group() {
    let mut fight = Fight::new("a vs b", PACK);
    assert_eq!(
        fight.play("a hit b; host end blue").only("battle_ended"),
        ["battle_ended blue 1"]
    );
}
