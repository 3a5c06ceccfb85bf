//! Numbers and amounts.

use crate::syntax::counting::Counted;
pub use crate::syntax::counting::per;
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::{choosing, history, mana, term};

#[derive(Clone, Debug)]
pub enum Amount {
    /// A number that is written out.
    Is(i32),
    Times(Box<Amount>, Box<Amount>),
    /// "X plus 1"
    Plus(Box<Amount>, i32),
    Half(Box<Amount>, Rounding),
    /// What follows "equal to" or "where X is". Later words can't refer into it.
    Expression(Box<Amount>, Option<(Operator, Box<Amount>)>),
    /// "... as you cast this spell"
    AsCast(Box<Amount>),
    /// "... other than the first"
    BeyondTheFirst(Box<Amount>),
    /// "the number of ...", "for each ... and for each ..."
    NumberOf(Vec<Node<Counted>>),
    Term(Node<Term>),
}

impl Amount {
    pub const ONE: Amount = Amount::Is(1);

    pub fn fixed(&self) -> Option<i32> {
        match self {
            Amount::Is(number) => Some(*number),
            Amount::Expression(only, None) => only.fixed(),
            _ => None,
        }
    }

    fn times(self, other: Amount) -> Amount {
        Amount::Times(Box::new(self), Box::new(other))
    }

