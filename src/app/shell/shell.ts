/** Starts the scene that the address names, and runs it. */
import { createDrafts } from '../drafts/page-drafts.js';
import { Controls } from '../input/controls.js';
import { required } from '../panels/dom.js';
import { createStage } from '../render/stage.js';
import { keepReplacedSettings } from '../settings/replaced-settings.js';
import { Settings, SETTINGS_KEY } from '../settings/settings.js';
import { Speaker } from '../sound/speaker.js';
import { Address } from './address.js';
import { watchStorage } from './browser-store.js';
import { takeCensus } from './census.js';
import type { Census } from './census.js';
import { mountChrome } from './chrome.js';
import { showFailure } from './cover.js';
import { FrameLoop } from './frame-loop.js';
import { loadHavok } from './havok-loader.js';
import { InspectorSwitch } from './inspector-switch.js';
import { Notices } from './notices.js';
import type { Progress } from './notices.js';
import type { Playback } from './playback.js';
import type { SceneContext } from './scene.js';
import { DEFAULT_SCENE, SCENES } from './scenes.js';

const CONTEXT_LOST = 'The browser has reset its graphics. If the picture does not come back, reload the page.';

export interface Shell {
  /** Resolves once Havok has loaded or failed, and the scene has been drawn in full. */
  readonly settled: Promise<void>;
  /** Brings the panels up to date. */
  refresh(): void;
  advance(seconds: number): void;
  state(): Record<string, unknown>;
  census(): Census;
}

function createContext(playback: Playback, loop: FrameLoop): SceneContext {
  const canvas = required('view');
  if (!(canvas instanceof HTMLCanvasElement)) throw new Error('The page has no canvas.');
  const stage = createStage(canvas);
  // Babylon makes the canvas the first stop for Tab, but the game's keys need no focus.
  canvas.removeAttribute('tabindex');
  new ResizeObserver(() => {
    stage.resize();
    loop.wake();
  }).observe(canvas);

  const notices = new Notices();
  required('overlay').append(notices.root);
  let restoring: Progress | undefined;
  stage.engine.onContextLostObservable.add(() => (restoring ??= notices.progress(CONTEXT_LOST)));
  stage.engine.onContextRestoredObservable.add(() => {
    restoring?.close();
    restoring = undefined;
    loop.wake();
  });
  const address = new Address(
    location.search,
    (text) => notices.warn(text),
    (search) => history.replaceState(null, '', search + location.hash),
  );
  const redraw = (): void => loop.wake();
  const controls = new Controls(required('stage'), {
    afterCommand: redraw,
    unknownGamepad: (name) =>
      notices.warn(`The browser does not know the layout of “${name}”, so it is not read. Try its XInput mode.`),
  });
  const settings = new Settings((text) => notices.warn(text));
  watchStorage(SETTINGS_KEY, () => {
    settings.reload();
    redraw();
  });
  const speaker = new Speaker(settings);
  const drafts = createDrafts(notices, redraw);
  keepReplacedSettings(drafts, settings);
  const havok = loadHavok(notices);
  return { stage, address, notices, drafts, controls, playback, settings, speaker, havok, redraw };
}

export async function startShell(playback: Playback): Promise<Shell> {
  const loop = new FrameLoop();
  const context = createContext(playback, loop);
  const { stage, controls } = context;
  let havok: Awaited<SceneContext['havok']> = null;
  void context.havok.then((loaded) => (havok = loaded));

  const name = context.address.choice('scene', Object.keys(SCENES), DEFAULT_SCENE);
  document.title = `${SCENES[name].title} · Skyroll`;
  const scene = await (await SCENES[name].load()).createScene(context);
  const inspector = new InspectorSwitch(stage.scene, required('frame'), context.notices);
  const refresh = mountChrome(name, context, scene, inspector);

  function show(frameSeconds?: number): void {
    refresh();
    stage.render(frameSeconds);
    loop.rest();
    // Whatever still waits for a shader or a texture is missing from this picture.
    if (playback.paused && !stage.lost && !stage.scene.isReady()) loop.wake();
  }

  loop.start({
    busy() {
      controls.poll();
      return !playback.paused || inspector.open;
    },
    draw(seconds, steady) {
      playback.frame(scene, seconds);
      show(steady && !playback.paused ? seconds : undefined);
    },
    fail(error) {
      showFailure(error);
      reportError(error);
    },
  });
  playback.frame(scene, 0);
  refresh();

  return {
    settled: Promise.all([context.havok, scene.settled, stage.scene.whenReadyAsync()]).then(() => {
      playback.frame(scene, 0);
      show();
    }),
    refresh,
    advance(seconds) {
      controls.poll();
      playback.advance(scene, seconds);
      show();
    },
    state: () => ({
      scene: name,
      paused: playback.paused,
      slowMotion: playback.slow,
      quality: stage.quality,
      settings: structuredClone(context.settings.values),
      ...scene.state(),
    }),
    census: () => takeCensus(stage, havok),
  };
}
