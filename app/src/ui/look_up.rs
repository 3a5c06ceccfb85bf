//! Any part of the window can ask for the rules, or for a card's rulings. They open over the screen.

use egui::{Context, Id};

/// What a card's menu calls it.
pub const CARD_ENTRY: &str = "Rulings and keywords";

#[derive(Clone, Default)]
pub enum Subject {
    #[default]
    Rules,
    /// Where the rules and the rulings are installed from.
    Sources,
    Card(CardText),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct CardText {
    pub name: String,
    /// With what it has gained in a game. `None` stands for the text in the card data.
    pub text: Option<String>,
    /// A token that copies no card has no rulings, though a card may have its name.
    pub has_card: bool,
}

fn id() -> Id {
    Id::unique("look up")
}

/// It opens at the end of this frame.
pub fn open(ctx: &Context, subject: Subject) {
    ctx.data_mut(|data| data.insert_temp(id(), subject));
}

/// A card as it is printed.
pub fn open_card(ctx: &Context, name: &str) {
    open(ctx, Subject::Card(CardText { name: name.to_owned(), text: None, has_card: true }));
}

/// What was asked for, once.
pub fn requested(ctx: &Context) -> Option<Subject> {
    ctx.data_mut(|data| data.remove_temp(id()))
}
