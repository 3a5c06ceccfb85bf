//! Text-changing effects (CR 612, 613.1c).

use std::borrow::Cow;
use std::sync::Arc;

use rummage_model::{Change, Continuous, TextChange, TextWord, WordReplacement};

use super::Modification;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{AbilitySummary, Characteristics, Context, ContinuousEffectKind, StackContents};
use crate::{Game, Item, LogKind, ObjectId, Purpose};

/// Granted abilities are no part of the text (CR 612.3).
pub(super) fn replace_word(it: &mut Characteristics, replacement: WordReplacement) {
    let changed = Arc::new(replacement.in_face(&it.face));
    it.unchanged.get_or_insert(std::mem::replace(&mut it.face, changed));
    it.ability_summary = AbilitySummary::of(&it.face);
    replacement.in_types(&mut it.types);
    it.update_land_abilities();
}

/// CR 612.5
pub(super) fn set_text(it: &mut Characteristics, text: &rummage_model::Face) {
    let mut face = (*it.face).clone();
    (face.abilities, face.unread, face.oracle_text) =
        (text.abilities.clone(), text.unread.clone(), text.oracle_text.clone());
    let unchanged = Some(it.copiable().clone());
    *it = Characteristics { unchanged, ..Characteristics::of(Arc::new(face), it.controller) };
}

impl Game {
    /// What an object on the stack will do, with its text as it is now. A copy takes it as it was (CR 707.2).
    pub(crate) fn with_changed_text(&self, id: ObjectId, mut stacked: Arc<StackContents>) -> Arc<StackContents> {
        if self.object(id).now.unchanged.is_none() {
            return stacked;
        }
        for continuous_effect in &self.continuous_effects {
            let ContinuousEffectKind::Modify(objects, modifications) = &continuous_effect.effect else { continue };
            for modification in modifications.iter().filter(|_| objects.contains(&id)) {
                let Modification::ReplaceWord(replacement) = modification else { continue };
                for part in &mut Arc::make_mut(&mut stacked).parts {
                    part.clause = Arc::new(replacement.in_clause(&part.clause));
                }
            }
        }
        stacked
    }
}

impl Referee<'_> {
    /// The same effects, with the words of each text change chosen.
    pub fn choose_words<'e>(&mut self, effects: &'e [Continuous], cx: &Context) -> Flow<Cow<'e, [Continuous]>> {
        let mut chosen = Cow::Borrowed(effects);
        for (place, effect) in effects.iter().enumerate() {
            if let Continuous::Modify(what, changes) = effect
                && let [Change::Text(text)] = &changes[..]
            {
                let change = self.choose_replacement(text, cx)?.map(Change::ReplaceWord);
                chosen.to_mut()[place] = Continuous::Modify(what.clone(), change.into_iter().collect());
            }
        }
        Ok(chosen)
    }

    fn choose_replacement(&mut self, text: &TextChange, cx: &Context) -> Flow<Option<WordReplacement>> {
        let kinds: Vec<Vec<TextWord>> = text.kinds.iter().map(|kind| kind.words()).collect();
        let Some(old) = self.choose_word(kinds.concat(), None, cx)? else { return Ok(None) };
        let alike = kinds.into_iter().filter(|kind| kind.contains(&old)).flatten();
        let others = alike.filter(|word| *word != old && text.new.allows(*word)).collect();
        let Some(new) = self.choose_word(others, Some(old), cx)? else { return Ok(None) };
        self.say(LogKind::Plain, |line| {
            line.player(cx.chooser()).text(format!(" replaces \"{}\" with \"{}\"", old.name(), new.name()))
        });
        Ok(Some(WordReplacement { old, new }))
    }

    fn choose_word(&mut self, words: Vec<TextWord>, old: Option<TextWord>, cx: &Context) -> Flow<Option<TextWord>> {
        let asking = Asking::new(cx.chooser(), cx.source, Purpose::TextChange(old));
        let place = self.ask_which(asking, words.iter().map(|word| Item::Word(word.name().into())))?;
        Ok(words.get(place).copied())
    }
}
