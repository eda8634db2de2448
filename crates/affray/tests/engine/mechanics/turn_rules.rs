//! More than one action in a turn, skills that take time to cast, and who is not asked.

use affray::Battle;

use super::{with_pack, with_skill};
use crate::support::{Fight, snapshot, warnings};

const GAUGES: &str = "rules.schedule = { kind = 'charge_time', threshold = 60 }";
const CAST: &str = "effect = 'physical', power = 25, cast_time = 200";

fn reloaded(fight: &Fight) -> Battle {
    Battle::load(fight.battle.ruleset(), &fight.battle.save()).unwrap()
}

#[test]
fn an_extra_action_is_in_the_same_turn_and_outlasts_a_save() {
    let pack =
        "actors.hero.triggers = [{ on = 'turn_start', effect = 'extra_action', to = 'self' }]";
    let mut fight = with_pack("hero vs foe", pack);
    let mut copy = reloaded(&fight);
    assert_eq!(
        (fight.play("hero hit foe").turns().as_str(), fight.waiting()),
        ("", "hero")
    );
    assert_eq!(fight.play("hero hit foe").turns(), "foe");
    (0..2).for_each(|_| {
        copy.apply(&crate::support::command("hero hit foe"), &mut ())
            .unwrap()
    });
    assert_eq!(snapshot(&copy), snapshot(&fight.battle));
}

#[test]
fn a_stated_limit_on_uses_holds_through_extra_actions() {
    let pack = "actors.hero.ai.rules = [{ skill = 'act' }, { skill = 'hit' }]";
    for (limit, expected) in [(1, "act hit"), (3, "act act act hit")] {
        let keys = format!("effect = 'extra_action', uses_per_turn = {limit}");
        let mut fight = with_skill("hero vs foe", &keys, pack);
        assert!(fight.seed(0).play_out().skills().starts_with(expected));
        (0..limit).for_each(|_| drop(fight.play("hero act")));
        assert_eq!(fight.refuse("hero act").code(), "no_uses_left");
    }
}

#[test]
fn a_status_that_runs_down_during_a_cast_ends_with_it_after_a_load_too() {
    let pack =
        format!("{GAUGES}\nstatuses.might.duration = 1\nactors.hero.starts_with = ['might']");
    let mut fight = with_skill("hero ally vs foe", CAST, &pack);
    fight.play("hero act foe");
    let mut copy = reloaded(&fight);
    assert_eq!(copy.state_hash(), fight.battle.state_hash());
    assert_eq!(copy.play_out(&mut ()), fight.battle.play_out(&mut ()));
}

#[test]
fn a_cast_lands_when_its_share_of_a_gauge_has_filled() {
    // Two gauges take the hero 4 ticks, in which the ally's fills.
    let mut fight = with_skill("hero ally vs foe", CAST, GAUGES);
    assert_eq!(
        (fight.play("hero act foe").count("damaged"), fight.waiting()),
        (0, "ally")
    );
    let mut copy = reloaded(&fight);
    assert_eq!(fight.pass(3).only("damaged"), ["damaged hero act foe 25"]);
    fight.play_out();
    for _ in 0..3 {
        let actor = copy.waiting_for().unwrap().id().to_owned();
        copy.apply(&affray::Command::pass(&actor), &mut ()).unwrap();
    }
    copy.play_out(&mut ());
    assert_eq!(snapshot(&copy), snapshot(&fight.battle));
}

#[test]
fn a_spent_turn_breaks_a_cast() {
    let pack = format!(
        "{GAUGES}\nskills.jolt = {{ effect = 'spend_turn', side = 'any' }}\nrules.skills = ['jolt']"
    );
    let mut fight = with_skill("hero ally vs foe", CAST, &pack);
    fight.play("hero act foe; ally jolt hero");
    fight.wait_for("hero");
    assert_eq!(fight.hp("foe"), 100);
}

#[test]
fn a_cast_takes_no_time_without_gauges() {
    assert_eq!(
        with_skill("hero vs foe", CAST, "")
            .act("hero act foe")
            .amounts(),
        [25]
    );
}

#[test]
fn one_who_is_automatic_is_not_asked() {
    for schedule in ["rounds", "declared"] {
        let pack = format!(
            "rules.schedule.kind = '{schedule}'\nrules.automatic = 'rage'\nactors.ally.stats.rage = 1"
        );
        let log = with_pack("hero ally vs foe", &pack).play("hero pass; foe pass");
        assert_eq!(
            log.only("damaged"),
            ["damaged ally hit foe 10"],
            "{schedule}"
        );
    }
}

