/** Starts and ends the page's races, and keeps the cup. The race itself is in the run, so it rewinds with it. */
import { CUP_TRACKS, cupSchema, isOver, NO_RACES, raceOf, RACES_FORMAT, withResult } from '../../../drive/race/cup.js';
import type { Cup, RaceOptions, Races } from '../../../drive/race/cup.js';
import { standingsOf } from '../../../drive/race/race-rules.js';
import {
  boardCount,
  COUNTDOWN_STEPS,
  FIELDS,
  MAX_BOARDS,
  MAX_RACE_LAPS,
  raceTime,
} from '../../../drive/race/race-setup.js';
import type { RaceSetup } from '../../../drive/race/race-setup.js';
import type { EndedRun } from '../../../drive/run/run-observer.js';
import { KeptFile } from '../../shell/browser-store.js';
import type { DriveParts } from '../drive-extension.js';

export const RACES_KEY = 'skyroll.races';

export type RacePhase = 'countdown' | 'racing' | 'finished';

const upTo = (most: number): string[] => Array.from({ length: most }, (_, i) => String(i + 1));

const isUnderWay = (cup: Cup | null): cup is Cup => cup !== null && cup.places.length > 0 && !isOver(cup);

export class RaceDirector {
  races: Races;
  /** The round of the cup that this race is, from 0. */
  round: number | null = null;
  private readonly file: KeptFile<Races>;
  /** How many had finished when the cup was last told. */
  private scored = 0;
  /** The rounds of this cup that were left, so that one which is brought back still counts. */
  private leftRounds = new WeakMap<EndedRun, number | null>();
  private readonly setAside: (cup: Cup) => Promise<void>;

  constructor(private readonly parts: DriveParts) {
    const { context, host } = parts;
    this.file = new KeptFile({
      key: RACES_KEY,
      label: 'Races',
      format: RACES_FORMAT,
      warn: (text) => context.notices.warn(text),
    });
    this.races = this.file.read() ?? NO_RACES;
    this.file.watch(() => {
      this.races = this.file.read() ?? NO_RACES;
      context.redraw();
    });
    this.setAside = context.drafts.openTrash<Cup>({
      name: 'cup',
      schema: cupSchema,
      describe: ({ places }) => `your cup, after ${places.length} of ${CUP_TRACKS.length}`,
      restore: (cup) => this.replaceCup(cup),
    });
    host.run.observe({
      beforeRestart: (ended) => void this.leftRounds.set(ended, this.round),
      onRestart: (restored) => {
        this.round = (restored && this.leftRounds.get(restored)) ?? null;
        this.showInAddress();
      },
    });
    const wanted = context.address.choice('race', ['0', '1', 'cup'], '0');
    if (wanted === 'cup') this.continueCup();
    if (wanted !== '0' && !this.race) this.start(this.addressedOptions());
  }

  /** Null while there is none, or while something else has the stage. */
  get race(): RaceSetup | null {
    const { session, subScene } = this.parts.host;
    return subScene ? null : session.race;
  }
  /** It is over for the page once every person has finished. */
  get phase(): RacePhase {
    if (this.parts.host.session.steps < COUNTDOWN_STEPS) return 'countdown';
    return this.sinceFinish >= 0 ? 'finished' : 'racing';
  }
  /** In seconds. Below zero until then. */
  get sinceFinish(): number {
    const { steps, riders, race } = this.parts.host.session;
    const finishes = riders.slice(0, race?.people).map(({ stats }) => stats.progress.finishTime ?? Infinity);
    return raceTime(steps) - Math.max(...finishes);
  }
  /** The cup that this race is a round of. */
  get cup(): Cup | null {
    return this.round === null ? null : this.races.cup;
  }

  /** A race that is still on the grid takes the change at once. */
  choose(changes: Partial<RaceOptions>): void {
    const options = { ...this.races.options, ...changes };
    this.change((races) => ({ ...races, options: { ...options, boards: Math.max(options.boards, options.players) } }));
    if (this.race && this.phase === 'countdown' && !this.cup) this.start();
  }

  start(options: RaceOptions = this.races.options): void {
    this.restart(raceOf(options));
  }

  leave(): void {
    this.restart(null);
  }

  /** What follows a result: the cup's next round, or else the same race again. */
  next(): void {
    if (this.cup && !isOver(this.cup)) this.continueCup();
    else this.restart(this.race);
  }

  startCup(): void {
    const replaced = this.replaceCup({ options: this.races.options, places: [] });
    if (replaced) void this.setAside(replaced);
  }

  continueCup(): void {
    const { cup } = this.races;
    if (!cup || isOver(cup)) return;
    this.parts.host.setTrack(CUP_TRACKS[cup.places.length]);
    this.start(cup.options);
    this.round = cup.places.length;
    this.showInAddress();
  }

  /** Those still racing are placed as they stand, and again as each of them finishes. */
  afterStep(): void {
    const { round } = this;
    if (round === null || this.phase !== 'finished') return void (this.scored = 0);
    const standings = standingsOf(this.parts.host.session);
    const finished = standings.filter(({ finishTime }) => finishTime !== null).length;
    if (finished === this.scored) return;
    this.scored = finished;
    const places = standings.toSorted((a, b) => a.rider - b.rider).map(({ place }) => place);
    this.change((races) => withResult(races, round, places));
  }

  /** Returns the cup that was under way, if one was. */
  private replaceCup(cup: Cup): Cup | undefined {
    const replaced = this.races.cup;
    this.change((races) => ({ ...races, cup }));
    this.continueCup();
    this.leftRounds = new WeakMap();
    return isUnderWay(replaced) ? replaced : undefined;
  }

  private restart(race: RaceSetup | null): void {
    const { run, session } = this.parts.host;
    run.restart(session.track, { ...run.setup, race });
  }

  private change(edit: (races: Races) => Races): void {
    this.file.update((stored) => (this.races = edit(stored ?? NO_RACES)));
  }

  private addressedOptions(): RaceOptions {
    const { address } = this.parts.context;
    const { options } = this.races;
    const count = (name: 'boards' | 'laps' | 'players', most: number): number =>
      Number(address.choice(name, upTo(most), String(options[name])));
    const players = count('players', 2);
    const boards = Math.max(players, count('boards', MAX_BOARDS));
    return {
      boards,
      players,
      laps: count('laps', MAX_RACE_LAPS),
      rivals: address.choice('rivals', FIELDS, options.rivals),
    };
  }

  private showInAddress(): void {
    const { address } = this.parts.context;
    const { race } = this.parts.host.session;
    const strengths = [...new Set(race?.rivals)];
    address.set('race', race && (this.round === null ? '1' : 'cup'));
    address.set('boards', race && String(boardCount(race)));
    address.set('laps', race && String(race.laps));
    address.set('players', race && String(Math.max(1, race.people)));
    address.set('rivals', strengths.length > 1 ? 'mixed' : (strengths.at(0) ?? null));
  }
}
