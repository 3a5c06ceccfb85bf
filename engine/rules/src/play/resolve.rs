//! Resolving the top of the stack (CR 608).

use rummage_model::{Layout, LibraryPlace};

use super::targets::Aim;
use crate::gate::{Entering, Proposal, To};
use crate::referee::{Flow, Referee};
use crate::state::{Context, Entities, Object, Part, Stacked};
use crate::{Game, LogKind, ObjectId};

impl Game {
    /// CR 608.2b: each part's targets that are still legal; `None` if it had some, and none is.
    fn legal_targets(&self, id: ObjectId, stacked: &Stacked, cx: &Context) -> Option<Vec<Vec<Entities>>> {
        let aim = Aim { source: self.object(cx.source), itself: Some(id) };
        let of_part = |part: &Part| -> Vec<Entities> {
            if part.targets.is_empty() {
                return Vec::new();
            }
            let cx = Context { targets: part.targets.clone(), ..cx.clone() };
            let legal = |(target, chosen): (_, &Entities)| {
                chosen.iter().copied().filter(|entity| self.is_legal_target(target, *entity, aim, cx.scope())).collect()
            };
            part.clause.targets.iter().zip(&part.targets).map(legal).collect()
        };
        let legal: Vec<Vec<Entities>> = stacked.parts.iter().map(of_part).collect();
        (stacked.targets().next().is_none() || legal.iter().flatten().any(|slot| !slot.is_empty())).then_some(legal)
    }
}

/// Where a spell goes once it has resolved (CR 608.2n, 715.3d, 720.3d).
fn after_resolving(spell: &Object) -> To {
    match spell.layout() {
        Layout::Adventure if spell.now.types.has_subtype("Omen") => To::Library(LibraryPlace::Shuffled),
        Layout::Adventure if spell.back_up => To::Exile { by: None, adventurer: Some(spell.controller()) },
        _ => To::Graveyard,
    }
}

impl Referee<'_> {
    pub fn resolve_top(&mut self) -> Flow {
        let Some(id) = self.stack.last().copied() else { return Ok(()) };
        let stacked = self.object(id).stacked.clone().unwrap_or_default();
        let mut cx = Context { you: self.object(id).controller(), ..stacked.context.clone() };
        self.game.depth = cx.depth;
        // CR 603.4
        let still_true = stacked.triggered.as_ref().is_none_or(|ability| self.allows(&ability.condition, cx.scope()));
        let Some(targets) = self.legal_targets(id, &stacked, &cx).filter(|_| still_true) else {
            let why =
                if still_true { " has no legal target left" } else { " does nothing: its condition no longer holds" };
            self.say(LogKind::Plain, |line| line.stack_object(id).text(why));
            return self.happen([Proposal::moving(id, To::Graveyard)]).map(drop);
        };

        let spell = self.object(id);
        if spell.is_spell() && spell.now.types.is_permanent() {
            // CR 608.3
            let entering = Entering {
                controller: spell.base_controller,
                back_up: spell.back_up,
                attached_to: targets.iter().flatten().flatten().next().copied(),
                cast: spell.cast.clone(),
                ..Entering::default()
            };
            self.happen([Proposal::moving(id, To::Battlefield(Box::new(entering)))])?;
        } else {
            if spell.is_spell() {
                self.say(LogKind::Plain, |line| line.card(id).text(" resolves"));
            }
            for (part, targets) in stacked.parts.iter().zip(targets) {
                if !targets.is_empty() {
                    (cx.targets, cx.shares) = (targets, part.shares.clone());
                }
                self.run(&part.clause.effect, &mut cx)?;
            }
            if let Some(text) = &stacked.by_hand {
                self.resolve_by_hand(cx.you, id, text.clone())?;
            }
        }
        self.happen([Proposal::moving(id, after_resolving(self.object(id)))]).map(drop)
    }
}
