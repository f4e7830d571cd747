// An ST7789 behind 240x240 IPS glass. It throws at anything that its datasheet forbids.

export const GLASS = 240;
const [COLUMNS, ROWS] = [240, 320];
const [SWRESET, SLPOUT, INVOFF, INVON, DISPON] = [0x01, 0x11, 0x20, 0x21, 0x29];
const [CASET, RASET, RAMWR, TEON, MADCTL, COLMOD] = [0x2a, 0x2b, 0x2c, 0x35, 0x36, 0x3a];
const [MIRROR_ROWS, MIRROR_COLUMNS, EXCHANGE, BLUE_FIRST] = [0x80, 0x40, 0x20, 0x08];

/** A refresh is 24 lines of blanking, and then a scan of every row of the memory. */
export const REFRESH_MICROS = 1e6 / 60;
const LINE_MICROS = REFRESH_MICROS / (24 + ROWS);
export const BLANKING_MICROS = 24 * LINE_MICROS;

/** What a reset restores. */
class Settings {
  awake = false;
  on = false;
  inverted = false;
  tearingSignal = false;
  addressing = 0;
  pixelFormat = 0x66;
  columns = [0, COLUMNS - 1];
  rows = [0, ROWS - 1];
}

export class St7789 {
  /** It powers up holding noise. */
  memory = Uint16Array.from({ length: COLUMNS * ROWS }, (_, n) => n * 40503);
  settings = new Settings();
  pixelsWritten = 0;
  /** For each row of the glass, the refresh that first shows what was last written to it. */
  shownIn = new Int32Array(GLASS);
  #command = 0;
  /** @type {number[]} */
  #arguments = [];
  #column = 0;
  #row = 0;
  #resetAt = 0;
  #busyUntil = 0;

  /** @param {number} micros */
  reset(micros) {
    this.settings = new Settings();
    this.#resetAt = micros;
    this.#busyUntil = micros + 5000;
  }

  /**
   * @param {number} command
   * @param {number} micros
   */
  command(command, micros) {
    if (micros < this.#busyUntil) throw new Error('a command came within 5 ms of a reset or waking');
    [this.#command, this.#arguments] = [command, []];
    const { settings } = this;
    if (command === SWRESET) this.reset(micros);
    if (command === INVON || command === INVOFF) settings.inverted = command === INVON;
    if (command === DISPON) settings.on = true;
    if (command === TEON) settings.tearingSignal = true;
    if (command === RAMWR) [this.#column, this.#row] = [settings.columns[0], settings.rows[0]];
    if (command === SLPOUT) {
      if (micros < this.#resetAt + 120_000) throw new Error('woken within 120 ms of a reset');
      settings.awake = true;
      this.#busyUntil = micros + 5000;
    }
  }

  /**
   * @param {number} byte
   * @param {number} micros
   */
  data(byte, micros) {
    const { settings } = this;
    const bytes = this.#arguments;
    bytes.push(byte);
    if (this.#command === RAMWR && bytes.length === 2) {
      this.#pixel((bytes[0] << 8) | byte, micros);
      bytes.pop();
      bytes.pop();
    } else if ((this.#command === CASET || this.#command === RASET) && bytes.length === 4) {
      const range = [(bytes[0] << 8) | bytes[1], (bytes[2] << 8) | byte];
      if (range[0] > range[1]) throw new Error(`the window ${range} is backwards`);
      settings[this.#command === CASET ? 'columns' : 'rows'] = range;
    } else if (this.#command === MADCTL) {
      settings.addressing = byte;
    } else if (this.#command === COLMOD) {
      settings.pixelFormat = byte;
    }
  }

  /**
   * @param {number} colour
   * @param {number} micros
   */
  #pixel(colour, micros) {
    const { addressing, columns, rows, pixelFormat } = this.settings;
    if ((pixelFormat & 7) !== 5) throw new Error('pixels came before RGB565 was chosen');
    if (this.#row > rows[1]) throw new Error('more pixels came than the window holds');
    let x = addressing & EXCHANGE ? this.#row : this.#column;
    let y = addressing & EXCHANGE ? this.#column : this.#row;
    if (x >= COLUMNS || y >= ROWS) throw new Error('the window lies outside the memory');
    if (addressing & MIRROR_COLUMNS) x = COLUMNS - 1 - x;
    if (addressing & MIRROR_ROWS) y = ROWS - 1 - y;
    this.memory[y * COLUMNS + x] = colour;
    this.pixelsWritten += 1;
    this.shownIn[y] = Math.ceil((micros - BLANKING_MICROS - y * LINE_MICROS) / REFRESH_MICROS);
    if (++this.#column > columns[1]) [this.#column, this.#row] = [columns[0], this.#row + 1];
  }

  /**
   * What the glass shows, in RGB565.
   * @param {boolean} sideways
   * @returns {Uint16Array}
   */
  glass(sideways) {
    const { awake, on, inverted, addressing } = this.settings;
    return new Uint16Array(GLASS * GLASS).map((_, n) => {
      const [x, y] = [n % GLASS, Math.floor(n / GLASS)];
      let colour = this.memory[sideways ? x * COLUMNS + GLASS - 1 - y : y * COLUMNS + x];
      if (addressing & BLUE_FIRST) colour = (colour << 11) | (colour & 0x7e0) | (colour >> 11);
      // IPS glass inverts, and the controller has to undo that.
      return awake && on ? (inverted ? colour : ~colour) : 0;
    });
  }
}
