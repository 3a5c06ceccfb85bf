//! Output, errors and exit codes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rummage_catalog::Progress;

pub type Outcome = Result<Verdict, Failure>;

/// In the order of the exit codes 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Done,
    /// The answer is no.
    No,
    /// An input could not be used, and that has been said.
    Unusable,
}

#[derive(Debug)]
pub enum Failure {
    /// Whoever read the output has had enough, as `head` does.
    PipeClosed,
    Message(String),
}

impl Failure {
    pub fn new(cause: impl Display) -> Failure {
        Failure::Message(cause.to_string())
    }

    pub fn in_file(file: &Path, cause: impl Display) -> Failure {
        Failure::Message(format!("{}: {cause}", file.display()))
    }

    /// Says it on standard error.
    pub fn report(self) -> Verdict {
        let Failure::Message(message) = self else { return Verdict::Done };
        let _ = writeln!(io::stderr(), "error: {}", harmless(&message));
        Verdict::Unusable
    }
}

/// For errors of standard output only.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::Message(format!("the output can't be written: {error}")),
        }
    }
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}

/// Text from a file must not steer the terminal.
fn harmless(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// Prints a line for people.
pub fn say(line: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{}", harmless(&line.to_string()))?)
}

/// Prints a line of JSON.
pub fn json(object: &impl serde::Serialize) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(object).map_err(Failure::new)?)?)
}

/// Shows a progress bar during the work, if standard error is a terminal.
pub(crate) fn with_bar<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes} of {total_bytes}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::no_length().with_style(style).with_message(label);
            while finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                progress.total().into_iter().for_each(|total| bar.set_length(total));
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}
