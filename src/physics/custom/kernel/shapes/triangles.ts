/** The interface of a shape that is made of triangles. */
import { HeightField, loadHeightFieldTriangle } from './height-field';
import { loadMeshTriangle, Mesh } from './mesh';
import { ShapeKind } from './shape';
import { Triangle } from './triangle';
import { TriangleShape } from './triangle-shape';

/** Sets the corners of `out`, but not its normal, and returns it. */
export function loadTriangle(shape: TriangleShape, index: i32, out: Triangle): Triangle {
  if (shape.kind === ShapeKind.Mesh) loadMeshTriangle(changetype<Mesh>(shape), index, out);
  else loadHeightFieldTriangle(changetype<HeightField>(shape), index, out);
  return out;
}

/**
 * Sets the normal too, which makes `out` a whole convex shape.
 * @inline
 */
export function loadFacet(shape: TriangleShape, index: i32, out: Triangle): Triangle {
  loadTriangle(shape, index, out).findNormal();
  return out;
}
