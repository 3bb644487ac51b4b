/** The sheet in `index.html` that covers the page while it loads, and again if it cannot go on. */
import { button, required } from '../panels/dom.js';
import { messageOf } from './notices.js';

const WEBGL_ADVICE = 'Turn on hardware acceleration in its settings, or try another browser.';

export function hideCover(): void {
  required('cover').hidden = true;
}

export function showFailure(error: unknown): void {
  const cover = required('cover');
  if (cover.classList.contains('failed')) return;
  const text = required('cover-text');
  text.role = 'alert';
  // Told by name, as importing the class would bring Babylon into the entry script.
  const noWebGl = error instanceof Error && error.name === 'WebGLMissingError';
  text.textContent = `Skyroll cannot run. ${messageOf(error)}${noWebGl ? ` ${WEBGL_ADVICE}` : ''}`;
  cover.append(button('chip', ['Try again'], () => location.reload()));
  cover.classList.add('failed');
  cover.hidden = false;
}
