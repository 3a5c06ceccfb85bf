//! Copying what a seat may know into a [`View`].

use std::sync::Arc;

use rummage_model::{Ability, AbilityKind, Body, CardType, FACE_DOWN, Face, ManaType, Zone, english};

use super::alike::{Texts, have_gained_the_same, will_do_the_same};
use super::{CommanderView, ObjectView, PlayerView, Seen, StackView, View};
use crate::effects::SPEED;
use crate::state::{Kind, Object, Stage};
use crate::{CommanderId, Entity, Item, ObjectId, PlayerId, Purpose, Shape};

/// The emblems that show one of their owner's tallies (CR 702.179, 701.54).
const TRACKERS: [(&str, &str); 2] = [("Speed", SPEED), ("The Ring", "temptations")];

impl Seen<'_> {
    pub fn view(self) -> View {
        let game = self.game;
        let commander = |(commander, id): (&crate::state::Commander, u8)| CommanderView {
            id: CommanderId(id),
            owner: commander.owner,
            face: commander.card.front.clone(),
            tax: commander.tax(),
        };
        let mut granted = Texts::new(granted_text, have_gained_the_same);
        let mut stacked = Texts::new(stack_text, will_do_the_same);
        let mut view = View {
            seat: self.seat,
            turn: game.turn.number,
            active: game.turn.active,
            sides: game.settings.sides,
            step: game.turn.step,
            priority: if let Stage::Priority { player, .. } = game.stage { Some(player) } else { None },
            extra_turns: game.extra_turns.iter().rev().copied().collect(),
            monarch: game.monarch.map(|(monarch, _)| monarch),
            initiative: game.initiative.map(|(holder, _)| holder),
            day: game.day,
            subgame: game.subgame,
            reversed: game.reversed,
            lethal_commander_damage: game.settings.commander_damage,
            players: game.seats().map(|player| self.player_view(player)).collect(),
            commanders: game.commanders.iter().zip(0..u8::MAX).map(commander).collect(),
            battlefield: game
                .battlefield
                .iter()
                .chain(&game.phased_out)
                .map(|id| self.object_view_with(game.object(*id), granted.of(game.object(*id))))
                .collect(),
            stack: game
                .stack
                .iter()
                .map(|id| self.stack_view(game.object(*id), stacked.of(game.object(*id))))
                .collect(),
            shown: Vec::new(),
            effects: Vec::new(),
            combat: self.combat_view(),
            outcome: game.outcome.clone(),
        };
        self.add_effects(&mut view);
        let mut in_view: std::collections::BTreeSet<ObjectId> = view.objects().map(|object| object.id).collect();
        let missing = self.named_by_prompt().into_iter().filter(|id| in_view.insert(*id));
        view.shown = missing.filter_map(|id| self.object(id)).map(|object| self.object_view(object.0)).collect();
        view
    }

    fn named_by_prompt(self) -> Vec<ObjectId> {
        let Some(prompt) = self.prompt else { return Vec::new() };
        let items: Vec<&Item> = match &prompt.shape {
            Shape::Pick(pick) => pick.candidates.iter().map(|candidate| &candidate.item).collect(),
            Shape::Order(items) => items.iter().collect(),
            _ => Vec::new(),
        };
        let listed = items.into_iter().flat_map(|item| match item {
            Item::Entity(Entity::Object(id)) | Item::Ability(id, _) => std::slice::from_ref(id),
            Item::Pile(cards) => cards,
            _ => &[],
        });
        let card = if let Purpose::CastNow { card, .. } = prompt.purpose { Some(card) } else { None };
        prompt.shown.iter().copied().chain(prompt.source).chain(card).chain(listed.copied()).collect()
    }

    fn player_view(self, id: PlayerId) -> PlayerView {
        let (game, player) = (self.game, self.game.player(id));
        let known = |zone| self.cards(zone, id).map(|card| self.object_view(card.0)).collect::<Vec<_>>();
        let library = game.top_cards(id, usize::MAX).map(|card| game.object(card)).enumerate();
        let mana = ManaType::ALL.map(|kind| (kind, player.pool.iter().filter(|mana| mana.kind == kind).count() as u32));
        let mut command = known(Zone::Command);
        command.retain(|object| ![game.monarch, game.initiative].contains(&Some((id, object.id))));
        PlayerView {
            id,
            name: player.name.to_string(),
            deck: String::new(),
            life: game.life(id),
            lost: player.lost,
            may_attack: game.turn_order().filter(|other| game.may_attack(id, *other)).collect(),
            out_of_range: player.out_of_range,
            counters: player.counters.iter().collect(),
            mana: mana.into_iter().filter(|(_, count)| *count > 0).collect(),
            commander_damage: player.commander_damage.clone(),
            hand_size: player.hand.len(),
            hand: known(Zone::Hand),
            library_size: player.library.len(),
            library: library
                .filter(|(_, card)| game.can_see(self.seat, card))
                .map(|(depth, card)| (depth, self.object_view(card)))
                .collect(),
            graveyard: known(Zone::Graveyard),
            sideboard: (player.sideboard.iter().map(|card| game.object(*card)))
                .filter(|card| game.can_see(self.seat, card))
                .map(|card| self.object_view(card))
                .collect(),
            exile: game
                .exile
                .iter()
                .map(|card| game.object(*card))
                .filter(|card| card.owner == id)
                .map(|card| self.exiled_view(card))
                .collect(),
            command,
            notes: (player.designations.iter().map(|name| super::wording::capitalized(name)))
                .chain((player.skipped_turns > 0).then(|| format!("Turns to skip: {}", player.skipped_turns)))
                .chain(player.skipped_steps.iter().map(|step| format!("Skips the next {}", step.name())))
                .collect(),
        }
    }

    /// A card that the seat can't see is a blank, with only what lies in the open.
    fn exiled_view(self, card: &Object) -> ObjectView {
        if self.game.can_see(self.seat, card) {
            return self.object_view(card);
        }
        let blank = Object::new(
            Kind::Card,
            Arc::new(Face { name: FACE_DOWN.into(), ..Face::default() }),
            card.owner,
            Zone::Exile,
        );
        let (counters, designations) = (card.counters.clone(), card.designations.clone());
        self.object_view(&Object { id: card.id, face_down: true, put_by: card.put_by, counters, designations, ..blank })
    }

    fn object_view(self, object: &Object) -> ObjectView {
        self.object_view_with(object, granted_text(object))
    }

    fn object_view_with(self, object: &Object, granted: Vec<String>) -> ObjectView {
        let (now, is_permanent) = (&object.now, object.zone == Zone::Battlefield);
        let other_face = object.card.as_ref().and_then(|card| match object.back_up {
            _ if object.under.is_some() => object.under.clone().filter(|_| self.game.can_see_face(self.seat, object)),
            true => Some(card.front.clone()),
            false => card.back.clone(),
        });
        let has_size = now.is(CardType::Creature) || (now.face.power.is_some() && object.kind != Kind::Ability);
        ObjectView {
            id: object.id,
            owner: object.owner,
            controller: object.controller(),
            face: now.face.clone(),
            other_face,
            face_down: object.face_down,
            phased_out: object.phased_out,
            back_up: object.back_up && object.under.is_none(),
            types: now.types.clone(),
            colors: now.colors,
            size: has_size.then(|| self.game.size_of(object)),
            keywords: now.keywords,
            granted,
            lost_all_abilities: now.lost_all_abilities && object.kind != Kind::Ability,
            counters: object.counters.iter().collect(),
            damage: object.damage,
            tapped: object.tapped,
            summoning_sick: is_permanent && object.is_summoning_sick(),
            token: object.kind == Kind::Token,
            emblem: object.kind == Kind::Emblem && !object.is_supplement(),
            commander: object.commander,
            assisted: object.is_assisted(),
            attached_to: object.attached_to,
            attacking: object.combat.attacking,
            blocking: object.combat.blocking.clone(),
            exiled_by: object
                .put_by
                .filter(|source| object.zone == Zone::Exile && self.game.object(*source).is_permanent()),
            labels: Vec::new(),
            known_to: self.opponents_who_know(object),
            notes: self.notes(object),
        }
    }

    fn opponents_who_know(self, card: &Object) -> Vec<PlayerId> {
        let game = self.game;
        if card.zone != Zone::Hand || self.seat != Some(card.owner) {
            return Vec::new();
        }
        let opponents = game.seats().filter(|other| game.is_playing(*other) && game.are_opponents(*other, card.owner));
        opponents.filter(|other| game.can_see(Some(*other), card)).collect()
    }

    fn notes(self, object: &Object) -> Vec<String> {
        let is_known = object.chosen.secret_of.is_none_or(|chooser| self.seat == Some(chooser));
        let chosen = if is_known { object.chosen } else { Default::default() };
        let mut notes: Vec<String> = chosen.words().iter().map(|word| format!("Chosen: {word}")).collect();
        let role = if object.now.is(CardType::Battle) { "Protector" } else { "Chosen" };
        notes.extend(chosen.player.map(|player| format!("{role}: {}", self.name(player))));
        let kept = object.kept_choice.iter().filter(|_| is_known).filter_map(|entity| match *entity {
            Entity::Player(player) => Some(self.name(player)),
            Entity::Object(id) => self.object(id).map(|it| it.face().name.as_str()),
        });
        notes.extend(kept.map(|name| format!("Chosen: {name}")));
        notes.extend(object.noted_players.iter().map(|(word, player)| format!("{}: {word}", self.name(*player))));
        notes.extend(object.paired.map(|partner| format!("Paired with {}", self.game.object(partner).name())));
        notes.extend(
            object.merged.iter().skip(1).filter(|_| !object.face_down).map(|part| format!("With {}", part.face.name)),
        );
        notes.extend(object.stickers.iter().map(|placed| match &placed.sticker {
            rummage_model::Sticker::Art => "Art sticker".to_owned(),
            rummage_model::Sticker::Ability { .. } => "Ability sticker".to_owned(),
            rummage_model::Sticker::Unread { text, .. } => format!("Sticker, by hand: {text}"),
            sticker => format!("Sticker: {}", english::sticker_text(sticker)),
        }));
        let owner = self.game.player(object.owner);
        let venture = owner.venture.as_ref().filter(|venture| venture.object == object.id);
        notes.extend(venture.and_then(|it| it.dungeon.rooms.get(it.room)).map(|room| format!("In {}", room.name)));
        let tracks = |(name, _): &&(&str, &str)| object.kind == Kind::Emblem && object.name() == *name;
        let level = TRACKERS.iter().find(tracks).map(|&(name, tally)| (name.into(), owner.tallies.get(tally.into())));
        notes.extend(
            object
                .tallies
                .0
                .iter()
                .chain(&level)
                .map(|(name, number)| format!("{}: {number}", super::wording::capitalized(name))),
        );
        notes.extend(object.designations.iter().map(|name| super::wording::capitalized(name)));
        let flags = [
            (object.skips_untap, "Doesn't untap in its next untap step"),
            (object.exerted_by.is_some(), "Exerted"),
            (object.combat.band.is_some(), "In a band"),
            (object.phased_out, "Phased out"),
            (object.regeneration_shields > 0, "Will regenerate"),
            (object.on_adventure.is_some(), "On an adventure"),
            (object.kind == Kind::Copy, "Copy"),
        ];
        notes.extend(flags.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()));
        notes
    }

    fn stack_view(self, object: &Object, text: String) -> StackView {
        let stacked = object.stacked.clone().unwrap_or_default();
        StackView {
            object: self.object_view(object),
            source: (!object.is_spell()).then_some(stacked.context.source),
            text,
            targets: stacked.targets().collect(),
            x: stacked.context.x,
        }
    }
}

