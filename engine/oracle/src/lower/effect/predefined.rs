//! The tokens that the rules define (CR 111.10).

use crate::lower::keywords;
use crate::lower::prelude::*;
use crate::source::Source;

/// CR 111.10: the name, the card type and the abilities.
const PREDEFINED: [(&str, CardType, &str); 12] = [
    ("Treasure", CardType::Artifact, "\"{T}, Sacrifice this token: Add one mana of any color.\""),
    ("Food", CardType::Artifact, "\"{2}, {T}, Sacrifice this token: You gain 3 life.\""),
    ("Gold", CardType::Artifact, "\"Sacrifice this token: Add one mana of any color.\""),
    ("Shard", CardType::Enchantment, "\"{2}, Sacrifice this token: Scry 1, then draw a card.\""),
    ("Clue", CardType::Artifact, "\"{2}, Sacrifice this token: Draw a card.\""),
    ("Blood", CardType::Artifact, "\"{1}, {T}, Discard a card, Sacrifice this token: Draw a card.\""),
    ("Powerstone", CardType::Artifact, "\"{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.\""),
    (
        "Map",
        CardType::Artifact,
        "\"{1}, {T}, Sacrifice this token: Target creature you control explores. Activate only as a sorcery.\"",
    ),
    (
        "Junk",
        CardType::Artifact,
        "\"{T}, Sacrifice this token: Exile the top card of your library. You may play that card this turn. Activate only as a sorcery.\"",
    ),
    (
        "Lander",
        CardType::Artifact,
        "\"{2}, {T}, Sacrifice this token: Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.\"",
    ),
    (
        "Mutagen",
        CardType::Artifact,
        "\"{1}, {T}, Sacrifice this token: Put a +1/+1 counter on target creature. Activate only as a sorcery.\"",
    ),
    (
        "Vibranium",
        CardType::Artifact,
        "indestructible and \"{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.\"",
    ),
];

/// CR 111.10j-r
const ROLES: [(&str, &str); 7] = [
    ("Cursed", "Enchanted creature has base power and toughness 1/1."),
    ("Monster", "Enchanted creature gets +1/+1 and has trample."),
    ("Royal", "Enchanted creature gets +1/+1 and has ward {1}."),
    ("Sorcerer", "Enchanted creature gets +1/+1 and has \"Whenever this creature attacks, scry 1.\""),
    ("Virtuous", "Enchanted creature gets +1/+1 for each enchantment you control."),
    ("Wicked", "Enchanted creature gets +1/+1.\nWhen this token dies, each opponent loses 1 life."),
    (
        "Young Hero",
        "Enchanted creature has \"Whenever this creature attacks, if its toughness is 3 or less, put a +1/+1 counter on it.\"",
    ),
];

/// A face from a text of its own.
fn written(name: &str, types: &str, text: &str) -> Option<Face> {
    let face = Face { name: name.into(), types: TypeLine::parse(types), ..Face::default() };
    let source = Source::new(face);
    let lines = crate::face::lines(&source, text);
    Some(crate::face::finish(source, lines, None)).filter(|face| face.unread.is_empty())
}

pub fn predefined(cx: &mut Context, name: Word) -> Option<Face> {
    // CR 111.10d
    if name == "Walker" {
        let (size, colors) = (Some(Stat::Is(2)), Colors::only(Color::Black));
        return Some(Face { colors, power: size, toughness: size, ..written("Walker", "Creature — Zombie", "")? });
    }
    let (_, card_type, text) = PREDEFINED.into_iter().find(|(listed, ..)| *listed == &*name)?;
    let types = TypeLine::parse(&format!("{} — {name}", card_type.name()));
    let abilities = cx.expand(text, syntax::keywords::granted, keywords::granted)?;
    Some(Face { name, types, abilities, ..Face::default() })
}

pub fn role(name: Word) -> Option<Face> {
    let (name, text) = ROLES.into_iter().find(|(listed, _)| *listed == &*name)?;
    written(name, "Enchantment — Aura Role", &format!("Enchant creature\n{text}"))
}

/// CR 111.10i
pub fn incubator() -> Option<Card> {
    let front = Arc::new(written("Incubator", "Artifact — Incubator", "{2}: Transform this token.")?);
    let size = Some(Stat::Is(0));
    let back = Face { power: size, toughness: size, ..written("Phyrexian", "Artifact Creature — Phyrexian", "")? };
    let back = Some(Arc::new(back));
    Some(Card { name: front.name, layout: Layout::Transform, front, back, identity: Colors::NONE, overridden: false })
}
