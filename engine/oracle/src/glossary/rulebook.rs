//! The words whose meaning the rulebook gives. Their reminder text is only a summary, and is never read (CR 207.2a).

use std::collections::HashSet;
use std::sync::LazyLock;

/// CR 702
#[rustfmt::skip]
const KEYWORD_ABILITIES: &[&str] = &[
    "absorb", "affinity", "afflict", "afterlife", "aftermath", "amplify", "annihilator", "ascend", "assist",
    "aura swap", "awaken", "backup", "banding", "bands", "bargain", "battle cry", "bestow", "blitz", "bloodthirst",
    "boast", "bushido", "buyback", "cascade", "casualty", "champion", "changeling", "choose a background", "cipher",
    "cleave", "companion", "compleated", "conspire", "convoke", "craft", "crew", "cumulative upkeep", "cycling",
    "dash", "daybound", "deathtouch", "decayed", "defender", "delve", "demonstrate", "dethrone", "devoid", "devour",
    "disguise", "disturb", "doctor's companion", "double strike", "dredge", "echo", "embalm", "emerge", "enchant",
    "encore", "enlist", "entwine", "epic", "equip", "escalate", "escape", "eternalize", "evoke", "evolve",
    "exalted", "exhaust", "exploit", "extort", "fabricate", "fading", "fear", "firebending", "first strike",
    "flanking", "flash", "flashback", "flying", "for mirrodin!", "forecast", "foretell", "fortify", "freerunning",
    "frenzy", "friends forever", "fuse", "gift", "graft", "gravestorm", "harmonize", "haste", "haunt", "hexproof",
    "hidden agenda", "hideaway", "horsemanship", "impending", "improvise", "increment", "indestructible", "infect",
    "ingest", "intimidate", "job select", "jump-start", "kicker", "landwalk", "level up", "lifelink",
    "living metal", "living weapon", "madness", "max speed", "mayhem", "megamorph", "melee", "menace", "mentor",
    "miracle", "mobilize", "modular", "more than meets the eye", "morph", "multikicker", "mutate", "myriad",
    "nightbound", "ninjutsu", "offering", "offspring", "outlast", "overload", "paradigm", "partner", "persist",
    "phasing", "plot", "poisonous", "power-up", "prize", "protection", "prototype", "provoke", "prowess", "prowl",
    "rampage", "ravenous", "reach", "read ahead", "rebound", "reconfigure", "recover", "reinforce", "renown",
    "replicate", "retrace", "riot", "ripple", "saddle", "scavenge", "shadow", "shroud", "skulk", "sneak", "solved",
    "soulbond", "soulshift", "space sculptor", "spectacle", "splice", "split second", "spree", "squad",
    "start your engines!", "station", "storied", "storm", "sunburst", "surge", "suspend", "teamwork", "tiered",
    "to solve", "toxic", "training", "trample", "transfigure", "transmute", "tribute", "umbra armor", "undaunted",
    "undying", "unearth", "unleash", "vanishing", "vigilance", "visit", "ward", "warp", "web-slinging", "wither",
];

/// CR 701. Those that begin with an everyday word have their second word too.
#[rustfmt::skip]
const KEYWORD_ACTIONS: &[&str] = &[
    "abandon", "activate", "adapt", "airbend", "amass", "assemble", "attach", "behold", "blight", "bolster", "cast",
    "clash", "cloak", "collect evidence", "connive", "convert", "counter", "create", "destroy", "detain", "discard",
    "discover", "double", "earthbend", "endure", "exchange", "exert", "exile", "explore", "fateseal", "fight",
    "forage", "goad", "harness", "heal", "incubate", "investigate", "learn", "manifest", "meld", "mill",
    "monstrosity", "open an", "planeswalk", "play", "populate", "proliferate", "recruit", "regenerate", "reveal",
    "roll", "sacrifice", "scry", "search", "set a", "shuffle", "support", "surveil", "suspect", "tap",
    "time travel", "transform", "triple", "untap", "venture", "vote", "waterbend",
];

/// CR 207.2c
#[rustfmt::skip]
const ABILITY_WORDS: &[&str] = &[
    "adamant", "addendum", "alliance", "battalion", "bloodrush", "celebration", "channel", "chroma", "cohort",
    "constellation", "converge", "council's dilemma", "coven", "delirium", "descend 4", "descend 8", "disappear",
    "domain", "eerie", "eminence", "enrage", "fateful hour", "fathomless descent", "ferocious", "flurry",
    "formidable", "grandeur", "hellbent", "heroic", "imprint", "infusion", "inspired", "join forces", "kinship",
    "landfall", "lieutenant", "magecraft", "metalcraft", "morbid", "opus", "pack tactics", "paradox", "parley",
    "radiance", "raid", "rally", "renew", "repartee", "revolt", "secret council", "spell mastery", "strive",
    "survival", "sweep", "tempting offer", "threshold", "undergrowth", "valiant", "vivid", "void",
    "will of the council",
];

/// The other words that begin a clause of rules text.
const EVERYDAY: &str = "a add all an another any as at attack be become block can change choose commit control copy \
    deal do draw each enter expend flip for gain get have he if in instead is it its look lose may move no not of on \
    once one only or other pay phase prevent put remove return round she skip spend take target that the their them \
    then they this those to token turn twice unless until up where win with you your";

static ABILITIES: LazyLock<HashSet<&str>> = LazyLock::new(|| KEYWORD_ABILITIES.iter().copied().collect());
static VERBS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| KEYWORD_ACTIONS.iter().copied().chain(EVERYDAY.split(' ')).collect());

/// Whether these lower-case words are a keyword ability or a variant of one: "basic landcycling", "hexproof from".
pub fn is_keyword_ability(name: &str) -> bool {
    let is_variant = |word: &str| ABILITIES.contains(word) || word.ends_with("walk") || word.ends_with("cycling");
    let mut starts = name.match_indices(' ').map(|(end, _)| &name[..end]).chain([name]);
    starts.any(|start| ABILITIES.contains(start)) || name.split(' ').any(is_variant)
}

/// Whether these lower-case words begin as an instruction that the rulebook knows, or as none at all.
pub fn is_verb(name: &str) -> bool {
    name.match_indices(' ').map(|(end, _)| &name[..end]).chain([name]).any(|start| VERBS.contains(start))
}

/// Whether these lower-case words begin with such a verb in the third person: "sacrifices", "searches", "copies".
pub fn is_inflected_verb(name: &str) -> bool {
    let word = name.split(' ').next().unwrap_or(name);
    let mut stems = [("s", ""), ("es", ""), ("ies", "y")].into_iter();
    stems.any(|(ending, plain)| word.strip_suffix(ending).is_some_and(|stem| is_verb(&format!("{stem}{plain}"))))
}

pub fn is_ability_word(label: &str) -> bool {
    ABILITY_WORDS.contains(&label)
}
