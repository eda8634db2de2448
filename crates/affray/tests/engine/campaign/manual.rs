//! Plays the example of `docs/campaigns.md`, as it stands on the page.

use affray::Ruleset;
use affray::campaign::Campaign;

use super::Game;
use crate::support::warnings;

fn block(language: &str) -> &'static str {
    let page = include_str!("../../../../../docs/campaigns.md");
    let (_, rest) = page.split_once(&format!("```{language}")).unwrap();
    rest.split_once("```").unwrap().0.trim()
}

#[test]
fn the_example_wins_levels_heals_and_captures() {
    assert_eq!(warnings(block("toml")), [""; 0]);
    let mut game = Game(Campaign::new(
        &Ruleset::from_toml(block("toml")).unwrap(),
        1,
    ));
    game.play(&block("json").replace('\n', ";"));
    assert_eq!(
        (&*game.roster(), &*game.skills("pip")),
        ("*pip vole-1", "nip pounce")
    );
    assert_eq!((game.who("pip").level(), game.who("pip").hp()), (2, 34));
    assert!((1..=6).contains(&game.currency("gold")));
}
