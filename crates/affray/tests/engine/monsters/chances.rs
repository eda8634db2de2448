//! The chance of each instinct in battle: forced, by default, overridden and counted.

use super::{deed, duel, goblin};
use crate::support::{Fight, seed_rolling};

struct Instinct {
    key: &'static str,
    flags: &'static str,
    /// What the goblin is seen to do.
    sign: &'static str,
    /// In ten-thousandths.
    default: i64,
}

const INSTINCTS: [Instinct; 4] = [
    Instinct {
        key: "ambush_chance",
        flags: "enable_ambush = true",
        sign: "ambushed",
        default: 5_000,
    },
    Instinct {
        key: "spell_chance",
        flags: "enable_monster_spells = true, spells = ['bolt']",
        sign: "bolt",
        default: 4_000,
    },
    Instinct {
        key: "flee_chance",
        flags: "enable_monster_flee = true",
        sign: "fled",
        default: 3_000,
    },
    Instinct {
        key: "help_chance",
        flags: "enable_monster_help = true",
        sign: "help_called",
        default: 2_000,
    },
];

impl Instinct {
    /// A goblin at 1 HP with this instinct alone, and a wolf to keep the battle going.
    fn fight(&self, pack_wide: Option<f64>, own: Option<f64>) -> Fight {
        let Self { key, flags, .. } = self;
        let own = own.map_or(String::new(), |chance| format!(", {key} = {chance}"));
        let pack_wide = pack_wide.map_or(String::new(), |chance| {
            format!("monster_ai.{key} = {chance}")
        });
        let pack = goblin(&format!("ai_enabled = true, {flags}{own}")) + &pack_wide;
        Fight::staged("dummy vs goblin wolf", &pack, super::wounded(1))
    }

    fn shows(&self, fight: &mut Fight) -> bool {
        deed(fight, "goblin") == self.sign || fight.log.count(self.sign) > 0
    }

    fn shows_on(&self, fight: &Fight, face: i64) -> bool {
        self.shows(&mut fight.seed(seed_rolling(10_000, face)))
    }
}

#[test]
fn a_chance_of_0_or_1_is_certain_and_draws_nothing() {
    for instinct in INSTINCTS {
        for (chance, face) in [(0.0, 0), (1.0, 9_999)] {
            let mut fight = instinct
                .fight(Some(chance), None)
                .seed(seed_rolling(10_000, face));
            let seen = (instinct.shows(&mut fight), fight.draws());
            assert_eq!(seen, (chance == 1.0, 0), "{} = {chance}", instinct.key);
        }
    }
}

#[test]
fn any_other_chance_draws_once() {
    for instinct in INSTINCTS {
        for face in [0, 9_999] {
            let mut fight = instinct
                .fight(Some(0.5), None)
                .seed(seed_rolling(10_000, face));
            let seen = (instinct.shows(&mut fight), fight.draws());
            assert_eq!(seen, (face == 0, 1), "{}", instinct.key);
        }
    }
}

#[test]
fn each_chance_has_its_default_and_comes_up_on_a_lower_roll() {
    for instinct in INSTINCTS {
        let fight = instinct.fight(None, None);
        let seen = [-1, 0].map(|step| instinct.shows_on(&fight, instinct.default + step));
        assert_eq!(seen, [true, false], "{}", instinct.key);
    }
}

#[test]
fn a_chance_keeps_four_decimal_places() {
    let fight = INSTINCTS[0].fight(Some(0.0003), None);
    assert_eq!(
        [2, 3].map(|face| INSTINCTS[0].shows_on(&fight, face)),
        [true, false]
    );
}

#[test]
fn a_monsters_own_chance_wins_over_the_packs() {
    for instinct in INSTINCTS {
        assert!(
            instinct.shows(&mut instinct.fight(Some(0.0), Some(1.0))),
            "{}",
            instinct.key
        );
        assert!(
            !instinct.shows(&mut instinct.fight(Some(1.0), Some(0.0))),
            "{}",
            instinct.key
        );
    }
}

#[test]
fn an_override_leaves_other_keys_and_other_monsters_alone() {
    let flees = "ai_enabled = true, enable_monster_flee = true";
    let pack = goblin(&format!("{flees}, flee_threshold = 0.9"))
        + &format!(
            "monster_ai = {{ flee_chance = 1, flee_threshold = 0.1 }}
            actors.orc = {{ stats.max_hp = 100, skills = ['hit'], monster = {{ {flees} }} }}"
        );
    let mut fight = Fight::new("hero vs goblin orc", &pack);
    for command in [
        "hero hit goblin",
        "hero hit orc",
        "hero hit orc",
        "hero hit goblin",
    ] {
        fight.act(command);
    }
    assert_eq!(
        [deed(&mut fight, "orc"), deed(&mut fight, "goblin")],
        ["hit", "fled"],
        "both at 80 HP"
    );
}

#[test]
fn each_instinct_comes_up_as_often_as_its_chance_says() {
    for instinct in INSTINCTS {
        let fight = instinct.fight(Some(0.35), None);
        let times = (0..1_000)
            .filter(|&seed| instinct.shows(&mut fight.seed(seed)))
            .count();
        // 350, give or take three standard deviations of 15.
        assert!((305..=395).contains(&times), "{}: {times}", instinct.key);
    }
}

#[test]
fn thresholds_are_strict_and_default_to_a_fifth_and_a_half() {
    for (keys, edge, sign) in [
        ("enable_monster_flee = true, flee_chance = 1", 20, "fled"),
        (
            "enable_monster_help = true, help_chance = 1",
            50,
            "help_called",
        ),
        (
            "enable_monster_flee = true, flee_chance = 1, flee_threshold = 0.07",
            7,
            "fled",
        ),
        (
            "enable_monster_help = true, help_chance = 1, help_threshold = 1",
            100,
            "help_called",
        ),
    ] {
        let pack = goblin(&format!("ai_enabled = true, {keys}"));
        let seen = [edge, edge - 1].map(|hp| deed(&mut duel(hp, &pack), "goblin"));
        assert_eq!(seen, ["hit", sign], "{keys}");
    }
}

#[test]
fn nothing_is_rolled_at_or_above_a_threshold() {
    let keys = "ai_enabled = true, enable_monster_flee = true, enable_monster_help = true";
    let mut fight = duel(50, &goblin(keys));
    assert_eq!(
        (deed(&mut fight, "goblin").as_str(), fight.draws()),
        ("hit", 0)
    );
}
