/** What the runner keeps through a reload: a level that the address cannot name, and its song. */
import * as v from 'valibot';

const schema = v.object({
  title: v.string(),
  /** The text of a level file, which holds the song's corrections too. */
  level: v.string(),
  song: v.nullable(v.file()),
});

export type RunnerDraft = v.InferOutput<typeof schema>;

export const RUNNER_DRAFT = {
  name: 'runner',
  schema,
  describe: ({ title }: RunnerDraft): string => `your level “${title}”`,
};
