//! Generalising a type, and copying it for a use.

use std::rc::Rc;

use roc_can::{Name, builtin_types};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::{
    Content, Entry, Function, GENERIC, GROUND, Method, NOTHING_TO_WIDEN, Row, Slice, Sort, Store, Unknown, Var, Vars,
};
use super::{deeper, index};
use crate::{Kind, RowKind};

/// The most that one use of a definition, or one annotation, may add to the store. Types can double in size with each
/// line of a program, and this is where that stops.
pub const MAX_TYPE_SIZE: usize = 250_000;

pub struct TooBig;

impl Store {
    /// Quantifies the variables that are deeper than the current level. Returns the type's new level.
    pub fn generalize(&mut self, var: Var) -> u32 {
        let root = self.find(var);
        let level = self.node(root).level;
        if level <= self.level || level == GENERIC {
            return level;
        }
        self.settle_bare_tags(root);
        let content = self.node(root).content;
        if let Content::Unknown(Unknown { sort: Sort::Type(Kind::Storage), .. }) = content {
            self.link(root, self.common.present);
            return GROUND;
        }
        self.node(root).level = GENERIC;
        let deepest = self.children(content).into_iter().map(|child| deeper(|| self.generalize(child))).max();
        if !matches!(content, Content::Unknown(_)) {
            self.node(root).level = deepest.unwrap_or(GROUND);
        }
        self.node(root).level
    }
}

/// One instantiation: quantified variables become fresh ones, each once.
pub struct Copying<'s> {
    store: &'s mut Store,
    walk: u32,
    limit: usize,
    widened: FxHashMap<Var, Widened>,
    /// Copies of variables stay rigid.
    pub rigid: bool,
    /// Widening makes sealed extensions, leaves a `Result` itself closed, and goes into the arguments of opaque types.
    pub sealing: bool,
    /// Variables that are not quantified are copied too, but for rigid ones, so that a guess can be tried on the copy.
    pub trial: bool,
    /// The use that asks for the methods of the new variables.
    pub span: Span,
    /// The new variables that are rigid or have abilities.
    pub notable: Vars,
}

#[derive(Clone, Copy)]
enum Widened {
    Visiting,
    Unchanged,
    To(Var),
}

