//! How much room each board needs. That changes in steps, and not under a pointer that is in use.

use egui::{Context, Rect};
use rummage_engine::rules::{PlayerId, View};

use super::board::Boards;
use crate::ui::theme::time;

/// A board needs one step of room for so many different permanents.
const NAMES_A_STEP: usize = 4;
const STEPS: [usize; 2] = [2, 10];

#[derive(Default)]
pub struct Needs {
    /// By seat. A player who is out needs none.
    steps: Vec<usize>,
    /// Where the boards lay in the last frame.
    pub area: Option<Rect>,
    /// Whether the last frame asked nothing of the player, and showed nothing that they pointed at.
    pub is_idle: bool,
}

impl Needs {
    pub fn follow(&mut self, ctx: &Context, view: &View, boards: &Boards) {
        let (pointer, still_for) = ctx.input(|it| (it.pointer.latest_pos(), it.pointer.time_since_last_movement()));
        let pointer = pointer.filter(|_| !self.is_idle || still_for < time::POINTER_AT_REST);
        let is_pointed_at = pointer.zip(self.area).is_some_and(|(pointer, area)| area.contains(pointer));
        if is_pointed_at && self.steps.len() == view.players.len() {
            return;
        }
        self.steps.resize(view.players.len(), 0);
        for (steps, player) in self.steps.iter_mut().zip(&view.players) {
            let names = boards.of(player.id).map_or(0, |board| board.names);
            let wanted = names.div_ceil(NAMES_A_STEP).clamp(STEPS[0], STEPS[1]);
            // A board keeps a step to spare, so that one permanent that comes and goes moves nothing twice.
            *steps = if player.lost.is_some() { 0 } else { (*steps).clamp(wanted, wanted + 1) };
        }
    }

    pub fn is_out(&self, player: PlayerId) -> bool {
        self.steps.get(player.index()) == Some(&0)
    }

    /// Its share of a length, against the others'. It grows more slowly than the number of cards.
    pub fn weight(&self, player: PlayerId) -> f32 {
        (self.steps.get(player.index()).map_or(STEPS[0], |steps| STEPS[0].max(*steps)) as f32).powf(0.6)
    }
}
