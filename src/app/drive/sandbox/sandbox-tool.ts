/** The sandbox: drop bodies in, drag and throw them, and change gravity and materials. */
import { ASSEMBLIES } from '../../../drive/sandbox/assemblies.js';
import type { AssemblyName } from '../../../drive/sandbox/assemblies.js';
import { DROP_SHAPES, MAX_DROPPED } from '../../../drive/sandbox/sandbox.js';
import type { DropShape } from '../../../drive/sandbox/sandbox.js';
import { Random } from '../../../core/math/random.js';
import type { Action } from '../../input/actions.js';
import { actionChip, group, toolButton } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button } from '../../panels/dom.js';
import { Drawer } from '../../panels/drawer.js';
import { placeOnCanvas } from '../../render/projection.js';
import type { DriveExtension, DriveParts } from '../drive-extension.js';
import { DROP_SIZES, PATTERNS, placeAssembly, placeDrop } from './drops.js';
import type { Pattern } from './drops.js';
import { choices, note, section } from './fields.js';
import { gravitySection } from './gravity-section.js';
import { materialSection } from './material-section.js';
import { PointerDrag } from './pointer-drag.js';
import './sandbox.css';

const SHAPE_LABELS: Readonly<Record<DropShape, string>> = { ball: 'Ball', box: 'Box', capsule: 'Capsule' };
const ASSEMBLY_LABELS: Readonly<Record<AssemblyName, string>> = {
  ragdoll: 'Ragdoll',
  'wrecking-ball': 'Wrecking ball',
  cart: 'Cart',
};
const NO_ROOM = 'There is no room ahead. Move on, or clear the bodies.';
const PATTERN_LABELS: Readonly<Record<Pattern, string>> = {
  one: 'One',
  shower: 'Shower',
  stack: 'Stack',
  throw: 'Throw',
};

/** `screen` is in shares of the canvas from its top left, or `null` out of sight. */
function readSandbox({ host, context }: DriveParts): Record<string, unknown> {
  const { world, sandbox } = host.session;
  const dropped = sandbox.dropped.flatMap((id) => world.getBody(id) ?? []);
  return {
    gravity: world.gravity,
    materials: structuredClone(sandbox.materials),
    joints: world.joints.length,
    held: sandbox.grab?.id ?? null,
    dropped: dropped.map(({ id, shape, position, velocity }) => ({
      id,
      shape: shape.type,
      position,
      velocity,
      screen: placeOnCanvas(context.stage.camera, position),
    })),
  };
}

export function sandboxTool(parts: DriveParts): DriveExtension {
  const { host, context } = parts;
  const drawer = new Drawer('Sandbox');
  const drag = new PointerDrag(parts);
  const random = new Random(1);
  let pattern: Pattern = 'one';
  let showJoints = false;

  function drop(shape: DropShape): void {
    const { world, frame } = host.session;
    const placements = placeDrop(world, frame, shape, pattern, random);
    if (placements.length === 0) context.notices.flash(NO_ROOM);
    for (const placement of placements) host.run.apply({ type: 'add', shape, size: DROP_SIZES[shape], ...placement });
  }

  function assemble(assembly: AssemblyName): void {
    const site = placeAssembly(host.session.world, host.session.frame, assembly);
    if (site) host.run.apply({ type: 'assemble', assembly, ...site });
    else context.notices.flash(NO_ROOM);
  }

  const toggle: Action = {
    label: 'Sandbox',
    group: 'Sandbox',
    keys: ['KeyK'],
    run: () => (drawer.open = !drawer.open),
  };
  const drops = DROP_SHAPES.map((shape, index): Action => ({
    label: `Drop a ${shape}`,
    group: 'Sandbox',
    keys: [`Digit${index + 1}`],
    run: () => drop(shape),
  }));
  const assemblies = ASSEMBLIES.map((name, index): Action => ({
    id: name,
    label: `Drop a ${ASSEMBLY_LABELS[name].toLowerCase()}`,
    group: 'Sandbox',
    keys: [`Digit${DROP_SHAPES.length + index + 1}`],
    run: () => assemble(name),
  }));
  const patterns = PATTERNS.map((name) => ({
    label: PATTERN_LABELS[name],
    choose: () => (pattern = name),
    chosen: () => pattern === name,
  }));
  const clear: Widget = { root: button('chip', ['Clear'], () => host.run.apply({ type: 'clear' })), refresh() {} };
  const summary = (): string => {
    const { length } = host.session.sandbox.dropped;
    const count = length === 0 ? '' : length < MAX_DROPPED ? `${length} dropped. ` : `${length} dropped, the most. `;
    return `${count}Drag and throw any loose body.`;
  };
  const sections = [
    section('Bodies', [
      choices('How to drop', patterns, 'choices segments'),
      group('choices drops', 'Drop', [
        ...drops.map((it, index) => actionChip(it, SHAPE_LABELS[DROP_SHAPES[index]])),
        clear,
      ]),
      note(summary),
    ]),
    section('Joints', [
      group(
        'choices drops',
        'Drop something jointed',
        assemblies.map((it, index) => actionChip(it, ASSEMBLY_LABELS[ASSEMBLIES[index]])),
      ),
      choices('Joints', [{ label: 'Show joints', choose: () => (showJoints = !showJoints), chosen: () => showJoints }]),
    ]),
    gravitySection(host),
    materialSection(host),
  ];
  drawer.body.append(...sections.map(({ root }) => root));

  return {
    actions: [toggle, ...drops, ...assemblies],
    tools: [toolButton(toggle, 'cube', () => drawer.open)],
    overlay: { root: drawer.root, refresh: () => drawer.open && sections.forEach((each) => each.refresh()) },
    grab: (line, event) => drag.grab(line, event),
    step() {
      drag.steer();
      return false;
    },
    afterStep: () => drag.afterStep(),
    draw(blend) {
      drag.draw(blend);
      if (!host.subScene) host.view.drawJoints(showJoints, blend);
    },
    state: () => ({ sandbox: readSandbox(parts) }),
  };
}
