//! Building a sentence, once for everyone and once for whoever knows its hidden cards.

use rummage_model::Zone;

use super::{About, Happening, LogEntry, LogKind, LogLine, Span, Thrown};
use crate::{Entity, Game, ObjectId, PlayerId, PlayerSet};

/// The most targets that a line can point at.
const MAX_TARGETS: usize = 16;

pub(crate) struct Sentence<'a> {
    game: &'a Game,
    public: Vec<Span>,
    private: Vec<Span>,
    /// The one player for whom `private` says more.
    insider: Option<PlayerId>,
    thrown: Vec<Thrown>,
    about: About,
}

fn push_text(spans: &mut Vec<Span>, text: &str) {
    match spans.last_mut() {
        _ if text.is_empty() => {}
        Some(Span::Text(last)) => last.push_str(text),
        _ => spans.push(Span::Text(text.to_owned())),
    }
}

impl<'a> Sentence<'a> {
    pub fn new(game: &'a Game) -> Sentence<'a> {
        let by = game.resolving.map(|id| game.object(id).controller());
        let about = About { by, cause: game.resolving, ..About::default() };
        Sentence { game, public: Vec::new(), private: Vec::new(), insider: None, thrown: Vec::new(), about }
    }

    pub fn finish(mut self, kind: LogKind) -> LogEntry {
        let ended = matches!(self.public.last(), Some(Span::Text(text)) if text.ends_with(['.', '"']));
        if kind != LogKind::Turn && !ended {
            self = self.text(".");
        }
        let line = |spans| LogLine { kind, spans, thrown: self.thrown.clone(), about: self.about.clone() };
        let private = self.insider.map(|insider| (PlayerSet::only(insider), line(self.private)));
        LogEntry { public: line(self.public), private }
    }

    pub fn telling(mut self, happening: Happening) -> Self {
        self.about.happening = happening;
        self
    }

    pub fn by(mut self, player: PlayerId) -> Self {
        self.about.by = Some(player);
        self
    }

    /// It is this player's doing, unless a resolving spell or ability has them do it.
    pub fn freely_by(self, player: PlayerId) -> Self {
        let by = self.about.by.unwrap_or(player);
        self.by(by)
    }

    /// Its controller has played this land, or put this on the stack.
    pub fn playing(mut self, happening: Happening, id: ObjectId) -> Self {
        self.about.played = Some(id);
        let player = self.game.object(id).controller();
        self.telling(happening).by(player)
    }

    pub fn shuffling(mut self, player: PlayerId) -> Self {
        self.about.shuffled = Some(player);
        self
    }

    pub fn with_life_totals(mut self) -> Self {
        let lives = self.game.players.iter().map(|player| if player.lost.is_some() { 0 } else { player.life });
        self.about.lives = Some((self.game.turn.number, lives.collect()));
        self
    }

    /// It is done to these players, or to those who control these objects.
    pub fn touching(mut self, entities: &[Entity]) -> Self {
        entities.iter().for_each(|entity| self.about.touches.insert(self.game.controller_of(*entity)));
        self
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

    /// As `entities`, with whose each object is that the one who acts does not control: "Ada's Forest and Elf".
    pub fn possessions(mut self, entities: &[Entity]) -> Self {
        let mut lists: Vec<(Option<PlayerId>, Vec<Entity>)> = Vec::new();
        for entity in entities {
            let whose = entity.object().map(|id| self.game.object(id).controller());
            let whose = whose.filter(|player| Some(*player) != self.about.by);
            match lists.iter_mut().find(|(other, _)| *other == whose) {
                Some((_, list)) => list.push(*entity),
                None => lists.push((whose, vec![*entity])),
            }
        }
        // What has no possessive comes first, or it would seem to share the one before it.
        lists.sort_by_key(|(whose, _)| whose.is_some());
        for (place, (whose, list)) in lists.iter().enumerate() {
            self = self.text(separator(place, lists.len()));
            if let Some(player) = whose {
                self = self.player(*player).text("'s ");
            }
            self = self.entities(list);
        }
        self
    }

    /// " targeting ...", if it has targets.
    pub fn targeting(mut self, id: ObjectId) -> Self {
        let targets: Vec<Entity> = self.game.object(id).stacked.iter().flat_map(|stacked| stacked.targets()).collect();
        let game = self.game;
        let is_public = |target: &Entity| target.object().is_none_or(|id| game.can_see(None, game.object(id)));
        self.about.targets = targets.iter().copied().filter(is_public).take(MAX_TARGETS).collect();
        if targets.is_empty() { self } else { self.touching(&targets).text(" targeting ").possessions(&targets) }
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
