// Run from source, as in tests, a thread needs a TypeScript loader of its own.
import { register } from 'tsx/esm/api';

register();
export default (await import('./pool-worker.ts')).default;
