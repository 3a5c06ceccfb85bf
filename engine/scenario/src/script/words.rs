//! The small parts of a script: objects, counts, answers and tools.

use std::str::FromStr;

use rummage_model::{Color, Zone};
use rummage_rules::{Entity, Game, Prompt, Tool};

use crate::{Board, Failure, Hint, Thing};

pub fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|item| !item.is_empty())
}

pub fn is_seat(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'M'])
}

pub fn number<T: FromStr>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|_| format!("`{text}` is no fit number"))
}

pub fn from_ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Failure> {
    ron::from_str(text).map_err(|error| format!("{text}: {error}"))
}

/// "3 Forest"
pub fn counted(text: &str) -> (Option<usize>, &str) {
    match text.split_once(' ').map(|(count, rest)| (count.parse(), rest)) {
        Some((Ok(count), rest)) => (Some(count), rest),
        _ => (None, text),
    }
}

/// "B", "Bear", "B's Bear", "Bear#2", "Elf token", "copy of Bear", "face-down", "@Bear" (an ability on the stack)
pub fn thing(text: &str) -> Thing {
    let own = |text: &str| Some(text.to_owned());
    if let Some((seat, rest)) = text.split_once("'s ").filter(|(seat, _)| is_seat(seat)) {
        Thing { controller: own(seat), ..thing(rest) }
    } else if let Some((rest, nth)) = text.split_once('#') {
        Thing { nth: nth.parse().ok(), ..thing(rest) }
    } else if let Some(rest) = text.strip_prefix("copy of ") {
        Thing { copy: Some(true), ..thing(rest) }
    } else if let Some(name) = text.strip_suffix(" token") {
        Thing { token: own(name), ..Thing::default() }
    } else if let Some(name) = text.strip_prefix('@') {
        Thing { ability_of: own(name), ..Thing::default() }
    } else if text == "face-down" {
        Thing { face_down: Some(true), ..Thing::default() }
    } else if is_seat(text) {
        Thing { player: own(text), ..Thing::default() }
    } else {
        Thing { name: own(text), ..Thing::default() }
    }
}

pub fn color(word: &str) -> Option<char> {
    let color = Color::ALL.into_iter().find(|color| color.name() == word);
    color.map(Color::letter).or((word == "colorless").then_some('C'))
}

pub fn answer(text: &str) -> Result<Hint, Failure> {
    Ok(match (text, text.split_once(' ')) {
        ("yes" | "no", _) => Hint::Yes(text == "yes"),
        ("none", _) => Hint::None(true),
        ("alternative" | "usual", _) => Hint::AlternativeCost(text == "alternative"),
        (_, Some(("mode", mode))) => Hint::Mode(number(mode)?),
        (_, Some(("by", keyword))) => Hint::Keyword(keyword.into()),
        _ if text.starts_with('@') => Hint::AbilityOf(text[1..].into()),
        _ if text.starts_with('\'') => Hint::Word(text.trim_matches('\'').into()),
        _ => (text.parse().ok().map(Hint::Number).or(color(text).map(Hint::Color)))
            .unwrap_or_else(|| Hint::Pick(thing(text))),
    })
}

/// All that a person would be told with the prompt, a line each: "Bear: It is tapped.", "Bear against B: ...".
pub fn told_with(game: &Game, prompt: &Prompt) -> Vec<String> {
    let seen = game.seen_by(Some(prompt.player), Some(prompt));
    let name = |entity: &Entity| match *entity {
        Entity::Player(player) => seen.name(player),
        Entity::Object(id) => game.inspect(id).name(),
    };
    let wording = seen.wording(prompt);
    let mut lines = vec![wording.question.replace('\n', " "), wording.note];
    for reason in &wording.why_not.0 {
        let against = reason.against.iter().map(|whom| format!(" against {}", name(whom)));
        for against in against.chain(reason.against.is_empty().then(String::new)) {
            lines.extend(reason.subjects.iter().map(|it| format!("{}{against}: {}", name(it), reason.words)));
        }
    }
    lines.into_iter().chain(wording.items).collect()
}

/// A [`Tool`] in RON, with `<Bear>` for an object's id and `<B>` for a player's.
pub fn tool(board: Board, text: &str) -> Result<Tool, Failure> {
    let id = |name: &str| match board.names.seat(name) {
        Ok(seat) => Ok(u32::from(seat.0)),
        Err(_) => {
            let mut zones = [Zone::Battlefield, Zone::Stack].into_iter().chain(Zone::ALL);
            let found = zones.find_map(|zone| board.find(zone, &thing(name)).pop());
            found.map(|id| id.0).ok_or_else(|| format!("there is no {name}"))
        }
    };
    let parts = text.split(['<', '>']).enumerate();
    let text: Result<String, Failure> =
        parts.map(|(at, part)| Ok(if at % 2 == 0 { part.to_owned() } else { format!("({})", id(part)?) })).collect();
    from_ron(&text?)
}
