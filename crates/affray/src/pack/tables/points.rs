//! The one table of points: the moments of a battle at which triggers fire and hooks run.
//!
//! A point has an occasion for each party to it. What `on` and `before` accept, which names a formula may read there, what
//! an effect may do to it, and what a hook is given all come from its row.

use std::ops::BitOr;

use crate::pack::syntax::table::words;

/// What a point has, and what can be done to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Has(u32);

impl Has {
    pub const NOTHING: Self = Self(0);
    pub const BEFORE: Self = Self(1);
    pub const AFTER: Self = Self(1 << 1);
    /// It is asked of a menu, and so can change nothing but its own answer.
    pub const QUESTION: Self = Self(1 << 2);
    /// It happens to all at once.
    pub const EVERYONE: Self = Self(1 << 3);
    pub const OTHER: Self = Self(1 << 4);
    pub const SKILL: Self = Self(1 << 5);
    pub const AMOUNT: Self = Self(1 << 6);
    pub const HIT: Self = Self(1 << 7);
    pub const STATUS: Self = Self(1 << 8);
    pub const RESOURCE: Self = Self(1 << 9);
    pub const CHANGE: Self = Self(1 << 10);
    pub const CANCEL: Self = Self(1 << 11);
    pub const REDIRECT: Self = Self(1 << 12);
    /// It has another party only for a trigger that asks for one by name.
    pub const CULPRIT: Self = Self(1 << 13);
    /// It is a roll, or a term of a hit's arithmetic. Each of these kinds shares its bits among an actor's extras.
    pub const ROLL: Self = Self(1 << 14);
    pub const TERM: Self = Self(1 << 15);
    pub const STEP: Self = Self(1 << 16);

    pub const fn without(self, these: Self) -> Self {
        Self(self.0 & !these.0)
    }

    pub const fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }
}

impl BitOr for Has {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Which party to a point an occasion is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Actor,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    Before,
    After,
}

