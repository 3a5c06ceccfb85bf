//! The few words that cards have for what the model spells out: "you win the flip", "the first spell you cast each turn".

use super::group::Determiner;
use super::reference::{Printer, Referent, is_reference};
use super::words::{Phrase, number, ordinal, spaced};
use crate::{Amount, Comparison, Condition, Filter, Group, Step, Subtype, SubtypeKind, Trigger, Value, Zone};
use crate::{Change, Continuous, Effect};

/// The amount of which no player has more than the candidate.
fn unbeaten(condition: &Condition) -> Option<&Amount> {
    let Condition::Compare(own, Comparison::AtLeast, Amount::Most(among, same)) = condition else { return None };
    (**same == *own && **among == Group::Players(Vec::new())).then_some(own)
}

/// The amount of which one player has more than each other player.
fn sole_lead(players: &[Filter]) -> Option<&Amount> {
    let [Filter::Where(condition)] = players else { return None };
    let Condition::All(parts) = &**condition else { return None };
    let [leads, Condition::Compare(Amount::Count(_), Comparison::Equal, Amount::Is(1))] = &parts[..] else {
        return None;
    };
    unbeaten(leads)
}

/// The permanents of which this is the number that the candidate controls.
fn counted_of_candidate(amount: &Amount) -> Option<Group> {
    let Amount::Count(counted) = amount else { return None };
    let Group::Permanents(filters) = &**counted else { return None };
    filters.strip_suffix(&[Filter::ControlledBy(Group::Candidate)]).map(|kind| Group::Permanents(kind.to_vec()))
}

/// The amount of remembered coin flips.
pub(super) const FLIPS_WON: &str = "the number of flips you won";
/// What was done to those that a vote chose.
pub(super) const MOST_VOTES: &str = "with the most votes";

fn was(holds: bool) -> &'static str {
    if holds { "was" } else { "wasn't" }
}

/// The two sides of a subtraction.
fn subtraction(amount: &Amount) -> Option<(&Amount, &Amount)> {
    let Amount::Sum(terms) = amount else { return None };
    let [whole, Amount::Product(factors)] = &terms[..] else { return None };
    if let [Amount::Is(-1), part] = &factors[..] { Some((whole, part)) } else { None }
}

/// "every basic land type"
pub(super) fn land_types(subtypes: &[Subtype]) -> Option<&'static str> {
    let basics = subtypes.iter().filter(|subtype| subtype.basic_land_color().is_some()).count();
    let all = SubtypeKind::Land.listed().len();
    match (basics, subtypes.len()) {
        _ if subtypes.iter().any(|subtype| subtype.kind() != SubtypeKind::Land) => None,
        (5, 5) => Some("basic land type"),
        (5, count) if count == all => Some("land type"),
        (0, count) if count == all - 5 => Some("nonbasic land type"),
        _ => None,
    }
}

/// Which spell of the turn the last quality makes it, and the other qualities.
pub(super) fn nth_spell(filters: &[Filter]) -> Option<(u8, &[Filter])> {
    let [rest @ .., Filter::Where(condition)] = filters else { return None };
    let Condition::Compare(Amount::TimesThisTurn(event), Comparison::Equal, Amount::Is(before)) = &**condition else {
        return None;
    };
    let Trigger::Casts { who: Group::You, spell: Group::Spells(earlier) } = &**event else { return None };
    let alike = earlier.split_last() == Some((&Filter::Is(Group::Candidate).negated(), rest));
    Some((u8::try_from(*before).ok().filter(|_| alike)?.checked_add(1)?, rest))
}

