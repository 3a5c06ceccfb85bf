//! The house rules: the same form for a game against bots and for a pod.

use std::time::Duration;

use egui::{Context, Key, ScrollArea, Ui};
use rummage_engine::catalog::Catalog;
use rummage_engine::rules::PlayerId;
use rummage_engine::{DealRule, HouseRules, WhenDropped};

use super::{counted, page};
use crate::table::parts::clock;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Chip, Tone, form};

const fn seconds(count: u64) -> Option<Duration> {
    Some(Duration::from_secs(count))
}

/// Every rule in a few words, with `true` if it is not the usual one.
pub fn summary(rules: &HouseRules, seats: usize, pod: bool) -> Vec<(String, bool)> {
    let usual = HouseRules::default();
    let (agreed, plain) = (rules.settings(seats), rules.variant.settings(seats));
    let damage = agreed.commander_damage.map_or("No".into(), |damage| damage.to_string());
    let mut words = vec![
        (format!("{} life", agreed.starting_life), agreed.starting_life != plain.starting_life),
        (format!("{damage} commander damage"), agreed.commander_damage != plain.commander_damage),
    ];
    let unusual = [
        rules.free_mulligans.map(|count| counted(count.into(), "free mulligan")),
        rules.hand_size.map(|size| format!("A hand of {size}")),
        rules.first_player.map(|seat| format!("Seat {} goes first", seat.index() + 1)),
        (!rules.allowed.is_empty()).then(|| format!("{} allowed", counted(rules.allowed.len(), "banned card"))),
        rules.bracket_cap.map(|cap| format!("Up to bracket {cap}")),
        (!rules.banned.is_empty()).then(|| format!("{} banned", counted(rules.banned.len(), "more card"))),
        (!rules.table_tools).then(|| "No table tools".into()),
        match rules.deals {
            DealRule::Off => Some("No deals".into()),
            DealRule::OnTrust => None,
            DealRule::Warned => Some("A warning before a breach".into()),
            DealRule::Binding => Some("Binding deals".into()),
        },
        rules.decision_clock.map(|time| format!("{} a decision", clock(time))),
        rules.turn_clock.map(|time| format!("{} a turn", clock(time))),
    ];
    words.extend(unusual.into_iter().flatten().map(|words| (words, true)));
    if pod {
        let then = if rules.when_dropped == WhenDropped::BotPlays { "a bot stands in" } else { "concedes" };
        let changed = (rules.grace, rules.when_dropped) != (usual.grace, usual.when_dropped);
        words.push((format!("Dropped for {}: {then}", clock(rules.grace)), changed));
    }
    words
}

pub struct RulesDialog {
    rules: HouseRules,
    seats: usize,
    pod: bool,
    banned: CardField,
    allowed: CardField,
}

/// Where a card is named for a list.
#[derive(Default)]
struct CardField {
    typed: String,
    error: Option<String>,
}

/// A list's title, its field's name, its button, and the word for taking a card off it.
const BANNED: [&str; 4] = ["Also banned", "A card to ban", "Ban", "Allow"];
const ALLOWED: [&str; 4] = ["Banned, but allowed", "A banned card to allow", "Allow it", "No longer allow"];

impl RulesDialog {
    pub fn new(rules: &HouseRules, seats: usize, pod: bool) -> RulesDialog {
        RulesDialog { rules: rules.clone(), seats, pod, banned: CardField::default(), allowed: CardField::default() }
    }

