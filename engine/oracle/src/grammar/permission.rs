//! Casting and playing cards by an effect's leave.

use super::phrase::affected;
use super::prelude::*;
use super::{amount as amounts, clause, cost, movement, predicate, sentence, time};

/// "for as long as it remains exiled": a reference to a card ends when the card moves, so no other end is needed.
pub fn while_exiled(p: &mut Parser) -> Option<Duration> {
    require(
        p.eat("for as long as it|they remain|remains exiled")
            || p.eat("for as long as that|those card|cards remain|remains exiled"),
    )?;
    Some(Duration::Forever)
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

/// What is to be cast or played, as cards: "Zombie spells from your graveyard" are cards in your graveyard.
fn playable(p: &mut Parser) -> Option<Phrase> {
    // "That card" is the one that was exiled, not the rest.
    let exiled = |p: &mut Parser| {
        p.expect("that card").filter(|()| p.at("for as long as it remains exiled")).and_then(|()| p.done("exiled"))
    };
    if let Some((card, _)) = p.attempt(|p| exiled(p).filter(|(card, _)| !card.plural)) {
        return Some(Phrase::of(card));
    }
    // Once another card has been exiled, "it" is not this one.
    let has_exiled = p.known().any(|it| matches!(it, Fact::Did { verb: "exiled", .. }))
        && !p.known().any(|it| matches!(it, Fact::ThisLeft | Fact::ThisIn(_)));
    let mut object = p.excluding(has_exiled.then_some(Group::This), movement::movable)?;
    if p.eat("or the top of your library") {
        let kinds = filters_of(&object.group)
            .iter()
            .filter(|it| !matches!(it, Filter::WasCast(_) | Filter::OwnedBy(_)))
            .cloned()
            .collect();
        object.group = Group::Union(vec![object.group, narrowed(top(Group::You, Amount::ONE), kinds)]);
    }
    if p.eat("from the command zone") {
        object.group = Group::Cards(Zone::Command, filters_of(&object.group).to_vec());
    }
    object.group = as_cards(object.group)?;
    if p.eat("as an adventure") {
        object.group = narrowed(object.group, vec![Filter::Subtype(Subtype::new("Adventure"))]);
    }
    require(object.how != How::Known || object.mention.sort.meets(Sort::CARD)).map(|()| object)
}

/// A cost in which "it" is the card that is cast.
fn own_cost(p: &mut Parser) -> Option<Vec<Cost>> {
    p.apart(true, |p| p.about(Mention::one(Group::This, Sort::CARD.or(Sort::SPELL)), cost::cost))
}

/// One of the terms, which may be a sentence of its own.
fn term(p: &mut Parser, terms: &mut CastingTerms) -> Option<()> {
    if p.eat("without paying its|their mana cost|costs") {
        terms.cost = Some(Vec::new());
    } else if let Some(cost) = p.after("by", own_cost) {
        if p.eat("rather than paying its|their mana cost|costs") {
            terms.cost = Some(cost);
        } else {
            terms.extra = p.expect("in addition to paying? its|their other costs").map(|()| cost)?;
        }
    } else if p.eat(",|.? and? mana of any type can be spent to cast it|them|that|those spell|spells?")
        || p.eat(". if you cast a spell this way , mana of any type can be spent to cast it")
        || p.eat(". mana of any type can be spent to cast spells this way")
    {
        terms.any_mana = true;
    } else if p.eat(
        ",? and you|they may spend mana as though it were mana of any color to cast it|them|that|those spell|spells?",
    ) || p
        .eat(". if you cast a spell this way , you may spend mana as though it were mana of any color to cast it")
    {
        terms.any_color = true;
    } else if let Some(less) = p.attempt(|p| {
        p.after(". spells you cast this way cost", super::mana::mana_cost).filter(|_| p.eat("less to cast"))
    }) {
        terms.extra.push(Cost::Less(less, Amount::ONE));
    } else if p.eat(". if that|a spell cast? this? way? would be put into a|your|their graveyard , exile it instead") {
        terms.exile_after = true;
    } else if p.eat("transformed") {
        terms.transformed = true;
    } else if p.eat(". if you cast a spell this way , you may cast it as though it had flash") {
        terms.timing = Timing::AsInstant;
    } else if let Some(more) = p.attempt(|p| {
        p.after(". each|a spell cast this way costs", super::mana::mana_cost).filter(|_| p.eat("more to cast"))
    }) {
        terms.extra.push(Cost::Mana(more));
    } else {
        require(
            p.eat(". if you cast a|that spell this way ,")
                || p.eat(". if you do ,") && (p.scope.is_static || p.at("it enters")),
        )?;
        if let Some(cost) = p.attempt(|p| own_cost(p).filter(|_| p.eat("rather than pay its mana cost"))) {
            terms.cost = Some(cost);
        } else {
            terms.then = Some(about_the_spell(p, Vec::new())?);
        }
    }
    Some(())
}

/// A statement about the spell that has just been cast, or has had some mana spent on it.
pub fn about_the_spell(p: &mut Parser, mut nouns: Vec<Filter>) -> Option<Effect> {
    nouns.extend([CardType::Creature, CardType::Artifact].map(Filter::Type));
    let spell = Mention { nouns, ..Mention::one(event_object(), Sort::SPELL) };
    let clause = p.apart(p.scope.granted, |p| p.about(spell, |p| sentence::framed(p, clause::statement)))?;
    Some(clause.effect).filter(|_| clause.targets.is_empty())
}

fn terms(p: &mut Parser, terms: &mut CastingTerms) {
    while p.attempt(|p| term(p, terms)).is_some() {}
}

/// After "may", on resolution: "play that card this turn", "cast it without paying its mana cost".
pub fn may(p: &mut Parser, who: &Group) -> Option<Effect> {
    first!(
        p,
        |p| {
            let mut permissions = leave(p, who)?;
            let duration = first!(p, time::duration, while_exiled);
            let lasts = duration.clone().or_else(|| p.scope.duration.as_deref().cloned())?;
            let mut said = permissions.last()?.terms.clone();
            terms(p, &mut said);
            permissions.iter_mut().for_each(|permission| permission.terms = said.clone());
            // Once each turn is once in all only within one turn.
            require(lasts == Duration::EndOfTurn || permissions.iter().all(|it| !it.once_each_turn))?;
            let effects = permissions.into_iter().map(|it| Continuous::Rule(Rule::MayPlay(Box::new(it)))).collect();
            predicate::applied(p, vec![(effects, duration)])
        },
        |p| extra(p, who).and_then(|rule| predicate::apply(p, vec![Continuous::Rule(rule)])),
        |p| {
            let spells = p.after("cast", |p| matched(p, Sort::SPELL))?;
            let duration = p.attempt(time::duration);
            p.expect("as though they had flash")?;
            predicate::applied(p, vec![(vec![Continuous::Rule(Rule::Flash { who: who.clone(), spells })], duration)])
        },
        |p| {
            let cards = p.after("look at", |p| known(p, Sort::CARD))?;
            let duration = while_exiled(p)?;
            Some(Effect::Apply(vec![Continuous::Rule(Rule::Sees { who: who.clone(), cards })], duration))
        },
        |p| p.table(&[("cast", false), ("play", true)]).and_then(|lands| cast_now(p, who, lands)),
    )
}

/// After "cast": at once, during the resolution (CR 608.2g).
pub fn cast_now(p: &mut Parser, who: &Group, lands: bool) -> Option<Effect> {
    let mut object = playable(p).filter(|_| p.scope.duration.is_none())?;
    object.mention.sort = Sort::SPELL.or(Sort::CARD);
    let what = affected(p, object)?;
    let mut said = CastingTerms::default();
    terms(p, &mut said);
    Some(Effect::Cast { who: who.clone(), what, lands, terms: Box::new(said) })
}

/// "play lands and cast spells from the top of your library", "cast that card"
fn leave(p: &mut Parser, who: &Group) -> Option<Vec<Permission>> {
    let one = |p: &mut Parser, lands| {
        let object = playable(p)?;
        // "a creature spell" is one of them only.
        let once_each_turn = object.how == How::Some(Count::ONE);
        let cards = if once_each_turn { object.matched()? } else { object.listed()? };
        let mut leave = Permission { once_each_turn, ..permission(who.clone(), cards, lands, true) };
        if p.eat("without paying its|their mana cost|costs") {
            leave.terms = CastingTerms::free();
        }
        Some(leave)
    };
    p.eat("look at and");
    if let Some(Group::Permanents(kinds)) =
        p.after("play", |p| listed(p, Sort::PERMANENT).filter(|_| p.eat("from your graveyard")))
    {
        return Some(vec![permission(
            who.clone(),
            narrowed(cards_of(Zone::Graveyard, Group::You), kinds),
            true,
            false,
        )]);
    }
    if let Some(once_each_turn) = p.table(&[("play lands", false), ("play a land", true)]) {
        let spells = p.after("and cast", |p| one(p, false));
        let cards = match spells.as_ref().map(|spells| &spells.cards) {
            Some(Group::Cards(zone, filters)) => {
                Group::Cards(*zone, filters.iter().filter(|it| is_placing(it)).cloned().collect())
            }
            Some(Group::Among(pool, _)) => (**pool).clone(),
            Some(other) => other.clone(),
            None if p.eat("from among") => known(p, Sort::CARD)?,
            None => p.table(&[
                ("from your graveyard", cards_of(Zone::Graveyard, Group::You)),
                ("from the top of your library", top(Group::You, Amount::ONE)),
            ])?,
        };
        return Some(
            [Permission { once_each_turn, ..permission(who.clone(), cards, true, false) }]
                .into_iter()
                .chain(spells)
                .collect(),
        );
    }
    let lands = p.table(&[("play", true), ("cast", false)])?;
    Some(vec![one(p, lands)?])
}

/// Whether it tells where a card is or how it came there, and so holds for the lands as for the spells.
fn is_placing(filter: &Filter) -> bool {
    match filter {
        Filter::AllOf(all) => all.iter().all(is_placing),
        _ => matches!(filter, Filter::OwnedBy(_) | Filter::CameFrom(_) | Filter::ArrivedThisTurn),
    }
}

/// "play an additional land"
fn extra(p: &mut Parser, who: &Group) -> Option<Rule> {
    let count = p.after("play", |p| p.after("up to", number).or_else(|| amounts::article_or_number(p)))?;
    p.expect("additional land|lands").map(|()| Rule::ExtraLands(who.clone(), count))
}

/// "pay {0} rather than pay the mana cost for Zombie spells you cast"
fn other_cost(p: &mut Parser, who: &Group, once_each_turn: bool) -> Option<Rule> {
    if let Some(spells) = p.after("cast", |p| matched(p, Sort::SPELL)).filter(|it| as_cards(it.clone()).is_none()) {
        let mut said = CastingTerms::default();
        terms(p, &mut said);
        if p.eat("and as though they had flash") {
            said.timing = Timing::AsInstant;
        }
        return said.cost.is_some().then(|| {
            Rule::OtherCost(Box::new(Permission {
                once_each_turn,
                terms: said,
                ..permission(who.clone(), spells, false, true)
            }))
        });
    }
    let cost = own_cost(p).filter(|_| p.eat("rather than pay the mana cost for"))?;
    let terms = CastingTerms { cost: Some(cost), ..CastingTerms::default() };
    Some(Rule::OtherCost(Box::new(Permission {
        once_each_turn,
        terms,
        ..permission(who.clone(), matched(p, Sort::SPELL)?, false, true)
    })))
}

/// "activate equip abilities any time you could cast an instant"
fn activating(p: &mut Parser, who: &Group) -> Option<Rule> {
    p.expect("activate")?;
    let keyword = ["equip", "loyalty"].into_iter().find(|name| p.eat(name));
    p.expect("abilities")?;
    let source = p.after("of", |p| listed(p, Sort::PERMANENT)).unwrap_or_else(anything);
    match keyword {
        Some(keyword) => require(
            p.eat("any time you could cast an instant")
                || p.eat("on any player 's turn any time you could cast an instant"),
        )
        .map(|()| Rule::ActivatesAsInstant {
            who: who.clone(),
            source,
            keyword: rummage_model::Word::from(keyword).into(),
        }),
        None => p.expect("as though those creatures had haste").map(|()| Rule::ActivatesAsThoughHasty(source)),
    }
}

/// After "may", in a static ability. With `once`, it followed "Once during each of your turns,".
pub fn standing(p: &mut Parser, who: &Group, once: bool) -> Option<Vec<Rule>> {
    let rule = first!(
        p,
        |p| extra(p, who).filter(|_| p.eat("on|during each of your|their turns")),
        |p| p
            .expect("play any number of lands on each of your turns")
            .map(|()| Rule::ExtraLands(who.clone(), Amount::Is(i32::from(u16::MAX)))),
        |p| {
            let spells = p.after("cast", |p| phrases(p, Sort::SPELL, "and")?.matched())?;
            p.expect("as though it|they had flash").map(|()| Rule::Flash { who: who.clone(), spells })
        },
        |p| p.expect("look at the top card of your library any time").map(|()| Rule::SeesTopCard(who.clone())),
        |p| {
            let cards = p.after("look at", |p| listed(p, Sort::MOVABLE))?;
            p.eat("any time");
            Some(Rule::Sees { who: who.clone(), cards })
        },
        |p| {
            let it = p.after("have", |p| known(p, Sort::PERMANENT))?;
            p.expect("assign its|his|her combat damage as though it|he|she weren't blocked")
                .map(|()| Rule::MayDamageAsUnblocked(it))
        },
        |p| activating(p, who),
    );
    rule.filter(|_| !once).or_else(|| p.attempt(|p| other_cost(p, who, once))).map(|rule| vec![rule]).or_else(|| {
        let mut permissions = leave(p, who).filter(|all| all.iter().all(|it| it.once_each_turn == once))?;
        terms(p, &mut permissions.last_mut()?.terms);
        Some(permissions.into_iter().map(|it| Rule::MayPlay(Box::new(it))).collect())
    })
}
