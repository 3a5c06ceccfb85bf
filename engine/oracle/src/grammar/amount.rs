//! Numbers and amounts.

use super::prelude::*;
use super::{history, mana, noun, term};

/// "three", "3"
pub fn count_word(p: &mut Parser) -> Option<i32> {
    const NAMES: [&str; 21] = [
        "zero",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
        "thirteen",
        "fourteen",
        "fifteen",
        "sixteen",
        "seventeen",
        "eighteen",
        "nineteen",
        "twenty",
    ];
    let large = p.table(&[("one hundred", 100), ("thirty", 30), ("forty", 40), ("fifty", 50)]);
    large.or_else(|| {
        p.word(|word| {
            NAMES.iter().position(|name| *name == word.lower).map(|n| n as i32).or_else(|| digits(&word.lower))
        })
    })
}

pub fn digits(text: &str) -> Option<i32> {
    require(text.bytes().all(|byte| byte.is_ascii_digit()))?;
    text.parse().ok()
}

pub fn small_count(p: &mut Parser) -> Option<u8> {
    u8::try_from(count_word(p)?).ok()
}

/// "three", "X", "twice X", "that many"
pub fn number(p: &mut Parser) -> Option<Amount> {
    if let Some(count) = count_word(p) {
        return Some(Amount::Is(count));
    }
    if p.eat("twice") {
        return Some(times(Amount::Is(2), p.attempt(number)?));
    }

    let base = if p.eat("x") { p.x()? } else { p.after("that many|much", that_much)? };
    let extra = p.after("plus", count_word).map(Amount::Is);
    Some(one_or([base].into_iter().chain(extra).collect(), Amount::Sum))
}

/// The latest amount that was not a fixed number, or else the latest life or damage.
pub fn that_much(p: &mut Parser) -> Option<Amount> {
    let open = p.known().find_map(|fact| match fact {
        Fact::Did { verb: "named", .. } if p.known().any(|fact| matches!(fact, Fact::Gives(Link::Number))) => {
            Some(Amount::Chosen)
        }
        Fact::Rolled(result) => Some(result.clone()),
        Fact::Did { variable, open: true, .. } => Some(Amount::Remembered(*variable)),
        Fact::EventAmount => Some(Amount::Event),
        Fact::RemovedX => Some(Amount::X),
        _ => None,
    });
    match open {
        Some(Amount::Remembered(variable)) => p.facts.push(Fact::Uses(variable)),
        Some(_) => {}
        None => {
            // "Otherwise, ... that much life": what would have given the amount has not happened.
            let is_mark = |fact: &&Fact| matches!(fact, Fact::Alternative | Fact::Did { .. });
            require(!matches!(p.known().find(is_mark), Some(Fact::Alternative)))?;
            return Some(Amount::Remembered(
                p.done("lost")
                    .or_else(|| p.done("dealt"))
                    .or_else(|| p.done("returned").filter(|(cards, _)| cards.plural))?
                    .1,
            ));
        }
    }
    open
}

/// "twice", "three times", "X times"
pub fn repetitions(p: &mut Parser) -> Option<Amount> {
    first!(p, |p| number(p).filter(|_| p.eat("times")), |p| p.expect("twice").map(|()| Amount::Is(2)))
}

/// "a", "three", "X"
pub fn article_or_number(p: &mut Parser) -> Option<Amount> {
    if p.eat("a|an") { Some(Amount::ONE) } else { number(p) }
}

/// "two cards", "a card for each ...", "cards equal to ...", "a number of cards equal to ..."
pub fn quantity(p: &mut Parser, unit: &str) -> Option<Amount> {
    if let Some(much) = p.attempt(|p| p.after("that amount of", |p| p.expect(unit)).and_then(|()| that_much(p))) {
        return Some(much);
    }
    if let Some(half) = p.after("half", |p| {
        let whole = number(p).filter(|_| p.eat(unit))?;
        rounded(p, whole)
    }) {
        return Some(half);
    }
    let counted = p.attempt(|p| {
        let count = article_or_number(p)?;
        p.expect(unit)?;
        let extra = p.after("plus", count_word).map(Amount::Is);
        Some(one_or([for_each(p, count)].into_iter().chain(extra).collect(), Amount::Sum))
    });
    counted.or_else(|| {
        p.eat("a|an number|amount of");
        p.expect(unit)?;
        p.after("equal to", amount)
    })
}