    /// Gives the rules when the dialog closes.
    pub fn show(slot: &mut Option<RulesDialog>, ctx: &Context, catalog: Option<&Catalog>) -> Option<HouseRules> {
        let dialog = slot.as_mut()?;
        let modal = widgets::modal(ctx, "House rules", size::FORM * 0.85, |ui| {
            let height = ctx.content_rect().height() - 5.0 * size::BUTTON_LARGE;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                dialog.form(ui);
                dialog.banned.ui(ui, BANNED, &mut dialog.rules.banned, catalog);
                if dialog.pod {
                    dialog.allowed.ui(ui, ALLOWED, &mut dialog.rules.allowed, catalog);
                }
            });
            page::buttons(ui, |ui| {
                let done = Button::main("Done").show(ui).clicked();
                if Button::secondary("The usual rules").show(ui).clicked() {
                    dialog.rules = HouseRules { variant: dialog.rules.variant, ..HouseRules::default() };
                }
                done
            })
        });
        slot.take_if(|_| modal.should_close() || modal.inner).map(|dialog| dialog.rules)
    }

    fn form(&mut self, ui: &mut Ui) {
        let rules = &mut self.rules;
        let plain = rules.variant.settings(self.seats);
        let mut life = rules.life.unwrap_or(plain.starting_life);
        form::row(ui, "Starting life", |ui| amount(ui, "the starting life", &mut life));
        rules.life = Some(life).filter(|life| *life != plain.starting_life);
        if plain.commander_damage.is_some() {
            form::row(ui, "Commander damage", |ui| {
                let counts = rules.commander_damage.is_some();
                if Chip::new("Counts").name("Commander damage counts").selected(counts).show(ui).clicked() {
                    rules.commander_damage = plain.commander_damage.filter(|_| !counts);
                }
                if let Some(damage) = &mut rules.commander_damage {
                    amount(ui, "the commander damage", damage);
                }
            });
        }
        form::row(ui, "Opening hand", |ui| {
            let mut size = rules.hand_size.map_or(plain.hand_size as i64, i64::from);
            let allowed = (*HouseRules::HAND_SIZE.start()).into()..=(*HouseRules::HAND_SIZE.end()).into();
            form::stepper(ui, "the opening hand", &mut size, allowed);
            rules.hand_size = u8::try_from(size).ok().filter(|size| usize::from(*size) != plain.hand_size);
        });
        if self.pod {
            let seats: Vec<String> = (1..=self.seats).map(|seat| format!("Seat {seat}")).collect();
            let seats = (0..=u8::MAX).zip(&seats).map(|(seat, words)| (Some(PlayerId(seat)), words.as_str()));
            let choices: Vec<_> = std::iter::once((None, "At random")).chain(seats).collect();
            form::choice(ui, "First player", &mut rules.first_player, &choices);
        }
        let mulligans = [(None, "As the rules say"), (Some(0), "0"), (Some(1), "1"), (Some(2), "2"), (Some(3), "3")];
        form::choice(ui, "Free mulligans", &mut rules.free_mulligans, &mulligans);
        let brackets = [(None, "Any"), (Some(2), "2: no Game Changers"), (Some(3), "3: up to three")];
        form::choice(ui, "Highest bracket", &mut rules.bracket_cap, &brackets);
        form::switch(ui, "Table tools", &mut rules.table_tools);
        let deals = [
            (DealRule::Off, "Off"),
            (DealRule::OnTrust, "On trust"),
            (DealRule::Warned, "With a warning"),
            (DealRule::Binding, "Binding"),
        ];
        form::choice(ui, "Deals", &mut rules.deals, &deals);
        clocks(ui, rules, self.pod);
    }
}

/// The rules that can change in mid-game.
pub fn clocks(ui: &mut Ui, rules: &mut HouseRules, pod: bool) {
    let decision =
        [(None, "Off"), (seconds(15), "15 s"), (seconds(30), "30 s"), (seconds(60), "1 min"), (seconds(120), "2 min")];
    form::choice(ui, "Decision clock", &mut rules.decision_clock, &decision);
    let turn = [(None, "Off"), (seconds(120), "2 min"), (seconds(300), "5 min"), (seconds(600), "10 min")];
    form::choice(ui, "Turn clock", &mut rules.turn_clock, &turn);
    if pod {
        let graces = [(30, "30 s"), (60, "1 min"), (180, "3 min"), (600, "10 min")];
        let graces = graces.map(|(it, words)| (Duration::from_secs(it), words));
        form::choice(ui, "Wait for the dropped", &mut rules.grace, &graces);
        let fates = [(WhenDropped::BotPlays, "A bot stands in"), (WhenDropped::Concedes, "They concede")];
        form::choice(ui, "After that", &mut rules.when_dropped, &fates);
    }
}

impl CardField {
    fn ui(&mut self, ui: &mut Ui, words: [&str; 4], cards: &mut Vec<String>, catalog: Option<&Catalog>) {
        let [title, field, add, remove] = words;
        form::row(ui, title, |ui| {
            let field = widgets::text_field(ui, &mut self.typed, field, "A card's name", size::COLUMN);
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let possible = !self.typed.trim().is_empty() && cards.len() < HouseRules::MAX_BANNED;
            if Button::secondary(add).enabled(possible).show(ui).clicked() || entered && possible {
                let name = catalog.and_then(|catalog| catalog.find(&self.typed)).map(|entry| entry.name().to_owned());
                self.error = name.is_none().then(|| format!("No installed card is called \"{}\".", self.typed.trim()));
                if let Some(name) = name {
                    cards.retain(|other| *other != name);
                    cards.push(name);
                    self.typed.clear();
                }
                field.request_focus();
            }
        });
        if let Some(error) = &self.error {
            widgets::notice(ui, Tone::Warning, error);
        }
        form::wrapped(ui, |ui| {
            cards.retain(|name| {
                !Chip::new(&format!("{name}  ✖")).name(&format!("{remove} {name}")).clickable().show(ui).clicked()
            });
        });
    }
}

fn amount(ui: &mut Ui, name: &str, value: &mut i32) {
    let mut wide = i64::from(*value);
    form::stepper(ui, name, &mut wide, (*HouseRules::LIFE.start()).into()..=(*HouseRules::LIFE.end()).into());
    *value = i32::try_from(wide).unwrap_or(*value);
}
