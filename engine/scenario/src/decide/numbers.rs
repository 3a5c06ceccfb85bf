//! Choosing numbers, and dividing amounts.

use rummage_rules::{Answer, Divide, Prompt, Purpose};

use super::{OPTION_LIMIT, distinct, portions, take_hint};
use crate::{Board, Hint};

fn number_in(hint: &Hint) -> Option<u32> {
    if let Hint::Number(number) = hint { u32::try_from(*number).ok() } else { None }
}

pub(super) fn numbers(prompt: &Prompt, min: u32, max: u32, hints: &mut Vec<Hint>) -> Vec<Answer> {
    let in_range = |hint: &Hint| number_in(hint).filter(|number| (min..=max).contains(number));
    let is_count = |hint: &Hint| matches!(hint, Hint::Yes(_)) || in_range(hint).is_some();
    let first = match prompt.purpose {
        // A yes for each time that it is paid.
        Purpose::OptionalCost(_) if matches!(hints.iter().find(|hint| is_count(hint)), Some(Hint::Yes(_))) => {
            let yes = || take_hint(hints, |hint| if let Hint::Yes(yes) = hint { Some(*yes) } else { None });
            min + std::iter::from_fn(yes).take((max - min) as usize).take_while(|yes| *yes).count() as u32
        }
        Purpose::PhyrexianLife | Purpose::DamageToSharedBlocker(_) => take_hint(hints, in_range).unwrap_or(min),
        _ => take_hint(hints, in_range).unwrap_or(max),
    };
    distinct([first, max].into_iter().chain(min..=max)).into_iter().map(Answer::Number).collect()
}

pub(super) fn divisions(board: Board, divide: &Divide, hints: &mut Vec<Hint>) -> Vec<Answer> {
    let count = divide.shares.len();
    let hinted = hinted_division(board, divide, hints);
    let spare = divide.total.saturating_sub(divide.least.saturating_mul(count as u32));
    // Lethal damage to each in turn, starting with each.
    let lethal = (0..count.min(OPTION_LIMIT)).map(|start| {
        let (mut parts, mut left) = (vec![divide.least; count], spare);
        let blockers = count - usize::from(divide.trample);
        for place in (0..blockers).map(|step| (start + step) % blockers) {
            let more = divide.shares[place].lethal.saturating_sub(divide.least).min(left);
            (parts[place], left) = (parts[place] + more, left - more);
        }
        parts[count - 1] += left;
        parts
    });
    let heaps = vec![spare as usize; count];
    let any = portions(&heaps, spare as usize).take(10 * OPTION_LIMIT);
    let any = any.map(|parts| parts.into_iter().map(|part| part as u32 + divide.least).collect());
    let legal = hinted.into_iter().chain(lethal).chain(any).filter(|parts| divide.check(parts).is_ok());
    distinct(legal).into_iter().map(Answer::Divide).collect()
}

/// A pick and a number for each share, or numbers alone. The last share may be left to take the rest.
fn hinted_division(board: Board, divide: &Divide, hints: &mut Vec<Hint>) -> Option<Vec<u32>> {
    let (mut parts, mut left) = (vec![None; divide.shares.len()], hints.clone());
    let given = |parts: &[Option<u32>]| parts.iter().flatten().fold(0, |sum: u32, part| sum.saturating_add(*part));
    while given(&parts) < divide.total || parts.iter().all(Option::is_none) {
        let open = || (0..parts.len()).filter(|place| parts[*place].is_none());
        let Some((at, number)) = left.iter().enumerate().find_map(|(at, hint)| Some((at, number_in(hint)?))) else {
            break;
        };
        let named = match left[..at].last() {
            Some(Hint::Pick(thing)) => open().find(|place| board.fitter(thing)(divide.shares[*place].to)),
            _ => None,
        };
        let Some(place) = named.or(open().next()) else { break };
        parts[place] = Some(number);
        left.drain(at - usize::from(named.is_some())..=at);
    }
    let rest = divide.total.checked_sub(given(&parts))?;
    if let Some(last) = parts.iter_mut().rfind(|part| part.is_none()) {
        *last = Some(rest);
    }
    let parts: Vec<u32> = parts.into_iter().map(Option::unwrap_or_default).collect();
    (left.len() < hints.len() && divide.check(&parts).is_ok()).then(|| {
        *hints = left;
        parts
    })
}
