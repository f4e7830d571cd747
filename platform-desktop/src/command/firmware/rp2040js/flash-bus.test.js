// The model of flash writes as a chip does, and fails firmware that reads it meanwhile.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Simulator } from 'rp2040js';
import { FlashBus } from './flash-bus.js';
import { FlashCache } from './flash-cache.js';
import { FLASH, Processor, RAM } from './processor.js';
import { W25q } from './w25q.js';

const [SSI, CHIP_SELECT, DMA] = [0x18000000, 0x4001800c, 0x50000000];
const [LDR_R0_FROM_R0, NOP] = [0x6800, 0xbf00];

/** A chip that has left off executing in place, and can send commands. */
function start() {
  const { rp2040: chip, clock } = new Simulator();
  const flash = new W25q(chip.flash, clock);
  const core = new Processor(chip, new FlashCache(new FlashBus(chip, flash)));
  Object.assign(chip, { core });
  /** @type {(control: number, transfer: number, words?: number[]) => void} */
  const configure = (control, transfer, words = []) => {
    const settings = [[8, 0], [0, control], [0x14, 2], [0xf4, transfer], [8, 1]];
    for (const [offset, value] of settings) chip.writeUint32(SSI + offset, value);
    for (const word of words) chip.writeUint32(SSI + 0x60, word);
  };
  /** @param {number[]} bytes */
  const send = (...bytes) => {
    chip.writeUint32(CHIP_SELECT, 2 << 8);
    configure(0x70000, 0, bytes);
    chip.writeUint32(CHIP_SELECT, 0);
  };
  const startReading = () => {
    configure(0x5f0300, 0x2221, [0xeb, 0xa0]);
    configure(0x5f0300, 0xa0002022);
  };
  return { chip, clock, core, send, startReading };
}

test('programming clears bits within a page, and erasing sets a sector', () => {
  const { chip, clock, send, startReading } = start();
  assert.throws(() => send(0x02, 0, 0x10, 0, 0), /before writing was enabled/);
  for (const byte of [0x3c, 0x0f]) {
    send(0x06);
    send(0x02, 0, 0x10, 0xff, byte, 7);
    assert.throws(() => send(0x06), /busy/);
    clock.tick(401e3);
  }
  assert.deepEqual([0x10ff, 0x1000, 0x1100].map((at) => chip.flash[at]), [0x0c, 7, 0xff]);
  send(0x06);
  send(0x20, 0, 0x1f, 0);
  assert.throws(startReading, /cannot take/);
  clock.tick(46e6);
  startReading();
  assert.equal(chip.readUint32(FLASH + 0x1000), 0xffffffff);
  assert.throws(() => send(0x06), /expected an address/);
});

test('a suspended erase lets flash be read, and makes no progress', () => {
  const { chip, clock, send, startReading } = start();
  send(0x06);
  send(0x20, 0, 0x10, 0);
  send(0x75);
  clock.tick(100e6);
  startReading();
  assert.notEqual(chip.readUint32(FLASH + 0x1000), 0xffffffff);
  send(0xff);
  send(0x7a);
  clock.tick(44e6);
  assert.throws(startReading, /cannot take/);
});

test('an instruction, a load, an interrupt and DMA each fail if they read flash during a write', () => {
  /** @type {Record<string, (board: ReturnType<typeof start>) => void>} */
  const readers = {
    instruction: ({ core }) => Object.assign(core, { PC: FLASH }).step(),
    load({ core }) {
      core.registers[0] = FLASH;
      Object.assign(core, { PC: RAM }).step();
    },
    interrupt: ({ core }) => Object.assign(core, { VTOR: FLASH, SP: RAM + 256 }).exceptionEntry(16),
    dma({ chip, clock }) {
      const settings = [FLASH, RAM + 4, 1, (0x3f << 15) | 1];
      for (const [nth, value] of settings.entries()) chip.writeUint32(DMA + 4 * nth, value);
      clock.tick(1000);
    },
  };
  for (const [name, read] of Object.entries(readers)) {
    const board = start();
    board.chip.sramView.setUint16(0, LDR_R0_FROM_R0, true);
    board.chip.flashView.setUint16(0, NOP, true);
    board.startReading();
    read(board);
    for (const command of [[0xff], [0x06], [0x20, 0, 0x10, 0]]) board.send(...command);
    assert.throws(() => read(board), /was read while flash was being written/, name);
  }
});
