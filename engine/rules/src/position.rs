//! A game as a turn begins, told as a player would see it on the table. A damaged save falls back on this.
//! Emblems, dungeons, the initiative and the effects of resolved spells are left out.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rummage_model::{Card, CounterKind, Face, Layout, Step, Word, Zone};
use serde::{Deserialize, Serialize};

use crate::state::{Chosen, Commander, Component, Counters, Kind, Object, Stage, Tallies};
use crate::{CommanderId, Entity, Game, Loss, ObjectId, PlayerId, PlayerSet, Seed, Settings};

/// Cards are places in a list that comes with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Position {
    /// 0 before the opening hands.
    turn: u32,
    active: PlayerId,
    in_order: PlayerId,
    extra_turns: Vec<PlayerId>,
    monarch: Option<PlayerId>,
    day: Option<bool>,
    reversed: bool,
    players: Vec<PlayerPosition>,
    /// Each with its owner, and the times that it was cast.
    commanders: Vec<(usize, PlayerId, u32)>,
    /// Each zone from its bottom.
    objects: Vec<ObjectPosition>,
    /// The planar and scheme decks, each from its top, and each card with its owner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    face_down: Vec<(PlayerId, usize)>,
    /// The plane and the schemes, each with the owner of its deck.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    face_up: Vec<(PlayerId, ObjectPosition)>,
    /// The sticker sheets that are in use, each with its owner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sheets: Vec<(PlayerId, usize)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct PlayerPosition {
    name: Word,
    life: i32,
    lost: Option<Loss>,
    counters: Vec<(String, u32)>,
    designations: Vec<Word>,
    commander_damage: Vec<(CommanderId, i32)>,
    tallies: Vec<(Word, i32)>,
    turns: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ObjectPosition {
    id: ObjectId,
    zone: Zone,
    owner: PlayerId,
    controller: PlayerId,
    token: bool,
    card: Option<usize>,
    /// A card whose front it shows in place of its own face.
    face: Option<usize>,
    commander: Option<CommanderId>,
    back_up: bool,
    face_down: bool,
    tapped: bool,
    counters: Vec<(String, u32)>,
    attached_to: Option<Entity>,
    chosen: Chosen,
    designations: Vec<Word>,
    tallies: Vec<(Word, i32)>,
    known_to: PlayerSet,
    manifested: bool,
    bestowed: bool,
    unlocked: [bool; 2],
    /// The cards and tokens of a merged or melded permanent, the top one first.
    merged: Vec<(usize, bool, Option<CommanderId>)>,
    /// Each by its place among its owner's, and with how many words of the name stand before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stickers: Vec<(usize, usize)>,
}

#[derive(Default)]
struct CardList {
    cards: Vec<Arc<Card>>,
    by_name: HashMap<Word, Vec<usize>>,
}

impl CardList {
    fn place_of(&mut self, card: &Arc<Card>) -> usize {
        let namesakes = self.by_name.entry(card.name).or_default();
        namesakes.iter().copied().find(|place| self.cards[*place] == *card).unwrap_or_else(|| {
            namesakes.push(self.cards.len());
            self.cards.push(card.clone());
            self.cards.len() - 1
        })
    }

    fn place_of_face(&mut self, face: &Arc<Face>) -> usize {
        let (name, identity) = (face.name, face.colors);
        self.place_of(&Arc::new(Card {
            name,
            front: face.clone(),
            back: None,
            layout: Layout::Normal,
            identity,
            overridden: false,
        }))
    }
}

fn by_name(counters: &Counters) -> Vec<(String, u32)> {
    counters.iter().map(|(kind, count)| (kind.to_string(), count)).collect()
}

fn counters(named: &[(String, u32)]) -> Counters {
    let mut counters = Counters::default();
    named.iter().for_each(|(name, count)| counters.add(CounterKind::named(name), *count, 0));
    counters
}

