//! What a player buys and wears.

use std::collections::HashMap;

use affray::campaign::{Campaign, GoodKind, MemberView, PartyCommand};
use affray::internal::SharedSort;
use affray::pack::{Goods, Pack};

use super::plan::Town;
use super::player::Player;
use crate::error::Result;

/// How many points of a maximum, such as `max_hp`, are worth one of any other stat.
const POINTS_OF_A_MAXIMUM: i64 = 5;
const BUILT_IN: [&str; 9] = [
    "max_hp",
    "atk",
    "def",
    "matk",
    "mdef",
    "initiative",
    "acc",
    "eva",
    "crit",
];

/// What a player remembers about equipment.
#[derive(Default)]
pub(super) struct GearCache {
    /// By the piece, and by the member as it stands.
    gains: HashMap<String, Option<Gain>>,
    /// How many pieces were in the bag when it last looked.
    spare: Option<i64>,
}

/// What a piece would add in `gear_score`, to stats, and in pieces worn. The first that differs decides.
pub(crate) type Gain = [i64; 3];

impl GearCache {
    pub fn forget_bag(&mut self) {
        self.spare = None;
    }
}

/// From one outfit to another, each with its stats. A stat counts if its wearer is written with it, if
/// it is a defense, or if it is built in and its wearer has some: so a fighter has no use for a wand.
pub(crate) fn gain<'a>(
    pack: &Pack,
    species: &str,
    worn: [&[String]; 2],
    before: impl Iterator<Item = (&'a str, i32)>,
    after: impl Fn(&str) -> i32,
) -> Gain {
    let is_written = |stat: &str| {
        pack.actors
            .get(species)
            .is_some_and(|own| own.stats.contains_key(stat))
    };
    let mut before = HashMap::<_, _>::from_iter(
        before.filter(|(stat, _)| BUILT_IN.contains(stat) || is_written(stat)),
    );
    ["def", "mdef"]
        .into_iter()
        .for_each(|stat| _ = before.entry(stat).or_default());
    let points = before.into_iter().map(|(stat, was)| {
        (i64::from(after(stat)) - i64::from(was))
            * if stat.starts_with("max_") {
                1
            } else {
                POINTS_OF_A_MAXIMUM
            }
    });
    let [old, new] = worn.map(|ids| {
        ids.iter()
            .filter_map(|id| pack.equipment[id].gear_score)
            .sum::<i64>()
    });
    [
        new - old,
        points.sum(),
        worn[1].len() as i64 - worn[0].len() as i64,
    ]
}

fn spare_pieces(campaign: &Campaign) -> impl Iterator<Item = (&str, i64)> {
    (campaign.bag())
        .filter_map(|(kind, id, count)| (kind == GoodKind::Equipment).then_some((id, count)))
}

/// One piece for one member.
struct Upgrade {
    member: String,
    piece: String,
    gain: Gain,
}

impl Player {
    /// Rests if it needs to, and shops. Gives what it would have cost to get all else that it wanted.
    pub fn visit(&mut self, town: &Town) -> Result<u64> {
        let mut lacking = 0;
        if let Some(price) = town.place.inn.filter(|_| self.campaign.needs_rest()) {
            match self.campaign.currency(&town.currency) >= price {
                true => self.pay(town, price, PartyCommand::rest(None))?,
                false => lacking += price,
            }
        }
        lacking += self.shop(town)?;
        Ok((lacking - self.campaign.currency(&town.currency)).max(0) as u64)
    }

