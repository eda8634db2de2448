//! Caveats, checked. No battle reads them.

use super::check::Checker;
use crate::pack::{At, Caveat, Pack};

pub(super) fn check(written: &Caveat, at: At, pack: &Pack, checker: &mut Checker) {
    checker.required(at.key("message"), written.message.as_ref());
    for (index, id) in written.touches.iter().enumerate() {
        let is_known = pack.skills.contains_key(id)
            || pack.items.contains_key(id)
            || pack.actors.contains_key(id)
            || pack.encounters.contains_key(id);
        if !is_known {
            let skills = pack.skills.keys().chain(pack.items.keys());
            let known = skills
                .chain(pack.actors.keys())
                .chain(pack.encounters.keys());
            checker.unknown(
                at.key("touches").index(index),
                "skill, item, actor or encounter",
                id,
                known.map(String::as_str),
            );
        }
    }
}
