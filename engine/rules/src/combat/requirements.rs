//! Blocks that obey as many requirements as can be without breaking a restriction (CR 509.1c).
//!
//! A greedy declaration is nearly always the best, however wide the board. A search then looks for a better one.

use std::collections::BTreeMap;

use super::teams::Blocks;
use crate::{Attacker, BlockOption, Blockers, ObjectId};

/// The most work that the search does, in blockers looked at. Past it the best blocks so far stand, which asks no more
/// of the player than the rules do.
const WORK_LIMIT: usize = 200_000;

fn requirements_of(option: &BlockOption, attacker: ObjectId) -> Option<u32> {
    option.attackers.binary_search_by_key(&attacker, |(id, _)| *id).ok().map(|place| option.attackers[place].1)
}

pub(super) fn most_obedient(blockers: &Blockers) -> Blocks {
    let is_wanted = |attacker: &&Attacker| {
        let compels = |option: &BlockOption| requirements_of(option, attacker.creature).is_some_and(|count| count > 0);
        attacker.must_be_blocked > 0 || (attacker.min_blockers > 1 && blockers.options.iter().any(compels))
    };
    let mut wanted: Vec<ObjectId> = blockers.attackers.iter().filter(is_wanted).map(|it| it.creature).collect();
    wanted.extend(blockers_required(blockers).map(|(attacker, ..)| attacker));
    wanted.sort_unstable();
    let needs_company =
        blockers.options.iter().any(|it| it.not_alone && it.attackers.iter().any(|(_, count)| *count > 0));
    let needs_company = needs_company || blockers.limits.iter().any(|it| matches!(it, crate::BlockLimit::OnlyWith(..)));
    let mut slots = Vec::new();
    // CR 509.1c: nobody has to pay a cost to obey a requirement.
    for option in blockers.options.iter().filter(|option| option.cost == 0) {
        // Blocking where it is required comes first, then staying home, then making up another's numbers.
        let is_useful =
            |(attacker, count): &(ObjectId, u32)| *count > 0 || needs_company || wanted.binary_search(attacker).is_ok();
        for nth in 0..=option.extra as usize {
            let obeyed = if nth == 0 { 0 } else { option.must_block };
            let left = option.attackers.iter().map(|(it, count)| (*it, count.saturating_sub(obeyed)));
            let useful = left.filter(is_useful).map(|(it, count)| (Some(it), count));
            let mut choices: Vec<(Option<ObjectId>, u32)> = [(None, 0)].into_iter().chain(useful).collect();
            if nth + 1 >= choices.len() {
                break;
            }
            choices.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            slots.push(Slot { blocker: option.creature, nth, choices });
        }
    }
    if slots.is_empty() {
        return Blocks::new();
    }
    let first = greedy(blockers, &slots);
    let best = blockers.requirements_obeyed(&first).map_or((0, Blocks::new()), |obeyed| (obeyed, first));
    search(blockers, &slots, best)
}

/// Each requirement that an attacker be blocked by at least so many of some creatures.
fn blockers_required(blockers: &Blockers) -> impl Iterator<Item = (ObjectId, &[ObjectId], usize)> {
    blockers.limits.iter().filter_map(|limit| match limit {
        crate::BlockLimit::MustBeBlockedBy { attacker, among, least, .. } => Some((*attacker, &among[..], *least)),
        _ => None,
    })
}

/// One block that a creature could make. One that can block several has several.
struct Slot {
    blocker: ObjectId,
    nth: usize,
    /// Whom to block, with the requirements that this obeys.
    choices: Vec<(Option<ObjectId>, u32)>,
}