    /// Items first, and then the best pieces that it can afford. Gives the price of what it still wants.
    pub fn shop(&mut self, town: &Town) -> Result<i64> {
        let (plan, shop, mut lacking) = (self.plan.clone(), &town.place.shop, 0);
        for (id, &wanted) in &plan.written.stock {
            let Some(&price) = shop.get(id) else {
                continue;
            };
            let missing = (wanted - self.campaign.item(id)).max(0);
            let count = self
                .campaign
                .currency(&town.currency)
                .checked_div(price)
                .map_or(missing, |most| most.min(missing));
            if count > 0 {
                self.pay(
                    town,
                    count * price,
                    PartyCommand::give(Goods::new().items([(id, count)])),
                )?;
            }
            lacking += (missing - count) * price;
        }
        if plan.written.upgrades == Some(false) {
            return Ok(lacking);
        }

        let pieces = &plan.pack().equipment;
        let on_sale = Vec::from_iter(
            shop.keys()
                .map(String::as_str)
                .filter(|&id| pieces.contains_key(id)),
        );
        let place = |own: &Upgrade| {
            (
                own.member.clone(),
                pieces[&own.piece]
                    .slot
                    .clone()
                    .ok_or_else(|| own.piece.clone()),
            )
        };
        let mut served = Vec::new();
        loop {
            let gold = self.campaign.currency(&town.currency);
            let mut upgrades = self.upgrades(&on_sale);
            // Merely filling a slot is not worth paying for.
            upgrades.retain(|own| own.gain[..2] != [0, 0]);
            upgrades.shared_sort_by_key(|own| (std::cmp::Reverse(own.gain), shop[&own.piece]));
            let Some(best) = upgrades
                .iter()
                .find(|own| shop[&own.piece] <= gold && !served.contains(&place(own)))
            else {
                served.clear();
                for wanted in upgrades {
                    if !served.contains(&place(&wanted)) {
                        lacking += shop[&wanted.piece];
                        served.push(place(&wanted));
                    }
                }
                return Ok(lacking);
            };
            self.pay(
                town,
                shop[&best.piece],
                PartyCommand::give(Goods::new().equipment([(&best.piece, 1)])),
            )?;
            self.apply(PartyCommand::equip(&best.member, &best.piece))?;
            served.push(place(best));
            // What it took off may suit another.
            self.gear.forget_bag();
            self.equip_from_bag()?;
        }
    }

    fn pay(&mut self, town: &Town, price: i64, for_what: PartyCommand) -> Result<()> {
        if price > 0 {
            self.apply(PartyCommand::take(
                Goods::new().currencies([(&town.currency, price)]),
            ))?;
        }
        Ok(self.apply(for_what)?)
    }

    /// Money beyond what a party can hold is lost.
    pub fn receive(&mut self, gift: &Goods) -> Result<()> {
        let mut gift = gift.clone();
        for (id, amount) in &mut gift.currencies {
            let most = self.plan.pack().currencies[id]
                .max
                .unwrap_or(affray::limits::STAT.into());
            *amount = (*amount).min(most - self.campaign.currency(id));
        }
        Ok(self.apply(PartyCommand::give(gift))?)
    }

    pub fn equip_from_bag(&mut self) -> Result<()> {
        let count =
            |campaign: &Campaign| Some(spare_pieces(campaign).map(|(_, count)| count).sum::<i64>());
        if self.plan.written.equips == Some(false) || self.gear.spare == count(&self.campaign) {
            return Ok(());
        }
        // Which stats count depends on what is worn, so two pieces might each seem better than the other.
        for _ in 0..self.campaign.max_active() * (1 + spare_pieces(&self.campaign).count()) {
            let bag = self.campaign.clone();
            let upgrades = self.upgrades(&Vec::from_iter(spare_pieces(&bag).map(|(id, _)| id)));
            let Some(best) = upgrades.into_iter().rev().max_by_key(|own| own.gain) else {
                break;
            };
            self.apply(PartyCommand::equip(best.member, best.piece))?;
        }
        self.gear.spare = count(&self.campaign);
        Ok(())
    }

    /// Those of these pieces that would do an active member any good.
    fn upgrades(&mut self, pieces: &[&str]) -> Vec<Upgrade> {
        let (campaign, playtest, mut upgrades) =
            (&self.campaign, &self.runner.playtest, Vec::new());
        let try_on = |member: MemberView, piece: &str| {
            let mut after = campaign.clone();
            let give = PartyCommand::give(Goods::new().equipment([(piece, 1)]));
            for command in [PartyCommand::rest(None), give] {
                playtest.apply(&mut after, &command.into()).ok()?;
            }
            let before = after.clone();
            playtest
                .apply(&mut after, &PartyCommand::equip(member.id(), piece).into())
                .ok()?;
            let (before, after) = (before.member(member.id())?, after.member(member.id())?);
            Some(gain(
                self.plan.pack(),
                before.species(),
                [before.equipment(), after.equipment()],
                before.stats(),
                |stat| after.stat(stat),
            ))
        };
        for member in campaign.active_members().filter(|_| !pieces.is_empty()) {
            let outfit = format!(
                "{:?}",
                (
                    member.id(),
                    member.species(),
                    member.level(),
                    member.equipment()
                )
            );
            for &piece in pieces
                .iter()
                .filter(|&piece| member.equipment().iter().all(|own| own != piece))
            {
                let gain = *(self.gear.gains.entry([&outfit, piece].concat()))
                    .or_insert_with(|| try_on(member, piece));
                let gain = gain.filter(|&gain| gain > Gain::default());
                upgrades.extend(gain.map(|gain| Upgrade {
                    member: member.id().into(),
                    piece: piece.into(),
                    gain,
                }));
            }
        }
        upgrades
    }
}
