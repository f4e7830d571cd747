// What the boot ROM does, which rp2040js does not ship: take in a UF2, and check and start its
// boot block.

import { FLASH, RAM } from './processor.js';

/** @typedef {import('rp2040js').RP2040} RP2040 */

const RP2040_FAMILY = 0xe48bff56;
/** Where the ROM runs the boot block. */
const BOOT_BLOCK_COPY = 0x20041f00;

/**
 * @param {RP2040} chip
 * @param {Buffer} uf2
 * @param {number} flashBytes
 */
export function boot(chip, uf2, flashBytes) {
  const blocks = uf2.length / 512;
  for (let block = 0; block < blocks; block++) {
    const [magic, moreMagic, flags, address, length, number, count, family, lastMagic] = [
      0, 4, 8, 12, 16, 20, 24, 28, 508,
    ].map((at) => uf2.readUInt32LE(block * 512 + at));
    const isUf2 = magic === 0x0a324655 && moreMagic === 0x9e5d5157 && lastMagic === 0x0ab16f30;
    const isForChip = flags === 0x2000 && family === RP2040_FAMILY && length === 256;
    const isInFlash = address % 256 === 0 && address >= FLASH && address < FLASH + flashBytes;
    if (!isUf2 || !isForChip || !isInFlash || number !== block || count !== blocks) {
      throw new Error(`the boot ROM would refuse block ${block} of the UF2`);
    }
    chip.flash.set(uf2.subarray(block * 512 + 32).subarray(0, length), address - FLASH);
  }
  if (crc32(chip.flash.subarray(0, 252)) !== chip.flashView.getUint32(252, true)) {
    throw new Error('the boot block fails its checksum');
  }
  chip.sram.set(chip.flash.subarray(0, 256), BOOT_BLOCK_COPY - RAM);
  chip.core.SP = BOOT_BLOCK_COPY;
  chip.core.LR = 0;
  chip.core.PC = BOOT_BLOCK_COPY;
}

/**
 * CRC-32/MPEG-2.
 * @param {Uint8Array} bytes
 * @returns {number}
 */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}
