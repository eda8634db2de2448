//! Several encounters as one, played as a campaign.

use affray::Command;
use affray::campaign::{Campaign, PartyCommand};
use affray_lab::{Figures, Lab, Lineup, Scenario};

use crate::support::*;

/// With its one bomb the dog takes no damage. Without it, each rat costs 12 HP.
const CELLARS: &str = r#"
    skills.bite = { effect = "physical", power = 6 }
    skills.bomb = { effect = "physical", power = 99, max_pp = 1 }
    actors.dog = { stats = { max_hp = 30, initiative = 1 }, skills = ["bomb", "bite"], ai.rules = [{ skill = "bomb", priority = 9 }, { skill = "bite" }] }
    actors.pup = { stats = { max_hp = 20, initiative = 1 }, skills = ["bite"] }
    actors.rat = { stats = { max_hp = 18 }, skills = ["bite"] }
    encounters.cellar.teams = [{ id = "party", members = ["dog"] }, { id = "pests", members = ["rat"] }]
    encounters.attic.teams = [{ id = "lodgers", members = ["rat"] }, { id = "pets", control = "player", members = ["dog"] }]
    encounters.shed.teams = [{ id = "party", members = ["pup"] }, { id = "pests", members = ["rat"] }]
"#;

fn run(encounters: &[&str]) -> Figures {
    let scenario = Scenario::new(&rules(CELLARS), encounters.iter().copied()).unwrap();
    Lab::new()
        .battles(5)
        .breakdown(true)
        .simulate(&scenario)
        .unwrap()
}

fn hp_left(figures: &Figures) -> Vec<Option<f64>> {
    figures.stages.iter().map(|stage| stage.hp_left).collect()
}

#[test]
fn hp_and_pp_carry_over_whatever_each_encounter_calls_the_party() {
    let figures = run(&["cellar", "cellar", "attic"]);
    assert_eq!(hp_left(&figures), [Some(100.0), Some(60.0), Some(20.0)]);
    assert_eq!(
        (figures.wins["party"], figures.length.rounds.mean),
        (5, 1.0 + 3.0 + 3.0)
    );
}

#[test]
fn a_run_ends_with_the_first_encounter_that_is_not_won() {
    let figures = run(&["cellar", "cellar", "cellar", "attic", "shed"]);
    let stages: Vec<_> = figures
        .stages
        .iter()
        .map(|stage| (stage.reached, stage.wins))
        .collect();
    assert_eq!(stages, [(5, 5), (5, 5), (5, 5), (5, 0), (0, 0)]);
    assert_eq!(
        (
            figures.wins["party"],
            figures.wins["lodgers"],
            figures.battles
        ),
        (0, 5, 5)
    );
}

#[test]
fn the_first_encounters_party_fights_them_all() {
    let figures = run(&["cellar", "shed"]);
    assert_eq!(hp_left(&figures), [Some(100.0), Some(60.0)]);
    assert!(figures.actors.iter().all(|row| row.actor != "pup"));
}

#[test]
fn the_party_gains_levels_on_the_way() {
    let run = Scenario::new(&rules(KENNEL), ["rat"; 3]).unwrap();
    let figures = Lab::new()
        .battles(1)
        .breakdown(true)
        .simulate(&run)
        .unwrap();
    // 18 of 30 and 6 of 30; and with the 12 that the level brings, 6 of 42.
    assert_eq!(hp_left(&figures), [Some(60.0), Some(20.0), Some(15.0)]);
}

