//! Keyword counters whose keyword stands for other abilities (CR 122.1b).

use std::sync::Arc;

use crate::{
    Ability, AbilityKind, Amount, Body, CardType, Change, Clause, Continuous, CounterKind, Duration, Effect, Filter,
    FunctionsIn, Group, Role, Rule, Static, Step, Trigger, Triggered, Zone,
};

fn whenever(trigger: Trigger, effect: Effect) -> Arc<Triggered> {
    Arc::new(Triggered {
        trigger,
        only_while: None,
        condition: None,
        body: Body::Plain(Arc::new(Clause { targets: Vec::new(), effect })),
        zone: Zone::Battlefield,
        once_each_turn: false,
        only_once: false,
    })
}

/// CR 702.83a
fn exalted() -> Vec<AbilityKind> {
    let yours = Group::Permanents(vec![Filter::Type(CardType::Creature), Filter::ControlledBy(Group::You)]);
    let boost = Continuous::Modify(Group::Event(Role::Object), vec![Change::Boost(Amount::ONE, Amount::ONE)]);
    vec![AbilityKind::Triggered(whenever(
        Trigger::AttacksAlone(yours),
        Effect::Apply(vec![boost], Duration::EndOfTurn),
    ))]
}

/// CR 702.147a
fn decayed() -> Vec<AbilityKind> {
    let effects = vec![Continuous::Rule(Rule::CantBlock { blocker: Group::This, attacker: Group::creatures() })];
    let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
    let ability = whenever(Trigger::Begins(Step::EndCombat, Group::Players(Vec::new())), sacrifice);
    let later = Effect::Delayed { ability, repeats: false, duration: Duration::Forever };
    vec![
        AbilityKind::Static(Arc::new(Static { condition: None, effects, works: FunctionsIn::OnBattlefield })),
        AbilityKind::Triggered(whenever(Trigger::Attacks { attacker: Group::This, whom: None }, later)),
    ]
}

impl CounterKind {
    pub fn gives_abilities(self) -> bool {
        matches!(self, CounterKind::Named(name) if name == "exalted" || name == "decayed") || self.ability().is_some()
    }

    /// What each counter of this kind gives, if its keyword stands for other abilities.
    pub fn expansion(self) -> Vec<Ability> {
        let CounterKind::Named(name) = self else { return Vec::new() };
        let (shorthand, kinds) = match name.as_str() {
            "exalted" => ("Exalted", exalted()),
            "decayed" => ("Decayed", decayed()),
            _ => return Vec::new(),
        };
        let mut shorthand = Some(shorthand.into());
        kinds.into_iter().map(|kind| Ability { keyword: Some(name), shorthand: shorthand.take(), kind }).collect()
    }
}
