//! Descriptions: a noun phrase without its determiner, such as "other red or green creatures you control".

use super::filter::{self, Modifier};
use super::term::{self, Adjective, TypeNoun};
use crate::syntax::prelude::*;

pub type Description = Node<Things>;

#[derive(Clone, Debug)]
pub struct Things {
    pub other: bool,
    pub terms: Vec<Term>,
    pub modifiers: Vec<Node<Modifier>>,
    /// Whether "the spell could target" follows.
    pub could_be_targeted: bool,
    /// "... or suspended card", after modifiers that are not said of it.
    pub or_exiled: Option<Description>,
}

/// "legendary artifact creature card"
#[derive(Clone, Debug, Default)]
pub struct Term {
    /// Each is a choice of adjectives: "red or green".
    pub adjectives: Vec<Vec<Adjective>>,
    pub nouns: Vec<TypeNoun>,
    pub head: Option<Head>,
    pub suspended: bool,
    /// Whether it leaves its head to the last term: the "Doctor" of "Doctor or creature spell".
    pub shares_head: bool,
    plural: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Head {
    Permanent,
    Card,
    /// "exiled card"
    Exiled,
    Spell,
    Ability,
    Source,
    Player,
    Opponent,
}

impl Head {
    pub fn sort(self) -> Sort {
        match self {
            Head::Permanent => Sort::PERMANENT,
            Head::Card | Head::Exiled => Sort::CARD,
            Head::Spell => Sort::SPELL,
            Head::Ability => Sort::ABILITY,
            Head::Source => Sort::OBJECT,
            Head::Player | Head::Opponent => Sort::PLAYER,
        }
    }
}

impl Things {
    pub fn sort(&self) -> Sort {
        let exiled = self.or_exiled.as_ref().map(|_| Sort::CARD);
        self.terms.iter().map(|term| term.head().sort()).chain(exiled).reduce(Sort::or).unwrap_or(Sort::PERMANENT)
    }

    pub fn is_plural(&self) -> bool {
        self.terms.last().is_some_and(|term| term.plural)
    }

    /// Whether it is plural, or looks the same when it is.
    pub fn may_be_plural(&self) -> bool {
        self.is_plural() || self.terms.iter().flat_map(|term| &term.nouns).last().is_some_and(is_own_plural)
    }

    pub fn has_pool(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(**modifier, Modifier::From(_)))
    }

    /// Whether it limits what may be chosen together.
    pub fn has_restriction(&self) -> bool {
        self.modifiers.iter().any(|modifier| match &**modifier {
            Modifier::In(place) => place.single,
            other => matches!(other, Modifier::Together(_) | Modifier::FromEachGraveyard),
        })
    }

    pub fn is_from_each_graveyard(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(**modifier, Modifier::FromEachGraveyard))
    }

    pub fn zones(&self) -> &[Zone] {
        self.modifiers.iter().map(|modifier| modifier.zones()).find(|zones| !zones.is_empty()).unwrap_or_default()
    }

    /// Whether "the" before it means all of them.
    pub fn is_definite(&self) -> bool {
        let is_pile = self.sort() == Sort::CARD && matches!(self.zones(), [Zone::Hand | Zone::Graveyard]);
        let are_targets = self.modifiers.iter().any(|modifier| {
            matches!(&**modifier, Modifier::OfObject(it) if matches!(**it, filter::ObjectModifier::TargetedBy(_)))
        });
        self.has_pool() || self.is_plural() && (is_pile || are_targets)
    }
}

impl Term {
    /// CR 109.2: with no other word, a type means a permanent.
    pub fn head(&self) -> Head {
        self.head.unwrap_or(Head::Permanent)
    }

