/** Undo and redo over states that are never changed in place. */

export const MAX_UNDO = 500;

export interface Step<State> {
  /** What the step did, such as "Move". */
  readonly label: string;
  readonly before: State;
  readonly after: State;
}

export class History<State> {
  /** Both lists end with the step that is nearest to the present. */
  constructor(
    readonly done: Step<State>[] = [],
    readonly undone: Step<State>[] = [],
  ) {}

  get undoLabel(): string | null {
    return this.done.at(-1)?.label ?? null;
  }

  get redoLabel(): string | null {
    return this.undone.at(-1)?.label ?? null;
  }

  /** It drops whatever could be redone. With `extend`, a step of the same label as the last becomes part of it. */
  record(label: string, before: State, after: State, extend = false): void {
    const joined = extend && this.undone.length === 0 && this.undoLabel === label ? this.done.pop() : undefined;
    this.done.push({ label, before: joined?.before ?? before, after });
    if (this.done.length > MAX_UNDO) this.done.shift();
    this.undone.length = 0;
  }

  /** The state to go back to, or null if there is none. */
  undo(): State | null {
    const step = this.done.pop();
    if (step) this.undone.push(step);
    return step?.before ?? null;
  }

  redo(): State | null {
    const step = this.undone.pop();
    if (step) this.done.push(step);
    return step?.after ?? null;
  }
}
