//! Every reason to refuse a command. `Fight::refuse` checks that each leaves the battle as it was.

use serde_json::json;

use crate::support::Fight;

const PACK: &str = "
    skills.slam = { effect = 'physical', cooldown = 2 }
    skills.dart = { effect = 'physical', accuracy = 50, max_pp = 1 }
    skills.bolt = { effect = 'magical', variance = 50, cost.mana = 4 }
    skills.mend = { effect = 'heal', variance = 50 }
    skills.rest = { effect = 'heal', target = 'self' }
    actors.hero = { stats = { max_hp = 30, initiative = 9 }, skills = ['hit', 'slam', 'dart', 'bolt', 'mend', 'rest'] }
    actors.fox = { stats.max_hp = 20, capture_rate = 50 }
    [[encounters.test.teams]]
    id = 'red'
    members = [{ actor = 'hero', pp.dart = 0 }, { actor = 'fox', id = 'pet' }]
    bench = [{ actor = 'fox', id = 'spare' }, { actor = 'fox', id = 'spent', hp = 0 }]
    [[encounters.test.teams]]
    id = 'blue'
    members = ['dummy', 'fox', 'fox']
    bench = [{ actor = 'fox', id = 'cub' }]";

/// `hero` is to decide, having used `slam` last turn.
fn fight() -> Fight {
    let mut fight = Fight::encounter(PACK);
    fight.act("hero slam dummy");
    fight.wait_for("hero");
    fight
}

#[test]
fn each_refusal_has_its_code_and_message_and_draws_nothing() {
    let cases = "
        herp pass | unknown_actor | unknown actor `herp`; did you mean `hero`?
        hero hit fox | unknown_actor | unknown actor `fox`; there are several, so say which, as in `fox#1`
        hero slan dummy | unknown_skill | unknown skill `slan`; did you mean `slam`?
        host apply posion hero | unknown_status | unknown status `posion`; did you mean `poison`?
        dummy pass | not_your_turn | the battle is waiting for `hero`, not `dummy`
        dummy auto | not_your_turn | the battle is waiting for `hero`, not `dummy`
        hero probe | skill_not_known | `hero` does not know `probe`
        hero slam dummy | on_cooldown | `slam` is on cooldown for 2 more turns
        hero dart dummy | no_pp | `dart` has no PP left
        hero bolt dummy | cannot_afford | `bolt` costs 4 mana, and `hero` has 0
        hero rest | no_valid_target | `rest` has no valid target
        hero hit | target_required | `hit` needs a `target`
        hero hit pet | invalid_target | `pet` cannot be the target: it is an ally
        hero hit cub | invalid_target | `cub` cannot be the target: it is on the bench
        hero mend dummy | invalid_target | `dummy` cannot be the target: it is an enemy
        hero mend pet | invalid_target | `pet` cannot be the target: it is at full HP
        hero capture pet | invalid_target | `pet` cannot be the target: it is an ally
        host apply stun spare | invalid_target | `spare` cannot be the target: it is on the bench
        hero swap pet | cannot_swap | `pet` cannot come in: it is already on the field
        hero swap cub | cannot_swap | `cub` cannot come in: it is on another team
        hero swap spent | cannot_swap | `spent` cannot come in: it is downed
        hero capture dummy | not_capturable | `dummy` cannot be captured
        host remove stun hero | status_not_present | `hero` does not have the status `stun`
        hero capture fox#1 -1 | out_of_range | `bonus` is -1, which is out of range: use 0 to 1000000
        host apply stun hero 0 | out_of_range | `duration` is 0, which is out of range: use 1 to 1000000";
    let mut fight = fight();
    for case in cases.trim().lines() {
        let parts: Vec<_> = case.trim().split(" | ").collect();
        let error = fight.refuse(parts[0]);
        let json = json!(error);
        assert_eq!([&json["code"], &json["message"]], [parts[1], parts[2]]);
        assert_eq!(
            json["fields"]["reason"].is_string(),
            format!("{error:?}").contains("reason:"),
            "{case}"
        );
    }
    assert_eq!(fight.draws(), 0);
}

#[test]
fn nothing_is_accepted_after_the_end() {
    let mut fight = fight();
    fight.play_out();
    for command in ["hero pass", "hero auto", "host apply stun hero"] {
        assert_eq!(fight.refuse(command).code(), "battle_over");
    }
    assert_eq!(fight.play_out(), []);
}

#[test]
fn the_menu_says_why_a_skill_cannot_be_used() {
    let legal = fight().battle.legal_actions().unwrap();
    let codes: Vec<_> = (legal.skills.iter())
        .map(|option| {
            option
                .refusal
                .as_ref()
                .map_or("usable", |error| error.code())
        })
        .collect();
    assert_eq!(
        codes,
        [
            "usable",
            "on_cooldown",
            "no_pp",
            "cannot_afford",
            "no_valid_target",
            "no_valid_target"
        ]
    );
    assert_eq!(legal.swaps, ["spare"]);
}
