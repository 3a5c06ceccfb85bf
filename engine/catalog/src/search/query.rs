//! The search syntax: Scryfall's common terms, with negation, `or` and brackets.

use std::cmp::Ordering;
use std::iter::Peekable;

use rummage_model::{Color, Colors};

/// Longer than anything that is typed, and short enough that brackets can't nest too deep.
const MAX_LETTERS: usize = 400;
const COMBINATIONS: &str = "azorius:wu dimir:ub rakdos:br gruul:rg selesnya:gw orzhov:wb izzet:ur golgari:bg boros:rw \
    simic:gu bant:gwu esper:wub grixis:ubr jund:brg naya:rgw abzan:wbg jeskai:urw sultai:bgu mardu:rwb temur:gur";

pub enum Query {
    All(Vec<Query>),
    Any(Vec<Query>),
    Not(Box<Query>),
    /// Words are in lower case.
    Name(String),
    Type(String),
    Text(String),
    Colors(Comparison, Colors),
    Identity(Comparison, Colors),
    ManaValue(Comparison, u32),
    Power(Comparison, u32),
    Toughness(Comparison, u32),
    Is(Trait),
}

#[derive(Clone, Copy)]
pub enum Trait {
    Commander,
    Automatic,
    GameChanger,
    Multicolor,
    Custom,
}

