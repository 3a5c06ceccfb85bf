//! Tokens.

use super::group::Determiner;

use super::reference::{Printer, own_noun};
use super::words::{a, followed, list, spaced, when};
use crate::{Amount, CardType, Color, Colors, EntersWith, Face, Supertype, Token};

/// "red and green", in the order of the colour wheel: "green and white".
pub(super) fn color_names(colors: Colors) -> String {
    let mut colors: Vec<Color> = colors.iter().collect();
    if matches!(colors[..], [first, second] if second as u8 - first as u8 > 2) {
        colors.reverse();
    }
    if colors.is_empty() { "colorless".into() } else { list(colors.into_iter().map(Color::name), "and") }
}

/// Whether its name says all that it is (CR 111.10).
fn is_predefined(face: &Face) -> bool {
    let [subtype] = face.types.subtypes[..] else { return false };
    subtype.name() == face.name.as_str()
        && face.colors.is_empty()
        && face.power.is_none()
        && !face.types.is(CardType::Creature)
}

impl Printer<'_> {
    /// "two tapped 1/1 white Bird creature tokens with flying"
    pub fn tokens(&mut self, amount: &Amount, token: &Token, enters_with: &EntersWith) -> String {
        let word = self.quantity_word(amount);
        let several = word != "a";
        let tokens = if several { "tokens" } else { "token" };
        let tapped = when(enters_with.tapped && !enters_with.attacking, "tapped");
        let counted = |noun: &str| Determiner::counting(&word, several).before(false, &spaced([tapped, noun]));
        let (noun, definition) = match token {
            Token::Described(face) => {
                let size = face.power.zip(face.toughness).map(|(power, toughness)| format!("{power}/{toughness}"));
                (self.described(face, &size.unwrap_or_default(), tokens, counted), String::new())
            }
            Token::Card(card) => (counted(&format!("{} {tokens}", card.front.name)), String::new()),
            Token::Sized(face, power, toughness) => {
                let (size, definition) = self.size(power, toughness);
                (self.described(face, &size, tokens, counted), definition)
            }
            Token::OfChosenColorAndType(face, power, toughness) => {
                let (size, definition) = self.size(power, toughness);
                let noun = self.described(face, &size, tokens, counted).replace("colorless ", "");
                (format!("{noun} of the chosen color and type"), definition)
            }
            Token::CopyOf(original, except) => {
                let copies = if several { "that are copies of" } else { "that's a copy of" };
                let original = self.selection(original, Determiner::EACH);
                (spaced([&counted(tokens), copies, &original.text]), self.exceptions(except))
            }
        };
        let state = match (enters_with.attacking || enters_with.transformed || enters_with.blocking.is_some(), several)
        {
            (false, _) => String::new(),
            (true, false) => format!("that's {}", self.state(enters_with)),
            (true, true) => format!("that are {}", self.state(enters_with)),
        };
        let text = spaced([&noun, &state, &self.trappings(enters_with, several), &self.quantity_tail(amount)]);
        self.topic = None;
        followed(&format!("{text}{definition}"), &self.arrives_as(enters_with, several))
    }

    /// "It's a 2/2 Cyberman artifact creature"
    pub fn face_down_as(&mut self, face: &Face, several: bool) -> String {
        let size = face.power.zip(face.toughness).map(|(power, toughness)| format!("{power}/{toughness}"));
        let subtypes = face.types.subtypes.iter().map(|subtype| subtype.name()).collect::<Vec<_>>().join(" ");
        let types = face.types.types.iter().map(CardType::name).collect::<Vec<_>>().join(" ").to_lowercase();
        let noun = spaced([&size.unwrap_or_default(), &subtypes, &types]);
        if several { format!("They're {noun}s") } else { format!("It's {}", a(&noun)) }
    }

    /// "X/X" and ", where X is ...".
    pub fn size(&mut self, power: &Amount, toughness: &Amount) -> (String, String) {
        let (left, definition) = self.lettered(power);
        if power == toughness {
            return (format!("{left}/{left}"), definition);
        }
        match self.lettered(toughness) {
            (right, other) if definition.is_empty() || other.is_empty() => {
                (format!("{left}/{right}"), definition + &other)
            }
            (_, other) => ("X/Y".into(), definition + &other.replacen(", where X", " and Y", 1)),
        }
    }

    fn described(&mut self, face: &Face, size: &str, tokens: &str, counted: impl Fn(&str) -> String) -> String {
        if face.types.has_subtype("Role") {
            return counted(&format!("{} Role {tokens}", face.name));
        }
        if face.cost.is_none() && is_predefined(face) {
            return counted(&format!("{} {tokens}", face.name));
        }
        let lower = |names: Vec<&str>| names.join(" ").to_lowercase();
        let supertypes = lower(face.types.supertypes.iter().map(Supertype::name).collect());
        let subtypes = face.types.subtypes.iter().map(|subtype| subtype.name()).collect::<Vec<_>>().join(" ");
        let types = lower(face.types.types.iter().map(CardType::name).collect());
        let cost = face.cost.as_ref().map(ToString::to_string).unwrap_or_default();
        let noun = spaced([&cost, &supertypes, size, &color_names(face.colors), &subtypes, &types, tokens]);
        let abilities = Printer::new(face).granted(&face.abilities, &own_noun(&face.types));
        let with = if abilities.is_empty() { abilities } else { format!("with {abilities}") };
        let named = face.name.as_str() != subtypes && !face.name.is_empty();
        if named && face.types.supertypes.contains(Supertype::Legendary) && counted(&noun) == a(&noun) {
            return spaced([&format!("{},", face.name), &a(&noun), &with]);
        }
        spaced([&counted(&noun), when(named, &format!("named {}", face.name)), &with])
    }
}
