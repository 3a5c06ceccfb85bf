//! Made-up cards: `Name | {cost} | Type line | 2/2 | A line of text | Another`.

use std::sync::Arc;

use rummage_model::{Card, Color, Layout, ManaCost, PrintedCard, PrintedFace};

use super::words::from_ron;
use crate::Failure;

/// The cards that every test has.
const STOCK: &str = "
    Plains | Basic Land — Plains
    Island | Basic Land — Island
    Swamp | Basic Land — Swamp
    Mountain | Basic Land — Mountain
    Forest | Basic Land — Forest
    Wastes | Basic Land | {T}: Add {C}.
    Rainbow | Basic Land | {T}: Add one mana of any color.
    Elf | Creature — Elf | 1/1
    Bear | Creature — Bear | 2/2
    Ogre | Creature — Ogre | 3/3
    Giant | Creature — Giant | 5/5
    Wall | Creature — Wall | 0/4 | Defender
    Bird | Creature — Bird | 1/1 | Flying
    Hero | Legendary Creature — Human | 3/3
    Walker | Legendary Planeswalker — Jace | 3 | +1: You gain 1 life. | −2: Draw a card.
    Relic | Artifact
    Shrine | Enchantment
    Zap | Instant | ~ deals 2 damage to any target.
    Slay | Instant | Destroy target permanent.
    Banish | Instant | Exile target permanent.
    Bounce | Instant | Return target permanent to its owner's hand.
    Grow | Instant | Target creature gets +3/+3 until end of turn.
    Deny | Instant | Counter target spell.
    Seize | Instant | Gain control of target permanent.
    Study | Sorcery | Draw a card.
    Heal | Instant | You gain 3 life.
    Sweep | Sorcery | Destroy all creatures.
";

pub fn stock(name: &str) -> Option<PrintedCard> {
    STOCK.lines().map(str::trim).find(|line| line.split(" | ").next() == Some(name)).and_then(|line| printed(line).ok())
}

/// With no cost, a land has none and anything else costs {0}. A cost of `-` is none. `~` is its name.
fn face(text: &str) -> Result<PrintedFace, Failure> {
    let mut parts = text.split(" | ").map(str::trim).peekable();
    let name = parts.next().unwrap_or_default().to_owned();
    let cost = parts.next_if(|part| part.starts_with('{') || *part == "-");
    let type_line = parts.next().ok_or("a card needs a type line")?.to_owned();
    let mana_cost = cost.unwrap_or(if type_line.contains("Land") { "" } else { "{0}" }).trim_matches('-').to_owned();
    let size = parts.next_if(|part| part.chars().all(|letter| "0123456789/*+X".contains(letter)));
    let (power, toughness) = size.and_then(|size| size.split_once('/')).map(|(a, b)| (a.into(), b.into())).unzip();
    let number = |card_type| size.filter(|_| power.is_none() && type_line.contains(card_type)).map(str::to_owned);
    Ok(PrintedFace {
        colors: mana_cost.parse::<ManaCost>().map_err(|_| format!("`{mana_cost}` is no mana cost"))?.colors(),
        text: parts.collect::<Vec<_>>().join("\n").replace('~', &name).replace(" ¦ ", " | "),
        loyalty: number("Planeswalker"),
        defense: number("Battle"),
        name,
        mana_cost,
        type_line,
        power,
        toughness,
    })
}

pub fn printed(text: &str) -> Result<PrintedCard, Failure> {
    let face = face(text)?;
    let is_named =
        |color: &Color| face.colors.contains(*color) || face.text.contains(&format!("{{{}}}", color.letter()));
    let identity = Color::ALL.into_iter().filter(is_named).collect();
    Ok(PrintedCard {
        name: face.name.clone(),
        layout: Layout::Normal,
        faces: vec![face],
        identity,
        ..PrintedCard::default()
    })
}

/// "Transform Name | ...": the layout, then the second face.
pub fn add_back(card: &mut PrintedCard, text: &str) -> Result<(), Failure> {
    let (layout, text) = text.split_once(' ').ok_or("a back begins with a layout")?;
    let back = printed(text)?;
    card.layout = from_ron(layout)?;
    card.name = format!("{} // {}", card.name, back.name);
    card.identity = card.identity.union(back.identity);
    card.faces.extend(back.faces);
    Ok(())
}

/// It fails unless the card is automatic, or assisted, as wanted.
pub fn compile(printed: &PrintedCard, automatic: bool) -> Result<Arc<Card>, Failure> {
    let card = rummage_oracle::compile(printed);
    if card.is_automatic() == automatic {
        return Ok(Arc::new(card));
    }
    let stuck = rummage_oracle::explain(printed).into_iter().filter_map(|line| Some((line.stuck_at?, line.rules)));
    let stuck: String = stuck.map(|(at, line)| format!("; `{line}` is unread at `{at}`")).collect();
    Err(format!("{} is {}{stuck}", card.name, if automatic { "assisted" } else { "automatic" }))
}
