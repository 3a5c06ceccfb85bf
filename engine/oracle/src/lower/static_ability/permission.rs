//! Casting and playing cards by an effect's permission.

pub use crate::lower::casting_terms::about_the_spell;
use crate::lower::casting_terms::{own_cost, permitted as on_terms, terms};
use crate::lower::phrase::affected;
use crate::lower::prelude::*;
use crate::lower::{movement, predicate, time};
use crate::syntax::permission::{
    Cards, CastNow, LandsFrom, May, Permitted, Play, Playable, Played, Standing, StandingRule, Until,
};

/// "For as long as it remains exiled": a reference to a card ends when the card moves, so no other end is needed.
const WHILE_EXILED: Duration = Duration::Forever;

pub fn may(cx: &mut Context, tree: &May, who: &Group) -> Option<Effect> {
    cx.read(&tree.0, |cx, permitted| match permitted {
        Permitted::AsThoughFlash { spells, duration, applied } => {
            let rule = Rule::Flash { who: who.clone(), spells: matched(cx, spells)? };
            let duration = cx.optional(duration, time::duration)?;
            predicate::applied(cx, applied, vec![(vec![Continuous::Rule(rule)], duration)])
        }
        Permitted::PlayLater { play: what, until: end, terms: stated, applied } => {
            require(end.is_some() || cx.scope.duration.is_some())?;
            // It stays with that player, whoever comes to control the permanent (CR 608.2h).
            let may_change = matches!(who, Group::ControllerOf(it) if matches!(**it, Group::Event(_)));
            let who = &if may_change { cx.keep(who.clone())? } else { who.clone() };
            let permissions = play(cx, what, who)?;
            let duration = cx.optional(end, until)?;
            let terms = terms(cx, stated, permissions.last()?.terms.clone())?;
            // Once each turn is once in all only within one turn.
            let is_this_turn = duration.as_ref().or(cx.scope.duration.as_deref()) == Some(&Duration::EndOfTurn);
            let rule = |it| {
                let mut it = on_terms(&terms, it)?;
                if it.once_each_turn && !is_this_turn {
                    (it.once_each_turn, it.terms.at_most) = (false, Some(1));
                }
                Some(Continuous::Rule(Rule::MayPlay(Box::new(it))))
            };
            require(permissions.len() == 1 || terms.at_most.is_none())?;
            predicate::applied(cx, applied, vec![(permissions.into_iter().map(rule).collect::<Option<_>>()?, duration)])
        }
        Permitted::AdditionalLands(count, apply) => {
            let rule = Rule::ExtraLands(who.clone(), amount(cx, count)?);
            predicate::apply(cx, apply, vec![Continuous::Rule(rule)])
        }
        Permitted::LookAtTopCard(apply) => {
            predicate::apply(cx, apply, vec![Continuous::Rule(Rule::SeesTopCard(who.clone()))])
        }
        Permitted::LookAnyTime(permanents, apply) => {
            let rule = Rule::Sees { who: who.clone(), cards: listed(cx, permanents)? };
            predicate::apply(cx, apply, vec![Continuous::Rule(rule)])
        }
        Permitted::LookWhileExiled(cards) => {
            let rule = Rule::Sees { who: who.clone(), cards: known(cx, cards)? };
            Some(Effect::Apply(vec![Continuous::Rule(rule)], WHILE_EXILED))
        }
        Permitted::Now { lands, cast } => cast_now(cx, cast, who, *lands),
    })
}

fn until(cx: &mut Context, tree: &Until) -> Option<Duration> {
    match tree {
        Until::Duration(duration) => time::duration(cx, duration),
        Until::WhileExiled => Some(WHILE_EXILED),
    }
}

pub fn cast_now(cx: &mut Context, tree: &CastNow, who: &Group, lands: bool) -> Option<Effect> {
    require(cx.scope.duration.is_none())?;
    let mut object = cx.read(&tree.what, playable)?;
    object.mention.sort = Sort::SPELL.or(Sort::CARD);
    let what = affected(cx, object, &tree.ending)?;
    let mut terms = terms(cx, &tree.terms, CastingTerms::default())?;
    terms.for_land = terms.for_land.filter(|_| lands);
    Some(Effect::Cast { who: who.clone(), what, lands, terms: Box::new(terms) })
}

