//! A deck in the forms that other programs read.

use quick_xml::escape::partial_escape;
use rummage_model::Layout;

use crate::{Catalog, Deck, DeckCard, Entry};

const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Its name on the command line.
    pub key: &'static str,
    pub title: &'static str,
    /// Its files' ending.
    pub ending: &'static str,
    write: fn(&Deck) -> String,
}

impl Format {
    pub const ALL: [Format; 7] = [
        Format { key: "text", title: "Plain text", ending: "txt", write: text },
        Format { key: "arena", title: "Arena", ending: "txt", write: arena },
        Format { key: "mtgo", title: "MTGO", ending: "dek", write: mtgo },
        Format { key: "cockatrice", title: "Cockatrice", ending: "cod", write: cockatrice },
        Format { key: "forge", title: "Forge", ending: "dck", write: forge },
        Format { key: "xmage", title: "XMage", ending: "dck", write: xmage },
        Format { key: "csv", title: "CSV", ending: "csv", write: csv },
    ];

    pub fn write(self, deck: &Deck, catalog: &Catalog) -> String {
        let mut deck = Deck { name: one_line(&deck.name), ..deck.clone() };
        let cards = deck.commanders.iter_mut().chain(&mut deck.companion).chain(&mut deck.main);
        for card in cards.chain(&mut deck.sideboard) {
            card.name = one_line(usual_name(&card.name, catalog));
        }
        (self.write)(&deck)
    }

    /// What the file leaves out of this deck, in a sentence.
    pub fn loss(self, deck: &Deck) -> Option<String> {
        let lost = matches!(self.key, "mtgo" | "cockatrice" | "xmage")
            && !deck.sideboard.is_empty()
            && !deck.commanders.is_empty();
        lost.then(|| format!("{} keeps the commanders in the sideboard, so the deck's own is left out.", self.title))
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

/// Other programs know a card by its front, unless it is a split card.
fn usual_name<'a>(name: &'a str, catalog: &'a Catalog) -> &'a str {
    let goes_by_front = |entry: &&Entry| {
        entry.printed().is_some_and(|printed| printed.layout != Layout::Split)
            && catalog.find(entry.front_name()).is_some_and(|found| std::ptr::eq(found, *entry))
    };
    catalog.find(name).filter(goes_by_front).map_or(name, Entry::front_name)
}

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
/// `line` is given each card's role, to write in a comment that only Rummage reads.
fn beside(deck: &Deck, line: impl Fn(&str, &DeckCard) -> String) -> String {
    let sideboard = deck.sideboard.iter().filter(|_| deck.commanders.is_empty());
    lines(&deck.commanders, |card| line("Commander", card))
        + &lines(&deck.companion, |card| line("Companion", card))
        + &lines(sideboard, |card| line("Sideboard", card))
}

/// The set code in upper case, and the collector number, which may be empty.
fn printing(card: &DeckCard) -> Option<(String, String)> {
    let printing = card.printing.as_ref()?;
    Some((one_line(&printing.set).to_uppercase(), one_line(printing.number.as_deref().unwrap_or_default())))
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
    under_headings(deck, |card| match printing(card) {
        Some((set, number)) => format!("{} ({set}) {number}", plain(card)).trim_end().to_owned(),
        None => plain(card),
    })
}

fn attribute(text: &str) -> String {
    partial_escape(text).replace('"', "&quot;")
}

fn mtgo(deck: &Deck) -> String {
    let line = |side: bool| {
        move |card: &DeckCard| {
            format!("  <Cards Quantity=\"{}\" Sideboard=\"{side}\" Name=\"{}\" />", card.count, attribute(&card.name))
        }
    };
    let side = beside(deck, |role, card| format!("  <!-- {role} -->\n{}", line(true)(card)));
    format!("{XML}\n<Deck>\n{}{side}</Deck>\n", lines(&deck.main, line(false)))
}

fn cockatrice(deck: &Deck) -> String {
    let line = |card: &DeckCard| {
        let printing = printing(card).map(|(set, number)| {
            format!(" setShortName=\"{}\" collectorNumber=\"{}\"", attribute(&set), attribute(&number))
        });
        let (name, printing) = (attribute(&card.name), printing.unwrap_or_default());
        format!("    <card number=\"{}\" name=\"{name}\"{printing}/>", card.count)
    };
    let side = beside(deck, |role, card| format!("    <!-- {role} -->\n{}", line(card)));
    let zones = [("main", lines(&deck.main, line)), ("side", side)];
    let zones = zones.map(|(name, cards)| format!("  <zone name=\"{name}\">\n{cards}  </zone>\n")).concat();
    let name = partial_escape(&deck.name);
    format!("{XML}\n<cockatrice_deck version=\"1\">\n  <deckname>{name}</deckname>\n{zones}</cockatrice_deck>\n")
}

fn forge(deck: &Deck) -> String {
    let line = |card: &DeckCard| plain(card) + &printing(card).map(|(set, _)| format!("|{set}")).unwrap_or_default();
    let (commanders, main) = (lines(&deck.commanders, line), lines(&deck.main, line));
    let side = lines(deck.companion.iter().chain(&deck.sideboard), line);
    format!("[metadata]\nName={}\n[Commander]\n{commanders}[Main]\n{main}[Sideboard]\n{side}", deck.name)
}

fn xmage(deck: &Deck) -> String {
    let line = |card: &DeckCard| {
        let (set, number) = printing(card).filter(|it| !it.1.is_empty()).unwrap_or(("???".into(), "0".into()));
        format!("{} [{set}:{number}] {}", card.count, card.name)
    };
    let side = beside(deck, |role, card| format!("# {role}\nSB: {}", line(card)));
    format!("NAME:{}\n{}{side}", deck.name, lines(&deck.main, line))
}

/// An apostrophe tells a spreadsheet that the cell is text.
fn cell(text: &str) -> String {
    let guard = if text.starts_with(FORMULA_SIGNS) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

/// Undoes the guard of [`cell`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_SIGNS)).unwrap_or(cell)
}

fn csv(deck: &Deck) -> String {
    let rows = sections(deck).map(|(title, cards)| {
        lines(cards, |card| {
            let (set, number) = printing(card).unwrap_or_default();
            format!("{title},{},{},{},{}", card.count, cell(&card.name), cell(&set), cell(&number))
        })
    });
    format!("Section,Count,Name,Set code,Collector number\n{}", rows.collect::<String>())
}
