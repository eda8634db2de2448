//! Items, checked. In battle an item is a skill that the whole team knows, with its stock for PP.

use std::sync::Arc;

use super::Skill;
use crate::pack;
use crate::pack::At;
use crate::pack::syntax::table::Shares;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::check::Checker;
use crate::ruleset::{Handle, ItemIndex, Rules, SkillId, skill};

/// Slots from here on are the pack's items, and not an actor's skills.
const FIRST_ITEM_SLOT: usize = 1 << 24;

impl SkillSlot {
    /// Something that costs nothing and has no slot of its own.
    pub(crate) fn slotless(skill: Skill, item: ItemIndex) -> Self {
        Self {
            skill: Arc::new(skill),
            index: FIRST_ITEM_SLOT + item.to_index(),
            main_cost: 0,
            costs: Box::default(),
            is_free: true,
            is_odd: false,
            has_conditions: true,
            is_metered: false,
        }
    }

    #[inline]
    pub fn item(&self) -> Option<ItemIndex> {
        item_in(self.index)
    }
}

#[inline]
pub(crate) fn item_in(slot: usize) -> Option<ItemIndex> {
    slot.checked_sub(FIRST_ITEM_SLOT).map(ItemIndex::from_index)
}

impl Rules {
    /// The id of a skill or an item; their handles follow each other.
    pub fn skill_id(&self, skill: SkillId) -> Option<&str> {
        self.skills
            .id(skill)
            .or_else(|| self.items.id(self.item_of(skill)?))
    }

    pub fn skill_of_item(&self, item: ItemIndex) -> SkillId {
        SkillId::from_index(self.skills.len() + item.to_index())
    }

    /// A skill or an item as the pack has it.
    pub fn skill(&self, skill: SkillId) -> Option<&Skill> {
        match self.item_of(skill) {
            Some(item) => self
                .items
                .items
                .get(item.to_index())
                .map(|slot| &*slot.skill),
            None => self
                .skills
                .items
                .get(skill.to_index())
                .map(|skill| &**skill),
        }
    }

    pub fn item_of(&self, skill: SkillId) -> Option<ItemIndex> {
        let index = skill.to_index().checked_sub(self.skills.len())?;
        (skill != SkillId::NAMELESS).then(|| ItemIndex::from_index(index))
    }
}

pub(crate) fn compile(
    index: ItemIndex,
    written: &pack::Skill,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> SkillSlot {
    let only_for_skills = [
        ("cost", !written.cost.is_empty()),
        ("cooldown", written.cooldown.is_some()),
        ("resources", !written.resources.is_empty()),
        ("max_pp", written.max_pp.is_some()),
        ("enabled", written.enabled.is_some()),
        ("uses_per_turn", written.uses_per_turn.is_some()),
        ("charge", written.charge.is_some()),
        ("charge_only", written.charge_only.is_some()),
        ("keep_surplus", written.keep_surplus.is_some()),
        ("partial_charge", written.partial_charge.is_some()),
        (
            "turn_fraction",
            written.turn_fraction.is_some_and(|fraction| fraction > 1.0),
        ),
    ];
    checker.all_need(
        at,
        &only_for_skills,
        false,
        "a skill: an item is limited by its stock, and is used within a turn",
    );
    let id = rules.skill_of_item(index);
    // An item with no effect, such as a key or a pelt, has no use in battle.
    let is_inert = written.effect.is_none() && written.effects.is_empty();
    if is_inert && !Shares::<pack::Effect>::shares_nothing(written) {
        checker.error(at.key("effect"), || {
            "this item has the keys of an effect, so it needs `effect`".into()
        });
    }
    let mut skill = match is_inert {
        true => skill::compile(
            id,
            &written.clone().effect(pack::EffectKind::Buff),
            at,
            rules,
            checker,
        ),
        false => skill::compile(id, written, at, rules, checker),
    };
    skill.timing.uses_per_turn = crate::limits::SKILLS_PER_TURN as u16;
    skill.timing.enabled = !is_inert;
    skill.is_plain = false;
    SkillSlot::slotless(skill, index)
}
