//! What "choose a ..." asks for.

use super::group::Determiner;
use super::reference::Printer;
use super::words::{a, list, spaced, when};
use crate::{Amount, NamedChoice};

impl Printer<'_> {
    pub fn naming(&mut self, naming: &NamedChoice) -> String {
        match naming {
            NamedChoice::Color => "a color".into(),
            NamedChoice::ColorBut(color) => format!("a color other than {}", color.name()),
            NamedChoice::SecondColor => "a second color".into(),
            NamedChoice::CreatureType => "a creature type".into(),
            NamedChoice::BasicLandType => "a basic land type".into(),
            NamedChoice::Subtype(kind) => a(&format!("{} type", super::change::kind_name(*kind))),
            NamedChoice::CardName(filters) if matches!(&filters[..], [crate::Filter::Not(barred)] if matches!(**barred, crate::Filter::AllOf(_))) => {
                "a card name other than a basic land card name".into()
            }
            NamedChoice::CardName(filters) => format!("{} name", self.noun("card", filters, Determiner::A)),
            NamedChoice::Result => "one result".into(),
            NamedChoice::Declared(fact) => fact.to_string(),
            NamedChoice::Another(naming) => {
                let is_number = matches!(**naming, NamedChoice::Number(..));
                spaced([&self.naming(naming), when(is_number, "that hasn't been chosen")])
            }
            NamedChoice::Among(which, group, least) => {
                let (which, count) = (super::group::characteristic_name(*which), super::words::number(*least));
                match least {
                    1 => format!("the {which} of {}", self.group(group, Determiner::A)),
                    _ => format!("a {which} shared among {}", self.group(group, Determiner::counting(&count, true))),
                }
            }
            NamedChoice::NonbasicLandType => "a nonbasic land type".into(),
            NamedChoice::ColorAmong(colors) => list(colors.iter().map(|color| color.name()), "or"),
            NamedChoice::SubtypeAmong(subtypes) => list(subtypes.iter().map(|subtype| subtype.name()), "or"),
            NamedChoice::UnnotedCreatureType => format!("a creature type that hasn't been noted for {}", self.this),
            NamedChoice::NewCreatureTypeOf(of) => {
                format!("one of {} creature types that hasn't been chosen", self.possessive(of))
            }
            NamedChoice::CreatureTypeBut(barred) => format!("a creature type other than {}", barred.name()),
            NamedChoice::CounterOn(holders) => format!("a kind of counter on {}", self.group(holders, Determiner::A)),
            NamedChoice::CounterNotOn(holder, kinds) => {
                let kinds = list(kinds.iter().map(ToString::to_string), "and");
                format!("a kind of counter that {} doesn't have on it from among {kinds}", self.all(holder))
            }
            NamedChoice::Secret(naming) => format!("{} in secret", self.naming(naming)),
            NamedChoice::AtRandom(naming) => format!("{} at random", self.naming(naming)),
            NamedChoice::Number(Amount::Is(0), Amount::Is(i32::MAX)) => "a number".into(),
            NamedChoice::Number(least, most) => {
                format!("a number between {} and {}", self.amount(least), self.amount(most))
            }
            NamedChoice::Player(who) => self.group(who, Determiner::A).text,
            NamedChoice::Word(_) if *naming == NamedChoice::letter() => "a letter".into(),
            NamedChoice::Word(words)
                if words.len() > crate::CardType::Sorcery as usize && words.contains(&"Sorcery".into()) =>
            {
                "a card type".into()
            }
            NamedChoice::Word(words) => list(words.iter().map(|word| word.as_str()), "or"),
        }
    }
}
