//! When each hook point fires, and for whose hooks.

use std::sync::{Arc, Mutex};

use affray::Command;
use affray::extension::{AfterReceiving, AfterStatChange, Extensions, Hooks};

use super::{WITH_MOUSE, duel, every_point, hooked, id};
use crate::support::Fight;

#[derive(Clone, Default)]
struct Notes(Arc<Mutex<Vec<String>>>);

impl Notes {
    fn add(&self, note: String) {
        self.0.lock().unwrap().push(note);
    }

    /// The notes since the last call.
    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// Gives both duellists a hook at every point, which notes `owner:Point`.
fn watched(sets: &[&str]) -> (Fight, Notes) {
    let notes = Notes::default();
    let hooks = every_point({
        let notes = notes.clone();
        move |context, point| {
            notes.add(format!("{}:{point}", id(context, context.owner().unwrap())))
        }
    });
    let sets = [
        sets,
        &[
            "actors.hero.hooks = ['watch']",
            "actors.rat.hooks = ['watch']",
        ],
    ]
    .concat();
    (duel(&sets, &Extensions::new().hooks("watch", hooks)), notes)
}

/// What fires from the hero's first `BeforeSkill` to its `AfterSkill`, without those two.
#[track_caller]
fn during_the_hit(sets: &[&str]) -> String {
    let (mut fight, notes) = watched(sets);
    fight.play("hero auto");
    let after = notes
        .take()
        .into_iter()
        .skip_while(|note| note != "hero:BeforeSkill")
        .skip(1);
    let during: Vec<_> = after.take_while(|note| note != "hero:AfterSkill").collect();
    during.join(" ")
}

const PLAIN_HIT: &str = "hero:BeforeDealing rat:BeforeReceiving rat:BeforeStatChange \
    rat:AfterStatChange hero:AfterDealing rat:AfterReceiving";

#[test]
fn a_battle_opens_with_stats_then_actors_then_the_round_and_the_turn() {
    let mut notes = watched(&[]).1.take();
    notes.dedup();
    let expected = "hero:StatRead rat:StatRead hero:ActorAdded rat:ActorAdded \
        hero:RoundStart rat:RoundStart hero:TurnStart";
    assert_eq!(notes.join(" "), expected);
}

#[test]
fn a_turn_of_the_ai_selects_moves_acts_and_moves_again() {
    let (mut fight, notes) = watched(&["actors.hero.movement.after.motion = 'away'"]);
    notes.take();
    fight.play("hero auto");
    let expected = format!(
        "hero:SkillSelected hero:TargetsSelected rat:BeingTargeted hero:PreMovement hero:Arriving \
         hero:BeforeSkill {PLAIN_HIT} hero:AfterSkill hero:PostMovement hero:Arriving hero:TurnEnd \
         rat:TurnStart"
    );
    assert_eq!(notes.take().join(" "), expected);
}

#[test]
fn a_commanded_turn_has_the_same_points_but_for_the_two_movement_plans() {
    let (mut fight, notes) = watched(&[]);
    notes.take();
    fight.play(r#"{"command":"move","actor":"hero","to":[1,0]}; hero hit rat"#);
    let expected = format!(
        "hero:Arriving hero:SkillSelected hero:TargetsSelected rat:BeingTargeted hero:BeforeSkill \
         {PLAIN_HIT} hero:AfterSkill hero:TurnEnd rat:TurnStart"
    );
    assert_eq!(notes.take().join(" "), expected);
}

#[test]
fn a_round_ends_after_its_last_turn() {
    let (mut fight, notes) = watched(&[]);
    fight.pass(1);
    notes.take();
    fight.pass(1);
    let expected =
        "rat:TurnEnd hero:RoundEnd rat:RoundEnd hero:RoundStart rat:RoundStart hero:TurnStart";
    assert_eq!(notes.take().join(" "), expected);
}

#[test]
fn a_miss_is_about_the_attacker_and_a_dodge_about_the_target() {
    assert_eq!(during_the_hit(&["skills.hit.accuracy = 0"]), "hero:Missed");
    assert_eq!(
        during_the_hit(&["actors.rat.stats.dodge = 100"]),
        "rat:Dodged"
    );
}

#[test]
fn a_critical_comes_before_the_damage() {
    assert_eq!(
        during_the_hit(&["skills.hit.crit_chance = 100"]),
        format!("hero:Critical {PLAIN_HIT}")
    );
}

#[test]
fn knockback_is_a_hit_of_its_own_and_recoil_follows_it() {
    let back = "rat:Knockback rat:BeforeDealing hero:BeforeReceiving hero:BeforeStatChange \
        hero:AfterStatChange rat:AfterDealing hero:AfterReceiving";
    assert_eq!(
        during_the_hit(&["actors.rat.stats.knockback = 3", "skills.hit.recoil = 1"]),
        format!("{PLAIN_HIT} {back} hero:RecoilGiven rat:RecoilReceived")
    );
}

#[test]
fn the_downed_are_removed_after_the_hit_and_hear_of_no_more_rounds() {
    let lethal = ["skills.hit.power = 30", WITH_MOUSE];
    assert_eq!(
        during_the_hit(&lethal),
        format!("{PLAIN_HIT} rat:ActorRemoved")
    );

    let (mut fight, notes) = watched(&lethal);
    fight.play("hero auto");
    notes.take();
    fight.pass(1);
    assert_eq!(
        notes.take(),
        ["hero:RoundEnd", "hero:RoundStart", "hero:TurnStart"]
    );
}

#[test]
fn joining_adds_leaving_removes_and_a_swap_does_both() {
    let (mut fight, notes) =
        watched(&["encounters.duel.teams.red.bench = [{ actor = 'hero', id = 'twin' }]"]);
    let mut comings = |commands| {
        notes.take();
        fight.play(commands);
        Vec::from_iter(
            notes
                .take()
                .into_iter()
                .filter(|note| note.contains(":Actor")),
        )
    };
    let join = r#"{"command":"join","team":"blue","member":{"actor":"rat","id":"pup"}}"#;
    assert_eq!(comings(join), ["pup:ActorAdded"]);
    assert_eq!(
        comings(r#"{"command":"leave","actor":"pup"}"#),
        ["pup:ActorRemoved"]
    );
    assert_eq!(
        comings("hero swap twin"),
        ["hero:ActorRemoved", "twin:ActorAdded"]
    );
}

#[test]
fn a_lost_turn_still_starts_and_ends_after_its_statuses_tick() {
    let (mut fight, notes) = watched(&["statuses.poison.prevents_action = true"]);
    fight.play("host apply poison rat");
    notes.take();
    fight.pass(1);
    let expected = [
        "rat:BeforeStatChange",
        "rat:AfterStatChange",
        "rat:TurnStart",
        "rat:TurnEnd",
    ];
    assert_eq!(notes.take()[1..5], expected);
}

#[test]
fn a_modifier_is_read_then_offered_for_change_then_changed() {
    let (mut fight, notes) = watched(&[]);
    notes.take();
    fight.play("host apply might rat");
    assert_eq!(
        notes.take(),
        [
            "rat:StatRead",
            "rat:BeforeStatChange",
            "rat:AfterStatChange"
        ]
    );
}

#[test]
fn the_points_after_a_change_say_what_it_was() {
    let notes = Notes::default();
    let (changes, hits) = (notes.clone(), notes.clone());
    let hooks = Hooks::new()
        .on(move |_, change: &mut AfterStatChange| {
            changes.add(format!("{} {} to {}", change.stat, change.from, change.to))
        })
        .on(move |context, hit: &mut AfterReceiving| {
            hits.add(format!("{} by {}", hit.amount, id(context, hit.actor)))
        });
    hooked(&[], hooks).play("host apply might hero; hero auto");
    assert_eq!(notes.take(), ["atk 0 to 5", "hp 30 to 15", "15 by hero"]);
}

#[test]
fn the_hooks_of_the_pack_run_first_then_the_encounter_then_the_actor_as_listed() {
    let notes = Notes::default();
    let extensions = ["a", "b", "c", "d"]
        .into_iter()
        .fold(Extensions::new(), |all, name| {
            let notes = notes.clone();
            let hook = Hooks::new().on(move |context, _: &mut AfterReceiving| {
                notes.add(format!(
                    "{name} {:?}",
                    context.owner().map(|owner| id(context, owner))
                ))
            });
            all.hooks(name, hook)
        });
    let sets = [
        "rules.hooks = ['d']",
        "encounters.duel.hooks = ['c']",
        "actors.rat.hooks = ['b', 'a']",
    ];
    let mut fight = duel(&sets, &extensions);
    fight.battle.apply(&Command::auto("hero"), &mut ()).unwrap();
    assert_eq!(
        notes.take(),
        ["d None", "c None", r#"b Some("rat")"#, r#"a Some("rat")"#]
    );
}
