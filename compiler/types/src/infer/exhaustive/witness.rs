//! The places inside a matched value, and writing out a value from what is assumed of them.

use roc_can::Name;
use rustc_hash::FxHashMap;

use super::Case;
use crate::explain::Spelling;

/// Below this depth a value is written as `…`.
const MAX_DEPTH: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Projection {
    /// In a tuple, a list or the payload of a tag.
    Position(usize),
    Field(Name),
    /// Inside the opaque type of this name.
    Payload(Name),
}

pub struct Places {
    spelling: &'static Spelling,
    /// How each place but the root is reached.
    parents: Vec<(Place, Projection)>,
    known: FxHashMap<(Place, Projection), Place>,
    tuple_sizes: FxHashMap<Place, usize>,
}

/// The places that an assumption is about, or that hold one.
#[derive(Default)]
struct Outline<'a> {
    cases: FxHashMap<Place, Case<'a>>,
    children: FxHashMap<Place, Vec<(Projection, Place)>>,
}

impl Places {
    pub const ROOT: Place = Place(0);

    pub fn new(spelling: &'static Spelling) -> Places {
        Places { spelling, parents: Vec::new(), known: FxHashMap::default(), tuple_sizes: FxHashMap::default() }
    }

    pub fn below(&mut self, parent: Place, projection: Projection) -> Place {
        *self.known.entry((parent, projection)).or_insert_with(|| {
            self.parents.push((parent, projection));
            Place(self.parents.len())
        })
    }

    pub fn note_tuple(&mut self, place: Place, size: usize) {
        self.tuple_sizes.insert(place, size);
    }

    /// A pattern for the values that meet the assumptions.
    pub fn witness(&self, assumptions: &[(Place, Case<'_>)]) -> String {
        let mut outline = Outline::default();
        for &(mut place, case) in assumptions {
            outline.cases.insert(place, case);
            while place != Places::ROOT {
                let (parent, projection) = self.parents[place.0 - 1];
                let linked = outline.children.contains_key(&parent);
                let siblings = outline.children.entry(parent).or_default();
                if !siblings.contains(&(projection, place)) {
                    siblings.push((projection, place));
                }
                place = if linked { Places::ROOT } else { parent };
            }
        }
        self.write(&outline, Places::ROOT, 0)
    }

    fn write(&self, outline: &Outline<'_>, place: Place, depth: usize) -> String {
        if depth > MAX_DEPTH {
            return "…".to_owned();
        }
        let children = outline.children.get(&place).map(Vec::as_slice).unwrap_or_default();
        let positions = |count: usize| {
            let mut items = vec!["_".to_owned(); count];
            for &(projection, child) in children {
                if let Projection::Position(position) = projection {
                    items.resize(items.len().max(position + 1), "_".to_owned());
                    items[position] = self.write(outline, child, depth + 1);
                }
            }
            items
        };
        match (outline.cases.get(&place), children.first()) {
            (Some(Case::Tag(name, 0)), _) => name.to_string(),
            (Some(Case::Tag(name, count)), _) => format!("{name}({})", positions(*count).join(", ")),
            (Some(Case::Bool(value)), _) => self.spelling.booleans[usize::from(*value)].to_owned(),
            (Some(Case::Whole(negative, magnitude)), _) => format!("{}{magnitude}", if *negative { "-" } else { "" }),
            (Some(Case::Fraction(bits, _)), _) => format!("{:?}", f64::from_bits(*bits)),
            (Some(Case::Written(decimal)), _) => (*decimal).to_owned(),
            (Some(Case::Str(text)), _) => format!("{text:?}"),
            (Some(&Case::List { length, rest }), _) => {
                let mut items = positions(length);
                if let Some(position) = rest {
                    items.insert(position, "..".to_owned());
                }
                format!("[{}]", items.join(", "))
            }
            (Some(Case::OtherTag), _) => crate::explain::OTHER_TAG.to_owned(),
            (Some(Case::Other | Case::Captures(_)), _) | (None, None) => "_".to_owned(),
            (None, Some((Projection::Position(_), _))) => {
                format!("({})", positions(self.tuple_sizes.get(&place).copied().unwrap_or_default()).join(", "))
            }
            (None, Some(&(Projection::Payload(name), child))) => {
                format!("{}({})", self.spelling.constructor_of(&name), self.write(outline, child, depth + 1))
            }
            (None, Some((Projection::Field(_), _))) => {
                let fields = children.iter().filter_map(|&(projection, child)| match projection {
                    Projection::Field(name) => Some(format!("{name}: {}", self.write(outline, child, depth + 1))),
                    _ => None,
                });
                format!("{{ {}{} }}", fields.collect::<Vec<_>>().join(", "), self.spelling.other_fields)
            }
        }
    }
}
