//! Text chat, as one player has it: the lines, what is unread, and what typing does.

mod audience;
mod chat_room;
mod commands;
mod filter;
mod line;
mod pieces;

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

use rummage_engine::catalog::write_atomically;

pub(crate) use self::audience::{Audience, Person};
pub(crate) use self::chat_room::{ChatRoom, Post, Speaker};
pub use self::commands::{ChatAction, ChatCommand, Context};
pub(crate) use self::line::note;
pub use self::line::{Channel, Line, LineKind, Speech};
pub use self::pieces::{EMOTES, Piece};
use crate::limits::CHAT_BYTES;
use crate::{FileError, Key, Player, text};

/// The oldest lines go past this many.
const KEPT: usize = 10_000;

pub struct Chat {
    player: Player,
    entries: VecDeque<Entry>,
    muted: BTreeSet<Key>,
    commands: Vec<Arc<dyn ChatCommand>>,
    people: Vec<(Key, String)>,
    /// By seat, during a game.
    lives: Vec<(String, i32)>,
}

/// A line, ready to show.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: Line,
    /// The line's text, split up.
    pub pieces: Vec<Piece>,
    /// It names this player, or is whispered to them.
    pub mentions_me: bool,
    pub unread: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unread {
    pub lines: usize,
    pub mentions: usize,
}

impl Chat {
    pub fn new(player: &Player) -> Chat {
        let commands = commands::BUILT_IN.into_iter().map(|command| Arc::new(command) as _).collect();
        let (entries, muted, people, lives) = Default::default();
        Chat { player: player.clone(), entries, muted, commands, people, lives }
    }

    /// It takes the place of any command of the same name.
    pub fn register(&mut self, command: impl ChatCommand + 'static) {
        self.commands.retain(|known| known.name() != command.name());
        self.commands.push(Arc::new(command));
    }

    pub fn commands(&self) -> impl Iterator<Item = &dyn ChatCommand> {
        self.commands.iter().map(|command| &**command)
    }

    pub fn me(&self) -> Key {
        self.player.key()
    }

    /// Those who can be mentioned and whispered to.
    pub fn people(&self) -> &[(Key, String)] {
        &self.people
    }

    pub fn set_people(&mut self, people: Vec<(Key, String)>) {
        self.people = people;
    }

    pub fn set_lives(&mut self, lives: Vec<(String, i32)>) {
        self.lives = lives;
    }

    /// Runs a command, or says the text. `//` starts a line with a slash.
    pub fn enter(&mut self, channel: Channel, typed: &str) -> Vec<ChatAction> {
        let mut context = Context { chat: self, channel, actions: Vec::new() };
        let typed = typed.trim();
        let done = chat_room::words(typed).and_then(|_| match typed.strip_prefix('/') {
            Some(rest) if !rest.starts_with('/') => {
                let (name, words) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                let command = context.chat.commands.iter().find(|command| command.name().eq_ignore_ascii_case(name));
                let command = command.cloned().ok_or_else(|| format!("There is no /{name}. Try /help."))?;
                command.run(words.trim(), &mut context)
            }
            rest => {
                context.say(Speech::Text(rest.unwrap_or(typed).to_owned()));
                Ok(())
            }
        });
        done.unwrap_or_else(|error| context.note(error));
        context.actions
    }

    /// Takes in a line from the host. Returns whether it is shown.
    pub fn hear(&mut self, mut line: Line) -> bool {
        line.text = text::plain(&line.text[..line.text.floor_char_boundary(CHAT_BYTES)]);
        line.from = line.from.map(|(key, name)| (key, text::name(&name, "Player")));
        let speaker = line.from.as_ref().map(|(key, _)| *key);
        if speaker.is_some_and(|key| self.is_blocked(key)) || !self.commands().all(|command| command.filter(&mut line))
        {
            return false;
        }
        if let Some(words) = self.player.read(|details| details.word_filter.then(|| details.filtered_words.clone())) {
            line.text = filter::starred(&line.text, &words);
        }
        let (me, pieces) = (self.me(), pieces::split(&line.text, &self.people));
        let unread = speaker.is_some_and(|key| key != me);
        let names_me = pieces.iter().any(|piece| matches!(piece, Piece::Mention(key, _) if *key == me));
        let mentions_me = unread && (names_me || matches!(line.channel, Channel::Whisper(_)));
        self.keep(Entry { line, pieces, mentions_me, unread });
        !speaker.is_some_and(|key| self.is_muted(key))
    }

