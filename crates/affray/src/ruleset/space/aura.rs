//! Auras, checked.

use crate::pack::{self, At, Watched};
use crate::ruleset::check::Checker;
use crate::ruleset::skill::Group;
use crate::ruleset::{Bearer, Rules, StatusId};

#[derive(Clone, Copy)]
pub(crate) struct Aura {
    pub status: StatusId,
    pub within: Option<i32>,
    pub of: Group,
    pub bearer: Bearer,
}

pub(crate) fn compile_all(
    written: &[pack::Aura],
    bearer: Bearer,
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
            bearer,
            status: zoned_status(id, at.key("status"), rules, checker)?,
            within: (own.within).map(|distance| checker.distance(at.key("within"), distance)),
            of: Group::watched(own.of.unwrap_or(Watched::Team)),
        })
    };
    listed.filter_map(compile).collect()
}

/// A status that an aura or a tile gives.
pub(super) fn zoned_status(
    id: &str,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<StatusId> {
    let status = checker.find(at, "status", id, &rules.statuses)?;
    let is_shared = rules.shared_statuses.contains(&status);
    checker.needs(
        at,
        is_shared,
        false,
        "a status that an actor holds, and not a team or the field",
    );
    Some(status)
}
