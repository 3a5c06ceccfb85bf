//! Who has goaded a creature (CR 701.15).

use std::collections::BTreeSet;

use rummage_model::{Rule, Word};

use crate::state::{Key, Object};
use crate::{Game, ObjectId, PlayerSet};

/// The designation that a goaded permanent keeps as last known information.
const GOADED: &str = "goaded";

impl Game {
    /// Each player counts once (CR 701.15d).
    pub(crate) fn goaders_of(&self, creature: &Object) -> PlayerSet {
        let rules = self.rules(&[], |rule, scope| match rule {
            Rule::Goaded(what) | Rule::NoLongerGoaded(what) => self.describes(what, creature, scope),
            _ => false,
        });
        // CR 613.7a, 613.11
        let time = |key: Key| match key {
            Key::ContinuousEffect(timestamp) => timestamp,
            Key::Draw(..) => 0,
            Key::Ability { source, .. } | Key::Loyalty(source) | Key::Once(source) => self.object(source).timestamp,
        };
        let ends = rules.iter().filter(|rule| matches!(rule.effect, Rule::NoLongerGoaded(_)));
        let ended = ends.map(|rule| time(rule.key)).max();
        let lasting = rules.iter().filter(|rule| ended.is_none_or(|ended| time(rule.key) > ended));
        lasting.map(|rule| rule.scope.you).collect()
    }

    pub(super) fn is_goaded(&self, object: &Object) -> bool {
        if object.present {
            object.is_permanent() && self.goaders_of(object) != PlayerSet::default()
        } else {
            object.designations.contains(&Word::from(GOADED))
        }
    }

    /// Has permanents that are about to leave keep their being goaded (CR 603.10a).
    pub(crate) fn note_goaded(&mut self, leaving: &BTreeSet<ObjectId>) {
        if leaving.is_empty() || !self.any_rule(&[], |rule, _| matches!(rule, Rule::Goaded(_))) {
            return;
        }
        for id in leaving.iter().copied().filter(|id| self.is_goaded(self.object(*id))).collect::<Vec<_>>() {
            self.edit(id, |permanent| permanent.designations.push(GOADED.into()));
        }
    }
}
