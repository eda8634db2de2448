//! The formulas of one hit: an effect's own and the pack's, with all that is known of the hit put into them.

use std::sync::Arc;

use super::damage::Part;
use crate::ruleset::check::Checker;
use crate::ruleset::formula::{Expr, Fact, Formula, Function, HitFact, Term, Who};
use crate::ruleset::stats::StatId;
use crate::ruleset::{Rules, SkillId};

pub(crate) struct PartFormulas {
    /// In place of attack, power and defense.
    pub amount: Option<Formula>,
    /// For one that reads `hit.critical`, what it is then. No multiplier follows.
    pub when_critical: Option<Formula>,
    /// With the user's `crit`, where that counts.
    pub crit_chance: Option<Formula>,
}

/// An effect's formulas, before its user has given it parts and the pack's own are laid over them.
pub(crate) struct WrittenDamage {
    /// With whether it is a bare percent.
    pub amount: Option<(Expr, bool)>,
    power: Option<Expr>,
    crit_chance: Option<Expr>,
    /// `None` for a trigger's own effect.
    skill: Option<SkillId>,
}

impl WrittenDamage {
    pub fn new(
        amount: Option<(Expr, bool)>,
        power: Expr,
        crit_chance: Expr,
        rules: &Rules,
        checker: &mut Checker,
    ) -> Option<Arc<Self>> {
        let unless_whole = |expr: Expr| expr.as_whole().is_none().then_some(expr);
        let written = Self {
            amount,
            power: unless_whole(power),
            crit_chance: unless_whole(crit_chance),
            skill: checker.surroundings.skill,
        };
        let of_pack = written.of_pack(rules);
        of_pack
            .into_iter()
            .flatten()
            .for_each(|expr| checker.note_reads(expr));
        let own = [
            written.amount.as_ref().map(|own| &own.0),
            written.power.as_ref(),
            written.crit_chance.as_ref(),
        ];
        own.iter()
            .chain(&of_pack)
            .any(Option::is_some)
            .then(|| written.into())
    }

    /// The pack's formulas for damage and for a critical, where they hold for it.
    fn of_pack<'a>(&self, rules: &'a Rules) -> [Option<&'a Expr>; 2] {
        [
            rules
                .settings
                .damage
                .as_ref()
                .filter(|_| self.amount.is_none()),
            rules
                .settings
                .critical
                .as_ref()
                .filter(|_| self.skill.is_some()),
        ]
    }

    pub fn formulas(&self, part: &Part, is_main: bool, rules: &Rules) -> PartFormulas {
        let add = |one, other| Expr::call(Function::Add, [one, other]);
        let strength = |who, stat| Expr::call(Function::Max, [Expr::stat(who, stat), 0.into()]);
        let own_power = self.power.clone().filter(|_| is_main);
        let mut power = own_power
            .clone()
            .map_or(part.power.into(), |own| add(own, part.power.into()));
        if part.spread > 0 {
            let roll = Expr::Dice {
                count: 1,
                sides: part.spread + 1,
            };
            power = add(add(power, (-1).into()), roll);
        }
        let crit_chance = self.crit_chance.clone().unwrap_or(part.crit_chance.into());
        let known = |is_critical: bool| {
            let (power, crit_chance) = (&power, &crit_chance);
            move |term: &Term| {
                Some(match *term {
                    Term::Hit(HitFact::Power) => power.clone(),
                    Term::Hit(HitFact::Attack) => Expr::stat(Who::User, part.attack),
                    Term::Hit(HitFact::Defense) if part.defense == StatId::ZERO => 0.into(),
                    Term::Hit(HitFact::Defense) => Expr::stat(Who::Target, part.defense),
                    Term::Hit(HitFact::CritChance) => crit_chance.clone(),
                    Term::Hit(HitFact::Critical) => i32::from(is_critical).into(),
                    Term::Hit(HitFact::Is(kind)) => i32::from(kind == part.kind).into(),
                    Term::Hit(HitFact::Effectiveness) => {
                        Expr::Term(Term::Of(Who::Target, Fact::Takes(part.kind)))
                    }
                    Term::Of(who, Fact::IsOfHitType) => {
                        let name = rules.damage_types.id(part.kind)?;
                        Expr::Term(Term::Of(who, Fact::is_of_type(name, rules)))
                    }
                    _ => return None,
                })
            }
        };
        let [damage, critical] = (self.of_pack(rules))
            .map(|expr| Some(expr?.of_skill(self.skill.unwrap_or(SkillId::NAMELESS))));
        let by_power = own_power.map(|_| {
            let attack = add(strength(Who::User, part.attack), power.clone());
            Expr::call(
                Function::Subtract,
                [attack, strength(Who::Target, part.defense)],
            )
        });
        // In a trigger's own amount, `hit` is the one that it answers.
        let is_own_hit = self.amount.is_none() || self.skill.is_some();
        let (amount, is_share) = self
            .amount
            .clone()
            .map_or((damage.or(by_power), false), |(own, is_share)| {
                (Some(own), is_share)
            });
        let compile = |expr: &Expr, is_critical| match is_own_hit {
            true => Formula::of_recipient(expr.bound(&known(is_critical)), is_share),
            false => Formula::of_recipient(expr.clone(), is_share),
        };
        let reads_critical = |expr: &&Expr| {
            is_own_hit && expr.reads(|term| matches!(term, Term::Hit(HitFact::Critical)))
        };
        let usual_chance = || {
            Some(add(
                self.crit_chance.clone()?,
                Expr::stat(Who::User, StatId::CRIT),
            ))
        };
        PartFormulas {
            amount: amount.as_ref().map(|expr| compile(expr, false)),
            when_critical: amount
                .as_ref()
                .filter(reads_critical)
                .map(|expr| compile(expr, true)),
            crit_chance: (critical
                .map(|expr| expr.bound(&known(false)))
                .or_else(usual_chance))
            .map(Formula::new),
        }
    }
}
