//! Planechase (CR 901): the planar controller, the planar die and planeswalking.

use std::sync::Arc;

use rummage_model::{
    Ability, Activated, Amount, CardType, Effect, Face, Group, Keyword, KeywordAction, Limit, ManaCost, Trigger,
    Triggered, Zone,
};

use super::emblems::whenever;
use crate::gate::{Proposal, ProposedAction};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{
    Context, EffectOutcome, Event, Kind, Object, PendingTrigger, Tallies, Triggering, is_planar, special_action,
    with_keyword,
};
use crate::{Game, Item, LogKind, ObjectId, PlayerId, Purpose};

/// The plane's tally of how often the special action has been taken.
const ROLLS: &str = "rolls this turn";

/// CR 901.3a
fn face_of_die(roll: i32) -> (&'static str, KeywordAction) {
    match roll {
        1 => ("the Planeswalker symbol", KeywordAction::RollPlaneswalker),
        6 => ("the chaos symbol", KeywordAction::Chaos),
        _ => ("a blank", KeywordAction::RollBlank),
    }
}

/// CR 901.8
fn planeswalking_ability() -> Triggered {
    let rolled =
        Trigger::Does { who: Group::You, keyword_action: KeywordAction::RollPlaneswalker, what: None, other: None };
    whenever(rolled, None, Effect::Planeswalk)
}

impl Object {
    /// The special action of CR 901.9, at its present cost. It is offered on the plane.
    pub(crate) fn planar_die(&self) -> Ability {
        let cost = ManaCost::generic(self.tallies.get(ROLLS.into()).unsigned_abs());
        let roll = Effect::Sequence(vec![Effect::Tally(Group::This, ROLLS.into(), Amount::ONE), Effect::RollPlanarDie]);
        let action = special_action("roll the planar die", cost, roll, vec![Limit::AsSorcery]);
        with_keyword("planar die", Activated { zone: Zone::Command, ..action })
    }
}

impl Game {
    /// The face-up plane or phenomenon, and whose deck it is from. Its object goes with the planar controller.
    fn plane(&self) -> Option<(PlayerId, ObjectId)> {
        self.planes().first().copied()
    }

    /// An effect can have several face up at once (CR 901.11c).
    fn planes(&self) -> Vec<(PlayerId, ObjectId)> {
        self.supplements.face_up.iter().copied().filter(|(_, id)| is_planar(&self.object(*id).face)).collect()
    }

    /// Every face-up plane offers the roll at the same cost.
    fn set_rolls(&mut self, rolls: i32) {
        for (_, plane) in self.planes() {
            self.edit(plane, |plane| {
                plane.tallies.add(ROLLS.into(), rolls - plane.tallies.get(ROLLS.into()));
                plane.reset();
            });
        }
        self.derive_again();
    }

    fn rolls(&self) -> i32 {
        self.planes().iter().map(|(_, plane)| self.object(*plane).tallies.get(ROLLS.into())).max().unwrap_or(0)
    }

    /// CR 701.31a, 901.12c
    pub(crate) fn may_planeswalk(&self, player: PlayerId) -> bool {
        self.plane().is_some_and(|(_, plane)| self.act_as_one(player, self.object(plane).controller()))
    }

    /// CR 901.6
    pub(crate) fn make_planar_controller(&mut self, player: PlayerId) {
        for (_, plane) in self.planes() {
            self.edit(plane, |plane| {
                (plane.owner, plane.base_controller, plane.tallies) = (player, player, Tallies::default());
                plane.reset();
            });
            self.derive_again();
        }
    }

    fn turn_up_plane(&mut self, player: PlayerId) -> Option<ObjectId> {
        let owner = self.planar_deck_of(player)?;
        let card = self.supplements.take_top(owner, is_planar)?;
        Some(self.turn_up_supplement(card, owner, player))
    }

    /// CR 901.5
    pub(crate) fn set_starting_plane(&mut self) -> Option<ObjectId> {
        for _ in 0..self.supplements.face_down.len() {
            let card = self.turn_up_plane(self.turn.active)?;
            if self.object(card).now.is(CardType::Plane) {
                return Some(card);
            }
            self.turn_down_supplement(card);
        }
        None
    }
}

