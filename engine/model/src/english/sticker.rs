//! Stickers (CR 123).

use super::amount::how_many;
use super::group::Determiner;
use super::reference::Printer;
use super::words::{a, number, plural, plural_if, spaced};
use crate::{
    Choice, Count, Face, Group, Selection, Sticker, StickerKind, StickerMeasure, Stickering, TICKET, TypeLine,
};

pub(super) fn sticker_noun(kind: Option<StickerKind>) -> String {
    spaced([kind.map_or("", StickerKind::name), "sticker"])
}

/// What is on a sticker, without its ticket cost: "Wizard", "Flying", "5/1".
pub fn sticker_text(sticker: &Sticker) -> String {
    match sticker {
        Sticker::Name(word) => word.to_string(),
        Sticker::Art => String::new(),
        Sticker::Ability { abilities, .. } => {
            let bearer = Face { types: TypeLine::parse("Creature"), abilities: abilities.clone(), ..Face::default() };
            super::ability::lines(&bearer).join(" ").replace("his creature", "his permanent")
        }
        Sticker::Size { power, toughness, .. } => format!("{power}/{toughness}"),
        Sticker::Unread { text, .. } => text.clone(),
    }
}

/// A sticker as its sheet has it: "{TK}{TK} — Flying", "Name sticker: Wizard".
pub fn sticker(sticker: &Sticker) -> String {
    match sticker {
        Sticker::Name(word) => format!("Name sticker: {word}"),
        Sticker::Art => "Art sticker".into(),
        _ => format!("{} — {}", TICKET.repeat(sticker.tickets().into()), sticker_text(sticker)),
    }
}

impl Printer<'_> {
    pub fn stickering(&mut self, what: &Stickering) -> String {
        let Stickering { kind, on, up_to, free_up_to } = what;
        let noun = sticker_noun(*kind);
        let stickers = up_to.map_or_else(|| a(&noun), |most| format!("up to {} {}", number(most), plural(&noun)));
        if let (Some(most), Selection::Some(choice)) = (up_to, on) {
            let among = Choice { count: Count::Between(1, *most), ..Choice::clone(choice) };
            return spaced([&self.order("distribute"), &stickers, "among", &self.choice(&among, false).text]);
        }
        let verb = self.order("put");
        match free_up_to.as_ref().map(|most| self.amount(most)) {
            Some(most) => format!(
                "{verb} {stickers} with ticket cost {most} or less on {} without paying that sticker's ticket cost",
                self.selection(on, Determiner::EACH)
            ),
            None => format!("{verb} {stickers} on {}", self.selection(on, Determiner::EACH)),
        }
    }

    /// What follows "for each" or "the number of": "name sticker on it with eight or more letters".
    pub fn stickers_counted(&mut self, measure: StickerMeasure, on: &Group, determiner: Determiner) -> String {
        let noun = |kind| determiner.before(false, &plural_if(determiner.plural, &sticker_noun(kind)));
        let (names, on) = (noun(Some(StickerKind::Name)), self.group(on, Determiner::BARE));
        match measure {
            StickerMeasure::Number(kind) => format!("{} on {on}", noun(kind)),
            StickerMeasure::NamesOfLength(comparison, length) => {
                format!("{names} on {on} with {} letters", how_many(comparison, length.into()).0)
            }
            StickerMeasure::NamesWithChosenInitial => {
                let verb = if determiner.plural { "begin" } else { "begins" };
                format!("{names} on {on} that {verb} with the chosen letter")
            }
            StickerMeasure::Letters(letter) => format!("{letter}'s in name stickers on {on}"),
            StickerMeasure::Power => format!("power of all stickers on {on}"),
            StickerMeasure::Toughness => format!("toughness of all stickers on {on}"),
        }
    }

    pub fn sticker_amount(&mut self, measure: StickerMeasure, on: &Group) -> String {
        let is_total = matches!(measure, StickerMeasure::Power | StickerMeasure::Toughness);
        let lead = if is_total { "the total" } else { "the number of" };
        format!("{lead} {}", self.stickers_counted(measure, on, Determiner::BARE))
    }
}
