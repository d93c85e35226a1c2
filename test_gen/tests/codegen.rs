//! What the code generator emits, pinned exactly. What it computes is tested by `cases/codegen`.

use test_gen::{assert_ir, assert_llvm, llvm_of};

fn check(definition: &str, ir: &str, llvm: &str) {
    let module = format!("module [pinned]\n{definition}");
    assert_ir(&module, "pinned", ir);
    assert_llvm(&module, "pinned", llvm);
}

#[test]
fn a_sum_is_one_checked_add() {
    check(
        "
pinned : I64, I64 -> I64
pinned = |a, b| a + b",
        "
fn pinned(a%0: I64, b%1: I64) -> (I64)
    %2 = Num.add(a%0, b%1)
    return %2",
        "
; Function Attrs: nounwind uwtable(sync)
define internal fastcc i64 @roc.pinned(i64 %0, i64 %1) #0 {
  %3 = call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %0, i64 %1)
  %4 = extractvalue { i64, i1 } %3, 0
  %5 = extractvalue { i64, i1 } %3, 1
  br i1 %5, label %6, label %7, !prof !1

6:                                                ; preds = %2
  call void @helper.fail(ptr @sites)
  unreachable

7:                                                ; preds = %2
  ret i64 %4
}",
    );
}

#[test]
fn a_proved_set_has_no_count_test() {
    check(
        "
pinned : U64, U64 -> List U64
pinned = |room, index| List.set(List.with_capacity(room), index, 1)",
        "
fn pinned(room%0: U64, index%1: U64) -> (List U64)
    %2: List U64 = List.with_capacity(room%0)
    %3 = List.set(%2, index%1, 1) in-place
    return %3",
        "
; Function Attrs: nounwind uwtable(sync)
define internal fastcc { ptr, i64, ptr } @roc.pinned(i64 %0, i64 %1) #0 {
  %3 = call ptr @helper.allocate(i64 %0, ptr @0)
  %4 = getelementptr inbounds i8, ptr %3, i64 32
  %5 = icmp ult i64 %1, 0
  br i1 %5, label %6, label %10, !prof !1

6:                                                ; preds = %2
  %7 = getelementptr inbounds [8 x i8], ptr %4, i64 %1
  %8 = load i64, ptr %7, align 8, !tbaa !2
  %9 = getelementptr inbounds [8 x i8], ptr %4, i64 %1
  store i64 1, ptr %9, align 8, !tbaa !2
  br label %11

10:                                               ; preds = %2
  br label %11

11:                                               ; preds = %10, %6
  %mrv = insertvalue { ptr, i64, ptr } poison, ptr %4, 0
  %mrv1 = insertvalue { ptr, i64, ptr } %mrv, i64 0, 1
  %mrv2 = insertvalue { ptr, i64, ptr } %mrv1, ptr %3, 2
  ret { ptr, i64, ptr } %mrv2
}",
    );
}

#[test]
fn a_tuple_comes_back_in_registers() {
    check(
        "
pinned : U64, F64 -> (F64, U64, Bool)
pinned = |count, share| (share, count, count == 0)",
        "
fn pinned(count%0: U64, share%1: F64) -> (F64, U64, Bool)
    %2 = Num.#isEq(count%0, 0)
    return share%1, count%0, %2",
        "
; Function Attrs: nounwind uwtable(sync)
define internal fastcc { double, i64, i1 } @roc.pinned(i64 %0, double %1) #0 {
  %3 = icmp eq i64 %0, 0
  %mrv = insertvalue { double, i64, i1 } poison, double %1, 0
  %mrv1 = insertvalue { double, i64, i1 } %mrv, i64 %0, 1
  %mrv2 = insertvalue { double, i64, i1 } %mrv1, i1 %3, 2
  ret { double, i64, i1 } %mrv2
}",
    );
}

#[test]
fn a_big_tuple_comes_back_in_the_callers_frame() {
    check(
        "
pinned : U64, U64 -> (U64, U64, U64, U64)
pinned = |a, b| (a, b, b, a)",
        "
fn pinned(a%0: U64, b%1: U64) -> (U64, U64, U64, U64)
    return a%0, b%1, b%1, a%0",
        "
; Function Attrs: nounwind uwtable(sync)
define internal fastcc void @roc.pinned(ptr noalias nocapture %0, i64 %1, i64 %2) #0 {
  store i64 %1, ptr %0, align 8
  %4 = getelementptr inbounds i8, ptr %0, i64 8
  store i64 %2, ptr %4, align 8
  %5 = getelementptr inbounds i8, ptr %0, i64 16
  store i64 %2, ptr %5, align 8
  %6 = getelementptr inbounds i8, ptr %0, i64 24
  store i64 %1, ptr %6, align 8
  ret void
}",
    );
}

