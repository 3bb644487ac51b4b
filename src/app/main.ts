/** The page's entry. It is kept tiny, so that the loading cover and `window.skyroll` exist before Babylon arrives. */
import { exposeConsoleApi } from './shell/console-api.js';
import { hideCover, showFailure } from './shell/cover.js';
import { Playback } from './shell/playback.js';

const playback = new Playback();
const starting = import('./shell/shell.js').then(({ startShell }) => startShell(playback));
exposeConsoleApi(starting, playback);
starting.then(hideCover, showFailure);
