//! The words for each kind of event, whatever its tense and number.

use super::amount::counter_noun;
use super::group::{Determiner, split_owner};
use super::reference::{Printer, Referent, is_reference};
use super::words::{a, plural, roman, when};
use crate::{Filter, Group, KeywordAction, ManaTypes, Role, Trigger, Zone};

/// An event as a clause: subject, verb, object and the rest.
#[derive(Clone)]
pub(super) struct EventPhrase {
    pub subject: (Group, Role),
    /// In the infinitive. `#` stands where an amount can go: "gain # life".
    pub verb: String,
    pub object: Option<(Group, Role)>,
    pub rest: String,
    /// What has then been done to the event's object.
    pub how: &'static str,
}

impl EventPhrase {
    fn of(subject: &Group, role: Role, verb: impl Into<String>) -> EventPhrase {
        EventPhrase { subject: (subject.clone(), role), verb: verb.into(), object: None, rest: String::new(), how: "" }
    }

    fn to(self, object: Option<&Group>, role: Role) -> EventPhrase {
        EventPhrase { object: object.map(|object| (object.clone(), role)), ..self }
    }

    /// Whether it is a player's doing, so that its object is what there can be several of.
    pub fn is_keyword_action(&self) -> bool {
        self.subject.1 == Role::Player
    }
}

/// Whether it leaves nothing out, so that it need not be said.
pub(super) fn is_anything(group: &Group) -> bool {
    match group {
        Group::Objects(filters) => filters.is_empty(),
        Group::Union(groups) => {
            let any_permanent = groups.contains(&Group::Permanents(Vec::new())) || groups.iter().any(is_anything);
            *group == Group::any_target() || any_permanent && groups.contains(&Group::Players(Vec::new()))
        }
        _ => false,
    }
}

pub(super) fn damage_noun(combat: Option<bool>) -> &'static str {
    match combat {
        None => "damage",
        Some(true) => "combat damage",
        Some(false) => "noncombat damage",
    }
}

pub(super) fn is_any_creature(group: &Group) -> bool {
    *group == Group::creatures() || *group == Group::Permanents(Vec::new()) || is_anything(group)
}

