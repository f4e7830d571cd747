// Holds the processor's fast path to rp2040js itself, and the flash cache to its description.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RP2040 } from 'rp2040js';
import { FlashCache } from './flash-cache.js';
import { FLASH, Processor, RAM } from './processor.js';

let seed = 1;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
  return seed ^ (seed >>> 15);
}

/** Registers hold addresses, small offsets, the numbers at which flags change, or anything. */
function operand() {
  const near = random() & 0x3c;
  const edges = [0, 1, -1, 0x7fffffff, 1 << 31];
  return [RAM + 0x100 + near, FLASH + near, near, edges[near % 5], random()][(random() >>> 8) % 5];
}

test('every 16-bit opcode does what rp2040js does, in as many cycles', () => {
  const [plain, fast] = [new RP2040(), new RP2040()];
  const processor = new Processor(fast, { read: () => 0 });
  const noise = Uint8Array.from({ length: 0x800 }, random);
  for (const chip of [plain, fast]) {
    chip.logger = { debug() {}, info() {}, warn() {}, error() {} };
    chip.findPeripheral = () => /** @type {never} */ (undefined);
    Object.assign(chip.sio, { readUint32: () => 0, writeUint32() {} });
    chip.sram.set(noise);
    chip.flash.set(noise);
  }
  /** @param {import('./processor.js').Core} it */
  const state = (it) => `${it.registers} ${it.APSR} ${it.cycles}`;
  for (let trial = 0; trial < 4 * 0xe800; trial++) {
    const opcode = trial >> 2;
    const [registers, flags] = [Array.from({ length: 13 }, operand), random()];
    for (const core of [plain.core, processor]) {
      core.registers.set([...registers, RAM + 0x200, 0, RAM + 2 * (trial & 1)]);
      Object.assign(core, { APSR: flags, interruptsUpdated: false, pendingSVCall: false });
      core.rp2040.sramView.setUint16(core.PC - RAM, opcode, true);
    }
    plain.core.executeInstruction();
    processor.step();
    assert.equal(state(processor), state(plain.core), `opcode ${opcode.toString(16)}`);
  }
  assert.deepEqual(fast.sram, plain.sram);
});

test('the cache fills a word at a time, has two ways, and serves one reader at once', () => {
  const [cache, way] = [new FlashCache({ check() {} }), 8 << 10];
  const offsets = [0, 2, 4, way, 0, 2 * way, 0, way];
  const waits = offsets.map((offset, nth) => cache.read(FLASH + offset, 100 * nth));
  assert.deepEqual(waits, [50, 0, 50, 50, 0, 50, 0, 50]);
  assert.equal(cache.read(FLASH, 710), 40);
});
