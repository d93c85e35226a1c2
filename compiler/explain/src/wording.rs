//! Puts the analysis's findings into words.

use super::{Site, Verdict};
use crate::spans::Spans;
use crate::spelling::Spelling;
use crate::widening::Widening;
use roc_ir::{Name, Position};
use roc_load::Loaded;
use roc_registry::Symbol;
use roc_report::Span;
use roc_uniq::{Cause, Finding, SourceCall};

pub(super) struct Wording<'a> {
    pub spans: Spans<'a>,
    spelling: &'static Spelling,
}

/// Why an update is not proved.
#[derive(Default)]
struct Account {
    reason: String,
    kept_at: Option<(Span, String)>,
    fix: Option<String>,
}

fn quoted(name: &Option<Name>, otherwise: &str) -> String {
    name.as_ref().map_or_else(|| otherwise.to_owned(), |name| format!("`{name}`"))
}

impl<'a> Wording<'a> {
    pub fn of(checked: &'a Loaded) -> Self {
        Self { spans: Spans::of(checked), spelling: Spelling::of(checked.dialect()) }
    }

    /// The name of a builtin that is called at this position.
    pub fn builtin(&self, symbol: Symbol, at: Position) -> String {
        let written = (!at.is_none()).then(|| self.spans.sources.snippet(self.spans.at(at)));
        (self.spelling.builtin)(symbol, written.unwrap_or_default())
    }

    pub fn fused(&self, at: Position, call: &SourceCall) -> Site {
        let reason = "It is fused with the loop that takes its result, so it needs no list of its own.".to_owned();
        let (span, builtin) = (self.spans.at(at), self.builtin(call.symbol, at));
        Site { span, builtin, verdict: Verdict::InPlace, reason, kept_at: None, fix: None }
    }

    pub fn widening(&self, at: Position, verdict: Verdict, widening: Widening) -> Site {
        let cost = match (widening, verdict) {
            (Widening::Rebuilds, _) => "builds all of it again",
            (Widening::Updates, Verdict::Copies) => "copies its list, which is shared",
            (Widening::Updates, _) => "copies its list if that is shared",
        };
        let reason = format!("This value is converted to a type with more tags, which {cost}.");
        let fix =
            Some("Give it the same tags where it is made and where it is used, as with one alias for both.".to_owned());
        Site { span: self.spans.at(at), builtin: "widening".to_owned(), verdict, reason, kept_at: None, fix }
    }

    /// As [`Self::site`], for code that has promised nothing. Whoever maps or sorts a list and keeps the old one wants two.
    pub fn explained(&self, at: Position, call: &SourceCall, finding: Finding) -> Site {
        let wants_both = call.is_whole && finding.verdict == Verdict::Copies;
        let site = self.site(at, Some(call), finding);
        Site { fix: site.fix.filter(|_| !wants_both), ..site }
    }

    pub fn site(&self, at: Position, call: Option<&SourceCall>, Finding { verdict, mut cause }: Finding) -> Site {
        if let Some(cause) = &mut cause {
            cause.each_name_mut(|name| *name = self.as_written(name, at));
        }
        // A value that several branches look at has the name that one of them gave it.
        if let Some(Cause::PartOf { owner: name, .. } | Cause::UsedAgain { name, .. } | Cause::UsedTwice { name, .. }) =
            &mut cause
        {
            name.take_if(|name| self.spans.is_of_another_branch(name, at));
        }
        if let (Some(call), Some(Cause::PartOf { name: name @ None, .. } | Cause::Borrowed { name: name @ None, .. })) =
            (call, &mut cause)
        {
            name.clone_from(&call.updated);
        }
        // The optimiser may have moved the update below a use that the source has after it.
        if let Some(Cause::UsedAgain { given_at, at: again, .. }) = &mut cause
            && (verdict, *again, given_at.file) == (Verdict::Copies, at, at.file)
            && given_at.line > at.line
        {
            std::mem::swap(given_at, again);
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
        let builtin = call.map_or_else(
            || self.spans.sources.snippet(self.spans.at(at)).to_owned(),
            |call| self.builtin(call.symbol, at),
        );
        Site { span: self.spans.at(at), builtin, verdict, reason, kept_at, fix }
    }

    /// Drops the last fields from a name such as `seen.entries` until it is one that the file reads.
    fn as_written(&self, name: &str, at: Position) -> Name {
        match name.rsplit_once('.') {
            Some((holder, _)) if !self.spans.is_mentioned(at.file, name) => self.as_written(holder, at),
            _ => name.into(),
        }
    }

    /// "on line 7", with the file if it is not that of the update.
    fn place(&self, at: Position, update: Position) -> String {
        match at {
            Position::NONE => "inside the standard library".to_owned(),
            _ if at.file == update.file => format!("on line {}", at.line),
            _ => format!("at {}", self.spans.sources.location(self.spans.at(at))),
        }
    }

    fn account(&self, cause: &Cause, verdict: Verdict, update: Position) -> Account {
        let may = if verdict == Verdict::Copies { "is" } else { "may be" };
        let mention = |at, name: &Option<Name>| self.spans.mention(at, name.as_ref()?);
        let kept = |at: Position, name: &Option<Name>, words: String| {
            (!at.is_none()).then(|| (mention(at, name).unwrap_or_else(|| self.spans.at(at)), words))
        };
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
            Cause::FallenBackOn { name, at } => {
                let (value, place) = (quoted(name, "the old value"), self.place(*at, update));
                (
                    format!(
                        "{value} {may} shared: the function can still fail {place}, and its caller then falls back on it."
                    ),
                    kept(*at, name, format!("the caller needs {value} if it fails here")),
                    Some("Make every test that can fail before the update.".to_owned()),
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
                let function = self.spelling.constant_function;
                let fix = format!("If `{name}` is only a starting point, make it {function} that builds a new one.");
                (format!("the top-level value `{name}` keeps it for as long as the program runs."), None, Some(fix))
            }
            Cause::Captured { name, at } => {
                let value = quoted(name, "the value");
                let reason = format!(
                    "{value} {may} shared: a function that runs many times captures it {}.",
                    self.place(*at, update)
                );
                let state = self.spelling.loop_state;
                let fix = format!("Pass {value} along {state}, if each round should see the last one's change.");
                (reason, kept(*at, name, format!("{value} is captured here")), Some(fix))
            }
            Cause::Closure => {
                let fix = "Call the function by name, or pass it directly, so that its code is known.".to_owned();
                ("the value passes through a stored function, of which nothing is known.".to_owned(), None, Some(fix))
            }
            Cause::Host => {
                ("the value comes from the host with a box, which the host may keep.".to_owned(), None, None)
            }
            Cause::Builtin { symbol, at } => {
                let reason = format!(
                    "the value comes from `{}` {}, whose elements may be shared.",
                    self.builtin(*symbol, *at),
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
