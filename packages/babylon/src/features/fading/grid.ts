import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Piece } from "./piece.js";

const CELL = 8;
/** A piece wider than this many cells is looked at in every frame instead. */
const WIDEST = 16;
/** Cells repeat after this many, so that a key is a small integer anywhere in a large world. */
const PERIOD = 1 << 14;
const EVERYWHERE = -1;

const keyOf = (column: number, row: number): number => (column & (PERIOD - 1)) * PERIOD + (row & (PERIOD - 1));

/** Files pieces by where they stand on the ground, so that those far from the camera cost nothing. */
export class Grid {
  /** What the last search found. Only the first `foundCount` are meant. */
  readonly found: Piece[] = [];
  foundCount = 0;
  private readonly _cells = new Map<number, Piece[]>();
  private _search = 0;

  /** Files a piece where it is now, as far out as it can matter. */
  place(piece: Piece): void {
    const { center, cells } = piece;
    const reach = piece.radius + piece.group.reach;
    const left = Math.floor((center.x - reach) / CELL);
    const right = Math.floor((center.x + reach) / CELL);
    const back = Math.floor((center.z - reach) / CELL);
    const front = Math.floor((center.z + reach) / CELL);
    if (left === cells[0] && right === cells[1] && back === cells[2] && front === cells[3]) return;
    this.remove(piece);
    cells[0] = left;
    cells[1] = right;
    cells[2] = back;
    cells[3] = front;
    this._file(piece, true);
  }

  remove(piece: Piece): void {
    this._file(piece, false);
  }

  /** Finds the pieces that may be near a line. */
  search(from: Vector3, to: Vector3): void {
    const left = Math.floor(Math.min(from.x, to.x) / CELL);
    const back = Math.floor(Math.min(from.z, to.z) / CELL);
    const columns = Math.floor(Math.max(from.x, to.x) / CELL) - left + 1;
    const rows = Math.floor(Math.max(from.z, to.z) / CELL) - back + 1;
    this._search++;
    this.foundCount = 0;
    // For a very long line it is quicker to take everything.
    if (columns * rows > this._cells.size + WIDEST) return this._cells.forEach(this._collect, this);
    this._collect(this._cells.get(EVERYWHERE));
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) this._collect(this._cells.get(keyOf(left + column, back + row)));
    }
  }

  private _collect(pieces: readonly Piece[] | undefined): void {
    for (let index = 0; pieces && index < pieces.length; index++) {
      if (pieces[index].lastSearch !== this._search) this.found[this.foundCount++] = pieces[index];
      pieces[index].lastSearch = this._search;
    }
  }

  private _file(piece: Piece, isAdded: boolean): void {
    const { cells } = piece;
    const columns = cells[1] - cells[0] + 1;
    const rows = cells[3] - cells[2] + 1;
    if (!(columns <= WIDEST)) return this._change(EVERYWHERE, piece, isAdded);
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) this._change(keyOf(cells[0] + column, cells[2] + row), piece, isAdded);
    }
  }

  private _change(key: number, piece: Piece, isAdded: boolean): void {
    const pieces = this._cells.get(key) ?? [];
    if (isAdded) pieces.push(piece);
    else pieces.splice(pieces.indexOf(piece), 1);
    if (pieces.length > 0) this._cells.set(key, pieces);
    else this._cells.delete(key);
  }
}
