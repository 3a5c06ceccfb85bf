//! Time as the state machines are told it. It follows tokio's clock, which a test can make virtual.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

/// A moment, as the time since 1970.
pub type Time = Duration;

/// One moment on both clocks. It is a little back, so that no runtime's clock is behind it.
static START: LazyLock<(Instant, Time)> = LazyLock::new(|| {
    let (now, back) = (Instant::now(), Duration::from_secs(5));
    let start = now.checked_sub(back).unwrap_or(now);
    (start, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(now - start))
});

/// The time of day when first asked, and steady from then on, whatever is done to the system's clock.
pub fn now() -> Time {
    of_instant(tokio::time::Instant::now().into_std())
}

pub(crate) fn of_instant(instant: Instant) -> Time {
    START.1 + instant.saturating_duration_since(START.0)
}

pub(crate) fn instant(time: Time) -> Instant {
    START.0 + time.saturating_sub(START.1)
}

/// Lets other tasks run even if the time has passed, and never returns if there is none.
pub(crate) async fn sleep_until(time: Option<Time>) {
    match time {
        Some(time) if time <= now() => tokio::task::yield_now().await,
        Some(time) => tokio::time::sleep_until(instant(time).into()).await,
        None => std::future::pending().await,
    }
}
