/**
 * `scripts/build-kernel.js` writes `kernel-binary.js`. The module is text in it, so it loads wherever a script does. It
 * is deflated first, as a server's compression does badly on base64.
 */
export const KERNEL_BASE64: string;
/** A digest of the kernel's source. A snapshot's memory is read only by the kernel that wrote it. */
export const KERNEL_VERSION: string;
