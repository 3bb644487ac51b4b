import type { Prefix } from '../collider.js';

/** In order of priority. */
const PREFIXES: readonly Prefix[] = ['UCX', 'MCDCX', 'UBX', 'USP', 'UCP'];

export const PREFIX_FOR_KIND = { hull: 'UCX', box: 'UBX', sphere: 'USP', capsule: 'UCP', cylinder: 'UCX' } as const;

/**
 * In upper case a prefix counts unless it is letters of a longer word: after a capital, or, as words such as USPS start
 * with USP, before one. In any other case no letter or digit may touch it.
 */
const PATTERNS = PREFIXES.map((prefix) => {
  const upperCase = `(?<!\\p{Lu})${prefix}${prefix === 'USP' ? '(?!\\p{Lu}(?!\\p{Ll}))' : ''}`;
  const anyCase = prefix.replace(/./g, (letter) => `[${letter}${letter.toLowerCase()}]`);
  return { prefix, pattern: new RegExp(`${upperCase}|(?<![\\p{L}\\p{N}])${anyCase}(?![\\p{L}\\p{N}])`, 'u') };
});

/** What Unreal makes of a name: it looks for the capitals anywhere. */
export function unrealPrefix(name: string): Prefix | undefined {
  return PREFIXES.find((prefix) => name.includes(prefix));
}

export interface CollisionName {
  readonly prefix: Prefix;
  /** Other prefixes in the name, which lost to that one. */
  readonly overruled: readonly Prefix[];
  /** What the rest of the name may be, likeliest first. */
  readonly remainders: readonly string[];
}

/** What a node's name asks for, or `null` for a render mesh. */
export function readPrefix(name: string): CollisionName | null {
  const found = PATTERNS.filter(({ pattern }) => pattern.test(name));
  if (found.length === 0) return null;
  const [before, after] = cut(name, found[0].pattern);
  const bare = found.reduce((rest, { pattern }) => join(cut(rest, pattern)), name);
  return {
    prefix: found[0].prefix,
    overruled: found.slice(1).map(({ prefix }) => prefix),
    remainders: [...new Set([join([before, after]), bare, join(['', after]), join([before, ''])])].filter(Boolean),
  };
}

/** The name as a render mesh could have it. */
export function withoutPrefixes(name: string): string {
  const found = PATTERNS.find(({ pattern }) => pattern.test(name));
  return found ? withoutPrefixes(join(cut(name, found.pattern))) : name;
}

function cut(name: string, pattern: RegExp): [before: string, after: string] {
  const match = pattern.exec(name);
  return match ? [name.slice(0, match.index), name.slice(match.index + match[0].length)] : [name, ''];
}

/** Closes the gap that a prefix left, taking one separator with it. */
function join([before, after]: readonly [string, string]): string {
  if (before === '') return after.replace(/^[-_ .]/, '');
  if (/^[-_ ]/.test(after)) return /[-_ :|]$/.test(before) ? before + after.slice(1) : before + after;
  return after === '' || after.startsWith('.') ? before.replace(/[-_ .]$/, '') + after : before + after;
}
