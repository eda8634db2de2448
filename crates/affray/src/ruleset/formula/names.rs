//! What the names in a formula mean, and which of them it may read where it stands.

use std::ops::Range;
use std::sync::Arc;

use super::tokens::Fault;
use super::{Fact, HitFact, PartyFact, SkillFact, Term, Who};
use crate::pack::{Has, Occasion, did_you_mean, one_of};
use crate::ruleset::skill::set::SkillSet;
use crate::ruleset::skill::status::StatusSet;
use crate::ruleset::stats::StatId;
use crate::ruleset::{Rules, SkillId};

pub(super) type Word<'a> = (&'a str, Range<usize>);

pub(super) enum Argument<'a> {
    Id(Word<'a>),
    HitType(Range<usize>),
}

/// What a formula is for, which says what it may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Anything, dice included.
    Amount,
    /// Anything but dice.
    Condition,
    /// What lasts from one moment to the next, since it is kept up to date.
    Standing,
    /// The actor's own stats, since a derived stat is worked out only when one of those changes.
    Derived,
    /// The actor's level.
    Growth,
    /// Between battles: the actor's own stats, the last round and the party.
    Progress,
    /// The same, and dice.
    Reward,
}

impl Scope {
    pub(super) fn is_in_battle(self) -> bool {
        matches!(self, Self::Amount | Self::Condition | Self::Standing)
    }
}

/// Where in a pack a formula stands.
#[derive(Clone, Default)]
pub(crate) struct Surroundings {
    pub skill: Option<SkillId>,
    pub occasion: Option<Occasion>,
    /// Which of a point's facts there are to read.
    pub facts: Has,
    /// Whether it is one of the pack's own, for every hit.
    pub is_pack_wide: bool,
    /// Whether it is asked of a menu.
    pub is_question: bool,
    pub is_on_status: bool,
    /// The id of the equipment, skill or status, whose own resources come first.
    pub holder: Option<String>,
    /// Those of the skill or the trigger, which are numbered after the pack's.
    pub rolls: Vec<String>,
}

const FACTS: [(&str, Fact); 6] = [
    ("hp", Fact::Hp),
    ("hp_percent", Fact::HpPercent),
    ("shield", Fact::Shield),
    ("turn", Fact::Turn),
    ("allies", Fact::Allies),
    ("enemies", Fact::Enemies),
];

/// A stat or a resource with one of these names is meant in its place.
const FURTHER_FACTS: [(&str, Fact); 13] = [
    ("position", Fact::Position),
    ("gauge", Fact::Gauge),
    ("height", Fact::Height),
    ("rank", Fact::Rank),
    ("angle", Fact::Angle),
    ("cover", Fact::Cover),
    ("has_turn", Fact::HasTurn),
    ("id", Fact::Id),
    ("standing", Fact::Standing),
    ("is_ally", Fact::IsAlly),
    ("distance", Fact::Distance),
    ("in_sight", Fact::InSight),
    ("last_skill", Fact::LastSkill),
];

const ACTORS: [(&str, Who); 7] = [
    ("user", Who::User),
    ("self", Who::User),
    ("target", Who::Target),
    ("source", Who::Source),
    ("subject", Who::Subject),
    ("other", Who::Other),
    ("each", Who::Each),
];

