//! The real-time clock: deadlines, actors on call, and time as the host's input.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use affray::extension::Extensions;
use affray::pack::Source;
use affray::{Battle, Command, Decision, Ruleset, Save, Setup, limits};

use super::red_is_a_player;
use crate::support::{Fight, encounter, errors};

/// The hero is on call. The rat is due every 3 s, and the bat every 5.
const PACK: &str = "
    rules.schedule.kind = 'clock'
    skills.slay = { effect = 'physical', power = 100 }
    skills.slam = { effect = 'physical', delay = 700 }
    skills.snap = { effect = 'physical', delay = -9000 }
    skills.trip = { effect = 'delay', amount = 400 }
    skills.goad = { effect = 'haste', side = 'enemy', amount = 2000 }
    skills.reset = { effect = 'set_clock' }
    skills.rouse = { effect = 'set_clock', amount = 0 }
    skills.nap = { effect = 'set_clock', target = 'self', side = 'ally', amount = 8000 }
    skills.fell = { effects = [{ effect = 'physical', power = 100 }, { effect = 'set_clock', amount = 1 }] }
    skills.raise = { effect = 'revive' }
    actors.hero = { stats.max_hp = 100, skills = ['hit', 'slay', 'slam', 'trip', 'goad', 'reset', 'rouse', 'fell'] }
    actors.rat = { stats.max_hp = 100, interval = 3000, skills = ['hit', 'slam', 'snap', 'nap'] }
    actors.bat = { stats.max_hp = 100, interval = 5000, skills = ['hit', 'raise'] }
    actors.imp = { stats.max_hp = 100, skills = ['hit'] }
";

fn fight(lineup: &str, more: &str) -> Fight {
    Fight::staged(lineup, &format!("{PACK}{more}"), red_is_a_player)
}

fn duel() -> Fight {
    fight("hero vs rat", "")
}

fn due(fight: &Fight, actor: &str) -> Option<i64> {
    fight.actor(actor).due_at()
}

/// Lets the AI play, and gives each turn with its time, as in `"rat@3000 bat@5000"`.
fn timetable(fight: &mut Fight, turns: usize) -> String {
    let mut next = || {
        while fight.battle.view().is_waiting_for_time() {
            fight.play(&format!("{} auto", fight.waiting()));
        }
        let turn = format!(
            "{}@{}",
            fight.waiting(),
            fight.battle.view().clock().unwrap()
        );
        fight.pass(1);
        turn
    };
    Vec::from_iter((0..turns).map(|_| next())).join(" ")
}

#[test]
fn a_turn_opens_when_its_interval_has_passed_and_no_sooner() {
    let mut fight = duel();
    assert_eq!(fight.play("host clock 2999"), ["clock_advanced"]);
    assert_eq!(fight.refuse("rat hit hero").code(), "not_due");
    assert_eq!(fight.refuse("rat activate").code(), "not_ready");
    let log = fight.play("host clock 3000");
    assert_eq!(log, ["clock_advanced", "turn_started 1 rat"]);
    assert_eq!(log.one("clock_advanced")["now"], 3000);
    assert_eq!(due(&fight, "rat"), None);
    fight.play("rat hit hero");
    assert_eq!(due(&fight, "rat"), Some(6000));
}

#[test]
fn a_formula_is_read_as_each_wait_begins() {
    let mut fight = fight(
        "hero vs ox",
        "actors.ox = { stats.max_hp = 30, interval = 'hp * 100' }",
    );
    fight.play("hero activate; hero hit ox");
    assert_eq!(
        (due(&fight, "ox"), fight.actor("ox").interval()),
        (Some(3000), Some(2000))
    );
    fight.play("host clock 3000; ox pass");
    assert_eq!(due(&fight, "ox"), Some(5000));
}

#[test]
fn a_formula_is_rounded_and_held_to_its_range() {
    for (formula, interval) in [("hp / 4", 8), ("-hp", 1), ("hp ^ 9", 1_000_000_000)] {
        let ox = format!("actors.ox = {{ stats.max_hp = 31, interval = '{formula}' }}");
        assert_eq!(due(&fight("hero vs ox", &ox), "ox"), Some(interval));
    }
}

