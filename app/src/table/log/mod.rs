//! The game's log: its lines by turn, with repeats folded.

mod cause;
mod fold;
mod pane;
mod rows;
pub mod words;

use std::ops::Range;

use egui::accesskit::Live;
use egui::{Rect, Ui, Vec2};
use rummage_engine::rules::{Happening, LogKind, LogLine, PlayerId, Span};

pub use self::pane::LogPane;
use super::parts;
use super::scene::Scene;

/// The most lines that a screen reader is told of at once.
const ANNOUNCED: usize = 6;

#[derive(Default)]
pub struct Log {
    lines: Vec<LogLine>,
    turns: Vec<Turn>,
    /// How many lines came last.
    news: usize,
    /// How often lines have been taken back or sent again.
    rewrites: u64,
}

/// Its first line is its heading, except before the first turn.
struct Turn {
    start: usize,
    items: Vec<fold::Item>,
    /// Whether its own player has played anything or attacked.
    has_play: bool,
}

impl Log {
    pub fn replace_from(&mut self, start: usize, lines: Vec<LogLine>) {
        self.news = if lines.is_empty() { self.news } else { lines.len() };
        let mut sorted = self.lines.len();
        if start < sorted {
            self.turns.retain(|turn| turn.start < start);
            sorted = self.turns.pop().map_or(0, |turn| turn.start);
            self.lines.truncate(start);
            self.rewrites += 1;
        }
        self.lines.extend(lines);
        (sorted..self.lines.len()).for_each(|place| self.add_to_turn(place));
    }

    fn add_to_turn(&mut self, place: usize) {
        let line = &self.lines[place];
        if line.kind == LogKind::Turn || self.turns.is_empty() {
            self.turns.push(Turn { start: place, items: Vec::new(), has_play: false });
        }
        let Some(turn) = self.turns.last_mut().filter(|_| line.kind != LogKind::Turn) else { return };
        let is_play = matches!(
            line.about.happening,
            Happening::Land | Happening::Cast | Happening::Activation | Happening::Attack
        );
        turn.has_play |= is_play && line.about.by.is_some_and(|by| is_turn_of(&self.lines[turn.start], by));
        // What resolves straight after it was played goes under that line.
        let follows_its_play =
            place.checked_sub(1).is_some_and(|before| self.lines[before].about.played == line.about.cause);
        if !(only_resolves(line) && follows_its_play) {
            fold::push(&mut turn.items, place, line.likeness());
        }
    }

    pub fn lines(&self) -> &[LogLine] {
        &self.lines
    }

    /// It changes whenever the lines do.
    fn edition(&self) -> (u64, usize) {
        (self.rewrites, self.lines.len())
    }

    /// The lines after this player's last turn and before their present one, with a number that changes when those
    /// are rewritten.
    pub fn since_turn_of(&self, player: PlayerId) -> (Range<usize>, u64) {
        let is_theirs = |turn: &Turn| is_turn_of(&self.lines[turn.start], player);
        let present = self.turns.last().filter(|turn| is_theirs(turn));
        let end = present.map_or(self.lines.len(), |turn| turn.start);
        let others = self.turns.iter().rev().skip(usize::from(present.is_some())).take_while(|turn| !is_theirs(turn));
        let first = others.filter(|turn| self.lines[turn.start].kind == LogKind::Turn).last();
        (first.map_or(end, |turn| turn.start)..end, self.rewrites)
    }

    /// Whether it is this player's turn, and they have yet to play anything.
    pub fn is_turn_beginning(&self, player: PlayerId) -> bool {
        self.turns.last().is_some_and(|turn| !turn.has_play && is_turn_of(&self.lines[turn.start], player))
    }

    /// The last lines, in words for a screen reader.
    pub fn last(&self, scene: &Scene, count: usize) -> String {
        let lines = &self.lines[self.lines.len().saturating_sub(count)..];
        let sentences = lines.iter().map(|line| format!("{}.", words::spoken(scene, line).trim_end_matches('.')));
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// Screen readers speak the newest lines, whether the log is in sight or not.
    pub fn announce(&self, ui: &Ui, scene: &Scene, at: Rect) {
        let news = format!("Just now: {}", self.last(scene, self.news.min(ANNOUNCED)));
        let response = parts::label(ui, Rect::from_min_size(at.min, Vec2::ZERO), "news", &news);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
    }
}

fn is_turn_of(heading: &LogLine, player: PlayerId) -> bool {
    heading.kind == LogKind::Turn && heading.spans.iter().any(|span| matches!(span, Span::Player(it) if *it == player))
}

/// Whether it tells of a resolution, and not why there is none.
pub fn only_resolves(line: &LogLine) -> bool {
    line.about.happening == Happening::Resolution
        && matches!(line.spans.last(), Some(Span::Text(text)) if text.ends_with(" resolves."))
}
