//! What [`Rule::Cant`] forbids.

use rummage_model::{AbilityKind, CounterKind, Forbidden, Rule};

use super::ObjectOrPlayer;
use crate::state::{Object, Scope};
use crate::{Entity, Game, PlayerId, Verb};

impl Game {
    /// Whether something that passes the test is forbidden to it.
    pub(crate) fn is_barred(&self, it: impl Into<Entity>, test: impl Fn(&Forbidden, Scope) -> bool) -> bool {
        let it: Entity = it.into();
        let own = it.object().map(|id| self.object(id));
        self.any_rule(own.as_slice(), |rule, scope| {
            matches!(rule, Rule::Cant(what, forbidden) if test(forbidden, scope) && self.includes(what, it, scope))
        })
    }

    pub(crate) fn cant(&self, it: impl Into<Entity>, deed: &Forbidden) -> bool {
        self.is_barred(it, |forbidden, _| forbidden == deed)
    }

    /// Whether the choice is of those that crew a Vehicle, and it can't.
    pub(crate) fn cant_crew(&self, choice: &rummage_model::Choice, it: Entity) -> bool {
        use rummage_model::{ChoiceRestriction::TotalAtLeast, Value::PowerFor};
        matches!(&choice.together, Some(TotalAtLeast(PowerFor(keyword), _)) if *keyword == "crew")
            && self.cant(it, &Forbidden::CrewVehicles)
    }

    pub(crate) fn can_lose_counters(&self, holder: Entity, kind: CounterKind) -> bool {
        !self.is_barred(holder, |it, _| matches!(it, Forbidden::LoseCounters(held) if held.is_none_or(|it| it == kind)))
    }

    /// Whether a spell or ability of `by` can't cause the player to do this.
    pub(crate) fn cant_be_made_to(&self, verb: Verb, player: PlayerId, by: PlayerId) -> bool {
        matches!(verb, Verb::Sacrifice | Verb::Discard)
            && self.is_barred(player, |forbidden, scope| match (forbidden, verb) {
                (Forbidden::BeMadeToSacrificeBy(who), Verb::Sacrifice)
                | (Forbidden::BeMadeToDiscardBy(who), Verb::Discard) => self.includes(who, by, scope),
                _ => false,
            })
    }

    /// Whether the triggered ability that is resolving can't cause the player to sacrifice or exile it.
    pub(crate) fn is_spared_by_trigger(&self, verb: Verb, player: PlayerId, it: Entity, by: Scope) -> bool {
        let is_triggered = |id: crate::ObjectId| {
            let stacked = self.object(id).stacked.as_ref().filter(|_| !self.object(id).is_spell());
            stacked.is_some_and(|it| it.activated.is_none() && it.context.source == by.source)
        };
        matches!(verb, Verb::Sacrifice | Verb::Move(rummage_model::Zone::Exile))
            && self.resolving.is_some_and(is_triggered)
            && self.is_barred(it, |forbidden, scope| {
                matches!(forbidden, Forbidden::BeRemovedByTriggersOf(who)
                    if self.includes(who, player, scope) && self.includes(who, by.you, scope))
            })
    }

    /// Whether the attachment is on the host already, and each protection that would remove it says that it doesn't.
    pub(crate) fn is_spared_by_protection(&self, attachment: &Object, host: Entity) -> bool {
        let Some(wearer) = host.object().map(|id| self.object(id)) else { return false };
        let is_from = |from: &[_], scope: Scope| self.has_all(from, ObjectOrPlayer::Object(attachment), scope);
        let protections = wearer
            .now
            .abilities()
            .filter(|it| matches!(&it.kind, AbilityKind::Protection(from) if is_from(from, Scope::of(wearer))));
        let sparing = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::ProtectionSpares { host: hosts, from, attached }
                if self.includes(hosts, host, scope) && is_from(from, scope) && self.describes(attached, attachment, scope))
        });
        attachment.is_permanent() && attachment.attached_to == Some(host) && protections.count() <= sparing.len()
    }
}

impl Game {
    /// The card that the player would draw.
    pub(crate) fn next_draw(&self, player: PlayerId) -> Option<crate::ObjectId> {
        let mut cards = self.top_cards(player, usize::MAX);
        if self.is_bound(player, super::subject!(Rule::DrawsFromBottom)) { cards.last() } else { cards.next() }
    }
}
