//! "Why can't I?": what stands in the way of each thing that a prompt does not offer.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Seen;
use crate::{Entity, Prompt, Purpose, Shape};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WhyNot(pub Vec<Reason>);

/// One sentence, with all that it is true of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub words: String,
    /// In order.
    pub subjects: Vec<Entity>,
    /// In order: whom they can't attack or block, if they can fight others.
    pub against: Vec<Entity>,
}

impl WhyNot {
    /// Why it can't be played, activated, picked or declared.
    pub fn of(&self, subject: Entity) -> impl Iterator<Item = &str> {
        let own = self.0.iter().filter(move |it| it.against.is_empty() && it.subjects.binary_search(&subject).is_ok());
        own.map(|reason| reason.words.as_str())
    }

    /// Why the creature can't attack or block this one.
    pub fn against(&self, creature: Entity, whom: Entity) -> Option<&str> {
        let is_about =
            |it: &&Reason| it.against.binary_search(&whom).is_ok() && it.subjects.binary_search(&creature).is_ok();
        self.0.iter().find(is_about).map(|reason| reason.words.as_str())
    }
}

/// A [`WhyNot`] in the making.
#[derive(Default)]
pub(crate) struct Reasons(BTreeMap<(String, Vec<Entity>), BTreeSet<Entity>>);

impl Reasons {
    pub fn add(&mut self, subject: impl Into<Entity>, words: impl Into<String>) {
        self.add_against(subject, Vec::new(), words);
    }

    pub fn add_against(&mut self, subject: impl Into<Entity>, mut against: Vec<Entity>, words: impl Into<String>) {
        against.sort_unstable();
        self.0.entry((words.into(), against)).or_default().insert(subject.into());
    }
}

impl Seen<'_> {
    pub(super) fn why_not(self, prompt: &Prompt) -> WhyNot {
        let (game, player, mut reasons) = (self.game, prompt.decided_for(), Reasons::default());
        match &prompt.shape {
            _ if self.seat != Some(prompt.player) => {}
            Shape::Action { offers, .. } if prompt.purpose == Purpose::Priority => {
                game.why_not_act(player, offers, &mut reasons)
            }
            Shape::Pick(pick) => game.why_not_pick(prompt, pick, &mut reasons),
            Shape::Attackers(attackers) => game.why_not_attack(player, attackers, &mut reasons),
            Shape::Blockers(blockers) => game.why_not_block(player, blockers, &mut reasons),
            _ => {}
        }
        let reason = |((words, against), subjects)| Reason { words, against, subjects: Vec::from_iter(subjects) };
        WhyNot(reasons.0.into_iter().map(reason).collect())
    }
}
