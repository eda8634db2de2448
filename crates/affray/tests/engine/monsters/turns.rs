//! A monster's turn: its order, the action cooldown, spells and flight.

use affray::Place;
use serde_json::json;

use super::{EVERY_FLAG, deed, deeds, duel, goblin, wounded};
use crate::support::{Dice, Fight};

const CASTER: &str = "ai_enabled = true, enable_monster_spells = true, spell_chance = 1";
const COWARD: &str = "ai_enabled = true, enable_monster_flee = true, flee_chance = 1";
const CERTAIN: &str =
    "monster_ai = { ambush_chance = 1, flee_chance = 1, help_chance = 1, spell_chance = 1 }";

#[test]
fn flight_comes_before_help_help_before_spells_and_spells_before_rules() {
    let rule = "skills.kick.effect = 'physical'\nactors.goblin.ai.rules = [{ skill = 'kick' }]";
    let choice = |[flee, help, spell]: [u8; 3]| {
        let keys = format!(
            "{EVERY_FLAG}, flee_chance = {flee}, help_chance = {help}, spell_chance = {spell}"
        );
        let pack =
            goblin(&keys).replace("goblin.skills = ['hit']", "goblin.skills = ['hit', 'kick']");
        deed(&mut duel(1, &(pack + rule)), "goblin")
    };
    assert_eq!(
        [[1, 1, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0]].map(choice),
        ["fled", "help_called", "bolt", "kick"]
    );
}

#[test]
fn the_dice_are_drawn_in_that_order_until_one_comes_up() {
    let fight = Fight::staged(
        "dummy vs goblin wolf",
        &goblin(&format!("{EVERY_FLAG}, ambush_chance = 0")),
        wounded(1),
    );
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let first = [3_000, 2_000, 4_000]
            .iter()
            .position(|&chance| dice.roll(10_000) < chance);
        let expected = first.map_or(("hit", 3), |at| {
            (["fled", "help_called", "bolt"][at], at + 1)
        });
        let mut fight = fight.seed(seed);
        assert_eq!(
            (deed(&mut fight, "goblin").as_str(), fight.draws()),
            expected
        );
    }
}

#[test]
fn waiting_comes_before_flight() {
    let mut fight = Fight::staged(
        "hero vs goblin",
        &goblin(&format!("{COWARD}, cooldown_turns = 2")),
        wounded(25),
    );
    assert_eq!(deeds(&mut fight, 1), "hit");
    fight.act("hero hit goblin");
    assert_eq!(deeds(&mut fight, 2), "waited fled");
}

#[test]
fn without_ai_enabled_only_the_ambush_and_the_cooldown_remain() {
    for flag in ["ai_enabled = false, ", ""] {
        let keys = EVERY_FLAG.replace("ai_enabled = true, ", flag) + ", cooldown_turns = 2";
        let mut fight = duel(1, &(goblin(&keys) + CERTAIN));
        assert_eq!(deeds(&mut fight, 3), "hit waited hit");
        assert_eq!((fight.log.count("ambushed"), fight.draws()), (1, 0));
    }
}

#[test]
fn every_instinct_is_off_without_its_flag() {
    let mut fight = duel(
        1,
        &(goblin("ai_enabled = true, spells = ['bolt']") + CERTAIN),
    );
    assert_eq!(deeds(&mut fight, 2), "hit hit");
    assert_eq!(fight.log.count("ambushed"), 0);
}

#[test]
fn a_monster_that_acted_on_turn_t_next_acts_on_t_plus_the_cooldown() {
    for (keys, expected) in [
        ("", "hit hit hit hit hit"),
        ("cooldown_turns = 0", "hit hit hit hit hit"),
        ("cooldown_turns = 1", "hit hit hit hit hit"),
        ("cooldown_turns = 2", "hit waited hit waited hit"),
        ("cooldown_turns = 3", "hit waited waited hit waited"),
    ] {
        let mut fight = duel(100, &goblin(keys));
        assert_eq!(
            (deeds(&mut fight, 5).as_str(), fight.draws()),
            (expected, 0),
            "{keys}"
        );
    }
}

