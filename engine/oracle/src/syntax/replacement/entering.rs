//! Effects that change how a permanent enters (CR 614.1c, 614.1d).

use crate::syntax::change::{Being, Exceptions, being, exceptions};
use crate::syntax::counters;
use crate::syntax::instruction::{WhereX, where_x};
use crate::syntax::movement::{WithCounters, with_counters};
use crate::syntax::predicate::{Subject, subject};
use crate::syntax::prelude::*;
use crate::syntax::sentence::{self, Sentences};

pub type Entering = Node<EntryVerb>;

#[derive(Clone, Debug)]
pub enum EntryVerb {
    /// `is_statement` if the verb is "enters": not "enter", as in "have it enter", nor "escapes".
    Enters { entry: Entry, is_statement: bool },
    /// "becomes your choice of a 3/3 creature or a 2/2 creature with flying"
    BecomesOneOf(Vec<Being>),
}

#[derive(Clone, Debug)]
pub enum Entry {
    EscapesWith(WithCounters),
    /// "under the control of an opponent of your choice"
    UnderOpponent,
    In(Vec<Manner>),
}

#[derive(Clone, Debug)]
pub enum Manner {
    Tapped,
    Untapped,
    Prepared,
    /// "with your choice of a flying counter or a first strike counter on it"
    WithOneOf(Vec<CounterKind>),
    With(WithCounters),
    AsCopy(NounPhrase, Option<Exceptions>),
    /// "as a Mutant in addition to its other types"
    As(Being),
}

pub type OwnEntry = Node<AsThisEnters>;

#[derive(Clone, Debug)]
pub struct AsThisEnters {
    /// From an "As this ...," at the start.
    pub named: Option<This>,
    pub on_entering: bool,
    pub on_turning_up: bool,
    pub sentences: Sentences,
}

pub type OthersEntry = Node<OthersEnter>;

#[derive(Clone, Debug)]
pub struct OthersEnter {
    pub subject: Subject,
    pub entry: Entry,
    pub where_x: WhereX,
}

/// After its subject.
/// `enters tapped`, `enter as a copy of any creature on the battlefield`
/// `becomes your choice of a 3/3 creature or a 2/2 creature with flying`
pub fn entering(p: &mut Parser) -> Option<Entering> {
    let is_statement = p.at("enters");
    node!(p, |p| entry(p).map(|entry| EntryVerb::Enters { entry, is_statement }), |p| {
        p.after("becomes your choice of", |p| p.list("or", being)).map(EntryVerb::BecomesOneOf)
    })
}

/// `escapes with a +1/+1 counter on it`, `enters under the control of an opponent of your choice`
/// `enters tapped and with two charge counters on it`
fn entry(p: &mut Parser) -> Option<Entry> {
    if p.eat("escapes") {
        return p.after("with", with_counters).map(Entry::EscapesWith);
    }
    p.expect("enter|enters")?;
    if p.eat("under the control of an opponent of your choice") {
        return Some(Entry::UnderOpponent);
    }
    let state = p.table(&[("tapped", Manner::Tapped), ("untapped", Manner::Untapped), ("prepared", Manner::Prepared)]);
    let mut manners = Vec::from_iter(state);
    let kinds = p.after("with your choice of", |p| counters::kinds(p).filter(|_| p.eat("on it")));
    manners.extend(kinds.map(Manner::WithOneOf));
    if let Some(counters) = p.after("and? with", with_counters) {
        manners.push(Manner::With(counters));
    } else if let Some(original) = p.after("as a copy of", |p| phrases(p, Sort::MOVABLE, "or")) {
        manners.push(Manner::AsCopy(original, p.after(",? except", exceptions)));
        manners.extend(p.after(", except? and? it enters with", with_counters).map(Manner::With));
    }
    manners.extend(p.after("and? as", being).map(Manner::As));
    (!manners.is_empty()).then_some(Entry::In(manners))
}

/// `As this creature enters, choose a color.`, `This land enters tapped unless you control a Forest.`
/// `If this creature was kicked, it enters with two +1/+1 counters on it.`
pub fn own_entry(p: &mut Parser) -> Option<OwnEntry> {
    require(p.ahead("enter|enters|escapes") || p.ahead("is turned face up"))?;
    p.node(|p| {
        let named = p.after("as", this);
        let when = [
            ("enters or is turned face up ,", (true, true)),
            ("enters ,", (true, false)),
            ("is turned face up ,", (false, true)),
        ];
        let (on_entering, on_turning_up) = if named.is_some() { p.table(&when)? } else { (true, false) };
        let sentences = sentence::framed(p, |p| sentence::sentences(p, |_| true))?;
        Some(AsThisEnters { named, on_entering, on_turning_up, sentences })
    })
}

/// `creatures your opponents control enter tapped`
/// `each other Elf you control enters with an additional +1/+1 counter on it`
pub fn others_entry(p: &mut Parser) -> Option<OthersEntry> {
    require(p.ahead("enter|enters"))?;
    p.node(|p| Some(OthersEnter { subject: subject(p)?, entry: entry(p)?, where_x: where_x(p)? }))
}

#[cfg(test)]
examples!("entering.rs": entering, entry, own_entry, others_entry);
