//! Adding mana.

use super::group::Determiner;
use super::reference::{Printer, Referent};
use super::words::{followed, list, spaced, when};
use crate::{
    Amount, Colors, Group, ManaTerms, ManaType, ManaTypeChoice, ManaTypes, Production, Role, SpendingRestriction,
};

fn symbols(mana: &[ManaType]) -> String {
    mana.iter().map(ManaType::to_string).collect()
}

/// "{G} or {W}", in the order of the colour wheel.
pub(super) fn alternatives(types: ManaTypes, conjunction: &str) -> String {
    let mut types: Vec<ManaType> = types.iter().collect();
    if matches!(types[..], [first, second] if second.color().is_some() && second as u8 - first as u8 > 2) {
        types.reverse();
    }
    list(types.iter().map(ManaType::to_string), conjunction)
}

impl Printer<'_> {
    pub fn production(&mut self, production: &Production) -> String {
        let (text, amount) = match production {
            Production::Exactly(mana, amount) => (spaced([&self.mana_count(amount, ""), &symbols(mana)]), amount),
            Production::OneOf(options) => return list(options.iter().map(|mana| symbols(mana)), "or"),
            Production::OneType(ManaTypeChoice::These(types), amount) if *types != Colors::all().into() => {
                (spaced([&self.mana_count(amount, ""), &alternatives(*types, "or")]), amount)
            }
            Production::OneType(type_choice, amount) => {
                let any = if *amount == Amount::ONE { "any" } else { "any one" };
                let (count, definition) = self.mana_letter(amount);
                return spaced([&count, "mana of", &self.type_choice(type_choice, any, "")]) + &definition;
            }
            Production::EachOf(type_choice) => {
                return format!("one mana of {}", self.type_choice(type_choice, "each", ""));
            }
            Production::Combination(type_choice, amount) => {
                let (count, definition) = self.mana_letter(amount);
                return spaced([&count, "mana in any combination of", &self.type_choice(type_choice, "", "s")])
                    + &definition;
            }
        };
        spaced([&text, &self.quantity_tail(amount)])
    }

    /// "two", or "X" and its definition.
    fn mana_letter(&mut self, amount: &Amount) -> (String, String) {
        match self.clone().quantity_tail(amount).is_empty() {
            true => (self.mana_count(amount, "one"), String::new()),
            false => self.lettered(amount),
        }
    }

    fn mana_count(&mut self, amount: &Amount, one: &str) -> String {
        match self.quantity_word(amount).as_str() {
            "a" => one.into(),
            word => word.replace("a number", "an amount").replace("many", "much"),
        }
    }

    /// `any` comes before "color", and `s` after it.
    pub(super) fn type_choice(&mut self, type_choice: &ManaTypeChoice, any: &str, s: &str) -> String {
        let color = spaced([any, &format!("color{s}")]);
        match type_choice {
            ManaTypeChoice::These(types) if *types == Colors::all().into() => color,
            ManaTypeChoice::These(types) => alternatives(*types, "and/or"),
            ManaTypeChoice::CommanderIdentity => format!("{color} in your commander's color identity"),
            ManaTypeChoice::Produced => format!("{} that permanent produced", color.replace("color", "type")),
            ManaTypeChoice::ChosenColor => "the chosen color".into(),
            ManaTypeChoice::ColorsAmong(group) => format!("{color} among {}", self.group(group, Determiner::BARE)),
            ManaTypeChoice::ColorsProducedBy(group) => {
                format!("{color} that {} could produce", self.group(group, Determiner::A))
            }
            ManaTypeChoice::TypesProducedBy(group) => {
                format!("{} that {} could produce", color.replace("color", "type"), self.group(group, Determiner::A))
            }
        }
    }

    pub fn mana_terms(&mut self, terms: &ManaTerms) -> String {
        let ManaTerms { only, when_spent, if_spent, lasts_the_combat, lasts_the_turn, triggers_this_turn } = terms;
        let mut purpose = |spending: &SpendingRestriction| match spending {
            SpendingRestriction::Cast(spells) => format!("to cast {}", self.group(spells, Determiner::A)),
            SpendingRestriction::Activate(sources) if super::event_phrase::is_anything(sources) => {
                "to activate an ability".into()
            }
            SpendingRestriction::Activate(sources) => {
                format!("to activate an ability of {}", self.group(sources, Determiner::A))
            }
            SpendingRestriction::Keyword(keyword) if *keyword == crate::TURN_FACE_UP => {
                "to turn permanents face up".into()
            }
            SpendingRestriction::Keyword(keyword) if *keyword == crate::CLASS_LEVEL => "to gain a Class level".into(),
            SpendingRestriction::Keyword(keyword) => format!("to pay {keyword} costs"),
            SpendingRestriction::CostsX => "on costs that contain {X}".into(),
            SpendingRestriction::NotGeneric => "on mana costs that aren't generic".into(),
            SpendingRestriction::Other => "to pay a cost that isn't a spell's or an activated ability's".into(),
        };
        let purposes = list(only.iter().map(&mut purpose).collect::<Vec<_>>(), "or");
        let mut text = when(!only.is_empty(), &format!("spend this mana only {purposes}")).to_owned();
        if let Some((spells, clause)) = when_spent {
            let spell = self.group(spells, Determiner::A);
            let effect = self.inner(|printer| {
                printer.know(Group::Event(Role::Object), Referent::object("spell", None));
                printer.clause(clause)
            });
            let time = when(*triggers_this_turn, " this turn");
            text = followed(&text, &format!("when that mana is spent to cast {spell}{time}, {effect}"));
        }
        if let Some((spells, effect)) = if_spent {
            let spell = self.group(spells, Determiner::A);
            text = followed(&text, &format!("if that mana is spent on {spell}, {}", self.for_the_spell(effect)));
        }
        let until = if *lasts_the_turn { "turn" } else { when(*lasts_the_combat, "combat") };
        let kept = format!("until end of {until}, you don't lose this mana as steps and phases end");
        followed(&text, when(!until.is_empty(), &kept))
    }
}
