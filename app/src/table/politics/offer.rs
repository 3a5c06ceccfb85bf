//! The form for an offer or a counter-offer.

use egui::Ui;
use rummage_engine::rules::PlayerId;
use rummage_engine::{Deal, DealId, Dealing, Promise, Terms};

use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Chip, form};

pub struct Offer {
    me: PlayerId,
    terms: Terms,
    counters: Option<DealId>,
}

/// Adds the item, or takes out those like it.
fn toggle<T>(list: &mut Vec<T>, item: T, is_like: impl Fn(&T, &T) -> bool) {
    let before = list.len();
    list.retain(|other| !is_like(other, &item));
    list.extend((list.len() == before).then_some(item));
}

/// Promises in words are alike whatever their words.
fn is_like((by, promise): &(PlayerId, Promise), (other, theirs): &(PlayerId, Promise)) -> bool {
    let is_same_kind = std::mem::discriminant(promise) == std::mem::discriminant(theirs);
    by == other && is_same_kind && (promise.text().is_some() || promise == theirs)
}

fn playing(scene: &Scene) -> Vec<PlayerId> {
    scene.view.players.iter().filter(|player| player.lost.is_none()).map(|player| player.id).collect()
}

impl Offer {
    /// My side of a truce, for two rounds.
    pub fn new(scene: &Scene, me: PlayerId) -> Offer {
        let (promises, turns) = (vec![(me, Promise::NoAttack)], 2 * playing(scene).len() as u32);
        Offer { me, terms: Terms { parties: vec![me], promises, turns, ..Terms::default() }, counters: None }
    }

    pub fn against(deal: &Deal, me: PlayerId) -> Offer {
        Offer { me, terms: deal.terms.clone(), counters: Some(deal.id) }
    }

    pub fn flaw(&self, scene: &Scene) -> Option<&'static str> {
        self.terms.check(|player| playing(scene).contains(&player)).err()
    }

    pub fn dealing(&self) -> Dealing {
        let terms = self.terms.clone();
        match self.counters {
            Some(id) => Dealing::Counter(id, terms),
            None => Dealing::Propose(terms),
        }
    }

    pub fn form(&mut self, ui: &mut Ui, scene: &Scene) {
        let (terms, mut outsiders) = (&mut self.terms, playing(scene));
        terms.parties.retain(|party| outsiders.contains(party));
        form::row(ui, "With", |ui| {
            for other in outsiders.iter().copied().filter(|other| *other != self.me) {
                let (name, is_party) = (scene.seen.name(other), terms.parties.contains(&other));
                let (label, spoken) = (format!("{} {name}", parts::shape(other)), format!("With {name}"));
                if Chip::new(&label).name(&spoken).color(scene.color(other)).selected(is_party).show(ui).clicked() {
                    toggle(&mut terms.parties, other, PartialEq::eq);
                    terms.promises.push((other, Promise::NoAttack));
                }
            }
        });
        outsiders.retain(|player| !terms.parties.contains(player));
        terms.promises.retain(|(by, promise)| {
            terms.parties.contains(by) && !matches!(promise, Promise::Attack(whom) if !outsiders.contains(whom))
        });
        form::choice(ui, "Kind", &mut terms.alliance, &[(false, "A deal"), (true, "An alliance")]);
        form::choice(ui, "Known to", &mut terms.secret, &[(false, "Everyone"), (true, "The parties alone")]);
        form::row(ui, "Turns after this one", |ui| {
            let mut turns = i64::from(terms.turns);
            form::stepper(ui, "the turns of the deal", &mut turns, 0..=i64::from(*Terms::TURNS.end()));
            terms.turns = u32::try_from(turns).unwrap_or(terms.turns);
        });
        if terms.alliance {
            widgets::weak(ui, "Allies neither attack nor target one another, whatever else they promise.");
        }
        for party in self.terms.parties.clone() {
            ui.separator();
            ui.push_id(party, |ui| self.promises(ui, scene, party, &outsiders));
        }
    }

    fn promises(&mut self, ui: &mut Ui, scene: &Scene, party: PlayerId, outsiders: &[PlayerId]) {
        let (name, promises) = (scene.seen.name(party), &mut self.terms.promises);
        let plain = [
            ("Not to attack", Promise::NoAttack),
            ("Not to target or counter", Promise::NoTarget),
            ("To vote together", Promise::VoteTogether),
        ];
        let worded = [("A favour", Promise::Favour(String::new())), ("Something else", Promise::Words(String::new()))];
        let attacks = outsiders.iter().map(|it| (format!("To attack {}", scene.seen.name(*it)), Promise::Attack(*it)));
        let owned = |(label, promise): (&str, Promise)| (label.to_owned(), promise);
        widgets::strong(ui, &if party == self.me { "You promise".to_owned() } else { format!("{name} promises") });
        form::wrapped(ui, |ui| {
            for (label, promise) in plain.map(owned).into_iter().chain(attacks).chain(worded.map(owned)) {
                let made = (party, promise);
                let is_made = promises.iter().any(|other| is_like(other, &made));
                if Chip::new(&label).name(&format!("{name}: {label}")).selected(is_made).show(ui).clicked() {
                    toggle(promises, made, is_like);
                }
            }
        });
        for (_, promise) in promises.iter_mut().filter(|(by, _)| *by == party) {
            let (text, what) = match promise {
                Promise::Favour(text) => (text, "The favour"),
                Promise::Words(text) => (text, "The promise"),
                _ => continue,
            };
            widgets::text_field(ui, text, &format!("{what} of {name}"), what, 2.0 * size::COLUMN);
        }
    }
}
