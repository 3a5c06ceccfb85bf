//! Starting a game (CR 103, 903.6), or staging a position.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;
use rummage_model::{Card, LibraryPlace, Zone};

use crate::gate::{Entering, Proposal, To, moves};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Chance, Commander, Luck, Object, Player, Stage, Team, Turn};
use crate::{
    CommanderId, Entrant, Game, Host, LogKind, ObjectId, PlayerId, Purpose, SEATS, Settings, SetupError, Stop,
};

impl Game {
    /// A game about to deal its opening hands. The same arguments and answers always give the same game.
    pub fn new(settings: Settings, entrants: Vec<Entrant>, seed: u64) -> Result<Game, SetupError> {
        if let Some(entrant) = entrants.iter().find(|entrant| entrant.commanders.len() > 2) {
            return Err(SetupError::Commanders(entrant.name.clone()));
        }
        let names: Vec<&str> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let mut game = Game::empty(settings, &names, seed)?;
        for (entrant, player) in entrants.into_iter().zip(game.seats_from(PlayerId(0))) {
            entrant.commanders.into_iter().for_each(|card| _ = game.add_card(card, player, Zone::Command, true));
            // Shuffled before the cards get their ids too, so that an id tells nothing of the decklist.
            let mut library = entrant.library;
            library.shuffle(game.chance.stream(player, Luck::Shuffle));
            library.into_iter().for_each(|card| _ = game.add_card(card, player, Zone::Library, false));
            game.shuffle_library(player);
        }
        game.refresh();
        Ok(game)
    }

    fn empty(settings: Settings, names: &[&str], seed: u64) -> Result<Game, SetupError> {
        let seats = names.len();
        if !SEATS.contains(&seats) {
            return Err(SetupError::Seats(seats));
        }
        let mut chance = Chance::new(seed, seats);
        let first = settings
            .first_player
            .unwrap_or_else(|| PlayerId(chance.stream(PlayerId(0), Luck::Roll).random_range(0..seats as u8)));
        if first.index() >= seats {
            return Err(SetupError::FirstPlayer);
        }
        Ok(Game {
            players: names
                .iter()
                .enumerate()
                .map(|(team, name)| Player { name: (*name).into(), team, ..Player::default() })
                .collect(),
            teams: vec![Team { life: settings.starting_life }; seats],
            settings,
            commanders: Vec::new(),
            // Id 0 names nothing.
            objects: vec![None],
            battlefield: Vec::new(),
            stack: Vec::new(),
            exile: Vec::new(),
            command: Vec::new(),
            working_elsewhere: Vec::new(),
            modified_elsewhere: Vec::new(),
            strays: Vec::new(),
            departed: Vec::new(),
            turn: Turn { active: first, in_order: first, ..Turn::default() },
            stage: Stage::Mulligans,
            extra_turns: Vec::new(),
            // CR 103.8
            first_draw: seats > 2,
            lasting: Vec::new(),
            delayed: Vec::new(),
            pending: Vec::new(),
            banished: Vec::new(),
            monarch: None,
            unsettled: true,
            depth: 0,
            clock: 0,
            chance,
            spells_cast: 0,
            outcome: None,
            index: None,
        })
    }

    fn add_card(&mut self, card: Arc<Card>, owner: PlayerId, zone: Zone, is_commander: bool) -> ObjectId {
        let commander = u8::try_from(self.commanders.len()).ok().filter(|_| is_commander).map(CommanderId);
        self.commanders.extend(commander.map(|_| Commander { owner, card: card.clone(), times_cast: 0 }));
        let id = self.register(Object { commander, ..Object::of_card(card, owner, zone) });
        self.place(id, 0);
        self.player_mut(owner).cards += 1;
        id
    }

