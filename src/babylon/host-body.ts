import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Ground } from '../vehicles/board/board-world.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Motion } from '../physics/world.js';
import { fromQuaternion, fromVector3, toVector3 } from './vectors.js';

/** A `PhysicsBody`, or one of its thin instances, as the board sees it. Nothing is kept, since the host may change it. */
export class HostBody implements Ground {
  constructor(
    readonly id: number,
    readonly body: PhysicsBody,
    readonly instance = 0,
  ) {}

  get motion(): Motion {
    const type = this.body.getMotionType(this.instance);
    if (type === PhysicsMotionType.STATIC) return 'static';
    return type === PhysicsMotionType.ANIMATED ? 'kinematic' : 'dynamic';
  }

  /** To Babylon's plugins, a dynamic body of no mass is one that nothing can push. */
  get mass(): number {
    return this.body.getMassProperties(this.instance).mass || Infinity;
  }

  get velocity(): Vec3 {
    // A racer is still read after its board has gone.
    return this.body.isDisposed ? vec3.ZERO : fromVector3(this.body.getLinearVelocity(this.instance));
  }

  get angularVelocity(): Vec3 {
    return fromVector3(this.body.getAngularVelocity(this.instance));
  }

  velocityAt(point: Vec3): Vec3 {
    return vec3.add(this.velocity, vec3.cross(this.angularVelocity, vec3.sub(point, this.centreOfMass())));
  }

  applyImpulse(impulse: Vec3, point: Vec3 = this.centreOfMass()): void {
    this.body.applyImpulse(toVector3(impulse), toVector3(point), this.instance);
  }

  private centreOfMass(): Vec3 {
    const { body, instance } = this;
    if (body.numInstances > 0) return fromVector3(body.getObjectCenterWorld(instance));
    const node = body.transformNode;
    node.computeWorldMatrix(true);
    const { centerOfMass } = body.getMassProperties();
    const offset = centerOfMass ? fromVector3(centerOfMass) : vec3.ZERO;
    const rotation = fromQuaternion(node.absoluteRotationQuaternion);
    return vec3.add(fromVector3(node.absolutePosition), quat.rotate(rotation, offset));
  }
}
