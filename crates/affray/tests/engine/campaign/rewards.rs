//! What a victory pays, and to whom.

use super::Game;

const BOUNTY: &str = "encounters.bounty = { rewards.currencies.gold = 100, teams = [
    { id = 'red', members = ['hero'] }, { id = 'blue', members = ['rat', 'fox'] },
] }";

#[test]
fn a_victory_pays_for_every_foe_once_after_the_battle_has_ended() {
    let mut game = Game::party("hero", BOUNTY);
    assert_eq!(
        game.play("start bounty; hero hit rat; fox pass; hero hit fox; fox pass")
            .only("rewarded xp_gained"),
        []
    );
    let end = game.play("hero hit fox");
    assert_eq!(
        end,
        [
            "rewarded goods={currencies:{gold:103},items:{potion:1}} xp=12",
            "goods_changed amount=103 delta=103 id=gold kind=currency",
            "goods_changed amount=1 delta=1 id=potion kind=item",
            "xp_gained actor=hero amount=12"
        ]
    );
    assert_eq!(
        end.log().words("rewarded battle_ended", "event"),
        "battle_ended rewarded"
    );
    assert_eq!(game.refuse("host end red"), "no_battle: no battle is on");
}

#[test]
fn a_defeat_and_a_draw_pay_nothing() {
    for ending in ["host end blue", "host end", "fox pass; hero run"] {
        let mut game = Game::party("hero", BOUNTY);
        game.play("start bounty; hero hit rat");
        assert_eq!(game.play(ending), [], "{ending}");
        assert_eq!(
            (game.battle().is_none(), game.species("rat").defeated),
            (true, 1)
        );
    }
}

#[test]
fn a_stalemate_at_the_round_cap_pays_nothing() {
    let mut game = Game::party(
        "hero",
        &BOUNTY.replace("teams =", "max_rounds = 2, teams ="),
    );
    let end = game.play("start bounty; hero hit rat; fox pass; hero pass; fox pass");
    assert_eq!(
        (
            end.log().one("battle_ended")["winner"].is_null(),
            game.currency("gold")
        ),
        (true, 0)
    );
}

#[test]
fn five_hits_on_a_thorny_foe_give_one_award() {
    let mut game = Game::party(
        "hero",
        "skills.flurry = { effect = 'physical', power = 10, hits = 5 }
         actors.briar = { stats.max_hp = 15, rewards.xp = 9, triggers = [{ on = 'hit_taken', effect = 'physical', amount = 1 }] }",
    );
    let end = game.play("teach hero flurry; fight briar; hero flurry briar");
    assert_eq!(end.only("xp_gained"), ["xp_gained actor=hero amount=9"]);
    assert_eq!(
        (game.who("hero").hp(), game.species("briar").defeated),
        (48, 1)
    );
}

#[test]
fn a_foe_who_is_downed_twice_pays_once() {
    let mut game = Game::party(
        "hero",
        "skills.raise = { effect = 'revive', amount = 1 }
         actors.witch = { stats.max_hp = 1, skills = ['raise'] }",
    );
    game.play(
        "fight rat witch; hero hit rat; witch raise rat; hero hit rat; witch pass; hero hit witch",
    );
    assert_eq!((game.who("hero").xp(), game.currency("gold")), (5, 3));
}

#[test]
fn only_the_downed_pay_and_the_encounter_pays_unless_all_fled() {
    for (script, gold, xp) in [
        ("host leave fox; hero pass; rat run", 0, 0),
        ("hero capture fox 9000; rat run", 100, 0),
        ("host leave fox; hero hit rat", 103, 5),
        ("host team fox red; host team rat red", 100, 0),
        ("host end red", 100, 0),
    ] {
        let mut game = Game::party("hero", BOUNTY);
        game.play(&format!("start bounty; {script}"));
        assert!(game.battle().is_none(), "{script}");
        assert_eq!(
            (game.currency("gold"), game.who("hero").xp()),
            (gold, xp),
            "{script}"
        );
    }
}

