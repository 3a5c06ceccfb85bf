//! Keywords that the rulebook lacks, as what their reminder text says.

use crate::lower::action::labelled;
use crate::lower::action_template::{expanded, numbered};
use crate::lower::prelude::*;
use crate::lower::{keywords, sentence};
use crate::syntax::new_words::NewWord;
use crate::syntax::verb::Object;

/// Reminder text does not part its abilities, so each is the longest run of sentences that reads as one.
pub fn abilities(cx: &mut Context, name: &str, text: &str) -> Option<Vec<Ability>> {
    let start = cx.mark();
    let (mut abilities, mut rest) = (Vec::new(), text);
    // After a statement about this permanent, nothing else has been spoken of.
    let is_about_this = text.starts_with("This ") && !text.contains(" and ") && !text.contains(" another ");
    while !rest.is_empty() {
        let mut ends =
            rest.match_indices(". ").map(|(at, _)| at + 1).chain([rest.len()]).collect::<Vec<_>>().into_iter().rev();
        let (first, end) = ends.find_map(|end| {
            let said = &rest[..end];
            let named = is_about_this.then(|| named_this(said)).flatten();
            let mut wordings = [Some(said), named.as_deref()].into_iter().flatten();
            Some((wordings.find_map(|text| cx.attempt(|cx| keywords::meaning(cx, text)))?, end))
        })?;
        abilities.extend(first);
        rest = rest[end..].trim_start();
    }
    name_costs(cx, &start, &mut abilities, name.into());
    Some(abilities)
}

/// The text with "this permanent" for its first "it".
fn named_this(text: &str) -> Option<String> {
    let mut words: Vec<String> = text.split(' ').map(str::to_owned).collect();
    let it = words.iter_mut().find(|word| word.trim_end_matches(['.', ',']).eq_ignore_ascii_case("it"))?;
    it.replace_range(..2, "this permanent");
    Some(words.join(" "))
}

/// A keyword's optional or alternative cost goes by the keyword's name.
fn name_costs(cx: &mut Context, start: &Mark, abilities: &mut [Ability], keyword: Word) {
    let rename = |name: &mut Word| {
        if *name == "additional" || *name == "alternative" {
            *name = keyword;
        }
    };
    for ability in abilities {
        let AbilityKind::Casting(casting) = &mut ability.kind else { continue };
        match Arc::make_mut(casting) {
            Casting::Optional { name, .. } => rename(name),
            Casting::Alternative(way) => rename(&mut way.name),
            _ => {}
        }
    }
    for fact in &mut cx.facts[start.facts..] {
        if let Fact::Gives(Link::Cost(name)) = fact {
            rename(name);
        }
    }
}

/// What you do.
pub fn action(cx: &mut Context, word: &NewWord, said: &str) -> Option<Effect> {
    let (count, targets) = (cx.optional(&word.times, amount)?.unwrap_or(Amount::ONE), cx.targets.len());
    let said = if word.times.is_some() { word.said.as_str() } else { said };
    let effect = match &word.number {
        Some(number) => numbered(cx, said, &word.text, number),
        None => expanded(cx, said, &word.text, X::Unbound),
    };
    // Each time would have targets of its own.
    require(word.times.is_none() || cx.targets.len() == targets)?;
    Some(repeat(count, announced(effect?, word)))
}

fn announced(effect: Effect, word: &NewWord) -> Effect {
    if_done(effect, announce(Group::You, &word.name, None), Effect::NOTHING)
}

/// What you do to an object.
pub fn transitive(cx: &mut Context, word: &NewWord, object: &Object, said: &str) -> Option<Effect> {
    require(word.number.is_none() && !object.ending.at_random && !object.ending.for_each.is_some())?;
    let object = phrase(cx, &object.phrase)?;
    let mention = object.mention.clone();
    let (effect, what) = if object.is_one() {
        (about(cx, &word.text, mention.by(object.group.clone()), X::Unbound)?, object.group)
    } else if object.how == How::Some(Count::ONE) {
        let chosen = cx.pick(object.matched().filter(is_listable)?)?;
        (about(cx, &word.text, mention.by(chosen.clone()), X::Unbound)?, chosen)
    } else {
        let (group, targets) = (object.listed()?, cx.targets.len());
        let all = Mention { plural: true, ..mention.by(cx.keep(group)?) };
        let each = |cx: &mut Context| about(cx, &word.text, mention.member(Group::Member), X::Unbound);
        let effect = cx.attempt(|cx| about(cx, &word.text, all.clone(), X::Unbound));
        let effect = effect.or_else(|| Some(for_each_of(all.group.clone(), each(cx)?)));
        (effect.filter(|_| cx.targets.len() == targets)?, all.group)
    };
    // Another card's text may be about a card, where this object is on the battlefield already.
    let enters = effect.any(&|part| matches!(part, Effect::Move { to: Destination::Battlefield(_), .. }));
    require(!(word.is_borrowed && enters && mention.sort == Sort::PERMANENT))?;
    Some(if_done(labelled(said, effect), announce(Group::You, &word.name, Some(what)), Effect::NOTHING))
}

/// What a permanent does. The "you" of another card's text need not be this permanent's controller.
pub fn performance(cx: &mut Context, word: &NewWord, permanent: &Group) -> Option<Effect> {
    let is_this = *permanent == Group::This;
    require(is_this || !word.is_borrowed)?;
    let called = if is_this { "this creature" } else { "that creature" };
    let mut parts: Vec<String> = word.text.split('"').map(str::to_owned).collect();
    for unquoted in parts.iter_mut().step_by(2) {
        *unquoted = unquoted.replace("that creature", called).replace("the creature", called);
    }
    let x = cx.optional(&word.number, amount)?.map_or(X::Unbound, |number| X::Is(number.into()));
    let subject =
        Mention { nouns: vec![Filter::Type(CardType::Creature)], ..Mention::one(permanent.clone(), Sort::PERMANENT) };
    let (effect, _) = following(cx, &parts.join("\""), subject, x)?;
    let (keyword_action, what) = (named_action(&word.name), permanent.clone());
    let report = announce(controller(what.clone()), &word.name, Some(what.clone()));
    Some(Effect::Perform { keyword_action, what, process: Box::new(sequence([effect, report])) })
}

/// Instructions that must speak of this object.
fn about(cx: &mut Context, text: &str, object: Mention, x: X) -> Option<Effect> {
    following(cx, text, object, x).filter(|(_, is_spoken_of)| *is_spoken_of).map(|(effect, _)| effect)
}

/// Instructions in which a pronoun may mean this object, and whether one does.
fn following(cx: &mut Context, text: &str, object: Mention, x: X) -> Option<(Effect, bool)> {
    let start = cx.mark();
    cx.mentions.push(object);
    let effect = cx.scoped(
        |scope| (scope.x, scope.duration, scope.first_mention) = (x, None, start.mentions),
        |cx| cx.expand(text, |p| syntax::sentence::sentences(p, |_| true), sentence::sentences),
    )?;
    let mut facts = cx.facts.split_off(start.facts);
    let is_spoken_of = facts.iter().any(|fact| matches!(fact, Fact::Refers(index) if *index == start.mentions));
    cx.forget(&start);
    facts.retain(|fact| matches!(fact, Fact::Uses(_) | Fact::XInPlace | Fact::Needs(_) | Fact::Gives(_)));
    cx.facts.extend(facts);
    Some((effect, is_spoken_of))
}
