//! One viewer's snapshots as a stream of changes: what a guest is sent, and what a replay holds.

pub(crate) mod faces;
mod patch;

use std::collections::HashMap;
use std::sync::Arc;

use flate2::Crc;
use rummage_model::Face;
use rummage_rules::{LogLine, OBJECT_LIMIT, ObjectView, SEATS, Span, View};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::faces::{FaceReader, FaceWriter, HasFaces, WrittenFace};
use self::patch::Patch;
use crate::migrations::VERSION;
use crate::{Migration, Question, Snapshot, Status};

/// The most objects in one view.
const MAX_OBJECTS: usize = 4 * OBJECT_LIMIT;

/// What a snapshot changes of the one before. It needs a self-describing format, such as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    /// It builds on nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    first: bool,
    /// In the first: that of the views, if it is not 1. A replay that a later release goes on with has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faces: Vec<WrittenFace>,
    /// The objects of all the zones, end to end.
    objects: Vec<Piece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rest: Option<Patch>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    log: Vec<Value>,
    /// Of the whole snapshot that results.
    sum: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Piece {
    /// From this place in the old list, this many.
    Same(usize, usize),
    /// An edit of the old object at this place, or of nothing if there is none.
    Edit(usize, Option<Patch>),
}

/// All of a snapshot but its log and the objects in its zones.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rest {
    view: View,
    /// How many objects each of [`zones`] has.
    sizes: Vec<usize>,
    log_start: usize,
    question: Option<Question>,
    status: Status,
}

impl HasFaces for Rest {
    fn each_face(&mut self, visit: &mut dyn FnMut(&mut Arc<Face>)) {
        let view = &mut self.view;
        view.commanders.iter_mut().for_each(|commander| visit(&mut commander.face));
        view.stack.iter_mut().for_each(|entry| entry.object.each_face(visit));
        view.players.iter_mut().flat_map(|player| &mut player.library).for_each(|(_, card)| card.each_face(visit));
    }
}

/// Stored replays rely on this order.
fn zones(view: &mut View) -> impl Iterator<Item = &mut Vec<ObjectView>> {
    let owned =
        view.players.iter_mut().flat_map(|it| [&mut it.hand, &mut it.graveyard, &mut it.exile, &mut it.command]);
    [&mut view.battlefield, &mut view.shown].into_iter().chain(owned)
}

/// An object, and how it was written.
struct Known {
    object: ObjectView,
    json: Value,
    sum: u32,
}