/// An amount, times the "for each ..." that may follow it.
pub fn for_each(p: &mut Parser, base: Amount) -> Amount {
    match p.after("for each", per) {
        Some(count) => times(base, count),
        None => base,
    }
}

/// "2 plus the number of cards in your hand"
pub fn amount(p: &mut Parser) -> Option<Amount> {
    p.aside(|p| {
        let left = p.attempt(single)?;
        if let Some(right) = p.attempt(|p| p.after("or", single).filter(|_| p.eat(", whichever is greater"))) {
            return Some(Amount::Max(vec![left, right]));
        }
        if let Some(right) = p.after("plus", single) {
            return Some(Amount::Sum(vec![left, right]));
        }
        Some(match p.after("minus", single) {
            Some(right) => minus(left, right),
            None => left,
        })
    })
}

fn single(p: &mut Parser) -> Option<Amount> {
    first!(
        p,
        multiple,
        half,
        named,
        |p| p.after("the total? number of", per),
        extreme,
        devotion,
        spent,
        result,
        measured,
        number
    )
}

/// "cards a player discarded this way", "artifacts an opponent controls", "creatures you control that have a
/// creature type in common"
fn greatest_number(p: &mut Parser) -> Option<Amount> {
    let most = |players, things| Amount::Most(Box::new(players), Box::new(Amount::count(things)));
    if p.eat("cards a player discarded this way") {
        return Some(most(everyone(), narrowed(p.done("discarded")?.0.group, vec![Filter::OwnedBy(Group::Candidate)])));
    }
    let mut things = listed(p, Sort::PERMANENT)?;
    if let Some(shared) = p.after("that have a", term::characteristic) {
        return p.expect("in common").map(|()| Amount::Commonest(shared, Box::new(things)));
    }
    let Group::Permanents(filters) = &mut things else { return None };
    let whose = filters.iter_mut().find(|filter| **filter == Filter::ControlledBy(Group::Opponents))?;
    *whose = Filter::ControlledBy(Group::Candidate);
    Some(most(Group::Opponents, things))
}

/// "that damage", "the amount of life you gained", "the amount of damage it dealt to that player"
fn of_the_event(p: &mut Parser) -> Option<()> {
    let said = p.eat("that damage")
        || p.eat("that amount of damage")
        || p.eat("the amount of life you gained|lost")
        || p.eat("the amount of damage it dealt to that player")
        || p.eat("the amount of damage those creatures dealt to that player");
    require(said && !p.at("this"))
}

/// "your speed", "that damage", "the chosen number", "their total power"
fn named(p: &mut Parser) -> Option<Amount> {
    if p.attempt(of_the_event).is_some() {
        return that_much(p);
    }
    if p.eat("the chosen number") {
        return p.needs(Link::Number).map(|()| Amount::Chosen);
    }
    if p.eat("the|that total? result|results") {
        return super::chance::result(p).or_else(|| that_much(p));
    }
    if let Some(measure) = p.after("their total", term::measure) {
        return Some(Amount::of(measure, p.recall(|it| it.plural && it.sort.meets(Sort::OBJECT))?.group));
    }
    if p.eat("the number of times this ability has resolved this turn") {
        return Some(Amount::Resolutions);
    }
    if p.eat("your|their starting life total") {
        return Some(Amount::StartingLife);
    }
    if let Some(most) = p.after("the greatest number of", greatest_number) {
        return Some(most);
    }
    if p.eat("the difference") {
        return p.latest(|fact| {
            if let Fact::Compared(left, right) = fact {
                Some(Amount::Max(vec![minus(left.clone(), right.clone()), minus(right.clone(), left.clone())]))
            } else {
                None
            }
        });
    }
    p.expect("your speed").map(|()| Amount::of(Value::Tally("speed".into()), Group::You))
}

/// "twice the number of ...", "three times X"
fn multiple(p: &mut Parser) -> Option<Amount> {
    let factor = if p.eat("twice") { 2 } else { count_word(p).filter(|_| p.eat("times"))? };
    Some(times(Amount::Is(factor), single(p)?))
}

/// "half your life total, rounded up"
pub fn half(p: &mut Parser) -> Option<Amount> {
    p.expect("half")?;
    let whole = first!(p, single, |p| Some(Amount::of(Value::Life, possessive(p).filter(|_| p.eat("life"))?)))?;
    rounded(p, whole)
}

