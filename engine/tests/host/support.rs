//! Made-up cards, and a table under virtual time whose viewers get their snapshots as changes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rummage_engine::bot::Level;
use rummage_engine::model::{Card, PrintedCard, PrintedFace};
use rummage_engine::rules::{Answer, Entrant, PlayerId, Purpose, Shape, View};
use rummage_engine::{
    Autosaver, Change, ChangeReader, ChangeWriter, HouseRules, Preferences, Question, Request, Seat, Setup, Snapshot,
    Status, Table, Update, Viewer,
};

pub const ME: PlayerId = PlayerId(0);
pub const YOU: PlayerId = PlayerId(1);

pub fn card(name: &str, cost: &str, types: &str, text: &str) -> Arc<Card> {
    let size = types.contains("Creature").then(|| "5".to_owned());
    let face = PrintedFace {
        name: name.into(),
        mana_cost: cost.into(),
        type_line: types.into(),
        text: text.into(),
        power: size.clone(),
        toughness: size,
        ..PrintedFace::default()
    };
    let card = rummage_oracle::compile(&PrintedCard { name: name.into(), faces: vec![face], ..PrintedCard::default() });
    assert!(card.is_automatic(), "{text}");
    Arc::new(card)
}

/// The first seat goes first, and people have the first seats. Each deck is Forests, led by a creature that costs {G}.
pub fn setup(seats: usize, people: usize, commander_text: &str) -> Setup {
    let seat = |number: usize| Seat {
        entrant: Entrant {
            name: format!("Seat {number}"),
            commanders: vec![card(
                "Tala",
                "{G}",
                "Legendary Creature — Elf",
                if number == 0 { commander_text } else { "" },
            )],
            library: vec![card(&format!("Forest {number}"), "", "Basic Land — Forest", ""); 99],
            ..Entrant::default()
        },
        deck: String::new(),
        companion: None,
        bot: (number >= people).then_some(Level::Normal),
    };
    let rules = HouseRules { first_player: Some(ME), ..HouseRules::default() };
    Setup { seats: (0..seats).map(seat).collect(), rules, seed: 1.into() }
}

pub fn brisk() -> Preferences {
    Preferences { pace: Duration::ZERO, hides_passing: false, ..Preferences::default() }
}

pub fn first_play(question: &Question) -> Option<Answer> {
    let Shape::Action { offers, .. } = &question.prompt.shape else { return None };
    offers.iter().find(|offer| !offer.mana).map(|offer| Answer::Act(offer.action))
}

#[derive(Default)]
pub struct Client {
    writer: ChangeWriter,
    reader: ChangeReader,
    /// With the whole log.
    pub seen: Snapshot,
    pub told: Vec<String>,
    pub snapshots: usize,
}

pub struct Pod {
    pub table: Table,
    pub now: Instant,
    pub autosaver: Option<Autosaver>,
    pub clients: BTreeMap<Viewer, Client>,
}

impl Pod {
    /// Everyone keeps their hand.
    pub fn new(setup: Setup) -> Pod {
        Pod::keeping(setup, None)
    }

    pub fn keeping(setup: Setup, autosaver: Option<Autosaver>) -> Pod {
        let mut pod = Pod::around(Table::new(setup, Instant::now()).unwrap(), autosaver);
        pod.table.people().into_iter().for_each(|seat| pod.send(seat, Request::Prefer(brisk())));
        pod.pass_until(|pod| pod.view(ME).turn == 1);
        pod
    }

    pub fn around(table: Table, autosaver: Option<Autosaver>) -> Pod {
        let clients = table.people().into_iter().map(|seat| (Viewer::Seat(seat), Client::default())).collect();
        let mut pod = Pod { table, now: Instant::now(), autosaver, clients };
        pod.deliver();
        pod
    }

    pub fn deliver(&mut self) {
        assert_eq!(self.table.bot_fault(), None);
        self.autosaver.iter_mut().for_each(|autosaver| autosaver.keep(&mut self.table).unwrap());
        for (viewer, client) in &mut self.clients {
            while let Some(update) = self.table.poll(*viewer) {
                match update {
                    Update::Snapshot(sent) => {
                        let wire = serde_json::to_vec(&client.writer.write((*sent).clone())).unwrap();
                        let got = client.reader.read(serde_json::from_slice::<Change>(&wire).unwrap()).unwrap();
                        assert_eq!(got, *sent);
                        client.seen.absorb(got);
                        client.snapshots += 1;
                    }
                    Update::Refused(words) | Update::Notice(words) => client.told.push(words),
                    Update::Broke(cause) => panic!("{cause}"),
                }
            }
        }
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        loop {
            self.table.advance(self.now);
            self.deliver();
            if self.table.next_wakeup().is_none_or(|time| time > self.now) {
                return;
            }
        }
    }

    pub fn send(&mut self, seat: PlayerId, request: Request) {
        self.table.handle(Viewer::Seat(seat), request, self.now);
        self.wait(0);
    }

    pub fn client(&self, seat: PlayerId) -> &Client {
        &self.clients[&Viewer::Seat(seat)]
    }

    pub fn view(&self, seat: PlayerId) -> &View {
        &self.client(seat).seen.view
    }

    pub fn status(&self) -> &Status {
        &self.client(ME).seen.status
    }

    pub fn told(&self, seat: PlayerId) -> &str {
        self.client(seat).told.last().map_or("", String::as_str)
    }

    pub fn log(&self) -> Vec<String> {
        self.client(ME).seen.log.iter().map(|line| line.to_text(|player| format!("Seat {}", player.0))).collect()
    }

    pub fn question(&self) -> Question {
        self.clients.values().find_map(|client| client.seen.question.clone()).unwrap()
    }

    pub fn answer(&mut self, answer: Answer) {
        let Question { number, prompt, .. } = self.question();
        self.send(prompt.player, Request::Answer { question: number, answer });
    }

    /// Takes the first action that makes no mana.
    pub fn play(&mut self) {
        self.answer(first_play(&self.question()).unwrap());
    }

    /// Plays a land, then casts the commander.
    pub fn develop(&mut self) {
        self.play();
        self.play();
    }

    /// Takes the action whose words contain these.
    pub fn act(&mut self, words: &str) {
        let offers = self.question().wording.offers;
        let offer = offers.iter().find(|(_, text)| text.contains(words)).unwrap_or_else(|| panic!("{offers:?}"));
        self.answer(Answer::Act(offer.0));
    }

    /// Everyone gives default answers.
    pub fn pass_until(&mut self, is_there: impl Fn(&Pod) -> bool) {
        while !is_there(self) {
            self.answer(self.question().prompt.default_answer());
        }
    }

    pub fn resolve(&mut self) {
        self.pass_until(|pod| pod.view(ME).stack.is_empty() && pod.question().prompt.purpose == Purpose::Priority);
    }

    pub fn count(&self, name: &str) -> usize {
        self.view(ME).battlefield.iter().filter(|it| it.face.name.contains(name)).count()
    }
}
