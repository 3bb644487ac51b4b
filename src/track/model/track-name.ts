/** The name of a track that is made from a model, and its `track` in the page's address. */
export const MODEL_TRACK = 'model';
