//! Changes of control, as events. The layers notice them, where nothing can trigger.

use rummage_model::KeywordAction;

use super::{Proposal, To};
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

    /// CR 800.4c: at once, and not as a state-based action.
    pub(super) fn exile_what_returned_to_a_player_who_left(&mut self) -> Flow {
        let returned = self.turn.control_changes.iter().filter(|(.., after)| !self.is_playing(*after));
        let mut returned: Vec<ObjectId> = returned.map(|(id, ..)| *id).collect();
        returned.retain(|id| self.object(*id).is_permanent() && !self.is_playing(self.object(*id).controller()));
        if !returned.is_empty() {
            self.announce_control_changes()?;
            self.happen(returned.into_iter().map(|id| Proposal::moving(id, To::EXILE)))?;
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
