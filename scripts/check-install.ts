/**
 * Installs Skyroll into empty projects, from its tarball and from its git repository, and uses each as a stranger
 * would. The git install takes the last commit, not the working tree.
 */
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const MAX_TARBALL_BYTES = 15_000_000;
const START_TIMEOUT_MS = 60_000;

/** The Inspector, the engines that the benchmarks compare with, and the tools that build and test. */
const UNWANTED = /inspector|rapier|jolt|crashcat|l1-path-finder|pathfinding|vite|rolldown|playwright|typescript/;
const SHIPPED = /^(package\.json|(README|CHANGELOG)\.md|LICENSE|dist\/(lib|types|page)\/.+|docs\/.+|examples\/.+)$/;
const FOR_TESTS = /(^|\/)test-|\.(test|spec)\.|fixtures|\.map$/;

const LIBRARY_PROGRAM = `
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

// Its declaration compiles only if the type of a saved board has a public name.
export const keep = (world: World) => createHoverBoard(world).save();

// @ts-expect-error The types are real, not any.
export const misuse = () => createWorld({ solver: 'none' });
`;

const BABYLON_PROGRAM = `
import { readFileSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import HavokPhysics from '@babylonjs/havok';
import { createColliders, createHoverBoard } from 'skyroll/babylon';
import type { SceneBoard } from 'skyroll/babylon';

Logger.LogLevels = Logger.ErrorLogLevel;
const wasm = readFileSync(new URL(import.meta.resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm')));
const scene = new Scene(new NullEngine());
scene.enablePhysics(null, new HavokPlugin(false, await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer })));
const floor = CreateBox('Floor', { width: 100, height: 2, depth: 100 }, scene);
CreateBox('UBX_Floor', { width: 100, height: 2, depth: 100 }, scene).parent = floor;
createColliders(floor, { motion: PhysicsMotionType.STATIC });
const board: SceneBoard = createHoverBoard(scene, { position: new Vector3(0, 2.5, 0), keyboard: false });
for (let frame = 0; frame < 120; frame++) scene.render();
console.log(board.node.position.y.toFixed(1));
scene.getEngine().dispose();

// @ts-expect-error The types are real, not any.
export const misuse = () => createHoverBoard(scene, { position: [0, 0, 0] });
`;

function run(command: string, cwd: string): string {
  return execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function checkDependencies(project: string): void {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8')) as { packages: object };
  const names = Object.keys(packages).map((path) => path.replace(/.*node_modules\//, ''));
  assert.deepEqual(
    names.filter((name) => UNWANTED.test(name)),
    [],
  );
  // Each once: the board must meet the same Babylon as its user's scene.
  const babylon = names.filter((name) => name.startsWith('@babylonjs/')).toSorted();
  assert.deepEqual(babylon, ['@babylonjs/core', '@babylonjs/havok', '@babylonjs/loaders']);
}

function checkContents(project: string): void {
  const root = join(project, 'node_modules/skyroll');
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => !path.startsWith('node_modules/') && statSync(join(root, path)).isFile());
  assert.deepEqual(
    files.filter((path) => !SHIPPED.test(path) || FOR_TESTS.test(path)),
    [],
  );
  for (const page of files.filter((path) => /^(README|docs\/.+)\.md$/.test(path))) {
    for (const [, target] of readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert(existsSync(join(root, dirname(page), target)), `${page} links to ${target}, which is not in the package`);
    }
  }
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
    assert.equal((await fetch(new URL('package.json', address))).status, 404);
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

/** A subcommand that runs on threads, and one that loads a model reader: both find files only when they run. */
function checkLateLoads(project: string): void {
  const rolled = run('npx --no skyroll roll --seeds 1..2 --beats 8 --pilot neural --json', project);
  assert.equal((JSON.parse(rolled) as { runs: unknown[] }).runs.length, 2);
  const model = resolve('e2e/compatibility/samples/glb-notes-1.glb');
  const report = run(`npx --no skyroll colliders "${model}" --json`, project);
  assert.equal((JSON.parse(report) as { colliders: unknown[] }).colliders.length, 1);
}

function checkPrograms(project: string): void {
  writeFileSync(join(project, 'library.ts'), LIBRARY_PROGRAM);
  writeFileSync(join(project, 'scene.ts'), BABYLON_PROGRAM);
  const tsc = (flags: string): unknown =>
    execSync(`"${resolve('node_modules/.bin/tsc')}" --strict --target es2022 ${flags}`, {
      cwd: project,
      stdio: 'inherit',
    });
  for (const modules of ['--module esnext --moduleResolution bundler', '--module node16']) {
    // The main entry needs no other types. The second program reads a file, so it borrows Node's.
    tsc(`${modules} --declaration library.ts`);
    tsc(`${modules} --typeRoots "${resolve('node_modules/@types')}" --types node scene.ts`);
  }
  assert.equal(run('node library.js', project), '1.00\n1.00\n');
  assert.equal(run('node scene.js', project), '2.0\n');
}

async function checkInstall(project: string, source: string): Promise<void> {
  console.log(`Installing ${source}`);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(`npm install --no-audit --no-fund "${source}"`, project);
  checkDependencies(project);
  checkContents(project);
  await checkServer(project);
  checkDrive(project);
  checkLateLoads(project);
  checkPrograms(project);
  console.log('  It serves the page, laps on both solvers, and both entries import with their types.');
}

const folder = mkdtempSync(join(tmpdir(), 'skyroll-install-'));
try {
  run(`npm pack --loglevel warn --pack-destination "${folder}"`, '.');
  const tarball = join(folder, readdirSync(folder)[0]);
  const { size } = statSync(tarball);
  console.log(`The tarball is ${(size / 1e6).toFixed(1)} MB.`);
  assert(size < MAX_TARBALL_BYTES, 'the tarball is too large');
  await checkInstall(join(folder, 'from tarball'), tarball);
  await checkInstall(join(folder, 'from-git'), `git+${pathToFileURL('.').href}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
