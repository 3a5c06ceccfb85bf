//! Each card face is written once. Elsewhere a blank face stands in for it, named for its number.

use std::collections::HashMap;
use std::sync::Arc;

use rummage_model::{Face, Word};
use rummage_rules::{LogLine, ObjectView, Span};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Migration;

pub(crate) trait HasFaces {
    fn each_face(&mut self, visit: &mut dyn FnMut(&mut Arc<Face>));
}

impl HasFaces for ObjectView {
    fn each_face(&mut self, visit: &mut dyn FnMut(&mut Arc<Face>)) {
        std::iter::once(&mut self.face).chain(&mut self.other_face).for_each(visit);
    }
}

impl HasFaces for LogLine {
    fn each_face(&mut self, visit: &mut dyn FnMut(&mut Arc<Face>)) {
        for span in &mut self.spans {
            if let Span::Card(face) = span {
                visit(face);
            }
        }
    }
}

/// A face that can still be shown when its abilities can't be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WrittenFace {
    face: Value,
    /// Its abilities in English, if it has no Oracle text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl WrittenFace {
    fn new(face: &Face) -> WrittenFace {
        let text = face.oracle_text.is_none().then(|| text_box(face));
        WrittenFace { face: serde_json::to_value(face).unwrap_or_default(), text }
    }

    fn read(&self, migration: &Migration) -> Option<Face> {
        migration.read(&self.face).ok().or_else(|| {
            migration.note_dropped("the abilities of a card that is only shown".to_owned());
            let mut facts = self.face.as_object()?.clone();
            facts.retain(|key, _| key != "abilities" && key != "unread");
            let face: Face = migration.read(&Value::Object(facts)).ok()?;
            Some(Face { oracle_text: face.oracle_text.or_else(|| self.text.clone()), ..face })
        })
    }
}

pub(crate) fn text_box(face: &Face) -> String {
    face.text_lines().into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}

#[derive(Default)]
pub(crate) struct FaceWriter {
    /// Each face, and what stands in for it.
    known: HashMap<Word, Vec<[Arc<Face>; 2]>>,
    count: usize,
    /// Those met since this was last emptied.
    pub new: Vec<WrittenFace>,
}

impl FaceWriter {
    pub fn take_out(&mut self, holder: &mut impl HasFaces) {
        holder.each_face(&mut |face| *face = self.blank_for(face));
    }

    fn blank_for(&mut self, face: &Arc<Face>) -> Arc<Face> {
        let namesakes = self.known.entry(face.name).or_default();
        if let Some([_, blank]) = namesakes.iter().find(|[known, _]| Arc::ptr_eq(known, face) || known == face) {
            return blank.clone();
        }
        let blank = Arc::new(Face { name: self.count.to_string().as_str().into(), ..Face::default() });
        namesakes.push([face.clone(), blank.clone()]);
        self.count += 1;
        self.new.push(WrittenFace::new(face));
        blank
    }
}

#[derive(Clone, Default)]
pub(crate) struct FaceReader(Vec<Arc<Face>>);

impl FaceReader {
    /// A game of 13 decks shows under 3,000.
    const MAX: usize = 50_000;

    pub fn learn(&mut self, faces: &[WrittenFace], migration: &Migration) -> Option<()> {
        faces.iter().try_for_each(|face| face.read(migration).map(|face| self.0.push(Arc::new(face))))?;
        (self.0.len() <= Self::MAX).then_some(())
    }

    pub fn put_back(&self, holder: &mut impl HasFaces) -> Option<()> {
        let mut found = Some(());
        holder.each_face(&mut |blank| match blank.name.parse().ok().and_then(|number: usize| self.0.get(number)) {
            Some(face) => blank.clone_from(face),
            None => found = None,
        });
        found
    }
}
