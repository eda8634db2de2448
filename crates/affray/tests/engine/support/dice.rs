//! PCG32 written from its definition, sharing no code with the engine, and a way to read how far a
//! battle's own dice have gone.

const PROBE_ROLLS: u64 = 40;

/// The dice of a battle with the same seed.
#[derive(Clone)]
pub struct Dice {
    state: u64,
    increment: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self::on_stream(seed, 777)
    }

    pub fn on_stream(seed: u64, stream: u64) -> Self {
        let increment = stream << 1 | 1;
        let mut dice = Self {
            state: 0,
            increment,
        };
        dice.output();
        dice.state = dice.state.wrapping_add(seed);
        dice.output();
        dice
    }

    pub fn output(&mut self) -> u32 {
        let old = self.state;
        self.state = old
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(self.increment);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    pub fn roll(&mut self, sides: i64) -> i64 {
        loop {
            let output = i64::from(self.output());
            if output >= (1 << 32) % sides {
                return output % sides;
            }
        }
    }
}

/// The first seed whose first `roll(sides)` is `face`.
pub fn seed_rolling(sides: i64, face: i64) -> u64 {
    assert!((0..sides).contains(&face));
    (0..)
        .find(|&seed| Dice::new(seed).roll(sides) == face)
        .unwrap()
}

/// A skill that tosses many coins; each that lands shows as a status with a duration of its own.
pub(super) fn probe_pack() -> String {
    let tosses: String = (1..=PROBE_ROLLS)
        .map(|toss| format!("{{ status = 'probed', chance = 50, duration = {toss} }},"))
        .collect();
    format!(
        "statuses.probed.duration = 1
         skills.probe = {{ effect = 'buff', target = 'self', applies = [{tosses}] }}"
    )
}

/// How many outputs were drawn before a probe in which these tosses landed.
pub(super) fn position(seed: u64, landed: &[i64]) -> usize {
    let mut dice = Dice::new(seed);
    let found = (0..10_000).find(|_| {
        let mut ahead = dice.clone();
        dice.output();
        (1..=PROBE_ROLLS as i64)
            .filter(|_| ahead.roll(100) < 50)
            .eq(landed.iter().copied())
    });
    found.expect("the battle's dice are not those of its seed")
}
