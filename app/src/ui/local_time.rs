//! Dates and times in this machine's time zone.

use chrono::{DateTime, Local};

/// `25 Dec 2026, 14:05`
pub fn date(unix_seconds: u64) -> String {
    let time = i64::try_from(unix_seconds).ok().and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    time.map_or_else(String::new, |time| time.with_timezone(&Local).format("%-d %b %Y, %H:%M").to_string())
}

/// How many minutes the clocks here are ahead of UTC.
pub fn offset_minutes() -> i32 {
    Local::now().offset().local_minus_utc() / 60
}
