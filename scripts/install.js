/** Installs the packages that are missing or out of date, and compiles the solver. It runs first, so it is plain Node. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import buildKernel from './build-kernel.js';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { dependencies, devDependencies } = readJson('package.json');
const locked = existsSync('package-lock.json') ? readJson('package-lock.json').packages : {};

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  if (!existsSync(`${folder}/package.json`)) return false;
  return !(folder in locked) || readJson(`${folder}/package.json`).version === locked[folder].version;
}

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing packages...');
  // No package needs its install script, and our own `prepare` would build before the caller does.
  const { status } = spawnSync('npm install --no-global --include=dev --ignore-scripts --no-audit --no-fund', {
    shell: true,
    // Standard output is left to the caller, which may be `npm pack --json`.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  process.exitCode = status ?? 1;
}
if (!process.exitCode) await buildKernel();