/// With what a place must have for it to be read there.
const TERMS: [(&str, &str, Has, Term); 22] = [
    ("battle", "round", Has::NOTHING, Term::Round),
    ("battle", "distance", Has::NOTHING, Term::Distance),
    ("hit", "damage", Has::NOTHING, Term::Damage),
    ("hit", "critical", Has::HIT, Term::Hit(HitFact::Critical)),
    ("hit", "missed", Has::HIT, Term::Hit(HitFact::Missed)),
    (
        "hit",
        "effectiveness",
        Has::HIT,
        Term::Hit(HitFact::Effectiveness),
    ),
    ("hit", "power", Has::HIT, Term::Hit(HitFact::Power)),
    ("hit", "attack", Has::HIT, Term::Hit(HitFact::Attack)),
    ("hit", "defense", Has::HIT, Term::Hit(HitFact::Defense)),
    (
        "hit",
        "crit_chance",
        Has::HIT,
        Term::Hit(HitFact::CritChance),
    ),
    ("status", "strength", Has::NOTHING, Term::Strength),
    ("status", "stacks", Has::NOTHING, Term::Stacks),
    ("event", "amount", Has::AMOUNT, Term::Amount),
    ("event", "distance", Has::STEP, Term::StepDistance),
    ("event", "stacks", Has::STATUS, Term::EventStacks),
    ("event", "redirected", Has::REDIRECT, Term::IsRedirected),
    ("skill", "id", Has::SKILL, Term::Skill(None, SkillFact::Id)),
    (
        "skill",
        "power",
        Has::SKILL,
        Term::Skill(None, SkillFact::Power),
    ),
    (
        "skill",
        "accuracy",
        Has::SKILL,
        Term::Skill(None, SkillFact::Accuracy),
    ),
    (
        "skill",
        "hostile",
        Has::SKILL,
        Term::Skill(None, SkillFact::Hostile),
    ),
    (
        "skill",
        "single",
        Has::SKILL,
        Term::Skill(None, SkillFact::Single),
    ),
    (
        "skill",
        "item",
        Has::SKILL,
        Term::Skill(None, SkillFact::Item),
    ),
];

/// The same for those that take an id.
const QUESTIONS: [(&str, &str, Has); 5] = [
    ("battle", "variable", Has::NOTHING),
    ("hit", "is", Has::HIT),
    ("skill", "is", Has::SKILL),
    ("event", "status", Has::STATUS),
    ("event", "resource", Has::RESOURCE),
];

const ASKED_OF_ACTORS: [&str; 13] = [
    "base",
    "has",
    "stacks",
    "turns_left",
    "is",
    "takes",
    "streak",
    "chose",
    "can_use",
    "cooldown",
    "pp",
    "items",
    "variable",
];

pub(super) fn takes_argument(name: &str) -> bool {
    ASKED_OF_ACTORS.contains(&name) || matches!(name, "captured" | "flag" | "status" | "resource")
}

#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub scope: Scope,
    pub surroundings: &'a Surroundings,
    pub rules: &'a Rules,
    pub is_in_crowd: bool,
}

