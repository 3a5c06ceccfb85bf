//! What the words of the open prompt need beside the prompt itself.
//!
//! It is no part of the prompt, whose fingerprint is in saves. The rules note it again whenever they ask.

use std::sync::Arc;

use super::Context;
use crate::mana::ManaLoss;
use crate::{Game, ObjectId, Prompt};

#[derive(Clone, Debug, Default)]
pub(crate) struct Asked {
    /// What the asking spell or ability refers to. Only for a host that words its prompts.
    pub context: Option<Arc<Context>>,
    /// While a triggered ability is put on the stack: how many like it are still to follow.
    pub like_triggers_left: usize,
    /// During the mulligans: whether the next one costs no card.
    pub is_mulligan_free: bool,
    /// At a payment: the sources of its plan that do more than tap for mana.
    pub losses: Vec<(ObjectId, ManaLoss)>,
}

impl Game {
    /// What the references of the open prompt mean.
    pub(crate) fn context_of(&self, prompt: &Prompt) -> Arc<Context> {
        self.asked.context.clone().unwrap_or_else(|| {
            let (source, player) = (prompt.source.unwrap_or_default(), prompt.decided_for());
            Arc::new(match &self.object(source).stacked {
                Some(stacked) => stacked.context.clone(),
                None => Context { actor: Some(player.into()), ..Context::new(source, player) },
            })
        })
    }
}
