//! Single words: colours, types, counters and adjectives.

use rummage_model::Glossary;

use crate::syntax::prelude::*;

pub fn color_named(name: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| color.name() == name)
}

/// `green`
pub fn color(p: &mut Parser) -> Option<Color> {
    p.word(|word| color_named(&word.lower))
}

/// `red and green`, `colorless`, `all colors`
pub fn colors(p: &mut Parser) -> Option<Colors> {
    let fixed = p.table(&[("colorless", Colors::NONE), ("all colors", Colors::all())]);
    fixed.or_else(|| Some(p.list("and", color)?.into_iter().collect()))
}

pub fn supertype_named(name: &str) -> Option<Supertype> {
    Supertype::ALL.into_iter().find(|supertype| supertype.name().eq_ignore_ascii_case(name))
}

/// The card type, and whether it is in the plural.
pub fn card_type_named(name: &str) -> Option<(CardType, bool)> {
    let singular = if name == "sorceries" { "sorcery" } else { name.strip_suffix('s').unwrap_or(name) };
    let mut in_play = CardType::ALL.into_iter().filter(|card_type| *card_type <= CardType::Sorcery);
    Some((in_play.find(|card_type| card_type.name().eq_ignore_ascii_case(singular))?, singular != name))
}

/// The subtype, and whether it is in the plural.
pub fn subtype_named(glossary: &Glossary, name: &str) -> Option<(Subtype, bool)> {
    const ENDINGS: [(&str, &str); 10] = [
        ("s", ""),
        ("es", ""),
        ("ves", "f"),
        ("ies", "y"),
        ("i", "us"),
        ("ice", "ouse"),
        ("en", ""),
        ("pes", "ps"),
        ("ae", "a"),
        ("ren", ""),
    ];
    require(name.starts_with(char::is_uppercase))?;
    let singular =
        |(plural, ending): &(&str, &str)| glossary.subtype(&format!("{}{ending}", name.strip_suffix(plural)?));
    glossary.subtype(name).map(|subtype| (subtype, false)).or_else(|| Some((ENDINGS.iter().find_map(singular)?, true)))
}

/// `Elf`, `Elves`, `Time Lord`
pub fn subtype(p: &mut Parser) -> Option<(Subtype, bool)> {
    let long = p.table(&[
        ("time lord", ("Time Lord", false)),
        ("time lords", ("Time Lord", true)),
        ("urza 's", ("Urza's", false)),
    ]);
    let source = p.source;
    let long = long.map(|(name, plural)| (Subtype::new(name), plural));
    long.or_else(|| p.word(|word| subtype_named(&source.glossary, &word.cased)))
}

/// `second`
pub fn ordinal(p: &mut Parser) -> Option<u8> {
    p.table(&[
        ("first", 1),
        ("second", 2),
        ("third", 3),
        ("fourth", 4),
        ("fifth", 5),
        ("sixth", 6),
        ("seventh", 7),
        ("tenth", 10),
        ("twelfth", 12),
    ])
}

/// `flying`, `first strike`
pub fn simple_keyword(p: &mut Parser) -> Option<Keyword> {
    Keyword::ALL.into_iter().find(|keyword| p.eat(keyword.name()))
}

/// `+1/+1 counter`, `charge counters`
pub fn counter(p: &mut Parser) -> Option<CounterKind> {
    const NOT_NAMES: &str =
        "a|an|the|that|those|each|all|more|no|of|another|additional|many|x|kind|with|and|or|fewer|different|other|same";
    let kind = simple_keyword(p).map(CounterKind::Keyword).or_else(|| {
        require(!p.at(NOT_NAMES) && !p.sees(count_word))?;
        let kind = p.word(|word| Some(CounterKind::named(&word.lower)))?;
        let is_word = |name: Word| name.chars().all(char::is_alphabetic);
        require(!matches!(kind, CounterKind::Named(name) if !is_word(name)))?;
        Some(kind)
    })?;
    p.expect("counter|counters")?;
    Some(kind)
}

