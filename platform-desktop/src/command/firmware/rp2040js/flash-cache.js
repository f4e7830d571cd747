// The cache in front of flash, which rp2040js lacks.
//
// The datasheet gives 16 KB, two ways, lines of 8 bytes and hits of one cycle. It does not say how
// a line is filled, nor which way is replaced. This fills one word at a time, as was seen on the
// wire in raspberrypi/pico-feedback#307, and replaces the way that was used less recently.

const SETS = 1024;
/** From here up, flash is read past the cache. */
const UNCACHED = 0x12000000;
/** The boot block reads at half the system clock: 6 clocks of address, 2 of mode, 4 of waiting and 8 of data. */
const READ_CYCLES = 2 * (6 + 2 + 4 + 8);
/** The bus and the controller take what is left of the 400 ns that oberon-rtk.org measured for a load. */
const OVERHEAD_CYCLES = 10;

export class FlashCache {
  #tags = new Int32Array(2 * SETS).fill(-1);
  /** A bit for each word of a line. */
  #valid = new Uint8Array(2 * SETS);
  #older = new Uint8Array(SETS);
  /** The cache has one port, so a miss by either core holds up the other's reads as well. */
  #busyUntil = 0;
  #bus;

  /** @param {Pick<import('./flash-bus.js').FlashBus, 'check'>} bus */
  constructor(bus) {
    this.#bus = bus;
  }

  /**
   * @param {number} address
   * @param {number} now In cycles.
   * @returns {number} How many cycles the reader has to wait.
   */
  read(address, now) {
    // Even a hit fails, since firmware cannot count on one.
    this.#bus.check(address);
    if (address >= UNCACHED || !this.#lookUp(address)) {
      this.#busyUntil = Math.max(this.#busyUntil, now) + READ_CYCLES + OVERHEAD_CYCLES;
    }
    return Math.max(this.#busyUntil - now, 0);
  }

  /**
   * @param {number} address
   * @returns {boolean} Whether its word was in the cache. It is now.
   */
  #lookUp(address) {
    const line = address >>> 3;
    const set = line & (SETS - 1);
    const word = 1 << ((address >>> 2) & 1);
    let slot = 2 * set;
    if (this.#tags[slot] !== line && this.#tags[++slot] !== line) {
      slot = 2 * set + this.#older[set];
      this.#tags[slot] = line;
      this.#valid[slot] = 0;
    }
    this.#older[set] = ~slot & 1;
    const isHit = (this.#valid[slot] & word) !== 0;
    this.#valid[slot] |= word;
    return isHit;
  }
}
