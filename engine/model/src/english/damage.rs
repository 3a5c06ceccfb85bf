//! Damage that an instruction deals.

use super::group::Determiner;
use super::reference::{Printer, is_reference};
use super::words::{list, spaced};
use crate::{Amount, Group};

impl Printer<'_> {
    pub fn damage(&mut self, source: &Group, parts: &[(Amount, Group)]) -> String {
        let verb = self.subject(source, Determiner::EACH, "deal");
        self.bind(Group::Actor, source, false);
        let parts: Vec<String> = parts.iter().map(|(amount, to)| self.damage_part(source, amount, to)).collect();
        spaced([&verb, &list(parts, "and")])
    }

    fn damage_part(&mut self, source: &Group, amount: &Amount, to: &Group) -> String {
        if let Some(total) = self.divided(amount, to) {
            let damage = spaced([&self.mass(&total, "damage"), &self.quantity_tail(&total)]);
            return format!("{damage} divided as you choose among {}", self.all(to));
        }
        // "damage equal to its power to any target", but "damage to any target equal to the number of ..."
        let early =
            matches!(amount, Amount::Total(_, of) if !self.is_new_target(of) && *of.as_ref() != Group::Recipient);
        let counted = matches!(amount, Amount::Count(_)) || matches!(amount, Amount::Total(..));
        let damage = if counted { "damage".into() } else { self.mass(amount, "damage") };
        let tail = |printer: &mut Self| match counted {
            true => format!("equal to {}", printer.amount(amount)),
            false => printer.quantity_tail(amount),
        };
        let before = if early { tail(self) } else { String::new() };
        let itself = *to == Group::Actor || is_reference(to) && self.resolve(to) == self.resolve(source);
        let recipient = if itself { "itself".into() } else { self.recipients(to) };
        let after = if early { String::new() } else { tail(self) };
        spaced([&damage, &before, "to", &recipient, &after])
    }

    pub fn recipients(&mut self, to: &Group) -> String {
        let text = self.group(to, Determiner::EACH).text;
        self.bind(Group::Recipient, to, false);
        text
    }

    /// The whole of which an amount is a target's share.
    pub fn divided(&self, amount: &Amount, among: &Group) -> Option<Amount> {
        let (Amount::Share, Group::Target(index)) = (amount, among) else { return None };
        self.targets.get(usize::from(*index))?.divided.clone()
    }
}
