/** A soft patch on the ground under each loose body, which shows that it rests there even with no shadow map. */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, Hit, World } from '../../physics/world.js';
import { FADE_GLSL } from './atmosphere.js';
import { toMesh } from './geometry.js';
import { Instances } from './instances.js';
import { PLACEMENT_GLSL } from './placement-glsl.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';

/** In multiples of a body's radius: the height at which its patch has faded away, and the patch's own radius. */
const [REACH, SPREAD] = [8, 2];
/** In metres: how far a body moves before the ground is looked for again, and how far a patch floats over it. */
const [RECHECK, LIFT] = [0.25, 0.02];
/** The most rays cast in a frame, so that a shower of bodies cannot slow the picture. */
const RAY_BUDGET = 64;

const VERTEX = /* glsl */ `
attribute vec3 position;
attribute vec4 tint;
uniform mat4 viewProjection;
${PLACEMENT_GLSL}
varying vec3 spot;
void main() {
  spot = vec3(position.xz, tint.r);
  gl_Position = viewProjection * placement() * vec4(position, 1.);
}
`;

const FRAGMENT = /* glsl */ `
${FADE_GLSL}
varying vec3 spot;
void main() { gl_FragColor = vec4(.01, 0., .04, 1.) * spot.z * fade(.25, 1., length(spot.xy)); }
`;

/** For each frame, `add` every body and then `flush`. */
export class ContactShadows {
  readonly #instances: Instances;
  readonly #ground = new WeakMap<Body, { readonly from: Vec3; readonly hit: Hit | null }>();
  #rays = 0;

  constructor(shading: Shading) {
    const name = 'contact shadows';
    const material = shading.material({
      name,
      vertex: VERTEX,
      fragment: FRAGMENT,
      attributes: ['position', 'tint'],
      blended: true,
    });
    material.zOffset = -2;
    const positions = [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1];
    this.#instances = new Instances(
      toMesh(name, { positions, normals: positions, indices: [0, 1, 2, 0, 2, 3] }, material),
    );
    this.#instances.mesh.alphaIndex = BLEND_ORDER.decal;
  }

  /** `position` is where the dynamic `body` is drawn. */
  add(world: World, body: Body, position: Vec3): void {
    // The radius of the solid ball that has the same mass and mean inertia, 2/5 m r².
    const radius = Math.sqrt((body.inertia[0] + body.inertia[4] + body.inertia[8]) / (1.2 * body.mass));
    const hit = this.#groundUnder(world, body, position, REACH * radius);
    if (hit?.body.motion !== 'static') return;
    const height = vec3.dot(vec3.sub(position, hit.point), hit.normal);
    const darkness = 0.75 * Math.max(0, 1 - height / (REACH * radius));
    this.addAt(vec3.addScaled(position, hit.normal, -height), hit.normal, radius, darkness);
  }

  /** On a point of a surface, for a body of this radius. */
  addAt(point: Vec3, normal: Vec3, radius: number, darkness: number): void {
    this.#instances.add(
      vec3.addScaled(point, normal, LIFT),
      quat.between(vec3.Y, normal),
      [SPREAD * radius, 1, SPREAD * radius],
      [darkness, 0, 0],
    );
  }

  flush(): void {
    this.#instances.flush();
    this.#rays = 0;
  }

  dispose(): void {
    this.#instances.dispose();
  }

  #groundUnder(world: World, body: Body, position: Vec3, reach: number): Hit | null {
    const known = this.#ground.get(body);
    if (known && vec3.distance(known.from, position) < RECHECK) return known.hit;
    if (this.#rays++ >= RAY_BUDGET) return null;
    const hit = world.raycast(position, vec3.normalize(world.gravity, vec3.negate(vec3.Y)), reach, { ignore: body });
    this.#ground.set(body, { from: position, hit });
    return hit;
  }
}
