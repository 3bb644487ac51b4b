/** The short sounds of a time trial. */

export type Cue = 'countdown' | 'go' | 'checkpoint' | 'missed' | 'finish' | 'medal';

const waiting = new Set<Cue>();

/** Call it from any step. The cue sounds with the next picture, or is dropped if the drive cannot be heard then. */
export function playCue(cue: Cue): void {
  waiting.add(cue);
}

/** The cues asked for since the last call, each once. */
export function takeCues(): Cue[] {
  const cues = [...waiting];
  waiting.clear();
  return cues;
}
