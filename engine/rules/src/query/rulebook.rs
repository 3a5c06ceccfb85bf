//! The rule-changing and replacement effects that are in force.

use rummage_model::{
    AbilityKind, Condition, Continuous, FunctionsIn, Group, ReplaceableEvent, Replacement, Rule, Static, Zone,
};

use crate::Game;
use smallvec::SmallVec;

use crate::gate::ReplacementSort;
use crate::layers::{EffectEntry, Index};
use crate::state::AbilityCategory;
use crate::state::{ContinuousEffectKind, Key, Kind, Object, Scope};

/// An effect, with what its words refer to.
#[derive(Clone, Copy)]
pub(crate) struct InForce<'a, T> {
    pub key: Key,
    pub effect: &'a T,
    pub scope: Scope<'a>,
    condition: &'a Option<Condition>,
}

/// A rule or a replacement, as each place that holds such effects has it.
trait Standing: 'static {
    fn printed(effect: &Continuous) -> Option<&Self>;
    fn continuous_effect(effect: &ContinuousEffectKind) -> Option<&Self>;
}

impl Standing for Rule {
    fn printed(effect: &Continuous) -> Option<&Rule> {
        if let Continuous::Rule(rule) = effect { Some(rule) } else { None }
    }

    fn continuous_effect(effect: &ContinuousEffectKind) -> Option<&Rule> {
        if let ContinuousEffectKind::Rule(rule) = effect { Some(rule) } else { None }
    }
}

impl Standing for Replacement {
    fn printed(effect: &Continuous) -> Option<&Replacement> {
        if let Continuous::Replace(it) = effect { Some(it) } else { None }
    }

    fn continuous_effect(effect: &ContinuousEffectKind) -> Option<&Replacement> {
        if let ContinuousEffectKind::Replace(it, _) = effect { Some(it) } else { None }
    }
}

/// The effects that the index leaves out, each by its places and its ability.
fn own_effects(object: &Object) -> SmallVec<[((u16, u8), &Static); 4]> {
    let mut found = SmallVec::new();
    for (place, ability) in object.now.numbered_abilities() {
        if let AbilityKind::Static(ability) = &ability.kind
            && works_here(ability, object)
        {
            let own = ability.effects.iter().zip(0..u8::MAX).filter(|(effect, _)| concerns_only_itself(effect));
            found.extend(own.map(|(_, number)| ((place, number), &**ability)));
        }
    }
    found
}

