//! Single words: colours, types, counters and adjectives.

use super::prelude::*;

pub fn color_named(name: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| color.name() == name)
}

pub fn color(p: &mut Parser) -> Option<Color> {
    p.word(|word| color_named(&word.lower))
}

/// "red and green", "colorless", "all colors"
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
pub fn subtype_named(name: &str) -> Option<(Subtype, bool)> {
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
        |(plural, ending): &(&str, &str)| Subtype::listed(&format!("{}{ending}", name.strip_suffix(plural)?));
    Subtype::listed(name).map(|subtype| (subtype, false)).or_else(|| Some((ENDINGS.iter().find_map(singular)?, true)))
}

/// "Elf", "Elves", "Time Lord"
pub fn subtype(p: &mut Parser) -> Option<(Subtype, bool)> {
    let long = p.table(&[
        ("time lord", ("Time Lord", false)),
        ("time lords", ("Time Lord", true)),
        ("urza 's", ("Urza's", false)),
    ]);
    long.map(|(name, plural)| (Subtype::new(name), plural)).or_else(|| p.word(|word| subtype_named(&word.cased)))
}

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

/// "flying", "first strike"
pub fn simple_keyword(p: &mut Parser) -> Option<Keyword> {
    Keyword::ALL.into_iter().find(|keyword| p.eat(keyword.name()))
}

/// "+1/+1 counter", "charge counters"
pub fn counter(p: &mut Parser) -> Option<CounterKind> {
    // CR 122.1b: these have rules of their own that the model lacks.
    const UNSUPPORTED: &str = "decayed|exalted|ticket|hone";
    const NOT_NAMES: &str =
        "a|an|the|that|those|each|all|more|no|of|another|additional|many|x|kind|with|and|or|fewer|different|other|same";
    let kind = simple_keyword(p).map(CounterKind::Keyword).or_else(|| {
        require(!p.at(UNSUPPORTED) && !p.at(NOT_NAMES) && !p.sees(count_word))?;
        let kind = p.word(|word| Some(CounterKind::named(&word.lower)))?;
        let is_word = |name: Word| name.chars().all(char::is_alphabetic);
        require(!matches!(kind, CounterKind::Named(name) if !is_word(name)))?;
        Some(kind)
    })?;
    p.expect("counter|counters")?;
    Some(kind)
}

/// "+1/+1 counter", or "counter" of any kind
pub fn any_counter(p: &mut Parser) -> Option<Option<CounterKind>> {
    if p.eat("counter|counters") { Some(None) } else { counter(p).map(Some) }
}

fn any_subtype(names: &[&str]) -> Filter {
    Filter::AnyOf(names.iter().map(|name| Filter::Subtype(Subtype::new(name))).collect())
}

pub fn basic_land_types() -> Vec<Subtype> {
    ["Plains", "Island", "Swamp", "Mountain", "Forest"].map(Subtype::new).to_vec()
}

/// CR 700.12
pub fn outlaw() -> Filter {
    any_subtype(&["Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"])
}

/// CR 702.171b
pub fn saddled() -> Filter {
    such_that(happened(does(everyone(), named_action("saddle"), Some(Group::Candidate))))
}

fn wearing(subtype: &str, mut more: Vec<Filter>) -> Filter {
    more.insert(0, Filter::Subtype(Subtype::new(subtype)));
    Filter::HasAttached(Group::Permanents(more))
}

fn adjective_named(name: &str) -> Option<Filter> {
    Some(match name {
        "tapped" => Filter::Tapped,
        "untapped" => Filter::Tapped.negated(),
        "attacking" => Filter::Attacking,
        "blocking" => Filter::Blocking,
        "blocked" => Filter::Blocked,
        "unblocked" => Filter::Unblocked,
        "colorless" => Filter::Colorless,
        "multicolored" => Filter::Multicolored,
        "monocolored" => Filter::Monocolored,
        "enchanted" => wearing("Aura", Vec::new()),
        "equipped" => wearing("Equipment", Vec::new()),
        "saddled" => saddled(),
        "face-down" => Filter::FaceDown,
        "face-up" => Filter::FaceDown.negated(),
        "transformed" => Filter::Transformed,
        "double-faced" => {
            Filter::AnyOf([Layout::Transform, Layout::ModalDoubleFaced, Layout::Meld].map(Filter::Layout).to_vec())
        }
        "monstrous" | "renowned" | "suspected" | "prepared" | "solved" => Filter::Designated(name.into()),
        // CR 700.6
        "historic" => Filter::AnyOf(vec![
            Filter::Supertype(Supertype::Legendary),
            Filter::Type(CardType::Artifact),
            Filter::Subtype(Subtype::new("Saga")),
        ]),
        // CR 700.9
        "modified" => Filter::AnyOf(vec![
            Filter::HasValue(Value::Counters(None), Comparison::AtLeast, Amount::ONE),
            wearing("Equipment", Vec::new()),
            such_that(Condition::Is(
                Group::Candidate,
                vec![wearing("Aura", vec![Filter::ControlledBy(controller(Group::Candidate))])],
            )),
        ]),
        _ => color_named(name).map(Filter::Color).or_else(|| supertype_named(name).map(Filter::Supertype))?,
    })
}

