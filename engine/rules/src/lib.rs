//! Game state, the Comprehensive Rules, prompts and per-seat views.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod ids;
mod log;
mod prompt;
mod settings;
mod tools;
mod view;

pub use ids::*;
pub use log::{LogEntry, LogKind, LogLine, Span};
pub use prompt::*;
pub use settings::*;
pub use tools::{Place, TOOL_LIMIT, TokenSketch, Tool};
pub use view::*;