fn sum_of(value: &impl Serialize) -> u32 {
    let mut crc = Crc::new();
    crc.update(&serde_json::to_vec(value).unwrap_or_default());
    crc.sum()
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// What both ends hold.
#[derive(Clone, Default)]
struct Shared {
    objects: Vec<Arc<Known>>,
    rest: Value,
    faces_sum: u32,
}

impl Shared {
    fn sum_after(&mut self, change: &Change) -> u32 {
        self.faces_sum = change.faces.iter().fold(self.faces_sum, |sum, face| sum_of(&(sum, face)));
        let objects: Vec<u32> = self.objects.iter().map(|known| known.sum).collect();
        sum_of(&(self.faces_sum, objects, &self.rest, &change.log))
    }
}

/// A new one starts afresh, and its first change has the reader do so too.
#[derive(Default)]
pub struct ChangeWriter {
    sent: Shared,
    faces: FaceWriter,
}

impl ChangeWriter {
    pub fn write(&mut self, snapshot: Snapshot) -> Change {
        let Snapshot { mut view, log_start, mut log, question, status } = snapshot;
        let lists: Vec<Vec<ObjectView>> = zones(&mut view).map(std::mem::take).collect();
        let mut rest = Rest { view, sizes: lists.iter().map(Vec::len).collect(), log_start, question, status };
        self.faces.take_out(&mut rest);
        log.iter_mut().for_each(|line| self.faces.take_out(line));
        let rest = json(&rest);
        let mut change = Change {
            first: self.sent.rest.is_null(),
            version: self.sent.rest.is_null().then_some(VERSION),
            objects: self.pieces(lists.into_iter().flatten()),
            faces: std::mem::take(&mut self.faces.new),
            rest: Patch::between(&self.sent.rest, &rest),
            log: log.iter().map(json).collect(),
            sum: 0,
        };
        self.sent.rest = rest;
        change.sum = self.sent.sum_after(&change);
        change
    }

    fn pieces(&mut self, objects: impl Iterator<Item = ObjectView>) -> Vec<Piece> {
        let old = std::mem::take(&mut self.sent.objects);
        let places: HashMap<_, _> = old.iter().enumerate().map(|(place, known)| (known.object.id, place)).collect();
        let (mut pieces, mut place) = (Vec::new(), 0);
        for mut object in objects {
            self.faces.take_out(&mut object);
            // A new object is told from its neighbour, with which it has most fields in common.
            place = places.get(&object.id).copied().unwrap_or(place);
            if let Some(known) = old.get(place).filter(|known| known.object == object) {
                self.sent.objects.push(known.clone());
                match pieces.last_mut() {
                    Some(Piece::Same(from, count)) if *from + *count == place => *count += 1,
                    _ => pieces.push(Piece::Same(place, 1)),
                }
            } else {
                let json = json(&object);
                pieces.push(Piece::Edit(
                    place,
                    Patch::between(old.get(place).map_or(&Value::Null, |it| &it.json), &json),
                ));
                self.sent.objects.push(Arc::new(Known { object, sum: sum_of(&json), json }));
            }
        }
        pieces
    }
}

/// The reader is of no use until the first change of a new writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a change of view does not fit the view before it")]
pub struct Mismatch;

#[derive(Clone, Default)]
pub struct ChangeReader {
    got: Shared,
    faces: FaceReader,
    migration: Migration,
}

impl ChangeReader {
    pub fn read(&mut self, change: impl std::borrow::Borrow<Change>) -> Result<Snapshot, Mismatch> {
        let change = change.borrow();
        if change.first {
            let migration = Migration::from_version(change.version.unwrap_or(1));
            *self = ChangeReader { migration, ..ChangeReader::default() };
        }
        self.apply(change).filter(names_only_its_seats).ok_or_else(|| {
            *self = ChangeReader::default();
            Mismatch
        })
    }

    fn apply(&mut self, change: &Change) -> Option<Snapshot> {
        self.faces.learn(&change.faces, &self.migration)?;
        let old = std::mem::take(&mut self.got.objects);
        change.objects.iter().try_for_each(|piece| self.add(piece, &old))?;
        change.rest.iter().try_for_each(|patch| patch.apply(&mut self.got.rest))?;
        (self.got.sum_after(change) == change.sum).then_some(())?;

        let Rest { mut view, sizes, log_start, question, status } = self.decode(&self.got.rest)?;
        let mut objects = self.got.objects.iter().map(|known| known.object.clone());
        zones(&mut view).zip(sizes).for_each(|(zone, size)| zone.extend(objects.by_ref().take(size)));
        let log = change.log.iter().map(|line| self.decode(line)).collect::<Option<_>>()?;
        Some(Snapshot { view, log_start, log, question, status })
    }

    fn add(&mut self, piece: &Piece, old: &[Arc<Known>]) -> Option<()> {
        match piece {
            Piece::Same(from, count) => self.got.objects.extend_from_slice(old.get(*from..)?.get(..*count)?),
            Piece::Edit(place, patch) => {
                let mut json = old.get(*place).map_or(Value::Null, |known| known.json.clone());
                patch.iter().try_for_each(|patch| patch.apply(&mut json))?;
                self.got.objects.push(Arc::new(Known { object: self.decode(&json)?, sum: sum_of(&json), json }));
            }
        }
        (self.got.objects.len() <= MAX_OBJECTS).then_some(())
    }

    fn decode<T: HasFaces + for<'a> Deserialize<'a>>(&self, json: &Value) -> Option<T> {
        let mut value = self.migration.read(json).ok()?;
        self.faces.put_back(&mut value)?;
        Some(value)
    }
}

/// A window looks players up by these.
fn names_only_its_seats(Snapshot { view, log, .. }: &Snapshot) -> bool {
    let seats = view.players.len();
    let holders = view.objects().flat_map(|object| [object.owner, object.controller]);
    let others = [view.seat, Some(view.active), view.priority, view.monarch, view.initiative].into_iter().flatten();
    let mut named = holders.chain(others).chain(view.commanders.iter().map(|commander| commander.owner));
    SEATS.contains(&seats)
        && view.players.iter().enumerate().all(|(seat, player)| player.id.index() == seat)
        && named.all(|player| player.index() < seats)
        && log.iter().all(|line| names_only_seats(line, seats))
}

pub(crate) fn names_only_seats(line: &LogLine, seats: usize) -> bool {
    line.spans.iter().all(|span| !matches!(span, Span::Player(player) if player.index() >= seats))
}