/// Each attacker that must be blocked gets the blockers that it takes, and the rest block where they are required to.
fn greedy(blockers: &Blockers, slots: &[Slot]) -> Blocks {
    let (mut blocks, mut is_used) = (Blocks::new(), vec![false; slots.len()]);
    let mut counts: BTreeMap<ObjectId, u32> = BTreeMap::new();
    for (attacker, among, least) in blockers_required(blockers) {
        let can_block =
            |slot: &Slot| among.contains(&slot.blocker) && slot.choices.iter().any(|it| it.0 == Some(attacker));
        let mut free: Vec<usize> =
            (0..slots.len()).filter(|place| !is_used[*place] && can_block(&slots[*place])).collect();
        free.dedup_by_key(|place| slots[*place].blocker);
        let least = least.max(blockers.attacker(attacker).map_or(1, |it| it.min_blockers as usize));
        for place in free.get(..least).unwrap_or_default() {
            is_used[*place] = true;
            blocks.push((slots[*place].blocker, attacker));
            *counts.entry(attacker).or_default() += 1;
        }
    }
    for attacker in blockers.attackers.iter().filter(|it| it.must_be_blocked > 0 && it.min_blockers <= it.max_blockers)
    {
        let can_block = |slot: &Slot| slot.choices.iter().any(|(it, _)| *it == Some(attacker.creature));
        let mut free: Vec<usize> =
            (0..slots.len()).filter(|place| !is_used[*place] && can_block(&slots[*place])).collect();
        free.dedup_by_key(|place| slots[*place].blocker);
        for place in free.get(..attacker.min_blockers as usize).unwrap_or_default() {
            is_used[*place] = true;
            blocks.push((slots[*place].blocker, attacker.creature));
            *counts.entry(attacker.creature).or_default() += 1;
        }
    }
    for (slot, _) in slots.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        let has_room = |attacker: &ObjectId| {
            blockers.attacker(*attacker).is_some_and(|it| counts.get(attacker).copied().unwrap_or(0) < it.max_blockers)
                && !blocks.contains(&(slot.blocker, *attacker))
        };
        if let Some(attacker) = slot.choices.iter().map_while(|(it, _)| *it).find(has_room) {
            blocks.push((slot.blocker, attacker));
            *counts.entry(attacker).or_default() += 1;
        }
    }
    blocks.retain(|(_, attacker)| blockers.attacker(*attacker).is_some_and(|it| counts[attacker] >= it.min_blockers));
    blocks.truncate(blockers.at_most.unwrap_or(usize::MAX));
    blocks
}

/// Depth first, with a list for a stack, as a board may be very wide.
fn search(blockers: &Blockers, slots: &[Slot], mut best: (u32, Blocks)) -> Blocks {
    let blocked: u32 = blockers.attackers.iter().map(|attacker| attacker.must_be_blocked).sum();
    let blocked = blocked + blockers_required(blockers).count() as u32;
    // What each slot and those after it could obey at most.
    let mut most = vec![blocked; slots.len() + 1];
    for (place, slot) in slots.iter().enumerate().rev() {
        most[place] = most[place + 1] + slot.choices[0].1;
    }
    let (mut path, mut next, mut work): (Vec<usize>, usize, usize) = (Vec::new(), 0, 0);
    while work < WORK_LIMIT && best.0 < most[0] {
        work += path.len() + 1;
        let taken = || path.iter().zip(slots).map(|(choice, slot)| (slot.blocker, slot.choices[*choice]));
        let blocks: Blocks = taken().filter_map(|(blocker, (attacker, _))| Some((blocker, attacker?))).collect();
        let obeyed: u32 = taken().map(|(_, (_, count))| count).sum();
        let slot = slots.get(path.len());
        if slot.is_none()
            && let Some(obeyed) = blockers.requirements_obeyed(&blocks).ok().filter(|it| *it > best.0)
        {
            best = (obeyed, blocks.clone());
        }
        let is_open = |slot: &Slot, choice: usize| {
            let (attacker, count) = slot.choices[choice];
            let has_room = |attacker: ObjectId| {
                let room = blockers.attacker(attacker).map_or(0, |it| it.max_blockers as usize);
                (room > blocks.len() || blocks.iter().filter(|(_, other)| *other == attacker).count() < room)
                    && (slot.nth == 0 || !blocks.contains(&(slot.blocker, attacker)))
            };
            obeyed + count + most[path.len() + 1] > best.0 && attacker.is_none_or(has_room)
        };
        match slot.and_then(|slot| (next..slot.choices.len()).find(|choice| is_open(slot, *choice))) {
            Some(choice) => {
                path.push(choice);
                next = 0;
            }
            None => match path.pop() {
                Some(last) => next = last + 1,
                None => break,
            },
        }
    }
    best.1
}
