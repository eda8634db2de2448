//! What a formula of rewards, loot or evolution reads.

use super::Campaign;
use crate::battle::{Dice, Luck};
use crate::pack::GoodKind;
use crate::ruleset::campaign::rewards::Good;
use crate::ruleset::formula::{Facts, PartyFact, Ratio, Term, Who};
use crate::ruleset::stats::StatId;

pub(super) struct Reader<'a> {
    pub campaign: &'a Campaign,
    /// Those of the actor that the formula is about.
    pub stats: &'a dyn Fn(StatId) -> i32,
    /// The battle's last, or 0 with no battle.
    pub round: u32,
    pub dice: &'a mut Dice,
}

impl Campaign {
    fn fact(&self, fact: &PartyFact) -> i64 {
        match fact {
            PartyFact::Level => self
                .roster
                .active()
                .map(|active| active.member.blueprint.level)
                .max()
                .unwrap_or(0)
                .into(),
            PartyFact::Size => self.roster.len() as i64,
            PartyFact::Has(id) => [GoodKind::Currency, GoodKind::Item, GoodKind::Equipment]
                .map(|kind| self.held(&Good::new(kind, id)))
                .iter()
                .sum(),
            PartyFact::Captured(species) => self.species(species).captured.into(),
            PartyFact::Flag(name) => self.flag(name),
        }
    }
}

impl Facts for Reader<'_> {
    fn read(&self, term: &Term) -> Ratio {
        match term {
            Term::Round => i64::from(self.round).into(),
            Term::Party(fact) => self.campaign.fact(fact).into(),
            _ => Ratio::ZERO,
        }
    }

    fn stat(&self, _: Who, stat: StatId) -> i32 {
        (self.stats)(stat)
    }

    fn throw(&mut self, count: u32, sides: u32) -> i64 {
        self.dice.throw(count, sides)
    }
}