/// ", rounded up"
pub fn rounded(p: &mut Parser, whole: Amount) -> Option<Amount> {
    p.expect(",? rounded")?;
    let up = p.table(&[("up", true), ("down", false)])?;
    Some(if up { Amount::HalfRoundedUp(Box::new(whole)) } else { Amount::HalfRoundedDown(Box::new(whole)) })
}

/// "the greatest power among creatures you control"
pub fn extreme(p: &mut Parser) -> Option<Amount> {
    let greatest = p.table(&[("the greatest|highest", true), ("the least|lowest", false)])?;
    let measure = term::measure(p)?;
    p.expect("among")?;
    let group = Box::new(listed(p, bearers(measure))?);
    Some(if greatest { Amount::Greatest(measure, group) } else { Amount::Least(measure, group) })
}

/// What can have a measure.
fn bearers(measure: Value) -> Sort {
    if measure == Value::Life { Sort::PLAYER } else { Sort::OBJECT }
}

/// "your devotion to black and red"
fn devotion(p: &mut Parser) -> Option<Amount> {
    p.expect("your devotion to")?;
    if p.attempt(super::choosing::chosen) == Some(Characteristic::Color) {
        return Some(Amount::DevotionToChosenColor);
    }
    Some(Amount::Devotion(p.list("and", term::color)?.into_iter().collect()))
}

/// "the amount of mana spent to cast that spell"
fn spent(p: &mut Parser) -> Option<Amount> {
    p.expect("the amount of")?;
    let kind = if p.eat("mana") { None } else { Some(mana::mana_type(p)?) };
    p.expect("spent to cast")?;
    Some(Amount::of(Value::ManaSpent(kind), known(p, Sort::OBJECT)?))
}

/// "the life lost this way", "the amount of life you gained this turn", "the result"
fn result(p: &mut Parser) -> Option<Amount> {
    p.expect("the total?")?;
    p.eat("amount of");
    if p.eat("excess damage dealt") {
        p.after("to", |p| known(p, Sort::PERMANENT));
        return p.expect("this way").and_then(|()| Some(Amount::Excess(p.done("dealt")?.1)));
    }
    let verb = p.table(&[
        ("life lost this way", "lost"),
        ("life they? lost this way", "lost"),
        ("damage dealt this way", "dealt"),
        ("mana|life|{e} paid this way", "paid"),
    ]);
    match verb {
        Some(verb) => Some(Amount::Remembered(p.done(verb)?.1)),
        None if p.eat("damage prevented this way") => that_much(p).filter(|amount| *amount == Amount::Event),
        None => first!(p, history::life_total_change, history::damage_taken),
    }
}

/// "its power", "your life total", "the total mana value of those cards"
fn measured(p: &mut Parser) -> Option<Amount> {
    if p.eat("your starting life total") {
        return Some(Amount::StartingLife);
    }
    let of = p.after("the", |p| {
        let total = p.eat("total");
        let measure = term::measure(p)?;
        p.expect("of")?;
        let start = p.mark();
        let owner = phrase(p, bearers(measure)).filter(|owner| total || owner.is_one())?;
        Some(Amount::of(measure, as_card(p, &start, owner.listed()?)))
    });
    of.or_else(|| {
        let is_life = p.sees(|p| possessive(p).and_then(|_| p.expect("life total")));
        let start = p.mark();
        let owner = if is_life { possessive(p)? } else { super::reference::object_possessive(p)? };
        let owner = as_card(p, &start, owner);
        Some(Amount::of(term::measure(p).filter(|measure| is_life == (*measure == Value::Life))?, owner))
    })
}

/// "That card", where it may have been put onto the battlefield, is not the permanent that it became (CR 400.7).
fn as_card(p: &Parser, start: &Mark, group: Group) -> Group {
    let is_card = matches!(p.since(start), [first, noun, ..] if ["that", "those"].contains(&&*first.lower) && noun.lower.starts_with("card"));
    let has_entered = p
        .known()
        .any(|fact| matches!(fact, Fact::Did { verb: "returned", result, .. } if result.sort.meets(Sort::PERMANENT)));
    if is_card && has_entered { Group::AsCard(Box::new(group)) } else { group }
}

