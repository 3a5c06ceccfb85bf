//! What a line that the compiler could not read might do, going by its words alone.

use rummage_model::Zone;
use rummage_rules::Tool;

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen";
/// With one of these the line's numbers are no limit.
const ANY_AMOUNT: &str =
    "x, for each, equal, that many, that much, any number, half, double, twice, total, until you, until they, fight";
const OTHERS: &str = "target, each, all, any, that, those, opponent, player, their, owner, controller, enchanted";
const LIBRARY: &str = "library, libraries, draw, mill, scry, surveil, explore, connive, cascade, discover";

/// In lower case, with one space before and after each.
pub(super) struct CardWords(String);

impl CardWords {
    pub fn new(text: &str) -> CardWords {
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        CardWords(format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase()))
    }

    /// Whether they have the tool's verb, and a number as large as its own.
    pub fn call_for(&self, tool: &Tool) -> bool {
        let (verbs, amount) = verbs_and_amount(tool);
        self.have_any(verbs) && (amount <= self.largest_number() || self.have_any(ANY_AMOUNT))
    }

    /// Whether they could mean another player, or their things.
    pub fn reach_others(&self) -> bool {
        self.have_any(OTHERS)
    }

    /// Whether they could call for a tool that shows cards of a library.
    pub fn reach_a_library(&self) -> bool {
        self.have_any(LIBRARY)
    }

    /// `phrases` are parted by commas. Each may have an s at its end.
    fn have_any(&self, phrases: &str) -> bool {
        phrases.split(", ").any(|it| self.0.contains(&format!(" {it} ")) || self.0.contains(&format!(" {it}s ")))
    }

    fn largest_number(&self) -> u32 {
        let spelled = |word: &str| (1..).zip(NUMBERS.split(' ')).find(|(_, it)| *it == word).map(|(number, _)| number);
        self.0.split(' ').filter_map(|word| word.parse().ok().or_else(|| spelled(word))).fold(1, u32::max)
    }
}

/// The verbs of a tool that shows cards of a library are all in [`LIBRARY`].
fn verbs_and_amount(tool: &Tool) -> (&'static str, u32) {
    match tool {
        Tool::Move { to, .. } => {
            let verbs = match to.zone() {
                Zone::Battlefield => "battlefield",
                Zone::Hand => "hand, explore",
                Zone::Graveyard => "graveyard, discard, mill, surveil, explore",
                Zone::Exile => "exile, cascade, discover",
                Zone::Library => "library, libraries, cascade, discover",
                _ => "command zone",
            };
            (verbs, 0)
        }
        Tool::Cast { .. } => ("cast, play, cascade, discover", 0),
        Tool::Tap { tapped: true, .. } => ("tap", 0),
        Tool::Tap { tapped: false, .. } => ("untap", 0),
        Tool::Sacrifice(_) => ("sacrifice", 0),
        Tool::Destroy(_) => ("destroy", 0),
        Tool::Counter(_) => ("counter target, counter that, counter it, counter all", 0),
        Tool::Copy(_) => ("copy, copies", 0),
        Tool::Reveal(_) => ("reveal, explore", 0),
        Tool::Transform(_) => ("transform, convert", 0),
        Tool::Attach { .. } => ("attach", 0),
        Tool::Control { .. } => ("gain control, gains control, exchange control", 0),
        Tool::Boost { power, toughness, .. } => ("get", power.unsigned_abs().max(toughness.unsigned_abs())),
        Tool::Keyword { keyword, .. } => (keyword.name(), 0),
        Tool::Counters { change, .. } => ("counter, proliferate", change.unsigned_abs()),
        Tool::Life { change, .. } => ("life", change.unsigned_abs()),
        Tool::Damage { amount, .. } => ("deal, fight", *amount),
        Tool::CommanderDamage { change, .. } => ("commander damage", change.unsigned_abs()),
        Tool::Draw { count, .. } => ("draw, connive", *count),
        Tool::Mill { count, .. } => ("mill", *count),
        Tool::Scry(count) => ("scry", *count),
        Tool::Search { .. } => ("search your library, searches their library", 0),
        Tool::LookAtTop { count, .. } => {
            ("of your library, of their library, surveil, explore, cascade, discover", *count)
        }
        Tool::Shuffle(_) => ("shuffle", 0),
        Tool::Token { count, .. } => ("create", *count),
        Tool::Monarch(_) => ("monarch", 0),
        Tool::Planeswalk => ("planeswalk", 0),
        Tool::Chaos => ("chaos", 0),
        Tool::SetInMotion => ("in motion", 0),
        Tool::Abandon(_) => ("abandon", 0),
        Tool::LookAtHand(_) => ("hand", 0),
        Tool::Mana { count, .. } => ("add", *count),
        Tool::PayMana(_) => ("pay", 0),
        Tool::UseUnread { .. } => ("activate", 0),
    }
}
