//! The state of one run, and the queue of functions that have been promised an id and are still to be written.

use crate::Options;
use crate::derive::{self, Helper};
use crate::lower::{self, SourceFunction};
use crate::positions::Positions;
use crate::resolve::Resolutions;
use crate::types::{Ty, Typing};
use roc_can::{Dialect, ModuleId};
use roc_ir::{FuncId, Function, Program, TypeId, Wording};
use roc_report::{Diagnostic, SourceMap};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub(crate) struct Specializer<'a> {
    pub checked: &'a roc_types::Program,
    pub options: Options<'a>,
    pub typing: Typing<'a>,
    pub positions: Positions<'a>,
    pub resolutions: Resolutions,
    pub local_templates: lower::LocalTemplates,
    pub literals: lower::Literals,
    pub program: Program,
    helpers: FxHashMap<(Helper, Ty), FuncId>,
    queue: VecDeque<(FuncId, Job)>,
    problem: Option<Diagnostic>,
}

pub(crate) enum Job {
    Source(SourceFunction),
    Helper(Helper, Ty),
}

impl<'a> Specializer<'a> {
    pub fn new(checked: &'a roc_types::Program, sources: &'a SourceMap, options: Options<'a>) -> Self {
        let positions = Positions::new(sources);
        let wording = match checked.dialect() {
            Dialect::Classic => Wording::CLASSIC,
            Dialect::V01 => Wording::V01,
        };
        Self {
            checked,
            options,
            typing: Typing::new(checked),
            program: Program { files: positions.file_names(), wording, ..Program::default() },
            positions,
            resolutions: Resolutions::default(),
            local_templates: lower::LocalTemplates::default(),
            literals: lower::Literals::default(),
            helpers: FxHashMap::default(),
            queue: VecDeque::new(),
            problem: None,
        }
    }

    pub fn finish(mut self) -> Result<Program, Box<Diagnostic>> {
        while let (None, Some((id, job))) = (&self.problem, self.queue.pop_front()) {
            self.program.functions[id] = match job {
                Job::Source(source) => lower::function(&mut self, &source),
                Job::Helper(helper, ty) => derive::function(&mut self, helper, ty),
            };
        }
        if let Some(problem) = self.problem {
            return Err(Box::new(problem));
        }
        self.finish_literals_root();
        self.program.types.lay_out();
        Ok(self.program)
    }

    pub fn enqueue(&mut self, job: Job) -> FuncId {
        let id = self.program.functions.push(Function::default());
        self.queue.push_back((id, job));
        id
    }

    /// The one copy of a helper at this function type.
    pub fn helper(&mut self, helper: Helper, ty: Ty) -> FuncId {
        if let Some(&id) = self.helpers.get(&(helper, ty)) {
            return id;
        }
        let id = self.enqueue(Job::Helper(helper, ty));
        self.helpers.insert((helper, ty), id);
        id
    }

    /// Gives up once the function in hand is done.
    pub fn refuse(&mut self, problem: Diagnostic) {
        self.problem.get_or_insert(problem);
    }

    pub fn is_library(&self, module: ModuleId) -> bool {
        module.is_stdlib() || self.options.library.contains(&module)
    }

    pub fn erase(&mut self, ty: Ty) -> TypeId {
        self.typing.erase(ty, &mut self.program.types)
    }
}
