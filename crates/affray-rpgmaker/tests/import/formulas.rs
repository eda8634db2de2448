//! Damage formulas, and what is said of those that cannot be read.

use serde_json::json;

use crate::support::*;

fn with_formula(formula: impl Into<serde_json::Value>) -> Game {
    Game::new()
        .set("Enemies/1/params/0", 5_000)
        .set("Skills/3/damage/formula", formula)
}

/// The hero has 100 HP, 20 MP, ATK 10 and MAT 6, and the slime 5,000 HP and DEF 3.
#[track_caller]
fn assert_dealt(cases: &[(&str, i32)]) {
    for &(formula, amount) in cases {
        let rules = with_formula(formula).rules();
        assert_eq!(caveats(&rules), [], "{formula}");
        assert_eq!(
            5_000
                - Fight::new(&rules, 1)
                    .round("skill_3", SLIMES[0])
                    .hp(SLIMES[0]),
            amount,
            "{formula}"
        );
    }
}

#[test]
fn arithmetic_is_javascripts() {
    assert_dealt(&[
        ("a.atk * 4 - b.def * 2", 34),
        ("a.atk / 4", 3),
        ("2 ** 3 ** 2 - a.atk", 502),
        ("a.atk % 4 + -7 % 4 + 10", 9),
        ("-(-a.atk) + +a.mat + !0", 17),
        (".5e1 * 2 + 1e-1 * a.atk", 11),
        ("b.def - a.atk", 0),
        ("a.atk /* twice */ * 2; // or so", 20),
    ]);
}

#[test]
fn math_and_the_battlers_methods_are_read() {
    assert_dealt(&[
        ("Math.max(a.atk, 3, 12) + Math.min(a.mat, 2)", 14),
        (
            "Math.floor(a.atk / 4) + Math.ceil(a.atk / 4) * 10 + Math.abs(-100)",
            132,
        ),
        ("Math.round(-2.5) + Math.trunc(-2.5) + a.atk", 6),
        ("Math.pow(a.atk + 6, 1.5) + Math.sqrt(a.atk - 1)", 67),
        ("a.hpRate() * a.mhp + a.mpRate() + a.level + a.hit", 103),
        ("(a.atk * 9).clamp(1, 50) + a.param(4)", 56),
        (
            "b.isEnemy() && !b.isStateAffected(3) ? b.friendsUnit().aliveMembers().length : 9",
            2,
        ),
    ]);
}

#[test]
fn the_last_statement_is_the_value() {
    assert_dealt(&[
        ("if (a.hp > 50) { 7 } else { 8 }", 7),
        ("if (a.hp < 50) 7; else if (a.mp == 20) 8; else 9", 8),
        ("if (a.hp < 50) { 7 }", 0),
        ("5; if (a.hp < 50) { 7 }", 0),
        ("var x = a.atk, y = 2; if (b.def === 3) x *= y; x + 1", 21),
        ("dmg = a.atk; dmg += 5, dmg", 15),
    ]);
}

#[test]
fn what_is_undefined_makes_the_whole_formula_0() {
    assert_dealt(&[
        ("100 + b.level", 0),
        ("(b.level || 4) * 2", 8),
        ("b.level > 0 ? 1 : 2", 2),
        ("", 0),
    ]);
    let game = with_formula("100 + v[1]");
    let dealt = |set: &[&str]| {
        5_000
            - Fight::new(&game.rules().with(set).unwrap(), 1)
                .round("skill_3", SLIMES[0])
                .hp(SLIMES[0])
    };
    assert_eq!(
        [
            dealt(&[]),
            dealt(&["encounters.troop_1.flags.variable_1=7"])
        ],
        [0, 107]
    );
    assert!(
        caveats(&game.rules())[0]
            .0
            .starts_with("Variables > 0001 Kills: damage formulas read it")
    );
}

#[test]
fn a_formula_may_be_stored_as_a_number() {
    assert_eq!(
        with_formula(json!(12))
            .fight()
            .round("skill_3", SLIMES[0])
            .hp(SLIMES[0]),
        4_988
    );
}

