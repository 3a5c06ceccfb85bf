//! Conditions: what follows "if", "unless" and "as long as".

use super::prelude::*;
use super::{amount as amounts, filter, history, mana, noun, reference, term};

pub fn condition(p: &mut Parser) -> Option<Condition> {
    let first = p.attempt(single)?;
    if let Condition::Compare(left, _, right) = &first {
        p.facts.push(Fact::Compared(left.clone(), right.clone()));
    }
    if let Some(second) = p.after("and if?", single) {
        return Some(Condition::All(vec![first, second]));
    }
    Some(match p.after("or|and/or if?", single) {
        Some(second) => Condition::Any(vec![first, second]),
        None => first,
    })
}

fn single(p: &mut Parser) -> Option<Condition> {
    first!(
        p,
        turn,
        among_those,
        super::circumstance::circumstance,
        super::circumstance::top_card,
        history::happened_this_turn,
        there_are,
        cost_paid,
        compared,
        about_player,
        about_object,
        located
    )
}

/// "it's your turn"
fn turn(p: &mut Parser) -> Option<Condition> {
    require(p.at("it's|it"))?;
    let yours = Condition::TurnOf(Group::You);
    let main = Condition::During([Step::FirstMain, Step::SecondMain].into_iter().collect());
    p.table(&[
        ("it's your turn", yours.clone()),
        ("it's not your turn", not(yours.clone())),
        ("it isn't your turn", not(yours.clone())),
        ("it's an opponent 's turn", Condition::TurnOf(Group::Opponents)),
        ("it's a main phase", main.clone()),
        ("it's your main phase", Condition::All(vec![yours, main])),
    ])
}

/// "two or more creatures", "no cards in your hand", "a charge counter on it": that so many are there.
fn enough(p: &mut Parser, narrow: &dyn Fn(Group) -> Option<Group>) -> Option<Condition> {
    if p.at("another") {
        return Some(Condition::Exists(narrow(p.aside(|p| matched(p, Sort::OBJECT))?)?));
    }
    let (comparison, bound) = amounts::how_many(p)?;
    let things = p.aside(|p| noun::description(p, false))?;
    let group = narrow(things.group).filter(is_listable)?;
    Some(match things.together {
        Some(ChoiceRestriction::Differ(what)) => {
            Condition::Compare(Amount::Distinct(what, Box::new(group)), comparison, bound)
        }
        Some(ChoiceRestriction::Share(what)) if comparison == Comparison::AtLeast => {
            Condition::Compare(Amount::Commonest(what, Box::new(group)), comparison, bound)
        }
        Some(_) => return None,
        None => compare(Amount::count(group), comparison, bound),
    })
}

fn compare(amount: Amount, comparison: Comparison, bound: Amount) -> Condition {
    match (amount, comparison, bound) {
        (Amount::Count(group), Comparison::AtLeast, Amount::Is(1)) => Condition::Exists(*group),
        (Amount::Count(group), Comparison::Equal, Amount::Is(0)) => not(Condition::Exists(*group)),
        (amount, comparison, bound) => Condition::Compare(amount, comparison, bound),
    }
}

/// "there are seven or more cards in your graveyard"
fn there_are(p: &mut Parser) -> Option<Condition> {
    require(p.eat("there is|are|were") || p.eat("there's"))?;
    let (comparison, bound) = p.attempt(amounts::how_many).unwrap_or((Comparison::AtLeast, Amount::ONE));
    Some(compare(p.aside(amounts::counted)?, comparison, bound))
}

/// "seven or more cards are in your graveyard", "a creature card is milled this way", "no creatures are attacking"
fn located(p: &mut Parser) -> Option<Condition> {
    let (comparison, bound) = if p.at("another") { (Comparison::AtLeast, Amount::ONE) } else { amounts::how_many(p)? };
    let link = p.rest().iter().position(|word| ["is", "are", "was", "were"].contains(&word.lower.as_str()))?;
    let end = link + p.rest()[link..].iter().position(|word| [",", ".", "\""].contains(&word.lower.as_str()))?;
    // Without its verb this is a description: "cards in your graveyard".
    let mut words = [&p.rest()[..link], &p.rest()[link + 1..end]].concat();
    if p.at("another") {
        words[0] = crate::words::Word::new("other");
    }
    if end == link + 2
        && p.sees(|p| {
            p.skip(link + 1);
            term::adjective(p)
        })
    {
        words.rotate_right(1);
    }
    require(end > link + 1)?;
    let things = p.within(words, |p| p.aside(|p| noun::description(p, false)))?;
    p.skip(end);
    require(is_listable(&things.group) && things.together.is_none())?;
    if things.pool.is_some() && (comparison, &bound) == (Comparison::AtLeast, &Amount::ONE) {
        p.mentions.push(things.mention.by(things.group.clone()));
    }
    Some(compare(Amount::count(things.group), comparison, bound))
}

