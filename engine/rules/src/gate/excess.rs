//! Excess damage, as an event (CR 120.10).

use std::collections::BTreeMap;

use rummage_model::{Keyword, KeywordAction, Value};

use super::{Damage, Proposal};
use crate::query::ObjectOrPlayer;
use crate::state::Event;
use crate::{Game, ObjectId};

impl Game {
    /// An event for each permanent that is about to be dealt more damage than is lethal.
    pub(super) fn excess_damage_in(&self, settled: &[Proposal]) -> Vec<Event> {
        let mut dealt: BTreeMap<ObjectId, Vec<&Damage>> = BTreeMap::new();
        for proposal in settled {
            if let Proposal::Damage(damage) = proposal
                && let Some(permanent) = damage.to.object()
            {
                dealt.entry(permanent).or_default().push(damage);
            }
        }
        let excess = |(id, damage): (ObjectId, Vec<&Damage>)| {
            let permanent = self.object(id);
            let mut lethal = self.value_of(Value::LethalDamage, ObjectOrPlayer::Object(permanent));
            if permanent.is_creature() && damage.iter().any(|it| self.object(it.source).now.has(Keyword::Deathtouch)) {
                lethal = lethal.min(1);
            }
            let total = damage.iter().fold(0, |total: i32, it| total.saturating_add_unsigned(it.amount));
            let action = KeywordAction::TakeExcessDamage { combat: damage.iter().any(|it| it.combat) };
            (total > lethal).then(|| Event::did(action, permanent.controller(), id).of_amount(total - lethal))
        };
        dealt.into_iter().filter_map(excess).collect()
    }
}