/// What follows "for each" or "the number of": "creature you control", "charge counter on it".
pub fn per(p: &mut Parser) -> Option<Amount> {
    p.aside(|p| {
        let mut parts = vec![p.attempt(counted)?];
        parts.extend(p.after("and for? each", counted));
        Some(one_or(parts, Amount::Sum))
    })
}

pub fn counted(p: &mut Parser) -> Option<Amount> {
    first!(p, counters_on, distinct, special_count, tallied, super::chance::counted, history::times, |p| {
        let things = noun::description(p, true)?;
        let group = Box::new(Some(things.group).filter(is_listable)?);
        match things.together {
            None => Some(Amount::Count(group)),
            Some(ChoiceRestriction::Share(shared)) => Some(Amount::Commonest(shared, group)),
            Some(ChoiceRestriction::Differ(differing)) => Some(Amount::Distinct(differing, group)),
            Some(ChoiceRestriction::TotalAtLeast(..) | ChoiceRestriction::TotalAtMost(..)) => None,
        }
    })
}

/// "creature in your party", "time it has mutated", "target beyond the first"
fn tallied(p: &mut Parser) -> Option<Amount> {
    if p.eat("1 damage prevented this way") {
        return that_much(p).filter(|amount| *amount == Amount::Event);
    }
    if p.eat("1 damage dealt to them") {
        return that_much(p).filter(|amount| *amount == Amount::Event);
    }
    if let Some(source) = p.after("mana from", |p| matched(p, Sort::PERMANENT)) {
        let spell = p.after("that? was? spent to cast", |p| known(p, Sort::OBJECT))?;
        return Some(Amount::ManaFrom { source: Box::new(source), spell: Box::new(spell) });
    }
    if let Some(spell) = p.after("mana spent to cast", |p| known(p, Sort::OBJECT)) {
        return Some(Amount::of(Value::ManaSpent(None), spell));
    }
    if p.eat("times it's been cast from the command zone this game") {
        return Some(Amount::of(Value::CommandZoneCasts, super::reference::it(p, Sort::OBJECT)?.group));
    }
    if let Some(opponents) =
        p.after("of? your", |p| require(p.at("opponents who|with")).and_then(|()| noun::description(p, false)))
    {
        return Some(Amount::count(opponents.group));
    }
    if p.eat("{e} paid this way") {
        return Some(Amount::Remembered(p.done("paid")?.1));
    }
    if let Some(it) = p.after("time|times", |p| known(p, Sort::OBJECT)) {
        let attacks = Amount::TimesThisTurn(Box::new(Trigger::Attacks { attacker: it.clone(), whom: None }));
        return p.table(&[
            ("has mutated", Amount::of(Value::Tally("mutations".into()), it)),
            ("has attacked this turn", attacks),
        ]);
    }
    let has =
        |color| Amount::If(Box::new(Condition::IdentityHas(color)), Box::new(Amount::ONE), Box::new(Amount::Is(0)));
    let attacking = such_that(Condition::Exists(narrowed(
        creatures_of(Group::You),
        vec![Filter::AttackingAnyOf(Group::Candidate)],
    )));
    p.table(&[
        ("creature|creatures in your party", Amount::Party),
        (
            "target beyond the first",
            Amount::Max(vec![Amount::Is(0), minus(Amount::of(Value::Targets, Group::This), Amount::ONE)]),
        ),
        ("colors in your commander|commanders 's color identity", Amount::Sum(Color::ALL.map(has).to_vec())),
        ("opponent|opponents you're attacking", Amount::count(narrowed(Group::Opponents, vec![attacking]))),
        ("players in the game", Amount::count(everyone())),
        (
            "times you've rolled the planar die this turn",
            Amount::TimesThisTurn(Box::new(does(Group::You, KeywordAction::RollPlanarDie, None))),
        ),
    ])
}

/// "+1/+1 counters on it", "experience counter you have"
fn counters_on(p: &mut Parser) -> Option<Amount> {
    let kind = term::any_counter(p)?;
    if p.eat("removed this way") {
        if p.known().any(|fact| matches!(fact, Fact::RemovedX)) {
            return Some(Amount::X);
        }
        return Some(Amount::Remembered(p.done("removed")?.1));
    }
    let holder = first!(
        p,
        |p| p.after("on|among", |p| listed(p, Sort::MOVABLE)),
        |p| listed(p, Sort::PLAYER).filter(|_| p.eat("have|has")),
        |p| p.expect("it had on it").and_then(|()| Some(super::reference::it(p, Sort::PERMANENT)?.group)),
    )?;
    Some(Amount::of(Value::Counters(kind), holder))
}