/// "two or more of those creatures are attacking you", "none of them were cast", "your library has no cards in it"
fn among_those(p: &mut Parser) -> Option<Condition> {
    if let Some(library) = p.attempt(|p| possessive(p).filter(|_| p.eat("library has"))) {
        let (comparison, bound) = amounts::how_many(p).filter(|_| p.eat("cards in it"))?;
        return Some(compare(Amount::count(cards_of(Zone::Library, library)), comparison, bound));
    }
    let fixed = p.table(&[("none", (Comparison::Equal, Amount::Is(0))), ("any", (Comparison::AtLeast, Amount::ONE))]);
    let (comparison, bound) = fixed.or_else(|| amounts::how_many(p))?;
    let those = p.after("of", |p| known(p, Sort::OBJECT))?;
    let filter = p.table(&[
        ("were cast", Filter::WasCast(None)),
        (
            "entered from a graveyard or was|were cast from a graveyard",
            Filter::AnyOf(vec![Filter::CameFrom(Zone::Graveyard), Filter::WasCast(Some(Zone::Graveyard))]),
        ),
        ("remain exiled", Filter::Is(Group::Cards(Zone::Exile, Vec::new()))),
    ]);
    let filter = filter.or_else(|| p.after("is|are", filter::state))?;
    Some(compare(Amount::count(narrowed(those, vec![filter])), comparison, bound))
}

/// "its evoke cost was paid", "{R} was spent to cast it"
fn cost_paid(p: &mut Parser) -> Option<Condition> {
    let named = p.attempt(|p| {
        require(reference::object_possessive(p)? == Group::This)?;
        let name = p.word(|word| Some(Word::from(&word.lower)))?;
        p.expect("cost was paid")?;
        p.needs(Link::Cost(name)).map(|()| was_paid(&name))
    });
    let named = named.or_else(|| {
        p.after("mana from", |p| {
            let source = p.aside(|p| matched(p, Sort::PERMANENT))?;
            Some(is(p.after("was spent to cast", |p| known(p, Sort::OBJECT))?, Filter::PaidWith(source)))
        })
    });
    named.or_else(|| {
        let (kind, comparison, bound) = first!(
            p,
            |p| {
                let symbols = mana::mana_types(p)?;
                require(symbols.iter().all(|symbol| *symbol == symbols[0]))?;
                Some((Some(symbols[0]), Comparison::AtLeast, Amount::Is(symbols.len() as i32)))
            },
            |p| {
                let (comparison, bound) = amounts::how_many(p)?;
                let kind = term::color(p).map(ManaType::from);
                p.expect("mana").map(|()| (kind, comparison, bound))
            },
        )?;
        let spell = p.after("was spent to cast", |p| known(p, Sort::OBJECT))?;
        Some(Condition::Compare(Amount::of(Value::ManaSpent(kind), spell), comparison, bound))
    })
}

/// "its power is 4 or greater", "X is 5 or more"
fn compared(p: &mut Parser) -> Option<Condition> {
    require(p.ahead("is|was"))?;
    let start = p.mark();
    let left = amount(p)?;
    p.expect("is|was")?;
    let (comparison, right) = comparison(p)?;
    if matches!(&left, Amount::Total(_, owner) if **owner == Group::This) && p.since(&start)[0].lower != "its" {
        p.mentions.push(p.this());
    }
    Some(Condition::Compare(left, comparison, right))
}

