//! Reads a script.

use std::collections::VecDeque;

use rummage_model::{PrintedCard, Step, Zone};
use rummage_rules::{ObjectId, PlayerId};

use super::words::{answer, counted, from_ron, is_seat, list, number, thing};
use super::{RealCards, cards};
use crate::format::CARD_LIMIT;
use crate::{Cards, Failure, Hint, Moment, Names, Play, Scenario, Seat, Thing, step_named, zone_named};

pub struct Script {
    pub scenario: Scenario,
    pub format: rummage_rules::Settings,
    pub names: Names,
    pub set_up_answers: Line,
    /// The supplementary decks and the sticker sheets, each from its top.
    pub supplements: Vec<(PlayerId, String)>,
    pub lines: VecDeque<Line>,
    /// The made-up cards, and whether each is to be automatic.
    made: Vec<(PrintedCard, bool)>,
    seats: usize,
}

#[derive(Clone, Default)]
pub struct Line {
    pub text: String,
    /// It does not wait for the stack to empty.
    pub responds: bool,
    pub deed: Deed,
    pub answers: Vec<Hint>,
    /// What no pick may offer.
    pub barred: Vec<Thing>,
    /// No prompt may let the player say no or pick nothing.
    pub is_forced: bool,
    /// When it was first due, and the size of the stack then.
    pub waiting_since: Option<(Moment, usize)>,
}

#[derive(Clone, Default)]
pub enum Deed {
    #[default]
    Nothing,
    Wait {
        turn: Option<u32>,
        step: Step,
    },
    /// Waits for the top of the stack, once that is known.
    Resolve(Option<ObjectId>),
    Play {
        player: PlayerId,
        play: Box<Play>,
    },
    Tool {
        player: PlayerId,
        text: String,
    },
    Concede(PlayerId),
    Attack(Declared),
    Block(Declared),
    Check(String),
}

#[derive(Clone)]
pub struct Declared {
    pub player: PlayerId,
    pub pairs: Vec<(Thing, Option<Thing>)>,
    pub is_legal: bool,
}

pub fn parse(text: &str, real: RealCards) -> Result<Script, Failure> {
    let players = ('A'..='M').map(|seat| Seat { seat: seat.into(), ..Seat::default() }).collect();
    let mut script = Script {
        scenario: Scenario { starting_life: 20, players, ..Scenario::default() },
        format: rummage_rules::Settings::commander(),
        names: Names::default(),
        set_up_answers: Line { text: "the set-up".into(), ..Line::default() },
        supplements: Vec::new(),
        lines: VecDeque::new(),
        made: Vec::new(),
        seats: 2,
    };
    for text in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
        script.add(text).map_err(|why| format!("At the line `{text}`: {why}"))?;
    }
    let Script { scenario, names, supplements, lines, made, seats, .. } = &mut script;
    if !lines.front().is_some_and(|it| matches!(it.deed, Deed::Wait { .. })) {
        lines.push_front(line("at 1 main1")?);
    }

    scenario.players.truncate(*seats);
    scenario.players.iter_mut().try_for_each(|seat| give(seat, "library", "20 Wastes"))?;
    if scenario.cards().map(|it| it.count).fold(0, usize::saturating_add) > CARD_LIMIT {
        return Err(format!("there are more than {CARD_LIMIT} cards"));
    }

    names.seats = scenario.players.iter().map(|it| it.seat.clone()).collect();
    for name in scenario.cards().map(|it| &it.card).chain(supplements.iter().map(|(_, name)| name)) {
        let own = made.iter().find(|(card, _)| card.name == *name || card.faces.iter().any(|face| face.name == *name));
        let card = match own.cloned().or_else(|| Some((cards::stock(name)?, true))) {
            Some((printed, automatic)) => cards::compile(&printed, automatic)?,
            None => real(name)?,
        };
        names.cards.insert(name.clone(), card);
    }
    Ok(script)
}

impl Script {
    fn add(&mut self, text: &str) -> Result<(), Failure> {
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let decks = ["planes: ", "schemes: ", "stickers: ", "attractions: "];
        if let Some(cards) = decks.into_iter().find_map(|deck| rest.strip_prefix(deck)) {
            let owner = seat(first)?;
            self.supplements.extend(list(cards).map(|name| (owner, name.to_owned())));
            return Ok(());
        }
        let owned =
            rest.split_once(": ").filter(|(what, _)| is_seat(first) && (*what == "life" || zone_named(what).is_some()));
        match (first, owned) {
            ("card" | "assisted", _) => self.made.push((cards::printed(rest)?, first == "card")),
            ("back", _) => cards::add_back(&mut self.made.last_mut().ok_or("there is no card above it")?.0, rest)?,
            ("seats", _) => self.seats = number(rest)?,
            ("sides", _) => self.format.sides = from_ron(rest)?,
            ("attack", _) => self.format.attack = Some(from_ron(rest)?),
            ("range", _) => self.format.range = Some(number(rest)?),
            ("coins", _) => self.scenario.coins.extend(list(rest).map(|side| side == "heads")),
            ("dice", _) => self.scenario.dice.extend(list(rest).map(number).collect::<Result<Vec<i32>, _>>()?),
            (_, Some((what, rest))) => {
                let (rest, answers) = rest.split_once(" > ").unwrap_or((rest, ""));
                add_answers(&mut self.set_up_answers, answers)?;
                give(&mut self.scenario.players[seat(first)?.index()], what, rest)?;
            }
            _ => self.lines.push_back(line(text)?),
        }
        Ok(())
    }
}

