//! Casting and playing cards by an effect's leave.

use super::phrase::affected;
use super::prelude::*;
use super::{amount as amounts, movement, predicate, time};

/// "for as long as it remains exiled": a reference to a card ends when the card moves, so no other end is needed.
pub fn while_exiled(p: &mut Parser) -> Option<Duration> {
    require(
        p.eat("for as long as it|they remain|remains exiled")
            || p.eat("for as long as that|those card|cards remain|remains exiled"),
    )?;
    Some(Duration::Forever)
}

/// What is to be cast or played, as cards: "Zombie spells from your graveyard" are cards in your graveyard.
fn playable(p: &mut Parser) -> Option<Phrase> {
    let mut object = movement::movable(p)?;
    if let Group::Spells(qualities) = &mut object.group {
        let at = qualities.iter().position(|quality| matches!(quality, Quality::WasCast(Some(_))))?;
        let Quality::WasCast(Some(zone)) = qualities.remove(at) else { return None };
        object.group = Group::Cards(zone, std::mem::take(qualities));
    }
    require(!matches!(object.group, Group::Permanents(_)) && is_listable(&object.group))?;
    require(object.how != How::Known || object.mention.sort.meets(Sort::CARD)).map(|()| object)
}

fn is_free(p: &mut Parser) -> bool {
    p.eat("without paying its|their mana cost|costs")
}

fn exile_after(p: &mut Parser) -> bool {
    p.eat(". if that|a spell cast? this? way? would be put into a|your|their graveyard , exile it instead")
}

/// After "may", on resolution: "play that card this turn", "cast it without paying its mana cost".
pub fn may(p: &mut Parser, who: &Group) -> Option<Effect> {
    first!(
        p,
        |p| {
            let mut permission = leave(p, who)?;
            let duration = first!(p, time::duration, while_exiled);
            require(duration.is_some() || p.scope.duration.is_some())?;
            terms(p, &mut permission);
            require(!permission.once_each_turn)?;
            let effects = vec![Continuous::Rule(Rule::MayPlay(Box::new(permission)))];
            match duration {
                Some(duration) => Some(Effect::Apply(effects, duration)),
                None => predicate::applied(p, vec![(effects, None)]),
            }
        },
        |p| extra(p, who).and_then(|rule| predicate::apply(p, vec![Continuous::Rule(rule)])),
        |p| {
            let spells = p.after("cast", |p| matched(p, Sort::SPELL))?;
            let duration = p.attempt(time::duration);
            p.expect("as though they had flash")?;
            predicate::applied(p, vec![(vec![Continuous::Rule(Rule::Flash { who: who.clone(), spells })], duration)])
        },
        |p| p.after("cast", |p| cast_now(p, who)),
    )
}

/// After "cast": at once, during the resolution (CR 608.2g).
pub fn cast_now(p: &mut Parser, who: &Group) -> Option<Effect> {
    let mut object = playable(p).filter(|_| p.scope.duration.is_none())?;
    object.mention.sort = Sort::SPELL.or(Sort::CARD);
    let what = affected(p, object)?;
    Some(cast(
        who.clone(),
        what,
        Terms { cost: is_free(p).then(Vec::new), exile_after: exile_after(p), ..Terms::default() },
    ))
}

/// "play lands and cast spells from the top of your library", "cast that card"
fn leave(p: &mut Parser, who: &Group) -> Option<Permission> {
    if p.eat("play lands and cast") {
        let cards = playable(p).filter(|cards| cards.how == How::Bare)?.group;
        return require(qualities_of(&cards).iter().all(|quality| matches!(quality, Quality::OwnedBy(_))))
            .map(|()| permission(who.clone(), cards, true, true));
    }
    if p.eat("play lands from") {
        let cards = p.table(&[
            ("your graveyard", cards_of(Zone::Graveyard, Group::You)),
            ("the top of your library", top(Group::You, Amount::ONE)),
        ])?;
        return Some(permission(who.clone(), cards, true, false));
    }
    let lands = p.table(&[("play", true), ("cast", false)])?;
    let object = playable(p)?;
    // "a creature spell" is one of them only.
    let once_each_turn = object.how == How::Some(Count::ONE);
    let cards = if once_each_turn { object.matched()? } else { object.listed()? };
    Some(Permission {
        once_each_turn,
        terms: Terms { cost: is_free(p).then(Vec::new), ..Terms::default() },
        ..permission(who.clone(), cards, lands, true)
    })
}

fn terms(p: &mut Parser, permission: &mut Permission) {
    if is_free(p) {
        permission.terms.cost = Some(Vec::new());
    }
    permission.terms.any_mana = p.eat(",? and mana of any type can be spent to cast it|them|that|those spell|spells?");
    permission.terms.exile_after = exile_after(p);
}

/// "play an additional land"
fn extra(p: &mut Parser, who: &Group) -> Option<Rule> {
    let count = p.after("play", |p| p.after("up to", number).or_else(|| amounts::article_or_number(p)))?;
    p.expect("additional land|lands").map(|()| Rule::ExtraLands(who.clone(), count))
}

/// After "may", in a static ability. With `once`, it followed "Once during each of your turns,".
pub fn standing(p: &mut Parser, who: &Group, once: bool) -> Option<Rule> {
    let rule = first!(
        p,
        |p| extra(p, who).filter(|_| p.eat("on each of your|their turns")),
        |p| {
            let spells = p.after("cast", |p| phrases(p, Sort::SPELL, "and")?.matched())?;
            p.expect("as though it|they had flash").map(|()| Rule::Flash { who: who.clone(), spells })
        },
        |p| p.expect("look at the top card of your library any time").map(|()| Rule::SeesTopCard(who.clone())),
    );
    rule.filter(|_| !once).or_else(|| {
        let mut permission = leave(p, who).filter(|permission| permission.once_each_turn == once)?;
        terms(p, &mut permission);
        Some(Rule::MayPlay(Box::new(permission)))
    })
}
