//! The limits on the number of values and on their weight, in each syntax.

use affray::pack::Source;
use affray::{Command, PackError, Ruleset, limits};

const TOO_MANY: &str = "too many values: a pack may hold 2000000";

fn list(item: &str, count: usize) -> String {
    format!("[{}{item}]", format!("{item},").repeat(count - 1))
}

#[track_caller]
fn only_error(loaded: Result<Ruleset, PackError>) -> String {
    let error = loaded.unwrap_err();
    assert_eq!(error.diagnostics().len(), 1, "{error}");
    error.diagnostics()[0].message.clone()
}

#[test]
fn files_and_overrides_share_the_limit_on_values() {
    // With the object and the list, it leaves room for four.
    let nearly_full = format!(r#"{{"$schema":{}}}"#, list("0", limits::VALUES - 2 - 4));
    let source = Source::new().file("a.json", nearly_full).unwrap();
    let with_toml = |toml| Ruleset::compile(&source.clone().file("b.toml", toml).unwrap());
    with_toml("meta.a = [0, 0]").unwrap();
    assert_eq!(only_error(with_toml("meta.a = [0, 0, 0]")), TOO_MANY);
    assert_eq!(
        only_error(Ruleset::compile(&source.set("meta.a=[0, 0, 0]"))),
        TOO_MANY
    );
}

#[test]
fn one_toml_value_without_end_is_refused_where_it_begins() {
    let error = Ruleset::from_toml(format!("name = 'x'\nmeta.a = [{}", "\n".repeat(5_000_000)))
        .unwrap_err();
    let found = &error.diagnostics()[0];
    assert!(found.message.contains("is never closed"), "{error}");
    assert_eq!(
        found.location.as_ref().map(|at| (at.line, at.column)),
        Some((2, 10))
    );
}

#[test]
fn a_member_weighs_more_than_a_number_and_one_that_changes_its_actor_weighs_that_too() {
    let pack = |types: usize, member: &str, members: usize| {
        let (types, members) = (list("\"t\"", types), list(member, members));
        format!(
            r#"{{"actors":{{"a":{{"stats":{{"max_hp":1}},"types":{types}}}}},"encounters":{{"e":{{"teams":[{{"id":"x","members":{members}}},{{"id":"y","members":["a"]}}]}}}}}}"#
        )
    };
    let is_too_heavy = |pack| {
        only_error(Ruleset::from_json(pack))
            .starts_with("too many values: those of a pack may weigh 4500000")
    };
    assert!(is_too_heavy(pack(1, r#""a""#, limits::WEIGHT / 25)));
    assert!(is_too_heavy(pack(9_000, r#"{"actor":"a","level":2}"#, 500)));
    Ruleset::from_json(pack(9_000, r#"{"actor":"a","hp":1}"#, 500)).unwrap();
}

#[test]
fn what_an_ability_holds_weighs_again_for_each_actor_that_is_cast() {
    let pack = |cast: usize| {
        let mut pack = format!(
            "statuses.s.duration = 1\nabilities.ward.immune_to = {}\n",
            list("'s'", 10_000)
        );
        for n in 0..460 {
            pack += &format!("actors.a{n} = {{ stats.max_hp = 1, abilities = ['ward'] }}\n");
        }
        let members = Vec::from_iter((0..460).map(|n| format!("a{}", n % cast)));
        pack + &format!(
            "encounters.e.teams = [{{ id = 'x', members = {members:?} }}, {{ id = 'y', members = ['a0'] }}]"
        )
    };
    Ruleset::from_toml(pack(2)).unwrap();
    assert!(only_error(Ruleset::from_toml(pack(460))).contains("may weigh 4500000"));
}

#[test]
fn an_abilitys_changes_weigh_what_skills_do() {
    let abilities =
        Vec::from_iter((0..21_000).map(|n| format!(r#""a{n}":{{"changes":{{"s":{{}}}}}}"#)));
    let pack = format!(r#"{{"abilities":{{{}}}}}"#, abilities.join(","));
    assert!(only_error(Ruleset::from_json(pack)).contains("may weigh 4500000"));
}

#[test]
fn a_heavy_pack_still_gives_its_problems_their_lines() {
    // Free-form numbers weigh 3.
    let ballast = format!(
        r#"{{"meta":{{"a":{}}}}}"#,
        list("0", limits::WEIGHT / 9 + 1)
    );
    let source = Source::new().file("ballast.json", ballast).unwrap();
    let load = |actor: &str| {
        Ruleset::compile(
            &source
                .clone()
                .file("a.toml", format!("\n[actors.a]\n{actor}"))
                .unwrap(),
        )
    };
    let line = |found: &affray::pack::Diagnostic| found.location.as_ref().map(|at| at.line);

    let error = load("stats.max_hp = 1\nskills = ['gone']").unwrap_err();
    assert_eq!(
        Vec::from_iter(error.diagnostics().iter().map(line)),
        [Some(4)]
    );
    let rules = load("stats.max_hp = 1\nstats.atkk = 1").unwrap();
    assert_eq!(Vec::from_iter(rules.warnings().iter().map(line)), [Some(4)]);
    assert_eq!(rules.pack().actors["a"].stats["atkk"], 1);
}

#[test]
fn very_many_actors_are_all_decoded_and_a_wrong_one_is_named() {
    let actors =
        String::from_iter((0..9_000).map(|n| format!("actors.a{n}.stats.max_hp = {}\n", n + 1)));
    // Free-form numbers make it heavy, so that they are decoded in batches.
    let actors = format!("meta.a = {}\n{actors}", list("0", limits::WEIGHT / 9));
    let rules = Ruleset::from_toml(&actors).unwrap();
    let total: i64 = rules
        .pack()
        .actors
        .values()
        .map(|actor| actor.stats["max_hp"])
        .sum();
    assert_eq!(total, 9_000 * 9_001 / 2);
    let error = Ruleset::from_toml(actors + "actors.z.level = 'high'").unwrap_err();
    assert!(
        error
            .diagnostics()
            .iter()
            .any(|found| found.path == "actors.z.level"),
        "{error}"
    );
}

#[test]
fn a_command_has_limits_of_its_own() {
    let refusal = |keys: String| {
        Command::from_json(&format!(
            r#"{{"command":"join","team":"x","member":{{{keys}}}}}"#
        ))
        .unwrap_err()
        .to_string()
    };
    let types = refusal(format!(r#""types":{}"#, list("0", limits::COMMAND_VALUES)));
    assert!(
        types.contains("too many values: a command may hold 500000"),
        "{types}"
    );
    let triggers = refusal(format!(r#""triggers":{}"#, list("{}", 100_000)));
    assert!(triggers.contains("may weigh 1500000"), "{triggers}");
}
