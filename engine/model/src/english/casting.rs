//! The ways to cast a card, and leave to do so.

use super::group::{Determiner, Place};
use super::reference::{Printer, Referent, is_reference};
use super::words::{followed, gerund, it, its, list, quoted, sentence, spaced, when};
use crate::{Alternative, Amount, Casting, CastingTerms, Effect, Form, Group, Permission, Role, Timing, Zone};

impl Printer<'_> {
    pub fn casting(&mut self, casting: &Casting) -> String {
        self.this = "this spell".into();
        let additional = "as an additional cost to cast this spell,";
        match casting {
            Casting::Additional(cost) if matches!(cost[..], [crate::Cost::OnlyOnX(_)]) => self.term(&cost[0]),
            Casting::Additional(cost) => format!("{additional} {}", self.payment(cost, "and", str::to_owned)),
            Casting::Optional { .. } if let Some(text) = self.cost_idiom(casting) => text,
            Casting::Optional { name: _, cost, repeats } => spaced([
                additional,
                "you may",
                &self.payment(cost, "and", str::to_owned),
                when(*repeats, "any number of times"),
            ]),
            Casting::Alternative(alternative) => self.alternative(alternative),
            Casting::Only(condition) => format!("cast this spell only {}", self.provided("if", condition)),
            Casting::Splice { onto, cost } => {
                format!("splice onto {}—{}", self.group(onto, Determiner::NONE), self.cost(cost))
            }
            Casting::Notes(amount) => format!("as you cast this spell, note {}", self.amount(amount)),
            Casting::CantTarget(what) => {
                let what = self.group(what, super::group::Determiner::A);
                format!("you can't choose {what} as this spell's target as you cast it")
            }
            Casting::FlashFor(cost) if cost.is_empty() => "you may cast this spell as though it had flash".into(),
            Casting::FlashFor(cost) => format!(
                "you may cast this spell as though it had flash by {} in addition to paying its other costs",
                self.payment(cost, "and", gerund)
            ),
            Casting::OnlyManaFrom(None) => "you can't spend mana to cast this spell".into(),
            Casting::OnlyManaFrom(Some(sources)) => {
                format!("spend only mana produced by {} to cast this spell", self.group(sources, Determiner::BARE))
            }
            Casting::WhileSearching => {
                "while you're searching your library, you may cast this card from your library".into()
            }
        }
    }

    /// "... you may sacrifice any number of creatures. This spell costs {2} less to cast for each ..."
    fn cost_idiom(&mut self, casting: &Casting) -> Option<String> {
        use crate::{Cost, Count, Selection};
        let Casting::Optional { cost, repeats: true, .. } = casting else { return None };
        let [part, Cost::Less(less, _)] = &cost[..] else { return None };
        let mut part = part.clone();
        let (choice, each) = match &mut part {
            Cost::Sacrifice(Selection::Some(it)) => (it, "permanent sacrificed"),
            Cost::Move(Selection::Some(it), crate::Destination::Exile) => (it, "card exiled"),
            Cost::TapUntapped(Selection::Some(it)) => (it, "permanent tapped"),
            _ => return None,
        };
        choice.count = Count::AnyNumber;
        let offer = format!(
            "as an additional cost to cast this spell, you may {}",
            self.payment(&[part], "and", str::to_owned)
        );
        Some(followed(&offer, &format!("this spell costs {less} less to cast for each {each} this way")))
    }

    fn alternative(&mut self, alternative: &Alternative) -> String {
        let Alternative { name: _, cost, from, condition, exile_after, body, form, flash } = alternative;
        let condition = condition.as_ref().map(|condition| format!("{},", self.provided("if", condition)));
        let from = from.map(|zone| format!("from {}", self.zone(zone, Some(&Group::You), false)));
        let manner = spaced([&form_words(form), &from.unwrap_or_default(), when(*flash, "as though it had flash")]);
        let offer = if cost.is_empty() {
            spaced(["you may cast this spell", &manner, without_paying(false)])
        } else if manner.is_empty() {
            format!("you may {} rather than pay this spell's mana cost", self.payment(cost, "and", str::to_owned))
        } else {
            let payment = self.payment(cost, "and", gerund);
            format!("you may cast this card {manner} by {payment} rather than paying its mana cost")
        };
        let mut text = spaced([&condition.unwrap_or_default(), &offer]);
        if let Some(body) = body {
            text = followed(&text, &format!("if you do, its text is instead {}", quoted(&sentence(&self.body(body)))));
        }
        followed(
            &text,
            when(*exile_after, "if you do, exile it instead of putting it anywhere else as it leaves the stack"),
        )
    }

    /// An offer to cast, "you may cast that card", with its terms after it.
    pub fn on_terms(&mut self, offer: &str, terms: &CastingTerms, many: bool) -> String {
        let CastingTerms { name: _, cost, extra, any_mana, any_color, exile_after, transformed, timing, then, .. } =
            terms;
        let CastingTerms { for_land, only_if, must, spends, .. } = terms;
        let mut printer = Printer { this: it(many).into(), ..self.clone() };
        let cost = match cost.as_deref() {
            None => String::new(),
            Some([]) => without_paying(many).into(),
            Some(cost) => {
                format!("by {} rather than paying {} mana cost", printer.payment(cost, "and", gerund), its(many))
            }
        };
        let extra = match &extra[..] {
            [] => String::new(),
            _ => {
                format!("by {} in addition to paying {} other costs", printer.payment(extra, "and", gerund), its(many))
            }
        };
        let timing = match timing {
            Timing::Usual => "",
            Timing::AsSorcery => "any time you could cast a sorcery",
            Timing::AsInstant if many => "as though they had flash",
            Timing::AsInstant => "as though it had flash",
        };
        let mut text = spaced([offer, when(*transformed, "transformed"), timing, &list([cost, extra], "and")]);
        if let Some(keyword) = terms.using {
            text += &format!(" using {} {keyword} {}", its(many), if many { "abilities" } else { "ability" });
        }
        text += when(terms.face_down, " face down as a 2/2 creature spell");
        text += when(*must, " if able");
        if !only_if.is_empty() {
            text += &format!(" if it's {}", self.noun("spell", only_if, Determiner::A));
        }
        if let Some(mana) = spends {
            let spells = if many { "those spells" } else { "it" };
            text += &format!(", and you may {} to cast {spells}", super::activation::spending(*mana));
        }
        if *any_mana {
            text += ", and mana of any type can be spent to cast ";
            text += if many { "those spells" } else { "it" };
        }
        if *any_color {
            text += ", and you may spend mana as though it were mana of any color to cast ";
            text += if many { "those spells" } else { "it" };
        }
        if let Some(then) = then {
            let lead = if for_land.as_ref() == Some(then) { "if you do" } else { "if you cast a spell this way" };
            let told = format!("{lead}, {}", self.for_the_spell(then));
            text = followed(&text, &told.replacen(&format!("{lead}, when you do"), &lead.replacen("if", "when", 1), 1));
        }
        if let Some(then) = for_land.as_ref().filter(|_| for_land != then) {
            let effect = self.for_the_spell(then).replace("that spell", "that land");
            text = followed(&text, &format!("if you play a land this way, {effect}"));
        }
        followed(&text, when(*exile_after, "if a spell cast this way would be put into a graveyard, exile it instead"))
    }

    /// An effect whose event's `Object` is a spell that is being cast.
    pub fn for_the_spell(&mut self, effect: &Effect) -> String {
        self.inner(|printer| {
            printer.know(Group::Event(Role::Object), Referent::object("spell", None));
            printer.topic = Some(Group::Event(Role::Object));
            printer.tightly(effect)
        })
    }

    /// "you may pay {0} rather than pay the mana cost for ..."
    pub fn other_cost(&mut self, permission: &Permission, time: &str) -> String {
        let Permission { who, cards, once_each_turn, terms, .. } = permission;
        let (lead, many) = (when(*once_each_turn, "once each turn,"), !once_each_turn);
        let determiner = if many { Determiner::BARE } else { Determiner::A };
        let Some(cost) = terms.cost.as_ref().filter(|cost| !cost.is_empty()) else {
            let offer = spaced([lead, &self.act(who, "may cast"), &self.spells(cards, determiner), time]);
            return self.on_terms(&offer, terms, many);
        };
        let verb = self.act(who, "may");
        let payment = Printer { this: "that spell".into(), ..self.clone() }.payment(cost, "and", str::to_owned);
        let spells = self.spells(cards, determiner);
        let offer = spaced([lead, &verb, &payment, "rather than pay the mana cost for", &spells, time]);
        self.on_terms(&offer, &CastingTerms { cost: None, ..terms.clone() }, many)
    }

    pub fn permission(&mut self, permission: &Permission, time: &str) -> String {
        let Permission { who, cards, lands, spells, once_each_turn, terms } = permission;
        if let Some(most) = terms.at_most {
            let count = if most == 1 { "a".into() } else { format!("up to {}", super::words::number(most)) };
            let (verb, noun) = if *lands { ("may play", "card") } else { ("may cast", "spell") };
            let verb = self.act(who, verb);
            let (whole, filters) =
                if let Group::Among(whole, filters) = cards { (&**whole, &filters[..]) } else { (cards, &[][..]) };
            let topic = self.topic.clone();
            let some =
                self.noun(noun, filters, if most == 1 { Determiner::A } else { Determiner::counting(&count, true) });
            self.topic = topic;
            let offer = format!("{verb} {some} from among {}", self.group(whole, Determiner::BARE));
            return self.on_terms(&spaced([&offer, time]), terms, most > 1);
        }
        let particular = is_reference(cards);
        let verb = match (lands, spells) {
            (true, true) if !particular && *once_each_turn => "may play a land or cast",
            (true, true) if !particular => "may play lands and cast",
            (true, _) => "may play",
            (false, _) => "may cast",
        };
        let verb = self.act(who, verb);
        let determiner = if *once_each_turn { Determiner::A } else { Determiner::BARE };
        let noun = if *spells { "spell" } else { "land" };
        let many = self.about(cards).plural && !once_each_turn;
        let (whole, filters) = match cards {
            Group::Among(whole, filters) => (&**whole, &filters[..]),
            _ => (cards, &[][..]),
        };
        let what = match whole {
            Group::Cards(zone, own) => {
                let shared = matches!(zone, Zone::Exile | Zone::Command | Zone::Outside);
                let all = [own, filters].concat();
                let (owner, rest) = if shared { (None, all.clone()) } else { super::group::split_owner(&all) };
                format!("{} from {}", self.noun(noun, &rest, determiner), self.zone(*zone, owner, false))
            }
            Group::Top(owner, amount) if **amount == Amount::ONE => {
                format!("{} from the top of {} library", self.noun(noun, filters, determiner), self.possessive(owner))
            }
            _ if particular && (*lands == *spells || !self.about(cards).plural) && !once_each_turn => {
                let text = self.placed(Place::From, |printer| printer.taken(&cards.clone().into()).text);
                spaced([&text, when(!spells, "as a land")])
            }
            _ => {
                let topic = self.topic.clone();
                let some = self.noun(noun, filters, determiner);
                self.topic = topic;
                format!("{some} from among {}", self.group(whole, Determiner::BARE))
            }
        };
        self.on_terms(&spaced([when(*once_each_turn, "once each turn,"), &verb, &what, time]), terms, many)
    }
}

fn without_paying(plural: bool) -> &'static str {
    if plural { "without paying their mana costs" } else { "without paying its mana cost" }
}

fn form_words(form: &Form) -> String {
    match form {
        Form::AsPrinted => String::new(),
        Form::FaceDown(_) => "face down as a 2/2 creature".into(),
        Form::Transformed => "transformed".into(),
        Form::Prototype { cost, power, toughness } => format!("as a {power}/{toughness} with mana cost {cost}"),
        Form::Bestowed => "as an Aura spell with enchant creature".into(),
        Form::Sneaking => "to enter tapped and attacking".into(),
        Form::Mutating => "as a mutating creature spell".into(),
        Form::Fused => "with both halves fused".into(),
    }
}
