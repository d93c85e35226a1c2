//! Lambda lifting. A lambda becomes a function whose first parameters are the locals that it captures.
//!
//! A generalised local is not a value but a template: each use calls, or makes a closure of, the instance for its type.
//! So a lambda that mentions a local function captures what that function captures, and never the function. Mutually
//! recursive functions share one list of captures, and no closure ever holds itself.

use super::{Code, Lowering, SourceFunction};
use crate::emit::Value;
use crate::resolve::{Resolved, Template};
use crate::types::{FrameId, Ty};
use crate::worklist::Job;
use roc_can::{ExprId, LocalDef, LocalId, Name};
use roc_ir::{Operand, Origin};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) type Captures = Rc<[(LocalId, Ty)]>;

/// The generalised locals, by the frame of the code that defines them.
pub(crate) type LocalTemplates = FxHashMap<(FrameId, LocalId), Template>;

const LAMBDA_SUFFIX: &str = ".lambda";

impl Lowering<'_, '_> {
    pub(super) fn lambda(&mut self, expr: ExprId) -> Value {
        let captures = self.captures([expr]);
        let operands = self.capture_operands(&captures);
        let source = SourceFunction {
            frame: self.frame,
            name: Name::new(&format!("{}{LAMBDA_SUFFIX}", self.name.trim_end_matches(LAMBDA_SUFFIX))),
            span: self.module.exprs[expr].span,
            origin: if self.is_library { Origin::Library } else { Origin::Lambda },
            code: Code::Lambda(expr),
            captures,
        };
        let (function, ty) = (self.emit.cx.enqueue(Job::Source(source)), self.type_of(expr));
        self.at(expr);
        self.emit.closure(function, operands, ty)
    }

    /// Makes one definition, or a recursive group, known to what follows it. No code runs.
    pub(super) fn define_templates(&mut self, defs: &[LocalDef]) {
        let captures = self.captures(defs.iter().map(|def| def.body));
        for def in defs {
            let local = &self.module.locals[def.local];
            let template = Template {
                module: self.module.id,
                parent: Some(self.frame),
                name: local.name,
                span: local.span,
                origin: if self.is_library { Origin::Library } else { Origin::User { promised: def.in_place } },
                ty: self.types.locals[def.local],
                is_inferred: def.annotation.is_none(),
                body: def.body,
                captures: captures.clone(),
            };
            self.emit.cx.local_templates.insert((self.frame, def.local), template);
        }
    }

    /// The instance of a generalised local for a use of it, and the captures to pass.
    pub(super) fn local_instance(&mut self, local: LocalId, used_at: ExprId) -> (Resolved, Vec<Operand>) {
        let template = self.template(local).expect("a local is defined before it is used").clone();
        let ty = self.type_of(used_at);
        (self.emit.cx.instance(&template, ty), self.capture_operands(&template.captures))
    }

    pub(super) fn template(&self, local: LocalId) -> Option<&Template> {
        self.emit.cx.local_template(self.frame, local)
    }

    fn capture_operands(&mut self, captures: &Captures) -> Vec<Operand> {
        let site = self.is_library.then(|| self.emit.site());
        let values = captures.iter().map(|&(local, _)| self.local(local).expect("what is captured has a value"));
        values.map(|value| value.operand).chain(site).collect()
    }

    fn captures(&self, bodies: impl IntoIterator<Item = ExprId>) -> Captures {
        self.free_among(&self.mentions(bodies).locals)
    }

    /// Of the locals that some code mentions, those that are defined by now are exactly the free ones.
    pub(super) fn free_among(&self, mentioned: &[LocalId]) -> Captures {
        let mut captures = BTreeMap::new();
        for &local in mentioned {
            if let Some(value) = self.locals.get(&local) {
                captures.insert(local, value.ty);
            } else if let Some(template) = self.template(local) {
                captures.extend(template.captures.iter().copied());
            }
        }
        captures.into_iter().collect()
    }
}
