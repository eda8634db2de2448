//! What a simulated player looks at between battles.

use super::{Campaign, GoodKind, MemberView, PartyCommand};
use crate::Command;
use crate::pack::TargetMode;
use crate::ruleset::formula::Quantity;
use crate::ruleset::skill::effect::{Effect, Operation};
use crate::ruleset::skill::special::Special;
use crate::ruleset::skill::{Group, Skill};

#[doc(hidden)]
impl Campaign {
    /// What [`goods`](Self::goods) gives, with no copy.
    pub fn bag(&self) -> impl Iterator<Item = (GoodKind, &str, i64)> {
        (self.goods.iter()).map(|(good, &amount)| (good.kind, good.id.as_str(), amount))
    }

    /// Whether a rest would change anything.
    pub fn needs_rest(&self) -> bool {
        self.roster.unrested().next().is_some()
    }

    /// Has the first member who is offered a skill learn it, in place of its oldest.
    pub fn next_lesson(&self) -> Option<PartyCommand> {
        self.ruleset.rules().party.max_skills?;
        let member = self.roster.all().find(|own| !own.offered.is_empty())?;
        let oldest = self.view(member).own_skills().next()?;
        Some(PartyCommand::teach_instead_of(
            member.id(),
            &member.offered[0],
            oldest,
        ))
    }

    /// Each pool of an active member that lasts between battles, with what it holds and its maximum. PP are `pp`.
    pub fn for_each_pool(&self, mut visit: impl FnMut(&str, u32, u32)) {
        let rules = self.ruleset.rules();
        for own in self.roster.active() {
            let (blueprint, vitals) = (&own.member.blueprint, &own.vitals);
            for pool in blueprint
                .traits
                .resources
                .iter()
                .filter(|pool| !pool.resets && !pool.is_hidden)
            {
                visit(
                    &pool.name,
                    own.amount_of(pool).min(pool.max) as u32,
                    pool.max as u32,
                );
            }
            for known in blueprint
                .skills
                .iter()
                .filter(|known| known.skill.max_pp > 0)
            {
                let left = rules
                    .skill_id(known.skill.id)
                    .and_then(|id| vitals.pp.get(id));
                visit(
                    "pp",
                    left.copied().unwrap_or(known.skill.max_pp),
                    known.skill.max_pp,
                );
            }
        }
    }

    /// The commands that may heal a member or, if it is downed, revive it: skills first, and then items.
    pub fn remedies(&self, patient: MemberView) -> Vec<Command> {
        let (rules, is_standing) = (self.ruleset.rules(), patient.hp() > 0);
        let helps = move |skill: &Skill, user: &str| {
            let relation = || {
                if user == patient.id() {
                    Group::USER
                } else {
                    Group::TEAMMATES
                }
            };
            let is_remedy = |effect: &Effect| match is_standing {
                true => matches!(effect.operation, Operation::Heal(_)),
                false => matches!(effect.special(), Some(Special::Revive(_))),
            };
            skill.timing.enabled
                && skill.effects.iter().any(is_remedy)
                && skill.aim.group.overlaps(relation())
        };
        let aimed = move |skill: &Skill| {
            (skill.aim.mode == TargetMode::Single).then(|| patient.id().to_owned())
        };
        let standing = Vec::from_iter(self.roster.all().filter(|own| own.is_standing()));
        let standing = || standing.iter().copied();
        let known = standing().flat_map(|own| {
            own.member
                .blueprint
                .skills
                .iter()
                .map(move |known| (own, &*known.skill))
        });
        let skills = known
            .filter(move |(own, skill)| helps(skill, own.id()))
            .filter_map(move |(own, skill)| {
                let id = rules.skill_id(skill.id)?;
                // Only to spare a refusal, which takes as long as a use.
                let lacks = |(name, cost): &(String, Quantity)| {
                    cost.is_fixed()
                        && own
                            .vitals
                            .resources
                            .get(name)
                            .is_some_and(|&left| left < cost.fixed)
                };
                (own.vitals.pp.get(id) != Some(&0) && !skill.cost.iter().any(lacks)).then(|| {
                    Command::UseSkill {
                        actor: own.id().into(),
                        skill: id.into(),
                        target: aimed(skill),
                        targets: Vec::new(),
                    }
                })
            });
        let items =
            self.bag()
                .filter(|own| own.0 == GoodKind::Item)
                .filter_map(move |(_, id, _)| {
                    let skill = &rules.items[rules.items.find(id)?].skill;
                    let user = standing().find(|own| helps(skill, own.id()))?;
                    Some(Command::UseItem {
                        actor: user.id().into(),
                        item: id.into(),
                        target: aimed(skill),
                        targets: Vec::new(),
                    })
                });
        skills.chain(items).collect()
    }
}
