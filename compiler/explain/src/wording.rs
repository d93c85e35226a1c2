//! Puts the analysis's findings into words and source spans.

use super::{Site, Verdict};
use roc_ir::{Name, Position};
use roc_registry::Symbol;
use roc_report::{FileId, SourceMap, Span};
use roc_uniq::{Cause, Finding, SourceCall};

pub(super) struct Wording<'a> {
    pub sources: &'a SourceMap,
}

/// Why an update is not proved.
#[derive(Default)]
struct Account {
    reason: String,
    kept_at: Option<(Span, String)>,
    fix: Option<String>,
}

fn is_name_char(character: char) -> bool {
    character.is_alphanumeric() || "_.!".contains(character)
}

fn quoted(name: &Option<Name>, otherwise: &str) -> String {
    name.as_ref().map_or_else(|| otherwise.to_owned(), |name| format!("`{name}`"))
}

impl Wording<'_> {
    /// The name at a position, or else its one character.
    pub fn span(&self, at: Position) -> Span {
        let file = self.sources.file(FileId(at.file));
        let line = file.line_range(at.line);
        let skipped = file.line_text(at.line).chars().take(at.column.saturating_sub(1) as usize);
        let start = line.start + skipped.map(char::len_utf8).sum::<usize>();
        let rest = &file.text()[start..line.end];
        let name = rest.find(|character| !is_name_char(character)).unwrap_or(rest.len());
        let len = name.max(rest.chars().next().map_or(0, char::len_utf8));
        Span::new(FileId(at.file), start as u32, (start + len) as u32)
    }

    /// Whether the source names the builtin there. It does not where syntax stands for one, as an interpolation does.
    pub fn is_named_at(&self, at: Position, symbol: Symbol) -> bool {
        let name = self.sources.snippet(self.span(at)).rsplit('.').next();
        name.and_then(|name| Symbol::lookup(symbol.row().module, name)) == Some(symbol)
    }

    /// The last mention of a variable on the line of a use, since a use is placed at the expression around it.
    fn mention(&self, at: Position, name: &Option<Name>) -> Span {
        let whole = self.span(at);
        let file = self.sources.file(whole.file);
        let line = file.line_range(at.line);
        let text = file.line_text(at.line).split('#').next().unwrap_or_default();
        let stands_alone = |&(index, name): &(usize, &str)| {
            !text[..index].ends_with(is_name_char)
                && !text[index + name.len()..].starts_with(|next| next != '.' && is_name_char(next))
        };
        let found = name.as_ref().and_then(|name| text.rmatch_indices(&**name).find(stands_alone));
        found.map_or(whole, |(index, name)| {
            Span::new(whole.file, (line.start + index) as u32, (line.start + index + name.len()) as u32)
        })
    }

    pub fn site(&self, at: Position, call: Option<&SourceCall>, Finding { verdict, mut cause }: Finding) -> Site {
        if let Some(cause) = &mut cause {
            cause.each_name_mut(|name| *name = self.as_written(name, at));
        }
        if let (Some(call), Some(Cause::PartOf { name: name @ None, .. } | Cause::Borrowed { name: name @ None, .. })) =
            (call, &mut cause)
        {
            name.clone_from(&call.updated);
        }
        // The analysis sees a value under the name that the outermost caller gave it.
        let mut alias = None;
        if let (Some(call), Some(Cause::UsedAgain { name, .. } | Cause::UsedTwice { name, .. })) = (call, &cause) {
            match call.stored_at {
                Some(at) => cause = Some(Cause::UsedAgain { name: call.updated.clone(), given_at: at, at }),
                None => alias = call.updated.as_ref().filter(|_| *name != call.updated),
            }
        }
        let Account { mut reason, kept_at, fix } = match &cause {
            None => Account { reason: "Nothing else refers to the value.".to_owned(), ..Account::default() },
            Some(cause) => self.account(cause, verdict, at),
        };
        reason.extend(alias.map(|name| format!(" The update knows it as `{name}`.")));
        let builtin =
            call.map_or_else(|| self.sources.snippet(self.span(at)).to_owned(), |call| call.symbol.to_string());
        Site { span: self.span(at), builtin, verdict, reason, kept_at, fix }
    }

    /// Drops the last fields from a name such as `seen.entries` until it is one that the file has.
    fn as_written(&self, name: &str, at: Position) -> Name {
        match name.rsplit_once('.') {
            Some((holder, _)) if !self.sources.file(FileId(at.file)).text().contains(name) => {
                self.as_written(holder, at)
            }
            _ => name.into(),
        }
    }

    /// "on line 7", with the file if it is not that of the update.
    fn place(&self, at: Position, update: Position) -> String {
        match at {
            Position::NONE => "inside the standard library".to_owned(),
            _ if at.file == update.file => format!("on line {}", at.line),
            _ => format!("at {}", self.sources.location(self.span(at))),
        }
    }

    fn account(&self, cause: &Cause, verdict: Verdict, update: Position) -> Account {
        let may = if verdict == Verdict::Copies { "is" } else { "may be" };
        let kept =
            |at: Position, name: &Option<Name>, words: String| (!at.is_none()).then(|| (self.mention(at, name), words));
        let (reason, kept_at, fix) = match cause {
            Cause::UsedAgain { name, given_at, at } if *at == update || verdict == Verdict::Checked => {
                let (value, place) = (quoted(name, "the value"), self.place(*given_at, update));
                let fix = format!("If only a part of {value} is needed there, pass just that part.");
                let reason =
                    format!("{value} {may} shared: it is passed along {place}, and {may} still held from there.");
                (reason, kept(*given_at, name, format!("{value} is passed along here")), Some(fix))
            }
            Cause::UsedAgain { name, at, .. } => {
                let (value, place) = (quoted(name, "the old value"), self.place(*at, update));
                let fix = format!("Read what you need of {value} before the update, or use the updated value there.");
                (
                    format!("{value} {may} shared: it is used again {place}."),
                    kept(*at, name, format!("{value} is still needed here")),
                    Some(fix),
                )
            }
            Cause::UsedTwice { name, at } => {
                let (value, place) = (quoted(name, "the value"), self.place(*at, update));
                (
                    format!("{value} {may} shared: it goes to two places {place}."),
                    kept(*at, name, format!("{value} is used twice here")),
                    None,
                )
            }
            Cause::PartOf { name, owner, at } => {
                let (value, holder) = (quoted(name, "the value"), quoted(owner, "the value that it was read from"));
                let reason = format!("{value} {may} shared: {holder} still holds it {}.", self.place(*at, update));
                let fix = format!(
                    "Store the changed value back in {holder} in one step, as `List.update` and `Dict.update` do."
                );
                (reason, kept(*at, owner, format!("{holder} is still needed here")), owner.is_some().then_some(fix))
            }
            Cause::Borrowed { name, at } => {
                let (value, place) = (quoted(name, "the value"), self.place(*at, update));
                let reason = format!("{value} {may} shared: it is read {place} from a value that outlives the call.");
                (reason, kept(*at, name, format!("{value} is read here")), None)
            }
            Cause::TopLevel(name) => {
                let fix = format!(
                    "If `{name}` is only a starting point, make it a function of `{{}}` that builds a new one."
                );
                (format!("the top-level value `{name}` keeps it for as long as the program runs."), None, Some(fix))
            }
            Cause::Captured { name, at } => {
                let value = quoted(name, "the value");
                let reason = format!(
                    "{value} {may} shared: a function that runs many times captures it {}.",
                    self.place(*at, update)
                );
                let fix = format!(
                    "Pass {value} along as the state of `List.walk`, if each round should see the last one's change."
                );
                (reason, kept(*at, name, format!("{value} is captured here")), Some(fix))
            }
            Cause::Closure => {
                let fix = "Call the function by name, or pass it directly, so that its code is known.".to_owned();
                ("the value passes through a stored function, of which nothing is known.".to_owned(), None, Some(fix))
            }
            Cause::Builtin { symbol, at } => {
                let reason = format!(
                    "the value comes from `{symbol}` {}, whose elements may be shared.",
                    self.place(*at, update)
                );
                let fix =
                    "Each is copied at most once. To avoid that, build them one by one, as with `List.map`.".to_owned();
                (reason, kept(*at, &None, "it comes from here".to_owned()), Some(fix))
            }
            Cause::Literal => (
                "the value may be a literal, which is left as it is: the first update starts a new buffer.".to_owned(),
                None,
                None,
            ),
            Cause::Limit => (
                "the value passes through more parameters, or more kinds of call, than the analysis tracks.".to_owned(),
                None,
                None,
            ),
        };
        let mut letters = reason.chars();
        let reason = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Account { reason, kept_at, fix }
    }
}
