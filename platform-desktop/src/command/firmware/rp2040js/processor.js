// rp2040js's processor, made to wait for flash, and with a fast path for the common instructions.
//
// rp2040js tries each instruction's pattern in turn, which is too slow to time whole games.
// `processor.test.js` checks that the fast path gives its results and its cycles for every opcode.

import { RP2040 } from 'rp2040js';

/** @typedef {RP2040['core']} Core */

export const [FLASH, RAM] = [0x10000000, 0x20000000];
const RAM_BYTES = 264 << 10;
/** A Cortex-M0+ takes 15 cycles to enter a handler, and about as many to return. */
const EXCEPTION_CYCLES = 2 * 15;
const [SP, PC] = [13, 15];
/** The kinds of load and store, numbered as the register-offset instructions number them. */
const [STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH] = [0, 1, 2, 3, 4, 5, 6, 7];
const ALIGNMENT_MASKS = [3, 1, 0, 0, 3, 1, 0, 1];

/** rp2040js does not export the class. */
export const PlainProcessor = /** @type {new (chip: RP2040) => Core} */ (new RP2040().core.constructor);

/**
 * Flash appears four times, with and without its cache.
 * @type {(address: number) => boolean}
 */
export const isFlash = (address) => address >>> 26 === FLASH >>> 26;

export class Processor extends PlainProcessor {
  /** How many of its cycles went on waiting for flash. */
  flashCycles = 0;
  #cache;
  /** The word of flash that instructions were last fetched from. It holds two. */
  #fetched = 0;
  #signed = new Int32Array(this.registers.buffer);
  #ram = this.rp2040.sramView;
  #flash = this.rp2040.flashView;

  /**
   * @param {RP2040} chip
   * @param {Pick<import('./flash-cache.js').FlashCache, 'read'>} cache
   */
  constructor(chip, cache) {
    super(chip);
    this.#cache = cache;
  }

