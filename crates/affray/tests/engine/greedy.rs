//! The player who needs no rules.

use affray::ai::{AiPlayer, AiPlayers};
use affray::{Battle, Command, Ruleset};

/// The hero, with these skills and this much of its 100 HP, against an imp with 20 and an orc with 200.
fn choice(skills: &str, hp: i32, more: &str) -> Command {
    let pack = format!(
        "skills.jab = {{ effect = 'physical', power = 8 }}
        skills.dear = {{ effect = 'physical', power = 8, max_pp = 3 }}
        skills.wild = {{ effect = 'physical', power = 14, accuracy = 40 }}
        skills.sweep = {{ effect = 'physical', power = 6, target = 'all_enemies' }}
        skills.fire = {{ effect = 'magical', amount = '3d4 + 5', tags = ['hot'] }}
        skills.mend = {{ effect = 'heal', amount = 30 }}
        skills.raise = {{ effect = 'revive' }}
        skills.pose = {{ effect = 'guard' }}
        actors.hero = {{ stats = {{ max_hp = 100, initiative = 9 }}, skills = {:?} }}
        actors.pal.stats.max_hp = 100
        actors.orc.stats.max_hp = 200
        actors.imp.stats.max_hp = 20
        encounters.test.teams = [
            {{ id = 'us', members = [{{ actor = 'hero', hp = {hp} }}, {{ actor = 'pal', hp = 0 }}] }},
            {{ id = 'them', members = ['orc', 'imp'] }},
        ]
        {more}",
        Vec::from_iter(skills.split(' '))
    );
    let battle = Battle::start(&Ruleset::from_toml(pack).unwrap(), "test", 0, &mut ()).unwrap();
    let command = AiPlayer::Greedy.choose(&battle, 0).unwrap();
    battle.check(&command).unwrap();
    command
}

fn on(skill: &str, target: &str) -> Command {
    Command::use_skill_on("hero", skill, target)
}

#[test]
fn it_takes_the_most_expected_damage_on_whoever_is_nearest_to_falling() {
    assert_eq!(choice("wild jab", 100, ""), on("jab", "imp"));
    assert_eq!(choice("jab fire", 100, ""), on("fire", "imp"));
    assert_eq!(
        choice("jab sweep", 100, ""),
        Command::use_skill("hero", "sweep")
    );
    assert_eq!(
        choice("jab", 100, "actors.imp.stats.def = 7"),
        on("jab", "orc")
    );
}

#[test]
fn it_spends_nothing_where_a_free_skill_does_as_well() {
    assert_eq!(choice("dear jab", 100, ""), on("jab", "imp"));
}

#[test]
fn it_heals_and_revives_when_that_pays() {
    assert_eq!(choice("jab mend", 60, ""), on("jab", "imp"));
    assert_eq!(choice("jab mend", 30, ""), on("mend", "hero"));
    assert_eq!(choice("jab raise", 100, ""), on("raise", "pal"));
}

#[test]
fn it_sees_what_a_trigger_would_make_of_its_best_choice() {
    let fireproof =
        "rules.triggers = [{ before = 'damage_taken', when = 'skill.is(hot)', effect = 'cancel' }]";
    assert_eq!(choice("jab fire", 100, fireproof), on("jab", "imp"));
}

#[test]
fn with_nothing_to_gain_it_follows_its_rules() {
    assert_eq!(choice("pose", 100, ""), Command::auto("hero"));
}

#[test]
fn playing_out_is_the_same_as_giving_its_commands() {
    let rules = Ruleset::load("examples/cellar.toml").unwrap();
    for seed in 0..20 {
        let mut stepped = Battle::start(&rules, "cellar", seed, &mut ()).unwrap();
        let (mut whole, players) = (
            stepped.clone(),
            AiPlayers::from_iter(stepped.teams().map(|team| (team.id(), AiPlayer::Greedy))),
        );
        while let Some(command) = players.choose(&stepped, seed) {
            stepped.apply(&command, &mut ()).unwrap();
        }
        players.play_out(&mut whole, seed, &mut ());
        assert_eq!(whole.state_hash(), stepped.state_hash());
    }
}
