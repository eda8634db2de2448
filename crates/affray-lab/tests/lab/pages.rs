//! Results as web pages.

use affray_lab::{Contenders, Goal, Lab, Origin, Report, Variable};

use crate::support::{SHOOTOUT, built_in, fight, rules, stopping_after};

/// Every hit lands, so two rats deal 2 × 3 a round, and down the 12 HP ox in two rounds.
const SURE: &str = r#"
    skills.bite = { effect = "physical", power = 3 }
    actors.rat = { stats = { max_hp = 10, initiative = 2 }, skills = ["bite"] }
    actors.ox = { stats.max_hp = 12 }
    encounters.fight.teams = [{ id = "rats", members = [{ actor = "rat", count = 2 }] }, { id = "oxen", members = ["ox"] }]
"#;

fn lab(battles: u64) -> Lab {
    Lab::new().battles(battles).breakdown(true)
}

fn vary(text: &str) -> Variable {
    text.parse().unwrap()
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    let body = &page[page.find("<body>").unwrap()..];
    for part in parts {
        assert!(body.contains(part), "`{part}` is not in {body}");
    }
    for part in ["NaN", "inf%", "<script", "href", "src=", "url("] {
        assert!(!page.contains(part), "`{part}` is in {page}");
    }
    assert!(affray_lab::is_report(page.as_bytes()).unwrap());
}

#[test]
fn one_battle_draws_its_winner_its_length_and_the_damage_of_all_copies() {
    let page = lab(1).simulate(&fight(SURE)).unwrap().html();
    assert_has(
        &page,
        &[
            "<title>rats: 100.0% (20.65% to 100.00%)</title>",
            r#"<rect class="bar" x="0.00%" width="100.00%""#,
            "<title>oxen: 0.0% (0.00% to 79.35%)</title>",
            "<title>2: 1 battle (100.0%)</title>",
            "<title>bite: 12.0</title>",
            "<title>rat ×2: 100.0%</title>",
            "HP left when rats wins",
        ],
    );
    assert!(!page.contains("HP left when oxen"));
}

#[test]
fn a_packs_ids_and_the_command_stay_text() {
    let mut figures = lab(5).simulate(&fight(SURE)).unwrap();
    figures.teams[0].team = "<i>\"&\u{202e}".into();
    figures.skills[0].skill = Some("</title><i>".into());
    let page = figures.html_from(&Origin::new().command("affray sim '<i>'"));
    assert_has(
        &page,
        &[
            "&lt;i&gt;&quot;&amp;\u{fffd} wins",
            "&lt;/title&gt;&lt;i&gt;",
            "sim '&lt;i&gt;'",
        ],
    );
    assert!(!page.contains("<i>"));
}

#[test]
fn a_run_is_a_funnel_of_all_the_runs() {
    let figures = lab(50)
        .simulate(&built_in("classic", &["bridge", "mine", "dragon"]))
        .unwrap();
    let mine = &figures.stages[1];
    let tooltip = format!(
        "2. The Salt Mine (mine): {}.0% ({} won, of {} battles)",
        mine.wins * 2,
        mine.wins,
        mine.reached
    );
    assert_has(
        &figures.html(),
        &[&tooltip, "Damage by skill in The Toll Bridge (bridge)"],
    );
}

#[test]
fn a_sweep_is_a_curve_over_numbers_bars_over_words_and_a_heat_map_over_two() {
    let page = |variables: &[&str]| {
        let variables = Vec::from_iter(variables.iter().map(|text| vary(text)));
        lab(20)
            .sweep(&fight(SHOOTOUT), &variables, None)
            .unwrap()
            .html()
    };
    // The hare always wins on the right and never on the left, in whatever order the values come.
    let curve = r#"<polyline class="curve" points="0,2000 2000,0 ">"#;
    assert_has(&page(&["skills.sling.accuracy=100,0"]), &[curve]);

    let words = page(&["encounters.fight.name=dawn,dusk"]);
    assert_has(&words, &["<title>dawn: ", "<title>dusk: ", "do not matter"]);
    assert!(!words.contains("<polyline"));

    let both = page(&[
        "encounters.fight.name=dawn,dusk",
        "skills.sling.accuracy=0,100",
    ]);
    assert_has(
        &both,
        &[
            "<title>dusk, 100: 100.0%</title>",
            "<title>dawn, 0: 0.0%</title>",
        ],
    );
    assert_eq!(both.matches(curve).count(), 2);
}

