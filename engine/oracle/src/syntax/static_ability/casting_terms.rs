//! The terms on which an effect lets a card be cast. Each may be a sentence of its own.

use crate::syntax::clause::{self, Statement};
use crate::syntax::payment::{self, Cost};
use crate::syntax::prelude::*;
use crate::syntax::{Scope, mana, sentence};

#[derive(Clone, Debug)]
pub struct Terms(pub Vec<Node<Term>>);

#[derive(Clone, Debug)]
pub enum Term {
    WithoutPaying,
    /// "by ... rather than paying its mana cost"
    Instead(OwnCost),
    InAddition(OwnCost),
    CostsLess(ManaCost),
    CostsMore(ManaCost),
    ManaOfAnyType,
    ManaAsAnyColor,
    ExileInsteadOfGraveyard,
    Transformed,
    AsThoughFlash,
    /// "If you cast a spell this way, ..."
    Then(AboutTheSpell),
    /// "If you do, ...", which is said of a land too.
    IfYouDo(AboutTheSpell),
    /// "When you cast a spell this way, ..."; with `lands`, "When you do, ...".
    WhenYouDo {
        lands: bool,
        then: sentence::Sentence,
    },
    Spends(rummage_model::Substitution),
    /// "if that spell's mana value is 4 or less"
    IfManaValue(Comparison, Amount),
    /// "if it's a spell with mana value 3 or less"
    IfSpell(NounPhrase),
    /// "if it has the same name as ..."
    IfHas(crate::syntax::having::With),
    /// "using their sneak abilities"
    Using(Word),
    /// "If that spell doesn't target ..., it costs {8} more to cast this way"
    CostsMoreIfTargets {
        is_denied: bool,
        target: NounPhrase,
        mana: ManaCost,
    },
}

/// A cost in which "it" is the card that is cast.
#[derive(Clone, Debug)]
pub struct OwnCost(pub Cost);

/// A statement about the spell that has just been cast, or has had some mana spent on it.
#[derive(Clone, Debug)]
pub struct AboutTheSpell(pub Node<Statement>);

impl Terms {
    pub fn replace_mana_cost(&self) -> bool {
        self.0.iter().any(|term| matches!(**term, Term::WithoutPaying | Term::Instead(_)))
    }
}

const FIXED: &[(&str, Term)] = &[
    ("without paying its|their mana cost|costs", Term::WithoutPaying),
    (",|.? and? mana of any type can be spent to cast it|them|that|those spell|spells?", Term::ManaOfAnyType),
    (". if you cast a spell this way , mana of any type can be spent to cast it", Term::ManaOfAnyType),
    (". mana of any type can be spent to cast spells this way", Term::ManaOfAnyType),
    (
        ",? and you|they may spend mana as though it were mana of any color to cast it|them|that|those spell|spells?",
        Term::ManaAsAnyColor,
    ),
    (
        ". if you cast a spell this way , you may spend mana as though it were mana of any color to cast it",
        Term::ManaAsAnyColor,
    ),
    (
        ". if that|a spell cast? this? way? would be put into a|your|their graveyard , exile it instead",
        Term::ExileInsteadOfGraveyard,
    ),
    (". if those spells would be put into a|your|their graveyard , exile them instead", Term::ExileInsteadOfGraveyard),
    ("transformed", Term::Transformed),
    (". if you cast a spell this way , you may cast it as though it had flash", Term::AsThoughFlash),
];

/// `transformed without paying its mana cost`, `[.]`
pub fn terms(p: &mut Parser) -> Terms {
    Terms(
        std::iter::from_fn(|| {
            node!(
                p,
                |p| p.table(FIXED),
                by_paying,
                cost_change,
                if_you_do,
                when_you_do,
                spends,
                if_spell,
                using,
                by_target
            )
        })
        .collect(),
    )
}

/// `using their sneak abilities`
fn using(p: &mut Parser) -> Option<Term> {
    let keyword = p.after("using its|their", |p| p.word(|word| Some(Word::from(&word.lower))))?;
    // The others are no alternative costs, or bring their own leave to cast.
    require(["bestow", "blitz", "dash", "evoke", "mutate", "sneak", "warp"].contains(&keyword.as_str()))?;
    p.expect("ability|abilities").map(|()| Term::Using(keyword))
}