/// "you control an artifact", "an opponent has 10 or less life", "no opponent controls a Wall"
fn about_player(p: &mut Parser) -> Option<Condition> {
    if p.at("you're") {
        return p.after("you're", |p| role(p, &Group::You));
    }
    let nobody = p.table(&[("no opponent", Group::Opponents), ("no player", everyone())]);
    let subject = match nobody.clone() {
        Some(group) => Phrase { how: How::Some(Count::ONE), ..Phrase::of(Mention::player(group)) },
        None => phrase(p, Sort::PLAYER)?,
    };
    match subject.how {
        How::Known if subject.is_one() => of_player(p, &subject.group),
        // "your opponents control eight or more lands" counts them together.
        How::Bare if p.at("control") => of_player(p, &subject.group),
        How::Each => {
            let holds = p.about(Mention::player(Group::Candidate), |p| of_player(p, &Group::Candidate))?;
            Some(not(Condition::Exists(narrowed(subject.group, vec![such_that(not(holds))]))))
        }
        How::Some(Count::Exactly(Amount::Is(1))) => {
            let holds = p.about(Mention::player(Group::Candidate), |p| of_player(p, &Group::Candidate))?;
            let someone = Condition::Exists(narrowed(subject.group, vec![such_that(holds)]));
            Some(if nobody.is_some() { not(someone) } else { someone })
        }
        _ => None,
    }
}

/// What is said of a player: "controls an artifact", "has no cards in hand", "lost life this turn".
pub fn of_player(p: &mut Parser, who: &Group) -> Option<Condition> {
    let denied = p.eat("don't|doesn't|didn't|hasn't|haven't");
    let holds = if p.eat("control|controls") {
        controls(p, who)?
    } else if let Some(holds) = p.after("have|has", |p| has(p, who)) {
        holds
    } else if let Some(holds) = p.after("is|are", |p| role(p, who)) {
        holds
    } else if let Some(object) = p.after("controlled", |p| known(p, Sort::PERMANENT)) {
        is(object, Filter::ControlledBy(who.clone()))
    } else if let Some(pair) = p.after("both own and control", |p| both_owned(p, who)) {
        pair
    } else if let Some(spell) = p.after("cast", |p| known(p, Sort::OBJECT).filter(|_| *who == Group::You)) {
        was_cast(p, spell)?
    } else {
        history::player_did(p, who)?
    };
    Some(if denied { not(holds) } else { holds })
}

/// "this creature and a creature named Midnight Scavengers", which "them" then means (CR 701.42).
fn both_owned(p: &mut Parser, who: &Group) -> Option<Condition> {
    let theirs = vec![Filter::OwnedBy(who.clone()), Filter::ControlledBy(who.clone())];
    this(p)?;
    let other = narrowed(p.after("and", |p| matched(p, Sort::PERMANENT))?, theirs.clone());
    p.mentions.push(Mention {
        plural: true,
        ..Mention::one(Group::Union(vec![Group::This, other.clone()]), Sort::PERMANENT)
    });
    Some(Condition::All(vec![is_in(Zone::Battlefield, narrowed(Group::This, theirs)), Condition::Exists(other)]))
}

/// After "from": "a graveyard", or "your graveyard", where only your own cards are.
fn whence(p: &mut Parser, from: fn(Zone) -> Filter) -> Option<Filter> {
    let is_yours = p.table(&[("your", true), ("a", false)])?;
    let place = from(filter::zone(p)?);
    Some(if is_yours { Filter::AllOf(vec![place, Filter::OwnedBy(Group::You)]) } else { place })
}

/// After "you cast it": "from your hand", "during your main phase".
fn was_cast(p: &mut Parser, spell: Group) -> Option<Condition> {
    let from = p.after("from", |p| whence(p, |zone| Filter::WasCast(Some(zone))));
    let by_you = (spell != Group::This).then_some(Filter::ControlledBy(Group::You));
    let was_cast = Condition::Is(spell, [from.unwrap_or(Filter::WasCast(None))].into_iter().chain(by_you).collect());
    // A spell resolves in the phase that it was cast in.
    let when = if p.source.is_spell() { p.attempt(super::time::period) } else { None };
    Some(both(when, was_cast))
}

fn role(p: &mut Parser, who: &Group) -> Option<Condition> {
    let role = p.table(&[("the monarch", Group::Monarch), ("the defending player", Group::DefendingPlayer)])?;
    Some(Condition::Is(who.clone(), vec![Filter::Is(role)]))
}

