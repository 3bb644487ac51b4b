/** What lies over the view: the choice of scene, the transport, and the solvers' names. */
import { BUILT_IN_SCENES } from '../../compare/scene/built-in/built-in-scenes.js';
import { SOLVER_LABELS } from '../../compare/scene/wording.js';
import { SOLVERS } from '../../physics/world.js';
import { chooseModelFile } from '../colliders/model-files.js';
import { actionChip, describe, group, toggleChip, toolButton } from '../panels/action-buttons.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { fixed } from '../panels/fields.js';
import { Scrubber } from '../panels/scrubber.js';
import type { Commands } from './compare-actions.js';
import type { CompareHost } from './compare-host.js';
import type { CompareSession } from './compare-session.js';

export function sceneChoice(host: CompareHost, commands: Commands): Widget {
  const own = element('option');
  const options = BUILT_IN_SCENES.map(({ title }) => element('option', {}, title));
  const list = element('select', { class: 'chip', 'aria-label': 'Scene to compare' }, ...options);
  list.addEventListener('change', () => void host.open(BUILT_IN_SCENES.at(list.selectedIndex) ?? host.files!));
  let shown: readonly unknown[] = [];
  const refresh = (): void => {
    const origin = host.shown?.subject.origin;
    // Only on a change: writing the value each frame would undo a choice being made in the open list.
    if (host.loading) shown = [];
    if (host.loading || (origin === shown[0] && host.files === shown[1])) return;
    shown = [origin, host.files];
    if (host.files) list.append(Object.assign(own, { text: chooseModelFile(host.files).name }));
    list.selectedIndex = [...BUILT_IN_SCENES, host.files].indexOf(origin ?? BUILT_IN_SCENES[0]);
  };
  const open = button('chip', ['Open…'], () => commands.open.run?.());
  describe(open, commands.open);
  return group('lab-header compare-header', 'Choice of scene', [{ root: list, refresh }, fixed(open)]);
}

function scrubber(session: CompareSession): Widget {
  const [time, tick] = [new Scrubber((step) => session.seek(step)), element('i')];
  return {
    root: element('div', { class: 'scrubber' }, element('div', {}, time.slider, tick), time.clock),
    refresh() {
      if (!session.timeline) return;
      const { position, run, log } = session.timeline;
      time.show(position, session.length, `${(Math.min(position, log.end) / run.rate).toFixed(2)} s`);
      tick.hidden = !run.divergence;
      setAttribute(tick, 'style', `--at: ${(((run.divergence?.time ?? 0) * run.rate) / session.length).toFixed(3)}`);
    },
  };
}

export function transport(session: CompareSession, commands: Commands): Widget {
  return group('transport glass', 'Replay', [
    toolButton(commands.restart, 'reset'),
    scrubber(session),
    group('modes', 'Modes', [
      actionChip(commands.divergence, 'Divergence'),
      toggleChip(commands.split, 'Side by side', () => session.view.layout.split),
      toggleChip(commands.ride, 'Ride', () => session.ride !== undefined),
    ]),
  ]);
}

/** Over the halves of a split view, or together as the key to an overlaid one. A click swaps which is solid. */
export function solverNames({ view }: CompareSession, commands: Commands): Widget {
  const names = SOLVERS.map((solver, side): Widget => {
    const look = element('span');
    const root = button('chip', [SOLVER_LABELS[solver], look], () => commands.swap.run?.());
    root.dataset.solver = solver;
    describe(root, commands.swap);
    const refresh = (): void => {
      root.disabled = view.layout.split;
      setText(look, view.layout.split ? '' : view.layout.solid === side ? 'solid' : 'in this colour, where it differs');
    };
    return { root, refresh };
  });
  return group('solver-names', 'Solvers', names);
}
