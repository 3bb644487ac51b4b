import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { BoxShape } from '../../../physics/shape.js';
import { slab } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';
import type { Marker } from '../experiment.js';

/** In metres. */
const HEIGHT = 0.5;
const SHAPE: BoxShape = { type: 'box', halfExtents: [0.5, HEIGHT / 2, 0.5] };
const FRICTION = 0.6;

export const stack = defineExperiment({
  name: 'stack',
  title: 'A stack of boxes',
  description:
    'Boxes of 1 kg stand on one another, each set off from the last, with a load on top. The weight above every box ' +
    'falls within the face that carries it, so nothing should move. No box is allowed to fall asleep.',
  formula: 'Σ F = 0 and Σ τ = 0 for every box, so x(t) = x(0)',
  parameters: {
    boxes: { label: 'Boxes', unit: '', min: 2, max: 20, step: 1, default: 10, whole: true },
    load: { label: 'Mass of the top box', unit: 'kg', min: 1, max: 100, step: 1, default: 1 },
    // Under half a box's width, so that the centre of every box is over every overlap.
    offset: { label: 'Offset', unit: 'm', min: 0, max: 0.4, step: 0.02, default: 0.1 },
  },
  quantity: { label: 'Drift of the top box', unit: 'mm' },
  headline: { label: 'Greatest drift of the top box', unit: 'mm', tolerance: 0.1 },
  setup({ boxes, load, offset }) {
    const places = Array.from({ length: boxes }, (_, i): Marker => {
      return { shape: SHAPE, position: [((i % 2) - 0.5) * offset, (i + 0.5) * HEIGHT, 0], rotation: quat.IDENTITY };
    });
    const top = boxes - 1;
    const tall = boxes * HEIGHT;
    return {
      duration: 5,
      camera: { target: [0, tall / 2, 0], position: [1 + 0.5 * tall, 1 + 0.7 * tall, 3 + 1.2 * tall] },
      build(world) {
        const ground = world.addBody(slab(0, 0, FRICTION));
        const pile = places.map((place, i) =>
          world.addBody({
            ...place,
            name: `box ${i + 1}`,
            mass: i === top ? load : 1,
            friction: FRICTION,
            canSleep: false,
          }),
        );
        return {
          bodies: [ground, ...pile],
          observe: () => 1000 * vec3.distance(pile[top].position, places[top].position),
          headline: (samples) => samples.reduce((most, { observed }) => Math.max(most, observed), 0),
        };
      },
      markers: () => [...places],
      exact: () => 0,
    };
  },
});
