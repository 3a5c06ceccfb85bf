//! Amounts. Most are said in two parts, around a noun: "*two* cards *for each creature*".

use super::group::{Determiner, Place, characteristic_name};
use super::reference::{Printer, is_reference};
use super::words::{a, list, number, plural, plural_if, spaced};
use crate::{Amount, Characteristic, Comparison, CounterKind, Group, Period, Value};

enum Shape<'a> {
    Number(i32),
    /// "X", "twice X"
    Letter,
    /// "that many", after the words for a multiple of it.
    ThatMany(&'static str),
    /// So many for each of something.
    Each(i32, &'a Amount),
    EqualTo,
}

fn shape(amount: &Amount) -> Shape<'_> {
    match amount {
        Amount::Is(number) => Shape::Number(*number),
        Amount::X => Shape::Letter,
        Amount::Event => Shape::ThatMany(""),
        Amount::Product(factors) => match &factors[..] {
            [Amount::Is(_), Amount::X] => Shape::Letter,
            [Amount::Is(2), Amount::Event] => Shape::ThatMany("twice "),
            [Amount::Is(3), Amount::Event] => Shape::ThatMany("three times "),
            [Amount::Is(rate), unit] | [unit, Amount::Is(rate)] if is_countable(unit) => Shape::Each(*rate, unit),
            _ => Shape::EqualTo,
        },
        _ if is_countable(amount) => Shape::Each(1, amount),
        _ => Shape::EqualTo,
    }
}

/// Whether it can follow "for each".
fn is_countable(amount: &Amount) -> bool {
    match amount {
        Amount::Count(_) | Amount::Distinct(..) | Amount::TimesThisTurn(_) | Amount::CommanderCasts => true,
        Amount::TimesPaid(_) | Amount::ColorsSpent | Amount::Total(Value::Counters(_), _) => true,
        Amount::TimesSince(..) | Amount::Modes | Amount::Resolutions | Amount::Votes(_) | Amount::Party => true,
        Amount::Total(Value::Stickers(measure), _) => {
            use crate::StickerMeasure::*;
            matches!(measure, Number(_) | NamesOfLength(..) | NamesWithChosenInitial)
        }
        Amount::Sum(terms) => terms.iter().all(is_countable),
        _ => false,
    }
}

/// The rate and the unit of "+2 for each ...".
pub(super) fn rate(amount: &Amount) -> Option<(i32, &Amount)> {
    match shape(amount) {
        Shape::Each(rate, unit) => Some((rate, unit)),
        _ => None,
    }
}

pub(super) fn counter_noun(kind: Option<CounterKind>) -> String {
    kind.map_or("counter".into(), |kind| format!("{kind} counter"))
}

pub(super) fn value_kind_name(value_kind: Value) -> String {
    match value_kind {
        Value::Power => "power".into(),
        Value::Toughness => "toughness".into(),
        Value::ManaValue => "mana value".into(),
        Value::Life => "life total".into(),
        Value::PrintedPower => "printed power".into(),
        Value::PrintedToughness => "printed toughness".into(),
        Value::BasePower => "base power".into(),
        Value::BaseToughness => "base toughness".into(),
        Value::Damage => "marked damage".into(),
        Value::LethalDamage => "lethal damage".into(),
        Value::PowerFor(_) => "power".into(),
        Value::X => "value of X".into(),
        Value::Targets => "number of targets".into(),
        Value::ModesChosen => "number of chosen modes".into(),
        Value::Symbols(color) => format!("number of {} mana symbols", color.name()),
        Value::Bushido => "number of points of bushido".into(),
        Value::TimesKicked => "number of times kicked".into(),
        Value::StartingDeck => "starting deck size".into(),
        Value::Types => "number of supertypes, card types, and subtypes".into(),
        Value::Toxic => "total toxic value".into(),
        Value::UnlockedDoors => "number of unlocked doors".into(),
        Value::ManaSpentOnX(kind) => format!("amount of {kind} spent on X"),
        Value::HandAsTurnBegan => "number of cards in hand at the beginning of this turn".into(),
        Value::UntappedLandsAsTurnBegan => "number of untapped lands at the beginning of this turn".into(),
        Value::ColoredSymbols => "number of colored mana symbols".into(),
        Value::CommandZoneCasts => "number of casts from the command zone".into(),
        Value::Tally(name) if name == "speed" => name.to_string(),
        Value::Tally(name) if name == "dungeons" => "number of completed dungeons".into(),
        Value::Tally(name) => format!("number of {name}"),
        Value::Stickers(_) => "number of stickers".into(),
        Value::GenericMana => "amount of generic mana".into(),
        Value::Turns => "number of turns begun".into(),
        Value::LifeAsTurnBegan => "life total as the turn began".into(),
        Value::SpellsLastTurn => "number of spells cast last turn".into(),
        Value::Counters(kind) => format!("number of {}", plural(&counter_noun(kind))),
        Value::LifePaid => "amount of life paid".into(),
        Value::ColorsSpent => "number of colors of mana spent".into(),
        Value::MostSpentOfAColor => "amount of mana of the same color spent".into(),
        Value::DifferentTargets => "number of different targets".into(),
        Value::ActivatedAbilities => "number of activated abilities".into(),
        Value::UnspentMana(None) => "amount of unspent mana".into(),
        Value::UnspentMana(Some(mana)) => format!("amount of unspent {mana}"),
        Value::ManaSpent(None) => "amount of mana spent".into(),
        Value::ManaSpent(Some(mana)) => format!("amount of {mana} spent"),
    }
}

