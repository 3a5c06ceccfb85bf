//! Conditions: what follows "if", "unless" and "as long as".

use crate::lower::circumstance::circumstance;
use crate::lower::counting::counted;
use crate::lower::filter::state;
use crate::lower::history;
use crate::lower::noun::description;
use crate::lower::object_condition::about_object;
use crate::lower::player_condition::about_player;
pub use crate::lower::player_condition::{has, of_player};
use crate::lower::prelude::*;
use crate::lower::reference::object_possessive;
use crate::syntax::condition::{self as tree, Claim, Conjunction, HowMany, Quality};

pub fn condition(cx: &mut Context, tree: &tree::Condition) -> Option<Condition> {
    let first = cx.read(&tree.first, claim)?;
    if let Condition::Compare(left, _, right) = &first {
        cx.facts.push(Fact::Compared(left.clone(), right.clone()));
    }
    if let Condition::Is(subject, filters) = &first
        && let [Filter::HasValue(measure, _, bound)] = &filters[..]
    {
        cx.facts.push(Fact::Compared(Amount::of(*measure, subject.clone()), bound.clone()));
    }
    let Some((conjunction, second)) = &tree.second else {
        cx.facts.extend(what_is_counted(&tree.first, &first).map(Fact::Counted));
        return Some(first);
    };
    let parts = vec![first, cx.read(second, claim)?];
    Some(match conjunction {
        Conjunction::And => Condition::All(parts),
        Conjunction::Or => Condition::Any(parts),
    })
}