impl<'s> Copying<'s> {
    pub fn new(store: &'s mut Store) -> Copying<'s> {
        let (walk, limit) = (store.start_walk(), store.size() + MAX_TYPE_SIZE);
        Copying {
            store,
            walk,
            limit,
            widened: FxHashMap::default(),
            rigid: false,
            sealing: false,
            trial: false,
            span: Span::default(),
            notable: Vars::new(),
        }
    }

    /// Uses `replacement` for this quantified variable.
    pub fn substitute(&mut self, variable: Var, replacement: Var) {
        let root = self.store.find(variable);
        let node = self.store.node(root);
        (node.walk, node.image) = (self.walk, replacement.0);
    }

    fn reserve(&mut self) -> Result<Var, TooBig> {
        if self.store.size() > self.limit { Err(TooBig) } else { Ok(self.store.add(Content::Error)) }
    }

    pub fn copy(&mut self, var: Var) -> Result<Var, TooBig> {
        let root = self.store.find(var);
        let node = *self.store.node(root);
        let is_rigid = matches!(node.content, Content::Unknown(Unknown { name: Some(_), .. }));
        if node.level != GENERIC && (!self.trial || node.level == GROUND || is_rigid) {
            return Ok(root);
        }
        if node.walk == self.walk {
            return Ok(Var(node.image));
        }
        let image = self.reserve()?;
        self.substitute(root, image);
        self.store.node(image).content = match node.content {
            Content::Unknown(unknown) => {
                let rigid = self.rigid && !matches!(unknown.sort, Sort::Effect(_));
                if rigid || self.store.has_abilities(unknown) {
                    self.notable.push(image);
                }
                let name = rigid.then(|| unknown.name.unwrap_or_else(|| Name::new("*")));
                let methods = self.copy_methods(unknown, image)?;
                let methods = self.store.method_list(methods);
                Content::Unknown(Unknown { name, methods, sealed: false, ..unknown })
            }
            content => deeper(|| self.map(content, |this, child| this.copy(child)))?,
        };
        Ok(image)
    }

    fn copy_methods(&mut self, unknown: Unknown, image: Var) -> Result<Vec<Method>, TooBig> {
        let mut methods = self.store.methods(unknown).to_vec();
        self.store.constrained.extend((!methods.is_empty()).then_some(image));
        for method in &mut methods {
            method.bound.signature = method.bound.signature.map(|it| deeper(|| self.copy(it))).transpose()?;
            method.span = self.span;
        }
        Ok(methods)
    }

    /// Copies a function, giving each closed union in its result an extension.
    pub fn widen(&mut self, var: Var) -> Result<Var, TooBig> {
        let root = self.store.find(var);
        if !self.visit(root)? {
            return self.copy(root);
        }
        match self.widened[&root] {
            Widened::To(image) => Ok(image),
            Widened::Visiting | Widened::Unchanged => unreachable!("a node that changes has an image"),
        }
    }

    /// Widens the node if there is anything in it to widen, and tells whether there is.
    fn visit(&mut self, var: Var) -> Result<bool, TooBig> {
        let root = self.store.find(var);
        let node = *self.store.node(root);
        let outputs =
            if self.sealing || node.facts & NOTHING_TO_WIDEN == 0 { self.outputs(node.content) } else { None };
        let Some((outputs, mut changes)) = outputs else { return Ok(false) };
        match self.widened.get(&root) {
            Some(Widened::To(_)) => return Ok(true),
            Some(Widened::Unchanged) => return Ok(false),
            Some(Widened::Visiting) => return self.image_of(root).map(|_| true),
            None => self.widened.insert(root, Widened::Visiting),
        };
        for output in outputs {
            changes |= deeper(|| self.visit(output))?;
        }
        if changes {
            let image = self.image_of(root)?;
            self.store.node(image).content = self.widened_content(node.content)?;
        } else {
            self.widened.insert(root, Widened::Unchanged);
            if node.level == GROUND && !self.sealing {
                self.store.node(root).facts |= NOTHING_TO_WIDEN;
            }
        }
        Ok(changes)
    }

    /// The parts that widening goes into, and whether this is a closed union.
    fn outputs(&mut self, content: Content) -> Option<(Vars, bool)> {
        match content {
            Content::Alias { actual: only, .. } | Content::Function(Function { result: only, .. }) => {
                Some((Vars::from_slice(&[only]), false))
            }
            Content::Named { decl: builtin_types::NUM, .. } => None,
            Content::Named { decl, args }
                if self.sealing || [builtin_types::LIST, builtin_types::v01::TRY].contains(&decl) =>
            {
                Some((self.store.vars(args), false))
            }
            Content::Row(row) => {
                let row = self.store.flatten(row);
                Some((self.store.children(content), self.opens(&row)))
            }
            _ => None,
        }
    }

    fn opens(&self, row: &Row) -> bool {
        row.kind == RowKind::Union && row.extension.is_none() && !(self.sealing && row.is_result())
    }

    fn image_of(&mut self, root: Var) -> Result<Var, TooBig> {
        if let Widened::To(image) = self.widened[&root] {
            return Ok(image);
        }
        let image = self.reserve()?;
        self.widened.insert(root, Widened::To(image));
        Ok(image)
    }

    /// What [`Copying::visit`] made of a part, or else its plain copy.
    fn visited(&mut self, var: Var) -> Result<Var, TooBig> {
        let root = self.store.find(var);
        match self.widened.get(&root) {
            Some(&Widened::To(image)) => Ok(image),
            _ => self.copy(root),
        }
    }

    fn widened_content(&mut self, content: Content) -> Result<Content, TooBig> {
        if let Content::Function(Function { params, result, effect }) = content {
            let params = self.map_slice(params, |this, param| this.copy(param))?;
            let (result, effect) = (self.visited(result)?, self.copy(effect)?);
            return Ok(Content::Function(Function { params, result, effect }));
        }
        let mut widened = self.map(content, |this, child| this.visited(child))?;
        match (&mut widened, content) {
            (Content::Alias { tags, .. }, Content::Alias { actual, .. }) => {
                *tags = self.store.as_structural_row(actual, RowKind::Union).map(|union| index(union.entries.len()));
            }
            (&mut Content::Row(row), _) if self.opens(&self.store.rows[row as usize]) => {
                let extension = Unknown::new(Sort::Type(Kind::Row(RowKind::Union)), None);
                let extension = self.store.add(Content::Unknown(Unknown { sealed: self.sealing, ..extension }));
                self.store.rows[row as usize].extension = Some(extension);
            }
            _ => {}
        }
        Ok(widened)
    }

    fn map(&mut self, content: Content, change: Change<'s>) -> Result<Content, TooBig> {
        Ok(match content {
            Content::Named { decl, args } => Content::Named { decl, args: self.map_slice(args, change)? },
            Content::Alias { decl, args, actual, tags } => {
                Content::Alias { decl, actual: change(self, actual)?, args: self.map_slice(args, change)?, tags }
            }
            Content::Function(Function { params, result, effect }) => Content::Function(Function {
                params: self.map_slice(params, change)?,
                result: change(self, result)?,
                effect: change(self, effect)?,
            }),
            Content::Row(row) => {
                let Row { kind, mut entries, extension } = self.store.flatten(row);
                for position in 0..entries.len() {
                    let Entry { label, parts: old } = entries[position];
                    let parts = self.map_slice(old, change)?;
                    if parts != old {
                        if Rc::strong_count(&entries) > 1 {
                            self.store.copied_entries += entries.len();
                        }
                        Rc::make_mut(&mut entries)[position] = Entry { label, parts };
                    }
                }
                let extension = extension.map(|extension| change(self, extension)).transpose()?;
                self.store.row_content(Row { kind, entries, extension })
            }
            Content::Unknown(_) | Content::Presence(_) | Content::Effect(_) | Content::Error => content,
        })
    }

    fn map_slice(&mut self, slice: Slice, change: Change<'s>) -> Result<Slice, TooBig> {
        let (mut vars, mut changed) = (self.store.vars(slice), false);
        for var in &mut vars {
            let old = self.store.find(*var);
            *var = change(self, old)?;
            changed |= *var != old;
        }
        Ok(if changed { self.store.slice(&vars) } else { slice })
    }
}

type Change<'s> = fn(&mut Copying<'s>, Var) -> Result<Var, TooBig>;
