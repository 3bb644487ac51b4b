/** Drags loose bodies with the mouse or a finger. One that is let go flies on as it was moving. */
import { grabAt } from '../../../drive/run/commands.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Hit } from '../../../physics/world.js';
import { required } from '../../panels/dom.js';
import { Beams } from '../../render/beams.js';
import type { Rgb } from '../../render/palette.js';
import { PoseHistory } from '../../render/pose-history.js';
import { sightLine } from '../../render/projection.js';
import type { SightLine } from '../../render/projection.js';
import type { Grab } from '../drive-camera.js';
import type { DriveParts } from '../drive-extension.js';
import { fixedHit, pickLoose } from './picking.js';

/** In radians: how far a press may miss a small or distant body. A finger is blunter than a cursor. */
const SLACK = { mouse: 0.015, touch: 0.07 } as const;
/** Targets are rounded to millimetres, so that a pointer at rest sends no commands and a recording stays small. */
const PER_METRE = 1000;
/** In metres: a held point stays this far in front of a fixed surface, and at least this far from the camera. */
const [SURFACE_GAP, MIN_REACH] = [0.5, 1.5];
/** In radians, as seen: the radii of the line and of its ends. */
const [LINE_WIDTH, DOT_WIDTH] = [0.003, 0.011];
const LINE_COLOR: Rgb = [1, 1, 1];
const RIM_COLOR: Rgb = [0.04, 0.06, 0.12];

interface Hold {
  readonly id: number;
  target: Vec3;
}

export class PointerDrag {
  readonly #canvas = required('view');
  readonly #beams: Beams;
  readonly #poses = new PoseHistory();
  #hold: Hold | null = null;
  #hover: PointerEvent | null = null;

  constructor(private readonly parts: DriveParts) {
    const { stage } = parts.context;
    this.#beams = new Beams(stage.shading, 'grab line', true);
    stage.scene.doNotHandleCursors = true;
    this.#canvas.addEventListener('pointermove', (event) => {
      this.#hover = event.pointerType === 'touch' || event.buttons !== 0 ? null : event;
      this.#showCursor();
    });
    this.#canvas.addEventListener('pointerleave', () => (this.#hover = null));
  }

  grab(line: SightLine, event: PointerEvent): Grab | null {
    const hit = this.#pick(line, event);
    if (!hit) return null;
    const { host, context } = this.parts;
    host.run.apply(grabAt(hit.body, hit.point));
    const hold: Hold = { id: hit.body.id, target: hit.point };
    this.#hold = hold;
    context.redraw();
    return {
      move: ({ origin, direction }) => {
        const surface = fixedHit(host.session.world, origin, direction, hit.distance + SURFACE_GAP);
        const reach = Math.max(surface ? surface.distance - SURFACE_GAP : hit.distance, MIN_REACH);
        const [x, y, z] = vec3.addScaled(origin, direction, reach).map((it) => Math.round(it * PER_METRE) / PER_METRE);
        hold.target = [x, y, z];
      },
      release: () => {
        this.#hold = null;
        if (!host.run.scrubbing) this.steer();
        context.redraw();
      },
    };
  }

  /** Makes the run's grab agree with the pointer. It also lets go of a body that was held at a moment resumed from. */
  steer(): void {
    const { run, session } = this.parts.host;
    const { grab } = session.sandbox;
    if (this.#hold?.id !== grab?.id) this.#hold = null;
    if (!grab) return;
    if (!this.#hold) run.apply({ type: 'release' });
    else if (vec3.distance(grab.target, this.#hold.target) > 0) run.apply({ type: 'move', target: this.#hold.target });
  }

  afterStep(): void {
    const { world, sandbox } = this.parts.host.session;
    const body = sandbox.grab && world.getBody(sandbox.grab.id);
    this.#poses.record(body ? [body] : []);
  }

  /** The line is drawn from the run's state, so it also shows in a rewind. */
  draw(blend: number): void {
    const { world, sandbox } = this.parts.host.session;
    const { grab } = sandbox;
    const body = grab && world.getBody(grab.id);
    if (body) {
      const { position, rotation } = this.#poses.at(body, blend);
      const from = vec3.add(position, quat.rotate(rotation, grab.anchor));
      const to = this.#hold?.target ?? grab.target;
      const range = vec3.distance(to, this.parts.context.stage.camera.position.asArray());
      for (const [color, rim] of [
        [RIM_COLOR, LINE_WIDTH * range],
        [LINE_COLOR, 0],
      ] as const) {
        this.#beams.line(from, to, LINE_WIDTH * range + rim, color);
        for (const end of [from, to]) this.#beams.dot(end, DOT_WIDTH * range + rim, color);
      }
    }
    this.#beams.flush();
    this.#showCursor();
  }

  /** In the past a press is left to the camera, as a grab would drop the future. */
  #pick(line: SightLine, { pointerType }: PointerEvent): Hit | null {
    const { run, session } = this.parts.host;
    if (run.scrubbing) return null;
    const hit = pickLoose(session.world, session.body, line, SLACK[pointerType === 'touch' ? 'touch' : 'mouse']);
    return session.riders.some(({ body }) => body === hit?.body) ? null : hit;
  }

  #showCursor(): void {
    const hover = this.#hold ? null : this.#hover;
    const over = hover && this.#pick(sightLine(this.parts.context.stage, hover), hover);
    this.#canvas.style.cursor = this.#hold ? 'grabbing' : over ? 'grab' : '';
  }
}
