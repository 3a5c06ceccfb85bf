//! The rule-changing and replacement effects that are in force.

use rummage_model::{AbilityKind, Condition, Continuous, Group, Replacement, Rule, Static, Works, Would, Zone};

use crate::Game;
use crate::layers::Index;
use crate::state::{Key, Kind, LastingEffect, Object, Scope};

/// An effect, with what its words refer to.
#[derive(Clone, Copy)]
pub(crate) struct InForce<'a, T> {
    pub key: Key,
    pub effect: &'a T,
    pub scope: Scope<'a>,
    condition: &'a Option<Condition>,
}

/// CR 113.6
pub(crate) fn works_here(ability: &Static, object: &Object) -> bool {
    match ability.works {
        Works::OnBattlefield => object.zone == Zone::Battlefield || object.kind == Kind::Emblem,
        Works::AsSpell => object.zone == Zone::Stack,
        Works::InGraveyard => object.zone == Zone::Graveyard,
        Works::In(ref zones) => zones.contains(&object.zone),
        Works::Everywhere => true,
    }
}

/// Whether the effect matters only when its own object is asked about. Such an effect is looked up from that object
/// and stays out of the index, so a wide board of them costs nothing.
pub(crate) fn concerns_only_itself(effect: &Continuous) -> bool {
    let subjects = match effect {
        Continuous::Rule(
            Rule::CantAttack { attacker: it, .. }
            | Rule::MustAttack { attacker: it, .. }
            | Rule::AttacksDespiteDefender(it)
            | Rule::MustBeBlocked(it)
            | Rule::BlockedByAtLeast(it, _)
            | Rule::BlockedByAtMost(it, _)
            | Rule::DamagesByToughness(it)
            | Rule::DoesntUntap(it)
            | Rule::CantAttackAlone(it)
            | Rule::CantBlockAlone(it)
            | Rule::BlocksMore(it, _)
            | Rule::MayDamageAsUnblocked(it)
            | Rule::CantGetCounters(it, _)
            | Rule::Unpreventable(it)
            | Rule::MayStayTapped(it)
            | Rule::CantBeCountered(it)
            | Rule::Flash { spells: it, .. }
            | Rule::SpellsCost(it, _),
        )
        | Continuous::Replace(
            Replacement::Enters(it, _)
            | Replacement::TurnsFaceUp(it, _)
            | Replacement::Moves { what: it, .. }
            | Replacement::Counters { on: it, .. }
            | Replacement::Instead { event: Would::Enter(it), .. },
        ) => [it, it],
        Continuous::Rule(Rule::CantBlock { blocker, attacker } | Rule::MustBlock { blocker, attacker }) => {
            [blocker, attacker]
        }
        _ => return false,
    };
    subjects
        .iter()
        .any(|it| matches!(it, Group::This) || matches!(it, Group::Among(group, _) if **group == Group::This))
}

impl Game {
    /// Calls `visit` with the effects of static abilities that could concern these objects, or anyone.
    fn each_static<'a>(
        &'a self,
        index: &'a Index,
        about: &[&'a Object],
        mut visit: impl FnMut(InForce<'a, Continuous>),
    ) {
        let mut visit_ability = |object: &'a Object, place: u16, ability: &'a Static, own: bool| {
            for (effect, number) in ability.effects.iter().zip(0..u8::MAX) {
                if concerns_only_itself(effect) == own {
                    let key = Key::Ability { source: object.id, ability: place, effect: number };
                    visit(InForce {
                        key,
                        effect,
                        scope: Scope::of(object).casting(object),
                        condition: &ability.condition,
                    });
                }
            }
        };
        for entry in &index.statics {
            visit_ability(self.object(entry.source), entry.place, &entry.ability, false);
        }
        for object in about {
            for (place, ability) in object.now.numbered_abilities() {
                if let AbilityKind::Static(ability) = &ability.kind
                    && works_here(ability, object)
                {
                    visit_ability(object, place, ability, true);
                }
            }
        }
    }

    fn lasting_in_force(&self) -> impl Iterator<Item = InForce<'_, LastingEffect>> {
        self.lasting.iter().filter(|lasting| !lasting.until.is_waiting()).map(|lasting| InForce {
            key: Key::Lasting(lasting.timestamp),
            effect: &lasting.effect,
            scope: lasting.context.scope(),
            condition: &None,
        })
    }

