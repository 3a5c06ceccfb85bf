//! Effects on spells: countering, copying cards, and casting during a resolution.

use rummage_model::{
    Amount, Casting, CastingTerms, Choice, ChoiceRestriction, Comparison, Count, Destination, Filter, Group,
    KeywordAction, Rule, Selection, Value, Variable, Zone,
};

use super::plan::Plan;
use crate::gate::Proposal;
use crate::play::{CastingPermission, casting_abilities};
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Entities, Event, Kind, Object};
use crate::{Entity, Game, LogKind, ObjectId, PlayerId, Purpose, Verb};

impl Game {
    /// CR 707.12
    pub(super) fn copy_cards(&mut self, what: &Group, cx: &Context) -> EffectOutcome {
        let models = self.members(what, cx.scope()).into_iter().filter_map(Entity::object);
        // It is made in exile rather than beside its model, where it could be mistaken for a card of that zone.
        let copies: Vec<Object> = models.map(|card| self.object(card).successor(Zone::Exile)).collect();
        EffectOutcome::to(copies.into_iter().map(|copy| self.add_copy(copy, cx.chooser())))
    }

    pub(super) fn change_x(&mut self, what: &Group, cx: &Context, change: impl Fn(i32) -> i32) -> EffectOutcome {
        let mut spells = self.objects_in(what, cx.scope());
        spells.retain(|id| self.object(*id).zone == Zone::Stack);
        for id in &spells {
            self.edit(*id, |spell| {
                for cast in spell.cast.iter_mut().map(std::sync::Arc::make_mut) {
                    cast.x = change(i32::try_from(cast.x).unwrap_or(i32::MAX)).unsigned_abs();
                }
                for stacked in spell.stacked.iter_mut().map(std::sync::Arc::make_mut) {
                    stacked.context.x = stacked.context.x.map(&change);
                }
            });
        }
        self.note_change();
        self.refresh();
        EffectOutcome::to(spells)
    }

    /// Makes a copy of a card, which can be cast.
    pub(super) fn add_copy(&mut self, model: Object, player: PlayerId) -> ObjectId {
        // CR 123.1: stickers are not copied.
        let mut copy = Object { kind: Kind::Copy, commander: None, owner: player, stickers: Vec::new(), ..model };
        copy.set_controller(player);
        let copy = self.register(copy);
        self.place(copy, 0);
        self.needs_state_based_check = true;
        self.refresh();
        copy
    }
}

