//! Looking at the turns to come, and stepping through them.

use affray::Battle;

use super::{red_is_a_player, runners};
use crate::support::{Fight, Log};

const SCHEDULES: [&str; 6] = [
    "",
    "extra_turns = true",
    "extra_turns = true, carry_over = true",
    "simultaneous = true",
    "kind = 'phases'",
    "kind = 'charge_time'",
];

fn pack(schedule: &str) -> String {
    runners("a:12 b:12 c:31") + &format!("rules.schedule = {{ {schedule} }}")
}

fn coming(battle: &Battle, count: usize) -> Vec<String> {
    let line = |turn: affray::ComingTurn| {
        format!(
            "turn_started {} {}",
            turn.round,
            battle.actor(turn.actor).unwrap().id()
        )
    };
    battle.coming_turns(count).into_iter().map(line).collect()
}

#[test]
fn the_coming_turns_are_those_that_then_begin() {
    for schedule in SCHEDULES {
        let mut fight = Fight::new("a vs b c", &pack(schedule));
        for _ in 0..7 {
            let foreseen = coming(&fight.battle, 12);
            assert_eq!(
                foreseen,
                fight.clone().pass(12).only("turn_started").lines(),
                "{schedule}"
            );
            fight.pass(1);
        }
    }
}

#[test]
fn the_coming_turns_allow_for_delays_and_draw_no_dice() {
    let pack = "
        skills.slam = { effect = 'physical', delay = 15 }
        actors.giant = { stats = { max_hp = 9, initiative = 20 }, skills = ['slam'], ai.targeting.weights.random = 1 }";
    let fight = Fight::new("giant vs rat dummy", &(runners("rat:10") + pack));
    assert_eq!(
        coming(&fight.battle, 4),
        [
            "turn_started 1 giant",
            "turn_started 1 dummy",
            "turn_started 2 rat",
            "turn_started 2 giant"
        ]
    );
    assert_eq!(fight.draws(), 0);
}

#[test]
fn no_turn_is_foreseen_past_the_last_round_or_the_end() {
    let mut fight = Fight::staged("a vs b c", &pack(""), |encounter| {
        encounter.max_rounds = Some(2)
    });
    assert_eq!(fight.battle.coming_turns(usize::MAX).len(), 5);
    fight.play("host end");
    assert_eq!(fight.battle.coming_turns(3), []);
}

#[test]
fn an_actor_who_falls_with_its_group_has_no_turns_after_it() {
    let pack = pack("simultaneous = true") + "\nactors.frail.stats.max_hp = 1";
    let mut fight = Fight::new("a vs b frail", &pack);
    fight.play("a hit frail");
    assert_eq!(
        coming(&fight.battle, 2),
        ["turn_started 2 a", "turn_started 2 b"]
    );
}

fn stepped(fight: &mut Fight, step: fn(&mut Battle, &mut Vec<affray::Event>)) -> String {
    let mut events = Vec::new();
    step(&mut fight.battle, &mut events);
    Log::new(&fight.battle, &events).words("skill_used", "actor")
}

#[test]
fn a_step_plays_one_turn_or_the_rest_of_the_round() {
    let mut fight = Fight::new("a vs b c", &pack("extra_turns = true"));
    assert_eq!(stepped(&mut fight, Battle::step_turn), "c");
    assert_eq!(stepped(&mut fight, Battle::step_round), "c a b");
    assert_eq!(fight.battle.round(), 2);
}

#[test]
fn a_step_activates_an_actor_on_its_way_to_a_turn() {
    let mut fight = Fight::staged("b c vs a", &pack("kind = 'phases'"), red_is_a_player);
    assert_eq!(stepped(&mut fight, Battle::step_turn), "c");
    assert_eq!(stepped(&mut fight, Battle::step_round), "b a");
}

#[test]
fn a_step_after_the_end_does_nothing() {
    let mut fight = Fight::new("a vs b", &pack(""));
    fight.play("host end");
    assert_eq!(stepped(&mut fight, Battle::step_turn), "");
    assert_eq!(stepped(&mut fight, Battle::step_round), "");
}

#[test]
fn the_order_takes_the_likelier_choice_of_an_ai_whatever_the_seed() {
    for (chance, expected) in [(30, "hero orc pal"), (70, "hero pal orc")] {
        let pack = super::runners("hero:30 pal:10")
            + &format!(
                "skills.heave = {{ effect = 'physical', delay = 15 }}
                 actors.orc.stats = {{ max_hp = 50, initiative = 20 }}
                 actors.orc.skills = ['hit', 'heave']
                 actors.orc.ai.rules = [{{ skill = 'heave', chance = {chance} }}]"
            );
        let fight = crate::support::Fight::new("hero pal vs orc", &pack);
        for seed in 0..20 {
            assert_eq!(fight.seed(seed).order(1), expected, "seed {seed}");
        }
    }
}

#[test]
fn the_coming_turns_go_by_the_packs_speed_and_what_surely_changes_it() {
    let trick =
        "rules.triggers = [{ before = 'speed', effect = 'change', amount = '-event.amount' }]";
    let slowest_first = "rules.speed = '-initiative'";
    for (schedule, rule) in [
        ("rounds", slowest_first),
        ("declared", slowest_first),
        ("declared", trick),
    ] {
        let pack = format!(
            "{}rules.schedule.kind = '{schedule}'\n{rule}",
            runners("a:30 b:20 c:10")
        );
        let mut fight = Fight::new("a vs b c", &pack);
        let foreseen = coming(&fight.battle, 5);
        assert_eq!(fight.order(2), "c b a | c b a", "{schedule}");
        let played = fight.log.only("turn_started").lines();
        assert_eq!(
            foreseen,
            played[usize::from(schedule == "rounds")..][..5],
            "{schedule}"
        );
    }
}

#[test]
fn a_speed_with_dice_orders_each_round_afresh_and_is_foreseen_without_them() {
    let fight = Fight::new(
        "a vs b",
        &(runners("a:2 b:1") + "rules.speed = 'initiative + d20'"),
    );
    let mut orders = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let mut fight = fight.seed(seed);
        assert_eq!(
            coming(&fight.battle, 3)[1..],
            ["turn_started 2 a", "turn_started 2 b"]
        );
        orders.insert(fight.order(2));
    }
    assert_eq!(orders.len(), 4);
}
