//! What each actor, skill and status did, and what is pointed out.

use std::collections::BTreeMap;

use affray::{Event, View};
use affray_lab::{Figures, Lab, Scenario};

use crate::support::*;

/// Nothing is left to chance. The knight poisons the ogre for 2 turns, and the ogre downs the page at once.
const AMBUSH: &str = r#"
    statuses.poison = { duration = 2, tick_hp = -3 }
    skills.dart = { effect = "physical", power = 2, max_pp = 1, applies = [{ status = "poison" }] }
    skills.slash = { effect = "physical", power = 10 }
    skills.mend = { effect = "heal", power = 5, target = "self" }
    skills.club = { effect = "physical", power = 7 }
    actors.page = { stats = { max_hp = 5, initiative = 1 }, skills = ["slash"] }
    actors.ogre = { stats = { max_hp = 30, initiative = 5 }, skills = ["club"] }
    encounters.fight.teams = [{ id = "party", members = ["page", "knight"] }, { id = "foes", members = ["ogre"] }]
    [actors.knight]
    stats = { max_hp = 45, initiative = 9 }
    skills = ["dart", "slash", "mend"]
    ai = { rules = [{ skill = "dart" }], fallback = { skill = "slash" } }
"#;

fn breakdown(scenario: &Scenario, battles: u64) -> Figures {
    Lab::new()
        .battles(battles)
        .breakdown(true)
        .simulate(scenario)
        .unwrap()
}

fn findings(scenario: &Scenario) -> Vec<String> {
    breakdown(scenario, 10)
        .findings
        .into_iter()
        .map(|finding| finding.message)
        .collect()
}

#[test]
fn a_seed_heals_on_its_sowers_account_and_its_copies_count_once_for_uptime() {
    let pack = r#"
        skills.sow = { effect = "debuff", applies = ["seed"] }
        actors.bulb = { stats = { max_hp = 100, initiative = 9 }, skills = ["sow"] }
        actors.rat.stats.max_hp = 100
        [statuses.seed]
        duration = "battle"
        stacking = "independent"
        tick_hp = -5
        triggers = [{ on = "turn_end", effect = "heal", amount = 4, to = "source" }]
        [encounters.fight]
        max_rounds = 2
        teams = [{ id = "party", members = [{ actor = "bulb", hp = 50 }] }, { id = "foes", members = ["rat"] }]
    "#;
    let figures = breakdown(&fight(pack), 1);
    let healing = figures.actors.iter().map(|row| row.healing_done);
    assert_eq!(Vec::from_iter(healing), [12.0, 0.0]);
    assert_eq!(figures.statuses[0].uptime, 1.0);
}

#[test]
fn damage_is_credited_to_actors_skills_and_statuses() {
    let figures = breakdown(&fight(AMBUSH), 4);
    let actors = figures.actors.iter().map(|row| {
        (
            &*row.actor,
            row.turns,
            row.damage_dealt,
            row.damage_taken,
            row.survival,
        )
    });
    assert_eq!(
        Vec::from_iter(actors),
        [
            ("page", 0.0, 0.0, 7.0, 0.0),
            ("knight", 4.0, 38.0, 14.0, 1.0),
            ("ogre", 3.0, 21.0, 38.0, 0.0)
        ]
    );

    let knights = figures.skills.iter().filter(|row| row.actor == "knight");
    let skills = knights.map(|row| {
        (
            row.skill.as_deref().unwrap(),
            row.uses,
            row.damage,
            row.tick_damage,
        )
    });
    assert_eq!(
        Vec::from_iter(skills),
        [
            ("dart", 1.0, 2.0, 6.0),
            ("mend", 0.0, 0.0, 0.0),
            ("slash", 3.0, 30.0, 0.0)
        ]
    );

    let poison = &figures.statuses[0];
    assert_eq!(
        (&*poison.actor, poison.applied, poison.uptime, poison.damage),
        ("ogre", 1.0, 2.0 / 3.0, 6.0)
    );
    // 31 of the party's 50.
    assert_eq!(figures.hp_left["party"].histogram, [(62, 4)]);
}

#[test]
fn an_unused_skill_and_an_actor_who_never_gets_to_act_are_pointed_out() {
    assert_eq!(
        findings(&fight(AMBUSH)),
        [
            "`knight` never uses `mend`",
            "`page` is downed before it acts in 100% of its battles"
        ]
    );
}

