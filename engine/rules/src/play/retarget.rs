//! Changing targets (CR 115.7).

use std::sync::Arc;

use super::targets::TargetingSource;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Entities, Part, StackContents};
use crate::{Entity, Game, Item, LogKind, ObjectId, Pick, PlayerId, Purpose};

impl Part {
    /// CR 115.7f: the division stays as it was.
    fn set_targets(&mut self, slot: usize, chosen: Entities) {
        let Some(current) = self.targets.get_mut(slot) else { return };
        let mut newcomers = chosen.iter().filter(|it| !current.contains(it));
        for (to, _) in self.shares.iter_mut().filter(|(to, _)| current.contains(to) && !chosen.contains(to)) {
            *to = newcomers.next().copied().unwrap_or(*to);
        }
        *current = chosen;
    }
}

impl Game {
    /// CR 707.10d-e: every target becomes this one.
    pub(crate) fn aim_at(&mut self, id: ObjectId, target: Entity) {
        self.edit(id, |spell| {
            for part in spell.stacked.iter_mut().flat_map(|stacked| &mut Arc::make_mut(stacked).parts) {
                part.targets
                    .iter_mut()
                    .flatten()
                    .chain(part.shares.iter_mut().map(|(to, _)| to))
                    .for_each(|it| *it = target);
            }
        });
    }

    /// A target that was chosen for a player gives way only to another of theirs.
    fn may_replace(&self, part: &Part, slot: usize, old: Entity, new: Entity) -> bool {
        part.player_for(slot, old).is_none_or(|player| player == self.controller_of(new))
    }

    /// CR 612.1
    fn as_it_now_reads(&self, id: ObjectId) -> StackContents {
        Arc::unwrap_or_clone(self.with_changed_text(id, self.object(id).stacked.clone().unwrap_or_default()))
    }

    /// What else this slot could target, as the slots before it now are.
    fn other_targets(&self, id: ObjectId, stacked: &StackContents, part: &Part, slot: usize) -> Entities {
        let aim = TargetingSource { source: self.object(stacked.context.source), itself: Some(id) };
        let cx = Context {
            targets: part.targets[..slot].to_vec(),
            you: self.object(id).controller(),
            ..stacked.context.clone()
        };
        let mut legal = self.target_pick(&part.clause.targets[slot], aim, &cx).0;
        legal.retain(|it| !part.targets[slot].contains(it));
        let body = stacked.triggered.as_ref().map(|ability| &ability.body);
        if matches!(body, Some(rummage_model::Body::Modal(modal)) if modal.different_players) {
            legal.retain(|it| it.player().is_none() || stacked.targets().all(|target| target != *it));
        }
        legal.retain(|new| part.targets[slot].iter().any(|old| self.may_replace(part, slot, *old, *new)));
        legal
    }
}

/// Each slot that has targets, as the places of its part and of itself.
fn slots(stacked: &StackContents) -> Vec<(usize, usize)> {
    let all = stacked
        .parts
        .iter()
        .enumerate()
        .flat_map(|(place, part)| (0..part.targets.len()).map(move |slot| (place, slot)));
    all.filter(|(place, slot)| !stacked.parts[*place].targets[*slot].is_empty()).collect()
}

