//! What a player with priority can do (CR 117.1).

use rummage_model::{CardType, Filter, Form, Group, Keyword, Rule, Zone};
use smallvec::SmallVec;

use super::casting_bounds::CastingBounds;
use super::options::{CastingOption, alternatives, playable_faces};
use crate::mana::{ManaSources, pays_at_once};
use crate::query::InForce;
use crate::state::{AbilityCategory, Key, Kind, Object};
use crate::{Action, Game, ObjectId, Offer, PlayerId};

impl Game {
    pub(crate) fn offers(&self, player: PlayerId) -> Vec<Offer> {
        let sources: SmallVec<[&Object; 32]> = self.with_abilities_for(player).collect();
        self.offers_by(player, &sources, &CastingBounds::of(self, player, &sources), &ManaSources::new(player))
    }

    /// An offer that the quick look makes or leaves out, where the long way does not.
    pub(crate) fn misjudged_offer(&self, player: PlayerId) -> Option<Action> {
        let sources: Vec<&Object> = self.with_abilities_for(player).collect();
        let (quick, long) = (
            self.offers(player),
            self.offers_by(player, &sources, &CastingBounds::UNKNOWN, &ManaSources::thorough(player)),
        );
        let mut all = quick.iter().chain(&long);
        all.find(|offer| !quick.contains(offer) || !long.contains(offer)).map(|offer| offer.action)
    }

    fn offers_by(
        &self,
        player: PlayerId,
        sources: &[&Object],
        casting_bounds: &CastingBounds,
        mana_sources: &ManaSources,
    ) -> Vec<Offer> {
        let permissions = self.permissions(player);
        let locked = self.is_split_second();
        let mut offers = Vec::with_capacity(16);
        for card in self.cards_to_play(player, &permissions) {
            for back in playable_faces(card).iter().copied() {
                let Some(face) = card.card.iter().flat_map(|card| card.faces()).nth(back.into()) else { continue };
                let is_land = face.types.is(CardType::Land);
                if is_land && self.is_sorcery_time(player) && self.land_play(player, card, back, &permissions).is_some()
                {
                    offers.push(Offer {
                        action: Action::PlayLand { card: card.id, back },
                        mana: false,
                        assisted: false,
                    });
                }
                // CR 702.37c: a land with morph can be cast.
                if !locked
                    && (!is_land || alternatives(card).next().is_some())
                    && casting_bounds.could_cast(self, card, face)
                    && !self.workable_options(player, card, back, &permissions, mana_sources).is_empty()
                {
                    offers.push(Offer {
                        action: Action::Cast { card: card.id, back },
                        mana: false,
                        assisted: card.is_assisted(),
                    });
                }
            }
        }
        for object in sources {
            for (place, ability, activated) in object.now.activated_abilities() {
                let long_way = || self.can_activate(player, object, place, ability, mana_sources);
                if !casting_bounds.can_activate(player, object, activated).unwrap_or_else(long_way) {
                    continue;
                }
                let mana = activated.is_mana();
                if mana || activated.special || !locked {
                    offers.push(Offer {
                        action: Action::Activate { source: object.id, ability: place },
                        mana,
                        assisted: false,
                    });
                }
            }
        }
        offers
    }

    /// Only the mana abilities (CR 605.3a).
    pub(crate) fn mana_offers(&self, player: PlayerId, mana_sources: &ManaSources) -> Vec<Offer> {
        let mut offers = Vec::new();
        for object in self.with_abilities_for(player) {
            for (place, ability, _) in
                object.now.activated_abilities().filter(|(.., activated)| pays_at_once(activated))
            {
                if self.can_activate(player, object, place, ability, mana_sources) {
                    offers.push(Offer {
                        action: Action::Activate { source: object.id, ability: place },
                        mana: true,
                        assisted: false,
                    });
                }
            }
        }
        offers
    }

    /// The objects in any zone that may have an ability for the player to activate.
    pub(crate) fn with_abilities_for(&self, player: PlayerId) -> impl Iterator<Item = &Object> {
        let own = self.player(player);
        let cards =
            own.hand.iter().chain(&own.graveyard).chain(&self.command).chain(&self.exile).map(|id| self.object(*id));
        let shared = self.index().shared.iter().map(|id| self.object(*id)).filter(move |it| it.controller() != player);
        let has_one = move |card: &&Object| {
            card.owner == player
                && !card.face_down
                && (card.now.may_have(AbilityCategory::ActivatedElsewhere) || card.kind == Kind::Emblem)
        };
        let permanents = self
            .activators_of(player)
            .filter(|it| !it.tapped || it.now.may_have(AbilityCategory::ActivatedWhileTapped));
        let spells = self.stack.iter().map(|id| self.object(*id));
        let spells = spells.filter(|it| it.is_spell() && it.now.may_have(AbilityCategory::ActivatedElsewhere));
        let is_within_reach = move |card: &&Object| {
            card.now.activated_abilities().any(|(.., ability)| ability.zone == Zone::Library)
                || self.any_rule(&[], |rule, _| {
                    matches!(rule, Rule::Activating(_, rummage_model::ActivationChange::FromLibrary))
                })
        };
        let top = own.library.last().map(|id| self.object(*id)).filter(has_one).filter(is_within_reach);
        permanents.chain(cards.filter(has_one)).chain(shared).chain(top).chain(spells)
    }