/// The amount that a claim sets a least value for.
fn what_is_counted(claim: &Claim, holds: &Condition) -> Option<Amount> {
    match holds {
        Condition::Compare(amount, Comparison::AtLeast, Amount::Is(_)) => Some(amount.clone()),
        Condition::HappenedThisTurn(event) => Some(Amount::TotalThisTurn(event.clone())),
        Condition::Exists(things) if matches!(claim, Claim::Located(..)) => Some(Amount::count(things.clone())),
        Condition::Is(subject, filters) => match filters[..] {
            [Filter::HasValue(counters @ Value::Counters(_), Comparison::AtLeast, _)] => {
                Some(Amount::of(counters, subject.clone()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// The players with a graveyard of this size.
pub fn with_graveyard(cx: &mut Context, size: &HowMany) -> Option<Group> {
    let holds = bound(cx, size)?.on(Amount::count(cards_of(Zone::Graveyard, Group::Candidate)));
    Some(Group::Players(vec![such_that(holds)]))
}

/// How many there must be.
pub struct Bound(pub Comparison, pub Amount);

impl Bound {
    /// That an amount is within it.
    pub fn on(self, amount: Amount) -> Condition {
        Condition::Compare(amount, self.0, self.1)
    }

    /// The same, as a plain "there is" or "there is no" where that says it.
    pub fn met_by(self, amount: Amount) -> Condition {
        match (amount, self) {
            (Amount::Count(group), Bound(Comparison::AtLeast, Amount::Is(1))) => Condition::Exists(*group),
            (Amount::Count(group), Bound(Comparison::Equal, Amount::Is(0))) => not(Condition::Exists(*group)),
            (amount, bound) => bound.on(amount),
        }
    }
}

pub fn bound(cx: &mut Context, (comparison, count): &HowMany) -> Option<Bound> {
    Some(Bound(*comparison, amount(cx, count)?))
}

pub fn not_if(is_denied: bool, condition: Condition) -> Condition {
    if is_denied { not(condition) } else { condition }
}

fn claim(cx: &mut Context, tree: &Claim) -> Option<Condition> {
    Some(match tree {
        Claim::Circumstance(tree) => cx.read(tree, circumstance)?,
        // Only of the roll that is the event.
        Claim::YouRoll(result) => {
            let rolled = cx.latest(|fact| if let Fact::Rolled(rolled) = fact { Some(rolled.clone()) } else { None });
            Condition::Compare(rolled.filter(|it| *it == Amount::Event)?, Comparison::Equal, Amount::Is(*result))
        }
        Claim::StickerIs(kind) => {
            cx.latest(|fact| matches!(fact, Fact::EventSticker).then_some(Condition::StickerIs(*kind)))?
        }
        Claim::Came(tree) => cx.read(tree, crate::lower::result::came)?,
        Claim::Parity(number, is_even) => {
            let number = Box::new(amount(cx, number)?);
            let (down, up) = (Amount::HalfRoundedDown(number.clone()), Amount::HalfRoundedUp(number));
            not_if(!is_even, Condition::Compare(down, Comparison::Equal, up))
        }
        Claim::RevealedOrControlled(card, permanent) => {
            cx.needs(Link::Paid("revealed"))?;
            let card = cx.aside(|cx| matched(cx, card))?;
            let is_resolving = cx.source.is_spell() && !cx.scope.is_static;
            let revealed = if is_resolving { Group::Paid } else { Group::SpentOn(Box::new(Group::This)) };
            let yours = narrowed(cx.aside(|cx| matched(cx, permanent))?, vec![Filter::ControlledBy(Group::You)]);
            let controlled = at_least(crate::lower::amount::as_cast(cx, Amount::count(yours))?, 1);
            Condition::Any(vec![Condition::Is(revealed, filters_of(&card).to_vec()), controlled])
        }
        Claim::Happened(tree) => history::happened_this_turn(cx, tree)?,
        Claim::GraveyardHas(size) => Condition::Exists(with_graveyard(cx, size)?),
        Claim::AnyLibraryHas(size) => {
            let holds = bound(cx, size)?.on(Amount::count(cards_of(Zone::Library, Group::Candidate)));
            Condition::Exists(Group::Players(vec![such_that(holds)]))
        }
        Claim::NotedInDraft(words) => cx.needs(Link::Draft).map(|()| Condition::FromDraft(*words))?,
        Claim::EachLocated(kinds) => Condition::All(cx.each(kinds, |cx, kind| located(cx, &tree::ANY, kind))?),
        Claim::Differs(left, right) => {
            not(Condition::Compare(amount(cx, left)?, Comparison::Equal, amount(cx, right)?))
        }
        Claim::LibraryHas(owner, count) => {
            let library = cards_of(Zone::Library, possessive(cx, owner)?);
            bound(cx, count)?.met_by(Amount::count(library))
        }
        Claim::OfThose(count, those, said) => {
            bound(cx, count)?.met_by(Amount::count(narrowed(known(cx, those)?, vec![quality(cx, said)?])))
        }
        Claim::SameAmong(count, those, shared) => {
            bound(cx, count)?.on(Amount::Commonest(*shared, Box::new(known(cx, those)?)))
        }
        Claim::ThereAre(count, things) => {
            let (bound, number) = (bound(cx, count)?, cx.aside_but_named(|cx| counted(cx, things))?);
            // "If there are three or more cards exiled with this enchantment, transform it."
            if number == Amount::count(Group::ExiledWithThis) {
                cx.mentions.push(cx.this());
            }
            bound.met_by(number)
        }
        Claim::ExiledWithIt(count, things) => located(cx, count, things).inspect(|_| cx.mentions.push(cx.this()))?,
        Claim::CommonestColor(color, among) => {
            let among = cx.aside(|cx| listed(cx, among))?;
            let most = Amount::Commonest(Characteristic::Color, Box::new(among.clone()));
            Condition::Compare(Amount::count(narrowed(among, vec![Filter::Color(*color)])), Comparison::AtLeast, most)
        }
        Claim::Located(count, things) => located(cx, count, things)?,
        Claim::CostPaid(owner, name) => {
            require(object_possessive(cx, owner)? == Group::This)?;
            cx.needs(Link::Cost(*name)).map(|()| was_paid(name))?
        }
        Claim::PaidWith { source, spell } => {
            let source = cx.aside(|cx| matched(cx, source))?;
            is(known(cx, spell)?, Filter::PaidWith(source))
        }
        Claim::SymbolsSpent(symbols, was, spell) => {
            let spell = known(cx, spell)?;
            let enough = |run: &[ManaType]| {
                Some(at_least(
                    Amount::of(Value::ManaSpent(Some(run[0])), spell.clone()),
                    i32::try_from(run.len()).ok()?,
                ))
            };
            not_if(!was, one_or(symbols.chunk_by(PartialEq::eq).map(enough).collect::<Option<_>>()?, Condition::All))
        }
        Claim::ManaFrom(count, None, spell) => {
            bound(cx, count)?.on(crate::lower::counting::snow_spent(known(cx, spell)?))
        }
        Claim::ManaFrom(count, Some(source), spell) => {
            let source = Box::new(cx.aside(|cx| matched(cx, source))?);
            bound(cx, count)?.on(Amount::ManaFrom { source, spell: Box::new(known(cx, spell)?) })
        }
        Claim::ActivatedWith(source) => is(Group::Resolving, Filter::PaidWith(cx.aside(|cx| matched(cx, source))?)),
        Claim::ControlledAsCast(permanent) => {
            let yours = narrowed(cx.aside(|cx| matched(cx, permanent))?, vec![Filter::ControlledBy(Group::You)]);
            at_least(crate::lower::amount::as_cast(cx, Amount::count(yours))?, 1)
        }
        Claim::UnspentMana(count) => bound(cx, count)?.on(Amount::of(Value::UnspentMana(None), Group::You)),
        Claim::ManaSpent(count, kind, spell) => {
            bound(cx, count)?.on(Amount::of(Value::ManaSpent(*kind), known(cx, spell)?))
        }
        Claim::Compared { left, is_its, comparison, right } => {
            let (left, right) = (amount(cx, left)?, amount(cx, right)?);
            // "If this creature's power is 4 or greater, it ..."
            if !is_its && matches!(&left, Amount::Total(_, owner) if **owner == Group::This) {
                cx.mentions.push(cx.this());
            }
            Condition::Compare(left, *comparison, right)
        }
        Claim::Spent(count, measure, spell) => {
            bound(cx, count)?.on(Amount::of(*measure, cx.optional(spell, known)?.unwrap_or(Group::Resolving)))
        }
        Claim::NoneHas(things, quality) => {
            let things = cx.aside(|cx| description(cx, things))?;
            let quality = crate::lower::having::with(cx, quality, &things.mention)?;
            not(Condition::Exists(narrowed(things.group, vec![quality])))
        }
        Claim::ThisWasKicked => {
            cx.mentions.push(cx.this());
            cx.needs(Link::Cost("kicker".into())).map(|()| was_paid("kicker"))?
        }
        Claim::Player(tree) => about_player(cx, tree)?,
        Claim::Object(tree) => about_object(cx, tree)?,
    })
}

fn quality(cx: &mut Context, tree: &Quality) -> Option<Filter> {
    Some(match tree {
        Quality::WereCast => Filter::WasCast(None),
        Quality::EnteredOrCastFromExile => {
            Filter::AnyOf(vec![Filter::CameFrom(Zone::Exile), Filter::WasCast(Some(Zone::Exile))])
        }
        Quality::EnteredOrCastFromGraveyard => {
            Filter::AnyOf(vec![Filter::CameFrom(Zone::Graveyard), Filter::WasCast(Some(Zone::Graveyard))])
        }
        Quality::RemainExiled => Filter::Is(Group::Cards(Zone::Exile, Vec::new())),
        Quality::Are(tree) => state(cx, tree)?,
    })
}

fn located(cx: &mut Context, count: &HowMany, things: &syntax::noun::Description) -> Option<Condition> {
    let bound = bound(cx, count)?;
    let things = cx.aside_but_named(|cx| description(cx, things))?;
    require(is_listable(&things.group) && things.together.is_none())?;
    // "If a creature card is milled this way, return it ..."
    let is_result = matches!(filters_of(&things.group), [Filter::Is(Group::Remembered(_))]);
    if (things.pool.is_some() || is_result && things.mention.sort == Sort::PLAYER)
        && matches!(bound, Bound(Comparison::AtLeast, Amount::Is(1)))
    {
        cx.mentions.push(things.mention.by(things.group.clone()));
    }
    Some(bound.met_by(Amount::count(things.group)))
}
