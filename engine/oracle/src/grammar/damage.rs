//! Dealing damage.

use super::instruction::where_x;
use super::phrase::acted_on;
use super::prelude::*;
use super::{amount as amounts, verb};

fn latest(p: &Parser) -> Option<(Mention, Vec<Group>)> {
    p.known()
        .find_map(|fact| if let Fact::Damaged(source, to) = fact { Some((source.clone(), to.clone())) } else { None })
}

/// The "it" of "it deals 4 damage instead", which is the source of the damage before.
pub fn same_source(p: &mut Parser) -> Option<Phrase> {
    require(p.at("it also? deals") && p.eat("it"))?;
    let (source, _) = latest(p).filter(|(source, _)| !source.plural)?;
    p.uses(&source.group);
    Some(Phrase::of(source))
}

/// "deals 4 damage to any target and 2 damage to you", "deals damage equal to its power to target creature"
pub fn deals(p: &mut Parser, subject: &Phrase) -> Option<Effect> {
    p.expect("also? each? deal|deals")?;
    let source = subject.clone().listed()?;
    let start = p.mark();
    // A spell has no power, so "its power" is never the spell's.
    let is_spell = source == Group::This && p.source.is_spell();
    let itself = if subject.is_one() { subject.mention.clone() } else { subject.mention.member(Group::Actor) };
    if is_spell {
        let before = p.recent().find(|(_, mention)| mention.sort != Sort::PLAYER && mention.group != Group::This);
        p.mentions.extend(before.map(|(_, mention)| mention.clone()).filter(|_| p.ahead("its|it")));
    } else if !subject.is_one() {
        p.mentions.push(itself.clone());
    }
    let itself = (!is_spell).then_some(itself);
    let parts = p.list("and", |p| first!(p, divided, |p| part(p, itself.as_ref()), again))?;
    let kept: Vec<Mention> = p.mentions.split_off(start.mentions);
    p.mentions.extend(kept.into_iter().filter(|mention| subject.is_one() || matches!(mention.group, Group::Target(_))));
    p.facts.push(Fact::Damaged(subject.mention.clone(), parts.iter().map(|(_, to)| to.clone()).collect()));
    Some(Effect::Damage { source, parts })
}

fn part(p: &mut Parser, source: Option<&Mention>) -> Option<(Amount, Group)> {
    let own = |p: &mut Parser| {
        Some(Amount::of(
            p.after("damage equal to their", super::term::measure)?,
            source.filter(|it| it.group == Group::Actor)?.group.clone(),
        ))
    };
    let early =
        first!(p, own, |p| p.after("damage equal to", amount), |p| number(p).filter(|_| p.eat("damage")), |p| p
            .after("that amount of damage", amounts::that_much));
    require(early.is_some() || p.eat("damage"))?;
    p.expect("to")?;
    // A source that damages itself says "itself", so "it" is something else.
    if let Some(source) = source.filter(|_| p.at("it")) {
        let other =
            p.recall(|it| it.sort != Sort::PLAYER && it.sort.meets(Sort::DAMAGEABLE) && it.group != source.group)?;
        p.mentions.push(other);
    }
    let to = match source.filter(|_| p.at("itself")) {
        Some(source) => p.expect("itself").map(|()| Phrase::of(source.clone()))?,
        None => objects(p, Sort::DAMAGEABLE)?,
    };
    let amount = p.aside(|p| {
        if !to.is_one() {
            p.mentions.push(to.mention.member(Group::Recipient));
        }
        if to.is_one() && p.ahead("dealt to it") {
            p.mentions.push(to.mention.by(to.group.clone()));
        } else {
            p.mentions.extend(source.filter(|_| p.ahead("its|it")).cloned());
        }
        let amount = match early {
            Some(base) => amounts::for_each(p, base),
            None => p.after("equal to", amount)?,
        };
        where_x(p).map(|()| amount)
    })?;
    match acted_on(p, Phrase { pool: None, ..to })? {
        Selection::All(group) => Some((amount, group)),
        Selection::Some(choice) => {
            Some((amount, p.pick(Some(choice).filter(|it| it.count == Count::ONE && !it.at_random)?.from)?))
        }
    }
}

/// "3 damage divided as you choose among one, two, or three targets"
fn divided(p: &mut Parser) -> Option<(Amount, Group)> {
    let total = quantity(p, "damage")?;
    p.expect("divided as you choose among")?;
    Some((Amount::Share, verb::divided_among(p, total, Sort::DAMAGEABLE)?))
}

/// "4 damage instead", to what the damage that it replaces was dealt to.
fn again(p: &mut Parser) -> Option<(Amount, Group)> {
    let amount = quantity(p, "damage").filter(|_| p.at("instead"))?;
    let [to] = <[Group; 1]>::try_from(latest(p)?.1).ok()?;
    let is_divided = p.targets.iter().any(|target| target.divided.is_some());
    require(!is_divided).map(|()| (amount, to))
}
