//! Casting a spell (CR 601.2), and playing a land (CR 305).

use std::sync::Arc;

use rummage_model::{Casting, Cost, Deed, Effect, Group, Measure, PREPARED, Word, Zone};

use super::modes::mode_costs;
use super::paying::CANT_PAY;
use super::targets::Aim;
use super::ways::{Way, bodies, casting_abilities, spell_bodies};
use crate::gate::{Cause, Entering, Move, Proposal, To};
use crate::layers::Sway;
use crate::query::Party;
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{
    CastRecord, Context, Event, EventKind, Family, Key, LastingEffect, Mana, Object, Scope, Stacked, Until,
};
use crate::{Item, ObjectId, PlayerId, Purpose};

/// The most times that one optional cost can be paid.
const REPEAT_LIMIT: usize = 100;

impl Referee<'_> {
    pub fn play_land(&mut self, player: PlayerId, card: ObjectId, back: bool) -> Flow {
        let uses = self.land_play(player, self.object(card), back, &self.permissions(player)).flatten();
        self.game.turn.used.extend(uses);
        self.put_land_into_play(player, card, back)
    }

    pub fn put_land_into_play(&mut self, player: PlayerId, card: ObjectId, back: bool) -> Flow {
        self.game.player_mut(player).lands_played += 1;
        let to = To::Battlefield(Box::new(Entering { back_up: back, ..*Entering::under(player) }));
        self.happen([Proposal::Move(Move { object: card, to, cause: Cause::LandPlay })]).map(drop)
    }

    /// Casts one face in one of its ways, and says whether that was completed.
    pub fn cast(&mut self, player: PlayerId, card: ObjectId, mut options: Vec<(bool, Way)>) -> Flow<bool> {
        let cast = self.attempt(player, |referee| {
            let several_faces = options.iter().any(|(back, _)| *back != options[0].0);
            let item = |(back, way): &(bool, Way)| {
                let face =
                    several_faces.then(|| referee.prospective(player, referee.object(card), *back, &way.form).name());
                let giver = way.uses.iter().find_map(|key| {
                    if let Key::Ability { source, .. } = key { Some(referee.object(*source).name()) } else { None }
                });
                Item::Cost(way.names.last().copied().or(face).or(giver), way.cost.clone())
            };
            let items: Vec<Item> = options.iter().map(item).collect();
            let place = referee.ask_which(Asking::new(player, card, Purpose::WayToPay), items)?;
            let (back, way) = (place < options.len()).then(|| options.swap_remove(place)).ok_or(CANT_PAY)?;
            referee.cast_in_way(player, card, back, &way)
        })?;
        Ok(cast.is_some())
    }

    fn cast_in_way(&mut self, player: PlayerId, card: ObjectId, back: bool, way: &Way) -> Flow {
        // CR 601.2a
        let from = self.object(card).zone;
        let mut spell = Object { being_played: true, ..self.prospective(player, self.object(card), back, &way.form) };
        let gifts = self.gifts_to(&spell);
        spell.reset();
        let preparer = self.preparer_of(self.object(card)).map(|permanent| permanent.id);
        let spell = self.game.register(spell);
        if !gifts.is_empty() {
            self.game.add_lasting(
                LastingEffect::Modify(vec![spell], gifts),
                Until::Forever,
                Arc::new(Context::new(spell, player)),
            );
        }
        let depth = self.game.lift(card, Some(spell));
        self.game.place(spell, 0);
        self.game.stir(Sway::of_zone(from) | Sway::of_zone(Zone::Stack) | Sway::REST);
        self.game.refresh();

        let record = CastRecord {
            from: Some(from),
            paid: way.names.clone(),
            exile: way.exile,
            form: way.form.clone(),
            ..CastRecord::default()
        };
        let spent = self.propose_and_pay(spell, way, record);
        if matches!(spent, Err(Unwind::Reverse(_))) {
            self.game.lift(spell, None);
            self.game.put_back(card, depth);
            self.game.note_change();
            self.game.refresh();
        }
        let spent = spent?;

        // CR 601.2i
        self.game.edit(spell, |spell| spell.being_played = false);
        self.game.turn.used.extend(&way.uses);
        // CR 722.3c
        preparer.inspect(|id| self.game.edit(*id, |permanent| permanent.designations.retain(|name| *name != PREPARED)));
        self.game.spells_cast += 1;
        if let Some(commander) = self.object(spell).commander.filter(|_| from == Zone::Command) {
            self.game.commanders[usize::from(commander.0)].times_cast += 1;
        }
        let moved = EventKind::Moved { from: Some((from, card)), to: Some((Zone::Stack, spell)) };
        let mut events = vec![Event::new(moved, player), Event::about(EventKind::Cast { card }, player, spell)];
        events.extend(self.first_targeting_events(spell).into_iter().chain(self.expenditure(spell)));
        let mut riders: Vec<_> = way.then.iter().map(|(effect, context)| (effect, Context::clone(context))).collect();
        for mana in &spent {
            let context = Context::new(mana.source, player);
            let applies = |(spells, _): &&(Group, Effect)| self.includes(spells, spell, context.scope());
            let rider = mana.terms.if_spent.as_ref().filter(applies);
            riders.extend(rider.map(|(_, effect)| (effect, context)));
        }
        for (effect, context) in riders {
            self.cancellably(false, |referee| referee.run(effect, &mut context.about(spell)))?;
        }
        self.announce(events)
    }

    /// CR 700.14
    fn expenditure(&self, spell: ObjectId) -> Vec<Event> {
        let player = self.object(spell).controller();
        let spent = |spell| self.measure(Measure::ManaSpent(None), Party::Object(self.object(spell)));
        let earlier =
            self.turn.history.iter().filter(|it| matches!(it.kind, EventKind::Cast { .. }) && it.player == player);
        let before: i32 = earlier.filter_map(|it| it.object).map(spent).sum();
        let reached = (before + 1..=before + spent(spell)).map_while(|total| u8::try_from(total).ok());
        reached
            .filter(|_| self.index().hears(Family::Deed))
            .map(|total| Event::did(Deed::Expend(total), player, None))
            .collect()
    }

    /// CR 601.2b-h. Gives the mana that was spent.
    fn propose_and_pay(&mut self, id: ObjectId, way: &Way, mut record: CastRecord) -> Flow<Vec<Mana>> {
        let player = self.object(id).controller();
        let mut cx = Context::new(id, player);
        let mut optional = self.choose_optional_costs(id, way, &mut record.paid)?;
        let spell = self.record_on(id, &record);
        let spliced = self.choose_splices(&spell, way, &mut optional)?;
        let aim = Aim { source: &spell, itself: Some(id) };
        let mut bodies = bodies(&spell, way);
        bodies.extend(spliced.iter().flat_map(|card| spell_bodies(self.object(*card))));
        record.paid.extend(spliced.first().map(|_| Word::from("splice")));

        let charge = self.charge_for(&spell, way, &optional);
        if charge.has_x() {
            let (least, most) = self.workable_x(&charge, &bodies, aim, &cx, &self.wallet(player)).ok_or(CANT_PAY)?;
            record.x = self.ask_number(Asking::new(player, id, Purpose::X), least, most)?;
            self.record_on(id, &record);
        }
        // CR 107.3b: cast for nothing, its X is 0.
        cx.x = (charge.has_x() || spell.now.face.cost.iter().any(|cost| cost.x_count() > 0)).then_some(record.x as i32);
        let mut parts = Vec::new();
        for body in &bodies {
            parts.extend(self.choose_parts(body, Some(&charge), aim, &mut cx)?);
        }
        // The cost may depend on the targets, so it is worked out again.
        cx.targets =
            parts.iter().map(|part| part.targets.clone()).find(|targets| !targets.is_empty()).unwrap_or_default();
        self.game
            .edit(id, |it| it.stacked = Some(Arc::new(Stacked { by_hand: unread_text(&spell), ..Stacked::default() })));
        self.game.record_choices(id, parts.clone(), &cx);
        optional.extend(mode_costs(&bodies, &parts));
        let spell = self.object(id).clone();
        let receipt = self.pay(self.charge_for(&spell, way, &optional), &mut cx)?;
        for mana in &receipt.mana {
            record.mana_spent[mana.kind as usize] += 1;
            record.paid_with.push(mana.source);
        }
        self.reveal(player, &spliced);
        let convoked_by = self.object(id).cast.iter().flat_map(|cast| cast.convoked_by.clone()).collect();
        self.record_on(id, &CastRecord { by_life: receipt.by_life, convoked_by, ..record });
        self.game.record_choices(id, parts, &cx);
        Ok(receipt.mana)
    }

    /// CR 702.47. Adds their costs to `optional`.
    fn choose_splices(&mut self, spell: &Object, way: &Way, optional: &mut Vec<Cost>) -> Flow<Vec<ObjectId>> {
        let (player, mut spliced) = (spell.controller(), Vec::new());
        let (aim, cx) = (Aim { source: spell, itself: Some(spell.id) }, Context::new(spell.id, player));
        for id in self.player(player).hand.clone() {
            let card = self.object(id);
            let cost = casting_abilities(card).find_map(|casting| match casting {
                Casting::Splice { onto, cost }
                    if !card.is_assisted() && self.describes(onto, spell, Scope::of(card)) =>
                {
                    Some(cost.clone())
                }
                _ => None,
            });
            let Some(cost) = cost else { continue };
            let possible = spell_bodies(card).all(|body| self.can_choose_for(&body, aim, &cx))
                && self.can_complete(spell, way, &[&optional[..], &cost].concat(), &self.wallet(player));
            if possible && self.ask_yes_no(Asking::new(player, id, Purpose::Splice(cost.clone())), false)? {
                optional.extend(cost);
                spliced.push(id);
            }
        }
        self.ask_order(Asking::new(player, spell.id, Purpose::SpliceOrder), spliced, |card| {
            Item::Entity((*card).into())
        })
    }

    /// Writes the choices so far onto the spell, and gives it as it now is.
    fn record_on(&mut self, spell: ObjectId, record: &CastRecord) -> Object {
        self.game.edit(spell, |spell| spell.cast = Some(Arc::new(record.clone())));
        self.object(spell).clone()
    }

    /// Kicker and the like, offered as often as they can be paid.
    fn choose_optional_costs(&mut self, id: ObjectId, way: &Way, paid: &mut Vec<Word>) -> Flow<Vec<Cost>> {
        let spell = self.object(id).clone();
        let mut chosen: Vec<Cost> = Vec::new();
        for casting in casting_abilities(&spell) {
            let Casting::Optional { name, cost, repeats } = casting else { continue };
            let wallet = self.wallet(spell.controller());
            let with = |times: usize| {
                chosen.iter().chain(cost.iter().cycle().take(cost.len() * times)).cloned().collect::<Vec<_>>()
            };
            let promised = spell.with_paid(*name);
            let affordable = |times: &usize| self.can_complete(&promised, way, &with(*times), &wallet);
            let most = (1..=if *repeats { REPEAT_LIMIT } else { 1 }).take_while(affordable).count();
            let asking = Asking::new(spell.controller(), id, Purpose::OptionalCost(cost.clone()));
            let is_alone = casting_abilities(&spell).filter(|it| matches!(it, Casting::Optional { .. })).count() == 1;
            let times = match most {
                1 if is_alone && !self.can_complete(&spell, way, &[], &wallet) => 1,
                1 => usize::from(self.ask_yes_no(asking, false)?),
                _ => self.ask_number(asking, 0, most as u32)? as usize,
            };
            chosen = with(times);
            paid.extend(std::iter::repeat_n(*name, times));
        }
        Ok(chosen)
    }
}

/// An instant or sorcery with an unread line resolves wholly by hand.
fn unread_text(spell: &Object) -> Option<String> {
    let face = &spell.now.face;
    let lines = || face.unread.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    (!face.types.is_permanent() && !face.unread.is_empty()).then(lines)
}
