//! Keywords, whose words stand for what they expand to.

use super::flow::bare;
use super::group::Determiner;
use super::reference::Printer;
use crate::{
    AbilityKind, Activated, Amount, ChoiceRestriction, Condition, Cost, CounterKind, Effect, Filter, Group,
    KeywordAction, Limit, Selection, Value, Zone,
};

/// An ability less the limits and costs that its keyword stands for (CR 702.57b, 702.142a, 702.177a).
pub(super) fn implied_by(keyword: &str, kind: &AbilityKind) -> AbilityKind {
    let AbilityKind::Activated(activated) = kind else { return kind.clone() };
    let mut activated = Activated::clone(activated);
    activated.limits.retain(|limit| match keyword {
        "exhaust" | "power-up" => *limit != Limit::Once,
        "boast" => !matches!(limit, Limit::EachTurn(1) | Limit::If(Condition::HappenedThisTurn(_))),
        "forecast" => !matches!(limit, Limit::EachTurn(1) | Limit::If(Condition::All(_))),
        _ => true,
    });
    activated.cost.retain(|part| keyword != "power-up" || !matches!(part, Cost::LessManaCostOf(_)));
    AbilityKind::Activated(activated.into())
}

/// The keyword action that a cost is: "blight 2", "collect evidence 6".
pub(super) fn cost_keyword(cost: &Cost) -> Option<String> {
    match cost {
        Cost::PutCounters(CounterKind::MINUS_ONE, Amount::Is(number), Selection::Some(choice))
            if choice.from
                == Group::Permanents(vec![
                    Filter::Type(crate::CardType::Creature),
                    Filter::ControlledBy(Group::You),
                ]) =>
        {
            Some(format!("blight {number}"))
        }
        Cost::Move(Selection::Some(choice), crate::Destination::Exile) => match (&choice.from, &choice.together) {
            (
                Group::Cards(Zone::Graveyard, owner),
                Some(ChoiceRestriction::TotalAtLeast(Value::ManaValue, Amount::Is(number))),
            ) if owner.len() < 2 => Some(format!("collect evidence {number}")),
            _ => None,
        },
        _ => None,
    }
}

fn first<'a, T>(effect: &'a Effect, find: &impl Fn(&'a Effect) -> Option<T>) -> Option<T> {
    find(effect).or_else(|| effect.parts().into_iter().find_map(|part| first(part, find)))
}

/// The permanent that explores, connives or endures.
pub(super) fn performer(effect: &Effect) -> Option<&Group> {
    let Effect::Keyword(words, expansion) = bare(effect) else { return None };
    performer_of(words.split(' ').next()?, expansion)
}

fn performer_of<'a>(verb: &str, expansion: &'a Effect) -> Option<&'a Group> {
    let announced = |effect: &'a Effect| match effect {
        Effect::Announce { keyword_action: KeywordAction::Named(keyword_action), what, .. }
            if *keyword_action == verb =>
        {
            what.as_ref()
        }
        _ => None,
    };
    let is_performed = matches!(expansion, Effect::Perform { .. }) || matches!(verb, "connive" | "explore" | "endure");
    first(expansion, &announced).filter(|_| is_performed)
}

/// What the X of "incubate X" or "discover X" has become in the expansion.
fn its_x(effect: &Effect) -> Option<&Amount> {
    fn bound(filter: &Filter) -> Option<&Amount> {
        if let Filter::HasValue(_, _, amount) = filter { Some(amount) } else { None }
    }
    let amount = match bare(effect) {
        Effect::WithX(amount, _) | Effect::PutCounters { amount, .. } => Some(amount),
        Effect::Create { enters_with, .. } => enters_with.counters.first().map(|(_, amount)| amount),
        Effect::Move { what: Selection::All(Group::TopUntil(_, filters)), .. } => filters.iter().find_map(bound),
        _ => None,
    };
    amount.filter(|amount| !matches!(amount, Amount::Is(_) | Amount::X))
}

impl Printer<'_> {
    /// "it connives", "amass Orcs X, where X is its power". The expansion may have named a target.
    pub fn keyword_action(&mut self, words: &str, expansion: &Effect) -> String {
        let verb = words.split(' ').next().unwrap_or(words);
        let performer = performer_of(verb, expansion).cloned();
        let doer = |effect: &Effect| match effect {
            Effect::Announce { who, what: None, .. } if verb == "manifest" => Some(who.clone()),
            _ => None,
        };
        let mut text = match performer.or_else(|| first(expansion, &doer)) {
            Some(performer) => self.subject(&performer, Determiner::EACH, words),
            None => self.order(words),
        };
        if let Some(amount) = first(expansion, &its_x).filter(|_| words.split(' ').any(|word| word == "X")) {
            text = format!("{text}, where X is {}", self.amount(amount));
        }
        let mut trial = self.clone();
        trial.effect(expansion);
        if words.contains("target") || matches!(verb, "earthbend" | "support") {
            for index in self.named_by(&trial) {
                self.all(&Group::Target(index));
            }
        }
        text
    }
}
