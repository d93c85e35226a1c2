//! Definitions with effects, such as `line = Stdin.line!()`, which must run once.
//!
//! Each evaluation is a program of its own, which computes the top-level values that it uses afresh. With a pure value
//! nobody can tell. One with effects is run when it is defined, and later programs get its result as a constant.

use crate::function::{instantiate, with_result};
use crate::value::{FromRoc, Place};
use roc_can::{Def, DefBody, DefId, Expr, ExprId, Global};
use roc_ir::{Builder, ConstId, Constant, Constants, Exit, Name, Program, Type, TypeId, Types};
use roc_mono::{Entry, Root};
use roc_pipeline::{Checked, Compiler, Error, TypeForm};
use roc_report::Diagnostic;
use roc_types::{CheckedModule, Effect};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

#[derive(Clone, Default)]
pub(crate) struct Remembered(Vec<Rc<Batch>>);

/// The results of one source's definitions.
struct Batch {
    types: Types,
    constants: Constants,
    /// Each by its definition's name and `FILE:LINE:COLUMN`.
    values: Vec<(Name, String, ConstId)>,
}

impl Remembered {
    /// Runs the effectful definitions of the root module in order, but for `expression`, which nothing can use again.
    pub fn run(&mut self, compiler: &mut Compiler, checked: &Checked, expression: Option<Global>) -> Result<(), Error> {
        let module = &checked.root_module().module;
        let mut defs = effectful_defs(checked.root_module());
        defs.retain(|&def| Some(module.global(def)) != expression);
        if defs.is_empty() {
            return Ok(());
        }
        let root = |(index, &def)| Root { name: format!("roc_{index}"), entry: Entry::Definition(module.global(def)) };
        let roots: Vec<Root> = defs.iter().enumerate().map(root).collect();
        let defs = defs.iter().map(|&def| &module.defs[def]);
        let mut program = compiler.specialise(checked, &roots, compiler.inline_expects())?;
        if let Some((def, _)) = defs.clone().zip(&program.roots).find(|(_, root)| gives_function(&program.types, root))
        {
            return Err(checked.error(vec![cannot_keep(def)]));
        }
        self.recall(compiler, &mut program)?;

        let mut instance = instantiate(compiler, checked, &mut program)?;
        let mut constants = Constants::default();
        let values = defs.zip(&program.roots).map(|(def, root)| {
            // SAFETY: the result is live, and holds no function.
            let read = |place: Place| compiler.stage("read", || Ok(unsafe { to_constant(place, &mut constants) }));
            // SAFETY: the root is this instance's, and has no parameters.
            let value = unsafe { with_result(&mut instance, &program.types, root, read) }??;
            Ok((def.name.as_str().into(), checked.sources.location(def.span), value))
        });
        let values = values.collect::<Result<_, Error>>();
        instance.console.flush().map_err(Error::cannot("write to standard output"))?;
        self.0.push(Rc::new(Batch { types: program.types, constants, values: values? }));
        Ok(())
    }

    /// Makes each of the program's top-level values that has been run already into a constant.
    pub fn recall(&self, compiler: &mut Compiler, program: &mut Program) -> Result<(), Error> {
        for global in program.globals.values().cloned().collect::<Vec<_>>() {
            let (origin, at) = (program.functions[global.init].origin, program.functions[global.init].at);
            let location = program.describe(at);
            let mut values = self.0.iter().flat_map(|batch| batch.values.iter().map(move |value| (batch, value)));
            let Some((batch, &(_, _, value))) = values.find(|(_, it)| it.0 == global.name && it.1 == location) else {
                continue;
            };
            let constant = compiler.stage("read", || Ok(batch.copy(value, program, global.ty)))?.ok_or_else(|| {
                let name = &global.name;
                Error::Refused(format!(
                    "`{name}` was computed at another type ({location}); define it with an annotation"
                ))
            })?;
            let mut builder = Builder::new(global.name, origin, at, vec![global.ty]);
            builder.exit(Exit::Return(vec![constant.into()]));
            program.functions[global.init] = builder.function;
        }
        Ok(())
    }
}

