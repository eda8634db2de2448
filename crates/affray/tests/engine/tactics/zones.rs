//! The ground that a skill reaches, held against what the skill then does.

use affray::pack::Point;
use affray::{Battle, Command, Ruleset};

const MAP: &str = r#"map = ".......\n...#...\n...#...\n.......""#;

/// An archer at [0, 1], a mark at [2, 1], and a bystander.
fn field(ground: &str, [x, y]: [usize; 2]) -> Option<Battle> {
    let pack = format!(
        r#"
        skills.bomb = {{ effect = "physical", power = 1, range = {{ min = 2, max = 5 }}, blast = 3 }}
        skills.lob = {{ effect = "physical", power = 1, range = 5, needs_sight = false }}
        skills.quake = {{ effect = "physical", power = 1, target = "all_enemies", range = 2, blast = 2 }}
        items.bomb = {{ effect = "physical", power = 1, blast = 1 }}
        actors.archer = {{ stats = {{ max_hp = 9, initiative = 2 }}, skills = ["bomb", "lob", "quake"] }}
        actors.mark.stats.max_hp = 9
        actors.other.stats.max_hp = 9
        [encounters.field]
        {ground}
        teams = [
          {{ id = "a", members = [{{ actor = "archer", at = [0, 1] }}], items.bomb = 1 }},
          {{ id = "b", members = [{{ actor = "mark", at = [2, 1] }}, {{ actor = "other", at = [{x}, {y}] }}] }},
        ]"#
    );
    let battle = Battle::start(&Ruleset::from_toml(pack).ok()?, "field", 1, &mut ()).ok()?;
    (battle.actor("other")?.at() == Some(point([x, y]))).then_some(battle)
}

fn point(tile: [usize; 2]) -> Point {
    tile.map(|line| line as f64).into()
}

#[test]
fn a_zone_holds_just_the_places_where_an_actor_is_hit_or_can_be_aimed_at() {
    for (ground, places) in [(MAP, 28 - 4), ("bounds.max = [6, 3]", 28)] {
        let tiles = (0..4).flat_map(|y| (0..7).map(move |x| [x, y]));
        let battles = Vec::from_iter(tiles.filter_map(|tile| Some((tile, field(ground, tile)?))));
        assert_eq!(battles.len(), places);
        for (tile, battle) in battles {
            for command in [
                Command::use_skill_on("archer", "bomb", "mark"),
                Command::use_item_on("archer", "bomb", "mark"),
            ] {
                let blast = battle.view().reach(&command, None).unwrap().blast.unwrap();
                let hit = battle.forecast(&command).unwrap().targets;
                let is_hit = hit.iter().any(|odds| odds.target == "other");
                assert_eq!(blast.holds(point(tile)), is_hit, "{command:?} {tile:?}");
                assert_eq!(
                    blast.tiles().map(|all| all.contains(&tile)),
                    (ground == MAP).then_some(is_hit)
                );
            }
            for skill in ["bomb", "lob"] {
                let shot = Command::use_skill_on("archer", skill, "other");
                let range = battle.view().reach(&shot, None).unwrap().range.unwrap();
                assert_eq!(
                    range.holds(point(tile)),
                    battle.check(&shot).is_ok(),
                    "{skill} {tile:?}"
                );
            }
        }
    }
}

#[test]
fn a_skill_that_names_no_target_blasts_around_all_whom_it_reaches_from_where_it_is_used() {
    let (battle, quake) = (
        field(MAP, [6, 1]).unwrap(),
        Command::use_skill("archer", "quake"),
    );
    let centers = |from: Option<[usize; 2]>| {
        let blast = battle.view().reach(&quake, from.map(point))?.blast;
        Ok::<_, affray::CommandError>(Vec::from_iter(
            blast.iter().flat_map(|blast| blast.origins()),
        ))
    };
    assert_eq!(centers(None), Ok(vec![point([2, 1])]));
    assert_eq!(centers(Some([4, 1])), Ok(vec![point([6, 1])]));
    assert_eq!(centers(Some([0, 3])), Ok(vec![]));
    assert!(
        centers(Some([3, 1]))
            .unwrap_err()
            .to_string()
            .contains("inside a wall")
    );
}
