//! Copying spells and abilities (CR 707.10).

use std::sync::Arc;

use rummage_model::{Amount, Change, Effect, KeywordAction, Zone};

use super::runs::Runs;
use crate::gate::ProposedAction;
use crate::layers::Reads;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{CastRecord, Context, EffectOutcome, Event, Kind, Object, StackContents};
use crate::{Entity, Game, Item, LogKind, ObjectId, PlayerId, Purpose};

/// Copies that are to be made, all alike.
#[derive(Clone, Copy)]
struct Copies {
    /// The place of the run that makes them.
    run: usize,
    original: ObjectId,
    player: PlayerId,
    count: u32,
    target: Option<Entity>,
    new_targets: bool,
}

impl Game {
    /// CR 707.10. It is not yet on the stack.
    fn copy_of_spell(
        &mut self,
        original: ObjectId,
        player: PlayerId,
        except: &[Change],
        cx: &Context,
    ) -> Option<ObjectId> {
        let original = self.object(original);
        let mut stacked = StackContents::clone(original.stacked.as_ref()?);
        let is_spell = original.is_spell();
        let decisions = |cast: &Arc<CastRecord>| {
            Arc::new(CastRecord {
                x: cast.x,
                paid: cast.paid.clone(),
                form: cast.form.clone(),
                convoked_by: cast.convoked_by.clone(),
                ..CastRecord::default()
            })
        };
        let mut copy = Object {
            kind: if is_spell { Kind::Copy } else { Kind::Ability },
            owner: player,
            commander: None,
            cast: original.cast.as_ref().map(decisions),
            designations: Vec::new(),
            stickers: Vec::new(),
            ..original.clone()
        };
        if is_spell {
            copy.set_face(self.copiable_values(&original.face, except, cx.scope()));
        }
        copy.set_controller(player);
        let id = self.register(copy);
        stacked.context.you = player;
        if is_spell {
            stacked.context.source = id;
        }
        self.edit(id, |copy| copy.stacked = Some(Arc::new(stacked)));
        Some(id)
    }
}

impl Referee<'_> {
    /// Carries out an [`Effect::CopySpell`] so many times. Copying one spell several times is one event.
    pub(super) fn copy_spells(&mut self, effect: &Effect, times: &Amount, runs: &mut Runs, cx: &mut Context) -> Flow {
        let Effect::CopySpell { what, new_targets, target, except } = effect else { return Ok(()) };
        let maker =
            except.iter().find_map(|change| if let Change::Controller(who) = change { Some(who) } else { None });
        let mut wanted = Vec::new();
        for (place, run) in runs.iter_mut().enumerate() {
            run.result = EffectOutcome::default();
            run.within(cx, |cx| {
                let scope = cx.scope();
                let player = maker.map_or(Some(cx.chooser()), |who| self.players_in(who, scope).first().copied());
                let Some(player) = player.filter(|player| self.is_playing(*player)) else { return };
                let target = target.as_ref().and_then(|target| self.reachable(target, scope).first().copied());
                let (count, new_targets) = (self.quantity(times, scope), *new_targets);
                let originals = self.members(what, scope).into_iter().filter_map(Entity::object);
                let originals = originals.filter(|id| !self.cant(*id, &rummage_model::Forbidden::BeCopied));
                let originals = originals.filter(|id| {
                    let ability = self.object(*id).stacked.as_ref().and_then(|stacked| stacked.activated.as_ref());
                    !matches!(ability.map(|it| &it.kind), Some(rummage_model::AbilityKind::Activated(it))
                if it.limits.contains(&rummage_model::Limit::CantBeCopied))
                });
                wanted.extend(originals.map(|original| Copies {
                    run: place,
                    original,
                    player,
                    count,
                    target,
                    new_targets,
                }));
            });
        }
        for alike in wanted.chunk_by(|a, b| (a.original, a.player) == (b.original, b.player)) {
            for copies in self.propose_copies(alike.to_vec(), cx.source)? {
                for _ in 0..self.copies_allowed(copies.count) {
                    let Some(copy) = runs[copies.run].within(cx, |cx| self.make_copy(copies, except, cx))? else {
                        break;
                    };
                    runs[copies.run].result.absorb(EffectOutcome::to([copy]));
                }
            }
        }
        Ok(())
    }

    /// One player's copies of one original, as replacement effects leave them, and in the order in which to make them.
    fn propose_copies(&mut self, mut all: Vec<Copies>, source: ObjectId) -> Flow<Vec<Copies>> {
        let first = all[0];
        // CR 707.10d
        if all.iter().all(|copies| copies.target.is_some()) {
            let asking = Asking::new(first.player, source, Purpose::CopyOrder);
            all = self.ask_order(asking, all, |copies| Item::Entity(copies.target.unwrap_or(first.original.into())))?;
            all.reverse();
        }
        if self.object(first.original).is_spell() {
            let amount = all.iter().fold(0, |total: u32, copies| total.saturating_add(copies.count));
            let copying = ProposedAction::of(KeywordAction::CopySpell, first.player);
            match self.propose_action(ProposedAction { object: Some(first.original), amount, ..copying })? {
                Some(copying) => {
                    all.push(Copies { count: copying.amount.saturating_sub(amount), new_targets: true, ..first })
                }
                None => all.clear(),
            }
        }
        Ok(all)
    }

    fn make_copy(&mut self, copies: Copies, except: &[Change], cx: &Context) -> Flow<Option<ObjectId>> {
        let Copies { original, player, target, new_targets, .. } = copies;
        let Some(copy) = self.game.copy_of_spell(original, player, except, cx) else { return Ok(None) };
        self.game.place(copy, 0);
        self.game.invalidate(Reads::of_zone(Zone::Stack) | Reads::REST);
        self.game.refresh();
        self.say(LogKind::Play, |line| line.player(player).text(" copies ").stack_object(original));
        if let Some(target) = target {
            self.game.aim_at(copy, target);
        }
        if new_targets {
            self.offer_new_targets(player, copy)?;
        }
        let targets = self.object(copy).stacked.iter().flat_map(|stacked| stacked.targets()).collect();
        self.announce_targets(copy, targets)?;
        self.announce(self.arrival_on_stack(copy))?;
        self.announce(self.object(copy).is_spell().then(|| Event::did(KeywordAction::CopySpell, player, copy)))?;
        Ok(Some(copy))
    }
}