/// "three or more", "no": how many there are of something counted, and whether the noun is plural.
pub(super) fn how_many(comparison: Comparison, n: i32) -> (String, bool) {
    let word = number(n);
    match (comparison, n) {
        (Comparison::AtLeast, 1) | (Comparison::Greater, 0) => ("a".into(), false),
        (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => ("no".into(), true),
        (Comparison::Less, _) => (format!("fewer than {word}"), true),
        (Comparison::AtMost, _) => (format!("{word} or fewer"), true),
        (Comparison::Equal, _) => (format!("exactly {word}"), n != 1),
        (Comparison::AtLeast, _) => (format!("{word} or more"), true),
        (Comparison::Greater, _) => (format!("more than {word}"), n != 1),
    }
}

impl Printer<'_> {
    /// How many things the last instruction took is "that many".
    fn shape<'a>(&self, amount: &'a Amount) -> Shape<'a> {
        let last = self.known.iter().rev().find(|(name, _)| matches!(name, Group::Remembered(_)));
        match (amount, last) {
            (Amount::Remembered(variable), Some((name, referent)))
                if *name == Group::Remembered(*variable) && referent.amount.is_none() =>
            {
                Shape::ThatMany("")
            }
            _ => shape(amount),
        }
    }

    /// The words before a noun: "a", "three", "that many", "a number of".
    pub fn quantity_word(&mut self, amount: &Amount) -> String {
        match self.shape(amount) {
            Shape::Number(1) | Shape::Each(1, _) => "a".into(),
            Shape::Number(n) | Shape::Each(n, _) => number(n),
            Shape::Letter => self.amount(amount),
            Shape::ThatMany(multiple) => format!("{multiple}that many"),
            Shape::EqualTo => "a number of".into(),
        }
    }

    /// "two cards". It needs its [`Self::quantity_tail`].
    pub fn quantity(&mut self, amount: &Amount, noun: &str) -> String {
        match self.quantity_word(amount).as_str() {
            "a" => a(noun),
            "a number of" if noun == "card" => plural(noun),
            word => format!("{word} {}", plural(noun)),
        }
    }

    /// "3 life", "that much damage". It needs its [`Self::quantity_tail`].
    pub fn mass(&mut self, amount: &Amount, noun: &str) -> String {
        match self.shape(amount) {
            Shape::Number(n) | Shape::Each(n, _) => spaced([&n.to_string(), noun]),
            Shape::Letter => spaced([&self.amount(amount), noun]),
            Shape::ThatMany(multiple) => spaced([&format!("{multiple}that much"), noun]),
            Shape::EqualTo => noun.into(),
        }
    }

    /// "for each creature you control", "equal to its power"
    pub fn quantity_tail(&mut self, amount: &Amount) -> String {
        match self.shape(amount) {
            Shape::Number(_) | Shape::Letter | Shape::ThatMany(_) => String::new(),
            Shape::Each(_, unit) => format!("for {}", self.units(unit, Determiner::EACH)),
            Shape::EqualTo => format!("equal to {}", self.amount(amount)),
        }
    }

    pub fn whole_quantity(&mut self, amount: &Amount, noun: &str) -> String {
        spaced([&self.quantity(amount, noun), &self.quantity_tail(amount)])
    }

    /// "3 life", "life equal to its power", "half their life, rounded up"
    pub fn life(&mut self, amount: &Amount) -> String {
        match amount {
            Amount::HalfRoundedUp(whole) | Amount::HalfRoundedDown(whole)
                if matches!(**whole, Amount::Total(Value::Life, _)) =>
            {
                self.amount(amount).replacen(" life total", " life", 1)
            }
            _ => spaced([&self.mass(amount, "life"), &self.quantity_tail(amount)]),
        }
    }

    /// After "up to", or as a keyword's number.
    pub fn bound(&mut self, amount: &Amount) -> String {
        match shape(amount) {
            Shape::ThatMany(_) => self.quantity_word(amount),
            _ => self.amount(amount),
        }
    }

    /// "X" and ", where X is ...", for where only a number or a letter can stand.
    pub fn lettered(&mut self, amount: &Amount) -> (String, String) {
        match amount {
            Amount::Is(_) | Amount::X => (self.amount(amount), String::new()),
            _ => ("X".into(), format!(", where X is {}", self.amount(amount))),
        }
    }

    /// The things that an amount counts: "each creature you control", "three or more charge counters on it".
    pub fn units(&mut self, amount: &Amount, determiner: Determiner) -> String {
        self.placed(Place::In, |printer| printer.things_counted(amount, determiner))
    }

    fn things_counted(&mut self, amount: &Amount, determiner: Determiner) -> String {
        let noun = |noun: &str| determiner.before(false, &plural_if(determiner.plural, noun));
        match amount {
            Amount::Count(group) => match &**group {
                Group::Opponents => format!("{} you have", noun("opponent")),
                Group::Permanents(filters) if filters.len() < 2 && determiner.conjunction == "and" => {
                    let members = self.some(group, determiner).text;
                    let bare = members.split(' ').count() <= 1 + determiner.word.split_whitespace().count();
                    if bare { format!("{members} on the battlefield") } else { members }
                }
                _ => self.some(group, determiner).text,
            },
            Amount::Total(Value::Counters(kind), group) => {
                let holder = self.group(group, Determiner::BARE);
                let counters = noun(&counter_noun(*kind));
                match self.about(group).player {
                    true => format!("{counters} {}", holder.does("have")),
                    false => format!("{counters} {} {holder}", if holder.plural { "among" } else { "on" }),
                }
            }
            Amount::Distinct(differing, group) => {
                let name =
                    if *differing == Characteristic::Name { "different name" } else { characteristic_name(*differing) };
                format!("{} among {}", noun(name), self.group(group, Determiner::BARE))
            }
            Amount::Total(Value::Stickers(measure), on) => self.stickers_counted(*measure, on, determiner),
            Amount::TimesThisTurn(event) => self.occurrences(event, determiner),
            Amount::TimesSince(span, event) => {
                let since = match span {
                    Period::Step => "this step",
                    Period::Combat => "this combat",
                    Period::Resolution => "this way",
                };
                self.occurrences(event, determiner).replace("this turn", since)
            }
            Amount::Modes => format!("{} chosen", noun("mode")),
            Amount::Resolutions => format!("{} this ability has resolved this turn", noun("time")),
            Amount::Votes(word) => noun(&format!("{word} vote")),
            Amount::Party => format!("{} in your party", noun("creature")),
            Amount::CommanderCasts => {
                format!("{} you've cast your commander from the command zone this game", noun("time"))
            }
            Amount::TimesPaid(name) => {
                let this = self.group(&Group::This, Determiner::A);
                match name.as_str() {
                    "kicker" | "multikicker" => format!("{} {}", noun("time"), this.does("were kicked")),
                    name => format!("{} {} {name} cost was paid", noun("time"), this.possessive()),
                }
            }
            Amount::ColorsSpent => format!("{} of mana spent to cast {}", noun("color"), self.all(&Group::This)),
            Amount::Sum(terms) if is_countable(amount) => {
                list(terms.iter().map(|term| self.units(term, determiner)).collect::<Vec<_>>(), "and")
            }
            _ => format!("{} of {}", noun("point"), self.amount(amount)),
        }
    }

    /// As a noun phrase: "the number of creatures you control".
    pub fn amount(&mut self, amount: &Amount) -> String {
        if let Some(idiom) = self.idiomatic_amount(amount) {
            return idiom;
        }
        match amount {
            Amount::Is(number) => number.to_string(),
            Amount::X => "X".into(),
            Amount::Count(_) | Amount::Distinct(..) | Amount::TimesThisTurn(_) | Amount::CommanderCasts => {
                format!("the number of {}", self.units(amount, Determiner::BARE))
            }
            Amount::TimesPaid(_) | Amount::ColorsSpent | Amount::Total(Value::Counters(_), _) => {
                format!("the number of {}", self.units(amount, Determiner::BARE))
            }
            Amount::Total(Value::Stickers(measure), on) => self.sticker_amount(*measure, on),
            Amount::Total(Value::GenericMana, of) => {
                format!("the amount of generic mana in {} mana cost", self.possessive(of))
            }
            Amount::Total(Value::TimesKicked, spell) => format!("the number of times {} was kicked", self.all(spell)),
            Amount::Total(value_kind @ Value::ManaSpent(_), spell) => {
                format!("the {} to cast {}", value_kind_name(*value_kind), self.all(spell))
            }
            Amount::Total(value_kind, group) if self.about(group).plural => {
                format!("the total {} of {}", value_kind_name(*value_kind), self.group(group, Determiner::BARE))
            }
            Amount::Total(value_kind, group) if self.is_new_target(group) || !is_reference(group) => {
                format!("the {} of {}", value_kind_name(*value_kind), self.all(group))
            }
            Amount::Total(value_kind, group) => format!("{} {}", self.possessive(group), value_kind_name(*value_kind)),
            Amount::Greatest(value_kind, group) => self.extreme("greatest", *value_kind, group),
            Amount::Least(value_kind, group) => self.extreme("least", *value_kind, group),
            Amount::TimesSince(..) | Amount::Modes | Amount::Resolutions | Amount::Votes(_) | Amount::Party => {
                format!("the number of {}", self.units(amount, Determiner::BARE))
            }
            Amount::UpTo(most) => format!("up to {}", self.amount(most)),
            Amount::Results(result) => format!("the number of times you rolled {result}"),
            Amount::AsCast(amount) => format!("{} as you cast this spell", self.amount(amount)),
            Amount::Excess(_) => "the excess damage dealt this way".into(),
            Amount::Chosen => "the chosen number".into(),
            Amount::HighestNumber(who) | Amount::LowestNumber(who) if is_reference(who) => {
                format!("{} number", self.possessive(who))
            }
            Amount::HighestNumber(_) => "the highest number".into(),
            Amount::LowestNumber(_) => "the lowest number".into(),
            Amount::GreatestEvent => "the highest of those results".into(),
            Amount::Most(group, amount) => {
                let one = self.group(group, Determiner::counting("any one", false)).text;
                let amount = self.naming_candidate(one.clone(), |printer| printer.amount(amount));
                let amount = amount.replacen("they control", &format!("{one} controls"), 1);
                format!("the greatest {}", amount.trim_start_matches("the "))
            }
            Amount::ManaFrom { source, spell } => {
                let source = self.group(source, Determiner::BARE);
                format!("the amount of mana from {source} spent to cast {}", self.all(spell))
            }
            Amount::Commonest(shared, group) => {
                format!(
                    "the greatest number of {} that have a {} in common",
                    self.group(group, Determiner::BARE),
                    characteristic_name(*shared)
                )
            }
            Amount::If(condition, then, otherwise) => {
                let (otherwise, then) = (self.amount(otherwise), self.amount(then));
                format!("{otherwise}, or {then} if {}", self.condition(condition))
            }
            Amount::Min(amounts) | Amount::Max(amounts) => {
                let which = if matches!(amount, Amount::Min(_)) { "less" } else { "greater" };
                let amounts: Vec<String> = amounts.iter().map(|amount| self.amount(amount)).collect();
                format!("{}, whichever is {which}", list(amounts, "or"))
            }
            Amount::Event => "that amount".into(),
            Amount::Remembered(variable) => {
                let group = Group::Remembered(*variable);
                match self.lookup(&group).map(|referent| referent.amount) {
                    Some(Some(words)) => words.into(),
                    Some(None) => format!("the number of {}", self.some(&group, Determiner::BARE)),
                    None => "that amount".into(),
                }
            }
            Amount::Share => "its share".into(),
            Amount::History(history) => self.history(history),
            Amount::PowerOfTwo(exponent) if **exponent == Amount::X => "2ˣ".into(),
            Amount::PowerOfTwo(exponent) => format!("2 to the power of {}", self.amount(exponent)),
            Amount::Quotient(whole, parts) => {
                format!("{} divided by {}, rounded down", self.amount(whole), self.amount(parts))
            }
            Amount::OddResults(is_odd) => format!("the number of {} results", if *is_odd { "odd" } else { "even" }),
            Amount::DifferentResults => "the number of different results".into(),
            Amount::TotalThisTurn(event) => self.total_this_turn(event),
            Amount::Devotion(colors) => format!("your devotion to {}", list(colors.iter().map(|c| c.name()), "and")),
            Amount::DevotionToChosenColor => "your devotion to that color".into(),
            Amount::StartingLife => "your starting life total".into(),
            Amount::FromDraft(words) => words.to_string(),
            Amount::PlayersWhoLost => "the number of players who have lost the game".into(),
            Amount::Sum(terms) => {
                let text = terms.iter().map(|term| self.amount(term)).collect::<Vec<_>>().join(" plus ");
                text.replace(" plus -", " minus ")
            }
            Amount::Product(factors) => match &factors[..] {
                [Amount::Is(-1), rest] => format!("-{}", self.amount(rest)),
                [Amount::Is(1), rest] => self.amount(rest),
                [Amount::Is(2), rest] => format!("twice {}", self.amount(rest)),
                [Amount::Is(n), rest] => format!("{} times {}", number(*n), self.amount(rest)),
                _ => factors.iter().map(|factor| self.amount(factor)).collect::<Vec<_>>().join(" times "),
            },
            Amount::Fraction { whole, parts, rounded_up } => {
                let part = match parts {
                    3 => "a third".into(),
                    10 => "a tenth".into(),
                    parts => format!("1/{parts}"),
                };
                format!("{part} of {}, rounded {}", self.amount(whole), if *rounded_up { "up" } else { "down" })
            }
            Amount::HalfRoundedUp(whole) => format!("half {}, rounded up", self.amount(whole)),
            Amount::HalfRoundedDown(whole) => format!("half {}, rounded down", self.amount(whole)),
        }
    }

    fn extreme(&mut self, which: &str, value_kind: Value, group: &Group) -> String {
        format!("the {which} {} among {}", value_kind_name(value_kind), self.some(group, Determiner::BARE))
    }

    /// "4 or greater", "less than its power"
    pub fn compared(&mut self, comparison: Comparison, amount: &Amount) -> String {
        let plain = matches!(amount, Amount::Is(_) | Amount::X);
        let amount = self.amount(amount);
        match (comparison, plain) {
            (Comparison::Less, _) => format!("less than {amount}"),
            (Comparison::AtMost, true) => format!("{amount} or less"),
            (Comparison::AtMost, false) => format!("less than or equal to {amount}"),
            (Comparison::Equal, true) => amount,
            (Comparison::Equal, false) => format!("equal to {amount}"),
            (Comparison::AtLeast, true) => format!("{amount} or greater"),
            (Comparison::AtLeast, false) => format!("greater than or equal to {amount}"),
            (Comparison::Greater, _) => format!("greater than {amount}"),
        }
    }

    /// What something has: "power 4 or greater", "two or more +1/+1 counters", "10 or less life".
    pub fn measured(&mut self, value_kind: Value, comparison: Comparison, amount: &Amount) -> String {
        match (value_kind, comparison, amount) {
            (Value::Counters(kind), _, Amount::Is(n)) => {
                let (word, many) = how_many(comparison, *n);
                Determiner::counting(&word, many).before(false, &plural_if(many, &counter_noun(kind)))
            }
            (Value::Stickers(crate::StickerMeasure::Number(kind)), _, Amount::Is(n)) => {
                let (word, many) = how_many(comparison, *n);
                Determiner::counting(&word, many).before(false, &plural_if(many, &super::sticker::sticker_noun(kind)))
            }
            (Value::Targets | Value::DifferentTargets, Comparison::Equal, Amount::Is(1)) => "a single target".into(),
            (Value::Targets, Comparison::AtLeast, Amount::Is(n)) => format!("{} or more targets", number(*n)),
            (Value::Life, Comparison::AtLeast, Amount::Is(n)) => format!("{n} or more life"),
            (Value::Life, Comparison::AtLeast, Amount::Sum(terms))
                if let [Amount::StartingLife, Amount::Is(more)] = &terms[..] =>
            {
                format!("at least {more} life more than your starting life total")
            }
            (Value::Life, _, Amount::Is(_)) => format!("{} life", self.compared(comparison, amount)),
            (Value::Life, Comparison::Greater | Comparison::Less, Amount::Total(Value::Life, other)) => {
                let more = if comparison == Comparison::Greater { "more" } else { "less" };
                format!("{more} life than {}", self.all(other))
            }
            (_, Comparison::Equal | Comparison::AtLeast, Amount::Greatest(same, _))
            | (_, Comparison::Equal | Comparison::AtMost, Amount::Least(same, _))
                if *same == value_kind =>
            {
                self.amount(amount)
            }
            _ => format!("{} {}", value_kind_name(value_kind), self.compared(comparison, amount)),
        }
    }
}
