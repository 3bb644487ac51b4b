import { greater, lesser } from '../math/scalar';

/** How two coefficients make the pair's. Where the two colliders ask for different ways, the later one here wins. */
export const enum Combine {
  GeometricMean,
  Min,
  Max,
  Average,
  Multiply,
}

@unmanaged
export class Material {
  friction: f64;
  staticFriction: f64;
  restitution: f64;
  rollingResistance: f64;
  spinFriction: f64;
  frictionCombine: Combine;
  restitutionCombine: Combine;

  /** Becomes the material of a pair. */
  mix(a: Material, b: Material): void {
    const friction = max(a.frictionCombine, b.frictionCombine);
    this.friction = combine(friction, a.friction, b.friction);
    this.staticFriction = combine(friction, a.staticFriction, b.staticFriction);
    this.restitution = combine(max(a.restitutionCombine, b.restitutionCombine), a.restitution, b.restitution);
    this.rollingResistance = greater(a.rollingResistance, b.rollingResistance);
    this.spinFriction = greater(a.spinFriction, b.spinFriction);
  }
}

function combine(mode: Combine, a: f64, b: f64): f64 {
  if (mode === Combine.Min) return lesser(a, b);
  if (mode === Combine.Max) return greater(a, b);
  if (mode === Combine.Average) return 0.5 * (a + b);
  return mode === Combine.Multiply ? a * b : sqrt(a * b);
}
