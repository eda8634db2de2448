//! Each kind of effect, and the keys that all of them take.

use affray::Place;

use super::{cast, with_skill};
use crate::support::{Fight, seed_rolling};

fn party(keys: &str) -> Fight {
    with_skill("hero ally vs foe dummy", keys, "")
}

#[test]
fn an_amount_replaces_attack_and_defense_but_not_resistance_or_criticals() {
    let pack = "actors.hero.stats.atk = 50\nactors.foe.stats.def = 50\nactors.foe.resistances.physical = 0.5";
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'physical', amount = '20%', crit_chance = 100",
        pack,
    );
    assert_eq!(
        fight.act("hero act foe").only("damaged"),
        ["damaged hero act foe 20 critical"]
    );
}

#[test]
fn a_heal_takes_an_amount() {
    let mut fight = party("effect = 'heal', amount = '(target.max_hp - target.hp) / 2'");
    fight.act("foe hit ally");
    assert_eq!(fight.act("hero act ally").amounts(), [5]);
}

#[test]
fn several_hits_share_one_roll_to_hit_and_one_application() {
    let mut fight = party("effect = 'physical', power = 3, hits = 4, applies = ['poison']");
    let log = fight.act("hero act foe");
    assert_eq!(
        (log.amounts(), log.count("status_applied")),
        (vec![3; 4], 1)
    );
    let mut fight = party("effect = 'physical', hits = 4, accuracy = 0");
    assert_eq!(
        fight.act("hero act foe").only("missed damaged"),
        ["missed hero act foe"]
    );
}

#[test]
fn a_range_of_hits_is_rolled() {
    let fight = party("effect = 'physical', hits = [2, 5]");
    let hits = [0, 3].map(|face| {
        fight
            .seed(seed_rolling(4, face))
            .act("hero act foe")
            .count("damaged")
    });
    assert_eq!(hits, [2, 5]);
}

#[test]
fn an_effect_has_its_own_condition_and_chance() {
    let mut fight = party(
        "effects = [{ effect = 'physical', power = 1 }, { effect = 'physical', power = 2, chance = 0 }, \
         { effect = 'physical', power = 3, when = 'target.hp == 99' }, { effect = 'physical', power = 4, when = 'target.hp == 99' }]",
    );
    let log = fight.act("hero act foe");
    assert_eq!((log.amounts(), log.count("effect_failed")), (vec![1, 3], 1));
}

#[test]
fn an_effect_on_the_user_comes_once_and_knows_all_the_damage() {
    let mut fight = party(
        "target = 'all_enemies', effects = [{ effect = 'physical', amount = 'hit.damage / 4', to = 'self' }, { effect = 'physical', power = 10 }]",
    );
    for _ in 0..2 {
        assert_eq!(
            fight.act("hero act").only("damaged"),
            [
                "damaged hero act foe 10",
                "damaged hero act dummy 10",
                "damaged hero act hero 5"
            ]
        );
    }
}

#[test]
fn drain_counts_only_the_hp_really_taken() {
    let mut fight = with_skill(
        "hero vs foe rat",
        "effect = 'physical', power = 50, drain = 50",
        "actors.rat.stats.max_hp = 8",
    );
    fight.act("foe hit hero");
    assert_eq!(
        fight.act("hero act rat").only("healed"),
        ["healed hero act hero 4"]
    );
}

#[test]
fn a_revival_aims_at_the_downed_and_gives_a_quarter() {
    let mut fight = with_skill(
        "hero ally vs foe",
        "effect = 'revive'",
        "actors.foe.stats.atk = 90",
    );
    assert_eq!(fight.refuse("hero act ally").code(), "invalid_target");
    fight.act("foe hit ally");
    assert_eq!(fight.act("hero act ally").numbers("revived", "hp"), [25]);
}

#[test]
fn shields_add_up_and_take_hits_but_not_ticks() {
    let mut fight = party("effect = 'shield', amount = 7");
    fight.play("hero act hero; ally act hero; host apply poison hero");
    assert_eq!(
        fight
            .act("foe hit hero")
            .numbers("absorbed damaged", "amount"),
        [10, 0]
    );
    assert_eq!(
        fight
            .act("foe hit hero")
            .numbers("absorbed damaged", "amount"),
        [4, 6]
    );
    assert_eq!((fight.hp("hero"), fight.actor("hero").shield()), (92, 0));
}

