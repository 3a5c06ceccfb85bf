mod line;

pub use self::line::*;