/// What is to be cast or played, as cards: "Zombie spells from your graveyard" are cards in your graveyard.
fn playable(cx: &mut Context, tree: &Playable) -> Option<Phrase> {
    let Playable::Described { cards, or_top_of_library, from_command_zone, as_adventure } = tree else {
        // "That card" is the one that was exiled, not the rest.
        return cx.done("exiled").map(|(card, _)| card).filter(|card| !card.plural).map(Phrase::of);
    };
    // Once another card has been exiled, "it" is not this one.
    let has_exiled = cx.known().any(|it| matches!(it, Fact::Did { verb: "exiled", .. }))
        && !cx.known().any(|it| matches!(it, Fact::ThisLeft | Fact::ThisIn(_)));
    let mut object = cx.excluding(has_exiled.then_some(Group::This), |cx| movement::movable(cx, cards))?;
    if *or_top_of_library {
        let is_kind = |filter: &&Filter| !matches!(filter, Filter::WasCast(_) | Filter::OwnedBy(_));
        let kinds = filters_of(&object.group).iter().filter(is_kind).cloned().collect();
        object.group = Group::Union(vec![object.group, narrowed(top(Group::You, Amount::ONE), kinds)]);
    }
    if *from_command_zone {
        object.group = Group::Cards(Zone::Command, filters_of(&object.group).to_vec());
    }
    object.group = as_cards(object.group)?;
    if *as_adventure {
        object.group = narrowed(object.group, vec![Filter::Subtype(Subtype::new("Adventure"))]);
    }
    (object.how != How::Known || object.mention.sort.meets(Sort::CARD)).then_some(object)
}

/// Spells that are cast from some zones, as the cards in them.
fn as_cards(group: Group) -> Option<Group> {
    let zone = |filter: &Filter| if let Filter::WasCast(zone) = filter { *zone } else { None };
    let zones = |filter: &Filter| match filter {
        Filter::AnyOf(parts) => parts.iter().map(zone).collect(),
        other => zone(other).map(|zone| vec![zone]),
    };
    match group {
        Group::Spells(mut filters) => {
            let at = filters.iter().position(|filter| zones(filter).is_some())?;
            let zones: Vec<Zone> = zones(&filters.remove(at))?;
            Some(one_or(zones.into_iter().map(|zone| Group::Cards(zone, filters.clone())).collect(), Group::Union))
        }
        Group::Union(parts) => parts.into_iter().map(as_cards).collect::<Option<_>>().map(Group::Union),
        Group::Permanents(_) => None,
        other => Some(other).filter(is_listable),
    }
}

fn play(cx: &mut Context, tree: &Play, who: &Group) -> Option<Vec<Permission>> {
    let lands_among = |cards| permission(who.clone(), cards, true, false);
    cx.read(&tree.0, |cx, played| match played {
        Played::FromYourGraveyard(lands) => {
            let Group::Permanents(kinds) = listed(cx, lands)? else { return None };
            Some(vec![lands_among(narrowed(cards_of(Zone::Graveyard, Group::You), kinds))])
        }
        Played::LandsAndSpells { lands, only_one, spells } => {
            let Group::Permanents(kinds) = cx.aside(|cx| matched(cx, lands))? else { return None };
            let spells = cards(cx, spells, who, false).filter(|it| it.once_each_turn == *only_one)?;
            if !only_one {
                return Some(vec![lands_among(narrowed(place_of(&spells.cards), kinds)), spells]);
            }
            Some(vec![Permission { lands: true, cards: with_lands(&spells.cards, kinds)?, ..spells }])
        }
        Played::Lands { only_one, from } => {
            let (place, spells) = match from {
                LandsFrom::AndCast(spells) => {
                    cards(cx, spells, who, false).map(|it| (place_of(&it.cards), Some(it)))?
                }
                LandsFrom::Among(pool) => (known(cx, pool)?, None),
                LandsFrom::YourGraveyard => (cards_of(Zone::Graveyard, Group::You), None),
                LandsFrom::TopOfYourLibrary => (top(Group::You, Amount::ONE), None),
            };
            Some([Permission { once_each_turn: *only_one, ..lands_among(place) }].into_iter().chain(spells).collect())
        }
        Played::Cards { lands, cards: tree } => Some(vec![cards(cx, tree, who, *lands)?]),
    })
}

fn cards(cx: &mut Context, tree: &Cards, who: &Group, lands: bool) -> Option<Permission> {
    let object = cx.read(&tree.what, playable)?;
    // "a creature spell" is one of them only.
    let once_each_turn = object.how == How::Some(Count::ONE);
    let mut terms = if tree.without_paying { CastingTerms::free() } else { CastingTerms::default() };
    let cards = match object.how {
        _ if once_each_turn => object.matched()?,
        How::Some(Count::UpTo(Amount::Is(most))) if !cx.scope.is_static && object.together.is_none() => {
            terms.at_most = Some(u8::try_from(most).ok()?);
            object.group
        }
        _ => object.listed()?,
    };
    Some(Permission { once_each_turn, terms, ..permission(who.clone(), cards, lands, true) })
}

