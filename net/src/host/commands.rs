//! What people ask for in the room.

use rummage_engine::bot::Level;
use rummage_engine::rules::Sides;

use super::{Handled, Host, Member, require};
use crate::limits::{BANS, SPECTATORS};
use crate::room::CheckedDeck;
use crate::wire::ToGuest;
use crate::{Avatar, Command, DeckChoice, Digest, Ending, Key, PodSettings, Stage, text};

impl Host {
    pub(super) fn command(&mut self, from: Key, command: Command) -> Handled {
        let anyones = matches!(command, Command::Sit(_) | Command::Stand | Command::Give { .. });
        require(anyones || from == self.state.owner, "Only the room's owner can do that.")?;
        match command {
            Command::Sit(seat) if self.state.stage == Stage::Playing => self.take_seat(from, seat)?,
            Command::Give { seat, to } => self.give_seat(from, seat, to)?,
            Command::ShuffleSeats => self.shuffle_seats()?,
            Command::ClearStandings => {
                self.state.standings = Default::default();
                self.announce("The standings begin anew.".to_owned());
            }
            Command::Sit(seat) => self.sit(from, Some(seat))?,
            Command::Stand => self.sit(from, None)?,
            Command::Settings(settings) => self.change_settings(settings.checked()?)?,
            Command::Password(password) => self.state.set_password(password.as_deref())?,
            Command::Bot { seat, level, deck } => self.add_bot(seat, level, deck)?,
            Command::Level { seat, level } => {
                self.while_gathering()?;
                let seated = self.state.seats.get(seat).copied().flatten().and_then(|key| self.state.member(key));
                *seated.and_then(|member| member.bot.as_mut()).ok_or("No bot has that seat.")? = level;
            }
            Command::Kick(key) | Command::Ban(key) => self.send_away(key, matches!(command, Command::Ban(_)))?,
            Command::Unban(key) => self.state.banned.retain(|(banned, _)| *banned != key),
            Command::Start => self.start()?,
            Command::Rematch => {
                require(self.state.stage == Stage::Over, "There is no finished game to play again.")?;
                self.gather();
            }
        }
        self.stale = true;
        Ok(())
    }

    fn while_gathering(&self) -> Handled {
        require(self.state.stage == Stage::Gathering, "That can't be changed until the next game.")
    }

    fn sit(&mut self, key: Key, seat: Option<usize>) -> Handled {
        self.while_gathering()?;
        let state = &mut self.state;
        match seat {
            Some(seat) => require(state.seats.get(seat) == Some(&None), "That seat is not free.")?,
            None => require(state.spectators() < SPECTATORS, &Ending::Crowded.to_string())?,
        }
        for (at, taken) in state.seats.iter_mut().enumerate() {
            *taken = if Some(at) == seat { Some(key) } else { taken.filter(|seated| *seated != key) };
        }
        self.compare_cards();
        Ok(())
    }

    fn shuffle_seats(&mut self) -> Handled {
        self.while_gathering()?;
        let secret = self.secret();
        self.state.seats.sort_by_key(|seat| (seat.is_none(), seat.map(|it| Digest::hash("seat", &[&secret.0, &it.0]))));
        let names: Vec<&str> = self.state.players().map(|player| player.name.as_str()).collect();
        self.announce(format!("The seats are shuffled: {}.", names.join(", ")));
        // The seats decide the teams.
        if self.state.settings.rules.variant.sides() != Sides::EachAlone {
            self.set_new_terms();
        }
        Ok(())
    }

