//! From the IR's positions back to spans, by way of the canonical tree, so that nothing here knows a dialect's syntax.
//!
//! The specialiser places a call at the start of its callee, and all else at the start of its expression or pattern.

use roc_can::{CallOrigin, Expr, ExprId, Module, WhenOrigin};
use roc_ir::Position;
use roc_load::Loaded;
use roc_report::{FileId, SourceMap, Span};
use std::collections::{HashMap, HashSet};

type Start = (FileId, u32);

pub(crate) struct Spans<'a> {
    pub sources: &'a SourceMap,
    /// The shortest piece of syntax that starts at each place.
    shortest: HashMap<Start, Span>,
    /// All of the expression whose code is placed there, which for a callee is its call.
    whole: HashMap<Start, Span>,
    /// Where a function is named or called, and not just implied by syntax such as an interpolation.
    names: HashSet<Start>,
    /// The reads of each variable, and of each path such as `state.seen`.
    mentions: HashMap<(FileId, String), Vec<Span>>,
    /// For each name that the pattern of a branch binds: all of the `when`, and that branch.
    in_branches: HashMap<&'static str, Vec<(Span, Span)>>,
}

fn start(span: Span) -> Start {
    (span.file, span.start)
}

/// The variable, or the field of one, that an expression reads.
fn path(module: &Module, mut id: ExprId) -> Option<String> {
    let mut fields = String::new();
    loop {
        (id, fields) = match module.exprs[id].kind {
            Expr::Local(local) => return Some(format!("{}{fields}", module.locals[local].name)),
            Expr::Access { record, field } => (record, format!(".{field}{fields}")),
            Expr::TupleAccess { tuple, index } => (tuple, format!(".{index}{fields}")),
            _ => return None,
        };
    }
}

impl<'a> Spans<'a> {
    pub fn of(checked: &'a Loaded) -> Self {
        let (shortest, whole, names, mentions, in_branches) = Default::default();
        let mut spans = Self { sources: &checked.sources, shortest, whole, names, mentions, in_branches };
        checked.modules.iter().for_each(|file| spans.add(&checked.program.module(file.id).module));
        spans
    }

    fn add(&mut self, module: &Module) {
        let defs = module.defs.values().map(|def| def.span);
        let patterns = module.patterns.values().map(|pattern| pattern.span);
        for span in defs.chain(patterns).chain(module.exprs.values().map(|expr| expr.span)) {
            let shortest = self.shortest.entry(start(span)).or_insert(span);
            shortest.end = shortest.end.min(span.end);
        }
        let (mut named, mut implied) = (Vec::new(), HashSet::new());
        for (id, expr) in module.exprs.iter() {
            let placed_at = match expr.kind {
                Expr::Call { callee, .. } => start(module.exprs[callee].span),
                Expr::Block { .. } | Expr::If { .. } | Expr::When { .. } => continue,
                _ => start(expr.span),
            };
            self.whole.entry(placed_at).and_modify(|whole| *whole = whole.to(expr.span)).or_insert(expr.span);
            match expr.kind {
                Expr::Call { callee, origin: CallOrigin::Iteration, .. } => _ = implied.insert(callee),
                Expr::Global(_) | Expr::Method { .. } => named.push(id),
                Expr::Call { callee, .. } => named.push(callee),
                _ => {}
            }
            if let Some(path) = path(module, id) {
                self.mentions.entry((expr.span.file, path)).or_default().push(expr.span);
            }
        }
        self.names.extend(named.into_iter().filter(|id| !implied.contains(id)).map(|id| start(module.exprs[id].span)));
        self.add_branches(module);
    }

    fn add_branches(&mut self, module: &Module) {
        let mut locals: Vec<_> = module.locals.values().collect();
        locals.sort_unstable_by_key(|local| local.span);
        for expr in module.exprs.values() {
            let Expr::When { branches, origin: WhenOrigin::Source, .. } = &expr.kind else { continue };
            for branch in branches {
                let pattern = module.patterns[branch.patterns[0]].span;
                let later = &locals[locals.partition_point(|local| start(local.span) < start(pattern))..];
                for local in later.iter().take_while(|local| pattern.contains(local.span)) {
                    let whole = pattern.to(module.exprs[branch.body].span);
                    self.in_branches.entry(local.name.as_str()).or_default().push((expr.span, whole));
                }
            }
        }
    }

    /// Whether a `when` around the position binds the variable that the path starts with, but only in other branches.
    pub fn is_of_another_branch(&self, path: &str, at: Position) -> bool {
        let bound = path.split('.').next().and_then(|name| self.in_branches.get(name)).filter(|_| !at.is_none());
        bound.is_some_and(|bound| {
            let here = self.at(at);
            bound.iter().any(|(when, _)| when.contains(here)) && !bound.iter().any(|(_, branch)| branch.contains(here))
        })
    }

    fn line(&self, at: Position) -> Span {
        let line = self.sources.file(FileId(at.file)).line_range(at.line);
        Span::new(FileId(at.file), line.start as u32, line.end as u32)
    }

    fn start_of(&self, at: Position) -> Start {
        let line = self.line(at);
        let before = self.sources.snippet(line).chars().take(at.column as usize - 1);
        (line.file, line.start + before.map(char::len_utf8).sum::<usize>() as u32)
    }

    /// What to underline for a position: a callee, or else the shortest thing that starts there, as far as its line goes.
    pub fn at(&self, at: Position) -> Span {
        let (file, start) = self.start_of(at);
        let end = self.shortest.get(&(file, start)).map_or(start, |shortest| shortest.end);
        Span::new(file, start, end.min(self.line(at).end))
    }

    pub fn is_named(&self, at: Position) -> bool {
        self.names.contains(&self.start_of(at))
    }

    pub fn is_mentioned(&self, file: u32, path: &str) -> bool {
        self.mentions.contains_key(&(FileId(file), path.to_owned()))
    }

    /// The last read of a variable in the expression at a position, or else on its line.
    pub fn mention(&self, at: Position, path: &str) -> Option<Span> {
        let mentions = self.mentions.get(&(FileId(at.file), path.to_owned()))?;
        let last_in = |outer: Span| {
            mentions.iter().copied().filter(|span| outer.to(*span) == outer).max_by_key(|span| span.start)
        };
        let line = self.line(at);
        let whole = self.whole.get(&self.start_of(at)).copied();
        // The words give the position's line, so a read on that line is preferred to a later one.
        let on_line = whole.map(|whole| Span::new(line.file, whole.start.max(line.start), whole.end.min(line.end)));
        [on_line, whole, Some(line)].into_iter().flatten().find_map(last_in)
    }
}
