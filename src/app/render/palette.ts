/** The colours that mean something. Amber and cyan belong to the solvers, so scenery uses neither. */
import type { SolverName } from '../../physics/world.js';

/** Red, green and blue as displayed, from 0 to 1. */
export type Rgb = readonly [red: number, green: number, blue: number];

export const SOLVER_CSS: Readonly<Record<SolverName, string>> = { havok: '#ffb02e', custom: '#2ee6ff' };

export const SOLVER_COLORS: Readonly<Record<SolverName, Rgb>> = {
  havok: rgb(SOLVER_CSS.havok),
  custom: rgb(SOLVER_CSS.custom),
};

/** Of the riders after the first, which wears its solver's colour. */
const RIDER_CSS = ['#ff5d73', '#7dff7a', '#c08bff', '#f4f4f4', '#5b7dff', '#ff8ad8', '#fff06a'];

const RIDER_COLORS = RIDER_CSS.map(rgb);

/** For a style sheet, inside an element that names the solver. */
export function riderCss(rider: number): string {
  return rider === 0 ? 'var(--accent)' : RIDER_CSS[rider - 1];
}

/** `first` is the colour of the first rider. */
export function riderColor(rider: number, first: Rgb): Rgb {
  return rider === 0 ? first : RIDER_COLORS[rider - 1];
}

/** Where two runs first part, on the track and on a plot. `--divergence` in the style sheet matches it. */
export const DIVERGENCE_CSS = '#c8ff4d';

/** The marks of the ray overlay, for a legend to match. */
export const OVERLAY_CSS = { ray: '#ffffff', miss: '#8f8aa8', push: '#5dff8f', pull: '#ff4d6d' } as const;

/** Reads `#rrggbb`. */
export function rgb(css: string): Rgb {
  const bits = Number.parseInt(css.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}
