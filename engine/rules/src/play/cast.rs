//! Casting a spell (CR 601.2), and playing a land (CR 305).

use std::sync::Arc;

use rummage_model::{Casting, Cost, Word, Zone};

use super::costs::CANT_PAY;
use super::targets::Aim;
use super::ways::{Way, bodies, casting_abilities};
use crate::gate::{Cause, Entering, Move, Proposal, To};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{CastRecord, Context, Event, EventKind, Object, Stacked};
use crate::{Item, ObjectId, PlayerId, Purpose};

/// The most times that one optional cost can be paid.
const REPEAT_LIMIT: usize = 100;

impl Referee<'_> {
    pub fn play_land(&mut self, player: PlayerId, card: ObjectId, back: bool) -> Flow {
        let uses = self.land_play(player, self.object(card), back, &self.permissions(player)).flatten();
        self.game.turn.used.extend(uses);
        self.game.turn.lands_played += 1;
        let to = To::Battlefield(Box::new(Entering { back_up: back, ..*Entering::under(player) }));
        self.happen([Proposal::Move(Move { object: card, to, cause: Cause::LandPlay })]).map(drop)
    }

    /// Says whether it was cast.
    pub fn cast_now(&mut self, player: PlayerId, card: ObjectId, free: bool, exile_after: bool) -> Flow<bool> {
        self.cast(player, card, self.faces_to_cast_now(player, card, free, exile_after))
    }

    /// Casts one face in one of its ways, and says whether that was completed.
    pub fn cast(&mut self, player: PlayerId, card: ObjectId, mut options: Vec<(bool, Way)>) -> Flow<bool> {
        let cast = self.attempt(player, |referee| {
            let several_faces = options.iter().any(|(back, _)| *back != options[0].0);
            let item = |(back, way): &(bool, Way)| {
                let face = several_faces.then(|| referee.prospective(player, referee.object(card), *back).name());
                Item::Cost(way.name.or(face), way.cost.clone())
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
        let mut spell = Object { being_played: true, ..self.prospective(player, self.object(card), back) };
        spell.set_face(spell.face.clone());
        let spell = self.game.register(spell);
        let depth = self.game.lift(card, Some(spell));
        self.game.place(spell, 0);
        self.game.note_change();
        self.game.refresh();

        let record = CastRecord {
            from: Some(from),
            paid: way.name.into_iter().collect(),
            exile: way.exile,
            ..CastRecord::default()
        };
        if let Err(unwind) = self.propose_and_pay(spell, way, record) {
            if matches!(unwind, Unwind::Reverse(_)) {
                self.game.lift(spell, None);
                self.game.put_back(card, depth);
                self.game.note_change();
                self.game.refresh();
            }
            return Err(unwind);
        }

        // CR 601.2i
        self.game.edit(spell, |spell| spell.being_played = false);
        self.game.turn.used.extend(way.uses);
        self.game.spells_cast += 1;
        if let Some(commander) = self.object(spell).commander.filter(|_| from == Zone::Command) {
            self.game.commanders[usize::from(commander.0)].times_cast += 1;
        }
        let moved = EventKind::Moved { from: Some((from, card)), to: Some((Zone::Stack, spell)) };
        let mut events = vec![Event::new(moved, player), Event::about(EventKind::Cast { card }, player, spell)];
        events.extend(
            self.targeting_events(spell, self.object(spell).stacked.iter().flat_map(|it| it.targets()).collect()),
        );
        self.announce(events)
    }

    /// CR 601.2b-h
    fn propose_and_pay(&mut self, id: ObjectId, way: &Way, mut record: CastRecord) -> Flow {
        let player = self.object(id).controller();
        let mut cx = Context::new(id, player);
        let optional = self.choose_optional_costs(id, way, &mut record.paid)?;
        let spell = self.record_on(id, &record);
        let (bodies, aim) = (bodies(&spell, way), Aim { source: &spell, itself: Some(id) });

        let charge = self.charge_for(&spell, way, &optional);
        if charge.has_x() {
            let (least, most) = self.workable_x(&charge, &bodies, aim, &cx, &self.wallet(player)).ok_or(CANT_PAY)?;
            record.x = self.ask_number(Asking::new(player, id, Purpose::X), least, most)?;
            self.record_on(id, &record);
        }
        // CR 107.3b: cast for nothing, its X is 0.
        cx.x = (charge.has_x() || spell.now.face.cost.iter().any(|cost| cost.x_count() > 0)).then_some(record.x as i32);
        let mut stacked = Stacked { by_hand: unread_text(&spell), ..Stacked::default() };
        for body in &bodies {
            for clause in self.choose_modes(body, aim, &cx)? {
                stacked.parts.push(self.choose_targets(clause, aim, &cx)?);
            }
        }
        self.game.edit(id, |spell| spell.stacked = Some(Arc::new(Stacked { context: cx.clone(), ..stacked.clone() })));

        // The cost may depend on the targets, so it is worked out again.
        let spell = self.object(id).clone();
        for mana in self.pay(self.charge_for(&spell, way, &optional), &mut cx)? {
            record.mana_spent[mana.kind as usize] += 1;
        }
        self.record_on(id, &record);
        self.game.edit(id, |spell| spell.stacked = Some(Arc::new(Stacked { context: cx, ..stacked })));
        Ok(())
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
            let affordable = |times: &usize| self.can_complete(&spell, way, &with(*times), &wallet);
            let most = (1..=if *repeats { REPEAT_LIMIT } else { 1 }).take_while(affordable).count();
            let asking = Asking::new(spell.controller(), id, Purpose::OptionalCost(cost.clone()));
            let times = match most {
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