    /// A game with no cards, about to begin its first turn: for tests and scenarios, which add cards with
    /// [`Game::stage_card`]. Unless the settings say otherwise, the first seat goes first. It doesn't draw in that turn.
    pub fn staged(settings: Settings, names: &[&str], seed: u64) -> Result<Game, SetupError> {
        let settings = Settings { first_player: settings.first_player.or(Some(PlayerId(0))), ..settings };
        Ok(Game { stage: Stage::StepEnds, first_draw: false, ..Game::empty(settings, names, seed)? })
    }

    /// Puts a card on top of a zone other than the stack. A permanent enters with its replacement effects, triggers
    /// nothing, and is not summoning sick. Gives the object, unless it could not enter.
    pub fn stage_card(
        &mut self,
        host: &mut dyn Host,
        card: Arc<Card>,
        owner: PlayerId,
        zone: Zone,
        is_commander: bool,
    ) -> Result<Option<ObjectId>, Stop> {
        if zone == Zone::Stack || !self.is_playing(owner) {
            return Ok(None);
        }
        let mut id =
            Some(self.add_card(card, owner, if zone == Zone::Battlefield { Zone::Hand } else { zone }, is_commander));
        let mut referee = Referee::new(self, host);
        if let (Zone::Battlefield, Some(card)) = (zone, id) {
            let events = match referee.happen([Proposal::moving(card, To::Battlefield(Entering::under(owner)))]) {
                Err(Unwind::Stop) => return Err(Stop),
                result => result.unwrap_or_default(),
            };
            id = moves(&events).find(|(old, ..)| *old == Some(card)).map(|(.., permanent)| permanent);
            id.inspect(|id| self.edit(*id, |permanent| permanent.newly_controlled = false));
        }
        self.pending.clear();
        self.strays.clear();
        Ok(id)
    }

    pub fn stage_life(&mut self, player: PlayerId, life: i32) {
        if let Some(team) = self.players.get(player.index()).map(|player| player.team) {
            self.teams[team].life = life;
        }
    }
}

impl Referee<'_> {
    /// The London mulligan (CR 103.5).
    pub(super) fn take_mulligans(&mut self) -> Flow {
        let first = self.turn.active;
        self.say(LogKind::Plain, |line| line.player(first).text(" goes first"));
        // CR 103.5c
        let free = usize::from(self.players.len() > 2);
        let mut undecided: Vec<PlayerId> = self.turn_order().collect();
        for taken in 0usize.. {
            undecided.iter().try_for_each(|player| self.deal_hand(*player))?;
            let to_bottom = taken.saturating_sub(free);
            let mut again = Vec::new();
            for player in undecided {
                let asking = Asking::new(player, None, Purpose::KeepHand { to_bottom });
                if to_bottom >= self.settings.hand_size || self.ask_yes_no(asking, true)? {
                    self.keep_hand(player, to_bottom)?;
                } else {
                    self.say(LogKind::Plain, |line| line.player(player).text(" takes a mulligan"));
                    again.push(player);
                }
            }
            undecided = again;
            if undecided.is_empty() {
                break;
            }
        }
        self.game.pending.clear();
        self.game.stage = Stage::StepEnds;
        Ok(())
    }

    /// Shuffles away the hand, if there is one, and draws a new one.
    fn deal_hand(&mut self, player: PlayerId) -> Flow {
        self.quiet = true;
        let hand = self.player(player).hand.clone();
        self.happen(hand.into_iter().map(|card| Proposal::moving(card, To::Library(LibraryPlace::Shuffled))))?;
        self.draw(player, self.settings.hand_size as u32)?;
        self.quiet = false;
        Ok(())
    }

    fn keep_hand(&mut self, player: PlayerId, to_bottom: usize) -> Flow {
        let hand = self.player(player).hand.clone();
        let cards = self.pick_objects(Asking::new(player, None, Purpose::Bottom), &hand, to_bottom, to_bottom)?;
        self.say(LogKind::Plain, |line| line.player(player).text(format!(" keeps {} cards", hand.len() - cards.len())));
        self.happen(cards.into_iter().map(|card| Proposal::moving(card, To::Library(LibraryPlace::Bottom)))).map(drop)
    }
}