    /// The noun that it leaves to the last term: "Elf or Goblin creature", "artifact or creature token".
    fn shared_noun(&self, last: &Term) -> Option<TypeNoun> {
        let ([own], [before, noun], None) = (&self.nouns[..], &last.nouns[..], self.head) else { return None };
        let is_its_type = match (own, before, noun) {
            (TypeNoun::Subtype(own), TypeNoun::Subtype(_), TypeNoun::Type(card_type)) => {
                own.kind().card_types().contains(*card_type)
            }
            (TypeNoun::Subtype(own), TypeNoun::Subtype(_), TypeNoun::Subtype(last)) => {
                own.kind().card_types().intersects(last.kind().card_types())
            }
            _ => false,
        };
        (*noun == TypeNoun::Token || is_its_type).then_some(*noun)
    }

    fn is_invariable(&self) -> bool {
        self.head.is_none() && self.nouns.last().is_some_and(is_own_plural)
    }
}

/// "Equipment" and "Merfolk" are their own plurals.
fn is_own_plural(noun: &TypeNoun) -> bool {
    const NAMES: &str = "Equipment Plains Merfolk Treefolk Moonfolk Kithkin Kor Myr Eldrazi Samurai Fish Jellyfish Elk \
                         Sheep Djinn Efreet Kavu Vedalken Spawn Spacecraft Aetherborn Squid Zubera Thalakos Astartes Nephilim";
    // The plural of a subtype that the rulebook lacks is not known.
    let may_be = |name: &str| NAMES.split(' ').any(|listed| listed == name) || Subtype::listed(name).is_none();
    matches!(noun, TypeNoun::Subtype(subtype) if may_be(subtype.name()))
}

/// With `inclusive`, "and" may join its terms: "each artifact and enchantment".
///
/// `other red or green creatures you control`, `card in your graveyard`
pub fn description(p: &mut Parser, inclusive: bool) -> Option<Description> {
    p.node(|p| Some(Things { other: p.eat("other"), ..things(p, inclusive)? }))
}

/// `creature with flying`
pub fn plain_description(p: &mut Parser, inclusive: bool) -> Option<Description> {
    p.node(|p| things(p, inclusive))
}

/// `creature card in your graveyard [with a finality counter on it]`
fn things(p: &mut Parser, inclusive: bool) -> Option<Things> {
    let terms = terms(p, inclusive)?;
    let mut things = Things { other: false, terms, modifiers: Vec::new(), could_be_targeted: false, or_exiled: None };
    // A card in a graveyard has no counters: "with a memory counter on it" then says how it is exiled.
    while !(things.zones() == [Zone::Graveyard] && p.sees(|p| p.after("with a|an", term::any_counter)))
        && let Some(modifier) = filter::modifier(p, &things)
    {
        things.modifiers.push(modifier);
    }
    if !things.modifiers.is_empty() && p.at("or suspended|exiled") {
        things.or_exiled = p.after("or", |p| plain_description(p, false));
    }
    Some(Things { could_be_targeted: p.at("the spell could target"), ..things })
}

/// Modifiers that other words have parted from their noun: "a card at random from their hand".
///
/// `from your hand`
pub fn further_modifiers(p: &mut Parser, things: &mut Description) -> Option<()> {
    let before = things.modifiers.len();
    while let Some(modifier) = filter::modifier(p, things) {
        things.tree.modifiers.push(modifier);
    }
    require(things.modifiers.len() > before)
}

/// `artifact, creature, or land`, `instant and sorcery spells`
fn terms(p: &mut Parser, inclusive: bool) -> Option<Vec<Term>> {
    let start = p.mark();
    let mut terms = p.list("or|and/or|and", single_term)?;
    if terms.len() > 1 {
        let has_and = p.said(&start, "and");
        let last = terms.last()?;
        // "Ninja and Rogue creatures"
        let is_of_subtypes = last.plural && !terms[0].plural && matches!(terms[0].nouns[..], [TypeNoun::Subtype(_)]);
        let shares_head = terms[0].head.is_none()
            && (last.head.is_some() || terms[0].shared_noun(last).is_some() && (!has_and || is_of_subtypes));
        let agrees = terms[0].plural == last.plural || shares_head || terms[0].is_invariable() || last.is_invariable();
        let is_last_plural = last.plural || terms[0].plural && last.is_invariable();
        // "... and creatures you control get +1/+1" begins a clause.
        let is_clause = has_and && terms[0].plural != is_last_plural && !shares_head && !terms[0].is_invariable();
        if is_clause || !agrees || has_and && !inclusive && !is_last_plural {
            p.rewind(&start);
            terms = vec![single_term(p)?];
        }
    }
    distribute(&mut terms)?;
    Some(terms)
}

