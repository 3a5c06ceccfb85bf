//! What a player with priority can do (CR 117.1).

use std::cell::LazyCell;

use rummage_model::{AbilityKind, CardType, Casting, Rule, Zone};

use super::ways::{Way, playable_faces};
use crate::mana::Wallet;
use crate::query::InForce;
use crate::state::{Key, Kind, Object};
use crate::{Action, Game, ObjectId, Offer, PlayerId};

impl Game {
    pub(crate) fn offers(&self, player: PlayerId) -> Vec<Offer> {
        let wallet = LazyCell::new(|| self.wallet(player));
        let permissions = self.permissions(player);
        let (locked, any_time) = (self.is_split_second(), self.could_have_timing(player));
        let mut offers = Vec::new();
        for card in self.cards_to_play(player, &permissions) {
            for back in playable_faces(card).iter().copied() {
                let Some(face) = card.card.iter().flat_map(|card| card.faces()).nth(back.into()) else { continue };
                if face.types.is(CardType::Land) {
                    let action = Action::PlayLand { card: card.id, back };
                    let allowed = self.land_play(player, card, back, &permissions).is_some();
                    offers.extend(allowed.then_some(Offer { action, mana: false, assisted: false }));
                } else if !locked
                    && (any_time || is_fast(face))
                    && !self.workable_ways(player, card, back, &permissions, &wallet).is_empty()
                {
                    offers.push(Offer {
                        action: Action::Cast { card: card.id, back },
                        mana: false,
                        assisted: card.is_assisted(),
                    });
                }
            }
        }
        for object in self.with_abilities_for(player) {
            for (place, ability, activated) in object.now.activated_abilities() {
                let mana = activated.is_mana();
                if (mana || !locked) && self.can_activate(player, object, place, ability, &wallet) {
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
    pub(crate) fn mana_offers(&self, player: PlayerId, wallet: &Wallet) -> Vec<Offer> {
        let wallet = LazyCell::new(|| wallet.clone());
        let mut offers = Vec::new();
        for object in self.with_abilities_for(player) {
            for (place, ability, _) in object.now.activated_abilities().filter(|(.., activated)| activated.is_mana()) {
                if self.can_activate(player, object, place, ability, &wallet) {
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

    fn with_abilities_for(&self, player: PlayerId) -> impl Iterator<Item = &Object> {
        let own = self.player(player);
        let cards =
            own.hand.iter().chain(&own.graveyard).chain(&self.command).chain(&self.exile).map(|id| self.object(*id));
        self.permanents_of(player).chain(cards.filter(move |card| card.owner == player))
    }

    /// Whether a spell that is slow by itself might be castable now. Saves a closer look at most cards.
    fn could_have_timing(&self, player: PlayerId) -> bool {
        self.is_sorcery_time(player)
            || !self.index().spell_modifiers.is_empty()
            || self.any_rule(&[], |rule, _| matches!(rule, Rule::Flash { .. }))
    }

    /// The cards that anything might let the player play.
    fn cards_to_play(&self, player: PlayerId, permissions: &[InForce<Rule>]) -> Vec<&Object> {
        let own = self.player(player);
        let casts_itself = |card: &Object| {
            card.owner == player
                && super::ways::casting_abilities(card)
                    .any(|it| matches!(it, Casting::Alternative(it) if it.from == Some(card.zone)))
        };
        let near =
            own.hand.iter().chain(&self.command).chain(&own.graveyard).chain(&self.exile).map(|id| self.object(*id));
        let mut cards: Vec<&Object> = near.filter(|card| self.is_at_hand(player, card) || casts_itself(card)).collect();
        for rule in permissions {
            let Rule::MayPlay(permission) = rule.effect else { continue };
            for card in self.objects_in(&permission.cards, rule.scope).into_iter().map(|id| self.object(id)) {
                let is_card = card.kind == Kind::Card && !matches!(card.zone, Zone::Battlefield | Zone::Stack);
                if is_card && self.can_see(Some(player), card) && cards.iter().all(|other| other.id != card.id) {
                    cards.push(card);
                }
            }
        }
        cards
    }

    fn workable_ways(
        &self,
        player: PlayerId,
        card: &Object,
        back: bool,
        permissions: &[InForce<Rule>],
        wallet: &Wallet,
    ) -> Vec<Way> {
        let spell = self.prospective(player, card, back);
        if !self.has_timing(&spell) || self.is_forbidden(&spell) {
            return Vec::new();
        }
        let mut ways = self.ways_to_cast(card, &spell, permissions);
        ways.retain(|way| self.can_complete(&spell, way, &[], wallet));
        ways
    }

    pub(crate) fn ways_at_priority(&self, player: PlayerId, card: ObjectId, back: bool) -> Vec<Way> {
        self.workable_ways(player, self.object(card), back, &self.permissions(player), &self.wallet(player))
    }

    /// CR 305.2. If the land can be played, the permission that this uses up for the turn, if any.
    pub(super) fn land_play(
        &self,
        player: PlayerId,
        card: &Object,
        back: bool,
        permissions: &[InForce<Rule>],
    ) -> Option<Option<Key>> {
        if !self.is_sorcery_time(player) || self.turn.lands_played >= self.lands_allowed(player) {
            return None;
        }
        if self.is_at_hand(player, card) && card.zone != Zone::Command {
            return Some(None);
        }
        let land = self.prospective(player, card, back);
        self.permissions_for(card, &land, permissions)
            .into_iter()
            .filter(|(it, _)| it.lands)
            .map(|(_, uses)| uses)
            .min()
    }

    fn lands_allowed(&self, player: PlayerId) -> i32 {
        let rules = self
            .rules(&[], |rule, scope| matches!(rule, Rule::ExtraLands(who, _) if self.includes(who, player, scope)));
        rules.iter().fold(1, |allowed: i32, rule| match rule.effect {
            Rule::ExtraLands(_, more) => allowed.saturating_add(self.amount(more, rule.scope)),
            _ => allowed,
        })
    }
}

/// Whether the face could have instant timing by its own text.
fn is_fast(face: &rummage_model::Face) -> bool {
    face.types.is(CardType::Instant)
        || face.abilities.iter().any(|ability| match &ability.kind {
            AbilityKind::Keyword(keyword) => *keyword == rummage_model::Keyword::Flash,
            AbilityKind::Static(it) => it.works != rummage_model::Works::OnBattlefield,
            _ => false,
        })
}
