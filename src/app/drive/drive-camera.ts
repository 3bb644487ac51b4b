import { CameraRig } from '../../camera/camera-rig.js';
import type { CameraView } from '../../camera/camera-rig.js';
import type { ViewFrame } from '../../camera/view-frame.js';
import type { DriveSession } from '../../hover/drive-session.js';
import { listenForOrbit } from '../input/orbit-gestures.js';
import { required } from '../panels/dom.js';

/** The camera rig on the page: it takes the pointer, cuts after a teleport, and obeys `prefers-reduced-motion`. */
export class DriveCamera {
  readonly rig = new CameraRig();
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');
  private followed: { session: DriveSession; teleports: number } | null = null;

  constructor() {
    const { rig } = this;
    listenForOrbit(required('view'), {
      drag: (right, down) => rig.mode === 'orbit' && rig.drag(right, down),
      zoom: (factor) => rig.mode === 'orbit' && rig.zoom(factor),
    });
  }

  follow(session: DriveSession, frame: ViewFrame, seconds: number): CameraView {
    const { teleports } = session;
    if (this.followed?.session !== session || this.followed.teleports !== teleports) this.rig.snap();
    this.followed = { session, teleports };
    this.rig.reducedMotion = this.calm.matches;
    return this.rig.update(frame, seconds, session.obstruction);
  }
}