  /** @param {number} address */
  #waitForFlash(address) {
    const wait = this.#cache.read(address, this.cycles);
    this.cycles += wait;
    this.flashCycles += wait;
  }

  /** @param {number} address */
  #fetchFromFlash(address) {
    if (address >>> 2 !== this.#fetched) this.#waitForFlash(address);
    this.#fetched = address >>> 2;
  }

  /** @type {Core['readUint32']} */
  readUint32(address) {
    if (isFlash(address)) this.#waitForFlash(address);
    return super.readUint32(address);
  }

  /**
   * rp2040js fetches instructions with this too.
   * @type {Core['readUint16']}
   */
  readUint16(address) {
    if (isFlash(address)) {
      const isFetch = (address - (this.PC & ~1)) >>> 0 <= 2;
      if (isFetch) this.#fetchFromFlash(address);
      else this.#waitForFlash(address);
    }
    return super.readUint16(address);
  }

  /** @type {Core['readUint8']} */
  readUint8(address) {
    if (isFlash(address)) this.#waitForFlash(address);
    return super.readUint8(address);
  }

  /** @type {Core['writeUint32']} */
  writeUint32(address, value) {
    const offset = (address - RAM) >>> 0;
    if (offset <= RAM_BYTES - 4) this.#ram.setUint32(offset, value, true);
    else super.writeUint32(address, value);
  }

  /**
   * rp2040js leaves the vector's Thumb bit in the PC, where it would offset a handler's jump tables.
   * @type {Core['exceptionEntry']}
   */
  exceptionEntry(number) {
    super.exceptionEntry(number);
    this.PC &= ~1;
    this.cycles += EXCEPTION_CYCLES;
  }

  /** Executes one instruction, and adds its time to `cycles`. */
  step() {
    const pc = this.#signed[PC] & ~1;
    let cycles = 0;
    if (!this.interruptsUpdated) {
      if ((pc - RAM) >>> 0 < RAM_BYTES) {
        cycles = this.#execute(this.#ram.getUint16(pc - RAM, true), pc);
      } else if (isFlash(pc)) {
        this.#fetchFromFlash(pc);
        cycles = this.#execute(this.#flash.getUint16(pc & 0xffffff, true), pc);
      }
    }
    if (cycles === 0) {
      this.executeInstruction();
      // The first core never sleeps here. If rp2040js thought it did, it would take masked interrupts.
      if (this.rp2040.core === this) this.waiting = false;
    } else {
      this.#signed[PC] += 2;
      this.cycles += cycles;
    }
  }

  /**
   * @param {number} opcode
   * @param {number} pc
   * @returns {number} Its cycles, or 0 if it has done nothing and leaves it to rp2040js.
   */
  #execute(opcode, pc) {
    const r = this.#signed;
    // Most instructions have their operands in these fields.
    const low = opcode & 7;
    const middle = r[(opcode >> 3) & 7];
    const high = (opcode >> 8) & 7;
    const five = (opcode >> 6) & 31;
    const byte = opcode & 255;
    switch (opcode >> 11) {
      case 0b00000: // LSLS
        if (five) this.C = ((middle >>> (32 - five)) & 1) === 1;
        return this.#set(low, middle << five);
      case 0b00001: // LSRS
      case 0b00010: // ASRS
        if (five === 0) return 0;
        this.C = ((middle >>> (five - 1)) & 1) === 1;
        return this.#set(low, opcode & 0x1000 ? middle >> five : (middle >>> five) | 0);
      case 0b00011: { // ADDS and SUBS, with three operands
        const operand = opcode & 0x400 ? five & 7 : r[five & 7];
        r[low] = opcode & 0x200 ? this.#subtract(middle, operand) : this.#add(middle, operand);
        return 1;
      }
      case 0b00100: // MOVS
        return this.#set(high, byte);
      case 0b00101: // CMP
        this.#subtract(r[high], byte);
        return 1;
      case 0b00110: // ADDS
        r[high] = this.#add(r[high], byte);
        return 1;
      case 0b00111: // SUBS
        r[high] = this.#subtract(r[high], byte);
        return 1;
      case 0b01000:
        return opcode & 0x400 ? this.#withHighRegisters(opcode) : this.#arithmetic(five & 15, low, middle);
      case 0b01001:
        return this.#access(LDR, high, ((pc + 4) & ~3) + 4 * byte);
      case 0b01010:
      case 0b01011:
        return this.#access((opcode >> 9) & 7, low, middle + r[five & 7]);
      case 0b01100:
      case 0b01101:
        return this.#access(opcode & 0x800 ? LDR : STR, low, middle + 4 * five);
      case 0b01110:
      case 0b01111:
        return this.#access(opcode & 0x800 ? LDRB : STRB, low, middle + five);
      case 0b10000:
      case 0b10001:
        return this.#access(opcode & 0x800 ? LDRH : STRH, low, middle + 2 * five);
      case 0b10010:
      case 0b10011:
        return this.#access(opcode & 0x800 ? LDR : STR, high, r[SP] + 4 * byte);
      case 0b10101: // ADD from SP
        r[high] = r[SP] + 4 * byte;
        return 1;
      case 0b10110: // UXTH and UXTB
        if (opcode >> 7 !== 0b101100101) return 0;
        r[low] = middle & (opcode & 0x40 ? 0xff : 0xffff);
        return 1;
      case 0b11010:
      case 0b11011: // B, with a condition
        if (((opcode >> 9) & 7) === 7) return 0;
        if (!this.checkCondition((opcode >> 8) & 15)) return 1;
        r[PC] += 2 + ((opcode << 24) >> 23);
        return 2;
      case 0b11100: // B
        r[PC] += 2 + ((opcode << 21) >> 20);
        return 2;
      default:
        return 0;
    }
  }

  /** @type {(operation: number, register: number, operand: number) => number} */
  #arithmetic(operation, register, operand) {
    const value = this.#signed[register];
    switch (operation) {
      case 0: // ANDS
        return this.#set(register, value & operand);
      case 1: // EORS
        return this.#set(register, value ^ operand);
      case 8: // TST
        this.#test(value & operand);
        return 1;
      case 9: // NEGS
        this.#signed[register] = this.#subtract(0, operand);
        return 1;
      case 10: // CMP
        this.#subtract(value, operand);
        return 1;
      case 12: // ORRS
        return this.#set(register, value | operand);
      case 13: // MULS
        return this.#set(register, Math.imul(value, operand));
      case 14: // BICS
        return this.#set(register, value & ~operand);
      case 15: // MVNS
        return this.#set(register, ~operand);
      default:
        return 0;
    }
  }

  /** @type {(opcode: number) => number} */
  #withHighRegisters(opcode) {
    const r = this.#signed;
    const to = ((opcode >> 4) & 8) | (opcode & 7);
    const from = (opcode >> 3) & 15;
    const operation = (opcode >> 8) & 3;
    if (to === SP || to === PC || from === PC || operation === 3) return 0;
    if (operation === 1) this.#subtract(r[to], r[from]);
    else r[to] = operation === 0 ? r[to] + r[from] : r[from];
    return 1;
  }

  /**
   * Loads from RAM or flash, or stores to RAM.
   * @type {(kind: number, register: number, address: number) => number}
   */
  #access(kind, register, address) {
    if (address & ALIGNMENT_MASKS[kind]) return 0;
    const r = this.#signed;
    let memory = this.#ram;
    if ((address - RAM) >>> 0 >= RAM_BYTES) {
      if (!isFlash(address) || kind < LDRSB) return 0;
      this.#waitForFlash(address);
      memory = this.#flash;
    }
    const offset = address & 0xffffff;
    if (kind === LDR) r[register] = memory.getInt32(offset, true);
    else if (kind === STR) memory.setInt32(offset, r[register], true);
    else if (kind === LDRB) r[register] = memory.getUint8(offset);
    else if (kind === STRB) memory.setUint8(offset, r[register]);
    else if (kind === LDRH) r[register] = memory.getUint16(offset, true);
    else if (kind === STRH) memory.setUint16(offset, r[register], true);
    else r[register] = kind === LDRSH ? memory.getInt16(offset, true) : memory.getInt8(offset);
    return 2;
  }

  /** @type {(value: number) => number} */
  #test(value) {
    this.N = value < 0;
    this.Z = value === 0;
    return value;
  }

  /**
   * Gives the instruction's one cycle.
   * @type {(register: number, value: number) => number}
   */
  #set(register, value) {
    this.#signed[register] = this.#test(value);
    return 1;
  }

  /** @type {(left: number, right: number) => number} */
  #add(left, right) {
    const sum = (left + right) | 0;
    this.C = sum >>> 0 < left >>> 0;
    this.V = ((left ^ sum) & (right ^ sum)) < 0;
    return this.#test(sum);
  }

  /** @type {(left: number, right: number) => number} */
  #subtract(left, right) {
    const difference = (left - right) | 0;
    this.C = left >>> 0 >= right >>> 0;
    this.V = ((left ^ right) & (left ^ difference)) < 0;
    return this.#test(difference);
  }
}
