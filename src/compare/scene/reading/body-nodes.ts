import * as vec3 from '../../../core/math/vec3.js';
import { ancestorsOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';

/** Whether an animation moves the node against the one that heads its body. */
export function movesWithin(node: ModelNode, holder: ModelNode | undefined): boolean {
  const animation = node.physics?.animation;
  return animation !== undefined && animation.nearest !== holder?.physics?.animation?.nearest;
}

/** An animation comes before a motion, except that a dynamic body does not follow the nodes above it. */
export function followsAnimation({ physics, index }: ModelNode): boolean {
  const { animation, motion } = physics ?? {};
  return animation !== undefined && (!motion || motion.isKinematic || animation.nearest === index);
}

/** Whether the file alone says where a node with a motion will be. */
function isPosed(node: ModelNode): boolean {
  const { isKinematic, linearVelocity, angularVelocity } = node.physics!.motion!;
  return followsAnimation(node) || (isKinematic && vec3.length(linearVelocity) + vec3.length(angularVelocity) === 0);
}

/**
 * The node that heads each body, with all its nodes. Under a motion every node is part of that body. Elsewhere each
 * collider or trigger, a compound one as a whole, is a body.
 * So is an animated node whose path is known, which then carries and pushes what it meets.
 */
export function sortIntoBodies(nodes: readonly ModelNode[]): Map<ModelNode, ModelNode[]> {
  const holderOf = (above: ModelNode | undefined, node: ModelNode): ModelNode | undefined => {
    const { motion, collider, trigger, triggerParts } = node.physics ?? {};
    if (motion) return node;
    if (above?.physics?.motion) return movesWithin(node, above) && isPosed(above) ? node : above;
    const isPart = above?.physics?.triggerParts?.has(node.index);
    return collider || (!isPart && (trigger ?? triggerParts)) || movesWithin(node, above) ? node : above;
  };
  const holders = nodes.map((node) => [node, ...ancestorsOf(node)].reduceRight(holderOf, undefined));
  const members = new Map(nodes.filter((node, i) => holders[i] === node).map((node) => [node, [] as ModelNode[]]));
  holders.forEach((holder, i) => holder && members.get(holder)!.push(nodes[i]));
  return members;
}
