//! Instructions, one at a time. Each is a clause in lower case, or several sentences that lack only the last stop.

use super::amount::counter_noun;
use super::flow::Voice;
use super::group::Determiner;
use super::reference::{Printer, Referent};
use super::words::{Phrase, followed, it, its, list, plural, spaced, when};
use crate::{Amount, Destination, Effect, Group, NamedChoice, Resource, Selection, Step, Value, VoteOptions};

impl Printer<'_> {
    pub fn effect(&mut self, effect: &Effect) -> String {
        let Some(players) = self.players_targeted_for(effect) else { return self.scoped_instruction(effect) };
        self.scoped(&Group::Member, |printer| {
            let each = printer.group(&players, Determiner::EACH);
            printer.know(Group::Member, Referent::player());
            format!("for {each}, {}", printer.scoped_instruction(effect))
        })
    }

    /// The players for each of whom this instruction names a new target.
    fn players_targeted_for(&self, effect: &Effect) -> Option<Group> {
        let is_instruction = effect.parts().is_empty() && !matches!(effect, Effect::Bind(_));
        self.targets.iter().zip(0..u8::MAX).find_map(|(target, slot)| {
            let Some(crate::ChoiceRestriction::OnePer { each: crate::Characteristic::Player, .. }) =
                target.choice.together
            else {
                return None;
            };
            let (Group::Permanents(filters) | Group::Cards(_, filters)) = &target.choice.from else { return None };
            let is_named =
                is_instruction && self.is_new_target(&Group::Target(slot)) && effect.mentions(&Group::Target(slot));
            is_named.then(|| super::group::split_owner(filters).0.cloned().unwrap_or(Group::Players(Vec::new())))
        })
    }

    fn scoped_instruction(&mut self, effect: &Effect) -> String {
        let told = |printer: &mut Self| printer.template(effect).unwrap_or_else(|| printer.instruction(effect));
        self.scoped(&Group::Actor, |printer| printer.scoped(&Group::Recipient, told))
    }

    fn instruction(&mut self, effect: &Effect) -> String {
        match effect {
            Effect::Sequence(_) => self.sequence(effect),
            Effect::If { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            Effect::May { who, effect } => self.may(who, effect),
            Effect::Pay { who, cost } => spaced([&self.act(who, "may"), &self.payment(cost, "and", str::to_owned)]),
            Effect::IfDone { attempt, then, otherwise } => self.if_done(attempt, then, otherwise),
            Effect::OneOf { who, options } | Effect::VillainousChoice { who, options } => self.one_of(who, options),
            Effect::ForEach(group, effect) => self.for_each(group, effect),
            Effect::InTurn { who, order, effect } => self.in_turn(who, *order, effect),
            Effect::ReflexiveModal(modal) => {
                let modes = self.inner(|printer| printer.body(&crate::Body::Modal(modal.clone())));
                format!("when you do, {}", modes.trim_end_matches('.'))
            }
            Effect::PayTimes { who, cost, most } => {
                let often = most.map_or("any number of".into(), |most| format!("up to {}", super::words::number(most)));
                spaced([&self.act(who, "may"), &self.payment(cost, "and", str::to_owned), &often, "times"])
            }
            Effect::RevealChoices => {
                let chosen_player = self.face.mentions(&Group::ChosenPlayer);
                self.order(if chosen_player { "reveal the player you chose" } else { "reveal what was chosen" })
            }
            Effect::ShufflePile(_) => self.order("shuffle that pile"),
            Effect::ChooseSecretly { who, choice } => {
                let choose = self.instruction(&Effect::Choose { who: who.clone(), choice: choice.clone() });
                followed(&choose.replacen("choose", "secretly choose", 1), "then those choices are revealed")
            }
            Effect::Divide { who, total, among, effect } if let Effect::PutCounters { kind, .. } = &**effect => {
                let (verb, counters) =
                    (self.act(who, "distribute"), self.whole_quantity(total, &counter_noun(Some(*kind))));
                format!("{verb} {counters} among any number of {}", self.group(among, Determiner::BARE))
            }
            Effect::Divide { who, total, among, effect } => {
                let (lead, total) = (self.act(who, "divide"), self.amount(total));
                let text = format!("{lead} {total} among any number of {}", self.group(among, Determiner::BARE));
                self.voice = Voice::Fresh;
                followed(&text, &self.effect(effect))
            }
            Effect::ForEachKindOfCounter(on, effect) => {
                let holders = self.group(on, Determiner::BARE);
                format!("for each kind of counter on {holders}, {}", self.tightly(effect))
            }
            Effect::RemoveChosenCounter(from) => self.command("remove a counter of that kind from", from),
            Effect::RemoveCountersUpTo { kind, most, from } => {
                let (verb, counters) = (self.order("remove up to"), self.whole_quantity(most, &counter_noun(*kind)));
                format!("{verb} {counters} from among {}", self.all(from))
            }
            Effect::MoveNewKinds { from, to } => {
                let (verb, to) = (self.order("move a counter of each kind not on"), self.all(to));
                format!("{verb} {to} from {} onto {to}", self.all(from))
            }
            Effect::ReturnAsYouUntap(what) => {
                let text = self.command("return", what);
                format!("during your next untap step, as you untap your permanents, {text} to its owner's hand")
            }
            Effect::Bid { who, opening } => {
                let (bid, opening) =
                    (self.optional(who, "bid life"), opening.map_or("any number".into(), |it| it.to_string()));
                let rest = "In turn order, each player may top the high bid. The bidding ends if the high bid stands";
                format!("{bid}. You start the bidding with a bid of {opening}. {rest}")
            }
            Effect::ReorderGraveyard(true) => self.order("reorder your graveyard at random"),
            Effect::ReorderGraveyard(false) => self.order("reorder your graveyard as you choose"),
            Effect::PutSameKinds(on) => {
                spaced([&self.order("put one of each of those kinds of counters on"), &self.all(on).text])
            }
            Effect::PutSameCounters(on) => {
                spaced([&self.order("put the same number and kind of counters on"), &self.all(on).text])
            }
            Effect::PutChosenCounter(on) => spaced([&self.order("put a counter of that kind on"), &self.all(on).text]),
            Effect::Reselect { attacker, players_only } => {
                let lead = self.order(if *players_only {
                    "reselect which player"
                } else {
                    "reselect which player or permanent"
                });
                format!("{lead} {} is attacking", self.all(attacker))
            }
            Effect::LockOrUnlockDoor(rooms) => {
                spaced([&self.order("lock or unlock a door of"), &self.group(rooms, Determiner::A).text])
            }
            Effect::JoinAttack(creatures, whom) => spaced([
                &self.subject(creatures, Determiner::BARE, "be attacking"),
                &self.group(whom, Determiner::A).text,
            ]),
            Effect::UnlockDoor(rooms) => {
                spaced([&self.order("unlock a locked door of"), &self.group(rooms, Determiner::A).text])
            }
            Effect::Name { who, naming: NamedChoice::Secret(naming) } => {
                let lead = self.act(who, "choose");
                let verb = lead.rfind("choose").unwrap_or(0);
                format!("{}secretly {} {}", &lead[..verb], &lead[verb..], self.naming(naming))
            }
            Effect::Repeat(amount, effect) => self.repeat(amount, effect),
            Effect::WithX(amount, effect) => self.with_x(amount, effect),
            Effect::Remember(variable, effect) => self.remember(*variable, effect),
            Effect::Bind(_) => String::new(),
            Effect::Keyword(words, expansion) => self.keyword_action(words, expansion),
            Effect::Delayed { ability, repeats, duration } => self.delayed(ability, *repeats, duration),
            Effect::Reflexive(clause) => format!("when you do, {}", self.inner(|printer| printer.clause(clause))),
            Effect::FlipCoin { win, lose } => {
                let text = followed(&self.order("flip a coin"), &self.branch("if you win the flip", win));
                followed(&text, &self.branch("if you lose the flip", lose))
            }
            Effect::RollDice(amount, sides) => {
                let dice = self.whole_quantity(amount, &format!("d{sides}"));
                self.order(&format!("roll {dice}"))
            }
            Effect::RepeatWhileDone(effect) => self.rounds(effect),
            Effect::OnceEachTurn(effect) => followed(&self.effect(effect), "do this only once each turn"),
            Effect::Simultaneous(parts) if let [first @ Effect::Untap(_), second @ Effect::Tap(_)] = &parts[..] => {
                format!("simultaneously {} and {}", self.effect(first), self.effect(second))
            }
            Effect::Simultaneous(kinds) if effect.only_creates() => self.creations(kinds),
            Effect::Simultaneous(parts) => list(parts.iter().map(|part| self.effect(part)).collect::<Vec<_>>(), "and"),
            Effect::Perform { process, .. } => self.effect(process),
            Effect::PayAny { who, what } => {
                let what = match what {
                    Resource::Mana => "mana",
                    Resource::Life => "life",
                    Resource::Energy => "{E}",
                };
                let lead = when(*who == Group::Players(Vec::new()) && what == "mana", "starting with you,");
                spaced([lead, &self.optional(who, "pay any amount of"), what])
            }
            // What is only noted down has no words on a card.
            Effect::Announce { .. } | Effect::Link { .. } => String::new(),
            Effect::Vote { vote_options, secret } => {
                let vote_options = match vote_options {
                    VoteOptions::Words(words) => list(words.iter().map(|word| word.as_str()), "or"),
                    VoteOptions::Among(group) => self.group(group, Determiner::A).text,
                    VoteOptions::UpToOneOf(group) => self.group(group, Determiner::counting("up to one", false)).text,
                };
                let voters = if *secret { "each player secretly" } else { "starting with you, each player" };
                format!("{voters} votes for {vote_options}")
            }
            Effect::ExchangeLife(who) => self.subject(who, Determiner::BARE, "exchange life totals"),
            Effect::ChoosePile { who, .. } => self.act(who, "choose one of those piles"),
            Effect::Apply(effects, duration) => self.apply(effects, duration),

            Effect::Damage { source, parts } => self.damage(source, parts),
            Effect::Fight(both @ Group::Target(_), same) if both == same => {
                self.subject(both, Determiner::BARE, "fight each other")
            }
            Effect::Fight(first, second) => {
                spaced([&self.subject(first, Determiner::EACH, "fight"), &self.all(second).text])
            }
            Effect::GainLife { who, amount } => spaced([&self.act(who, "gain"), &self.life(amount)]),
            Effect::LoseLife { who, amount } => spaced([&self.act(who, "lose"), &self.life(amount)]),
            Effect::SetLife { who, amount } => {
                let whose = self.possessive(who);
                self.bind(Group::Actor, who, false);
                let have = matches!(std::mem::take(&mut self.voice), Voice::Infinitive(_));
                spaced([
                    when(have, "have"),
                    &whose,
                    "life total",
                    if have { "become" } else { "becomes" },
                    &self.amount(amount),
                ])
            }

            Effect::Draw { who, amount } => spaced([&self.act(who, "draw"), &self.whole_quantity(amount, "card")]),
            Effect::Mill { who, amount } => spaced([&self.act(who, "mill"), &self.whole_quantity(amount, "card")]),
            Effect::Scry { who, amount } => self.numbered_action(who, "scry", amount),
            Effect::Surveil { who, amount } => self.numbered_action(who, "surveil", amount),
            Effect::Discard { who, what } => spaced([&self.act(who, "discard"), &self.discarded(what)]),
            Effect::Sacrifice { who, what } => spaced([&self.act(who, "sacrifice"), &self.sacrificed(what)]),
            Effect::Destroy { what, can_regenerate } => {
                let (verb, what) = (self.order("destroy"), self.selection(what, Determiner::ALL));
                let ban = Phrase::new(it(what.plural), what.plural).does("can't be regenerated");
                followed(&format!("{verb} {what}"), when(!can_regenerate, &ban))
            }
            Effect::Move { who, what, to } => {
                let verb = self.move_verb(what, to);
                spaced([&self.act(who, verb), &self.moved(what, to)])
            }
            Effect::ExileUntilThisLeaves(what) => {
                let text = spaced([&self.order("exile"), &self.moved(what, &Destination::Exile)]);
                format!("{text} until {} leaves the battlefield", self.this)
            }
            Effect::ExileUntil(what, event) => {
                let text = spaced([&self.order("exile"), &self.moved(what, &Destination::Exile)]);
                format!("{text} until {}", self.trigger(event, true).trim_start_matches("when "))
            }
            Effect::Choose { who, choice } if choice.end.is_some_and(|end| end.ends_with("two piles")) => {
                spaced([&self.act(who, "separate"), &self.all(&choice.from).text, "into two piles"])
            }
            Effect::Choose { who, choice } => spaced([&self.act(who, "choose"), &self.choice(choice, false).text]),
            Effect::Search { who, choice } => spaced([&self.act(who, "search"), &self.searched(choice)]),
            Effect::Reveal { who, what } => spaced([&self.act(who, "reveal"), &self.revealed(what)]),
            Effect::Look { who, at } => spaced([&self.act(who, "look at"), &self.taken(&at.clone().into()).text]),
            Effect::Shuffle(who) => self.act(who, "shuffle"),
            Effect::Name { who, naming } => spaced([&self.act(who, "choose"), &self.naming(naming)]),

            Effect::Tap(what) => spaced([&self.order("tap"), &self.selection(what, Determiner::ALL).text]),
            Effect::Untap(what) => spaced([&self.order("untap"), &self.selection(what, Determiner::ALL).text]),
            Effect::SkipNextUntap(what) => {
                let text = self.subject(what, Determiner::BARE, "don't untap during");
                format!("{text} {} controller's next untap step", its(self.about(what).plural))
            }
            Effect::PutCounters { kind, amount, on: Selection::All(who) } if self.about(who).player => {
                spaced([&self.act(who, "get"), &self.player_counters(*kind, amount)])
            }
            Effect::PutCounters { kind, amount, on }
                if *amount == Amount::of(Value::Counters(Some(*kind)), Group::Recipient) =>
            {
                let verb = self.order(&format!("double the number of {} on", plural(&counter_noun(Some(*kind)))));
                spaced([&verb, &self.selection(on, Determiner::EACH).text])
            }
            Effect::PutCounters { kind, amount, on } => {
                spaced([&self.order("put"), &self.counters(*kind, amount, "on", on)])
            }
            Effect::RemoveCounters { kind, amount, from } => {
                spaced([&self.order("remove"), &self.counters(*kind, amount, "from", from)])
            }
            Effect::RemoveAnyCounters { amount, from } => {
                spaced([&self.order("remove"), &self.some_counters(None, amount), "from", &self.all(from).text])
            }
            Effect::MoveSomeCounters { kind, from, to } => {
                let moved = spaced([&self.order("move any number of"), &plural(&counter_noun(*kind))]);
                format!("{moved} from {} onto {}", self.group(from, Determiner::BARE), self.all(to))
            }
            Effect::MoveCounters { kind, amount, from, to } => {
                let moved = spaced([&self.order("move"), &self.some_counters(*kind, amount)]);
                format!("{moved} from {} onto {}", self.all(from), self.all(to))
            }
            Effect::CopyCounters { of, to } if *of == Group::Recipient || of == to => {
                spaced([&self.order("double the number of each kind of counter on"), &self.recipients(to)])
            }
            Effect::CopyCounters { of, to } => {
                spaced([&self.order("put"), &self.possessive(of), "counters on", &self.recipients(to)])
            }
            Effect::Tally(whose, name, amount) => {
                spaced([&self.order("increase"), &self.possessive(whose), name, "by", &self.amount(amount)])
            }
            Effect::Proliferate => self.order("proliferate"),
            Effect::Attach { what, to } => {
                spaced([&self.command("attach", what), "to", &self.selection(to, Determiner::ALL).text])
            }
            Effect::Transform(what) => self.command("transform", what),
            Effect::Unattach(what) => self.command("unattach", what),
            Effect::Pair(first, second) => format!("{} with {}", self.command("pair", first), self.all(second)),
            Effect::ExchangeControl(what) => self.command("exchange control of", what),
            Effect::TurnFaceUp(what) => format!("{} face up", self.command("turn", what)),
            Effect::TurnFaceDown(what) => format!("{} face down", self.command("turn", what)),
            Effect::TurnFaceDownAs(what, face) => {
                let (text, several) = (self.command("turn", what), self.about(what).plural);
                format!("{text} face down. {}", self.face_down_as(face, several))
            }
            Effect::MeldEntering(what, face, enters_with) => {
                format!("{} into {}. It enters {}", self.command("meld", what), face.name, self.state(enters_with))
            }
            Effect::PhaseOutUntilThisLeaves { what, tapped } => {
                let text = self.subject(what, Determiner::ALL, "phase out");
                let text = format!("{text} until {} leaves the battlefield", self.this);
                followed(&text, when(*tapped, "tap that creature as it phases in this way"))
            }
            Effect::EndCombatPhase => self.order("end the combat phase"),
            Effect::ExtraTurnAfterNext(who) => self.act(who, "take an extra turn after their next turn"),
            Effect::ControlNextTurn { who, whom } => {
                format!("{} {} during that player's next turn", self.act(who, "control"), self.all(whom))
            }
            Effect::Flip(what) => self.command("flip", what),
            Effect::Meld(what, face) => format!("{} into {}", self.command("meld", what), face.name),
            Effect::Unlock { right } => {
                self.order(if *right { "unlock the right door" } else { "unlock the left door" })
            }
            Effect::Prepare(what, true) if *what == ENTERING => self.entering("enter prepared"),
            Effect::Prepare(what, prepared) => {
                self.subject(what, Determiner::EACH, if *prepared { "become prepared" } else { "become unprepared" })
            }
            Effect::PhaseOut(what) => self.subject(what, Determiner::ALL, "phase out"),
            Effect::PhaseIn(what) => self.subject(what, Determiner::ALL, "phase in"),
            Effect::PhaseOutUntil(what, event) => {
                let text = self.subject(what, Determiner::ALL, "phase out");
                spaced([&text, &self.duration(&crate::Duration::Until(event.clone()))])
            }
            Effect::Exert(what) => self.command("exert", what),
            Effect::RemoveDamage(what) => self.command("remove all damage from", what),
            Effect::BecomeUnblocked(what) => self.subject(what, Determiner::BARE, "become unblocked"),
            Effect::Block { blocker, attacker } => {
                spaced([&self.subject(blocker, Determiner::BARE, "block"), &self.taken(attacker).text])
            }
            Effect::ExchangeBlockers(attackers) => format!(
                "if each of {} could be blocked by all creatures that the other is blocked by, each creature that's \
                 blocking exactly one of them stops blocking it and is blocking the other",
                self.all(attackers)
            ),
            Effect::PutKeywordCounters { keywords, of, on } => {
                let names = super::words::list(keywords.iter().map(|keyword| keyword.name()), "and");
                let (on, has) = (self.taken(on).text, self.group(of, Determiner::A).does("have"));
                format!("for each of {names}, put a counter of that kind on {on} if {has} that ability")
            }
            Effect::BecomeBlocked(what) => self.subject(what, Determiner::BARE, "become blocked"),
            Effect::Undesignate(what, word) => self.subject(what, Determiner::BARE, &format!("be no longer {word}")),
            Effect::Regenerate(what) => self.command("regenerate", what),
            Effect::RemoveFromCombat(what) => format!("{} from combat", self.command("remove", what)),
            Effect::Designate(what, word) => self.subject(what, Determiner::EACH, &format!("become {word}")),
            Effect::Create { who, amount, token, enters_with } => {
                spaced([&self.act(who, "create"), &self.tokens(amount, token, enters_with)])
            }
            Effect::Emblem { who, name: _, abilities } => {
                spaced([&self.act(who, "get an emblem with"), &self.granted(abilities, "emblem")])
            }

            Effect::AddMana { who, mana, terms } => {
                followed(&spaced([&self.act(who, "add"), &self.production(mana)]), &self.mana_terms(terms))
            }
            Effect::Counter { what, to } => self.countering(what, to),
            Effect::CopySpell { what, new_targets, target, except } => self.copying(what, *new_targets, target, except),
            Effect::ChangeTarget { what, to } => {
                let text = self.command("change the target of", what);
                spaced([
                    &text,
                    &to.as_ref().map(|to| format!("to {}", self.group(to, Determiner::A))).unwrap_or_default(),
                ])
            }
            Effect::ChangeEachTarget { what, to } => {
                let text = self.command("change the targets of", what);
                match to {
                    Some(to) => format!("{text}. The new target must be {}", self.group(to, Determiner::A)),
                    None => text,
                }
            }
            Effect::CreateCard(card) => self.order(&format!("create a copy of the card named {}", card.name)),
            Effect::ChooseNewTargets(what) => {
                spaced([&self.optional(&Group::You, "choose new targets for"), &self.all(what).text])
            }
            Effect::CopyCard(what) => self.command("copy", what),
            Effect::Cast { who, what, terms, .. } if terms.must => {
                let (verb, what) = (self.act(who, "cast"), self.taken(what));
                self.on_terms(&spaced([&verb, &what.text]), terms, what.plural)
            }
            Effect::Cast { who, what, lands, terms } => {
                let (verb, what) = (self.optional(who, if *lands { "play" } else { "cast" }), self.taken(what));
                self.on_terms(&spaced([&verb, &what.text]), terms, what.plural)
            }

            Effect::Venture(dungeons) => match &dungeons[..] {
                [only] => self.order(&format!("venture into {}", only.name)),
                _ => self.order("venture into the dungeon"),
            },
            Effect::TakeInitiative(who, _) => self.act(who, "take the initiative"),
            Effect::BecomeDay(day) => format!("it becomes {}", if *day { "day" } else { "night" }),
            Effect::SkipNextTurn(who) => spaced([&self.act(who, "skip"), &self.possessive(&Group::Actor), "next turn"]),
            Effect::SkipNextStep(who, step) => {
                spaced([&self.act(who, "skip"), &self.possessive(&Group::Actor), "next", period(*step)])
            }
            Effect::ExtraSteps(steps) if steps[..] == [Step::Untap, Step::Upkeep, Step::Draw] => {
                "there is an additional beginning phase after this phase".into()
            }
            Effect::ExtraSteps(steps) => {
                let steps = steps.iter().map(|step| format!("an additional {}", step.name()));
                format!("after this phase, there is {}", list(steps, "and"))
            }
            Effect::ExtraStep(step) => format!("there is an additional {} after this step", step.name()),
            Effect::FlipForHeads => self.order("flip a coin"),
            Effect::KeepChoice(_) => String::new(),
            Effect::AfterSecondMain(effect) => {
                let later =
                    self.sequence(effect).replacen("after this phase, ", "", 1).replacen("After this phase, ", "", 1);
                format!("after the second main phase this turn, {later}")
            }
            Effect::RedistributeLife(who) => {
                format!(
                    "{} any number of {} life totals",
                    self.order("redistribute"),
                    self.group(who, Determiner::BARE).possessive()
                )
            }
            Effect::RemoveSomeCounters { kind, from } => {
                let (verb, from) = (self.order("remove any number of"), self.group(from, Determiner::BARE));
                spaced([&verb, &plural(&counter_noun(*kind)), "from", when(from.plural, "among"), &from.text])
            }
            Effect::EndTurn => self.order("end the turn"),
            Effect::RollPlanarDie => self.order("roll the planar die"),
            Effect::Planeswalk => self.order("planeswalk"),
            Effect::Chaos => "chaos ensues".into(),
            Effect::SortPlanes(cards, sorting) => self.order(&super::planar_deck::sorting(*cards, *sorting)),
            Effect::ExchangeText(first, second) => {
                let (first, second) = (self.all(first).text, self.all(second).text);
                self.order(&format!("exchange the text boxes of {first} and {second}"))
            }
            Effect::SetInMotion => self.order("set a scheme in motion"),
            Effect::Abandon(what) => self.command("abandon", what),
            Effect::PutSticker(what) => self.stickering(what),
            Effect::OpenAttractions(amount) => {
                spaced([&self.order("open"), &self.whole_quantity(amount, "Attraction")])
            }
            Effect::RollToVisit => self.order("roll to visit your Attractions"),
            Effect::AllowAction(action) => {
                let when = if action.adds_mana() { "activate a mana ability" } else { "cast an instant" };
                let (cost, then) = (self.payment(&action.cost, "and", str::to_owned), self.body(&action.body));
                format!("until end of turn, any time you could {when}, you may {cost}. If you do, {then}")
            }
            Effect::DoubleX(spell) => self.command("double the value of X of", spell),
            Effect::SetX(spell, value) => {
                format!("{} become {}", self.command("have the value of X of", spell), self.amount(value))
            }
            Effect::ReselectTargetsAtRandom(spell) => {
                format!("{} at random", self.command("reselect the targets of", spell))
            }
            Effect::CounterLike { like, each, on, or_remove } => {
                let lead = if *each { "for each kind of counter among" } else { "choose a kind of counter on" };
                let (like, on) = (self.all(like).text, self.taken(on).text);
                let put = format!("{} a counter of that kind on {on}", if *each { ", put" } else { " and put" });
                self.order(&format!("{lead} {like}{put}{}", when(*or_remove, " or remove one from it")))
            }
            Effect::LoseUnspentMana(who) => self.act(who, "lose all unspent mana"),
            Effect::ActivateManaAbilities(of) => self.command("have their controller activate a mana ability of", of),
            Effect::ReverseTurnOrder => self.order("reverse the game's turn order"),
            Effect::StillResolves => "this ability still resolves if its target becomes illegal".into(),
            Effect::EndEffect => "end this effect".into(),
            Effect::Subgame => "players play a Magic subgame, using their libraries as their decks".into(),
            Effect::Restart(kept) => followed(
                &self.command("restart the game, leaving in exile", kept),
                "then put those cards onto the battlefield under your control",
            ),
            Effect::BecomeMonarch(who) => self.act(who, "become the monarch"),
            Effect::BecomeCommander(what) => self.all(what).does("become a commander"),
            Effect::ResetCommanderCasts => {
                "the number of times each commander has been cast from the command zone becomes 0".into()
            }
            Effect::StartEngines(who) => self.act(who, "start their engines"),
            Effect::ExtraTurn(who) => self.act(who, "take an extra turn after this one"),
            Effect::ExtraCombat { then_main } => {
                let main = when(*then_main, "followed by an additional main phase");
                spaced(["after this phase, there is an additional combat phase", main])
            }
            Effect::Win(who) => self.act(who, "win the game"),
            Effect::Lose(who) => self.act(who, "lose the game"),

            Effect::EnterTapped => self.entering("enter tapped"),
            Effect::EnterUntapped => self.entering("enter untapped"),
            Effect::EnterWithCountersOf(holder) => spaced([
                &self.entering("enter with the number and kind of counters that were on"),
                &self.all(holder).text,
            ]),
            Effect::EnterWithKindsOn(holder) => {
                spaced([&self.entering("enter with a counter of each kind that is on"), &self.all(holder).text])
            }
            Effect::NotePlayers(word, who) => {
                let who = self.all(who).text;
                self.order(&format!("note {who} for \"{word}\""))
            }
            Effect::EnterUnder(who) => {
                spaced([&self.entering("enter under the control of"), &self.group(who, Determiner::A).text])
            }
            Effect::EnterChanged(changes, duration) => {
                let text = list(self.modify(&ENTERING, changes, true), "and");
                spaced([&text, &duration.as_ref().map(|duration| self.duration(duration)).unwrap_or_default()])
            }
            Effect::EnterWithCounters(kind, amount) => {
                let (verb, counters) = (self.entering("enter with"), self.quantity(amount, &counter_noun(Some(*kind))));
                spaced([&verb, &counters, "on", it(self.about(&ENTERING).plural), &self.quantity_tail(amount)])
            }
            Effect::EnterAsCopy { of, except } => {
                let (verb, original) = (self.entering("enter as a copy of"), self.selection(of, Determiner::A));
                format!("{verb} {original}{}", self.exceptions(except))
            }
        }
    }

    /// "create a Clue token and a Food token"
    fn creations(&mut self, kinds: &[Effect]) -> String {
        let verb = self.act(kinds.first().and_then(super::flow::doer).unwrap_or(&Group::You), "create");
        let tokens = kinds.iter().map(|kind| match kind {
            Effect::Create { amount, token, enters_with, .. } => self.tokens(amount, token, enters_with),
            other => self.effect(other),
        });
        spaced([&verb, &list(tokens.collect::<Vec<_>>(), "and")])
    }

    pub fn command(&mut self, verb: &str, what: &Group) -> String {
        spaced([&self.order(verb), &self.all(what).text])
    }

    /// A verb that the player may always decline.
    fn optional(&mut self, who: &Group, verb: &str) -> String {
        let said = self.voice == Voice::Infinitive(self.resolve(who));
        self.act(who, &spaced([when(!said, "may"), verb]))
    }

    fn entering(&mut self, verb: &str) -> String {
        self.subject(&ENTERING, Determiner::BARE, verb)
    }

    fn numbered_action(&mut self, who: &Group, verb: &str, amount: &Amount) -> String {
        let (verb, (number, definition)) = (self.act(who, verb), self.lettered(amount));
        format!("{verb} {number}{definition}")
    }
}

pub(super) const ENTERING: Group = Group::Event(crate::Role::Object);

/// A step, or the phase that it begins.
pub(super) fn period(step: Step) -> &'static str {
    if step == Step::BeginCombat { "combat phase" } else { step.name() }
}