#[test]
fn a_tuning_draws_its_goal_and_each_probe() {
    let (accuracy, goal) = (
        vary("skills.sling.accuracy=1..100"),
        Goal::win_rate(0.6).tolerance(0.05),
    );
    let tuning = Lab::new().tune(&fight(SHOOTOUT), &accuracy, &goal).unwrap();
    let page = tuning.html();
    assert_has(
        &page,
        &[r#"<line class="rule" x2="100%" y1="40.00%""#, "goal 60.0%"],
    );
    assert_eq!(page.matches("<circle").count(), tuning.probes.len());
}

#[test]
fn a_comparison_tells_a_change_from_luck() {
    let page = |after: &str| {
        lab(100)
            .compare(&fight(SURE), &fight(after))
            .unwrap()
            .html()
    };
    assert_has(
        &page(SURE),
        &["rats wins <small>may be luck", r#"cx="50.00%""#],
    );
    let tougher = SURE.replace("max_hp = 12", "max_hp = 18");
    assert_has(
        &page(&tougher),
        &["rounds <small></small>", "<title>rounds: +1.00 ("],
    );
}

#[test]
fn a_matrix_of_2000_stays_a_small_page() {
    let mut matrix = Lab::new()
        .battles(2)
        .matrix(&rules(SURE), &Contenders::actors())
        .unwrap();
    assert_has(&matrix.html(), &["<title>rat, ox: 100.0%</title>"]);

    matrix.contenders = Vec::from_iter((0..2000).map(|number| format!("beast_{number}")));
    matrix.standings = vec![matrix.standings[0].clone(); 2000];
    matrix.win_rates = vec![vec![Some(0.5); 2000]; 2000];
    let page = matrix.html();
    assert_has(
        &page,
        &[
            "<title>1 to 63, 64 to 126: 50.0%</title>",
            "1,970 more are left out",
        ],
    );
    assert!(page.len() < 250_000, "{} bytes", page.len());
}

#[test]
fn a_failed_test_is_marked_beside_what_would_pass() {
    let pack =
        format!("{SURE}\ntests.fight = {{ battles = 10, win_rate = [50, 75], within_rounds = 2 }}");
    let page = Lab::new().test(&rules(&pack), &[]).unwrap().html();
    let band = r#"<rect class="band" x="50.00%" width="25.00%""#;
    assert_has(
        &page,
        &[
            band,
            "fight: 100% ✗ (expected 50% to 75%)",
            "fight: 2 ✓",
            "<code>tests.fight</code>",
        ],
    );
}

#[test]
fn an_interrupted_page_says_how_far_it_got() {
    let origin = Origin::new().interrupted(true);
    let (stopping, scenario) = (stopping_after(10).battles(10), fight(SHOOTOUT));
    let sweep = stopping
        .sweep(&scenario, &[vary("skills.sling.accuracy=10,20,30")], None)
        .unwrap();
    assert_has(
        &sweep.html_from(&origin),
        &["Interrupted after 1 point, at 10 with 10 battles."],
    );
    assert!(!sweep.html().contains("Interrupted"));
}

#[test]
fn a_sweep_names_what_was_varied_and_marks_the_packs_own_value() {
    let page = |variables: &[&str]| {
        let variables = Vec::from_iter(variables.iter().map(|text| vary(text)));
        lab(20)
            .sweep(&fight(SHOOTOUT), &variables, None)
            .unwrap()
            .html()
    };
    assert_has(
        &page(&["skills.sling.accuracy=0..100:10"]),
        &[
            "Varied: skills.sling.accuracy, now 30<",
            "wins, by skills.sling.accuracy",
            "Win rate now",
            "at accuracy 30<",
            ">now 30</text>",
        ],
    );
    let between = page(&["skills.sling.accuracy=0,100"]);
    assert!(between.contains(">now 30</text>") && !between.contains("Win rate now"));
    let beyond = page(&["skills.sling.accuracy=60,100"]);
    assert!(
        beyond.contains("own value, 30, is off this chart") && !beyond.contains(">now 30</text>")
    );
    assert_has(
        &page(&["skills.sling.variance=0,10"]),
        &["skills.sling.variance, now unset"],
    );
    assert_has(
        &page(&["encounters.fight.teams.foxes.members.0.actor=hare,fox"]),
        &["fox <small>now</small>"],
    );
    let both = page(&[
        "skills.sling.accuracy=10,30",
        "skills.pounce.accuracy=50,70",
    ]);
    assert_has(
        &both,
        &[
            "at skills.sling.accuracy 30 and skills.pounce.accuracy 50",
            "50 (now)",
        ],
    );
    assert_eq!(both.matches(r#"<rect class="present""#).count(), 1);
}

#[test]
fn a_whole_games_pages_keep_names_as_text_and_can_be_drawn_however_early_they_are_stopped() {
    let named = [
        "encounters.troll",
        "places.village",
        "items.potion",
        "equipment.sword",
        "skills.flame",
        "routes.main",
    ];
    let named = named.map(|entry| format!("{entry}.name='<i>'"));
    let rules = crate::support::valley(&["tests.troll={ battles = 50, win_rate = [40, 60] }"])
        .with(named)
        .unwrap();
    let (troll, lineup) = (
        affray_lab::Scenario::new(&rules, ["troll"]).unwrap(),
        affray_lab::Lineup::new(),
    );
    for (lab, is_whole) in [(Lab::new().battles(20), true), (stopping_after(0), false)] {
        let pages = [
            lab.playthrough(&rules, None, &lineup).unwrap().html(),
            lab.levels(&rules, &affray_lab::Ladder::new())
                .unwrap()
                .html(),
            lab.worth(&rules, &[], &lineup).unwrap().html(),
            lab.players(&troll).unwrap().html(),
        ];
        for page in pages {
            assert_has(&page, if is_whole { &["&lt;i&gt;"] } else { &[] });
            assert!(!page.contains("<i>"));
        }
        let tuning = lab
            .tune_to_tests(&rules, &[vary("actors.troll.stats.max_hp=50..250")], &[])
            .unwrap();
        assert_has(
            &tuning.html(),
            &[if is_whole {
                "The tests pass"
            } else {
                "Interrupted"
            }],
        );
    }
    assert_has(
        &Lab::new()
            .battles(0)
            .playthrough(&rules, None, &lineup)
            .unwrap()
            .html(),
        &["0 playthroughs"],
    );
}
