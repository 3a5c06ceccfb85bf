//! The rules by which a reference is bound. One that no rule binds fails, and its line is unread.
//!
//! 1. A reference means something that this ability has spoken of, of a sort that can stand in its place.
//! 2. "It" is the latest such object, which must be one. "They" is the latest several objects, or the latest player
//!    other than you. Neither passes over something that has no handle.
//! 3. A verb's object is not its subject, and the parts of a list are not each other.
//! 4. "That creature" is the latest thing that was called so, but never this object or you. Of the two permanents in
//!    an event it is the one that has no other name.
//! 5. "The token" is the only thing that was called so. Two are an error.
//! 6. "The sacrificed creature" is what the latest such instruction or cost acted on, or else a linked ability (CR 607).
//!    "The exiled cards" are those of all such instructions.
//! 7. "The rest" is the latest pool that something was taken from, less all that was taken.
//! 8. "Other" is other than the latest thing of its kind, or else than this object or you.
//!    With nothing else to mean, rules 2 and 4 take what a cost used, or what was spoken of in passing.
//! 9. The card's name means this object (CR 201.5). In an ability that it gives to another, it is the giver (CR 201.5a).

use rummage_model::{Filter, Group, Supertype};

use super::{Context, Fact, Link, Mention, implied_types};
use crate::lower::make::{event_object, filters_of, narrowed, other_than};
use crate::lower::term::type_noun;
use crate::syntax::phrase::Sort;
use crate::syntax::reference::{Demonstrative, Kind};
use crate::syntax::require;

fn fits(kind: &Kind, mention: &Mention) -> bool {
    let is_called = match kind.noun.map(type_noun) {
        None => true,
        Some(Filter::Type(card_type)) => mention.types().contains(card_type),
        Some(noun) => mention.nouns.contains(&noun),
    };
    is_called && mention.sort.meets(kind.sort)
}

