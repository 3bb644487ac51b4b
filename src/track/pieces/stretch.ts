/**
 * Makes room in a closed road by lengthening the parts that run the right way. A step that only gets longer keeps its
 * direction and its bank, and bends and twists less than it did. What lengthening cannot give, such as height on a
 * level road, comes from leaning the steps.
 *
 * A step s with direction t becomes s + |s| (stretch · max(0, t·λ) t + lean · λ). That is the change of least weighted
 * square size for its sum, and λ is found by Newton's method: the sum is linear in λ while the same steps lengthen.
 */
import * as mat3 from '../../core/math/mat3.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export interface Step {
  readonly chord: Vec3;
  /** How readily it lengthens, and how readily it leans. Some step must lean. */
  readonly stretch: number;
  readonly lean: number;
}

/** The set of steps that lengthen settles within five or so. */
const ROUNDS = 12;

/** The chords, changed so that their sum grows by `wanted`. */
export function stretchBy(steps: readonly Step[], wanted: Vec3): Vec3[] {
  const directions = steps.map(({ chord }) => vec3.normalize(chord));
  const identity = mat3.diagonal([1, 1, 1]);
  let multiplier = wanted;
  let responses: mat3.Mat3[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    responses = steps.map(({ chord, stretch, lean }, i) => {
      const along = vec3.dot(directions[i], multiplier) > 0 ? stretch : 0;
      const response = mat3.addScaled(mat3.scale(identity, lean), mat3.outer(directions[i], directions[i]), along);
      return mat3.scale(response, vec3.length(chord));
    });
    multiplier = mat3.apply(mat3.inverse(responses.reduce((sum, one) => mat3.addScaled(sum, one, 1))), wanted);
  }
  return steps.map(({ chord }, i) => vec3.add(chord, mat3.apply(responses[i], multiplier)));
}
