// The SSI, which joins the RP2040 to its flash. rp2040js's own is a stub that writes nothing.
//
// It throws if a core, an interrupt's vector or DMA reads flash while that cannot be read.

import { BasePeripheral } from 'rp2040js';
import { isFlash } from './processor.js';

const [SSI, QSPI_PINS] = [0x18000000, 0x40018000];
const [CONTROL, ENABLE, DIVISOR, STATUS, DATA, TRANSFER] = [0x00, 0x08, 0x14, 0x28, 0x60, 0xf4];
const [CAN_SEND, HAS_SENT, HAS_RECEIVED] = [2, 4, 8];
const CHIP_SELECT_CONTROL = 0x0c;
const [NOT_FORCED, FORCED_LOW] = [0, 2];
/** Values of `CTRLR0`, and of `SPI_CTRLR0` for reads with a command and without. */
const [PLAIN_BYTES, QUAD_WORDS] = [0x0007_0000, 0x005f_0300];
const [READ_WITH_COMMAND, CONTINUOUS_READ] = [0x0000_2221, 0xa000_2022];
const [QUAD_READ, CONTINUOUS] = [0xeb, 0xa0];
/** The divisor that `flash-cache.js` takes its times from. */
const READING_DIVISOR = 2;
/** A loop that waits for the chip is hurried along by this much for each byte. */
const HURRY_CYCLES = 500;

export class FlashBus extends BasePeripheral {
  /** Whether flash answers at its addresses. */
  isReadable = false;
  /** Called as that ends. */
  onUnreadable = () => {};
  #flash;
  #override = NOT_FORCED;
  /** @type {Map<number, number>} */
  #registers = new Map();
  /** @type {number[]} */
  #received = [];
  /** @type {number[]} */
  #quadWords = [];

  /**
   * @param {import('rp2040js').RP2040} chip
   * @param {import('./w25q.js').W25q} flash
   */
  constructor(chip, flash) {
    super(chip, 'SSI');
    this.#flash = flash;
    chip.peripherals[SSI >>> 12] = this;
    const pins = chip.findPeripheral(QSPI_PINS);
    pins.readUint32 = (offset) => (offset === CHIP_SELECT_CONTROL ? this.#override << 8 : 0);
    pins.writeUint32 = (offset, value) => {
      if (offset !== CHIP_SELECT_CONTROL) return;
      this.#override = (value >> 8) & 3;
      if (this.#override !== FORCED_LOW) flash.deselect();
      this.#update();
    };
    // DMA reads through these, and so do the cores when they take no fast path.
    for (const name of /** @type {const} */ (['readUint8', 'readUint16', 'readUint32'])) {
      const read = chip[name].bind(chip);
      chip[name] = (address) => {
        if (isFlash(address)) this.check(address);
        return read(address);
      };
    }
  }

  /** @param {number} address In flash, and about to be read. */
  check(address) {
    if (!this.isReadable) throw new Error(`0x${address.toString(16)} was read while flash was being written`);
  }

  /** @type {(offset: number) => number} */
  readUint32(offset) {
    if (offset === DATA) return this.#received.shift() ?? 0;
    if (offset !== STATUS) return this.#registers.get(offset) ?? 0;
    // By now the queue is empty, and the SSI lets go of the chip unless that is overridden.
    if (this.#override === NOT_FORCED) this.#flash.deselect();
    return CAN_SEND | HAS_SENT | (this.#received.length ? HAS_RECEIVED : 0);
  }

  /** @type {(offset: number, value: number) => void} */
  writeUint32(offset, value) {
    const isEnabled = this.readUint32(ENABLE) === 1;
    if (offset !== ENABLE && isEnabled !== (offset === DATA)) {
      throw new Error('the SSI takes settings only while it is off, and data only while it is on');
    }
    if (offset === DATA) this.#send(value);
    else this.#registers.set(offset, value >>> 0);
    if (offset === ENABLE) [this.#received, this.#quadWords] = [[], []];
    this.#update();
  }

  /** @param {number} word */
  #send(word) {
    const flash = this.#flash;
    if (this.readUint32(CONTROL) === PLAIN_BYTES) {
      const isSelected = this.#override === NOT_FORCED || this.#override === FORCED_LOW;
      this.#received.push(isSelected ? flash.exchange(word & 0xff) : 0xff);
      this.rp2040.core.cycles += 8 * this.readUint32(DIVISOR) + (flash.isBusy ? HURRY_CYCLES : 0);
    } else if (this.#quadWords.push(word) === 2) {
      const [command, addressAndMode] = this.#quadWords;
      const isRead = this.#isSetUp(READ_WITH_COMMAND) && command === QUAD_READ;
      if (!isRead || flash.isContinuous || flash.isBusy) throw new Error('flash cannot take that quad transfer');
      flash.isContinuous = (addressAndMode & 0xff) === CONTINUOUS;
    }
  }

  /** @type {(transfer: number) => boolean} */
  #isSetUp(transfer) {
    const expected = [[ENABLE, 1], [CONTROL, QUAD_WORDS], [DIVISOR, READING_DIVISOR], [TRANSFER, transfer]];
    return this.#override === NOT_FORCED && expected.every(([offset, value]) => this.readUint32(offset) === value);
  }

  #update() {
    const wasReadable = this.isReadable;
    this.isReadable = this.#flash.isContinuous && this.#isSetUp(CONTINUOUS_READ);
    if (wasReadable && !this.isReadable) this.onUnreadable();
  }
}
