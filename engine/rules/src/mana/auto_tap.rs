//! Which of the ways to pay a mana due auto-tap takes.

use std::cmp::Reverse;

use rummage_model::{CardType, ManaType, ManaTypes, Zone};

use super::ManaDue;
use super::abilities::{Loss, ManaOption};
use super::mana_due::Pip;
use super::matching::total;
use super::needs::Consumable;
use super::planner::{Plan, Source, Supply};
use crate::state::{Kind, Object};
use crate::{Game, PlayerId};

fn types_of(source: &Source) -> ManaTypes {
    let units = source.options.iter().flat_map(|option| &option.mana.gives);
    units.fold(ManaTypes::NONE, |types, unit| types.union(unit.types))
}

fn whole(sources: &[usize]) -> Vec<(usize, Option<usize>)> {
    sources.iter().map(|source| (*source, None)).collect()
}

impl Game {
    /// A rough order of how much its owner would rather not lose an object.
    pub(super) fn worth_of(&self, object: &Object) -> (bool, bool, i32, i32) {
        (object.commander.is_some(), object.kind == Kind::Card, object.mana_value(), object.now.power)
    }

    /// How much its controller would rather keep a source unused.
    fn worth_keeping(&self, source: &Source) -> (bool, bool, usize) {
        let does_more = source
            .slot
            .and_then(Consumable::object)
            .map(|id| self.object(id))
            .is_some_and(|it| it.is_creature() || it.now.activated_abilities().any(|(.., it)| !it.is_mana()));
        // A Signet left alone is worth nothing.
        let stands_alone = source.options.iter().any(|option| option.mana.takes.is_empty());
        (stands_alone, does_more, types_of(source).iter().filter_map(ManaType::color).count())
    }

    /// The player's hand and their commanders in the command zone, each with what it costs.
    pub(super) fn cards_to_keep_mana_for(&self, player: PlayerId) -> impl Iterator<Item = (&Object, ManaDue)> {
        let cards = self.player(player).hand.iter().chain(&self.command).map(|id| self.object(*id));
        let own = cards.filter(move |it| it.owner == player && (it.zone == Zone::Hand || it.commander.is_some()));
        own.flat_map(move |card| {
            let commander = card.commander.filter(|_| card.zone == Zone::Command);
            let tax = commander.map_or(0, |it| self.commanders[usize::from(it.0)].tax());
            let costs = card.card.iter().flat_map(|card| card.faces()).filter_map(|face| face.cost.as_ref());
            costs.map(move |cost| {
                let mut mana_due = ManaDue::of_generic(tax);
                mana_due.add(cost, 1, 0);
                (card, mana_due)
            })
        })
    }

    /// Gives up as little as it can, keeps the colours that the player's other cards need, and then the most useful
    /// sources.
    pub(super) fn auto_tap(
        &self,
        player: PlayerId,
        mut supply: Supply,
        options: &[ManaOption],
        mana_due: &ManaDue,
    ) -> Option<Plan> {
        if !supply.can_pay(mana_due) {
            return None;
        }
        let mut order: Vec<usize> = (0..supply.sources.len()).collect();
        order.sort_by_cached_key(|source| Reverse(self.worth_keeping(&supply.sources[*source])));

        let each_option = order
            .iter()
            .flat_map(|source| supply.sources[*source].options.iter().map(|option| (*source, option.number)));
        let mut losses: Vec<(usize, usize)> =
            each_option.filter(|(_, option)| options[*option].loss > Loss::Nothing).collect();
        losses.sort_by_cached_key(|(source, option)| {
            let lost = supply.sources[*source]
                .slot
                .and_then(Consumable::object)
                .filter(|_| options[*option].loss >= Loss::Itself);
            // Of two ways to lose the same thing, the one that gives more is kept, unless it costs a larger X.
            let x = options[*option].activation.as_ref().and_then(|it| it.x);
            (
                Reverse((options[*option].loss, lost.map(|id| self.worth_of(self.object(id))), x)),
                options[*option].mana.gain(),
            )
        });
        supply.trim(mana_due, &losses.into_iter().map(|(source, option)| (source, Some(option))).collect::<Vec<_>>());
        self.keep_colors(player, &mut supply, mana_due, &order);

        let trimmed = |order: &[usize]| {
            let mut supply = supply.clone();
            supply.trim(mana_due, &whole(order));
            supply.plan(mana_due)
        };
        let made = |plan: &Plan| plan.uses.iter().map(|it| it.make.len() as i64 - it.spend.len() as i64).sum::<i64>();
        let plan = trimmed(&order)?;
        if made(&plan) <= i64::from(mana_due.size()) {
            return Some(plan);
        }
        // Mana would be left over, so see whether keeping the large sources wastes less.
        order.sort_by_key(|source| {
            Reverse(supply.sources[*source].options.iter().map(|option| total(&option.mana.gives)).max())
        });
        Some(trimmed(&order).filter(|other| made(other) < made(&plan)).unwrap_or(plan))
    }

    /// Sets aside sources for the coloured symbols of each card that the mana left over could pay for: first those
    /// that can be cast at once, the dearest first.
    fn keep_colors(&self, player: PlayerId, supply: &mut Supply, mana_due: &ManaDue, order: &[usize]) {
        let spare = supply.max_mana().saturating_sub(mana_due.size());
        if spare == 0 {
            return;
        }
        let is_land = |id: &crate::ObjectId| self.object(*id).now.is(CardType::Land);
        let own = self.player(player);
        let land_to_come = self.is_active(player) && own.lands_played == 0 && own.hand.iter().any(is_land);
        let mut cards: Vec<_> = self.cards_to_keep_mana_for(player).collect();
        cards.retain(|(_, cost)| cost.size() <= spare + u32::from(land_to_come));
        cards.sort_by_key(|(card, cost)| {
            let must_wait = !self.is_active(player) && !card.now.may_have(crate::state::AbilityCategory::Fast);
            (must_wait, cost.size() > spare, Reverse(cost.size()))
        });
        let mut kept: Vec<ManaTypes> = Vec::new();
        for (_, cost) in cards {
            let mut unclaimed = kept.clone();
            let mut set_aside = Vec::new();
            let is_covered = cost.readings().next().into_iter().flat_map(|(pips, _)| pips).all(|pip| {
                let Pip::OneOf(wanted) = pip else { return true };
                if let Some(place) = unclaimed.iter().position(|types| types.intersects(wanted)) {
                    unclaimed.swap_remove(place);
                    return true;
                }
                let mut tried = Vec::new();
                order.iter().any(|place| {
                    let source = supply.sources[*place].clone();
                    let kind = (types_of(&source), source.best_gain());
                    let is_new = kind.0.intersects(wanted) && !tried.contains(&kind);
                    tried.extend(is_new.then_some(kind));
                    let is_kept = is_new && supply.do_without(mana_due, &whole(&[*place]));
                    set_aside.extend(is_kept.then_some((*place, source)));
                    is_kept
                })
            });
            for (place, source) in set_aside {
                if is_covered {
                    kept.push(types_of(&source));
                } else {
                    supply.sources[place] = source;
                }
            }
        }
    }
}
