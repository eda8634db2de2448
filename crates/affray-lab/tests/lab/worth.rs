//! What each skill, item and piece adds, and how each player does.

use affray::ai::AiPlayer;
use affray_lab::{FindingKind, Lab, Lineup, Scenario, Worth, WorthRow};

use crate::support::*;

const READY: &str = "encounters.troll.teams.party.items.potion=2";

fn troll(lab: Lab) -> Worth {
    lab.worth(
        &valley(&[READY]),
        &["troll".into()],
        &Lineup::new().level(2),
    )
    .unwrap()
}

fn row<'a>(rows: &'a [WorthRow], id: &str) -> &'a WorthRow {
    rows.iter().find(|row| row.id == id).unwrap()
}

#[test]
fn a_worth_is_what_an_edit_that_takes_it_away_or_gives_it_comes_to() {
    let (lab, lineup) = (Lab::new().battles(400), Lineup::new().level(2));
    let worth = troll(lab.clone());
    let with = |edits: &[&str]| {
        let edited = Scenario::new(&valley(&[&[READY], edits].concat()), ["troll"]).unwrap();
        lab.simulate(&edited.fought_by(&lineup).unwrap())
            .unwrap()
            .teams[0]
            .rate
            - worth.win_rate.rate
    };
    assert_near(
        row(&worth.entries, "flame").worth,
        -with(&["skills.flame.enabled=false"]),
        1e-9,
    );
    assert_near(
        row(&worth.entries, "club").worth,
        -with(&["actors.knight.equipment=[]"]),
        1e-9,
    );
    assert_near(
        row(&worth.entries, "potion").worth,
        -with(&["encounters.troll.teams.party.items={}"]),
        1e-9,
    );
    let sword = row(&worth.offers, "sword");
    assert_near(
        sword.worth,
        with(&["actors.knight.equipment=['sword']"]),
        1e-9,
    );
    assert_eq!(
        (sword.price, sword.wearer.as_deref()),
        (Some(30), Some("knight"))
    );
    assert!(sword.low > 0.0 && row(&worth.entries, "potion").uses > Some(0.5));
}

#[test]
fn enemies_keep_a_skill_that_the_party_loses() {
    let worth = Lab::new()
        .battles(4)
        .worth(&rules(KENNEL), &["rat".into()], &Lineup::new())
        .unwrap();
    assert_eq!(
        (worth.entries[0].worth, worth.entries[0].hp_saved),
        (1.0, 0.6)
    );
}

#[test]
fn with_no_encounter_all_count_alike_and_several_are_a_run() {
    let of = |ids: &[&str]| {
        let ids = Vec::from_iter(ids.iter().map(|&id| id.to_owned()));
        let worth = Lab::new()
            .battles(4)
            .worth(&rules(KENNEL), &ids, &Lineup::new())
            .unwrap();
        (worth.battles, worth.entries[0].worth)
    };
    assert_eq!(
        [of(&[]), of(&["rat", "bear"]), of(&["rat", "rat"])],
        [(8, 0.5), (4, 0.0), (4, 1.0)]
    );
}

#[test]
fn it_is_the_same_on_any_threads() {
    assert_eq!(
        troll(Lab::new().battles(90).threads(1)),
        troll(Lab::new().battles(90).threads(4))
    );
}

#[test]
fn a_fight_that_attacking_wins_is_flagged_and_so_is_one_that_a_trick_breaks() {
    let findings = |encounter, edits: &[&str]| {
        let players = Lab::new()
            .battles(40)
            .players(&Scenario::new(&valley(edits), [encounter]).unwrap())
            .unwrap();
        assert_eq!(
            (players.players[3].player, players.players[4].battles),
            (AiPlayer::Greedy, 2)
        );
        (
            Vec::from_iter(
                players
                    .findings
                    .into_iter()
                    .map(|own| (own.kind, own.about)),
            ),
            players.reward_for_thought,
        )
    };
    assert_eq!(
        findings("wolf", &[]),
        (vec![(FindingKind::MashingWins, "attack".into())], 0.0)
    );
    assert_eq!(
        findings("troll", &["skills.flame.power=60"]).0,
        [(FindingKind::OneTrick, "flame".into())]
    );
    assert_eq!(findings("troll", &[]).0, []);
}