impl Names<'_> {
    pub fn resolve(
        &self,
        owner: Option<Word>,
        name: Word,
        argument: Option<Argument>,
    ) -> Result<Term, Fault> {
        let whole = owner.as_ref().unwrap_or(&name).1.start..name.1.end;
        let term = match (owner, argument) {
            (None, argument) => Term::Of(Who::User, self.fact(name, argument)?),
            (Some(owner), argument)
                if let Some(&(_, who)) = ACTORS.iter().find(|known| known.0 == owner.0) =>
            {
                self.check_actor(who)
                    .map_err(|cause| (owner.1, cause.into()))?;
                Term::Of(who, self.fact(name, argument)?)
            }
            (Some(_), Some(Argument::HitType(bytes))) => {
                return Err((bytes, "only an actor can be of the hit's type".into()));
            }
            (Some(owner), Some(Argument::Id(id))) => self.term(owner, name, Some(id))?,
            (Some(owner), None) => self.term(owner, name, None)?,
        };
        self.within_scope(term)
            .map_err(|cause| (whole, cause.into()))
    }

    /// Whether a word alone is a stat, a resource or a fact. One of the [`FURTHER_FACTS`] gives way.
    pub fn is_taken(&self, name: &str) -> bool {
        self.rules.stats.find(name).is_some()
            || self.rules.resources.find(name).is_some()
            || FACTS.iter().any(|known| known.0 == name)
    }

    fn check_actor(&self, who: Who) -> Result<(), &'static str> {
        match who {
            Who::Source if !self.surroundings.is_on_status => Err("only a status has a `source`"),
            Who::Subject if self.surroundings.occasion.is_none() => {
                Err("only a trigger has a `subject`")
            }
            Who::Other
                if !self
                    .surroundings
                    .occasion
                    .is_some_and(|on| on.point().has(Has::OTHER | Has::CULPRIT)) =>
            {
                Err("there is no `other` party here")
            }
            Who::Each if !self.is_in_crowd => {
                Err("`each` stands within `count`, `sum`, `highest` or `lowest`")
            }
            _ => Ok(()),
        }
    }

    fn within_scope(&self, term: Term) -> Result<Term, &'static str> {
        match (self.scope, &term) {
            (Scope::Amount | Scope::Condition | Scope::Standing, Term::Party(fact))
                if !matches!(fact, PartyFact::Flag(_)) =>
            {
                Err(
                    "a battle knows nothing of the `party` but its flags; only rewards, loot and evolutions do",
                )
            }
            (_, Term::Of(_, Fact::CanUse(_)))
                if self.surroundings.is_question || self.scope == Scope::Standing =>
            {
                Err("`can_use` cannot be asked here, since its answer may hang on this")
            }
            (
                Scope::Standing,
                Term::Of(Who::Target, _)
                | Term::Distance
                | Term::Damage
                | Term::Roll(_)
                | Term::Hit(_)
                | Term::Of(_, Fact::Takes(_) | Fact::IsOfHitType | Fact::Angle | Fact::Cover),
            ) => Err(
                "this holds from moment to moment, so it has no target, hit or roll; a trigger can `change` a hit",
            ),
            (Scope::Standing, Term::Of(_, Fact::HasTurn | Fact::Gauge | Fact::Chose(_))) => Err(
                "this holds from moment to moment, so it cannot read `has_turn`, `gauge` or `chose`; a trigger can",
            ),
            (Scope::Standing, &Term::Of(who, Fact::Stat(stat))) => {
                Ok(Term::Of(who, Fact::RestingStat(stat)))
            }
            (Scope::Standing, &Term::Of(who, Fact::HpPercent)) => {
                Ok(Term::Of(who, Fact::RestingHpPercent))
            }
            (Scope::Standing, &Term::Of(who, Fact::MaxResource(id))) => {
                Ok(Term::Of(who, Fact::RestingMaxResource(id)))
            }
            (Scope::Amount | Scope::Condition | Scope::Standing, _)
            | (
                Scope::Progress | Scope::Reward,
                Term::Of(Who::User, Fact::Stat(_)) | Term::Round | Term::Party(_),
            )
            | (Scope::Derived, Term::Of(Who::User, Fact::Stat(_)))
            | (Scope::Growth, Term::Of(Who::User, Fact::Stat(StatId::LEVEL))) => Ok(term),
            (Scope::Derived, _) => Err("a derived stat can only read the actor's own stats"),
            (Scope::Growth, _) => Err("this can only read `level`"),
            (Scope::Progress | Scope::Reward, _) => {
                Err("this can only read the actor's own stats, `battle.round` and the `party`")
            }
        }
    }

    /// Whether this place has what a name needs.
    fn has(&self, needs: Has, name: &str) -> bool {
        let is_of_effect = matches!(name, "attack" | "defense" | "crit_chance")
            || (needs, name) == (Has::HIT, "power");
        needs == Has::NOTHING
            || self.surroundings.facts.any(needs)
                && (!is_of_effect || self.surroundings.is_pack_wide)
    }

    fn term(
        &self,
        (owner, of_owner): Word,
        (name, bytes): Word,
        argument: Option<Word>,
    ) -> Result<Term, Fault> {
        let rules = self.rules;
        match owner {
            "party" => return party_fact((name, bytes), argument, rules).map(Term::Party),
            "roll" => {
                let rolls = rules.settings.rolls.iter().map(|roll| &*roll.name);
                let rolls = rolls.chain(self.surroundings.rolls.iter().map(String::as_str));
                let number = rolls.clone().position(|known| known == name);
                let unknown = || {
                    (
                        bytes,
                        format!(
                            "no roll is called `{name}` here{}",
                            did_you_mean(name, rolls)
                        ),
                    )
                };
                return number
                    .map(|number| Term::Roll(number as u32))
                    .ok_or_else(unknown);
            }
            _ => {}
        }
        let plain = TERMS
            .into_iter()
            .map(|(owner, name, needs, term)| (owner, name, needs, Some(term)));
        let all = plain.chain(QUESTIONS.map(|(owner, name, needs)| (owner, name, needs, None)));
        let own: Vec<_> = all.filter(|known| known.0 == owner).collect();
        if own.is_empty() {
            let owners = [
                "user", "target", "source", "subject", "battle", "hit", "skill", "event", "status",
                "roll", "party",
            ];
            return Err((
                of_owner,
                format!("unknown name `{owner}`{}", one_of(owner, owners)),
            ));
        }
        let here = own.iter().filter(|known| self.has(known.2, known.1));
        let Some((.., term)) = here.clone().find(|known| known.1 == name) else {
            let hint = here
                .clone()
                .next()
                .map(|_| one_of(name, here.map(|known| known.1)))
                .unwrap_or_default();
            let place = match (
                own.iter().any(|known| known.1 == name),
                self.surroundings.occasion,
            ) {
                (false, _) => String::new(),
                (true, Some(occasion)) => format!(" at `{}`", occasion.name()),
                (true, None) => " here".into(),
            };
            return Err((bytes, format!("`{owner}` has no `{name}`{place}{hint}")));
        };
        let (id, bytes) = match (term, argument) {
            (Some(term), _) => return Ok(term.clone()),
            (None, None) => {
                return Err((bytes, format!("`{owner}.{name}` needs an id in brackets")));
            }
            (None, Some(id)) => id,
        };
        match (owner, name) {
            ("battle", _) => Ok(Term::Variable(id.into())),
            ("hit", _) => self
                .damage_type((id, bytes))
                .map(|kind| Term::Hit(HitFact::Is(kind))),
            ("skill", _) => self
                .skills((id, bytes))
                .map(|set| Term::Skill(None, SkillFact::Is(set))),
            (_, "status") => self.statuses((id, bytes)).map(Term::IsStatus),
            _ => (rules
                .resource_of(self.surroundings, id)
                .map(Term::IsResource))
            .ok_or_else(|| unknown("resource", (id, bytes), rules.resources.ids())),
        }
    }

    fn damage_type(&self, id: Word) -> Result<crate::ruleset::DamageTypeId, Fault> {
        let known = &self.rules.damage_types;
        known
            .find(id.0)
            .ok_or_else(|| unknown("damage type", id, known.ids()))
    }

    fn skills(&self, id: Word) -> Result<SkillSet, Fault> {
        SkillSet::find(id.0, self.rules)
            .ok_or_else(|| unknown("skill or tag", id, SkillSet::names(self.rules)))
    }

    fn statuses(&self, id: Word) -> Result<Arc<StatusSet>, Fault> {
        let found = StatusSet::find(id.0, self.rules).map(Arc::new);
        found.ok_or_else(|| unknown("status", id, StatusSet::names(self.rules)))
    }

    fn asked(&self, (name, whole): Word, id: Word) -> Result<Fact, Fault> {
        let rules = self.rules;
        Ok(match name {
            "is" => Fact::is_of_type(id.0, rules),
            // A status by that id is meant alone, whatever else has it for an id or a tag.
            "has" => match (rules.statuses.find(id.0), rules.gear_called(id.0)) {
                (Some(status), _) => Fact::Has(status),
                (None, gear) if gear.is_empty() => {
                    Fact::HasAny(Arc::new((StatusSet::clone(&*self.statuses(id)?), gear)))
                }
                (None, gear) => Fact::HasAny(Arc::new((
                    StatusSet::find(id.0, rules).unwrap_or_default(),
                    gear,
                ))),
            },
            "stacks" => Fact::Stacks(match rules.statuses.find(id.0) {
                Some(status) => StatusSet::only(status).into(),
                None => self.statuses(id)?,
            }),
            "turns_left" => Fact::TurnsLeft(self.statuses(id)?),
            "base" => Fact::BaseStat(
                rules
                    .stats
                    .note_read(id.0)
                    .ok_or_else(|| unknown("stat", id, rules.stats.names()))?,
            ),
            "takes" => Fact::Takes(self.damage_type(id)?),
            "streak" => Fact::Streak(self.skills(id)?),
            "chose" => Fact::Chose(self.skills(id)?),
            "can_use" => Fact::CanUse(self.skills(id)?),
            "cooldown" => Fact::Cooldown(self.skills(id)?),
            "pp" => Fact::Pp(self.skills(id)?),
            "items" => Fact::Items(
                (rules.items.find(id.0)).ok_or_else(|| unknown("item", id, rules.items.ids()))?,
            ),
            "variable" => Fact::Variable(id.0.into()),
            "status" | "resource" => return Err((whole, format!("did you mean `event.{name}`?"))),
            _ => return Err((whole, format!("did you mean `party.{name}`?"))),
        })
    }

    fn fact(&self, (name, bytes): Word, argument: Option<Argument>) -> Result<Fact, Fault> {
        let rules = self.rules;
        match argument {
            Some(Argument::Id(id)) => return self.asked((name, bytes), id),
            Some(Argument::HitType(_)) if self.has(Has::HIT, "type") => {
                return Ok(Fact::IsOfHitType);
            }
            Some(Argument::HitType(bytes)) => {
                return Err((bytes, "`hit` has no `type` here".into()));
            }
            None => {}
        }
        let among =
            |facts: &[(&str, Fact)]| Some(facts.iter().find(|known| known.0 == name)?.1.clone());
        let stat = (name != "hp")
            .then(|| rules.stats.note_read(name))
            .flatten()
            .map(Fact::Stat);
        let resource = rules
            .resource_of(self.surroundings, name)
            .map(Fact::Resource);
        let maximum = (name.strip_prefix("max_"))
            .and_then(|name| rules.resource_of(self.surroundings, name))
            .map(Fact::MaxResource);
        let built_in = among(&FACTS);
        if [&resource, &stat, &built_in].into_iter().flatten().count() > 1 {
            let own = if resource.is_some() {
                "resource"
            } else {
                "stat"
            };
            return Err((
                bytes,
                format!(
                    "`{name}` could mean two things here; give the {own} `{name}` another name"
                ),
            ));
        }
        (resource
            .or(stat)
            .or(maximum)
            .or(built_in)
            .or(among(&FURTHER_FACTS)))
        .ok_or_else(|| {
            let facts = FACTS.iter().chain(&FURTHER_FACTS).map(|known| known.0);
            let hint = match TERMS
                .iter()
                .find(|known| known.1 == name && self.has(known.2, name))
            {
                Some((owner, ..)) => format!("; did you mean `{owner}.{name}`?"),
                None if name == "skill" || ACTORS.iter().any(|known| known.0 == name) => {
                    format!("; did you mean `{name}.id`?")
                }
                None => did_you_mean(
                    name,
                    rules
                        .stats
                        .names()
                        .chain(rules.resources.ids())
                        .chain(facts),
                ),
            };
            (
                bytes,
                format!("no actor has a stat or resource `{name}`{hint}"),
            )
        })
    }
}

fn unknown<'k>(kind: &str, (id, bytes): Word, known: impl Iterator<Item = &'k str>) -> Fault {
    (
        bytes,
        format!("unknown {kind} `{id}`{}", did_you_mean(id, known)),
    )
}

fn party_fact(
    (name, bytes): Word,
    argument: Option<Word>,
    rules: &Rules,
) -> Result<PartyFact, Fault> {
    match (name, argument) {
        ("level", _) => Ok(PartyFact::Level),
        ("size", _) => Ok(PartyFact::Size),
        ("flag", Some((flag, _))) => Ok(PartyFact::Flag(flag.into())),
        ("has", Some((id, _))) if rules.is_good(id) => Ok(PartyFact::Has(id.into())),
        ("has", Some(id)) => Err(unknown("currency, item or equipment", id, rules.good_ids())),
        ("captured", Some((id, _))) if rules.actors.find(id).is_some() => {
            Ok(PartyFact::Captured(id.into()))
        }
        ("captured", Some(id)) => Err(unknown("actor", id, rules.actors.ids())),
        _ => Err((
            bytes,
            format!(
                "`party` has no `{name}`; expected one of `level`, `size`, `has(id)`, `captured(id)`, `flag(name)`"
            ),
        )),
    }
}
