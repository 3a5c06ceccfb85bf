//! Has bots play the decks of `../shared`, and prints each distinct wording of a prompt, to be read.
//!
//! `cargo run --release -p rummage-tests --example prompts -- GAMES`. A line has a count, the wording and one card that
//! asked it. The card that asks is written `~`, any other CARD, a player PLAYER, a number N and mana {M}.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::error::Error;

use rummage_engine::bot::{Bot, Level};
use rummage_engine::catalog::find_deck;
use rummage_engine::rules::{Answer, Game, Host, Item, Payment, PlayerId, Prompt, Purpose, Seen, Shape, Stop, Wording};
use rummage_engine::{HouseRules, Seat, Setup};
use rummage_tests::{all_cards, on_a_deep_stack, shared};

type Done = Result<(), Box<dyn Error + Send + Sync>>;

const NAMES: [&str; 4] = ["Ana", "Ben", "Cleo", "Dev"];
const MAX_TURNS: u32 = 60;
/// A game that has come to a loop asks nothing new.
const MAX_DECISIONS: u32 = 5_000;

fn main() -> Done {
    let games: usize = std::env::args().nth(1).map_or(Ok(1_000), |games| games.parse())?;
    on_a_deep_stack(|| gather(games))
}

fn gather(games: usize) -> Done {
    let mut files = Vec::new();
    for folder in ["decks/community", "decks/precon"] {
        files.extend(shared().join(folder).read_dir()?.flatten().map(|file| file.path()));
    }
    files.sort();
    let mut reader = Reader::default();
    for number in 0..games {
        let mut seats = Vec::new();
        for (seat, name) in NAMES.into_iter().enumerate() {
            // Each round of the decks seats them differently.
            let file = &files[(number + seat * (number / files.len() + 107)) % files.len()];
            seats.push(Seat::new(name.to_owned(), find_deck(file, all_cards())?.for_game(all_cards())?, None));
        }
        let rules = HouseRules { max_turns: Some(MAX_TURNS), table_tools: false, ..HouseRules::default() };
        let seed = number as u64;
        let mut game = Setup { seats, rules, seed: seed.into() }.game()?;
        // A random bot goes where a sensible one never would.
        let level = |seat: PlayerId| if seat.index() == number % NAMES.len() { Level::Random } else { Level::Normal };
        reader.bots = game.seat_ids().map(|seat| Bot::new(level(seat), seed, seat)).collect();
        reader.decisions = 0;
        while game.outcome().is_none() && game.advance(&mut reader).is_ok() {}
    }
    for (wording, (count, card)) in reader.counts {
        println!("{count}\t{wording}\t{card}");
    }
    Ok(())
}

#[derive(Default)]
struct Reader {
    bots: Vec<Bot>,
    /// In this game.
    decisions: u32,
    /// Each wording as it was asked, and as it is folded.
    folded: HashMap<String, String>,
    /// How often each folded wording was asked, and the first card that asked it.
    counts: BTreeMap<String, (u64, String)>,
}

impl Host for Reader {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.decisions += 1;
        if self.decisions > MAX_DECISIONS {
            return Err(Stop);
        }
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let card = prompt.source.and_then(|id| seen.object(id)).map(|card| card.face().name.as_str());
        for wording in wordings(seen, prompt) {
            let folded = self.folded.entry(wording).or_insert_with_key(|wording| fold(wording, card, seen));
            self.counts.entry(folded.clone()).or_insert_with(|| (0, card.unwrap_or_default().to_owned())).0 += 1;
        }
        Ok(self.bots[prompt.player.index()].answer(seen, prompt, Default::default).0)
    }

    fn reversed(&mut self, player: PlayerId, _reason: &str) {
        self.bots[player.index()].reversed();
    }

    fn needs_offers(&self, game: &Game, seat: PlayerId) -> bool {
        self.bots[seat.index()].may_respond(game.seen_by(Some(seat), None))
    }

    fn words_prompts(&self) -> bool {
        true
    }
}

/// The question, and the options that are not just a name or a card's own text.
fn wordings(seen: Seen, prompt: &Prompt) -> Vec<String> {
    let is_worded = |item: &Item| matches!(item, Item::Cost(..) | Item::Effect(_));
    match &prompt.shape {
        Shape::YesNo { .. } | Shape::Payment(Payment { costly: true, .. }) => {
            let Wording { question, note, yes, no, .. } = seen.wording(prompt);
            vec![if prompt.purpose == Purpose::Mana { note } else { format!("{question} {note}[{yes} / {no}]") }]
        }
        Shape::Pick(pick) if pick.candidates.iter().any(|it| is_worded(&it.item)) => {
            let Wording { question, items, .. } = seen.wording(prompt);
            items.iter().map(|text| format!("[{text}]")).chain([question]).collect()
        }
        _ => vec![seen.question(prompt)],
    }
}

fn fold(wording: &str, card: Option<&str>, seen: Seen) -> String {
    let mut text = card.map_or_else(|| wording.to_owned(), |card| wording.replace(card, "~"));
    let mut names: Vec<&str> = seen.view().objects().map(|object| object.face.name.as_str()).collect();
    names.sort_by_key(|name| Reverse(name.len()));
    for name in names.into_iter().filter(|name| !name.is_empty()) {
        text = text.replace(name, "CARD");
    }
    let words = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(|piece| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        match word.parse::<u64>() {
            Ok(_) => piece.replace(word, "N"),
            Err(_) if NAMES.contains(&word) => piece.replace(word, "PLAYER"),
            Err(_) => piece.to_owned(),
        }
    });
    let text = words.collect::<String>().replace('\n', " / ");
    let is_mana = |symbol: &str| !["E", "T", "Q", "P", "X"].contains(&symbol);
    let pieces = text.split_inclusive('}').map(|piece| match piece.trim_end_matches('}').rsplit_once('{') {
        Some((before, symbol)) if is_mana(symbol) => format!("{before}{{M}}"),
        _ => piece.to_owned(),
    });
    let mut text: String = pieces.collect();
    while text.contains("{M}{M}") {
        text = text.replace("{M}{M}", "{M}");
    }
    text
}
