//! The verifier refuses broken IR. Each case is the body of `f(list: List Str, flag: Bool) -> List Str`.

use crate::*;
use roc_registry::Symbol;
use smallvec::smallvec;

struct Case {
    program: Program,
    builder: Builder,
    list: Var,
    flag: Operand,
}

impl Case {
    fn count(&mut self, expr: Expr) {
        let stmt = Stmt { outs: smallvec![], expr, at: Position::NONE };
        self.builder.function.blocks[self.builder.current].stmts.push(stmt);
    }

    fn first_element(&mut self) -> Operand {
        let (zero, site) = (self.program.constants.u64(0), self.program.constants.site(Position::NONE));
        self.builder.builtin(Types::STR, Symbol::LIST_GET_UNSAFE, vec![self.list.into(), zero], site)
    }

    fn new_list(&mut self, elements: Vec<Operand>) -> Operand {
        self.builder.push(self.builder.function.results[0], Expr::List(elements))
    }

    fn give(&mut self, value: impl Into<Operand>) {
        self.builder.exit(Exit::Return(vec![value.into()]));
    }
}

#[track_caller]
fn check(expected: Result<(), &str>, build: impl FnOnce(&mut Case)) {
    let mut program = Program::default();
    let ty = program.types.intern(Type::List(Types::STR));
    program.types.lay_out();
    let mut builder = Builder::new("f".into(), Origin::Library, Position::NONE, vec![ty]);
    let list = builder.param(Function::ENTRY, ty, None);
    let flag = builder.param(Function::ENTRY, Types::BOOL, None).into();
    let mut case = Case { program, builder, list, flag };
    build(&mut case);
    let function = case.program.functions.push(case.builder.function);
    case.program.roots.push(Root { name: "f".into(), function, arguments: Types::UNIT, result: ty });
    match (verify(&case.program, Form::Counted), expected) {
        (Ok(()), Ok(())) => {}
        (Err(fault), Err(part)) if fault.contains(part) => {}
        (found, _) => panic!("wanted {expected:?}, found {found:?}"),
    }
}

#[test]
fn accepts_an_element_that_is_retained_before_its_list_goes() {
    check(Ok(()), |case| {
        let element = case.first_element();
        case.count(Expr::Retain(element.var().unwrap()));
        case.count(Expr::Release(case.list));
        let single = case.new_list(vec![element]);
        case.give(single);
    });
}

#[test]
fn refuses_an_element_that_is_retained_after_its_list_has_gone() {
    check(Err("read after it has gone"), |case| {
        let element = case.first_element();
        case.count(Expr::Release(case.list));
        case.count(Expr::Retain(element.var().unwrap()));
    });
}

#[test]
fn refuses_to_consume_what_is_borrowed() {
    check(Err("consumed that is not owned"), |case| {
        let element = case.first_element();
        case.new_list(vec![element]);
    });
}

#[test]
fn refuses_a_leak() {
    check(Err("1 values leak"), |case| {
        let empty = case.new_list(Vec::new());
        case.give(empty);
    });
}

#[test]
fn refuses_a_double_free() {
    check(Err("consumed that is not owned"), |case| {
        case.count(Expr::Release(case.list));
        case.give(case.list);
    });
}

#[test]
fn refuses_paths_that_meet_with_different_counts() {
    check(Err("own different values"), |case| {
        let ((yes, no), join) = (case.builder.branch(case.flag), case.builder.new_block());
        case.builder.current = yes;
        case.count(Expr::Retain(case.list));
        for block in [yes, no] {
            case.builder.current = block;
            case.builder.exit(Exit::Jump(join, Vec::new()));
        }
    });
}

#[test]
fn refuses_a_variable_of_another_branch() {
    check(Err("out of scope"), |case| {
        let (yes, no) = case.builder.branch(case.flag);
        case.builder.current = yes;
        let empty = case.new_list(Vec::new());
        case.builder.current = no;
        case.give(empty);
    });
}

#[test]
fn refuses_a_wrong_type() {
    check(Err("found (Bool"), |case| case.give(case.flag));
}

#[test]
fn refuses_a_cycle() {
    check(Err("closes a cycle"), |case| {
        let again = case.builder.new_block();
        for block in [Function::ENTRY, again] {
            case.builder.current = block;
            case.builder.exit(Exit::Jump(again, Vec::new()));
        }
    });
}
