/** One vehicle, craft or ball, solid or translucent: its body, flames, trails and the glow under it. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { toWorld } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import { smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Beams } from './beams.js';
import { craftModel, NOZZLES } from './craft-model.js';
import { addFlames } from './flames.js';
import { toMesh } from './geometry.js';
import type { Rgb } from './palette.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';
import { unitCapsule } from './shape-geometry.js';
import { solidMaterial } from './solid-material.js';
import { Trail } from './trail.js';

export type VehicleForm = { readonly kind: 'craft' } | { readonly kind: 'ball'; readonly radius: number };

export interface VehicleLook {
  readonly color: Rgb;
  /** The flames: 0 idling, 1 at full throttle, 2 on boost. */
  readonly thrust: number;
  /** For a camera on board: only a craft's nose is drawn. */
  readonly cockpit?: boolean;
}

/** In m/s: where a trail starts to show, and where it is brightest. */
const TRAIL_SPEEDS = [1, 22] as const;
/** In seconds and metres. A longer gap or leap between two records than speed explains is a teleport or a rewind. */
const TRAIL_BREAK = { seconds: 0.25, metres: 1.5 } as const;

/** In metres, in the craft's frame. From the cockpit camera the nose is out of sight unless it is moved up and ahead. */
const COCKPIT_SHIFT: Vec3 = [0, 0.08, 0.6];

export class VehicleView {
  readonly #mesh: Mesh;
  readonly #material: ShaderMaterial;
  readonly #rotation = new Quaternion();
  readonly #flames: Beams;
  readonly #trails: readonly { readonly source: Vec3; readonly trail: Trail }[];
  #last: { readonly position: Vec3; readonly time: number; readonly speed: number } | null = null;

  constructor(
    private readonly shading: Shading,
    private readonly form: VehicleForm,
    private readonly translucent = false,
  ) {
    const ball = form.kind === 'ball';
    this.#material = solidMaterial(shading, form.kind, { pattern: ball ? 'racer' : 'plain', translucent });
    this.#mesh = toMesh(form.kind, ball ? unitCapsule(0) : craftModel(), this.#material);
    this.#mesh.rotationQuaternion = this.#rotation;
    this.#mesh.alwaysSelectAsActiveMesh = true;
    if (ball) this.#mesh.scaling.setAll(form.radius);
    if (translucent) this.#mesh.alphaIndex = BLEND_ORDER.translucent;
    else shading.castShadow(this.#mesh);
    this.#flames = new Beams(shading, 'flames');
    const radius = ball ? 0.4 * form.radius : 0.085;
    this.#trails = (ball ? [vec3.ZERO] : NOZZLES).map((source) => ({ source, trail: new Trail(shading, radius) }));
  }

  /** Extends the trails. Call after each step, with the simulated time. */
  record(pose: Pose, speed: number, time: number): void {
    if (this.#last && !this.#continues(pose.position, time)) for (const { trail } of this.#trails) trail.clear();
    this.#last = { position: pose.position, time, speed };
    const strength = smoothstep(...TRAIL_SPEEDS, speed) * (this.translucent ? 0.6 : 1);
    for (const { source, trail } of this.#trails) trail.record(toWorld(pose, source), time, strength);
  }

  /** `time` is the simulated time of `pose`. */
  draw(pose: Pose, time: number, { color, thrust, cockpit = false }: VehicleLook): void {
    this.#mesh.position.fromArray(cockpit ? toWorld(pose, COCKPIT_SHIFT) : pose.position);
    this.#rotation.set(...pose.rotation);
    this.#mesh.isVisible = !cockpit || this.form.kind === 'craft';
    this.#material.setArray4('tint', [...color, 1]);
    const trailing = !cockpit && this.#continues(pose.position, this.#last?.time ?? 0);
    for (const { source, trail } of this.#trails) {
      if (trailing) trail.draw(toWorld(pose, source), time, color);
      else trail.clear();
    }
    if (this.form.kind === 'craft' && !cockpit)
      addFlames(this.#flames, pose, time, color, thrust, this.translucent ? 0.4 : 1);
    this.#flames.flush();
    this.shading.setPad(this, {
      position: pose.position,
      radius: this.form.kind === 'ball' ? this.form.radius : 0.85,
      glow: vec3.scale(color, this.translucent ? 0.2 : 0.42),
      shadow: this.translucent ? 0.2 : 0.7,
    });
  }

  dispose(): void {
    this.shading.setPad(this, null);
    this.#mesh.dispose(false, true);
    this.#flames.dispose();
    for (const { trail } of this.#trails) trail.dispose();
  }

  #continues(position: Vec3, time: number): boolean {
    if (!this.#last) return false;
    const elapsed = time - this.#last.time;
    const reach = TRAIL_BREAK.metres + this.#last.speed * (elapsed + 1 / 60);
    return elapsed >= 0 && elapsed < TRAIL_BREAK.seconds && vec3.distance(position, this.#last.position) < reach;
  }
}
