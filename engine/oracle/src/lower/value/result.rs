//! Conditions about what an earlier instruction of the ability came to.

use crate::lower::damage::same_source;
use crate::lower::noun::description;
use crate::lower::prelude::*;
use crate::syntax::result::Came;

/// That the event has happened during this resolution.
pub fn this_way(event: Trigger) -> Condition {
    at_least(Amount::TimesSince(Period::Resolution, Box::new(event)), 1)
}

/// A replacement effect may have sent it elsewhere (CR 903.9b).
pub fn came_to_hand(what: Group) -> Condition {
    this_way(Trigger::Moves { what, from: None, to: Some(Zone::Hand) })
}

/// Those that an earlier instruction did this to, and that fit a description.
pub fn done_to_such(cx: &mut Context, verb: &str, things: &Group) -> Option<Group> {
    let filters = filters_of(things).iter().filter(|filter| **filter != Filter::Card).cloned().collect();
    Some(narrowed(cx.done(verb)?.0.group, filters))
}

fn was_told(cx: &Context, wanted: &str) -> Option<()> {
    require(cx.known().any(|fact| matches!(fact, Fact::Did { verb, .. } if *verb == wanted)))
}

pub fn came(cx: &mut Context, tree: &Came) -> Option<Condition> {
    Some(match tree {
        Came::Dealt { named, to } => {
            let source = same_source(cx).filter(|source| named.is_none() || source.group == Group::This)?;
            cx.optional(named, this)?;
            let Some(to) = to else { return Some(at_least(Amount::Excess(cx.done("dealt")?.1), 1)) };
            let to = cx.aside(|cx| matched(cx, to))?;
            cx.mentions.push(source.mention);
            this_way(Trigger::Damages { source: source.group, to, combat: None })
        }
        Came::Performed(subject, verb) => this_way(does(everyone(), named_action(verb), Some(known(cx, subject)?))),
        Came::WonBidding => is(cx.done("bid")?.0.group, Filter::Is(Group::You)),
        Came::Searched(who) => {
            let who = phrase(cx, who).filter(Phrase::is_one)?.group;
            let has_option = cx.known().any(|fact| matches!(fact, Fact::SearchedLibrary(_)));
            require(has_option).or_else(|| was_told(cx, "searched"))?;
            this_way(does(who, KeywordAction::Search, None))
        }
        Came::ReturnedToHand(subject) => {
            was_told(cx, "returned")?;
            came_to_hand(known(cx, subject)?)
        }
        Came::OneWasDone(subject, verb) => {
            let subject = cx.aside(|cx| matched(cx, subject))?;
            Condition::Exists(narrowed(cx.done(verb)?.0.group, vec![Filter::Is(subject)]))
        }
        Came::Sharing(count, things, verb) => {
            let things = cx.aside(|cx| description(cx, things))?;
            let Some(ChoiceRestriction::Share(shared)) = things.together else { return None };
            at_least(Amount::Commonest(shared, Box::new(done_to_such(cx, verb, &things.group)?)), *count)
        }
        Came::YouDidNot(verb, things) => {
            require(!cx.known().any(|fact| matches!(fact, Fact::SeveralActed)))?;
            let things = cx.aside(|cx| description(cx, things))?;
            not(Condition::Exists(done_to_such(cx, verb, &things.group)?))
        }
    })
}
