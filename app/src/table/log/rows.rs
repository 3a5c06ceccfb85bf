//! Which lines of the log are shown, and in what rows.

use std::collections::HashMap;

use rummage_engine::rules::{Happening, LogKind, LogLine, PlayerId, Span};

use super::fold::{Content, Item};
use super::{Log, words};
use crate::table::scene::Scene;
use crate::ui::words::counted;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Mine,
    Plays,
    Combat,
    Harm,
}

impl Filter {
    pub const NAMED: [(Filter, &str); 5] = [
        (Filter::All, "All"),
        (Filter::Mine, "About me"),
        (Filter::Plays, "Plays"),
        (Filter::Combat, "Combat"),
        (Filter::Harm, "Harm"),
    ];

    fn passes(self, line: &LogLine, me: Option<PlayerId>) -> bool {
        let about = &line.about;
        match self {
            Filter::All => true,
            Filter::Mine => me.is_some_and(|me| about.touches.contains(me) || line.spans.contains(&Span::Player(me))),
            Filter::Plays => line.kind == LogKind::Play && about.happening != Happening::Trigger,
            Filter::Combat => line.kind == LogKind::Combat || (line.kind == LogKind::Harm && about.cause.is_none()),
            Filter::Harm => line.kind == LogKind::Harm || about.happening == Happening::Removal,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Row {
    Heading {
        place: usize,
        is_open: bool,
    },
    /// `depth` counts the repeated blocks that it is in.
    Line {
        place: usize,
        depth: usize,
        times: usize,
    },
    /// It stands above a repeated block.
    Repeat {
        depth: usize,
        times: usize,
    },
}

impl Row {
    pub fn line(self, log: &Log) -> LogLine {
        match self {
            Row::Heading { place, .. } | Row::Line { place, times: 1, .. } => log.lines[place].clone(),
            Row::Line { place, times, .. } => words::repeated(&log.lines[place], times),
            Row::Repeat { times, .. } => {
                LogLine::new(LogKind::Chance, vec![Span::Text(format!("{}:", counted(times, "time")))])
            }
        }
    }

    /// How many steps it is set in: one for each block, and one under the spell or ability that does it.
    pub fn indent(self, log: &Log) -> usize {
        match self {
            Row::Heading { .. } => 0,
            Row::Repeat { depth, .. } => depth,
            Row::Line { place, depth, .. } => {
                let about = &log.lines[place].about;
                depth + usize::from(about.cause.is_some() && about.happening != Happening::Resolution)
            }
        }
    }
}

/// What the player has asked to see.
#[derive(Default)]
pub struct Selection {
    pub filter: Filter,
    pub search: String,
    /// The turns that they have opened or closed, by the place of their headings.
    pub opened: HashMap<usize, bool>,
    /// Whether each line that has been tried has the words searched for.
    found: HashMap<usize, bool>,
}

impl Selection {
    pub fn forget_found(&mut self) {
        self.found.clear();
    }

    /// The last `most` rows, or a few more. Unless `all_open`, the turns before the last round are only headings.
    pub fn rows(&mut self, log: &Log, scene: &Scene, most: usize, all_open: bool) -> Vec<Row> {
        let is_narrowed = self.filter != Filter::All || !self.search.trim().is_empty();
        let mut rows = Vec::new();
        for (age, turn) in log.turns.iter().rev().enumerate() {
            if rows.len() >= most {
                break;
            }
            let (has_heading, before) = (log.lines[turn.start].kind == LogKind::Turn, rows.len());
            let usual = is_narrowed || age <= scene.view.players.len();
            let is_open = all_open || !has_heading || self.opened.get(&turn.start).copied().unwrap_or(usual);
            if is_open {
                self.add(log, scene, &turn.items, 0, most, &mut rows);
            }
            if has_heading && (rows.len() > before || !is_narrowed || !is_open) {
                rows.push(Row::Heading { place: turn.start, is_open });
            }
        }
        rows.reverse();
        rows
    }

    /// From the last to the first.
    fn add(&mut self, log: &Log, scene: &Scene, items: &[Item], depth: usize, most: usize, rows: &mut Vec<Row>) {
        for item in items.iter().rev() {
            let (place, times) = match &item.content {
                _ if rows.len() >= most && depth == 0 => return,
                Content::Line(place) => (*place, 1),
                Content::Repeat(times, block) if let [Item { content: Content::Line(place), .. }] = &block[..] => {
                    (*place, *times)
                }
                Content::Repeat(times, block) => {
                    let before = rows.len();
                    self.add(log, scene, block, depth + 1, most, rows);
                    rows.extend((rows.len() > before).then_some(Row::Repeat { depth, times: *times }));
                    continue;
                }
            };
            if self.wants(&log.lines[place], place, scene) {
                rows.push(Row::Line { place, depth, times });
            }
        }
    }

    fn wants(&mut self, line: &LogLine, place: usize, scene: &Scene) -> bool {
        let has_words = || {
            let text = words::text(scene, line).to_lowercase();
            self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
        };
        self.filter.passes(line, scene.view.seat)
            && (self.search.trim().is_empty() || *self.found.entry(place).or_insert_with(has_words))
    }
}