impl Printer<'_> {
    /// The idioms for several events as one: "is dealt damage", "becomes blocked", "you attack".
    pub fn as_one(&mut self, event: &Trigger, at_least: u8, per: Option<Role>) -> Option<EventPhrase> {
        match (event, at_least, per) {
            (Trigger::Damages { source, to, combat }, 1, Some(Role::Other)) if is_anything(source) => {
                Some(EventPhrase::of(to, Role::Other, format!("be dealt # {}", damage_noun(*combat))))
            }
            (Trigger::Does { who, keyword_action: KeywordAction::Roll, .. }, 1, _) => {
                Some(EventPhrase::of(who, Role::Player, "roll one or more dice"))
            }
            (Trigger::Damages { to, .. }, 1, Some(Role::Object)) if is_anything(to) => self.event_phrase(event),
            (Trigger::Blocks { blocker, attacker }, 1, Some(Role::Other)) if is_any_creature(blocker) => {
                Some(EventPhrase::of(attacker, Role::Other, "become blocked"))
            }
            (Trigger::Blocks { blocker, attacker }, 1, Some(Role::Object)) if is_any_creature(attacker) => {
                Some(EventPhrase::of(blocker, Role::Object, "block"))
            }
            (Trigger::Attacks { attacker, whom: Some(whom) }, 1, _)
                if is_any_creature(attacker) && is_reference(whom) =>
            {
                self.know(Group::Event(Role::Object), Referent::object("creature", None).numbered(true));
                Some(EventPhrase::of(whom, Role::Other, "be attacked"))
            }
            (Trigger::Attacks { attacker: Group::Permanents(filters), whom: None }, _, None | Some(Role::Player)) => {
                let (who, rest) = split_owner(filters);
                let (who, attackers) = (who.filter(|who| per.is_some() || is_reference(who))?, Group::Permanents(rest));
                self.know(Group::Event(Role::Object), Referent::object("creature", None).numbered(true));
                match (is_any_creature(&attackers), at_least) {
                    (true, 1) => Some(EventPhrase::of(who, Role::Player, "attack")),
                    (false, 1) => None,
                    _ => Some(EventPhrase::of(who, Role::Player, "attack with").to(Some(&attackers), Role::Object)),
                }
            }
            _ => None,
        }
    }

    /// `None` for the triggers that are made of others.
    pub fn event_phrase(&mut self, trigger: &Trigger) -> Option<EventPhrase> {
        let doing = |what: &Group, verb: &str| EventPhrase::of(what, Role::Object, verb);
        let action = |who: &Group, verb: &str, what: Option<&Group>| {
            EventPhrase::of(who, Role::Player, verb).to(what, Role::Object)
        };
        Some(match trigger {
            Trigger::Begins(step, who) => action(who, &format!("begin {}", a(step.name())), None),
            Trigger::Moves { what, from, to } => self.moving(what, *from, *to),
            Trigger::Attacks { attacker, whom } => doing(attacker, "attack").to(whom.as_ref(), Role::Other),
            Trigger::AttacksAlone(attacker) => doing(attacker, "attack alone"),
            Trigger::Unblocked { attacker, whom } => EventPhrase {
                rest: "and isn't blocked".into(),
                ..doing(attacker, "attack").to(whom.as_ref(), Role::Other)
            },
            Trigger::Blocks { blocker, attacker } if is_reference(attacker) && !is_reference(blocker) => {
                EventPhrase::of(attacker, Role::Other, "become blocked by").to(Some(blocker), Role::Object)
            }
            Trigger::Blocks { blocker, attacker } => doing(blocker, "block").to(Some(attacker), Role::Other),
            Trigger::Damages { source, to, combat } => match damage_noun(*combat) {
                damage if is_anything(to) => doing(source, &format!("deal # {damage}")),
                damage if is_anything(source) && is_reference(to) && self.lookup(&Group::Candidate).is_some() => {
                    EventPhrase::of(to, Role::Other, format!("be dealt # {damage}"))
                }
                damage if *to == Group::Candidate || *to == Group::ControllerOf(Box::new(Group::Candidate)) => {
                    EventPhrase::of(to, Role::Other, format!("be dealt # {damage} by")).to(Some(source), Role::Object)
                }
                damage => doing(source, &format!("deal # {damage} to")).to(Some(to), Role::Other),
            },
            Trigger::Casts { who, spell } => action(who, "cast", Some(spell)),
            Trigger::Activates { who, source } if is_anything(source) => {
                action(who, "activate an ability that isn't a mana ability", None)
            }
            Trigger::Activates { who, source } => action(who, "activate a nonmana ability of", Some(source)),
            Trigger::Uses { who, keyword, source } if keyword == "cycling" => action(who, "cycle", Some(source)),
            Trigger::Uses { who, keyword, source } => {
                action(who, &format!("activate {} ability of", a(keyword)), Some(source))
            }
            Trigger::PlaysLand { who, land } => action(who, "play", Some(land)),
            Trigger::Targeted { what, by } => doing(what, "become the target of").to(Some(by), Role::Other),
            Trigger::Draws(who) => action(who, "draw", Some(&Group::Objects(vec![Filter::Card]))),
            Trigger::Discards { who, card } => action(who, "discard", Some(card)),
            Trigger::Mills { who, card } => action(who, "mill", Some(card)),
            Trigger::Sacrifices { who, what } => {
                EventPhrase { how: "sacrificed", ..action(who, "sacrifice", Some(what)) }
            }
            Trigger::Creates { who, token } => action(who, "create", Some(token)),
            Trigger::GainsLife(who) => action(who, "gain # life", None),
            Trigger::LosesLife(who) => action(who, "lose # life", None),
            Trigger::BecomesTapped(what) => doing(what, "become tapped"),
            Trigger::BecomesUntapped(what) => doing(what, "become untapped"),
            Trigger::GetsCounters { what, kind } => {
                doing(what, &format!("have one or more {} put on it", plural(&counter_noun(*kind))))
            }
            Trigger::LosesCounters { what, kind, last: true } => {
                doing(what, &format!("have the last {} removed from it", counter_noun(*kind)))
            }
            Trigger::LosesCounters { what, kind, last: false } => {
                doing(what, &format!("have one or more {} removed from it", plural(&counter_noun(*kind))))
            }
            Trigger::AddsMana { who, what, mana } => {
                let mana = self.clone().type_choice(mana, "any", "");
                EventPhrase {
                    rest: format!("to add one or more mana of {mana}"),
                    ..action(who, "use an ability of", Some(what))
                }
            }
            Trigger::TapsForMana { who, what, mana } => {
                let mana =
                    if *mana == ManaTypes::all() { "mana".into() } else { super::mana::alternatives(*mana, "or") };
                EventPhrase { rest: format!("for {mana}"), ..action(who, "tap", Some(what)) }
            }
            Trigger::Does { who, keyword_action, what, other } => {
                self.doing(who, *keyword_action, what.as_ref(), other.as_ref())
            }
            Trigger::Chapter(number) => doing(&Group::This, &format!("reach chapter {}", roman(*number))),
            Trigger::Fights(what) => doing(what, "fight"),
            Trigger::CausesTrigger { cause, own } => {
                let mut event = self.event_phrase(cause)?;
                let (verb, more) = event.verb.split_once(' ').unwrap_or((&event.verb, ""));
                let gerund = super::words::spaced([&format!("{}ing", verb.trim_end_matches('e')), more]);
                event.verb = format!("cause a triggered ability {}to trigger by {gerund}", when(*own, "of its own "));
                self.know(Group::Event(Role::Other), Referent::object("ability", None));
                event
            }
            Trigger::FinalChapterTriggers(what) => doing(what, "have its final chapter ability trigger"),
            Trigger::Transforms(what) => doing(what, "transform"),
            Trigger::Designated(what, word) => doing(what, &format!("become {word}")),

            Trigger::Any(_) | Trigger::Together { .. } | Trigger::NthThisTurn(..) | Trigger::Each(_) => return None,
            Trigger::State(_) | Trigger::FirstThisTurn(..) | Trigger::Where(..) => return None,
        })
    }

    fn doing(
        &mut self,
        who: &Group,
        keyword_action: KeywordAction,
        what: Option<&Group>,
        other: Option<&Group>,
    ) -> EventPhrase {
        let anything = Group::Permanents(Vec::new());
        let by_player = |verb: &str| EventPhrase::of(who, Role::Player, verb).to(what, Role::Object);
        let by_object =
            |verb: &str| EventPhrase::of(what.unwrap_or(&anything), Role::Object, verb).to(other, Role::Other);
        let by_anyone = *who == Group::Players(Vec::new());
        match keyword_action {
            KeywordAction::Named(verb) if verb == crate::MANA_ABILITY_RESOLVES => {
                by_object("have a mana ability resolve")
            }
            KeywordAction::Named(verb) if what.is_some() && by_anyone => by_object(&verb),
            KeywordAction::Named(verb) => by_player(&verb),
            KeywordAction::Search => {
                let whose = other.map_or("a".into(), |owner| self.clone().group(owner, Determiner::A).possessive());
                by_player(&format!("search {whose} library"))
            }
            KeywordAction::Shuffle => by_player("shuffle a library"),
            KeywordAction::Scry => by_player("scry"),
            KeywordAction::ScryToBottom => {
                by_player("choose to put one or more cards on the bottom of your library while scrying")
            }
            KeywordAction::Surveil => by_player("surveil"),
            KeywordAction::Flip => by_player("flip one or more coins"),
            KeywordAction::PutOntoStack => by_object("be put onto the stack"),
            KeywordAction::Kick => by_player("kick"),
            KeywordAction::TapToPay(cost) => by_object(&format!("become tapped to pay {} cost", a(&cost))),
            KeywordAction::PayFor(cost) => by_player(&format!("pay the {cost} cost of")),
            KeywordAction::FailToPay(cost) => by_player(&format!("fail to pay the {cost} cost of")),
            KeywordAction::Proliferate => by_player("proliferate"),
            KeywordAction::CommitCrime => by_player("commit a crime"),
            KeywordAction::ChooseModes => by_player("choose one or more modes for a spell or ability"),
            KeywordAction::Expend(mana) => by_player(&format!("expend {mana}")),
            KeywordAction::WinFlip => by_player("win a coin flip"),
            KeywordAction::LoseFlip => by_player("lose a coin flip"),
            KeywordAction::Roll => by_player("roll a die"),
            KeywordAction::RollHighest => by_player("roll a die's highest natural result"),
            KeywordAction::FinishVoting => by_player("finish voting"),
            KeywordAction::DrawCards => by_player("draw one or more cards"),
            KeywordAction::FaceVillainousChoice => by_player("face a villainous choice"),
            KeywordAction::PreventDamage => {
                EventPhrase::of(other.unwrap_or(&anything), Role::Other, "have damage to it prevented")
            }
            KeywordAction::PayLife => by_player("pay # life"),
            KeywordAction::CopySpell => by_player(if what.is_some() { "copy" } else { "copy a spell" }),
            KeywordAction::TurnFaceUp if by_anyone => by_object("be turned face up"),
            KeywordAction::TurnFaceUp => EventPhrase { rest: "face up".into(), ..by_player("turn") },
            KeywordAction::Mutate => by_object("mutate"),
            KeywordAction::PhaseIn => by_object("phase in"),
            KeywordAction::PhaseOut => by_object("phase out"),
            KeywordAction::Exert => by_player("exert"),
            KeywordAction::Attach => by_object(if other.is_some() { "become attached to" } else { "become attached" }),
            KeywordAction::Unattach => {
                by_object(if other.is_some() { "become unattached from" } else { "become unattached" })
            }
            KeywordAction::Unlock(door) if door == self.face.name => {
                EventPhrase::of(who, Role::Player, "unlock this door")
            }
            KeywordAction::Unlock(door) => EventPhrase::of(who, Role::Player, format!("unlock {door}")),
            KeywordAction::FullyUnlock => {
                by_player(if what.is_some() { "fully unlock" } else { "fully unlock a Room" })
            }
            KeywordAction::Venture => by_player("venture into the dungeon"),
            KeywordAction::CompleteDungeon => by_player(if what.is_some() { "complete" } else { "complete a dungeon" }),
            KeywordAction::TakeInitiative => by_player("take the initiative"),
            KeywordAction::BecomeMonarch if let Some(before) = other => {
                EventPhrase::of(before, Role::Player, "stop being the monarch")
            }
            KeywordAction::BecomeMonarch => by_player("become the monarch"),
            KeywordAction::FinishSaga => by_object("have its final chapter ability resolve"),
            KeywordAction::ChangeDaytime => by_player("see day become night or night become day"),
            KeywordAction::Counter if by_anyone => by_object("be countered"),
            KeywordAction::Counter => by_player(if what.is_some() { "counter" } else { "counter a spell" }),
            KeywordAction::Destroy if by_anyone => by_object("be destroyed"),
            KeywordAction::Destroy => by_player("destroy"),
            KeywordAction::LoseGame => by_player("lose the game"),
            KeywordAction::TakeExcessDamage { combat } => {
                by_object(&format!("be dealt # excess {}", damage_noun(Some(combat))))
            }
            KeywordAction::LoseControl => {
                let to = other.map(|who| format!("to {}", self.clone().group(who, Determiner::A)));
                EventPhrase { rest: to.unwrap_or_default(), ..by_player("lose control of") }
            }
            KeywordAction::GainControl => {
                let from = other.map_or("another player".into(), |who| self.clone().group(who, Determiner::A).text);
                EventPhrase { rest: format!("from {from}"), ..by_player("gain control of") }
            }
            KeywordAction::ActivateManaAbility => by_player("activate a mana ability of"),
            KeywordAction::Planeswalk if what.is_none() => by_player("planeswalk"),
            KeywordAction::Planeswalk if self.face.types.is(crate::CardType::Phenomenon) => by_player("encounter"),
            KeywordAction::Planeswalk => by_player("planeswalk to"),
            KeywordAction::PlaneswalkAway => by_player("planeswalk away from"),
            KeywordAction::RollPlanarDie => by_player("roll the planar die"),
            KeywordAction::RollBlank => by_player("roll a blank on the planar die"),
            KeywordAction::RollPlaneswalker => by_player("roll the Planeswalker symbol on the planar die"),
            KeywordAction::Chaos => by_player("make chaos ensue"),
            KeywordAction::RollToVisit => by_player("roll to visit your Attractions"),
            KeywordAction::PutSticker(kind) => {
                let sticker = a(&super::sticker::sticker_noun(kind));
                by_player(&if what.is_some() { format!("put {sticker} on") } else { format!("place {sticker}") })
            }
            KeywordAction::SetInMotion => EventPhrase { rest: "in motion".into(), ..by_player("set") },
        }
    }

    fn moving(&mut self, what: &Group, from: Option<Zone>, to: Option<Zone>) -> EventPhrase {
        if let (Group::Among(one, state), None, Some(Zone::Battlefield)) = (what, from, to)
            && is_reference(one)
            && state[..] == [Filter::Tapped.negated()]
        {
            return EventPhrase::of(one, Role::Object, "enter untapped");
        }
        let (what, verb) = self.movement(what, from, to);
        EventPhrase { how: when(verb == "die", "died"), ..EventPhrase::of(&what, Role::Object, verb) }
    }

    /// What moves, less what the verb says of it, and the verb: "die", "be put into your graveyard from anywhere".
    pub fn movement(&mut self, what: &Group, from: Option<Zone>, to: Option<Zone>) -> (Group, String) {
        let private = |zone: Option<Zone>| matches!(zone, Some(Zone::Graveyard | Zone::Hand | Zone::Library));
        let (owner, subject) = match what {
            Group::Cards(_, filters) | Group::Objects(filters) if private(from) || private(to) => {
                let owned = filters.iter().any(|filter| matches!(filter, Filter::OwnedBy(_)));
                let (owner, mut rest) = if owned { split_owner(filters) } else { (None, filters.clone()) };
                rest.extend(matches!(what, Group::Cards(..)).then_some(Filter::Card));
                (owner, Group::Objects(rest))
            }
            Group::Among(one, filters) if is_reference(one) && private(to) => match &filters[..] {
                [Filter::OwnedBy(owner)] => (Some(owner), (**one).clone()),
                _ => (None, what.clone()),
            },
            _ => (None, what.clone()),
        };
        let noun = self.about(what).noun;
        let is_mortal =
            |noun: &str| !matches!(noun, "artifact" | "enchantment" | "land" | "permanent" | "Aura" | "Equipment");
        let mortal = match what {
            Group::Union(groups) => groups.iter().all(|group| is_mortal(&self.about(group).noun)),
            _ => is_mortal(&noun),
        };
        let mut zone = |zone: Zone| self.zone(zone, owner, false);
        let verb = match (from, to) {
            (None, Some(Zone::Battlefield)) => "enter".into(),
            (Some(from), Some(Zone::Battlefield)) => format!("enter from {}", zone(from)),
            (Some(Zone::Battlefield), Some(Zone::Graveyard)) if mortal && owner.is_none() => "die".into(),
            (Some(from), None) => format!("leave {}", zone(from)),
            (Some(from), Some(to)) => format!("be put into {} from {}", zone(to), zone(from)),
            (None, Some(to)) => format!("be put into {} from anywhere", zone(to)),
            (None, None) => "change zones".into(),
        };
        (subject, verb)
    }
}
