//! Costs.

use super::amount::rate;
use super::flow::Voice;
use super::group::Determiner;
use super::movement::moved;
use super::reference::{Printer, Referent};
use super::words::{capitalized, list, spaced};
use crate::{Amount, Cost, CostModifier, CounterKind, Filter, Group, Selection};

/// Whether an activated ability says it after its effect, and not before the colon.
pub(super) fn is_term(cost: &Cost) -> bool {
    matches!(cost, Cost::Less(..) | Cost::LessManaCostOf(_) | Cost::NonzeroX | Cost::OnlyChosenColor | Cost::OnlyOnX(_))
}

impl Printer<'_> {
    pub fn term(&mut self, cost: &Cost) -> String {
        match cost {
            Cost::NonzeroX => "X can't be 0".into(),
            Cost::OnlyOnX(_) => self.verb_phrase(cost),
            Cost::OnlyChosenColor => format!("{} to activate this ability", self.verb_phrase(cost)),
            _ => format!("this ability costs {}", self.reduction(cost, "activate")),
        }
    }

    /// "{1} less to activate for each ..."
    pub fn reduction(&mut self, cost: &Cost, verb: &str) -> String {
        match cost {
            Cost::Less(mana, amount) => self.cost_modifier(&CostModifier::Less(mana.clone(), amount.clone()), verb),
            Cost::LessManaCostOf(what) => format!("less to {verb} by {} mana cost", self.possessive(what)),
            _ => self.verb_phrase(cost),
        }
    }
    /// As before a colon: "{2}, {T}, Sacrifice a creature".
    pub fn cost(&mut self, cost: &[Cost]) -> String {
        let mut part = |part: &Cost| {
            self.topic = None;
            let verb_phrase = self.verb_phrase(part);
            match part {
                Cost::Mana(mana) if mana.0.is_empty() => "{0}".into(),
                Cost::Mana(_) | Cost::GenericMana(_) => verb_phrase.trim_start_matches("pay ").into(),
                Cost::Tap => "{T}".into(),
                Cost::Untap => "{Q}".into(),
                Cost::AddLoyalty(Amount::Is(0)) => "0".into(),
                Cost::AddLoyalty(amount) => format!("+{}", self.amount(amount)),
                Cost::RemoveLoyalty(amount) => format!("−{}", self.amount(amount)),
                _ => capitalized(&verb_phrase),
            }
        };
        let text = cost.iter().map(&mut part).collect::<Vec<_>>().join(", ");
        self.topic =
            self.topic.take().filter(|_| cost.iter().any(|part| matches!(part, Cost::Sacrifice(Selection::All(_)))));
        if text.is_empty() { "{0}".into() } else { text }
    }

    /// As what a player does: "pay {2} and sacrifice a creature". `inflect` is given each verb in the infinitive.
    pub fn payment(&mut self, cost: &[Cost], conjunction: &str, inflect: impl Fn(&str) -> String + Copy) -> String {
        if cost.is_empty() {
            return inflect("pay {0}");
        }
        let mut part = |part: &Cost| match part {
            Cost::OneOf(options) => {
                let mut option = |option: &Vec<Cost>| {
                    list(option.iter().map(|part| inflect(&self.verb_phrase(part))).collect::<Vec<_>>(), "and")
                };
                list(options.iter().map(&mut option).collect::<Vec<_>>(), "or")
            }
            _ => inflect(&self.verb_phrase(part)),
        };
        list(cost.iter().map(&mut part).collect::<Vec<_>>(), conjunction)
    }

    fn verb_phrase(&mut self, cost: &Cost) -> String {
        if let Some(keyword) = super::keyword::cost_keyword(cost) {
            return keyword;
        }
        let this = Selection::All(Group::This);
        match cost {
            Cost::Mana(mana) => format!("pay {mana}"),
            Cost::GenericMana(amount) => format!("pay {}", self.generic_mana(amount)),
            Cost::ManaCostOf(what) => format!("pay {} mana cost", self.possessive(what)),
            Cost::NonzeroX => "choose an X that can't be 0".into(),
            Cost::OnlyChosenColor => "spend only mana of the chosen color".into(),
            Cost::OnlyOnX(types) => format!("spend only {} on X", super::activation::mana_of(*types, "mana")),
            Cost::LessColored(mana) => format!("pay {mana} less of its colored mana"),
            Cost::OfKeyword(keyword) => format!("pay its {keyword} cost"),
            Cost::RemoveCountersAmong(kind, amount, among) => {
                let counters = self.whole_quantity(amount, &super::amount::counter_noun(*kind));
                format!("remove {counters} from among {}", self.group(among, Determiner::BARE))
            }
            Cost::Waterbend(amount) => format!("waterbend {}", self.generic_mana(amount)),
            Cost::Less(..) | Cost::LessManaCostOf(_) => format!("pay {}", self.reduction(cost, "do so")),
            Cost::Times(amount, cost) => {
                let payment = self.payment(cost, "and", str::to_owned);
                spaced([&payment, self.whole_quantity(amount, "time").trim_start_matches("a time ")])
            }
            Cost::Do(effect) => {
                self.voice = Voice::Infinitive(self.resolve(&Group::Actor));
                let text = self.tightly(effect);
                self.voice = Voice::Fresh;
                text
            }
            Cost::Tap => format!("tap {}", self.all(&Group::This)),
            Cost::Untap => format!("untap {}", self.all(&Group::This)),
            Cost::Life(amount) => format!("pay {}", self.life(amount)),
            Cost::Energy(amount) => format!("pay {}", self.player_counters(CounterKind::Energy, amount)),
            Cost::AddLoyalty(amount) => format!("put {}", self.counters(CounterKind::Loyalty, amount, "on", &this)),
            Cost::RemoveLoyalty(amount) => {
                format!("remove {}", self.counters(CounterKind::Loyalty, amount, "from", &this))
            }
            Cost::Sacrifice(what) => format!("sacrifice {}", self.paid(what, "sacrificed").sacrificed(what)),
            Cost::Discard(what) => format!("discard {}", self.paid(what, "discarded").discarded(what)),
            Cost::Move(what, to) => spaced([self.move_verb(what, to), &self.paid(what, moved(to)).moved(what, to)]),
            Cost::TapUntapped(what) => format!("tap {}", self.paid(what, "tapped").untapped(what)),
            Cost::Reveal(what) => format!("reveal {}", self.paid(what, "revealed").revealed(what)),
            Cost::Mill(amount) => format!("mill {}", self.whole_quantity(amount, "card")),
            Cost::RemoveCounters(kind, amount, from) => {
                format!("remove {}", self.counters(*kind, amount, "from", from))
            }
            Cost::PutCounters(kind, amount, Selection::All(Group::Actor)) => {
                format!("get {}", self.player_counters(*kind, amount))
            }
            Cost::PutCounters(kind, amount, on) => format!("put {}", self.counters(*kind, amount, "on", on)),
            Cost::OneOf(_) => self.payment(std::slice::from_ref(cost), "and", str::to_owned),
        }
    }

    /// "{1} for each card in your hand", "{X}, where X is its power"
    pub fn generic_mana(&mut self, amount: &Amount) -> String {
        match rate(amount) {
            Some((rate, _)) => format!("{{{rate}}} {}", self.quantity_tail(amount)),
            None => {
                let (number, definition) = self.lettered(amount);
                format!("{{{number}}}{definition}")
            }
        }
    }

    /// Keeps what a cost uses up, to be called "the sacrificed creature".
    fn paid(&mut self, what: &Selection, how: &'static str) -> &mut Self {
        if *what.group() != Group::This || self.lookup(&Group::Paid).is_none() {
            self.know(Group::Paid, Referent { how, same_as: None, ..self.about_selection(what) });
        }
        self
    }

    /// "an untapped creature you control", which the cost implies and cards spell out.
    fn untapped(&mut self, what: &Selection) -> String {
        let Selection::Some(choice) = what else { return self.all(what.group()).text };
        let mut choice = choice.clone();
        if let Group::Permanents(filters) = &mut choice.from {
            let untapped = Filter::Tapped.negated();
            if !filters.contains(&untapped) {
                filters.insert(0, untapped);
            }
            if !filters.iter().any(|filter| matches!(filter, Filter::ControlledBy(_))) {
                filters.insert(0, Filter::ControlledBy(Group::Actor));
            }
        }
        self.selection(&Selection::Some(choice), Determiner::ALL).text
    }
}
