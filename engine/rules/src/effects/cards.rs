//! Moving, drawing, revealing and looking at cards.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rummage_model::{Amount, Destination, EntersWith, Form, Group, KeywordAction, LibraryPlace, Selection, Zone};

use super::plan::{Plan, follow_moves};
use crate::gate::{Entering, Proposal, ProposedAction, To, moves};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, EventKind, RandomStream, Scope};
use crate::{Game, Happening, Item, LogKind, ObjectId, PlayerId, PlayerSet, Purpose, Verb};

impl Game {
    /// Where `player` is putting the object.
    pub(crate) fn destination(&self, to: &Destination, object: ObjectId, player: PlayerId, scope: Scope) -> To {
        match to {
            Destination::Hand => To::Hand,
            Destination::Graveyard => To::Graveyard,
            Destination::Exile => To::exile_by(scope.source),
            Destination::ExileFaceDown => To::Exile { by: Some(scope.source), adventurer: None, face_down: true },
            Destination::Library(rummage_model::LibraryPlace::BeneathTopX) => {
                let place = u8::try_from(self.quantity(&rummage_model::Amount::X, scope).saturating_add(1));
                To::Library(place.map_or(rummage_model::LibraryPlace::Bottom, rummage_model::LibraryPlace::FromTop))
            }
            Destination::Library(place) => To::Library(*place),
            Destination::Command => To::Command,
            Destination::Battlefield(enters_with) => {
                let named = enters_with.under.as_ref().and_then(|who| self.members(who, scope).first()?.player());
                let controller =
                    if enters_with.under_owner { self.object(object).owner } else { named.unwrap_or(player) };
                let mut entering = self.entering(enters_with, controller, scope.receiving(object));
                entering.putter = Some(player);
                To::Battlefield(entering)
            }
        }
    }

    /// Whose libraries are shuffled when there is nothing to shuffle into them (CR 701.24c-d).
    fn shuffled_for_nothing(&self, what: &Selection, player: PlayerId, is_order: bool, scope: Scope) -> Vec<PlayerId> {
        match what.group() {
            // "The rest" would have gone where the others came from.
            Group::Among(pool, _) => {
                let owners = self.players_in(&Group::OwnerOf(pool.clone()), scope);
                if owners.is_empty() { vec![player] } else { owners }
            }
            Group::Cards(..) | Group::Union(_) => vec![player],
            others if is_order => self.players_in(&Group::OwnerOf(Box::new(others.clone())), scope),
            _ => vec![player],
        }
    }

    pub(super) fn entering(&self, enters_with: &EntersWith, controller: PlayerId, scope: Scope) -> Box<Entering> {
        // A host that is gone is still named, so that an Aura stays out (CR 303.4i).
        let host = |group| self.reachable(group, scope).first().copied().unwrap_or(ObjectId(u32::MAX).into());
        let defenders = || {
            // CR 702.49c: in place of the attacker that was returned for it.
            let paid = scope.context.paid.iter().filter_map(|it| it.object()).map(|id| self.object(id));
            let returned = paid
                .filter(|it| it.became.is_some_and(|card| self.object(card).zone == Zone::Hand))
                .find_map(|it| it.combat.attacking);
            let mut defenders = returned.map_or_else(|| self.defenders_against(controller), |whom| vec![whom]);
            defenders.retain(|it| enters_with.attacks.as_ref().is_none_or(|whom| self.includes(whom, *it, scope)));
            defenders
        };
        Box::new(Entering {
            controller,
            putter: None,
            tapped: enters_with.tapped,
            attacking: enters_with.attacking.then(defenders),
            blocking: enters_with
                .blocking
                .as_ref()
                .map_or(Vec::new(), |attackers| self.permanents_in(attackers, scope)),
            form: enters_with.face_down.clone().map_or(Form::AsPrinted, Form::FaceDown),
            manifested: enters_with.manifested,
            melded: None,
            as_it_enters: enters_with.as_it_enters.clone().map(|it| std::sync::Arc::new((it, scope.to_context()))),
            by: Some(scope.source),
            back_up: enters_with.transformed,
            flipped: enters_with.flipped,
            counters: enters_with.counters.iter().map(|(kind, amount)| (*kind, self.quantity(amount, scope))).collect(),
            attached_to: enters_with.attached_to.as_ref().map(host),
            hosts: enters_with
                .attached_to
                .iter()
                .filter(|it| matches!(it, Group::Permanents(_)))
                .flat_map(|it| self.reachable(it, scope))
                .collect(),
            changes: enters_with.changes.iter().filter_map(|change| self.modification(change, scope)).collect(),
        })
    }
}

