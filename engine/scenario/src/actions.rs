//! Which of a player's offers a script's entry means.

use std::cell::Cell;

use rummage_model::{
    Ability, AbilityKind, Activated, Cost, Effect, ManaType, ManaTypeChoice, ManaTypes, Production, Word,
};
use rummage_rules::{Action, Inspected, ObjectId, Offer, PlayerId};

use crate::abilities::Opening;
use crate::board::{comes_from, goes_by};
use crate::{Board, Play};

/// The keywords of the special action that turns a permanent face up (CR 116.2b).
const TURNING_UP: [&str; 5] = ["morph", "megamorph", "disguise", "manifest", "cloak"];

/// To use one of these is only to exile the card, not to cast it later.
const EXILING: [&str; 2] = ["plot", "suspend"];

/// The names of the ways to cast that a card spells out, with no keyword.
const SPELLED_OUT: [&str; 2] = ["alternative", "free"];

/// A megamorph cost is a morph cost (CR 702.37b).
pub(crate) fn is_keyword(name: Word, keyword: &str) -> bool {
    name == keyword
        || (name == "megamorph" && keyword == "morph")
        || (name == "ninjutsu" && keyword == "commander ninjutsu")
}

impl<'a> Board<'a> {
    /// The offers that would carry it out.
    pub fn actions_for(self, player: PlayerId, offers: &[Offer], play: &Play) -> Vec<Action> {
        let actions = || offers.iter().map(|offer| offer.action);
        let activations = |fits: &dyn Fn(Inspected, &Ability) -> bool| -> Vec<Action> {
            actions().filter(|action| self.ability_of(*action).is_some_and(|(holder, it)| fits(holder, it))).collect()
        };
        let is_of =
            |holder: Inspected, card: &Option<String>| card.as_ref().is_none_or(|name| comes_from(holder, name));
        match play {
            Play::Land { card: name } => actions()
                .filter(|action| matches!(*action, Action::PlayLand { card, back } if self.is_face(card, back, name)))
                .collect(),
            Play::Cast { card: name, keyword: None } => actions()
                .filter(|action| matches!(*action, Action::Cast { card, back } if self.is_face(card, back, name)))
                .collect(),
            Play::Cast { card, keyword: Some(keyword) } => self.casts_by(player, offers, keyword, Some(card)),
            Play::Activate { card, ability } => {
                let named = card
                    .as_deref()
                    .map(|name| (name, self.names.cards.values().find(|card| goes_by(card, name)).map(|card| &**card)));
                let opening = Opening::new(ability, named);
                activations(&|holder, ability| opening.fits(holder, ability))
            }
            Play::Use { keyword, card } => {
                // A card may have both cycling and landcycling, so its own words come first.
                let says = |it: &Ability| it.shorthand.is_some_and(|said| said.to_lowercase().starts_with(keyword));
                let is = |it: &Ability| it.keyword.is_some_and(|name| is_keyword(name, keyword));
                let mut found = activations(&|holder, it| is_of(holder, card) && says(it));
                found.extend(activations(&|holder, it| is_of(holder, card) && !says(it) && is(it)));
                if !EXILING.contains(&keyword.as_str()) {
                    found.extend(self.casts_by(player, offers, keyword, card.as_ref()));
                }
                found
            }
            Play::FaceUp { card } => activations(&|holder, it| {
                is_of(holder, card) && it.keyword.is_some_and(|name| TURNING_UP.contains(&name.as_str()))
            }),
            Play::TapFor { mana } => {
                let makes = |action: &Action| {
                    let ability = self.activated_by(*action).filter(|it| it.cost == [Cost::Tap] && it.is_mana())?;
                    let (surely, perhaps) = mana_made(ability);
                    let wanted = ManaType::from_letter(*mana)?;
                    surely.union(perhaps).contains(wanted).then_some(!surely.contains(wanted))
                };
                let mut found: Vec<Action> = actions().filter(|action| makes(action).is_some()).collect();
                found.sort_by_key(makes);
                found
            }
            Play::Wait { .. }
            | Play::Attack { .. }
            | Play::Block { .. }
            | Play::AddCounters { .. }
            | Play::Concede
            | Play::Expect { .. } => Vec::new(),
        }
    }

