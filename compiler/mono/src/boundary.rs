//! Describes all that a platform's header says crosses to its host, and refuses what cannot.
//!
//! This comes before any code is specialised, because it decides what some boxes are throughout the program.

use crate::resolve::{Callable, Resolved};
use crate::types::{Head, Ty, Typing, with_stack};
use crate::worklist::Specializer;
use roc_can::builtin_types::v01::{OPTIONAL, VECTOR};
use roc_can::builtin_types::{DICT, SET};
use roc_can::{DeclKind, DeclRef, Global, HostInterface, Linked, Name, Placed};
use roc_ir::{Boundary, Crossing, Draft, HostSignature, IdVec, MAX_HOST_BYTES, Member, Register, ShapeId};
use roc_registry::NumberKind;
use roc_report::Diagnostic;
use rustc_hash::FxHashMap;

/// What cannot cross, and what to do instead.
type Refusal = (&'static str, &'static str);

const OPEN: Refusal = ("an open union or record", "Remove the `..`, and list all that it may hold.");
const FUNCTION: Refusal = ("a function outside a `Box`", "Pass it as `Box(a -> b)`.");
const VARIABLE: Refusal = ("a type that the host cannot know the size of", "Pass it in a `Box`.");
const TABLE: Refusal = ("a `Dict` or a `Set`", "Pass a list, which `to_list` makes.");
const OPTIONAL_FIELD: Refusal = ("an optional field", "Use a required field of a type such as `Try(a, [Missing])`.");
const AMBIGUOUS: Refusal = (
    "a `Box` whose contents also cross with another layout",
    "Give the two types different fields, or box only one of them.",
);
const TOO_LARGE: Refusal = ("a value of over 64 kB", "Put its parts in lists.");

/// The name by which generated code knows a symbol of the header.
pub fn host_symbol(linked: &Linked) -> String {
    format!("{}{}", Boundary::PREFIX, linked.symbol)
}

struct Describer<'t, 'a> {
    typing: &'t mut Typing<'a>,
    drafts: IdVec<ShapeId, Draft>,
    known: FxHashMap<Ty, ShapeId>,
}

impl Specializer<'_> {
    pub fn describe_boundary(&mut self, host: &HostInterface) -> Result<(), Box<Diagnostic>> {
        let mut describer = Describer { typing: &mut self.typing, drafts: IdVec::default(), known: Default::default() };
        let (mut boundary, mut ends) = (Boundary::default(), Vec::new());
        let refuse = |linked: &Linked, (what, hint): Refusal| {
            let def = &self.checked.module(linked.def.module).module.defs[linked.def.def];
            let problem = Diagnostic::error(format!("The type of `{}` cannot cross to the host", def.name), def.span);
            Box::new(problem.label(format!("it has {what}")).also(linked.span, "the host's name for it").hint(hint))
        };
        for linked in host.provided.iter().chain(&host.hosted) {
            let crossing = describer.crossing(linked.def, &host.sealed).map_err(|why| refuse(linked, why))?;
            boundary.crossings.insert(host_symbol(linked).into(), crossing);
            ends.push((describer.drafts.next_id(), linked));
        }
        boundary.shapes = roc_ir::lay_out_for_host(&describer.drafts);
        if let Some((large, _)) = boundary.shapes.iter().find(|(_, shape)| shape.size > MAX_HOST_BYTES) {
            return Err(refuse(ends[ends.partition_point(|&(end, _)| end <= large)].1, TOO_LARGE));
        }
        self.program.boundary = Some(boundary);
        Ok(())
    }

    /// What a function that the header lists as hosted means.
    pub fn hosted(&mut self, global: Global, declared: Ty) -> Resolved {
        match self.options.host.and_then(|host| host.hosted.iter().find(|linked| linked.def == global)) {
            Some(linked) => self.primitive(Callable::Crossing(Name::new(&host_symbol(linked))), declared),
            None => {
                let name = self.checked.module(global.module).module.defs[global.def].name;
                self.crash(&format!("`{name}` is a function of the host, and this runs without one"), declared)
            }
        }
    }

    /// An operation on the boxes of a shape that are the host's.
    pub fn on_host_box(&mut self, crossing: Crossing) -> Callable {
        let name = match crossing {
            Crossing::Box(shape) => format!("box.{}", shape.0),
            Crossing::Unbox(shape) => format!("unbox.{}", shape.0),
            Crossing::Call(shape) => format!("call.{}", shape.0),
            Crossing::Function(_) | Crossing::Value(_) => unreachable!("the header names those"),
        };
        let boundary = self.program.boundary.as_mut().expect("only a boundary makes boxes the host's");
        boundary.crossings.insert(name.as_str().into(), crossing);
        Callable::Crossing(Name::new(&name))
    }
}

