//! Effects on the rules.

use super::amount::rate;
use super::effect::{EXILE_AFTER, without_paying};
use super::group::{Determiner, Place};
use super::happening::{is_any_creature, is_anything};
use super::reference::{Printer, is_reference};
use super::words::{followed, it, its, number, plural, plural_if, spaced, when};
use crate::{Amount, CardType, Group, Permission, Price, Quality, Rule, Zone};

impl Printer<'_> {
    /// `time` is "this turn", or empty.
    pub fn rule(&mut self, rule: &Rule, time: &str) -> String {
        let each_combat = if time.is_empty() { "each combat" } else { time };
        let text = match rule {
            Rule::CantAttack { attacker, whom } => {
                spaced([&self.ruled(attacker, "can't attack"), &self.whom(whom, Determiner::ANY)])
            }
            Rule::MustAttack { attacker, whom } => {
                let (verb, whom) = (self.ruled(attacker, "attack"), self.whom(whom, Determiner::A));
                let whom = whom.replace("another player", "a player other than you");
                return spaced([&verb, &whom, if whom.is_empty() { each_combat } else { time }, "if able"]);
            }
            Rule::AttackCosts { attacker, whom, mana } => {
                let (verb, whom) = (self.ruled(attacker, "can't attack"), self.group(whom, Determiner::ANY));
                let (many, mana) = (self.about(attacker).plural, self.generic_mana(mana));
                let each = when(many, "for each of those creatures");
                spaced([&verb, &whom.text, "unless", its(many), "controller pays", &mana, each])
            }
            Rule::AttacksDespiteDefender(attacker) => {
                let they = if self.about(attacker).plural { "they" } else { "it" };
                return spaced([&self.ruled(attacker, "can attack"), time, "as though", they, "didn't have defender"]);
            }
            Rule::CantBlock { blocker, attacker } => return self.cant_block(blocker, attacker, time),
            Rule::MustBlock { blocker, attacker } if is_any_creature(attacker) => {
                return spaced([&self.ruled(blocker, "block"), each_combat, "if able"]);
            }
            Rule::MustBlock { blocker, attacker } if is_reference(blocker) => {
                return spaced([&self.ruled(blocker, "block"), &self.all(attacker).text, time, "if able"]);
            }
            Rule::MustBlock { blocker, attacker } => {
                return spaced([&self.all(blocker).text, "able to block", &self.all(attacker).text, time, "do so"]);
            }
            Rule::MustBeBlocked(attacker) => {
                return spaced([&self.ruled(attacker, "must be blocked"), time, "if able"]);
            }
            Rule::BlockedByAtLeast(attacker, least) => {
                let verb = self.ruled(attacker, "can't be blocked");
                return spaced([&verb, time, "except by", &number(*least), "or more creatures"]);
            }
            Rule::BlockedByAtMost(attacker, most) => {
                let verb = self.ruled(attacker, "can't be blocked by more than");
                spaced([&verb, &number(*most), &plural_if(*most != 1, "creature")])
            }
            Rule::DamagesByToughness(what) => {
                let its = its(self.about(what).plural);
                self.ruled(what, &format!("assign combat damage equal to {its} toughness rather than {its} power"))
            }
            Rule::DoesntUntap(what) => match (self.about(what).plural, what) {
                (_, Group::This) => self.ruled(what, "don't untap during your untap step"),
                (false, _) => self.ruled(what, "don't untap during its controller's untap step"),
                (true, _) => self.ruled(what, "don't untap during their controllers' untap steps"),
            },
            Rule::MayStayTapped(what) => {
                format!("you may choose not to untap {} during your untap step", self.all(what))
            }
            Rule::CantBeCountered(what) => self.ruled(what, "can't be countered"),
            Rule::CantBeRegenerated(what) => self.ruled(what, "can't be regenerated"),
            Rule::CantActivate { source, mana_too } => {
                let abilities = self.abilities_of(source, "activated");
                return spaced([
                    &abilities,
                    "can't be activated",
                    time,
                    when(!mana_too, "unless they're mana abilities"),
                ]);
            }
            Rule::CantCast { who, spells } => {
                spaced([&self.ruled(who, "can't cast"), &self.spells(spells, Determiner::ANY)])
            }
            Rule::Flash { who, spells } => {
                let they = if self.about(spells).plural { "they" } else { "it" };
                let (verb, spells) = (self.ruled(who, "may cast"), self.spells(spells, Determiner::BARE));
                return spaced([&verb, &spells, time, "as though", they, "had flash"]);
            }
            Rule::MayPlay(permission) => return self.permission(permission, time),
            Rule::SpellsCost(spells, price) => {
                let many = self.about(spells).plural;
                let spells = self.spells(spells, Determiner::BARE);
                return spaced([&spells, time, if many { "cost" } else { "costs" }, &self.price(price, "cast")]);
            }
            Rule::AbilitiesCost { who, source, keyword, price } => {
                let abilities = self.abilities_of(source, keyword.map_or("activated", |keyword| keyword.as_str()));
                let everyone = *who == Group::Players(Vec::new());
                let who = if everyone { String::new() } else { self.group(who, Determiner::BARE).does("activate") };
                return spaced([&abilities, &who, time, "cost", &self.price(price, "activate")]);
            }
            Rule::ExtraLands(who, amount) => {
                let (verb, lands) = (self.act(who, "may play"), self.whole_quantity(amount, "additional land"));
                let turns = format!("on each of {} turns", self.possessive(&Group::Actor));
                return spaced([&verb, &lands, if time.is_empty() { &turns } else { time }]);
            }
            Rule::NoMaximumHandSize(who) => self.ruled(who, "have no maximum hand size"),
            Rule::PlayerHas(who, keyword) => self.ruled(who, &format!("have {}", keyword.name())),
            Rule::CantGainLife(who) => self.ruled(who, "can't gain life"),
            Rule::CantLose(who) => self.ruled(who, "can't lose the game"),
            Rule::CantWin(who) => self.ruled(who, "can't win the game"),
            Rule::DamageCantBePrevented => "damage can't be prevented".into(),
            Rule::SkipStep(who, step) => spaced([&self.act(who, "skip"), &self.possessive(&Group::Actor), step.name()]),
            Rule::SeesTopCard(who) => spaced([
                &self.act(who, "may look at the top card of"),
                &self.possessive(&Group::Actor),
                "library any time",
            ]),
            Rule::RevealsTopCard(who) => spaced([
                &self.act(who, "play with the top card of"),
                &self.possessive(&Group::Actor),
                "library revealed",
            ]),
        };
        spaced([&text, time])
    }

    fn ruled(&mut self, what: &Group, verb: &str) -> String {
        self.subject(what, Determiner::BARE, verb)
    }

    fn whom(&mut self, whom: &Option<Group>, determiner: Determiner) -> String {
        whom.as_ref().map(|whom| self.group(whom, determiner).text).unwrap_or_default()
    }

    fn cant_block(&mut self, blocker: &Group, attacker: &Group, time: &str) -> String {
        if is_any_creature(attacker) {
            return spaced([&self.ruled(blocker, "can't block"), time]);
        }
        let passive = is_any_creature(blocker) || is_reference(attacker) && !is_reference(blocker);
        let (subject, object, role) =
            if passive { (attacker, blocker, Group::Recipient) } else { (blocker, attacker, Group::Actor) };
        // "can block only creatures with flying" forbids blocking the others.
        let exception = match object {
            Group::Permanents(qualities) => match &qualities[..] {
                [creature @ Quality::Type(CardType::Creature), Quality::Not(allowed)] => match &**allowed {
                    Quality::AllOf(_) | Quality::AnyOf(_) | Quality::Has(_) | Quality::Is(_) => {
                        Some(Group::Permanents(vec![creature.clone(), (**allowed).clone()]))
                    }
                    _ => None,
                },
                _ => None,
            },
            _ => None,
        };
        let (verb, by) = match (passive, &exception) {
            (true, Some(_)) => ("can't be blocked", "except by"),
            (true, None) => ("can't be blocked", "by"),
            (false, Some(_)) => ("can block", "only"),
            (false, None) => ("can't block", ""),
        };
        let verb = self.ruled(subject, verb);
        if passive && is_any_creature(blocker) {
            return spaced([&verb, time]);
        }
        self.bind(role, subject, self.about(subject).plural);
        spaced([&verb, by, &self.group(exception.as_ref().unwrap_or(object), Determiner::ANY).text, time])
    }

    /// "its activated abilities", "activated abilities of artifacts"
    fn abilities_of(&mut self, source: &Group, kind: &str) -> String {
        if is_anything(source) {
            format!("{kind} abilities")
        } else if is_reference(source) {
            format!("{} {kind} abilities", self.group(source, Determiner::BARE).possessive())
        } else {
            format!("{kind} abilities of {}", self.group(source, Determiner::BARE))
        }
    }

    fn spells(&mut self, spells: &Group, determiner: Determiner) -> String {
        let outer = std::mem::replace(&mut self.casting, true);
        let text = self.group(spells, determiner).text;
        self.casting = outer;
        text
    }

    /// "{1} less to cast for each creature"
    fn price(&mut self, price: &Price, verb: &str) -> String {
        let (mana, amount, direction) = match price {
            Price::More(mana, amount) => (mana, amount, "more"),
            Price::Less(mana, amount) => (mana, amount, "less"),
        };
        match rate(amount) {
            _ if *amount == Amount::ONE => format!("{mana} {direction} to {verb}"),
            Some((1, _)) => format!("{mana} {direction} to {verb} {}", self.quantity_tail(amount)),
            _ if *mana == crate::ManaCost::generic(1) => {
                let (number, definition) = self.lettered(amount);
                format!("{{{number}}} {direction} to {verb}{definition}")
            }
            _ => format!("{mana} {direction} to {verb} {}", self.whole_quantity(amount, "time")),
        }
    }

    fn permission(&mut self, permission: &Permission, time: &str) -> String {
        let Permission { who, cards, lands, spells, free, once_each_turn, any_mana, exile_after } = permission;
        let particular = is_reference(cards);
        let verb = match (lands, spells) {
            (true, true) if !particular => "may play lands and cast",
            (true, _) => "may play",
            (false, _) => "may cast",
        };
        let verb = self.act(who, verb);
        let determiner = if *once_each_turn { Determiner::A } else { Determiner::BARE };
        let noun = if *spells { "spell" } else { "land" };
        let many = self.about(cards).plural && !once_each_turn;
        let (whole, qualities) = match cards {
            Group::Among(whole, qualities) => (&**whole, &qualities[..]),
            _ => (cards, &[][..]),
        };
        let what = match whole {
            Group::Cards(zone, own) => {
                let shared = matches!(zone, Zone::Exile | Zone::Command);
                let all = [own, qualities].concat();
                let (owner, rest) = if shared { (None, all.clone()) } else { super::group::split_owner(&all) };
                format!("{} from {}", self.noun(noun, &rest, determiner), self.zone(*zone, owner, false))
            }
            Group::Top(owner, amount) if **amount == Amount::ONE => {
                format!("{} from the top of {} library", self.noun(noun, qualities, determiner), self.possessive(owner))
            }
            _ if particular && (*lands == *spells || !self.about(cards).plural) && !once_each_turn => {
                let text = self.placed(Place::From, |printer| printer.taken(&cards.clone().into()).text);
                spaced([&text, when(!spells, "as a land")])
            }
            _ => {
                let topic = self.topic.clone();
                let some = self.noun(noun, qualities, determiner);
                self.topic = topic;
                format!("{some} from among {}", self.group(whole, Determiner::BARE))
            }
        };
        let text =
            spaced([when(*once_each_turn, "once each turn,"), &verb, &what, time, when(*free, without_paying(many))]);
        let spent = if many { plural("those spell") } else { it(false).into() };
        let any = format!(", and mana of any type can be spent to cast {spent}");
        followed(&format!("{text}{}", when(*any_mana, &any)), when(*exile_after, EXILE_AFTER))
    }
}