#[test]
fn keys_that_cannot_work_are_refused_on_loading() {
    for (pack, path) in [
        (
            "actors.ox = { stats.max_hp = 1, interval = 0 }",
            "actors.ox.interval",
        ),
        (
            "actors.ox = { stats.max_hp = 1, interval = '1d6' }",
            "actors.ox.interval",
        ),
        (
            "rules.schedule = { kind = 'clock', think_time = 0 }",
            "rules.schedule.think_time",
        ),
        ("rules.schedule.think_time = 5", "rules.schedule.think_time"),
        (
            "rules.schedule = { kind = 'clock', simultaneous = true }",
            "rules.schedule.simultaneous",
        ),
    ] {
        let errors = errors(pack);
        assert!(
            errors.len() == 1 && errors[0].starts_with(path),
            "{errors:?}"
        );
    }
}

#[test]
fn an_actor_on_call_acts_when_activated_and_takes_no_time() {
    let mut fight = duel();
    assert_eq!(fight.refuse("hero hit rat").code(), "must_activate");
    let log = fight.play("hero activate; hero hit rat; hero activate; hero hit rat");
    assert_eq!((log.turns(), fight.hp("rat")), ("hero hero".into(), 80));
    assert_eq!(
        (fight.battle.view().clock(), due(&fight, "hero")),
        (Some(0), None)
    );
    assert_eq!(fight.play("host clock 2999").turns(), "");
}

#[test]
fn a_turn_that_is_due_comes_before_any_activation() {
    let mut fight = duel();
    fight.play("host clock 3000");
    assert_eq!(fight.refuse("hero activate").code(), "not_ready");
}

#[test]
fn a_players_actor_with_an_interval_waits_like_any_other() {
    let mut fight = fight("rat vs bat", "");
    assert_eq!(fight.refuse("rat activate").code(), "not_ready");
    assert_eq!(fight.play("host clock 3000").turns(), "rat");
}

#[test]
fn time_going_backwards_changes_nothing() {
    let mut fight = duel();
    fight.play("host clock 2000");
    let before = fight.battle.save().to_json();
    assert_eq!(
        fight.play("host clock 2000; host clock 1; host clock -5000"),
        [""; 0]
    );
    assert_eq!(fight.battle.save().to_json(), before);
}

#[test]
fn far_ahead_each_gets_one_turn_the_earliest_deadline_first() {
    let mut fight = fight("hero vs bat rat", "");
    let log = fight.play("host clock 1000000; rat auto; bat auto");
    assert_eq!((log.turns(), fight.hp("hero")), ("rat bat".into(), 80));
    assert!(fight.battle.view().is_waiting_for_time());
    assert_eq!(
        [due(&fight, "rat"), due(&fight, "bat")],
        [Some(1_003_000), Some(1_005_000)]
    );
}

#[test]
fn ties_go_by_class_then_initiative_then_id() {
    let pack = "actors.a = { stats.max_hp = 1, interval = 10 }
        actors.b = { stats.max_hp = 1, interval = 10 }
        actors.c = { stats = { max_hp = 1, initiative = 5 }, interval = 10 }
        actors.d = { stats = { max_hp = 1, always_first = 1 }, interval = 10 }";
    assert_eq!(
        timetable(&mut fight("b d vs c a", pack), 4),
        "d@10 c@10 a@10 b@10"
    );
}

#[test]
fn an_open_turn_stays_open_while_time_passes() {
    let mut fight = fight("hero vs rat bat", "");
    assert_eq!(
        fight.play("host clock 3000; host clock 9000").turns(),
        "rat"
    );
    assert_eq!(fight.play("rat pass").turns(), "bat");
    assert_eq!(due(&fight, "rat"), Some(9000 + 3000));
}

#[test]
fn the_time_is_refused_out_of_range_and_on_other_schedules() {
    let too_late = format!("host clock {}", limits::CLOCK + 1);
    assert_eq!(duel().refuse(&too_late).code(), "out_of_range");
    let mut rounds = Fight::new("hero vs rat", &PACK.replace("'clock'", "'rounds'"));
    assert_eq!(rounds.refuse("host clock 1").code(), "no_clock");
    assert_eq!(
        (rounds.battle.view().clock(), due(&rounds, "rat")),
        (None, None)
    );
    assert_eq!(rounds.act("hero reset rat").count("effect_failed"), 1);
}

