//! Why a card can't be played.

use std::collections::BTreeSet;

use rummage_model::english::prompt as english;
use rummage_model::{CardType, Casting, Keyword, Rule, Timing, Zone};

use super::paying::Payer;
use crate::play::options::{CastingOption, bodies, casting_abilities, playable_faces};
use crate::play::x::Cast;
use crate::query::InForce;
use crate::state::{Object, Scope};
use crate::view::{Reasons, capitalized};
use crate::{Action, Game, PlayerId};

impl Game {
    pub(super) fn why_not_play_cards(&self, payer: &Payer, offered: &BTreeSet<Action>, reasons: &mut Reasons) {
        let permissions = self.permissions(payer.player);
        for card in self.cards_to_play(payer.player, &permissions) {
            let backs = playable_faces(card);
            for (back, face) in backs.iter().copied().zip(card.card.iter().flat_map(|card| card.faces())) {
                let is_land = face.types.is(CardType::Land);
                let lines = match is_land {
                    true if offered.contains(&Action::PlayLand { card: card.id, back }) => continue,
                    false if offered.contains(&Action::Cast { card: card.id, back }) => continue,
                    true => vec![self.why_not_play_land(payer.player, card)],
                    false => self.why_not_cast(payer, card, back, &permissions),
                };
                for line in lines {
                    reasons.add(card.id, if backs.len() > 1 { format!("{}: {line}", face.name) } else { line });
                }
            }
        }
    }

    /// CR 305.1-2
    fn why_not_play_land(&self, player: PlayerId, card: &Object) -> String {
        let forbidder = self.maker_of_rule(player, &[], |rule, scope| {
            matches!(rule, Rule::CantPlayLands { who, lands }
                if self.includes(who, player, scope) && self.describes(lands, card, scope))
        });
        let played = self.player(player).lands_played;
        match forbidder {
            Some(forbidder) => format!("{forbidder} stops you from playing it."),
            None if self.is_active(player) && played >= self.lands_allowed(player) => match played {
                2.. => format!("You have played your {} lands for this turn.", english::number(played as usize)),
                _ => "You have played your land for this turn.".to_owned(),
            },
            None => self.why_not_sorcery_time(player).unwrap_or_else(|| lacks_permission("play", card)),
        }
    }

    /// A line for each way to cast it, unless the same stands in the way of all.
    fn why_not_cast(&self, payer: &Payer, card: &Object, back: bool, permissions: &[InForce<Rule>]) -> Vec<String> {
        if let Some(reason) = self.why_stack_is_locked() {
            return vec![reason];
        }
        let mut ways = Vec::new();
        self.each_option(payer.player, card, back, permissions, |option, spell| {
            ways.push((option.names.last().copied(), self.why_not_cast_by(payer, spell, option)));
        });
        match &ways[..] {
            // CR 118.6
            [] if self.is_at_hand(payer.player, card) => vec!["It has no mana cost to pay.".to_owned()],
            [] => vec![lacks_permission("cast", card)],
            [(_, first), rest @ ..] if rest.iter().all(|(_, other)| other == first) => vec![first.clone()],
            _ => {
                let line = |(name, reason): (Option<rummage_model::Word>, String)| match name {
                    Some(name) => format!("{}: {reason}", capitalized(&name)),
                    None => reason,
                };
                ways.into_iter().map(line).collect()
            }
        }
    }

    fn why_not_cast_by(&self, payer: &Payer, spell: &Object, option: &CastingOption) -> String {
        let named = option.names.last().map(|name| spell.with_paid(*name));
        let (spell, player) = (named.as_ref().unwrap_or(spell), payer.player);
        if let Some(reason) = self.why_forbidden(spell) {
            return reason;
        }
        if option.needs_flash && !self.has_flash(spell, option.timing) {
            let is_fast = option.timing != Timing::AsSorcery
                && (spell.now.is(CardType::Instant) || spell.now.has(Keyword::Flash));
            let slower = self.maker_of_rule(player, &[], |rule, scope| {
                is_fast && matches!(rule, Rule::CastsOnlyAsSorcery(who) if self.includes(who, player, scope))
            });
            let slowed =
                slower.map(|slower| format!("{slower} lets you cast spells only when you could cast a sorcery."));
            if let Some(reason) = slowed.or_else(|| self.why_not_sorcery_time(player)) {
                return reason;
            }
        }
        if !spell.has_x_in_mana_cost() && !self.is_legal_spell(spell, option) {
            return "Its mana value doesn't fit the effect that lets you cast it.".to_owned();
        }
        let cast = Cast { card: spell.id, option, optional: &[] };
        self.attempt_to_cast(spell, cast, &bodies(spell, option), &payer.mana_sources, |attempt| {
            self.why_not_complete(payer, attempt)
        })
    }

    /// CR 601.3
    pub(super) fn why_forbidden(&self, spell: &Object) -> Option<String> {
        self.is_forbidden(spell).then_some(())?;
        let player = spell.controller();
        let forbidder = self.maker_of_rule(player, &[], |rule, scope| {
            let scope = Scope { spell: Some(spell), ..scope };
            matches!(rule, Rule::CantCast { who, spells }
                if self.includes(who, player, scope) && self.describes(spells, spell, scope))
        });
        let unmet = casting_abilities(spell).find_map(|casting| match casting {
            Casting::Only(condition) if !self.holds(condition, Scope::of(spell).casting(spell)) => Some(condition),
            _ => None,
        });
        Some(match (forbidder, unmet) {
            (Some(forbidder), _) => format!("{forbidder} stops you from casting it."),
            (_, Some(condition)) => format!("It can be cast only {}.", english::proviso(condition, &spell.now.face)),
            _ if spell.now.has(Keyword::Aftermath) => "It can be cast only from your graveyard.".to_owned(),
            _ if spell.now.is(CardType::Land) => "A land can't be cast.".to_owned(),
            // CR 205.4e
            _ => "It needs you to control a legendary creature or planeswalker.".to_owned(),
        })
    }
}

fn lacks_permission(verb: &str, card: &Object) -> String {
    match card.zone {
        Zone::Exile => format!("Nothing lets you {verb} it from exile now."),
        zone => format!("Nothing lets you {verb} it from the {} now.", zone.name()),
    }
}
