//! What the card data tells of how a card is printed.

use egui::{Context, Id};
use rummage_engine::catalog::{Catalog, Rarity};

use super::CardLook;

#[derive(Default)]
pub struct Printing {
    /// Its code, in capitals.
    pub set: Option<String>,
    pub rarity: Option<Rarity>,
    pub flavor: Option<String>,
    pub foil: bool,
    pub full_art: bool,
}

fn id() -> Id {
    Id::unique("printings")
}

/// Cards are painted in the printings of this catalog from now on.
pub fn set_catalog(ctx: &Context, catalog: Catalog) {
    ctx.data_mut(|data| data.insert_temp(id(), catalog));
}

impl Printing {
    /// A token has none, even if a card shares its name.
    pub fn of(ctx: &Context, card: &CardLook) -> Option<Printing> {
        let catalog = ctx.data(|data| data.get_temp::<Catalog>(id())).filter(|_| !card.token)?;
        let entry = catalog.find(card.name)?;
        let (facts, face) = (entry.facts(), entry.name().split(" // ").position(|face| face == card.name));
        let flavor = face.and_then(|face| facts.edition.flavor.get(face)).filter(|flavor| !flavor.is_empty());
        Some(Printing {
            set: facts.set.as_ref().map(|set| set.to_uppercase()),
            rarity: facts.edition.rarity,
            // Asterisks mark words that are not in italics.
            flavor: flavor.map(|flavor| flavor.replace('*', "")),
            foil: facts.edition.foil,
            full_art: facts.edition.full_art,
        })
    }
}
