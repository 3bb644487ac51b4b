/** What each plugin adds to an app that has Babylon's physics but no plugin: all that the page must fetch to start. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { rolldown } from 'rolldown';

const APP = `
  export { Engine } from '@babylonjs/core/Engines/engine.js';
  export { Scene } from '@babylonjs/core/scene.js';
  export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
  export { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
  import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';`;
const OURS = `export { createPhysicsPlugin } from './src/babylon.js';`;
const HAVOK = `
  export { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
  export { default } from '@babylonjs/havok';`;

/** In bytes, minified and gzipped. */
export async function downloadSizes(): Promise<{ ours: number; havok: number }> {
  const wasm = readFileSync(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
  const bare = await weigh(APP);
  return { ours: (await weigh(APP + OURS)) - bare, havok: (await weigh(APP + HAVOK)) - bare + gzipSync(wasm).length };
}

/** The entry, the chunks that `createPhysicsPlugin` loads, and all that those import. */
async function weigh(code: string): Promise<number> {
  const entry = resolve('weighed.js');
  const bundle = await rolldown({
    input: entry,
    plugins: [
      { name: 'app', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? code : null) },
    ],
  });
  const chunks = (await bundle.generate({ minify: true })).output.filter((file) => file.type === 'chunk');
  await bundle.close();
  const fetched = new Set(
    chunks.filter(({ isEntry, moduleIds }) => isEntry || moduleIds.some((id) => /load-plugin|kernel-binary/.test(id))),
  );
  // A set's loop also visits what is added on the way.
  for (const { imports } of fetched)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) fetched.add(chunk);
  return [...fetched].reduce((sum, chunk) => sum + gzipSync(chunk.code).length, 0);
}
