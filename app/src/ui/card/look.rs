//! What a painted card shows.

use std::sync::LazyLock;

use rummage_engine::model::{CardType, Color, Colors, Face, ManaCost, ManaType, Stat, TextLine, TypeLine};

/// A plain description of a card, borrowed from a printed face or from a game's view.
#[derive(Clone, Copy, Debug)]
pub struct CardLook<'a> {
    pub name: &'a str,
    pub cost: Option<&'a ManaCost>,
    pub colors: Colors,
    pub types: &'a TypeLine,
    pub text: &'a [TextLine],
    pub power: Option<Number>,
    pub toughness: Option<Number>,
    /// Loyalty, or a battle's defense.
    pub loyalty: Option<Number>,
    pub assisted: bool,
    pub token: bool,
    /// Shows the back, with the name and numbers on it if there are any.
    pub face_down: bool,
    /// Dimmed, and marked with the tap symbol.
    pub tapped: bool,
    /// Only name, cost, picture and numbers, however large the card is. Small cards always are.
    pub compact: bool,
    /// The card's other face or half, with its text.
    pub other: Option<(&'a Face, &'a [TextLine])>,
}

fn is_inset(types: &TypeLine) -> bool {
    types.has_subtype("Adventure") || types.has_subtype("Omen")
}

/// A power, toughness or loyalty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: Stat,
    pub change: Change,
}

/// How a number stands to the printed one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    None,
    Raised,
    Lowered,
}

impl Number {
    pub fn printed(value: Stat) -> Number {
        Number { value, change: Change::None }
    }

    /// A number in a game, marked if it differs from the printed one.
    pub fn now(value: i32, printed: Option<Stat>) -> Number {
        let change = match printed {
            Some(Stat::Is(printed)) if value > printed => Change::Raised,
            Some(Stat::Is(printed)) if value < printed => Change::Lowered,
            _ => Change::None,
        };
        Number { value: Stat::Is(value), change }
    }
}

impl Default for CardLook<'_> {
    fn default() -> Self {
        static NO_TYPES: LazyLock<TypeLine> = LazyLock::new(TypeLine::default);
        CardLook {
            name: "",
            cost: None,
            colors: Colors::NONE,
            types: &NO_TYPES,
            text: &[],
            power: None,
            toughness: None,
            loyalty: None,
            assisted: false,
            token: false,
            face_down: false,
            tapped: false,
            compact: false,
            other: None,
        }
    }
}

impl<'a> CardLook<'a> {
    /// A face as it is printed. `text` is its `text_lines()`.
    pub fn of_face(face: &'a Face, text: &'a [TextLine]) -> Self {
        CardLook {
            name: face.name.as_str(),
            cost: face.cost.as_ref(),
            colors: face.colors,
            types: &face.types,
            text,
            power: face.power.map(Number::printed),
            toughness: face.toughness.map(Number::printed),
            loyalty: face.loyalty.or(face.defense).map(Number::printed),
            assisted: !face.unread.is_empty(),
            ..CardLook::default()
        }
    }

    /// A card of which nothing is known.
    pub fn back() -> Self {
        CardLook { face_down: true, ..CardLook::default() }
    }

    /// The name and state, for screen readers: `Llanowar Elves, 1/1, tapped`.
    pub fn spoken(&self) -> String {
        let mut parts = vec![if self.name.is_empty() { "Card" } else { self.name }.to_owned()];
        parts.extend(
            self.power.zip(self.toughness).map(|(power, toughness)| format!("{}/{}", power.value, toughness.value)),
        );
        let loyalty = if self.types.is(CardType::Battle) { "defense" } else { "loyalty" };
        parts.extend(self.loyalty.map(|number| format!("{loyalty} {}", number.value)));
        let states = [
            (self.token, "token"),
            (self.face_down, "face down"),
            (self.tapped, "tapped"),
            (self.assisted, "assisted"),
        ];
        parts.extend(states.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned()));
        parts.join(", ")
    }

    /// Whether its other half is printed on this side too: a whole split card, an Adventure or an Omen.
    pub fn shows_both(&self) -> bool {
        self.other.is_some_and(|(other, _)| self.name.contains(" // ") || is_inset(&other.types))
    }

    /// What a basic land taps for, if its text box has no more to say than a reminder of that.
    pub(super) fn basic_mana(&self) -> Option<ManaType> {
        let [subtype] = self.types.subtypes[..] else { return None };
        let says_no_more = self.text.iter().all(|line| line.text.starts_with('(') && !line.unread);
        subtype.basic_land_color().filter(|_| says_no_more).map(ManaType::from)
    }

    /// Its lines but for those that it was granted.
    pub(super) fn printed_text(&self) -> impl Iterator<Item = &str> {
        self.text.iter().map(|line| line.text.as_str()).filter(|line| !line.starts_with("+ "))
    }

    /// The colours that it is painted in. A land takes those of its land types and of the mana in its text.
    pub(super) fn hues(&self) -> Colors {
        if !self.colors.is_empty() || !self.types.is(CardType::Land) {
            return self.colors;
        }
        let named = self.text.iter().flat_map(|line| line.text.as_bytes().windows(3)).filter_map(|three| match three {
            [b'{', letter, b'}'] => Color::from_letter(char::from(*letter)),
            _ => None,
        });
        self.types.subtypes.iter().filter_map(|subtype| subtype.basic_land_color()).chain(named).collect()
    }
}
