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
    assert_eq!(found.location.as_ref().unwrap().file, "override");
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
        (&*ogre.skills.as_ref().unwrap()[0], ogre.name.as_deref()),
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
fn a_misspelt_section_gets_a_suggestion() {
    assert!(refusal("actor.ogre.stats.max_hp=5").ends_with("did you mean `actors`?"));
}

#[test]
fn a_misspelt_stat_of_a_member_is_refused() {
    let message = refusal("encounters.cave.teams.foes.members.ogre.stats.hp=5");
    assert!(message.ends_with("did you mean `max_hp`?"));
}

#[test]
fn a_resource_may_be_added_only_if_a_skill_spends_it() {
    let spend = "skills.bite.cost.mana=1";
    assert!(with(&[spend, "actors.ogre.resources.mana.max=5"]).is_ok());
    let error = with(&[spend, "actors.ogre.resources.manna.max=5"]).unwrap_err();
    let expected = "error: actors.ogre.resources.manna: no skill spends a resource `manna`, \
        so setting it changes nothing; did you mean `mana`?";
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
fn what_needs_no_entry_may_be_set_without_one() {
    let assignments = [
        "rules.schedule.kind=phases",
        "damage_types.physical.defense=mdef",
        "actors.ogre.meta.stats.mood=1",
    ];
    assert_eq!(with(&assignments).err(), None);
}

#[test]
fn a_name_that_fits_two_items_is_refused() {
    let error = with(&[
        "encounters.cave.teams.foes.members=['ogre', 'ogre']",
        "encounters.cave.teams.foes.members.ogre.hp=1",
    ])
    .unwrap_err();
    let message = &error.diagnostics()[0].message;
    assert!(message.ends_with("more than once; give a position, such as 0 or 1"));
}