#[test]
fn one_that_cannot_be_read_spoils_its_fights_and_is_named_as_the_editor_shows_it() {
    for (formula, cause) in [
        ("a.fury() * 3", "it calls `a.fury()`"),
        ("Yanfly.power + 1", "it reads `Yanfly.power`"),
        ("b.addState(3); 10", "also calls `b.addState()`"),
        ("for (;;) {}", "it uses `for`"),
        ("a.atk * (2", "it ends too soon"),
        ("b._hp = 1", "it changes a battler"),
        (&"(".repeat(500), "it nests too deeply"),
        (
            &format!("Math.max({})", vec![["a.atk"; 25].join("+"); 5].join(",")),
            "it is too long",
        ),
    ] {
        let found = caveats(&with_formula(formula).rules());
        assert!(
            matches!(&found[..], [(text, true)] if text.starts_with("Skills > 0003 Art: ") && text.contains(cause)),
            "{found:?}"
        );
    }
}

#[test]
fn the_users_own_file_replaces_a_formula_of_the_rules() {
    let folder = with_formula("10").saved();
    let own = "formulas.guarded = { of = ['value'], gives = 'value * 2' }";
    std::fs::write(folder.path().join("affray.toml"), own).unwrap();
    let rules = load(folder.path()).unwrap();
    let left = Fight::new(&rules, 1)
        .round("skill_3", SLIMES[0])
        .hp(SLIMES[0]);
    assert_eq!((caveats(&rules), left), (vec![], 5_000 - 2 * 10));
}

#[test]
fn the_users_own_file_supplies_one() {
    let folder = with_formula("a.fury() * 3").saved();
    std::fs::write(
        folder.path().join("affray.toml"),
        "\u{feff}formulas.skill_3 = 'atk * 3'\r\n",
    )
    .unwrap();
    let rules = load(folder.path()).unwrap();
    assert_eq!(
        (
            caveats(&rules),
            Fight::new(&rules, 1)
                .round("skill_3", SLIMES[0])
                .hp(SLIMES[0])
        ),
        (vec![], 4_970)
    );

    std::fs::write(
        folder.path().join("affray.toml"),
        "\nformulas.skill_3 = 'atk *'",
    )
    .unwrap();
    let error = load(folder.path()).unwrap_err().to_string();
    assert!(error.contains("affray.toml:2:26: error"), "{error}");
}

#[test]
fn any_script_is_translated_or_named() {
    const SCRAPS: &[&str] = &[
        "a.atk",
        "b.hp",
        "b.level",
        "v[1]",
        "x",
        "0",
        "1e308",
        "0.1",
        "Math.random()",
        "Math.pow(",
        "Math.max(",
        "a.buff(2)",
        "a.isStateAffected(-1)",
        "(",
        ")",
        "+",
        "-",
        "*",
        "/",
        "**",
        "%",
        "?",
        ":",
        "&&",
        "||",
        "<",
        "==",
        "=",
        ";",
        ",",
        "if (",
        "else",
        "{",
        "}",
        "var",
        "!",
        "é",
        "'",
        "\\",
    ];
    let (mut dice, mut translated) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..12 {
        // Every other scrap is a value, which gives many that are well formed.
        let mut script = || {
            Vec::from_iter((0..dice.usize(0..4) * 2 + 1).map(|place| {
                SCRAPS[dice.usize(if place % 2 == 0 {
                    0..13
                } else {
                    13..SCRAPS.len()
                })]
            }))
            .join(" ")
        };
        let game = (3..60).fold(Game::new(), |game, id| {
            game.set(
                &format!("Skills/{id}"),
                json!({ "name": "Odd", "scope": 1, "damage": { "type": 1, "formula": script() } }),
            )
        });
        translated += 57 - caveats(&game.rules()).iter().filter(|own| own.1).count();
    }
    assert!((100..600).contains(&translated), "{translated}");
}
