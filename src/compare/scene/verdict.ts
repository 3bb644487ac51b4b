/** Weighs a comparison's findings by one rule for both solvers: faults, then convergence, then errors, then speed. */
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import type { Findings, SolverReport, Verdict } from './report.js';
import { faultsOf, figure, lengthText, secondsText } from './wording.js';

interface Preference {
  readonly solver: SolverName;
  /** Follows "Havok suits this scene:". */
  readonly reason: string;
}

const NAMES: Readonly<Record<SolverName, string>> = { custom: 'the custom solver', havok: 'Havok' };
/** One solver has converged for longer if it has by this factor, and by this many seconds. */
const [LONGER, LONGER_SECONDS] = [1.5, 0.25];
/** One solver's error is less if it is by this factor, and by this many metres. */
const [TIGHTER, TIGHTER_METRES] = [2, 0.005];
/** One solver is faster if it is by this factor, and by this many milliseconds a step. Less is lost in a timer's noise. */
const [FASTER, FASTER_MILLISECONDS] = [1.25, 0.1];

const otherThan = (solver: SolverName): SolverName => (solver === 'custom' ? 'havok' : 'custom');
const sentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1)}.`;
const partingTime = ({ partsFromFinerRun }: SolverReport): number => partsFromFinerRun?.time ?? Infinity;

/** The solver whose figure is clearly the less, with its figure and the other's. */
function lesser(
  { solvers }: Findings,
  of: (report: SolverReport) => number,
  factor: number,
  margin: number,
): [SolverName, number, number] | null {
  for (const solver of SOLVERS) {
    const [own, other] = [of(solvers[solver]), of(solvers[otherThan(solver)])];
    if (other >= factor * own && other - own >= margin) return [solver, own, other];
  }
  return null;
}

function byFaults({ solvers }: Findings): Preference | null {
  const sound = SOLVERS.filter((solver) => faultsOf(solvers[solver]).length === 0);
  return sound.length === 1 ? { solver: sound[0], reason: 'it neither explodes nor lets anything through' } : null;
}

/** Of two runs that agree to the end, neither is nearer the truth. */
function byConvergence(findings: Findings): Preference | null {
  if (!findings.firstDivergence) return null;
  const found = lesser(findings, partingTime, LONGER, LONGER_SECONDS);
  if (!found || findings.seconds - found[1] < LONGER_SECONDS) return null;
  const [worse, short, long] = found;
  const own = long === Infinity ? 'throughout' : `for ${secondsText(long)}`;
  return {
    solver: otherThan(worse),
    reason: `it stays near its own finer run ${own}, and ${NAMES[worse]} for ${secondsText(short)}`,
  };
}

function byErrors(findings: Findings): Preference | null {
  const error = ({ deepestOverlap, worstJointError }: SolverReport): number =>
    Math.max(deepestOverlap?.depth ?? 0, worstJointError.linear?.error ?? 0);
  const found = lesser(findings, error, TIGHTER, TIGHTER_METRES);
  return (
    found && {
      solver: found[0],
      reason: `its worst overlap or joint gap is ${lengthText(found[1])}, against ${lengthText(found[2])}`,
    }
  );
}

function bySpeed(findings: Findings): Preference | null {
  const found = lesser(findings, ({ stepTime }) => stepTime.typical, FASTER, FASTER_MILLISECONDS);
  return (
    found && { solver: found[0], reason: `a step takes it ${figure(found[1])} ms, against ${figure(found[2])} ms` }
  );
}

/** A scene is chaotic once no run agrees with any that it is held against. */
function chaosTime({ solvers, finerRunsPart }: Findings): number | null {
  const parted = Math.max(...SOLVERS.map((solver) => partingTime(solvers[solver])));
  return finerRunsPart && parted < Infinity ? Math.max(parted, finerRunsPart.time) : null;
}

function agreementText(findings: Findings, chaoticAfter: number | null): string {
  const { firstDivergence, finerRunsPart, seconds, solvers } = findings;
  const agreement = firstDivergence
    ? `the solvers part at ${secondsText(firstDivergence.time)}`
    : `the solvers agree for all ${secondsText(seconds)}`;
  if (chaoticAfter !== null)
    return `${agreement}. The scene is chaotic: after ${secondsText(chaoticAfter)} neither is right, as a finer step changes the outcome of each`;
  if (finerRunsPart) {
    const unsettled = SOLVERS.find((solver) => partingTime(solvers[solver]) <= finerRunsPart.time);
    const meaning = unsettled
      ? `and by then the step changes what ${NAMES[unsettled]} does, so its finer run may not be fine enough`
      : 'so they differ in their physics and not only by their step';
    return `${agreement}. Their finer runs part at ${secondsText(finerRunsPart.time)}, ${meaning}`;
  }
  const coarse = SOLVERS.every((solver) => solvers[solver].partsFromFinerRun);
  return `${agreement}. Their finer runs agree${coarse ? ', but neither solver follows those at this rate: take a higher one' : ''}`;
}

export function judge(findings: Findings): Verdict {
  const chaoticAfter = chaosTime(findings);
  const faults = SOLVERS.flatMap((solver) =>
    faultsOf(findings.solvers[solver]).map((fault) => `${NAMES[solver]} ${fault}`),
  );
  const preference = byFaults(findings) ?? byConvergence(findings) ?? byErrors(findings) ?? bySpeed(findings);
  const faster = bySpeed(findings);
  const texts = [
    preference
      ? `${NAMES[preference.solver]} suits this scene better: ${preference.reason}`
      : 'neither solver suits this scene better',
    ...(faster && faster.solver !== preference?.solver ? [`${NAMES[faster.solver]} is faster: ${faster.reason}`] : []),
    ...faults,
    agreementText(findings, chaoticAfter),
  ];
  return { favours: preference?.solver ?? null, chaoticAfter, text: texts.map(sentence).join(' ') };
}
