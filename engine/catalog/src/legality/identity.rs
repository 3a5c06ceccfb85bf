//! Colour identity (CR 903.4, 903.5c, 903.5d), and the commanders that bend it.

use rummage_model::{Card, Color, Colors};

use super::{Problem, rules};
use crate::{Catalog, Deck, Entry};

const FREE: [&str; 2] = ["A deck with this commander can have ", "and your deck can have "];
const SPLASHED: (&str, &str) = ("the color identity of ", " in your deck can include one color of your choice");

/// Which cards a deck's commanders let it take in.
#[derive(Clone, Debug, PartialEq)]
pub struct Allowance {
    identity: Colors,
    /// How many colours are still open to choice.
    unchosen: usize,
    /// Kinds of card that may have any colours, and kinds that may have one more.
    free: Vec<String>,
    splashed: Vec<String>,
}

impl Allowance {
    /// `None` for a deck with no known commander.
    pub fn of(deck: &Deck, catalog: &Catalog) -> Option<Allowance> {
        let leaders: Vec<&Entry> = deck.commanders.iter().filter_map(|card| catalog.find(&card.name)).take(2).collect();
        let printed = leaders.iter().map(|leader| leader.identity()).reduce(Colors::union)?;
        let (identity, _) = check(&leaders, &Vec::from_iter(deck.cards().filter_map(|card| catalog.find(&card.name))));
        let choices: usize = leaders.iter().map(|leader| colors_to_choose(leader)).sum();
        let lines: Vec<String> = leaders.iter().flat_map(|leader| rules::lines(leader.card())).collect();
        let kinds = |openings, closing| between(&lines, openings, closing).into_iter().map(str::to_owned).collect();
        Some(Allowance {
            identity,
            unchosen: choices.saturating_sub(identity.difference(printed).len()),
            free: kinds(&FREE, "."),
            splashed: kinds(&[SPLASHED.0], SPLASHED.1),
        })
    }

    pub fn allows(&self, entry: &Entry) -> bool {
        let is = |kinds: &[String]| kinds.iter().any(|kind| may_be(entry, kind) && is_any(entry.card(), &[kind]));
        let more = entry.identity().difference(self.identity).len();
        more <= self.unchosen || is(&self.free) || more == self.unchosen + 1 && is(&self.splashed)
    }
}

/// Rules most cards out without compiling them: by the last type that the kind names, unless their text can add one.
fn may_be(entry: &Entry, kind: &str) -> bool {
    let named = kind.split(" cards").next().and_then(|types| types.rsplit(' ').next()).unwrap_or_default();
    entry.printed().is_none_or(|printed| {
        printed.faces.iter().any(|face| {
            face.type_line.split(' ').any(|word| word.eq_ignore_ascii_case(named))
                || ["hangeling", "on the battlefield, it"].iter().any(|words| face.text.contains(words))
        })
    })
}

/// With the colours of its basic land types (CR 903.5d).
pub(super) fn of(entry: &Entry) -> Colors {
    let front = &entry.card().front;
    front
        .types
        .subtypes
        .iter()
        .filter_map(|subtype| subtype.basic_land_color())
        .collect::<Colors>()
        .union(entry.identity())
}

/// CR 903.12e: a colourless commander may have the basic lands of one type.
pub(super) fn check_in_brawl(leaders: &[&Entry], mut cards: Vec<&Entry>) -> (Colors, Option<Problem>) {
    let is_basic = |entry: &Entry| rules::is(entry.card(), "basic land");
    let chosen = cards.iter().filter(|entry| is_basic(entry)).map(|entry| of(entry)).find(|colors| !colors.is_empty());
    if leaders.iter().all(|leader| leader.identity().is_empty()) {
        cards.retain(|entry| !is_basic(entry) || Some(of(entry)) != chosen);
    }
    check(leaders, &cards)
}

/// How many colours its player adds before the game (CR 903.4b).
pub(super) fn colors_to_choose(leader: &Entry) -> usize {
    rules::says(leader.card(), "is your commander, choose a color before the game begins").into()
}

/// Every set of at most so many colours, the smaller first.
fn choices(at_most: usize) -> Vec<Colors> {
    let subset = |bits: u8| Color::ALL.into_iter().filter(|color| bits & (1 << *color as u8) != 0).collect();
    let mut all: Vec<Colors> = (0..32).map(subset).filter(|colors: &Colors| colors.len() <= at_most).collect();
    all.sort_by_key(|colors| colors.len());
    all
}

/// The commanders' identity, and the cards outside it. A colour that the player chooses is chosen to fit best.
pub(super) fn check(leaders: &[&Entry], cards: &[&Entry]) -> (Colors, Option<Problem>) {
    let leaders = &leaders[..leaders.len().min(2)];
    let printed = leaders.iter().fold(Colors::NONE, |colors, leader| colors.union(leader.identity()));
    let lines: Vec<String> = leaders.iter().flat_map(|leader| rules::lines(leader.card())).collect();
    let free = between(&lines, &FREE, ".");
    let splashed = between(&lines, &[SPLASHED.0], SPLASHED.1);
    let strays = cards.iter().filter(|entry| !of(entry).is_subset(printed) && !is_any(entry.card(), &free));
    let strays: Vec<(&Entry, bool)> = strays.map(|entry| (*entry, is_any(entry.card(), &splashed))).collect();

    let outside = |identity: Colors, splash: Colors| -> Vec<&Entry> {
        let allowed = |may_splash| if may_splash { identity.union(splash) } else { identity };
        strays.iter().filter(|(entry, may)| !of(entry).is_subset(allowed(*may))).map(|(entry, _)| *entry).collect()
    };
    let chosen = choices(leaders.iter().map(|leader| colors_to_choose(leader)).sum());
    let ways = chosen.iter().flat_map(|chosen| choices(1).into_iter().map(|splash| (printed.union(*chosen), splash)));
    let ways = ways.map(|(identity, splash)| (identity, outside(identity, splash)));
    let (identity, outside) = ways.min_by_key(|(_, outside)| outside.len()).unwrap_or_default();
    let names: Vec<&str> = identity.iter().map(Color::name).collect();
    let names = if names.is_empty() { "colourless".to_owned() } else { names.join(", ") };
    (identity, Problem::listing(&outside, &format!("Outside the commander's colour identity ({names})")))
}

/// The kinds of card that the lines list between one of these openings and the closing.
fn between<'a>(lines: &'a [String], openings: &[&str], closing: &str) -> Vec<&'a str> {
    let rests = lines.iter().flat_map(|line| openings.iter().filter_map(|opening| Some(line.split_once(opening)?.1)));
    rests.filter_map(|rest| rest.split_once(closing)).flat_map(|(kinds, _)| kinds.split(" and ")).collect()
}

/// A kind is like `any basic land cards` or `creature cards with mana value 7 or greater of any color identity`.
fn is_any(card: &Card, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| {
        let kind = kind.trim_start_matches("any ").trim_end_matches(" of any color identity");
        let (types, least) = kind.split_once(" with mana value ").unwrap_or((kind, "0"));
        let least = least.trim_end_matches(" or greater").parse::<u32>();
        rules::is(card, types.trim_end_matches(" cards")) && least.is_ok_and(|least| rules::mana_value(card) >= least)
    })
}
