import { CameraRig } from '../../camera/camera-rig.js';
import type { CameraView } from '../../camera/camera-rig.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import type { DriveSession } from '../../drive/drive-session.js';
import type { Action } from '../input/actions.js';
import { zoomActions } from '../input/orbit-actions.js';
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

type Followed = Pick<DriveSession, 'teleports' | 'obstruction'>;

/** A rig that cuts after a teleport, and obeys `prefers-reduced-motion`. */
class Follower {
  readonly rig = new CameraRig();
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');
  private followed: { session: Followed; teleports: number } | null = null;

  follow(session: Followed, frame: ViewFrame, seconds: number): CameraView {
    const { teleports } = session;
    if (this.followed?.session !== session || this.followed.teleports !== teleports) this.rig.snap();
    this.followed = { session, teleports };
    this.rig.reducedMotion = this.calm.matches;
    return this.rig.update(frame, seconds, session.obstruction);
  }
}

/** The cameras on the page. They take the pointer, unless a tool wants it. */
export class DriveCamera {
  private readonly first = new Follower();
  private readonly second = new Follower();
  readonly rig = this.first.rig;
  /** Asked in order at each press. */
  readonly grabbers: Grabber[] = [];
  /** Live with the orbit camera only. The gamepad's triggers go on driving. */
  readonly actions: readonly Action[];
  private held: { readonly grab: Grab; pointer: PointerEvent } | null = null;

  constructor(private readonly stage: Stage) {
    const orbiting = (): CameraRig[] => (this.rig.mode === 'orbit' ? [this.rig, this.second.rig] : []);
    const zoom = (factor: number): void => orbiting().forEach((rig) => rig.zoom(factor));
    this.actions = zoomActions({ zoom }).map((action) => ({ ...action, pad: [], when: () => orbiting().length > 0 }));
    const surface = required('view');
    listenForOrbit(surface, {
      drag: (right, down) => this.held ?? orbiting().forEach((rig) => rig.drag(right, down)),
      zoom,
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

  follow(session: Followed, frame: ViewFrame, seconds: number): CameraView {
    const view = this.first.follow(session, frame, seconds);
    this.stage.setView(view);
    this.moveGrab();
    return view;
  }

  /** Splits the view, and follows `subject` in the second half with the same kind of camera. `null` joins it again. */
  followSecond(subject: { readonly session: Followed; readonly frame: ViewFrame } | null, seconds: number): void {
    const { rig } = this.second;
    rig.mode = this.rig.mode;
    rig.upTracking = this.rig.upTracking;
    if (!subject) rig.snap();
    this.stage.setSecondView(subject && this.second.follow(subject.session, subject.frame, seconds));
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
