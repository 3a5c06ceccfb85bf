//! A game as the window holds it, and the thread that runs one on this machine.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use rummage_bot::{STACK_BYTES, catch_panic};

use crate::files::obey;
use crate::mailbox::Mailbox;
use crate::{Autosaver, Branch, Feed, FileError, Preferences, Request, Save, Setup, StartError, Table, Update, Viewer};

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

#[derive(Clone, Debug)]
pub enum Start {
    New(Setup),
    /// A save, an autosave or a bug report. If it can't be read, the first update is [`Update::Broke`].
    Saved(PathBuf),
    /// From a frame of a replay. If its game can't be played again, the first update is [`Update::Broke`].
    Branch(Branch),
}

impl Match {
    /// A new game that leaves no file.
    pub fn start(
        setup: Setup,
        preferences: Preferences,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Match, StartError> {
        Match::open(Start::New(setup), None, preferences, wake)
    }

    /// Runs a game on a thread of its own, with its files in the data folder `home`. `wake` is called there after
    /// each update.
    ///
    /// The first seat with no bot is the player's, and any other such seat gets a bot. With none, the window watches.
    pub fn open(
        start: Start,
        home: Option<PathBuf>,
        preferences: Preferences,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Match, StartError> {
        let (table, branch, file) = match start {
            Start::New(setup) => (Some(Table::new(setup, Instant::now())?), None, PathBuf::new()),
            Start::Saved(file) => (None, None, file),
            Start::Branch(branch) => (None, Some(branch), PathBuf::new()),
        };
        let (orders, inbox) = mpsc::channel();
        let (game, feed) = Match::linked(move |order| _ = orders.send(order), wake);
        let outbox = feed.clone();
        let play = move || {
            let played = catch_panic(|| {
                let table = match (table, branch) {
                    (Some(table), _) => table,
                    (None, Some(branch)) => branch.table(Instant::now()).map_err(|error| error.to_string())?,
                    (None, None) => resume(&file).map_err(|error| error.to_string())?,
                };
                // A file that could not be taken up whole is left as it is.
                let is_whole = table.resume_notice().is_none();
                let autosaver =
                    home.map(|home| if is_whole { Autosaver::resuming(&home, &file) } else { Autosaver::new(&home) });
                run(table, autosaver, preferences, &inbox, &outbox);
                Ok(())
            });
            if let Err(cause) = played.flatten() {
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

    /// The file of this game's replay. It is whole by the time that a snapshot shows the outcome.
    pub fn replay(&self) -> Option<PathBuf> {
        self.updates.replay.get().cloned()
    }

    /// When the game began, in milliseconds since 1970. Its replay is named for that, however often it is taken up.
    pub fn began(&self) -> Option<u64> {
        self.replay()?.file_name()?.to_str()?.split('-').next()?.parse().ok()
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

fn resume(file: &Path) -> Result<Table, FileError> {
    Table::resume(Save::open(file)?, Instant::now()).map_err(|cause| cause.at(file))
}

/// Until the window has gone.
fn run(
    mut table: Table,
    mut autosaver: Option<Autosaver>,
    preferences: Preferences,
    inbox: &Receiver<Order>,
    feed: &Feed,
) {
    let mut people = table.people();
    people.sort_by_key(|seat| !table.is_in_game(*seat));
    people.iter().enumerate().for_each(|(place, seat)| table.hand_to_bot(*seat, place > 0, Instant::now()));
    let viewer = people.first().map_or_else(|| table.add_spectator(), |seat| Viewer::Seat(*seat));
    table.handle(viewer, Request::Prefer(preferences), Instant::now());
    loop {
        if let Some(Err(error)) = autosaver.as_mut().map(|autosaver| autosaver.keep(&mut table)) {
            feed.post(Update::Notice(format!("The game can't be kept on disk: {error}")));
        }
        autosaver.iter().for_each(|autosaver| feed.set_replay(autosaver.replay()));
        std::iter::from_fn(|| table.poll(viewer)).for_each(|update| feed.post(update));
        let order = match table.next_wakeup() {
            Some(time) => inbox.recv_timeout(time.saturating_duration_since(Instant::now())),
            None => inbox.recv().or(Err(RecvTimeoutError::Disconnected)),
        };
        match order {
            Ok(order) => obey(autosaver.as_ref(), &mut table, viewer, order, Instant::now()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        table.advance(Instant::now());
    }
}
