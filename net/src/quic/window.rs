//! Room for voice in a connection's congestion window.
//!
//! QUIC sends datagrams before streams, and shrinks one window for the losses of both. Left alone, voice on a lossy
//! line would take the whole of a tiny window from the game. So a connection that carries voice keeps a least window,
//! of which voice may fill only half.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use quinn::Connection;
use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::RttEstimator;

use crate::limits::{VOICE_BURST, VOICE_IN_FLIGHT};

const LEAST_WITH_VOICE: u64 = 2 * (VOICE_IN_FLIGHT + VOICE_BURST) as u64;

pub(super) struct Windows;

struct Window {
    cubic: Box<dyn Controller>,
    /// Its copies share this, for a copy is all that quinn hands out.
    has_voice: Arc<AtomicBool>,
}

pub(super) fn make_room_for_voice(connection: &Connection) {
    if let Ok(window) = connection.congestion_state().into_any().downcast::<Window>() {
        window.has_voice.store(true, Ordering::Relaxed);
    }
}

impl ControllerFactory for Windows {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(Window { cubic: Arc::new(CubicConfig::default()).build(now, mtu), has_voice: Arc::default() })
    }
}

impl Controller for Window {
    fn window(&self) -> u64 {
        self.cubic.window().max(if self.has_voice.load(Ordering::Relaxed) { LEAST_WITH_VOICE } else { 0 })
    }

    fn on_sent(&mut self, now: Instant, bytes: u64, last_packet: u64) {
        self.cubic.on_sent(now, bytes, last_packet);
    }

    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, rtt: &RttEstimator) {
        self.cubic.on_ack(now, sent, bytes, app_limited, rtt);
    }

    fn on_end_acks(&mut self, now: Instant, in_flight: u64, app_limited: bool, largest: Option<u64>) {
        self.cubic.on_end_acks(now, in_flight, app_limited, largest);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.cubic.on_congestion_event(now, sent, is_persistent, lost_bytes);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.cubic.on_mtu_update(mtu);
    }

    fn initial_window(&self) -> u64 {
        self.cubic.initial_window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Window { cubic: self.cubic.clone_box(), has_voice: self.has_voice.clone() })
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
