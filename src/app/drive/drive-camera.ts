import { CameraRig } from '../../camera/camera-rig.js';
import type { CameraView } from '../../camera/camera-rig.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import type { DriveSession } from '../../hover/drive-session.js';
import { listenForOrbit } from '../input/orbit-gestures.js';
import { required } from '../panels/dom.js';
import { sightLine } from '../render/projection.js';
import type { SightLine } from '../render/projection.js';
import type { Stage } from '../render/stage.js';

/** A drag that a tool has taken from the camera. */
export interface Grab {
  /** Called when the pointer moves, and again for each picture, as the camera may have moved under it. */
  move(line: SightLine): void;
  release(): void;
}

/** Returns `null` to leave the press to the camera. */
export type Grabber = (line: SightLine, event: PointerEvent) => Grab | null;

/** The camera rig on the page: it takes the pointer, cuts after a teleport, and obeys `prefers-reduced-motion`. */
export class DriveCamera {
  readonly rig = new CameraRig();
  /** Asked in order at each press. */
  readonly grabbers: Grabber[] = [];
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');
  private followed: { session: DriveSession; teleports: number } | null = null;
  private held: { readonly grab: Grab; pointer: PointerEvent } | null = null;

  constructor(private readonly stage: Stage) {
    const { rig } = this;
    const surface = required('view');
    listenForOrbit(surface, {
      drag: (right, down) => rig.mode === 'orbit' && !this.held && rig.drag(right, down),
      zoom: (factor) => rig.mode === 'orbit' && rig.zoom(factor),
    });
    surface.addEventListener('pointerdown', (event) => this.press(event));
    window.addEventListener('pointermove', (event) => {
      if (this.held?.pointer.pointerId !== event.pointerId) return;
      this.held.pointer = event;
      this.moveGrab();
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, ({ pointerId }) => this.held?.pointer.pointerId === pointerId && this.release());
    }
    window.addEventListener('blur', () => this.release());
  }

  follow(session: DriveSession, frame: ViewFrame, seconds: number): CameraView {
    const { teleports } = session;
    if (this.followed?.session !== session || this.followed.teleports !== teleports) this.rig.snap();
    this.followed = { session, teleports };
    this.rig.reducedMotion = this.calm.matches;
    const view = this.rig.update(frame, seconds, session.obstruction);
    this.stage.setView(view);
    this.moveGrab();
    return view;
  }

  private press(pointer: PointerEvent): void {
    if (this.held || pointer.button !== 0) return;
    const line = sightLine(this.stage, pointer);
    for (const grabber of this.grabbers) {
      const grab = grabber(line, pointer);
      if (!grab) continue;
      this.held = { grab, pointer };
      return;
    }
  }

  private moveGrab(): void {
    this.held?.grab.move(sightLine(this.stage, this.held.pointer));
  }

  private release(): void {
    this.held?.grab.release();
    this.held = null;
  }
}
