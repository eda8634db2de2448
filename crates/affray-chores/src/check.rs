//! What may be kept. The same checks hold for a form and for an imported file.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::model::{Beast, Entry, Hero, Id, Prize, Profile, Quest, Reward, Room, Settings, Temple};
use crate::store::{Record, Store};
use crate::{calendar, limits};

const ANY_AMOUNT: RangeInclusive<i64> = 0..=limits::AMOUNT;
pub(crate) const SOME_AMOUNT: RangeInclusive<i64> = 1..=limits::AMOUNT;
const ANY_BALANCE: RangeInclusive<i64> = -limits::BALANCE..=limits::BALANCE;
const PERCENT: RangeInclusive<i64> = 0..=100;

pub(crate) trait Checked {
    /// Also takes the spaces off its names.
    fn check(&mut self, store: Store) -> Result;
}

pub(crate) fn within<N: PartialOrd + Display>(
    field: &str,
    value: N,
    range: RangeInclusive<N>,
) -> Result {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(Error::invalid(
            field,
            format!(
                "{value} is out of range; use {} to {}",
                range.start(),
                range.end()
            ),
        )),
    }
}

pub(crate) fn at_most(field: &str, count: usize, most: usize) -> Result {
    match count <= most {
        true => Ok(()),
        false => Err(Error::invalid(
            field,
            format!("{count} are too many; the limit is {most}"),
        )),
    }
}

fn name(text: &mut String) -> Result {
    *text = text.trim().to_owned();
    let cause = match text.chars().count() {
        0 => "it needs a name".into(),
        length if length > limits::NAME => format!(
            "a name may have {} characters, and this has {length}",
            limits::NAME
        ),
        _ if text.contains(char::is_control) => "a name must be one line of text".into(),
        _ => return Ok(()),
    };
    Err(Error::invalid("name", cause))
}

/// The name of a drawing. The pages know which there are, and make do with any.
pub(crate) fn slug(field: &str, text: &str) -> Result {
    match (1..=30).contains(&text.len())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    {
        true => Ok(()),
        false => Err(Error::invalid(field, "use one word of small letters")),
    }
}

fn minutes(field: &str, value: Option<f64>) -> Result {
    value.map_or(Ok(()), |value| within(field, value, 0.1..=limits::MINUTES))
}

fn each<T>(
    field: &str,
    items: &mut [T],
    most: usize,
    mut check: impl FnMut(&mut T) -> Result,
) -> Result {
    at_most(field, items.len(), most)?;
    items.iter_mut().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|error| error.within(format!("{field}.{index}")))
    })
}

pub(crate) fn all_exist<R: Record>(field: &str, ids: &[Id], most: usize, store: Store) -> Result {
    at_most(field, ids.len(), most)?;
    for (index, &id) in ids.iter().enumerate() {
        exists::<R>(&format!("{field}.{index}"), id, store)?;
    }
    Ok(())
}

pub(crate) fn exists<R: Record>(field: &str, id: Id, store: Store) -> Result {
    let missing = || Error::invalid(field, format!("there is no {} number {id}", R::NOUN));
    store.has::<R>(id)?.then_some(()).ok_or_else(missing)
}

fn amounts(reward: Reward, range: &RangeInclusive<i64>) -> Result {
    let Reward { xp, gp, ap } = reward;
    [("reward.xp", xp), ("reward.gp", gp), ("reward.ap", ap)]
        .into_iter()
        .try_for_each(|(field, value)| within(field, value, range.clone()))
}

pub(crate) fn reward(reward: Option<Reward>) -> Result {
    reward.map_or(Ok(()), |reward| amounts(reward, &ANY_AMOUNT))
}

/// Checks each of these fields against its range.
macro_rules! ranges {
    ($record:ident: $($field:ident in $range:expr),* $(,)?) => {
        $(within(stringify!($field), $record.$field, $range)?;)*
    };
}

