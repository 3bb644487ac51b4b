import type { Model } from '../../models/model.js';
import { crater } from './crater.js';
import { garden } from './garden.js';
import { robot } from './robot.js';
import { table } from './table.js';
import { trophy } from './trophy.js';

export interface Sample {
  /** For the page's address. */
  readonly name: string;
  readonly title: string;
  /** What it shows, in a sentence. */
  readonly description: string;
  /** It is meant to be ridden, so its own triangles suit it better than a fit. */
  readonly ground?: true;
  readonly build: () => Model;
}

export const SAMPLES: readonly Sample[] = [
  {
    name: 'robot',
    title: 'Robot',
    description: 'Every prefix. Eight-sided meshes become true spheres and capsules.',
    build: robot,
  },
  {
    name: 'table',
    title: 'Picnic table',
    description: 'Boxes modelled on their sides, and turned ones. Stretch it along one axis.',
    build: table,
  },
  {
    name: 'garden',
    title: 'Untidy garden',
    description: 'Untidy names and the usual mistakes, each with its warning.',
    build: garden,
  },
  {
    name: 'trophy',
    title: 'Trophy',
    description: 'Concave, with no collision mesh. Compare the fits, and rain balls into the cup.',
    build: trophy,
  },
  {
    name: 'crater',
    title: 'Crater',
    description: 'Rollers and a curved wall, 260 m across. Send it to the driving scene as ground.',
    ground: true,
    build: crater,
  },
];
