//! A deck in the forms that other programs read.

use rummage_engine::catalog::{Deck, DeckCard};

/// Its name for the player, its files' ending, and how it is written.
pub struct Format(pub &'static str, pub &'static str, pub fn(&Deck) -> String);

pub const FORMATS: [Format; 7] = [
    Format("Plain text", "txt", text),
    Format("Arena", "txt", arena),
    Format("MTGO", "dek", mtgo),
    Format("Cockatrice", "cod", cockatrice),
    Format("Forge", "dck", forge),
    Format("XMage", "dck", xmage),
    Format("CSV", "csv", csv),
];

fn sections(deck: &Deck) -> impl Iterator<Item = (&'static str, &[DeckCard])> {
    let all: [(_, &[DeckCard]); 4] = [
        ("Commander", &deck.commanders),
        ("Companion", deck.companion.as_slice()),
        ("Deck", &deck.main),
        ("Sideboard", &deck.sideboard),
    ];
    all.into_iter().filter(|(_, cards)| !cards.is_empty())
}

fn lines<'a>(cards: impl IntoIterator<Item = &'a DeckCard>, line: impl Fn(&DeckCard) -> String) -> String {
    cards.into_iter().map(|card| line(card) + "\n").collect()
}

/// For programs whose only other place is the sideboard. With more in it, they couldn't tell the commanders.
fn beside(deck: &Deck) -> impl Iterator<Item = &DeckCard> {
    deck.commanders.iter().chain(&deck.companion)
}

/// Upper-case set code, and collector number.
fn printing(card: &DeckCard) -> Option<(String, &str)> {
    card.printing.as_ref().and_then(|it| Some((it.set.to_uppercase(), it.number.as_deref()?)))
}

fn under_headings(deck: &Deck, line: impl Fn(&DeckCard) -> String) -> String {
    let blocks: Vec<String> =
        sections(deck).map(|(title, cards)| format!("{title}\n{}", lines(cards, &line))).collect();
    blocks.join("\n")
}

fn plain(card: &DeckCard) -> String {
    format!("{} {}", card.count, card.name)
}

fn text(deck: &Deck) -> String {
    under_headings(deck, plain)
}

fn arena(deck: &Deck) -> String {
    under_headings(deck, |card| {
        plain(card) + &printing(card).map(|(set, at)| format!(" ({set}) {at}")).unwrap_or_default()
    })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";

fn mtgo(deck: &Deck) -> String {
    let line = |side: bool| {
        move |card: &DeckCard| {
            format!("  <Cards Quantity=\"{}\" Sideboard=\"{side}\" Name=\"{}\" />", card.count, escaped(&card.name))
        }
    };
    format!("{XML}\n<Deck>\n{}{}</Deck>\n", lines(&deck.main, line(false)), lines(beside(deck), line(true)))
}

fn cockatrice(deck: &Deck) -> String {
    let line = |card: &DeckCard| format!("    <card number=\"{}\" name=\"{}\"/>", card.count, escaped(&card.name));
    let zones = [("main", lines(&deck.main, line)), ("side", lines(beside(deck), line))];
    let zones = zones.map(|(name, cards)| format!("  <zone name=\"{name}\">\n{cards}  </zone>\n")).concat();
    let name = escaped(&deck.name);
    format!("{XML}\n<cockatrice_deck version=\"1\">\n  <deckname>{name}</deckname>\n{zones}</cockatrice_deck>\n")
}

fn forge(deck: &Deck) -> String {
    let (commanders, main) = (lines(&deck.commanders, plain), lines(&deck.main, plain));
    let side = lines(deck.companion.iter().chain(&deck.sideboard), plain);
    format!("[metadata]\nName={}\n[Commander]\n{commanders}[Main]\n{main}[Sideboard]\n{side}", deck.name)
}

fn xmage(deck: &Deck) -> String {
    let line = |card: &DeckCard| {
        let (set, number) = printing(card).unwrap_or(("???".into(), "0"));
        format!("{} [{set}:{number}] {}", card.count, card.name)
    };
    format!(
        "NAME:{}\n{}{}",
        deck.name,
        lines(&deck.main, line),
        lines(beside(deck), |card| format!("SB: {}", line(card)))
    )
}

/// A leading tab keeps a spreadsheet from taking the cell for a formula.
fn cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "\t" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

fn csv(deck: &Deck) -> String {
    let rows = sections(deck).map(|(title, cards)| {
        lines(cards, |card| {
            let (set, number) = printing(card).unwrap_or_default();
            format!("{title},{},{},{},{}", card.count, cell(&card.name), cell(&set), cell(number))
        })
    });
    format!("Section,Count,Name,Set code,Collector number\n{}", rows.collect::<String>())
}

#[cfg(test)]
mod tests {
    use rummage_engine::catalog::{Catalog, Import, starter_decks};

    use super::*;

    #[test]
    fn every_form_imports_back_to_the_same_deck() {
        let catalog = Catalog::starter();
        let cards = |deck: &Deck| {
            let named = |cards: &[DeckCard]| Vec::from_iter(cards.iter().map(plain));
            (named(&deck.commanders), named(&deck.main))
        };
        for mut deck in starter_decks().iter().cloned() {
            deck.main[0].name = "+2 \"Moss\" & Fern".into();
            for Format(name, _, write) in FORMATS {
                let import = Import::from_text(&write(&deck), &catalog).unwrap();
                assert_eq!(cards(&import.deck), cards(&deck), "{name}");
            }
            assert!(csv(&deck).contains("\"\t+2 "));
        }
    }
}
