//! Signature help: the type of the function whose call the cursor is in, with the parameter that it is at.

use crate::describe::{Description, describe};
use crate::protocol::markdown;
use crate::workspace::Query;
use crate::{names, repair};
use roc_can::{CallOrigin, Expr};
use roc_report::Span;
use serde_json::{Value, json};
use std::ops::Range;

pub(crate) fn help(query: &Query) -> Option<Value> {
    let Query { view, offset, .. } = *query;
    let (before, after) = view.source().text().split_at(offset as usize);
    let is_empty = before.trim_end().ends_with(['(', ','])
        && after.trim_start_matches([' ', '\t']).chars().next().is_none_or(|next| ",)\r\n".contains(next));
    let argument = if is_empty && repair::is_in_code(view, offset) { "{}" } else { "" };
    let analysis = repair::repaired(query, Span::new(view.file, offset, offset), argument.to_owned())?;
    let view = analysis.view(query.path)?;
    let span_of = |expr| view.module.exprs[expr].span;

    let calls = view.module.exprs.values().filter_map(|node| match &node.kind {
        Expr::Call { callee, args, origin: CallOrigin::Source | CallOrigin::Pipe } => Some((node.span, *callee, args)),
        _ => None,
    });
    let around = calls.filter(|&(call, callee, _)| span_of(callee).end < offset && offset < call.end);
    let (_, callee, args) = around.max_by_key(|&(_, callee, _)| span_of(callee).end)?;
    let is_passed = |arg: Span| {
        let has_comma = || arg.end < offset && view.text(Span { start: arg.end, end: offset, ..arg }).contains(',');
        arg != span_of(callee) && (arg.end <= span_of(callee).start || has_comma())
    };
    let active = args.iter().filter(|&&arg| is_passed(span_of(arg))).count();

    let named = names::at(view, span_of(callee).end - 1).filter(|it| it.span.end == span_of(callee).end);
    let written = named.and_then(|it| describe(view, it.value)).filter(|it| !parameters(&it.signature).is_empty());
    let Description { signature, docs } = written.unwrap_or_else(|| {
        let ty = roc_types::print_type(view.module.dialect, &view.types.graph, view.types.exprs[callee]);
        Description {
            signature: format!("{} : {ty}", named.map_or("function", |it| view.text(it.span))),
            docs: String::new(),
        }
    });
    let units = |at: usize| signature[..at].encode_utf16().count();
    let parameters: Vec<Value> =
        parameters(&signature).into_iter().map(|it| json!({ "label": [units(it.start), units(it.end)] })).collect();
    let signatures = json!([{ "label": signature, "documentation": markdown(&docs), "parameters": parameters }]);
    (!parameters.is_empty())
        .then(|| json!({ "signatures": signatures, "activeSignature": 0, "activeParameter": active }))
}

/// Where each is in `name : first, second -> result`. Empty if that is no function.
fn parameters(signature: &str) -> Vec<Range<usize>> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, signature.find(" : ").map_or(0, |at| at + " : ".len()));
    for (at, letter) in signature.char_indices() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => found.push(std::mem::replace(&mut start, at + ", ".len())..at),
            ' ' if depth == 0 && [" -> ", " => "].iter().any(|arrow| signature[at..].starts_with(arrow)) => {
                found.push(start..at);
                return found;
            }
            _ => {}
        }
    }
    Vec::new()
}