    /// Adds a line that only this player sees.
    pub fn note(&mut self, channel: Channel, text: String) {
        let pieces = vec![Piece::Text(text.clone())];
        self.keep(Entry { line: note(channel, text, crate::now()), pieces, mentions_me: false, unread: false });
    }

    fn keep(&mut self, entry: Entry) {
        if self.entries.len() == KEPT {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    /// Every channel's lines, oldest first, but for those of muted people.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.line.from.as_ref().is_none_or(|(key, _)| !self.is_muted(*key)))
    }

    pub fn in_channel(&self, channel: Channel) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries().filter(move |entry| entry.line.channel == channel)
    }

    /// The table, and each channel that has lines.
    pub fn channels(&self) -> BTreeSet<Channel> {
        self.entries().map(|entry| entry.line.channel).chain([Channel::Table]).collect()
    }

    pub fn unread(&self, channel: Channel) -> Unread {
        let unread = || self.in_channel(channel).filter(|entry| entry.unread);
        Unread { lines: unread().count(), mentions: unread().filter(|entry| entry.mentions_me).count() }
    }

    pub fn mark_read(&mut self, channel: Channel) {
        self.entries.iter_mut().filter(|entry| entry.line.channel == channel).for_each(|entry| entry.unread = false);
    }

    /// The lines of any channel that have all these words in their text or their speaker's name.
    pub fn search(&self, words: &str) -> impl DoubleEndedIterator<Item = &Entry> {
        let words = words.to_lowercase();
        self.entries().filter(move |entry| {
            let line = entry.line.to_string().to_lowercase();
            words.split_whitespace().all(|word| line.contains(word))
        })
    }

    pub fn clear(&mut self, channel: Channel) {
        self.entries.retain(|entry| entry.line.channel != channel);
    }

    pub fn is_muted(&self, key: Key) -> bool {
        self.muted.contains(&key)
    }

    /// Hides their lines, old and new, until it is undone or the player leaves.
    pub fn mute(&mut self, key: Key, muted: bool) {
        _ = if muted { self.muted.insert(key) } else { self.muted.remove(&key) };
    }

    pub fn is_blocked(&self, key: Key) -> bool {
        self.player.read(|details| details.blocked.contains_key(&key))
    }

    /// Drops their lines, here and in every later pod and lobby.
    pub fn block(&mut self, key: Key, name: &str, blocked: bool) -> Result<(), FileError> {
        self.entries.retain(|entry| !blocked || entry.line.from.as_ref().is_none_or(|(from, _)| *from != key));
        self.player.edit(|details| {
            _ = if blocked { details.blocked.insert(key, name.to_owned()) } else { details.blocked.remove(&key) };
        })
    }

    /// Writes what is shown as plain text. See [`Line::clock`] for the offset.
    pub fn save(&self, file: &Path, offset_minutes: i32) -> Result<(), FileError> {
        let written = |Entry { line, .. }: &Entry| {
            let channel = match line.channel {
                Channel::Table => "table",
                Channel::Team => "team",
                Channel::Spectators => "spectators",
                Channel::Whisper(_) => "whisper",
            };
            format!("{} [{channel}] {line}\n", line.clock(offset_minutes))
        };
        let text: String = self.entries().map(written).collect();
        write_atomically(file, text.as_bytes()).map_err(|error| FileError::Io(file.into(), error))
    }
}