#[test]
fn a_cleanse_takes_what_it_names_or_else_everything() {
    for (statuses, left) in [("['ailment', 'stun']", "poison:3"), ("[]", "")] {
        let keys = format!("effect = 'cleanse', statuses = {statuses}");
        let mut fight = with_skill(
            "hero vs foe",
            &keys,
            "statuses.burn = { duration = 3, tags = ['ailment'] }",
        );
        fight.play(
            "host apply burn hero; host apply poison hero; host apply stun hero; hero act hero",
        );
        assert_eq!(fight.statuses("hero"), left);
    }
}

#[test]
fn a_resource_changes_within_its_bounds_and_a_loss_aims_at_enemies() {
    let pack = "actors.hero.resources.mana = { max = 10, start = 4 }\nactors.foe.resources.mana = { max = 10, start = 4 }";
    for (amount, target, delta) in [("3", "hero", 3), ("'80%'", "hero", 6), ("-9", "foe", -4)] {
        let keys = format!("effect = 'resource', resource = 'mana', amount = {amount}");
        let log = with_skill("hero vs foe", &keys, pack).act(&format!("hero act {target}"));
        assert_eq!(log.numbers("resource_changed", "delta"), [delta]);
    }
}

#[test]
fn pp_is_restored_by_an_amount_or_in_full() {
    for (amount, pp) in [(", amount = 1", 3), ("", 5)] {
        let pack = "skills.zap = { effect = 'magical', max_pp = 5 }\nactors.ally.learns.zap = 1";
        let mut fight = with_skill(
            "hero ally vs foe",
            &format!("effect = 'restore_pp'{amount}"),
            pack,
        );
        for _ in 0..3 {
            fight.act("ally zap foe");
        }
        assert_eq!(
            fight.act("hero act ally").numbers("pp_restored", "pp"),
            [pp]
        );
    }
}

#[test]
fn the_summoned_join_at_their_level_until_the_team_has_no_room() {
    let pack = "actors.imp = { stats.max_hp = 5, growth.max_hp = 1 }";
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'summon', summon = 'imp', count = 3, level = 4",
        pack,
    );
    assert_eq!(fight.act("hero act").words("joined", "team"), "red red red");
    assert_eq!(fight.act("hero act").count("joined"), 1);
    assert_eq!(fight.battle.actors().filter(|imp| imp.hp() == 8).count(), 4);
    assert_eq!(
        fight.wait_for("hero").refuse("hero act").code(),
        "no_use_now"
    );
}

#[test]
fn a_guard_blocks_its_share_until_its_bearers_next_turn() {
    for (amount, taken) in [("", 5), (", amount = 75", 3), (", amount = 100", 0)] {
        let mut fight = party(&format!("effect = 'guard'{amount}"));
        fight.act("hero act");
        assert_eq!(fight.act("foe hit hero").amounts(), [taken]);
        assert_eq!(fight.act("foe hit hero").amounts(), [10]);
    }
}

#[test]
fn cover_takes_single_attacks_until_the_protectors_next_turn() {
    let mut fight = party("effect = 'cover'");
    fight.act("hero act ally");
    assert_eq!(
        fight.clone().act("foe hit ally").only("covered damaged"),
        ["covered hero ally", "damaged foe hit hero 10"]
    );
    assert_eq!(
        fight
            .clone()
            .play("host apply stun hero; ally pass; foe hit ally")
            .words("damaged", "target"),
        "ally"
    );
    fight.act("foe pass");
    assert_eq!(fight.act("foe hit ally").words("damaged", "target"), "ally");
}

#[test]
fn a_taunt_binds_commands_and_the_ai_for_its_turns() {
    let mut fight = party("effect = 'taunt', turns = 2");
    fight.act("hero act foe");
    assert_eq!(
        fight.wait_for("foe").refuse("foe hit ally").code(),
        "taunted"
    );
    assert_eq!(fight.act("foe hit hero").amounts(), [10]);
    assert_eq!(
        fight.wait_for("foe").refuse("foe hit ally").code(),
        "taunted"
    );
    assert_eq!(fight.act("foe hit hero").amounts(), [10]);
    assert_eq!(fight.act("foe hit ally").amounts(), [10]);
    let mut fight = party("effect = 'taunt'");
    fight.act("hero act foe");
    assert_eq!(
        fight.act("foe auto").words("damaged", "target"),
        "hero",
        "a tie would go to `ally`"
    );
}

