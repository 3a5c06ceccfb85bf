//! Why something is not on offer. The rules decide whether; this only looks for the cause, and only for a person.

mod activating;
mod casting;
mod paying;
mod picking;

use std::collections::BTreeSet;

use rummage_model::{Keyword, Rule};

use self::paying::Payer;
use crate::state::{Object, Scope};
use crate::view::Reasons;
use crate::{Action, Game, Offer, PlayerId};

impl Game {
    /// For each of the player's cards and abilities that is not among the offers.
    pub(crate) fn why_not_act(&self, player: PlayerId, offers: &[Offer], reasons: &mut Reasons) {
        let offered: BTreeSet<Action> = offers.iter().map(|offer| offer.action).collect();
        let payer = Payer::new(player);
        self.why_not_play_cards(&payer, &offered, reasons);
        self.why_not_activate_abilities(&payer, &offered, reasons);
    }

    /// What makes the first rule that `wanted` picks, as the player may know it. It begins a sentence about the first
    /// of `about`.
    pub(crate) fn maker_of_rule<'a>(
        &'a self,
        player: PlayerId,
        about: &[&'a Object],
        wanted: impl FnMut(&'a Rule, Scope<'a>) -> bool,
    ) -> Option<&'static str> {
        let source = self.rules(about, wanted).first()?.scope.source;
        Some(match self.seen_by(Some(player), None).object(source) {
            _ if about.first().is_some_and(|it| it.id == source) => "Its own text",
            Some(seen) if !seen.face().name.is_empty() => seen.face().name.as_str(),
            _ => "An effect",
        })
    }

    /// CR 307.1
    fn why_not_sorcery_time(&self, player: PlayerId) -> Option<String> {
        let awaited = match self.is_active(player) {
            false => "your turn",
            true if !self.turn.step.is_main() => "your main phase",
            true if !self.stack.is_empty() => "an empty stack",
            true => return None,
        };
        Some(format!("It has to wait for {awaited}."))
    }

    /// CR 702.61
    fn why_stack_is_locked(&self) -> Option<String> {
        let spells = self.is_split_second().then_some(&self.stack)?.iter().map(|id| self.object(*id));
        let spell = spells.rev().find(|it| it.now.has(Keyword::SplitSecond))?;
        Some(format!("{} has split second.", spell.name()))
    }
}