#[test]
fn a_run_of_any_built_in_game_is_the_campaign_of_its_seed() {
    let runs: [(_, &[_]); 4] = [
        ("classic", &["marsh", "bridge", "mine"]),
        ("catcher", &["lane", "washing_line", "lane", "ford"]),
        ("dungeon", &["nest", "nest"]),
        ("skirmish", &["customs_house", "old_battery"]),
    ];
    for (pack, encounters) in runs {
        let run = built_in(pack, encounters);
        let (mut wins, mut turns) = (0, 0);
        for seed in 0..12 {
            let mut campaign = Campaign::new(run.ruleset(), seed).without_narration();
            wins += u64::from(encounters.iter().all(|&id| {
                campaign.apply(PartyCommand::start_battle(id)).unwrap();
                while let Some(actor) = campaign.battle().and_then(|battle| battle.waiting_for()) {
                    campaign.apply(Command::auto(actor.id())).unwrap();
                }
                let (battle, outcome) = campaign
                    .last_battle()
                    .map(|own| (own, own.outcome().unwrap()))
                    .unwrap();
                turns += outcome.turns;
                outcome.winner == Some(battle.view().party().handle())
            }));
        }
        let figures = Lab::new().battles(12).simulate(&run).unwrap();
        let party = run.setups()[0].view().party().id();
        assert_eq!(
            (figures.wins[party], figures.turns),
            (wins, turns),
            "{pack}"
        );
    }
}

#[test]
fn a_run_reads_the_packs_party_and_a_single_fight_does_not() {
    let stronger = ["party.members.dog.level=3"];
    let run = Scenario::new(&rules(KENNEL), ["bear", "rat"]).unwrap();
    let figures = Lab::new()
        .battles(1)
        .simulate(&run.with(stronger).unwrap())
        .unwrap();
    assert_eq!(figures.stages[0].wins, 1);
    let vary = ["party.members.dog.level=1,3".parse().unwrap()];
    let sweep = Lab::new()
        .battles(1)
        .sweep(
            &Scenario::new(&rules(KENNEL), ["bear"; 1])
                .unwrap()
                .fought_by(&Lineup::new().party(["pack"]))
                .unwrap(),
            &vary,
            None,
        )
        .unwrap();
    assert_eq!([sweep.rows[0].wins, sweep.rows[1].wins], [0, 1]);
    let single = Scenario::new(&rules(KENNEL), ["bear"]).unwrap();
    assert!(refusal(single.with(stronger)).ends_with("add `--party pack`"));
}

#[test]
fn a_party_that_a_guest_has_won_for_loses_the_next_fight() {
    let pack = format!(
        "{KENNEL}\nencounters.helped.teams = [{{ id = 'party', members = [{{ id = 'wolf', guest = true, stats.max_hp = 999, skills = ['bite'] }}, 'dog'] }}, {{ id = 'foes', members = [{{ actor = 'bear', count = 3 }}] }}]"
    );
    let run = Scenario::new(&rules(&pack), ["helped", "rat"]).unwrap();
    let figures = Lab::new().battles(2).simulate(&run).unwrap();
    assert_eq!((figures.stages[0].wins, figures.wins["foes"]), (2, 2));
}

#[test]
fn a_run_of_a_built_in_pack_is_harder_than_its_last_fight_and_the_same_on_any_threads() {
    let lab = Lab::new().battles(60).breakdown(true);
    let gauntlet = built_in("classic", &["bridge", "mine", "dragon"]);
    let figures = lab.clone().threads(1).simulate(&gauntlet).unwrap();
    assert_eq!(figures, lab.clone().threads(3).simulate(&gauntlet).unwrap());
    assert!(
        figures.wins["party"]
            < lab
                .simulate(&built_in("classic", &["dragon"]))
                .unwrap()
                .wins["party"]
    );
}

#[test]
fn a_party_cannot_come_back_as_its_own_foe() {
    let pack = CELLARS.replace("lodgers", "party");
    let run = Scenario::new(&rules(&pack), ["cellar", "attic"]).unwrap();
    assert!(Lab::new().compare(&run, &run).is_err());
    assert_eq!(
        refusal(Lab::new().simulate(&run)),
        "a run follows one party, but `party` is the party in `cellar` and fights the party, `pets`, in `attic`"
    );
}