    /// The cards that anything might let the player play.
    pub(super) fn cards_to_play(&self, player: PlayerId, permissions: &[InForce<Rule>]) -> Vec<&Object> {
        let own = self.player(player);
        let casts_itself = |card: &Object| {
            let is_aftermath = card.zone == Zone::Graveyard && card.now.has(Keyword::Aftermath);
            card.owner == player
                && !card.face_down
                && (is_aftermath || alternatives(card).any(|it| it.from == Some(card.zone)))
        };
        let near =
            own.hand.iter().chain(&self.command).chain(&own.graveyard).chain(&self.exile).map(|id| self.object(*id));
        let mut cards: Vec<&Object> = near.filter(|card| self.is_at_hand(player, card) || casts_itself(card)).collect();
        for rule in permissions {
            let Rule::MayPlay(permission) = rule.effect else { continue };
            for card in self.objects_in(&location(&permission.cards), rule.scope).into_iter().map(|id| self.object(id))
            {
                // Another face or form of it may be covered where the card itself is not.
                let may_fit = playable_faces(card).len() > 1
                    || alternatives(card).next().is_some()
                    || card.has_x_in_mana_cost()
                    || self.describes(&permission.cards, card, rule.scope);
                let is_card =
                    may_fit && card.kind == Kind::Card && !matches!(card.zone, Zone::Battlefield | Zone::Stack);
                if is_card && self.can_see(Some(player), card) && cards.iter().all(|other| other.id != card.id) {
                    cards.push(card);
                }
            }
        }
        cards
    }

    fn workable_options(
        &self,
        player: PlayerId,
        card: &Object,
        back: bool,
        permissions: &[InForce<Rule>],
        mana_sources: &ManaSources,
    ) -> Vec<CastingOption> {
        let mut options = Vec::new();
        self.each_option(player, card, back, permissions, |option, spell| {
            if self.can_complete_somehow(spell, option, mana_sources) {
                options.push(option.clone());
            }
        });
        options
    }

    pub(crate) fn options_at_priority(&self, player: PlayerId, card: ObjectId, back: bool) -> Vec<CastingOption> {
        self.workable_options(player, self.object(card), back, &self.permissions(player), &ManaSources::new(player))
    }

    /// If the land can be played, the permission that this uses up for the turn, if any.
    pub(super) fn land_play(
        &self,
        player: PlayerId,
        card: &Object,
        back: bool,
        permissions: &[InForce<Rule>],
    ) -> Option<Option<Key>> {
        if !self.has_land_play_for(player, card) {
            return None;
        }
        if self.is_at_hand(player, card) && card.zone != Zone::Command {
            return Some(None);
        }
        let land = self.prospective(player, card, back, &Form::AsPrinted);
        self.permissions_for(card, &land, permissions)
            .into_iter()
            .filter(|it| it.permission.lands)
            .map(|it| it.uses)
            .min()
    }

    /// CR 305.2-3
    fn has_land_play_for(&self, player: PlayerId, card: &Object) -> bool {
        self.is_active(player) && self.player(player).lands_played < self.lands_allowed(player) && !self.any_rule(&[], |rule, scope| {
        matches!(rule, Rule::CantPlayLands { who, lands } if self.includes(who, player, scope) && self.describes(lands, card, scope))
    })
    }

    /// The faces that can be played as a land as an effect resolves (CR 305.2a, 712.12): whether each is the back.
    pub(crate) fn land_faces_to_play_now(&self, player: PlayerId, card: ObjectId) -> Vec<bool> {
        let card = self.object(card);
        let is_land = |back: bool| match back {
            false => card.now.is(CardType::Land),
            true => card.card.iter().flat_map(|card| card.faces()).nth(1).is_some_and(|it| it.types.is(CardType::Land)),
        };
        let can_play = card.present && card.zone != Zone::Battlefield && self.has_land_play_for(player, card);
        playable_faces(card).iter().copied().filter(|back| can_play && is_land(*back)).collect()
    }

    pub(super) fn lands_allowed(&self, player: PlayerId) -> i32 {
        let rules = self
            .rules(&[], |rule, scope| matches!(rule, Rule::ExtraLands(who, _) if self.includes(who, player, scope)));
        rules.iter().fold(1, |allowed: i32, rule| match rule.effect {
            Rule::ExtraLands(_, more) => allowed.saturating_add(self.amount(more, rule.scope)),
            _ => allowed,
        })
    }
}

/// The group without what it says of the cards themselves.
pub(super) fn location(group: &Group) -> Group {
    let is_whose = |it: &&Filter| matches!(it, Filter::OwnedBy(_) | Filter::ControlledBy(_) | Filter::Is(_));
    match group {
        Group::Among(group, _) => location(group),
        Group::Cards(zone, filters) => Group::Cards(*zone, filters.iter().filter(is_whose).cloned().collect()),
        Group::Union(groups) => Group::Union(groups.iter().map(location).collect()),
        other => other.clone(),
    }
}
