//! A prompt's references as what they stand for: "Sol Ring" for "target artifact", "you" for whoever is asked.

use std::collections::BTreeSet;
use std::sync::Arc;

use rummage_model::{Amount, Choice, Cost, Effect, Group, ManaCost, Word, Zone};

use super::Seen;
use crate::mana::ManaDue;
use crate::state::Context;
use crate::{Entity, PlayerId, Prompt};

/// More than so many are not named one by one.
const MOST_NAMED: usize = 3;

pub(crate) struct References<'a> {
    seen: Seen<'a>,
    asked: PlayerId,
    cx: Arc<Context>,
}

impl<'a> Seen<'a> {
    pub(crate) fn references(self, prompt: &Prompt) -> References<'a> {
        References { seen: self, asked: prompt.decided_for(), cx: self.game.context_of(prompt) }
    }
}

impl References<'_> {
    pub fn in_effect(&self, effect: &Effect) -> Effect {
        effect.with_references(|group| self.group(group, effect), |amount| self.amount(amount, effect))
    }

    pub fn in_group(&self, group: &Group) -> Group {
        self.in_choice(&Choice::one(group.clone())).from
    }

    pub fn in_choice(&self, choice: &Choice) -> Choice {
        match self.in_effect(&Effect::Choose { who: Group::Actor, choice: choice.clone() }) {
            Effect::Choose { choice, .. } => choice,
            _ => choice.clone(),
        }
    }

    /// With its amounts worked out, as they will be when it is paid.
    pub fn in_cost(&self, cost: &[Cost]) -> Vec<Cost> {
        let (game, scope) = (self.seen.game, self.cx.scope().acting(self.asked));
        let is_open = |amount: &Amount| *amount == Amount::X && self.cx.x.is_none();
        let settled = |amount: &Amount| Amount::Is(game.amount(amount, scope).max(0));
        let parts = cost.iter().flat_map(|part| match part {
            Cost::Mana(mana) if let (1.., Some(x)) = (mana.x_count(), self.cx.x) => {
                let mut mana_due = ManaDue::of_generic(0);
                mana_due.add(mana, 1, x.unsigned_abs());
                vec![Cost::Mana(mana_due.to_cost())]
            }
            Cost::GenericMana(amount) if !is_open(amount) => {
                vec![Cost::Mana(ManaCost::generic(game.quantity(amount, scope)))]
            }
            Cost::Life(amount) if !is_open(amount) => vec![Cost::Life(settled(amount))],
            Cost::Energy(amount) if !is_open(amount) => vec![Cost::Energy(settled(amount))],
            Cost::Times(times, once) if !is_open(times) => match settled(times) {
                Amount::Is(1) => once.clone(),
                Amount::Is(times @ 2..) if let [Cost::Mana(mana)] = &once[..] => {
                    let mut mana_due = ManaDue::of_generic(0);
                    mana_due.add(mana, times.unsigned_abs(), 0);
                    vec![Cost::Mana(mana_due.to_cost())]
                }
                times => vec![Cost::Times(times, once.clone())],
            },
            _ => vec![part.clone()],
        });
        match self.in_effect(&Effect::Pay { who: Group::Actor, cost: parts.collect() }) {
            Effect::Pay { cost, .. } => cost,
            _ => cost.to_vec(),
        }
    }

    /// Whether it moves cards, and all that it could move belong to the player who is asked.
    pub fn moves_own_cards(&self, effect: &Effect) -> bool {
        let game = self.seen.game;
        let are_own = |group: &Group| {
            let members = game.members(group, self.cx.scope());
            !members.is_empty()
                && members.iter().all(|it| it.object().is_some_and(|id| game.object(id).owner == self.asked))
        };
        effect.any(&|part| matches!(part, Effect::Move { .. }))
            && !effect.any(&|part| matches!(part, Effect::Move { what, .. } if !are_own(what.group())))
    }

    /// Whether it means now what it will mean when its turn in `whole` comes.
    fn is_settled(&self, group: &Group, whole: &Effect) -> bool {
        match group {
            Group::Target(_) | Group::Event(_) | Group::Paid | Group::Attached => true,
            Group::ActivePlayer | Group::DefendingPlayer => true,
            Group::Member => !whole.any(&|part| matches!(part, Effect::ForEach(..) | Effect::InTurn { .. })),
            Group::Remembered(name) => !whole.any(&|part| matches!(part, Effect::Remember(it, _) if it == name)),
            Group::ControllerOf(of) | Group::OwnerOf(of) => **of == Group::This || self.is_settled(of, whole),
            _ => false,
        }
    }

    fn group(&self, group: &Group, whole: &Effect) -> Option<Group> {
        let controller = || self.particular(self.cx.you.into());
        match group {
            Group::You => Some(controller()),
            Group::Opponents if self.cx.you != self.asked => Some(Group::OpponentsOf(Box::new(controller()))),
            _ if self.is_settled(group, whole) => {
                let named = self.named(&self.seen.game.members(group, self.cx.scope()));
                named.or_else(|| matches!(group, Group::Target(_)).then(|| particular(&[], "nothing".into())))
            }
            _ => None,
        }
    }

    fn amount(&self, amount: &Amount, whole: &Effect) -> Option<Amount> {
        self.is_known(amount, whole).then(|| Amount::Is(self.seen.game.amount(amount, self.cx.scope())))
    }

    fn is_known(&self, amount: &Amount, whole: &Effect) -> bool {
        match amount {
            Amount::Is(_) => true,
            Amount::X => self.cx.x.is_some() && !whole.any(&|part| matches!(part, Effect::WithX(..))),
            Amount::Event => self.cx.event.amount > 0,
            Amount::Remembered(name) => {
                self.cx.variable(*name).is_some() && self.is_settled(&Group::Remembered(*name), whole)
            }
            Amount::Sum(parts) | Amount::Product(parts) => parts.iter().all(|part| self.is_known(part, whole)),
            // An earlier step of the instruction could change it.
            _ if whole.any(&|part| matches!(part, Effect::Sequence(_) | Effect::IfDone { .. })) => false,
            Amount::Count(group) | Amount::Total(_, group) | Amount::Greatest(_, group) => {
                let members = || self.seen.game.members(group, self.cx.scope());
                (**group == Group::This || self.is_settled(group, whole))
                    && !members().is_empty()
                    && members().into_iter().all(|it| self.name(it).is_some())
            }
            _ => false,
        }
    }

    fn name(&self, entity: Entity) -> Option<Word> {
        match entity {
            Entity::Player(player) => Some(self.seen.name(player).into()),
            Entity::Object(id) => Some(self.seen.object(id)?.face().name).filter(|name| !name.is_empty()),
        }
    }

    fn particular(&self, entity: Entity) -> Group {
        if entity == self.asked.into() {
            return Group::You;
        }
        particular(&[entity], self.name(entity).unwrap_or_else(|| "that card".into()))
    }

    /// `None` if there are none.
    fn named(&self, entities: &[Entity]) -> Option<Group> {
        let names: BTreeSet<Word> = entities.iter().take(MOST_NAMED).filter_map(|it| self.name(*it)).collect();
        Some(match *entities {
            [] => return None,
            [only] => self.particular(only),
            _ if names.len() == entities.len() => {
                Group::Union(entities.iter().map(|it| self.particular(*it)).collect())
            }
            [Entity::Player(_), ..] => particular(entities, "those players".into()),
            [Entity::Object(first), ..] => match self.seen.game.object(first).zone {
                Zone::Battlefield => particular(entities, "those permanents".into()),
                _ => particular(entities, "those cards".into()),
            },
        })
    }
}

fn particular(entities: &[Entity], words: Word) -> Group {
    let objects = entities.iter().filter_map(|it| Some(it.object()?.0));
    Group::Particular(objects.collect(), entities.iter().filter_map(|it| Some(it.player()?.0)).collect(), words)
}
