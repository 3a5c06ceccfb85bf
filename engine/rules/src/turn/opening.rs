//! Starting a game (CR 103, 903.6).

use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;
use rummage_model::{AbilityKind, Card, LibraryPlace, Zone};

use crate::gate::{Entering, Proposal, To};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{COMPANION, Commander, Context, Object, Player, RandomStream, Randomness, Stage, Turn};
use crate::{CommanderId, Entrant, Game, LogKind, ObjectId, PlayerId, Purpose, Seed, Settings, SetupError};

impl Game {
    /// A game about to deal its opening hands. The same arguments and answers always give the same game.
    pub fn new(settings: Settings, entrants: Vec<Entrant>, seed: impl Into<Seed>) -> Result<Game, SetupError> {
        if let Some(entrant) = entrants.iter().find(|entrant| entrant.commanders.len() > 2) {
            return Err(SetupError::Commanders(entrant.name.clone()));
        }
        entrants.iter().try_for_each(crate::state::check_supplements)?;
        let names: Vec<&str> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let mut game = Game::empty(settings, &names, seed.into())?;
        for (entrant, player) in entrants.into_iter().zip(game.seats()) {
            game.add_deck(player, entrant.commanders, entrant.library);
            game.add_supplements(player, entrant.supplementary);
            game.add_sideboard(player, entrant.sideboard);
        }
        game.refresh();
        Ok(game)
    }

    pub(super) fn add_deck(&mut self, player: PlayerId, commanders: Vec<Arc<Card>>, mut library: Vec<Arc<Card>>) {
        commanders.into_iter().for_each(|card| _ = self.add_card(card, player, Zone::Command, true));
        // Shuffled before the cards get their ids too, so that an id tells nothing of the decklist.
        library.shuffle(self.chance.stream(player, RandomStream::Shuffle));
        library.into_iter().for_each(|card| _ = self.add_card(card, player, Zone::Library, false));
        self.shuffle_library(player);
    }

    /// A game with commanders takes in no card from outside (CR 903.11).
    pub(super) fn add_sideboard(&mut self, player: PlayerId, cards: Vec<Arc<Card>>) {
        if self.commanders.iter().all(|commander| commander.owner != player) {
            cards.into_iter().for_each(|card| _ = self.add_card(card, player, Zone::Outside, false));
        }
    }

    /// Reveals the player's companion before the game (CR 103.2b). It waits beside their commander.
    pub fn bring_companion(&mut self, player: PlayerId, card: Arc<Card>) {
        if self.turn.number == 0 && self.is_playing(player) {
            let id = self.add_card(card, player, Zone::Command, false);
            self.edit(id, |card| {
                card.designations.push(COMPANION.into());
                card.reset();
            });
            self.refresh();
        }
    }

    pub(crate) fn empty(settings: Settings, names: &[&str], seed: Seed) -> Result<Game, SetupError> {
        let seats = names.len();
        settings.sides.check(seats)?;
        let mut chance = Randomness::new(seed, seats);
        let roll = |below: u8| chance.stream(PlayerId(0), RandomStream::Roll).random_range(0..below);
        let first = settings.first_player.unwrap_or_else(|| settings.sides.starting_player(seats as u8, roll));
        if first.index() >= seats {
            return Err(SetupError::FirstPlayer);
        }
        let seated = |name: &&str| Player { name: (*name).into(), life: settings.starting_life, ..Player::default() };
        let mut game = Game {
            players: names.iter().map(seated).collect(),
            first_draw: settings.sides.draw_in_first_turn(seats),
            settings,
            commanders: Vec::new(),
            objects: crate::state::Records::starting_at(1),
            battlefield: Vec::new(),
            phased_out: Vec::new(),
            stack: Vec::new(),
            exile: Vec::new(),
            command: Vec::new(),
            working_elsewhere: Vec::new(),
            modified_elsewhere: Vec::new(),
            in_other_zones_to_check: Vec::new(),
            departed: Vec::new(),
            turn: Turn { active: first, in_order: first, ..Turn::default() },
            stage: Stage::Mulligans,
            extra_turns: Vec::new(),

            continuous_effects: Vec::new(),
            delayed: Vec::new(),
            pending: Vec::new(),
            exiled_until_leaves: Vec::new(),
            phased_out_until_leaves: Vec::new(),
            exiled_until_event: Vec::new(),
            monarch: None,
            initiative: None,
            supplements: Default::default(),
            day: None,
            reversed: false,
            subgame: 0,
            first_turn: 1,
            exempt: Vec::new(),
            resolving: None,
            about_to_enter: Vec::new(),
            asked: Default::default(),
            phased_out_until_event: Vec::new(),
            needs_state_based_check: true,
            chain: Default::default(),
            last_timestamp: 0,
            chance,
            spells_cast: 0,
            outcome: None,
            index: None,
            touched: Vec::new(),
        };
        game.turn.active = game.primary_player(first);
        game.value_kind_ranges();
        Ok(game)
    }

