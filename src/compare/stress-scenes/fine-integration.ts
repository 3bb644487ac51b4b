/** Reference motions that have no closed form: the classical Runge-Kutta method, with an error of order step⁴. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';

export type State = readonly number[];
/** The rate of change of each number of a state. */
export type Rates = (state: State, time: number) => State;

function moved(state: State, rates: State, span: number): State {
  return state.map((value, i) => value + rates[i] * span);
}

function rungeKutta(rates: Rates, state: State, time: number, step: number): State {
  const a = rates(state, time);
  const b = rates(moved(state, a, step / 2), time + step / 2);
  const c = rates(moved(state, b, step / 2), time + step / 2);
  const d = rates(moved(state, c, step), time + step);
  return state.map((value, i) => value + (step * (a[i] + 2 * b[i] + 2 * c[i] + d[i])) / 6);
}

/** The state at any time from 0 on. Steps are taken when first needed and kept, so times may come in any order. */
export function integrate(rates: Rates, start: State, step: number): (time: number) => State {
  const states = [start];
  return (time) => {
    const whole = Math.floor(time / step);
    for (let i = states.length - 1; i < whole; i++) states.push(rungeKutta(rates, states[i], i * step, step));
    return rungeKutta(rates, states[whole], whole * step, time - whole * step);
  };
}

/** In radians a step. It is short because a tumbling body magnifies errors each time it nears its middle axis. */
const ROTATION_STEP = 0.015;

/** The rotation, from none, of a body whose angular velocity is `spinOf`, and never much over `fastest`. */
export function integrateRotation(
  spinOf: (rotation: Quat, time: number) => Vec3,
  fastest: number,
): (time: number) => Quat {
  const rates: Rates = ([x, y, z, w], time) => {
    const spin = spinOf(quat.normalize([x, y, z, w]), time);
    return quat.multiply([spin[0] / 2, spin[1] / 2, spin[2] / 2, 0], [x, y, z, w]);
  };
  const stateAt = integrate(rates, quat.IDENTITY, ROTATION_STEP / fastest);
  return (time) => {
    const [x, y, z, w] = stateAt(time);
    return quat.normalize([x, y, z, w]);
  };
}
