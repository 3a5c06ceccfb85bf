//! Taking objects from one zone to another.

use super::amount::counter_noun;
use super::group::{Determiner, Place, split_owner};
use super::reference::{Printer, Referent};
use super::words::{Phrase, followed, it, list, ordinal, plural_if, spaced, when};
use crate::{Amount, Choice, Condition, Destination, EntersWith, Filter, Group, LibraryPlace, Selection, Zone};

/// What has been done to something that was moved there.
pub(super) fn moved(to: &Destination) -> &'static str {
    match to {
        Destination::Hand => "returned",
        Destination::Graveyard => "put into a graveyard",
        Destination::Exile | Destination::ExileFaceDown => "exiled",
        Destination::Library(_) => "put into a library",
        Destination::Battlefield(_) => "put onto the battlefield",
        Destination::Command => "put into the command zone",
    }
}

impl Printer<'_> {
    pub fn placed<T>(&mut self, place: Place, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let printed = print(self);
        self.place = outer;
        printed
    }

    /// What is taken, and from where: "a card from your hand", "target player's graveyard".
    pub fn taken(&mut self, what: &Selection) -> Phrase {
        if let Selection::All(Group::Cards(zone @ (Zone::Hand | Zone::Graveyard | Zone::Library), filters)) = what
            && let (owner, rest) = split_owner(filters)
            && rest.is_empty()
        {
            self.topic = None;
            return Phrase::new(self.zone(*zone, owner, true), owner.is_none());
        }
        let taken = self.placed(Place::From, |printer| printer.selection(what, Determiner::ALL));
        // The zone of the other part is said of both.
        if matches!(what.group(), Group::Union(parts) if parts.contains(&Group::This)) {
            self.home = None;
        }
        match self.home {
            Some(zone) if self.resolve(what.group()) == Group::This => {
                self.home = None;
                Phrase::new(format!("{taken} from {}", self.zone(zone, Some(&Group::You), false)), false)
            }
            _ => taken,
        }
    }

    pub fn discarded(&mut self, what: &Selection) -> String {
        if *what.group() == Group::This {
            self.home = None;
        }
        match what {
            Selection::All(Group::Cards(Zone::Hand, filters)) if split_owner(filters).1.is_empty() => {
                format!("{} hand", self.possessive(&Group::Actor))
            }
            _ => self.placed(Place::Unsaid, |printer| printer.selection(what, Determiner::ALL).text),
        }
    }

    /// One can sacrifice only what one controls, so a choice need not say so.
    pub fn sacrificed(&mut self, what: &Selection) -> String {
        let Selection::Some(choice) = what else { return self.selection(what, Determiner::ALL).text };
        let actor = self.resolve(&Group::Actor);
        let mut choice = choice.clone();
        if let Group::Permanents(filters) = &mut choice.from {
            filters.retain(|filter| !matches!(filter, Filter::ControlledBy(who) if self.resolve(who) == actor));
        }
        let text = self.choice(&choice, false).text;
        let chooses = actor != Group::You && !choice.at_random && !text.contains(" with ");
        spaced([&text, when(chooses, "of their choice")])
    }

    pub fn revealed(&mut self, what: &Selection) -> String {
        self.until_found(what, "reveal").unwrap_or_else(|| self.taken(what).text)
    }

    /// "cards from the top of your library until you reveal two land cards"
    fn until_found(&mut self, what: &Selection, verb: &str) -> Option<String> {
        let (who, filters, count) = match what {
            Selection::All(Group::TopUntil(who, filters)) => (who, &filters[..], &Amount::ONE),
            // All but the last of them have been noted, and are passed over.
            Selection::All(Group::Among(cards, wanted))
                if let (Group::TopUntil(who, filters), [Filter::Where(some)]) = (&**cards, &wanted[..])
                    && let Condition::Compare(count, ..) = &**some =>
            {
                (who, filters.split_last()?.1, count)
            }
            _ => return None,
        };
        let (library, finds) = (self.possessive(who), self.all(&Group::Actor).does(verb));
        if let [Filter::Where(enough)] = filters
            && let Condition::Compare(Amount::Total(measure, _), _, least) = &**enough
        {
            let total = vec![Filter::HasValue(*measure, crate::Comparison::AtLeast, least.clone())];
            let cards = self.noun("card", &total, Determiner::BARE).text.replacen("with", "with total", 1);
            return Some(format!("cards from the top of {library} library until {finds} {cards}"));
        }
        let (word, definition) = match count {
            Amount::Is(_) => (self.quantity_word(count), String::new()),
            _ => self.lettered(count),
        };
        let cards =
            self.noun("card", filters, if word == "a" { Determiner::A } else { Determiner::counting(&word, true) });
        Some(format!("cards from the top of {library} library until {finds} {cards}{definition}"))
    }

    /// "your library for a basic land card"
    pub fn searched(&mut self, choice: &Choice) -> String {
        let groups =
            if let Group::Union(groups) = &choice.from { &groups[..] } else { std::slice::from_ref(&choice.from) };
        let (mut zones, mut wanted, mut zones_of) = (Vec::<String>::new(), Vec::new(), None);
        for group in groups {
            if let Group::Cards(zone, filters) = group {
                let (owner, rest) = split_owner(filters);
                // "your library and/or graveyard"
                let is_said = zones_of.replace(owner) == Some(owner) && owner.is_some();
                zones.push(if is_said { zone.name().into() } else { self.zone(*zone, owner, false) });
                wanted.push(Group::Cards(Zone::Library, rest));
            } else {
                wanted.push(group.clone());
            }
        }
        zones.dedup_by(|zone, before| before.ends_with(zone.as_str()));
        wanted.dedup();
        let choice = Choice { from: Group::Union(wanted), ..choice.clone() };
        let cards = self.placed(Place::Unsaid, |printer| printer.choice(&choice, false));
        spaced([&list(zones, "and/or"), "for", &cards.text])
    }

    pub fn move_verb(&self, what: &Selection, to: &Destination) -> &'static str {
        let from = self.about_selection(what).zone;
        let chosen = self.about_selection(what).how == "milled";
        let returns = !matches!(from, Some(Zone::Library | Zone::Hand)) && !chosen;
        match to {
            Destination::Exile | Destination::ExileFaceDown => "exile",
            Destination::Library(LibraryPlace::Shuffled) => "shuffle",
            Destination::Hand if returns => "return",
            Destination::Battlefield(enters_with) if returns && (enters_with.under_owner || self.is_actors(what)) => {
                "return"
            }
            Destination::Hand | Destination::Battlefield(_) => "put",
            Destination::Graveyard | Destination::Library(_) | Destination::Command => "put",
        }
    }

    fn is_actors(&self, what: &Selection) -> bool {
        let owner = self.about_selection(what).owner;
        owner.is_some_and(|owner| owner == Group::Actor || self.resolve(&owner) == self.resolve(&Group::Actor))
    }

    /// What follows [`Self::move_verb`]: "target creature to its owner's hand".
    pub fn moved(&mut self, what: &Selection, to: &Destination) -> String {
        if *to == Destination::Exile
            && let Some(cards) = self.until_found(what, "exile")
        {
            return cards;
        }
        let (returns, referent) = (self.move_verb(what, to) == "return", self.about_selection(what));
        let own = self.is_actors(what);
        let object = self.taken(what);
        let several = object.plural;
        let mut zone = |zone: Zone| match &referent.owner {
            _ if own => format!("{} {}", self.possessive(&Group::Actor), zone.name()),
            Some(owner) if self.about(owner).player && !self.is_new_target(owner) => {
                self.zone(zone, Some(owner), false)
            }
            _ => format!("{} {}", owners(several), plural_if(several, zone.name())),
        };
        let any_order = when(several, "in any order");
        let place = match to {
            Destination::Hand => format!("{} {}", if returns { "to" } else { "into" }, zone(Zone::Hand)),
            Destination::Graveyard => format!("into {}", zone(Zone::Graveyard)),
            Destination::Exile => String::new(),
            Destination::ExileFaceDown => "face down".into(),
            Destination::Library(LibraryPlace::Top) => spaced(["on top of", &zone(Zone::Library), any_order]),
            Destination::Library(LibraryPlace::Bottom) => spaced(["on the bottom of", &zone(Zone::Library), any_order]),
            Destination::Library(LibraryPlace::BottomAtRandom) => {
                format!("on the bottom of {} in a random order", zone(Zone::Library))
            }
            Destination::Library(LibraryPlace::BeneathTopX) => {
                format!("into {} just beneath the top X cards of that library", zone(Zone::Library))
            }
            Destination::Library(LibraryPlace::FromTop(depth)) => {
                format!("into {} {} from the top", zone(Zone::Library), ordinal(*depth))
            }
            Destination::Library(LibraryPlace::Shuffled) => format!("into {}", zone(Zone::Library)),
            Destination::Battlefield(enters_with) => {
                let control = match (enters_with.under_owner, own) {
                    _ if let Some(player) = &enters_with.under => format!("under {} control", self.possessive(player)),
                    (_, true) => String::new(),
                    (true, false) => format!("under {} control", owners(several)),
                    (false, false) => format!("under {} control", self.possessive(&Group::Actor)),
                };
                let onto = if returns { "to the battlefield" } else { "onto the battlefield" };
                let text = spaced([onto, &self.state(enters_with), &control, &self.trappings(enters_with, several)]);
                let typed = enters_with.face_down.as_ref().filter(|face| !face.types.subtypes.is_empty());
                let text = followed(&text, &typed.map(|face| self.face_down_as(face, several)).unwrap_or_default());
                followed(&text, &self.arrives_as(enters_with, several))
            }
            Destination::Command => "into the command zone".into(),
        };
        spaced([&object.text, &place])
    }

    /// "tapped and attacking"
    pub fn state(&mut self, enters_with: &EntersWith) -> String {
        let EntersWith { tapped, attacking, transformed, .. } = *enters_with;
        let whom = enters_with.attacks.as_ref().map(|whom| self.group(whom, Determiner::A).text).unwrap_or_default();
        let (attacks, hidden) = (spaced(["attacking", &whom]), when(enters_with.face_down.is_some(), "face down"));
        let blocked = enters_with.blocking.as_ref().map(|attacker| self.group(attacker, Determiner::A));
        let blocks = blocked.map(|attacker| format!("blocking {attacker}")).unwrap_or_default();
        list(
            [
                hidden,
                when(tapped, "tapped"),
                when(attacking, &attacks),
                &blocks,
                when(transformed, "transformed"),
                when(enters_with.flipped, "flipped"),
            ],
            "and",
        )
    }

    /// "with a +1/+1 counter on it", "attached to that creature"
    pub fn trappings(&mut self, enters_with: &EntersWith, several: bool) -> String {
        let counters =
            enters_with.counters.iter().map(|(kind, amount)| self.whole_quantity(amount, &counter_noun(Some(*kind))));
        let counters = list(counters.collect::<Vec<_>>(), "and");
        let counters = if counters.is_empty() { counters } else { format!("with {counters} on {}", it(several)) };
        let topic = self.topic.take();
        let attached =
            enters_with.attached_to.as_ref().map(|host| format!("attached to {}", self.group(host, Determiner::A)));
        if attached.is_none() {
            self.topic = topic;
        }
        spaced([&counters, &attached.unwrap_or_default()])
    }

    /// "it's a black Zombie in addition to its other colors and types"
    pub fn arrives_as(&mut self, enters_with: &EntersWith, several: bool) -> String {
        let mut trial = Printer { voice: super::flow::Voice::Fresh, ..self.clone() };
        trial.know(Group::Candidate, Referent::object("permanent", None).numbered(several));
        let changes = trial.modify(&Group::Candidate, &enters_with.changes, false).join(" and ");
        let Some(effect) = &enters_with.as_it_enters else { return changes };
        trial.know(super::effect::ENTERING, Referent::object("permanent", None));
        let (kind, effect) = match effect {
            crate::Effect::If { condition: Condition::Is(it, filters), then, otherwise }
                if *it == super::effect::ENTERING && super::flow::is_nothing(otherwise) =>
            {
                (filters.clone(), &**then)
            }
            _ => (Vec::new(), effect),
        };
        let kind = trial.group(&Group::Permanents(kind), Determiner::A).text;
        trial.topic = Some(super::effect::ENTERING);
        let entry = format!("if {kind} enters this way, {}", trial.tightly(effect));
        if changes.is_empty() { entry } else { followed(&changes, &entry) }
    }
}

fn owners(several: bool) -> &'static str {
    if several { "their owners'" } else { "its owner's" }
}