    fn change_settings(&mut self, settings: PodSettings) -> Handled {
        let old = &self.state.settings;
        if let Some(table) = &mut self.table
            && settings.rules != old.rules
            && settings == (PodSettings { rules: old.rules.with_clocks_of(&settings.rules), ..old.clone() })
        {
            table.set_clocks(&settings.rules, crate::time::instant(self.now));
            self.state.settings = settings;
            self.announce("The room's owner has changed the clocks.".to_owned());
            return Ok(());
        }
        let old = &self.state.settings;
        let new_terms = settings.rules != old.rules || settings.legal_decks_only != old.legal_decks_only;
        if new_terms || settings.seats != old.seats {
            self.while_gathering()?;
            let seats = &mut self.state.seats;
            require(seats.iter().flatten().count() <= settings.seats, "More seats than that are taken.")?;
            while let Some(empty) = seats.iter().rposition(Option::is_none).filter(|_| seats.len() > settings.seats) {
                seats.remove(empty);
            }
            seats.resize(settings.seats, None);
        }
        self.state.settings = settings;
        if new_terms {
            if self.state.members.iter().any(|member| member.commitment.is_some()) {
                self.announce("The house rules have changed, so everyone must get ready again.".to_owned());
            }
            self.set_new_terms();
        }
        Ok(())
    }

    pub(super) fn set_new_terms(&mut self) {
        self.state.terms += 1;
        for member in &mut self.state.members {
            member.commitment = None;
            member.deck.iter_mut().for_each(|deck| deck.check_again(&self.state.settings, &self.catalog));
        }
    }

    fn add_bot(&mut self, seat: usize, level: Level, deck: DeckChoice) -> Handled {
        self.while_gathering()?;
        let seated = *self.state.seats.get(seat).ok_or("There is no such seat.")?;
        require(
            seated.and_then(|key| self.state.member(key)).is_none_or(|it| it.bot.is_some()),
            "That seat is not free.",
        )?;
        let deck = CheckedDeck::new(deck, &self.state.settings, &self.catalog)?;
        deck.obstacle().map_or(Ok(()), Err)?;
        self.state.members.retain(|member| Some(member.key) != seated);
        let key = self.secret();
        let others: Vec<&str> = self.state.members.iter().map(|member| member.name.as_str()).collect();
        let name = text::unique(rummage_engine::bot_name(seat, &others), others.iter().copied());
        self.state.seats[seat] = Some(key);
        self.enrol(Member { bot: Some(level), deck: Some(deck), ..Member::new(key, name, Avatar::BuiltIn(key.0[0])) });
        self.compare_cards();
        Ok(())
    }

    fn send_away(&mut self, key: Key, ban: bool) -> Handled {
        require(key != self.state.owner, "You can't send yourself away.")?;
        let Member { name, bot, .. } = self.state.member(key).ok_or("They are no longer here.")?.clone();
        if bot.is_some() {
            self.while_gathering()?;
        } else if ban && !self.state.banned.iter().any(|(banned, _)| *banned == key) {
            require(self.state.banned.len() < BANS, &format!("A pod bans at most {BANS} people."))?;
            self.state.banned.push((key, name));
        }
        self.kick(key, if ban { Ending::Banned } else { Ending::Kicked });
        Ok(())
    }

    pub(super) fn choose_deck(&mut self, key: Key, choice: DeckChoice) -> Handled {
        self.while_gathering()?;
        let deck = CheckedDeck::new(choice, &self.state.settings, &self.catalog)?;
        if let Some(member) = self.state.member(key) {
            (member.deck, member.commitment, self.stale) = (Some(deck), None, true);
        }
        self.compare_cards();
        Ok(())
    }

    pub(super) fn get_ready(&mut self, key: Key, ready: Option<(u64, Digest)>) {
        let (stage, terms) = (self.state.stage, self.state.terms);
        let Some(member) = self.state.member(key).filter(|_| stage == Stage::Gathering) else { return };
        let obstacle = member.deck.as_ref().map_or(Some("Choose a deck first.".to_owned()), CheckedDeck::obstacle);
        member.commitment = ready.filter(|(agreed, _)| *agreed == terms && obstacle.is_none()).map(|(_, it)| it);
        self.stale = true;
        if let Some(obstacle) = obstacle.filter(|_| ready.is_some()) {
            self.send(key, ToGuest::NotReady(obstacle));
        }
    }
}
