//! Text-changing effects (CR 612).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::walk::{Part, Walk};
use crate::{
    Ability, AbilityKind, CardType, Change, Clause, Color, Effect, Face, Filter, Limit, ManaType, Rule, Subtype,
    SubtypeKind, TypeLine, Word, english,
};

/// "replacing all instances of one color word with another". The words are chosen as it resolves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextChange {
    /// Both words are of one of these kinds.
    pub kinds: Vec<WordKind>,
    pub new: NewWord,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WordKind {
    Color,
    BasicLandType,
    CreatureType,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NewWord {
    Another,
    /// "The new creature type can't be Wall."
    AnotherBut(Subtype),
    /// "with Vampire"
    Is(Subtype),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TextWord {
    Color(Color),
    Subtype(Subtype),
    CardType(CardType),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordReplacement {
    pub old: TextWord,
    pub new: TextWord,
}

impl WordKind {
    pub fn name(self) -> &'static str {
        match self {
            WordKind::Color => "color word",
            WordKind::BasicLandType => "basic land type",
            WordKind::CreatureType => "creature type",
        }
    }

    pub fn words(self) -> Vec<TextWord> {
        let subtypes = |kind: SubtypeKind| kind.listed().iter().map(|name| Subtype::new(name));
        match self {
            WordKind::Color => Color::ALL.map(TextWord::Color).to_vec(),
            WordKind::BasicLandType => subtypes(SubtypeKind::Land)
                .filter(|it| it.basic_land_color().is_some())
                .map(TextWord::Subtype)
                .collect(),
            WordKind::CreatureType => subtypes(SubtypeKind::Creature).map(TextWord::Subtype).collect(),
        }
    }
}

impl NewWord {
    pub fn allows(self, word: TextWord) -> bool {
        match self {
            NewWord::Another => true,
            NewWord::AnotherBut(barred) => word != TextWord::Subtype(barred),
            NewWord::Is(only) => word == TextWord::Subtype(only),
        }
    }
}

impl TextWord {
    pub fn name(self) -> &'static str {
        match self {
            TextWord::Color(color) => color.name(),
            TextWord::Subtype(subtype) => subtype.name(),
            TextWord::CardType(card_type) => card_type.name(),
        }
    }
}

impl WordReplacement {
    /// In its text box and its type line. Its name, mana cost and colours stay (CR 612.2).
    pub fn in_face(self, face: &Face) -> Face {
        let mut changed = face.clone();
        Walk(&mut self.replacer()).through(&mut changed.abilities);
        self.in_types(&mut changed.types);
        changed.oracle_text.take_if(|_| changed.abilities != face.abilities);
        changed
    }

    pub fn in_clause(self, clause: &Clause) -> Clause {
        let mut changed = clause.clone();
        Walk(&mut self.replacer()).through(&mut changed);
        changed
    }

    pub fn in_types(self, types: &mut TypeLine) {
        types.types = types.types.iter().map(|card_type| self.card_type(card_type)).collect();
        let subtypes = &mut types.subtypes;
        let has_both = subtypes.iter().any(|it| TextWord::Subtype(*it) == self.new);
        subtypes.retain(|it| !has_both || TextWord::Subtype(*it) != self.old);
        subtypes.iter_mut().for_each(|subtype| *subtype = self.subtype(*subtype));
    }

    fn color(self, color: Color) -> Color {
        if let (true, TextWord::Color(new)) = (self.old == TextWord::Color(color), self.new) { new } else { color }
    }

    fn subtype(self, it: Subtype) -> Subtype {
        if let (true, TextWord::Subtype(new)) = (self.old == TextWord::Subtype(it), self.new) { new } else { it }
    }

    fn card_type(self, it: CardType) -> CardType {
        if let (true, TextWord::CardType(new)) = (self.old == TextWord::CardType(it), self.new) { new } else { it }
    }

    /// "Activate only as a sorcery."
    fn in_limits(self, ability: &mut Ability) {
        if let (None, AbilityKind::Activated(activated)) = (ability.keyword, &mut ability.kind)
            && self.card_type(CardType::Sorcery) == CardType::Instant
        {
            let limits = Arc::make_mut(activated).limits.iter_mut();
            limits.filter(|limit| **limit == Limit::AsSorcery).for_each(|limit| *limit = Limit::AsInstant);
        }
    }

    /// A word that only a keyword's rules have is no part of the text, as afterlife's "Spirit" is not.
    fn replacer(self) -> impl FnMut(Part) -> bool {
        // The last keyword that was written out, and whether the word was in it.
        let mut written = None;
        move |part| {
            match part {
                Part::Ability(ability) => {
                    self.in_limits(ability);
                    if let Some(shorthand) = &mut ability.shorthand {
                        written = Some((ability.keyword, self.in_word(shorthand)));
                    }
                    let is_changed = written.is_none_or(|(keyword, has_it)| keyword != ability.keyword || has_it);
                    ability.keyword.iter_mut().for_each(|keyword| _ = self.in_word(keyword));
                    return is_changed;
                }
                Part::Effect(Effect::Keyword(words, _)) => {
                    return self.in_phrase(words).map(|it| *words = it).is_some();
                }
                Part::Filter(Filter::HasExpanded(keyword)) | Part::Change(Change::LoseExpanded(keyword)) => {
                    self.in_word(keyword);
                }
                // These stand for mana symbols.
                Part::Rule(Rule::PaysLifeFor(..)) => return false,
                Part::Rule(Rule::KeepsMana(_, types)) if types.len() == 1 => {
                    let replaced = |mana: ManaType| mana.color().map_or(mana, |color| self.color(color).into());
                    *types = types.iter().map(replaced).collect();
                }
                // CR 612.2a
                Part::Face(token) if token.types.subtypes.iter().any(|it| self.subtype(*it) != *it) => {
                    let names: Vec<&str> = token.types.subtypes.iter().map(|it| it.name()).collect();
                    if token.name.trim_end_matches(" Token") == names.join(" ") {
                        self.in_word(&mut token.name);
                    }
                }
                Part::Color(color) => *color = self.color(*color),
                Part::Colors(colors) => *colors = colors.iter().map(|color| self.color(color)).collect(),
                Part::Subtype(subtype) => *subtype = self.subtype(*subtype),
                Part::Filter(Filter::Type(card_type)) => *card_type = self.card_type(*card_type),
                Part::TypeLine(types) => self.in_types(types),
                _ => {}
            }
            true
        }
    }

    /// Says whether the old word was there.
    fn in_word(self, word: &mut Word) -> bool {
        self.in_phrase(word).map(|changed| *word = changed.into()).is_some()
    }

    /// "Swampwalk", "amass Zombies 2". `None` if the old word is not in it.
    fn in_phrase(self, phrase: &str) -> Option<String> {
        let forms =
            |name: &str| [name.to_owned(), english::plural(name), format!("{name}walk"), format!("{name}cycling")];
        let (old, new) = (forms(self.old.name()), forms(self.new.name()));
        let replaced = |word: &str| match old.iter().position(|form| form.eq_ignore_ascii_case(word)) {
            Some(form) if word.starts_with(char::is_lowercase) => new[form].to_lowercase(),
            Some(form) => new[form].clone(),
            None => word.to_owned(),
        };
        let pieces = phrase.split_inclusive(|letter: char| !letter.is_alphabetic()).map(|piece| {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
            replaced(word) + &piece[word.len()..]
        });
        Some(pieces.collect::<String>()).filter(|changed| changed != phrase)
    }
}