#[test]
fn an_escape_leaves_the_field_to_the_others_where_it_is_allowed() {
    let mut fight = with_skill("hero vs foe", "effect = 'escape'", "");
    assert_eq!(
        fight.act("hero act").only("fled battle_ended"),
        ["fled hero", "battle_ended blue 1"]
    );
    assert_eq!(fight.actor("hero").place(), Place::Fled);
    let mut cornered = Fight::staged("hero vs foe", &cast("effect = 'escape'", ""), |encounter| {
        encounter.escapable = Some(false)
    });
    assert_eq!(cornered.refuse("hero act").code(), "no_use_now");
}

#[test]
fn delay_and_haste_move_only_the_next_turn() {
    for (kind, command, order) in [
        (
            "delay",
            "hero act ally",
            "hero foe ally | hero ally foe | hero ally foe",
        ),
        (
            "haste",
            "hero act foe",
            "hero foe ally | hero ally foe | hero ally foe",
        ),
        (
            "delay",
            "foe act hero",
            "hero ally foe | ally hero foe | hero ally foe",
        ),
        (
            "haste",
            "foe act foe",
            "hero ally foe | hero foe ally | hero ally foe",
        ),
    ] {
        let mut fight = with_skill(
            "hero ally vs foe",
            &format!("effect = '{kind}', amount = 15, side = 'any'"),
            "",
        );
        fight.act(command);
        assert_eq!(fight.order(3), order, "{kind}: {command}");
    }
}

#[test]
fn a_convert_fights_for_its_new_team_and_the_last_one_ends_the_battle() {
    let mut fight = party("effect = 'convert'");
    fight.act("hero act foe");
    assert_eq!(fight.act("foe auto").words("damaged", "target"), "dummy");
    assert_eq!(
        fight.act("hero act dummy").words("battle_ended", "winner"),
        "red"
    );
}

#[test]
fn target_in_an_effect_on_the_user_is_the_skills_first_target() {
    let on_self = |effect: &str| {
        let keys = format!(
            "effects = [{{ effect = 'physical', amount = 60 }}, {{ {effect}, effect = 'shield', to = 'self' }}]"
        );
        let mut fight = with_skill(
            "hero vs foe dummy",
            &keys,
            "actors.foe.stats.def = 7\nactors.hero.stats.def = 2",
        );
        [(); 2].map(|()| fight.act("hero act foe").numbers("shielded", "amount"))
    };
    assert_eq!(on_self("amount = 'target.def * 2'"), [[14], [14]]);
    assert_eq!(
        on_self("amount = 5, when = 'target.hp == 0'"),
        [vec![], vec![5]]
    );
}

#[test]
fn a_bare_percent_in_an_effect_on_the_user_is_a_share_of_its_own() {
    let keys =
        "effects = [{ effect = 'physical' }, { effect = 'shield', amount = '10%', to = 'self' }]";
    let log =
        with_skill("hero vs giant", keys, "actors.giant.stats.max_hp = 900").act("hero act giant");
    assert_eq!(log.numbers("shielded", "amount"), [10]);
}

#[test]
fn a_negative_amount_takes_shield_away() {
    let shield = |amount: i32| format!("{{ effect = 'shield', amount = {amount} }}");
    let keys = format!(
        "target = 'self', effects = [{}]",
        [12, -5, -30].map(shield).join(", ")
    );
    let log = with_skill("hero vs foe", &keys, "").act("hero act");
    assert_eq!(log.numbers("shielded", "amount"), [12, -5, -7]);
    assert_eq!(log.numbers("shielded", "shield"), [12, 7, 0]);
}

#[test]
fn a_user_becomes_a_copy_of_its_target_however_that_is_written() {
    for keys in [
        "effect = 'transform', into = 'target'",
        "side = 'enemy', effects = [{ effect = 'transform', into = 'target', to = 'self' }]",
    ] {
        let mut fight = with_skill("hero vs foe", keys, "actors.foe.stats.atk = 77");
        fight.play("hero act foe");
        assert_eq!(fight.actor("hero").stat("atk"), 77, "{keys}");
    }
}

