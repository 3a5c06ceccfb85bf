//! A staged game of made-up cards, in seat 0's first main phase.

use std::sync::Arc;

use rummage_bot::{Bot, Level};
use rummage_model::{Card, ManaCost, PrintedCard, PrintedFace, Step, Zone};
use rummage_rules::{Answer, Game, Host, PlayerId, Prompt, Settings, Shape, Stop, View};

pub const FOREST: &str = "Forest||Basic Land — Forest||";
pub const ISLAND: &str = "Island||Basic Land — Island||";
pub const BEAR: &str = "Bear|{1}{G}|Creature — Bear|2/2|";
pub const GIANT: &str = "Giant|{4}{G}|Creature — Giant|6/6|";

/// From "name|cost|types|size|text", where the size is "2/2" or a loyalty.
pub fn card(sketch: &str) -> Arc<Card> {
    let [name, cost, types, size, text] = sketch.split('|').collect::<Vec<_>>()[..] else { panic!("{sketch}") };
    let (power, toughness) = size.split_once('/').map(|(a, b)| (a.to_owned(), b.to_owned())).unzip();
    let face = PrintedFace {
        name: name.into(),
        mana_cost: cost.into(),
        colors: cost.parse::<ManaCost>().unwrap().colors(),
        type_line: types.into(),
        text: text.into(),
        loyalty: (power.is_none() && !size.is_empty()).then(|| size.into()),
        power,
        toughness,
        defense: None,
    };
    let card = rummage_oracle::compile(&PrintedCard { name: name.into(), faces: vec![face], ..PrintedCard::default() });
    assert_eq!(card.is_automatic(), !text.contains("Whistle"), "{sketch}");
    Arc::new(card)
}

pub struct Position {
    pub game: Game,
    pub seats: Seats,
}

pub struct Seats {
    pub bots: Vec<Bot>,
    /// Seat 0 is no bot: it plays all that it is offered, and attacks seat 1 with everything.
    pub reckless: bool,
    pub actions: usize,
}

impl Host for Seats {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let answer = match &prompt.shape {
            Shape::Attackers(attackers) if self.reckless => {
                Answer::Attack(attackers.options.iter().map(|option| (option.creature, PlayerId(1).into())).collect())
            }
            Shape::Action { offers, .. } if self.reckless && prompt.player == PlayerId(0) => {
                offers.iter().find(|offer| !offer.mana).map_or(Answer::Pass, |offer| Answer::Act(offer.action))
            }
            _ => self.bots[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt),
        };
        self.actions += usize::from(matches!(answer, Answer::Act(_)));
        Ok(answer)
    }

    fn reversed(&mut self, player: PlayerId, _: &str) {
        self.bots[player.index()].reversed();
    }
}

impl Position {
    /// With these life totals, and a library of Forests each.
    pub fn new(life: &[i32]) -> Position {
        let mut game = Game::staged(Settings::commander(), &vec!["Bot"; life.len()], 0).unwrap();
        let seats = || (0..life.len() as u8).map(PlayerId);
        seats().for_each(|seat| game.stage_life(seat, life[seat.index()]));
        let bots = seats().map(|seat| Bot::new(Level::Normal, 0, seat)).collect();
        let position = Position { game, seats: Seats { bots, reckless: false, actions: 0 } };
        seats().fold(position, |position, seat| position.put(seat.0, Zone::Library, &[FOREST; 20]))
    }

    pub fn put(mut self, seat: u8, zone: Zone, cards: &[&str]) -> Position {
        for sketch in cards {
            self.game.stage_card(&mut self.seats, card(sketch), PlayerId(seat), zone, false).unwrap();
        }
        self
    }

    pub fn board(self, seat: u8, cards: &[&str]) -> Position {
        self.put(seat, Zone::Battlefield, cards)
    }

    pub fn hand(self, seat: u8, cards: &[&str]) -> Position {
        self.put(seat, Zone::Hand, cards)
    }

    pub fn commander(mut self, seat: u8, zone: Zone, sketch: &str) -> Position {
        self.game.stage_card(&mut self.seats, card(sketch), PlayerId(seat), zone, true).unwrap();
        self
    }

    pub fn reckless(mut self) -> Position {
        self.seats.reckless = true;
        self
    }

    /// Plays until the turn's end step.
    pub fn play(mut self) -> Played {
        while self.game.outcome().is_none() && self.game.seen_by(None, None).step() < Step::End {
            self.game.advance(&mut self.seats).unwrap();
        }
        Played { view: self.game.seen_by(None, None).view(), actions: self.seats.actions }
    }
}

pub struct Played {
    pub view: View,
    pub actions: usize,
}

impl Played {
    /// How many permanents of this name the seat controls.
    pub fn count(&self, seat: u8, name: &str) -> usize {
        self.view.battlefield.iter().filter(|it| it.controller == PlayerId(seat) && it.face.name == name).count()
    }

    pub fn permanent(&self, name: &str) -> &rummage_rules::ObjectView {
        self.view.battlefield.iter().find(|it| it.face.name == name).unwrap_or_else(|| panic!("no {name}"))
    }

    pub fn life(&self, seat: usize) -> i32 {
        self.view.players[seat].life
    }

    pub fn hand_size(&self, seat: usize) -> usize {
        self.view.players[seat].hand_size
    }

    pub fn has_lost(&self, seat: usize) -> bool {
        self.view.players[seat].lost.is_some()
    }
}
