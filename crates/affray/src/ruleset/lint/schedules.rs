//! Keys that only some schedules read, in a pack that has none of those.

use crate::pack::{At, Occasion, Pack, ScheduleKind};
use crate::ruleset::check::Checker;
use crate::ruleset::traits::each_holder;

pub(super) fn unread_keys(pack: &Pack, checker: &mut Checker) {
    let rules = pack.rules.as_ref();
    let written = (pack.encounters.values().map(|own| own.schedule.as_ref()))
        .chain([rules.and_then(|rules| rules.schedule.as_ref())]);
    let has = |wanted| {
        written
            .clone()
            .flatten()
            .any(|own| own.kind == Some(wanted))
    };
    let declared = (has(ScheduleKind::Declared), "declared");
    let charge_time = (has(ScheduleKind::ChargeTime), "charge_time");
    let mut needs = |at: At, is_given: bool, (is_there, kind): (bool, &str)| {
        if is_given && !is_there {
            checker.warn(at, || {
                format!(
                    "only a schedule with `kind = \"{kind}\"` reads this, and the pack has none"
                )
            });
        }
    };
    for (section, skills) in [("skills", &pack.skills), ("items", &pack.items)] {
        let at = At::Root.key(section);
        for (id, skill) in skills {
            needs(
                at.key(id).key("priority"),
                skill.priority.is_some(),
                declared,
            );
            needs(
                at.key(id).key("cast_time"),
                skill.cast_time.is_some(),
                charge_time,
            );
        }
    }
    each_holder(pack, &mut |at, _, keys| {
        for (index, trigger) in keys.triggers.iter().enumerate() {
            let orders = matches!(trigger.before, Some(Occasion::Priority | Occasion::Speed));
            needs(
                at.key("triggers").index(index).key("before"),
                orders,
                declared,
            );
        }
    });
}