/// `. If that spell doesn't target a creature you control, it costs {8} more to cast this way`
fn by_target(p: &mut Parser) -> Option<Term> {
    let is_denied = p.table(&[(". if that spell doesn't target", true), (". if that spell targets", false)])?;
    let (target, mana) = (matched(p, Sort::ANY)?, p.after(", it costs", mana::mana_cost)?);
    p.expect("more to cast this way").map(|()| Term::CostsMoreIfTargets { is_denied, target, mana })
}

/// `if that spell's mana value is 4 or less`, `if it's an instant or sorcery spell`
fn if_spell(p: &mut Parser) -> Option<Term> {
    if p.at("if it has the same name") {
        return p.after("if it has", crate::syntax::having::with).map(Term::IfHas);
    }
    match p.after("if that|the spell 's mana value is", comparison) {
        Some((how, bound)) => Some(Term::IfManaValue(how, bound)),
        None => p.after("if it's", |p| matched(p, Sort::SPELL)).map(Term::IfSpell),
    }
}

/// `, and you may spend colorless mana as though it were mana of any color to cast that spell`
fn spends(p: &mut Parser) -> Option<Term> {
    require(p.eat(",? and you|they may") || p.eat(". if you cast a spell this way , you may"))?;
    let mana = crate::syntax::activation::substitution(p)?;
    p.expect("to cast it|them|that|those spell|spells?").map(|()| Term::Spends(mana))
}

/// `. When you cast a spell this way, draw a card`, `. When you play a card this way, scry 1`
fn when_you_do(p: &mut Parser) -> Option<Term> {
    let lands = p.scope.is_static && p.eat(". when you do ,")
        || p.table(&[
            (". when you play a card this way ,", true),
            (". when you cast a spell this way ,", false),
            (". when you cast that spell ,", false),
        ])?;
    Some(Term::WhenYouDo { lands, then: p.scoped(|scope| *scope = Scope::default(), sentence::one_sentence_clause)? })
}

/// `by paying 2 life rather than paying its mana cost`, `by discarding a card in addition to paying its other costs`
fn by_paying(p: &mut Parser) -> Option<Term> {
    let cost = p.after("by", own_cost)?;
    if p.eat("rather than paying its|their mana cost|costs") {
        return Some(Term::Instead(cost));
    }
    p.expect("in addition to paying? its|their other costs").map(|()| Term::InAddition(cost))
}

/// `. Spells you cast this way cost {2} less to cast`, `. A spell cast this way costs {2} more to cast`
fn cost_change(p: &mut Parser) -> Option<Term> {
    if p.eat(". spells you cast this way cost") {
        return mana::mana_cost(p).filter(|_| p.eat("less to cast")).map(Term::CostsLess);
    }
    p.after(". each|a spell cast this way costs", mana::mana_cost)
        .filter(|_| p.eat("more to cast"))
        .map(Term::CostsMore)
}

/// `. If you cast a spell this way, pay 2 life rather than pay its mana cost`, `. If you do, it enters tapped`
fn if_you_do(p: &mut Parser) -> Option<Term> {
    let of_spell = p.eat(". if you cast a|that spell this way ,");
    require(of_spell || p.eat(". if you do ,") && (p.scope.is_static || p.at("it enters")))?;
    let cost = p.after("you?", |p| own_cost(p).filter(|_| p.eat("rather than pay|paying its mana cost")));
    let then: fn(AboutTheSpell) -> Term = if of_spell { Term::Then } else { Term::IfYouDo };
    cost.map(Term::Instead).or_else(|| about_the_spell(p).map(then))
}

/// `pay life equal to its mana value`
pub fn own_cost(p: &mut Parser) -> Option<OwnCost> {
    p.scoped(|scope| *scope = Scope::default(), payment::cost).map(OwnCost)
}

/// `it gains haste until end of turn`
pub fn about_the_spell(p: &mut Parser) -> Option<AboutTheSpell> {
    let statement = |p: &mut Parser| sentence::framed(p, clause::statement);
    p.scoped(|scope| *scope = Scope::default(), |p| p.node(statement)).map(AboutTheSpell)
}

#[cfg(test)]
examples!("casting_terms.rs": using, by_target, terms = |p| Some(terms(p)), by_paying, cost_change, if_you_do, own_cost, about_the_spell,
    if_spell, spends, when_you_do);