fn granted_text(object: &Object) -> Vec<String> {
    let granted = object.now.granted.iter().map(|ability| english::ability(ability, &object.now.face));
    granted.filter(|text| !text.is_empty()).collect()
}

fn stack_text(object: &Object) -> String {
    let stacked = object.stacked.clone().unwrap_or_default();
    let face = &object.now.face;
    let mut lines: Vec<String> = match stacked.triggered.as_ref().filter(|it| matches!(it.body, Body::Plain(_))) {
        // Its words lean on its trigger: "it", "that player".
        Some(ability) => vec![english::ability(&AbilityKind::Triggered(ability.clone()).into(), face)],
        None => stacked.parts.iter().map(|part| english::clause(&part.clause, face)).collect(),
    };
    // With no mode chosen and nothing spliced, a spell's card says it best.
    let is_all_it_does = |ability: &Ability| match (&ability.kind, &stacked.parts[..]) {
        (AbilityKind::Spell(Body::Plain(clause)), [part]) => *clause == part.clause,
        _ => false,
    };
    match &face.oracle_text {
        Some(text) if object.is_spell() && face.abilities.iter().any(is_all_it_does) => lines = vec![text.clone()],
        _ => lines.extend(stacked.by_hand.clone()),
    }
    let only_enters = object.is_spell() && face.types.is_permanent();
    lines.retain(|line| !line.is_empty() && !only_enters);
    lines.join("\n")
}
