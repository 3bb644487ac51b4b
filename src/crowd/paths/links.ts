/** A link's fields. `FIRST` and `SECOND` are the halves of a shortcut, in order from `ORIGIN`, or -1. */
const WORDS = 5;
const ORIGIN = 0;
const END = 1;
const FIRST = 2;
const SECOND = 3;
const DIAGONALS = 4;
const FIRST_CAPACITY = 1024;

/** The ways between corners, each usable in both directions: a leg in plain sight, or a shortcut over two links. */
export class Links {
  count = 0;
  private words = new Int32Array(WORDS * FIRST_CAPACITY);

  /** `origin` and `end` are cells. */
  addLeg(origin: number, end: number, diagonals: number): number {
    return this.add(origin, end, -1, -1, diagonals);
  }

  /** `first` touches the cell `origin`, and `second` touches the cell `end`. */
  addShortcut(origin: number, end: number, first: number, second: number): number {
    return this.add(origin, end, first, second, this.diagonals(first) + this.diagonals(second));
  }

  /** How many of its steps are diagonal. */
  diagonals(link: number): number {
    return this.words[WORDS * link + DIAGONALS];
  }

  /** Appends the far end of each leg of a link that starts at the last of `cells`. */
  unfold(link: number, cells: number[]): void {
    const { words } = this;
    const at = WORDS * link;
    const forward = words[at + ORIGIN] === cells[cells.length - 1];
    if (words[at + FIRST] < 0) {
      cells.push(words[at + (forward ? END : ORIGIN)]);
      return;
    }
    // Shortcuts nest no deeper than there are rounds of contraction.
    this.unfold(words[at + (forward ? FIRST : SECOND)], cells);
    this.unfold(words[at + (forward ? SECOND : FIRST)], cells);
  }

  private add(origin: number, end: number, first: number, second: number, diagonals: number): number {
    const at = WORDS * this.count;
    if (at === this.words.length) {
      const old = this.words;
      this.words = new Int32Array(2 * at);
      this.words.set(old);
    }
    const { words } = this;
    words[at + ORIGIN] = origin;
    words[at + END] = end;
    words[at + FIRST] = first;
    words[at + SECOND] = second;
    words[at + DIAGONALS] = diagonals;
    return this.count++;
  }
}
