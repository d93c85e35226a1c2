//! Reads the text form: first all that a body may refer to, and then the bodies.
//!
//! Only names and constants are checked. Whether the program is well formed is for [`verify`](crate::verify) to say.

use super::cursor::{Cursor, Read, ReadError};
use super::labels::{BUILTINS, name_of};
use super::read_body::BodyReader;
use super::types::TypeReader;
use crate::{FuncId, Function, Global, GlobalId, Name, Program, Root, TypeId};
use roc_registry::Symbol;
use rustc_hash::FxHashMap;
use std::str::FromStr;

#[derive(Default)]
pub(super) struct Reader<'a> {
    pub program: Program,
    types: TypeReader<'a>,
    functions: FxHashMap<Name, FuncId>,
    pub globals: FxHashMap<Name, GlobalId>,
}

impl FromStr for Program {
    type Err = ReadError;

    fn from_str(text: &str) -> Read<Program> {
        let (mut reader, mut bodies, mut others) = (Reader::default(), Vec::<(_, Vec<_>)>::new(), Vec::new());
        for mut line in Cursor::lines(text) {
            if line.keyword("type") {
                reader.types.declare(line)?;
            } else if line.keyword("fn") {
                bodies.push((reader.declare_function(&mut line)?, vec![line]));
            } else if let Some((_, lines)) = bodies.last_mut() {
                lines.push(line);
            } else {
                others.push(line);
            }
        }
        let begin = |(id, lines)| BodyReader::begin(&mut reader, id, lines);
        let bodies: Vec<_> = bodies.into_iter().map(begin).collect::<Read<_>>()?;
        others.into_iter().try_for_each(|line| reader.declaration(line))?;
        bodies.into_iter().try_for_each(|body| BodyReader::finish(&mut reader, body))?;
        if let Some((name, &first)) = reader.functions.iter().min_by_key(|&(_, id)| id)
            && reader.program.roots.is_empty()
        {
            reader.add_root(name.clone(), first, None);
        }
        reader.program.types.lay_out();
        Ok(reader.program)
    }
}

impl<'a> Reader<'a> {
    pub fn ty(&mut self, line: &mut Cursor<'a>) -> Read<TypeId> {
        self.types.read(line, &mut self.program.types)
    }

    pub fn function(&self, line: &mut Cursor) -> Read<FuncId> {
        let label = line.name()?;
        line.known(self.functions.get(&label).copied(), "function", &label)
    }

    pub fn builtin(&self, line: &mut Cursor) -> Read<Symbol> {
        let label = line.word()?;
        line.known(BUILTINS.get(label).copied(), "builtin", label)
    }

    /// The one variant of a record, a tuple or a box has no name.
    pub fn variant(&self, ty: TypeId, tag: &str, line: &Cursor) -> Read<u32> {
        let variants = self.program.types.data(ty).map_or(&[][..], |data| &data.variants);
        match variants.iter().position(|variant| &*variant.name == tag) {
            Some(index) => Ok(index as u32),
            None => line.fail(format!("`{tag}(…)` is not of the type `{}`", self.program.types.show(ty))),
        }
    }

    fn declare_function(&mut self, line: &mut Cursor) -> Read<FuncId> {
        let label = line.name()?;
        let id = self.program.functions.push(Function { name: name_of(&label), ..Function::default() });
        match self.functions.insert(label.clone(), id) {
            Some(_) => line.fail(format!("`{label}` is defined twice")),
            None => Ok(id),
        }
    }

    fn declaration(&mut self, mut line: Cursor<'a>) -> Read<()> {
        if line.keyword("file") {
            self.program.files.push(line.name()?);
        } else if line.keyword("global") {
            let label = line.name()?;
            line.expect(":")?;
            let ty = self.ty(&mut line)?;
            line.expect("=")?;
            let global = Global { name: name_of(&label), ty, init: self.function(&mut line)? };
            self.globals.insert(label, self.program.globals.push(global));
        } else if line.keyword("root") {
            let (name, mut types) = (line.name()?, None);
            if line.eat(":") {
                let arguments = self.ty(&mut line)?;
                line.expect("->")?;
                types = Some((arguments, self.ty(&mut line)?));
            }
            line.expect("=")?;
            self.add_root(name, self.function(&mut line)?, types);
        } else {
            return line.expected("`file`, `type`, `global`, `root` or `fn`");
        }
        line.finish()
    }

    fn add_root(&mut self, name: Name, function: FuncId, types: Option<(TypeId, TypeId)>) {
        let program = &mut self.program;
        let (arguments, result) = types.unwrap_or_else(|| {
            let (params, results) = (program.param_types(function), &program.functions[function].results);
            (program.types.tuple(&params), if let [only] = results[..] { only } else { program.types.tuple(results) })
        });
        program.roots.push(Root { name, function, arguments, result });
    }
}
