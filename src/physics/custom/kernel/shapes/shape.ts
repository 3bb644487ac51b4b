export const enum ShapeKind {
  Sphere,
  Capsule,
  Box,
  Cylinder,
  Hull,
  Triangle,
  Mesh,
  HeightField,
}

/** What leaves a shape as it was when it is turned about its origin. Such a spin brings no new point into contact. */
export const enum Symmetry {
  None,
  /** About its own Y. */
  Axial,
  Spherical,
}

/** One leaf of a body's shape, in a frame of its own. Colliders may share one. */
@unmanaged
export class Shape {
  kind: ShapeKind;
  symmetry: Symmetry;
  /** Triangles with no inside. */
  isMesh: bool;
  /** A mesh whose triangles stand for a smooth surface. */
  isSmooth: bool;
  /** Of a sphere about the origin that lies inside it. 0 if it is flat or a mesh. */
  innerRadius: f64;
  /** Of a sphere about the origin that holds it. */
  outerRadius: f64;
  /** The radius on which it rolls, or 0 if it has only flat sides. */
  rollingRadius: f64;
  /** A convex shape is a core, and all that lies within this distance of it. A sphere's core is a point. */
  convexRadius: f64;
}
