/** What a file of `src` may import and use. `docs/architecture.md` gives the reasons. */
import type { SourceFile, Use } from './source-file.js';

/** A folder imports only from the rows above its own. The package's two entries count as folders. */
const LAYERS = [
  ['core'],
  ['physics'],
  ['models'],
  ['colliders'],
  ['camera', 'cloth'],
  ['vehicles'],
  ['track'],
  ['drive'],
  ['compare'],
  ['runner', 'crowd'],
  ['babylon', 'index'],
  ['cli', 'app'],
];
const FIRST_AFTER_SIMULATION = 'babylon';
const IS_TEST = /\.test\.ts$|\/test-[\w-]+\.ts$/;
const USES_BABYLON = /^src\/(app|babylon|models|physics\/havok)[/.]/;
/** The clock, unseeded random numbers, and whatever an engine may round in its own way. */
const NOT_REPEATABLE =
  /^(\*\*=?|new Date|(Date|performance)\.\w+|Math\.(random|a?(sin|cos|tan)h?|atan2|exp(m1)?|log(1p|2|10)?|pow|cbrt|hypot))$/;

/** Whatever would parse a user's text as markup. */
const PARSES_MARKUP =
  /^(new DOMParser|document\.write(ln)?|.*\.((inner|outer|insertAdjacent|set|parse)HTML\w*|createContextualFragment|srcdoc))$/;
/** The one file that names a download, and makes the name safe. */
const DOWNLOAD = 'src/app/shell/download.ts';

const folderOf = (path: string): string => path.split(/[/.]/)[1];
const layerOf = (folder: string): number => LAYERS.findIndex((row) => row.includes(folder));

function importFault(path: string, name: string): string | false {
  const folder = folderOf(path);
  if (name.startsWith('node:')) return folder !== 'cli' && 'this code also runs in a browser';
  if (name.startsWith('@babylonjs/')) {
    return !USES_BABYLON.test(path) && 'Babylon belongs in app, babylon, models and physics/havok';
  }
  if (!name.startsWith('src/') || folderOf(name) === folder) return false;
  return layerOf(folderOf(name)) >= layerOf(folder) && `${folder} imports only from the folders above it`;
}

/** `listedFormats` are the stored formats of the manual, each of which the compatibility tests hold a sample of. */
export function faultsOf(
  { path, imports, operations, formats }: SourceFile,
  listedFormats: readonly string[],
): string[] {
  if (!path.startsWith('src/')) return [];
  const check = (uses: readonly Use[], faultOf: (name: string) => string | false): string[] =>
    uses.filter(({ name }) => faultOf(name)).map(({ name, line }) => `${path}:${line}: ${name}: ${faultOf(name)}`);

  const outside = check(imports, (name) => /^(bench|e2e|scripts)\//.test(name) && 'src imports no tooling');
  // Tests build their scenes from any folder, and check our maths against the engine's.
  if (IS_TEST.test(path)) return outside;
  const layer = layerOf(folderOf(path));
  if (layer < 0) return [`${path}: its folder has no place in the order of scripts/lint/rules.ts`];
  const isSimulation = layer < layerOf(FIRST_AFTER_SIMULATION);
  return [
    ...outside,
    ...check(imports, (name) => importFault(path, name)),
    ...check(
      operations,
      (name) => isSimulation && NOT_REPEATABLE.test(name) && 'a simulation must repeat; see src/core/math',
    ),
    ...check(operations, (name) => PARSES_MARKUP.test(name) && "a user's text must stay text"),
    ...check(operations, (name) => name === 'set download' && path !== DOWNLOAD && `use ${DOWNLOAD}`),
    ...check(
      formats,
      (name) => name.startsWith('skyroll-') && !listedFormats.includes(name) && 'list it in docs/compatibility.md',
    ),
  ];
}