impl Referee<'_> {
    /// The result is what moved, which the context can now follow (CR 400.7j).
    pub fn move_things(&mut self, proposals: Vec<Proposal>, cx: &mut Context) -> Flow<EffectOutcome> {
        Ok(follow_moves(&self.happen(proposals)?, cx))
    }

    pub(super) fn plan_move<'e>(
        &mut self,
        who: &Group,
        what: &Selection,
        to: &Destination,
        cx: &Context,
    ) -> Flow<Plan<'e>> {
        let (mut proposals, mut complete) = (Vec::new(), false);
        let (mut reordered, mut shufflers) = (Vec::new(), BTreeSet::new());
        // "Exile cards until" looks at each before it takes the next, so each is an event of its own.
        let mut one_at_a_time = matches!(what, Selection::All(Group::TopUntil(..))) && to.zone() != Zone::Library;
        for player in self.choosers(who, cx) {
            let scope = cx.scope().acting(player);
            // CR 608.2d: what can't enter can't be chosen to.
            if let (Selection::Some(choice), Destination::Battlefield(how)) = (what, to)
                && how.face_down.is_none()
                && !how.transformed
                && how.changes.is_empty()
            {
                let mut barred = self.objects_in(&choice.from, scope);
                barred.retain(|card| !self.can_enter(self.object(*card)));
                self.planning.taken.extend(barred);
            }
            let selected = self.select(what, player, Verb::Move(to.zone()), scope)?;
            let mut objects: Vec<ObjectId> = selected.objects().collect();
            if let Destination::Library(place) = to {
                objects = self.arrange(player, Some(cx.source), objects, *place)?;
                // A card that stays in its library changes no zone, and so makes no event.
                reordered.extend(objects.iter().copied().filter(|id| self.object(*id).zone == Zone::Library));
                if *place == LibraryPlace::Shuffled {
                    shufflers.extend(objects.iter().map(|id| self.object(*id).owner));
                    if objects.is_empty() {
                        shufflers.extend(self.shuffled_for_nothing(what, player, *who == Group::You, scope));
                    }
                }
            }
            // CR 701.40e, 701.58e
            one_at_a_time |= matches!(to, Destination::Battlefield(how) if how.manifested)
                && objects.iter().filter(|id| self.object(**id).zone == Zone::Library).count() > 1;
            proposals
                .extend(objects.into_iter().map(|id| Proposal::moving(id, self.destination(to, id, player, scope))));
            complete |= selected.complete;
        }
        let nothing_to_move = proposals.is_empty() || to.zone() == Zone::Library;
        let plan = if one_at_a_time {
            Plan::new(Vec::new(), |referee, _, cx| {
                let mut moved = EffectOutcome::default();
                for proposal in proposals {
                    moved.absorb(referee.move_things(vec![proposal], cx)?);
                }
                Ok(moved)
            })
        } else {
            Plan::new(proposals, move |referee, events, cx| {
                // CR 701.24c-d: a library is shuffled even if nothing went into it.
                let arrived = moves(events).filter(|(_, zone, _)| *zone == Zone::Library).map(|(.., card)| card);
                for card in arrived.chain(reordered.iter().copied()) {
                    shufflers.remove(&referee.object(card).owner);
                }
                shufflers.into_iter().try_for_each(|player| referee.shuffle(player))?;
                let mut moved = follow_moves(events, cx);
                moved.absorb(EffectOutcome::to(reordered));
                Ok(moved)
            })
        };
        Ok(plan.map(move |moved| EffectOutcome { done: complete && (moved.done || nothing_to_move), ..moved }))
    }

    /// The order in which to put cards into a library, one after another (CR 401.4).
    pub fn arrange(
        &mut self,
        player: PlayerId,
        source: Option<ObjectId>,
        mut cards: Vec<ObjectId>,
        place: LibraryPlace,
    ) -> Flow<Vec<ObjectId>> {
        match place {
            LibraryPlace::Shuffled => {}
            LibraryPlace::BottomAtRandom => cards.shuffle(self.game.chance.stream(player, RandomStream::Shuffle)),
            LibraryPlace::Top | LibraryPlace::Bottom | LibraryPlace::FromTop(_) | LibraryPlace::BeneathTopX => {
                let mut arranged = Vec::new();
                for owner in self.turn_order().collect::<Vec<_>>() {
                    let own: Vec<ObjectId> =
                        cards.iter().copied().filter(|card| self.object(*card).owner == owner).collect();
                    // A pile that has been shuffled keeps its order.
                    let is_unknown =
                        |it: &crate::state::Object| it.zone == Zone::Exile && !self.can_see_face(Some(owner), it);
                    if own.iter().all(|card| is_unknown(self.object(*card))) {
                        arranged.extend(own);
                        continue;
                    }
                    // Whoever is looking at the cards orders them; otherwise their owner does.
                    let in_library = own.iter().all(|card| self.object(*card).zone == Zone::Library);
                    let asking = Asking::new(if in_library { player } else { owner }, source, Purpose::LibraryOrder);
                    arranged.extend(self.ask_order(asking, own, |card| Item::Entity((*card).into()))?);
                }
                cards = arranged;
                if place != LibraryPlace::Bottom {
                    cards.reverse();
                }
            }
        }
        Ok(cards)
    }

    pub(super) fn amount_for_each(&self, who: &Group, amount: &Amount, cx: &Context) -> Vec<(PlayerId, u32)> {
        let amount_for = |player| (player, self.quantity(amount, cx.scope().acting(player)));
        self.players_in(who, cx.scope()).into_iter().map(amount_for).collect()
    }

    /// CR 121.2c
    pub(super) fn draw_each(&mut self, who: &Group, amount: &Amount, cx: &Context) -> Flow<EffectOutcome> {
        let mut all = EffectOutcome::default();
        for (player, count) in self.amount_for_each(who, amount, cx) {
            all.absorb(self.draw(player, count)?);
        }
        Ok(all)
    }

    /// The instruction can be replaced as a whole (CR 121.2a).
    pub fn draw(&mut self, player: PlayerId, count: u32) -> Flow<EffectOutcome> {
        let action = ProposedAction { amount: count, ..ProposedAction::of(KeywordAction::DrawCards, player) };
        let start = self.turn.history.len();
        self.perform_as_replaced(action, |referee, action| referee.draw_singly(player, action.amount))?;
        // With the cards that replacement effects had them draw.
        let draws =
            self.events_since(start).iter().filter(|event| event.kind == EventKind::Drew && event.player == player);
        Ok(EffectOutcome::to(draws.filter_map(|event| event.object)))
    }

    /// CR 121.2
    fn draw_singly(&mut self, player: PlayerId, count: u32) -> Flow {
        let mut drawn = Vec::new();
        for _ in 0..self.repeats_allowed(count) {
            let was_empty = self.top_cards(player, 1).next().is_none();
            let events = self.happen([Proposal::Draw(player)])?;
            drawn.extend(moves(&events).map(|(.., card)| card));
            self.reveal_each_draw(player, &events);
            self.reveal_first_draw(player, &events)?;
            if was_empty && self.player(player).drew_from_empty_library {
                break;
            }
        }
        if !drawn.is_empty() {
            self.say(LogKind::Plain, |line| line.player(player).text(" draws ").cards(&drawn));
        }
        Ok(())
    }

    /// Scrying (CR 701.22), or else surveilling (CR 701.25).
    pub(super) fn plan_scry<'e>(&mut self, who: &Group, amount: &Amount, verb: Verb, cx: &Context) -> Flow<Plan<'e>> {
        let keyword_action = if verb == Verb::Scry { KeywordAction::Scry } else { KeywordAction::Surveil };
        let mut proposals = Vec::new();
        for (player, count) in self.amount_for_each(who, amount, cx) {
            if let Some(action) =
                self.propose_action(ProposedAction { amount: count, ..ProposedAction::of(keyword_action, player) })?
            {
                let cards = self.top_cards(player, action.amount as usize).collect::<Vec<_>>();
                let event = Event::did(keyword_action, player, None).of_amount(cards.len() as i32);
                let sorted = self.sort_top_cards(player, cards, verb)?;
                let goes_under = |it: &&Proposal| matches!(it, Proposal::Move(moving) if matches!(moving.to, To::Library(LibraryPlace::Bottom)));
                let under = sorted.iter().filter(goes_under).count() as i32;
                proposals.extend(sorted);
                if under > 0 && self.index().has_trigger_for(crate::state::EventFamily::KeywordAction) {
                    let chosen = Event::did(KeywordAction::ScryToBottom, player, None);
                    proposals.push(Proposal::Announce(chosen.of_amount(under)));
                }
                proposals.push(Proposal::Announce(event));
            }
        }
        let result = EffectOutcome { done: !proposals.is_empty(), ..EffectOutcome::default() };
        let moved = |it: &Proposal| if let Proposal::Move(moving) = it { Some(moving.object) } else { None };
        let surveilled: Vec<ObjectId> = proposals.iter().filter_map(moved).filter(|_| verb != Verb::Scry).collect();
        Ok(Plan::new(proposals, move |referee, _, _| {
            for card in surveilled.iter().filter_map(|id| referee.object(*id).became).collect::<Vec<_>>() {
                referee.game.edit(card, |card| card.designations.push(rummage_model::SURVEILLED.into()));
            }
            Ok(result.clone())
        }))
    }

    fn sort_top_cards(&mut self, player: PlayerId, mut kept: Vec<ObjectId>, verb: Verb) -> Flow<Vec<Proposal>> {
        let (source, count) = (self.stack.last().copied(), kept.len());
        for card in &kept {
            self.game.hide(*card);
            self.game.show(*card, PlayerSet::only(player));
        }
        let mut away =
            self.pick_objects(Asking::new(player, source, Purpose::Select(verb, None)), &kept, 0, usize::MAX)?;
        kept.retain(|card| !away.contains(card));
        let (name, to) = match verb {
            Verb::Scry => (" scries ", To::Library(LibraryPlace::Bottom)),
            _ => (" surveils ", To::Graveyard),
        };
        self.say(LogKind::Plain, |line| {
            line.player(player).text(name).text(format!("{count}, keeping {} on top", kept.len()))
        });
        if verb == Verb::Scry {
            away = self.arrange(player, source, away, LibraryPlace::Bottom)?;
        }
        let kept = self.arrange(player, source, kept, LibraryPlace::Top)?;
        let away = away.into_iter().map(|card| Proposal::moving(card, to.clone()));
        Ok(away.chain(kept.into_iter().map(|card| Proposal::moving(card, To::Library(LibraryPlace::Top)))).collect())
    }

    pub(super) fn plan_reveal<'e>(&mut self, who: &Group, what: &Selection, cx: &Context) -> Flow<Plan<'e>> {
        let mut chosen = Vec::new();
        for player in self.choosers(who, cx) {
            chosen.push((player, self.select(what, player, Verb::Reveal, cx.scope().acting(player))?));
        }
        Ok(Plan::new(Vec::new(), |referee, _, _| {
            let mut all = EffectOutcome::default();
            for (player, selected) in chosen {
                referee.reveal(player, &selected.objects().collect::<Vec<_>>());
                all.absorb(EffectOutcome { done: selected.complete, ..EffectOutcome::to(selected.entities) });
            }
            Ok(all)
        }))
    }

    pub fn reveal(&mut self, player: PlayerId, cards: &[ObjectId]) {
        cards.iter().for_each(|card| self.game.show(*card, PlayerSet::ALL));
        if !cards.is_empty() {
            self.say(LogKind::Plain, |line| {
                line.telling(Happening::Showing).by(player).player(player).text(" reveals ").cards(cards)
            });
        }
    }

    pub(super) fn look(&mut self, who: &Group, at: &Group, cx: &Context) -> EffectOutcome {
        let mut all = EffectOutcome::default();
        for player in self.players_in(who, cx.scope()) {
            let cards = self.objects_in(at, cx.scope().acting(player));
            cards.iter().for_each(|card| self.game.show(*card, PlayerSet::only(player)));
            self.say(LogKind::Plain, |line| {
                let line = line.telling(Happening::Showing).by(player);
                line.player(player).text(" looks at ").cards_known_to(player, &cards)
            });
            all.absorb(EffectOutcome::to(cards));
        }
        all
    }

    pub fn shuffle(&mut self, player: PlayerId) -> Flow {
        self.searches.retain(|search| search.library != player);
        self.game.shuffle_library(player);
        self.announce([Event::did(KeywordAction::Shuffle, player, None)])
    }
}
