//! Saves and replays on disk. `docs/saves.md` describes the formats.

mod fallback;
mod keeper;
mod lines;
mod playback;
mod recorder;
mod replay;
pub(crate) mod save;
mod shelf;
mod summary;

pub(crate) use self::fallback::Fallback;
pub use self::keeper::Keeper;
pub(crate) use self::keeper::obey;
pub use self::lines::{Cause, FileError, MAX_FILE_BYTES};
pub(crate) use self::lines::{line, pack};
pub use self::recorder::Recorder;
pub use self::replay::{Replay, TurnStart};
pub use self::save::Save;
pub use self::shelf::{Shelf, Shelved};
pub use self::summary::{Kind, Summary};
