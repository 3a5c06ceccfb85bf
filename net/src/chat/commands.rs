//! Chat commands: the trait, and those that are built in.

use std::time::Duration;

use rummage_engine::rules::PlayerId;

use super::{Channel, Chat, Line, Speech, pieces};
use crate::Key;

/// A `/command`, a filter of incoming lines, or both. Add one with [`Chat::register`].
///
/// ```
/// use rummage_net::chat::{ChatCommand, Context, Line, Speech};
///
/// struct Shrug;
///
/// impl ChatCommand for Shrug {
///     fn name(&self) -> &str { "shrug" }
///     fn help(&self) -> &str { "/shrug: shrugs, and hides lines that say \"spoiler\"" }
///     fn run(&self, _words: &str, context: &mut Context) -> Result<(), String> {
///         context.say(Speech::Emote("shrugs".into()));
///         Ok(())
///     }
///     fn filter(&self, line: &mut Line) -> bool { !line.text.contains("spoiler") }
/// }
/// ```
pub trait ChatCommand: Send + Sync {
    /// What follows the slash, in lower case.
    fn name(&self) -> &str;

    /// One line for `/help`.
    fn help(&self) -> &str;

    /// `words` is the rest of what was typed. The error is shown to this player alone.
    fn run(&self, words: &str, context: &mut Context) -> Result<(), String>;

    /// Sees each line before it is shown, and may change it. `false` drops it.
    fn filter(&self, _line: &mut Line) -> bool {
        true
    }
}

/// What a command can see and do.
pub struct Context<'a> {
    pub chat: &'a mut Chat,
    /// Where the command was typed.
    pub channel: Channel,
    pub(super) actions: Vec<ChatAction>,
}

/// What typing a line asks of the pod.
#[derive(Clone, Debug, PartialEq)]
pub enum ChatAction {
    Say(Channel, Speech),
    /// By the table tools.
    ChangeLife(PlayerId, i32),
}

impl Context<'_> {
    /// Says it in this channel.
    pub fn say(&mut self, speech: Speech) {
        self.actions.push(ChatAction::Say(self.channel, speech));
    }

    pub fn act(&mut self, action: ChatAction) {
        self.actions.push(action);
    }

    /// Tells this player alone.
    pub fn note(&mut self, text: impl Into<String>) {
        self.chat.note(self.channel, text.into());
    }

    /// The person whose name the words start with, and the other words.
    pub fn person<'w>(&self, words: &'w str) -> Result<((Key, String), &'w str), String> {
        let found = pieces::named(words.trim_start_matches('@'), &self.chat.people);
        let (person, rest) = found.ok_or("Start with the name of someone who is here.")?;
        Ok((person.clone(), rest.trim()))
    }
}

type Run = fn(&str, &mut Context) -> Result<(), String>;

pub(super) struct BuiltIn(&'static str, &'static str, Run);

pub(super) const BUILT_IN: [BuiltIn; 11] = [
    BuiltIn("help", "/help: lists the commands", help),
    BuiltIn("msg", "/msg NAME TEXT: whispers", whisper),
    BuiltIn("me", "/me TEXT: acts it out", emote),
    BuiltIn("roll", "/roll [6 | 2d6]: the host rolls dice, or a d20", roll),
    BuiltIn("flip", "/flip: the host flips a coin", flip),
    BuiltIn("card", "/card NAME: shows a card, as [[NAME]] does", card),
    BuiltIn("life", "/life [NAME] [+3 | -3]: lists the life totals, or changes one by the table tools", life),
    BuiltIn("timer", "/timer 5m | 90s | 1:30: starts a timer that everyone hears", timer),
    BuiltIn("mute", "/mute NAME: hides their lines for now, or shows them again", mute),
    BuiltIn("block", "/block NAME: drops their lines for good, or stops doing so", block),
    BuiltIn("clear", "/clear: empties this channel for you", clear),
];

impl ChatCommand for BuiltIn {
    fn name(&self) -> &str {
        self.0
    }

    fn help(&self) -> &str {
        self.1
    }

    fn run(&self, words: &str, context: &mut Context) -> Result<(), String> {
        (self.2)(words, context)
    }
}

