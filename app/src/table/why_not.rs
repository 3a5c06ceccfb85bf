//! Why a card does not glow, as far as the view tells.

use rummage_engine::model::{CardType, Keyword, Zone};
use rummage_engine::rules::{ObjectView, Purpose};

use super::draft::{Draft, Work};
use super::seen::Seen;

pub fn of(seen: &Seen, draft: &Draft, object: &ObjectView) -> Option<&'static str> {
    let prompt = &draft.question.prompt;
    if draft.mark(&[object.id.into()]).can.is_some() || prompt.source == Some(object.id) {
        return None;
    }
    let (zone, mine) = (seen.zone(object.id)?, Some(object.controller) == seen.acting());
    let has = |wanted| zone == Zone::Battlefield && object.keywords.iter().any(|keyword| keyword == wanted);
    let fights = mine && zone == Zone::Battlefield && object.types.is(CardType::Creature);
    let targets = matches!(prompt.purpose, Purpose::Target { .. });
    Some(match draft.work {
        Work::Attack(_) if fights && object.tapped => "Can't attack: it is tapped",
        Work::Attack(_) if fights && object.summoning_sick => "Can't attack: it has only just come",
        Work::Attack(_) if fights && has(Keyword::Defender) => "Can't attack: it has defender",
        Work::Attack(_) if fights => "Can't attack: an effect forbids it",
        Work::Block(_) if fights && object.tapped => "Can't block: it is tapped",
        Work::Block(_) if fights => "Can't block any of these attackers",
        Work::Pick(_) if targets && has(Keyword::Shroud) => "Can't be the target: it has shroud",
        Work::Pick(_) if targets && has(Keyword::Hexproof) && !mine => "Can't be the target: it has hexproof",
        Work::Pick(_) if targets => "Not a legal target",
        Work::Pick(_) => "Not one of the options",
        _ if prompt.purpose == Purpose::Priority && mine && seen.is_on_table(object.id.into()) => {
            unplayable(seen, object, zone)?
        }
        _ => return None,
    })
}

fn unplayable(seen: &Seen, card: &ObjectView, zone: Zone) -> Option<&'static str> {
    let view = &seen.view;
    let main_phase = view.is_active(card.controller) && view.step.is_main() && view.stack.is_empty();
    let quick = card.types.is(CardType::Instant) || card.keywords.iter().any(|keyword| keyword == Keyword::Flash);
    matches!(zone, Zone::Hand | Zone::Command).then_some(if !main_phase && !quick {
        "It waits for your main phase and an empty stack"
    } else if card.types.is(CardType::Land) {
        "No more lands this turn"
    } else {
        "Too little mana, no target, or an effect forbids it"
    })
}