/// These cards, and the lands of this kind that are where they are.
fn with_lands(cards: &Group, kind: Vec<Filter>) -> Option<Group> {
    let own = filters_of(cards).iter().filter(|it| matches!(cards, Group::Among(..)) || !is_placing(it)).cloned();
    // A limit on mana value must stand by itself, to wait for a spell's X. Every land is within it.
    let (mut filters, mut spell): (Vec<Filter>, Vec<Filter>) =
        own.partition(|it| matches!(it, Filter::HasValue(Value::ManaValue, ..)));
    require(filters.iter().all(|it| matches!(it, Filter::HasValue(_, Comparison::AtMost, _))))?;
    require(matches!(cards, Group::Cards(..) | Group::Among(..) | Group::Top(..) | Group::ExiledWithThis))?;
    if spell != kind && !(spell.is_empty() && kind == [Filter::Type(CardType::Land)]) {
        spell.push(Filter::Type(CardType::Land).negated());
        filters.push(Filter::AnyOf(vec![one_or(kind, Filter::AllOf), one_or(spell, Filter::AllOf)]));
    } else {
        filters.extend(spell);
    }
    Some(narrowed(place_of(cards), filters))
}

/// All the cards that are where these are, and came there as they did.
fn place_of(cards: &Group) -> Group {
    match cards {
        Group::Cards(zone, filters) => {
            Group::Cards(*zone, filters.iter().filter(|it| is_placing(it)).cloned().collect())
        }
        Group::Among(pool, _) => (**pool).clone(),
        other => other.clone(),
    }
}

fn is_placing(filter: &Filter) -> bool {
    match filter {
        Filter::AllOf(all) => all.iter().all(is_placing),
        _ => matches!(filter, Filter::OwnedBy(_) | Filter::CameFrom(_) | Filter::ArrivedThisTurn),
    }
}

pub fn standing(cx: &mut Context, tree: &Standing, who: &Group) -> Option<Vec<Rule>> {
    cx.read(&tree.rule, |cx, rule| standing_rule(cx, rule, who, tree.once))
}

fn standing_rule(cx: &mut Context, tree: &StandingRule, players: &Group, once_each_turn: bool) -> Option<Vec<Rule>> {
    let who = players.clone();
    let other_cost = |spells, terms| {
        let permission = permission(players.clone(), spells, false, true);
        Rule::OtherCost(Box::new(Permission { once_each_turn, terms, ..permission }))
    };
    let rule = match tree {
        StandingRule::AdditionalLands(count) => Rule::ExtraLands(who, amount(cx, count)?),
        StandingRule::AnyNumberOfLands => Rule::ExtraLands(who, Amount::Is(i32::from(u16::MAX))),
        StandingRule::AsThoughFlash(spells) => Rule::Flash { who, spells: matched(cx, spells)? },
        StandingRule::LookAtTopCard => Rule::SeesTopCard(who),
        StandingRule::LookAt(cards) => Rule::Sees { who, cards: listed(cx, cards)? },
        StandingRule::LookAtTopCardAnd(cards) => {
            return Some(vec![Rule::SeesTopCard(who.clone()), Rule::Sees { who, cards: listed(cx, cards)? }]);
        }
        StandingRule::AssignAsUnblocked(creature) => Rule::MayDamageAsUnblocked(known(cx, creature)?),
        StandingRule::ActivateAsInstant(keyword, source) => {
            let source = cx.optional(source, listed)?.unwrap_or_else(anything);
            Rule::ActivatesAsInstant { who, source, keyword: Word::from(keyword).into() }
        }
        StandingRule::ActivateAsThoughHaste(source) => {
            Rule::ActivatesAsThoughHasty(cx.optional(source, listed)?.unwrap_or_else(anything))
        }
        StandingRule::CastFor { spells, terms: stated, as_though_flash } => {
            // With a zone to cast them from, it is a permission to play and not only another cost.
            let spells = matched(cx, spells).filter(|spells| as_cards(spells.clone()).is_none())?;
            let mut terms = terms(cx, stated, CastingTerms::default()).filter(|terms| terms.only_if.is_empty())?;
            terms.for_land = None;
            if *as_though_flash {
                terms.timing = Timing::AsInstant;
            }
            other_cost(spells, terms)
        }
        StandingRule::PayInstead(cost, spells) => {
            let terms = CastingTerms { cost: Some(own_cost(cx, cost)?), ..CastingTerms::default() };
            other_cost(matched(cx, spells)?, terms)
        }
        StandingRule::Play(what, stated) => {
            let mut permissions = play(cx, what, players)?;
            require(permissions.iter().all(|it| it.once_each_turn == once_each_turn))?;
            let last = permissions.last_mut()?;
            *last = on_terms(&terms(cx, stated, last.terms.clone())?, last.clone())?;
            return Some(permissions.into_iter().map(|it| Rule::MayPlay(Box::new(it))).collect());
        }
    };
    Some(vec![rule])
}