#[test]
fn the_packs_cooldown_holds_for_monsters_alone() {
    let mut fight = Fight::new(
        "hero vs goblin",
        &(goblin("") + "monster_ai.cooldown_turns = 2"),
    );
    fight.play("goblin auto; hero auto; goblin auto; hero auto");
    assert_eq!(fight.log.words("skill_used", "actor"), "goblin hero hero");
    assert_eq!(
        fight.log.one("waited"),
        json!({ "event": "waited", "actor": "goblin", "cause": { "kind": "rules" } })
    );
}

#[test]
fn a_call_for_help_starts_the_cooldown_and_a_lost_turn_counts_towards_it() {
    let keys = "ai_enabled = true, enable_monster_help = true, help_chance = 1, cooldown_turns = 3";
    let mut fight = duel(1, &goblin(keys));
    assert_eq!(deeds(&mut fight, 1), "help_called");
    fight.play("host apply stun goblin");
    assert_eq!(deeds(&mut fight, 2), "waited help_called");
}

#[test]
fn statuses_tick_on_a_monster_that_waits() {
    let mut fight = duel(100, &goblin("cooldown_turns = 3"));
    fight.play("host apply poison goblin");
    assert_eq!(
        (deeds(&mut fight, 3).as_str(), fight.hp("goblin")),
        ("hit waited waited", 96)
    );
}

#[test]
fn a_spell_goes_to_the_enemy_with_the_fewest_hp_whatever_the_weights() {
    let pack = goblin(&format!("{CASTER}, spells = ['bolt']"))
        + "actors.goblin.ai.targeting.weights.previous_target = 1";
    let mut fight = Fight::new("hero squire vs goblin", &pack);
    assert_eq!(
        fight.act("goblin auto").only("damaged"),
        ["damaged goblin bolt squire 7"]
    );
}

#[test]
fn the_first_usable_spell_is_cast_and_paid_for() {
    let pack = goblin(&format!("{CASTER}, spells = ['mend', 'nova', 'spark']"))
        + "skills.mend = { effect = 'heal', power = 5 }
           skills.nova = { effect = 'magical', cost.mana = 2 }
           skills.spark = { effect = 'magical', cooldown = 1 }
           actors.goblin.resources.mana.max = 3";
    assert_eq!(deeds(&mut duel(95, &pack), 5), "mend nova spark hit spark");
}

#[test]
fn no_spell_is_rolled_for_when_none_is_usable() {
    let pack = goblin("ai_enabled = true, enable_monster_spells = true, spells = ['nova']")
        + "skills.nova = { effect = 'magical', cost.mana = 2 }
           actors.goblin.resources.mana = { max = 3, start = 1 }";
    let mut fight = duel(100, &pack);
    assert_eq!((deeds(&mut fight, 1).as_str(), fight.draws()), ("hit", 0));
}

#[test]
fn a_spell_is_not_cast_in_place_of_a_basic_attack_that_is_on_cooldown() {
    let pack = goblin(
        "ai_enabled = true, enable_monster_spells = true, spells = ['bolt'], spell_chance = 0",
    )
    .replace("goblin.skills = ['hit']", "goblin.skills = ['slam']")
        + "skills.slam = { effect = 'physical', cooldown = 1 }";
    assert_eq!(deeds(&mut duel(100, &pack), 2), "slam passed");
}

#[test]
fn a_spell_can_miss_be_critical_and_be_resisted() {
    let cast = |keys: &str| {
        let pack = goblin(&format!("{CASTER}, spells = ['ray']"))
            + &format!(
                "skills.ray = {{ effect = 'magical', power = 10, {keys} }}
                actors.monk = {{ stats.max_hp = 50, resistances.magical = 0.5 }}"
            );
        Fight::new("monk vs goblin", &pack)
            .act("goblin auto")
            .only("damaged missed")
    };
    assert_eq!(cast("accuracy = 0"), ["missed goblin ray monk"]);
    assert_eq!(
        cast("crit_chance = 100, crit_multiplier = 300"),
        ["damaged goblin ray monk 15 critical"]
    );
}

