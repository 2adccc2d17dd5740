// Packs rows of numbers into text, exactly. Most of a frame's numbers are those of the frame before, or differ only in
// their last digits, so each is stored as the bits in which it differs from its place in the row before.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** A number's 64 bits, as base-64 digits. */
const WIDTH = 11;
/** A tag below this says which digits follow: up to 3 that are skipped, and where they end. */
const FIRST_RUN = 4 * WIDTH;
/** A tag from `FIRST_RUN` up counts numbers that have not changed. */
const LONGEST_RUN = DIGITS.length - FIRST_RUN;

const bits = /* @__PURE__ */ new DataView(new ArrayBuffer(8));

function digitsOf(value: number): number[] {
  bits.setFloat64(0, value);
  const [high, low] = [bits.getUint32(0), bits.getUint32(4)];
  const middle = ((high & 3) << 4) | (low >>> 28);
  return [
    high >>> 26,
    high >>> 20,
    high >>> 14,
    high >>> 8,
    high >>> 2,
    middle,
    low >>> 22,
    low >>> 16,
    low >>> 10,
    low >>> 4,
    low << 2,
  ].map((digit) => digit & 63);
}

function numberOf(digits: readonly number[]): number {
  const join = (from: number, to: number): number => digits.slice(from, to).reduce((sum, digit) => sum * 64 + digit, 0);
  bits.setUint32(0, join(0, 5) * 4 + (digits[5] >> 4));
  bits.setUint32(4, (digits[5] & 15) * 2 ** 28 + join(6, 10) * 16 + (digits[10] >> 2));
  return bits.getFloat64(0);
}

/** One kind of row, such as the poses. It is packed, or unpacked, frame after frame. */
export class Column {
  /** Never shortened, so that a number that is absent for a while still has one to go by. */
  private readonly last: number[] = [];

  pack(row: readonly number[]): string {
    let text = "";
    let run = 0;
    row.forEach((value, index) => {
      const before = this.last[index] ?? 0;
      const isSame = Object.is(value, before);
      this.last[index] = value;
      if (isSame) run++;
      if (run > 0 && (!isSame || run === LONGEST_RUN || index === row.length - 1)) {
        text += DIGITS[FIRST_RUN + run - 1];
        run = 0;
      }
      if (isSame) return;
      const [digits, old] = [digitsOf(value), digitsOf(before)];
      let [start, end] = [0, WIDTH];
      while (start < 3 && digits[start] === old[start]) start++;
      // What follows the last digit is 0, as in a whole or a 32-bit number.
      while (end > Math.max(start, 1) && digits[end - 1] === 0) end--;
      text +=
        DIGITS[start * WIDTH + end - 1] +
        digits
          .slice(start, end)
          .map((digit) => DIGITS[digit])
          .join("");
    });
    return text;
  }

  /** A number that the text does not give whole comes out as NaN. */
  unpack(text: string): number[] {
    const row: number[] = [];
    for (let at = 0; at < text.length;) {
      const tag = DIGITS.indexOf(text[at++]);
      for (let run = tag - FIRST_RUN; run >= 0; run--) row.push(this.last[row.length] ?? 0);
      if (tag >= FIRST_RUN) continue;
      const [start, end] = [Math.floor(tag / WIDTH), (tag % WIDTH) + 1];
      const digits = digitsOf(this.last[row.length] ?? 0).fill(0, start);
      for (let place = start; place < end; place++) digits[place] = DIGITS.indexOf(text[at++]);
      const value = tag < 0 || digits.includes(-1) ? NaN : numberOf(digits);
      row.push((this.last[row.length] = value));
    }
    return row;
  }
}