/// "than you do", "than each opponent", "than an opponent"
fn versus(
    p: &mut Parser,
    who: &Group,
    comparison: Comparison,
    of: &dyn Fn(&Group) -> Option<Amount>,
) -> Option<Condition> {
    let other = p.after("than", |p| p.aside(|p| phrase(p, Sort::PLAYER)))?;
    p.eat("do|does");
    if other.is_one() {
        return Some(Condition::Compare(of(who)?, comparison, of(&other.group)?));
    }
    require(*who != Group::Candidate)?;
    let holds = Condition::Compare(of(who)?, comparison, of(&Group::Candidate)?);
    Some(match other.how {
        How::Each => not(Condition::Exists(narrowed(other.group, vec![such_that(not(holds))]))),
        _ => Condition::Exists(narrowed(other.matched()?, vec![such_that(holds)])),
    })
}

fn controls(p: &mut Parser, who: &Group) -> Option<Condition> {
    let theirs = |group: Group, who: &Group| {
        require(matches!(group, Group::Permanents(_)))?;
        Some(narrowed(group, vec![Filter::ControlledBy(who.clone())]))
    };
    if let Some(comparison) = p.table(&[("more", Comparison::Greater), ("fewer", Comparison::Less)]) {
        let things = noun::description(p, false)?.group;
        return versus(p, who, comparison, &|who| theirs(things.clone(), who).map(Amount::count));
    }
    if let Some(greatest) = p.table(&[("the most", true), ("the fewest", false)]) {
        let things = noun::description(p, false)?.group;
        p.eat("or is? tied for the? most|fewest");
        require(*who != Group::Candidate)?;
        let count = |who: &Group| theirs(things.clone(), who).map(Amount::count);
        let beats = Condition::Compare(
            count(&Group::Candidate)?,
            if greatest { Comparison::Greater } else { Comparison::Less },
            count(who)?,
        );
        return require(p.follows("most|fewest"))
            .map(|()| not(Condition::Exists(Group::Players(vec![such_that(beats)]))));
    }
    if let Some(best) = p.after("the|a", |p| {
        let things = noun::description(p, false)?.group;
        let greatest = p.after("with the greatest", term::measure)?;
        require(p.after("or tied for the? greatest", term::measure) == Some(greatest))?;
        let bound = Amount::Greatest(greatest, Box::new(things.clone()));
        theirs(narrowed(things, vec![Filter::HasValue(greatest, Comparison::Equal, bound)]), who)
    }) {
        return Some(Condition::Exists(best));
    }
    if let Some(only) = p.attempt(|p| {
        let things = p.after("exactly one", |p| noun::description(p, false))?;
        let only = theirs(things.group, who)?;
        p.mentions.push(things.mention.by(only.clone()));
        Some(only)
    }) {
        return Some(Condition::Compare(Amount::count(only), Comparison::Equal, Amount::ONE));
    }
    if let Some(total) = p.attempt(|p| {
        let things = noun::description(p, false).filter(|things| things.mention.plural)?;
        let Some(ChoiceRestriction::TotalAtLeast(measure, bound)) = things.together else { return None };
        Some(Condition::Compare(Amount::of(measure, theirs(things.group, who)?), Comparison::AtLeast, bound))
    }) {
        return Some(total);
    }
    let mut one = |p: &mut Parser| {
        first!(p, |p| enough(p, &|group| theirs(group, who)), |p| {
            let object = phrase(p, Sort::PERMANENT).filter(|_| !p.at("'s|remains|is|has"))?;
            let control = vec![Filter::ControlledBy(who.clone())];
            match object.how {
                How::Known => Some(Condition::Is(object.group, control)),
                _ => Some(Condition::Exists(narrowed(object.matched()?, control))),
            }
        })
    };
    let any = p.attempt(|p| p.list("or", &mut one).filter(|options| options.len() > 1));
    any.map(Condition::Any).or_else(|| Some(one_or(p.list("and", one)?, Condition::All)))
}