    /// Here a cast with no keyword is one that no keyword gives.
    pub(crate) fn is_offered(self, player: PlayerId, play: &Play) -> bool {
        let is_plain = |way: &Option<Word>| way.is_none_or(|name| SPELLED_OUT.contains(&name.as_str()));
        self.actions_for(player, &self.game.inspect_offers(player), play).into_iter().any(|action| {
            match (play, action) {
                (Play::Cast { keyword: None, .. }, Action::Cast { card, back }) => {
                    self.game.inspect_options(player, card, back).iter().any(is_plain)
                }
                _ => true,
            }
        })
    }

    fn is_face(self, card: ObjectId, back: bool, name: &str) -> bool {
        let it = self.game.inspect(card);
        it.card().map_or(it.name() == name, |card| {
            card.name == name || card.faces().nth(back.into()).is_some_and(|face| face.name == name)
        })
    }

    /// A keyword may cast another face than the one named, as disturb does.
    fn casts_by(self, player: PlayerId, offers: &[Offer], keyword: &str, name: Option<&String>) -> Vec<Action> {
        let casts = offers.iter().filter_map(|offer| match offer.action {
            Action::Cast { card, back } => Some((card, back)),
            _ => None,
        });
        let (named, others): (Vec<_>, Vec<_>) = casts
            .filter(|(card, _)| name.is_none_or(|name| comes_from(self.game.inspect(*card), name)))
            .filter(|(card, back)| {
                self.game
                    .inspect_options(player, *card, *back)
                    .into_iter()
                    .flatten()
                    .any(|way| is_keyword(way, keyword))
            })
            .partition(|(card, back)| name.is_none_or(|name| self.is_face(*card, *back, name)));
        let transforms = |(card, _): &(ObjectId, bool)| {
            self.game.inspect(*card).card().is_some_and(|it| it.layout == rummage_model::Layout::Transform)
        };
        let found = if named.is_empty() { others.into_iter().filter(transforms).collect() } else { named };
        found.into_iter().map(|(card, back)| Action::Cast { card, back }).collect()
    }

    fn ability_of(self, action: Action) -> Option<(Inspected<'a>, &'a Ability)> {
        let Action::Activate { source, ability } = action else { return None };
        let holder = self.game.inspect(source);
        Some((holder, holder.ability(ability)?))
    }

    pub(crate) fn activated_by(self, action: Action) -> Option<&'a Activated> {
        match &self.ability_of(action)?.1.kind {
            AbilityKind::Activated(activated) => Some(activated),
            _ => None,
        }
    }

    /// The actions that are alike, in the order of their first.
    pub(crate) fn kinds_of_action(self, actions: &[Action]) -> Vec<Vec<Action>> {
        let objects: Vec<_> = actions.iter().map(|action| action.object().into()).collect();
        let part = |action: &Action| match *action {
            Action::Activate { ability, .. } => (1, ability),
            Action::Cast { back, .. } | Action::PlayLand { back, .. } => (2, back.into()),
            _ => (0, 0),
        };
        let kinds = crate::board::group(self.likeness(&objects).into_iter().zip(actions.iter().map(part)));
        kinds.into_iter().map(|kind| kind.into_iter().map(|place| actions[place]).collect()).collect()
    }
}

/// The types of mana that the ability names, and those that it may make as the game stands.
pub(crate) fn mana_made(ability: &Activated) -> (ManaTypes, ManaTypes) {
    let (surely, perhaps) = (Cell::new(ManaTypes::NONE), Cell::new(ManaTypes::NONE));
    let note = |effect: &Effect| {
        let Effect::AddMana { mana, .. } = effect else { return false };
        let (made, types) = match mana {
            Production::Exactly(mana, _) => (&surely, mana.iter().copied().collect()),
            Production::OneOf(options) => (&surely, options.iter().flatten().copied().collect()),
            Production::OneType(ManaTypeChoice::These(types), _)
            | Production::Combination(ManaTypeChoice::These(types), _) => (&surely, *types),
            _ => (&perhaps, ManaTypes::all()),
        };
        made.set(made.get().union(types));
        false
    };
    ability.body.clauses().iter().for_each(|clause| _ = clause.effect.any(&note));
    (surely.get(), perhaps.get())
}
