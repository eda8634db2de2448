//! Who acts when.

use crate::support::Fight;

const PACK: &str = "
    statuses.haste = { duration = 1, modifiers = { initiative = 50 } }
    actors.fast = { stats = { max_hp = 10, initiative = 30 }, skills = ['hit'] }
    actors.mid.stats = { max_hp = 10, initiative = 20 }
    actors.slow.stats = { max_hp = 10, initiative = 10 }";

#[test]
fn higher_initiative_goes_first_in_every_round() {
    let mut fight = Fight::new("slow fast vs mid", PACK);
    fight.pass(5);
    assert_eq!(fight.log.turns(), "fast mid slow fast mid slow");
    assert_eq!(
        fight.log.numbers("turn_started", "round"),
        [1, 1, 1, 2, 2, 2]
    );
}

#[test]
fn ties_go_by_the_bytes_of_the_id() {
    let pack = ["b", "a9", "a10", "Z"].map(|id| format!("actors.{id}.stats.max_hp = 1\n"));
    let mut fight = Fight::new("b a9 vs a10 Z", &pack.concat());
    fight.pass(3);
    assert_eq!(fight.log.turns(), "Z a10 a9 b");
}

#[test]
fn a_number_in_an_id_is_compared_as_bytes_too() {
    let mut fight = Fight::new(&format!("{} vs fast", "slow ".repeat(10)), PACK);
    assert_eq!(fight.pass(3).turns(), "slow#1 slow#10 slow#2");
}

#[test]
fn a_change_of_initiative_counts_from_the_next_round() {
    let mut fight = Fight::new("fast slow vs mid", PACK);
    fight.play("host apply haste slow 2");
    fight.pass(8);
    assert_eq!(
        fight.log.turns(),
        "fast mid slow slow fast mid fast mid slow"
    );
}

#[test]
fn the_downed_are_skipped() {
    let mut fight = Fight::new("fast vs mid slow", PACK);
    fight.act("fast hit mid");
    fight.pass(2);
    assert_eq!(fight.log.turns(), "fast slow fast slow");
}
