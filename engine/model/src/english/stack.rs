//! Instructions that copy or counter spells and abilities.

use super::reference::{Printer, Referent};
use super::words::{followed, spaced, when};
use crate::{Change, Destination, Group};

impl Printer<'_> {
    pub fn copying(&mut self, what: &Group, new_targets: bool, target: &Option<Group>, except: &[Change]) -> String {
        let copies = if self.about(what).plural { "copies" } else { "copy" };
        let (verb, except) = match except {
            [rest @ .., Change::Controller(who)] => (self.act(who, "copy"), rest),
            _ => (self.order("copy"), except),
        };
        let mut text = spaced([&verb, &self.all(what).text]) + &self.exceptions(except);
        let chooser = if verb == "copy" && self.resolve(&Group::Actor) == Group::You { "you" } else { "they" };
        if let Some(target) = target {
            text = followed(&text, &format!("the copy targets {}", self.all(target)));
        }
        followed(&text, when(new_targets, &format!("{chooser} may choose new targets for the {copies}")))
    }

    pub fn countering(&mut self, what: &Group, to: &Destination) -> String {
        let text = self.command("counter", what);
        if *to == Destination::Graveyard {
            return text;
        }
        self.know(Group::Recipient, Referent::object("spell", None));
        let spell = Group::Recipient.into();
        let moved = spaced([self.move_verb(&spell, to), &self.moved(&spell, to)]);
        let instead = "instead of putting it into its owner's graveyard";
        followed(&text, &format!("if that spell is countered this way, {moved} {instead}"))
    }
}
