export class CustomSolver {
  constructor() {
    throw new Error('The custom solver is being written; use havok until this file is replaced.');
  }
}
