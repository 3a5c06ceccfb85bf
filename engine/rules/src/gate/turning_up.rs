//! Face-down permanents that are turned up just before they are damaged, deal damage or become tapped.

use rummage_model::{Effect, Group, Rule};

use super::Proposal;
use super::batch::Batch;
use crate::ObjectId;
use crate::query::subject;
use crate::referee::{Flow, Referee};
use crate::state::Context;

impl Referee<'_> {
    pub(super) fn turn_up_before(&mut self, batch: &Batch) -> Flow {
        for (proposal, ..) in &batch.proposed {
            let objects = match proposal {
                Proposal::Damage(damage) if damage.amount > 0 => [Some(damage.source), damage.to.object()],
                Proposal::Tap(id) if !self.object(*id).tapped => [Some(*id), None],
                _ => continue,
            };
            objects.into_iter().flatten().try_for_each(|id| self.turn_up_instead(id))?;
        }
        Ok(())
    }

    pub fn turn_up_instead(&mut self, id: ObjectId) -> Flow {
        let it = self.object(id);
        if it.face_down && it.is_permanent() && self.is_ruled(it, subject!(Rule::TurnsUpInstead)) {
            let mut cx = Context::new(id, it.controller());
            self.run(&Effect::TurnFaceUp(Group::This), &mut cx)?;
        }
        Ok(())
    }
}
