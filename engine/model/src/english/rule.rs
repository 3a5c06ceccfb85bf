//! Effects on the rules.

use super::amount::rate;
use super::effect::period;
use super::event_phrase::{is_any_creature, is_anything};
use super::group::Determiner;
use super::reference::{Printer, Referent, is_reference};
use super::words::{followed, its, list, number, plural, plural_if, spaced, when};
use crate::{Amount, CardType, Condition, CostModifier, Filter, Group, ManaType, ManaTypes, Rule, Trigger};

impl Printer<'_> {
    /// `time` is "this turn", or empty.
    pub fn rule(&mut self, rule: &Rule, time: &str) -> String {
        let each_combat = if time.is_empty() { "each combat" } else { time };
        let text = match rule {
            Rule::CantAttack { attacker, whom } => {
                if let Some(allowed) = whom.as_ref().and_then(defender_condition) {
                    let verb = self.ruled(attacker, "can't attack");
                    self.know(
                        Group::Candidate,
                        Referent { same_as: Some(Group::DefendingPlayer), ..Referent::player() },
                    );
                    return spaced([&verb, time, "unless", &self.condition(allowed)]);
                }
                spaced([&self.ruled(attacker, "can't attack"), &self.whom(whom, Determiner::ANY)])
            }
            Rule::MustAttack { attacker, whom } => {
                let (verb, whom) = (self.ruled(attacker, "attack"), self.whom(whom, Determiner::A));
                let whom = whom.replace("another player", "a player other than you");
                return spaced([&verb, &whom, if whom.is_empty() { each_combat } else { time }, "if able"]);
            }
            Rule::AttackCosts { attacker, whom, mana } => {
                let (verb, whom) = (self.ruled(attacker, "can't attack"), self.group(whom, Determiner::ANY));
                let (many, (mana, definition)) = (self.about(attacker).plural, self.lettered(mana));
                let each = when(many, "for each of those creatures");
                spaced([&verb, &whom.text, "unless", its(many), &format!("controller pays {{{mana}}}"), each])
                    + &definition
            }
            Rule::AttacksDespiteDefender(attacker) => {
                let they = if self.about(attacker).plural { "they" } else { "it" };
                return spaced([&self.ruled(attacker, "can attack"), time, "as though", they, "didn't have defender"]);
            }
            Rule::KeywordDoesntTrigger(what, keyword) => {
                format!("{keyword} abilities of {} don't trigger", self.group(what, Determiner::BARE))
            }
            Rule::Goaded(what) => self.ruled(what, "be goaded"),
            Rule::NoLongerGoaded(what) => self.ruled(what, "be no longer goaded"),
            Rule::CantAttackAlone(attacker) => self.ruled(attacker, "can't attack alone"),
            Rule::CantBlockAlone(blocker) => self.ruled(blocker, "can't block alone"),
            Rule::AttackersAtMost(most) => {
                format!("no more than {} can attack each combat", counted(*most, "creature"))
            }
            Rule::BlockersAtMost(most) => format!("no more than {} can block each combat", counted(*most, "creature")),
            Rule::BlockCosts { blocker, mana } => {
                let (verb, many) = (self.ruled(blocker, "can't block"), self.about(blocker).plural);
                let each = when(many, "for each of those creatures");
                spaced([&verb, "unless", its(many), "controller pays", &self.generic_mana(mana), each])
            }
            Rule::BlocksMore(blocker, u8::MAX) => self.ruled(blocker, "can block any number of creatures"),
            Rule::BlocksMore(blocker, more) => {
                let more = self.quantity(&Amount::Is((*more).into()), "additional creature");
                return spaced([&self.ruled(blocker, "can block"), &more, each_combat]);
            }
            Rule::MayDamageAsUnblocked(what) => {
                format!(
                    "you may have {} assign its combat damage as though it weren't blocked",
                    self.group(what, Determiner::EACH)
                )
            }
            Rule::AssignsNoCombatDamage(what) => self.ruled(what, "assign no combat damage"),
            Rule::LethalByPower(what) => {
                format!(
                    "lethal damage dealt to {} is determined by their power rather than their toughness",
                    self.group(what, Determiner::BARE)
                )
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
            Rule::UntapsWithOthers(what) => format!("untap {} during each other player's untap step", self.all(what)),
            Rule::UntapsWithEveryone(what) => self.ruled(what, "untap during each player's untap step"),
            Rule::RevealsDraws(who) => self.ruled(who, "reveal each card they draw"),
            Rule::TurnsUpInstead(what) => self
                .ruled(what, "turn face up first if it would assign or deal damage, be dealt damage, or become tapped"),
            Rule::UntapsAtMost { who, what, most } => {
                let (verb, word) = (self.ruled(who, "can't untap more than"), number(*most));
                let what = self.group(what, Determiner::counting(&word, *most != 1));
                format!("{verb} {what} during {} untap steps", if *who == Group::You { "your" } else { "their" })
            }
            Rule::CantBeSacrificed(what) => self.ruled(what, "can't be sacrificed"),
            Rule::CantPhaseOut(what) => self.ruled(what, "can't phase out"),
            Rule::CantEnter(what) => self.ruled(what, "can't enter the battlefield"),
            Rule::CantGetCounters(what, kind) => {
                let (counters, holder) = (plural(&super::amount::counter_noun(*kind)), self.about(what));
                match holder.player {
                    true => self.ruled(what, &format!("can't get {counters}")),
                    false => {
                        self.ruled(what, &format!("can't have {counters} put on {}", super::words::it(holder.plural)))
                    }
                }
            }
            Rule::CantBeTargeted { what, by } => {
                let verb = self.ruled(what, "can't be the target of");
                spaced([&verb, &self.group(by, Determiner::ANY).text.replace("sources", "spells or abilities")])
            }
            Rule::IgnoresHexproof { who, what } => {
                let verb = self.ruled(what, "can be the targets of spells and abilities");
                spaced([
                    &verb,
                    &self.group(who, Determiner::BARE).does("control"),
                    "as though they didn't have hexproof",
                ])
            }
            Rule::IgnoresShroud { who, what } => {
                let verb = self.ruled(what, "can be the target of spells and abilities controlled by");
                spaced([&verb, &self.group(who, Determiner::BARE).text, "as though it didn't have shroud"])
            }
            Rule::TaxInLife(spell) => format!(
                "rather than pay {{2}} for each previous time you've cast {} from the command zone this game, pay 2 \
                 life that many times",
                self.all(spell)
            ),
            Rule::AsYouCascade(effect) => {
                self.know(Group::Event(crate::Role::Object), Referent::object("card", None).numbered(true));
                format!("as you cascade, {}", self.effect(effect))
            }
            Rule::WinsFirstFlips(who) => {
                let (flips, wins) = (self.all(who).does("flip"), self.all(who).does("win"));
                format!(
                    "the first time {flips} one or more coins each turn, those coins come up heads and {wins} those flips"
                )
            }
            Rule::AdjustsRolls(offer) if let crate::Effect::OnceEachTurn(each) = &**offer => {
                let text = format!("after you roll a die, {}", self.effect(each));
                followed(
                    &followed(&text, "if you do, increase or decrease the result by 1"),
                    "do this only once each turn",
                )
            }
            Rule::AdjustsRolls(offer) => followed(
                &format!("after you roll a die, {}", self.effect(offer)),
                "if you do, increase or decrease the result by 1",
            ),
            Rule::UntapsOneType(who, types) => {
                let types = list(types.iter().map(|it| it.name().to_lowercase()), "or");
                followed(
                    &self.subject(who, Determiner::EACH, &format!("choose {types} during their untap step")),
                    "that player can untap only permanents of the chosen type this step",
                )
            }
            Rule::IgnoresLegendRule(what) => {
                format!("the \"legend rule\" doesn't apply to {}", self.group(what, Determiner::BARE))
            }
            Rule::ActivatesAsThoughHasty(what) => {
                format!("you may activate abilities of {} as though they had haste", self.group(what, Determiner::BARE))
            }
            Rule::TriggersAgain { source, cause } => {
                let cause = cause.as_ref().map(|cause| self.cause(cause));
                let ability = format!("a triggered ability of {}", self.group(source, Determiner::A));
                match cause {
                    Some(cause) => {
                        let verbs = [(" enters", " entering"), (" dies", " dying"), (" attacks", " attacking")];
                        let gerund =
                            verbs.iter().find_map(|(verb, ing)| Some(format!("{}{ing}", cause.strip_suffix(verb)?)));
                        let cause = gerund.unwrap_or_else(|| format!("{cause} and that"));
                        format!("if {cause} causes {ability} to trigger, that ability triggers an additional time")
                    }
                    None => format!("if {ability} triggers, that ability triggers an additional time"),
                }
            }
            Rule::DoesntTrigger { source, cause } => {
                format!(
                    "if {}, that doesn't cause {} to trigger",
                    self.cause(cause),
                    self.abilities_of(source, "triggered")
                )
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
            Rule::CantCast { who: Group::Among(who, filters), spells } if has_cast(filters) == Some(spells) => {
                let verb = self.ruled(who, "can't cast more than");
                format!("{verb} {} each turn", self.spells(spells, Determiner::counting("one", false)))
            }
            Rule::CantCast { who: Group::Players(filters), spells } if has_cast(filters) == Some(spells) => {
                let spell = self.spells(spells, Determiner::counting("one", false));
                format!("each player can't cast more than {spell} each turn")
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
            Rule::OtherCost(permission) => return self.other_cost(permission, time),
            Rule::CastsOnlyAsSorcery(who) => self.ruled(who, "can cast spells only any time they could cast a sorcery"),
            Rule::CantPlayLands { who, lands } if is_anything(lands) => self.ruled(who, "can't play lands"),
            Rule::CantPlayLands { who, lands } => {
                spaced([&self.ruled(who, "can't play"), &self.group(lands, Determiner::ANY).text])
            }
            Rule::ActivatesAsInstant { who, source, keyword } => {
                let (verb, abilities) = (self.ruled(who, "may activate"), self.abilities_of(source, keyword.name()));
                spaced([&verb, &abilities, "any time you could cast an instant"])
            }
            Rule::SpellsGet(spells, changes) => {
                let outer = std::mem::replace(&mut self.casting, true);
                let clauses = self.modify(spells, changes, false);
                self.casting = outer;
                list(clauses, "and")
            }
            Rule::AttackCostsSymbols { attacker, whom, mana } => {
                let (verb, whom) = (self.ruled(attacker, "can't attack"), self.group(whom, Determiner::ANY));
                format!("{verb} {whom} unless their controller pays {mana} for each of those creatures")
            }
            Rule::ProducesInstead { what, at_least, mana, just_one } => {
                let least = if *at_least > 1 { format!("{} or more", number(*at_least)) } else { String::new() };
                let tapped = spaced(["if", &self.group(what, Determiner::A).text, "is tapped for", &least, "mana"]);
                let mana = self.type_choice(mana, "any one", "");
                let mana = if mana.starts_with('{') { mana } else { format!("mana of {mana}") };
                format!("{tapped}, it produces {mana} instead of any other type{}", when(*just_one, " and amount"))
            }
            Rule::LosesLifeWithMana(who) => {
                format!(
                    "{} losing unspent mana causes that player to lose that much life",
                    self.group(who, Determiner::A)
                )
            }
            Rule::Activating(which, change) => return self.activating(which, change, time),
            Rule::SpendsAs(who, mana) => self.ruled(who, &format!("may {}", super::activation::spending(*mana))),
            Rule::CantPayLife(who) => self.ruled(who, "can't pay life to cast spells or activate abilities"),
            Rule::CantPayWith { who, sacrificed } => {
                let (verb, what) = (self.ruled(who, "can't sacrifice"), self.group(sacrificed, Determiner::ANY));
                format!("{verb} {what} to cast spells or activate abilities")
            }
            Rule::PowerFor(what, keyword, Amount::Sum(_)) if *keyword == "station" => {
                self.subject(what, Determiner::EACH, "station permanents using its toughness rather than its power")
            }
            Rule::PowerFor(what, keyword, more) => {
                let verb = self.ruled(what, if *keyword == "crew" { "can crew Vehicles" } else { "can saddle Mounts" });
                format!("{verb} as though its power were {} greater", self.amount(more))
            }
            Rule::SpendsAsAny { who, spells } | Rule::SpendsAsAnyColor { who, spells } => {
                let any = if matches!(rule, Rule::SpendsAsAny { .. }) { "type" } else { "color" };
                let verb = self.ruled(who, &format!("may spend mana as though it were mana of any {any}"));
                let spells = spells.as_ref().map(|spells| format!("to cast {}", self.spells(spells, Determiner::BARE)));
                spaced([&verb, &spells.unwrap_or_default()])
            }
            Rule::PaysLifeFor(who, color) => {
                let offer = self.ruled(who, "may pay 2 life rather than pay that mana");
                format!("for each {} in a cost, {offer}", ManaType::from(*color))
            }
            Rule::KeepsMana(who, types) => {
                let colors = types.iter().map(|mana| mana.color().map_or("colorless", |color| color.name()));
                let which = if *types == ManaTypes::all() { String::new() } else { list(colors, "or") };
                spaced([&self.ruled(who, "don't lose unspent"), &which, "mana as steps and phases end"])
            }
            Rule::ManaTimes(what, factor) => {
                let (what, factor) = (self.group(what, Determiner::A), super::words::times(*factor));
                format!("if {what} is tapped for mana, it produces {factor} as much of that mana instead")
            }
            Rule::SpellsCost(spells, cost_modifier) => {
                let many = self.about(spells).plural;
                let spells = self.spells(spells, Determiner::BARE);
                return spaced([
                    &spells,
                    time,
                    if many { "cost" } else { "costs" },
                    &self.cost_modifier(cost_modifier, "cast"),
                ]);
            }
            Rule::AbilitiesCost { who, source, keyword, cost_modifier } => {
                let abilities = self.abilities_of(source, keyword.map_or("activated", |kind| kind.name()));
                let everyone = *who == Group::Players(Vec::new());
                let who = if everyone { String::new() } else { self.group(who, Determiner::BARE).does("activate") };
                return spaced([&abilities, &who, time, "cost", &self.cost_modifier(cost_modifier, "activate")]);
            }
            Rule::ExtraLands(who, amount) => {
                let verb = self.act(who, "may play");
                let lands = match amount {
                    Amount::Is(most) if *most == i32::from(u16::MAX) => "any number of lands".into(),
                    _ => self.whole_quantity(amount, "additional land"),
                };
                let turns = format!("on each of {} turns", self.possessive(&Group::Actor));
                return spaced([&verb, &lands, if time.is_empty() { &turns } else { time }]);
            }
            Rule::NoMaximumHandSize(who) => self.ruled(who, "have no maximum hand size"),
            Rule::PlayerHas(who, keyword) => self.ruled(who, &format!("have {}", keyword.name())),
            Rule::CantGainLife(who) => self.ruled(who, "can't gain life"),
            Rule::HandSizeChange(who, amount) => {
                let (whose, (down, size)) = (self.possessive(who), super::change::split_sign(amount));
                let size = if let Amount::Is(n) = size { number(n) } else { self.amount(&size) };
                format!("{whose} maximum hand size is {} by {size}", if down { "reduced" } else { "increased" })
            }
            Rule::HandSize(who, Amount::Is(size)) => {
                format!("{} maximum hand size is {}", self.possessive(who), number(*size))
            }
            Rule::HandSize(who, size) => {
                format!("{} maximum hand size is equal to {}", self.possessive(who), self.amount(size))
            }
            Rule::PlayerProtection(who, filters) => {
                spaced([&self.ruled(who, "have protection from"), &self.sources(filters)])
            }
            Rule::CantLoseLife(who) => self.ruled(who, "can't lose life"),
            Rule::DrawsAtMost(who, 0) => self.ruled(who, "can't draw cards"),
            Rule::DrawsAtMost(who, most) => {
                self.ruled(who, &format!("can't draw more than {} each turn", counted(*most, "card")))
            }
            Rule::CantSearch(who) => self.ruled(who, "can't search libraries"),
            Rule::Unpreventable(source) => {
                format!("damage that would be dealt by {} can't be prevented", self.group(source, Determiner::BARE))
            }
            Rule::UnpreventableTo { source, to, combat } => {
                let mut party = |word: &str, group: &Group| match super::event_phrase::is_anything(group) {
                    true => String::new(),
                    false => format!("{word} {}", self.group(group, Determiner::BARE)),
                };
                let parties = spaced([&party("to", to), &party("by", source)]);
                let dealt = if parties.is_empty() { "" } else { "that would be dealt" };
                spaced([super::event_phrase::damage_noun(*combat), dealt, &parties, "can't be prevented"])
            }
            Rule::WinsWhenOut { who, others } => {
                format!("{} if {}", self.ruled(who, "win the game"), self.all(others).does("be eliminated"))
            }
            Rule::DamageLeavesLoyalty(what) => format!(
                "if damage dealt to {} would result in all loyalty counters on it being removed, instead all but one \
                 of those counters are removed",
                self.group(what, Determiner::A)
            ),
            Rule::DamageCantBeRedirected { source, to } => {
                let mut party = |word: &str, group: &Group| match super::event_phrase::is_anything(group) {
                    true => String::new(),
                    false => format!("{word} {}", self.group(group, Determiner::BARE)),
                };
                let parties = spaced([&party("to", to), &party("by", source)]);
                spaced([
                    "damage that would be dealt",
                    &parties,
                    "can't be dealt instead to another permanent or player",
                ])
            }
            Rule::DamageLeavesLife(who, least) => {
                let (whose, least) = (self.possessive(who), self.amount(least));
                format!(
                    "damage that would reduce {whose} life total to less than {least} reduces it to {least} instead"
                )
            }
            Rule::UnspentManaBecomes(who, mana) => {
                let (who, mana) = (self.group(who, Determiner::A), mana.color().map_or("colorless", |it| it.name()));
                format!("if {} would lose unspent mana, that mana becomes {mana} instead", who.as_subject())
            }
            Rule::ControlsPlayer(who) => format!("you control {}", self.all(who)),
            Rule::ChoosesVotes(who) => format!("you choose how {}", self.ruled(who, "vote")),
            Rule::AttackCostsLife { attacker, whom, life } => {
                let (verb, whom) = (self.ruled(attacker, "can't attack"), self.group(whom, Determiner::ANY));
                let life = self.amount(life);
                format!("{verb} {whom} unless their controller pays {life} life for each of those creatures")
            }
            Rule::ExtraVote(who, true) => format!("while voting, {}", self.ruled(who, "may vote an additional time")),
            Rule::ExtraVote(who, false) => format!("while voting, {}", self.ruled(who, "get an additional vote")),
            Rule::Sees { who, cards } => {
                spaced([&self.act(who, "may look at"), &self.taken(&cards.clone().into()).text])
            }
            Rule::CantLose(who) => self.ruled(who, "can't lose the game"),
            Rule::CantWin(who) => self.ruled(who, "can't win the game"),
            Rule::Combat(rule) => return self.combat_rule(rule, time),
            Rule::Cant(what, forbidden) => self.forbidden(what, forbidden),
            Rule::DamagedAsThough(whom, keyword) => {
                let to = if *whom == Group::You { "to you".into() } else { format!("to {}", self.all(whom)) };
                format!("all damage is dealt {to} as though its source had {}", keyword.name())
            }
            Rule::KeepsCounters(what) => format!(
                "counters remain on {} as it moves to any zone other than a player's hand or library",
                self.all(what)
            ),
            Rule::ProtectionSpares { attached, .. } => {
                format!("this effect doesn't remove {}", self.group(attached, Determiner::BARE))
            }
            Rule::RevealsFirstDraw { who, optional } => {
                let verb = self.ruled(who, if *optional { "may reveal" } else { "reveal" });
                format!("{verb} the first card {} draw each turn", if *who == Group::You { "you" } else { "they" })
            }
            Rule::ExilesFound(who, then) => {
                let text = self.ruled(who, "exile each card they find while searching their library");
                self.know(Group::Event(crate::Role::Object), Referent::object("card", None).numbered(true));
                followed(&text, &self.effect(then))
            }
            Rule::DrawsFromBottom(who) => {
                let whose = if *who == Group::You { "your" } else { "their" };
                self.ruled(who, &format!("draw cards from the bottom of {whose} library rather than the top"))
            }
            Rule::GainsFromRadiation(who) => self.ruled(who, "gain life rather than lose life from radiation"),
            Rule::AdaptsAgain(what) => self.ruled(what, "adapt as though it had no +1/+1 counters on it"),
            Rule::NotesExiledManaValues => "note the mana value of each card as it's put into exile".into(),
            Rule::MoreDevotion(more) => {
                format!("your devotion to each color and each combination of colors is increased by {}", number(*more))
            }
            Rule::CountsAsNamed(what, name) => {
                format!("effects from spells named {name} count {} as a card named {name}", self.all(what))
            }
            Rule::DamageCantBePrevented => "damage can't be prevented".into(),
            Rule::SkipStep(who, step) => {
                spaced([&self.act(who, "skip"), &self.possessive(&Group::Actor), period(*step)])
            }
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

    /// An event as a clause: "a creature enters".
    fn cause(&mut self, cause: &Trigger) -> String {
        let told = self.trigger(cause, false);
        told.split_once(' ').map_or(told.clone(), |(_, event)| event.into())
    }

    fn whom(&mut self, whom: &Option<Group>, determiner: Determiner) -> String {
        whom.as_ref().map(|whom| self.group(whom, determiner).text).unwrap_or_default()
    }

    fn cant_block(&mut self, blocker: &Group, attacker: &Group, time: &str) -> String {
        if is_any_creature(attacker) {
            return spaced([&self.ruled(blocker, "can't block"), time]);
        }
        let passive =
            is_any_creature(blocker) || !is_reference(blocker) && (is_reference(attacker) || is_negative(blocker));
        let (subject, object, role) =
            if passive { (attacker, blocker, Group::Recipient) } else { (blocker, attacker, Group::Actor) };
        // "can block only creatures with flying" forbids blocking the others.
        let exception = match object {
            Group::Permanents(filters) => match &filters[..] {
                [creature @ Filter::Type(CardType::Creature), Filter::Not(allowed)] => match &**allowed {
                    Filter::Is(allowed) => Some(allowed.clone()),
                    Filter::AllOf(_) | Filter::AnyOf(_) | Filter::Has(_) => {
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
        let others = self.group(exception.as_ref().unwrap_or(object), Determiner::ANY).text;
        if by == "except by" { spaced([&verb, time, by, &others]) } else { spaced([&verb, by, &others, time]) }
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

    pub fn spells(&mut self, spells: &Group, determiner: Determiner) -> String {
        let outer = std::mem::replace(&mut self.casting, true);
        let text = self.group(spells, determiner).text;
        self.casting = outer;
        text
    }

    /// "{1} less to cast for each creature"
    pub fn cost_modifier(&mut self, cost_modifier: &CostModifier, verb: &str) -> String {
        let (mana, amount, direction) = match cost_modifier {
            CostModifier::More(mana, amount) => (mana, amount, "more"),
            CostModifier::Less(mana, amount) => (mana, amount, "less"),
            CostModifier::LessToOne(mana, amount) => {
                let text = self.cost_modifier(&CostModifier::Less(mana.clone(), amount.clone()), verb);
                return followed(&text, "this effect can't reduce the mana in that cost to less than one mana");
            }
            CostModifier::LessColored(mana, amount) => {
                let text = self.cost_modifier(&CostModifier::Less(mana.clone(), amount.clone()), verb);
                return followed(&text, "this effect reduces only the amount of colored mana you pay");
            }
            CostModifier::Extra(cost) => {
                let cost = self.payment(cost, "and", str::to_owned);
                return format!("an additional {} to {verb}", cost.trim_start_matches("pay "));
            }
            CostModifier::AtLeast(least) => return format!("at least {} mana to {verb}", number(*least)),
        };
        if let Amount::If(condition, then, otherwise) = amount
            && (&**then, &**otherwise) == (&Amount::ONE, &Amount::Is(0))
        {
            return format!("{mana} {direction} to {verb} {}", self.provided("if", condition));
        }
        let beyond_first = Amount::Sum(vec![Amount::of(crate::Value::Targets, Group::This), Amount::Is(-1)]);
        if *amount == Amount::Max(vec![Amount::Is(0), beyond_first]) {
            return format!("{mana} {direction} to {verb} for each target beyond the first");
        }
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
}

/// "one creature", "two creatures"
fn counted(count: u8, noun: &str) -> String {
    format!("{} {}", number(count), plural_if(count != 1, noun))
}

/// What a defending player must meet to be outside a group of players and their permanents.
fn defender_condition(whom: &Group) -> Option<&Condition> {
    let Group::Union(parts) = whom else { return None };
    let [players @ Group::Players(filters), Group::Permanents(theirs)] = &parts[..] else { return None };
    let [Filter::Where(condition)] = &filters[..] else { return None };
    let Condition::Not(allowed) = &**condition else { return None };
    matches!(&theirs[..], [Filter::AnyOf(any)] if any.contains(&Filter::ProtectedBy(players.clone())))
        .then_some(allowed)
}

/// "creatures that aren't Slivers"
fn is_negative(group: &Group) -> bool {
    matches!(group, Group::Permanents(filters) if matches!(filters[..], [_, Filter::Not(_)]))
}

/// The spells of "players who have cast one of these spells this turn".
fn has_cast(filters: &[Filter]) -> Option<&Group> {
    let [Filter::Where(condition)] = filters else { return None };
    let Condition::HappenedThisTurn(event) = &**condition else { return None };
    if let Trigger::Casts { who: Group::Candidate, spell } = &**event { Some(spell) } else { None }
}