#[test]
fn an_effects_count_level_turns_and_percent_may_be_formulas() {
    let act = |keys: &str, command| {
        let mut fight = with_skill("hero vs foe", keys, "actors.hero.level = 3");
        let log = fight.play(command);
        (fight, log)
    };
    let (fight, log) = act(
        "effect = 'summon', summon = 'ally', count = 'level - 1', level = 'level * 2'",
        "hero act",
    );
    assert_eq!(
        (log.count("joined"), fight.actor("ally#2").stat("level")),
        (2, 6)
    );

    let (mut fight, _) = act("effect = 'guard', amount = 'level * 30'", "hero act");
    assert_eq!(fight.play("foe hit hero").amounts(), [1]);

    let (_, log) = act("effect = 'taunt', turns = 'level'", "hero act foe");
    assert_eq!(log.numbers("taunted", "turns"), [3]);

    let (_, log) = act(
        "effect = 'physical', target = 'all_enemies', picks = 'level + 1'",
        "hero act",
    );
    assert_eq!(log.count("damaged"), 4);
}

#[test]
fn a_captures_bonus_may_be_a_formula() {
    let keys = "effect = 'capture', bonus = 'target.has(poison) ? 300 : 0'";
    let mut fight = with_skill("hero vs foe", keys, "actors.foe.capture_rate = 30");
    assert_eq!(fight.forecast("hero act foe")[0].capture_chance, 0.0);
    fight.play("host apply poison foe");
    let mut plain = with_skill(
        "hero vs foe",
        "effect = 'capture', bonus = 300",
        "actors.foe.capture_rate = 30",
    );
    plain.play("host apply poison foe");
    let chance = plain.forecast("hero act foe")[0].capture_chance;
    assert!(chance > 0.0);
    assert_eq!(fight.forecast("hero act foe")[0].capture_chance, chance);
}

#[test]
fn an_effect_wins_the_battle_and_two_teams_that_win_at_once_draw() {
    let winner = |keys| {
        with_skill("hero vs foe", keys, "")
            .play("hero act")
            .one("battle_ended")["winner"]
            .clone()
    };
    assert_eq!(winner("effect = 'win'"), "red");
    assert_eq!(
        winner("effects = [{ effect = 'win', to = 'enemies' }]"),
        "blue"
    );
    assert!(winner("effects = [{ effect = 'win', to = 'everyone' }]").is_null());
}

#[test]
fn a_named_roll_with_no_dice_is_not_told_of() {
    let keys = "effect = 'physical', rolls = { kept = 'hp', thrown = 'd6' }, amount = 'roll.kept + roll.thrown'";
    assert_eq!(
        party(keys).play("hero act foe").words("rolled", "name"),
        "thrown"
    );
}

#[test]
fn a_form_with_no_name_goes_by_its_own_id() {
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'transform', target = 'self', into = 'ally'",
        "",
    );
    fight.play("hero act");
    let loaded = affray::Battle::load(fight.battle.ruleset(), &fight.battle.save()).unwrap();
    assert_eq!(
        [
            fight.actor("hero").name(),
            loaded.actor("hero").unwrap().name()
        ],
        ["ally"; 2]
    );
}

#[test]
fn the_rounds_before_a_change_of_form_are_still_remembered_and_saved() {
    let pack = "rules.history = 3
        skills.kick = { effect = 'physical', max_pp = 5 }
        actors.bear = { stats.max_hp = 200, skills = ['probe', 'hit', 'kick', 'act'], resources = { rage.max = 9, fat.max = 9 } }";
    let mut fight = with_skill(
        "hero vs foe",
        "effect = 'transform', target = 'self', into = 'bear'",
        pack,
    );
    fight.play("hero pass; foe hit hero; hero act");
    let loaded = affray::Battle::load(fight.battle.ruleset(), &fight.battle.save()).unwrap();
    assert_eq!(loaded.state_hash(), fight.battle.state_hash());
    let last = loaded.view().history().last().unwrap();
    let hero = last.battle().actor("hero").unwrap();
    assert_eq!(
        (hero.hp(), hero.resource("fat"), last.skills_used().count()),
        (90, 9, 1)
    );
}

#[test]
fn the_search_plays_on_when_a_form_has_fewer_skills() {
    let pack = "actors.worm.stats.max_hp = 100
        actors.hero.triggers = [{ on = 'turn_end', effect = 'transform', into = 'worm', to = 'self' }]";
    let fight = with_skill("hero vs foe", "effect = 'physical', power = 100", pack);
    let command = affray::ai::AiPlayer::SEARCH.choose(&fight.battle, 1);
    assert_eq!(command, Some(crate::support::command("hero act foe")));
}