#[test]
fn lost_and_passed_turns_are_pointed_out() {
    let set = [
        "statuses.poison.prevents_action=true",
        "skills.slash.cooldown=9",
        "actors.knight.skills=['dart', 'slash']",
    ];
    let found = findings(&fight(AMBUSH).with(set).unwrap());
    assert!(
        found
            .iter()
            .any(|finding| finding.starts_with("`knight` does nothing in ")),
        "{found:?}"
    );
    let found = findings(&fight(AMBUSH).with([set[0], set[2]]).unwrap());
    assert_eq!(found[1], "`ogre` loses 100% of its turns to statuses");
}

#[test]
fn a_skill_that_one_of_several_copies_uses_is_not_unused() {
    let set = [
        "encounters.fight.teams.foes.members.ogre.count=9",
        "skills.club.power=100",
    ];
    let found = findings(&fight(AMBUSH).with(set).unwrap());
    assert!(
        found.iter().all(|finding| !finding.contains("club")),
        "{found:?}"
    );
}

#[test]
fn the_breakdown_of_every_built_in_encounter_is_the_sum_of_its_events() {
    const BATTLES: u64 = 12;
    for pack in affray_packs::names() {
        let rules = affray::Ruleset::compile(&affray_packs::source(pack).unwrap()).unwrap();
        for encounter in rules.pack().encounters.keys() {
            let scenario = Scenario::new(&rules, [encounter.as_str()]).unwrap();
            let mut sums = BTreeMap::<(String, &str), i64>::new();
            let mut add = |event: Event, battle: View| {
                let event = battle.event_json(&event);
                let (amount, tick) = (
                    event["amount"].as_i64().unwrap_or(0),
                    event["hp_delta"].as_i64().unwrap_or(0),
                );
                let (whose, measure, amount) = match event["event"].as_str().unwrap() {
                    "turn_started" => ("actor", "turns", 1),
                    "skill_used" | "item_used" => ("actor", "uses", 1),
                    "missed" | "dodged" => ("actor", "misses", 1),
                    "damaged" => ("target", "taken", amount),
                    "healed" => ("target", "healed", amount),
                    "status_ticked" => (
                        "target",
                        if tick < 0 { "taken" } else { "healed" },
                        tick.abs(),
                    ),
                    _ => return,
                };
                *sums
                    .entry((event[whose].as_str().unwrap().into(), measure))
                    .or_default() += amount;
            };
            (0..BATTLES).for_each(|seed| {
                _ = scenario.setups()[0]
                    .start(seed, &mut add)
                    .play_out(&mut add)
            });
            sums.retain(|_, sum| *sum > 0);

            let rows = breakdown(&scenario, BATTLES)
                .actors
                .into_iter()
                .flat_map(|row| {
                    let means = [
                        ("turns", row.turns),
                        ("uses", row.uses),
                        ("misses", row.misses),
                        ("taken", row.damage_taken),
                        ("healed", row.healing_taken),
                    ];
                    means.map(|(measure, mean)| {
                        (
                            (row.actor.clone(), measure),
                            (mean * row.battles as f64).round() as i64,
                        )
                    })
                });
            assert_eq!(
                BTreeMap::from_iter(rows.filter(|&(_, sum)| sum > 0)),
                sums,
                "{pack} {encounter}"
            );
        }
    }
}

#[test]
fn ticks_are_credited_across_a_counter_and_to_the_owner_of_a_trigger() {
    // In each of two rounds the wasp stings for 1. The toad answers for 1, and its slime comes off on the wasp.
    let pond = r#"
        statuses.venom = { duration = 9, tick_hp = -10 }
        statuses.slime = { duration = 9, tick_hp = -5 }
        skills.sting = { effect = "physical", power = 1, applies = ["venom"] }
        skills.lick = { effect = "physical", power = 1 }
        actors.wasp = { stats = { max_hp = 99, initiative = 1 }, skills = ["sting"] }
        actors.toad.stats.max_hp = 99
        actors.toad.triggers = [{ on = "hit_taken", skill = "lick" }, { on = "hit_taken", effect = "debuff", applies = ["slime"] }]
        encounters.fight = { max_rounds = 2, teams = [{ id = "air", members = ["wasp"] }, { id = "pond", members = ["toad"] }] }
    "#;
    let [wasp, toad] = &breakdown(&fight(pond), 1).actors[..] else {
        panic!("there are two actors")
    };
    assert_eq!([wasp.damage_dealt, toad.damage_taken], [2.0 + 20.0; 2]);
    assert_eq!([toad.damage_dealt, wasp.damage_taken], [2.0 + 5.0; 2]);
}