#[test]
fn past_the_latest_time_that_a_host_may_say_the_menu_offers_auto() {
    let mut fight = duel();
    fight.play(&format!("host clock {}; rat pass", limits::CLOCK));
    assert_eq!(
        fight.battle.legal_actions().unwrap().commands(),
        [Command::activate("hero"), Command::auto("hero")]
    );
}

#[test]
fn set_clock_starts_the_wait_afresh() {
    let mut fight = duel();
    let log = fight.play("host clock 2500; hero activate; hero reset rat");
    assert_eq!(log.one("clock_set")["wait"], 3000);
    assert_eq!(due(&fight, "rat"), Some(5500));
    assert_eq!(
        fight.play("hero activate; hero rouse rat").turns(),
        "hero rat"
    );
    fight.play("rat nap");
    assert_eq!(due(&fight, "rat"), Some(2500 + 8000));
}

#[test]
fn delay_and_haste_count_in_milliseconds_and_haste_stops_short_of_now() {
    let mut fight = duel();
    fight.play("host clock 100; hero activate; hero trip rat");
    assert_eq!(due(&fight, "rat"), Some(3400));
    fight.play("hero activate; hero goad rat");
    assert_eq!(due(&fight, "rat"), Some(1400));
    fight.play("hero activate; hero goad rat");
    assert_eq!(due(&fight, "rat"), Some(101));
}

#[test]
fn a_skills_delay_lengthens_or_shortens_the_next_wait() {
    let mut fight = duel();
    fight.play("host clock 3000; rat slam hero");
    assert_eq!(due(&fight, "rat"), Some(6700));
    fight.play("host clock 6700; rat snap hero");
    assert_eq!(due(&fight, "rat"), Some(6701));
}

#[test]
fn a_stun_costs_a_timed_actor_one_interval() {
    let mut fight = duel();
    let log = fight.play("host apply stun rat; host clock 3000");
    assert_eq!(log.count("action_prevented"), 1);
    assert_eq!(due(&fight, "rat"), Some(6000));
}

#[test]
fn a_stun_costs_an_actor_on_call_one_activation() {
    let mut fight = duel();
    let log = fight.play("host apply stun hero; hero activate");
    assert_eq!(log.count("action_prevented"), 1);
    assert_eq!(fight.play("hero activate; hero hit rat").amounts(), [10]);
}

#[test]
fn a_round_ends_when_someone_is_up_again_and_the_last_is_a_draw() {
    let mut fight = Fight::staged("rat vs bat", PACK, |encounter| {
        encounter.max_rounds = Some(3)
    });
    // At 3, 5 | 6 | 9, 10 | 12 s.
    let log = fight.play_out();
    assert_eq!(log.turns(), "rat bat rat rat bat");
    assert_eq!(log.numbers("turn_started", "round"), [1, 1, 2, 3, 3]);
    assert_eq!(fight.battle.outcome().unwrap().winner, None);
}

#[test]
fn a_newcomer_waits_its_whole_interval() {
    let mut fight = duel();
    fight.play("host clock 2000; host join blue bat");
    assert_eq!(due(&fight, "bat"), Some(7000));
    assert_eq!(fight.play("host join red imp; imp activate").turns(), "imp");
}

#[test]
fn the_bench_has_no_clock_and_coming_back_starts_afresh() {
    let mut fight = fight("hero vs rat / bat", "");
    fight.play("host clock 3000; rat swap bat");
    assert_eq!([due(&fight, "rat"), due(&fight, "bat")], [None, Some(8000)]);
    fight.play("host clock 8000; bat swap rat");
    assert_eq!(due(&fight, "rat"), Some(11_000));
}

#[test]
fn a_replacement_waits_from_when_it_steps_in() {
    let mut fight = Fight::staged("hero vs rat / bat", PACK, |encounter| {
        red_is_a_player(encounter);
        encounter.teams[1].replace_downed = Some(true);
    });
    fight.play("hero activate; hero slay rat; host clock 9000; rat swap bat");
    assert_eq!(due(&fight, "bat"), Some(14_000));
}

#[test]
fn the_revived_wait_afresh_whatever_was_done_to_their_clock() {
    let mut fight = fight("hero vs rat bat", "");
    fight.play("hero activate; hero fell rat");
    assert_eq!(due(&fight, "rat"), None);
    assert_eq!(fight.play("host clock 5000; bat raise rat").turns(), "bat");
    assert_eq!(due(&fight, "rat"), Some(8000));
}

