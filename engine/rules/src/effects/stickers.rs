//! Putting stickers on objects (CR 123.3).

use rummage_model::{Choice, CounterKind, KeywordAction, Selection, Sticker, StickerKind, Stickering, Word, english};

use crate::gate::{Proposal, moves};
use crate::layers::{with_word, words_in};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Entities, Event, Object, PlacedSticker, Scope};
use crate::{Entity, Game, Item, LogKind, ObjectId, Pick, PlayerId, Purpose, Verb};

impl Game {
    /// The stickers that the player could put, each with its place. Of those that are alike it gives one.
    fn stickers_to_put(&self, what: &Stickering, player: PlayerId, scope: Scope) -> Vec<(usize, Sticker)> {
        let held = self.player(player).counters.count(CounterKind::ticket()).try_into().unwrap_or(i32::MAX);
        let tickets = what.free_up_to.as_ref().map_or(held, |most| self.amount(most, scope));
        let mut stickers: Vec<(usize, Sticker)> = Vec::new();
        for (place, sticker) in self.unused_stickers(player) {
            if what.allows(&sticker, tickets) && stickers.iter().all(|(_, other)| *other != sticker) {
                stickers.push((place, sticker));
            }
        }
        stickers
    }

    /// CR 123.3b
    fn objects_to_sticker(&self, what: &Stickering, player: PlayerId, scope: Scope) -> Entities {
        let suits = |it: &Object| it.owner == player && it.present && !it.zone.is_hidden();
        let mut found = self.selectable(what.on.group(), player, Verb::Choose, scope);
        found.retain(|entity| entity.object().is_some_and(|id| suits(self.object(id))));
        found
    }

    pub(super) fn can_put_sticker(&self, what: &Stickering, player: PlayerId, scope: Scope) -> bool {
        !self.stickers_to_put(what, player, scope).is_empty()
            && !self.objects_to_sticker(what, player, scope).is_empty()
    }

    /// A melded or merged permanent has the stickers of all that it is made of (CR 123.5a-b, 613.7k).
    pub(crate) fn take_over_stickers(&mut self, permanent: ObjectId, part: ObjectId) {
        if self.object(part).stickers.is_empty() {
            return;
        }
        let timestamp = self.next_timestamp();
        let added: Vec<_> =
            self.object(part).stickers.iter().map(|placed| PlacedSticker { timestamp, ..placed.clone() }).collect();
        self.edit(permanent, |it| it.stickers.extend(added));
        self.derive_again();
    }
}