/// The orderings that pass.
#[derive(Clone, Copy)]
pub struct Comparison(&'static [Option<Ordering>]);

const LESS: Option<Ordering> = Some(Ordering::Less);
const EQUAL: Option<Ordering> = Some(Ordering::Equal);
const MORE: Option<Ordering> = Some(Ordering::Greater);
/// The longer signs first. A colon means something else for each term.
const SIGNS: [(&str, Option<Comparison>); 7] = [
    ("<=", Some(Comparison(&[LESS, EQUAL]))),
    (">=", Some(Comparison(&[MORE, EQUAL]))),
    ("!=", Some(Comparison(&[LESS, MORE, None]))),
    ("<", Some(Comparison(&[LESS]))),
    (">", Some(Comparison(&[MORE]))),
    ("=", Some(Comparison(&[EQUAL]))),
    (":", None),
];

impl Comparison {
    pub fn of_numbers(self, has: Option<u32>, wanted: u32) -> bool {
        has.is_some_and(|has| self.0.contains(&Some(has.cmp(&wanted))))
    }

    pub fn of_colors(self, has: Colors, wanted: Colors) -> bool {
        self.0.contains(&match (has.difference(wanted).is_empty(), wanted.difference(has).is_empty()) {
            (true, true) => EQUAL,
            (true, false) => LESS,
            (false, true) => MORE,
            (false, false) => None,
        })
    }
}

/// With the number of its first letter, from 1.
type Token = (usize, String);
type Tokens = Peekable<std::vec::IntoIter<Token>>;

fn at(letter: usize, trouble: impl std::fmt::Display) -> String {
    format!("At letter {letter}: {trouble}.")
}

/// Quotes keep spaces and brackets in a token, and stay in it.
fn tokens(typed: &str) -> Result<Vec<Token>, String> {
    let (mut tokens, mut quote, mut open) = (Vec::<Token>::new(), None, false);
    for (place, letter) in (1..).zip(typed.to_lowercase().replace(['“', '”'], "\"").chars()) {
        if letter == '"' {
            quote = quote.xor(Some(place));
        }
        match (letter, tokens.last_mut()) {
            _ if letter.is_whitespace() && quote.is_none() => open = false,
            ('(' | ')', _) | ('-', None) if quote.is_none() => (_, open) = (tokens.push((place, letter.into())), false),
            ('-', _) if !open => tokens.push((place, letter.into())),
            (_, Some((_, token))) if open => token.push(letter),
            _ => (_, open) = (tokens.push((place, letter.into())), true),
        }
    }
    quote.map_or(Ok(tokens), |place| Err(at(place, "this quote is not closed")))
}

impl Query {
    /// The error says where the search is broken.
    pub fn parse(typed: &str) -> Result<Query, String> {
        if typed.chars().count() > MAX_LETTERS {
            return Err(format!("A search has at most {MAX_LETTERS} letters."));
        }
        let tokens = &mut tokens(typed)?.into_iter().peekable();
        let query = alternatives(tokens)?;
        tokens.next().map_or(Ok(query), |(place, _)| Err(at(place, "this bracket was never opened")))
    }
}

fn alternatives(tokens: &mut Tokens) -> Result<Query, String> {
    let mut any = vec![conjunction(tokens)?];
    while let Some((place, _)) = tokens.next_if(|(_, token)| token == "or") {
        any.push(conjunction(tokens)?);
        if any.iter().any(Vec::is_empty) {
            return Err(at(place, "\"or\" needs something on both sides"));
        }
    }
    Ok(Query::Any(any.into_iter().map(Query::All).collect()))
}

fn conjunction(tokens: &mut Tokens) -> Result<Vec<Query>, String> {
    let mut all = Vec::new();
    while let Some(token) = tokens.next_if(|(_, token)| token != "or" && token != ")") {
        if token.1 != "and" {
            all.push(single(token, tokens)?);
        }
    }
    Ok(all)
}

fn single((place, token): Token, tokens: &mut Tokens) -> Result<Query, String> {
    match token.as_str() {
        "-" => {
            let next =
                tokens.next_if(|(_, token)| token != ")").ok_or_else(|| at(place, "nothing follows the minus"))?;
            Ok(Query::Not(Box::new(single(next, tokens)?)))
        }
        "(" => {
            let inner = alternatives(tokens)?;
            tokens.next().map(|_| inner).ok_or_else(|| at(place, "this bracket is not closed"))
        }
        _ => term(&token).map_err(|trouble| at(place, trouble)),
    }
}

fn term(token: &str) -> Result<Query, String> {
    let (key, rest) = token.split_at(token.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(0));
    let signed = SIGNS.iter().find_map(|(sign, comparison)| Some((*comparison, rest.strip_prefix(sign)?)));
    let Some((sign, value)) = signed.filter(|_| !key.is_empty()) else {
        return Ok(Query::Name(super::folded(token)));
    };
    let value = value.replace('"', "");
    let equal = sign.unwrap_or(Comparison(&[EQUAL]));
    let number = || value.parse().map_err(|_| format!("\"{key}\" needs a number"));
    Ok(match key {
        "t" | "type" => Query::Type(value),
        "o" | "oracle" => Query::Text(value),
        "name" => Query::Name(super::folded(&value)),
        "c" | "color" if value == "m" => Query::Is(Trait::Multicolor),
        "c" | "color" if colors(&value)?.is_empty() => Query::Colors(equal, Colors::NONE),
        "c" | "color" => Query::Colors(sign.unwrap_or(Comparison(&[MORE, EQUAL])), colors(&value)?),
        "id" | "identity" | "ci" => Query::Identity(sign.unwrap_or(Comparison(&[LESS, EQUAL])), colors(&value)?),
        "mv" | "cmc" => Query::ManaValue(equal, number()?),
        "pow" | "power" => Query::Power(equal, number()?),
        "tou" | "toughness" => Query::Toughness(equal, number()?),
        "is" => match value.as_str() {
            "commander" => Query::Is(Trait::Commander),
            "automatic" => Query::Is(Trait::Automatic),
            "assisted" => Query::Not(Box::new(Query::Is(Trait::Automatic))),
            "gamechanger" => Query::Is(Trait::GameChanger),
            "custom" => Query::Is(Trait::Custom),
            _ => return Err("\"is\" takes commander, automatic, assisted, gamechanger or custom".into()),
        },
        // "Circle of Protection: Red"
        _ if value.is_empty() => Query::Name(super::folded(token)),
        _ => return Err(format!("\"{key}\" is not one of t, o, c, id, mv, pow, tou and is")),
    })
}

fn colors(value: &str) -> Result<Colors, String> {
    if matches!(value, "c" | "colorless") {
        return Ok(Colors::NONE);
    }
    let value = COMBINATIONS.split(' ').find_map(|it| it.strip_prefix(value)?.strip_prefix(':')).unwrap_or(value);
    let named = Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(value));
    let letters = || value.chars().map(|letter| Color::from_letter(letter.to_ascii_uppercase())).collect();
    named.map(Colors::only).or_else(letters).ok_or_else(|| format!("\"{value}\" is no colour: use w, u, b, r, g or c"))
}
