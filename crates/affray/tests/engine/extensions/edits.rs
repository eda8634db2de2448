//! What each editable field and each veto does.

use affray::extension::*;
use affray::pack::{Motion, Point};

use super::{WITH_MOUSE, handle, hooked};
use crate::support::Fight;

/// The duel after the hero's first turn, in which it steps to [1, 0] and hits the rat.
#[track_caller]
fn after_turn<P: HookPoint>(sets: &[&str], edit: impl Fn(&mut P) + Send + Sync + 'static) -> Fight {
    let mut fight = hooked(sets, Hooks::new().on(move |_, point| edit(point)));
    fight.play("hero auto");
    fight
}

fn x(fight: &Fight, actor: &str) -> f64 {
    fight.actor(actor).at().unwrap().x
}

#[test]
fn a_vetoed_turn_is_lost() {
    let hooks = Hooks::new()
        .on(|context, start: &mut TurnStart| start.vetoed = start.actor == handle(context, "hero"));
    let fight = hooked(&[], hooks);
    assert_eq!(
        (fight.log.turns().as_str(), fight.waiting()),
        ("hero rat", "rat")
    );
}

#[test]
fn a_vetoed_skill_costs_its_time_but_no_pp() {
    let limited = ["skills.hit.max_pp = 3"];
    for fight in [
        after_turn(&limited, |selected: &mut SkillSelected| {
            selected.vetoed = true
        }),
        after_turn(&limited, |before: &mut BeforeSkill| before.vetoed = true),
        after_turn(&limited, |aimed: &mut BeingTargeted| aimed.vetoed = true),
        after_turn(&limited, |selected: &mut TargetsSelected| {
            selected.targets.clear()
        }),
    ] {
        assert_eq!(fight.log.count("skill_used"), 0);
        assert_eq!(
            (fight.skill("hero", "hit").pp, fight.waiting()),
            (Some(3), "rat")
        );
    }
}

#[test]
fn a_vetoed_selection_gathers_no_charge() {
    let fight = after_turn(
        &["skills.hit.turn_fraction = 2"],
        |selected: &mut SkillSelected| selected.vetoed = true,
    );
    assert_eq!(fight.skill("hero", "hit").charge, 0.0);
}

#[test]
fn targets_can_be_added_and_spared() {
    let widen = || {
        Hooks::new().on(|context, selected: &mut TargetsSelected| {
            selected.targets.push(handle(context, "mouse"))
        })
    };
    let struck = |hooks| {
        hooked(&[WITH_MOUSE], hooks)
            .play("hero auto")
            .words("damaged", "target")
    };
    assert_eq!(struck(widen()), "rat mouse");

    let spare = widen().on(|context, aimed: &mut BeingTargeted| {
        aimed.vetoed = aimed.target == handle(context, "rat")
    });
    assert_eq!(struck(spare), "mouse");
}

#[test]
fn the_movement_before_can_be_turned_round_or_taken_away() {
    let turned = after_turn(&[], |before: &mut PreMovement| {
        before.plan.as_mut().unwrap().motion = Motion::Away
    });
    let stopped = after_turn(&[], |before: &mut PreMovement| before.plan = None);
    assert_eq!([x(&turned, "hero"), x(&stopped, "hero")], [-1.0, 0.0]);
}

#[test]
fn the_movement_after_can_be_given_other_points() {
    let fight = after_turn(
        &["actors.hero.movement.after.motion = 'towards'"],
        |after: &mut PostMovement| after.plan.as_mut().unwrap().points = vec![[1, 9].into()],
    );
    assert_eq!(fight.actor("hero").at(), Some(Point::from([1, 1])));
}

#[test]
fn a_hook_that_leaves_a_plan_alone_changes_no_movement() {
    for motion in [
        "motion = 'in_range'",
        "motion = 'away'",
        "motion = 'to_distance', distance = 2.5",
        "motion = 'towards_up_to_distance', distance = 1.5",
        "motion = 'away_up_to_distance', distance = 2.25",
        "motion = 'within_distance_range', min = 2.75",
        "motion = 'within_distance_range', max = 1.25",
    ] {
        let set = format!("actors.hero.movement.before = {{ {motion} }}");
        let seen = after_turn(&[&set], |_: &mut PreMovement| {});
        let unseen = after_turn(&[&set], |_: &mut RoundEnd| {});
        assert_ne!(x(&unseen, "hero"), 0.0, "{motion}");
        assert_eq!(x(&seen, "hero"), x(&unseen, "hero"), "{motion}");
    }
}

#[test]
fn an_arrival_can_be_moved_or_vetoed_but_not_put_out_of_bounds() {
    let bounded = ["encounters.duel.bounds.max = [5, 5]"];
    let moved = after_turn(&bounded, |arriving: &mut Arriving| arriving.to.x = 3.0);
    let vetoed = after_turn(&bounded, |arriving: &mut Arriving| arriving.vetoed = true);
    let outside = after_turn(&bounded, |arriving: &mut Arriving| arriving.to.x = 6.0);
    assert_eq!(
        [&moved, &vetoed, &outside].map(|fight| x(fight, "hero")),
        [3.0, 0.0, 0.0]
    );
}

#[test]
fn a_vetoed_miss_or_dodge_is_a_hit() {
    for fight in [
        after_turn(&["skills.hit.accuracy = 0"], |miss: &mut Missed| {
            miss.vetoed = true
        }),
        after_turn(&["actors.rat.stats.dodge = 100"], |dodge: &mut Dodged| {
            dodge.vetoed = true
        }),
    ] {
        assert_eq!(
            fight.log.only("missed dodged damaged"),
            ["damaged hero hit rat 10"]
        );
    }
}

