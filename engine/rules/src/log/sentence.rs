//! Building a sentence, once for everyone and once for whoever knows its hidden cards.

use rummage_model::Zone;

use super::{LogEntry, LogKind, LogLine, Span, Thrown};
use crate::{Entity, Game, ObjectId, PlayerId, PlayerSet};

pub(crate) struct Sentence<'a> {
    game: &'a Game,
    public: Vec<Span>,
    private: Vec<Span>,
    /// The one player for whom `private` says more.
    insider: Option<PlayerId>,
    thrown: Vec<Thrown>,
}

fn push_text(spans: &mut Vec<Span>, text: &str) {
    match spans.last_mut() {
        Some(Span::Text(last)) => last.push_str(text),
        _ => spans.push(Span::Text(text.to_owned())),
    }
}

impl<'a> Sentence<'a> {
    pub fn new(game: &'a Game) -> Sentence<'a> {
        Sentence { game, public: Vec::new(), private: Vec::new(), insider: None, thrown: Vec::new() }
    }

    pub fn finish(mut self, kind: LogKind) -> LogEntry {
        let ended = matches!(self.public.last(), Some(Span::Text(text)) if text.ends_with(['.', '"']));
        if kind != LogKind::Turn && !ended {
            self = self.text(".");
        }
        let line = |spans| LogLine { kind, spans, thrown: self.thrown.clone() };
        let private = self.insider.map(|insider| (PlayerSet::only(insider), line(self.private)));
        LogEntry { public: line(self.public), private }
    }

    pub fn throwing(mut self, thrown: impl IntoIterator<Item = Thrown>) -> Self {
        self.thrown.extend(thrown);
        self
    }

    pub fn text(mut self, text: impl AsRef<str>) -> Self {
        push_text(&mut self.public, text.as_ref());
        push_text(&mut self.private, text.as_ref());
        self
    }

    pub fn player(mut self, player: PlayerId) -> Self {
        self.public.push(Span::Player(player));
        self.private.push(Span::Player(player));
        self
    }

    pub fn card(self, id: ObjectId) -> Self {
        self.cards(&[id])
    }

    /// Those in a hidden zone are named only to their owner, and only if the owner knows them.
    pub fn cards(self, ids: &[ObjectId]) -> Self {
        let hidden = ids.iter().map(|id| self.game.object(*id)).find(|card| !self.game.can_see(None, card));
        let insider = hidden.map(|card| card.owner);
        self.list(insider, ids)
    }

    pub fn cards_known_to(self, player: PlayerId, ids: &[ObjectId]) -> Self {
        self.list(Some(player), ids)
    }

    fn list(mut self, insider: Option<PlayerId>, ids: &[ObjectId]) -> Self {
        self.insider = self.insider.or(insider);
        list_for(self.game, None, ids, &mut self.public);
        list_for(self.game, self.insider, ids, &mut self.private);
        self
    }

    pub fn entities(mut self, entities: &[Entity]) -> Self {
        let objects: Vec<ObjectId> = entities.iter().filter_map(|entity| entity.object()).collect();
        let players: Vec<PlayerId> = entities.iter().filter_map(|entity| entity.player()).collect();
        for (place, player) in players.iter().enumerate() {
            self = self.text(separator(place, players.len() + usize::from(!objects.is_empty()))).player(*player);
        }
        match (players.is_empty(), objects.is_empty()) {
            (false, true) => self,
            (false, false) => self.text(" and ").cards(&objects),
            (true, _) => self.cards(&objects),
        }
    }

    /// A spell, or "X's ability".
    pub fn stack_object(self, id: ObjectId) -> Self {
        let object = self.game.object(id);
        let is_ability = object.zone == Zone::Stack && !object.is_spell();
        self.card(id).text(if is_ability { "'s ability" } else { "" })
    }

    /// ", targeting ...", if it has targets.
    pub fn targeting(self, id: ObjectId) -> Self {
        let targets: Vec<Entity> = self.game.object(id).stacked.iter().flat_map(|stacked| stacked.targets()).collect();
        if targets.is_empty() { self } else { self.text(" targeting ").entities(&targets) }
    }
}

fn separator(place: usize, count: usize) -> &'static str {
    match place {
        0 => "",
        _ if place + 1 == count => " and ",
        _ => ", ",
    }
}

/// "Forest, Zombie ×3 and 2 cards"
fn list_for(game: &Game, reader: Option<PlayerId>, ids: &[ObjectId], spans: &mut Vec<Span>) {
    let mut kinds: Vec<(&crate::state::Object, usize)> = Vec::new();
    let mut unknown = 0;
    for object in ids.iter().map(|id| game.object(*id)) {
        if !game.can_see(reader, object) {
            unknown += 1;
        } else if let Some((_, count)) = kinds.iter_mut().find(|(kind, _)| kind.name() == object.name()) {
            *count += 1;
        } else {
            kinds.push((object, 1));
        }
    }
    let total = kinds.len() + usize::from(unknown > 0);
    for (place, (object, count)) in kinds.iter().enumerate() {
        if place > 0 {
            push_text(spans, separator(place, total));
        }
        spans.push(Span::Card(object.now.face.clone()));
        if *count > 1 {
            push_text(spans, &format!(" ×{count}"));
        }
    }
    match unknown {
        0 if total == 0 => push_text(spans, "nothing"),
        0 => {}
        1 if spans.is_empty() => push_text(spans, "A card"),
        1 => push_text(spans, &format!("{}a card", separator(kinds.len(), total))),
        _ => push_text(spans, &format!("{}{unknown} cards", separator(kinds.len(), total))),
    }
}