impl Batch {
    /// A use may widen a union, so tags go by name. `None` if it has chosen another type for a number.
    fn copy(&self, value: ConstId, program: &mut Program, ty: TypeId) -> Option<ConstId> {
        let old = self.constants.type_of(value);
        let copy = match &self.constants[value] {
            Constant::List(elements) => {
                let element = program.types.element(ty)?;
                Constant::List(elements.iter().map(|&it| self.copy(it, program, element)).collect::<Option<_>>()?)
            }
            Constant::Data { variant, fields } => {
                let name = &self.types.data(old)?.variants[*variant as usize].name;
                let variant = program.types.data(ty)?.variants.iter().position(|it| it.name == *name)? as u32;
                let types = program.types.fields(ty, variant).to_vec();
                let copies = fields.iter().zip(&types).map(|(&it, field)| self.copy(it, program, field.ty));
                let fields = copies.collect::<Option<Vec<_>>>().filter(|copies| copies.len() == types.len())?;
                Constant::Data { variant, fields }
            }
            leaf => (self.types[old] == program.types[ty]).then(|| leaf.clone())?,
        };
        Some(program.constants.intern(ty, copy))
    }
}

/// The top-level definitions that call an effectful function outside any lambda, in source order.
pub(crate) fn effectful_defs(CheckedModule { module, types }: &CheckedModule) -> Vec<DefId> {
    let is_effectful = |callee| {
        let ty = &types.graph[types.graph.unalias(types.exprs[callee])];
        matches!(ty, roc_types::Type::Function { effect: Effect::Effectful, .. })
    };
    let owner = |(id, def): (DefId, &Def)| if let DefBody::Expr(body) = def.body { Some((body, id)) } else { None };
    let owners: HashMap<ExprId, DefId> = module.defs.iter().filter_map(owner).collect();
    let (mut defs, mut calls) = (Vec::new(), Vec::new());
    // An expression comes directly after its parts.
    for (id, node) in module.exprs.iter() {
        match node.kind {
            Expr::Call { callee, .. } if is_effectful(callee) => calls.push(node.span.start),
            Expr::Lambda { .. } => calls.retain(|&call| !node.span.range().contains(&(call as usize))),
            _ => {}
        }
        if let Some(&def) = owners.get(&id) {
            // The calls before it are those of an `expect`.
            if calls.drain(..).any(|call| call >= module.defs[def].span.start) {
                defs.push(def);
            }
        }
    }
    defs
}

fn gives_function(types: &Types, root: &roc_ir::Root) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![root.result]);
    while let Some(ty) = pending.pop() {
        if matches!(types[ty], Type::Function { .. }) {
            return true;
        }
        pending.extend(types.children(ty).filter(|&part| seen.insert(part)));
    }
    types.children(root.arguments).next().is_some()
}

fn cannot_keep(def: &Def) -> Diagnostic {
    Diagnostic::error("A function that comes from an effect cannot be kept", def.span)
        .hint("Give the effect's result a name, and then define the function from that.")
}

/// # Safety
/// The place must hold a live value with no function in it.
unsafe fn to_constant(place: Place, constants: &mut Constants) -> ConstId {
    let TypeForm { types, ty } = place.form;
    // SAFETY: the caller's promise. Each arm reads the memory form of the type that it matches.
    let constant = unsafe {
        match types[ty] {
            Type::Str => Constant::Str(String::read(place).into()),
            Type::List(Types::U8) => Constant::Bytes(Vec::<u8>::read(place).into()),
            Type::List(_) => Constant::List(place.open_list().places().map(|it| to_constant(it, constants)).collect()),
            Type::Data(_) => {
                let parts = place.open();
                let fields = 0..types.fields(ty, parts.variant).len();
                let fields = fields.map(|index| to_constant(parts.get(index), constants)).collect();
                Constant::Data { variant: parts.variant, fields }
            }
            _ => {
                let mut bytes = [0; size_of::<u128>()];
                bytes.as_mut_ptr().copy_from(place.address, types.layout(ty).size as usize);
                Constant::Scalar(u128::from_le_bytes(bytes))
            }
        }
    };
    constants.intern(ty, constant)
}
