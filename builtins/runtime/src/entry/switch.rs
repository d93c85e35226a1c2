//! Moving between the caller's stack and the program's. This is all of the runtime that depends on the processor.
//!
//! `switch_and_call` saves the callee-saved registers, stores the stack pointer in `*resume_at`, calls a function on
//! the other stack and falls into `abandon`, which zeroes `*resume_at` and returns from that saved state.
//!
//! The floating-point modes are a part of that state. Generated code assumes the default ones, whatever a host has
//! chosen, and on x86-64 a signal handler starts with the default ones too and never returns to undo that.

use std::arch::{asm, naked_asm};

type Task<'a> = &'a mut dyn FnMut();

/// Runs `task` on the stack that grows down from `top`, until it returns or calls [`abandon`].
///
/// # Safety
/// The stack must be unused and aligned to 16, `resume_at` must stay writable, and `task` must not unwind.
#[inline]
pub(super) unsafe fn call_on(top: usize, resume_at: *mut usize, mut task: Task) {
    extern "C" fn start(task: &mut Task) {
        task();
    }
    // SAFETY: the caller's promise.
    unsafe { switch_and_call(&mut task, start, top, resume_at) }
}

#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
unsafe extern "C" fn switch_and_call(
    task: &mut Task,
    start: extern "C" fn(&mut Task),
    top: usize,
    resume_at: *mut usize,
) {
    naked_asm!(
        ".cfi_startproc",
        // Debuggers and unwinders stop here.
        ".cfi_undefined rip",
        "push rbp; push rbx; push r12; push r13; push r14; push r15",
        "sub rsp, 16; stmxcsr [rsp]; fnstcw [rsp + 4]",
        "mov dword ptr [rsp + 8], 0x1F80; ldmxcsr [rsp + 8]",
        "mov [rcx], rsp",
        "mov rbx, rcx",
        "mov rsp, rdx",
        "xor ebp, ebp",
        "call rsi",
        "mov rdi, rbx",
        "jmp {abandon}",
        ".cfi_endproc",
        abandon = sym abandon,
    )
}

/// Returns from the [`call_on`] that was given `resume_at`, which must be under way on this thread.
#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
pub(super) unsafe extern "C" fn abandon(resume_at: *mut usize) -> ! {
    naked_asm!(
        "mov rax, [rdi]",
        "mov qword ptr [rdi], 0",
        "mov rsp, rax",
        "ldmxcsr [rsp]; fldcw [rsp + 4]; add rsp, 16",
        "pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp",
        "ret",
    )
}

#[cfg(target_arch = "aarch64")]
#[unsafe(naked)]
unsafe extern "C" fn switch_and_call(
    task: &mut Task,
    start: extern "C" fn(&mut Task),
    top: usize,
    resume_at: *mut usize,
) {
    naked_asm!(
        ".cfi_startproc",
        // Debuggers and unwinders stop here.
        ".cfi_undefined x30",
        "stp x29, x30, [sp, #-176]!",
        "stp x19, x20, [sp, #16]; stp x21, x22, [sp, #32]; stp x23, x24, [sp, #48]",
        "stp x25, x26, [sp, #64]; stp x27, x28, [sp, #80]",
        "stp d8, d9, [sp, #96]; stp d10, d11, [sp, #112]; stp d12, d13, [sp, #128]; stp d14, d15, [sp, #144]",
        "mrs x9, fpcr; str x9, [sp, #160]; msr fpcr, xzr",
        "mov x9, sp",
        "str x9, [x3]",
        "mov x19, x3",
        "mov sp, x2",
        "mov x29, xzr",
        "blr x1",
        "mov x0, x19",
        "b {abandon}",
        ".cfi_endproc",
        abandon = sym abandon,
    )
}

/// Returns from the [`call_on`] that was given `resume_at`, which must be under way on this thread.
#[cfg(target_arch = "aarch64")]
#[unsafe(naked)]
pub(super) unsafe extern "C" fn abandon(resume_at: *mut usize) -> ! {
    naked_asm!(
        "ldr x9, [x0]",
        "str xzr, [x0]",
        "mov sp, x9",
        "ldr x9, [sp, #160]; msr fpcr, x9",
        "ldp x19, x20, [sp, #16]; ldp x21, x22, [sp, #32]; ldp x23, x24, [sp, #48]",
        "ldp x25, x26, [sp, #64]; ldp x27, x28, [sp, #80]",
        "ldp d8, d9, [sp, #96]; ldp d10, d11, [sp, #112]; ldp d12, d13, [sp, #128]; ldp d14, d15, [sp, #144]",
        "ldp x29, x30, [sp], #176",
        "ret",
    )
}

/// The current stack pointer.
#[inline]
pub(super) fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        asm!("mov {}, sp", out(reg) pointer, options(nomem, nostack, preserves_flags));
    }
    pointer
}