/// "tapped", "red", "legendary", "nonland", "non-Human"
pub fn adjective(p: &mut Parser) -> Option<Filter> {
    p.word(|word| {
        let Some(rest) = word.lower.strip_prefix("non") else { return adjective_named(&word.lower) };
        let filter = match rest {
            "token" => Filter::Token,
            "commander" => Filter::Commander,
            "-outlaw" => outlaw(),
            _ if rest.starts_with('-') => Filter::Subtype(Subtype::listed(word.cased.get(4..)?)?),
            _ => adjective_named(rest).or_else(|| Some(Filter::Type(card_type_named(rest)?.0)))?,
        };
        Some(filter.negated())
    })
}

/// "creature", "Elves", "token": the quality, and whether it is in the plural.
pub fn type_noun(p: &mut Parser) -> Option<(Filter, bool)> {
    let plain = p.word(|word| {
        let filter = match word.lower.strip_suffix('s').unwrap_or(&word.lower) {
            "token" => Filter::Token,
            "commander" => Filter::Commander,
            "ring-bearer" => designated(RING_BEARER),
            "outlaw" => outlaw(),
            _ => return card_type_named(&word.lower).map(|(card_type, plural)| (Filter::Type(card_type), plural)),
        };
        Some((filter, word.lower.ends_with('s')))
    });
    plain.or_else(|| subtype(p).map(|(subtype, plural)| (Filter::Subtype(subtype), plural)))
}

/// "power", "mana value"
pub fn measure(p: &mut Parser) -> Option<Value> {
    p.table(&[
        ("power", Value::Power),
        ("toughness", Value::Toughness),
        ("base power", Value::BasePower),
        ("base toughness", Value::BaseToughness),
        ("mana value|values", Value::ManaValue),
        ("life total|totals", Value::Life),
        ("loyalty", Value::Counters(Some(CounterKind::Loyalty))),
    ])
}

/// "creature type", "colors"
pub fn characteristic(p: &mut Parser) -> Option<Characteristic> {
    p.table(&[
        ("color|colors", Characteristic::Color),
        ("name|names", Characteristic::Name),
        ("mana value|values", Characteristic::ManaValue),
        ("powers", Characteristic::Power),
        ("kind|kinds of counter|counters", Characteristic::CounterKind),
        ("card type|types", Characteristic::CardType),
        ("creature type|types", Characteristic::CreatureType),
        ("land type|types", Characteristic::LandType),
        ("basic land type|types", Characteristic::BasicLandType),
    ])
}

/// "Karox Bladewing", "Kobolds of Kher Keep": a card's or a token's name.
pub fn proper_name(p: &mut Parser) -> Option<Word> {
    if p.source.names.first().is_some_and(|name| p.rest().starts_with(name)) {
        p.skip(p.source.names[0].len());
        return Some(p.source.face.name);
    }
    let start = p.mark();
    let is_verb = |word: &str| ["sacrifice", "discard", "exile", "pay", "tap", "remove", "return"].contains(&word);
    let capitalised =
        |p: &mut Parser| p.word(|word| require(word.cased.starts_with(char::is_uppercase) && !is_verb(&word.lower)));
    capitalised(p)?;
    while p.after("'s? of|the|to|from? the?", capitalised).is_some() {}
    // After a comma the name goes on with a title: "Ajani, Valiant Protector".
    if p.after(", the?", capitalised).is_some() {
        while p.after("'s? of|the|to|from? the?", capitalised).is_some() {}
        require(!p.at(", and|or") && !p.at("and|or"))?;
    }
    Some(crate::words::join(p.since(&start)).as_str().into())
}
