//! Types as a user would write them.

mod bounds;

pub use bounds::usual_signature;
use roc_can::builtin_types::{FLOATING_POINT, INTEGER, NUM};
use roc_can::{DeclRef, Dialect, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Spelling, spelling};
use crate::{Effect, Kind, Presence, Ty, Type, TypeGraph};

/// A record or a union that is longer than this is written an entry a line.
const WIDTH: usize = 80;

/// How much of a type is written. The rest is `…`.
#[derive(Clone, Copy)]
pub struct Detail {
    depth: usize,
    entries: usize,
    nodes: usize,
    /// Whether a type may be written as a less general one that reads better.
    is_loose: bool,
}

impl Detail {
    const FULL: Detail = Detail { depth: 40, entries: 1_000, nodes: 5_000, is_loose: false };
    pub const BRIEF: Detail = Detail { depth: 8, entries: 12, nodes: 120, is_loose: true };
}

/// The type as a user would write it, with its `where` clause.
pub fn print_type(dialect: Dialect, graph: &TypeGraph, ty: Ty) -> String {
    let mut printer = Printer::new(spelling(dialect), graph, &[ty], Detail::FULL);
    let text = printer.print(ty);
    text + &printer.where_clause()
}

/// Several types in which a variable has one name.
pub fn print_types(dialect: Dialect, graph: &TypeGraph, types: &[Ty]) -> Vec<String> {
    let mut printer = Printer::new(spelling(dialect), graph, types, Detail::FULL);
    types.iter().map(|&ty| printer.print(ty)).collect()
}

/// `Dict(k, v)` or `Dict k v`.
pub fn print_application(dialect: Dialect, name: &str, args: &[&str]) -> String {
    let spelling = spelling(dialect);
    let separator = if spelling.arguments_in_parentheses { ", " } else { " " };
    if args.is_empty() { name.to_owned() } else { spelling.applied(name, &args.join(separator)) }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Alone,
    /// A parameter, a result, or an element of a tuple: a function needs parentheses.
    Listed,
    /// An argument of a type or a tag: anything with a space needs parentheses.
    Argument,
}

pub struct Printer<'g> {
    spelling: &'static Spelling,
    graph: &'g TypeGraph,
    detail: Detail,
    nodes_left: usize,
    path: Vec<Ty>,
    /// During the rehearsal, mentions are counted and nothing is named.
    rehearsing: bool,
    mentions: FxHashMap<Ty, usize>,
    names: FxHashMap<Ty, String>,
    /// The names that annotations have given.
    reserved: FxHashSet<Name>,
    /// Variables and recursive unions, in the order in which they were named.
    named: Vec<Ty>,
    in_parameter: bool,
    /// Rows of which these entries are the ones worth showing.
    focus: FxHashMap<Ty, Vec<String>>,
}

