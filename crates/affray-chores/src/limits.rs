//! The sizes that a household can have. Anything past them is refused with a message.

/// Heroes.
pub(crate) const HEROES: usize = 200;
/// Beasts, and likewise quests and prizes.
pub(crate) const RECORDS: usize = 500;
/// Temples.
pub(crate) const TEMPLES: usize = 20;
/// Floors of a temple, counted from 1.
pub(crate) const FLOORS: i64 = 5;
/// Rooms along one side of a floor, counted from 0.
pub(crate) const FLOOR_SIDE: i64 = 6;
/// Chores on one checklist.
pub(crate) const CHORES: usize = 50;
/// Beasts in one fight.
pub(crate) const BEASTS: usize = 10;
/// Pieces of gear on one hero.
pub(crate) const GEAR: usize = 10;
/// Characters in a name.
pub(crate) const NAME: usize = 80;
/// The largest HP, price or reward.
pub(crate) const AMOUNT: i64 = 1_000_000;
/// The most XP, GP or AP that a hero can hold or owe.
pub(crate) const BALANCE: i64 = 1_000_000_000;
/// The highest level.
pub(crate) const LEVEL: i64 = 99;
/// Minutes for one chore.
pub(crate) const MINUTES: f64 = 240.0;
/// Days for which ended fights, and the ids of requests, are kept.
pub(crate) const KEPT_DAYS: i32 = 7;
/// Minutes without a move after which a fight that began on another day is today's.
pub(crate) const IDLE_MINUTES: i64 = 60;
/// Entries on a page of the ledger.
pub(crate) const PAGE: i64 = 20;
/// Daily backups that are kept.
pub(crate) const DAILY_BACKUPS: usize = 14;
/// Backups that are kept for each other occasion.
pub(crate) const OTHER_BACKUPS: usize = 5;