#[test]
fn each_amount_is_handed_on_to_the_next_point() {
    let hooks = Hooks::new()
        .on(|_, hit: &mut BeforeReceiving| hit.amount -= 4)
        .on(|_, hit: &mut BeforeDealing| hit.amount /= 2)
        .on(|_, hit: &mut Critical| hit.amount += 6);
    let mut fight = hooked(&["skills.hit.crit_chance = 100"], hooks);
    assert_eq!(fight.play("hero auto").amounts(), [(20 + 6) / 2 - 4]);
    assert_eq!(fight.hp("rat"), 30 - 9);
}

#[test]
fn an_amount_stays_between_0_and_the_limit() {
    let dealt = |amount| {
        after_turn(&[], move |hit: &mut BeforeDealing| hit.amount = amount)
            .log
            .amounts()
    };
    assert_eq!(
        [dealt(i64::MIN), dealt(i64::MAX)],
        [[0], [affray::limits::AMOUNT]]
    );
}

#[test]
fn a_vetoed_hit_has_no_damage_knockback_or_recoil() {
    let sets = ["actors.rat.stats.knockback = 3", "skills.hit.recoil = 1"];
    for fight in [
        after_turn(&sets, |hit: &mut BeforeDealing| hit.vetoed = true),
        after_turn(&sets, |hit: &mut BeforeReceiving| hit.vetoed = true),
    ] {
        assert_eq!(
            fight.log.only("skill_used damaged pushed"),
            ["skill_used hero hit"]
        );
    }
}

#[test]
fn a_target_at_0_hp_can_still_be_saved() {
    let hooks = Hooks::new()
        .on(|context, hit: &mut AfterReceiving| context.heal(hit.target, hit.target, 1));
    let mut fight = hooked(&["skills.hit.power = 99"], hooks);
    assert_eq!(fight.play("hero auto").count("downed"), 0);
    assert_eq!(fight.hp("rat"), 1);
}

#[test]
fn knockback_can_be_changed_or_vetoed() {
    let spiny = ["actors.rat.stats.knockback = 3"];
    let doubled = after_turn(&spiny, |back: &mut Knockback| back.amount *= 2);
    let vetoed = after_turn(&spiny, |back: &mut Knockback| back.vetoed = true);
    assert_eq!([doubled.hp("hero"), vetoed.hp("hero")], [50 - 6, 50]);
}

#[test]
fn recoil_can_be_changed_or_vetoed_by_either_side() {
    let push = ["skills.hit.recoil = 2"];
    let fights = [
        after_turn(&push, |given: &mut RecoilGiven| given.distance *= 2.0),
        after_turn(&push, |received: &mut RecoilReceived| {
            received.distance -= 0.5
        }),
        after_turn(&push, |given: &mut RecoilGiven| given.vetoed = true),
        after_turn(&push, |received: &mut RecoilReceived| {
            received.vetoed = true
        }),
        after_turn(&push, |given: &mut RecoilGiven| given.distance = f64::NAN),
    ];
    assert_eq!(
        fights.map(|fight| x(&fight, "rat")),
        [6.0, 3.5, 2.0, 2.0, 2.0]
    );
}

#[test]
fn a_stat_that_is_read_differently_counts_in_a_hit() {
    let fight = after_turn(&[], |read: &mut StatRead| {
        read.value += 3 * i32::from(&*read.stat == "atk")
    });
    assert_eq!(
        (fight.actor("hero").stat("atk"), fight.hp("rat")),
        (3, 30 - 13)
    );
}

#[test]
fn a_change_of_hp_can_be_limited_or_vetoed() {
    let limited = after_turn(&[], |change: &mut BeforeStatChange| {
        change.to = change.to.max(25)
    });
    let vetoed = after_turn(&[], |change: &mut BeforeStatChange| change.vetoed = true);
    assert_eq!([limited.hp("rat"), vetoed.hp("rat")], [25, 30]);
}

#[test]
fn a_limited_or_vetoed_modifier_leaves_no_trace_when_it_ends() {
    let limit = Hooks::new().on(|_, change: &mut BeforeStatChange| change.to = change.to.min(2));
    let veto = Hooks::new().on(|_, change: &mut BeforeStatChange| change.vetoed = change.to > 0);
    for (hooks, boosted) in [(limit, 2), (veto, 0)] {
        let mut fight = hooked(&[], hooks);
        fight.play("host apply might hero");
        assert_eq!(fight.actor("hero").stat("atk"), boosted);
        fight.play("host remove might hero");
        assert_eq!(fight.actor("hero").stat("atk"), 0);
    }
}

#[test]
fn an_actor_who_is_downed_on_its_way_does_not_arrive() {
    let trap = Hooks::new()
        .on(|context, arriving: &mut Arriving| context.damage(arriving.actor, arriving.actor, 99));
    let log = hooked(&[], trap).play("hero auto");
    assert_eq!(log.only("moved downed"), ["downed hero"]);
}

#[test]
fn damage_that_a_hook_deals_during_a_change_of_hp_is_not_lost() {
    // The rat is hit for 10, and just before that lands it is hit for 4.
    let hooks = Hooks::new().on(|context, change: &mut BeforeStatChange| {
        if change.from - change.to == 10 {
            context.damage(change.actor, change.actor, 4);
        }
    });
    let mut fight = hooked(&[], hooks);
    assert_eq!(fight.play("hero auto").amounts(), [4, 10]);
    assert_eq!(fight.hp("rat"), 30 - 4 - 10);
}
