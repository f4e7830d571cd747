//! The mixer's dearest loop, for Cortex-M. The compiler keeps five of its values on the stack, and
//! takes 34 cycles a sample where this takes 23.

use super::voice::EXTRA_BITS;

/// Does what [`voice`](super::voice)'s function of this name does.
#[inline(always)]
pub(super) fn add_resampled(
    pcm: &[i8],
    phase: u32,
    step: u32,
    volume: i32,
    sums: &mut [i32],
) -> usize {
    let (Some(last), false) = (pcm.len().checked_sub(1), sums.is_empty()) else { return 0 };
    let sums = sums.as_mut_ptr_range();
    // On a Cortex-M0, a high register cannot be an input.
    let (mut sum, for_high_registers) = (sums.start, [last, step as usize, sums.end.addr()]);
    // SAFETY: it reads `pcm` at `index` and `index + 1` only when `index < last`, and stops at the
    // end of `sums`, which is not empty. It restores the two registers that it cannot ask for.
    unsafe {
        core::arch::asm!(
            "push {{r6, r7}}",
            "ldm r4!, {{r5, r6, r7}}",
            "mov r8, r5",
            "mov r10, r6",
            "mov r12, r7",
            "adds r7, r0, #1",
            "2:",
            "lsrs r4, r1, #16",
            "cmp r4, r8",
            "bhs 3f",
            "ldrsb r5, [r0, r4]",
            "ldrsb r4, [r7, r4]",
            "subs r4, r4, r5",
            "uxth r6, r1",
            "muls r4, r6, r4",
            "asrs r4, r4, #16 - {extra_bits}",
            "lsls r5, r5, #{extra_bits}",
            "adds r4, r4, r5",
            "muls r4, r3, r4",
            "ldr r5, [r2]",
            "adds r5, r5, r4",
            "stm r2!, {{r5}}",
            "add r1, r10",
            "cmp r2, r12",
            "bne 2b",
            "3:",
            "pop {{r6, r7}}",
            extra_bits = const EXTRA_BITS,
            in("r0") pcm.as_ptr(),
            inout("r1") phase => _,
            inout("r2") sum,
            in("r3") volume,
            inout("r4") for_high_registers.as_ptr() => _,
            out("r5") _,
            out("r8") _,
            out("r10") _,
            out("r12") _,
        );
    }
    (sum.addr() - sums.start.addr()) / size_of::<i32>()
}