pub fn has(p: &mut Parser, who: &Group) -> Option<Condition> {
    let life = |who: &Group| Amount::of(Value::Life, who.clone());
    let hand = |who: &Group| Amount::count(cards_of(Zone::Hand, who.clone()));
    if p.eat("the initiative") {
        return Some(is(who.clone(), Filter::Is(Group::Initiative)));
    }
    if p.eat("the city 's blessing") {
        return Some(Condition::Is(who.clone(), vec![Filter::Designated("city's blessing".into())]));
    }
    if let Some(lead) = p.attempt(|p| p.after("at least", count_word).filter(|_| p.eat("more cards in hand"))) {
        let other = p.after("than", |p| known(p, Sort::PLAYER))?;
        p.eat("do");
        return Some(at_least(minus(hand(who), hand(&other)), lead));
    }
    if p.eat("less than half their starting life total") {
        return Some(Condition::Compare(times(Amount::Is(2), life(who)), Comparison::Less, Amount::StartingLife));
    }
    if p.at("more|less|fewer life|cards") {
        let comparison = p.table(&[("more", Comparison::Greater), ("less|fewer", Comparison::Less)])?;
        let of: &dyn Fn(&Group) -> Amount =
            if p.eat("life") { &life } else { p.expect("cards in hand").map(|()| &hand)? };
        return versus(p, who, comparison, &|who| Some(of(who)));
    }
    let (comparison, bound) = amounts::how_many(p)?;
    if p.eat("life more than your starting life total") {
        return Some(Condition::Compare(life(who), comparison, Amount::Sum(vec![Amount::StartingLife, bound])));
    }
    let fixed = p.table(&[("life", life(who)), ("card|cards in hand", hand(who))]);
    let held = fixed.or_else(|| {
        first!(
            p,
            |p| require(*who == Group::You && p.eat("opponents")).map(|()| Amount::count(Group::Opponents)),
            |p| Some(Amount::of(Value::Counters(Some(term::counter(p)?)), who.clone())),
            |p| Some(Amount::count(
                Some(noun::description(p, false)?.group).filter(|cards| matches!(cards, Group::Cards(..)))?
            )),
        )
    })?;
    Some(compare(held, comparison, bound))
}

/// "it's a creature card", "this creature has a +1/+1 counter on it", "it was kicked"
fn about_object(p: &mut Parser) -> Option<Condition> {
    let contracted = p.at("it's|he's|she's");
    let subject = if contracted {
        let word = p.word(|word| word.lower.strip_suffix("'s").map(str::to_owned))?;
        p.expand(&word, |p| phrase(p, Sort::OBJECT))?
    } else {
        phrase(p, Sort::OBJECT)?
    };
    if subject.how == How::Bare && p.eat("have total") {
        let total = Amount::of(term::measure(p)?, subject.listed()?);
        return comparison(p).map(|(comparison, bound)| Condition::Compare(total, comparison, bound));
    }
    if subject.how == How::Some(Count::ONE)
        && let Some(filter) = p.after("has", |p| super::having::with(p, &subject.mention))
    {
        return Some(Condition::Exists(narrowed(subject.matched().filter(is_listable)?, vec![filter])));
    }
    require(subject.is_one())?;
    if p.eat("entered under your control") {
        let is_there = is_in(Zone::Battlefield, subject.group.clone());
        return Some(both(Some(is_there), is(subject.group, Filter::ControlledBy(Group::You))));
    }
    let is = contracted || p.at("is|was|isn't|wasn't|remains");
    let denied = p.eat("isn't|wasn't|doesn't|didn't")
        || !contracted && p.eat("is|was|remains") && p.eat("not")
        || contracted && p.eat("not");
    let holds = first!(p, |p| require(is).and_then(|()| being(p, &subject.mention)), |p| {
        let filter = first!(
            p,
            |p| p.after("has|have|had", |p| super::having::with(p, &subject.mention)),
            |p| p.opposite(&subject.group, filter::shares),
            |p| p
                .after("targets", |p| p.aside(|p| super::event::object_of(p, Sort::ANY)))
                .filter(|(it, _)| !matches!(it.how, How::AtLeast(2..)))
                .map(|(_, group)| Filter::Targets(group)),
            |p| { p.after("entered from", |p| whence(p, Filter::CameFrom)) },
            |p| require(subject.group == Group::This && p.eat("escaped")).map(|()| Filter::PaidFor("escape".into())),
        );
        require(!is).and(filter).map(|filter| Condition::Is(subject.group.clone(), vec![filter]))
    })?;
    if let Condition::Is(_, filters) = &holds
        && !denied
    {
        // "If it's a creature card, ... that creature"
        p.mentions.push(Mention { nouns: [&subject.mention.nouns[..], filters].concat(), ..subject.mention });
    }
    Some(if denied { not(holds) } else { holds })
}