impl<'g> Printer<'g> {
    /// A printer for these types, which it reads once to learn which variables need names.
    pub fn new(spelling: &'static Spelling, graph: &'g TypeGraph, types: &[Ty], detail: Detail) -> Printer<'g> {
        let mut printer = Printer {
            spelling,
            graph,
            detail,
            nodes_left: 0,
            path: Vec::new(),
            rehearsing: true,
            mentions: FxHashMap::default(),
            names: FxHashMap::default(),
            reserved: FxHashSet::default(),
            named: Vec::new(),
            in_parameter: false,
            focus: FxHashMap::default(),
        };
        types.iter().for_each(|&ty| drop(printer.print(ty)));
        if !detail.is_loose {
            let methods = types.iter().flat_map(|&ty| graph.variables(ty)).flat_map(|ty| bounds::methods_of(graph, ty));
            methods.filter_map(|method| method.signature).for_each(|signature| drop(printer.print(signature)));
        }
        printer.rehearsing = false;
        printer
    }

    /// If the row is too long to show whole, these entries are among those that are shown.
    pub fn focus(&mut self, row: Ty, labels: Vec<String>) {
        self.focus.insert(self.graph.unalias(row), labels);
    }

    pub fn print(&mut self, ty: Ty) -> String {
        self.nodes_left = self.detail.nodes;
        self.write(ty, Position::Alone)
    }

    fn write(&mut self, ty: Ty, position: Position) -> String {
        let is_users_name = matches!(self.graph[ty], Type::Alias { decl, .. } if !decl.module.is_stdlib());
        if let Some(number) = self.graph.number(ty).filter(|_| !is_users_name) {
            return format!("{number:?}");
        }
        if self.path.contains(&ty) {
            let may_recur = self.spelling.unions_may_recur;
            let is_union = may_recur && matches!(self.graph[ty], Type::Union { .. });
            let through_union = may_recur
                && self.path.iter().skip_while(|&&it| it != ty).any(|&it| matches!(self.graph[it], Type::Union { .. }));
            if is_union || !through_union {
                return if is_union { self.name(ty, None) } else { "∞".to_owned() };
            }
        }
        if self.nodes_left == 0 || self.path.len() > self.detail.depth {
            return "…".to_owned();
        }
        self.nodes_left -= 1;
        self.path.push(ty);
        let (text, fits) = self.form(ty);
        self.path.pop();
        if position > fits { format!("({text})") } else { text }
    }

    /// The text, and the tightest position in which it needs no parentheses.
    fn form(&mut self, ty: Ty) -> (String, Position) {
        let graph = self.graph;
        let text = match &graph[ty] {
            Type::Var(_) => self.variable(ty),
            Type::Named { decl, name, args } => return self.named_type(*decl, name, args),
            Type::Alias { name, args, .. } => return self.application(name, args),
            Type::Function { params, result, effect } => {
                let outer = std::mem::replace(&mut self.in_parameter, true);
                let params =
                    if params.is_empty() { "()".to_owned() } else { self.all(params, Position::Listed).join(", ") };
                self.in_parameter = outer;
                let arrow = if *effect == Effect::Effectful { "=>" } else { "->" };
                return (format!("{params} {arrow} {}", self.write(*result, Position::Listed)), Position::Alone);
            }
            Type::Record { fields, extension } => {
                let fields =
                    fields.iter().filter(|field| !matches!(graph[field.presence], Type::Presence(Presence::Absent)));
                let entries = self.entries(ty, fields.map(|field| (field.name, field)).collect(), |this, field| {
                    let colon = match graph[field.presence] {
                        Type::Var(_) => this.spelling.undecided_field,
                        Type::Presence(Presence::Optional) => "?:",
                        _ => ":",
                    };
                    format!("{} {colon} {}", field.name, this.write(field.ty, Position::Alone))
                });
                let extension = self.extension(*extension, entries.is_empty());
                self.row(["{", " ", "}"], entries, extension)
            }
            Type::Tuple { elements, extension } => {
                let mut entries = Vec::new();
                for &(index, element) in elements.iter().take(self.detail.entries) {
                    entries.resize((index as usize).min(self.detail.entries).max(entries.len()), "_".to_owned());
                    entries.push(self.write(element, Position::Listed));
                }
                entries.extend((elements.len() > self.detail.entries).then(|| "…".to_owned()));
                let extension = self.extension(*extension, false);
                self.row(["(", "", ")"], entries, extension)
            }
            Type::Union { tags, extension } => return self.union(ty, tags, *extension),
            Type::Presence(_) | Type::Error => "_".to_owned(),
        };
        (text, Position::Argument)
    }

    fn row(&self, [open, padding, close]: [&str; 3], mut entries: Vec<String>, extension: String) -> String {
        if !self.spelling.extension_is_an_entry || extension.is_empty() {
            return enclose(open, padding, &entries, close) + &extension;
        }
        entries.push(format!("..{}", if extension == self.spelling.any_type { "" } else { &extension }));
        enclose(open, padding, &entries, close)
    }

    fn all(&mut self, types: &[Ty], position: Position) -> Vec<String> {
        let shown = types.iter().take(self.detail.entries).map(|&ty| self.write(ty, position));
        let mut shown: Vec<String> = shown.collect();
        shown.extend((types.len() > self.detail.entries).then(|| "…".to_owned()));
        shown
    }

    fn named_type(&mut self, decl: DeclRef, name: &str, args: &[Ty]) -> (String, Position) {
        match (decl, args.first().map(|&range| &self.graph[self.graph.unalias(range)])) {
            (NUM, Some(Type::Named { decl: INTEGER, args, .. })) => self.application("Int", args),
            (NUM, Some(Type::Named { decl: FLOATING_POINT, args, .. })) => self.application("Frac", args),
            _ => self.application(name, args),
        }
    }

    fn application(&mut self, name: &str, args: &[Ty]) -> (String, Position) {
        if args.is_empty() {
            return (name.to_owned(), Position::Argument);
        }
        if self.spelling.arguments_in_parentheses {
            return (format!("{name}({})", self.all(args, Position::Listed).join(", ")), Position::Argument);
        }
        (format!("{name} {}", self.all(args, Position::Argument).join(" ")), Position::Listed)
    }

    fn union(&mut self, ty: Ty, tags: &'g [crate::Tag], extension: Option<Ty>) -> (String, Position) {
        let (text, position) = match tags {
            [err, ok]
                if self.spelling.result_is_a_union
                    && (&*err.name, err.payload.len(), &*ok.name, ok.payload.len()) == ("Err", 1, "Ok", 1)
                    && extension.is_none_or(|extension| self.is_anonymous(extension)) =>
            {
                self.extension(extension, true);
                self.application("Result", &[ok.payload[0], err.payload[0]])
            }
            // What a `?` makes of its function's result, before the rest of the function is known.
            [err]
                if self.spelling.result_is_a_union
                    && (&*err.name, err.payload.len()) == ("Err", 1)
                    && self.is_widenable(extension)
                    && self.detail.is_loose =>
            {
                self.extension(extension, true);
                (format!("Result * {}", self.write(err.payload[0], Position::Argument)), Position::Listed)
            }
            _ => {
                let entries = tags.iter().map(|tag| (tag.name, tag)).collect();
                let entries = self.entries(ty, entries, |this, tag| this.application(&tag.name, &tag.payload).0);
                let extension = self.extension(extension, !self.in_parameter);
                (self.row(["[", "", "]"], entries, extension), Position::Argument)
            }
        };
        match self.names.get(&ty) {
            Some(name) => (format!("{text} as {name}"), Position::Alone),
            None => (text, position),
        }
    }

    fn entries<T>(&mut self, row: Ty, mut all: Vec<(Name, T)>, write: impl Fn(&mut Self, T) -> String) -> Vec<String> {
        let too_many = all.len() > self.detail.entries;
        if let (true, Some(focus)) = (too_many, self.focus.get(&row)) {
            all.retain(|(name, _)| focus.iter().any(|label| label == name.as_str()));
        }
        let shown = all.into_iter().take(self.detail.entries).map(|(_, entry)| write(self, entry));
        let mut shown: Vec<String> = shown.collect();
        shown.extend(too_many.then(|| "…".to_owned()));
        shown
    }

    /// A union that a value merely could be widened to reads best with no extension.
    fn extension(&mut self, extension: Option<Ty>, implied: bool) -> String {
        match extension {
            Some(extension) if matches!(self.graph[extension], Type::Var(_)) => {
                let silent = implied && self.is_anonymous(extension);
                if silent && !self.rehearsing { String::new() } else { self.variable(extension) }
            }
            _ => String::new(),
        }
    }

    fn is_widenable(&self, extension: Option<Ty>) -> bool {
        extension.is_some_and(|extension| self.is_anonymous(extension))
    }

    fn is_anonymous(&self, ty: Ty) -> bool {
        let once = self.rehearsing || self.mentions.get(&ty).is_none_or(|&mentions| mentions == 1);
        once && matches!(&self.graph[ty], Type::Var(variable) if variable.name.is_none())
    }

    fn variable(&mut self, ty: Ty) -> String {
        let Type::Var(variable) = &self.graph[ty] else { return "_".to_owned() };
        let given = variable.name.filter(|name| name.as_str() != "*");
        if self.rehearsing {
            *self.mentions.entry(ty).or_default() += 1;
            self.reserved.extend(given);
        }
        if let (true, None, Some(literal)) = (self.detail.is_loose, variable.name, literal_word(variable)) {
            return if self.path.len() > 1 { literal.to_owned() } else { format!("a {literal}") };
        }
        // What a row or an annotation's `*` must implement cannot be written down, and follows from where it stands.
        let is_row = matches!(variable.kind, Kind::Row(_));
        let has_demands = !variable.abilities.is_empty() || !variable.methods.is_empty() && !self.detail.is_loose;
        let needs_name = !is_row && (has_demands || !self.detail.is_loose && self.spelling.any_type == "_");
        let once = self.mentions.get(&ty).is_none_or(|&mentions| mentions == 1);
        if given.is_none() && (variable.name.is_some() || once && !needs_name) {
            self.spelling.any_type.to_owned()
        } else {
            self.name(ty, given)
        }
    }

    fn name(&mut self, ty: Ty, given: Option<Name>) -> String {
        if self.rehearsing {
            return String::new();
        }
        if !self.names.contains_key(&ty) {
            let unused = |name: &String| !self.names.values().any(|taken| taken == name);
            let letter = |n: usize| char::from(b'a' + (n % 26) as u8);
            let invented =
                (0..).map(|n| if n < 26 { letter(n).to_string() } else { format!("{}{}", letter(n), n / 26) });
            let mut invented = invented.filter(|name| !self.reserved.iter().any(|reserved| reserved.as_str() == name));
            let name = match given {
                Some(given) => {
                    (1..).map(|n| if n == 1 { given.to_string() } else { format!("{given}{n}") }).find(unused)
                }
                None => invented
                    .nth(self.named.len().saturating_sub(self.reserved.len()))
                    .filter(unused)
                    .or_else(|| invented.find(unused)),
            };
            self.names.insert(ty, name.expect("there is no end of names"));
            self.named.push(ty);
        }
        self.names[&ty].clone()
    }
}

/// The type of a literal that is not decided yet.
fn literal_word(variable: &crate::Variable) -> Option<&'static str> {
    match variable.literals() {
        (true, _) => Some("number"),
        (_, true) => Some("string"),
        _ => None,
    }
}

fn enclose(open: &str, padding: &str, entries: &[String], close: &str) -> String {
    let length: usize = entries.iter().map(|entry| entry.len() + 2).sum();
    if entries.is_empty() {
        format!("{open}{close}")
    } else if length <= WIDTH {
        format!("{open}{padding}{}{padding}{close}", entries.join(", "))
    } else {
        let lines: Vec<String> = entries.iter().map(|entry| indent(entry) + ",\n").collect();
        format!("{open}\n{}{close}", lines.concat())
    }
}

pub fn indent(text: &str) -> String {
    format!("    {}", text.replace('\n', "\n    "))
}
