//! Opening and visiting Attractions (CR 701.51, 701.52, 717).

use rummage_model::{Amount, Face, KeywordAction, OPEN, VISIT, Zone};

use crate::gate::{Entering, Proposal, To};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Event};
use crate::{Game, LogKind, ObjectId, PlayerId, Purpose};

const SIDES: u8 = 6;

impl Game {
    fn attractions_of(&self, player: PlayerId) -> impl Iterator<Item = ObjectId> {
        self.permanents_of(player).filter(|it| it.now.types.has_subtype("Attraction")).map(|it| it.id)
    }

    pub(crate) fn can_open_attraction(&self, player: PlayerId) -> bool {
        self.supplements.face_down.iter().any(|(owner, card)| *owner == player && card.front.is_attraction())
    }
}

impl Referee<'_> {
    /// A card becomes an object as it is turned face up. One that can't enter stays in the junkyard.
    pub(super) fn open_attractions(&mut self, amount: &Amount, cx: &Context) -> Flow<EffectOutcome> {
        let (player, mut opened) = (cx.chooser(), Vec::new());
        for _ in 0..self.quantity(amount, cx.scope()) {
            let Some(card) = self.game.supplements.take_top(player, Face::is_attraction) else { break };
            let card = self.game.add_card(card, player, Zone::Command, false);
            self.game.refresh();
            self.say(LogKind::Play, |line| line.player(player).text(" opens ").card(card));
            self.happen([Proposal::moving(card, To::Battlefield(Entering::under(player)))])?;
            let entered = self.object(card).became.filter(|id| self.object(*id).zone == Zone::Battlefield);
            self.announce(entered.map(|id| Event::did(KeywordAction::Named(OPEN.into()), player, id)))?;
            opened.extend(entered);
        }
        Ok(EffectOutcome::to(opened))
    }

    /// The turn-based action of CR 717.4.
    pub(crate) fn visit_attractions(&mut self, player: PlayerId) -> Flow {
        let Some(first) = self.attractions_of(player).next() else { return Ok(()) };
        self.roll_to_visit(&mut Context::new(first, player)).map(drop)
    }

    pub(super) fn roll_to_visit(&mut self, cx: &mut Context) -> Flow<EffectOutcome> {
        let player = cx.chooser();
        self.say(LogKind::Plain, |line| line.player(player).text(" rolls to visit their Attractions"));
        let roll = self.roll_dice(&Amount::ONE, SIDES, cx)?;
        if !roll.done {
            return Ok(roll);
        }
        let mut events = vec![Event::did(KeywordAction::RollToVisit, player, None).of_amount(roll.amount)];
        for id in self.attractions_of(player).collect::<Vec<_>>() {
            if self.is_lit(id, roll.amount, player)? {
                self.say(LogKind::Plain, |line| line.player(player).text(" visits ").card(id));
                events.push(Event::did(KeywordAction::Named(VISIT.into()), player, id));
            }
        }
        self.announce(events)?;
        Ok(roll)
    }

    /// Where the card data does not tell, the player reads it off the card.
    fn is_lit(&mut self, id: ObjectId, result: i32, player: PlayerId) -> Flow<bool> {
        let face = self.object(id).now.face.clone();
        match face.lights() {
            Some(numbers) => Ok(numbers.iter().any(|lit| i32::from(*lit) == result)),
            None if face.is_attraction() && (1..=i32::from(SIDES)).contains(&result) => {
                self.ask_yes_no(Asking::new(player, id, Purpose::LitUp(result)), result == i32::from(SIDES))
            }
            None => Ok(false),
        }
    }
}
