/** The page's entry. It is kept tiny, so that the loading cover and `window.skyroll` exist before Babylon arrives. */
import { exposeConsoleApi } from './shell/console-api.js';
import { hideCover, showFailure } from './shell/cover.js';
import { Playback } from './shell/playback.js';
import type { Shell } from './shell/shell.js';

const NO_WEBGL =
  'Skyroll draws with WebGL, which this browser lacks or has switched off. ' +
  'Turn on hardware acceleration in its settings, or try another browser.';

function hasWebGl(): boolean {
  const probe = document.createElement('canvas');
  const context = probe.getContext('webgl2') ?? probe.getContext('webgl');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

async function start(playback: Playback): Promise<Shell> {
  if (!hasWebGl()) throw new Error(NO_WEBGL);
  const { startShell } = await import('./shell/shell.js');
  return startShell(playback);
}

const playback = new Playback();
const starting = start(playback);
exposeConsoleApi(starting, playback);
starting.then(hideCover, showFailure);
