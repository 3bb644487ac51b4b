/** The README and the pages of the manual, read as text, examples, headings and links. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
export const PAGES = ['README.md', ...MANUAL];

export interface Example {
  readonly page: string;
  readonly language: string;
  /** From `title="PATH"` after the language: where in the repository the file would be. */
  readonly path?: string;
  readonly code: string;
}

const FENCE = /^```(\w*)(?: title="(.*?)")?\n(.*?)^```/gms;

export const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

export function examples(page: string, ...languages: string[]): Example[] {
  const all = Array.from(read(page).matchAll(FENCE), ([, language, path, code]) => ({ page, language, path, code }));
  return all.filter(({ language }) => languages.includes(language));
}

/** An example that imports nothing goes on from the one before it on its page. */
export function programs(page: string): Example[] {
  const whole: Example[] = [];
  for (const example of examples(page, 'js', 'ts')) {
    const start = /^import /m.test(example.code) ? undefined : whole.pop();
    whole.push(start ? { ...start, code: start.code + example.code } : example);
  }
  return whole;
}

/** As GitHub makes them: a heading without its punctuation, and with a number if it has come before. */
export function anchors(page: string): string[] {
  const slugs = Array.from(
    read(page)
      .replaceAll(FENCE, '')
      .matchAll(/^#+ (.*)/gm),
    ([, heading]) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** Of links and pictures. */
export function relativeLinks(page: string): string[] {
  const prose = read(page).replaceAll(FENCE, '');
  return Array.from(prose.matchAll(/\]\((?!\w+:)([^)\s]+)\)/g), ([, target]) => target);
}