#[test]
fn a_delayed_hit_is_credited_to_the_skill_that_set_it() {
    let pack = r#"
        statuses.omen = { duration = 1, triggers = [{ on = "expired", by = "source", effect = "magical", amount = 20 }] }
        skills.foretell = { effect = "debuff", applies = ["omen"] }
        actors.seer = { stats = { max_hp = 9, initiative = 1 }, skills = ["foretell"] }
        actors.ox.stats.max_hp = 40
        encounters.fight.teams = [{ id = "party", members = ["seer"] }, { id = "foes", members = ["ox"] }]
    "#;
    let skills = breakdown(&fight(pack), 1).skills;
    let rows = skills
        .iter()
        .map(|row| (row.skill.as_deref(), row.damage + row.tick_damage));
    assert_eq!(Vec::from_iter(rows), [(Some("foretell"), 40.0)]);
}

#[test]
fn hp_left_is_of_those_who_began() {
    // The witch calls the oak, is hit once by the sweep, and then wins.
    let pack = r#"
        skills.call = { effect = "summon", summon = "oak", max_pp = 1 }
        skills.zap = { effect = "physical", power = 9 }
        skills.sweep = { effect = "physical", power = 6, target = "all_enemies" }
        actors.oak.stats.max_hp = 500
        actors.witch = { stats = { max_hp = 8, initiative = 2 }, skills = ["zap", "call"], ai.rules = [{ skill = "call" }] }
        actors.boar = { stats = { max_hp = 9, initiative = 1 }, skills = ["sweep"] }
        encounters.fight.teams = [{ id = "party", members = ["witch"] }, { id = "foes", members = ["boar"] }]
    "#;
    assert_eq!(
        breakdown(&fight(pack), 3).hp_left["party"].histogram,
        [(25, 3)]
    );
}

#[test]
fn hits_and_ticks_on_ones_own_side_are_counted_apart() {
    // Two uses win. The first one's wound bleeds once.
    let pack = r#"
        statuses.wound = { duration = 1, tick_hp = -2 }
        skills.frenzy.effects = [
            { effect = "physical", amount = 5 },
            { effect = "physical", amount = 7, to = "self", applies = ["wound"] },
        ]
        actors.berserk = { stats = { max_hp = 50, initiative = 1 }, skills = ["frenzy"] }
        actors.post.stats.max_hp = 10
        encounters.fight.teams = [{ id = "party", members = ["berserk"] }, { id = "foes", members = ["post"] }]
    "#;
    let figures = breakdown(&fight(pack), 2);
    let (actor, skill) = (&figures.actors[0], &figures.skills[0]);
    assert_eq!(
        [
            actor.damage_dealt,
            actor.friendly_damage,
            actor.damage_taken
        ],
        [10.0, 16.0, 16.0]
    );
    assert_eq!(
        [skill.damage, skill.tick_damage, skill.friendly_damage],
        [10.0, 0.0, 16.0]
    );
}

#[test]
fn a_tie_by_id_is_pointed_out_only_when_it_decides() {
    let duel = fight(
        r#"
        skills.jab = { effect = "physical", power = 5 }
        actors.adder = { stats.max_hp = 10, skills = ["jab"] }
        actors.yak = { stats.max_hp = 10, skills = ["jab"] }
        encounters.fight.teams = [{ id = "herd", members = ["yak"] }, { id = "nest", members = ["adder"] }]
    "#,
    );
    assert_eq!(
        findings(&duel),
        [
            "`adder` and `yak` tie in initiative, and the tie goes by id, which decides the fight: `nest` wins about 100% with the ties, and 0% without"
        ]
    );
    for change in [
        "actors.yak.stats.max_hp=30",
        "actors.yak.stats.initiative=1",
        "rules.schedule.kind=phases",
    ] {
        assert_eq!(findings(&duel.with([change]).unwrap()), [""; 0], "{change}");
    }
}