#[test]
fn an_actor_is_on_call_only_while_its_team_is_a_players() {
    let mut fight = fight("hero vs rat imp", "");
    assert_eq!(due(&fight, "imp"), Some(1000));
    assert_eq!(fight.play("host team imp red; host clock 2000").turns(), "");
    assert_eq!(fight.play("host team imp blue").turns(), "imp");
}

#[test]
fn the_ai_takes_think_time_over_an_actor_on_call() {
    let mut fight = fight("hero vs rat", "rules.schedule.think_time = 1500");
    assert_eq!(
        timetable(&mut fight, 4),
        "hero@1500 rat@3000 hero@3000 hero@4500"
    );
}

#[test]
fn playing_out_and_stepping_let_time_pass() {
    let mut fight = fight("imp vs rat", "");
    let mut stepped = fight.battle.clone();
    stepped.step_turn(&mut ());
    assert_eq!(
        (stepped.view().clock(), stepped.actor("rat").unwrap().hp()),
        (Some(1000), 90)
    );
    fight.play_out();
    assert_eq!(
        (fight.battle.view().clock(), fight.hp("imp")),
        (Some(10_000), 70)
    );
}

#[test]
fn between_turns_the_menu_is_those_on_call_and_the_next_deadline() {
    let legal = fight("hero imp / bat vs rat", "")
        .battle
        .legal_actions()
        .unwrap();
    assert_eq!(
        (legal.decision, legal.next_due),
        (Decision::Time, Some(3000))
    );
    assert_eq!(
        legal.commands(),
        [
            Command::activate("hero"),
            Command::activate("imp"),
            Command::advance_clock(3000)
        ]
    );
}

#[test]
fn coming_turns_are_those_that_the_ai_then_takes() {
    let mut fight = fight("hero vs rat bat", "rules.schedule.think_time = 4000");
    let ids = |fight: &Fight, count| {
        let turns = fight.battle.coming_turns(count).into_iter();
        Vec::from_iter(turns.map(|turn| fight.battle.actor(turn.actor).unwrap().id())).join(" ")
    };
    assert_eq!(ids(&fight, 6), "rat hero bat rat hero rat");
    assert_eq!(
        timetable(&mut fight, 4),
        "rat@3000 hero@4000 bat@5000 rat@6000"
    );
    fight.play("hero auto");
    assert_eq!(ids(&fight, 2), "rat bat");
}

#[test]
fn a_custom_ai_is_asked_for_turns_but_not_for_time() {
    let asked = Arc::new(AtomicU32::new(0));
    let counter = asked.clone();
    let extensions = Extensions::new().ai("own", move |_, _, _| {
        counter.fetch_add(1, Ordering::Relaxed);
        Command::advance_clock(9000)
    });
    let pack = "rules.schedule.kind = 'clock'
        actors.ox = { stats.max_hp = 9, interval = 10, ai.custom = 'own' }
        actors.elk = { stats.max_hp = 9, interval = 99 }";
    let rules = Ruleset::compile_with(&Source::new().file("pack.toml", pack).unwrap(), &extensions);
    let mut fight = Fight::start(
        Setup::new(&rules.unwrap(), &encounter("ox vs elk")).unwrap(),
        1,
    );
    assert_eq!(
        fight.play("ox auto"),
        ["clock_advanced", "turn_started 1 ox"]
    );
    assert_eq!(
        fight.play("ox auto").one("ai_refused")["code"],
        "wrong_giver"
    );
    assert_eq!(
        (asked.load(Ordering::Relaxed), due(&fight, "ox")),
        (1, Some(20))
    );
}

#[test]
fn the_time_and_every_deadline_survive_a_save() {
    let late = format!("host clock {}; rat pass; bat pass", limits::CLOCK);
    for commands in [
        "host clock 700; hero activate; hero trip bat",
        "host clock 4000",
        "hero activate",
        &late,
    ] {
        let mut fight = fight("hero vs rat bat", "");
        fight.play(commands);
        let save = Save::from_json(fight.battle.save().to_json()).unwrap();
        let mut loaded = fight.clone();
        loaded.battle = Battle::load(fight.battle.ruleset(), &save).unwrap();
        assert_eq!(loaded.battle.view().clock(), fight.battle.view().clock());
        assert_eq!(timetable(&mut loaded, 12), timetable(&mut fight, 12));
    }
}