#[test]
fn a_cycle_of_tail_calls_is_one_function_that_calls_none() {
    let module = "module [pinned]
pinned : U64, U64 -> U64
pinned = |n, sum| if n == 0 then sum else if n == 1 then pinned(0, sum) else other(Num.sub_wrap(n, 1), sum, 0.5)

other : U64, U64, F64 -> U64
other = |n, sum, x| if x > 1 then pinned(n, Num.add_wrap(sum, n)) else other(n, sum, x + x)";
    let llvm = llvm_of(module, "pinned");
    let (stub, merged) = llvm.rsplit_once("define ").expect("there are functions");
    assert_eq!(stub.matches(" call ").count(), 1, "{llvm}");
    assert!(merged.contains("fadd") && !merged.contains(" call "), "{llvm}");
}

/// Six words are what x86-64 and AArch64 both pass in registers.
#[test]
fn a_tail_call_of_a_closure_passes_nothing_on_the_stack() {
    let module = "module [pinned]
Step : [Step (Str, I128, F64, Str, List Step -> U64)]

pinned : U64 -> U64
pinned = |n| step(\"a\", 1, 2, \"b\", List.repeat(Step(step), n))

step = |a, big, x, b, steps|
    when List.last(steps) is
        Ok(Step(next)) -> next(b, big, x, a, List.drop_last(steps, 1))
        Err(_) -> 0";
    let llvm = llvm_of(module, "step");
    let calls: Vec<_> = llvm.lines().filter(|line| line.contains("musttail")).collect();
    assert!(!calls.is_empty(), "{llvm}");
    for call in calls {
        let (_, args) = call.split_once('(').expect("a call has arguments");
        let types: Vec<_> = args.split(", ").map(|arg| &arg[..3]).collect();
        assert_eq!(types, ["ptr", "i64", "i64", "i64", "i64", "i64"], "{call}");
    }
}

/// The words of LLVM's assembly that promise nothing: types, instructions, predicates and syntax.
const PLAIN_WORDS: &str = "add alloca and bitcast br call define double eq extractvalue fadd fcmp float fmul getelementptr \
    icmp insertvalue internal inttoptr label load mul ne null or phi ptr ptrtoint ret select slt store sub switch to \
    true false trunc uge ugt ule ult void x xor zext";

#[test]
fn the_manual_names_every_promise_that_is_made_to_llvm() {
    let module = "module [pinned]
Tree : [Leaf, Node Tree Str Tree, Later (List F64, Str, Str -> Tree)]

pinned : Tree, List F64, U64 -> (Tree, List F64, U64, Str)
pinned = |tree, reals, n|
    when tree is
        Leaf -> (tree, List.append(List.map(reals, |x| x * x), 1), n // List.len(reals), \"\")
        Node(left, text, right) -> pinned(Node(right, text, Leaf), List.set(reals, n, 2), n + pinned(left, reals, n).2)
        Later(next) -> pinned(next(reals, \"\", \"\"), reals, n)";
    let page = std::fs::read_to_string(crate::sandbox::repository("docs/llvm.md")).unwrap();
    let llvm = llvm_of(module, "pinned");
    let code = llvm.lines().map(|line| line.trim_start_matches("; Function Attrs:").split(';').next().unwrap());
    let words = code.flat_map(|line| line.split([' ', ',', '(', ')', '[', ']']));
    let is_keyword = |word: &&str| word.len() > 1 && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_' | b'!'));
    let special: Vec<_> =
        words.filter(is_keyword).filter(|word| !PLAIN_WORDS.split(' ').any(|it| it == *word)).collect();
    assert!(special.contains(&"!tbaa") && special.contains(&"nuw"), "{llvm}");
    let missing: Vec<_> = special.iter().filter(|word| !page.contains(&format!("`{word}`"))).collect();
    assert_eq!(missing, [] as [&&str; 0]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_trap_follows_a_call_that_must_not_return() {
    const CALL: u8 = 0xe8;
    const UD2: [u8; 2] = [0x0f, 0x0b];
    let program = test_gen::lowered("module [pinned]\npinned : I64 -> I64\npinned = |a| a + a");
    for level in [roc_llvm::Level::Dev, roc_llvm::Level::Optimized] {
        let (unit, _) = roc_llvm::Plan::new(&program, roc_llvm::Options { level, ..Default::default() }).unit(0);
        let object = roc_llvm::object(&unit).unwrap();
        assert!(object.windows(7).any(|code| code[0] == CALL && code[5..] == UD2), "at {level:?}");
    }
}
