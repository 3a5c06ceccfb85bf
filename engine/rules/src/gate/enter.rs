//! Entering the battlefield. The permanent is registered first, so that replacement effects see it as it would be
//! there (CR 614.12) and can change it.

use std::sync::Arc;

use rummage_model::{AbilityKind, CardType, CounterKind, Face, Layout, Stat, Step, Trigger, Zone};

use super::{Batch, Cause, Entering, Proposal, moves};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Event, Kind, Object, Scope};
use crate::{Entity, Game, Item, ObjectId, Purpose, Verb};

impl Referee<'_> {
    pub(super) fn prepare_move_to_battlefield(
        &mut self,
        from: ObjectId,
        entering: Entering,
        cause: Cause,
        batch: &mut Batch,
    ) -> Flow {
        let old = self.object(from);
        let mut permanent = old.successor(Zone::Battlefield);
        if old.kind == Kind::Copy {
            // CR 608.3f: a copy of a permanent spell becomes a token.
            permanent.kind = Kind::Token;
        }
        let two_faced = matches!(permanent.layout(), Layout::Transform | Layout::ModalDoubleFaced);
        if entering.back_up {
            permanent.show_face(true);
        }
        // CR 400.4a, 712.14a, 800.4b
        let can_enter = permanent.now.types.is_permanent() && (two_faced || !entering.back_up);
        if can_enter && old.zone != Zone::Battlefield && self.is_playing(entering.controller) {
            self.propose_entering(Some(from), permanent, entering, cause, batch)?;
        }
        Ok(())
    }

    pub(super) fn prepare_token(&mut self, face: Arc<Face>, entering: Entering, batch: &mut Batch) -> Flow {
        // CR 111.5
        if !face.types.is_permanent() {
            return Ok(());
        }
        let token = Object::new(Kind::Token, face, entering.controller, Zone::Battlefield);
        self.propose_entering(None, token, entering, Cause::Creation, batch)
    }

    fn propose_entering(
        &mut self,
        from: Option<ObjectId>,
        mut permanent: Object,
        entering: Entering,
        cause: Cause,
        batch: &mut Batch,
    ) -> Flow {
        permanent.set_controller(entering.controller);
        permanent.tapped = entering.tapped;
        permanent.attached_to = entering.attached_to;
        permanent.cast = entering.cast;
        entering.counters.iter().for_each(|(kind, count)| permanent.counters.add(*kind, *count, 0));
        entering.changes.iter().for_each(|change| change.apply(&mut permanent.now));
        let attacks = entering.attacking && permanent.is_creature() && self.is_active(entering.controller);
        let permanent = self.game.register(permanent);
        self.game.departed.push(permanent);
        if attacks && self.turn.step.is_combat() {
            self.join_the_attack(permanent)?;
        }
        batch.proposed.push_front((Proposal::Enter { from, permanent, changes: entering.changes, cause }, Vec::new()));
        Ok(())
    }

    /// CR 508.4
    fn join_the_attack(&mut self, creature: ObjectId) -> Flow {
        let player = self.object(creature).controller();
        let defenders = self.defenders_against(player);
        let asking = Asking::new(player, creature, Purpose::Select(Verb::Attack, None));
        let place = self.ask_which(asking, defenders.iter().copied().map(Item::Entity))?;
        if let Some(defender) = defenders.get(place) {
            self.game.set_attacking(creature, *defender);
            let blocked = (self.turn.step >= Step::DeclareBlockers).then_some(false);
            self.game.edit(creature, |creature| creature.combat.blocked = blocked);
        }
        Ok(())
    }

    /// Once its replacement effects are done: what it enters attached to, and with which counters.
    pub(super) fn settle_entering(&mut self, proposal: Proposal, batch: &mut Batch) -> Flow {
        let Proposal::Enter { permanent: id, .. } = proposal else { return Ok(()) };
        if !self.find_host(id)? {
            return Ok(());
        }
        let permanent = self.object(id);
        let (by, mut counters) = (permanent.controller(), permanent.counters.clone());
        let printed = |stat: Option<Stat>| match stat {
            Some(Stat::X) => permanent.cast.as_ref().map_or(0, |cast| cast.x),
            other => other.map_or(0, |stat| stat.base().max(0).unsigned_abs()),
        };
        // CR 306.5b, 310.4b, 714.3a
        if permanent.now.is(CardType::Planeswalker) {
            counters.add(CounterKind::Loyalty, printed(permanent.now.face.loyalty), 0);
        }
        if permanent.now.is(CardType::Battle) {
            counters.add(CounterKind::Defense, printed(permanent.now.face.defense), 0);
        }
        counters.add(CounterKind::Lore, u32::from(permanent.now.types.has_subtype("Saga")), 0);
        self.game.edit(id, |permanent| permanent.counters = Default::default());
        batch.settled.push(proposal);
        for (kind, count) in counters.iter() {
            batch.propose(Proposal::Counters { on: id.into(), kind, count, by });
        }
        Ok(())
    }

    /// An Aura needs something to enchant, or it stays where it is (CR 303.4f, 303.4g, 303.4i).
    fn find_host(&mut self, id: ObjectId) -> Flow<bool> {
        let permanent = self.object(id);
        let (is_aura, player) = (permanent.now.is_aura(), permanent.controller());
        if let Some(host) = permanent.attached_to {
            let legal = self.can_attach(permanent, host);
            self.game.edit(id, |permanent| permanent.attached_to = legal.then_some(host));
            return Ok(legal || !is_aura);
        }
        let Some(enchants) = permanent.now.enchants().next().filter(|_| is_aura) else { return Ok(true) };
        let mut hosts = self.reachable(enchants, Scope::of(permanent));
        hosts.retain(|host| self.can_attach(permanent, *host));
        let asking = Asking::new(player, id, Purpose::Select(Verb::AttachTo, None));
        let host = hosts.get(self.ask_which(asking, hosts.iter().copied().map(Item::Entity))?).copied();
        self.game.edit(id, |permanent| permanent.attached_to = host);
        Ok(host.is_some())
    }

    /// An assisted creature whose size is in an unread line would die at once, so its controller sets it up first.
    pub(super) fn set_up_assisted(&mut self, events: &[Event]) -> Flow {
        for (_, _, id) in moves(events) {
            let it = self.object(id);
            if it.is_permanent() && it.is_creature() && it.now.toughness <= 0 && !it.now.face.unread.is_empty() {
                let lines: Vec<&str> = it.now.face.unread.iter().map(|line| line.text.as_str()).collect();
                self.resolve_by_hand(it.controller(), id, lines.join("\n"))?;
            }
        }
        Ok(())
    }
}

