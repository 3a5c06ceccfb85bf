//! Creating tokens (CR 111).

use crate::syntax::change::{self, Exceptions, Look};
use crate::syntax::destination::{Defender, defender};
use crate::syntax::keywords::{self, Granted};
use crate::syntax::movable::{Movable, movable};
use crate::syntax::prelude::*;
use crate::syntax::verb::{Multiplier, multiplier};
use crate::syntax::{amount as amounts, term};

pub type Create = Node<Created>;

#[derive(Clone, Debug)]
pub enum Created {
    OneOf(Vec<Node<Tokens>>),
    All(Vec<Node<Tokens>>),
}

#[derive(Clone, Debug)]
pub enum Tokens {
    /// "two of those tokens"
    Those(Amount),
    New(Box<NewTokens>),
}

#[derive(Clone, Debug)]
pub struct NewTokens {
    /// A name that stands first: "Boo, a legendary ...".
    pub name: Option<Word>,
    pub count: Amount,
    pub tapped: bool,
    /// "a tapped and attacking ..."
    pub attacking: bool,
    pub kind: Kind,
    pub attached_to: Option<NounPhrase>,
    pub attack: Option<Attack>,
    pub must_attack: Option<MustAttack>,
    /// "that's blocking that creature"
    pub blocking: Option<NounPhrase>,
    pub multiplier: Multiplier,
    pub afterwords: Vec<Afterword>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Copy(CopyOf),
    /// By its name: "Treasure".
    Predefined(Word),
    /// By its name: "Young Hero".
    Role(Word),
    Described(Described),
}

#[derive(Clone, Debug)]
pub struct CopyOf {
    pub original: Movable,
    /// Whether the original is called "that creature".
    pub is_that_creature: bool,
    pub attack: Option<Attack>,
    pub except: Option<Exceptions>,
}

#[derive(Clone, Debug)]
pub struct Described {
    /// Only a token that is named after a card has one.
    pub cost: Option<ManaCost>,
    pub look: Look,
    /// "with power and toughness each equal to ..."
    pub size: Option<Amount>,
    /// "that's red, green, and white"
    pub colors: Option<Colors>,
    pub of_chosen_color_and_type: bool,
    pub name: Option<Word>,
    pub abilities: Option<Granted>,
    pub every_basic_land_type: bool,
}

/// "that's tapped and attacking that player"
#[derive(Clone, Debug)]
pub struct Attack {
    pub tapped: bool,
    pub whom: Option<Defender>,
}

/// "that attacks that opponent this turn if able"
#[derive(Clone, Debug)]
pub struct MustAttack {
    pub whom: NounPhrase,
    pub each_combat: bool,
}

/// A following sentence that is part of the token's description.
#[derive(Clone, Debug)]
pub enum Afterword {
    Enters(Attack),
    Has(Granted),
    /// "Its power is equal to ... and its toughness is equal to ..."
    PowerAndToughness(Amount, Amount),
    /// "enters with X +1/+1 counters on it, where X is ..."
    EntersWith(crate::syntax::destination::WithCounters, crate::syntax::instruction::WhereX),
}

/// After "create".
/// `two 1/1 white Soldier creature tokens and a Treasure token`, `a Food token or a Clue token`
pub fn create(p: &mut Parser) -> Option<Create> {
    if p.ahead("or a|an") {
        p.eat("your choice of");
    }
    node!(p, |p| p.list("or", |p| p.node(tokens)).filter(|options| options.len() > 1).map(Created::OneOf), |p| p
        .list("and", |p| p.node(tokens))
        .map(Created::All))
}

/// `two of those tokens`, `a tapped Treasure token for each opponent`
/// `Boo, a legendary 1/1 red Hamster creature token`, `a Monster Role token attached to it`
fn tokens(p: &mut Parser) -> Option<Tokens> {
    let name = p.attempt(leading_name);
    let is_a_number_of = p.eat("a number of");
    let count = if is_a_number_of || p.eat("another one") { Amount::ONE } else { amounts::article_or_number(p)? };
    if !is_a_number_of && p.eat("of those tokens") {
        return Some(Tokens::Those(count));
    }
    let tapped = p.eat("tapped");
    let attacking = tapped && p.eat("and attacking");
    // In an ability that the token gives to another, its name would not mean the object that has the ability.
    let is_nested = p.rest().iter().any(|word| word.cased.starts_with('\'') && word.cased != "'s");
    let own_name = name.filter(|_| !is_nested);
    let kind =
        p.scoped(|scope| scope.token_name = own_name, |p| first!(p, copy, newly_defined, predefined, role, described))?;
    let attached_to = p.after("attached to", |p| phrase(p, Sort::DAMAGEABLE));
    let (attack, must_attack) = (p.attempt(attack), p.after("that attacks", must_attack));
    let blocking = p.after("and? that's blocking", |p| matched(p, Sort::PERMANENT));
    let multiplier = multiplier(p, is_a_number_of)?;
    // A copy's text is that of the original, so abilities that it has as well are an effect of their own.
    let fits = |it: &Afterword| !matches!((&kind, it), (Kind::Copy(_), Afterword::Has(_)));
    let afterwords = std::iter::from_fn(|| p.attempt(|p| afterword(p).filter(fits))).collect();
    let tokens = NewTokens {
        name,
        count,
        tapped,
        attacking,
        kind,
        attached_to,
        attack,
        must_attack,
        blocking,
        multiplier,
        afterwords,
    };
    Some(Tokens::New(Box::new(tokens)))
}

