//! Who and what is behind a line, as the lines before it tell.

use rummage_engine::rules::{Happening, LogKind, LogLine, PlayerId, Span};

use super::{Log, words};

/// How many lines back a cause is looked for.
const REACH: usize = 200;

impl Log {
    /// The line at this place, with who did that to the player: "Your Forest is destroyed by Ada's Stone Rain."
    pub fn with_cause(&self, place: usize, player: PlayerId) -> LogLine {
        let line = &self.lines[place];
        words::extended(line, self.cause(place, player).unwrap_or_default())
    }

    fn cause(&self, place: usize, player: PlayerId) -> Option<Vec<Span>> {
        let line = &self.lines[place];
        let earlier = || self.lines[..place].iter().rev().take(REACH).take_while(|it| it.kind != LogKind::Turn);
        let is_combat_damage = |it: &LogLine| it.kind == LogKind::Harm && it.about.cause.is_none();
        // A state-based action, or life lost to combat damage, comes of the last thing that anyone did.
        let deed = match line.about.by {
            Some(_) => line,
            None => {
                earlier().find(|it| it.about.by.is_some() && (!is_combat_damage(it) || it.about.befalls(player)))?
            }
        };
        let text = |text: &str| Span::Text(text.to_owned());
        let resolution = std::iter::once(line).chain(earlier()).find(|it| {
            it.about.happening == Happening::Resolution
                && deed.about.cause.is_some()
                && it.about.cause == deed.about.cause
        });
        let by = Span::Player(resolution.unwrap_or(deed).about.by?);
        let source = resolution.and_then(|it| it.cards().next()).map(|(face, _)| face);
        Some(match source {
            Some(face) if line.cards().all(|(named, _)| named.name != face.name) => {
                vec![text(" ("), by, text("'s "), Span::Card(face.clone()), text(")")]
            }
            Some(_) => vec![text(" ("), by, text(")")],
            None if is_combat_damage(deed) && deed.about.befalls(player) => vec![text(" (combat with "), by, text(")")],
            None => return None,
        })
    }
}
