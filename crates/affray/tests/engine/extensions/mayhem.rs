//! Hooks that do drastic things at every point, under every schedule, leave a battle in order.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use affray::extension::{Context, Extensions};
use affray::{ActorId, Battle, Command, Event, EventKind, Place, Setup, View};

use super::{POINTS, compile, every_point, id};

/// Reaches every point within a few rounds.
const MELEE: &str = "
    statuses.wilt = { duration = 2, tick_hp = -1, modifiers = { max_hp = -2, atk = -1 } }
    skills.hit = { effect = 'physical', power = 6, range = 3, accuracy = 70, crit_chance = 40, recoil = 1, blast = 1, applies = ['wilt'] }
    skills.jab = { effect = 'physical', power = 2, turn_fraction = 0, delay = 1 }

    [actors.brawler]
    stats = { max_hp = 24, initiative = 20, dodge = 25, knockback = 1 }
    skills = ['hit', 'jab']
    movement = { rate = 2, after.motion = 'away' }
    ai.rules = [{ skill = 'hit' }, { skill = 'jab' }]
    ai.targeting.weights = { distance = 1, group_attack = 1, retaliation = 1 }
    hooks = ['mayhem']

    [encounters.melee]
    max_rounds = 6
    teams = [
      { id = 'red', control = 'player', members = [{ actor = 'brawler', count = 2, at = [0, 0] }], bench = ['brawler'], replace_downed = true },
      { id = 'blue', members = [{ actor = 'brawler', count = 2, at = [4, 1] }] },
      { id = 'green', members = [{ actor = 'brawler', at = [2, 2] }] },
    ]";

const SETTINGS: [&[&str]; 4] = [
    &[],
    &["encounters.melee.schedule = { simultaneous = true, carry_over = true, extra_turns = true }"],
    &[
        "encounters.melee.schedule.kind = 'phases'",
        r#"encounters.melee.map = ".....\n..#..\n.~...""#,
    ],
    &["encounters.melee.schedule.kind = 'charge_time'"],
];

const SEEDS: u64 = 3;

/// More than a battle of six rounds could have.
const MOST_EVENTS: usize = 20_000;

/// Plays the melee once for each setting, point and seed. At that point, the hooks do `deed` to their owner
/// or to anyone, half of the time.
fn survives(deed: fn(&mut Context, ActorId)) {
    let reached = Arc::new(Mutex::new(BTreeSet::new()));
    let (names, chosen) = (point_names(), Arc::new(AtomicUsize::new(0)));
    let hooks = every_point({
        let (names, chosen, reached) = (names.clone(), chosen.clone(), reached.clone());
        move |context, point| {
            if point != names[chosen.load(Ordering::Relaxed)] || context.roll(2) == 0 {
                return;
            }
            reached.lock().unwrap().insert(point);
            let anyone = context.roll(12) as usize;
            let anyone = context
                .battle()
                .actors()
                .nth(anyone)
                .map(|actor| actor.handle());
            deed(context, anyone.or(context.owner()).unwrap());
        }
    });
    let extensions = Extensions::new().hooks("mayhem", hooks);
    for sets in SETTINGS {
        let rules = compile(MELEE, sets, &extensions).unwrap();
        let setup = Setup::encounter(&rules, "melee").unwrap();
        for (index, point) in names.iter().enumerate() {
            chosen.store(index, Ordering::Relaxed);
            for seed in 0..SEEDS {
                play(
                    &setup,
                    seed,
                    &format!("at {point}, seed {seed}, with {sets:?}"),
                );
            }
        }
    }
    assert_eq!(reached.lock().unwrap().len(), POINTS);
}

/// The points that an undisturbed melee reaches, which must be all of them.
fn point_names() -> Vec<&'static str> {
    let names = Arc::new(Mutex::new(BTreeSet::new()));
    let hooks = every_point({
        let names = names.clone();
        move |_, point| names.lock().unwrap().extend([point])
    });
    let rules = compile(MELEE, &[], &Extensions::new().hooks("mayhem", hooks)).unwrap();
    Battle::start(&rules, "melee", 0, &mut ())
        .unwrap()
        .play_out(&mut ());
    Vec::from_iter(names.lock().unwrap().iter().copied())
}

/// Plays by single commands, checking each event and each decision, and then again in one go.
fn play(setup: &Setup, seed: u64, case: &str) {
    let mut events: Vec<Event> = Vec::new();
    let mut check = |event: Event, battle: View| {
        let json = || battle.event_json(&event);
        assert!(events.len() < MOST_EVENTS, "no end {case}");
        let has_ended = events
            .last()
            .is_some_and(|last| last.kind.name() == "battle_ended");
        assert!(!has_ended, "{} after the end {case}", json());
        if let EventKind::TurnStarted { actor, .. }
        | EventKind::SkillUsed { actor, .. }
        | EventKind::Downed { actor, .. } = event.kind
        {
            assert!(
                battle.actor(actor).unwrap().is_standing(),
                "{} of one who is out {case}",
                json()
            );
        }
        events.push(event);
    };
    let mut battle = setup.start(seed, &mut check);
    for decisions in 0.. {
        let Some(actor) = battle.waiting_for() else {
            break;
        };
        assert!(decisions < MOST_EVENTS, "no end {case}");
        battle
            .apply(&Command::auto(actor.id()), &mut check)
            .unwrap();
        for actor in battle.actors() {
            assert!(
                (0..=actor.max_hp()).contains(&actor.hp()),
                "{actor:?} {case}"
            );
            assert!(
                actor.place() != Place::Downed || actor.hp() == 0,
                "{actor:?} {case}"
            );
        }
    }
    assert_eq!(events.last().unwrap().kind.name(), "battle_ended", "{case}");

    let mut again = Vec::new();
    setup.start(seed, &mut again).play_out(&mut again);
    assert!(again == events, "`play_out` and `auto` differ {case}");
}

/// Many of these commands are refused, as their actor is out already.
fn try_to(context: &mut Context, command: Command) {
    let _ = context.command(&command);
}

#[test]
fn hooks_may_down_anyone_at_any_point() {
    survives(|context, actor| context.damage(actor, actor, 1000));
}

#[test]
fn hooks_may_heal_anyone_at_any_point() {
    survives(|context, actor| context.heal(actor, actor, 3));
}

#[test]
fn hooks_may_remove_anyone_at_any_point() {
    survives(|context, actor| try_to(context, Command::leave(id(context, actor))));
}

#[test]
fn hooks_may_change_the_team_of_anyone_at_any_point() {
    survives(|context, actor| {
        let team = ["red", "blue", "green"][context.roll(3) as usize];
        try_to(context, Command::change_team(id(context, actor), team));
    });
}

#[test]
fn hooks_may_end_the_battle_at_any_point() {
    survives(|context, _| context.command(&Command::end_battle(None)).unwrap());
}

#[test]
fn hooks_may_summon_at_any_point() {
    survives(|context, _| {
        let summoned = context.battle().variable("summoned");
        if summoned < 2 {
            context.set_variable("summoned", summoned + 1);
            try_to(context, Command::join("green", "brawler"));
        }
    });
}

#[test]
fn hooks_may_move_anyone_at_any_point() {
    survives(|context, actor| {
        let to = [context.roll(5), context.roll(3)];
        try_to(context, Command::teleport(id(context, actor), to));
    });
}

#[test]
fn hooks_may_give_and_take_statuses_at_any_point() {
    survives(|context, actor| {
        let actor = id(context, actor);
        if context
            .command(&Command::remove_status(&actor, "wilt"))
            .is_err()
        {
            try_to(context, Command::apply_status(actor, "wilt", None));
        }
    });
}
