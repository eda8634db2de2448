//! The bag, and what members wear.

use serde_json::json;

use super::Game;

#[test]
fn goods_are_given_and_taken_whole_or_not_at_all() {
    let mut game = Game::new("party.goods = { currencies.gold = 10, items.key = 1 }");
    assert_eq!(
        game.play("give 4 tokens"),
        ["goods_changed amount=4 delta=4 id=tokens kind=currency"]
    );
    assert_eq!(
        game.refuse(r#"{"command":"give","goods":{"currencies":{"gold":1,"tokens":2}}}"#),
        "too_much: the party can hold 5 `tokens`, and has 4"
    );
    assert_eq!(
        game.refuse(r#"{"command":"take","goods":{"currencies":{"gold":1},"items":{"key":2}}}"#),
        "not_enough: this takes 2 `key`, and the party has 1"
    );
    assert_eq!(
        game.play("take 1 key; give 0 net"),
        ["goods_changed amount=0 delta=-1 id=key kind=item"]
    );
    assert_eq!(
        json!(game.goods()),
        json!({ "currencies": { "gold": 10, "tokens": 4 } })
    );
}

#[test]
fn unknown_and_negative_goods_are_refused() {
    let mut game = Game::new("");
    assert_eq!(
        game.refuse("give 1 potoin"),
        "invalid_value: error: goods.items.potoin: unknown item `potoin`; did you mean `potion`?"
    );
    assert_eq!(
        game.refuse("take -1 gold"),
        "invalid_value: error: goods.currencies.gold: -1 is out of range: use 0 to 1000000000"
    );
}

#[test]
fn the_bag_and_the_battles_stock_move_together() {
    let mut game = Game::party("hero", "");
    game.play("fight fox; hero pass; fox hit hero");
    assert!(
        game.refuse("hero item potion hero")
            .starts_with("out_of_stock")
    );
    assert_eq!(
        game.play("give 3 potion; hero item potion hero")
            .log()
            .numbers("goods_changed", "amount"),
        [3, 2]
    );
    game.play("fox hit hero; take 2 potion");
    assert!(
        game.refuse("hero item potion hero")
            .starts_with("out_of_stock")
    );
}

#[test]
fn an_enemys_items_are_its_own() {
    let mut game = Game::party(
        "hero",
        "party.goods.items.potion = 5
         encounters.den.teams = [{ id = 'us', members = ['hero'] }, { id = 'them', members = ['fox'], items.potion = 2 }]",
    );
    assert_eq!(
        game.play("start den; hero hit fox; fox item potion fox")
            .only("goods_changed"),
        []
    );
    assert_eq!(game.item("potion"), 5);
}

#[test]
fn an_item_with_no_effect_is_held_but_cannot_be_used() {
    let mut game = Game::party("hero", "party.goods.items.key = 1");
    game.play("fight fox");
    assert_eq!(
        game.refuse("hero item key"),
        "no_use_now: `key` cannot be used: it has no use in battle"
    );
}

#[test]
fn equipping_trades_with_the_bag() {
    let mut game = Game::party("squire", "party.goods.equipment = { dagger = 1, wand = 1 }");
    assert_eq!(
        game.play("equip squire dagger"),
        [
            "goods_changed amount=0 delta=-1 id=dagger kind=equipment",
            "equipped actor=squire equipment=dagger"
        ]
    );
    assert_eq!(
        game.play("fight fox; squire hit fox; host end")
            .log()
            .amounts(),
        [12]
    );
    assert_eq!(
        game.play("equip squire wand").only("equipped unequipped"),
        [
            "unequipped actor=squire equipment=dagger",
            "equipped actor=squire equipment=wand"
        ]
    );
    assert_eq!(
        (game.who("squire").stat("atk"), &*game.skills("squire")),
        (0, "hit zap")
    );
    assert_eq!(json!(game.goods()), json!({ "equipment": { "dagger": 1 } }));
    assert_eq!(
        game.refuse("equip squire vest"),
        "not_enough: this takes 1 `vest`, and the party has 0"
    );
    assert_eq!(
        game.refuse("equip squire vets"),
        "invalid_value: error: equipment: unknown equipment `vets`; did you mean `vest`?"
    );
    assert_eq!(
        game.refuse("unequip squire dagger"),
        "not_equipped: `squire` is not wearing `dagger`"
    );
}

#[test]
fn hp_is_cut_to_a_lower_maximum_but_not_while_pieces_change_places() {
    let mut game = Game::new(
        "party = { members = [{ actor = 'squire', equipment = ['vest'] }], goods.equipment.mail = 1 }",
    );
    game.play("equip squire mail");
    assert_eq!(
        (game.who("squire").hp(), game.who("squire").max_hp()),
        (30, 40)
    );
    game.play("unequip squire mail");
    assert_eq!(
        (
            game.who("squire").hp(),
            game.who("squire").equipment().len()
        ),
        (20, 0)
    );
}

#[test]
fn a_piece_that_an_ai_rule_counts_on_can_be_taken_off() {
    let mut game = Game::party(
        "mage",
        "actors.mage = { stats = { max_hp = 9, initiative = 9 }, skills = ['hit'], equipment = ['wand'], ai.rules = [{ skill = 'zap' }] }",
    );
    assert_eq!(
        game.play("unequip mage wand; fight fox; mage auto")
            .log()
            .skills(),
        "hit"
    );
}
