//! Picking some of a list.

use rummage_model::{ManaType, Subtype};
use rummage_rules::{Answer, Item, Pick, PickRule, Prompt, Purpose, Refusal, Verb};

use super::{Decider, OPTION_LIMIT, distinct, items, portions, take_hint};
use crate::board::group;
use crate::search::Doubt;
use crate::{Board, Failure, Hint};

/// The most picks of one size that are tried in looking for legal ones.
const TRY_LIMIT: usize = 200;

struct Picking<'a> {
    board: Board<'a>,
    prompt: &'a Prompt,
    pick: &'a Pick,
    items: Vec<&'a Item>,
}

impl Picking<'_> {
    /// Those that the hint names and that could be picked next.
    fn next(&self, picked: &[usize], hint: &Hint) -> Vec<usize> {
        let mut named = items::named(self.board, self.prompt, &self.items, hint);
        named.retain(|place| {
            let result = self.pick.check(&[picked, &[*place]].concat());
            matches!(result, Ok(()) | Err(Refusal::TooFew(_) | Refusal::TotalTooLow(_)))
        });
        named
    }

    /// Says whether any hint was followed.
    fn follow_hints(&self, picked: &mut Vec<usize>, hints: &mut Vec<Hint>) -> bool {
        let before = hints.len();
        while picked.len() < self.pick.max {
            let next = take_hint(hints, |hint| match hint {
                Hint::None(_) => self.pick.check(picked).is_ok().then_some(None),
                hint => self.next(picked, hint).first().map(|place| Some(*place)),
            });
            let Some(Some(place)) = next else { break };
            picked.push(place);
        }
        hints.len() < before
    }

    /// The likeliest first: mana that the cost needs, and the creature types of the scenario's cards.
    fn preference(&self, needed: &[ManaType]) -> Vec<usize> {
        let faces = || self.board.names.cards.values().flat_map(|card| card.faces());
        let is_likely = |place: &usize| match self.items[*place] {
            Item::Mana(mana) => mana.iter().any(|it| needed.contains(it)),
            Item::Word(word) => {
                Subtype::listed(word).is_some_and(|subtype| faces().any(|face| face.types.subtypes.contains(&subtype)))
            }
            _ => false,
        };
        let mut places: Vec<usize> = (0..self.items.len()).collect();
        places.sort_by_cached_key(|place| !is_likely(place));
        places
    }

    /// Legal picks that begin with `bound`, `first` before the others, like objects counted once.
    fn options(&self, bound: &[usize], first: Vec<usize>, preference: &[usize]) -> Vec<Answer> {
        let repeats = self.pick.rule.repeats();
        let mut kind_of = vec![0; self.items.len()];
        for (kind, places) in items::kinds(self.board, &self.items).into_iter().enumerate() {
            places.into_iter().for_each(|place| kind_of[place] = kind);
        }
        let free: Vec<usize> = preference.iter().copied().filter(|place| repeats || !bound.contains(place)).collect();
        let kinds = group(free.iter().map(|place| kind_of[*place]));
        let heaps: Vec<usize> = kinds.iter().map(|kind| if repeats { self.pick.max } else { kind.len() }).collect();
        let of_size = |size: usize| {
            let picks = portions(&heaps, size - bound.len()).take(TRY_LIMIT).map(|counts| {
                let taken = kinds.iter().zip(counts).flat_map(|(kind, count)| kind.iter().cycle().take(count));
                bound.iter().copied().chain(taken.map(|place| free[*place])).collect::<Vec<_>>()
            });
            picks.filter(|picked| self.pick.check(picked).is_ok()).take(OPTION_LIMIT / 2)
        };
        let (least, most) = (self.pick.min.max(bound.len()), self.pick.max.max(bound.len()));
        let sizes = distinct([least, most, first.len().max(bound.len())].into_iter().chain(least..=most));
        let mut looks = Vec::new();
        let all = std::iter::once(first).chain(sizes.into_iter().flat_map(of_size)).filter(|picked| {
            let mut look: Vec<usize> = picked.iter().map(|place| kind_of[*place]).collect();
            look.sort_unstable();
            let is_new = !looks.contains(&look);
            looks.push(look);
            is_new
        });
        all.take(OPTION_LIMIT).map(Answer::Pick).collect()
    }
}

impl Decider {
    pub(super) fn picks(
        &mut self,
        board: Board,
        prompt: &Prompt,
        pick: &Pick,
        hints: &mut Vec<Hint>,
    ) -> Result<Vec<Answer>, Failure> {
        let picking = Picking { board, prompt, pick, items: pick.candidates.iter().map(|it| &it.item).collect() };
        let bound = self.bind(&picking)?;
        let mut picked = bound.clone();
        let is_guided = picking.follow_hints(&mut picked, hints) || !bound.is_empty();
        let wanted = match prompt.purpose {
            _ if is_guided => picked.len(),
            Purpose::Select(Verb::StayTapped | Verb::Scry | Verb::Surveil, _) => 0,
            Purpose::Select(Verb::Search, _) => pick.max,
            _ => 1,
        };
        let preference = picking.preference(&self.needed);
        let rest = preference.iter().filter(|place| pick.rule.repeats() || !picked.contains(place));
        let order: Vec<usize> = match picked[..] {
            // One colour is hinted for all the mana.
            [only] if pick.rule == PickRule::Repeats && prompt.purpose == Purpose::ManaToAdd => vec![only],
            _ => picked.iter().chain(rest).copied().collect(),
        };
        Ok(picking.options(&bound, pick.take(&order, wanted), &preference))
    }

    /// The picks that the script's entry makes.
    fn bind(&mut self, picking: &Picking) -> Result<Vec<usize>, Failure> {
        let mut picked = Vec::new();
        match picking.prompt.purpose {
            Purpose::Target { .. } => {
                while let Some(target) = self.bound.targets.front().filter(|_| picked.len() < picking.pick.max) {
                    let fitting = picking.next(&picked, &Hint::Pick(target.clone()));
                    let kinds =
                        items::kinds(picking.board, &fitting.iter().map(|it| picking.items[*it]).collect::<Vec<_>>());
                    match self.decisions.take(kinds, Doubt::Choice) {
                        Some(kind) => picked.push(fitting[kind[0]]),
                        None if picked.len() >= picking.pick.min => break,
                        None => return Err(format!("{target} can't be targeted")),
                    }
                    self.bound.targets.pop_front();
                }
            }
            Purpose::Modes => {
                for mode in std::mem::take(&mut self.bound.modes) {
                    let fitting = picking.next(&picked, &Hint::Mode(mode));
                    picked.push(*fitting.first().ok_or_else(|| format!("mode {mode} can't be chosen"))?);
                }
            }
            Purpose::WayToPay => {
                let fitting = self.bound.keyword.take().map(|keyword| picking.next(&[], &Hint::Keyword(keyword)));
                picked.extend(self.decisions.take(fitting.unwrap_or_default(), Doubt::Choice));
            }
            Purpose::ManaToAdd => {
                if let Some(mana) = self.bound.mana.take() {
                    let fitting = self.decisions.take(picking.next(&[], &Hint::Color(mana.letter())), Doubt::Choice);
                    picked.push(fitting.ok_or_else(|| format!("{mana} can't be made"))?);
                }
            }
            _ => {}
        }
        Ok(picked)
    }
}