impl Referee<'_> {
    /// CR 701.6
    pub(super) fn plan_counter<'e>(&mut self, what: &Group, to: &Destination, cx: &Context) -> Flow<Plan<'e>> {
        let stacked = self.objects_in(what, cx.scope()).into_iter().filter(|id| self.object(*id).zone == Zone::Stack);
        let (spared, mut countered): (Vec<ObjectId>, Vec<ObjectId>) =
            stacked.partition(|id| self.is_ruled(self.object(*id), subject!(Rule::CantBeCountered)));
        for id in spared {
            self.say(LogKind::Plain, |line| line.stack_object(id).text(" can't be countered"));
        }
        for spell in countered.clone() {
            let action = crate::gate::ProposedAction::of(KeywordAction::Counter, cx.you);
            let action = crate::gate::ProposedAction { object: Some(spell), ..action };
            if self.object(spell).is_spell() && self.propose_action(action)?.is_none() {
                countered.retain(|id| *id != spell);
            }
        }
        countered.retain(|id| {
            !self.is_barred(*id, |forbidden, scope| {
                matches!(forbidden, rummage_model::Forbidden::BeCounteredBy(by)
                    if self.resolving.is_some_and(|it| self.includes(by, it, scope)))
            })
        });
        for id in &countered {
            self.say(LogKind::Play, |line| {
                line.telling(crate::Happening::Removal)
                    .touching(&[(*id).into()])
                    .stack_object(*id)
                    .text(" is countered")
            });
        }
        let leaving = countered.iter().map(|id| Proposal::moving(*id, self.destination(to, *id, cx.you, cx.scope())));
        let reports = countered
            .iter()
            .filter(|id| self.object(**id).is_spell())
            .map(|id| Proposal::Announce(Event::did(KeywordAction::Counter, cx.you, *id)));
        Ok(Plan::moving(leaving.chain(reports).collect()).map(|_| EffectOutcome::to(countered)))
    }

    /// `change` gives the targets that are new.
    pub(super) fn retarget(
        &mut self,
        what: &Group,
        cx: &Context,
        change: impl Fn(&mut Self, ObjectId) -> Flow<Entities>,
    ) -> Flow<EffectOutcome> {
        let spells = self.objects_in(what, cx.scope());
        for spell in &spells {
            let added = change(self, *spell)?;
            self.announce_targets(*spell, added)?;
        }
        Ok(EffectOutcome::to(spells))
    }

    /// CR 608.2g
    pub(super) fn cast_by_effect(
        &mut self,
        who: &Group,
        what: &Selection,
        lands: bool,
        terms: &CastingTerms,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let mut played = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            let scope = cx.scope().acting(player);
            // CR 601.3e: a total is of the spells' mana values, which need not be those of their cards.
            let mut left = total_mana_value(what).map(|total| self.amount(total, scope));
            let within = |left: Option<i32>| {
                let mut terms = terms.clone();
                let at_most = |most| Filter::HasValue(Value::ManaValue, Comparison::AtMost, Amount::Is(most));
                terms.only_if.extend(left.map(at_most));
                CastingPermission::given(what, &terms, scope)
            };
            let (mut casting_permission, among) = within(left);
            let land_faces = |game: &Game, card: ObjectId| {
                let is_allowed = lands && terms.only_if.is_empty() && game.includes(what.group(), card, scope);
                if is_allowed { game.land_faces_to_play_now(player, card) } else { Vec::new() }
            };
            let can_play = |game: &Game, permission: &CastingPermission, card: ObjectId| {
                !game.faces_to_cast_now(player, card, permission).is_empty() || !land_faces(game, card).is_empty()
            };
            let mut cards = self.selectable(&among, player, Verb::Cast, scope);
            cards.retain(|card| card.object().is_some_and(|card| can_play(self.game, &casting_permission, card)));
            if let Selection::Some(choice) = what {
                let most = self.bounds(&choice.count, scope).1.min(cards.len());
                let together = choice.together.clone().filter(|_| left.is_none());
                let optional = Choice { count: Count::UpTo(Amount::Is(most as i32)), together, ..(**choice).clone() };
                cards = self.choose(&optional, cards, player, Verb::Cast, scope)?.entities;
            }
            let mut cards: Vec<ObjectId> = cards.into_iter().filter_map(Entity::object).collect();
            if matches!(what, Selection::All(_)) {
                let asking = Asking::new(player, cx.source, Purpose::CastOrder).showing(cards.clone());
                cards = self.ask_order(asking, cards, |card| crate::Item::Entity((*card).into()))?;
            }
            for card in cards {
                let asking = Asking::new(player, cx.source, Purpose::CastNow { card, free: terms.is_free() })
                    .showing(vec![card]);
                let must = terms.must
                    && self.faces_to_cast_now(player, card, &casting_permission).iter().any(|(_, option)| option.must);
                if !can_play(self.game, &casting_permission, card)
                    || (matches!(what, Selection::All(_)) && !must && !self.ask_yes_no(asking, false)?)
                {
                    continue;
                }
                let (as_land, as_spell) =
                    (land_faces(self.game, card), self.faces_to_cast_now(player, card, &casting_permission));
                if let Some(back) = self.choose_land_face(player, card, &as_land, !as_spell.is_empty())? {
                    let then = terms.for_land.clone().map(|effect| (effect, cx.clone()));
                    self.play_land_then(player, card, back, then)?;
                    played.push(card);
                } else if self.cast(player, card, as_spell)? {
                    if let Some(most) = left {
                        left = Some(most - self.stack.last().map_or(0, |spell| self.object(*spell).mana_value()));
                        casting_permission = within(left).0;
                    }
                    played.push(card);
                }
            }
        }
        cx.followed.extend(&played);
        Ok(EffectOutcome::to(played))
    }

    pub(super) fn cast_while_searching(&mut self, player: PlayerId, mut cards: Vec<ObjectId>, cx: &Context) -> Flow {
        let allows_it =
            |card: &ObjectId| casting_abilities(self.object(*card)).any(|it| *it == Casting::WhileSearching);
        cards.retain(allows_it);
        if !cards.is_empty() {
            let mut cx = Context::new(cx.source, player);
            cx.remember(Variable(0), EffectOutcome::to(cards));
            self.cast_by_effect(
                &Group::You,
                &Group::Remembered(Variable(0)).into(),
                false,
                &CastingTerms::default(),
                &mut cx,
            )?;
        }
        Ok(())
    }
}

/// "spells with total mana value 6 or less"
fn total_mana_value(what: &Selection) -> Option<&Amount> {
    let Selection::Some(choice) = what else { return None };
    match &choice.together {
        Some(ChoiceRestriction::TotalAtMost(Value::ManaValue, total)) => Some(total),
        _ => None,
    }
}
