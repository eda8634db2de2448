//! Weighted targeting, checked.

use crate::extension::FactorFn;
use crate::pack::At;
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;
use crate::ruleset::recall::Recall;
use crate::ruleset::skill::Group;
use crate::ruleset::space::geometry::Circle;
use crate::{limits, pack};

const LARGEST_WEIGHT: f64 = 1e9;

#[derive(Clone)]
pub(crate) struct Targeting {
    /// By name, which is the order in which they are added up.
    pub weights: Box<[Weight]>,
    pub max_targets: usize,
    pub threshold: f64,
    pub swap: bool,
    pub loyal: bool,
    pub neutral: bool,
    pub grudge: Option<Grudge>,
    pub allow_self: Option<bool>,
    pub areas: Box<[Circle]>,
    pub fixed: Box<[String]>,
    /// Whether a factor or a grudge asks who the actor's allies are.
    pub reads_allies: bool,
    /// Whether weighing twice over the same battle gives the same targets.
    pub is_repeatable: bool,
}

#[derive(Clone)]
pub(crate) struct Weight {
    pub name: String,
    pub factor: Factor,
    pub weight: f64,
}

/// Whose attackers are put first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grudge {
    Own,
    Allies,
}

macro_rules! factors {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone)]
        pub(crate) enum Factor { $($variant,)* Custom(FactorFn) }

        const BUILT_IN: &[(&str, Factor)] = &[$(($name, Factor::$variant),)*];
    };
}

factors! {
    Random = "random",
    YourThreat = "your_threat",
    TeamThreat = "team_threat",
    YourResist = "your_resist",
    TeamResist = "team_resist",
    ThreatOpportunity = "threat_opportunity",
    ResistOpportunity = "resist_opportunity",
    YourHealthDamage = "your_health_damage",
    TeamHealthDamage = "team_health_damage",
    Distance = "distance",
    Movement = "movement",
    GroupAttack = "group_attack",
    InEasyRange = "in_easy_range",
    Retaliation = "retaliation",
    Teamwork = "teamwork",
    EasyDefeat = "easy_defeat",
    NoRisk = "no_risk",
    PreviousTarget = "previous_target",
    ExpectedDamage = "expected_damage",
    MissingHp = "missing_hp",
    InMoveRange = "in_move_range",
    BlastGain = "blast_gain",
}

impl Factor {
    fn reads_allies(&self) -> bool {
        use Factor::*;
        matches!(
            self,
            TeamThreat
                | TeamResist
                | ThreatOpportunity
                | ResistOpportunity
                | TeamHealthDamage
                | Teamwork
        )
    }
}

impl Targeting {
    /// These settings for a skill that may aim at `group`, which they may widen.
    pub fn fitted(&self, group: &mut Group) -> Self {
        let mut fitted = self.clone();
        fitted.swap |= !group.overlaps(Group::ENEMIES);
        fitted.neutral |= *group == Group::EVERYONE;
        let allow_self = self.allow_self.unwrap_or(group.overlaps(Group::USER));
        fitted.allow_self = Some(allow_self && (fitted.swap || fitted.neutral));
        if !self.fixed.is_empty() {
            *group = Group::EVERYONE;
        } else if fitted.swap || fitted.neutral {
            *group = *group
                | if allow_self {
                    Group::ALLIES
                } else {
                    Group::TEAMMATES
                };
        }
        if fitted.neutral {
            *group = *group | Group::ENEMIES;
        }
        fitted
    }

    pub fn recall(&self) -> Recall {
        let is_extended = self
            .weights
            .iter()
            .any(|weight| matches!(weight.factor, Factor::Custom(_)));
        Recall::TARGETS | Recall::all_if(is_extended)
    }
}

pub(crate) fn compile(
    written: &pack::Targeting,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Targeting {
    let (at_weights, at_areas) = (at.key("weights"), at.key("areas"));
    let weights = checker.list(at_weights, written.weights.iter());
    let weights = weights.filter_map(|(name, &weight)| {
        self::weight(name, weight, at_weights.key(name), rules, checker)
    });
    let weights: Box<[Weight]> = weights.collect();
    let any = |is: fn(&Factor) -> bool| weights.iter().any(|weight| is(&weight.factor));
    let areas = checker.list(at_areas, written.areas.iter().enumerate());
    let is_on = |flag: Option<bool>| flag.unwrap_or_default();
    Targeting {
        reads_allies: is_on(written.selfless) || any(Factor::reads_allies),
        is_repeatable: !any(|factor| matches!(factor, Factor::Random | Factor::Custom(_))),
        weights,
        areas: areas
            .map(|(index, area)| checker.circle(at_areas.index(index), area))
            .collect(),
        max_targets: checker.limit(at.key("max_targets"), written.max_targets, limits::ACTORS),
        threshold: checker.decimal(
            at.key("threshold"),
            written.threshold.unwrap_or(0.0),
            -LARGEST_WEIGHT..=LARGEST_WEIGHT,
        ),
        swap: is_on(written.swap),
        loyal: is_on(written.loyal),
        neutral: is_on(written.neutral),
        grudge: match (is_on(written.vindictive), is_on(written.selfless)) {
            (true, false) => Some(Grudge::Own),
            (false, true) => Some(Grudge::Allies),
            _ => None,
        },
        allow_self: written.allow_self,
        fixed: checker
            .list(at.key("fixed"), written.fixed.iter())
            .cloned()
            .collect(),
    }
}

fn weight(name: &str, weight: f64, at: At, rules: &Rules, checker: &mut Checker) -> Option<Weight> {
    let custom = &rules.extensions.factors;
    let built_in = BUILT_IN
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, factor)| factor.clone());
    let Some(factor) = built_in.or_else(|| custom.get(name).cloned().map(Factor::Custom)) else {
        let known = BUILT_IN.iter().map(|&(known, _)| known);
        checker.unknown(
            at,
            "factor",
            name,
            known.chain(custom.keys().map(String::as_str)),
        );
        return None;
    };
    let weight = checker.decimal(at, weight, -LARGEST_WEIGHT..=LARGEST_WEIGHT);
    if weight < 0.0 {
        checker.warn(at, || "only a weight above 0 counts".into());
    }
    (weight > 0.0).then(|| Weight {
        name: name.to_owned(),
        factor,
        weight,
    })
}