    fn plus(self, extra: Option<i32>) -> Amount {
        match extra {
            Some(extra) => Amount::Plus(Box::new(self), extra),
            None => self,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Plus,
    Minus,
    InExcessOf,
    WhicheverIsGreater,
}

#[derive(Clone, Copy, Debug)]
pub enum Rounding {
    Up,
    Down,
}

/// An amount that depends on the game, or on the words before it.
#[derive(Clone, Debug)]
pub enum Term {
    X,
    /// "2ˣ"
    TwoToTheX,
    /// "the greatest mana value of a commander you own on the battlefield or in the command zone"
    GreatestHereOrInCommand(Value, NounPhrase),
    /// "that many", "that damage", "the amount of life you gained"
    ThatMuch,
    ChosenNumber,
    OtherResult,
    NotedInDraft(Word),
    /// "the life paid as it entered"
    LifePaidEntering(This),
    /// "that number", which was counted.
    ThatNumber,
    /// "the result"
    Result,
    Difference,
    /// "the difference between your life total and target player's life total"
    Between(Box<Amount>, Box<Amount>),
    /// "that excess damage"
    ThatExcess,
    /// "the amount of damage this creature dealt to that player", of the event.
    EventDamage(Option<NounPhrase>),
    /// "the number of times this ability has resolved this turn"
    Resolutions,
    StartingLife,
    Speed,
    LifeTotal(Possessive),
    LifeAsTurnBegan(Possessive),
    /// "its power". `is_card` is for "that card's".
    Its {
        owner: ObjectPossessive,
        measure: Value,
        is_card: bool,
    },
    /// "the total mana value of those cards"
    MeasureOf {
        measure: Value,
        is_total: bool,
        owner: NounPhrase,
        is_card: bool,
    },
    TheirTotal(Value),
    /// "the total mana value of spells you've cast this turn"
    TotalOfPast(Value, history::Times),
    Greatest(Value, NounPhrase),
    Least(Value, NounPhrase),
    /// "the greatest power and/or toughness among ..."
    GreatestOfEither([Value; 2], NounPhrase),
    /// "as many cards as they discarded this way", by its participle.
    AsManyAs(&'static str),
    /// "the greatest number of cards a player discarded this way"
    MostDiscarded,
    /// "the greatest number of creatures you control that have a creature type in common"
    MostInCommon(NounPhrase, Characteristic),
    /// "the greatest number of artifacts an opponent controls"
    MostControlled(NounPhrase),
    Devotion(Colors),
    DevotionToChosen(choosing::Chosen),
    /// "the amount of {G} spent to cast that spell"
    Spent(Option<ManaType>, NounPhrase),
    /// "the excess damage dealt to that creature this way"
    ExcessDamage(Option<NounPhrase>),
    /// "the life lost this way", by its participle.
    ThisWay(&'static str),
    /// "the number of times you chose a mode for that spell"
    ModesChosen(NounPhrase),
    DamagePrevented,
    /// "the life you gained this turn"
    LifeChange(history::LifeChange),
    DamageTaken(history::DamageTaken),
}

/// The "for each ..." that may follow an amount.
#[derive(Clone, Debug, Default)]
pub struct ForEach(pub Option<Amount>);

impl ForEach {
    pub fn is_some(&self) -> bool {
        self.0.is_some()
    }

    /// So many for each of them.
    pub fn of(self, base: Amount) -> Amount {
        match self.0 {
            Some(count) => base.times(count),
            None => base,
        }
    }
}

/// One side of a slash.
#[derive(Clone, Copy, Debug)]
pub enum Stat {
    Is(i32),
    X,
}

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub power: Stat,
    pub toughness: Stat,
}

impl Size {
    pub fn fixed(&self) -> Option<(i32, i32)> {
        match (self.power, self.toughness) {
            (Stat::Is(power), Stat::Is(toughness)) => Some((power, toughness)),
            _ => None,
        }
    }
}

/// Each side has its sign, 1 or -1.
#[derive(Clone, Copy, Debug)]
pub struct Boost {
    pub power: (i32, Stat),
    pub toughness: (i32, Stat),
}

/// `three`, `3`, `one hundred`
pub fn count_word(p: &mut Parser) -> Option<i32> {
    const NAMES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen twenty";
    let named = |text: &str| NAMES.split(' ').zip(0..).find(|(name, _)| *name == text).map(|(_, number)| number);
    if p.eat("1 , 000") {
        return Some(1000);
    }
    let large = p.table(&[("one hundred", 100), ("ninety-nine", 99), ("thirty", 30), ("forty", 40), ("fifty", 50)]);
    large.or_else(|| p.word(|word| named(&word.lower).or_else(|| digits(&word.lower))))
}

pub fn digits(text: &str) -> Option<i32> {
    require(text.bytes().all(|byte| byte.is_ascii_digit()))?;
    text.parse().ok()
}

/// `two`
pub fn small_count(p: &mut Parser) -> Option<u8> {
    u8::try_from(count_word(p)?).ok()
}

/// `three`, `X`, `twice X`, `that many plus one`
/// `five times X`, `that many minus one [cards]`
pub fn number(p: &mut Parser) -> Option<Amount> {
    if p.at("2ˣ") {
        return p.node(|p| p.expect("2ˣ").map(|()| Term::TwoToTheX)).map(Amount::Term);
    }
    if let Some(count) = count_word(p) {
        if p.at("times x") {
            return Some(Amount::Is(count).times(p.after("times", number)?));
        }
        let less = if p.at("minus x") { p.after("minus", number) } else { None };
        return Some(match less {
            Some(less) => Amount::Expression(Box::new(Amount::Is(count)), Some((Operator::Minus, Box::new(less)))),
            None => Amount::Is(count),
        });
    }
    if p.at("twice") {
        return Some(Amount::Is(2).times(p.after("twice", number)?));
    }
    require(p.at("x|that"))?;
    let base = p.node(|p| p.table(&[("x", Term::X), ("that many|much", Term::ThatMuch)]))?;
    let fewer = |p: &mut Parser| p.after("minus", count_word).filter(|_| p.at("card|cards")).map(|count| -count);
    let extra = p.after("plus", count_word).or_else(|| p.attempt(fewer));
    Some(Amount::Term(base).plus(extra))
}

/// `twice`, `three times`, `X times`
pub fn repetitions(p: &mut Parser) -> Option<Amount> {
    first!(p, |p| number(p).filter(|_| p.eat("times")), |p| p.expect("twice").map(|()| Amount::Is(2)))
}

/// `a`, `three`, `X`
pub fn article_or_number(p: &mut Parser) -> Option<Amount> {
    if p.eat("a|an") { Some(Amount::ONE) } else { number(p) }
}

/// `two cards`, `a card for each Elf you control`, `half X cards, rounded up`, `that amount of cards`,
/// `cards equal to its power`, `a number of cards equal to the difference`
pub fn quantity(p: &mut Parser, unit: &str) -> Option<Amount> {
    first!(
        p,
        |p| p.node(|p| p.after("that amount of", |p| p.expect(unit)).map(|()| Term::ThatMuch)).map(Amount::Term),
        |p| {
            p.after("as many", |p| p.expect(unit))?;
            let verb = p.after("as you|they", crate::syntax::circumstance::past_verb)?;
            p.node(|p| p.expect("this way").map(|()| Term::AsManyAs(verb))).map(Amount::Term)
        },
        |p| {
            let whole = p.after("half", number).filter(|_| p.eat(unit))?;
            Some(Amount::Half(Box::new(whole), rounded(p)?))
        },
        |p| {
            let count = article_or_number(p).filter(|_| p.eat(unit))?;
            let more = |p: &mut Parser| {
                let each = number(p).filter(|_| p.eat(unit) && p.at("for each"))?;
                Some(for_each(p).of(each))
            };
            if let Some(more) = p.after("plus an? additional?", more) {
                return Some(Amount::Expression(Box::new(count), Some((Operator::Plus, Box::new(more)))));
            }
            let extra = p.after("plus", count_word).or_else(|| p.after("minus", count_word).map(|count| -count));
            Some(for_each(p).of(count).plus(extra))
        },
        |p| {
            p.eat("a|an number|amount of");
            p.expect(unit)?;
            p.after("equal to", amount)
        }
    )
}

/// `for each creature you control`, `[to target player]`
pub fn for_each(p: &mut Parser) -> ForEach {
    ForEach(p.after("for each", per))
}

/// `2 plus the number of cards in your hand`, `its power or its toughness, whichever is greater`
pub fn amount(p: &mut Parser) -> Option<Amount> {
    let left = single(p)?;
    let right = None
        .or_else(|| {
            let right = p.after("or", |p| single(p).filter(|_| p.eat(", whichever is greater")))?;
            Some((Operator::WhicheverIsGreater, right))
        })
        .or_else(|| Some((Operator::InExcessOf, p.after("in excess of", single)?)))
        .or_else(|| Some((Operator::Plus, p.after("plus", single)?)))
        .or_else(|| Some((Operator::Minus, p.after("minus", single)?)));
    Some(Amount::Expression(Box::new(left), right.map(|(operator, right)| (operator, Box::new(right)))))
}

/// `the number of Elves you control`, `your speed`, `3`
fn single(p: &mut Parser) -> Option<Amount> {
    first!(
        p,
        multiple,
        half,
        |p| node!(p, named, |p| p.after("the greatest number of", greatest_number)).map(Amount::Term),
        |p| p.after("the total? number of", per),
        |p| {
            require(p.eat("the amount of") && p.at("{s}|unspent|generic"))?;
            p.node(crate::syntax::counting::mana).map(|counted| Amount::NumberOf(vec![counted]))
        },
        extreme,
        |p| node!(p, devotion, spent, result, event_damage, measure_of, life_total, its).map(Amount::Term),
        number
    )
}

/// `twice the number of Elves you control`, `three times X`
fn multiple(p: &mut Parser) -> Option<Amount> {
    let factor = if p.eat("twice") { 2 } else { count_word(p).filter(|_| p.eat("times"))? };
    Some(Amount::Is(factor).times(single(p)?))
}

/// `half your life total, rounded up`, `half their life, rounded down`
pub fn half(p: &mut Parser) -> Option<Amount> {
    p.expect("half")?;
    let life = |p: &mut Parser| possessive(p).filter(|_| p.eat("life")).map(Term::LifeTotal);
    let whole = single(p).or_else(|| p.node(life).map(Amount::Term))?;
    Some(Amount::Half(Box::new(whole), rounded(p)?))
}

/// `, rounded up`
pub fn rounded(p: &mut Parser) -> Option<Rounding> {
    p.table(&[(",? rounded up", Rounding::Up), (",? rounded down", Rounding::Down)])
}

/// `your speed`, `that damage`, `the chosen number`, `their total power`
/// `the difference between your life total and target player's life total`, `that excess damage`
fn named(p: &mut Parser) -> Option<Term> {
    if let Some(spell) = p.after("the number of times you chose a mode for", |p| known(p, Sort::STACK)) {
        return Some(Term::ModesChosen(spell));
    }
    if let Some(words) = p.attempt(crate::syntax::ability::draft::noted_number) {
        return Some(Term::NotedInDraft(words));
    }
    if let Some(it) = p.after("the life paid as", this) {
        return p.expect("entered").map(|()| Term::LifePaidEntering(it));
    }
    if let Some(first) = p.after("the difference between", single) {
        return Some(Term::Between(Box::new(first), Box::new(p.after("and", single)?)));
    }
    if p.eat("that amount? of? excess damage") || !p.at("the excess damage") && p.eat("the excess") {
        return Some(Term::ThatExcess);
    }
    first!(p, of_the_event, |p| p.after("their total", term::measure).map(Term::TheirTotal), |p| p.table(&[
        ("the last? chosen number", Term::ChosenNumber),
        ("the high bid", Term::ThisWay("bid")),
        ("that number", Term::ThatNumber),
        ("the total of those results", Term::Result),
        ("the other result", Term::OtherResult),
        ("the|that total? result|results", Term::Result),
        ("the number of times this ability has resolved this turn", Term::Resolutions),
        ("your|their starting life total", Term::StartingLife),
        ("the difference", Term::Difference),
        ("your speed", Term::Speed),
    ]))
}

/// `that damage`, `the amount of life you gained`, `the amount of damage it dealt to that player`
fn of_the_event(p: &mut Parser) -> Option<Term> {
    let said = p.eat("that damage")
        || p.eat("that amount of damage")
        || p.eat("the amount of life you gained|lost")
        || p.eat("the amount of damage it dealt to that player")
        || p.eat("the amount of damage those creatures dealt to that player");
    (said && !p.at("this")).then_some(Term::ThatMuch)
}

/// `the damage dealt`, `the amount of damage this creature dealt to that player`
fn event_damage(p: &mut Parser) -> Option<Term> {
    if let Some(source) = p.after("the amount of damage", |p| known(p, Sort::OBJECT)) {
        return (p.eat("dealt to that player") && !p.at("this")).then_some(Term::EventDamage(Some(source)));
    }
    (p.eat("the damage dealt?") && (p.at_stop() || p.at(",|from"))).then_some(Term::EventDamage(None))
}

/// `cards a player discarded this way`, `artifacts an opponent controls`,
/// `creatures you control that have a creature type in common`
fn greatest_number(p: &mut Parser) -> Option<Term> {
    if p.eat("cards a player discarded this way") {
        return Some(Term::MostDiscarded);
    }
    let things = listed(p, Sort::PERMANENT)?;
    match p.after("that have a", term::characteristic) {
        Some(shared) => p.expect("in common").map(|()| Term::MostInCommon(things, shared)),
        None => Some(Term::MostControlled(things)),
    }
}

/// `the greatest power among creatures you control`
pub fn extreme(p: &mut Parser) -> Option<Amount> {
    let term = p.node(|p| {
        let is_greatest = p.table(&[("the greatest|highest", true), ("the least|lowest", false)])?;
        let measure = term::measure(p)?;
        if let Some(things) = p.after("of", |p| matched(p, Sort::PERMANENT)) {
            require(is_greatest && p.follows("battlefield") && p.eat("or in the command zone"))?;
            return Some(Term::GreatestHereOrInCommand(measure, things));
        }
        if let Some(other) = p.after("and/or", term::measure) {
            let among = p.after("among", |p| listed(p, Sort::OBJECT))?;
            return is_greatest.then_some(Term::GreatestOfEither([measure, other], among));
        }
        // "among creatures you control and creature cards in your graveyard"
        let in_two_zones = |p: &mut Parser| {
            require(p.ahead("cards in"))?;
            let is_mixed = |all: &NounPhrase| all.is_whole() && all.sort() == Sort::MOVABLE;
            phrases(p, bearers(measure), "and").filter(is_mixed)
        };
        let among = p.after("among", |p| first!(p, in_two_zones, |p| listed(p, bearers(measure))))?;
        Some(if is_greatest { Term::Greatest(measure, among) } else { Term::Least(measure, among) })
    });
    term.map(Amount::Term)
}

/// What can have a measure.
fn bearers(measure: Value) -> Sort {
    if measure == Value::Life { Sort::PLAYER } else { Sort::OBJECT }
}

/// `your devotion to black and red`, `your devotion to that color`
fn devotion(p: &mut Parser) -> Option<Term> {
    p.expect("your devotion to")?;
    if let Some(chosen) = p.attempt(|p| choosing::chosen(p).filter(|chosen| chosen.is_color())) {
        return Some(Term::DevotionToChosen(chosen));
    }
    Some(Term::Devotion(p.list("and", term::color)?.into_iter().collect()))
}

/// `the amount of mana spent to cast that spell`
fn spent(p: &mut Parser) -> Option<Term> {
    p.expect("the amount of")?;
    let kind = if p.eat("mana") { None } else { Some(mana::mana_type(p)?) };
    Some(Term::Spent(kind, p.after("spent to cast", |p| known(p, Sort::OBJECT))?))
}

/// `the life lost this way`, `the amount of life you gained this turn`, `the excess damage dealt this way`
fn result(p: &mut Parser) -> Option<Term> {
    p.expect("the total?")?;
    p.eat("amount of");
    if p.eat("excess damage dealt") {
        let to = p.after("to", |p| known(p, Sort::PERMANENT));
        return p.expect("this way").map(|()| Term::ExcessDamage(to));
    }
    let this_way = p.table(&[
        ("life they? lost this way", Term::ThisWay("lost")),
        ("damage dealt this way", Term::ThisWay("dealt")),
        ("mana|life|{e} paid this way", Term::ThisWay("paid")),
        ("mana|life that player paid this way", Term::ThisWay("paid")),
        ("damage prevented this way", Term::DamagePrevented),
    ]);
    this_way
        .or_else(|| p.after("life", history::life_change).map(Term::LifeChange))
        .or_else(|| history::damage_taken(p).map(Term::DamageTaken))
}

const THAT_CARD: &str = "that|those card|cards";

/// `the power of target creature`, `the total mana value of those cards`
fn measure_of(p: &mut Parser) -> Option<Term> {
    p.expect("the")?;
    let is_total = p.eat("total");
    let measure = term::measure(p).filter(|_| p.eat("of"))?;
    if is_total
        && let Some(past) = p.attempt(|p| {
            history::times(p).filter(|it| matches!(it, history::Times::Player { verb: history::Verb::Cast, .. }))
        })
    {
        return Some(Term::TotalOfPast(measure, past));
    }
    let is_card = p.at(THAT_CARD);
    Some(Term::MeasureOf { measure, is_total, owner: phrase(p, bearers(measure))?, is_card })
}

/// `your life total`
fn life_total(p: &mut Parser) -> Option<Term> {
    let whose = possessive(p).filter(|_| p.eat("life total"))?;
    Some(if p.eat("as the turn began") { Term::LifeAsTurnBegan(whose) } else { Term::LifeTotal(whose) })
}

/// `its power`, `that card's mana value`
fn its(p: &mut Parser) -> Option<Term> {
    let is_card = p.at(THAT_CARD);
    let owner = object_possessive(p)?;
    Some(Term::Its { owner, measure: term::measure(p).filter(|measure| *measure != Value::Life)?, is_card })
}

/// `3 or greater`, `less than its power`, `at least two`, `X`
pub fn comparison(p: &mut Parser) -> Option<(Comparison, Amount)> {
    let before = p.table(&[
        ("less|fewer than or equal to", Comparison::AtMost),
        ("greater than or equal to", Comparison::AtLeast),
        ("equal to or less than", Comparison::AtMost),
        ("equal to or greater than", Comparison::AtLeast),
        ("less|fewer than", Comparison::Less),
        ("greater|more than", Comparison::Greater),
        ("equal to", Comparison::Equal),
        ("exactly", Comparison::Equal),
        ("at least", Comparison::AtLeast),
    ]);
    if let Some(comparison) = before {
        return Some((comparison, amount(p)?));
    }
    let bound = number(p)?;
    let after = p.table(&[("or less|fewer", Comparison::AtMost), ("or greater|more", Comparison::AtLeast)]);
    Some((after.unwrap_or(Comparison::Equal), bound))
}

/// How many there must be of what follows.
/// `two or more`, `no`, `a`, `fewer than three`
pub fn how_many(p: &mut Parser) -> Option<(Comparison, Amount)> {
    let fixed = p.table(&[("no", (Comparison::Equal, Amount::Is(0))), ("a|an", (Comparison::AtLeast, Amount::ONE))]);
    // A bare number is a threshold or an exact count, by context.
    fixed.or_else(|| {
        let exact = p.at("exactly");
        comparison(p).filter(|(comparison, _)| exact || *comparison != Comparison::Equal)
    })
}

/// `+2/-X`
pub fn boost(p: &mut Parser) -> Option<Boost> {
    let signed = |text: &str| Some((if text.starts_with('-') { -1 } else { 1 }, stat(text.strip_prefix(['+', '-'])?)?));
    p.word(|word| {
        let (power, toughness) = word.lower.split_once('/')?;
        Some(Boost { power: signed(power)?, toughness: signed(toughness)? })
    })
}

/// `2/2`, `X/X`
pub fn size(p: &mut Parser) -> Option<Size> {
    p.word(|word| {
        let (power, toughness) = word.lower.split_once('/')?;
        Some(Size { power: stat(power)?, toughness: stat(toughness)? })
    })
}

fn stat(text: &str) -> Option<Stat> {
    if text == "x" { Some(Stat::X) } else { digits(text).map(Stat::Is) }
}

#[cfg(test)]
examples!("amount.rs": count_word, small_count, number, repetitions, article_or_number,
    quantity = |p| quantity(p, "card|cards"), for_each = |p| Some(for_each(p)), amount, single, multiple, half, rounded,
    event_damage, named, of_the_event, greatest_number, extreme, devotion, spent, result, measure_of, life_total, its, comparison,
    how_many, boost, size);
