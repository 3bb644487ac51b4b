/** The README and the manual, held against the built library and command. */
import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { readSettings } from '../src/app/settings/settings-file.js';
import { readCrowdMap } from '../src/crowd/map-file.js';
import { readLevelFile } from '../src/runner/levels/level-file.js';
import { readTrackFile } from '../src/track/track-file.js';
import { exportsOf } from './compatibility/declarations.js';
import { anchors, examples, MANUAL, PAGES, programs, read, relativeLinks, ROOT } from './manual-pages.js';

const READERS: Record<string, (text: string, fileName: string) => unknown> = {
  'skyroll-crowd-map': readCrowdMap,
  'skyroll-level': readLevelFile,
  'skyroll-settings': readSettings,
  'skyroll-track': readTrackFile,
};

function node(args: string[], input = ''): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, input, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stripVTControlCharacters(stdout);
}

/** Into the test's own folder, which is inside the package, so that `skyroll` names the build. */
function write(path: string, text: string): string {
  const file = test.info().outputPath(path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

test('the README lists every page of the manual', () => {
  expect(MANUAL.filter((page) => !relativeLinks('README.md').includes(page))).toEqual([]);
});

test('every link leads to a file, and to a heading if it names one', () => {
  const links = PAGES.flatMap((page) => relativeLinks(page).map((link) => ({ page, link })));
  const broken = links.filter(({ page, link }) => {
    const [file, anchor] = link.split('#');
    const target = file ? posix.join(posix.dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchors(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(MANUAL.length);
  expect(broken).toEqual([]);
});

test('every source file and folder that a page names is there', () => {
  const tree = ['src', 'bench', 'e2e', 'scripts', 'assets', 'examples'].flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true, encoding: 'utf8' }).map(
      (path) => `/${top}/${path.replaceAll('\\', '/')}`,
    ),
  );
  // A page may give only the end of a path, as in `narrow/manifold.ts`.
  const named = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/`([a-z][a-z\d./-]*\.ts|(?:src|assets)\/[a-z\d./-]*?)\/?`/g), ([, path]) => ({
      page,
      path,
    })),
  );
  expect(named.length).toBeGreaterThan(MANUAL.length);
  expect(
    named.filter(({ path }) => !existsSync(join(ROOT, path)) && !tree.some((file) => file.endsWith(`/${path}`))),
  ).toEqual([]);
});

test('every example compiles against the built types', () => {
  const files = PAGES.flatMap(programs).map(({ page, language, path, code }, index) =>
    write(path ?? `${basename(page, '.md')}-${index}.${language}`, code),
  );
  const consoleApi = JSON.stringify(join(ROOT, 'src/app/shell/console-api.js'));
  files.push(write('console.d.ts', `declare const skyroll: import(${consoleApi}).ConsoleApi;`));
  const project = {
    extends: join(ROOT, 'tsconfig.json'),
    // With `rootDirs`, an example that has a path imports its neighbours in the repository.
    compilerOptions: { checkJs: true, moduleDetection: 'force', noUnusedLocals: false, rootDirs: ['.', ROOT] },
    include: [join(ROOT, 'src/**/*.d.ts')],
    exclude: [join(ROOT, 'src/physics/custom/kernel')],
    files,
  };
  node(['node_modules/typescript/bin/tsc', '--project', write('tsconfig.json', JSON.stringify(project))]);
});

test('each example that imports the library runs, and prints what its comments say', () => {
  const runnable = PAGES.flatMap(programs).filter(
    ({ language, code }) => language === 'js' && code.includes("from 'skyroll'"),
  );
  expect(runnable.map(({ page }) => page)).toEqual(expect.arrayContaining(['README.md', 'docs/library.md']));
  for (const { page, code } of runnable) {
    const promised = Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => `${line}\n`);
    expect(node(['--input-type=module'], code), page).toBe(promised.join(''));
  }
});

test('every example of JSON parses, and each stored file is taken by its reader', () => {
  const stored = PAGES.flatMap((page) => examples(page, 'json'))
    .map(({ page, code }) => ({ page, code, format: JSON.parse(code).format }))
    .filter(({ format }) => format !== undefined);
  expect(new Set(stored.map(({ format }) => format))).toEqual(new Set(Object.keys(READERS)));
  for (const { page, code, format } of stored) READERS[format](code, page);
});

test('the example of a track file can be lapped, and that of a level finished', () => {
  const play = (command: string, page: string) => {
    const file = write(`${command}.json`, examples(page, 'json')[0].code);
    return JSON.parse(node(['dist/lib/skyroll.js', command, file, '--json']));
  };
  expect(play('drive', 'docs/tracks.md')).toMatchObject({ laps: 1, respawns: 0 });
  expect(play('roll', 'docs/runner.md')).toMatchObject({ finished: 1 });
});

test('the manual names every export', () => {
  const names = ['index', 'babylon']
    .flatMap((entry) => exportsOf(new URL(`../dist/types/${entry}.d.ts`, import.meta.url)))
    .map(({ name }) => name);
  const manual = MANUAL.map(read).join('\n');
  expect(names).toContain('createWorld');
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
