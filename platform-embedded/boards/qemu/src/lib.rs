//! QEMU's machines: starting them, counting instructions and measuring memory.
//!
//! Firmware defines `main`. A panic or a fault prints a message and ends QEMU with a failure.
#![no_std]

#[cfg_attr(target_arch = "arm", path = "cortex_m.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
pub mod cpu;
pub mod memory;

fn fault() -> ! {
    semihosting::eprintln!("the processor faulted: the stack overflowed, or an access was bad");
    semihosting::process::exit(1)
}
