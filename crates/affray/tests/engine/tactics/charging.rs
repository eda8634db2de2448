//! Skills that take more time than a turn has left.

use super::{hero, runners};
use crate::support::Fight;

fn fight(siege: &str, keys: &str) -> Fight {
    let skills = format!(
        "skills.siege = {{ effect = 'physical', power = 30, {siege} }}
         skills.jab = {{ effect = 'physical', turn_fraction = 0.75 }}
         skills.wind = {{ charge_only = true, charges = 'siege', turn_fraction = 0.5 }}
         skills.smite = {{ effect = 'physical', power = 100, side = 'any' }}
         actors.god = {{ stats.max_hp = 1, skills = ['smite'] }}"
    );
    let keys = format!("skills = ['siege', 'jab', 'wind']\n{keys}");
    Fight::new(
        "hero god / rat vs rat",
        &(runners("rat:1") + &skills + &hero(&keys)),
    )
}

fn charge(fight: &Fight) -> f64 {
    fight.skill("hero", "siege").charge
}

/// What the AI used in each turn, and the charge that it then held.
fn turns<const N: usize>(mut fight: Fight) -> [String; N] {
    [(); N].map(|()| format!("{}:{}", fight.act("hero auto").skills(), charge(&fight)))
}

#[test]
fn a_long_skill_charges_until_the_rest_fits_in_a_turn() {
    assert_eq!(
        turns(fight("turn_fraction = 2.5", "")),
        [":1", ":2", "siege:0", ":1"]
    );
}

#[test]
fn the_time_that_a_charged_skill_leaves_can_be_used() {
    let rules = "ai.rules = [{ skill = 'siege', priority = 1 }, { skill = 'jab' }]";
    assert_eq!(
        turns(fight("turn_fraction = 1.25", rules)),
        [":1", "siege jab:0"]
    );
}

#[test]
fn a_short_skill_charges_only_with_partial_charge() {
    let rules = "ai.rules = [{ skill = 'jab', priority = 1 }, { skill = 'siege' }]";
    assert_eq!(
        turns(fight("turn_fraction = 0.5", rules)),
        ["jab:0", "jab:0"]
    );
    assert_eq!(
        turns(fight("turn_fraction = 0.5, partial_charge = true", rules)),
        ["jab:0.25", "jab siege:0"]
    );
}

#[test]
fn surplus_charge_is_lost_unless_it_is_kept() {
    assert_eq!(
        turns(fight("turn_fraction = 2, charge = 5", "")),
        ["siege:0", ":1"]
    );
    assert_eq!(
        turns(fight(
            "turn_fraction = 2, charge = 5, keep_surplus = true",
            ""
        )),
        ["siege:3", "siege:1", "siege:0", ":1"]
    );
}

#[test]
fn a_charge_only_skill_feeds_another_with_its_fraction_or_the_time_left() {
    let mut fight = fight("turn_fraction = 2", "");
    assert_eq!(
        fight.play("hero wind").only("charging skill_used"),
        ["charging hero siege"]
    );
    assert_eq!(charge(&fight), 0.5);
    fight.play("hero pass");
    fight.wait_for("hero").play("hero jab rat#2; hero wind");
    assert_eq!(charge(&fight), 0.75);
}

#[test]
fn a_charge_only_skill_feeds_itself_by_default_and_never_runs() {
    assert_eq!(turns(fight("charge_only = true", "")), [":1", ":2", ":3"]);
}

#[test]
fn a_player_charges_without_a_target_and_pays_on_release() {
    let mut fight = fight(
        "turn_fraction = 2, max_pp = 1, cost.mana = 2",
        "resources.mana.max = 2",
    );
    let option = &fight.battle.legal_actions().unwrap().skills[0];
    assert!(option.charges && !option.needs_target);
    let charging = fight.act("hero siege").one("charging");
    assert_eq!([&charging["charge"], &charging["needed"]], [1.0, 2.0]);
    let held = |fight: &Fight| {
        (
            fight.skill("hero", "siege").pp,
            fight.actor("hero").resource("mana"),
        )
    };
    assert_eq!(held(&fight), (Some(1), 2));
    assert_eq!(
        fight.wait_for("hero").refuse("hero siege").code(),
        "target_required"
    );
    assert_eq!(fight.act("hero siege rat#2").amounts(), [30]);
    assert_eq!(held(&fight), (Some(0), 0));
}

#[test]
fn charge_outlasts_a_stun_and_other_skills() {
    let mut fight = fight("turn_fraction = 2", "");
    fight.play("hero siege; host apply stun hero");
    fight.act("hero jab rat#2");
    assert_eq!((fight.battle.round(), charge(&fight)), (3, 1.0));
}

#[test]
fn charge_is_gone_once_its_holder_is_downed_or_benched() {
    for command in ["god smite hero", "hero swap rat#1"] {
        let mut fight = fight("turn_fraction = 2", "");
        fight.play("hero siege");
        fight.act(command);
        assert_eq!(charge(&fight), 0.0, "{command}");
    }
}
