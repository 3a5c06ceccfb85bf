//! Bidding life.

use rummage_model::{Amount, Effect, Group, NamedChoice};

use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome};
use crate::{LogKind, PlayerId, Purpose};

/// A player may bid more life than they have.
const HIGHEST_BID: i32 = i32::MAX;

impl Referee<'_> {
    pub(super) fn bid(&mut self, who: &Group, opening: Option<u8>, cx: &Context) -> Flow<EffectOutcome> {
        let among = self.players_in(who, cx.scope());
        let bidders: Vec<PlayerId> = self.players_from(cx.you).into_iter().filter(|it| among.contains(it)).collect();
        let Some(mut leader) = bidders.first().copied() else { return Ok(EffectOutcome::default()) };
        let mut high = match opening {
            Some(bid) => i32::from(bid),
            None => self.ask_bid(leader, 0, cx)?,
        };
        self.say(LogKind::Plain, |line| line.player(leader).text(format!(" bids {high}")));
        for player in bidders.iter().copied().cycle().skip(1) {
            if player == leader || high == HIGHEST_BID {
                break;
            }
            let stake = Effect::LoseLife { who: Group::You, amount: Amount::Is(high + 1) };
            let top = Effect::Keyword(format!("top the high bid of {high}"), Box::new(stake));
            if self.ask_yes_no(Asking::new(player, cx.source, Purpose::May(Box::new(top))), false)? {
                (leader, high) = (player, self.ask_bid(player, high + 1, cx)?);
                self.say(LogKind::Plain, |line| line.player(leader).text(format!(" bids {high}")));
            }
        }
        Ok(EffectOutcome { amount: high, ..EffectOutcome::to([leader]) })
    }

    fn ask_bid(&mut self, player: PlayerId, least: i32, cx: &Context) -> Flow<i32> {
        let naming = NamedChoice::Number(Amount::Is(least), Amount::Is(HIGHEST_BID));
        let asking = Asking::new(player, cx.source, Purpose::Name(naming));
        let bid = self.ask_number(asking, least.unsigned_abs(), HIGHEST_BID.unsigned_abs())?;
        Ok(i32::try_from(bid).unwrap_or(HIGHEST_BID))
    }
}
