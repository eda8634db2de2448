//! The roster: caps, joining, leaving and who is active.

use serde_json::json;

use super::Game;

#[test]
fn a_pack_without_a_party_has_nobody_and_room_for_one() {
    let mut game = Game::new("");
    assert_eq!(
        (game.max_active(), game.max_roster(), &*game.roster()),
        (1, 1, "")
    );
    assert_eq!(
        game.play("add hero active"),
        ["member_added active=true actor=hero species=hero"]
    );
    assert_eq!(
        game.refuse("add cleric"),
        "roster_full: the roster is full: it holds 1"
    );
}

#[test]
fn members_stay_in_the_order_they_joined() {
    let mut game = Game::new("");
    assert_eq!(
        game.play("caps 2 4"),
        ["party_configured max_active=2 max_roster=4"]
    );
    game.play("add squire; add hero active; add cleric; field squire; rename squire Zed");
    assert_eq!(game.roster(), "*squire *hero cleric");
    assert_eq!(
        Vec::from_iter(game.active_members().map(|member| member.id())),
        ["squire", "hero"]
    );
    assert_eq!(game.play("remove squire"), ["member_removed actor=squire"]);
    game.play("add squire active");
    assert_eq!(game.roster(), "*hero cleric *squire");
}

#[test]
fn adding_is_refused_for_a_taken_id_a_full_field_or_a_faulty_member() {
    let mut game = Game::party("hero", "");
    assert_eq!(
        game.refuse("add hero"),
        "already_in_party: `hero` is already in the party; give the new member another `id`"
    );
    assert_eq!(
        game.refuse("add cleric active"),
        "active_full: every active slot is taken, of 1; bench someone first"
    );
    assert_eq!(
        game.refuse("add clerik"),
        "invalid_value: error: actor: unknown actor `clerik`; did you mean `cleric`?"
    );
    assert_eq!(
        game.refuse(r#"{"command":"add_member","member":{"actor":"rat","count":2}}"#),
        "invalid_value: error: count: this only works with an encounter's members"
    );
}

#[test]
fn a_member_may_differ_from_its_actor_as_in_an_encounter() {
    let mut game = Game::party("hero", "");
    let added = game.play(r#"{"command":"add_member","member":{"actor":"hero","id":"twin","level":3,"hp":12,"pp":{"zap":2}}}"#);
    assert_eq!(added, ["member_added active=false actor=twin species=hero"]);
    assert_eq!(
        (
            game.who("twin").level(),
            game.who("twin").hp(),
            game.pp("twin", "zap")
        ),
        (3, 12, Some(2))
    );
    game.play(r#"{"command":"add_member","member":{"id":"stray","stats":{"max_hp":4}}}"#);
    assert_eq!(
        (game.who("stray").species(), game.who("stray").max_hp()),
        ("stray", 4)
    );
}

#[test]
fn every_command_about_a_stranger_names_it() {
    let mut game = Game::party("hero", "");
    for line in "remove herp; field herp; bench herp; rename herp X; rest herp; xp herp 1; equip herp vest; \
        unequip herp vest; teach herp mend; evolve herp; refill herp; herp roar; hero swap herp; host apply venom herp"
        .split("; ")
    {
        assert_eq!(game.refuse(line), "not_in_party: `herp` is not in the party; did you mean `hero`?", "{line}");
    }
}

#[test]
fn the_field_takes_no_more_than_its_cap() {
    let mut game = Game::party("hero / cleric", "");
    assert!(game.refuse("field cleric").starts_with("active_full"));
    assert_eq!(
        game.play("bench hero; field cleric"),
        [
            "active_changed active=false actor=hero",
            "active_changed active=true actor=cleric"
        ]
    );
    assert_eq!(game.play("bench hero; field cleric"), [], "nothing flips");
}

#[test]
fn a_swap_outside_battle_trades_the_flags() {
    let mut game = Game::party("hero / cleric squire", "");
    game.play("hero swap cleric");
    assert_eq!(game.roster(), "hero *cleric squire");
    assert_eq!(
        game.refuse("hero swap cleric"),
        "cannot_swap: `cleric` cannot come in: it is already active"
    );
    assert_eq!(
        game.refuse("hero swap squire"),
        "cannot_swap: `squire` cannot come in: the one who is to leave is not active"
    );
}

#[test]
fn a_cap_cannot_shrink_below_what_is_in_use() {
    let mut game = Game::party("hero cleric / squire", "");
    assert_eq!(
        game.refuse("caps 1 6"),
        "cap_in_use: `max_active` cannot be 1 while 2 are in use"
    );
    assert_eq!(
        game.refuse("caps 2 2"),
        "cap_in_use: `max_roster` cannot be 2 while 3 are in use"
    );
    assert_eq!(
        game.refuse("caps 0 6"),
        "invalid_value: error: max_active: 0 is out of range: use 1 to 999"
    );
    assert_eq!(
        game.refuse("caps 5 4"),
        "invalid_value: error: max_roster: 4 is out of range: use 5 to 100000"
    );
    game.play("caps 2 3");
    assert_eq!(game.max_roster(), 3);
}

#[test]
fn a_new_name_leaves_the_id_and_shows_in_battle() {
    let mut game = Game::party("hero", "");
    assert_eq!(
        game.play("rename hero Ash"),
        ["renamed actor=hero name=Ash"]
    );
    game.play("fight rat");
    assert_eq!(
        (game.who("hero").name(), game.fighter("hero").name()),
        ("Ash", "Ash")
    );
}

#[test]
fn in_battle_only_goods_and_flags_can_be_edited() {
    let mut game = Game::party("hero / cleric", "");
    game.play("fight rat");
    for line in "caps 2 6; add squire; remove cleric; bench hero; rename hero X; rest; track rat; xp hero 1; \
        equip hero vest; unequip hero vest; teach hero mend; evolve hero; fight fox"
        .split("; ")
    {
        assert_eq!(game.refuse(line), "in_battle: this must wait until the battle has ended", "{line}");
    }
    game.play("give 2 gold; take 1 gold; flag door 4");
    assert_eq!((game.currency("gold"), game.flag("door")), (1, 4));
}

#[test]
fn a_flag_is_reported_when_it_changes_and_0_is_as_if_never_set() {
    let mut game = Game::new("");
    let fresh = game.state_hash();
    assert_eq!(
        game.play("flag door -3; flag door -3"),
        ["flag_set name=door value=-3"]
    );
    assert_ne!(game.state_hash(), fresh);
    assert_eq!(game.play("flag door 0"), ["flag_set name=door value=0"]);
    assert_eq!(game.state_hash(), fresh);
}

#[test]
fn a_member_reads_as_json() {
    let game = Game::party("cleric", "");
    let mut member = json!(game.who("cleric"));
    assert_eq!(member["skills"].take()[1]["pp"], 4);
    assert_eq!(
        member,
        json!({
            "id": "cleric", "name": "cleric", "species": "cleric", "active": true, "level": 1, "xp": 0, "xp_needed": 20,
            "hp": 30, "max_hp": 30, "stats": { "initiative": 8, "max_hp": 30 },
            "equipment": [], "statuses": [], "skills": null, "offered_skills": [],
            "resources": [{ "name": "mp", "amount": 10, "max": 10 }],
        })
    );
}