/// `+1/+1 counter`, `counters`
pub fn any_counter(p: &mut Parser) -> Option<Option<CounterKind>> {
    if p.eat("counter|counters") { Some(None) } else { counter(p).map(Some) }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Adjective {
    Tapped,
    Untapped,
    Attacking,
    Blocking,
    Blocked,
    Unblocked,
    Colorless,
    Multicolored,
    Monocolored,
    Enchanted,
    Equipped,
    Saddled,
    FaceDown,
    FaceUp,
    Transformed,
    DoubleFaced,
    Historic,
    Modified,
    Goaded,
    Kicked,
    Stickered,
    /// Of a spell (CR 700.2).
    Modal,
    /// "1/1"
    Sized(i32, i32),
    /// "a backup ability"
    OfKeyword(Word),
    /// Of an ability.
    Activated,
    Triggered,
    /// "monstrous", "solved"
    Designated(Word),
    Color(Color),
    Supertype(Supertype),
    /// "1/1"
    Size(i32, i32),
    /// "nonblack"
    Non(Box<Adjective>),
    /// "nonland", "non-Human"
    NotA(TypeNoun),
}

impl Adjective {
    pub fn is_negative(&self) -> bool {
        matches!(self, Adjective::Non(_) | Adjective::NotA(_) | Adjective::Untapped | Adjective::FaceUp)
    }
}

fn adjective_named(name: &str) -> Option<Adjective> {
    Some(match name {
        "tapped" => Adjective::Tapped,
        "untapped" => Adjective::Untapped,
        "attacking" => Adjective::Attacking,
        "blocking" => Adjective::Blocking,
        "blocked" => Adjective::Blocked,
        "unblocked" => Adjective::Unblocked,
        "colorless" => Adjective::Colorless,
        "multicolored" => Adjective::Multicolored,
        "monocolored" => Adjective::Monocolored,
        "enchanted" => Adjective::Enchanted,
        "equipped" => Adjective::Equipped,
        "saddled" => Adjective::Saddled,
        "face-down" => Adjective::FaceDown,
        "face-up" => Adjective::FaceUp,
        "transformed" => Adjective::Transformed,
        "double-faced" => Adjective::DoubleFaced,
        "historic" => Adjective::Historic,
        "modified" => Adjective::Modified,
        "goaded" => Adjective::Goaded,
        "stickered" => Adjective::Stickered,
        "monstrous" | "renowned" | "suspected" | "prepared" | "solved" => Adjective::Designated(name.into()),
        _ => color_named(name).map(Adjective::Color).or_else(|| supertype_named(name).map(Adjective::Supertype))?,
    })
}

/// `tapped`, `red`, `legendary`, `nonland`, `non-Human`
pub fn adjective(p: &mut Parser) -> Option<Adjective> {
    let source = p.source;
    p.word(|word| {
        let Some(rest) = word.lower.strip_prefix("non") else { return adjective_named(&word.lower) };
        if let Some(adjective) = adjective_named(rest) {
            return Some(Adjective::Non(Box::new(adjective)));
        }
        Some(Adjective::NotA(match rest {
            "token" => TypeNoun::Token,
            "commander" => TypeNoun::Commander,
            "-outlaw" => TypeNoun::Outlaw,
            _ if rest.starts_with('-') => TypeNoun::Subtype(source.glossary.subtype(word.cased.get(4..)?)?),
            _ => TypeNoun::Type(card_type_named(rest)?.0),
        }))
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypeNoun {
    Type(CardType),
    Subtype(Subtype),
    Token,
    Commander,
    RingBearer,
    Outlaw,
    Worthy,
    /// Before "card" or "spell".
    Permanent,
}

/// With whether it is in the plural.
///
/// `creature`, `Elves`, `token`
pub fn type_noun(p: &mut Parser) -> Option<(TypeNoun, bool)> {
    let plain = p.word(|word| {
        let noun = match word.lower.strip_suffix('s').unwrap_or(&word.lower) {
            "token" => TypeNoun::Token,
            "commander" => TypeNoun::Commander,
            "ring-bearer" => TypeNoun::RingBearer,
            "outlaw" => TypeNoun::Outlaw,
            "worthy" => TypeNoun::Worthy,
            _ => return card_type_named(&word.lower).map(|(card_type, plural)| (TypeNoun::Type(card_type), plural)),
        };
        Some((noun, word.lower.ends_with('s')))
    });
    plain.or_else(|| subtype(p).map(|(subtype, plural)| (TypeNoun::Subtype(subtype), plural)))
}

/// `power`, `mana value`
pub fn measure(p: &mut Parser) -> Option<Value> {
    p.table(&[
        ("power", Value::Power),
        ("toughness", Value::Toughness),
        ("total toxic value", Value::Toxic),
        ("printed power", Value::PrintedPower),
        ("printed toughness", Value::PrintedToughness),
        ("base power", Value::BasePower),
        ("base toughness", Value::BaseToughness),
        ("mana value|values", Value::ManaValue),
        ("life total|totals", Value::Life),
        ("loyalty", Value::Counters(Some(CounterKind::Loyalty))),
    ])
}

/// `creature type`, `colors`
pub fn characteristic(p: &mut Parser) -> Option<Characteristic> {
    p.table(&[
        ("color|colors", Characteristic::Color),
        ("name|names", Characteristic::Name),
        ("mana value|values", Characteristic::ManaValue),
        ("mana cost|costs", Characteristic::ManaCost),
        ("powers", Characteristic::Power),
        ("kind|kinds of counter|counters", Characteristic::CounterKind),
        ("card type|types", Characteristic::CardType),
        ("permanent type|types", Characteristic::PermanentType),
        ("creature type|types", Characteristic::CreatureType),
        ("land type|types", Characteristic::LandType),
        ("basic land type|types", Characteristic::BasicLandType),
    ])
}

/// A card's or a token's name.
///
/// `Karox Bladewing`, `Kobolds of Kher Keep`
pub fn proper_name(p: &mut Parser) -> Option<Word> {
    let source = p.source;
    let own = source.words(source.face.name.strip_prefix("A-").unwrap_or(&source.face.name));
    if let Some(name) =
        [&own].into_iter().chain(source.names.first()).find(|it| !it.is_empty() && p.rest().starts_with(it))
    {
        p.skip(name.len());
        return Some(source.face.name);
    }
    let start = p.mark();
    let is_verb = |word: &str| ["sacrifice", "discard", "exile", "pay", "tap", "remove", "return"].contains(&word);
    let capitalised = |p: &mut Parser| {
        // The capital may follow an apostrophe: "l'Cie".
        let has_capital = |word: &str| word.split('\'').any(|part| part.starts_with(char::is_uppercase));
        p.word(|word| require(has_capital(&word.cased) && !is_verb(&word.lower)))
    };
    capitalised(p)?;
    while p.after("'s? of|the|to|from? the?", capitalised).is_some() {}
    // In what melds, a name may have an "and" of its own.
    p.after("and", |p| capitalised(p).filter(|_| p.at(", exile|meld them")));
    // After a comma the name goes on with a title: "Ajani, Valiant Protector".
    if p.after(", the?", capitalised).is_some() {
        while p.after("'s? of|the|to|from? the?", capitalised).is_some() {}
        require(!p.at(", and|or") && !p.at("and|or") || p.at("and put"))?;
    }
    Some(crate::syntax::words::join(p.since(&start)).as_str().into())
}

#[cfg(test)]
examples!("term.rs": color, colors, subtype, ordinal, simple_keyword, counter, any_counter, adjective, type_noun,
    measure, characteristic, proper_name);