#[test]
fn a_pack_may_have_costs_paid_before_their_skills() {
    let dealt = [false, true].map(|is_first| {
        let pack = format!("rules.pay_first = {is_first}\nactors.hero.resources.mp.max = 9");
        with_skill(
            "hero vs foe",
            "effect = 'physical', amount = 'mp', cost.mp = 4",
            &pack,
        )
        .act("hero act foe")
        .amounts()[0]
    });
    assert_eq!(dealt, [9, 5]);
}

#[test]
fn a_modifier_can_cap_a_stat() {
    let pack = "actors.hero.stats.atk = 30\nactors.hero.modifiers.atk = { add_percent = 100, at_most = 45 }";
    assert_eq!(with_pack("hero vs foe", pack).actor("hero").stat("atk"), 45);
}

#[test]
fn the_best_scored_rule_is_followed_to_its_best_target() {
    let choice = |act: &str| {
        let pack = format!(
            "actors.hero.ai.rules = [{{ skill = 'hit', score = 'target.position * 3' }}, {{ skill = 'act', score = '{act}' }}]"
        );
        let log = with_skill(
            "hero vs foe dummy",
            "effect = 'physical', target = 'all_enemies'",
            &pack,
        )
        .act("hero auto");
        format!("{} {}", log.skills(), log.words("damaged", "target"))
    };
    // A skill for all adds its targets up, and the earlier of equals is followed.
    assert_eq!([choice("3"), choice("3.1")], ["hit dummy", "act foe dummy"]);
}

#[test]
fn noise_lets_a_near_score_win_sometimes_but_never_one_of_0() {
    let uses = |score| {
        let pack = format!(
            "actors.hero.ai = {{ noise = 1, rules = [{{ skill = 'hit', score = '0.5' }}, {{ skill = 'act', score = '{score}' }}] }}"
        );
        let fight = with_skill("hero vs foe", "effect = 'physical'", &pack);
        (0..400)
            .filter(|&seed| fight.seed(seed).act("hero auto").skills() == "act")
            .count()
    };
    assert!((35..70).contains(&uses("0.001")), "{}", uses("0.001"));
    assert_eq!(uses("0"), 0);
}

#[test]
fn a_rule_may_be_to_wait() {
    let mut fight = with_pack(
        "hero vs foe",
        "actors.hero.ai.rules = [{ wait = true, when = 'turn == 1' }]",
    );
    assert_eq!(
        [(); 2].map(|()| fight.act("hero auto").count("damaged")),
        [0, 1]
    );
}

#[test]
fn a_caster_moves_once_in_its_turn_and_casts_only_at_what_it_reaches() {
    let pack = format!("{GAUGES}\nactors.hero.movement = 3");
    let cast = |lineup| {
        let mut fight = with_skill(
            lineup,
            &format!("{CAST}, range = 4"),
            &(pack.clone() + "\nactors.hero.ai.rules = [{ skill = 'act' }]"),
        );
        let log = fight.play("hero auto");
        (log.count("charging"), fight)
    };
    let (charges, fight) = cast("hero@0,0 vs foe@10,0");
    assert_eq!((charges, fight.at("hero")), (0, [3.0, 0.0]));

    let (charges, mut fight) = cast("hero@0,0 vs foe@7,0");
    fight.play("host teleport foe 9,0");
    fight.wait_for("hero");
    assert_eq!(
        (charges, fight.at("hero"), fight.hp("foe")),
        (1, [3.0, 0.0], 100)
    );
}

#[test]
fn keys_that_none_of_a_packs_schedules_reads_are_warned_of() {
    let pack = "skills.dart = { effect = 'physical', priority = 1, cast_time = 50 }
        rules.triggers = [{ before = 'speed', effect = 'change', amount = 1 }]";
    let count = |schedule: &str| warnings(&format!("{pack}\n{schedule}")).len();
    assert_eq!(
        ["", GAUGES, "rules.schedule.kind = 'declared'"].map(count),
        [3, 2, 1]
    );
    assert!(warnings(pack)[0].contains("only a schedule with `kind = \"declared\"` reads this"));
}
