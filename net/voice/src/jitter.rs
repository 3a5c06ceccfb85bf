//! Puts one speaker's frames in order, and holds them for as long as their arrivals are uneven. Times are in ms.

use std::collections::{BTreeMap, VecDeque};

use crate::{FRAME_MILLIS, Frame};

/// The frames that may wait.
const CAPACITY: usize = 25;
/// How much later than the quickest frame the slowest is waited for: at least, at first, and at most.
const SPREAD: [f32; 3] = [20.0, 40.0, 200.0];
/// What the spread loses with each frame that needed less.
const SPREAD_DECAY: f32 = 0.5;
/// The arrivals that count: so many, and so recent.
const MEMORY: (usize, i64) = (100, 2000);
/// A frame that is this far off the last one's pace is from a speaker who has started again.
const JUMP: i64 = 1000;
/// Playing this far behind what is needed is made up for.
const BEHIND: i64 = 50;
/// With nothing to play for this many frames, the speaker has stopped.
const MOST_MISSES: u32 = 12;

/// What to play for the next 20 ms.
#[derive(Debug, PartialEq)]
pub(crate) enum Playout {
    Play(Vec<u8>),
    /// Two frames in the time of one.
    Hurry(Vec<u8>, Vec<u8>),
    /// The copy that this frame has of the one before it.
    Recover(Vec<u8>),
    Conceal,
}

pub(crate) struct JitterBuffer {
    waiting: BTreeMap<i64, Frame>,
    /// When each frame came, and how long after it was spoken, give or take the difference of the two clocks.
    arrivals: VecDeque<(i64, i64)>,
    spread: f32,
    /// The number of the first frame that is still of use.
    next: i64,
    playing: bool,
    /// Frames concealed in a row.
    pub misses: u32,
}

impl JitterBuffer {
    pub fn new() -> JitterBuffer {
        let (waiting, arrivals, next, playing, misses) = Default::default();
        JitterBuffer { waiting, arrivals, spread: SPREAD[1], next, playing, misses }
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn push(&mut self, frame: Frame, now: i64) {
        let number = i64::from(frame.number);
        let transit = now - number * FRAME_MILLIS;
        if self.arrivals.back().is_some_and(|(_, last)| (transit - last).abs() > JUMP) {
            *self = JitterBuffer::new();
        }
        while self.arrivals.len() >= MEMORY.0 || self.arrivals.front().is_some_and(|(came, _)| now - came > MEMORY.1) {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back((now, transit));
        let slowest = self.transits().max().unwrap_or(transit);
        self.spread = ((slowest - self.quickest()) as f32).max(self.spread - SPREAD_DECAY).clamp(SPREAD[0], SPREAD[2]);
        if number >= self.next {
            self.waiting.insert(number, frame);
        }
        if self.waiting.len() > CAPACITY {
            self.next = self.waiting.pop_first().map_or(self.next, |(dropped, _)| dropped + 1);
        }
    }

    /// `None` while the speaker is silent. Once it has given a cue, ask again in 20 ms.
    pub fn pop(&mut self, now: i64) -> Option<Playout> {
        let first = self.waiting.keys().next().copied();
        if !self.playing {
            self.next = first.filter(|first| self.lateness(*first, now) >= 0)?;
        }
        while first.is_some_and(|first| first > self.next) && self.lateness(self.next, now) >= BEHIND {
            self.next += 1;
        }
        let late = self.lateness(self.next, now);
        let playout = match (self.take(), self.waiting.get(&(self.next + 1))) {
            (Some(opus), _) => match (late >= BEHIND && self.playing).then(|| self.take()).flatten() {
                Some(following) => Playout::Hurry(opus, following),
                None => Playout::Play(opus),
            },
            (None, Some(following)) if late >= 0 => {
                self.next += 1;
                Playout::Recover(following.opus.clone())
            }
            // It is given up once the frame with its copy is overdue too, and a later one shows that it was sent.
            (None, _) => {
                self.next += i64::from(first.is_some() && late >= FRAME_MILLIS);
                Playout::Conceal
            }
        };
        self.misses = if playout == Playout::Conceal { self.misses + 1 } else { 0 };
        self.playing &= self.misses < MOST_MISSES;
        Some(playout)
    }

    fn take(&mut self) -> Option<Vec<u8>> {
        let frame = self.waiting.remove(&self.next)?;
        (self.next, self.playing) = (self.next + 1, !frame.last);
        Some(frame.opus)
    }

    /// How long ago this frame should have come at the latest.
    fn lateness(&self, number: i64, now: i64) -> i64 {
        now - number * FRAME_MILLIS - self.quickest() - self.spread as i64
    }

    fn quickest(&self) -> i64 {
        self.transits().min().unwrap_or_default()
    }

    fn transits(&self) -> impl Iterator<Item = i64> {
        self.arrivals.iter().map(|(_, transit)| *transit)
    }
}
