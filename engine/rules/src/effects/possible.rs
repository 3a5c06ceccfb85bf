//! Whether an instruction can be carried out at all.

use rummage_model::{Change, Continuous, Destination, Effect, Group, Rule, Selection, Value};

use crate::query::subject;
use crate::state::{Key, Object, Scope};
use crate::{Entity, Game, Verb};

impl Game {
    /// Whether nothing forbids it, and an Aura has something to enchant (CR 303.4g).
    pub(super) fn can_enter(&self, card: &Object) -> bool {
        let finds_host =
            |enchants| self.reachable(enchants, Scope::of(card)).into_iter().any(|host| self.can_attach(card, host));
        !self.is_ruled(card, subject!(Rule::CantEnter)) && card.now.enchants().all(finds_host)
    }

    /// A player can't choose to do what is impossible (CR 608.2d).
    pub(crate) fn can_do(&self, effect: &Effect, scope: Scope) -> bool {
        let actor = scope.actor.and_then(Entity::player).unwrap_or(scope.you);
        let can_select = |who: Option<&Group>, what: &Selection, verb| {
            let players = who.map_or_else(|| vec![actor], |who| self.players_in(who, scope));
            players.into_iter().any(|player| self.can_select(what, player, verb, scope.acting(player)))
        };
        match effect {
            Effect::Sequence(parts) => parts.first().is_none_or(|first| self.can_do(first, scope)),
            Effect::OnceEachTurn(effect) => {
                !self.turn.used.contains(&Key::Once(scope.source)) && self.can_do(effect, scope)
            }
            Effect::Unattach(what) => {
                self.permanents_in(what, scope).iter().any(|id| self.object(*id).attached_to.is_some())
            }
            Effect::RemoveAnyCounters { amount, from } => self.reachable(from, scope).into_iter().any(|holder| {
                self.value_of(Value::Counters(None), self.object_or_player(holder))
                    >= amount.as_ref().map_or(0, |amount| self.amount(amount, scope))
            }),
            Effect::Keyword(_, effect) if !matches!(**effect, Effect::Sequence(_)) => self.can_do(effect, scope),
            Effect::Remember(_, effect) | Effect::IfDone { attempt: effect, .. } => self.can_do(effect, scope),
            Effect::OneOf { who, options } => self
                .players_in(who, scope)
                .into_iter()
                .any(|player| options.iter().any(|option| self.can_do(option, scope.acting(player)))),
            Effect::Transform(what) => !self.able_to_transform(what, scope).is_empty(),
            // CR 701.12a
            Effect::ExchangeControl(what) => self.able_to_be_exchanged(what, scope).len() == 2,
            Effect::Apply(effects, _) => match &effects[..] {
                [Continuous::Modify(what, changes)] if self.is_reference(what, scope) => match &changes[..] {
                    [Change::Controller(who)] => {
                        !self.objects_in(what, scope).is_empty() && !self.players_in(who, scope).is_empty()
                    }
                    _ => true,
                },
                _ => true,
            },
            Effect::Sacrifice { who, what } => can_select(Some(who), what, Verb::Sacrifice),
            Effect::Choose { who, choice } if choice.count == rummage_model::Count::ONE => {
                can_select(Some(who), &choice.clone().into(), Verb::Choose)
            }
            Effect::Discard { who, what } => can_select(Some(who), what, Verb::Discard),
            Effect::Move { what: Selection::All(cards), to: Destination::Battlefield(enters_with), .. }
                if self.is_reference(cards, scope) && enters_with.face_down.is_none() && !enters_with.transformed =>
            {
                self.objects_in(cards, scope).into_iter().any(|card| self.can_enter(self.object(card)))
            }
            Effect::Move { who, what, to } => can_select(Some(who), what, Verb::Move(to.zone())),
            Effect::Reveal { who, what } => can_select(Some(who), what, Verb::Reveal),
            Effect::Tap(what) => can_select(None, what, Verb::Tap),
            Effect::PutCounters { kind, on: on @ Selection::Some(choice), .. }
                if choice.count == rummage_model::Count::ONE =>
            {
                can_select(None, on, Verb::PutCounters(*kind))
            }
            Effect::Untap(what @ Selection::Some(_)) => can_select(None, what, Verb::Untap),
            Effect::UnlockDoor(rooms) => !self.locked_doors(rooms, scope).is_empty(),
            Effect::RevealChoices => self.object(scope.source).chosen.secret_of == Some(actor),
            Effect::Planeswalk => self.may_planeswalk(scope.you),
            Effect::PutSticker(what) => self.can_put_sticker(what, actor, scope),
            Effect::OpenAttractions(_) => self.can_open_attraction(actor),
            Effect::Abandon(what) => self.objects_in(what, scope).into_iter().any(|id| self.is_ongoing_scheme(id)),
            Effect::EnterAsCopy { of, .. } => can_select(None, of, Verb::Copy),
            Effect::RemoveCounters { kind, amount, from } => {
                let has_enough = |holder: Entity| {
                    let held = self.counters_on(self.object_or_player(holder)).count(*kind);
                    held >= self.quantity(amount, scope.receiving(holder))
                };
                let is_each = matches!(from, Selection::All(group) if !self.is_reference(group, scope));
                can_select(None, from, Verb::RemoveCounters(*kind))
                    && (is_each || self.reachable(from.group(), scope).into_iter().any(has_enough))
            }
            // CR 121.2b
            Effect::Draw { who, amount } => self
                .players_in(who, scope)
                .into_iter()
                .any(|player| self.may_draw(player, self.quantity(amount, scope.acting(player)))),
            // CR 701.17b
            Effect::Mill { who, amount } => self.players_in(who, scope).into_iter().any(|player| {
                self.player(player).library.len() >= self.quantity(amount, scope.acting(player)) as usize
            }),
            _ => true,
        }
    }
}
