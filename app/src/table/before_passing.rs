//! Asks once before a pass gives up unspent mana or the turn's land.

use rummage_engine::Preferences;
use rummage_engine::model::Step;
use rummage_engine::rules::{Action, Purpose, Shape, View};

use super::draft::Draft;

/// A pass that waits for the player's word.
pub struct HeldPass {
    pub warning: String,
    pub until_my_turn: bool,
}

#[derive(Default)]
pub struct BeforePassing {
    pub held: Option<HeldPass>,
    /// The turn in which the land was asked about.
    land: Option<u32>,
    /// The mana that was asked about, with its turn and step.
    mana: Option<(u32, Step, String)>,
}

impl BeforePassing {
    /// Tells whether the pass is held.
    pub fn holds(&mut self, view: &View, draft: &Draft, preferences: &Preferences, until_my_turn: bool) -> bool {
        let (prompt, unspent) = (&draft.question.prompt, &draft.question.wording.unspent_mana);
        let (Purpose::Priority, Shape::Action { offers, .. }) = (&prompt.purpose, &prompt.shape) else { return false };
        let stops_again = view.step < Step::SecondMain
            && !until_my_turn
            && (preferences.full_control || preferences.stops_on_my_turn.contains(Step::SecondMain));
        let mut losses = Vec::new();
        if !unspent.is_empty() && (until_my_turn || view.stack.is_empty()) {
            let mana = Some((view.turn, view.step, unspent.clone()));
            if std::mem::replace(&mut self.mana, mana.clone()) != mana {
                losses.push(format!("You have {unspent} unspent."));
            }
        }
        let has_land = offers.iter().any(|offer| matches!(offer.action, Action::PlayLand { .. }));
        if has_land && !stops_again && self.land.replace(view.turn) != Some(view.turn) {
            losses.push("You can still play a land.".to_owned());
        }
        self.held = (!losses.is_empty()).then(|| HeldPass { warning: losses.join(" "), until_my_turn });
        self.held.is_some()
    }
}