impl Context<'_> {
    /// Rule 9. A copy that is given this object's name is what the name then means.
    pub fn named(&self) -> Option<Mention> {
        let has_the_name = !self.scope.granted || self.facts.iter().any(|fact| matches!(fact, Fact::GivenThisName));
        let granter = || Mention::one(Group::Granter(Box::new(Group::This), self.source.face.name), Sort::MOVABLE);
        // In "When you cast this spell, ..." the name is the spell's.
        let is_spell = self.recent().any(|(_, it)| it.group == Group::This && it.sort == Sort::SPELL);
        let this = || Mention {
            sort: if is_spell { Sort::SPELL.or(self.this().sort) } else { self.this().sort },
            ..self.this()
        };
        has_the_name.then(this).or_else(|| self.scope.has_granter.then(granter))
    }

    /// "He" and "she" are said of named characters.
    pub fn person(&self) -> Option<Mention> {
        (!self.scope.granted && self.source.types().supertypes.contains(Supertype::Legendary)).then(|| self.this())
    }

    /// Rule 2.
    pub fn it(&mut self, want: Sort) -> Option<Mention> {
        self.it_but(want, None)
    }

    /// Rules 2 and 3.
    pub fn it_but(&mut self, want: Sort, excluded: Option<Group>) -> Option<Mention> {
        let fits =
            |it: &Mention| it.sort != Sort::PLAYER && it.sort.meets(want) && Some(&it.group) != excluded.as_ref();
        // With nothing else to mean, it is this object, which the event or a condition has named.
        if !self.recent().any(|(_, it)| fits(it)) && self.known().any(|fact| matches!(fact, Fact::NamedThis)) {
            return Some(self.this()).filter(|this| fits(this) && !self.source.is_spell());
        }
        self.recall(fits).filter(|mention| !mention.plural)
    }

    /// Rule 2, where only a player will do.
    pub fn they(&mut self) -> Option<Group> {
        if self.recent().all(|(_, it)| !it.sort.meets(Sort::PLAYER) || it.group == Group::You) {
            return self.in_passing(|it| it.sort == Sort::PLAYER).map(|it| it.group);
        }
        let player = self.recall(|mention| mention.sort.meets(Sort::PLAYER) && mention.group != Group::You)?;
        require(!player.plural && player.sort == Sort::PLAYER).map(|()| player.group)
    }

    /// Rule 2.
    pub fn them(&mut self, want: Sort) -> Option<Mention> {
        let fits = |it: &Mention| if it.sort == Sort::PLAYER { it.group != Group::You } else { it.plural };
        let mention = self.recall(|mention| mention.sort.meets(want) && fits(mention))?;
        require(mention.sort != Sort::PLAYER || !mention.plural).map(|()| mention)
    }

    /// What a cost used, or what was spoken of in passing.
    pub fn in_passing(&self, test: impl Fn(&Mention) -> bool) -> Option<Mention> {
        self.latest(|fact| match fact {
            Fact::InPassing(it) | Fact::Paid(_, it) if test(it) => Some(it.clone()),
            _ => None,
        })
    }

    /// "Both creatures", where they were spoken of one by one.
    pub fn both(&mut self) -> Option<Mention> {
        let mut each: Vec<&Mention> = Vec::new();
        for (_, it) in self.recent().filter(|(_, it)| it.sort.meets(Sort::PERMANENT)) {
            if each.iter().all(|other| other.group != it.group) {
                each.push(it);
            }
        }
        let [first, second] = each[..] else { return None };
        require(!first.plural && !second.plural)?;
        // One of them may be known only as the party to the event that the other is not.
        let parties = each.iter().find_map(|it| match &it.group {
            Group::Among(parties, _) if matches!(**parties, Group::Union(_)) => Some(Group::clone(parties)),
            _ => None,
        });
        let group = parties.unwrap_or_else(|| Group::Union(vec![second.group.clone(), first.group.clone()]));
        let both = Mention { plural: true, ..first.by(group) };
        self.uses(&both.group);
        Some(both)
    }

    /// What "two" is of in "put two into your hand".
    pub fn those_cards(&mut self) -> Option<Mention> {
        self.recall(|mention| mention.plural && mention.sort.meets(Sort::CARD))
    }

    /// Rules 3 and 4.
    pub fn that(&mut self, words: &Demonstrative) -> Option<Mention> {
        let Demonstrative { plural, kinds, possesses, before_possessive } = words;
        let excluded = self.scope.excluded.clone().filter(|_| !possesses);
        let may_be_meant = |mention: &Mention| {
            !matches!(mention.group, Group::This | Group::You | Group::Candidate)
                && Some(&mention.group) != excluded.as_ref()
                && (*plural <= mention.plural)
                && (*plural || !mention.plural || !matches!(&mention.group, Group::Union(parts) if !parts.is_empty()))
                && kinds.iter().all(|kind| fits(kind, mention))
        };
        if self.recent().all(|(_, it)| !may_be_meant(it)) {
            let in_passing = self.in_passing(|it| may_be_meant(it) && it.plural == *plural);
            return in_passing.or_else(|| self.targets_together(kinds).filter(|_| *plural));
        }
        // In "each Dragon deals 1 damage to that creature" it is not the Dragon.
        let is_dealer = |mention: &Mention| mention.group == Group::Actor && mention.sort != Sort::PLAYER;
        let is_victim = !before_possessive && self.recent().any(|(_, it)| is_dealer(it));
        let mention = self.recall(|it| may_be_meant(it) && !(is_victim && (is_dealer(it) || it.plural)))?;
        // In "a Sliver deals damage to a creature", "that creature" is the one that was called so.
        let is_called =
            |it: &Mention| kinds.iter().all(|kind| kind.noun.is_some_and(|noun| it.nouns.contains(&type_noun(noun))));
        let mention = match self.other_party(&mention.group) {
            Some((other, is_named))
                if may_be_meant(&other) && (is_named || is_called(&other) && !is_called(&mention)) =>
            {
                other
            }
            _ => mention,
        };
        self.uses(&mention.group);
        // "That player" is not said of what may be a planeswalker.
        let is_exact = mention.sort == Sort::PLAYER || !mention.sort.meets(Sort::PLAYER) || kinds.len() > 1;
        require(is_exact && mention.plural == *plural).map(|()| mention)
    }

    /// "Those creatures", where they were targeted one by one.
    fn targets_together(&self, kinds: &[Kind]) -> Option<Mention> {
        let mut each: Vec<&Mention> = Vec::new();
        for (_, it) in self.recent().filter(|(_, it)| kinds.iter().all(|kind| fits(kind, it))) {
            require(matches!(it.group, Group::Target(_)))?;
            if each.iter().all(|other| other.group != it.group) {
                each.push(it);
            }
        }
        let [last, _, ..] = each[..] else { return None };
        Some(Mention { plural: true, ..last.by(Group::Union(each.iter().rev().map(|it| it.group.clone()).collect())) })
    }

    /// The creature that the ability spoke of before any other.
    pub fn first_creature(&mut self) -> Option<Mention> {
        let creatures = self.recent().filter(|(_, it)| it.types().contains(rummage_model::CardType::Creature));
        let first = creatures.last()?.1.group.clone();
        // The enchanted creature of an event is still that one after the Aura has moved.
        if first == Group::Attached
            && let Some(party) = self.recall(|it| matches!(it.group, Group::Event(_)) && it.sort == Sort::PERMANENT)
        {
            return Some(party).filter(|it| !it.plural);
        }
        self.recall(|it| it.group == first).filter(|it| !it.plural)
    }

    /// "The blocking creature" of a block.
    pub fn blocker(&mut self) -> Option<Mention> {
        require(self.known().any(|fact| matches!(fact, Fact::Block)))?;
        self.recall(|it| it.group == event_object() && !it.plural)
    }

    /// Rule 5.
    pub fn the(&mut self, kind: &Kind) -> Option<Mention> {
        // "The source" is what was called a source, whatever else was spoken of.
        let is_source = |it: &Mention| it.sort == Sort::OBJECT && !it.is_lost();
        let means_source = kind.sort == Sort::OBJECT && kind.noun.is_none() && !kind.plural;
        if means_source && self.recent().any(|(_, it)| is_source(it)) {
            return self.recall(is_source);
        }
        let may_be_meant = |it: &Mention| {
            fits(kind, it)
                && !matches!(it.group, Group::This | Group::You)
                && (kind.plural || !it.plural || it.is_lost())
        };
        let only = self.recent().find(|(_, mention)| may_be_meant(mention))?.1.group.clone();
        require(self.recent().all(|(_, mention)| !may_be_meant(mention) || mention.group == only))?;
        self.recall(|mention| mention.group == only).filter(|mention| mention.plural == kind.plural)
    }

    /// Rule 6, within this ability.
    pub fn done_or_paid(&mut self, verb: &str) -> Option<Mention> {
        self.done(verb).map(|(result, _)| result).or_else(|| {
            self.latest(|fact| {
                if let Fact::Paid(paid, objects) = fact { (*paid == verb).then(|| objects.clone()) } else { None }
            })
        })
    }

    /// Rule 6.
    pub fn earlier(&mut self, verb: &'static str, kind: &Kind) -> Option<Mention> {
        let mention = match self.done_or_paid(verb) {
            Some(mention) if verb == "exiled" && kind.plural => self.with_earlier_exiles(mention),
            Some(mention) => mention,
            None if verb == "chosen" && !kind.plural && self.given().any(|link| link == Link::ChosenObject) => {
                self.needs(Link::ChosenObject)?;
                match kind.sort == Sort::CARD {
                    true => Mention::one(Group::Objects(vec![Filter::Card, Filter::WasChosen]), Sort::CARD),
                    false => Mention::one(Group::Permanents(vec![Filter::WasChosen]), Sort::PERMANENT),
                }
            }
            // CR 607.2q
            None if verb == "exiled" && !self.source.is_spell() && self.exiles_only_as_cost() => {
                self.needs(Link::Paid(verb))?;
                let spent = Filter::Is(Group::SpentOn(Box::new(Group::This)));
                Mention::one(Group::Cards(rummage_model::Zone::Exile, vec![spent]), Sort::CARD)
            }
            None if verb == "chosen" => self.recall(|it| matches!(it.group, Group::Target(_)) && fits(kind, it))?,
            None if verb == "discarded"
                && let Some(card) = self.recall(|it| it.group == event_object() && it.sort == Sort::CARD) =>
            {
                card
            }
            None if verb == "exiled" && (!self.source.is_spell() || self.exiles_only_by_effect()) => {
                self.needs(Link::Exiled).map(|()| Mention::one(Group::ExiledWithThis, Sort::CARD))?
            }
            None => self.needs(Link::Paid(verb)).map(|()| Mention::one(Group::Paid, Sort::MOVABLE))?,
        };
        let noun = kind.noun.map(type_noun).filter(|noun| !implied_types(noun).is_empty());
        let nouns = mention.nouns.into_iter().chain(noun).collect();
        Some(Mention { plural: kind.plural, nouns, ..mention })
    }

    /// Rule 6: "the exiled cards" are those of every instruction that exiled, back to an "instead".
    fn with_earlier_exiles(&mut self, latest: Mention) -> Mention {
        let mut all: Vec<Group> = Vec::new();
        for fact in self.known().take_while(|fact| !matches!(fact, Fact::Alternative)) {
            if let Fact::Did { verb: "exiled", result, .. } = fact
                && !all.contains(&result.group)
            {
                all.insert(0, result.group.clone());
            }
        }
        let all = if all.len() > 1 { latest.by(Group::Union(all)) } else { latest };
        self.uses(&all.group);
        all
    }

    fn exiles_only_by_effect(&self) -> bool {
        self.known().any(|fact| matches!(fact, Fact::Gives(Link::Exiled)))
            && self.given().all(|link| link != Link::Paid("exiled"))
    }

    fn exiles_only_as_cost(&self) -> bool {
        self.given().any(|link| link == Link::Paid("exiled")) && self.given().all(|link| link != Link::Exiled)
    }

    /// Rule 6, for "the chosen player".
    pub fn chosen_player(&mut self) -> Option<Mention> {
        let target = self.recall(|mention| mention.sort == Sort::PLAYER && matches!(mention.group, Group::Target(_)));
        let chosen = self.done("chosen").map(|(chosen, _)| chosen).filter(|chosen| chosen.sort == Sort::PLAYER);
        chosen.or(target).or_else(|| self.needs(Link::Player).map(|()| Mention::player(Group::ChosenPlayer)))
    }

    /// Rule 7.
    pub fn rest(&mut self, plural: bool) -> Option<Mention> {
        let took = |fact: &Fact| {
            if let Fact::Took { pool, taken } = fact { Some((pool.clone(), taken.clone())) } else { None }
        };
        let picks: Vec<(Mention, Group)> = self.known().filter_map(took).collect();
        let part = picks.first()?.0.clone();
        // What was left of a part of a pool goes with the remainder of the whole.
        let is_whole = |pool: &&Mention| matches!(&part.group, Group::Among(whole, _) if **whole == pool.group);
        let pool = picks.iter().map(|(pool, _)| pool).find(is_whole).unwrap_or(&part).clone();
        let taken: Vec<Group> =
            picks.into_iter().rev().filter(|(from, _)| from.group == part.group).map(|(_, taken)| taken).collect();
        taken.iter().chain([&pool.group]).for_each(|group| self.uses(group));
        Some(Mention { plural, ..pool.by(narrowed(pool.group.clone(), taken.into_iter().map(other_than).collect())) })
    }

    /// "The other creature" of an event with two in it.
    pub fn other_creature(&mut self) -> Option<Mention> {
        // A later ability knows the two by what was noted of them.
        let noted = self.latest(|fact| match fact {
            Fact::Parties { subject: Group::Remembered(_), other, .. } => Some(other.group.clone()),
            _ => None,
        });
        if let Some(other) = noted {
            return self.recall(|it| it.group == other);
        }
        let is_party =
            |it: &Mention| matches!(it.group, Group::Event(_) | Group::Among(..)) && it.sort == Sort::PERMANENT;
        let latest = self.recall(is_party)?;
        let other = self.other_party(&latest.group).map_or(latest, |(other, _)| other);
        self.recall(|it| it.group == other.group)
    }

    /// "The creature you control" is the target that was described so.
    pub fn target_controlled_by(&mut self, player: Group) -> Option<Mention> {
        self.target_described(Filter::ControlledBy(player))
    }

    pub fn target_described(&mut self, control: Filter) -> Option<Mention> {
        let mut targets = self.targets.get(self.scope.first_target..)?.iter();
        let place = u8::try_from(targets.position(|it| filters_of(&it.choice.from).contains(&control))?).ok()?;
        self.recall(|mention| mention.group == Group::Target(place)).filter(|it| !it.plural)
    }

    /// What "it" is in "the player it's attacking": the creature of the event, before any other.
    pub fn attacker(&mut self) -> Option<Mention> {
        self.recall(|it| it.group == event_object() && !it.plural).or_else(|| self.it(Sort::PERMANENT))
    }

    /// What "with lesser power" compares with. Only one object may have been spoken of.
    pub fn only_object(&mut self) -> Option<Group> {
        let other = self.it(Sort::OBJECT)?.group;
        let is_party = other == event_object();
        // A later ability's event is about the one target that was noted for it.
        let mut noted = self.recent().filter(|(_, it)| it.sort != Sort::PLAYER && it.group != other).map(|(_, it)| it);
        if is_party
            && self.targets.len() == 1
            && let Some(first) = noted.next().filter(|it| matches!(it.group, Group::Remembered(_)) && !it.plural)
            && noted.all(|it| it.group == first.group)
        {
            return Some(other);
        }
        let is_no_rival =
            |it: &Mention| it.group == other || it.sort == Sort::PLAYER || is_party && it.group == Group::This;
        require(self.recent().all(|(_, mention)| is_no_rival(mention))).map(|()| other)
    }

    /// What "another target" is other than, if there is an earlier target.
    pub fn earlier_targets(&self, sort: Sort) -> Vec<Group> {
        let targets = self.recent().filter(|(_, it)| matches!(it.group, Group::Target(_)) && it.sort.meets(sort));
        let mut targets: Vec<Group> = targets.map(|(_, mention)| mention.group.clone()).collect();
        targets.dedup();
        targets
    }

    /// Rule 8.
    pub fn contrast(&mut self, noun: &Mention) -> Option<Group> {
        let alike = |mention: &Mention| {
            let (these, those) = (noun.types(), mention.types());
            mention.sort.meets(noun.sort) && (these.is_empty() || those.is_empty() || these.intersects(those))
        };
        let latest = self.recent().find(|(_, mention)| {
            alike(mention) && !matches!(mention.group, Group::Candidate | Group::You | Group::Union(_))
        });
        let Some((index, latest)) = latest else {
            return Some(if noun.sort == Sort::PLAYER { Group::You } else { Group::This });
        };
        if let Some((other, true)) = self.other_party(&latest.group) {
            self.uses(&other.group);
            return Some(other.group);
        }
        let this_may_be_meant = noun.sort != Sort::PLAYER && alike(&self.this());
        // "Another Knight" is other than what was called a Knight, or else than this one.
        let is_only_this = |it: &Filter| {
            matches!(it, Filter::Subtype(own) if self.source.types().subtypes.contains(own))
                && !latest.nouns.contains(it)
        };
        if !self.scope.granted
            && !self.scope.inflected
            && matches!(latest.group, Group::Target(_))
            && noun.nouns.iter().any(is_only_this)
        {
            return Some(Group::This);
        }
        let is_clear = match latest.group {
            Group::This | Group::Attached | Group::Recipient | Group::Actor | Group::Member | Group::HostOf(_) => true,
            // What has left the battlefield is no longer among the permanents.
            Group::Event(_) if this_may_be_meant && latest.sort == Sort::MOVABLE => return Some(Group::This),
            // The subject of the verb: "it deals 1 damage to each other creature".
            _ => !this_may_be_meant || index + 1 == self.mentions.len() && self.scope.inflected,
        };
        require(is_clear)?;
        let group = latest.group.clone();
        self.uses(&group);
        Some(group)
    }
}