#[test]
fn summons_neither_pay_nor_stay_nor_share() {
    let mut game = Game::party(
        "hero",
        "party.xp = 'split'
         skills.call = { effect = 'summon', summon = 'rat' }
         skills.quake = { effect = 'physical', power = 99, target = 'all_enemies' }
         actors.piper = { stats.max_hp = 9, skills = ['call'], rewards.xp = 8 }",
    );
    game.play("teach hero call; teach hero quake; fight piper; hero call; piper call; hero quake");
    assert_eq!(
        (
            &*game.roster(),
            game.who("hero").xp(),
            game.currency("gold")
        ),
        ("*hero", 8, 0)
    );
    assert_eq!(game.species("rat").met, 1);
}

#[test]
fn a_reward_stops_at_the_cap_and_the_victory_stands() {
    let mut game = Game::party(
        "hero",
        "actors.imp = { stats.max_hp = 1, rewards.currencies.tokens = 4 }",
    );
    game.play("give 3 tokens; fight imp");
    assert_eq!(
        game.play("hero hit imp"),
        [
            "rewarded goods={currencies:{tokens:4}} xp=0",
            "goods_changed amount=5 delta=2 id=tokens kind=currency"
        ]
    );
}

#[test]
fn experience_goes_to_those_who_fought_and_still_stand() {
    for (keys, shares) in [
        ("", [5, 5, 0, 0]),
        ("party.xp = 'split'", [3, 3, 0, 0]),
        ("party.bench_xp = 50", [5, 5, 0, 2]),
    ] {
        let mut game = Game::party(
            "hero page / cleric squire",
            &format!("actors.page.stats = {{ max_hp = 1, initiative = -1 }}\n{keys}"),
        );
        game.play("fight rat; hero swap cleric; rat hit page; cleric hit rat");
        assert_eq!(
            ["hero", "cleric", "page", "squire"].map(|id| game.who(id).xp()),
            shares,
            "{keys}"
        );
    }
}

#[test]
fn a_member_who_fled_or_changed_sides_earns_nothing_and_is_no_prize() {
    let mut game = Game::party("hero cleric rat", "");
    game.play("fight fox; host team rat blue; hero run; cleric hit rat; fox pass; cleric hit fox; fox pass; cleric hit fox");
    assert_eq!(
        ["hero", "cleric", "rat"].map(|id| game.who(id).xp()),
        [0, 7, 0]
    );
    assert_eq!(
        (&*game.roster(), game.who("rat").hp()),
        ("*hero *cleric *rat", 0)
    );
    assert_eq!(
        (game.currency("gold"), game.species("rat").defeated),
        (0, 0)
    );
}

#[test]
fn amounts_read_the_foe_the_round_and_the_party() {
    for (formula, amount) in [
        ("level * atk", 4 * 6),
        ("battle.round", 2),
        ("party.level", 3),
        ("party.size", 3),
        (
            "party.has('key') + party.has('vest') + party.has('tokens')",
            1 + 2 + 4,
        ),
        ("party.captured('fox')", 1),
        ("party.flag('luck')", 11),
        ("party.flag('unset') - 5", 0),
        ("party.flag('huge') * 9", 1_000_000_000),
        ("3d1", 3),
    ] {
        let mut game = Game::party(
            "hero / cleric",
            &format!(
                "party.goods = {{ items.key = 1, equipment.vest = 2, currencies.tokens = 4 }}
                 actors.imp = {{ level = 4, stats = {{ max_hp = 1, atk = 6 }}, rewards.currencies.gold = \"{formula}\" }}"
            ),
        );
        game.play("flag luck 11; flag huge 9223372036854775807; xp hero 60; xp cleric 900; fight fox; hero capture fox 9000");
        game.play("fight imp; hero pass; imp pass; hero hit imp");
        assert_eq!(game.currency("gold"), amount, "{formula}");
    }
}

#[test]
fn the_encounters_own_amounts_read_the_foe_with_the_highest_level() {
    let mut game = Game::party(
        "hero",
        "encounters.den = { rewards.currencies.gold = 'level', teams = [
           { id = 'red', members = ['hero'] }, { id = 'blue', members = ['squire', { actor = 'cleric', level = 6 }] },
         ] }",
    );
    game.play("start den; host end red");
    assert_eq!(game.currency("gold"), 6);
}
