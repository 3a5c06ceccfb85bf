//! Voting (CR 701.38), and choosing between piles (CR 700.3).

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rummage_model::{Group, KeywordAction, Rule, VoteOptions};

use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, Vote};
use crate::{Entity, Item, LogKind, Pick, PlayerId, Purpose};

impl Referee<'_> {
    pub(super) fn vote(&mut self, vote_options: &VoteOptions, secret: bool, cx: &mut Context) -> Flow<EffectOutcome> {
        cx.votes.clear();
        let mut voters = self.players_from(cx.you);
        voters.retain(|voter| self.reaches(cx.scope(), self.object_or_player((*voter).into())));
        for voter in voters {
            let options: Vec<Vote> = match vote_options {
                VoteOptions::Words(words) => words.iter().copied().map(Vote::Word).collect(),
                VoteOptions::Among(group) | VoteOptions::UpToOneOf(group) => {
                    self.reachable(group, cx.scope().acting(voter)).into_iter().map(Vote::For).collect()
                }
            };
            for optional in self.votes_of(voter) {
                let items = options.iter().map(|option| match *option {
                    Vote::Word(word) => Item::Word(word),
                    Vote::For(entity) => Item::Entity(entity),
                });
                let chooser = self.chooser_of_votes(voter);
                // Whether there is an additional vote is still for the voter to say.
                if optional && chooser != voter {
                    let again = rummage_model::Effect::Vote { vote_options: vote_options.clone(), secret };
                    if !self.ask_yes_no(Asking::new(voter, cx.source, Purpose::May(Box::new(again))), false)? {
                        continue;
                    }
                }
                let asking = Asking::new(chooser, cx.source, Purpose::Vote);
                let optional = (optional && chooser == voter) || matches!(vote_options, VoteOptions::UpToOneOf(_));
                let place = match optional && !options.is_empty() {
                    true => self.ask_pick(asking, Pick::new(items, 0, 1))?.first().copied(),
                    false => Some(self.ask_which(asking, items)?),
                };
                let Some(vote) = place.and_then(|place| options.get(place)) else { continue };
                cx.votes.push((voter, *vote));
                if !secret {
                    self.log_vote(voter, *vote);
                }
            }
        }
        cx.votes.iter().filter(|_| secret).for_each(|(voter, vote)| self.log_vote(*voter, *vote));
        let waiting = self.pending.len();
        self.announce([Event::did(KeywordAction::FinishVoting, cx.you, None)])?;
        // The abilities that this triggers refer to the votes.
        self.game.pending.iter_mut().skip(waiting).for_each(|triggered| triggered.context.votes = cx.votes.clone());
        Ok(EffectOutcome { done: true, ..EffectOutcome::to(most_voted(&cx.votes)) })
    }

    /// For each vote that the player gets, whether they may leave it unused (CR 701.38d).
    fn votes_of(&self, voter: PlayerId) -> Vec<bool> {
        let extra =
            self.rules(&[], |rule, scope| matches!(rule, Rule::ExtraVote(who, _) if self.includes(who, voter, scope)));
        [false].into_iter().chain(extra.iter().map(|rule| matches!(rule.effect, Rule::ExtraVote(_, true)))).collect()
    }

    /// Of several players who would choose for them, the latest does.
    fn chooser_of_votes(&self, voter: PlayerId) -> PlayerId {
        let rules =
            self.rules(&[], |rule, scope| matches!(rule, Rule::ChoosesVotes(who) if self.includes(who, voter, scope)));
        rules.iter().map(|rule| rule.scope.you).rfind(|player| self.is_playing(*player)).unwrap_or(voter)
    }
    fn log_vote(&mut self, voter: PlayerId, vote: Vote) {
        self.say(LogKind::Plain, |line| match (line.player(voter).text(" votes for "), vote) {
            (line, Vote::Word(word)) => line.text(word),
            (line, Vote::For(entity)) => line.entities(&[entity]),
        });
    }

    pub(super) fn shuffle_pile(&mut self, cards: &Group, cx: &Context) -> EffectOutcome {
        let mut pile = self.objects_in(cards, cx.scope());
        pile.retain(|card| self.object(*card).zone == rummage_model::Zone::Exile);
        pile.shuffle(self.game.chance.stream(cx.you, crate::state::RandomStream::Shuffle));
        pile.iter().for_each(|card| self.game.hide(*card));
        EffectOutcome::to(pile)
    }

    pub(super) fn choose_pile(&mut self, who: &Group, piles: &[Group; 2], cx: &Context) -> Flow<EffectOutcome> {
        let Some(player) = self.choose_player(who, cx.you, cx)? else { return Ok(EffectOutcome::default()) };
        let piles = piles.each_ref().map(|pile| self.objects_in(pile, cx.scope()));
        let place =
            self.ask_which(Asking::new(player, cx.source, Purpose::Pile), piles.iter().cloned().map(Item::Pile))?;
        self.say(LogKind::Plain, |line| line.player(player).text(" chooses the pile with ").cards(&piles[place]));
        Ok(EffectOutcome { done: true, ..EffectOutcome::to(piles[place].iter().copied()) })
    }
}

fn most_voted(votes: &[(PlayerId, Vote)]) -> Vec<Entity> {
    let mut counts: BTreeMap<Entity, usize> = BTreeMap::new();
    for (_, vote) in votes {
        if let Vote::For(entity) = vote {
            *counts.entry(*entity).or_default() += 1;
        }
    }
    let most = counts.values().copied().max();
    counts.into_iter().filter(|(_, count)| Some(*count) == most).map(|(entity, _)| entity).collect()
}
