/** Every scene's one way to keep its work across a reload, and to undo a discard. */
import type { Notices } from '../shell/notices.js';
import type { DraftHost, DraftOptions, Revision } from './draft.js';
import { Draft } from './draft.js';
import { nextTimestamp } from './timestamp.js';

/** Something that one action brings back. */
export interface Discarded {
  /** Of its draft, if it is in one. */
  readonly name?: string;
  /** For the middle of a sentence. */
  readonly label: string;
  /** In milliseconds since 1970. */
  readonly savedAt: number;
  bringBack(): Promise<void>;
}

interface TrashOptions<Work> extends Pick<DraftOptions<Work>, 'name' | 'schema' | 'describe'> {
  /** Puts it back, or throws. Returns what it has taken the place of, if anything, which is set aside in turn. */
  restore(work: Work): Work | void;
}

type OpenDraft = Pick<Draft<unknown>, 'earlier' | 'atRisk' | 'flush' | 'refresh' | 'bringBack'>;

export class Drafts {
  private readonly drafts: OpenDraft[] = [];
  private offers: Discarded[] = [];
  /** When the present run of undos began. What they displace waits its turn, so that repeating one goes further back. */
  private undoingSince = Infinity;
  /** An undo waits for those before it, and for the drafts that are being opened. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly storage: Pick<DraftHost, 'store' | 'session'>,
    private readonly notices: Pick<Notices, 'warn' | 'flash' | 'offer' | 'withdrawOffer'>,
    private readonly redraw: () => void = () => {},
  ) {}

  /** The latest first. */
  get discarded(): Discarded[] {
    const revisions = this.drafts.flatMap((draft) => draft.earlier.map((revision) => this.entry(draft, revision)));
    return [...this.offers, ...revisions].toSorted((a, b) => b.savedAt - a.savedAt);
  }

  get atRisk(): boolean {
    return this.drafts.some((draft) => draft.atRisk);
  }

  /** It never rejects: without storage, drafts last until the page closes. */
  async open<Work>(options: DraftOptions<Work>): Promise<Draft<Work>> {
    const opening = Draft.open(
      options,
      this.hostOf(() => draft),
    );
    this.queue = Promise.all([this.queue, opening.then((opened) => this.drafts.push(opened))]);
    const draft: Draft<Work> = await opening;
    return draft;
  }

  /** For things that are stored by other means until they are deleted or replaced. Give the result each one that is. */
  openTrash<Work>(options: TrashOptions<Work>): (deleted: Work) => Promise<void> {
    let latest: Work | null = null;
    const restore = (work: Work): void => void (latest = options.restore(work) ?? null);
    const draft: Draft<Work> = new Draft(
      { ...options, capture: () => latest, restore, removeOnRestore: true },
      this.hostOf(() => draft),
    );
    this.drafts.push(draft);
    this.queue = Promise.all([this.queue, draft.refresh().then(this.redraw)]);
    return (deleted) => {
      latest = deleted;
      draft.changed();
      draft.discard();
      return draft.flush();
    };
  }

  /** For what has just been discarded and is in no draft. The offer lasts until the page closes. */
  offerUndo(label: string, undo: () => void): void {
    const offer: Discarded = {
      label,
      savedAt: nextTimestamp(),
      bringBack: async () => {
        if (!this.offers.includes(offer)) return;
        this.offers = this.offers.filter((other) => other !== offer);
        undo();
        this.confirm(label);
      },
    };
    this.offers.unshift(offer);
    this.announce(offer);
  }

  /** Brings back the latest thing discarded. */
  undo(): Promise<void> {
    const undoing = this.queue.then(() => {
      const { discarded } = this;
      let next = discarded.find(({ savedAt }) => savedAt < this.undoingSince);
      if (!next) [next, this.undoingSince] = [discarded.at(0), Infinity];
      if (!next) return this.notices.flash('Nothing has been discarded');
      this.undoingSince = next.savedAt;
      return next.bringBack();
    });
    this.queue = undoing.catch(() => {});
    return undoing;
  }

  async flush(): Promise<void> {
    await Promise.all(this.drafts.map((draft) => draft.flush()));
  }

  async refresh(): Promise<void> {
    await Promise.all(this.drafts.map((draft) => draft.refresh()));
  }

  private hostOf(draft: () => OpenDraft): DraftHost {
    return {
      ...this.storage,
      warn: (text) => this.notices.warn(text),
      discarded: (revision) => this.announce(this.entry(draft(), revision)),
    };
  }

  private entry(draft: OpenDraft, revision: Revision): Discarded {
    const { name, label, savedAt } = revision.header;
    const bringBack = async (): Promise<void> => {
      if (await draft.bringBack(revision)) this.confirm(label);
    };
    return { name, label, savedAt, bringBack };
  }

  private announce(discarded: Discarded): void {
    this.undoingSince = Infinity;
    this.redraw();
    this.notices.offer(`Set aside ${discarded.label}`, 'Undo', () => void discarded.bringBack());
  }

  private confirm(label: string): void {
    this.notices.withdrawOffer();
    this.notices.flash(`Brought back ${label}`);
    this.redraw();
  }
}