macro_rules! points {
    ($($point:ident [$($has:ident)*] { $($(#[$doc:meta])* $role:ident $occasion:ident = $name:literal)* })*) => {
        words! {
            /// A moment of a battle, as one party to it sees it. "It" is the actor that it happens to.
            pub enum Occasion { $($($(#[$doc])* $occasion,)*)* }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Point { $($point),* }

        impl Point {
            #[inline(always)]
            pub const fn has(self, any_of: Has) -> bool {
                self.facts().any(any_of)
            }

            #[inline(always)]
            pub const fn facts(self) -> Has {
                match self { $(Self::$point => Has($(Has::$has.0)|*),)* }
            }

            /// In the order in which they are answered.
            #[inline(always)]
            pub const fn occasions(self) -> &'static [(Role, Occasion)] {
                match self { $(Self::$point => &[$((Role::$role, Occasion::$occasion)),*],)* }
            }
        }

        impl Occasion {
            pub(crate) const ALL: &[Self] = &[$($(Self::$occasion,)*)*];

            /// As it is written in a pack.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$occasion => $name,)*)* }
            }

            #[inline(always)]
            pub(crate) const fn point(self) -> Point {
                match self { $($(Self::$occasion => Point::$point,)*)* }
            }

            #[inline(always)]
            pub(crate) const fn role(self) -> Role {
                match self { $($(Self::$occasion => Role::$role,)*)* }
            }
        }
    };
}

points! {
    BattleStart [AFTER] {
        /// It takes the field: at the start, by joining or from the bench.
        Actor BattleStart = "battle_start"
    }
    TurnStart [AFTER] {
        /// Its statuses have ticked.
        Actor TurnStart = "turn_start"
    }
    TurnEnd [AFTER] {
        /// Its turn is over.
        Actor TurnEnd = "turn_end"
    }
    HitDealt [AFTER OTHER SKILL AMOUNT HIT] {
        /// It landed a hit, and not in answer to something.
        Actor HitDealt = "hit_dealt"
    }
    HitTaken [AFTER OTHER SKILL AMOUNT HIT] {
        /// It took such a hit, even a fatal one.
        Target HitTaken = "hit_taken"
    }
    DownedOther [AFTER OTHER SKILL AMOUNT HIT] {
        /// Such a hit of its downed someone.
        Actor DownedOther = "downed_other"
    }
    Downed [BEFORE AFTER CULPRIT CANCEL] {
        /// It is downed. If that is cancelled, it stands with no HP until it next loses any.
        Actor Downed = "downed"
    }
    HpBelow [AFTER AMOUNT] {
        /// Its HP fell from at least `below` to under it, and not to 0.
        Actor HpBelow = "hp_below"
    }
    RoundStart [AFTER EVERYONE] {
        /// A round is starting; its order is not fixed yet.
        Actor RoundStart = "round_start"
    }
    RoundEnd [AFTER EVERYONE] {
        /// A round's last turn is over.
        Actor RoundEnd = "round_end"
    }
    BetweenTurns [AFTER EVERYONE] {
        /// No turn is open: it is before one, after one, or between two rounds.
        Actor BetweenTurns = "between_turns"
    }
    BattleEnd [AFTER EVERYONE] {
        /// The battle has been decided.
        Actor BattleEnd = "battle_end"
    }
    Leaving [AFTER] {
        /// It is swapping out or fleeing, and still stands.
        Actor Leaving = "leaving"
    }
    Revived [AFTER OTHER AMOUNT] {
        /// It stands again.
        Target Revived = "revived"
    }
    Moved [AFTER] {
        /// It has moved, or was pushed or put somewhere.
        Actor Moved = "moved"
    }
    Collision [AFTER OTHER AMOUNT] {
        /// Its push is stopped short, by the amount. The other party is the one pushed, and then anyone who was in the way.
        Actor Collision = "collision"
    }
    Step [BEFORE AFTER AMOUNT CANCEL STEP] {
        /// It takes one step of a move. The amount is how many it has taken in this turn, and cancelling one ends the move.
        Actor Step = "step"
    }
    Choosing [BEFORE QUESTION OTHER SKILL CANCEL] {
        /// It could choose a skill or, if `when` reads `target`, a target for one.
        Actor Choosing = "choosing"
        /// It could be chosen as a target.
        Target Chosen = "chosen"
    }
    Swapping [BEFORE QUESTION CANCEL] {
        /// It could choose to swap out or to flee.
        Actor Swapping = "swapping"
    }
    Paying [BEFORE QUESTION SKILL AMOUNT RESOURCE CHANGE] {
        /// One cost of a skill of its is being worked out.
        Actor Paying = "paying"
    }
    Priority [BEFORE SKILL AMOUNT CHANGE] {
        /// Everyone has chosen, in a declared round. The amount is its choice's priority.
        Actor Priority = "priority"
    }
    Speed [BEFORE SKILL AMOUNT CHANGE] {
        /// The same. The amount is its speed, which orders the choices of one priority.
        Actor Speed = "speed"
    }
    SkillUsed [BEFORE AFTER OTHER SKILL CANCEL REDIRECT] {
        /// It uses a skill or an item that it chose. The other party is the first target.
        Actor SkillUsed = "skill_used"
    }
    Targeting [BEFORE AFTER OTHER SKILL AMOUNT HIT CANCEL REDIRECT] {
        /// Its skill comes to one target, hit or miss.
        Actor Targeting = "targeting"
        /// A skill comes to it, hit or miss.
        Target Targeted = "targeted"
    }
    HitRoll [ROLL BEFORE OTHER SKILL AMOUNT CHANGE] {
        /// It rolls to hit. The amount is the chance.
        Actor HitRoll = "hit_roll"
        /// Someone rolls to hit it. The amount is the chance.
        Target EvadeRoll = "evade_roll"
    }
    Missed [ROLL BEFORE AFTER OTHER SKILL CANCEL] {
        /// Its roll to hit fails.
        Actor Missed = "missed"
    }
    Dodged [ROLL BEFORE AFTER OTHER SKILL CANCEL] {
        /// Its roll to dodge succeeds.
        Target Dodged = "dodged"
    }
    Attack [TERM BEFORE OTHER SKILL AMOUNT HIT CHANGE] {
        /// Its hit is being worked out. The amount is the stat that it attacks with.
        Actor Attack = "attack"
        /// A hit on it is being worked out. The amount is the stat that its attacker uses.
        Target FoeAttack = "foe_attack"
    }
    Defense [TERM BEFORE OTHER SKILL AMOUNT HIT CHANGE] {
        /// Its hit is being worked out. The amount is the stat that its target defends with.
        Actor FoeDefense = "foe_defense"
        /// A hit on it is being worked out. The amount is the stat that it defends with.
        Target Defense = "defense"
    }
    Effectiveness [TERM BEFORE OTHER SKILL AMOUNT HIT CHANGE] {
        /// The amount is what resistances and the chart leave of its hit, where 1 is all of it.
        Actor EffectivenessDealt = "effectiveness_dealt"
        /// The same for a hit on it.
        Target EffectivenessTaken = "effectiveness_taken"
    }
    CriticalRoll [TERM BEFORE OTHER SKILL AMOUNT HIT CHANGE] {
        /// It rolls for a critical hit. The amount is the chance.
        Actor CriticalRoll = "critical_roll"
        /// Someone rolls for a critical hit on it. The amount is the chance.
        Target FoeCriticalRoll = "foe_critical_roll"
    }
    Critical [ROLL BEFORE OTHER SKILL AMOUNT HIT CHANGE] {
        /// Its hit has come out critical.
        Actor CriticalHit = "critical_hit"
    }
    Damage [BEFORE AFTER OTHER SKILL AMOUNT HIT CHANGE CANCEL REDIRECT] {
        /// It deals damage, by any means but a tick. Less than none heals.
        Actor DamageDealt = "damage_dealt"
        /// It takes such damage.
        Target DamageTaken = "damage_taken"
    }
    Healing [BEFORE AFTER OTHER SKILL AMOUNT CHANGE CANCEL REDIRECT] {
        /// It heals someone, by any means but a tick. Less than none hurts.
        Actor HealingGiven = "healing_given"
        /// It is healed so.
        Target HealingTaken = "healing_taken"
    }
    HpChanged [BEFORE AFTER AMOUNT STATUS CHANGE CANCEL] {
        /// Its HP changes, by any means. A loss is negative, and a tick has its status.
        Actor HpChanged = "hp_changed"
    }
    StatusRoll [ROLL BEFORE OTHER SKILL AMOUNT STATUS CHANGE] {
        /// It rolls to give a status. The amount is the chance.
        Actor StatusRoll = "status_roll"
        /// Someone rolls to give it a status. The amount is the chance.
        Target ResistRoll = "resist_roll"
    }
    StatusGained [BEFORE AFTER OTHER SKILL AMOUNT STATUS CHANGE CANCEL REDIRECT] {
        /// It gives a status. The amount is the duration, or 0 for the whole battle.
        Actor StatusGiven = "status_given"
        /// It gets a status. The amount is the duration, or 0 for the whole battle.
        Target StatusGained = "status_gained"
    }
    StatusLost [AFTER STATUS] {
        /// One of its statuses has ended, by any means.
        Actor StatusLost = "status_lost"
    }
    Expired [AFTER] {
        /// The status that this trigger is on has run out of time, and is about to end.
        Actor Expired = "expired"
    }
    ResourceChanged [BEFORE AFTER AMOUNT RESOURCE CHANGE CANCEL] {
        /// An effect changes one of its resources.
        Actor ResourceChanged = "resource_changed"
    }
}