    pub(crate) fn add_card(&mut self, card: Arc<Card>, owner: PlayerId, zone: Zone, is_commander: bool) -> ObjectId {
        self.player_mut(owner).starting_deck += u32::from(matches!(self.stage, Stage::Mulligans));
        let commander = u8::try_from(self.commanders.len()).ok().filter(|_| is_commander).map(CommanderId);
        self.commanders.extend(commander.map(|_| Commander { owner, card: card.clone(), times_cast: 0, color: None }));
        let id = self.register(Object { commander, ..Object::of_card(card, owner, zone) });
        self.place(id, 0);
        self.player_mut(owner).cards += 1;
        id
    }
}

impl Referee<'_> {
    /// CR 903.4b. The colors must take in the deck, so there may be nothing to ask.
    fn choose_commander_colors(&mut self) -> Flow {
        use rummage_model::{AbilityKind, Colors, DeckRule, NamedChoice};
        let chooses = |it: &Commander| {
            let mut abilities = it.card.front.abilities.iter();
            it.color.is_none() && abilities.any(|ability| ability.kind == AbilityKind::Deck(DeckRule::ChoosesColor))
        };
        while let Some(place) = self.commanders.iter().position(chooses) {
            let player = self.commanders[place].owner;
            let own = || self.commanders.iter().filter(|it| it.owner == player);
            let deck = self.player(player).library.iter().filter_map(|id| self.object(*id).card.as_ref());
            let used = deck.fold(Colors::NONE, |colors, card| colors.union(card.identity));
            let missing = own().fold(used, |colors, commander| colors.difference(commander.identity()));
            let is_settled = missing.len() == own().filter(|it| chooses(it)).count();
            let colors: Vec<_> = if is_settled { missing } else { Colors::all() }.iter().collect();
            let asking = Asking::new(player, None, Purpose::Name(NamedChoice::Color));
            let answer = self.ask_which(asking, colors.iter().map(|color| crate::Item::Word(color.name().into())))?;
            let Some(color) = colors.get(answer).copied() else { break };
            self.game.commanders[place].color = Some(color);
            let name = self.commanders[place].card.name;
            self.say(LogKind::Plain, |line| line.player(player).text(format!(" chooses {} for {name}", color.name())));
            self.game.derive_again();
        }
        Ok(())
    }

    /// The London mulligan (CR 103.5).
    pub(super) fn take_mulligans(&mut self) -> Flow {
        self.choose_commander_colors()?;
        self.reveal_sheets();
        let first = self.turn.active;
        self.say(LogKind::Plain, |line| line.player(first).text(" goes first"));
        let free = self.settings.free_mulligans.map_or(usize::from(self.turn_order().count() > 2), usize::from);
        let mut undecided: Vec<PlayerId> = self.turn_order().collect();
        for taken in 0usize.. {
            undecided.iter().try_for_each(|player| self.deal_hand(*player))?;
            let to_bottom = taken.saturating_sub(free);
            self.game.asked.is_mulligan_free = taken < free;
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
        self.use_opening_hands()?;
        if let Some(plane) = self.game.set_starting_plane() {
            self.say(LogKind::Play, |line| line.text("The game begins on ").card(plane));
        }
        // CR 727.4
        let exempt = std::mem::take(&mut self.game.exempt);
        self.happen(exempt.into_iter().map(|card| Proposal::moving(card, To::Battlefield(Entering::under(first)))))
            .map(drop)
    }

    /// CR 103.6
    fn use_opening_hands(&mut self) -> Flow {
        let cards = self.turn_order().flat_map(|player| &self.player(player).hand).map(|id| self.object(*id));
        let abilities = cards.flat_map(|card| {
            card.now.abilities().map(move |ability| (Context::new(card.id, card.owner), ability.kind.clone()))
        });
        for (mut context, kind) in abilities.collect::<Vec<_>>() {
            if let AbilityKind::InOpeningHand(effect) = kind
                && self.object(context.source).present
            {
                self.run(&effect, &mut context)?;
            }
        }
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
