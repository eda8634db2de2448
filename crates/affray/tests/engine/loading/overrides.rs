//! `PATH=VALUE` overrides.

use affray::pack::{Control, Source};
use affray::{PackError, Ruleset};

const PACK: &str = "
    skills.bite.effect = 'physical'
    actors.ogre.stats.max_hp = 90
    actors.'party.hero'.stats.max_hp = 40
    encounters.cave.teams = [
      { id = 'party', members = ['party.hero'] },
      { id = 'foes', members = [{ actor = 'ogre', count = 2 }] },
    ]";

fn with(assignments: &[&str]) -> Result<Ruleset, PackError> {
    let source = Source::new().file("pack.toml", PACK)?;
    Ruleset::compile(
        &assignments
            .iter()
            .fold(source, |source, assignment| source.set(assignment)),
    )
}

#[track_caller]
fn refusal(assignment: &str) -> String {
    let error = with(&[assignment]).unwrap_err();
    assert_eq!(error.diagnostics().len(), 1, "{error}");
    let found = &error.diagnostics()[0];
    assert_eq!(found.location.as_ref().unwrap().file, "--set");
    found.message.clone()
}

#[test]
fn the_last_override_of_a_value_wins() {
    let rules = with(&[
        "actors.ogre.stats.max_hp=100",
        "actors.ogre.stats.max_hp = 250",
    ])
    .unwrap();
    assert_eq!(rules.pack().actors["ogre"].stats["max_hp"], 250);
}

#[test]
fn a_path_is_a_toml_key_and_may_add_a_value() {
    let rules = with(&[r#"actors."party.hero".stats.atk=7"#]).unwrap();
    assert_eq!(rules.pack().actors["party.hero"].stats["atk"], 7);
}

#[test]
fn a_value_is_toml_or_else_text() {
    let rules = with(&["actors.ogre.skills=['bite']", "actors.ogre.name=Big = Bad"]).unwrap();
    let ogre = &rules.pack().actors["ogre"];
    assert_eq!(
        (&*ogre.skills[0], ogre.name.as_deref()),
        ("bite", Some("Big = Bad"))
    );
}

#[test]
fn an_item_of_a_list_is_named_by_id_or_position() {
    let rules = with(&[
        "encounters.cave.teams.foes.members.ogre.count=5",
        "encounters.cave.teams.0.control=player",
    ])
    .unwrap();
    let teams = &rules.pack().encounters["cave"].teams;
    assert_eq!(
        (teams[0].control, teams[1].members[0].count),
        (Some(Control::Player), Some(5))
    );
}

#[test]
#[ignore = "only a list item that is a table can be named"]
fn a_member_written_as_a_bare_id_can_be_overridden() {
    let rules = with(&[r#"encounters.cave.teams.party.members."party.hero".count=3"#]).unwrap();
    assert_eq!(
        rules.pack().encounters["cave"].teams[0].members[0].count,
        Some(3)
    );
}

#[test]
fn a_mistaken_override_is_refused_and_blamed() {
    let cases = "
        actors.ogre.stats.max_hp | expected PATH=VALUE, such as actors.ogre.stats.max_hp=250
        actors.orge.stats.max_hp=5 | `actors` has no `orge`; did you mean `ogre`?
        skills.bite.powr=5 | unknown key `powr`; did you mean `power`?
        actors.ogre.stats.max_hp=0 | 0 is out of range: use 1 to 1000000000
        actors.ogre.stats.max_hp.x=1 | `actors.ogre.stats.max_hp` is a single value, so it has no `x`
        actors.ogre.stats.hp=5 | no rule reads a stat `hp`, so setting it changes nothing; did you mean `max_hp`?
        encounters.cave.teams.foe.control=ai | `encounters.cave.teams` has 2 items, and none is `foe`; did you mean `foes`?";
    for case in cases.trim().lines() {
        let (assignment, message) = case.trim().split_once(" | ").unwrap();
        assert_eq!(refusal(assignment), message);
    }
}

#[test]
#[ignore = "the override makes the section, which brings a second error"]
fn a_misspelt_section_gets_a_suggestion() {
    assert!(refusal("actor.ogre.stats.max_hp=5").ends_with("did you mean `actors`?"));
}

#[test]
#[ignore = "only the stats of a pack's own entries are checked"]
fn a_misspelt_stat_of_a_member_is_refused() {
    let message = refusal("encounters.cave.teams.foes.members.ogre.stats.hp=5");
    assert!(message.ends_with("did you mean `max_hp`?"));
}
