//! Which answers break a promise. One that the rules force on a player breaks none.

use rummage_rules::{Answer, Attackers, Entity, Item, ObjectId, Pick, PlayerId, Prompt, Purpose, Seen, Shape};

use super::{Deal, Politics, Promise, names, negotiator};

/// The player behind a target or a defender.
fn player_of(seen: Seen, entity: Entity) -> Option<PlayerId> {
    let in_play = |id| seen.battlefield().chain(seen.stack()).find(|object| object.id() == id);
    entity.player().or_else(|| Some(in_play(entity.object()?)?.controller()))
}

fn targeted(seen: Seen, pick: &Pick, place: usize) -> Option<PlayerId> {
    if let Item::Entity(entity) = pick.candidates.get(place)?.item { player_of(seen, entity) } else { None }
}

/// Whose decision it is, unless another is making it for them (CR 723).
fn own_decider(prompt: &Prompt) -> Option<PlayerId> {
    prompt.on_behalf_of.is_none().then_some(prompt.player)
}

impl Politics {
    /// The nearest legal answer that keeps the promise, if this one does not and there is one.
    fn amend(&self, seen: Seen, deal: &Deal, promise: &Promise, prompt: &Prompt, answer: &Answer) -> Option<Answer> {
        let is_partner = |player: Option<PlayerId>| deal.terms.others(prompt.player).any(|it| Some(it) == player);
        let amended = match (promise, &prompt.purpose, &prompt.shape, answer) {
            (Promise::NoAttack, _, Shape::Attackers(attackers), Answer::Attack(attacks)) => {
                Answer::Attack(sparing(attackers, attacks, |whom| is_partner(seen.defender_of(whom))))
            }
            (Promise::Attack(victim), _, Shape::Attackers(attackers), Answer::Attack(attacks)) => {
                Answer::Attack(attacking(seen, attackers, attacks, *victim)?)
            }
            (Promise::NoTarget, Purpose::Target { .. }, Shape::Pick(pick), Answer::Pick(picked)) => {
                let is_fair = |place: &usize| !is_partner(targeted(seen, pick, *place));
                if picked.iter().all(is_fair) {
                    return None;
                }
                let kept: Vec<usize> = picked.iter().copied().filter(is_fair).collect();
                let rest = (0..pick.candidates.len()).filter(|place| is_fair(place) && !kept.contains(place));
                match pick.take(&kept.iter().copied().chain(rest).collect::<Vec<_>>(), kept.len()) {
                    fair if fair.iter().all(is_fair) && (fair.len() == kept.len() || !prompt.cancellable) => {
                        Answer::Pick(fair)
                    }
                    _ => Answer::Cancel,
                }
            }
            (Promise::VoteTogether, Purpose::Vote, Shape::Pick(pick), Answer::Pick(_)) => {
                let (_, first) = self.votes.iter().find(|(voter, _)| deal.terms.parties.contains(voter))?;
                Answer::Pick(vec![pick.candidates.iter().position(|candidate| candidate.item == *first)?])
            }
            _ => return None,
        };
        (amended != *answer && prompt.check(&amended).is_ok()).then_some(amended)
    }

    fn duties(&self, prompt: &Prompt) -> impl Iterator<Item = (&Deal, &Promise)> {
        own_decider(prompt).into_iter().flat_map(move |party| {
            let deals = self.deals.iter().filter(move |deal| deal.binds(party));
            deals.flat_map(move |deal| deal.terms.promises_of(party).map(move |promise| (deal, promise)))
        })
    }

    /// The nearest answer that keeps the deals for which `keeps` holds.
    pub fn keeping_deals(&self, seen: Seen, prompt: &Prompt, answer: Answer, keeps: impl Fn(&Deal) -> bool) -> Answer {
        self.duties(prompt).fold(answer, |answer, (deal, promise)| {
            self.amend(seen, deal, promise, prompt, &answer).filter(|_| keeps(deal)).unwrap_or(answer)
        })
    }