impl Referee<'_> {
    /// CR 115.7d: any target may stay, even an illegal one. Gives those that are new.
    pub fn offer_new_targets(&mut self, player: PlayerId, id: ObjectId) -> Flow<Entities> {
        let mut stacked = self.as_it_now_reads(id);
        if stacked.targets().next().is_none()
            || !self.ask_yes_no(Asking::new(player, id, Purpose::NewTargets), false)?
        {
            return Ok(Entities::new());
        }
        for (place, slot) in slots(&stacked) {
            let part = &stacked.parts[place];
            let among: Entities =
                part.targets[slot].iter().copied().chain(self.other_targets(id, &stacked, part, slot)).collect();
            let count = part.targets[slot].len();
            let pick = Pick {
                min: count,
                max: count,
                ..self.pick_among(&part.clause.targets[slot].choice, &among, stacked.context.scope())
            };
            if among.len() > count && pick.solve().is_some() {
                let asking = Asking::new(player, id, Purpose::Target { clause: part.clause.clone(), slot: slot as u8 });
                let chosen = self.ask_pick(asking, pick)?.into_iter().map(|place| among[place]).collect();
                stacked.parts[place].set_targets(slot, chosen);
            }
        }
        Ok(self.redirect(id, stacked))
    }

    /// CR 115.7a-b: to another legal target, one of `only` if that is given. With none, it stays.
    pub fn change_one_target(&mut self, player: PlayerId, id: ObjectId, only: Option<Entities>) -> Flow<Entities> {
        let mut stacked = self.as_it_now_reads(id);
        let mut options = Vec::new();
        for (place, slot) in slots(&stacked) {
            let mut others = self.other_targets(id, &stacked, &stacked.parts[place], slot);
            others.retain(|it| only.as_ref().is_none_or(|only| only.contains(it)));
            let part = &stacked.parts[place];
            for old in part.targets[slot].iter().copied() {
                let others: Entities =
                    others.iter().copied().filter(|new| self.may_replace(part, slot, old, *new)).collect();
                options.extend((!others.is_empty()).then_some((old, place, slot, others)));
            }
        }
        let which = self.ask_which(
            Asking::new(player, id, Purpose::TargetToChange),
            options.iter().map(|(old, ..)| Item::Entity(*old)),
        )?;
        let Some((old, place, slot, others)) = options.into_iter().nth(which) else { return Ok(Entities::new()) };
        let part = &mut stacked.parts[place];
        let asking = Asking::new(player, id, Purpose::Target { clause: part.clause.clone(), slot: slot as u8 });
        let new = others[self.ask_which(asking, others.iter().copied().map(Item::Entity))?];
        part.set_targets(slot, part.targets[slot].iter().map(|it| if *it == old { new } else { *it }).collect());
        Ok(self.redirect(id, stacked))
    }

    /// If any one of them can't be changed, none is (CR 115.7a).
    pub fn change_each_target(&mut self, player: PlayerId, id: ObjectId, only: Option<Entities>) -> Flow<Entities> {
        let mut stacked = self.as_it_now_reads(id);
        for (place, slot) in slots(&stacked) {
            for old in stacked.parts[place].targets[slot].clone() {
                let part = &stacked.parts[place];
                let mut others = self.other_targets(id, &stacked, part, slot);
                others.retain(|new| {
                    only.as_ref().is_none_or(|only| only.contains(new)) && self.may_replace(part, slot, old, *new)
                });
                if others.is_empty() {
                    return Ok(Entities::new());
                }
                let asking = Asking::new(player, id, Purpose::Target { clause: part.clause.clone(), slot: slot as u8 });
                let new = others[self.ask_which(asking, others.iter().copied().map(Item::Entity))?];
                let changed = part.targets[slot].iter().map(|it| if *it == old { new } else { *it }).collect();
                stacked.parts[place].set_targets(slot, changed);
            }
            // CR 115.7e: the new ones must be legal together.
            let (part, scope) = (&stacked.parts[place], stacked.context.scope());
            let (choice, new) = (&part.clause.targets[slot].choice, &part.targets[slot]);
            let together = Pick { min: new.len(), max: new.len(), ..self.pick_among(choice, new, scope) };
            if together.solve().is_none() {
                return Ok(Entities::new());
            }
        }
        Ok(self.redirect(id, stacked))
    }

    /// Each legal target is as likely as any other, the present ones included.
    pub fn reselect_at_random(&mut self, player: PlayerId, id: ObjectId) -> Flow<Entities> {
        let mut stacked = self.as_it_now_reads(id);
        for (place, slot) in slots(&stacked) {
            let (part, scope) = (&stacked.parts[place], stacked.context.scope());
            let aim = TargetingSource { source: self.object(stacked.context.source), itself: Some(id) };
            let (target, count) = (&part.clause.targets[slot], part.targets[slot].len());
            let mut among = self.other_targets(id, &stacked, part, slot);
            among.extend(part.targets[slot].iter().copied().filter(|it| self.is_legal_target(target, *it, aim, scope)));
            let pick = Pick { min: count, max: count, ..self.pick_among(&target.choice, &among, scope) };
            if among.len() >= count && pick.solve().is_some() {
                let chosen = self.pick_at_random(&pick, player).into_iter().map(|place| among[place]).collect();
                stacked.parts[place].set_targets(slot, chosen);
            }
        }
        self.report_random_targets(player)?;
        Ok(self.redirect(id, stacked))
    }

    pub(super) fn report_random_targets(&mut self, player: PlayerId) -> Flow {
        let selection = rummage_model::KeywordAction::Named(rummage_model::TARGET_AT_RANDOM.into());
        self.announce_if_watched([crate::state::Event::did(selection, player, None)])
    }

    /// Gives the targets that are new.
    fn redirect(&mut self, id: ObjectId, mut stacked: StackContents) -> Entities {
        // Its text is changed anew whenever it is read.
        let unchanged = self.object(id).stacked.iter().flat_map(|it| &it.parts);
        stacked.parts.iter_mut().zip(unchanged).for_each(|(part, it)| part.clause = it.clause.clone());
        stacked.parts.iter_mut().for_each(|part| self.note_players(part));
        let old: Entities = self.object(id).stacked.iter().flat_map(|it| it.targets()).collect();
        let new = stacked.targets().filter(|target| !old.contains(target)).collect();
        self.game.edit(id, |object| object.stacked = Some(Arc::new(stacked)));
        self.say(LogKind::Play, |line| line.stack_object(id).text(" is now").targeting(id));
        new
    }
}
