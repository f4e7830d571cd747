// Where the processors' cycles go, by address.

import { FLASH, RAM } from './processor.js';

/** Code lies within this many bytes of the start of RAM, or of flash. */
const SPAN = 1 << 21;
/** The exception in which firmware makes its sound: that of the timer's alarm 2. */
const SOUND = 16 + 2;

export class Profile {
  isOn = false;
  firstCoreCycles = 0;
  /** How many of those went on sound's interrupt, with entering it and its waits for flash. */
  soundCycles = 0;
  /** The most that it has added to the stack. */
  soundStackBytes = 0;
  #stackOutsideSound = 0;
  /** For each halfword of flash and then of RAM: all of its cycles, and those spent waiting for flash. */
  #counts = new Float64Array(2 * SPAN);

  /** @param {import('./processor.js').Processor} processor Executes one instruction. */
  step(processor) {
    if (!this.isOn) return processor.step();
    const { PC, IPSR, cycles, flashCycles } = processor;
    processor.step();
    const at = (PC >= RAM ? SPAN : 0) + (PC & (SPAN - 2));
    this.#counts[at] += processor.cycles - cycles;
    this.#counts[at + 1] += processor.flashCycles - flashCycles;
    if (processor !== processor.rp2040.core) return;
    this.firstCoreCycles += processor.cycles - cycles;
    if (processor.IPSR === 0) this.#stackOutsideSound = processor.SP;
    if (processor.IPSR === SOUND) {
      this.soundStackBytes = Math.max(this.soundStackBytes, this.#stackOutsideSound - processor.SP);
    }
    if (processor.IPSR === SOUND || IPSR === SOUND) this.soundCycles += processor.cycles - cycles;
  }

  /** @returns {number[][]} Each address that ran, its cycles, and how many of those were waits for flash. */
  entries() {
    const counts = this.#counts;
    /** @type {number[][]} */
    const found = [];
    for (let at = 0; at < counts.length; at += 2) {
      if (counts[at]) found.push([(at >= SPAN ? RAM : FLASH) + (at % SPAN), counts[at], counts[at + 1]]);
    }
    return found;
  }
}