/// `Voja, Friend to Elves, [a legendary]`
fn leading_name(p: &mut Parser) -> Option<Word> {
    let first = capitalised(p).filter(|first| first != "X")?;
    let rest = std::iter::from_fn(|| {
        require(!p.at(", a|an legendary") && !p.at_stop())?;
        p.word(|word| Some(word.cased.clone()))
    });
    let name = std::iter::once(first).chain(rest).collect::<Vec<_>>().join(" ").replace(" ,", ",").replace(" 's", "'s");
    require(p.at(", a|an legendary") && p.eat(",")).map(|()| Word::from(&name))
}

/// `Treasure`
fn capitalised(p: &mut Parser) -> Option<String> {
    p.word(|word| word.cased.starts_with(char::is_uppercase).then(|| word.cased.clone()))
}

/// `that's tapped and attacking`, `that are attacking that player`
fn attack(p: &mut Parser) -> Option<Attack> {
    let tapped = p.table(&[
        ("and? that's? tapped and attacking", true),
        ("and? that are tapped and attacking", true),
        ("that's attacking", false),
        ("that are attacking", false),
        ("attacking", false),
    ])?;
    Some(Attack { tapped, whom: p.attempt(defender) })
}

/// `that opponent this turn if able`
fn must_attack(p: &mut Parser) -> Option<MustAttack> {
    let whom = known(p, Sort::PLAYER)?;
    Some(MustAttack { whom, each_combat: p.table(&[("each combat if able", true), ("this turn if able", false)])? })
}

/// `. It has flying`, `. The token enters tapped and attacking`
fn afterword(p: &mut Parser) -> Option<Afterword> {
    require(p.eat(".") || p.after_quoted_stop())?;
    if let Some(power) = p.after("its power is equal to", amount) {
        let toughness = p.after("and its toughness is equal to", amount).filter(|_| p.at_stop())?;
        return Some(Afterword::PowerAndToughness(power, toughness));
    }
    let is_quoted = p.at("those creatures have \"") && p.eat("those creatures");
    require(is_quoted || p.eat("it|they") || p.eat("the|that|those token|tokens"))?;
    let afterword = if p.eat("enter|enters tapped and attacking") {
        Afterword::Enters(Attack { tapped: true, whom: p.attempt(defender) })
    } else if let Some(counters) = p.after("enter|enters with", crate::syntax::destination::with_counters) {
        // "Other" would be other than the token, which has no handle yet.
        require(!p.ahead("other|another"))?;
        Afterword::EntersWith(counters, crate::syntax::instruction::where_x(p)?)
    } else {
        Afterword::Has(p.after("each? has|have", keywords::granted)?)
    };
    p.at_stop().then_some(afterword)
}

/// `token that's a copy of target creature, except it has haste`
fn copy(p: &mut Parser) -> Option<Kind> {
    p.expect("token|tokens")?;
    require(p.eat("that's a copy of") || p.eat("that are copies of"))?;
    let (is_that_creature, original) = (p.at("that creature|permanent"), movable(p)?);
    let attack = if p.at("and? that's? tapped and attacking") { attack(p) } else { None };
    let except = p.after(",? except", change::exceptions);
    Some(Kind::Copy(CopyOf { original, is_that_creature, attack, except }))
}

/// `Treasure token`
fn predefined(p: &mut Parser) -> Option<Kind> {
    let name = capitalised(p)?;
    p.expect("token|tokens").map(|()| Kind::Predefined(Word::from(&name)))
}

/// One that only reminder text defines.
/// `Spore token`
fn newly_defined(p: &mut Parser) -> Option<Kind> {
    let kind = crate::syntax::new_words::standing_for(p, rummage_model::Defines::Token, described)?;
    p.expect("token|tokens").map(|()| kind)
}

/// `Monster Role token`, `Young Hero Role token`
fn role(p: &mut Parser) -> Option<Kind> {
    let name: Vec<String> = std::iter::from_fn(|| require(!p.at("role")).and_then(|()| capitalised(p))).collect();
    p.expect("role token|tokens").map(|()| Kind::Role(Word::from(&name.join(" "))))
}

/// `legendary 4/4 red Dragon creature token with flying`, `1/1 green Saproling creature token named Sprout`
pub fn described(p: &mut Parser) -> Option<Kind> {
    let cost = p.attempt(crate::syntax::mana::mana_cost);
    let look = change::look(p).filter(|_| p.eat("token|tokens"))?;
    let size = p.after("with base? power and toughness each equal to", amount);
    let colored = |p: &mut Parser| p.after("that's", term::colors).or_else(|| p.after("that are", term::colors));
    let colors = colored(p);
    let of_chosen_color_and_type = p.eat("of the chosen color and type");
    let name = p.after("named", term::proper_name);
    let abilities = p.after("with", keywords::granted);
    let name = name.or_else(|| p.after("named", term::proper_name));
    let colors = colors.or_else(|| colored(p));
    let every_basic_land_type = p.eat("that is every basic land type");
    Some(Kind::Described(Described {
        cost,
        look,
        size,
        colors,
        of_chosen_color_and_type,
        name,
        abilities,
        every_basic_land_type,
    }))
}

#[cfg(test)]
examples!("token.rs": create, newly_defined, tokens, leading_name, capitalised, attack, must_attack, afterword, copy, predefined, role,
    described);
