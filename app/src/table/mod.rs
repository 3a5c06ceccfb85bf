//! The table: a game as one seat sees it and plays it.
//!
//! It holds no game and knows no rule. A frame draws the newest snapshot through a `Scene`, which gathers the
//! player's `Intent`s; those then change the `Draft` of an answer, or go to the host as requests.

mod alike;
mod animations;
mod answer_buttons;
mod answering;
mod arrows;
mod attack_totals;
mod badges;
mod banner;
mod before_passing;
mod board;
mod browser;
mod camera;
mod chart;
mod column;
mod dialog;
mod draft;
mod drag;
mod ending;
mod explanation;
mod game_menu;

mod card_textures;
mod hand;
mod intent;
mod keyboard;
mod layout;
mod log;
mod menu;
mod motion;
mod needs;
mod panel;
pub(crate) mod parts;
mod piece;
mod plays;
mod politics;
mod press_guard;
mod preview;
mod rail;
mod recap;
mod scene;
mod screen;
mod seat;
mod seen;
mod shown;
mod stack;
mod standing_answers;
mod tools;
mod toss;
mod typing;
mod variant;

pub(crate) use badges::Tags;
pub use screen::{ExtraPanels, Screen};

/// What the table asks of the window around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    Leave,
    PlayAgain,
    WatchReplay,
    /// A pod's, without leaving the table.
    OpenRoom,
    /// Under this name.
    Save(String),
    BugReport,
    Settings,
    HintsOff,
}

/// What kind of table this is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableKind {
    #[default]
    Bots,
    Host,
    Guest,
    Replay,
}

impl TableKind {
    /// What becomes of a game that the player leaves.
    pub(crate) fn on_leaving(self) -> &'static str {
        match self {
            TableKind::Bots | TableKind::Replay => "The game is kept, and the menu offers it back.",
            TableKind::Host => {
                "The game stops, and every player keeps it. It goes on when a majority of them is back, with or without you."
            }
            TableKind::Guest => {
                "The others wait for you a while, and then the house rules decide. You can come back to your seat."
            }
        }
    }

    fn is_pod(self) -> bool {
        matches!(self, TableKind::Host | TableKind::Guest)
    }

    fn can_save(self) -> bool {
        self != TableKind::Replay
    }
}
