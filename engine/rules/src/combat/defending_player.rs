//! "Defending player", where that could be any of several (CR 508.5a, 802.2a).

use std::sync::Arc;

use rummage_model::{AbilityKind, Body, Clause, Continuous, Effect, Face, Group, NamedChoice};

use crate::referee::{Asking, Flow, Referee};
use crate::state::Context;
use crate::{Item, Purpose};

fn says_defending_player(clause: Clause) -> bool {
    let ability = AbilityKind::Spell(Body::Plain(Arc::new(clause))).into();
    Face { abilities: vec![ability], ..Face::default() }.mentions(&Group::DefendingPlayer)
}

fn effect_says_defending_player(effect: Effect) -> bool {
    says_defending_player(Clause { targets: Vec::new(), effect })
}

/// Whether it speaks of one defending player, rather than of each attacker's own or of that of a later ability.
fn means_one_player(effect: &Effect) -> bool {
    match effect {
        Effect::ForEach(Group::Permanents(_), _) | Effect::Delayed { .. } | Effect::Reflexive(_) => false,
        Effect::Apply(effects, _) if effects.iter().all(|it| matches!(it, Continuous::Modify(..))) => {
            effects.iter().any(|it| {
                matches!(it, Continuous::Modify(group, _) if effect_says_defending_player(Effect::Bind(group.clone())))
            })
        }
        _ => {
            let mut parts = effect.parts();
            parts.retain(|part| effect_says_defending_player(Effect::clone(part)));
            if parts.is_empty() { effect_says_defending_player(effect.clone()) } else { parts.into_iter().any(means_one_player) }
        }
    }
}

impl Referee<'_> {
    /// Has the controller of a resolving spell or ability choose one, unless an attacker or a target settles it.
    pub fn choose_defending_player(&mut self, clause: &Clause, cx: &mut Context) -> Flow {
        if !self.turn.step.is_combat() || self.turn_order().count() < 3 {
            return Ok(());
        }
        let players = self.defending_players(cx.scope());
        if players.len() < 2 || !means_one_player(&clause.effect) {
            return Ok(());
        }
        let targeted = cx.targets.iter().flatten().map(|it| self.controller_of(*it)).find(|it| players.contains(it));
        cx.defending_player = match targeted {
            Some(player)
                if says_defending_player(Clause { targets: clause.targets.clone(), effect: Effect::NOTHING }) =>
            {
                Some(player)
            }
            _ => {
                let asking = Asking::new(cx.you, cx.source, Purpose::Name(NamedChoice::Player(Group::DefendingPlayer)));
                let place = self.ask_which(asking, players.iter().map(|it| Item::Entity((*it).into())))?;
                players.get(place).copied()
            }
        };
        Ok(())
    }
}
