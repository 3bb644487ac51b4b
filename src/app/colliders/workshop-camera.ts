import { clamp } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { listenForOrbit } from '../input/orbit-gestures.js';
import { required } from '../panels/dom.js';
import { frame, MAX_PITCH } from '../render/framing.js';
import type { Orbit, Screen } from '../render/framing.js';
import type { View } from '../render/stage.js';
import { HOME_YAW } from './layout.js';

/** From the front, a little to the right and above, where all three axes can be told apart. */
const HOME: Orbit = { yaw: HOME_YAW, pitch: 0.4, zoom: 1 };
const ZOOM_RANGE = [0.15, 5] as const;

export class WorkshopCamera {
  private orbit = HOME;

  constructor() {
    listenForOrbit(required('view'), this);
  }

  drag(right: number, down: number): void {
    const { yaw, pitch, zoom } = this.orbit;
    this.orbit = { yaw: yaw - right, pitch: clamp(pitch + down, -MAX_PITCH, MAX_PITCH), zoom };
  }

  zoom(factor: number): void {
    this.orbit = { ...this.orbit, zoom: clamp(this.orbit.zoom * factor, ...ZOOM_RANGE) };
  }

  reset(): void {
    this.orbit = HOME;
  }

  view(subject: readonly Vec3[], screen: Screen): View {
    return frame(subject, this.orbit, screen);
  }
}
