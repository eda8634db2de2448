//! Situations that battle engines are known to get wrong.

use affray::limits;
use serde_json::json;

use crate::support::Fight;

const ABC: &str = "
    statuses.might = { duration = 2, modifiers = { atk = 5, max_hp = 50 } }
    skills.run.effect = 'escape'
    skills.daze = { effect = 'debuff', max_pp = 5, applies = ['stun'] }
    skills.rally = { effect = 'buff', target = 'self', max_pp = 3, applies = ['might'] }
    actors.a = { stats = { max_hp = 10, initiative = 3 }, skills = ['hit', 'rally'], capture_rate = 100 }
    actors.b.stats = { max_hp = 99, initiative = 2 }
    actors.b.skills = ['hit', 'daze', 'rally', 'run']
    actors.c = { stats = { max_hp = 99, initiative = 1 }, skills = ['probe'] }";

fn mirror_match(actor: &str, max_rounds: u32) -> Fight {
    Fight::encounter(&format!(
        "{actor}
         encounters.test.max_rounds = {max_rounds}
         encounters.test.teams = [{{ id = 'red', members = ['twin'] }}, {{ id = 'blue', members = ['twin'] }}]"
    ))
}

#[test]
fn two_stunned_fighters_lose_their_turns_and_then_decide() {
    let mut fight = mirror_match("actors.twin.stats.max_hp = 9", 50);
    let log = fight.play("host apply stun twin#1 2; host apply stun twin#2 2; twin#1 pass");
    assert_eq!(log.count("action_prevented"), 4);
    assert_eq!((fight.waiting(), fight.battle.round()), ("twin#2", 3));
}

#[test]
fn two_fighters_stunned_for_good_draw_at_the_round_cap() {
    let mut fight = mirror_match("actors.twin.stats.max_hp = 9", 50);
    let log =
        fight.play("host apply stun twin#1 battle; host apply stun twin#2 battle; twin#1 pass");
    assert_eq!(log.count("action_prevented"), 99);
    assert_eq!(log.only("battle_ended"), ["battle_ended null 50"]);
}

#[test]
fn fighters_who_outheal_each_other_draw_after_exactly_max_rounds() {
    let pack = "
        statuses.regen = { duration = 'battle', tick_hp = 2 }
        skills.poke.effect = 'physical'
        actors.twin = { stats.max_hp = 9, skills = ['poke'] }";
    let mut fight = mirror_match(pack, 100);
    fight.play("host apply regen twin#1; host apply regen twin#2");
    assert_eq!(
        fight.play_out().only("battle_ended"),
        ["battle_ended null 100"]
    );
    assert_eq!(
        (fight.log.count("turn_started"), fight.log.count("damaged")),
        (200, 200)
    );
}

#[test]
fn an_actor_whose_only_skill_is_spent_passes_and_the_battle_goes_on() {
    for limit in ["max_pp = 1", "cooldown = 9", "cost.mana = 2"] {
        let pack = format!(
            "skills.only = {{ effect = 'physical', {limit} }}
             actors.twin = {{ stats.max_hp = 9, skills = ['only'], resources.mana.max = 3 }}"
        );
        let mut fight = mirror_match(&pack, 5);
        fight.play("twin#1 auto; twin#2 auto");
        assert_eq!(
            fight.battle.legal_actions().unwrap().commands(),
            [affray::Command::pass("twin#1")]
        );
        assert_eq!(fight.play_out().count("passed"), 8, "{limit}");
        assert!(fight.actor("twin#1").resource("mana") >= 1);
        assert_eq!(fight.skill("twin#1", "only").pp.unwrap_or(0), 0);
    }
}

#[test]
fn an_attack_on_the_downed_or_captured_is_refused_by_name() {
    for (removal, reason) in [
        ("b hit a", "it is downed"),
        ("b capture a 300", "it has been captured"),
    ] {
        let mut fight = Fight::new("a c vs b", ABC);
        fight.act(removal);
        let draws = fight.wait_for("b").draws();
        for attack in ["b daze a", "b capture a"] {
            assert_eq!(
                fight.refuse(attack).to_string(),
                format!("`a` cannot be the target: {reason}")
            );
        }
        assert_eq!(
            (fight.draws(), fight.skill("b", "daze").pp),
            (draws, Some(5))
        );
    }
}

#[test]
fn removing_an_earlier_actor_neither_skips_nor_repeats_a_turn() {
    for removal in ["b hit a", "b capture a 300"] {
        let mut fight = Fight::new("a c vs b", ABC);
        fight.act(removal);
        fight.pass(2);
        assert_eq!(fight.log.turns(), "a b c b c");
    }
}

