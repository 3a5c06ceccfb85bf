//! Saves and replays on disk. `docs/saves.md` describes the formats.

mod autosaver;
mod branch;
mod durable;
mod fallback;
mod folders;
mod lines;
mod playback;
mod recorder;
mod replay;
pub(crate) mod save;
mod sealed;
mod summary;
mod whole_game;

pub use self::autosaver::Autosaver;
pub(crate) use self::autosaver::obey;
pub use self::branch::{Branch, BranchError};
pub use self::durable::append_durably;
pub(crate) use self::fallback::Fallback;
pub use self::folders::{GameFolders, ListedFile};
pub use self::lines::{Cause, FileError, MAX_FILE_BYTES};
pub(crate) use self::lines::{line, pack};
pub use self::recorder::Recorder;
pub use self::replay::{Replay, TurnStart};
pub use self::save::Save;
pub use self::sealed::{read_sealed_save, write_sealed_save};
pub use self::summary::{Kind, Summary};
