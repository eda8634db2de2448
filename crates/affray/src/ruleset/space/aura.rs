//! Auras, checked.

use crate::pack::{self, At, Watched};
use crate::ruleset::check::Checker;
use crate::ruleset::skill::Group;
use crate::ruleset::{Rules, StatusId};

#[derive(Clone, Copy)]
pub(crate) struct Aura {
    pub status: StatusId,
    pub within: Option<i32>,
    pub of: Group,
}

pub(crate) fn compile_all(
    written: &[pack::Aura],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Vec<Aura> {
    let listed = checker.list(at, written.iter().enumerate());
    let compile = |(index, own): (usize, &pack::Aura)| {
        let at = at.index(index);
        checker.needs(
            at.key("of"),
            own.of == Some(Watched::Source),
            false,
            "a trigger, to name a `source`",
        );
        let id = checker.required(at.key("status"), own.status.as_ref())?;
        Some(Aura {
            status: checker.find(at.key("status"), "status", id, &rules.statuses)?,
            within: (own.within).map(|distance| checker.distance(at.key("within"), distance)),
            of: Group::watched(own.of.unwrap_or(Watched::Team)),
        })
    };
    listed.filter_map(compile).collect()
}
