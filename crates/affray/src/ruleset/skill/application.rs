//! The chances that an effect has to give statuses, checked.

use super::status;
use crate::limits;
use crate::pack::{self, At, Has, Recipient};
use crate::ruleset::check::Checker;
use crate::ruleset::formula::{Formula, Quantity, Scope};
use crate::ruleset::{Rules, StatusId};

#[derive(Clone)]
pub(crate) struct Application {
    /// [`StatusId::NONE`] for the one that a trigger's moment is about.
    pub status: StatusId,
    pub to: Recipient,
    /// Whether it has no formula, and goes to the target or the user.
    pub is_plain: bool,
    pub chance: Quantity,
    /// Its own, or else the status's. It is 0 for `event.status` when it has none of its own.
    pub duration: Quantity,
    pub stacks: Quantity,
    pub strength: Option<Box<Formula>>,
}

pub(crate) fn compile_all(
    written: &[pack::Application],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Box<[Application]> {
    let listed = checker.list(at, written.iter().enumerate());
    listed
        .filter_map(|(index, own)| compile(own, at.index(index), rules, checker))
        .collect()
}

fn compile(
    written: &pack::Application,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Application> {
    let chance = checker.chance(written.chance.as_ref(), at.key("chance"), rules);
    let duration = (written.duration.as_ref())
        .map(|own| status::duration(own, at.key("duration"), rules, checker));
    let stacks = checker.quantity(
        written.stacks.as_ref(),
        1,
        Scope::Amount,
        1..=limits::STACKS as i32,
        at.key("stacks"),
        rules,
    );
    let strength = (written.strength.as_ref()).map(|strength| {
        Box::new(checker.amount(strength, Scope::Amount, None, at.key("strength"), rules))
    });
    let to = written.to.unwrap_or_default();
    checker.recipient(to, at.key("to"));
    if to.group().is_some() {
        checker.error(at.key("to"), || {
            "this names one actor; to reach several, give the effect that `to`".into()
        });
    }
    let id = checker.required(at.key("status"), written.status.as_ref())?;
    if id == "event.status" {
        checker.needs(
            at.key("status"),
            true,
            checker.surroundings.facts.any(Has::STATUS),
            "a trigger on a point that has a status",
        );
        return Some(Application {
            status: StatusId::NONE,
            to,
            is_plain: false,
            chance,
            duration: duration.unwrap_or_default(),
            stacks,
            strength,
        });
    }
    let status = checker.find(at.key("status"), "status", id, &rules.statuses)?;
    checker.needs(
        at.key("stacks"),
        stacks.fixed != 1,
        rules.statuses[status].stacking == pack::Stacking::Stack,
        "a status that has `stacking = \"stack\"`",
    );
    let duration = duration.unwrap_or_else(|| rules.statuses[status].duration.clone());
    Some(Application {
        is_plain: [&chance, &duration, &stacks]
            .iter()
            .all(|own| own.is_fixed())
            && strength.is_none()
            && matches!(to, Recipient::Target | Recipient::User),
        status,
        to,
        chance,
        duration,
        stacks,
        strength,
    })
}
