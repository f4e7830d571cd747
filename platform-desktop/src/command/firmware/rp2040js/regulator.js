// The core's voltage regulator, which rp2040js lacks. It throws if the clock is too fast for it.

import { BasePeripheral } from 'rp2040js';

const ADDRESS = 0x40064000;
const [ENABLED, VOLTS_1_10, VOLTS_1_15] = [1, 0b1011, 0b1100];
/** How long the Pico SDK lets a new voltage settle. */
const SETTLING_NANOS = 1e6;

export class Regulator extends BasePeripheral {
  #control = (VOLTS_1_10 << 4) | ENABLED;
  #changedAt = 0;

  /** @param {import('rp2040js').RP2040} chip */
  constructor(chip) {
    super(chip, 'VREG');
    chip.peripherals[ADDRESS >>> 12] = this;
    chip.addClockListener((hertz) => {
      const isSettled = chip.clock.nanos - this.#changedAt >= SETTLING_NANOS;
      const isRaised = isSettled && ((this.#control >> 4) & 15) >= VOLTS_1_15;
      if (hertz > (isRaised ? 200e6 : 133e6)) throw new Error(`${hertz} Hz is too fast for the voltage`);
    });
  }

  /** @returns {number} */
  readUint32() {
    return this.#control;
  }

  /** @type {(offset: number, value: number) => void} */
  writeUint32(_offset, value) {
    if (!(value & ENABLED)) throw new Error('the regulator was switched off');
    [this.#control, this.#changedAt] = [value, this.rp2040.clock.nanos];
  }
}
