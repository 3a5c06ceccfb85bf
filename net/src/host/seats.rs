//! The seats of a game that is under way: those of a saved game, and giving one to another person.

use rummage_engine::rules::PlayerId;
use rummage_engine::{Table, Viewer};

use super::{Handled, Host, HostState, Member, require};
use crate::limits::SEAT_KEPT;
use crate::time::instant;
use crate::{Avatar, Key, PodSettings, Stage, Time, text};

impl HostState {
    /// For a new pod that goes on with a saved game. Its bots stay, and its people's seats are vacant.
    pub fn for_save(mut self, table: &Table, now: Time) -> Result<HostState, String> {
        require(table.game().outcome().is_none(), "That game is over.")?;
        let (seats, rules) = (table.game().seat_ids().count(), table.rules().clone());
        self.settings = PodSettings { seats, rules, ..self.settings }.checked()?;
        for seat in table.game().seat_ids() {
            let key = Key::hash("saved seat", &[&self.secret.0, &[seat.0]]);
            let name = text::name(&table.seat_name(seat), "Player");
            let name = text::unique(&name, self.members.iter().map(|member| member.name.as_str()));
            let (bot, member) = (table.bot_level(seat), Member::new(key, name, Avatar::BuiltIn(key.0[0])));
            self.members.push(Member { bot, vacant: bot.is_none(), ..member });
        }
        self.seats = self.members.iter().map(|member| Some(member.key)).collect();
        (self.stage, self.began) = (Stage::Playing, super::game::millis(now));
        Ok(self)
    }
}

impl Host {
    pub(super) fn vacant_seat_named(&self, name: &str) -> Option<usize> {
        self.state.players().position(|member| member.vacant && member.name.to_lowercase() == name.to_lowercase())
    }

    /// Of those that are still in the game.
    pub(super) fn first_vacant_seat(&self) -> Option<usize> {
        let table = self.table.as_ref()?;
        let mut seats = self.state.players().enumerate();
        seats.position(|(seat, member)| member.vacant && table.is_in_game(PlayerId(seat as u8)))
    }

    /// A spectator's own wish for a seat in the game.
    pub(super) fn take_seat(&mut self, key: Key, seat: usize) -> Handled {
        let holder = self.state.players().nth(seat).ok_or("There is no such seat.")?;
        let is_open = holder.vacant || (holder.bot.is_some() && !self.state.settings.public);
        require(holder.bot.is_some() || holder.vacant, "Only the players can give you that seat.")?;
        require(is_open || key == self.state.owner, "Only the room's owner can give you that seat.")?;
        self.hand_over(seat, key)
    }

    /// A person's seat shows their hand, so it takes the table's consent.
    pub(super) fn give_seat(&mut self, by: Key, seat: usize, to: Key) -> Handled {
        let holder = self.givable_seat(seat, to)?;
        if holder.bot.is_some() || holder.vacant {
            require(by == self.state.owner, "Only the room's owner can do that.")?;
            return self.hand_over(seat, to);
        }
        let wait = (holder.disconnected_at + SEAT_KEPT).saturating_sub(self.now);
        let seconds = wait.as_secs().max(1);
        require(
            wait.is_zero(),
            &format!("{} may yet come back. Their seat is kept for {seconds} s more.", holder.name),
        )?;
        let (name, asker) = (self.state.name(to), self.seat_viewer(by));
        let (Some(Viewer::Seat(asker)), Some(table)) = (asker, &mut self.table) else {
            return Err("Only a player can ask the table for that.".to_owned());
        };
        table.ask_to_give_seat(asker, PlayerId(seat as u8), &name, instant(self.now))?;
        self.seat_taker = Some(to);
        Ok(())
    }

    pub(super) fn give_agreed_seat(&mut self) {
        if let Some(seat) = self.table.as_mut().and_then(Table::take_agreed_seat)
            && let Some(to) = self.seat_taker.take()
            && let Err(cause) = self.hand_over(seat.index(), to)
        {
            self.announce(format!("The seat was not given. {cause}"));
        }
    }

    /// Whoever has it now.
    fn givable_seat(&self, seat: usize, to: Key) -> Result<&Member, String> {
        require(self.state.stage == Stage::Playing, "A seat can be given only during a game.")?;
        let holder = self.state.players().nth(seat).ok_or("There is no such seat.")?;
        require(!self.links.contains_key(&holder.key), "That seat's player is here.")?;
        let is_in_game = self.table.as_ref().is_some_and(|table| table.is_in_game(PlayerId(seat as u8)));
        require(is_in_game, "That seat is out of the game.")?;
        require(self.links.contains_key(&to) && self.state.seat_of(to).is_none(), "Only a spectator can take a seat.")?;
        Ok(holder)
    }

    fn hand_over(&mut self, seat: usize, to: Key) -> Handled {
        let holder = self.givable_seat(seat, to)?;
        self.announce(format!("{} takes {}'s seat.", self.state.name(to), holder.name));
        self.replace_player(seat, to);
        self.show_room();
        self.show_game(to);
        Ok(())
    }

    /// The seat's deck goes with it, and whoever had the seat is no member any more.
    pub(super) fn replace_player(&mut self, seat: usize, key: Key) {
        let holder = self.state.seats[seat].replace(key);
        let deck = holder.and_then(|holder| self.state.member(holder)?.deck.take());
        self.state.members.retain(|member| Some(member.key) != holder);
        self.stale = true;
        let (Some(table), Some(member)) = (&mut self.table, self.state.member(key)) else { return };
        member.deck = deck;
        table.seat_person(PlayerId(seat as u8), &member.name, instant(self.now));
        if let Some((spectator @ Viewer::Spectator(_), _)) = self.links.get_mut(&key).and_then(|it| it.screen.take()) {
            table.remove_spectator(spectator);
        }
    }
}
