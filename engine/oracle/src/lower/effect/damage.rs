//! Dealing damage.

use crate::lower::amount::{for_each, that_much};
use crate::lower::instruction::where_x;
use crate::lower::phrase::acted_on;
use crate::lower::prelude::*;
use crate::lower::verb::divided_among;
use crate::syntax::damage::{DamageTo, Deals, HowMuch, LaterIt, Part, Recipient, Stated};

/// The source and the recipients of the latest damage.
fn latest(cx: &Context) -> Option<(Mention, Vec<Group>)> {
    cx.latest(|fact| if let Fact::Damaged(source, to) = fact { Some((source.clone(), to.clone())) } else { None })
}

/// The "it" of "it deals 4 damage instead", which is the source of the damage before.
pub fn same_source(cx: &mut Context) -> Option<Phrase> {
    let (source, _) = latest(cx).filter(|(source, _)| !source.plural)?;
    cx.uses(&source.group);
    Some(Phrase::of(source))
}

pub fn deals(cx: &mut Context, tree: &Deals, subject: &Phrase) -> Option<Effect> {
    let source = subject.clone().listed()?;
    let start = cx.mark();
    // A spell has no power, so "its power" is never the spell's.
    let is_spell = source == Group::This && cx.source.is_spell();
    let itself = if subject.is_one() { subject.mention.clone() } else { subject.mention.member(Group::Actor) };
    if is_spell {
        let before = cx.recent().find(|(_, mention)| mention.sort != Sort::PLAYER && mention.group != Group::This);
        cx.mentions.extend(before.map(|(_, mention)| mention.clone()).filter(|_| tree.has_it));
    } else if !subject.is_one() {
        cx.mentions.push(itself.clone());
    }
    if tree.is_unpreventable {
        require(is_spell)?;
        cx.beforehand(Effect::Apply(vec![Continuous::Rule(Rule::Unpreventable(Group::This))], Duration::EndOfTurn))?;
    }
    let itself = (!is_spell).then_some(itself);
    // "Each of those creatures deals damage to the other."
    cx.facts.extend(subject.pool.clone().map(|pool| Fact::Took { pool, taken: Group::Actor }));
    let parts = cx.each(&tree.parts, |cx, it| cx.read(it, |cx, it| part(cx, it, itself.as_ref())))?;
    cx.facts.retain(|fact| !matches!(fact, Fact::Took { taken: Group::Actor, .. }));
    // An "it" after the targets that share the damage is its source.
    if tree.has_it && subject.is_one() && matches!(parts[..], [(Amount::Share, _)]) {
        cx.mentions.extend(itself);
    }
    let kept: Vec<Mention> = cx.mentions.split_off(start.mentions);
    cx.mentions
        .extend(kept.into_iter().filter(|mention| subject.is_one() || matches!(mention.group, Group::Target(_))));
    cx.facts.push(Fact::Damaged(subject.mention.clone(), parts.iter().map(|(_, to)| to.clone()).collect()));
    // Inside the damage the actor is its source, so the player who has it dealt "to them" needs another name.
    if subject.is_one() && source != Group::Actor && parts.iter().any(|(_, to)| *to == Group::Actor) {
        let [(much @ Amount::Is(_), _)] = <[_; 1]>::try_from(parts).ok()? else { return None };
        require(source != Group::Member)?;
        let damage = Effect::Damage { source, parts: vec![(much, Group::Member)] };
        return Some(Effect::ForEach(Group::Actor, Box::new(damage)));
    }
    Some(Effect::Damage { source, parts })
}

/// How much is dealt, and to what. `source` is none if it is a spell.
fn part(cx: &mut Context, tree: &Part, source: Option<&Mention>) -> Option<(Amount, Group)> {
    match tree {
        Part::Divided(total, among) => {
            let total = amount(cx, total)?;
            Some((Amount::Share, divided_among(cx, among, total)?))
        }
        Part::To(tree) => damage_to(cx, tree, source),
        // It goes where the damage that it replaces was dealt.
        Part::Again(much) => {
            let much = amount(cx, much)?;
            let [to] = <[Group; 1]>::try_from(latest(cx)?.1).ok()?;
            require(cx.targets.iter().all(|target| target.divided.is_none())).map(|()| (much, to))
        }
    }
}

fn damage_to(cx: &mut Context, tree: &DamageTo, source: Option<&Mention>) -> Option<(Amount, Group)> {
    let base = match &tree.how_much {
        HowMuch::Before(base, _) => Some(cx.read(base, |cx, base| stated(cx, base, source))?),
        HowMuch::After(_) => None,
    };
    let to = recipient(cx, &tree.recipient, source)?;
    let much = cx.aside(|cx| {
        if !to.is_one() {
            cx.mentions.push(to.mention.member(Group::Recipient));
        }
        match tree.later_it {
            Some(LaterIt::DealtTo) if to.is_one() => cx.mentions.push(to.mention.by(to.group.clone())),
            Some(LaterIt::DealtTo | LaterIt::Other) => cx.mentions.extend(source.cloned()),
            None => {}
        }
        let much = match &tree.how_much {
            HowMuch::Before(_, each) => for_each(cx, each, base?),
            HowMuch::After(much) => amount(cx, much),
        }?;
        where_x(cx, &tree.where_x).map(|()| much)
    })?;
    match acted_on(cx, Phrase { pool: None, ..to }, &tree.ending)? {
        Selection::All(group) => Some((much, group)),
        Selection::Some(choice) => {
            require(choice.count == Count::ONE && !choice.at_random)?;
            Some((much, cx.pick(choice.from)?))
        }
    }
}

fn stated(cx: &mut Context, tree: &Stated, source: Option<&Mention>) -> Option<Amount> {
    match tree {
        Stated::TheirOwn(measure) => {
            source.filter(|it| it.group == Group::Actor).map(|_| Amount::of(*measure, Group::Actor))
        }
        Stated::Amount(much) => amount(cx, much),
        Stated::ThatAmount => that_much(cx),
    }
}

fn recipient(cx: &mut Context, tree: &Recipient, source: Option<&Mention>) -> Option<Phrase> {
    match tree {
        Recipient::Itself => source.cloned().map(Phrase::of),
        Recipient::It(what) => {
            // A source that damages itself says "itself", so "it" is something else.
            if let Some(source) = source {
                let other = cx.recall(|it| {
                    it.sort != Sort::PLAYER && it.sort.meets(Sort::DAMAGEABLE) && it.group != source.group
                })?;
                cx.mentions.push(other);
            }
            phrase(cx, what)
        }
        Recipient::Other(what) => phrase(cx, what),
    }
}