/// Gives each term the words that it shares with the first and the last: "basic Plains or Island card".
fn distribute(terms: &mut [Term]) -> Option<()> {
    let (first, last) = (terms.first()?.clone(), terms.last()?.clone());
    let is_basic_land = first.adjectives == [[Adjective::Supertype(Supertype::Basic)]]
        && !first.nouns.iter().all(|noun| matches!(noun, TypeNoun::Subtype(_)));
    // "red creature or spell"
    let opens_with_color = matches!(first.adjectives.concat()[..], [Adjective::Color(_)]);
    let is_qualified = |term: &Term| {
        let takes_color = opens_with_color && term.head == Some(Head::Spell);
        !term.adjectives.is_empty() || term.nouns.is_empty() && !takes_color || term.suspended
    };
    // "enchanted creature or enchantment creature"
    let wears = first.adjectives.iter().any(|it| matches!(it[..], [Adjective::Enchanted | Adjective::Equipped]));
    let shares_adjectives = first.head.is_none()
        && !first.nouns.is_empty()
        && !is_basic_land
        && !wears
        && !terms[1..].iter().any(is_qualified);
    // "Mountain and red card"
    let is_color = matches!(last.adjectives.concat()[..], [Adjective::Color(_)]);
    let is_kind =
        !last.nouns.is_empty() || is_color && !first.plural && matches!(first.nouns[..], [TypeNoun::Subtype(_)]);
    let shared_head = last.head.filter(|head| matches!(head, Head::Card | Head::Spell | Head::Source) && is_kind);
    for term in terms {
        // "black or artifact creature"
        if let ([], None, [_, noun], None) = (&term.nouns[..], term.head, &last.nouns[..], last.head) {
            term.nouns.push(*noun);
        }
        if shares_adjectives {
            term.adjectives = first.adjectives.clone();
        }
        term.nouns.extend(term.shared_noun(&last));
        if term.head.is_none() && last.nouns.last() == Some(&TypeNoun::Permanent) {
            term.nouns.push(TypeNoun::Permanent);
        }
        term.shares_head = term.head.is_none() && shared_head.is_some();
        term.head = term.head.or(shared_head);
        // An instant or sorcery is never a permanent: CR 109.2 leaves it to mean a spell.
        let is_spell_type = |noun: &TypeNoun| matches!(noun, TypeNoun::Type(CardType::Instant | CardType::Sorcery));
        require(term.head.is_some() || !term.nouns.iter().any(is_spell_type))?;
    }
    Some(())
}

