/** The README and the manual, held against the built library and command. */
import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';

const ROOT = new URL('..', import.meta.url);
const PAGES = readdirSync(new URL('docs', ROOT))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const read = (page: string): string => readFileSync(new URL(page, ROOT), 'utf8').replaceAll('\r\n', '\n');
const node = (args: string[], input = ''): string =>
  stripVTControlCharacters(execFileSync(process.execPath, args, { cwd: ROOT, input, encoding: 'utf8', stdio: 'pipe' }));

function examples(page: string, language: string): string[] {
  return Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code);
}

test('the README lists every page of the manual', () => {
  expect(PAGES.filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

test('each example that imports the library runs, and prints what its comments say', () => {
  const programs = ['README.md', ...PAGES].flatMap((page) => examples(page, '[jt]s').map((code) => ({ page, code })));
  const whole = programs.filter(({ code }) => code.includes("from 'skyroll'"));
  expect(whole.map(({ page }) => page)).toEqual(expect.arrayContaining(['README.md', 'docs/library.md']));
  for (const { page, code } of whole) {
    const promised = Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line);
    expect(node(['--input-type=module'], code).trim().split('\n'), page).toEqual(promised);
  }
});

test('the example of a track file can be lapped', () => {
  const file = test.info().outputPath('ring.json');
  writeFileSync(file, examples('docs/tracks.md', 'json')[0]);
  const report = JSON.parse(node(['dist/lib/skyroll.js', 'drive', file, '--json']));
  expect(report).toMatchObject({ laps: 1, respawns: 0 });
});
