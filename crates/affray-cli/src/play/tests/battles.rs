use affray::Battle;
use affray::ai::{AiPlayer, AiPlayers};

use super::{Table, YARD};

#[test]
fn a_fight_is_played_to_its_end_from_the_menu() {
    let mut table = Table::of(YARD, "");
    table
        .shows("The Yard")
        .shows("Now Hero Next Rat 1 › Rat 2 │ Round 2: Hero");
    table
        .pick(&["Jab", "Rat 1"])
        .shows("Rat 1 takes 5 damage (5/10 HP).")
        .shows("36/40");
    table.pick(&["Jab", "Rat 1", "Jab", "Rat 2", "Jab", "Rat 2"]);
    table
        .shows("Victory!")
        .shows("Victory for party after 4 rounds.")
        .shows("32/40");
    table
        .pick(&["Play it again"])
        .shows("seed 2")
        .shows("40/40");
}

/// It takes any entry that is not refused, which reaches items, swaps, captures and moves too.
#[test]
fn every_built_in_encounter_can_be_finished_from_its_menus() {
    let mut dice = fastrand::Rng::with_seed(1);
    for pack in affray_packs::names() {
        for position in 0..Table::built_in(pack).app.menu.entries.len() {
            let mut table = Table::built_in(&format!("{pack} --seed 7"));
            table.size = (80, 24);
            table.tap(&"Down ".repeat(position)).press("Enter");
            for step in 0.. {
                assert!(step < 5000, "{}", table.screen());
                if table.is_over() {
                    break;
                } else if table.app.menu.title == "Move where?" {
                    table.tap("Tab");
                }
                let entries = table.app.menu.entries.iter().enumerate();
                let open =
                    entries.filter(|(_, it)| it.refusal.is_none() && !it.label.starts_with("Pick"));
                match dice.choice(open.map(|(at, _)| at).collect::<Vec<_>>()) {
                    Some(at @ ..9) => table.press(&(at + 1).to_string()),
                    Some(at) => table.tap("Home").tap(&"Down ".repeat(at)).press("Enter"),
                    None => table.press("Esc"),
                };
                assert!(table.app.notice.is_none(), "{}", table.screen());
                if step % 16 == 0 {
                    table.shows("Round");
                }
            }
            table
                .shows("The battle is over.")
                .pick(&["Pick another"])
                .shows("Encounters");
        }
    }
}

#[test]
fn the_ai_key_plays_the_battle_that_the_library_does() {
    for (line, foes) in [
        ("", AiPlayer::Rules),
        ("--ai wild=random", AiPlayer::Random),
        ("--ai wild=search:20", "search:20".parse().unwrap()),
    ] {
        let mut table = Table::built_in(&format!("catcher ford --seed 7 {line}"));
        let mut battle = Battle::start(&table.app.rules, "ford", 7, &mut ()).unwrap();
        AiPlayers::new()
            .with("wild", foes)
            .play_out(&mut battle, 7, &mut ());
        assert_eq!(
            table.finish_by_ai().state(),
            battle.save().to_json(),
            "{line}"
        );
    }
}

#[test]
fn the_menu_says_why_a_skill_is_unavailable_and_choosing_it_changes_nothing() {
    let mut table = Table::of(YARD, "");
    table
        .pick(&["Smash", "Rat 1"])
        .shows("Sting(2)")
        .point("Smash");
    table
        .shows("✗ Smash wait 2")
        .shows("Unavailable: Smash is on cooldown for 2 more turns.");
    table
        .shows("mana ■■■■■ 4/4")
        .pick(&["Bolt", "Rat 2"])
        .shows("mana ■···· 1/4");
    let before = table.state();
    table
        .pick(&["Bolt"])
        .shows("✗ Bolt costs 3 mana, and Hero has 1");
    assert_eq!(table.state(), before);
}

#[test]
fn aiming_shows_the_odds_and_draws_no_dice() {
    let mut table = Table::of(YARD, "");
    let before = table.state();
    table
        .pick(&["Gamble"])
        .shows("Rat 1: 1–9 damage · 75% to hit");
    // The mean of 5 is half of the bar.
    table.shows(&format!("{}{} 10/10", "■".repeat(12), "□".repeat(12)));
    table.press("Esc").pick(&["Smash"]).press("Down");
    table.shows("Rat 2: 8 damage · 100% to hit · 100% Sting");
    assert_eq!(table.state(), before);
}

#[test]
fn space_marks_several_targets() {
    let mut table = Table::of(YARD, "");
    table
        .pick(&["Sweep"])
        .press("Space Down Space")
        .shows("[2] Rat 2")
        .press("Enter");
    assert_eq!([table.hp("rat#1"), table.hp("rat#2")], [8, 8]);
}