impl ObjectPosition {
    fn of(object: &Object, cards: &mut CardList) -> ObjectPosition {
        let is_own =
            |card: &Arc<Card>| card.name == object.face.name || card.faces().any(|it| it.name == object.face.name);
        ObjectPosition {
            id: object.id,
            zone: object.zone,
            owner: object.owner,
            controller: object.base_controller,
            token: object.kind == Kind::Token,
            card: object.card.as_ref().map(|card| cards.place_of(card)),
            face: (!object.card.as_ref().is_some_and(is_own)).then(|| cards.place_of_face(&object.face)),
            commander: object.commander,
            back_up: object.back_up,
            face_down: object.face_down,
            tapped: object.tapped,
            counters: by_name(&object.counters),
            attached_to: object.attached_to,
            chosen: object.chosen,
            designations: object.designations.clone(),
            tallies: object.tallies.0.clone(),
            known_to: object.known_to,
            manifested: object.manifested,
            bestowed: object.bestowed,
            unlocked: object.unlocked,
            stickers: object.stickers.iter().map(|placed| (placed.place, placed.words_before)).collect(),
            merged: object
                .merged
                .iter()
                .map(|part| {
                    let card = if let Some(card) = &part.card {
                        cards.place_of(card)
                    } else {
                        cards.place_of_face(&part.face)
                    };
                    (card, part.kind == Kind::Token, part.commander)
                })
                .collect(),
        }
    }

    fn object(&self, cards: &[Arc<Card>]) -> Option<Object> {
        let card = cards.get(self.card.or(self.face)?)?.clone();
        let mut object = Object::of_card(card, self.owner, self.zone);
        object.card.take_if(|_| self.card.is_none());
        if self.back_up {
            object.show_face(true);
        }
        if object.is_room() && self.zone == Zone::Battlefield && !self.face_down {
            object.set_doors(self.unlocked);
        } else if let Some(face) = self.face {
            let face = cards.get(face)?.front.clone();
            if self.face_down && self.zone == Zone::Battlefield {
                object.turn_down(face)
            } else {
                object.set_face(face)
            }
        }
        let kind = |token| if token { Kind::Token } else { Kind::Card };
        let part = |(card, token, commander): &(usize, bool, _)| {
            let card = cards.get(*card)?;
            Some(Component {
                kind: kind(*token),
                card: Some(card.clone()),
                face: card.front.clone(),
                commander: *commander,
            })
        };
        object.merged = self.merged.iter().map(part).collect::<Option<_>>()?;
        if !object.merged.is_empty() && object.layout() != Layout::Meld && !self.face_down {
            object.merge(Vec::new(), false);
        }
        let mut object = Object {
            kind: kind(self.token),
            base_controller: self.controller,
            commander: self.commander,
            face_down: self.face_down,
            tapped: self.tapped,
            newly_controlled: false,
            counters: counters(&self.counters),
            chosen: self.chosen,
            designations: self.designations.clone(),
            tallies: Tallies(self.tallies.clone()),
            known_to: self.known_to,
            manifested: self.manifested,
            bestowed: self.bestowed,
            ..object
        };
        object.reset();
        Some(object)
    }
}

impl Position {
    fn names_only_what_it_has(&self) -> bool {
        let attached = self.objects.iter().filter_map(|it| it.attached_to?.player());
        let holders = self.objects.iter().flat_map(|it| [it.owner, it.controller]).chain(attached);
        let others = [self.active, self.in_order].into_iter().chain(self.monarch).chain(self.extra_turns.clone());
        let owners = self.face_down.iter().map(|(owner, _)| *owner);
        let owners = owners.chain(self.face_up.iter().flat_map(|(owner, it)| [*owner, it.controller]));
        let mut players = holders.chain(others).chain(owners).chain(self.commanders.iter().map(|(_, owner, _)| *owner));
        let damaging = self.players.iter().flat_map(|player| &player.commander_damage).map(|(from, _)| *from);
        let mut commanders = self.objects.iter().filter_map(|it| it.commander).chain(damaging);
        players.all(|it| it.index() < self.players.len())
            && commanders.all(|it| usize::from(it.0) < self.commanders.len())
    }
}

impl Game {
    /// Of a game that has not begun, or whose turn has just begun. What has phased out is back.
    pub fn position(&self) -> (Position, Vec<Arc<Card>>) {
        let mut cards = CardList::default();
        let seated = |(seat, player): (PlayerId, &crate::state::Player)| PlayerPosition {
            name: player.name,
            life: self.life(seat),
            lost: player.lost,
            counters: by_name(&player.counters),
            designations: player.designations.clone(),
            commander_damage: player.commander_damage.clone(),
            tallies: player.tallies.0.clone(),
            turns: player.turns,
        };
        let objects = self.all_present().chain(self.phased_out.iter().copied()).map(|id| self.object(id));
        let objects = objects.filter(|it| matches!(it.kind, Kind::Card | Kind::Token) && it.zone != Zone::Stack);
        let position = Position {
            turn: self.turn.number,
            active: self.turn.active,
            in_order: self.turn.in_order,
            extra_turns: self.extra_turns.clone(),
            monarch: self.monarch.map(|(monarch, _)| monarch),
            day: self.day,
            reversed: self.reversed,
            players: self.seats().zip(&self.players).map(seated).collect(),
            commanders: self.commanders.iter().map(|it| (cards.place_of(&it.card), it.owner, it.times_cast)).collect(),
            objects: objects.map(|object| ObjectPosition::of(object, &mut cards)).collect(),
            face_down: self.supplements.face_down.iter().map(|(owner, card)| (*owner, cards.place_of(card))).collect(),
            sheets: self.supplements.sheets.iter().map(|(owner, card)| (*owner, cards.place_of(card))).collect(),
            face_up: self
                .supplements
                .face_up
                .iter()
                .map(|(owner, id)| (*owner, ObjectPosition::of(self.object(*id), &mut cards)))
                .collect(),
        };
        (position, cards.cards)
    }

