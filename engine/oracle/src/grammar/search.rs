//! Searching (CR 701.23).

use super::filter;
use super::phrase::affected;
use super::prelude::*;

/// After "search": "your library for up to two basic land cards", "target player's graveyard, hand, and library for
/// all cards with that name".
pub fn search(p: &mut Parser, who: &Group) -> Option<Effect> {
    let owner = possessive(p)?;
    let start = p.mark();
    let zones = p.list("and|and/or", filter::zone).filter(|zones| zones.contains(&Zone::Library))?;
    let is_optional = p.since(&start).iter().any(|word| word.lower == "and/or");
    p.expect("for")?;
    let wanted = |p: &mut Parser| {
        phrases(p, Sort::CARD, "or").filter(|wanted| wanted.pool.is_none() && !is_listable(&wanted.group))
    };
    let all = p.list("and|and/or", wanted)?;
    let within = |wanted: &Phrase, zones: &[Zone]| {
        one_or(
            zones.iter().map(|zone| wanted.clone().in_zone(*zone, Some(owner.clone())).group).collect(),
            Group::Union,
        )
    };
    let search = |choice| Effect::Search { who: who.clone(), choice };
    if let ([wanted], [_], false) = (&all[..], &zones[..], all[0].is_whole()) {
        let Selection::Some(choice) = affected(p, Phrase { group: within(wanted, &zones), ..wanted.clone() })? else {
            return None;
        };
        return Some(search(*choice));
    }
    let (variable, found) = p.used_variable()?;
    let mut look_in = |zones: &[Zone]| {
        let (mut steps, mut taken) = (Vec::new(), Vec::new());
        for wanted in &all {
            let (hidden, open): (Vec<Zone>, Vec<Zone>) = zones.iter().partition(|zone| zone.is_hidden());
            let step = match &wanted.how {
                // Only what is hidden can fail to be found (CR 701.23b).
                How::Each => sequence([
                    search(Choice::new(Count::AnyNumber, within(wanted, &hidden))),
                    Effect::Bind(within(wanted, &open)),
                ]),
                How::Some(count) => {
                    let choice = Choice {
                        together: wanted.together.clone(),
                        ..Choice::new(count.clone(), narrowed(within(wanted, zones), taken.clone()))
                    };
                    if hidden.is_empty() { Effect::Choose { who: who.clone(), choice } } else { search(choice) }
                }
                _ => return None,
            };
            let (variable, handle) = p.used_variable()?;
            taken.push(other_than(handle));
            steps.push(remember(variable, step));
        }
        Some(remember(variable, sequence(steps)))
    };
    let mut effect = look_in(&zones)?;
    if is_optional {
        let elsewhere = look_in(&zones.iter().copied().filter(|zone| *zone != Zone::Library).collect::<Vec<_>>())?;
        let (flag, searcher) = p.used_variable()?;
        p.facts.push(Fact::SearchedLibrary(Condition::Exists(searcher)));
        effect = Effect::OneOf {
            who: who.clone(),
            options: vec![sequence([effect, remember(flag, Effect::Bind(who.clone()))]), elsewhere],
        };
    }
    p.facts.push(Fact::Produces(Mention { plural: all.len() > 1 || all[0].is_many(), ..all[0].mention.by(found) }));
    Some(effect)
}
