//! The counters that an instruction puts, moves or removes.

use super::amount::counter_noun;
use super::group::Determiner;
use super::reference::Printer;
use super::words::{plural, spaced, when};
use crate::{Amount, CounterKind, Group, Selection, Value};

impl Printer<'_> {
    /// "two counters", "all +1/+1 counters"
    pub fn some_counters(&mut self, kind: Option<CounterKind>, amount: &Option<Amount>) -> String {
        match amount {
            Some(amount) => self.whole_quantity(amount, &counter_noun(kind)),
            None => format!("all {}", plural(&counter_noun(kind))),
        }
    }

    /// "two +1/+1 counters on each creature you control"
    pub fn counters(&mut self, kind: CounterKind, amount: &Amount, preposition: &str, on: &Selection) -> String {
        let noun = counter_noun(Some(kind));
        if let Some(total) = self.divided(amount, on.group()) {
            return format!(
                "{} divided as you choose among {}",
                self.whole_quantity(&total, &noun),
                self.all(on.group())
            );
        }
        let every = matches!(amount, Amount::Total(Value::Counters(Some(same)), of)
            if *same == kind && preposition == "from" && (**of == Group::Recipient || **of == *on.group()));

        let counters = if every { format!("all {}", plural(&noun)) } else { self.quantity(amount, &noun) };
        let holder = self.selection(on, Determiner::EACH);
        self.bind(Group::Recipient, on.group(), false);
        spaced([&counters, preposition, &holder.text, &if every { String::new() } else { self.quantity_tail(amount) }])
    }

    /// "{E}{E}", "two poison counters"
    pub fn player_counters(&mut self, kind: CounterKind, amount: &Amount) -> String {
        match (kind, amount) {
            (_, Amount::Is(n @ 1..=6)) if kind == CounterKind::ticket() => {
                crate::TICKET.repeat(n.unsigned_abs() as usize)
            }
            (CounterKind::Energy, Amount::Is(n @ 1..=6)) => "{E}".repeat(n.unsigned_abs() as usize),
            (CounterKind::Energy, _) => {
                let word = self.quantity_word(amount).replace("a number", "an amount");
                spaced([when(word != "a", &word), "{E}", &self.quantity_tail(amount)])
            }
            _ => self.whole_quantity(amount, &counter_noun(Some(kind))),
        }
    }
}
