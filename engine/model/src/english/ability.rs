//! Whole abilities, and the lines of a text box.

use super::flow::Voice;
use super::group::Determiner;
use super::keyword::implied_by;
use super::reference::Printer;
use super::trigger::chapters;
use super::words::{capitalized, followed, list, number, quoted, sentence, spaced, times, uncapitalized, when};
use crate::{
    Ability, AbilityKind, Activated, Amount, Body, Casting, Clause, Condition, Continuous, Count, DeckRule, Face,
    Filter, FunctionsIn, Group, Keyword, Limit, Modal, NotChosen, Rule, Static, Triggered, Zone,
};

pub(super) fn lines(face: &Face) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut in_list = false;
    let mut abilities = shown(&face.abilities).filter(|ability| !is_intrinsic(ability, face)).peekable();
    while let Some(ability) = abilities.next() {
        if let AbilityKind::Triggered(first) = &ability.kind
            && let Some(second) = abilities.next_if(|next| is_second_event(first, next))
        {
            let event = capitalized(&Printer::new(face).trigger(&first.trigger, false));
            lines.push(format!("{event} and {}", uncapitalized(&Printer::new(face).ability(second))));
            in_list = false;
            continue;
        }
        let name = keyword_name(ability).filter(|name| shares_a_line(ability, name));
        match (&name, lines.last_mut()) {
            (Some(name), Some(line)) if in_list => *line = format!("{line}, {name}"),
            _ => lines.push(Printer::new(face).ability(&super::template::at_its_level(ability))),
        }
        in_list = name.is_some();
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// "When you cycle this card and whenever ..." is compiled as two abilities, since they work in different zones.
fn is_second_event(first: &Triggered, next: &Ability) -> bool {
    let Ability { keyword: None, kind: AbilityKind::Triggered(second), .. } = next else { return false };
    matches!(first.trigger, crate::Trigger::Uses { source: Group::This, .. })
        && **second == Triggered { trigger: second.trigger.clone(), ..first.clone() }
}

/// What a Siege does when it is defeated is not in its text (CR 310.11b).
fn is_intrinsic(ability: &Ability, face: &Face) -> bool {
    let AbilityKind::Triggered(triggered) = &ability.kind else { return false };
    face.types.has_subtype("Siege") && matches!(triggered.trigger, crate::Trigger::LosesCounters { last: true, .. })
}

/// Less the later abilities of each keyword's expansion, which its shorthand stands for.
fn shown(abilities: &[Ability]) -> impl Iterator<Item = &Ability> {
    let abbreviated =
        |keyword| abilities.iter().any(|ability| ability.shorthand.is_some() && ability.keyword == keyword);
    abilities.iter().filter(move |it| it.shorthand.is_some() || it.keyword.is_none() || !abbreviated(it.keyword))
}

/// A keyword as it stands inside a sentence: "flying", "ward {2}", "protection from red".
pub(super) fn keyword_name(ability: &Ability) -> Option<String> {
    let face = Face::default();
    let text = match (&ability.shorthand, &ability.kind) {
        (Some(shorthand), _) => shorthand.to_string(),
        (None, kind @ (AbilityKind::Keyword(_) | AbilityKind::Toxic(_))) => Printer::new(&face).ability_kind(kind),
        (None, kind @ (AbilityKind::Protection(_) | AbilityKind::HexproofFrom(_))) => {
            Printer::new(&face).ability_kind(kind)
        }
        (None, _) => return None,
    };
    Some(uncapitalized(&text))
}

/// Keywords with a cost, and those about casting the card, stand alone.
fn shares_a_line(ability: &Ability, name: &str) -> bool {
    use Keyword::*;
    let of_casting =
        matches!(ability.kind, AbilityKind::Keyword(Flash | Convoke | Improvise | Delve | SplitSecond | Changeling));
    !of_casting && (name.starts_with("ward {") || !name.contains(['{', '—'])) && !name.starts_with("enchant")
}

impl Printer<'_> {
    pub fn ability(&mut self, ability: &Ability) -> String {
        let Ability { keyword, shorthand, kind } = ability;
        match (shorthand, keyword) {
            (Some(shorthand), _) => capitalized(shorthand),
            (None, Some(keyword)) => {
                format!("{} — {}", capitalized(keyword), self.ability_kind(&implied_by(keyword, kind)))
            }
            (None, None) => self.ability_kind(kind),
        }
    }

    /// Abilities that are given to a `noun`: `flying and "{T}: Add {G}"`.
    pub fn granted(&mut self, abilities: &[Ability], noun: &str) -> String {
        let noun = if noun.is_empty() || noun.starts_with(char::is_uppercase) { "permanent" } else { noun };
        let name = |ability: &Ability| {
            keyword_name(ability).unwrap_or_else(|| {
                quoted(&Printer { this: format!("this {noun}"), ..Printer::new(self.face) }.ability(ability))
            })
        };
        list(shown(abilities).map(name), "and")
    }

    pub fn ability_kind(&mut self, kind: &AbilityKind) -> String {
        match kind {
            AbilityKind::Spell(body) => sentence(&self.spell(body)),
            AbilityKind::Activated(activated) => self.activated(activated),
            AbilityKind::Triggered(triggered) => self.triggered(triggered),
            AbilityKind::Static(ability) => self.static_ability(ability),
            AbilityKind::Casting(casting) => sentence(&self.casting(casting)),
            AbilityKind::Keyword(keyword) => capitalized(keyword.name()),
            AbilityKind::Enchant(group) => format!("Enchant {}", self.group(group, Determiner::NONE)),
            AbilityKind::Protection(filters) => format!("Protection from {}", self.sources(filters)),
            AbilityKind::HexproofFrom(filters) => format!("Hexproof from {}", self.sources(filters)),
            AbilityKind::Toxic(poison) => format!("Toxic {poison}"),
            AbilityKind::AsAttacks(effect) => {
                let (this, text) = (self.all(&Group::This), self.effect(effect));
                sentence(&match text.contains("you may exert it") {
                    true => text.replacen("you may exert it", &format!("you may exert {this} as it attacks"), 1),
                    false => format!("as {this} attacks, {text}"),
                })
            }
            AbilityKind::InOpeningHand(effect) => {
                (self.this, self.topic) = ("this card".into(), Some(Group::This));
                let text = self.effect(effect);
                let text =
                    text.replacen("return it to the battlefield", "begin the game with it on the battlefield", 1);
                sentence(&format!("if this card is in your opening hand, {text}"))
            }
            AbilityKind::Deck(rule) => self.deck_rule(rule.clone()),
            AbilityKind::Sticker(sticker) => super::sticker(sticker),
            AbilityKind::Lights(numbers) => crate::lights_line(numbers),
        }
    }

    /// "red", "artifacts", "everything"
    pub fn sources(&mut self, filters: &[Filter]) -> String {
        match filters {
            [] => "everything".into(),
            [Filter::Shares(crate::Characteristic::Color, Group::This)] => "each of its colors".into(),
            [Filter::Shares(crate::Characteristic::Color, whose @ Group::Permanents(_))] => {
                format!("the colors of {}", self.group(whose, Determiner::BARE))
            }
            [Filter::Shares(crate::Characteristic::Color, Group::Event(_) | Group::Target(_))] => {
                "each of that object's colors".into()
            }
            [Filter::Shares(crate::Characteristic::CardType, Group::ExiledWithThis)] => {
                "each of the exiled card's card types".into()
            }
            [Filter::Not(colorless)] if **colorless == Filter::Colorless => "each color".into(),
            [Filter::EvenManaValue] => "even mana values".into(),
            [Filter::Not(even)] if **even == Filter::EvenManaValue => "odd mana values".into(),
            [Filter::Is(all @ Group::Permanents(kind))] if matches!(kind[..], [Filter::Not(_)]) => {
                self.group(all, Determiner::BARE).text
            }
            [Filter::AnyOf(any)] => {
                list(any.iter().map(|one| self.sources(std::slice::from_ref(one))).collect::<Vec<_>>(), "and from")
            }
            _ => {
                let text = self.noun("source", filters, Determiner::BARE).text;
                text.trim_end_matches(" sources").trim_start_matches("sources of ").into()
            }
        }
    }

    fn deck_rule(&self, rule: DeckRule) -> String {
        let name = self.face.name;
        match rule {
            DeckRule::CanBeCommander => format!("{name} can be your commander."),
            DeckRule::AnyNumber => format!("A deck can have any number of cards named {name}."),
            DeckRule::UpTo(most) => format!("A deck can have up to {} cards named {name}.", number(most)),
            DeckRule::ChoosesColor => format!("If {name} is your commander, choose a color before the game begins."),
            DeckRule::AsCommander(sentence) | DeckRule::InDraft(sentence) => sentence.to_string(),
            DeckRule::Partner => "Partner".into(),
            DeckRule::Companion(condition) => format!("Companion — {}", super::companion::condition(&condition)),
            DeckRule::PartnerGroup(words) => format!("Partner—{}", capitalized(&words)),
            DeckRule::PartnerWith(other) => format!("Partner with {other}"),
            DeckRule::ChooseABackground => "Choose a Background".into(),
            DeckRule::DoctorsCompanion => "Doctor's companion".into(),
        }
    }

    fn spell(&mut self, body: &Body) -> String {
        // What an additional cost used up is "the sacrificed creature".
        for ability in &self.face.abilities {
            if let AbilityKind::Casting(casting) = &ability.kind
                && let Casting::Additional(cost) | Casting::Optional { cost, .. } = &**casting
            {
                self.cost(cost);
            }
        }
        if !self.face.name.is_empty() {
            self.this = self.face.name.to_string();
        }
        self.body(body)
    }

    pub fn body(&mut self, body: &Body) -> String {
        match body {
            Body::Plain(clause) => self.clause(clause),
            Body::Modal(modal) => self.modal(modal),
        }
    }

    pub fn clause(&mut self, clause: &Clause) -> String {
        if clause.targets.is_empty() {
            return self.effect(&clause.effect);
        }
        self.targets = clause.targets.clone();
        self.announced.clear();
        self.known.retain(|(group, _)| !matches!(group, Group::Target(_)));
        self.topic = self.topic.take().filter(|topic| !matches!(topic, Group::Target(_)));
        // A first reading finds the targets that the instructions don't name in time.
        let mut trial = self.clone();
        let text = trial.effect(&clause.effect);
        let unnamed = |index: &u8| trial.announced.contains(index) || trial.is_new_target(&Group::Target(*index));
        let unnamed: Vec<u8> = self.target_numbers().filter(unnamed).collect();
        if unnamed.is_empty() {
            *self = trial;
            return text;
        }
        let targets: Vec<String> = unnamed.into_iter().map(|index| self.all(&Group::Target(index)).text).collect();
        followed(&format!("choose {}", list(targets, "and")), &self.effect(&clause.effect))
    }

    fn modal(&mut self, modal: &Modal) -> String {
        let Modal { count, count_if, repeats, modes, costs, fresh, at_random, chooser, pawprints, different_players } =
            modal;
        let fresh = match fresh {
            None => "",
            Some(NotChosen::ThisTurn) => "that hasn't been chosen this turn",
            Some(NotChosen::Ever) => "that hasn't been chosen",
        };
        let choose = match chooser {
            Some(who) => self.group(who, super::group::Determiner::A).does("choose"),
            None => "choose".into(),
        };
        let (worth, randomly) =
            (when(!pawprints.is_empty(), "{P} worth of modes"), when(at_random.is_some(), "at random"));
        let mut text = spaced([&choose, &self.mode_count(count, modes.len()), worth, fresh, randomly]);
        if let Some(Condition::Not(unless)) = at_random {
            text = followed(&text, &format!("if {}, you choose one instead", self.condition(unless)));
        }
        text = followed(&text, when(*different_players, "each mode must target a different player"));
        // Entwine says this itself.
        let entwined = Condition::Is(Group::This, vec![Filter::PaidFor("entwine".into())]);
        if let Some((condition, count)) = count_if.as_ref().filter(|(condition, _)| *condition != entwined) {
            let (condition, count) = (self.condition(condition), self.mode_count(count, modes.len()));
            text = followed(&text, &format!("if {condition}, choose {count} instead"));
        }
        text = followed(&text, when(*repeats, "you may choose the same mode more than once"));
        text.push_str(if text.contains(". ") { "." } else { " —" });
        for (index, mode) in modes.iter().enumerate() {
            let mut printer = Printer { topic: None, voice: Voice::Fresh, ..self.clone() };
            let bullet = costs.get(index).map_or("•".into(), |cost| format!("+ {} —", printer.cost(cost)));
            let bullet =
                pawprints.get(index).map_or(bullet, |count| format!("{} —", "{P}".repeat(usize::from(*count))));
            text = format!("{text}\n{bullet} {}", sentence(&printer.clause(mode)));
            self.known.append(&mut printer.known.split_off(self.known.len().min(printer.known.len())));
            self.known.retain(|(group, _)| !matches!(group, Group::Target(_)));
        }
        text
    }

    fn mode_count(&mut self, count: &Count, modes: usize) -> String {
        match count {
            Count::Exactly(Amount::Is(2)) if modes == 2 => "both".into(),
            Count::Exactly(Amount::Is(n)) => number(*n),
            Count::Exactly(amount) => self.amount(amount),
            Count::UpTo(Amount::Is(n)) => format!("up to {}", number(*n)),
            Count::UpTo(amount) => format!("up to {}", self.bound(amount)),
            Count::Between(1, 2) if modes == 2 => "one or both".into(),
            Count::Between(least, most) if usize::from(*most) >= modes => format!("{} or more", number(*least)),
            Count::Between(least, most) => list((*least..=*most).map(number), "or"),
            Count::AnyNumber => "any number".into(),
        }
    }

    fn working_from(&mut self, zone: Zone) {
        match zone {
            Zone::Battlefield => {}
            Zone::Stack => self.this = "this spell".into(),
            Zone::Library | Zone::Hand | Zone::Graveyard | Zone::Exile | Zone::Command | Zone::Outside => {
                self.this = "this card".into();
                self.home = Some(zone);
            }
        }
    }

    /// "this card is in your graveyard", unless the text has already taken it from there.
    fn whereabouts(&mut self) -> Option<String> {
        let zone = self.home.take()?;
        Some(format!("this card is in {}", self.zone(zone, Some(&Group::You), false)))
    }

    fn activated(&mut self, activated: &Activated) -> String {
        let Activated { cost, body, zone, limits, special } = activated;
        self.working_from(*zone);
        if let Body::Plain(clause) = body
            && let Some(level) = super::template::level_gained(&clause.effect)
        {
            return format!("{}: Level {level}", self.cost(cost));
        }
        let (terms, cost): (Vec<_>, Vec<_>) = cost.iter().cloned().partition(super::cost::is_term);
        let (cost, mut text) = (self.cost(&cost), self.body(body));
        for term in &terms {
            text = followed(&text, &self.term(term));
        }
        self.topic = None;
        let (mut verb, mut only) = (String::new(), Vec::new());
        for limit in limits {
            match limit {
                Limit::AsSorcery => only.push("only as a sorcery".into()),
                Limit::AsInstant => only.push("only as an instant".into()),
                Limit::WhenCastable => only.push("only if you could begin to cast this card".into()),
                Limit::If(condition) => only.push(format!("only {}", self.provided("if", condition))),
                Limit::EachTurn(most) => only.push(format!("only {} each turn", times(*most))),
                Limit::Once => only.push("only once".into()),
                Limit::EachTurnUpTo(most) => only.push(format!("no more times each turn than {}", self.amount(most))),
                Limit::CantBeCopied => text = followed(&text, "this ability can't be copied"),
                Limit::By(Group::Players(any)) if any.is_empty() => {
                    verb = "any player may activate this ability".into()
                }
                Limit::By(who) => {
                    verb = format!("only {} may activate this ability", self.group(who, Determiner::BARE))
                }
            }
        }
        only.extend(self.whereabouts().map(|place| format!("only if {place}")));
        if !only.is_empty() {
            let lead = if verb.is_empty() { if *special { "do this" } else { "activate" } } else { "but" };
            verb = spaced([&verb, lead, &list(only, "and")]);
        }
        format!("{cost}: {}", sentence(&followed(&text, &verb)))
    }

    fn triggered(&mut self, triggered: &Triggered) -> String {
        self.working_from(triggered.zone);
        if let (Some(chapters), None, None) =
            (chapters(&triggered.trigger), &triggered.condition, &triggered.only_while)
        {
            return format!("{chapters} — {}", sentence(&self.body(&triggered.body)));
        }
        if let (None, None) = (&triggered.condition, &triggered.only_while)
            && triggered.trigger == crate::Trigger::visit()
        {
            return format!("Visit — {}", sentence(&self.body(&triggered.body)));
        }
        if let Some(Condition::ChosenWord(word)) = &triggered.only_while {
            return format!("• {word} — {}", self.triggered(&Triggered { only_while: None, ..triggered.clone() }));
        }
        let text = self.triggered_for(triggered, false, "");
        let place = self.whereabouts().map(|place| format!("this ability triggers only if {place}"));
        sentence(&followed(&text, &place.unwrap_or_default()))
    }

    /// With `next`, it triggers one time only. `time` is "this turn", or empty.
    pub fn triggered_for(&mut self, triggered: &Triggered, next: bool, time: &str) -> String {
        let Triggered { trigger, only_while, condition, body, zone: _, once_each_turn, only_once } = triggered;
        let trigger = self.trigger(trigger, next);
        let only_while = only_while.as_ref().map(|condition| self.provided("while", condition)).unwrap_or_default();
        let condition = condition.as_ref().map(|condition| format!("if {},", self.condition(condition)));
        let head = format!("{},", spaced([&trigger, time, &only_while]));
        // CR 603.4: an "if" right after the event would be an intervening one.
        self.follows_event = condition.is_none()
            && matches!(body, Body::Plain(clause) if matches!(super::flow::bare(&clause.effect), crate::Effect::If { .. }));
        let mut text = spaced([&head, &condition.unwrap_or_default(), &self.body(body)]);
        // "each player's upkeep" only if the player matters.
        if !["that player", "they", "their", "them"].iter().any(|word| text.contains(word)) {
            text = text.replacen("beginning of each player's", "beginning of each", 1);
        }
        let text = followed(&text, when(*only_once, "this ability triggers only once"));
        followed(&text, when(*once_each_turn, "this ability triggers only once each turn"))
    }

    fn static_ability(&mut self, ability: &Static) -> String {
        let Static { condition, effects, works } = ability;
        if let Some(Condition::ChosenWord(word)) = condition {
            return format!("• {word} — {}", self.static_ability(&Static { condition: None, ..ability.clone() }));
        }
        match works {
            FunctionsIn::OnBattlefield | FunctionsIn::Everywhere => {}
            FunctionsIn::AsSpell => self.working_from(Zone::Stack),
            FunctionsIn::InGraveyard => self.working_from(Zone::Graveyard),
            FunctionsIn::In(zones) => {
                let place = |zone: &Zone| {
                    let preposition = if matches!(zone, Zone::Battlefield | Zone::Stack) { "on" } else { "in" };
                    format!("{preposition} {}", self.zone(*zone, Some(&Group::You), false))
                };
                let places = list(zones.iter().map(place).collect::<Vec<_>>(), "or");
                let lead = format!("As long as {} is {places},", self.this);
                let text = self.static_ability(&Static { works: FunctionsIn::OnBattlefield, ..ability.clone() });
                return spaced([&lead, &uncapitalized(&text)]);
            }
        }
        let text = match (condition, &effects[..]) {
            (None, _) => self.continuous(effects, false, ""),
            (Some(condition), [Continuous::Rule(Rule::SpellsCost(Group::This, _))]) => {
                format!("{} {}", self.continuous(effects, false, ""), self.provided("if", condition))
            }
            (Some(Condition::Not(condition)), [Continuous::Rule(_), ..])
                if self.clone().timing(condition).is_none() =>
            {
                format!("{} unless {}", self.continuous(effects, false, ""), self.condition(condition))
            }
            (Some(condition), _) => {
                format!("{}, {}", self.provided("as long as", condition), self.continuous(effects, false, ""))
            }
        };
        let text = text.replace("during your turn, once each turn", "once during each of your turns");
        let text = match text.split_once(" and may cast ") {
            Some((lands, spells))
                if let Some((lead, zone)) = lands.split_once("may play lands from ")
                    && spells.ends_with(zone) =>
            {
                format!("{lead}may play lands and cast {spells}")
            }
            _ => text,
        };
        let text = text.replace("can't attack and can't block", "can't attack or block");
        let text = text.replace("can't attack, can't block, and", "can't attack or block, and");
        sentence(&match self.whereabouts() {
            Some(place) => format!("as long as {place}, {text}").replacen(", as long as", " and", 1),
            None => text,
        })
    }
}
