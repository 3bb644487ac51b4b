/** The stress tests that the unit tests hold our solver to, with Havok's figures beside ours. */
import { CONTACT_TESTS } from '../../src/compare/stress-scenes/contact-tests.js';
import { JOINT_TESTS } from '../../src/compare/stress-scenes/joint-tests.js';
import { runStressTest } from '../../src/compare/stress-scenes/stress-test.js';
import type { StressTest } from '../../src/compare/stress-scenes/stress-test.js';
import type { Figures, Group, Row } from '../group.js';

/** A test runs once on each solver, for all its rows. */
function rowsOf(test: StressTest): Row[] {
  const runs: Record<string, number[]> = {};
  return test.requirements.map(({ name, label, unit, limit }, i) => ({
    name,
    label,
    unit: unit === '%' ? unit : ` ${unit}`,
    target: limit,
    async measure({ contenders }) {
      const figures: Figures = {};
      for (const engine of contenders) {
        runs[engine] ??= await runStressTest(test, engine === 'ours' ? 'custom' : 'havok');
        figures[engine] = { value: runs[engine][i] };
      }
      return figures;
    },
  }));
}

function group(name: string, title: string, tests: readonly StressTest[]): Group {
  return { name, title, contenders: ['ours', 'havok'], rows: tests.flatMap(rowsOf) };
}

export const contacts = group('contacts', 'Stacks and hard contacts', CONTACT_TESTS);
export const joints = group('joints', 'Error of joints', JOINT_TESTS);
