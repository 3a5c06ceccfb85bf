//! Changes of control, as events. The layers notice them, where nothing can trigger.

use rummage_model::KeywordAction;

use crate::referee::{Flow, Referee};
use crate::state::{Event, EventKind, Scope};
use crate::{Game, ObjectId};

impl Referee<'_> {
    pub(crate) fn announce_control_changes(&mut self) -> Flow {
        for (permanent, before, after) in std::mem::take(&mut self.game.turn.control_changes) {
            self.announce([Event::did(KeywordAction::LoseControl, before, permanent).and(after)])?;
            self.announce([Event::did(KeywordAction::GainControl, after, permanent).and(before)])?;
        }
        Ok(())
    }
}

impl Game {
    /// CR 603.10d: as a player loses control of a permanent, its abilities are still theirs.
    pub(super) fn scope_for_triggers(&self, source: ObjectId, events: &[Event]) -> Scope<'static> {
        match events {
            [lost] if lost.kind == EventKind::Did(KeywordAction::LoseControl) && lost.object == Some(source) => {
                Scope::new(source, lost.player)
            }
            _ => Scope::of(self.object(source)),
        }
    }
}