    /// The rules in force that `wanted` picks, of those that could concern these objects or anyone.
    pub(crate) fn rules<'a>(
        &'a self,
        about: &[&'a Object],
        wanted: impl FnMut(&'a Rule, Scope<'a>) -> bool,
    ) -> Vec<InForce<'a, Rule>> {
        self.rules_under(self.index(), about, wanted)
    }

    /// The same, with the static abilities of an earlier moment.
    pub(crate) fn rules_under<'a>(
        &'a self,
        index: &'a Index,
        about: &[&'a Object],
        mut wanted: impl FnMut(&'a Rule, Scope<'a>) -> bool,
    ) -> Vec<InForce<'a, Rule>> {
        let mut found = Vec::new();
        let mut consider = |key, effect, scope, condition| {
            if wanted(effect, scope) && self.allows(condition, scope) {
                found.push(InForce { key, effect, scope, condition });
            }
        };
        self.each_static(index, about, |it| {
            if let Continuous::Rule(rule) = it.effect {
                consider(it.key, rule, it.scope, it.condition);
            }
        });
        for it in self.lasting_in_force() {
            if let LastingEffect::Rule(rule) = it.effect {
                consider(it.key, rule, it.scope, it.condition);
            }
        }
        found
    }

    pub(crate) fn any_rule<'a>(
        &'a self,
        about: &[&'a Object],
        wanted: impl FnMut(&'a Rule, Scope<'a>) -> bool,
    ) -> bool {
        !self.rules(about, wanted).is_empty()
    }

    /// Whether a rule of one kind, whose group `subject` gives, covers the object.
    pub(crate) fn is_ruled(&self, object: &Object, subject: impl Fn(&Rule) -> Option<&Group>) -> bool {
        self.any_rule(&[object], |rule, scope| subject(rule).is_some_and(|it| self.describes(it, object, scope)))
    }

    /// The same for a player.
    pub(crate) fn is_bound(&self, player: crate::PlayerId, subject: impl Fn(&Rule) -> Option<&Group>) -> bool {
        self.any_rule(&[], |rule, scope| subject(rule).is_some_and(|who| self.includes(who, player, scope)))
    }

    /// The seat that makes this player's decisions (CR 723.5).
    pub(crate) fn decider(&self, player: crate::PlayerId) -> crate::PlayerId {
        let controls = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::ControlsPlayer(who) if self.is_playing(scope.you) && self.includes(who, player, scope))
        });
        controls.last().map_or(player, |rule| rule.scope.you)
    }

    /// As `rules`, for replacement and prevention effects.
    pub(crate) fn replacements<'a>(
        &'a self,
        about: &[&'a Object],
        mut wanted: impl FnMut(Key, &'a Replacement, Scope<'a>) -> bool,
    ) -> Vec<InForce<'a, Replacement>> {
        let mut found = Vec::new();
        let mut consider = |key, effect, scope, condition| {
            if wanted(key, effect, scope) && self.allows(condition, scope) {
                found.push(InForce { key, effect, scope, condition });
            }
        };
        self.each_static(self.index(), about, |it| {
            if let Continuous::Replace(replacement) = it.effect {
                consider(it.key, replacement, it.scope, it.condition);
            }
        });
        for it in self.lasting_in_force() {
            if let LastingEffect::Replace(replacement, _) = it.effect {
                consider(it.key, replacement, it.scope, it.condition);
            }
        }
        found
    }
}

/// Picks the group out of one kind of rule: `subject!(Rule::DoesntUntap)`.
macro_rules! subject {
    ($variant:path) => {
        |rule| if let $variant(group) = rule { Some(group) } else { None }
    };
}

pub(crate) use subject;