impl Printer<'_> {
    pub fn idiomatic_condition(&mut self, condition: &Condition, holds: bool) -> Option<String> {
        use Comparison::{AtLeast, AtMost};
        match condition {
            Condition::Compare(left, comparison, right) => self.idiomatic_comparison(left, *comparison, right, holds),
            Condition::Exists(Group::Players(players)) if holds && sole_lead(players).is_some() => {
                let more = match sole_lead(players)? {
                    Amount::Total(Value::Life, _) => "has more life".into(),
                    own => format!("controls more {}", self.group(&counted_of_candidate(own)?, Determiner::BARE)),
                };
                Some(format!("a player {more} than each other player"))
            }
            Condition::All(all) if holds => match &all[..] {
                [Condition::Not(day), Condition::Not(night)]
                    if matches!((&**day, &**night), (Condition::Day(true), Condition::Day(false))) =>
                {
                    Some("it's neither day nor night".into())
                }
                [Condition::Not(cast), Condition::Compare(Amount::Total(Value::Turns, _), AtLeast, Amount::Is(2))]
                    if matches!(
                        **cast,
                        Condition::Compare(Amount::Greatest(Value::SpellsLastTurn, _), AtLeast, Amount::Is(1))
                    ) =>
                {
                    Some("no spells were cast last turn".into())
                }
                [
                    Condition::Compare(it, AtLeast, Amount::Is(least)),
                    Condition::Compare(same, AtMost, Amount::Is(most)),
                ] if it == same => Some(format!("{} is from {least} to {most}", self.amount(it))),
                _ => None,
            },
            Condition::Any(any) if !holds && any[..] == [Condition::Day(true), Condition::Day(false)] => {
                Some("it's neither day nor night".into())
            }
            Condition::Exists(noted) if holds && self.about(noted).how == super::template::SEARCHED => {
                Some("you search your library this way".into())
            }
            Condition::Exists(Group::Monarch) => Some(format!("there is {} monarch", if holds { "a" } else { "no" })),
            Condition::ChosenWord(word) if *word == "Pay tribute" => Some(format!("tribute {} paid", was(holds))),
            Condition::Is(Group::This, filters) if matches!(filters[..], [Filter::PaidFor(name)] if name == "gift") => {
                Some(format!("the gift {} promised", was(holds)))
            }
            Condition::Is(spell, filters)
                if holds && filters[..] == [Filter::WasCast(Some(Zone::Hand)), Filter::OwnedBy(Group::You)] =>
            {
                Some(format!("you cast {} from your hand", self.all(spell)))
            }
            Condition::Is(spell, filters) if let [origin @ .., Filter::CastBy(Group::You)] = &filters[..] => {
                let origin = if let [Filter::AllOf(parts)] = origin { &parts[..] } else { origin };
                let from = match origin {
                    [] => String::new(),
                    [Filter::WasCast(Some(zone))] => format!(" from {}", self.zone(*zone, None, false)),
                    [Filter::WasCast(Some(zone)), Filter::OwnedBy(Group::You)] => format!(" from your {}", zone.name()),
                    [Filter::WasCast(None), Filter::Not(_)] => " from anywhere other than your hand".into(),
                    _ => return None,
                };
                Some(format!("you {} {}{from}", if holds { "cast" } else { "didn't cast" }, self.all(spell)))
            }
            Condition::Exists(Group::PairedWith(it)) if holds => {
                Some(self.group(it, Determiner::A).does("be paired with another creature"))
            }
            Condition::Exists(Group::Cards(zone @ (Zone::Exile | Zone::Command), filters)) => match &filters[..] {
                [Filter::Is(card)] if is_reference(card) && *card != Group::This => {
                    let place = self.zone(*zone, None, false);
                    Some(self.all(card).does(&format!("{} in {place}", if holds { "be" } else { "aren't" })))
                }
                _ => None,
            },
            Condition::Exists(players) if !holds => self.true_of_each(players),
            _ => None,
        }
    }

    fn idiomatic_comparison(
        &mut self,
        left: &Amount,
        comparison: Comparison,
        right: &Amount,
        holds: bool,
    ) -> Option<String> {
        use Comparison::{AtLeast, AtMost, Equal, Greater};
        let either = |yes: &str, no: &str| Some(if holds { yes } else { no }.to_owned());
        let resolved = "time this ability has resolved this turn";
        match (left, comparison, right) {
            (Amount::Greatest(Value::SpellsLastTurn, _), AtLeast, Amount::Is(least)) if holds => {
                Some(format!("a player cast {} or more spells last turn", number(*least)))
            }
            (Amount::Party, AtLeast, Amount::Is(4)) => either("you have a full party", "you don't have a full party"),
            (Amount::Resolutions, Equal, Amount::Is(nth)) if holds => {
                Some(format!("this is the {} {resolved}", ordinal(u8::try_from(*nth).ok()?)))
            }
            (Amount::Resolutions, AtMost, Amount::Is(2)) if holds => {
                Some(format!("this is the first or second {resolved}"))
            }
            (Amount::TimesThisTurn(event), AtLeast, Amount::Is(2))
                if matches!(**event, Trigger::Begins(Step::BeginCombat, _)) =>
            {
                either("it isn't the first combat phase of the turn", "it's the first combat phase of the turn")
            }
            (Amount::Total(Value::Tally(name), who), AtLeast, Amount::Is(1))
                if *name == "dungeons" && **who == Group::You =>
            {
                either("you've completed a dungeon", "you haven't completed a dungeon")
            }
            (wins, AtLeast, Amount::Is(1)) if self.is_flips_won(wins) => either("you win the flip", "you win no flip"),
            (losses, AtLeast, Amount::Is(1))
                if subtraction(losses).is_some_and(|(_, wins)| self.is_flips_won(wins)) =>
            {
                either("you lose the flip", "you lose no flip")
            }
            // CR 701.30d
            (Amount::Total(Value::ManaValue, yours), Greater, Amount::Total(Value::ManaValue, theirs)) => {
                let (Group::Among(cards, yours), Group::Among(same, _)) = (&**yours, &**theirs) else {
                    return None;
                };
                let is_clash = cards == same && yours[..] == [Filter::OwnedBy(Group::You)];
                either("you win", "you don't win the clash").filter(|_| is_clash)
            }
            _ => None,
        }
    }

    fn is_flips_won(&self, amount: &Amount) -> bool {
        matches!(amount, Amount::Remembered(variable) if self.about(&Group::Remembered(*variable)).amount == Some(FLIPS_WON))
    }

    /// That there is no player of whom something is false: "you have more cards in hand than each opponent".
    fn true_of_each(&mut self, players: &Group) -> Option<String> {
        let mut players = players.clone();
        let filters = match &mut players {
            Group::Players(filters) => filters,
            Group::Among(of, filters) if **of == Group::Opponents => filters,
            _ => return None,
        };
        let Filter::Where(condition) = filters.pop()? else { return None };
        let Condition::Not(holds) = *condition else { return None };
        let players = match players {
            Group::Among(of, rest) if rest.is_empty() => *of,
            players => players,
        };
        let each = self.group(&players, Determiner::EACH).text;
        Some(self.naming_candidate(each, |printer| printer.condition(&holds)))
    }

    /// "its owner puts it on their choice of the top or bottom of their library"
    pub fn top_or_bottom(&mut self, who: &Group, options: &[Effect]) -> Option<String> {
        use crate::{Destination::Library, LibraryPlace};
        let [
            Effect::Move { what, to: Library(first), .. },
            Effect::Move { what: same, to: Library(LibraryPlace::Bottom), .. },
        ] = options
        else {
            return None;
        };
        let is_owners = matches!(who, Group::OwnerOf(of) if **of == *what.group());
        (what == same && *first == LibraryPlace::Top && is_owners).then(|| {
            let (verb, what) = (self.act(who, "put"), self.all(what.group()));
            format!("{verb} {what} on their choice of the top or bottom of their library")
        })
    }

    /// "it gains your choice of flying or haste until end of turn"
    pub fn choice_of_abilities(&mut self, who: &Group, options: &[Effect]) -> Option<String> {
        let gain = |option: &Effect| {
            let Effect::Apply(effects, duration) = option else { return None };
            let [Continuous::Modify(what, changes)] = &effects[..] else { return None };
            let [Change::Gain(ability)] = &changes[..] else { return None };
            Some(((what.clone(), duration.clone()), super::ability::keyword_name(ability)?))
        };
        let (shared, names): (Vec<_>, Vec<String>) = options.iter().map(gain).collect::<Option<_>>()?;
        let (what, duration) =
            shared.first().filter(|first| *who == Group::You && shared.iter().all(|it| it == *first))?;
        let verb = self.subject(what, Determiner::BARE, "gain your choice of");
        Some(spaced([&verb, &super::words::list(names, "or"), &self.duration(duration)]))
    }

    /// Prints with these words for the first mention of the player who is being tested.
    pub fn naming_candidate(&mut self, words: String, print: impl FnOnce(&mut Self) -> String) -> String {
        self.scoped(&Group::Candidate, |printer| {
            printer.know(Group::Candidate, Referent { first_mention: Some(words), ..Referent::player() });
            print(printer)
        })
    }

    pub fn idiomatic_amount(&mut self, amount: &Amount) -> Option<String> {
        if subtraction(amount).is_some_and(|(_, wins)| self.is_flips_won(wins)) {
            return Some("the number of flips you lost".into());
        }
        let is_color = |term: &Amount| matches!(term, Amount::If(it, ..) if matches!(**it, Condition::IdentityHas(_)));
        match amount {
            Amount::Sum(terms) if terms.len() == 5 && terms.iter().all(is_color) => {
                Some("the number of colors in your commander's color identity".into())
            }
            // CR 107.1b goes without saying.
            Amount::Max(both) if let [Amount::Is(0), amount] = &both[..] => Some(self.amount(amount)),
            Amount::Max(both) => {
                let [Amount::Sum(first), Amount::Sum(second)] = &both[..] else { return None };
                let (left, right) = (first.first()?, second.first()?);
                let subtracts = |it: &Amount, part| subtraction(it).is_some_and(|(_, own)| own == part);
                (subtracts(&both[0], right) || subtracts(&both[1], left))
                    .then(|| format!("the difference between {} and {}", self.amount(left), self.amount(right)))
            }
            Amount::Total(Value::Tally(name), it) if *name == "life paid" && **it == Group::This => {
                Some("the life paid as it entered".into())
            }
            Amount::Total(Value::Tally(name), it) if *name == "mutations" => {
                Some(format!("the number of times {}", self.all(it).does("have mutated")))
            }
            _ => None,
        }
    }

    /// What a linked ability means (CR 607.2d, 607.2q), and "player who controls the most creatures".
    pub fn idiomatic_group(&mut self, group: &Group, determiner: Determiner) -> Option<Phrase> {
        let the = |words: &str| Some(Phrase::new(words, false));
        match group {
            Group::Permanents(filters) if filters[..] == [Filter::WasChosen] => the("the chosen permanent"),
            Group::Objects(filters) if filters[..] == [Filter::Card, Filter::WasChosen] => the("the chosen card"),
            Group::Cards(Zone::Exile, filters)
                if filters[..] == [Filter::Is(Group::SpentOn(Box::new(Group::This)))] =>
            {
                the("the exiled card")
            }
            Group::Players(filters) if !determiner.plural => {
                let [Filter::Where(leads)] = &filters[..] else { return None };
                let things = counted_of_candidate(unbeaten(leads)?)?;
                let player = self.noun("player", &[], determiner);
                Some(Phrase::new(
                    format!("{player} who controls the most {}", self.group(&things, Determiner::BARE)),
                    false,
                ))
            }
            _ => None,
        }
    }

    /// Groups that are said as one: "spell or ability", "cards that aren't on the battlefield".
    pub fn idiomatic_union(&mut self, groups: &[Group], determiner: Determiner) -> Option<Phrase> {
        match groups {
            [Group::This, Group::PairedWith(this)] if **this == Group::This => {
                Some(Phrase::new("both creatures", true))
            }
            [Group::Spells(none), Group::Abilities(kinds)]
                if none.is_empty()
                    && kinds[..] == [Filter::AnyOf(vec![Filter::Activated, Filter::Activated.negated()])] =>
            {
                Some(self.noun("spell, activated ability, or triggered ability", &[], determiner))
            }
            [first @ Group::Cards(Zone::Hand | Zone::Graveyard, filters), Group::Cards(zone, same)]
                if filters == same
                    && *zone != Zone::Exile
                    && determiner.conjunction != "and"
                    && self.place != super::group::Place::Unsaid =>
            {
                let cards = self.group(first, determiner);
                Some(Phrase::new(spaced([&cards.text, determiner.conjunction, zone.name()]), cards.plural))
            }
            [Group::Spells(filters), Group::Abilities(same)] if filters == same && !determiner.plural => {
                Some(self.noun("spell or ability", filters, determiner))
            }
            [Group::Cards(_, filters), _, _, _, _]
                if groups.iter().all(|group| matches!(group, Group::Cards(_, same) if same == filters)) =>
            {
                let cards = self.noun("card", filters, determiner);
                let not = if cards.plural { "aren't" } else { "isn't" };
                Some(Phrase::new(format!("{cards} that {not} on the battlefield"), cards.plural))
            }
            _ => None,
        }
    }

    /// "the first creature spell you cast each turn"
    pub fn nth_spell(&mut self, filters: &[Filter]) -> Option<Phrase> {
        let (nth, rest) = nth_spell(filters)?;
        let word = format!("the {}", ordinal(nth));
        let spell = self.spells(&Group::Spells(rest.to_vec()), Determiner::counting(&word, false));
        Some(Phrase::new(spaced([&spell, "each turn"]), false))
    }

    /// The holder of what a remembered instruction took is the player who "discarded a card this way".
    pub fn took_part(&self, group: &Group) -> Option<String> {
        let (Group::OwnerOf(what) | Group::ControllerOf(what)) = group else { return None };
        let Group::Remembered(_) = **what else { return None };
        let verb = match self.about(what).how {
            "discarded" => "discard a card",
            "sacrificed" => "sacrifice a permanent",
            "drawn" => "draw a card",
            "milled" => "mill a card",
            _ => return None,
        };
        Some(format!("{verb} this way"))
    }
}
