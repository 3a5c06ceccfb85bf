//! The newest view, indexed for drawing.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use rummage_engine::model::{Face, TextLine, Zone};
use rummage_engine::rules::{CommanderId, Entity, ObjectId, ObjectView, PlayerId, PlayerView, View};

/// A face and its text box. Holding the face keeps its address from being used again.
type Printed = (Arc<Face>, Rc<[TextLine]>);

struct Known {
    object: ObjectView,
    /// An object that only the prompt shows has none.
    zone: Option<Zone>,
    /// The number of the view in which it last changed.
    edition: u64,
}

#[derive(Default)]
pub struct Seen {
    pub view: View,
    /// The player whom this seat is deciding for (CR 723).
    pub on_behalf_of: Option<PlayerId>,
    /// The damage that a player has taken from a commander, as it stood after each turn in which it changed.
    hits: HashMap<(PlayerId, CommanderId), Vec<(u32, i32)>>,
    objects: HashMap<ObjectId, Known>,
    views: u64,
    /// Printing abilities as English is too slow for every frame.
    texts: RefCell<HashMap<usize, Printed>>,
}

impl Seen {
    pub fn set(&mut self, view: View) {
        let before = std::mem::take(&mut self.objects);
        self.views += 1;
        let mut add = |zone, objects: &mut dyn Iterator<Item = &ObjectView>| {
            for object in objects {
                let same = before.get(&object.id).filter(|known| known.object == *object);
                let edition = same.map_or(self.views, |known| known.edition);
                self.objects.insert(object.id, Known { object: object.clone(), zone, edition });
            }
        };
        add(None, &mut view.shown.iter());
        add(Some(Zone::Battlefield), &mut view.battlefield.iter());
        add(Some(Zone::Stack), &mut view.stack.iter().map(|entry| &entry.object));
        for player in &view.players {
            for zone in [Zone::Library, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command, Zone::Outside] {
                add(Some(zone), &mut cards_in(player, zone).into_iter());
            }
        }
        // An undo takes later hits back.
        self.hits.values_mut().for_each(|hits| hits.retain(|(turn, _)| *turn < view.turn));
        for player in &view.players {
            for (from, total) in &player.commander_damage {
                let hits = self.hits.entry((player.id, *from)).or_default();
                if hits.last().map_or(0, |(_, before)| *before) != *total {
                    hits.push((view.turn, *total));
                }
            }
        }
        self.view = view;
        self.texts.get_mut().retain(|_, (face, _)| Arc::strong_count(face) > 1);
    }

    pub fn object(&self, id: ObjectId) -> Option<&ObjectView> {
        self.objects.get(&id).map(|known| &known.object)
    }

    /// A number that changes whenever the object does.
    pub fn edition(&self, id: ObjectId) -> Option<u64> {
        self.objects.get(&id).map(|known| known.edition)
    }

    pub fn zone(&self, id: ObjectId) -> Option<Zone> {
        self.objects.get(&id)?.zone
    }

    pub fn player(&self, id: PlayerId) -> Option<&PlayerView> {
        self.view.players.iter().find(|player| player.id == id)
    }

    /// The player whose board is at the bottom.
    pub fn near(&self) -> Option<&PlayerView> {
        self.player(self.view.seat.unwrap_or_default())
    }

    /// The player whose hand is played from.
    pub fn acting(&self) -> Option<PlayerId> {
        self.on_behalf_of.or(self.view.seat)
    }

    /// "3 by turn 5, 7 by turn 9"
    pub fn commander_hits(&self, to: PlayerId, from: CommanderId) -> String {
        let hits = self.hits.get(&(to, from)).into_iter().flatten();
        hits.map(|(turn, total)| format!("{total} by turn {turn}")).collect::<Vec<_>>().join(", ")
    }

    pub fn is_me(&self, player: PlayerId) -> bool {
        self.view.seat == Some(player)
    }

    /// Whether this seat has nothing more to play for.
    pub fn is_over_for_me(&self) -> bool {
        self.view.outcome.is_some() || self.near().is_some_and(|me| self.is_me(me.id) && me.lost.is_some())
    }

    pub fn name(&self, entity: impl Into<Entity>) -> &str {
        match entity.into() {
            Entity::Player(id) => self.player(id).map_or("a player", |player| &player.name),
            Entity::Object(id) => self.object(id).map_or("something that has gone", |object| object.face.name.as_str()),
        }
    }

    /// "your graveyard", "Ada's graveyard"
    pub fn zone_name(&self, owner: PlayerId, zone: Zone) -> String {
        if self.is_me(owner) {
            format!("your {}", zone.name())
        } else {
            format!("{}'s {}", self.name(owner), zone.name())
        }
    }

    /// Whether it is drawn on the table itself, rather than in a zone's browser.
    pub fn is_on_table(&self, entity: Entity) -> bool {
        let Some(id) = entity.object() else { return true };
        match self.objects.get(&id).map(|known| (&known.object, known.zone)) {
            Some((_, Some(Zone::Battlefield | Zone::Stack))) => true,
            Some((object, Some(Zone::Hand | Zone::Command))) => self.acting() == Some(object.owner),
            _ => false,
        }
    }

    pub fn text(&self, face: &Arc<Face>) -> Rc<[TextLine]> {
        let mut texts = self.texts.borrow_mut();
        texts.entry(Arc::as_ptr(face).addr()).or_insert_with(|| (face.clone(), face.text_lines().into())).1.clone()
    }
}

/// The cards that this seat knows in one of a player's zones, from the top.
pub fn cards_in(player: &PlayerView, zone: Zone) -> Vec<&ObjectView> {
    match zone {
        Zone::Library => player.library.iter().map(|(_, card)| card).collect(),
        Zone::Hand => player.hand.iter().collect(),
        Zone::Graveyard => player.graveyard.iter().rev().collect(),
        Zone::Exile => player.exile.iter().rev().collect(),
        Zone::Command => player.command.iter().collect(),
        Zone::Outside => player.sideboard.iter().collect(),
        Zone::Battlefield | Zone::Stack => Vec::new(),
    }
}

/// How many cards are there, known or not.
pub fn zone_size(player: &PlayerView, zone: Zone) -> usize {
    match zone {
        Zone::Library => player.library_size,
        Zone::Hand => player.hand_size,
        _ => cards_in(player, zone).len(),
    }
}
