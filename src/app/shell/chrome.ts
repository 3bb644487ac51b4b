/** What every scene has round it: the top bar, the time controls, the reminder of the keys, and the help. */
import { workSection } from '../backup/work-section.js';
import type { Action } from '../input/actions.js';
import { learnLayout } from '../input/bound-keys.js';
import { group, toolButton, valueChip } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { element, required, setText } from '../panels/dom.js';
import { KeyBindings } from '../settings/key-bindings.js';
import { muteAction, muteButton, volumeSlider } from '../sound/sound-controls.js';
import { watchFiles } from './file-drop.js';
import { createHelp } from './help.js';
import type { Help } from './help.js';
import { createHints } from './hints.js';
import type { InspectorSwitch } from './inspector-switch.js';
import { createNavigation } from './navigation.js';
import { QualityChoice } from './quality-choice.js';
import type { AppScene, SceneContext } from './scene.js';
import { SCENES } from './scenes.js';
import { createToolbar } from './toolbar.js';

function shellActions(
  { playback, drafts }: SceneContext,
  scene: AppScene,
  inspector: InspectorSwitch,
  toggleHelp: () => void,
) {
  return {
    pause: {
      id: 'pause',
      label: 'Pause',
      group: 'Time',
      keys: ['KeyP'],
      pad: ['Start'],
      run: () => (playback.paused = !playback.paused),
    },
    step: {
      id: 'singleStep',
      label: 'Single step',
      group: 'Time',
      keys: ['Period'],
      repeats: true,
      run: () => playback.singleStep(scene),
    },
    slow: {
      id: 'slowMotion',
      label: 'Slow motion',
      group: 'Time',
      keys: ['KeyM'],
      run: () => (playback.slow = !playback.slow),
    },
    undoDiscard: {
      id: 'undoDiscard',
      label: 'Bring back discarded work',
      group: 'Panels',
      keys: ['Ctrl+KeyZ'],
      run: () => void drafts.undo(),
    },
    inspect: {
      id: 'inspector',
      label: 'Babylon Inspector',
      group: 'Panels',
      keys: ['KeyI'],
      run: () => void inspector.toggle(),
    },
    help: {
      id: 'help',
      label: 'Help',
      group: 'Panels',
      keys: ['KeyH', 'Slash'],
      hint: 'All controls',
      run: toggleHelp,
    },
  } satisfies Record<string, Action>;
}

/** Lays the shell's and the scene's DOM over the view and binds their actions. Returns what refreshes it all. */
export function mountChrome(name: string, context: SceneContext, scene: AppScene, inspector: InspectorSwitch) {
  const { playback, controls, speaker } = context;
  const own = shellActions(context, scene, inspector, () => help.toggle());
  const quality = new QualityChoice(context);
  const nextQuality: Action = {
    id: 'quality',
    label: 'Graphics quality',
    group: 'View',
    keys: ['KeyG'],
    run: () => quality.next(),
  };
  const qualityChip = valueChip(nextQuality, 'Graphics', () => quality.label);
  const mute = muteAction(context);
  const actions = [...scene.actions, ...Object.values<Action>(own), nextQuality, mute];
  controls.bind(actions);
  const bindings = new KeyBindings(name, actions, context.settings);
  void learnLayout();
  const choices = group('help-settings', 'Settings', [qualityChip, muteButton(mute, speaker), volumeSlider(speaker)]);
  const work = workSection(context, () => help.close());
  let wasPaused = false;
  const help: Help = createHelp(SCENES[name].about, bindings, [choices.root, work.root], (open) => {
    if (open) wasPaused = playback.paused;
    playback.paused = open || wasPaused;
    controls.restrictTo(open ? [own.help, nextQuality, mute] : null);
    context.redraw();
    work.refresh();
  });
  const hints = createHints(actions);

  const tools = createToolbar({
    pause: toolButton(own.pause, 'pause', () => playback.paused),
    time: [toolButton(own.step, 'step'), toolButton(own.slow, 'slow', () => playback.slow)],
    scene: scene.tools ?? [],
    sound: speaker.inUse ? [muteButton(mute, speaker)] : [],
    inspector: toolButton(own.inspect, 'inspect', () => inspector.open),
    help: toolButton(own.help, 'help'),
  });
  const timeBadge = element('p', { class: 'time-badge', role: 'status' });
  const roots = (widget?: Widget): HTMLElement[] => (widget ? [widget.root] : []);
  const navigation = createNavigation(name, context.address);
  const bar = element('header', { class: 'top-bar' }, navigation, ...roots(scene.header), tools.root);
  required('overlay').prepend(bar, ...roots(scene.overlay), hints.root, controls.touch.root, help.root);
  context.notices.root.prepend(timeBadge);
  watchFiles((files) => context.notices.turnTo(files));

  return (): void => {
    for (const widget of [tools, choices, help, hints, controls.touch, scene.header, scene.overlay]) widget?.refresh();
    setText(timeBadge, playback.paused ? 'Paused' : playback.slow ? 'Slow motion' : '');
  };
}
