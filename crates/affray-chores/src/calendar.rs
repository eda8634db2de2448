//! Days and weeks, in the household's time zone.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use jiff::civil::Date;
use jiff::tz::{TimeZone, TimeZoneDatabase};
use jiff::{Timestamp, ToSpan};

use crate::error::{Error, Result};
use crate::model::{Repeat, Settings};

/// The furthest that a change of time zone, summer time or a corrected clock can put the date back.
const LONGEST_STEP_BACK: i32 = 2;

/// From the bundled database, since a system's may lack the older names that browsers give, such as `Asia/Calcutta`.
pub(crate) fn time_zone(name: &str) -> std::result::Result<TimeZone, jiff::Error> {
    static ZONES: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);
    ZONES.get(name)
}

/// A day that has turned does not turn back, unless it lies so far ahead that the clock must have been wrong.
pub(crate) fn today(now: Timestamp, settings: &Settings, latest: Option<Date>) -> Result<Date> {
    // A household of format 1 may have stored a name that only its own system has.
    let zone = time_zone(&settings.time_zone).or_else(|_| TimeZone::get(&settings.time_zone));
    let local = zone.map_err(Error::storage)?.to_datetime(now).date();
    Ok(latest
        .filter(|latest| (local..=local.saturating_add(LONGEST_STEP_BACK.days())).contains(latest))
        .unwrap_or(local))
}

/// The days for which something stays done, once it has been done on `day`.
pub(crate) fn period(repeat: Repeat, day: Date, settings: &Settings) -> RangeInclusive<Date> {
    match repeat {
        Repeat::Once => Date::ZERO..=Date::MAX,
        Repeat::Daily => day..=day,
        Repeat::Weekly => {
            let since_first = (i64::from(day.weekday().to_monday_one_offset())
                - settings.first_weekday)
                .rem_euclid(7);
            let first = day.saturating_sub(since_first.days());
            first..=first.saturating_add(6.days())
        }
    }
}

/// 0 when time has gone backwards.
pub(crate) fn milliseconds(from: Timestamp, to: Timestamp) -> i64 {
    (to.as_millisecond() - from.as_millisecond()).max(0)
}
