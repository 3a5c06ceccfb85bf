//! Something that the window tried, and could not do.

use std::error::Error;
use std::fmt::{self, Display};
use std::sync::Arc;

/// It reads as one sentence for the player: `deck.txt was not imported: the list is empty.`
#[derive(Clone, Debug)]
pub struct Failure {
    what: String,
    cause: Cause,
}

type Cause = Arc<dyn Error + Send + Sync>;

pub fn failure(what: impl Display, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Failure {
    Failure { what: what.to_string(), cause: cause.into().into() }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}.", self.what, self.cause.to_string().trim_end_matches('.'))
    }
}

impl Error for Failure {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&*self.cause)
    }
}

impl PartialEq for Failure {
    fn eq(&self, other: &Failure) -> bool {
        self.to_string() == other.to_string()
    }
}
