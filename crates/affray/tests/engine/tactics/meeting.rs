//! A type chart, poison and PP in a fight of three teams on a map.

use crate::support::Fight;

const PACK: &str = r#"
    charts.elements.fire = { grass = 200, water = 50 }
    damage_types.fire = { attack = "matk", chart = "elements" }

    skills.flame = { effect = "magical", damage_type = "fire", power = 10, range = 3, max_pp = 2 }
    skills.sting = { effect = "physical", power = 1, range = 1, max_pp = 1, applies = ["poison"] }
    skills.nip = { effect = "physical", power = 3, range = 1 }

    [actors.drake]
    stats = { max_hp = 20, initiative = 3 }
    skills = ["flame", "nip"]
    movement = 2
    ai.targeting.weights.expected_damage = 1

    [actors.vine]
    stats = { max_hp = 40, initiative = 2 }
    types = ["grass"]
    skills = ["sting", "nip"]
    movement = 3

    [actors.newt]
    stats = { max_hp = 30, initiative = 1 }
    types = ["water"]
    skills = ["nip"]

    [encounters.marsh]
    map = """
        .#...
        ...~.
    """
    teams = [
      { id = "fire", members = [{ actor = "drake", at = [0, 0] }] },
      { id = "water", members = [{ actor = "newt", at = [4, 1] }] },
      { id = "grass", members = [{ actor = "vine", at = [3, 0] }] },
    ]
"#;

#[test]
fn the_rules_of_every_source_hold_in_one_fight() {
    let mut fight = Fight::encounter(PACK);
    let outcomes = "damaged pp_depleted status_applied status_ticked out_of_reach downed";

    // The chart makes the vine the better target, and the wall makes the drake walk for a view of it.
    let round = fight.play("drake auto; vine auto; newt auto");
    assert_eq!(
        round.only(outcomes),
        [
            "damaged drake flame vine 20",
            "damaged vine sting drake 1",
            "status_applied drake poison 3",
            "pp_depleted vine sting",
            "out_of_reach newt nip vine",
            "status_ticked drake poison -2",
        ]
    );
    // The newt's rate of 1 does not take it into the marsh, and the vine stands in the other way to the drake.
    assert_eq!(
        ["drake", "vine", "newt"].map(|id| fight.at(id)),
        [[1.0, 1.0], [2.0, 1.0], [4.0, 0.0]]
    );

    assert_eq!(
        fight.act("drake auto").only(outcomes),
        [
            "damaged drake flame vine 20",
            "downed vine",
            "pp_depleted drake flame"
        ]
    );

    // With its flames spent and poison in its blood, the drake loses the exchange of nips.
    assert_eq!(fight.play_out().words("battle_ended", "winner"), "water");
    assert_eq!(fight.log.numbers("status_ticked", "hp_delta"), [-2; 3]);
    assert_eq!(fight.log.skills().matches("flame").count(), 2);
}