fn seat(name: &str) -> Result<PlayerId, Failure> {
    if is_seat(name) { Ok(PlayerId(name.as_bytes()[0] - b'A')) } else { Err(format!("`{name}` begins no line")) }
}

/// "2 Forest; Bear (tapped); Hero (commander)"
fn give(seat: &mut Seat, what: &str, text: &str) -> Result<(), Failure> {
    let cards = list(text).map(counted).map(|(count, name)| Cards {
        card: name.split(" (").next().unwrap_or(name).into(),
        count: count.unwrap_or(1),
        tapped: name.contains("(tapped)"),
        commander: name.contains("(commander)"),
        label: None,
    });
    match zone_named(what) {
        Some(Zone::Battlefield) => seat.battlefield.extend(cards),
        Some(Zone::Hand) => seat.hand.extend(cards),
        Some(Zone::Graveyard) => seat.graveyard.extend(cards),
        Some(Zone::Exile) => seat.exile.extend(cards),
        Some(Zone::Command) => seat.command.extend(cards),
        Some(Zone::Outside) => seat.sideboard.extend(cards),
        Some(Zone::Library) => seat.library.extend(cards),
        Some(Zone::Stack) | None => seat.life = Some(number(text)?),
    }
    Ok(())
}

fn add_answers(line: &mut Line, text: &str) -> Result<(), Failure> {
    for item in list(text) {
        match item.strip_prefix('!') {
            Some(barred) => line.barred.push(thing(barred)),
            None if item == "forced" => line.is_forced = true,
            None => line.answers.push(answer(item)?),
        }
    }
    Ok(())
}

fn line(text: &str) -> Result<Line, Failure> {
    let rest = text.trim_start_matches("+ ");
    let (rest, answers) = rest.rsplit_once(" > ").unwrap_or((rest, ""));
    let mut line = Line { text: text.into(), responds: text.starts_with('+'), deed: deed(rest)?, ..Line::default() };
    line.responds |= matches!(line.deed, Deed::Resolve(_));
    add_answers(&mut line, answers)?;
    Ok(line)
}

fn deed(text: &str) -> Result<Deed, Failure> {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    match first {
        "?" => return Ok(Deed::Check(rest.into())),
        "resolve" => return Ok(Deed::Resolve(None)),
        "at" => {
            let (turn, step) = counted(rest);
            let step = step_named(step).ok_or_else(|| format!("there is no step `{step}`"))?;
            return Ok(Deed::Wait { turn: turn.map(|turn| turn as u32), step });
        }
        _ => {}
    }
    let (player, is_legal) = (seat(first)?, !rest.starts_with("can't "));
    let plain = rest.trim_start_matches("can't ").trim_start_matches("can ");
    let (verb, object) = plain.split_once(' ').unwrap_or((plain, ""));
    let declared = |word| {
        let pair = |text: &str| text.split_once(word).map_or((thing(text), None), |(a, b)| (thing(a), Some(thing(b))));
        Declared { player, pairs: list(object).filter(|it| *it != "nothing").map(pair).collect(), is_legal }
    };
    Ok(match verb.trim_end_matches('s') {
        "attack" => Deed::Attack(declared(" at ")),
        "block" => Deed::Block(declared(" on ")),
        "concede" => Deed::Concede(player),
        "tool" => Deed::Tool { player, text: object.into() },
        _ if plain != rest => Deed::Check(text.into()),
        _ => Deed::Play { player, play: Box::new(play(plain)?) },
    })
}

/// "casts Zap by flashback", "plays Forest", "activates Walker: +1", "uses equip of Sword", "taps for G", "turns up"
pub fn play(text: &str) -> Result<Play, Failure> {
    let (verb, object) = text.split_once(' ').unwrap_or((text, ""));
    let cut = |word| object.split_once(word).map_or((object.to_owned(), None), |(a, b)| (a.into(), Some(b.to_owned())));
    Ok(match verb.trim_end_matches('s') {
        "cast" => {
            let is_keyword =
                |(_, keyword): &(String, Option<String>)| !keyword.iter().any(|it| it.contains(char::is_uppercase));
            let (card, keyword) = Some(cut(" by ")).filter(is_keyword).unwrap_or((object.into(), None));
            Play::Cast { card, keyword }
        }
        "play" => Play::Land { card: object.into() },
        "activate" => Play::Activate { card: Some(cut(": ").0), ability: cut(": ").1.unwrap_or_default() },
        "use" => Play::Use { keyword: cut(" of ").0, card: cut(" of ").1 },
        "tap" => Play::TapFor { mana: object.chars().last().ok_or("it names no mana")? },
        "turn" => Play::FaceUp { card: object.strip_prefix("up ").map(str::to_owned) },
        _ => return Err(format!("`{text}` is no play")),
    })
}
