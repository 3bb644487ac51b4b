/** The row of tool buttons. Where a phone has no room for them all at a finger's width, it shows them in two turns. */
import { group } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { iconButton } from '../panels/dom.js';

/** Buttons of 44 px that fit beside the list of scenes on a phone of 390 px. */
const PHONE_PLACES = 6;
/** A scene lists its tools with the most used first. This many stay in the first turn. */
const MAIN_SCENE_TOOLS = 2;

export interface Tools {
  readonly pause: Widget;
  readonly time: readonly Widget[];
  readonly scene: readonly Widget[];
  readonly sound: readonly Widget[];
  /** It is not shown on a phone. */
  readonly inspector: Widget;
  readonly help: Widget;
}

export function createToolbar({ pause, time, scene, sound, inspector, help }: Tools): Widget {
  const tools = [pause, ...time, ...scene, ...sound];
  const toolbar = group('toolbar', 'Tools', [...tools, inspector, help]);
  if ([...tools, help].length <= PHONE_PLACES) return toolbar;

  const second = [...time, ...scene.slice(MAIN_SCENE_TOOLS)];
  for (const tool of tools) tool.root.dataset.turn = second.includes(tool) ? 'second' : 'first';
  const more = iconButton('more', 'More tools', () => {
    more.ariaPressed = String(toolbar.root.classList.toggle('turned'));
  });
  more.ariaPressed = 'false';
  more.classList.add('more-tools');
  help.root.before(more);
  return toolbar;
}
