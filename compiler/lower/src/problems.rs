//! Collecting problems, and finding those that need no knowledge of a dialect.

use roc_can::Expr;
use roc_report::{Diagnostic, Hint, Label, Loc, Span};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Problems {
    pub list: Vec<Diagnostic>,
    /// For the title of each problem of an unknown name, its index in `list`.
    unknown_names: FxHashMap<String, usize>,
    unknown_uses: usize,
}

impl Problems {
    pub fn report(&mut self, problem: Diagnostic) {
        self.list.push(problem);
    }

    /// A name that is unknown in several places is one mistake, so its later uses are marked in the first message.
    pub fn report_unknown(&mut self, problem: Diagnostic) {
        const MOST_MARKED: usize = 5;
        self.unknown_uses += 1;
        let index = *self.unknown_names.entry(problem.title.clone()).or_insert(self.list.len());
        match self.list.get_mut(index) {
            None => self.report(problem),
            Some(first) if first.secondary.len() < MOST_MARKED && first.span() != problem.span() => {
                first.secondary.push(Label { span: problem.span(), text: "also used here".to_owned() });
            }
            Some(_) => {}
        }
    }

    /// A guess compares with every name in scope, so a file full of mistakes gets only so many.
    pub fn may_guess(&self) -> bool {
        const MOST_GUESSES: usize = 100;
        self.unknown_uses < MOST_GUESSES
    }

    pub fn in_source_order(mut self) -> Vec<Diagnostic> {
        self.list.sort_by_key(|diagnostic| (diagnostic.span().file, diagnostic.span().start));
        self.list
    }
}

/// An embedded file's contents. `bytes_type` is how the dialect spells a list of bytes.
pub fn embedded_file(bytes: &[u8], as_text: bool, bytes_type: &str, span: Span) -> Result<Expr, Box<Diagnostic>> {
    if !as_text {
        return Ok(Expr::Bytes(bytes.into()));
    }
    std::str::from_utf8(bytes).map(|text| Expr::Str(text.into())).map_err(|error| {
        let problem = Diagnostic::error("This file is not UTF-8 text, so it cannot be a `Str`", span)
            .note(format!("The first byte that is not valid is at offset {}.", error.valid_up_to()));
        Box::new(problem.hint(format!("Import it as `{bytes_type}`.")))
    })
}

/// For each name that occurs again later: its index, and the span of the next occurrence.
pub fn repeats<'n>(names: impl ExactSizeIterator<Item = Loc<&'n str>>) -> Vec<(usize, Span)> {
    let mut found = Vec::new();
    if names.len() > 1 {
        let mut seen = FxHashMap::with_capacity_and_hasher(names.len(), Default::default());
        for (index, name) in names.enumerate() {
            found.extend(seen.insert(name.value, index).map(|earlier| (earlier, name.span)));
        }
    }
    found
}

/// The items whose index is not in `repeats`: of several with one name, the last.
pub fn without_repeats<T>(items: Vec<T>, repeats: &[(usize, Span)]) -> Vec<T> {
    if repeats.is_empty() {
        return items;
    }
    let dropped: FxHashSet<usize> = repeats.iter().map(|&(index, _)| index).collect();
    items.into_iter().enumerate().filter(|(index, _)| !dropped.contains(index)).map(|(_, item)| item).collect()
}

/// "1 argument", "2 arguments".
pub fn arguments(count: usize) -> String {
    if count == 1 { "1 argument".to_owned() } else { format!("{count} arguments") }
}

pub fn unused_argument(name: Loc<&str>) -> Hint {
    let ignored = format!("_{}", name.value);
    Hint::respelling(format!("If that is on purpose, write `{ignored}` or `_`."), name, &ignored)
}
