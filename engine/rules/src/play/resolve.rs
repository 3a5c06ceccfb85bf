//! Resolving the top of the stack (CR 608).

use rummage_model::{AbilityKind, Body, Form, Keyword, KeywordAction};

use super::targets::TargetingSource;
use crate::gate::{Entering, Proposal, To};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Entities, Event, Kind, Part, Scope, StackContents};
use crate::{Entity, Game, Happening, LogKind, ObjectId, Purpose};

impl Game {
    /// CR 608.2b: each part's targets that are still legal; `None` if it had some, and none is.
    fn legal_targets(&self, id: ObjectId, stacked: &StackContents, cx: &Context) -> Option<Vec<Vec<Entities>>> {
        let aim = TargetingSource { source: self.object(cx.source), itself: Some(id) };
        let of_part = |part: &Part| -> Vec<Entities> {
            if part.targets.is_empty() {
                return Vec::new();
            }
            let cx = Context { targets: part.targets.clone(), ..cx.clone() };
            let legal = |(slot, (target, chosen)): (usize, (_, &Entities))| {
                let actor =
                    part.choosers.iter().find(|(chosen, _)| *chosen == slot).map(|(_, player)| Entity::from(*player));
                let go_together = self.go_together(target, chosen, cx.scope());
                chosen
                    .iter()
                    .copied()
                    .filter(|it| {
                        go_together && part.player_for(slot, *it).is_none_or(|own| own == self.controller_of(*it))
                    })
                    .filter(|entity| self.is_legal_target(target, *entity, aim, Scope { actor, ..cx.scope() }))
                    .collect()
            };
            part.clause.targets.iter().zip(&part.targets).enumerate().map(legal).collect()
        };
        let legal: Vec<Vec<Entities>> = stacked.parts.iter().map(of_part).collect();
        let still_resolves = |part: &Part| part.clause.effect.any(&|it| *it == rummage_model::Effect::StillResolves);
        (stacked.targets().next().is_none()
            || legal.iter().flatten().any(|slot| !slot.is_empty())
            || stacked.parts.iter().any(still_resolves))
        .then_some(legal)
    }
}