    /// The other parties of a deal that the answer would break, and whether some answer breaks none at all.
    pub fn objection(&self, seen: Seen, prompt: &Prompt, answer: &Answer) -> Option<(String, bool)> {
        let broken = |answer: &Answer| {
            self.duties(prompt).find(|(deal, promise)| self.amend(seen, deal, promise, prompt, answer).is_some())
        };
        let (deal, _) = broken(answer)?;
        let is_avoidable = broken(&self.keeping_deals(seen, prompt, answer.clone(), |_| true)).is_none();
        Some((names(seen, deal.terms.others(prompt.player)), is_avoidable))
    }

    /// Notes an answer as it is given.
    pub fn watch(&mut self, seen: Seen, prompt: &Prompt, answer: &Answer) {
        let by = prompt.player;
        let broken = self.duties(prompt).filter(|(deal, it)| self.amend(seen, deal, it, prompt, answer).is_some());
        let deed = |promise: &Promise| match promise {
            Promise::NoAttack => "attacks".to_owned(),
            Promise::Attack(victim) => format!("does not attack {}", seen.name(*victim)),
            Promise::NoTarget => "targets".to_owned(),
            _ => "votes apart".to_owned(),
        };
        let broken: Vec<_> = broken.map(|(deal, promise)| (deal.id, by, deed(promise))).collect();
        self.breaches.extend(broken);
        match (&prompt.purpose, &prompt.shape, answer) {
            (.., Answer::Cancel) => self.take_back(by),
            (Purpose::Vote, Shape::Pick(pick), Answer::Pick(picked)) => self
                .votes
                .extend(picked.iter().filter_map(|place| Some((by, pick.candidates.get(*place)?.item.clone())))),
            (.., Answer::Attack(attacks)) => {
                let is_attacked = |it: &PlayerId| attacks.iter().any(|(_, whom)| seen.defender_of(*whom) == Some(*it));
                seen.players().filter(is_attacked).for_each(|victim| self.resent(victim, by, negotiator::ATTACK));
            }
            _ => {}
        }
    }

    /// The player's action was cancelled or reversed (CR 733.1).
    pub fn take_back(&mut self, player: PlayerId) {
        self.breaches.retain(|(_, by, _)| *by != player);
    }
}

type Attacks = Vec<(ObjectId, Entity)>;

/// Those that attack a spared defender stay home, or go elsewhere if they must attack and can.
fn sparing(attackers: &Attackers, attacks: &Attacks, is_spared: impl Fn(Entity) -> bool) -> Attacks {
    let redirect = |&(creature, whom): &(ObjectId, Entity)| {
        let option = attackers.option(creature)?;
        let elsewhere = option.defenders.iter().find(|(other, cost)| *cost == 0 && !is_spared(*other));
        match is_spared(whom) {
            true => option.must.then(|| (creature, elsewhere.map_or(whom, |(other, _)| *other))),
            false => Some((creature, whom)),
        }
    };
    let mut fair: Attacks = attacks.iter().filter_map(redirect).collect();
    // CR 506.5
    if matches!(fair[..], [(creature, _)] if attackers.option(creature).is_some_and(|it| it.not_alone && !it.must)) {
        fair.clear();
    }
    fair
}

/// Sends the toughest creature that can go for nothing, if none attacks the victim yet.
fn attacking(seen: Seen, attackers: &Attackers, attacks: &Attacks, victim: PlayerId) -> Option<Attacks> {
    if attacks.iter().any(|(_, whom)| seen.defender_of(*whom) == Some(victim)) {
        return None;
    }
    let able = attackers.options.iter().filter(|it| !it.not_alone && it.defenders.contains(&(victim.into(), 0)));
    let sent = able.max_by_key(|option| seen.object(option.creature).map(|it| it.toughness()))?.creature;
    let others = attacks.iter().copied().filter(|(creature, _)| *creature != sent);
    Some([(sent, victim.into())].into_iter().chain(others).take(attackers.at_most.unwrap_or(usize::MAX)).collect())
}
