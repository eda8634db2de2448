//! `duel.toml` as constants, since weasel has no content format.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
pub enum Side {
    Party,
    Enemy,
}

impl Side {
    pub fn opponent(self) -> Self {
        match self {
            Self::Party => Self::Enemy,
            Self::Enemy => Self::Party,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stat {
    Hp,
    Stamina,
    Attack,
    Defense,
    MagicAttack,
    Initiative,
    Crit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StatusId {
    Bleed,
    Dazed,
    Enraged,
}

#[derive(Clone, Copy, Debug)]
pub enum StatusEffect {
    TickHp(i32),
    PreventsAction,
    Modifier(Stat, i32),
}

impl StatusId {
    pub fn effect_and_duration(self) -> (StatusEffect, u32) {
        match self {
            Self::Bleed => (StatusEffect::TickHp(-4), 3),
            Self::Dazed => (StatusEffect::PreventsAction, 1),
            Self::Enraged => (StatusEffect::Modifier(Stat::Attack, 7), 3),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SkillId {
    Slash,
    Rend,
    SecondWind,
    Club,
    SkullCrack,
    Roar,
}

#[derive(Clone, Copy, Debug)]
pub enum SkillEffect {
    Physical,
    Heal,
    Buff,
}

#[derive(Debug)]
pub struct Skill {
    pub id: SkillId,
    pub effect: SkillEffect,
    pub power: i32,
    pub accuracy: i32,
    pub variance: i32,
    pub crit_chance: i32,
    pub crit_multiplier: i32,
    pub cooldown: u32,
    pub stamina_cost: i32,
    pub status_and_chance: Option<(StatusId, i32)>,
}

impl Skill {
    const fn new(id: SkillId, effect: SkillEffect) -> Self {
        Self {
            id,
            effect,
            power: 0,
            accuracy: 100,
            variance: 0,
            crit_chance: 0,
            crit_multiplier: 200,
            cooldown: 0,
            stamina_cost: 0,
            status_and_chance: None,
        }
    }
}

const SLASH: Skill = Skill {
    power: 8,
    accuracy: 95,
    variance: 10,
    crit_chance: 10,
    ..Skill::new(SkillId::Slash, SkillEffect::Physical)
};

const REND: Skill = Skill {
    power: 12,
    accuracy: 90,
    variance: 10,
    cooldown: 3,
    stamina_cost: 3,
    status_and_chance: Some((StatusId::Bleed, 70)),
    ..Skill::new(SkillId::Rend, SkillEffect::Physical)
};

const SECOND_WIND: Skill = Skill {
    power: 28,
    variance: 10,
    cooldown: 5,
    ..Skill::new(SkillId::SecondWind, SkillEffect::Heal)
};

const CLUB: Skill = Skill {
    power: 7,
    accuracy: 85,
    variance: 20,
    crit_chance: 5,
    crit_multiplier: 150,
    ..Skill::new(SkillId::Club, SkillEffect::Physical)
};

const SKULL_CRACK: Skill = Skill {
    power: 14,
    accuracy: 75,
    variance: 15,
    cooldown: 3,
    status_and_chance: Some((StatusId::Dazed, 40)),
    ..Skill::new(SkillId::SkullCrack, SkillEffect::Physical)
};

const ROAR: Skill = Skill {
    cooldown: 6,
    status_and_chance: Some((StatusId::Enraged, 100)),
    ..Skill::new(SkillId::Roar, SkillEffect::Buff)
};

#[derive(Debug)]
pub enum Condition {
    Always,
    OwnHpBelowPercent(i32),
}

#[derive(Debug)]
pub struct Fighter {
    pub side: Side,
    pub stats: [(Stat, i32); 7],
    /// Highest priority first, the fallback last.
    pub tactics: &'static [(Skill, Condition)],
}

pub const STAMINA_REFRESH: i32 = 1;
pub const MAX_ROUNDS: u32 = 1000;

pub static FIGHTERS: [Fighter; 2] = [KNIGHT, OGRE];

const KNIGHT: Fighter = Fighter {
    side: Side::Party,
    stats: [
        (Stat::Hp, 135),
        (Stat::Stamina, 5),
        (Stat::Attack, 20),
        (Stat::Defense, 10),
        (Stat::MagicAttack, 6),
        (Stat::Initiative, 14),
        (Stat::Crit, 5),
    ],
    tactics: &[
        (SECOND_WIND, Condition::OwnHpBelowPercent(40)),
        (REND, Condition::Always),
        (SLASH, Condition::Always),
    ],
};

const OGRE: Fighter = Fighter {
    side: Side::Enemy,
    stats: [
        (Stat::Hp, 215),
        (Stat::Stamina, 0),
        (Stat::Attack, 22),
        (Stat::Defense, 7),
        (Stat::MagicAttack, 0),
        (Stat::Initiative, 9),
        (Stat::Crit, 0),
    ],
    tactics: &[
        (ROAR, Condition::OwnHpBelowPercent(60)),
        (SKULL_CRACK, Condition::Always),
        (CLUB, Condition::Always),
    ],
};