/// "card types among cards in your graveyard"
fn distinct(p: &mut Parser) -> Option<Amount> {
    if p.eat("of its colors") {
        return Some(Amount::Distinct(Characteristic::Color, Box::new(super::reference::it(p, Sort::OBJECT)?.group)));
    }
    let (what, group) = match p.after("differently named", |p| listed(p, Sort::OBJECT)) {
        Some(group) => (Characteristic::Name, group),
        None => (p.after("different?", term::characteristic)?, p.after("among", |p| listed(p, Sort::OBJECT))?),
    };
    Some(Amount::Distinct(what, Box::new(group)))
}

fn special_count(p: &mut Parser) -> Option<Amount> {
    if p.after("time|times", this).is_some() {
        p.expect("was kicked")?;
        p.needs(Link::Cost("kicker".into()))?;
        return Some(Amount::TimesPaid("kicker".into()));
    }
    if p.eat("color|colors of mana spent to cast") {
        return this(p).map(|()| Amount::ColorsSpent);
    }
    if p.eat("1 life") {
        return first!(
            p,
            |p| p.expect("lost this way").and_then(|()| Some(Amount::Remembered(p.done("lost")?.1))),
            |p| history::life_change(p).map(|event| Amount::TotalThisTurn(Box::new(event))),
            |p| {
                p.expect("you gained|lost")?;
                that_much(p).filter(|amount| *amount == Amount::Event && !p.at("this"))
            }
        );
    }
    p.table(&[
        ("opponent|opponents you have", Amount::count(Group::Opponents)),
        ("time|times you've cast your|a commander from the command zone this game", Amount::CommanderCasts),
    ])
}

/// "3 or greater", "less than its power", "at least two", "X"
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

/// "two or more", "no", "a", "fewer than three": how many there must be of what follows.
pub fn how_many(p: &mut Parser) -> Option<(Comparison, Amount)> {
    let fixed = p.table(&[("no", (Comparison::Equal, Amount::Is(0))), ("a|an", (Comparison::AtLeast, Amount::ONE))]);
    // A bare number is a threshold or an exact count, by context.
    fixed.or_else(|| {
        let exact = p.at("exactly");
        comparison(p).filter(|(comparison, _)| exact || *comparison != Comparison::Equal)
    })
}

/// "+2/-X"
pub fn boost(p: &mut Parser) -> Option<(Amount, Amount)> {
    let (power, toughness) = halves(p)?;
    let mut signed = |text: &str| {
        let sign = if text.starts_with('-') { -1 } else { 1 };
        Some(times(Amount::Is(sign), not_negative(stat(p, text.strip_prefix(['+', '-'])?)?)))
    };
    Some((signed(&power)?, signed(&toughness)?))
}

/// CR 107.1b: an X that comes out negative is zero.
fn not_negative(amount: Amount) -> Amount {
    fn may_be_negative(amount: &Amount) -> bool {
        match amount {
            Amount::Is(number) => *number < 0,
            Amount::Total(measure, _) | Amount::Greatest(measure, _) | Amount::Least(measure, _) => {
                matches!(measure, Value::Power | Value::Toughness | Value::Life)
            }
            Amount::Sum(parts) | Amount::Product(parts) => parts.iter().any(may_be_negative),
            Amount::HalfRoundedUp(whole) | Amount::HalfRoundedDown(whole) => may_be_negative(whole),
            _ => false,
        }
    }
    if may_be_negative(&amount) { Amount::Max(vec![Amount::Is(0), amount]) } else { amount }
}

/// "2/2", "X/X"
pub fn size(p: &mut Parser) -> Option<(Amount, Amount)> {
    let (power, toughness) = halves(p)?;
    Some((stat(p, &power)?, stat(p, &toughness)?))
}

fn halves(p: &mut Parser) -> Option<(String, String)> {
    p.word(|word| word.lower.split_once('/').map(|(power, toughness)| (power.to_owned(), toughness.to_owned())))
}

fn stat(p: &mut Parser, text: &str) -> Option<Amount> {
    if text == "x" { p.x() } else { digits(text).map(Amount::Is) }
}
