//! Effects on spells: countering, copying, and casting during a resolution.

use std::sync::Arc;

use rummage_model::{Choice, Count, Destination, Group, Rule, Selection, Zone};

use crate::gate::Proposal;
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{CastRecord, Context, Done, Kind, Object, Stacked};
use crate::{Entity, Game, LogKind, ObjectId, PlayerId, Purpose, Verb};

impl Game {
    /// CR 707.12
    pub(super) fn copy_cards(&mut self, what: &Group, cx: &Context) -> Done {
        let mut copies = Vec::new();
        for card in self.members(what, cx.scope()).into_iter().filter_map(Entity::object) {
            // It is made in exile rather than beside its model, where it could be mistaken for a card of that zone.
            let mut copy = Object { kind: Kind::Copy, commander: None, ..self.object(card).successor(Zone::Exile) };
            copy.owner = cx.you;
            copy.set_controller(cx.you);
            let copy = self.register(copy);
            self.place(copy, 0);
            copies.push(copy);
        }
        self.unsettled = true;
        self.refresh();
        Done::to(copies)
    }

    /// CR 707.10. It is not yet on the stack.
    fn copy_of_spell(&mut self, original: ObjectId, player: PlayerId) -> Option<ObjectId> {
        let original = self.object(original);
        let mut stacked = Stacked::clone(original.stacked.as_ref()?);
        let is_spell = original.is_spell();
        let decisions = |cast: &Arc<CastRecord>| {
            Arc::new(CastRecord { x: cast.x, paid: cast.paid.clone(), ..CastRecord::default() })
        };
        let mut copy = Object {
            kind: if is_spell { Kind::Copy } else { Kind::Ability },
            owner: player,
            commander: None,
            cast: original.cast.as_ref().map(decisions),
            ..original.clone()
        };
        if is_spell {
            copy.set_face(original.face.clone());
        }
        copy.set_controller(player);
        let id = self.register(copy);
        stacked.context.you = player;
        if is_spell {
            stacked.context.source = id;
        }
        self.edit(id, |copy| copy.stacked = Some(Arc::new(stacked)));
        Some(id)
    }
}

impl Referee<'_> {
    /// CR 701.6
    pub(super) fn counter(&mut self, what: &Group, to: &Destination, cx: &mut Context) -> Flow<Done> {
        let mut countered = self.objects_in(what, cx.scope());
        countered.retain(|id| {
            self.object(*id).zone == Zone::Stack && !self.is_ruled(self.object(*id), subject!(Rule::CantBeCountered))
        });
        for id in &countered {
            self.say(LogKind::Play, |line| line.stack_object(*id).text(" is countered"));
        }
        let leaving = countered.iter().map(|id| Proposal::moving(*id, self.destination(to, *id, cx.you, cx.scope())));
        self.move_things(leaving.collect(), cx)?;
        Ok(Done::to(countered))
    }

    pub fn copy_spells(&mut self, what: &Group, new_targets: bool, cx: &Context) -> Flow<Done> {
        let (player, mut copies) = (cx.chooser(), Vec::new());
        for original in self.members(what, cx.scope()).into_iter().filter_map(Entity::object) {
            let Some(copy) = self.is_playing(player).then(|| self.game.copy_of_spell(original, player)).flatten()
            else {
                continue;
            };
            self.check_size(1)?;
            self.game.place(copy, 0);
            self.game.note_change();
            self.game.refresh();
            self.say(LogKind::Play, |line| line.player(player).text(" copies ").stack_object(original));
            if new_targets {
                self.offer_new_targets(player, copy)?;
            }
            let targets = self.object(copy).stacked.iter().flat_map(|stacked| stacked.targets()).collect();
            self.announce_targets(copy, targets)?;
            copies.push(copy);
        }
        Ok(Done::to(copies))
    }

    /// CR 608.2g
    pub(super) fn cast_by_effect(
        &mut self,
        who: &Group,
        what: &Selection,
        free: bool,
        exile_after: bool,
        cx: &mut Context,
    ) -> Flow<Done> {
        let mut cast = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            let scope = cx.scope().acting(player);
            let mut cards = self.selectable(what.group(), player, Verb::Cast, scope);
            cards.retain(|card| {
                card.object().is_some_and(|card| !self.faces_to_cast_now(player, card, free, exile_after).is_empty())
            });
            if let Selection::Some(choice) = what {
                let most = self.bounds(&choice.count, scope).1.min(cards.len());
                let optional =
                    Choice { count: Count::UpTo(rummage_model::Amount::Is(most as i32)), ..(**choice).clone() };
                cards = self.choose(&optional, cards, player, Verb::Cast, scope)?.entities;
            }
            for card in cards.into_iter().filter_map(Entity::object) {
                let asking = Asking::new(player, cx.source, Purpose::CastNow { card, free }).showing(vec![card]);
                let willing = matches!(what, Selection::Some(_)) || self.ask_yes_no(asking, false)?;
                if willing && self.cast_now(player, card, free, exile_after)? {
                    cast.push(card);
                }
            }
        }
        cx.followed.extend(&cast);
        Ok(Done::to(cast))
    }
}