impl Referee<'_> {
    pub fn resolve_top(&mut self) -> Flow {
        let Some(id) = self.stack.last().copied() else { return Ok(()) };
        self.game.resolving = Some(id);
        self.game.turn.resolution_began = self.turn.history.len();
        let result = self.resolve(id);
        self.game.resolving = None;
        result
    }

    fn resolve(&mut self, id: ObjectId) -> Flow {
        let spell = self.object(id);
        let (stacked, form) =
            (spell.stacked.clone().unwrap_or_default(), spell.cast.as_ref().map(|cast| cast.form.clone()));
        let stacked = self.with_changed_text(id, stacked);
        let is_permanent = spell.is_spell() && spell.now.types.is_permanent();
        let cx = Context { you: spell.controller(), ..stacked.context.clone() };
        // CR 603.4
        let still_true = stacked.triggered.as_ref().is_none_or(|ability| self.allows(&ability.condition, cx.scope()));
        match self.legal_targets(id, &stacked, &cx).filter(|_| still_true) {
            Some(targets) if is_permanent => self.resolve_permanent(
                id,
                form.unwrap_or_default(),
                targets.iter().flatten().flatten().next().copied(),
            )?,
            Some(targets) => self.follow_instructions(id, &stacked, targets, cx)?,
            // CR 608.3b
            None if matches!(form, Some(Form::Bestowed | Form::Mutating)) => {
                self.resolve_permanent(id, Form::AsPrinted, None)?
            }
            None => {
                if still_true {
                    self.log_illegal_targets(id);
                } else {
                    let why = " does nothing: its condition no longer holds";
                    self.say(LogKind::Plain, |line| line.telling(Happening::Resolution).stack_object(id).text(why));
                }
                // CR 608.2b: it doesn't resolve.
                self.game.resolving = None;
                return self.happen([Proposal::moving(id, To::Graveyard)]).map(drop);
            }
        }
        // CR 608.2n
        self.happen([Proposal::moving(id, To::Graveyard)]).map(drop)
    }

    fn follow_instructions(
        &mut self,
        id: ObjectId,
        stacked: &StackContents,
        targets: Vec<Vec<Entities>>,
        mut cx: Context,
    ) -> Flow {
        self.say(LogKind::Plain, |line| line.telling(Happening::Resolution).stack_object(id).text(" resolves"));
        if !self.object(id).is_spell() {
            self.game.turn.resolved.extend(stacked.parts.first().map(|part| (cx.source, part.clause.clone())));
        }
        if self.object(id).now.has(Keyword::Ascend) {
            self.happen(self.blessing_for(cx.you))?;
        }
        for (part, targets) in stacked.parts.iter().zip(targets) {
            if !targets.is_empty() {
                (cx.targets, cx.shares) = (targets, part.shares.clone());
            }
            self.choose_defending_player(&part.clause, &mut cx)?;
            self.run(&part.clause.effect, &mut cx)?;
        }
        self.follow_gained_abilities(id, &mut cx)?;
        // CR 714.2e
        let saga = self.object(cx.source);
        let is_chapter =
            || stacked.triggered.as_ref().is_some_and(|it| crate::gate::last_chapter(&it.trigger).is_some());
        if is_chapter() && self.final_chapter(saga) == Some(cx.event.greatest.unsigned_abs()) {
            self.announce([Event::did(KeywordAction::FinishSaga, cx.you, cx.source)])?;
        }
        stacked.by_hand.iter().try_for_each(|text| self.resolve_by_hand(cx.you, id, text.clone()))
    }

    /// The instructions that a spell was given come after its own.
    fn follow_gained_abilities(&mut self, spell: ObjectId, cx: &mut Context) -> Flow {
        for ability in self.object(spell).now.granted.clone() {
            if let AbilityKind::Spell(Body::Plain(clause)) = &ability.kind
                && self.object(spell).present
            {
                self.run(&clause.effect, cx)?;
            }
        }
        Ok(())
    }

    /// CR 608.3
    fn resolve_permanent(&mut self, id: ObjectId, form: Form, target: Option<Entity>) -> Flow {
        if let (Form::Mutating, Some(Entity::Object(creature))) = (&form, target) {
            return self.mutate(id, creature);
        }
        let spell = self.object(id);
        let mut entering =
            Entering { back_up: spell.back_up, attached_to: target, form, ..*Entering::under(spell.base_controller) };
        // CR 702.190b
        if entering.form == Form::Sneaking {
            let returned = spell.stacked.iter().flat_map(|stacked| &stacked.context.paid).filter_map(|it| it.object());
            entering.attacking = Some(returned.filter_map(|id| self.object(id).combat.attacking).collect());
            entering.tapped = true;
        }
        self.happen([Proposal::moving(id, To::Battlefield(Box::new(entering)))]).map(drop)
    }

    /// CR 702.140c-f, 730.2
    fn mutate(&mut self, spell: ObjectId, creature: ObjectId) -> Flow {
        let player = self.object(spell).controller();
        let on_top = self.ask_yes_no(Asking::new(player, spell, Purpose::MutateOnTop), true)?;
        let mut added = self.object(spell).components();
        added.iter_mut().filter(|part| part.kind == Kind::Copy).for_each(|part| part.kind = Kind::Token);
        self.say(LogKind::Plain, |line| {
            line.card(spell).text(if on_top { " mutates over " } else { " mutates under " }).card(creature)
        });
        self.game.take_from_zone(spell, Some(creature));
        self.game.carry_effects_over(spell, creature);
        self.game.take_over_stickers(creature, spell);
        self.game.edit(creature, |creature| {
            creature.merge(added, on_top);
            creature.tallies.add("mutations".into(), 1);
        });
        self.game.derive_again();
        self.announce([Event::did(KeywordAction::Mutate, self.object(creature).controller(), creature)])
    }
}
