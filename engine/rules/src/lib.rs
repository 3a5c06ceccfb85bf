//! Game state, the Comprehensive Rules, prompts and per-seat views.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod combat;
mod contents;
mod effects;
mod gate;
mod ids;
mod inspect;
mod layers;
mod limits;
mod log;
mod mana;
mod play;
mod position;
mod prompt;
mod query;
mod record;
mod recovery;
mod referee;
mod settings;
mod sides;
mod stage;
mod state;
mod tools;
mod turn;
mod view;

pub use contents::Contents;
pub use ids::*;
pub use inspect::Inspected;
pub use limits::OBJECT_LIMIT;
pub use log::{About, Happening, LogEntry, LogKind, LogLine, Span, Thrown};
pub use position::Position;
pub use prompt::*;
pub use record::Record;
pub use referee::{Host, Stop};
pub use settings::*;
pub use sides::{Direction, Sides};
pub use stage::StagedCard;
pub use state::{Game, Seed};
pub use tools::{Place, TOOL_LIMIT, TokenDefinition, Tool};
pub use view::*;
