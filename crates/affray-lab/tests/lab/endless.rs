//! Work whose battles do not end is refused, where that was asked for.

use affray::Ruleset;
use affray::ai::{AiPlayer, AiPlayers};
use affray_lab::internal::refuse_endless;
use affray_lab::{Contenders, Goal, Lab, LabError, Ladder, Lineup, Scenario};

/// Two rats who bite, with `more` laid over them.
fn feud(more: &[&str]) -> Scenario {
    let rules = Ruleset::from_toml(
        "statuses.daze = { duration = 'battle', prevents_action = true }
         skills.bite = { effect = 'physical', power = 4, variance = 50 }
         actors.rat = { stats.max_hp = 30, skills = ['bite'] }
         actors.vole = { stats.max_hp = 30, skills = ['bite'] }
         encounters.feud.max_rounds = 1_000_000
         encounters.feud.teams = [{ id = 'left', members = ['rat'] }, { id = 'right', members = [{ actor = 'rat', count = 2 }] }]",
    );
    Scenario::new(&rules.unwrap().with(more).unwrap(), ["feud"]).unwrap()
}

fn guarded(most_events: usize) -> Lab {
    refuse_endless(Lab::new().battles(10_000).threads(2), most_events)
}

#[track_caller]
fn assert_endless<T>(result: Result<T, LabError>) {
    assert_eq!(
        result.err().map(|error| error.code()),
        Some("endless_battle")
    );
}

const UNDYING: &str = "actors.rat.stats.undying=1";
const DAZED: &str =
    "actors.rat.triggers=[{ on = 'battle_start', effect = 'buff', applies = ['daze'] }]";
const FLURRY: &str = "skills.bite={ effect = 'physical', power = 1, hits = 100, turn_fraction = 0.001, uses_per_turn = 'unlimited' }";

#[test]
fn each_way_to_go_on_for_ever_is_refused() {
    for more in [&[UNDYING][..], &[DAZED], &[UNDYING, FLURRY]] {
        assert_endless(guarded(5_000).simulate(&feud(more)));
        assert_endless(guarded(5_000).breakdown(true).simulate(&feud(more)));
        assert_endless(guarded(5_000).compare(&feud(&[]), &feud(more)));
    }
    let undying = feud(&[UNDYING, "actors.vole.stats.undying=1"]);
    assert_endless(guarded(300).matrix(undying.ruleset(), &Contenders::actors()));
}

#[test]
fn tests_and_work_on_a_whole_game_are_refused_too() {
    let more = [
        UNDYING,
        "tests.feud={ win_rate = [0, 50] }",
        "routes.war={ stops = ['feud'] }",
    ];
    let (undying, anyone) = (feud(&more), Lineup::new());
    let (rules, lab) = (undying.ruleset(), || guarded(5_000));
    let vary = ["actors.rat.stats.atk=0..3".parse().unwrap()];
    assert_endless(lab().test(rules, &[]));
    assert_endless(lab().tune_to_tests(rules, &vary, &[]));
    assert_endless(lab().tune(&undying, &vary[0], &Goal::win_rate(0.5)));
    assert_endless(lab().sweep(&undying, &vary, None));
    assert_endless(lab().playthrough(rules, None, &anyone));
    assert_endless(lab().playthrough_commands(rules, None, &anyone));
    assert_endless(lab().levels(rules, &Ladder::new()));
    assert_endless(lab().worth(rules, &[], &anyone));
    assert_endless(lab().players(&undying));
}

#[test]
fn long_battles_that_reach_their_last_round_add_up() {
    // Nine events and a little more a round, so some 50,000 beyond a short battle.
    let stalemate = feud(&[UNDYING, "encounters.feud.max_rounds=14_000"]);
    assert_eq!(
        guarded(200_000)
            .battles(2)
            .simulate(&stalemate)
            .unwrap()
            .capped,
        2
    );
    assert_endless(guarded(200_000).simulate(&stalemate));

    let short = feud(&[UNDYING, "encounters.feud.max_rounds=20"]);
    assert_eq!(
        guarded(5_000).battles(200).simulate(&short).unwrap().capped,
        200
    );
}

#[test]
fn the_playouts_of_the_search_count_too() {
    let expert = AiPlayers::new().with("left", AiPlayer::SEARCH);
    assert_endless(guarded(500).ai(expert).simulate(&feud(&[])));
}

#[test]
fn battles_that_end_come_out_the_same() {
    let [plain, counted] =
        [Lab::new(), guarded(500)].map(|lab| lab.battles(300).simulate(&feud(&[])).unwrap());
    assert_eq!(serde_json::json!(plain), serde_json::json!(counted));
}
