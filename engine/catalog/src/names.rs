//! Card names as people type them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The form in which names are compared: no case, accents, quote style or spacing, and one `/` between faces.
pub(crate) fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    let mut push = |letter: char| match letter {
        '\'' | '‘' | '’' | '‚' | '`' | 'ʼ' | '′' | '"' | '“' | '”' | '„' | '®' | '\u{200b}' | '\u{feff}' =>
            {}
        '‐' | '‑' | '–' | '—' | '−' => folded.push('-'),
        'æ' | 'Æ' => folded.push_str("ae"),
        '꞉' => folded.push(':'),
        '/' if folded.ends_with('/') => {}
        _ if letter.is_whitespace() => {}
        _ if letter.is_ascii() => folded.push(letter.to_ascii_lowercase()),
        _ if is_combining_mark(letter) => {}
        _ => folded.extend(letter.to_lowercase()),
    };
    if name.is_ascii() {
        name.chars().for_each(&mut push);
    } else {
        name.nfkd().for_each(&mut push);
    }
    folded
}

/// `Fire` of `Fire // Ice`.
pub(crate) fn front(name: &str) -> &str {
    name.split(" // ").next().unwrap_or(name)
}

/// How far a folded name is from what was typed, if it is near enough to be what was meant.
pub(crate) fn distance(typed: &str, name: &str) -> Option<usize> {
    let allowed = typed.len().div_ceil(4).clamp(1, 5);
    let may_be_near = typed.len().abs_diff(name.len()) <= allowed && letters_missing(typed, name) <= allowed;
    let slips = may_be_near.then(|| strsim::osa_distance(typed, name));
    // People shorten "Atraxa, Praetors' Voice" to "Atraxa".
    let shortened = || (typed.len() >= 4 && name.starts_with(typed)).then_some(allowed);
    slips.filter(|slips| *slips <= allowed).or_else(shortened)
}

/// A quick lower bound on the distance: each letter of `typed` that `name` has no match for is a slip.
fn letters_missing(typed: &str, name: &str) -> usize {
    let mut spare = [0_isize; 32];
    name.bytes().for_each(|byte| spare[usize::from(byte % 32)] += 1);
    typed.bytes().for_each(|byte| spare[usize::from(byte % 32)] -= 1);
    spare.iter().map(|count| count.min(&0).unsigned_abs()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        for (typed, name) in [
            ("lim-dul’s  VAULT", "Lim-Dûl's Vault"),
            ("Æther Vial", "Aether Vial"),
            ("Wear/Tear", "Wear // Tear"),
            ("E\u{301}owyn", "Éowyn"),
            ("Kongming, “Sleeping\u{a0}Dragon”", "Kongming, \"Sleeping Dragon\""),
        ] {
            assert_eq!(fold(typed), fold(name));
        }
        assert_ne!(fold("Wear"), fold("Wear // Tear"));
    }
}