/// `legendary artifact creature card`, `noncreature, nonland permanent`, `triggered ability`, `suspended card`
fn single_term(p: &mut Parser) -> Option<Term> {
    let mut term = Term::default();
    if let Some(kind) = p.table(&[
        ("activated or triggered ability", None),
        ("activated ability", Some(Adjective::Activated)),
        ("triggered ability", Some(Adjective::Triggered)),
        ("ability", None),
        ("activated and|or triggered abilities", None),
    ]) {
        term.adjectives.extend(kind.map(|kind| vec![kind]));
        return Some(Term { head: Some(Head::Ability), ..term });
    }
    if p.follows("all|and/or") && p.eat("abilities") {
        return Some(Term { head: Some(Head::Ability), plural: true, ..term });
    }
    if p.at("backup|champion|craft|crew|loyalty|saddle|station ability") {
        term.adjectives.push(vec![p.word(|word| Some(Adjective::OfKeyword(word.lower.as_str().into())))?]);
        p.skip(1);
        return Some(Term { head: Some(Head::Ability), ..term });
    }
    if p.at("modal spell|spells") && p.eat("modal") {
        term.adjectives.push(vec![Adjective::Modal]);
    }
    if p.peek().contains('/') {
        let size = |word: &crate::syntax::words::Word| {
            let (power, toughness) = word.lower.split_once('/')?;
            Some(Adjective::Sized(crate::syntax::amount::digits(power)?, crate::syntax::amount::digits(toughness)?))
        };
        let sized = p.attempt(|p| p.word(size).filter(|_| p.at("creature|creatures you control")));
        term.adjectives.extend(sized.map(|it| vec![it]));
    }
    if p.at("face-up exiled") && p.eat("face-up") {
        term.adjectives.push(vec![Adjective::FaceUp]);
    }
    let in_exile = p.table(&[("exiled", false), ("suspended", true)]);
    if p.follows("target|each") {
        term.adjectives
            .extend(p.attempt(|p| crate::syntax::amount::size(p)?.fixed()).map(|(a, b)| vec![Adjective::Size(a, b)]));
    }
    while let Some(options) = p.list("or|and/or", term::adjective) {
        term.adjectives.push(options);
        if p.at(",") && p.sees(|p| p.after(",", term::adjective).filter(Adjective::is_negative)) {
            // It may end a clause: "As long as this is untapped, noncreature artifacts ..."
            p.ambiguous(|p| p.expect(","));
        }
    }
    if p.eat("kicked") {
        term.adjectives.push(vec![Adjective::Kicked]);
    }
    while !term.plural
        && let Some((noun, plural)) = p.attempt(term::type_noun)
    {
        term.nouns.push(noun);
        term.plural = plural;
    }
    if !term.plural {
        if p.at("permanent card|cards|spell|spells") {
            p.skip(1);
            term.nouns.push(TypeNoun::Permanent);
        }
        let plural = p.peek().ends_with('s');
        term.head = head(p, term.nouns.is_empty() && term.adjectives.is_empty());
        term.plural = plural && term.head.is_some();
    }
    // "blue or artifact card"
    let ends_in_card = |p: &mut Parser| {
        p.after("or", single_term).filter(|it| {
            matches!(it.head, Some(Head::Card | Head::Spell)) && !it.nouns.is_empty()
                || it.head.is_none() && it.nouns.len() == 2
        })
    };
    require(term.head.is_some() || !term.nouns.is_empty() || !term.adjectives.is_empty() && p.sees(ends_in_card))?;
    if let Some(suspended) = in_exile {
        require(term.head == Some(Head::Card))?;
        (term.head, term.suspended) = (Some(Head::Exiled), suspended);
    }
    Some(term)
}

/// Only a word that stands alone can be a player.
///
/// `cards`, `opponent`
fn head(p: &mut Parser, is_alone: bool) -> Option<Head> {
    let object = p.table(&[
        ("card|cards", Head::Card),
        ("spell|spells", Head::Spell),
        ("permanent|permanents", Head::Permanent),
        ("source|sources", Head::Source),
    ]);
    object.or_else(|| {
        require(is_alone)?;
        p.table(&[("player|players", Head::Player), ("opponent|opponents", Head::Opponent)])
    })
}

#[cfg(test)]
examples!("noun.rs":
    further_modifiers = |p| {
        let mut card = p.within(crate::syntax::words::split("card"), |p| description(p, false))?;
        further_modifiers(p, &mut card)
    }, single_term,
    description = |p| description(p, false),
    plain_description = |p| plain_description(p, false),
    things = |p| things(p, false),
    terms = |p| terms(p, false),
    head = |p| head(p, true),
);