#[test]
fn an_area_spell_hurts_and_afflicts_every_enemy() {
    let pack = goblin(&format!("{CASTER}, spells = ['miasma']"))
        + "skills.miasma = { effect = 'magical', power = 3, target = 'all_enemies', applies = ['poison'] }";
    assert_eq!(
        Fight::new("hero squire vs goblin dummy", &pack)
            .act("goblin auto")
            .only("damaged status_applied"),
        [
            "damaged goblin miasma hero 3",
            "status_applied hero poison 3",
            "damaged goblin miasma squire 3",
            "status_applied squire poison 3"
        ]
    );
}

#[test]
fn a_blast_spell_afflicts_those_near_the_weakest() {
    let pack = goblin(&format!("{CASTER}, spells = ['miasma']"))
        + "skills.miasma = { effect = 'magical', blast = 1, applies = ['poison'] }";
    let mut fight = Fight::new("hero@0,0 squire@1,0 dummy@3,0 vs goblin@9,0", &pack);
    assert_eq!(
        fight.act("goblin auto").words("status_applied", "target"),
        "squire hero"
    );
}

#[test]
fn a_monster_that_fled_is_gone_and_yields_no_reward() {
    let mut fight = Fight::staged("hero vs goblin wolf", &goblin(COWARD), wounded(1));
    assert_eq!(
        fight.act("goblin auto").0,
        [json!({ "event": "fled", "actor": "goblin", "cause": { "kind": "rules" } })]
    );
    assert_eq!(fight.refuse("hero hit goblin").code(), "invalid_target");
    assert_eq!(
        fight.act("hero hit wolf").one("battle_ended")["hp"],
        json!({ "hero": 100, "wolf": 0 })
    );
    assert_eq!(fight.actor("goblin").place(), Place::Fled);
    assert_eq!(
        ["goblin", "wolf"].map(|id| fight.actor(id).yields_reward()),
        [false, true]
    );
    assert!(fight.battle.team("blue").unwrap().yields_reward());
}

#[test]
fn when_all_have_fled_the_party_wins_nothing() {
    let mut fight = duel(1, &goblin(COWARD));
    assert_eq!(
        fight.act("goblin auto"),
        ["fled goblin", "battle_ended red 1"]
    );
    assert!(!fight.battle.team("blue").unwrap().yields_reward());
}

#[test]
fn a_stunned_monster_cannot_flee() {
    let mut fight = Fight::staged("wolf vs goblin", &goblin(COWARD), wounded(1));
    fight.play("host apply stun goblin");
    assert_eq!(
        fight.play("wolf pass").only("fled action_prevented"),
        ["action_prevented goblin stun"]
    );
}

#[test]
fn explaining_a_monsters_choice_draws_nothing() {
    let fight = duel(1, &goblin(&format!("{EVERY_FLAG}, ambush_chance = 0")));
    assert!(fight.battle.explain().is_some());
    assert_eq!(fight.draws(), 0);
}

#[test]
fn a_bench_that_never_fought_is_no_reward_when_the_rest_have_fled() {
    let mut fight = Fight::staged("hero vs goblin / wolf", &goblin(COWARD), |encounter| {
        encounter.teams[1].replace_downed = Some(true);
        wounded(1)(encounter);
    });
    fight.act("goblin auto");
    let is_won = fight.battle.outcome().is_some();
    assert!(!(is_won && fight.battle.team("blue").unwrap().yields_reward()));
}

#[test]
fn a_monster_flees_even_where_escape_is_barred() {
    let mut fight = Fight::staged("hero vs goblin", &goblin(COWARD), |encounter| {
        encounter.escapable = Some(false);
        wounded(1)(encounter);
    });
    assert_eq!(deeds(&mut fight, 1), "fled");
}

#[test]
fn a_commanded_monster_follows_no_instinct() {
    let mut fight = duel(1, &goblin(&format!("{COWARD}, cooldown_turns = 3")));
    fight.act("goblin hit dummy");
    fight.act("goblin hit dummy");
    assert_eq!(fight.hp("dummy"), 80);
}

#[test]
fn a_spell_that_cannot_reach_anyone_gives_way_to_an_attack_that_can() {
    let pack = goblin(&format!("{CASTER}, spells = ['meteor']"))
        + "skills.meteor = { effect = 'magical', range = [3, 6] }
           actors.goblin.movement = 0";
    assert_eq!(
        deeds(&mut Fight::new("hero@0,0 vs goblin@1,0", &pack), 1),
        "hit"
    );
}
