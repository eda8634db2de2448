//! The party's bag: currencies, items and spare equipment.

use super::error::Checked;
use super::{Campaign, CampaignError, PartyEvent, Transaction};
use crate::battle::written;
use crate::gather::Gather;
use crate::pack::{self, At, GoodKind, Goods, Map};
use crate::ruleset::campaign::rewards::{self, Good};
use crate::ruleset::resource::split_name;
use crate::ruleset::{ItemIndex, Rules};

/// Goods as a pack writes them.
pub(super) fn listed<'a>(amounts: impl IntoIterator<Item = (&'a Good, &'a i64)>) -> Goods {
    let mut goods = Goods::new();
    for (good, &amount) in amounts {
        match good.kind {
            GoodKind::Currency => &mut goods.currencies,
            GoodKind::Item => &mut goods.items,
            GoodKind::Equipment => &mut goods.equipment,
        }
        .insert(good.id.clone(), amount);
    }
    goods
}

/// The item that a good is, if it has a use in battle, or the pack's battles give, take or count items.
pub(super) fn usable(good: &Good, rules: &Rules) -> Option<ItemIndex> {
    let item = rules
        .items
        .find(&good.id)
        .filter(|_| good.kind == GoodKind::Item)?;
    (rules.items[item].skill.timing.enabled || rules.handles_items).then_some(item)
}

/// Whether the pack has this item, and gives it no effect.
pub(super) fn is_inert(item: &str, rules: &Rules) -> bool {
    let item = rules.items.find(item);
    item.is_some_and(|item| !rules.items[item].skill.timing.enabled)
}

impl Campaign {
    pub(super) fn held(&self, good: &Good) -> i64 {
        self.goods.get(good).copied().unwrap_or(0)
    }
}

impl Transaction<'_> {
    fn check_goods(&self, goods: &Goods) -> Checked<Box<[(Good, i64)]>> {
        Ok(self.ruleset.check(|checker| {
            Some(rewards::goods(
                goods,
                At::Root.key("goods"),
                self.rules(),
                checker,
            ))
        })?)
    }

    pub(super) fn give(&mut self, goods: &Goods) -> Checked {
        self.check_goods(goods)?
            .iter()
            .try_for_each(|(good, amount)| self.change_goods(good, *amount))
    }

    pub(super) fn take(&mut self, goods: &Goods) -> Checked {
        self.check_goods(goods)?
            .iter()
            .try_for_each(|(good, amount)| self.change_goods(good, -amount))
    }

    /// A battle that is on sees the change at once.
    pub(super) fn change_goods(&mut self, good: &Good, delta: i64) -> Checked {
        let (held, most, id) = (
            self.campaign.held(good),
            good.most(self.rules()),
            good.id.clone(),
        );
        let amount = held + delta;
        match amount {
            _ if delta == 0 => return Ok(()),
            ..0 => {
                return Err(CampaignError::NotEnough {
                    id,
                    needed: -delta,
                    held,
                });
            }
            _ if delta > 0 && amount > most => {
                return Err(CampaignError::TooMuch { id, most, held });
            }
            0 => drop(self.campaign.goods.remove_mut(good)),
            _ => match self.campaign.goods.get_mut(good) {
                Some(known) => *known = amount,
                None => self.campaign.goods.insert_mut(good.clone(), amount),
            },
        }
        if good.kind == GoodKind::Equipment
            && delta < 0
            && let Some(mut used) = self.campaign.used_equipment.get(&id).cloned()
        {
            used.truncate(used.len().saturating_sub(-delta as usize));
            self.set_used(&id, used);
        }
        if let Some((item, fight)) = usable(good, self.rules()).zip(self.campaign.fight.as_mut()) {
            fight.battle.set_stock(fight.team, item, amount as u32);
        }
        self.emit(PartyEvent::GoodsChanged {
            kind: good.kind,
            id,
            delta,
            amount,
        });
        Ok(())
    }

    fn set_used(&mut self, equipment: &str, used: Vec<Map<i32>>) {
        match used.is_empty() {
            true => drop(self.campaign.used_equipment.remove_mut(equipment)),
            false => self
                .campaign
                .used_equipment
                .insert_mut(equipment.into(), used),
        }
    }

    fn worn(&self, actor: &str) -> Checked<Vec<String>> {
        Ok(written(&self.find(actor)?.member.blueprint, self.ruleset)
            .equipment
            .clone()
            .unwrap_or_default())
    }

    fn wear(&mut self, actor: &str, worn: Vec<String>) -> Checked {
        self.reshape(actor, |spec| pack::Member {
            equipment: Some(worn),
            ..spec
        })
    }

    pub(super) fn equip(&mut self, actor: &str, equipment: &str) -> Checked {
        let (mut worn, pieces) = (self.worn(actor)?, &self.ruleset.pack().equipment);
        let at = At::Root.key("equipment");
        let piece = self.ruleset.check(|checker| {
            Good::check(GoodKind::Equipment, equipment, at, self.rules(), checker)
        })?;
        let species = self.campaign.member(actor).map_or("", |own| own.species());
        if (pieces[equipment].worn_by.as_ref())
            .is_some_and(|all| all.iter().all(|own| own != species))
        {
            return Err(CampaignError::CannotWear {
                actor: actor.into(),
                equipment: equipment.into(),
            });
        }
        let left = self
            .campaign
            .used_equipment
            .get(equipment)
            .and_then(|used| used.last())
            .cloned();
        self.change_goods(&piece, -1)?;
        // Both at once, so that no HP is lost while the slot is empty.
        let slot = &pieces[equipment].slot;
        if let Some(position) = worn
            .iter()
            .position(|id| slot.is_some() && pieces[id].slot == *slot)
        {
            self.stow(actor, worn.remove(position))?;
        }
        worn.push(equipment.into());
        self.wear(actor, worn)?;
        if let Some(left) = left {
            let mut member = self.member(actor)?;
            member.vitals.resources.extend(left);
            member.fit_vitals(self.rules());
            self.campaign.roster.put(member);
        }
        self.emit(PartyEvent::Equipped {
            actor: actor.into(),
            equipment: equipment.into(),
        });
        Ok(())
    }

    pub(super) fn unequip(&mut self, actor: &str, equipment: &str) -> Checked {
        let mut worn = self.worn(actor)?;
        let position = worn.iter().position(|id| id == equipment);
        let position = position.ok_or_else(|| CampaignError::NotEquipped {
            actor: actor.into(),
            equipment: equipment.into(),
        })?;
        self.stow(actor, worn.remove(position))?;
        self.wear(actor, worn)
    }

    fn stow(&mut self, actor: &str, equipment: String) -> Checked {
        let (piece, mut member) = (
            Good::new(GoodKind::Equipment, &equipment),
            self.member(actor)?,
        );
        let is_its_own = |name: &String, _: &mut i32| split_name(name).0 == Some(&equipment);
        let left: Map<i32> = member.vitals.resources.extract_if(.., is_its_own).gather();
        if !left.is_empty() {
            let earlier = self
                .campaign
                .used_equipment
                .get(&equipment)
                .cloned()
                .unwrap_or_default();
            self.set_used(&equipment, earlier.into_iter().chain([left]).collect());
            self.campaign.roster.put(member);
        }
        self.emit(PartyEvent::Unequipped {
            actor: actor.into(),
            equipment,
        });
        self.change_goods(&piece, 1)
    }
}
