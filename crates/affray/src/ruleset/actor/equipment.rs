//! Equipment, checked, and what an actor's pieces come to together.

use std::collections::BTreeMap;

use crate::pack;
use crate::pack::At;
use crate::ruleset::check::{ANY_AMOUNT, Checker};
use crate::ruleset::skill::status::StatusSet;
use crate::ruleset::skill::trigger::{self, Triggers};
use crate::ruleset::stats::modifiers::{self, Modifier};
use crate::ruleset::{EquipmentId, Rules, SkillId};

#[derive(Default)]
pub(crate) struct Equipment {
    slot: Option<String>,
    pub modifiers: Vec<Modifier>,
    pub skills: Vec<SkillId>,
    pub immune_to: StatusSet,
    pub triggers: Triggers,
    pub gear_score: i64,
}

pub(crate) fn compile(
    id: EquipmentId,
    written: &pack::Equipment,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Equipment {
    Equipment {
        slot: written.slot.clone(),
        modifiers: modifiers::compile(&written.modifiers, at.key("modifiers"), rules, checker)
            .into(),
        skills: checker.find_all(at.key("skills"), "skill", &written.skills, &rules.skills),
        immune_to: StatusSet::compile(&written.immune_to, at.key("immune_to"), rules, checker),
        triggers: trigger::compile_all(
            &written.triggers,
            trigger::Bearer::Equipment(id),
            at.key("triggers"),
            rules,
            checker,
        ),
        gear_score: checker
            .number(at.key("gear_score"), written.gear_score, ANY_AMOUNT)
            .into(),
    }
}

/// All that an actor wears, as if it were one piece.
pub(crate) fn combined(ids: &[String], at: At, rules: &Rules, checker: &mut Checker) -> Equipment {
    const MOST: usize = 100;
    if ids.len() > MOST {
        checker.error(at, || {
            format!("an actor may have {MOST} pieces of equipment")
        });
    }
    let (mut all, mut worn) = (Equipment::default(), BTreeMap::new());
    for (index, id) in ids.iter().enumerate().take(MOST) {
        let Some(handle) = checker.find(at.index(index), "equipment", id, &rules.equipment) else {
            continue;
        };
        let piece = &rules.equipment[handle];
        if let Some(slot) = &piece.slot
            && let Some(earlier) = worn.insert(slot, id)
        {
            checker.error(at.index(index), || {
                format!("`{earlier}` and `{id}` both go in the slot `{slot}`")
            });
        }
        all.modifiers.extend(&piece.modifiers);
        all.skills.extend(&piece.skills);
        all.immune_to.extend(&piece.immune_to);
        all.triggers.extend(&piece.triggers);
        all.gear_score += piece.gear_score;
    }
    all
}
