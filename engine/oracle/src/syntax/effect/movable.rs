//! The objects of verbs that move cards.

use crate::syntax::amount::{self as amounts, ForEach};
use crate::syntax::coordination::coordinated;
use crate::syntax::filter::{self, Place};
use crate::syntax::noun::{self, Description};
use crate::syntax::phrase::{self as noun_phrase, Ending};
use crate::syntax::prelude::*;
use crate::syntax::words;

/// What can be moved.
#[derive(Clone, Debug)]
pub struct Movable(pub Node<Moved>);

#[derive(Clone, Debug)]
pub enum Moved {
    /// "your hand and graveyard", "all graveyards"
    Zones(Place),
    /// "their hand, graveyard, and all permanents they own"
    ZonesAnd(Place, NounPhrase),
    /// "this card and target land card from your graveyard"
    ThisCardAnd(NounPhrase),
    /// A reference, and where it is: "this card from your graveyard".
    From(NounPhrase, Place),
    Objects(NounPhrase),
}

impl Movable {
    pub fn noun_phrase(&self) -> Option<&NounPhrase> {
        match &*self.0 {
            Moved::Zones(_) | Moved::ZonesAnd(..) => None,
            Moved::ThisCardAnd(objects) | Moved::From(objects, _) | Moved::Objects(objects) => Some(objects),
        }
    }

    /// Reads the modifiers that other words have parted from it.
    pub fn read_further_modifiers(&mut self, p: &mut Parser) {
        if let Moved::Objects(objects) = &mut *self.0.tree
            && let Some(described) = objects.tree.description_mut()
        {
            noun::further_modifiers(p, described);
        }
    }

    pub fn ending(&self, p: &mut Parser) -> Ending {
        self.noun_phrase().map(|objects| noun_phrase::ending(p, objects)).unwrap_or_default()
    }

    pub fn at_random(&self, p: &mut Parser) -> bool {
        self.noun_phrase().is_some_and(|objects| noun_phrase::at_random(p, objects))
    }
}

/// `a random creature card from among them`
pub fn random(p: &mut Parser) -> Option<Movable> {
    let things = p.after("a random", |p| noun::description(p, false)).filter(|things| !things.is_plural())?;
    let determiner = noun_phrase::Determiner::Some(noun_phrase::Count::ONE);
    let form = p.node(|_| Some(noun_phrase::Form::Described { determiner, another: false, things }))?;
    let objects = p.node(|_| Some(noun_phrase::Wanted { want: Sort::MOVABLE, form }))?;
    p.node(|_| Some(Moved::Objects(objects))).map(Movable)
}

/// What is discarded.
#[derive(Clone, Debug)]
pub enum HandCards {
    Hand,
    /// "that many cards"
    Counted(Amount),
    Described(NounPhrase),
}

impl HandCards {
    pub fn ending(&self, p: &mut Parser) -> Ending {
        match self {
            HandCards::Hand => Ending::default(),
            HandCards::Counted(_) => Ending { at_random: self.at_random(p), ..Ending::default() },
            HandCards::Described(cards) => noun_phrase::ending(p, cards),
        }
    }

    pub fn at_random(&self, p: &mut Parser) -> bool {
        match self {
            HandCards::Hand => false,
            HandCards::Counted(_) => p.eat("at random"),
            HandCards::Described(cards) => noun_phrase::at_random(p, cards),
        }
    }
}

/// Cards from the top of a library, down to some that are wanted.
#[derive(Clone, Debug)]
pub struct TopUntil {
    pub owner: Possessive,
    pub count: Amount,
    pub wanted: Description,
    pub for_each: ForEach,
    /// Whether "the rest" or "the other cards" follows.
    pub others_follow: bool,
}

/// `target creature`, `this card from your graveyard`, `target player's graveyard`
pub fn movable(p: &mut Parser) -> Option<Movable> {
    let several = |p: &mut Parser| coordinated(p, Sort::MOVABLE).map(Moved::Objects);
    node!(p, zones, sharing_a_zone, several, described).map(Movable)
}

