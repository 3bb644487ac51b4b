/**
 * Installs Skyroll into empty projects, from its tarball and from its git repository, and uses each as a stranger
 * would. The git install takes the last commit, not the working tree.
 */
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const MAX_TARBALL_BYTES = 15_000_000;
const START_TIMEOUT_MS = 60_000;

const PROGRAM = `
import { createHoverBoard, createWorld } from 'skyroll';
import type { World } from 'skyroll';

for (const solver of ['custom', 'havok'] as const) {
  const world: World = await createWorld({ solver });
  world.addBody({ shape: { type: 'box', halfExtents: [50, 1, 50] }, motion: 'static', position: [0, -1, 0] });
  const board = createHoverBoard(world, { position: [0, 1.5, 0], rideHeight: 1 });
  for (let step = 0; step < 120; step++) {
    board.update({ throttle: 0, steer: 0 }, 1 / 120);
    world.step(1 / 120);
  }
  console.log(board.body.position[1].toFixed(2));
  world.dispose();
}

// @ts-expect-error The types are real, not any.
export const misuse = () => createWorld({ solver: 'none' });
`;

function run(command: string, cwd: string): string {
  return execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function checkDependencies(project: string): void {
  assert.deepEqual(readdirSync(join(project, 'node_modules/@babylonjs')).toSorted(), ['core', 'havok']);
  assert(!existsSync(join(project, 'node_modules/vite')), 'a development tool was installed');
}

async function checkServer(project: string): Promise<void> {
  const server = spawn(process.execPath, ['node_modules/skyroll/dist/lib/skyroll.js', '--port', '0'], {
    cwd: project,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const greeting = String(await once(server.stdout, 'data', { signal: AbortSignal.timeout(START_TIMEOUT_MS) }));
    const address = /http\S+/.exec(greeting)?.[0] ?? assert.fail(`no address in: ${greeting}`);
    const page = await (await fetch(address)).text();
    const script = /<script[^>]* src="(.+?)"/.exec(page)?.[1] ?? assert.fail('the page has no script');
    assert.equal((await fetch(new URL(script, address), { method: 'HEAD' })).status, 200);
  } finally {
    server.kill();
  }
}

function checkDrive(project: string): void {
  for (const solver of ['custom', 'havok']) {
    const report = run(`npx --no skyroll drive loop --solver ${solver} --json`, project);
    assert.equal((JSON.parse(report) as { laps: number }).laps, 1);
  }
}

function checkLibrary(project: string): void {
  writeFileSync(join(project, 'program.ts'), PROGRAM);
  const tsc = resolve('node_modules/.bin/tsc');
  execSync(`"${tsc}" --strict --module nodenext --target es2022 program.ts`, { cwd: project, stdio: 'inherit' });
  assert.equal(run('node program.js', project), '1.00\n1.00\n');
}

async function checkInstall(project: string, source: string): Promise<void> {
  console.log(`Installing ${source}`);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(`npm install --no-audit --no-fund "${source}"`, project);
  checkDependencies(project);
  await checkServer(project);
  checkDrive(project);
  checkLibrary(project);
  console.log('  It serves the page, laps on both solvers, and imports with its types.');
}

const folder = mkdtempSync(join(tmpdir(), 'skyroll-install-'));
try {
  run(`npm pack --loglevel warn --pack-destination "${folder}"`, '.');
  const tarball = join(folder, readdirSync(folder)[0]);
  const { size } = statSync(tarball);
  console.log(`The tarball is ${(size / 1e6).toFixed(1)} MB.`);
  assert(size < MAX_TARBALL_BYTES, 'the tarball is too large');
  await checkInstall(join(folder, 'from-tarball'), tarball);
  await checkInstall(join(folder, 'from-git'), `git+${pathToFileURL('.').href}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