#[test]
fn items_swaps_captures_passing_and_fleeing_are_all_on_the_menu() {
    let mut table = Table::of(YARD, "");
    table.press("e").shows("Hero passes.");
    table
        .pick(&["Items", "Salve", "Hero"])
        .shows("Hero regains 4 HP");
    table.pick(&["Swap", "Squire"]).shows("Squire's turn");
    table
        .pick(&["Jab", "Rat 1", "Capture", "Rat 1"])
        .shows("capture");
    table.pick(&["Swap", "Hero", "Run"]).shows("Hero flees.");
}

#[test]
fn a_downed_actor_is_replaced_from_a_menu() {
    let pack = YARD
        .replace("max_hp = 40", "max_hp = 2")
        .replace("bench =", "replace_downed = true, bench =");
    let mut table = Table::of(&pack, "");
    table
        .press("e")
        .shows("Who replaces Hero?")
        .press("Enter")
        .shows("steps in for Hero");
}

#[test]
fn undo_goes_back_to_the_players_last_decision_with_its_dice_and_its_log() {
    let mut table = Table::of(YARD, "");
    let (start, screen) = (table.state(), table.screen());
    let after_one = table.pick(&["Gamble", "Rat 1"]).state();
    assert_eq!(table.pick(&["Jab", "Rat 2"]).press("u").state(), after_one);
    assert_eq!((table.press("u").state(), table.screen()), (start, screen));
    table.press("u").shows("there is nothing to undo");
    assert_eq!(table.pick(&["Gamble", "Rat 1"]).state(), after_one);
}

#[test]
fn the_log_is_in_the_packs_own_words() {
    let pack = format!("text.damaged = \"{{target}} perd {{amount}} PV.\"\n{YARD}");
    Table::of(&pack, "")
        .pick(&["Jab", "Rat 1"])
        .shows("Rat 1 perd 5 PV.");
}

#[test]
fn a_tip_names_the_winning_move_and_does_not_make_it() {
    // Only Bolt downs the rat before it downs the hero.
    let pack = YARD
        .replace("count = 2", "hp = 9")
        .replace("max_hp = 40", "max_hp = 1")
        .replace("\"smash\", ", "");
    let mut table = Table::of(
        &pack
            .replace(", capture_rate = 100", "")
            .replace("bench = [\"squire\"], ", ""),
        "",
    );
    let before = table.state();
    table.press("t").shows("Tip: use Bolt on Rat");
    assert_eq!(table.state(), before);
}

#[test]
fn inspecting_gives_anyones_stats_and_skills() {
    let mut table = Table::of(YARD, "");
    table
        .press("i")
        .shows("Level 1 · initiative\u{a0}5")
        .shows("Gamble (2/2 PP)");
    table
        .press("End")
        .shows("Skills: Nip")
        .press("i")
        .shows("Hero's turn");
}

#[test]
fn an_unknown_team_or_encounter_is_refused_before_the_game_begins() {
    let mut table = Table::built_in("classic");
    assert!(
        table
            .reopen("--ai enemmy=search")
            .unwrap_err()
            .contains("did you mean `enemy`?")
    );
    assert!(
        table
            .reopen("marsh dargon")
            .unwrap_err()
            .contains("did you mean `dragon`?")
    );
}

#[test]
fn copies_are_offered_in_the_order_of_their_numbers() {
    let pack = r#"
        actors.dog.stats = { max_hp = 9, initiative = 2 }
        actors.rat = { name = "Rat", stats.max_hp = 9, capture_rate = 50 }
        encounters.barn.teams = [
          { id = "pets", control = "player", members = ["dog"] },
          { id = "pests", members = [{ actor = "rat", count = 11 }] },
        ]"#;
    let mut table = Table::of(pack, "");
    table.pick(&["Capture"]).shows("2 Rat 2");
}

#[test]
fn a_command_after_which_nobody_would_ever_decide_is_refused() {
    let pack = "
        statuses.daze = { duration = 'battle', prevents_action = true }
        skills.gong = { name = 'Gong', effects = [{ effect = 'debuff', applies = ['daze'] }, { effect = 'buff', to = 'self', applies = ['daze'] }] }
        actors.monk = { stats = { max_hp = 9, initiative = 2 }, skills = ['gong'] }
        actors.rat.stats.max_hp = 9
        encounters.e.max_rounds = 1_000_000
        encounters.e.teams = [{ id = 'a', control = 'player', members = ['monk'] }, { id = 'b', members = ['rat'] }]";
    let mut table = Table::of(pack, "");
    let before = table.state();
    table.pick(&["Gong", "rat"]).shows("16 MiB");
    assert_eq!(table.state(), before);
}