/// `your hand`, `all graveyards`, `your hand and graveyard [into]`
fn zones(p: &mut Parser) -> Option<Moved> {
    require(!p.at("a|an|exile|the"))?;
    let mut place = filter::place(p)?;
    let more = |p: &mut Parser| Some((filter::zone(p)?, p.after(", and", |p| listed(p, Sort::PERMANENT))?));
    if let Some((zone, permanents)) = p.after(",", more) {
        place.zones.push(zone);
        return Some(Moved::ZonesAnd(place, permanents));
    }
    place.zones.extend(p.after("and", filter::zone));
    Some(Moved::Zones(place))
}

/// The zone is said of all.
/// `up to one target instant card and up to one target sorcery card from your graveyard`
fn sharing_a_zone(p: &mut Parser) -> Option<Moved> {
    let is_card = |word: &words::Word| word.lower == "card";
    let length = p.rest().iter().position(|word| word.lower == "from" || word.lower == ".")?;
    let (cards, rest) = p.rest().split_at(length);
    require(cards.iter().filter(|word| is_card(word)).count() > 1 && cards.last().is_some_and(is_card))?;
    let zone = rest.get(..3).filter(|zone| zone[1].lower == "your")?;
    let each_with_zone = cards.split_inclusive(is_card).flat_map(|part| [part, zone].concat()).collect();
    let all = p.within(each_with_zone, |p| objects(p, Sort::CARD))?;
    p.skip(length + 3);
    Some(Moved::Objects(all))
}

/// `all creatures`, `that card from exile`, `this card and target land card from your graveyard`
fn described(p: &mut Parser) -> Option<Moved> {
    let begins_with_this = p.at("this card and");
    let objects = objects(p, Sort::MOVABLE.or(Sort::SPELL))?;
    if objects.is_known() && !objects.is_target() && p.eat("from") {
        return Some(Moved::From(objects, filter::place(p)?));
    }
    Some(if begins_with_this { Moved::ThisCardAnd(objects) } else { Moved::Objects(objects) })
}

/// `a card`, `your hand`, `cards equal to its power`, `that card`
pub fn hand_cards(p: &mut Parser) -> Option<HandCards> {
    if p.eat("all the? cards in your|their hand") || p.eat("your|their hand") {
        return Some(HandCards::Hand);
    }
    if !p.at("another card named|with|of|that") && p.eat("another card") {
        return Some(HandCards::Counted(Amount::ONE));
    }
    let counted =
        |p: &mut Parser| quantity(p, "card|cards").filter(|count| count.fixed().is_none() && !p.at("with|of|that"));
    p.attempt(counted).map(HandCards::Counted).or_else(|| phrases(p, Sort::CARD, "or").map(HandCards::Described))
}

/// `cards from the top of your library until you reveal a land card`
pub fn top_until(p: &mut Parser, verb: &str) -> Option<TopUntil> {
    // "That library" is the one that this player was said to have.
    let same = |p: &mut Parser| {
        require(p.has_read("their library") && p.eat("that"))?;
        p.node(|_| Some(crate::syntax::reference::Owner::Their))
    };
    let owner = p.after("cards from the top of", |p| first!(p, possessive, same))?;
    p.expect("library until")?;
    let is_active = p.after("you|they", |p| p.expect(verb)).is_some()
        || verb.starts_with("exile") && (p.eat("that player has exiled") || p.eat("they have exiled"));
    let count = if p.at("cards with total") { Amount::ONE } else { amounts::article_or_number(p)? };
    let wanted = noun::description(p, false)?;
    if p.has_read("have exiled") {
        p.eat("this way");
    }
    require(is_active || verb.starts_with("reveal") && p.eat("is|are revealed"))?;
    Some(TopUntil { owner, count, wanted, for_each: amounts::for_each(p), others_follow: p.comes("rest|other") })
}

#[cfg(test)]
examples!("movable.rs": random, movable, zones, sharing_a_zone, described, hand_cards, top_until = |p| top_until(p, "reveal"));