/// After "it is" or "it was": "tapped", "kicked", "in your graveyard".
fn being(p: &mut Parser, subject: &Mention) -> Option<Condition> {
    let is_this = subject.group == Group::This;
    let itself = vec![Filter::Is(subject.group.clone())];
    if is_this && p.eat("in the command zone or on the battlefield") {
        p.facts.push(Fact::AlsoInCommandZone);
        return Some(Condition::Any(vec![is_in(Zone::Command, Group::This), is_in(Zone::Battlefield, Group::This)]));
    }
    if let Some(zone) =
        p.table(&[("in the command zone", Zone::Command), ("exiled", Zone::Exile), ("in exile", Zone::Exile)])
    {
        require(!p.at("this way|with"))?;
        p.facts.extend(is_this.then_some(Fact::ThisIn(zone)));
        return Some(is_in(zone, subject.group.clone()));
    }
    if is_this && p.eat("suspended") {
        p.facts.push(Fact::ThisIn(Zone::Exile));
        return Some(at_least(Amount::of(Value::Counters(Some(CounterKind::named("time"))), Group::This), 1));
    }
    if is_this && p.eat("paired with another creature") {
        let partner = Group::PairedWith(Box::new(Group::This));
        let pair = Mention::one(Group::Union(vec![Group::This, partner.clone()]), Sort::PERMANENT);
        p.mentions.push(Mention { plural: true, nouns: vec![Filter::Type(CardType::Creature)], ..pair });
        return Some(Condition::Exists(partner));
    }
    if p.eat("still? on the battlefield") {
        return Some(Condition::Exists(Group::Permanents(itself)));
    }
    if is_this && p.eat("in your graveyard") {
        p.facts.push(Fact::ThisIn(Zone::Graveyard));
        return Some(Condition::Exists(Group::Cards(Zone::Graveyard, itself)));
    }
    let filter = if let Some(cost) =
        p.table(&[("kicked", "kicker"), ("bargained", "bargain"), ("foretold", "foretell")])
    {
        if is_this {
            p.needs(Link::Cost(cost.into()))?;
        }
        if cost == "kicker" { super::circumstance::kicked(p, is_this) } else { Filter::PaidFor(cost.into()) }
    } else if let Some(name) =
        p.after("cast for its", |p| p.word(|word| Some(Word::from(&word.lower))).filter(|_| p.eat("cost")))
    {
        Filter::PaidFor(name)
    } else if p.eat("embalmed") {
        // CR 702.128b
        let card = Group::Cards(Zone::Graveyard, vec![Filter::HasExpanded("embalm".into())]);
        Filter::AllOf(vec![Filter::Token, Filter::PutBy(card)])
    } else if p.eat("put onto the battlefield with this ability") {
        Filter::PutBy(Group::This)
    } else if let Some(nth) = p.attempt(|p| p.after("the", term::ordinal).filter(|_| p.eat("spell you cast this turn")))
    {
        let earlier =
            Trigger::Casts { who: Group::You, spell: Group::Spells(vec![Filter::Older(subject.group.clone())]) };
        let count = Condition::Compare(
            Amount::TimesThisTurn(Box::new(earlier)),
            Comparison::Equal,
            Amount::Is(i32::from(nth) - 1),
        );
        return require(subject.sort == Sort::SPELL).map(|()| count);
    } else if p.eat("cast from anywhere other than your hand") {
        filter::not_from_hand()
    } else if p.eat("cast") {
        let from = p.after("from", |p| whence(p, |zone| Filter::WasCast(Some(zone))));
        from.unwrap_or_else(|| Filter::WasCast(p.eat("from exile").then_some(Zone::Exile)))
    } else if p.eat("attacking the player with the most life or tied for most life") {
        let most =
            Filter::HasValue(Value::Life, Comparison::Equal, Amount::Greatest(Value::Life, Box::new(everyone())));
        Filter::AttackingAnyOf(Group::Players(vec![most]))
    } else if let Some((comparison, bound)) =
        p.attempt(|p| p.after("enchanted by", amounts::how_many).filter(|_| p.eat("aura|auras")))
    {
        let auras =
            Group::Permanents(vec![Filter::Subtype(Subtype::new("Aura")), Filter::AttachedTo(subject.group.clone())]);
        return Some(Condition::Compare(Amount::count(auras), comparison, bound));
    } else if p.eat("your ring-bearer") {
        Filter::Is(super::dungeon::ring_bearer())
    } else if p.eat("face down") {
        Filter::FaceDown
    } else {
        p.opposite(&subject.group, filter::state)?
    };
    Some(Condition::Is(subject.group.clone(), vec![filter]))
}
