/** For each edge, the numbers of the triangles that have it. Corners are numbers below `vertexCount`. */
export function trianglesAtEdges(triangles: readonly (readonly number[])[], vertexCount: number): number[][] {
  const edges = new Map<number, number[]>();
  triangles.forEach((triangle, number) => {
    triangle.forEach((from, corner) => {
      const to = triangle[(corner + 1) % 3];
      const edge = Math.min(from, to) * vertexCount + Math.max(from, to);
      if (!edges.get(edge)?.push(number)) edges.set(edge, [number]);
    });
  });
  return [...edges.values()];
}
