//! What the parts of a cost need of the things that mana abilities could use up too (CR 118.10, 601.2g-h).

use rummage_model::{Cost, CounterKind, Group, Selection};

use super::costs::selection_of;
use super::total_cost::TotalCost;
use crate::mana::{Consumable, Need};
use crate::state::{Entities, Scope};
use crate::{Entity, Game, ObjectId, PlayerId};

/// What the part does to each object that it selects, if that can be done only once.
fn consumption(cost: &Cost) -> Option<fn(ObjectId) -> Consumable> {
    match cost {
        Cost::Sacrifice(_) | Cost::Discard(_) | Cost::Move(..) => Some(Consumable::Object),
        Cost::TapUntapped(_) => Some(Consumable::Untapped),
        _ => None,
    }
}

/// Whether objects are picked for the part to use up. Its need is then a choice.
pub(crate) fn is_picked(cost: &Cost) -> bool {
    consumption(cost).is_some() && matches!(selection_of(cost), Some((Selection::Some(_), _)))
}

/// What the part uses up of its own source.
pub(crate) fn uses_up(cost: &Cost, source: ObjectId) -> Option<Consumable> {
    match selection_of(cost) {
        Some((Selection::All(Group::This), _)) => Some(consumption(cost)?(source)),
        _ => (*cost == Cost::Tap).then_some(Consumable::Untapped(source)),
    }
}

/// Whether the part could want what another part or a mana ability wants, other than its source's being untapped.
pub(super) fn competes(cost: &Cost) -> bool {
    selection_of(cost).is_some() || matches!(cost, Cost::Life(_) | Cost::Energy(_) | Cost::Mill(_))
}

/// Has the needs leave this object where it is, unless the cost itself can remove it afterwards.
fn keep_in_place(needs: &mut Vec<Need>, id: ObjectId) {
    let it = Consumable::Object(id);
    if needs.contains(&Need::whole(it)) {
        return;
    }
    let mut can_be_last_use = true;
    for need in needs.iter_mut() {
        if let Need::Choice { among, count } = need
            && among.contains(&it)
            && std::mem::take(&mut can_be_last_use)
        {
            *count = count.saturating_sub(1);
        }
    }
    needs.push(Need::whole(it));
}

impl Game {
    /// `kept` are objects that the part can't use.
    pub(crate) fn needs_of(&self, cost: &Cost, player: PlayerId, scope: Scope, kept: &[ObjectId]) -> Vec<Need> {
        let amount = |of, amount, held| Need::Amount { of, amount: self.quantity(amount, scope), held };
        let counters = |holder: Entity, kind, count| {
            amount(
                Consumable::Counters(holder, kind),
                count,
                self.counters_on(self.object_or_player(holder)).count(kind),
            )
        };
        let usable = || self.usable_for(cost, player, scope, kept);
        match (cost, selection_of(cost).zip(consumption(cost))) {
            (Cost::Tap, _) => vec![Need::whole(Consumable::Untapped(scope.source))],
            (Cost::Life(life), _) => vec![amount(Consumable::Life, life, self.life(player).max(0).unsigned_abs())],
            (Cost::Mill(cards), _) => {
                vec![amount(Consumable::Library, cards, self.player(player).library.len() as u32)]
            }
            (Cost::Energy(count), _) => vec![counters(player.into(), CounterKind::Energy, count)],
            (Cost::RemoveCounters(kind, count, Selection::All(_)), _) => {
                usable().into_iter().map(|holder| counters(holder, *kind, count)).collect()
            }
            // "Discard your hand" takes whatever is left by then.
            (_, Some(((Selection::All(group), _), consumed))) if self.is_reference(group, scope) => {
                usable().into_iter().filter_map(Entity::object).map(consumed).map(Need::whole).collect()
            }
            (_, Some(((Selection::Some(choice), _), consumed))) => {
                let mut among = usable();
                let mut count = self.bounds(&choice.count, scope).0;
                if choice.together.is_some() {
                    // The fewest that go together come first.
                    let fewest = self.pick_among(choice, &among, scope).solve().unwrap_or_default();
                    let rest = (0..among.len()).filter(|place| !fewest.contains(place));
                    count = fewest.len();
                    among = fewest.iter().copied().chain(rest).map(|place| among[place]).collect();
                }
                let among = among.into_iter().filter_map(Entity::object).map(consumed).collect();
                vec![Need::Choice { among, count: u32::try_from(count).unwrap_or(u32::MAX) }]
            }
            _ => Vec::new(),
        }
    }

    /// What must be left for the total cost's other parts once its mana has been made. `selected` holds what has been
    /// chosen for the first of them.
    pub(super) fn demands(&self, total_cost: &TotalCost, scope: Scope, selected: &[Entities]) -> Vec<Need> {
        let (mut needs, mut staying) = (Vec::new(), Vec::new());
        for (place, cost) in total_cost.costs.iter().enumerate() {
            let chosen = selected.get(place).into_iter().flatten().filter_map(|it| it.object());
            match consumption(cost).filter(|_| is_picked(cost) && chosen.clone().next().is_some()) {
                Some(consumed) => needs.extend(chosen.clone().map(consumed).map(Need::whole)),
                None => needs.extend(self.needs_of(
                    cost,
                    total_cost.player,
                    scope,
                    &self.kept_from(cost, total_cost, scope),
                )),
            }
            match cost {
                Cost::Tap | Cost::Untap | Cost::AddLoyalty(_) | Cost::RemoveLoyalty(_) => staying.push(scope.source),
                Cost::RemoveCounters(_, _, Selection::All(Group::This))
                | Cost::PutCounters(_, _, Selection::All(Group::This)) => staying.push(scope.source),
                Cost::TapUntapped(_) | Cost::Reveal(_) | Cost::RemoveCounters(..) | Cost::PutCounters(..) => {
                    staying.extend(chosen)
                }
                _ => {}
            }
        }
        // What is yet to be tapped must be there to be tapped.
        if !needs.iter().flat_map(Need::candidates).any(|it| matches!(it, Consumable::Object(_))) {
            let in_place = |need: &Need| {
                let Need::Choice { among, count } = need else { return None };
                let among = among.iter().filter_map(|it| it.object()).map(Consumable::Object).collect();
                Some(Need::Choice { among, count: *count })
            };
            needs.extend(needs.iter().filter_map(in_place).collect::<Vec<_>>());
        }
        // CR 601.2a: a card can't pay for itself.
        staying.extend(self.is_card_being_played(total_cost, scope).then_some(scope.source));
        staying.into_iter().for_each(|id| keep_in_place(&mut needs, id));
        needs
    }
}