impl Describer<'_, '_> {
    fn crossing(&mut self, def: Global, sealed: &[DeclRef]) -> Result<Crossing, Refusal> {
        let ty = self.typing.as_host_sees(def, sealed).ok_or(OPEN)?;
        match self.typing.table.head(ty) {
            Head::Function => self.signature(ty).map(Crossing::Function),
            _ => self.shape(ty).map(Crossing::Value),
        }
    }

    fn signature(&mut self, function: Ty) -> Result<HostSignature, Refusal> {
        let (params, result) = self.typing.table.signature(function);
        Ok(HostSignature { params: self.shapes(&params)?, result: self.shape(result)? })
    }

    fn shapes(&mut self, types: &[Ty]) -> Result<Vec<ShapeId>, Refusal> {
        types.iter().map(|&ty| self.shape(ty)).collect()
    }

    fn shape(&mut self, mut ty: Ty) -> Result<ShapeId, Refusal> {
        while !self.shapes_itself(ty)
            && let Some(payload) = self.typing.payload(ty)
        {
            ty = payload;
        }
        if let Some(&known) = self.known.get(&ty) {
            return Ok(known);
        }
        // A recursive type needs its id before its parts have theirs.
        let id = self.drafts.push(Draft::SealedBox);
        self.known.insert(ty, id);
        self.drafts[id] = with_stack(|| self.draft(ty, id))?;
        Ok(id)
    }

    /// Whether it is a nominal type that does not simply cross as what it wraps.
    fn shapes_itself(&self, ty: Ty) -> bool {
        matches!(*self.typing.table.head(ty), Head::Opaque(decl)
            if [DICT, SET, OPTIONAL, VECTOR].contains(&decl) || !self.declared_order(decl).is_empty())
    }

    fn declared_order(&self, decl: DeclRef) -> &[Placed] {
        match &self.typing.declaration(decl).kind {
            DeclKind::Nominal { order, .. } => order,
            _ => &[],
        }
    }

    fn draft(&mut self, ty: Ty, id: ShapeId) -> Result<Draft, Refusal> {
        let parts = self.typing.table.parts(ty).clone();
        Ok(match self.typing.table.head(ty).clone() {
            Head::Number(number) => {
                let register = if number.kind() == NumberKind::Float { Register::Float } else { Register::Integer };
                Draft::Scalar(register, u32::from(number.bits()) / 8)
            }
            Head::Bool => Draft::Scalar(Register::Integer, 1),
            Head::Str => Draft::Str,
            Head::List => Draft::List(self.shape(parts[0])?),
            Head::Record(_) | Head::Tuple => Draft::Record(self.shapes(&parts)?),
            Head::Union(tags) => {
                let payloads: Vec<_> =
                    (0..tags.len() as u32).map(|at| self.typing.table.fields(ty, at).to_vec()).collect();
                Draft::Union(payloads.iter().map(|payload| self.shapes(payload)).collect::<Result<_, _>>()?)
            }
            Head::Box => self.boxed(ty, parts[0], id)?,
            Head::Function => return Err(FUNCTION),
            Head::Abstract(_) => return Err(VARIABLE),
            Head::Opaque(DICT | SET) => return Err(TABLE),
            Head::Opaque(OPTIONAL) => return Err(OPTIONAL_FIELD),
            Head::Opaque(VECTOR) => Draft::Scalar(Register::Vector, 16),
            Head::Opaque(decl) => self.declared(ty, decl)?,
        })
    }

    fn declared(&mut self, nominal: Ty, decl: DeclRef) -> Result<Draft, Refusal> {
        let (record, mut members) = (self.typing.unwrapped(nominal), Vec::new());
        for placed in self.declared_order(decl).to_vec() {
            members.push(match placed {
                Placed::Field(name) => {
                    Member::Field(self.typing.table.field_index(record, name).expect("the record has it") as usize)
                }
                Placed::Padding(alias) => {
                    let padding = self.typing.aliased(DeclRef { decl: alias, ..decl }, nominal);
                    Member::Padding(self.shape(padding)?)
                }
            });
        }
        let fields = self.typing.table.parts(record).clone();
        Ok(Draft::Declared(self.shapes(&fields)?, members))
    }

    fn boxed(&mut self, ty: Ty, contents: Ty, id: ShapeId) -> Result<Draft, Refusal> {
        let within = self.typing.types_within(contents);
        if within.iter().any(|&part| matches!(self.typing.table.head(part), Head::Abstract(_))) {
            return Ok(Draft::SealedBox);
        }
        // Boxes that are one type in the IR must have one layout.
        let special = within.into_iter().filter(|&part| self.shapes_itself(part)).collect();
        if !self.typing.give_box_to_host(ty, id, special) {
            return Err(AMBIGUOUS);
        }
        let function = self.typing.unwrapped(contents);
        match self.typing.table.head(function) {
            Head::Function => self.signature(function).map(Draft::Function),
            _ => self.shape(contents).map(Draft::Box),
        }
    }
}
