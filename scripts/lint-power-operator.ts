/**
 * Refuses `**` in simulation source: it is `Math.pow`, whose last bit differs between JavaScript engines. oxlint has
 * no such rule, and its plugins reserve gigabytes of address space, which small machines refuse.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'vite';

const NOT_SIMULATION = /^(app|cli)[\\/]|\.test\.ts$/;

for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.ts') || NOT_SIMULATION.test(name)) continue;
  const path = join('src', name);
  const source = readFileSync(path, 'utf8');
  const check = (node: { operator: string; start: number }): void => {
    if (!node.operator.startsWith('**')) return;
    const line = source.slice(0, node.start).split('\n').length;
    console.error(`${path}:${line}: ** differs between JavaScript engines; multiply, or use src/core/math`);
    process.exitCode = 1;
  };
  new Visitor({ BinaryExpression: check, AssignmentExpression: check }).visit(parseSync(path, source).program);
}
