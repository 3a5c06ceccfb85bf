//! Where the rules themselves send an object in place of where it was going, and the choice between that and other
//! replacement effects (CR 616.1).

use std::sync::Arc;

use rummage_model::{Body, Clause, CounterKind, Destination, Effect, Group, Layout, LibraryPlace, Replacement, Zone};

use super::replace::Applicable;
use super::{Move, Proposal, To};
use crate::referee::{Asking, Flow, Referee};
use crate::state::ExileAfter;
use crate::{Game, Item, ObjectId, Purpose};

pub(super) struct Redirection {
    /// What the player who chooses is told of it.
    pub words: &'static str,
    pub to: To,
}

fn described(source: ObjectId, effect: Effect) -> Item {
    Item::Ability(source, Some(Body::Plain(Arc::new(Clause { targets: Vec::new(), effect }))))
}

impl Game {
    fn redirections(&self, moving: &Move) -> Vec<Redirection> {
        let (object, to_graveyard) = (self.object(moving.object), matches!(moving.to, To::Graveyard));
        let mut found = Vec::new();
        if to_graveyard && self.resolving == Some(object.id) && object.layout() == Layout::Adventure {
            if object.now.types.has_subtype("Omen") {
                // CR 720.3d
                let to = To::Library(LibraryPlace::Shuffled);
                found.push(Redirection { words: "shuffle it into its owner's library", to });
            } else if object.back_up && object.is_spell() {
                // CR 715.3d. Any other reason to exile it is then met as well.
                let to = To::Exile { by: None, adventurer: Some(object.controller()), face_down: false };
                return vec![Redirection { words: "exile it on an adventure", to }];
            }
        }
        let is_exiled = match (object.zone, object.cast.as_ref().map(|cast| cast.exile)) {
            (Zone::Stack, Some(ExileAfter::Always)) => !matches!(moving.to, To::Battlefield(_) | To::Exile { .. }),
            (Zone::Stack, Some(ExileAfter::InsteadOfGraveyard)) => to_graveyard,
            // CR 122.1h
            (Zone::Battlefield, _) => to_graveyard && object.counters.count(CounterKind::Finality) > 0,
            _ => false,
        };
        found.extend(is_exiled.then_some(Redirection { words: "exile it", to: To::EXILE }));
        found
    }

    /// Where the effect sends an object, if it does nothing else and no ability is linked to it (CR 607.2b).
    fn only_sends<'a>(&self, option: &'a Applicable) -> Option<&'a Destination> {
        let Replacement::Moves { instead, optional: false, then: None, .. } = &option.effect else { return None };
        (!self.object(option.context.source).now.face.mentions(&Group::ExiledWithThis)).then_some(instead)
    }

    /// The redirections that apply, if it makes a difference whether they or the effects are applied first.
    pub(super) fn rival_redirections(&self, proposal: &Proposal, options: &[Applicable]) -> Vec<Redirection> {
        let Proposal::Move(moving) = proposal else { return Vec::new() };
        let (found, object) = (self.redirections(moving), self.object(moving.object));
        let is_always_exiled =
            object.zone == Zone::Stack && object.cast.iter().any(|cast| matches!(cast.exile, ExileAfter::Always));
        let ends_in_exile =
            |it: &Applicable| self.only_sends(it).is_some_and(|to| is_always_exiled || *to == Destination::Exile);
        let is_all_one = match &found[..] {
            [Redirection { to: To::Exile { adventurer: None, .. }, .. }] => options.iter().all(ends_in_exile),
            [_] => options.is_empty(),
            _ => is_always_exiled && options.iter().all(ends_in_exile),
        };
        if is_all_one { Vec::new() } else { found }
    }

    /// CR 903.9b
    pub(super) fn may_go_to_command_zone(&self, moving: &Move) -> bool {
        let (object, zone) = (self.object(moving.object), moving.to.zone());
        object.commander.is_some() && zone.is_hidden() && zone != object.zone
    }
}

impl Referee<'_> {
    /// CR 616.1. Gives a place among the effects, which the rules' own replacements follow, each in its words.
    pub(super) fn choose_replacement_to_apply(
        &mut self,
        proposal: &Proposal,
        options: &[Applicable],
        by_rules: &[&'static str],
    ) -> Flow<usize> {
        let Some((affected, event)) = self.roles_in(proposal) else { return Ok(0) };
        let about = event.other.iter().chain(&event.object).find_map(|entity| entity.object());
        let spell = about.filter(|id| matches!(proposal, Proposal::Move(_)) && self.object(*id).is_spell());
        let mut places: Vec<usize> = (0..options.len() + by_rules.len()).collect();
        // What a player has set up for their own card is offered first.
        if spell.is_some() || !by_rules.is_empty() {
            places.sort_by_cached_key(|place| match options.get(*place) {
                Some(it) if it.context.you == affected && self.only_sends(it) != Some(&Destination::Exile) => 0,
                None => 1,
                Some(_) => 2,
            });
        }
        let item = |place: &usize| match options.get(*place) {
            Some(Applicable { effect: Replacement::Moves { instead, .. }, context, .. })
                if Some(context.source) == spell =>
            {
                let to = instead.clone();
                described(context.source, Effect::Move { who: Group::You, what: Group::This.into(), to })
            }
            Some(option) => Item::Ability(option.context.source, None),
            None => {
                let words = by_rules[*place - options.len()];
                described(about.unwrap_or_default(), Effect::Keyword(words.into(), Box::new(Effect::NOTHING)))
            }
        };
        let which = self.ask_which(Asking::new(affected, about, Purpose::Replacement), places.iter().map(item))?;
        Ok(places.get(which).copied().unwrap_or(0))
    }

    pub(super) fn redirect_move(&mut self, moving: &mut Move) -> Flow {
        while let Some(next) = self.redirections(moving).into_iter().next() {
            moving.to = next.to;
        }
        if self.may_go_to_command_zone(moving) {
            let object = self.object(moving.object);
            let (zone, owner, is_merged) = (moving.to.zone(), object.owner, !object.merged.is_empty());
            if self.ask_yes_no(Asking::new(owner, moving.object, Purpose::CommandZone(zone)), true)? {
                if matches!(moving.to, To::Library(LibraryPlace::Shuffled)) {
                    self.game.shuffle_library(owner);
                }
                moving.to = if is_merged { To::Parted(Box::new(moving.to.clone())) } else { To::Command };
            }
        }
        Ok(())
    }
}
