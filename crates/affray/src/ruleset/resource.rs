//! Resources, checked.
//!
//! One that belongs to a piece of equipment, a skill or a status has that one's id before its name, as in `sword.uses`. So
//! two swords wear out apart, and the plain name still finds either.

use std::sync::Arc;

use super::check::{ANY_AMOUNT, ANY_STAT, Checker};
use super::formula::{Formula, Quantity, Scope};
use super::skill::trigger::Bearer;
use super::traits::Holding;
use super::{ResourceId, Rules};
use crate::limits;
use crate::pack::{self, At, Map};

#[derive(Clone)]
pub(crate) struct Resource {
    pub name: Arc<str>,
    /// `None` for one of an actor built at run time that the pack never mentions.
    pub id: Option<ResourceId>,
    /// That of its name without its holder's.
    pub plain_id: Option<ResourceId>,
    /// For an actor, these two are as they are with no status on it.
    pub max: i32,
    pub start: i32,
    pub max_formula: Option<Arc<Formula>>,
    /// `None` when it starts full.
    pub written_start: Option<Quantity>,
    pub refresh: i32,
    pub resets: bool,
    pub is_hidden: bool,
}

impl Resource {
    #[inline]
    pub fn answers_to(&self, id: ResourceId) -> bool {
        self.id == Some(id) || self.plain_id == Some(id)
    }

    /// Works out its formulas, by `value`.
    pub fn bounds(&self, mut value: impl FnMut(&Formula) -> i64) -> (i32, i32) {
        let max = (self.max_formula.as_deref())
            .map_or(self.max.into(), &mut value)
            .clamp(0, limits::STAT.into());
        let start = (self.written_start.as_ref()).map_or(max, |own| {
            own.formula.as_deref().map_or(own.fixed.into(), value)
        });
        (max as i32, start.clamp(0, max) as i32)
    }
}

/// The holder's id, if a resource's name has one, and its plain name. An id may have dots of its own.
pub(crate) fn split_name(name: &str) -> (Option<&str>, &str) {
    name.rsplit_once('.')
        .map_or((None, name), |(holder, plain)| (Some(holder), plain))
}

/// Where one with this very name is, or else the first whose plain name it is.
#[inline]
pub(crate) fn position_among(resources: &[Resource], id: ResourceId) -> Option<usize> {
    (resources.iter().position(|own| own.id == Some(id)))
        .or_else(|| resources.iter().position(|own| own.answers_to(id)))
}

pub(crate) fn compile_all(
    written: &Map<pack::Resource>,
    holding: Holding,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Vec<Resource> {
    let is_its_own = matches!(
        holding,
        Holding::Status | Holding::Gear(Bearer::Equipment(_) | Bearer::Skill(_))
    );
    let holder = checker.surroundings.holder.clone().filter(|_| is_its_own);
    let scope = if holding == Holding::Status {
        Scope::Amount
    } else {
        Scope::Derived
    };
    let listed = checker.list(at, written.iter());
    let compile = |(plain, written): (&String, &pack::Resource)| {
        let at = at.key(plain);
        let max = checker.required(at.key("max"), written.max.as_ref());
        let max = checker.quantity(max, limits::STAT, scope, ANY_AMOUNT, at.key("max"), rules);
        let most = if max.is_fixed() {
            max.fixed
        } else {
            limits::STAT
        };
        let start = (written.start.as_ref())
            .map(|own| checker.quantity(Some(own), 0, scope, 0..=most, at.key("start"), rules));
        let has_formula = !(max.is_fixed() && start.iter().all(Quantity::is_fixed));
        checker.needs(
            at,
            has_formula,
            !matches!(holding, Holding::Shared(_)),
            "plain numbers, since a team or the field has no stats",
        );
        let name = holder
            .as_ref()
            .map_or_else(|| plain.clone(), |holder| format!("{holder}.{plain}"));
        Resource {
            id: rules.resources.find(&name),
            plain_id: rules.resources.find(plain),
            name: name.into(),
            max: max.fixed,
            start: start.as_ref().unwrap_or(&max).fixed,
            max_formula: max.formula,
            written_start: start,
            refresh: checker.number(at.key("refresh"), written.refresh, ANY_STAT),
            resets: written.resets.unwrap_or_default(),
            is_hidden: written.hidden.unwrap_or_default(),
        }
    };
    listed.map(compile).collect()
}
