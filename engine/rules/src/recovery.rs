//! What a host needs in order to go back: after a fault in the rules, or for an undo.

use std::sync::Arc;

use rummage_model::{AbilityKind, Card, Face, UnreadLine, Word};

use crate::state::{Characteristics, Kind, Object, StackContents, Triggering};
use crate::{Answer, Game, LogEntry, LogKind, LogLine, ObjectId, PlayerId, Record, Span};

impl LogEntry {
    /// A line from the host, which all may read.
    pub fn announcement(spans: Vec<Span>) -> LogEntry {
        LogEntry { public: LogLine::new(LogKind::Tool, spans), private: None }
    }

    /// The public line, and the fuller one if there is one.
    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut LogLine> {
        std::iter::once(&mut self.public).chain(self.private.as_mut().map(|(_, line)| line))
    }
}

impl Record {
    /// Makes a record that was read from a file fit to play. `None` if it names seats that it lacks.
    pub fn reopened(mut self) -> Option<Record> {
        let game = &mut self.checkpoint;
        let holders = game.objects.iter().flat_map(|it| [it.owner, it.controller(), it.base_controller]);
        let mut named = holders
            .chain([game.turn.active, game.turn.in_order])
            .chain(game.commanders.iter().map(|it| it.owner))
            .chain(game.supplements.face_up.iter().map(|(owner, _)| *owner));
        let is_sound = game.settings.sides.check(game.players.len()).is_ok()
            && named.all(|player| player.index() < game.players.len());
        drop(named);
        is_sound.then(|| game.refresh())?;
        Some(self)
    }
    /// The name of the card that has been played since the checkpoint, or else is on top of the stack.
    pub fn card_in_play(&self) -> Option<Word> {
        let played =
            self.answers().find_map(|it| if let Answer::Act(action) = it { Some(action.object()) } else { None });
        let game = &self.checkpoint;
        played.or(game.stack.last().copied()).map(|id| game.object(id).name())
    }
}

impl Game {
    /// From the first, whichever way the turns go.
    pub fn seat_ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        self.seats()
    }

    /// Whether a random result has been drawn since `earlier`, or a card that was then hidden from the seat has been
    /// shown or moved.
    pub fn has_revealed_since(&self, earlier: &Game, seat: PlayerId) -> bool {
        let mut hidden = earlier.all_present().filter(|id| !earlier.can_see(Some(seat), earlier.object(*id)));
        self.chance != earlier.chance
            || self.supplements.face_down != earlier.supplements.face_down
            || hidden.any(|id| !self.object(id).present || self.can_see(Some(seat), self.object(id)))
    }

    /// Each name once: the stack from its top, the battlefield from its newest, then the other zones but libraries.
    pub fn names_at_work(&self) -> Vec<Word> {
        let held = self.players.iter().flat_map(|player| player.hand.iter().chain(&player.graveyard));
        let places = self.stack.iter().rev().chain(self.battlefield.iter().rev());
        let objects = places.chain(&self.command).chain(held).chain(&self.exile).map(|id| self.object(*id));
        let mut seen = std::collections::BTreeSet::new();
        objects.map(Object::name).filter(|name| seen.insert(*name)).collect()
    }

    /// From now on all the text of the cards and tokens of this name is carried out by hand, with the table tools.
    pub fn treat_as_assisted(&mut self, name: Word) {
        let is_named = |object: &&Object| {
            let mut faces = object.card.iter().flat_map(|card| card.faces()).chain([&object.face, &object.now.face]);
            faces.any(|face| face.name == name)
        };
        let ids: Vec<ObjectId> = self.objects.iter().filter(is_named).map(|object| object.id).collect();
        ids.iter().for_each(|id| self.edit(*id, make_assisted));
        for mut pending in std::mem::take(&mut self.pending) {
            if ids.contains(&pending.context.source) {
                pending.what = Triggering::Reminder(unread_text(&self.object(pending.context.source).face));
            }
            self.pending.push(pending);
        }
        self.continuous_effects.retain(|continuous_effect| !ids.contains(&continuous_effect.context.source));
        self.delayed.retain(|delayed| !ids.contains(&delayed.context.source));
        self.settings.table_tools = true;
        self.needs_state_based_check = true;
        self.index = None;
        self.refresh();
    }
}

fn make_assisted(object: &mut Object) {
    if let Some(card) = &mut object.card {
        let (front, back) = (unread(&card.front), card.back.as_deref().map(unread));
        *card = Arc::new(Card { front, back, ..Card::clone(card) });
    }
    object.face = unread(&object.face);
    object.now = Characteristics::of(object.face.clone(), object.now.controller);
    if object.is_supplement() {
        object.reset();
    }
    let only_enters = object.kind != Kind::Ability && object.face.types.is_permanent();
    if let Some(stacked) = object.stacked.as_mut().filter(|_| !only_enters) {
        let by_hand = Some(unread_text(&object.face));
        *stacked = Arc::new(StackContents { context: stacked.context.clone(), by_hand, ..StackContents::default() });
    }
}

/// An Aura keeps its enchant ability, without which it could not stay attached (CR 303.4c).
fn unread(face: &Face) -> Arc<Face> {
    let lines = face.text_lines().into_iter().map(|line| UnreadLine { text: line.text, reminder: None });
    let mut face = Face { unread: lines.collect(), ..face.clone() };
    face.abilities.retain(|ability| matches!(ability.kind, AbilityKind::Enchant(_)));
    Arc::new(face)
}

fn unread_text(face: &Face) -> String {
    face.unread.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
}
