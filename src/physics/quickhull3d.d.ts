/** The package's main file imports paths without extensions, which Node refuses. Its bundle loads, but has no types. */
declare module 'quickhull3d/dist/quickhull3d.js' {
  export { default } from 'quickhull3d';
}
