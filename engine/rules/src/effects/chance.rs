//! Coins and dice (CR 705, 706).

use std::cmp::Reverse;

use rummage_model::{Amount, Effect, KeywordAction, Rule};

use crate::gate::ProposedAction;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Event};
use crate::{LogKind, Purpose, Thrown};

/// The most dice of one roll that the log shows.
const DICE_SHOWN: usize = 100;

impl Referee<'_> {
    /// Notes that the player flips, and says whether an effect has them win (CR 705.3).
    fn begin_flip(&mut self, player: crate::PlayerId) -> bool {
        let is_first = !self.turn.flipped.contains(&player);
        self.game.turn.flipped.extend(is_first.then_some(player));
        is_first && self.is_bound(player, crate::query::subject!(Rule::WinsFirstFlips))
    }

    /// The results, with each change that an effect offers and the player makes (CR 706.2).
    fn adjust_rolls(&mut self, player: crate::PlayerId, rolls: &mut [i32]) -> Flow {
        let rules = self.rules(&[], |rule, scope| matches!(rule, Rule::AdjustsRolls(_)) && scope.you == player);
        let offers: Vec<_> = rules.iter().map(|rule| (rule.effect.clone(), rule.scope.to_context())).collect();
        for (rule, mut cx) in offers {
            let Rule::AdjustsRolls(offer) = rule else { continue };
            for roll in rolls.iter_mut() {
                if !self.run(&offer, &mut cx)?.done {
                    continue;
                }
                let words = [*roll + 1, *roll - 1].map(|result| rummage_model::Word::from(&result.to_string()));
                let naming = rummage_model::NamedChoice::Word(words.to_vec());
                let asking = Asking::new(player, cx.source, Purpose::Name(naming));
                *roll += if self.ask_which(asking, words.map(crate::Item::Word))? == 0 { 1 } else { -1 };
                let result = *roll;
                self.say(LogKind::Chance, |line| line.player(player).text(format!(" makes a result {result}")));
            }
        }
        Ok(())
    }

    pub(super) fn flip_coin(&mut self, win: &Effect, lose: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        let player = cx.chooser();
        let Some(flip) = self.propose_action(ProposedAction::of(KeywordAction::Flip, player))? else {
            return Ok(EffectOutcome::default());
        };
        let coins = self.repeats_allowed(flip.ignored.saturating_add(1));
        let is_fixed = self.begin_flip(player);
        self.report_flip(player)?;
        let wins = (0..coins).filter(|_| is_fixed || self.game.chance.flip(player)).count();
        if coins > 1 {
            self.say(LogKind::Chance, |line| {
                line.player(player).text(format!(" flips {coins} coins, and calls {wins} right"))
            });
        }
        let won = wins == coins
            || (wins > 0 && self.ask_yes_no(Asking::new(player, cx.source, Purpose::KeepWinningFlip), true)?);
        self.say(LogKind::Chance, |line| {
            let words = if won { " wins a coin flip" } else { " loses a coin flip" };
            line.player(player).text(words).throwing([Thrown::Coin { won }])
        });
        self.announce([Event::did(if won { KeywordAction::WinFlip } else { KeywordAction::LoseFlip }, player, None)])?;
        Ok(EffectOutcome { done: won, amount: won.into(), ..self.run(if won { win } else { lose }, cx)? })
    }

    /// CR 705.2
    pub(super) fn flip_for_heads(&mut self, cx: &Context) -> Flow<EffectOutcome> {
        let player = cx.chooser();
        let Some(flip) = self.propose_action(ProposedAction::of(KeywordAction::Flip, player))? else {
            return Ok(EffectOutcome::default());
        };
        let coins = self.repeats_allowed(flip.ignored.saturating_add(1));
        let is_fixed = self.begin_flip(player);
        self.report_flip(player)?;
        let heads = (0..coins).filter(|_| is_fixed || self.game.chance.flip(player)).count();
        let sides = ["heads", "tails"].map(|side| crate::Item::Word(side.into()));
        let is_heads = heads == coins
            || (heads > 0 && self.ask_which(Asking::new(player, cx.source, Purpose::KeepWinningFlip), sides)? == 0);
        self.say(LogKind::Chance, |line| {
            let words = if is_heads { " flips a coin: heads" } else { " flips a coin: tails" };
            line.player(player).text(words).throwing([Thrown::Coin { won: is_heads }])
        });
        self.announce(is_fixed.then(|| Event::did(KeywordAction::WinFlip, player, None)))?;
        Ok(EffectOutcome { done: is_heads, amount: is_heads.into(), ..EffectOutcome::default() })
    }

    fn report_flip(&mut self, player: crate::PlayerId) -> Flow {
        let is_reported = self.flippers.is_some_and(|flippers| flippers.contains(player));
        self.flippers = self.flippers.map(|flippers| flippers.with(crate::PlayerSet::only(player)));
        self.announce_if_watched((!is_reported).then(|| Event::did(KeywordAction::Flip, player, None)))
    }

    /// Has players choose the rolls to ignore (CR 706.6). Each is offered first what is likely to suit them.
    pub(super) fn ignore_chosen(
        &mut self,
        roll: ProposedAction,
        rolls: &mut Vec<i32>,
        source: crate::ObjectId,
        name: impl Fn(i32) -> String,
    ) -> Flow {
        for seat in self.seats_from(self.turn.active) {
            for _ in 0..roll.ignored_by.get(seat.index()).copied().unwrap_or(0) {
                let chooser = if self.is_playing(seat) { seat } else { roll.player };
                let sign = if self.are_opponents(chooser, roll.player) { -1 } else { 1 };
                rolls.sort_unstable_by_key(|result| sign * *result);
                let items = rolls.iter().map(|result| crate::Item::Word(format!("ignore {}", name(*result)).into()));
                let place = self.ask_which(Asking::new(chooser, source, Purpose::OneOf), items)?;
                if place < rolls.len() {
                    let ignored = name(rolls.remove(place));
                    self.say(LogKind::Chance, |line| {
                        line.player(chooser).text(format!(" chooses to ignore {ignored}"))
                    });
                }
            }
        }
        Ok(())
    }

    pub(super) fn roll_dice(&mut self, count: &Amount, sides: u8, cx: &mut Context) -> Flow<EffectOutcome> {
        let (player, amount) = (cx.chooser(), self.quantity(count, cx.scope()));
        let Some(roll) =
            self.propose_action(ProposedAction { amount, ..ProposedAction::of(KeywordAction::Roll, player) })?
        else {
            return Ok(EffectOutcome::default());
        };
        let (count, spare) = (self.repeats_allowed(roll.amount), self.repeats_allowed(roll.ignored));
        let chosen: usize = roll.ignored_by.iter().copied().map(usize::from).sum();
        let mut rolls: Vec<i32> = (0..count + spare + chosen).map(|_| self.game.chance.roll(player, sides)).collect();
        self.say(LogKind::Chance, |line| {
            let (shown, others) = rolls.split_at(rolls.len().min(DICE_SHOWN));
            let mut results: Vec<String> = shown.iter().map(i32::to_string).collect();
            results.extend((!others.is_empty()).then(|| format!("and {} more", others.len())));
            let ignored = if spare > 0 { format!(", and ignores the lowest {spare}") } else { String::new() };
            let dice = shown.iter().map(|&result| Thrown::Die { sides, result });
            line.player(player).text(format!(" rolls {} on a d{sides}{ignored}", results.join(", "))).throwing(dice)
        });
        self.ignore_chosen(roll, &mut rolls, cx.source, |result| format!("the {result}"))?;
        // CR 706.6: an ignored roll never happened.
        rolls.sort_unstable_by_key(|roll| Reverse(*roll));
        rolls.truncate(count);
        let natural = rolls.clone();
        self.adjust_rolls(player, &mut rolls)?;
        self.announce(rolls.iter().map(|roll| Event::did(KeywordAction::Roll, player, None).of_amount(*roll)))?;
        let showing = |roll: &i32| KeywordAction::Named(format!("roll a natural {roll}").into());
        self.announce_if_watched(natural.iter().map(|roll| Event::did(showing(roll), player, None)))?;
        let highest = natural.iter().filter(|roll| **roll == i32::from(sides));
        self.announce(highest.map(|_| Event::did(KeywordAction::RollHighest, player, None)))?;
        let total = rolls.iter().sum();
        cx.choices.push((player, crate::state::Chosen { number: Some(total), ..Default::default() }));
        cx.rolls = rolls;
        Ok(EffectOutcome { amount: total, ..EffectOutcome::simply() })
    }
}
