//! Effects that change how a permanent enters (CR 614.1c, 614.1d).

use crate::syntax::change::{Being, Exceptions, being, exceptions};
use crate::syntax::counters;
use crate::syntax::destination::{Defender, defender};
use crate::syntax::instruction::{WhereX, where_x};
use crate::syntax::keywords::{Granted, granted};
use crate::syntax::movement::{WithCounters, with_counters};
use crate::syntax::noun::{Description, description};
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
    EscapesWithOneOf(Vec<CounterKind>),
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
    /// "with your choice of two different counters on it from among menace, deathtouch, and lifelink"
    WithTwoOf(Vec<Keyword>),
    With(WithCounters),
    /// "with haste"
    WithAbilities(Granted),
    AsCopy(NounPhrase, Option<Exceptions>),
    /// "as a Mutant in addition to its other types"
    As(Being),
}

/// A sentence on how the permanents of the instruction before it enter.
#[derive(Clone, Debug)]
pub enum ThisWay {
    TappedAndAttacking(Option<Defender>),
    /// Perhaps only those that enter as such permanents.
    Enter(Option<Description>, Entry),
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
/// `enters tapped and with two charge counters on it`, `enters with a +1/+1 counter on it and with haste`
fn entry(p: &mut Parser) -> Option<Entry> {
    if p.eat("escapes") {
        if let Some(kinds) = p.after("with your choice of", counters::kinds) {
            return p.expect("on it").map(|()| Entry::EscapesWithOneOf(kinds));
        }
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
    let keywords = |p: &mut Parser| p.list("and", crate::syntax::term::simple_keyword);
    manners.extend(
        p.after("with your choice of two different counters on it from among", keywords).map(Manner::WithTwoOf),
    );
    let with =
        |p: &mut Parser| first!(p, |p| with_counters(p).map(Manner::With), |p| granted(p).map(Manner::WithAbilities));
    if let Some(manner) = p.after("and? with", with) {
        manners.push(manner);
        manners.extend(p.after("plus", with_counters).map(Manner::With));
        manners.extend(p.after("and with", with));
    } else if let Some(original) = p.after("as a copy of", |p| phrases(p, Sort::MOVABLE, "or")) {
        manners.push(Manner::AsCopy(original, p.after(",? except", exceptions)));
        manners.extend(p.after(", except? and? it enters with", with_counters).map(Manner::With));
    }
    manners.extend(p.after("and? as", being).map(Manner::As));
    (!manners.is_empty()).then_some(Entry::In(manners))
}

/// `. Each of them enters with an additional -1/-1 counter on it`, `. It enters tapped and attacking that player`
/// `. If a Hero enters this way, it enters tapped`, `. It enters with a +1/+1 counter on it if it's a creature`
pub fn this_way(p: &mut Parser) -> Option<ThisWay> {
    p.expect(".")?;
    let kind = |p: &mut Parser| p.after("a|an", |p| description(p, false));
    let before = first!(p, |p| p.after("if", kind).filter(|_| p.eat("enters this way ,")), |p| {
        p.after("if it enters as", kind).filter(|_| p.eat(","))
    });
    require(p.eat("it|they") || p.eat("each of them") || p.eat("that|those creature|creatures"))?;
    let this_way = if before.is_none() && p.eat("enter|enters tapped and attacking") {
        ThisWay::TappedAndAttacking(p.attempt(defender))
    } else {
        let entry = entry(p)?;
        ThisWay::Enter(before.or_else(|| p.after("if it's", kind)), entry)
    };
    p.at_stop().then_some(this_way)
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
examples!("entering.rs": entering, entry, this_way, own_entry, others_entry);
