/** In milliseconds: how long the page waits before it changes by itself. The browser tests hold these timers still. */

/** Long enough to read a few words while driving. */
export const FLASH_TIME = 2200;
/** Long enough to notice a slip, and reach for the button. */
export const OFFER_TIME = 8000;
/** A download that brings nothing for this long has failed. */
export const STALL_TIME = 20_000;