impl Game {
    /// CR 301.5, 301.6, 303.4, 702.16c-d
    pub(crate) fn can_attach(&self, attachment: &Object, host: Entity) -> bool {
        let permanent = host.object().map(|id| self.object(id));
        let protected = permanent.is_some_and(|it| it.id == attachment.id || self.has_protection_from(it, attachment));
        let is = |card_type| permanent.is_some_and(|it| it.is_permanent() && it.now.is(card_type));
        let types = &attachment.now.types;
        let suits = if attachment.now.is_aura() {
            attachment.now.enchants().all(|group| self.includes(group, host, Scope::of(attachment)))
        } else {
            (types.has_subtype("Equipment") && is(CardType::Creature))
                || (types.has_subtype("Fortification") && is(CardType::Land))
        };
        // An unread line may well allow a creature to be attached: reconfigure, bestow.
        let by_hand = attachment.is_creature() && !attachment.now.face.unread.is_empty();
        self.is_present(host) && !protected && (by_hand || (suits && !attachment.is_creature()))
    }

    /// CR 714.2d. `None` for what has no chapters, or has some that are unread.
    pub(crate) fn final_chapter(&self, saga: &Object) -> Option<u32> {
        fn last(trigger: &Trigger) -> Option<u32> {
            match trigger {
                Trigger::Chapter(number) => Some(u32::from(*number)),
                Trigger::Any(triggers) => triggers.iter().filter_map(last).max(),
                _ => None,
            }
        }
        let chapters = saga.now.abilities().filter_map(|ability| match &ability.kind {
            AbilityKind::Triggered(triggered) => last(&triggered.trigger),
            _ => None,
        });
        chapters.max().filter(|_| saga.now.face.unread.is_empty())
    }
}
