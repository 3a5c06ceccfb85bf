//! Searching (CR 701.23).

use rummage_model::{Choice, Filter, Group, KeywordAction, Zone};

use crate::gate::ProposedAction;
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, Scope};
use crate::{Game, LogKind, ObjectId, PlayerId, Verb};

/// A search of a library that has not been shuffled since. Searching it again is the same search (CR 701.23h).
pub(crate) struct Search {
    searcher: PlayerId,
    pub(super) library: PlayerId,
    /// The cards that it leaves out: all of them if it was forbidden or replaced.
    skipped: Vec<ObjectId>,
    found: Vec<ObjectId>,
}

impl Game {
    fn set_searching(&mut self, player: PlayerId, is_searching: bool) {
        let designations = &mut self.player_mut(player).designations;
        designations.retain(|name| *name != rummage_model::SEARCHING);
        designations.extend(is_searching.then(|| rummage_model::Word::from(rummage_model::SEARCHING)));
    }

    /// The hidden zones that a search looks through.
    fn searched_cards(&self, group: &Group, scope: Scope) -> Vec<ObjectId> {
        match group {
            Group::Cards(zone, filters) if zone.is_hidden() => {
                let whose = filters.iter().filter(|it| matches!(it, Filter::OwnedBy(_) | Filter::ControlledBy(_)));
                self.objects_in(&Group::Cards(*zone, whose.cloned().collect()), scope)
            }
            Group::Union(groups) => groups.iter().flat_map(|group| self.searched_cards(group, scope)).collect(),
            Group::Among(group, _) => self.searched_cards(group, scope),
            _ => Vec::new(),
        }
    }
}

impl Referee<'_> {
    pub(super) fn search(&mut self, who: &Group, choice: &Choice, cx: &Context) -> Flow<EffectOutcome> {
        let (mut all, mut events) = (EffectOutcome::default(), Vec::new());
        for player in self.players_in(who, cx.scope()) {
            let scope = cx.scope().acting(player);
            let searched = self.searched_cards(&choice.from, scope).into_iter().map(|card| self.object(card));
            let library = searched.filter(|card| card.zone == Zone::Library).map(|card| card.owner).next();
            let is_it = |search: &Search| search.searcher == player && Some(search.library) == library;
            if let Some(library) = library.filter(|_| !self.searches.iter().any(is_it)) {
                events.extend(self.begin_search(player, library, cx)?);
            }

            let place = self.searches.iter().position(is_it);
            let is_among = |card: &ObjectId, cards: fn(&Search) -> &[ObjectId]| {
                place.is_some_and(|place| cards(&self.searches[place]).contains(card))
            };
            let mut shown = self.searched_cards(&choice.from, scope);
            shown.retain(|card| !is_among(card, |search| &search.skipped));
            let mut among = self.selectable(&choice.from, player, Verb::Search, scope);
            among.retain(|it| {
                it.object().is_some_and(|card| !is_among(&card, |it| &it.skipped) && !is_among(&card, |it| &it.found))
            });
            if place.is_some() && shown.is_empty() && among.is_empty() {
                continue;
            }
            // In an order that tells nothing.
            shown.sort_by_key(|card| (self.object(*card).name(), *card));
            among.sort_by_key(|card| (card.object().map(|card| self.object(card).name()), *card));

            let is_own = library == Some(player);
            self.game.set_searching(player, is_own);
            let cards = self.choose_seeing(choice, among, shown, player, Verb::Search, scope);
            self.game.set_searching(player, false);
            let cards = cards?;
            place.into_iter().for_each(|place| self.searches[place].found.extend(cards.objects()));
            self.say(LogKind::Plain, |line| line.player(player).text(" searches and finds ").entities(&cards.entities));
            if !(is_own && self.exile_found(player, cards.objects().collect())?) {
                all.absorb(EffectOutcome::to(cards.entities));
            }
        }
        self.announce(events)?;
        Ok(all)
    }

    /// Says whether a rule has the searcher exile the cards. Of several, the latest applies.
    fn exile_found(&mut self, searcher: PlayerId, cards: Vec<ObjectId>) -> Flow<bool> {
        use rummage_model::Rule;
        let rules = self
            .rules(&[], |rule, scope| matches!(rule, Rule::ExilesFound(who, _) if self.includes(who, searcher, scope)));
        let Some(rule) = rules.into_iter().max_by_key(|rule| self.object(rule.scope.source).timestamp) else {
            return Ok(false);
        };
        let Rule::ExilesFound(_, then) = rule.effect.clone() else { return Ok(false) };
        let mut cx = rule.scope.to_context();
        let to = crate::gate::To::exile_by(cx.source);
        let exiling = cards.into_iter().map(|card| crate::gate::Proposal::moving(card, to.clone())).collect();
        let exiled = self.move_things(exiling, &mut cx)?.entities;
        cx.event.object = exiled;
        self.run(&then, &mut cx).map(|_| true)
    }

    /// Gives the event, if the library is searched after all.
    fn begin_search(&mut self, searcher: PlayerId, library: PlayerId, cx: &Context) -> Flow<Option<Event>> {
        let is_forbidden = searcher == library
            && searcher == cx.you
            && self.cant(searcher, &rummage_model::Forbidden::SearchByOwnEffects);
        let action = ProposedAction::of(KeywordAction::Search, searcher);
        let search = if is_forbidden { None } else { self.propose_action(action)? };
        let depth = search.map_or(0, |search| search.only_top.map_or(usize::MAX, |depth| depth as usize));
        let skipped: Vec<ObjectId> = self.top_cards(library, usize::MAX).skip(depth).collect();
        if searcher == library {
            self.cast_while_searching(searcher, self.top_cards(library, depth).collect(), cx)?;
        }
        self.searches.push(Search { searcher, library, skipped, found: Vec::new() });
        Ok(search.map(|_| Event::did(KeywordAction::Search, searcher, None).and(library)))
    }
}
