//! Checks that each function under `# roc: in-place` copies nothing when its arguments are unique.

use super::wording::Wording;
use super::{Site, Verdict, analysed_root, generic_root};
use crate::{Explainer, Refusal};
use roc_can::{Def, DefBody, Expr, Global, Module, Stmt};
use roc_ir::{Origin, Position};
use roc_load::Loaded;
use roc_report::{Diagnostic, Span};
use roc_uniq::Scope;
use std::collections::BTreeMap;

/// The top-level definitions of the user's own modules that carry the promise, or hold a function that does.
pub(super) fn promising_definitions(checked: &Loaded) -> Vec<Global> {
    let mut globals = Vec::new();
    for module in checked.own_modules().map(|own| &own.module).filter(|module| module.has_promises) {
        let nested = nested_promises(module);
        let holds_one = |def: &Def| {
            let DefBody::Expr(body) = def.body else { return false };
            let body = module.exprs[body].span;
            nested.iter().any(|inner| (body.start..body.end).contains(&inner.start))
        };
        let defs = module.defs.iter().filter(|(_, def)| def.in_place || holds_one(def));
        globals.extend(defs.map(|(id, _)| module.global(id)));
    }
    globals
}

fn nested_promises(module: &Module) -> Vec<Span> {
    let statements = module.exprs.iter().flat_map(|(_, expr)| match &expr.kind {
        Expr::Block { statements, .. } => &statements[..],
        _ => &[],
    });
    let locals = statements.flat_map(|statement| match statement {
        Stmt::Define(local) => std::slice::from_ref(local),
        Stmt::Recursive(locals) => locals,
        _ => &[],
    });
    locals.filter(|local| local.in_place).map(|local| module.exprs[local.body].span).collect()
}

impl Explainer<'_> {
    /// An error for each update that may copy under a promise.
    pub fn broken_promises(&self) -> Result<Vec<Diagnostic>, Refusal> {
        let checked = self.checked;
        let roots: Vec<_> = promising_definitions(checked).into_iter().map(generic_root).collect();
        if roots.is_empty() {
            return Ok(Vec::new());
        }
        let mut program = (self.specialise)(&roots)?;
        let calls = roc_uniq::builtin_calls(&program);
        let promised =
            program.functions.iter().filter(|(_, function)| function.origin == Origin::User { promised: true });
        program.roots = promised.map(|(id, _)| analysed_root(id)).collect();
        let (_, analysis) = self.analyse(&mut program, Scope::EachCall);
        let wording = Wording::of(checked);
        let mut errors: BTreeMap<Position, Diagnostic> = BTreeMap::new();
        for root in &program.roots {
            let function = &program.functions[root.function];
            let findings = analysis.findings(&program, &[root.function], Scope::EachCall);
            for (at, finding) in findings.into_iter().filter(|(_, finding)| finding.may_copy()) {
                let site = wording.site(at.or(function.at), calls.get(&at), finding);
                errors.entry(at).or_insert_with(|| broken_promise(site, &function.name));
            }
        }
        Ok(errors.into_values().collect())
    }
}

fn broken_promise(site: Site, function: &str) -> Diagnostic {
    let verb = if site.verdict == Verdict::Copies { "copies" } else { "may copy" };
    let title = format!("`{}` {verb} here, but `{function}` promises to work in place", site.builtin);
    let mut problem = Diagnostic::error(title, site.span).label(format!("this update {verb}")).note(site.reason);
    if let Some((span, words)) = site.kept_at {
        problem = problem.also(span, words);
    }
    site.fix.into_iter().fold(problem, Diagnostic::hint)
}
