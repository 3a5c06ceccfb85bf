//! A line as it is said to one of the players: "You draw", "your Forest".

use super::{LogLine, Span};
use crate::PlayerId;

impl LogLine {
    /// The words of each span. The reader is called "you", and the verb agrees.
    pub fn words_for(&self, reader: Option<PlayerId>, player_name: impl Fn(PlayerId) -> String) -> Vec<String> {
        let plain = |span: &Span| match span {
            Span::Text(text) => text.clone(),
            Span::Player(player) => player_name(*player),
            Span::Card(face) => face.name.to_string(),
        };
        let mut words: Vec<String> = self.spans.iter().map(plain).collect();
        for (place, span) in self.spans.iter().enumerate() {
            if !matches!(span, Span::Player(player) if Some(*player) == reader) {
                continue;
            }
            let before = place.checked_sub(1).map_or("", |before| words[before].as_str());
            let is_first = place == 0 || before.ends_with("· ");
            let is_subject = place == 0 || before.ends_with(": ") || before.ends_with("; ");
            words[place] = if is_first { "You" } else { "you" }.to_owned();
            let Some(Span::Text(after)) = self.spans.get(place + 1) else { continue };
            if let Some(rest) = after.strip_prefix("'s") {
                words[place].push('r');
                words[place + 1] = rest.to_owned();
            } else if is_subject {
                words[place + 1] = said_of_you(after);
            }
        }
        words
    }

    pub fn told_to(&self, reader: Option<PlayerId>, player_name: impl Fn(PlayerId) -> String) -> String {
        self.words_for(reader, player_name).concat()
    }
}

/// What follows a subject: " takes their seat back" becomes " take your seat back". A quotation stays as it is.
fn said_of_you(text: &str) -> String {
    if !text.starts_with(' ') || text.starts_with(" and ") {
        return text.to_owned();
    }
    let (own, quoted) = text.split_at(text.find(['"', '“', ':', '(']).unwrap_or(text.len()));
    let words: Vec<&str> = own.split(' ').collect();
    let changed = words.iter().enumerate().map(|(place, word)| match (place, *word) {
        (1, _) => plain_verb(word),
        // "searches and finds", "conceded and is out"
        (_, word) if (place == 3 || word == "is") && words[place - 1] == "and" => plain_verb(word),
        (_, "their") => "your".to_owned(),
        _ => (*word).to_owned(),
    });
    changed.collect::<Vec<_>>().join(" ") + quoted
}

fn plain_verb(word: &str) -> String {
    let (verb, stop) = word.split_at(word.trim_end_matches(['.', ',', ';']).len());
    let plain = match verb {
        "is" => "are".to_owned(),
        "has" => "have".to_owned(),
        _ if let Some(stem) = verb.strip_suffix("ies").filter(|stem| stem.len() > 1) => format!("{stem}y"),
        _ if ["ches", "shes", "sses", "oes"].iter().any(|end| verb.ends_with(end)) => verb[..verb.len() - 2].to_owned(),
        _ => verb.strip_suffix('s').unwrap_or(verb).to_owned(),
    };
    plain + stop
}
