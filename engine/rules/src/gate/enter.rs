//! Entering the battlefield. The permanent is registered first, so that replacement effects see it as it would be
//! there (CR 614.12) and can change it.

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Card, CardType, CounterKind, Effect, Face, Form, Group, Keyword, Layout, NamedChoice, Rule,
    Stat, Step, Trigger, Zone,
};

use super::{Batch, Cause, Entering, Proposal, moves};
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Counters, Event, Kind, Object, Scope};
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
        if self.resolving == Some(from) {
            // CR 400.7d
            (permanent.cast, permanent.chosen) = (old.cast.clone(), old.chosen);
            if old.kind == Kind::Copy && old.under.is_none() && !matches!(entering.form, Form::Prototype { .. }) {
                permanent.set_face(old.face.clone());
            }
        }
        if entering.flipped {
            permanent.flip();
        }
        let two_faced = matches!(permanent.layout(), Layout::Transform | Layout::ModalDoubleFaced);
        let mut can_enter = two_faced || !entering.back_up;
        if permanent.is_room() && entering.form == Form::AsPrinted {
            // CR 709.5d
            let was_cast = self.resolving == Some(from);
            permanent.set_doors([was_cast && !old.back_up, was_cast && old.back_up]);
            can_enter = true;
        } else if entering.back_up || (two_faced && permanent.now.has(Keyword::Daybound) && self.day == Some(false)) {
            // CR 702.145b
            permanent.show_face(true);
        }
        if let Some((parts, face)) = entering.melded.clone() {
            permanent.commander = parts.iter().find_map(|part| part.commander);
            permanent.merged = parts;
            permanent.set_face(face);
        }
        permanent.manifested = entering.manifested;
        permanent.take_form(&entering.form);
        // CR 400.4a, 712.14a, 800.4b
        can_enter &=
            permanent.now.types.is_permanent() && old.zone != Zone::Battlefield && self.is_playing(entering.controller);
        if can_enter && !self.is_ruled(old, subject!(Rule::CantEnter)) {
            self.propose_entering(Some(from), permanent, entering, cause, batch)?;
        }
        Ok(())
    }

    pub(super) fn prepare_token(
        &mut self,
        face: Arc<Face>,
        card: Option<Arc<Card>>,
        entering: Entering,
        batch: &mut Batch,
    ) -> Flow {
        // CR 111.5
        if !face.types.is_permanent() {
            return Ok(());
        }
        let mut token = Object {
            card,
            back_up: entering.back_up,
            ..Object::new(Kind::Token, face, entering.controller, Zone::Battlefield)
        };
        // CR 709.5d
        if token.is_room() {
            token.set_doors([false; 2]);
        }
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
        permanent.put_by = entering.by;
        permanent.putter = Some(entering.putter.unwrap_or(entering.controller));
        permanent.arrived = self.turn.number;
        entering.counters.iter().for_each(|(kind, count)| permanent.counters.add(*kind, *count, 0));
        permanent.preview_stickers();
        entering.changes.iter().for_each(|change| change.apply(&mut permanent.now));
        // CR 400.7a, 614.12: what changed the spell already holds as it enters.
        for continuous_effect in self.continuous_effects.iter().filter(|_| from.is_some() && from == self.resolving) {
            if let crate::state::ContinuousEffectKind::Modify(objects, changes) = &continuous_effect.effect
                && from.is_some_and(|spell| objects.contains(&spell))
            {
                changes.iter().for_each(|change| change.apply(&mut permanent.now));
            }
        }
        let permanent = self.game.register(permanent);
        self.game.departed.push(permanent);
        self.game.preview_entering(permanent);
        batch.entries.extend(entering.as_it_enters.map(|entry| (permanent, entry)));
        let hosts: Vec<Entity> =
            entering.hosts.into_iter().filter(|host| self.can_attach(self.object(permanent), *host)).collect();
        if !hosts.is_empty() {
            let asking = Asking::new(entering.controller, permanent, Purpose::Select(Verb::AttachTo, None));
            let place = self.ask_which(asking, hosts.iter().copied().map(Item::Entity))?;
            self.game.edit(permanent, |it| it.attached_to = hosts.get(place).copied());
        }
        let attacks =
            self.object(permanent).is_creature() && self.is_active(entering.controller) && self.turn.step.is_combat();
        if let Some(defenders) = entering.attacking.filter(|_| attacks) {
            self.join_the_attack(permanent, defenders, self.object(permanent).controller())?;
        }
        self.join_the_block(permanent, entering.blocking)?;
        batch.propose_first(Proposal::Enter { from, permanent, changes: entering.changes, cause }, Vec::new());
        Ok(())
    }

    /// CR 508.4
    pub(crate) fn join_the_attack(
        &mut self,
        creature: ObjectId,
        defenders: Vec<Entity>,
        chooser: crate::PlayerId,
    ) -> Flow {
        let asking = Asking::new(chooser, creature, Purpose::Select(Verb::Attack, None));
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
        if let Some(entry) = batch.entries.remove(&id) {
            let (effect, context) = &*entry;
            self.run(effect, &mut context.clone().about(id))?;
        }
        if !self.find_host(id)? {
            return Ok(());
        }
        if self.object(id).now.is(CardType::Battle) {
            self.choose_protector(id)?;
        }
        let lore = self.first_chapter(id)?;
        let permanent = self.object(id);
        let (by, mut counters) = (permanent.controller(), permanent.counters.clone());
        let printed = |stat: Option<Stat>| match stat {
            Some(Stat::X) => permanent.cast.as_ref().map_or(0, |cast| cast.x),
            other => other.map_or(0, |stat| stat.base().max(0).unsigned_abs()),
        };
        // CR 306.5b, 310.4b, 714.3a
        if permanent.now.is(CardType::Planeswalker) {
            counters.add(CounterKind::Loyalty, printed(permanent.now.face.loyalty), 0);
            // CR 702.150a
            let by_life = permanent
                .cast
                .as_ref()
                .filter(|_| permanent.now.has(Keyword::Compleated))
                .map_or(0, |cast| cast.by_life);
            counters.remove(CounterKind::Loyalty, 2 * by_life);
        }
        if permanent.now.is(CardType::Battle) {
            counters.add(CounterKind::Defense, printed(permanent.now.face.defense), 0);
        }
        counters.add(CounterKind::Lore, lore, 0);
        self.game.edit(id, |permanent| permanent.counters = Default::default());
        self.game.edit(id, |permanent| permanent.putter = permanent.putter.filter(|putter| *putter != by));
        batch.settled.push(proposal);
        for (kind, count) in counters.iter() {
            batch.propose(Proposal::counters(id, kind, count, by));
        }
        Ok(())
    }

    /// The lore counters that it enters with (CR 714.3a, 702.155b).
    fn first_chapter(&mut self, id: ObjectId) -> Flow<u32> {
        let it = self.object(id);
        if !it.now.has(Keyword::ReadAhead) {
            return Ok(u32::from(it.now.types.has_subtype("Saga") && !it.now.lost_all_abilities));
        }
        let last = self.final_chapter(it).unwrap_or(1);
        self.ask_number(Asking::new(it.controller(), id, Purpose::Chapter), 1, last)
    }

    /// CR 310.9a
    pub fn choose_protector(&mut self, battle: ObjectId) -> Flow {
        let (player, options) = (self.object(battle).controller(), self.possible_protectors(self.object(battle)));
        let asking = Asking::new(player, battle, Purpose::Name(NamedChoice::Player(Group::Opponents)));
        let place = self.ask_which(asking, options.iter().map(|it| Item::Entity((*it).into())))?;
        self.game.edit(battle, |battle| battle.chosen.player = options.get(place).copied());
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
    pub(crate) fn possible_protectors(&self, battle: &Object) -> Vec<crate::PlayerId> {
        let is_siege = battle.now.types.has_subtype("Siege");
        let fits = |player| {
            if is_siege { self.are_opponents(player, battle.controller()) } else { player == battle.controller() }
        };
        self.turn_order().filter(|player| fits(*player) && self.is_in_range(battle.controller(), *player)).collect()
    }

    /// CR 707.9e. `effect` has just made the permanent a copy, and `before` are the counters that it had until then.
    pub(super) fn keep_exceptions_of_latest_copy(
        &mut self,
        id: ObjectId,
        effect: &Effect,
        before: &Counters,
        batch: &mut Batch,
    ) {
        let has_more =
            |it: &Effect| matches!(it, Effect::Sequence(parts) if parts.iter().rev().skip(1).any(is_copying));
        let now = self.object(id).counters.iter().filter(|_| effect.any(&has_more));
        let added = now.map(|(kind, count)| (kind, count.saturating_sub(before.count(kind)))).collect();
        for (kind, count) in batch.counters_of_copies.insert(id, added).unwrap_or_default() {
            self.edit(id, |permanent| permanent.counters.remove(kind, count));
        }
    }

    /// CR 614.12
    pub(crate) fn preview_entering(&mut self, id: ObjectId) {
        let mut permanent = self.object(id).clone();
        self.preview(&mut permanent);
        self.edit(id, |it| it.now = permanent.now);
    }

    /// CR 301.5, 301.6, 303.4, 702.16c-d
    pub(crate) fn can_attach(&self, attachment: &Object, host: Entity) -> bool {
        self.is_present(host) && self.could_attach(attachment, host)
    }

    /// The same, of a host that may have gone and is read as it last was (CR 608.2h).
    pub(crate) fn could_attach(&self, attachment: &Object, host: Entity) -> bool {
        let permanent = host.object().map(|id| self.object(id));
        let in_play = permanent.is_none_or(|it| it.zone == Zone::Battlefield);
        let protected = host == attachment.id.into()
            || self.is_barred(host, |forbidden, scope| {
                matches!(forbidden, rummage_model::Forbidden::HaveAttached(it) if self.describes(it, attachment, scope.receiving(host)))
            })
            || (in_play
                && self.has_protection_from(self.object_or_player(host), attachment)
                && !self.is_spared_by_protection(attachment, host));
        // CR 702.6e
        let equips_planeswalker = || {
            let resolving = self.resolving.and_then(|id| self.object(id).stacked.as_ref()?.activated.as_ref());
            resolving.and_then(|ability| ability.shorthand).is_some_and(|said| said.starts_with("Equip planeswalker"))
        };
        let is = |card_type| permanent.is_some_and(|it| it.is_permanent() && it.now.is(card_type));
        let types = &attachment.now.types;
        let suits = if attachment.now.is_aura() {
            attachment.now.enchants().all(|group| self.includes(group, host, Scope::of(attachment)))
        } else {
            (types.has_subtype("Equipment")
                && (is(CardType::Creature) || (is(CardType::Planeswalker) && equips_planeswalker())))
                || (types.has_subtype("Fortification") && is(CardType::Land))
        };
        // An unread line may well allow a creature to be attached.
        let by_hand = attachment.is_creature() && !attachment.now.face.unread.is_empty();
        // CR 301.5c
        let reconfigures = attachment.now.abilities().any(Ability::lets_creature_equip);
        // CR 801.8-9
        let is_there = self.reaches(Scope::of(attachment), self.object_or_player(host));
        is_there && !protected && (by_hand || (suits && (reconfigures || !attachment.is_creature())))
    }

    /// CR 714.2d. `None` for what has no chapters, or has some that are unread.
    pub(crate) fn final_chapter(&self, saga: &Object) -> Option<u32> {
        let chapters = saga.now.abilities().filter_map(|ability| match &ability.kind {
            AbilityKind::Triggered(triggered) => last_chapter(&triggered.trigger),
            _ => None,
        });
        chapters.max().filter(|_| saga.now.face.unread.is_empty())
    }
}

pub(super) fn is_copying(effect: &Effect) -> bool {
    matches!(effect, Effect::EnterAsCopy { .. })
}

/// The highest chapter that an ability is for.
pub(crate) fn last_chapter(trigger: &Trigger) -> Option<u32> {
    match trigger {
        Trigger::Chapter(number) => Some(u32::from(*number)),
        Trigger::Any(triggers) => triggers.iter().filter_map(last_chapter).max(),
        _ => None,
    }
}
