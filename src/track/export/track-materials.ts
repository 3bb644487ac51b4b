/** The page paints a track in a shader, which no other tool can read. These stand in for it. */
import type { GlbMaterial } from '../../models/gltf/write-glb.js';
import { paintPng } from './paint-png.js';
import type { Pixel } from './paint-png.js';

/** In metres: how much of a road's length, or of the ground either way, one repeat of its picture covers. */
export const TILE = 16;
const PICTURE_SIZE = 128;

const ASPHALT: Pixel = [52, 54, 88];
const WHITE: Pixel = [220, 218, 244];
const PINK: Pixel = [255, 66, 188];
const VIOLET: Pixel = [142, 108, 255];

/** Pink edges, dashed lanes and a chevron that points ahead. */
function paintRoad(u: number, v: number): Pixel {
  const aside = Math.abs(u - 0.5);
  if (aside > 0.475) return PINK;
  if (Math.abs(aside - 0.18) < 0.008 && v % 0.5 < 0.25) return WHITE;
  return aside < 0.12 && Math.abs(v + aside - 0.5) < 0.03 ? VIOLET : ASPHALT;
}

function paintGround(u: number, v: number): Pixel {
  return Math.min(u, v) < 0.016 ? VIOLET : ASPHALT;
}

function paintPad(u: number, v: number): Pixel {
  return (3 * v + Math.abs(u - 0.5)) % 1 < 0.45 ? [120, 255, 170] : [12, 70, 52];
}

type Part = 'road' | 'ground' | 'pad' | 'gate' | 'start' | 'obstacle' | 'loose';

export function trackMaterials(): Record<Part, GlbMaterial> {
  return {
    road: { name: 'Road', texture: paintPng(PICTURE_SIZE, paintRoad), doubleSided: true },
    ground: { name: 'Ground', texture: paintPng(PICTURE_SIZE, paintGround), doubleSided: true },
    pad: { name: 'Boost pad', texture: paintPng(PICTURE_SIZE, paintPad), glow: [0.01, 0.12, 0.04] },
    gate: { name: 'Checkpoint', color: [0.27, 0.15, 1, 1], glow: [0.14, 0.08, 0.5] },
    start: { name: 'Start', color: [1, 0.05, 0.5, 1], glow: [0.5, 0.03, 0.25] },
    obstacle: { name: 'Obstacle', color: [0.35, 0.33, 0.55, 1] },
    loose: { name: 'Loose prop', color: [0.85, 0.8, 0.9, 1] },
  };
}
