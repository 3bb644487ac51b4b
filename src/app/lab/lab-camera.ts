import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { listenForOrbit } from '../input/orbit-gestures.js';
import { required } from '../panels/dom.js';
import { frame, MAX_PITCH } from '../render/framing.js';
import type { Screen } from '../render/framing.js';
import type { View } from '../render/stage.js';
import type { RecordedRun } from './lab-host.js';
import { closeSubject, wholeSubject } from './subject.js';

const ZOOM_RANGE = [0.25, 6] as const;

/** Looks from the side that an experiment asks for, turned by however much the user has dragged. */
export class LabCamera {
  /** Follows the exact answer closely, where small errors can be seen. */
  close = false;
  private turn = { yaw: 0, pitch: 0, zoom: 1 };
  private subject: { readonly recorded: RecordedRun; readonly points: readonly Vec3[] } | null = null;

  constructor() {
    listenForOrbit(required('view'), this);
  }

  drag(right: number, down: number): void {
    this.turn.yaw -= right;
    this.turn.pitch += down;
  }

  zoom(factor: number): void {
    this.turn.zoom = clamp(this.turn.zoom * factor, ...ZOOM_RANGE);
  }

  reset(): void {
    this.turn = { yaw: 0, pitch: 0, zoom: 1 };
  }

  view(recorded: RecordedRun, time: number, screen: Screen): View {
    if (this.subject?.recorded !== recorded) {
      if (this.subject?.recorded.experiment !== recorded.experiment) this.reset();
      this.subject = { recorded, points: wholeSubject(recorded) };
    }
    const { position, target, follow } = recorded.setup.camera;
    const [x, y, z] = vec3.normalize(vec3.sub(position, target), vec3.Z);
    const pitch = clamp(Math.asin(y) + this.turn.pitch, -MAX_PITCH, MAX_PITCH);
    this.turn.pitch = pitch - Math.asin(y);
    const points = this.close || follow ? closeSubject(recorded, time) : this.subject.points;
    return frame(points, { yaw: Math.atan2(x, z) + this.turn.yaw, pitch, zoom: this.turn.zoom }, screen);
  }
}