fn help(_: &str, context: &mut Context) -> Result<(), String> {
    let lines: Vec<String> = context.chat.commands().map(|command| command.help().to_owned()).collect();
    lines.into_iter().for_each(|line| context.note(line));
    Ok(())
}

fn whisper(words: &str, context: &mut Context) -> Result<(), String> {
    let ((key, _), text) = context.person(words)?;
    context.act(ChatAction::Say(Channel::Whisper(key), Speech::Text(text.to_owned())));
    Ok(())
}

fn emote(words: &str, context: &mut Context) -> Result<(), String> {
    context.say(Speech::Emote(words.to_owned()));
    Ok(())
}

fn roll(words: &str, context: &mut Context) -> Result<(), String> {
    let (dice, sides) = words.split_once(['d', 'D']).unwrap_or(("", words));
    let number = |text: &str, usual| if text.is_empty() { Ok(usual) } else { text.trim().parse() };
    let (Ok(dice), Ok(sides)) = (number(dice, 1), number(sides, 20)) else {
        return Err("Write the dice as 6, d20 or 2d6.".into());
    };
    context.say(Speech::Roll { dice, sides });
    Ok(())
}

fn flip(_: &str, context: &mut Context) -> Result<(), String> {
    context.say(Speech::Flip);
    Ok(())
}

fn card(words: &str, context: &mut Context) -> Result<(), String> {
    let name = Some(words.trim_matches(['[', ']'])).filter(|name| !name.is_empty()).ok_or("Name a card.")?;
    context.say(Speech::Text(format!("[[{name}]]")));
    Ok(())
}

fn life(words: &str, context: &mut Context) -> Result<(), String> {
    let lives = context.chat.lives.clone();
    if lives.is_empty() {
        return Err("No game is being played.".into());
    }
    if words.is_empty() {
        context.note(lives.iter().map(|(name, life)| format!("{name} {life}")).collect::<Vec<_>>().join(", "));
        return Ok(());
    }
    let me = context.chat.people.iter().find(|(key, _)| *key == context.chat.me()).cloned();
    let ((_, name), change) = context.person(words).or_else(|error| me.map(|me| (me, words)).ok_or(error))?;
    let seat = lives.iter().position(|(seated, _)| *seated == name).ok_or(format!("{name} is not playing."))?;
    let change = change.parse().ok().filter(|_| change.starts_with(['+', '-']));
    context.act(ChatAction::ChangeLife(PlayerId(seat as u8), change.ok_or("Write the change as +3 or -3.")?));
    Ok(())
}

fn timer(words: &str, context: &mut Context) -> Result<(), String> {
    let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
    let (count, unit) = words.split_at(words.trim_end_matches(char::is_alphabetic).len());
    let seconds = match (count.split_once(':'), unit.chars().next()) {
        (Some((minutes, seconds)), None) => number(minutes).zip(number(seconds)).map(|(m, s)| 60 * m + s),
        (None, Some('s')) => number(count),
        (None, Some('m') | None) => number(count).map(|minutes| 60 * minutes),
        (None, Some('h')) => number(count).map(|hours| 3600 * hours),
        _ => None,
    };
    context.say(Speech::Timer(Duration::from_secs(seconds.ok_or("Write the time as 5m, 90s or 1:30.")?)));
    Ok(())
}

fn mute(words: &str, context: &mut Context) -> Result<(), String> {
    let ((key, name), _) = context.person(words)?;
    let muted = !context.chat.is_muted(key);
    context.chat.mute(key, muted);
    context.note(format!("{name} is {}.", if muted { "muted" } else { "no longer muted" }));
    Ok(())
}

fn block(words: &str, context: &mut Context) -> Result<(), String> {
    let ((key, name), _) = context.person(words)?;
    let blocked = !context.chat.is_blocked(key);
    context.chat.block(key, &name, blocked).map_err(|error| error.to_string())?;
    context.note(format!("{name} is {}.", if blocked { "blocked" } else { "no longer blocked" }));
    Ok(())
}

fn clear(_: &str, context: &mut Context) -> Result<(), String> {
    context.chat.clear(context.channel);
    Ok(())
}