impl Referee<'_> {
    /// CR 901.9. It is no roll with a number, so its result counts as 0 (CR 901.9d).
    pub(super) fn roll_planar_die(&mut self, player: PlayerId) -> Flow<EffectOutcome> {
        let Some((_, plane)) = self.plane() else { return Ok(EffectOutcome::default()) };
        let rolls = self.rolls();
        self.game.set_rolls(rolls);
        let Some(roll) = self.propose_action(ProposedAction::of(KeywordAction::RollPlanarDie, player))? else {
            return Ok(EffectOutcome::default());
        };
        let chosen: u32 = roll.ignored_by.iter().copied().map(u32::from).sum();
        let mut rolls: Vec<i32> = (0..=roll.ignored + chosen).map(|_| self.game.chance.roll(player, 6)).collect();
        self.say(LogKind::Chance, |line| {
            let faces: Vec<&str> = rolls.iter().map(|result| face_of_die(*result).0).collect();
            line.player(player).text(format!(" rolls {} on the planar die", faces.join(" and ")))
        });
        self.ignore_chosen(roll, &mut rolls, plane, |result| face_of_die(result).0.to_owned())?;
        let mut rolls: Vec<_> = rolls.into_iter().map(face_of_die).collect();
        rolls.sort_by_key(|(face, _)| std::cmp::Reverse(*face));
        rolls.dedup();
        let items = rolls.iter().map(|(face, _)| Item::Word((*face).into()));
        let (_, keyword_action) = rolls[self.ask_which(Asking::new(player, plane, Purpose::OneOf), items)?];
        if keyword_action == KeywordAction::RollPlaneswalker {
            let die = Arc::new(Face { name: "Planar die".into(), ..Face::default() });
            let die = self.game.register(Object::new(Kind::Emblem, die, player, Zone::Command));
            self.game.departed.push(die);
            let what = Triggering::Ability(Arc::new(planeswalking_ability()));
            self.game.pending.push(PendingTrigger { what, context: Context::new(die, player) });
        }
        let is_replaced = keyword_action == KeywordAction::RollBlank
            && self.propose_action(ProposedAction::of(keyword_action, player))?.is_none();
        let done = [KeywordAction::RollPlanarDie].into_iter().chain((!is_replaced).then_some(keyword_action));
        let events = done.map(|keyword_action| Event::did(keyword_action, player, None));
        self.announce([Event::did(KeywordAction::Roll, player, None).of_amount(0)].into_iter().chain(events))?;
        Ok(EffectOutcome::simply())
    }

    /// CR 311.7
    pub(super) fn cause_chaos(&mut self, player: PlayerId) -> Flow<EffectOutcome> {
        let plane = self.plane().map(|(_, plane)| plane);
        self.announce(plane.map(|_| Event::did(KeywordAction::Chaos, player, None)))?;
        Ok(EffectOutcome::to(plane))
    }

    /// CR 701.31
    pub(super) fn planeswalk(&mut self, player: PlayerId) -> Flow<EffectOutcome> {
        if !self.may_planeswalk(player) {
            return Ok(EffectOutcome::default());
        }
        match self.propose_action(ProposedAction::of(KeywordAction::Planeswalk, player))? {
            Some(_) => self.planeswalk_to(player, 1, true),
            None => Ok(EffectOutcome::simply()),
        }
    }

    /// To so many cards from the top of the planar deck, and perhaps `away` from all that are face up.
    pub(super) fn planeswalk_to(&mut self, player: PlayerId, count: usize, away: bool) -> Flow<EffectOutcome> {
        let Some((_, old)) = self.plane().filter(|_| self.may_planeswalk(player)) else {
            return Ok(EffectOutcome::default());
        };
        let (player, rolls) = (self.object(old).controller(), self.rolls());
        let left = if away { self.planes() } else { Vec::new() };
        self.announce(left.iter().map(|(_, old)| Event::did(KeywordAction::PlaneswalkAway, player, *old)))?;
        left.iter().for_each(|(_, old)| self.game.turn_down_supplement(*old));
        let reached: Vec<ObjectId> = (0..count).filter_map(|_| self.game.turn_up_plane(player)).collect();
        self.game.set_rolls(rolls);
        for new in reached.iter().copied() {
            let verb = if self.object(new).now.is(CardType::Plane) { " planeswalks to " } else { " encounters " };
            self.say(LogKind::Play, |line| line.player(player).text(verb).card(new));
        }
        self.announce(reached.iter().map(|new| Event::did(KeywordAction::Planeswalk, player, *new)))?;
        Ok(EffectOutcome { done: true, ..EffectOutcome::to(reached) })
    }

    /// CR 704.6f. Says whether anyone planeswalked.
    pub(super) fn keep_plane(&mut self) -> Flow<bool> {
        let Some((_, id)) = self.plane() else { return Ok(false) };
        let player = self.object(id).controller();
        if self.object(id).now.has(Keyword::Ascend) {
            self.happen(self.blessing_for(player))?;
        }
        let is_over = self.object(id).now.is(CardType::Phenomenon) && !self.awaits_trigger(id);
        Ok(is_over && self.planeswalk(player)?.done)
    }

    /// Before the objects of those who have lost leave the game (CR 901.6, 901.10).
    pub(super) fn hand_plane_on(&mut self) -> Flow {
        let leaving = self.planes().into_iter().find(|(owner, _)| !self.is_playing(*owner));
        let Some((owner, plane)) = leaving.or(self.plane()) else { return Ok(()) };
        let old = self.object(plane).controller();
        let heir = if self.is_playing(old) { old } else { self.player_after(old) };
        if heir != old {
            self.game.make_planar_controller(heir);
            // CR 901.10b
            for id in self.stack.clone() {
                if self.object(id).kind == Kind::Ability && self.object(id).face.types.is(CardType::Phenomenon) {
                    self.game.edit(id, |ability| {
                        ability.owner = heir;
                        ability.set_controller(heir);
                    });
                }
            }
        }
        let mut decks = self.supplements.face_down.iter().filter(|(_, card)| is_planar(&card.front));
        if self.is_playing(owner) {
            return Ok(());
        } else if !decks.any(|(owner, _)| self.is_playing(*owner)) {
            // The only planar deck is everyone's (CR 901.15b).
            self.game.supplements.hand_planes_to(heir, plane);
            return Ok(());
        }
        // CR 901.10a
        let ability = planeswalking_ability();
        let is_it =
            |id: &&ObjectId| self.object(**id).stacked.iter().any(|it| it.triggered.as_deref() == Some(&ability));
        self.happen(self.stack.iter().filter(is_it).map(|id| Proposal::Cease(*id)).collect::<Vec<_>>())?;
        // The plane has left the game, so nothing can replace going on to the next.
        self.planeswalk_to(heir, 1, true).map(drop)
    }
}
