//! What stickers are worth (CR 123).

use rummage_model::{Ability, AbilityKind, CounterKind, Stat, Sticker, Stickering};
use rummage_rules::SeenObject;

use super::scope::Outcome;
use super::worth::{keyword_worth, size_worth};
use super::{Evaluator, Scope, Thing, is_creature};

/// What a ticket is worth if it is kept.
const TICKET: f32 = 0.2;

impl<'a> Evaluator<'a> {
    /// The best sticker is expected to go on the object that it suits best.
    pub(super) fn stickering(&self, what: &Stickering, scope: &Scope<'a>) -> Outcome<'a> {
        let held = self.seen.counters(scope.you, CounterKind::ticket()) as i32;
        let tickets = what.free_up_to.as_ref().map_or(held, |most| self.amount(most, scope));
        let mut stickers = self.seen.unused_stickers(scope.you);
        stickers.retain(|sticker| what.allows(sticker, tickets));
        let chosen = scope.chosen.and_then(Thing::object);
        let objects = chosen.map_or_else(|| self.objects(what.on.group(), scope), |object| vec![object]);
        let worths = objects.iter().flat_map(|on| stickers.iter().map(move |it| self.sticker_worth(it, *on)));
        let best = worths.reduce(f32::max).unwrap_or(0.0);
        let amount = stickers.iter().map(Sticker::unique_vowels).max().unwrap_or(0);
        Outcome { amount, ..Outcome::worth(self.side(scope.you) * best) }
    }

    /// The same as a pick, with what the object's own abilities count of it.
    pub fn picking_sticker(&self, sticker: &Sticker, on: SeenObject<'a>) -> f32 {
        let counted: i32 = on.abilities().flat_map(Ability::sticker_measures).map(|it| it.of(sticker, None)).sum();
        self.sticker_worth(sticker, on) + 0.5 * counted as f32
    }

    /// To the object's owner. An art sticker is put before a name sticker, whose vowels another card may count.
    fn sticker_worth(&self, sticker: &Sticker, on: SeenObject<'a>) -> f32 {
        let use_of_it = if is_creature(on) { self.carrier(on) } else { 0.0 };
        let ability = |ability: &Ability| match ability.kind {
            AbilityKind::Keyword(keyword) if on.has(keyword) => 0.0,
            AbilityKind::Keyword(keyword) => keyword_worth(keyword, on.power()) * use_of_it,
            _ => 1.5 * use_of_it,
        };
        let gain: f32 = match sticker {
            Sticker::Name(_) => return 0.1 + 0.02 * sticker.unique_vowels() as f32,
            Sticker::Art => return 0.3,
            Sticker::Unread { .. } => return -1.0,
            Sticker::Ability { abilities, .. } => abilities.iter().map(ability).sum(),
            Sticker::Size { power, toughness, .. } => {
                let base = base_size(on);
                size_worth(power.saturating_sub(base.0), toughness.saturating_sub(base.1)) * use_of_it
            }
        };
        let side = if on.controller() == on.owner() { 1.0 } else { -1.0 };
        side * gain - TICKET * f32::from(sticker.tickets())
    }
}

/// What its latest sticker says, or else its card.
fn base_size(object: SeenObject) -> (i32, i32) {
    let printed = |stat: Option<Stat>, now: i32| if let Some(Stat::Is(number)) = stat { number } else { now };
    let printed = (printed(object.face().power, object.power()), printed(object.face().toughness, object.toughness()));
    object.stickers().fold(printed, |size, sticker| match sticker {
        Sticker::Size { power, toughness, .. } => (*power, *toughness),
        _ => size,
    })
}
