/** In characters. A refused value is quoted up to this length, so that the valid ones stay in sight. */
const MAX_QUOTED = 40;

/** The page's state in its address: `?scene=drive&track=loop&solver=havok`. */
export class Address {
  private readonly parameters: URLSearchParams;
  private readonly warn: (text: string) => void;
  private readonly write: (search: string) => void;

  constructor(search: string, warn: (text: string) => void, write: (search: string) => void) {
    this.parameters = new URLSearchParams(search);
    this.warn = warn;
    this.write = write;
  }

  get(name: string): string | null {
    return this.parameters.get(name);
  }

  /** The parameter, in any letter case. An unknown value gives `fallback`, and a notice that lists the valid ones. */
  choice<T extends string>(name: string, valid: readonly T[], fallback: T): T {
    const given = this.get(name)?.trim();
    if (!given) return fallback;
    const found = valid.find((value) => value.toLowerCase() === given.toLowerCase());
    if (found !== undefined) return found;
    const quoted = given.length > MAX_QUOTED ? `${given.slice(0, MAX_QUOTED)}…` : given;
    this.warn(`Unknown ${name} “${quoted}”, so using ${fallback}. Valid: ${valid.join(', ')}.`);
    this.set(name, fallback);
    return fallback;
  }

  /** `null` takes the parameter out. */
  set(name: string, value: string | null): void {
    if (this.get(name) === value) return;
    if (value === null) this.parameters.delete(name);
    else this.parameters.set(name, value);
    this.rewrite();
  }

  /** Writes every parameter, as after Back has put an earlier address in their place. */
  rewrite(): void {
    this.write(`?${this.parameters.toString()}`);
  }
}