impl Referee<'_> {
    /// CR 103.2d
    pub(crate) fn reveal_sheets(&mut self) {
        for player in self.turn_order().collect::<Vec<_>>() {
            let sheets: Vec<&str> = self.sheets_of(player).map(|sheet| sheet.name.as_str()).collect();
            if !sheets.is_empty() {
                let words = format!(" has the stickers of {}", sheets.join("; "));
                self.say(LogKind::Chance, |line| line.player(player).text(words));
            }
        }
    }

    pub(super) fn put_stickers(&mut self, what: &Stickering, cx: &Context) -> Flow<EffectOutcome> {
        let (player, mut done) = (cx.chooser(), EffectOutcome::default());
        for _ in 0..what.up_to.unwrap_or(1) {
            if !self.can_put_sticker(what, player, cx.scope()) {
                break;
            }
            let mut objects = self.objects_to_sticker(what, player, cx.scope());
            if let Selection::Some(choice) = &what.on {
                let choice = Choice { end: Some("to put a sticker on".into()), ..Choice::clone(choice) };
                objects = self.choose(&choice, objects, player, Verb::Choose, cx.scope())?.entities;
            }
            for id in objects.into_iter().filter_map(Entity::object) {
                let Some((place, sticker)) = self.choose_sticker(what, id, cx)? else { return Ok(done) };
                done.absorb(EffectOutcome { amount: sticker.unique_vowels(), ..EffectOutcome::to([id]) });
                let tickets = if what.free_up_to.is_some() { 0 } else { sticker.tickets() };
                self.put_sticker(player, id, (place, sticker), tickets)?;
            }
        }
        Ok(done)
    }

    fn choose_sticker(&mut self, what: &Stickering, on: ObjectId, cx: &Context) -> Flow<Option<(usize, Sticker)>> {
        let options = self.stickers_to_put(what, cx.chooser(), cx.scope());
        let items = options.iter().map(|(_, sticker)| Item::Sticker(sticker.clone()));
        let asking = Asking::new(cx.chooser(), cx.source, Purpose::Sticker(on));
        let picked = match what.up_to {
            Some(_) if !options.is_empty() => self.ask_pick(asking, Pick::new(items, 0, 1))?.first().copied(),
            _ => Some(self.ask_which(asking, items)?),
        };
        Ok(picked.and_then(|place| options.get(place)).cloned())
    }

    /// The object's controller says how many words stand before the new one (CR 123.6b).
    fn choose_position(&mut self, id: ObjectId, word: Word) -> Flow<usize> {
        let name = self.object(id).name();
        let mut names: Vec<(usize, Word)> = (0..=words_in(&name)).map(|at| (at, with_word(&name, &word, at))).collect();
        // One that fills a blank comes first.
        names.sort_by_key(|(_, name)| name.matches('_').count());
        let asking = Asking::new(self.object(id).controller(), id, Purpose::StickerPosition);
        let place = self.ask_which(asking, names.iter().map(|(_, name)| Item::Word(*name)))?;
        Ok(names.get(place).map_or(0, |(at, _)| *at))
    }

    fn put_sticker(&mut self, player: PlayerId, id: ObjectId, (place, sticker): (usize, Sticker), tickets: u8) -> Flow {
        let kind = sticker.kind();
        let words_before = if let Sticker::Name(word) = sticker { self.choose_position(id, word)? } else { 0 };
        let puts = match kind {
            StickerKind::Art => " puts an art sticker on ".to_owned(),
            _ => format!(" puts the sticker \"{}\" on ", english::sticker_text(&sticker)),
        };
        self.say(LogKind::Plain, |line| line.player(player).text(puts).card(id));
        let timestamp = self.game.next_timestamp();
        self.game.edit(id, |object| object.stickers.push(PlacedSticker { place, sticker, words_before, timestamp }));
        self.game.derive_again();
        if kind == StickerKind::Name {
            self.say(LogKind::Plain, |line| line.text("Its name is now ").card(id));
        }
        let payment =
            Proposal::RemoveCounters { from: player.into(), kind: CounterKind::ticket(), count: tickets.into() };
        let event = |named| Event::did(KeywordAction::PutSticker(named), player, id).of_amount(kind as i32);
        let events = [None, Some(kind)].map(|named| Proposal::Announce(event(named)));
        self.happen((tickets > 0).then_some(payment).into_iter().chain(events)).map(drop)
    }

    /// One of the objects that a melded or merged permanent has become keeps its stickers (CR 123.5c).
    pub(crate) fn part_stickers(&mut self, events: &[Event]) -> Flow {
        for (_, _, id) in moves(events) {
            let top = self.object(id);
            if top.stickers.is_empty() || top.other_components.is_empty() || !top.present {
                continue;
            }
            let mut parts: Vec<ObjectId> = [id].into_iter().chain(top.other_components.iter().copied()).collect();
            parts.retain(|part| self.object(*part).present && !self.object(*part).zone.is_hidden());
            let (asking, stickers) = (Asking::new(top.owner, None, Purpose::KeepsStickers), top.stickers.clone());
            let place = self.ask_which(asking, parts.iter().map(|part| Item::Entity((*part).into())))?;
            if let Some(keeper) = parts.get(place).filter(|keeper| **keeper != id) {
                self.game.edit(id, |top| top.stickers.clear());
                self.game.edit(*keeper, |keeper| keeper.stickers = stickers);
                self.game.derive_again();
            }
        }
        Ok(())
    }
}
