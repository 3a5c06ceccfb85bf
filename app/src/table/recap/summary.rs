//! Sums up a stretch of the log in a few lines for each player.

use std::collections::HashMap;
use std::ops::Range;

use rummage_engine::rules::{Happening, LogKind, LogLine, PlayerId, PlayerSet, Span, View};

use crate::table::log::{Log, words};

/// The most things that one sentence lists, and the most lines on what was done to the reader.
const LISTED: usize = 12;

const VERBS: [(Happening, &str); 8] = [
    (Happening::Land, "Played "),
    (Happening::Cast, "Cast "),
    (Happening::Activation, "Activated "),
    (Happening::Tokens, "Created "),
    (Happening::Entering, "Put onto the battlefield "),
    (Happening::Showing, "Revealed "),
    (Happening::Attack, "Attacked "),
    (Happening::Removal, "Lost "),
];

/// What a player did; for the reader, what was done to them.
pub struct Section {
    pub player: PlayerId,
    pub lines: Vec<LogLine>,
}

/// Lines in the order in which they first came. Each is the latest of its kind, and has their number.
#[derive(Default)]
struct Tally {
    lines: Vec<(LogLine, usize)>,
    places: HashMap<u64, usize>,
}

impl Tally {
    fn add(&mut self, line: LogLine, count: usize) {
        let place = *self.places.entry(line.likeness()).or_insert(self.lines.len());
        match self.lines.get_mut(place) {
            Some(entry) => *entry = (line, entry.1.saturating_add(count)),
            None => self.lines.push((line, count)),
        }
    }
}

pub fn of(log: &Log, places: Range<usize>, view: &View, reader: PlayerId) -> Vec<Section> {
    let mut deeds: HashMap<(PlayerId, Happening), Tally> = HashMap::new();
    let (mut suffered, mut named) = (Tally::default(), PlayerSet::NONE);
    for place in places {
        let line = &log.lines()[place];
        let (about, happening) = (&line.about, line.about.happening);
        if about.befalls(reader) && matches!(happening, Happening::Removal | Happening::Other) {
            suffered.add(log.with_cause(place, reader), 1);
        }
        if let Some(Span::Player(player)) = line.spans.first() {
            named.insert(*player);
            // A table tool, a deal, a copy, life gained: what no sentence sums up is told in full.
            let is_deed = matches!(line.kind, LogKind::Play | LogKind::Combat | LogKind::Tool);
            let is_gain = line.kind == LogKind::Plain && line.life_changed().is_some();
            if happening == Happening::Other && (is_deed || is_gain) {
                deeds.entry((*player, happening)).or_default().add(line.clone(), 1);
            }
        }
        let doers: Vec<PlayerId> = if happening == Happening::Removal {
            about.touches.iter().collect()
        } else {
            about.by.into_iter().collect()
        };
        for doer in doers {
            let tally = deeds.entry((doer, happening)).or_default();
            things(line).into_iter().for_each(|(spans, count)| tally.add(LogLine::new(LogKind::Plain, spans), count));
        }
    }
    let mut sections = Vec::new();
    if !suffered.lines.is_empty() {
        sections.push(Section { player: reader, lines: in_full(suffered) });
    }
    let others = view.players.iter().cycle().skip(reader.index() + 1).take(view.players.len().saturating_sub(1));
    for player in others.filter(|player| named.contains(player.id)) {
        let sentence = |(happening, verb): (Happening, &str)| sentence(verb, deeds.get(&(player.id, happening))?);
        let mut lines: Vec<LogLine> = VERBS.into_iter().filter_map(sentence).collect();
        lines.extend(deeds.remove(&(player.id, Happening::Other)).into_iter().flat_map(in_full));
        lines.extend(player.lost.map(|loss| plain(LogKind::Harm, format!("Out: {}.", loss.words()))));
        if lines.is_empty() {
            lines.push(plain(LogKind::Plain, "Played nothing.".to_owned()));
        }
        sections.push(Section { player: player.id, lines });
    }
    sections
}

fn plain(kind: LogKind, text: String) -> LogLine {
    LogLine::new(kind, vec![Span::Text(text)])
}

/// What a line adds to its sentence, each with how many there are.
fn things(line: &LogLine) -> Vec<(Vec<Span>, usize)> {
    match line.about.happening {
        // All that follows the player and the verb.
        Happening::Cast | Happening::Activation | Happening::Attack => {
            Vec::from_iter(line.spans.get(2..).filter(|rest| !rest.is_empty()).map(|rest| (words::unstopped(rest), 1)))
        }
        Happening::Land | Happening::Tokens | Happening::Entering | Happening::Showing | Happening::Removal => {
            let how = (line.about.happening == Happening::Removal && line.kind == LogKind::Play)
                .then(|| Span::Text(" (countered)".to_owned()));
            line.cards()
                .map(|(face, count)| (std::iter::once(Span::Card(face.clone())).chain(how.clone()).collect(), count))
                .collect()
        }
        Happening::Trigger | Happening::Resolution | Happening::Block | Happening::Other => Vec::new(),
    }
}

/// Names have commas in them, so semicolons part the things.
fn sentence(verb: &str, tally: &Tally) -> Option<LogLine> {
    let mut spans = Vec::new();
    for (thing, count) in tally.lines.iter().take(LISTED) {
        spans.push(Span::Text(if spans.is_empty() { verb } else { "; " }.to_owned()));
        spans.extend(thing.spans.iter().cloned());
        spans.extend((*count > 1).then(|| Span::Text(format!(" ×{count}"))));
    }
    let more = tally.lines.len().saturating_sub(LISTED);
    spans.first()?;
    spans.push(Span::Text(if more > 0 { format!("; and {more} more.") } else { ".".to_owned() }));
    Some(LogLine::new(LogKind::Plain, spans))
}

/// Where not all fit, what the reader has lost comes before the rest.
fn in_full(mut tally: Tally) -> Vec<LogLine> {
    let more = tally.lines.len().saturating_sub(LISTED);
    if more > 0 {
        tally.lines.sort_by_key(|(line, _)| line.about.happening != Happening::Removal);
    }
    let lines = tally.lines.iter().take(LISTED).map(|(line, times)| words::repeated(line, *times));
    lines.chain((more > 0).then(|| plain(LogKind::Plain, format!("The log has {more} more.")))).collect()
}
