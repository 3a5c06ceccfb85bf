//! Going through the top of a planar deck (CR 901.4).

use std::sync::Arc;

use rand::seq::SliceRandom;
use rummage_model::{
    AbilityKind, Card, CardType, Effect, Group, KeywordAction, PlanarCards, PlanarSorting, Trigger, Zone,
};

use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Kind, Object, PendingTrigger, RandomStream, Triggering, is_planar};
use crate::{Game, Item, LogKind, PlayerId, Purpose};

fn is_plane(card: &Arc<Card>) -> bool {
    card.front.types.is(CardType::Plane)
}

fn by_name(card: &Arc<Card>) -> Item {
    Item::Word(card.name)
}

/// CR 311.7
fn is_chaos(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Any(triggers) => triggers.iter().any(is_chaos),
        _ => matches!(trigger, Trigger::Does { keyword_action: KeywordAction::Chaos, .. }),
    }
}

impl Game {
    /// A player with no planar deck uses the next one round the table (CR 901.15c).
    pub(super) fn planar_deck_of(&self, player: PlayerId) -> Option<PlayerId> {
        let decks = &self.supplements.face_down;
        self.seats_from(player).find(|seat| decks.iter().any(|(owner, card)| owner == seat && is_planar(&card.front)))
    }

    fn take_planar_cards(&mut self, owner: PlayerId, which: PlanarCards) -> Vec<Arc<Card>> {
        let mut cards: Vec<Arc<Card>> = Vec::new();
        loop {
            let wants_more = match which {
                PlanarCards::Top(count) => cards.len() < usize::from(count),
                PlanarCards::UntilPlanes(count) => cards.iter().filter(|it| is_plane(it)).count() < usize::from(count),
            };
            match wants_more.then(|| self.supplements.take_top(owner, is_planar)).flatten() {
                Some(card) => cards.push(card),
                None => return cards,
            }
        }
    }

    /// Triggers the chaos abilities of a card that stays in its planar deck.
    fn trigger_chaos_of(&mut self, card: &Arc<Card>, player: PlayerId) {
        let source = self.register(Object::new(Kind::Emblem, card.front.clone(), player, Zone::Command));
        self.departed.push(source);
        for ability in &card.front.abilities {
            if let AbilityKind::Triggered(triggered) = &ability.kind
                && is_chaos(&triggered.trigger)
            {
                let what = Triggering::Ability(triggered.clone());
                self.pending.push(PendingTrigger { what, context: Context::new(source, player) });
            }
        }
        let unread = card.front.unread.iter().filter(|line| line.reminder.as_ref().is_some_and(is_chaos));
        for line in unread {
            let what = Triggering::Reminder(line.text.clone());
            self.pending.push(PendingTrigger { what, context: Context::new(source, player) });
        }
        self.needs_state_based_check = true;
    }
}

impl Referee<'_> {
    pub(super) fn sort_planes(
        &mut self,
        which: PlanarCards,
        sorting: PlanarSorting,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        let player = cx.you;
        let Some(owner) = self.planar_deck_of(player) else { return Ok(EffectOutcome::default()) };
        let (mut rest, mut on_top) = (self.game.take_planar_cards(owner, which), Vec::new());
        if sorting != PlanarSorting::OneOnTop {
            let names = rest.iter().map(|card| card.name.as_str()).collect::<Vec<_>>().join(", ");
            self.say(LogKind::Plain, |line| line.player(player).text(format!(" reveals {names}")));
        }
        let asking = |purpose| Asking::new(player, cx.source, purpose);
        let mut destinations = Vec::new();
        match sorting {
            PlanarSorting::OneOnTop | PlanarSorting::PlaneOnTop => {
                let fits = |place: &usize| sorting == PlanarSorting::OneOnTop || is_plane(&rest[*place]);
                let places: Vec<usize> = (0..rest.len()).filter(fits).collect();
                let items = places.iter().map(|place| by_name(&rest[*place]));
                let which = self.ask_which(asking(Purpose::NextPlane), items)?;
                on_top.extend(places.get(which).map(|place| rest.remove(*place)));
            }
            PlanarSorting::MayBottom => {
                let names = rest.iter().map(|card| card.name.as_str()).collect::<Vec<_>>().join(" and ");
                let words = format!("put {names} on the bottom of your planar deck");
                let offer = Effect::Keyword(words, Box::new(Effect::Bind(Group::You)));
                if !self.ask_yes_no(asking(Purpose::May(Box::new(offer))), false)? {
                    on_top = std::mem::take(&mut rest);
                }
            }
            PlanarSorting::Chaos => rest.iter().for_each(|card| self.game.trigger_chaos_of(card, player)),
            PlanarSorting::Planeswalk { .. } => (destinations, rest) = rest.into_iter().partition(is_plane),
        }
        if let PlanarSorting::Planeswalk { away } = sorting
            && !destinations.is_empty()
        {
            let count = destinations.len();
            self.game.supplements.face_down.splice(0..0, destinations.into_iter().map(|card| (owner, card)));
            self.planeswalk_to(player, count, away)?;
        }
        if sorting == PlanarSorting::PlaneOnTop {
            rest.shuffle(self.game.chance.stream(player, RandomStream::Roll));
        } else {
            rest = self.ask_order(asking(Purpose::LibraryOrder), rest, by_name)?;
        }
        let deck = &mut self.game.supplements.face_down;
        deck.splice(0..0, on_top.into_iter().map(|card| (owner, card)));
        deck.extend(rest.into_iter().map(|card| (owner, card)));
        Ok(EffectOutcome::simply())
    }
}
