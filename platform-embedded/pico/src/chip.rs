//! Booting, clocks and time: all that differs between the two chips.

#[cfg(not(rp2040))]
pub(crate) use rp235x_hal as hal;
#[cfg(rp2040)]
pub(crate) use rp2040_hal as hal;

use hal::clocks::{Clock, ClockSource, ClocksManager};
pub(crate) use hal::pac;
use hal::pll::{PLLConfig, setup_pll_blocking};
use hal::{Watchdog, fugit::HertzU32, xosc::setup_xosc_blocking};
use pac::Interrupt;

/// SPI runs at an even fraction of the peripheral clock, and only 125 MHz gives the ST7789 its
/// 62.5 MHz. So that clock has a PLL to itself: the one meant for USB, which is not used.
pub(crate) const PERIPHERAL_HERTZ: u32 = 125_000_000;
const CRYSTAL: HertzU32 = HertzU32::MHz(12);

/// The interrupts of the timer's first three alarms: for tearing, the second core and sound.
#[cfg(rp2040)]
pub(crate) const ALARM_INTERRUPTS: [Interrupt; 3] =
    [Interrupt::TIMER_IRQ_0, Interrupt::TIMER_IRQ_1, Interrupt::TIMER_IRQ_2];
#[cfg(not(rp2040))]
pub(crate) const ALARM_INTERRUPTS: [Interrupt; 3] =
    [Interrupt::TIMER0_IRQ_0, Interrupt::TIMER0_IRQ_1, Interrupt::TIMER0_IRQ_2];

#[cfg(rp2040)]
pub(crate) type Timer = pac::TIMER;
#[cfg(not(rp2040))]
pub(crate) type Timer = pac::TIMER0;

/// The Pico SDK's settings for a clock. Any speed that the chip is not rated for gives 125 MHz.
fn pll(megahertz: u32) -> PLLConfig {
    let (oscillator, post_div1, post_div2) = match megahertz {
        200 if cfg!(rp2040) => (1200, 6, 1),
        150 if cfg!(not(rp2040)) => (1500, 5, 2),
        _ => (1500, 6, 2),
    };
    PLLConfig { vco_freq: HertzU32::MHz(oscillator), refdiv: 1, post_div1, post_div2 }
}

/// Sets up quad-SPI reads from Winbond flash, which every board here has.
#[cfg(rp2040)]
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_BLOCK: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[cfg(not(rp2040))]
#[unsafe(link_section = ".start_block")]
#[used]
static BOOT_BLOCK: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

/// The chip's registers. They are not handed out one by one, because a panic has to be able to
/// take the panel and the serial port from whatever was using them.
#[inline(always)]
pub(crate) fn registers() -> pac::Peripherals {
    // SAFETY: each module keeps to its own peripherals, and only the first core uses them.
    unsafe { pac::Peripherals::steal() }
}

/// Resets the peripherals that are named, and waits until they can be used.
macro_rules! restart {
    ($($name:ident),*) => {{
        let resets = $crate::chip::registers().RESETS;
        resets.reset().modify(|_, w| w$(.$name().set_bit())*);
        resets.reset().modify(|_, w| w$(.$name().clear_bit())*);
        $(while resets.reset_done().read().$name().bit_is_clear() {})*
    }};
}
pub(crate) use restart;

/// Starts the clocks, the timer and the pins.
pub(crate) fn start(megahertz: u32) {
    // SAFETY: nothing has taken a lock yet. A reset by a debugger leaves them as they were.
    unsafe { hal::sio::spinlock_reset() };
    assert!(start_clocks(megahertz).is_some(), "the clocks did not start");
    restart!(io_bank0, pads_bank0);
}

/// Follows the Pico SDK's order: the crystal, the PLLs, the reference clock, the voltage, and only
/// then the system clock.
fn start_clocks(megahertz: u32) -> Option<()> {
    let mut chip = registers();
    let crystal = setup_xosc_blocking(chip.XOSC, CRYSTAL).ok()?;
    Watchdog::new(chip.WATCHDOG).enable_tick_generation(CRYSTAL.to_MHz() as _);
    let (mut clocks, resets) = (ClocksManager::new(chip.CLOCKS), &mut chip.RESETS);
    let (fast, slow) = (pll(megahertz), pll(PERIPHERAL_HERTZ / 1_000_000));
    let system = setup_pll_blocking(chip.PLL_SYS, CRYSTAL, fast, &mut clocks, resets).ok()?;
    let peripheral = setup_pll_blocking(chip.PLL_USB, CRYSTAL, slow, &mut clocks, resets).ok()?;
    clocks.reference_clock.configure_clock(&crystal, CRYSTAL).ok()?;
    #[cfg(rp2040)]
    restart!(timer);
    #[cfg(not(rp2040))]
    restart!(timer0);
    #[cfg(rp2040)]
    if system.get_freq().to_MHz() > 133 {
        // The RP2040 is rated for 200 MHz at 1.15 V, which the SDK gives a millisecond to settle.
        chip.VREG_AND_CHIP_RESET.vreg().modify(|_, w| w.vsel().voltage1_15());
        wait(1000);
    }
    clocks.system_clock.configure_clock(&system, system.get_freq()).ok()?;
    clocks.peripheral_clock.configure_clock(&peripheral, peripheral.get_freq()).ok()
}

#[inline(always)]
pub(crate) fn timer() -> Timer {
    // SAFETY: each module keeps to its own alarm.
    unsafe { Timer::steal() }
}

/// Microseconds since [`start`]. It wraps after 71 minutes.
#[inline(always)]
pub(crate) fn micros() -> u32 {
    timer().timerawl().read().bits()
}

pub(crate) fn enable_interrupt(interrupt: Interrupt) {
    // SAFETY: no critical section here relies on masking a single interrupt.
    unsafe { cortex_m::peripheral::NVIC::unmask(interrupt) };
}

fn wait(duration_micros: u32) {
    let start = micros();
    while micros().wrapping_sub(start) <= duration_micros {}
}

pub(crate) struct Delay;

impl embedded_hal::delay::DelayNs for Delay {
    fn delay_ns(&mut self, nanos: u32) {
        wait(nanos.div_ceil(1000));
    }
}
