import { CHAIN_REACTION } from './chain-reaction.js';
import { DOMINO_SPIRAL } from './domino-spiral.js';
import { GALTON_BOARD } from './galton-board.js';
import { ROPE_BRIDGE } from './rope-bridge.js';
import type { BuiltInScene } from './scene-builder.js';
import { WRECKING_BALL } from './wrecking-ball.js';

export const BUILT_IN_SCENES: readonly BuiltInScene[] = [
  CHAIN_REACTION,
  WRECKING_BALL,
  DOMINO_SPIRAL,
  GALTON_BOARD,
  ROPE_BRIDGE,
];

export function findBuiltInScene(name: string): BuiltInScene | undefined {
  return BUILT_IN_SCENES.find((scene) => scene.name === name);
}
