//! Searching (CR 701.23).

use crate::lower::phrase::affected;
use crate::lower::prelude::*;
use crate::syntax::search::Search;

/// Who looks for what, among whose cards.
struct Searching<'a> {
    who: &'a Group,
    owner: Group,
    wanted: Vec<Phrase>,
}

pub fn search(cx: &mut Context, tree: &Search, who: &Group) -> Option<Effect> {
    let owner = possessive(cx, &tree.owner)?;
    let wanted = cx.each(&tree.wanted, |cx, cards| {
        cx.read(cards, |cx, cards| phrase(cx, cards).filter(|cards| cards.pool.is_none() && !is_listable(&cards.group)))
    })?;
    let first = wanted.first()?.clone();
    let searching = Searching { who, owner, wanted };
    if let Some(ending) = &tree.ending {
        let cards = Phrase { group: searching.within(&first, &tree.zones), ..first };
        let Selection::Some(choice) = affected(cx, cards, ending)? else { return None };
        return Some(searching.search(*choice));
    }
    let (variable, found) = cx.used_variable()?;
    let mut effect = remember(variable, searching.look_in(cx, &tree.zones)?);
    if tree.is_optional {
        let others: Vec<Zone> = tree.zones.iter().copied().filter(|zone| *zone != Zone::Library).collect();
        let elsewhere = remember(variable, searching.look_in(cx, &others)?);
        let (flag, searcher) = cx.used_variable()?;
        cx.facts.push(Fact::SearchedLibrary(Condition::Exists(searcher)));
        let everywhere = sequence([effect, remember(flag, Effect::Bind(who.clone()))]);
        effect = Effect::OneOf { who: who.clone(), options: vec![everywhere, elsewhere] };
    }
    let plural = tree.wanted.len() > 1 || first.is_many();
    cx.facts.push(Fact::Produces(Mention { plural, ..first.mention.by(found) }));
    Some(effect)
}

impl Searching<'_> {
    fn search(&self, choice: Choice) -> Effect {
        Effect::Search { who: self.who.clone(), choice }
    }

    /// Such cards in these zones.
    fn within(&self, cards: &Phrase, zones: &[Zone]) -> Group {
        let in_zone = |zone: &Zone| cards.clone().in_zone(*zone, Some(self.owner.clone())).group;
        one_or(zones.iter().map(in_zone).collect(), Group::Union)
    }

    /// Finds each thing that is wanted in turn, and no card twice.
    fn look_in(&self, cx: &mut Context, zones: &[Zone]) -> Option<Effect> {
        let (hidden, open): (Vec<Zone>, Vec<Zone>) = zones.iter().partition(|zone| zone.is_hidden());
        let (mut steps, mut taken) = (Vec::new(), Vec::new());
        for cards in &self.wanted {
            let step = match &cards.how {
                // Only what is hidden can fail to be found (CR 701.23b).
                How::Each => sequence([
                    self.search(Choice::new(Count::AnyNumber, self.within(cards, &hidden))),
                    Effect::Bind(self.within(cards, &open)),
                ]),
                How::Some(count) => {
                    let from = narrowed(self.within(cards, zones), taken.clone());
                    let choice = Choice { together: cards.together.clone(), ..Choice::new(count.clone(), from) };
                    if hidden.is_empty() {
                        Effect::Choose { who: self.who.clone(), choice }
                    } else {
                        self.search(choice)
                    }
                }
                How::Known | How::Bare | How::AtLeast(_) => return None,
            };
            let (variable, handle) = cx.used_variable()?;
            taken.push(other_than(handle));
            steps.push(remember(variable, step));
        }
        Some(sequence(steps))
    }
}