#[test]
fn fleeing_neither_skips_nor_repeats_a_turn() {
    let coward = "actors.b.monster = { ai_enabled = true, enable_monster_flee = true, flee_threshold = 1, flee_chance = 1 }";
    for flight in ["b run", "b auto"] {
        let mut fight = Fight::new("a vs b c", &format!("{ABC}\n{coward}"));
        fight.play("a hit b");
        assert_eq!(fight.play(flight).only("fled"), ["fled b"]);
        fight.pass(2);
        assert_eq!(fight.log.turns(), "a b c a c");
    }
}

#[test]
fn nothing_ticks_after_the_last_blow() {
    let pack = format!("{ABC}\nactors.hero = {{ stats.max_hp = 3, skills = ['hit'] }}");
    let mut fight = Fight::new("hero vs a", &pack);
    fight.play("host apply poison hero");
    let log = fight.wait_for("hero").play("hero hit a");
    assert_eq!(log.count("status_ticked"), 0);
    assert_eq!(log.lines().last().unwrap(), "battle_ended red 1");
    assert_eq!(fight.hp("hero"), 1);
}

#[test]
fn a_member_without_hp_gives_way_to_one_who_can_stand() {
    let mut fight = Fight::encounter(&format!(
        "{ABC}
         encounters.test.teams = [
           {{ id = 'red', members = [{{ actor = 'a', hp = 0 }}, 'c'], bench = ['b'], replace_downed = true }},
           {{ id = 'blue', members = ['dummy'] }},
         ]"
    ));
    fight.play("a auto");
    assert_eq!(
        fight.log.only("replaced turn_started"),
        ["replaced a b", "turn_started 1 b"]
    );
}

#[test]
fn a_captured_monster_keeps_its_hp_and_pp_and_loses_its_buffs() {
    let mut fight = Fight::new("a c vs b", ABC);
    fight.play("host apply poison a; a rally; b pass; c pass; a pass");
    let captured = fight.act("b capture a 9000").one("captured");
    assert_eq!(
        json!([captured["hp"], captured["max_hp"], captured["pp"]]),
        json!([8, 10, { "rally": 2 }])
    );
    assert_eq!(
        (&*fight.statuses("a"), fight.actor("a").stat("atk")),
        ("", 0)
    );
}

#[test]
fn the_largest_heal_on_the_largest_hp_does_not_wrap() {
    let most = limits::STAT;
    let pack = format!(
        "statuses.regen = {{ duration = 2, tick_hp = {most} }}
         skills.mend = {{ effect = 'heal', power = {most}, variance = 50 }}
         actors.twin = {{ stats = {{ max_hp = {most}, matk = {most} }}, skills = ['hit', 'mend'] }}"
    );
    let mut fight = mirror_match(&pack, 9);
    assert_eq!(
        fight
            .play("twin#1 hit twin#2; twin#2 mend twin#2")
            .amounts(),
        [10, 10]
    );
    let log = fight.play("host apply regen twin#2; twin#1 hit twin#2");
    assert_eq!(log.numbers("status_ticked", "hp_delta"), [10]);
    assert_eq!(fight.hp("twin#2"), most);
}

#[test]
fn thirty_huge_debuffs_stop_at_the_limit_and_come_off_cleanly() {
    let most = limits::STAT;
    let modifiers = format!("{{ atk = -{most}, max_hp = -{most}, res_physical = -{most} }}");
    let statuses =
        (0..30).map(|n| format!("statuses.s{n} = {{ duration = 9, modifiers = {modifiers} }}\n"));
    let pack = statuses.collect::<String>() + "actors.twin.stats = { max_hp = 50, atk = 7 }";
    let mut fight = mirror_match(&pack, 9);
    let mut stats_after = |verb: &str| {
        for n in 0..30 {
            fight.play(&format!("host {verb} s{n} twin#2"));
        }
        ["atk", "max_hp", "res_physical"].map(|stat| fight.actor("twin#2").stat(stat))
    };
    assert_eq!(stats_after("apply"), [-most, 1, -most]);
    assert_eq!(stats_after("remove"), [7, 50, 0]);
}

#[test]
fn a_one_turn_stun_costs_a_faster_and_a_slower_victim_one_turn_each() {
    for victim in ["a", "c"] {
        let mut fight = Fight::new("a c vs b", ABC);
        fight.act(&format!("b daze {victim}"));
        fight.pass(9);
        assert_eq!(fight.log.words("action_prevented", "actor"), victim);
    }
}

#[test]
fn a_two_turn_buff_on_oneself_boosts_two_attacks() {
    let mut fight = Fight::new("b vs c", ABC);
    fight.act("b rally");
    assert_eq!(
        [(); 3].map(|()| fight.act("b hit c").amounts()[0]),
        [15, 15, 10]
    );
}