    /// `None` if the position names a seat or a card that it lacks.
    pub fn from_position(position: &Position, cards: &[Arc<Card>], settings: Settings, seed: Seed) -> Option<Game> {
        position.names_only_what_it_has().then_some(())?;
        let names: Vec<&str> = position.players.iter().map(|player| player.name.as_str()).collect();
        let mut game = Game::empty(Settings { first_player: Some(position.active), ..settings }, &names, seed).ok()?;
        for (seat, seated) in game.seat_ids().zip(&position.players) {
            game.stage_life(seat, seated.life);
            let player = game.player_mut(seat);
            (player.tallies, player.turns) = (Tallies(seated.tallies.clone()), seated.turns);
            (player.lost, player.counters) = (seated.lost, counters(&seated.counters));
            (player.designations, player.commander_damage) =
                (seated.designations.clone(), seated.commander_damage.clone());
        }
        for (card, owner, times_cast) in position.commanders.iter().copied() {
            game.commanders.push(Commander { owner, card: cards.get(card)?.clone(), times_cast, color: None });
        }
        for (owner, card) in &position.sheets {
            game.supplements.sheets.push((*owner, cards.get(*card)?.clone()));
        }
        game.lay_out(&position.objects, cards)?;
        for (owner, card) in &position.face_down {
            game.supplements.face_down.push((*owner, cards.get(*card)?.clone()));
        }
        for (owner, placed) in &position.face_up {
            let id = game.turn_up_supplement(cards.get(placed.card?)?.clone(), *owner, placed.controller);
            game.edit(id, |it| (it.counters, it.chosen) = (counters(&placed.counters), placed.chosen));
            game.index = None;
        }
        if position.turn > 0 {
            let turn = &mut game.turn;
            (turn.number, turn.in_order, turn.step) = (position.turn, position.in_order, Step::Untap);
            turn.steps_left = Step::ALL.into_iter().skip(1).rev().collect();
            game.stage = Stage::StepBegins;
        }
        (game.extra_turns, game.day, game.reversed) = (position.extra_turns.clone(), position.day, position.reversed);
        game.refresh();
        if let Some(monarch) = position.monarch {
            crate::referee::Referee::new(&mut game, &mut NoHost).become_monarch(monarch).ok()?;
            game.pending.clear();
        }
        Some(game)
    }

    fn lay_out(&mut self, objects: &[ObjectPosition], cards: &[Arc<Card>]) -> Option<()> {
        let mut ids = BTreeMap::new();
        for placed in objects {
            let sticker = |&(place, words_before): &(usize, usize)| {
                let sticker = self.stickers_of(placed.owner).into_iter().nth(place)?;
                Some(crate::state::PlacedSticker { place, sticker, words_before, timestamp: 0 })
            };
            let stickers = placed.stickers.iter().filter_map(sticker).collect();
            let id = self.register(Object { stickers, ..placed.object(cards)? });
            self.place(id, 0);
            self.player_mut(placed.owner).cards += match &placed.merged[..] {
                [] => usize::from(!placed.token),
                parts => parts.iter().filter(|(_, token, _)| !token).count(),
            };
            ids.insert(placed.id, id);
        }
        for placed in objects {
            let host = placed.attached_to.and_then(|host| match host {
                Entity::Object(id) => ids.get(&id).copied().map(Entity::Object),
                Entity::Player(_) => Some(host),
            });
            self.edit(ids[&placed.id], |object| object.attached_to = host);
        }
        // Their owners have already chosen to leave those commanders where they are (CR 903.9a).
        self.in_other_zones_to_check.clear();
        Some(())
    }
}

struct NoHost;

impl crate::Host for NoHost {
    fn decide(&mut self, _: &Game, prompt: &crate::Prompt) -> Result<crate::Answer, crate::Stop> {
        Ok(prompt.default_answer())
    }
}