/// CR 113.6
pub(crate) fn works_here(ability: &Static, object: &Object) -> bool {
    match ability.works {
        FunctionsIn::OnBattlefield => object.zone == Zone::Battlefield || object.kind == Kind::Emblem,
        FunctionsIn::AsSpell => object.zone == Zone::Stack,
        FunctionsIn::InGraveyard => object.zone == Zone::Graveyard,
        FunctionsIn::In(ref zones) => zones.contains(&object.zone),
        FunctionsIn::Everywhere => true,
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
            | Rule::Cant(it, _)
            | Rule::KeepsCounters(it)
            | Rule::TaxInLife(it)
            | Rule::CountsAsNamed(it, _)
            | Rule::Flash { spells: it, .. }
            | Rule::SpellsCost(it, _),
        )
        | Continuous::Replace(
            Replacement::Enters(it, _)
            | Replacement::TurnsFaceUp(it, _)
            | Replacement::Transforms(it, _)
            | Replacement::Moves { what: it, .. }
            | Replacement::Counters { on: it, .. }
            | Replacement::Instead { event: ReplaceableEvent::Enter(it), .. },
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
    /// Calls `visit` with each effect of one kind that could concern these objects, or anyone.
    fn each_in_force<'a, T: Standing>(
        &'a self,
        listed: &'a [EffectEntry],
        about: &[&'a Object],
        mut visit: impl FnMut(InForce<'a, T>),
    ) {
        let mut visit_static = |object: &'a Object, (place, number): (u16, u8), ability: &'a Static| {
            if let Some(effect) = T::printed(&ability.effects[usize::from(number)]) {
                let key = Key::Ability { source: object.id, ability: place, effect: number };
                visit(InForce { key, effect, scope: Scope::of(object).casting(object), condition: &ability.condition });
            }
        };
        for entry in listed {
            visit_static(self.object(entry.source), entry.places, &entry.ability);
        }
        for object in about.iter().filter(|object| object.now.may_have(AbilityCategory::Ruling)) {
            for (places, ability) in own_effects(object) {
                visit_static(object, places, ability);
            }
        }
        for continuous_effect in &self.continuous_effects {
            if let Some(effect) =
                T::continuous_effect(&continuous_effect.effect).filter(|_| !continuous_effect.until.is_waiting())
            {
                visit(InForce {
                    key: Key::ContinuousEffect(continuous_effect.timestamp),
                    effect,
                    scope: continuous_effect.context.scope(),
                    condition: &None,
                });
            }
        }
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
        self.each_in_force(&index.rules, about, |it: InForce<Rule>| {
            if wanted(it.effect, it.scope) && self.allows(it.condition, it.scope) {
                found.push(it);
            }
        });
        found
    }

    /// Those that concern anyone, whether or not their conditions hold.
    pub(crate) fn each_rule(&self, mut visit: impl FnMut(&Rule, Scope)) {
        self.each_in_force(&self.index().rules, &[], |it: InForce<Rule>| visit(it.effect, it.scope));
    }

    pub(crate) fn any_rule<'a>(
        &'a self,
        about: &[&'a Object],
        mut wanted: impl FnMut(&'a Rule, Scope<'a>) -> bool,
    ) -> bool {
        let mut found = false;
        self.each_in_force(&self.index().rules, about, |it: InForce<Rule>| {
            found = found || (wanted(it.effect, it.scope) && self.allows(it.condition, it.scope));
        });
        found
    }

    /// Whether a rule of one kind, whose group `subject` gives, covers the object.
    pub(crate) fn is_ruled(&self, object: &Object, subject: impl Fn(&Rule) -> Option<&Group>) -> bool {
        self.any_rule(&[object], |rule, scope| subject(rule).is_some_and(|it| self.describes(it, object, scope)))
    }

    /// The same for a player.
    pub(crate) fn is_bound(&self, player: crate::PlayerId, subject: impl Fn(&Rule) -> Option<&Group>) -> bool {
        self.any_rule(&[], |rule, scope| subject(rule).is_some_and(|who| self.includes(who, player, scope)))
    }

    /// The same, where what binds one head of a team binds all (CR 810.8a, 810.9g-h).
    pub(crate) fn is_team_bound(&self, player: crate::PlayerId, subject: impl Fn(&Rule) -> Option<&Group>) -> bool {
        self.heads(player).iter().any(|head| self.is_bound(head, &subject))
    }

    /// The seat that makes this player's decisions (CR 723.5, 805.8).
    pub(crate) fn decider(&self, player: crate::PlayerId) -> crate::PlayerId {
        let controls = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::ControlsPlayer(who) if self.is_playing(scope.you)
                && self.heads(player).iter().any(|head| self.includes(who, head, scope)))
        });
        controls.last().map_or(player, |rule| rule.scope.you)
    }

    /// As `rules`, for replacement and prevention effects.
    pub(crate) fn replacements<'a>(
        &'a self,
        sort: ReplacementSort,
        about: &[&'a Object],
        mut wanted: impl FnMut(Key, &'a Replacement, Scope<'a>) -> bool,
    ) -> Vec<InForce<'a, Replacement>> {
        let mut found = Vec::new();
        self.each_in_force(&self.index().replacements[sort as usize], about, |it: InForce<Replacement>| {
            if wanted(it.key, it.effect, it.scope) && self.allows(it.condition, it.scope) {
                found.push(it);
            }
        });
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
