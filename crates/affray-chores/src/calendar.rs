//! Days and weeks, in the household's time zone.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use jiff::{Timestamp, ToSpan};

use crate::error::{Error, Result};
use crate::model::{Repeat, Settings};

/// The furthest that a change of time zone, summer time or a corrected clock can put the date back.
const LONGEST_STEP_BACK: i32 = 2;

/// A day that has turned does not turn back, unless it lies so far ahead that the clock must have been wrong.
pub(crate) fn today(now: Timestamp, settings: &Settings, latest: Option<Date>) -> Result<Date> {
    let local = now
        .in_tz(&settings.time_zone)
        .map_err(Error::storage)?
        .date();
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
