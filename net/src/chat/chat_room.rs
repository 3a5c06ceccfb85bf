//! The host's side of chat, which a pod and a lobby share: limits, dice, timers and history.

use std::collections::VecDeque;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Channel, Line, LineKind, Speech};
use crate::limits::{CHAT, CHAT_BYTES, CHAT_HISTORY, Meter};
use crate::{Digest, Key, Time, text};

const DICE: u32 = 100;
const SIDES: u32 = 1_000_000;
const TIMERS: usize = 20;
const LONGEST_TIMER: Duration = Duration::from_secs(24 * 60 * 60);

/// A line, and who may read it.
#[derive(Clone)]
pub(crate) struct Post {
    line: Line,
    /// `None` for everyone.
    readers: Option<Vec<Key>>,
}

impl Post {
    pub fn read_by(&self, reader: Key) -> Option<Line> {
        let mut line =
            self.readers.as_ref().is_none_or(|readers| readers.contains(&reader)).then(|| self.line.clone())?;
        if let Some((speaker, _)) = line.from.as_ref().filter(|_| line.channel == Channel::Whisper(reader)) {
            line.channel = Channel::Whisper(*speaker);
        }
        Some(line)
    }
}

pub(crate) struct Speaker<'a> {
    pub key: Key,
    pub name: &'a str,
    pub meter: &'a mut Meter,
}

pub(crate) struct ChatRoom {
    history: VecDeque<Post>,
    /// Each to be posted at its line's time.
    timers: Vec<Post>,
    rng: ChaCha8Rng,
    number: u64,
}

impl ChatRoom {
    pub fn new(entropy: Digest) -> ChatRoom {
        let rng = ChaCha8Rng::from_seed(Digest::hash("dice", &[&entropy.0]).0);
        ChatRoom { history: VecDeque::new(), timers: Vec::new(), rng, number: 0 }
    }

    /// The error is for the speaker.
    pub fn say(
        &mut self,
        speaker: Speaker,
        (channel, readers): (Channel, Option<Vec<Key>>),
        speech: Speech,
        now: Time,
    ) -> Result<Post, String> {
        if !speaker.meter.take(CHAT, 1, now) {
            return Err("That was not sent: chat takes 5 messages a second.".into());
        }
        let from = Some((speaker.key, speaker.name.to_owned()));
        let post = |time, kind, text| {
            let line = Line { number: 0, time, channel, from: from.clone(), kind, text };
            Post { line, readers: readers.clone() }
        };
        let (kind, text) = match speech {
            Speech::Text(text) => (LineKind::Said, words(&text)?),
            Speech::Emote(text) => (LineKind::Emote, words(&text)?),
            Speech::Roll { dice, sides } => (LineKind::Result, self.roll(dice, sides)?),
            Speech::Flip => {
                (LineKind::Result, format!("flips a coin: {}", ["heads", "tails"][self.rng.random_range(0..2)]))
            }
            Speech::Timer(length) if !(Duration::from_secs(1)..=LONGEST_TIMER).contains(&length) => {
                return Err("A timer runs for between a second and a day.".into());
            }
            Speech::Timer(_) if self.timers.len() >= TIMERS => {
                return Err(format!("{TIMERS} timers are running already."));
            }
            Speech::Timer(length) => {
                let shown = format!("{}:{:02}", length.as_secs() / 60, length.as_secs() % 60);
                self.timers.push(post(now + length, LineKind::Result, format!("set a timer for {shown}: time is up")));
                (LineKind::Result, format!("starts a timer for {shown}"))
            }
        };
        Ok(self.keep(post(now, kind, text)))
    }

    fn roll(&mut self, dice: u32, sides: u32) -> Result<String, String> {
        if !(1..=DICE).contains(&dice) || !(2..=SIDES).contains(&sides) {
            return Err(format!("Roll 1 to {DICE} dice, of 2 to {SIDES} sides."));
        }
        let rolls: Vec<u32> = (0..dice).map(|_| self.rng.random_range(1..=sides)).collect();
        let each = rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(" + ");
        Ok(match dice {
            1 => format!("rolls a d{sides}: {each}"),
            _ => format!("rolls {dice}d{sides}: {each} = {}", rolls.iter().sum::<u32>()),
        })
    }

    pub fn announce(&mut self, text: String, now: Time) -> Post {
        let line = Line { number: 0, time: now, channel: Channel::Table, from: None, kind: LineKind::Notice, text };
        self.keep(Post { line, readers: None })
    }

    fn keep(&mut self, mut post: Post) -> Post {
        // Taken from the time, so that the numbers go on rising after a restart.
        self.number = (self.number + 1).max(post.line.time.as_millis() as u64);
        post.line.number = self.number;
        if self.history.len() == CHAT_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(post.clone());
        post
    }

    pub fn next_wakeup(&self) -> Option<Time> {
        self.timers.iter().map(|post| post.line.time).min()
    }

    /// The timers that have run out.
    pub fn due_timers(&mut self, now: Time) -> Vec<Post> {
        let due: Vec<Post> = self.timers.extract_if(.., |post| post.line.time <= now).collect();
        due.into_iter().map(|post| self.keep(post)).collect()
    }

    /// What this reader has missed since the line of that number.
    pub fn since(&self, heard: u64, reader: Key) -> Vec<Line> {
        self.history.iter().filter(|post| post.line.number > heard).filter_map(|post| post.read_by(reader)).collect()
    }
}

pub(super) fn words(typed: &str) -> Result<String, String> {
    if typed.len() > CHAT_BYTES {
        return Err(format!("That was not sent: it has {} bytes, and a message may have {CHAT_BYTES}.", typed.len()));
    }
    Some(text::plain(typed)).filter(|text| !text.is_empty()).ok_or_else(|| "There is nothing to send.".into())
}
