//! A game as the window holds it, and the thread that runs one on this machine.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use rummage_bot::{STACK_BYTES, catch_panic};

use crate::mailbox::Mailbox;
use crate::{Feed, Preferences, Request, Setup, StartError, Table, Update, Viewer};

/// A game in progress, here or elsewhere. No method waits for it, and dropping this leaves it.
pub struct Match {
    orders: Box<dyn Fn(Order) + Send + Sync>,
    updates: Mailbox,
}

/// What a window asks for. Only a request may cross a network: the others write files.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Request(Request),
    /// Under this name.
    Save(String),
    /// A bug report, to this file.
    Report(PathBuf),
}

impl Match {
    /// Runs a game on a thread of its own. `wake` is called there after each update.
    ///
    /// The first seat with no bot is the player's, and any other such seat gets a bot. With none, the window watches.
    pub fn start(
        setup: Setup,
        preferences: Preferences,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Match, StartError> {
        let table = Table::new(setup, Instant::now())?;
        let (orders, inbox) = mpsc::channel();
        let (game, feed) = Match::linked(move |order| _ = orders.send(order), wake);
        let outbox = feed.clone();
        let play = move || {
            if let Err(cause) = catch_panic(|| run(table, preferences, &inbox, &outbox)) {
                outbox.post(Update::Broke(cause));
            }
        };
        if let Err(cause) = thread::Builder::new().name("game".to_owned()).stack_size(STACK_BYTES).spawn(play) {
            feed.post(Update::Broke(format!("The game's thread can't be started: {cause}")));
        }
        Ok(game)
    }

    /// A game that something else runs. `orders` must not wait, and is dropped with the match.
    pub fn linked(
        orders: impl Fn(Order) + Send + Sync + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> (Match, Feed) {
        let updates = Mailbox::default();
        let feed = updates.feed(wake);
        (Match { orders: Box::new(orders), updates }, feed)
    }

    /// The oldest update that has not been taken yet.
    pub fn poll(&self) -> Option<Update> {
        self.updates.take()
    }

    pub fn send(&self, request: Request) {
        (self.orders)(Order::Request(request));
    }

    /// Answered by a notice or a refusal.
    pub fn save(&self, name: String) {
        (self.orders)(Order::Save(name));
    }

    /// Writes a bug report. Answered by a notice or a refusal.
    pub fn report(&self, file: PathBuf) {
        (self.orders)(Order::Report(file));
    }
}

/// Until the window has gone.
fn run(mut table: Table, preferences: Preferences, inbox: &Receiver<Order>, feed: &Feed) {
    let people = table.people();
    people.iter().skip(1).for_each(|seat| table.hand_to_bot(*seat, true, Instant::now()));
    let viewer = people.first().map_or_else(|| table.add_spectator(), |seat| Viewer::Seat(*seat));
    table.handle(viewer, Request::Prefer(preferences), Instant::now());
    loop {
        table.advance(Instant::now());
        std::iter::from_fn(|| table.poll(viewer)).for_each(|update| feed.post(update));
        let order = match table.next_wakeup() {
            Some(time) => inbox.recv_timeout(time.saturating_duration_since(Instant::now())),
            None => inbox.recv().or(Err(RecvTimeoutError::Disconnected)),
        };
        match order {
            Ok(Order::Request(request)) => table.handle(viewer, request, Instant::now()),
            Ok(Order::Save(_) | Order::Report(_)) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