impl Checked for Settings {
    fn check(&mut self, _: Store) -> Result {
        name(&mut self.name)?;
        let zone = calendar::time_zone(self.time_zone.trim())
            .ok()
            .and_then(|zone| zone.iana_name().map(String::from));
        self.time_zone = zone.ok_or_else(|| {
            Error::invalid(
                "time_zone",
                "this is no time zone; use a name such as Europe/Lisbon",
            )
        })?;
        ranges!(self:
            first_weekday in 1..=7, strike_percent in PERCENT, boss_strike_percent in PERCENT, defend_percent in PERCENT,
            defend_seconds in 0..=60, parting_percent in 0..=1000, softened_percent in PERCENT,
            xp_percent in 0..=1000, gp_percent in 0..=1000, ap_percent in 0..=1000,
            free_ap_per_beast in ANY_AMOUNT, free_ap_per_day in ANY_AMOUNT, hospital_bill in ANY_AMOUNT,
            heal_price in ANY_AMOUNT, bench_minutes in 1..=10_080, base_hp in SOME_AMOUNT, hp_per_level in 0..=10_000,
            xp_per_level in SOME_AMOUNT,
        );
        minutes("minutes_per_chore", Some(self.minutes_per_chore))
    }
}

impl Checked for Profile {
    fn check(&mut self, _: Store) -> Result {
        name(&mut self.name)?;
        ranges!(self: hue in 0..=359, agility in PERCENT);
        each("gear", &mut self.gear, limits::GEAR, |gear| {
            ranges!(gear: dodge in PERCENT, max_hp in 0..=10_000);
            name(&mut gear.name)
        })
    }
}

impl Checked for Hero {
    fn check(&mut self, store: Store) -> Result {
        ranges!(self:
            xp in 0..=limits::BALANCE, gp in ANY_BALANCE, ap in ANY_BALANCE, wounds in 0..=limits::BALANCE,
            mp_spent in ANY_AMOUNT, owed_misses in ANY_AMOUNT, bill in ANY_AMOUNT,
        );
        self.profile
            .check(store)
            .map_err(|error| error.within("profile"))
    }
}

impl Checked for Beast {
    fn check(&mut self, _: Store) -> Result {
        name(&mut self.name)?;
        slug("look", &self.look)?;
        slug("background", &self.background)?;
        ranges!(self: hue in 0..=359, max_hp in SOME_AMOUNT);
        minutes("minutes_per_chore", self.minutes_per_chore)?;
        if self.chores.is_empty() {
            return Err(Error::invalid("chores", "a beast needs at least one chore"));
        }
        each("chores", &mut self.chores, limits::CHORES, |chore| {
            name(&mut chore.name).and(minutes("minutes", chore.minutes))
        })?;
        reward(self.reward)
    }
}

impl Checked for Quest {
    fn check(&mut self, store: Store) -> Result {
        name(&mut self.name)?;
        if self.beasts.is_empty() {
            return Err(Error::invalid("beasts", "a quest needs at least one beast"));
        }
        all_exist::<Beast>("beasts", &self.beasts, limits::BEASTS, store)?;
        all_exist::<Hero>("heroes", &self.heroes, limits::HEROES, store)?;
        reward(self.reward)
    }
}

impl Checked for Temple {
    fn check(&mut self, store: Store) -> Result {
        name(&mut self.name)?;
        let most = limits::FLOORS * limits::FLOOR_SIDE * limits::FLOOR_SIDE;
        let mut taken = BTreeSet::new();
        each("rooms", &mut self.rooms, most as usize, |room| {
            room.check(store)?;
            match taken.insert(room.place()) {
                true => Ok(()),
                false => Err(Error::invalid("x", "another room is already there")),
            }
        })
    }
}

impl Checked for Room {
    fn check(&mut self, store: Store) -> Result {
        name(&mut self.name)?;
        at_most("id", self.id.len(), limits::NAME)?;
        ranges!(self: floor in 1..=limits::FLOORS, x in 0..=limits::FLOOR_SIDE - 1, y in 0..=limits::FLOOR_SIDE - 1);
        self.background
            .as_ref()
            .map_or(Ok(()), |background| slug("background", background))?;
        all_exist::<Beast>("beasts", &self.beasts, limits::BEASTS, store)?;
        reward(self.reward)
    }
}

impl Checked for Prize {
    fn check(&mut self, _: Store) -> Result {
        name(&mut self.name)?;
        ranges!(self: price in ANY_AMOUNT);
        self.stock
            .map_or(Ok(()), |stock| within("stock", stock, ANY_AMOUNT))
    }
}

impl Checked for Entry {
    fn check(&mut self, store: Store) -> Result {
        exists::<Hero>("hero", self.hero, store)?;
        ranges!(self: bill_paid in ANY_AMOUNT);
        at_most("chores", self.chores.len(), limits::BEASTS * limits::CHORES)?;
        amounts(self.reward, &ANY_BALANCE)
    }
}
