/** While the vehicle moves, the stage has the class `in-motion`, and the style sheet shows only what driving needs. */
import { required } from '../panels/dom.js';
import './motion-mode.css';

/** In milliseconds: how long the controls stay after the pointer has moved, and after the vehicle has stopped. */
const [POINTER_TIME, STANDING_TIME] = [2500, 1500];

export class MotionMode {
  private readonly stage = required('stage');
  private readonly drawers = this.stage.getElementsByClassName('drawer');
  private wakeUntil = 0;
  private movingUntil = 0;

  constructor() {
    // A thumb on the steering or a pedal is driving, and asks for no menu.
    const isDriving = ({ target }: Event): boolean => target instanceof Element && target.closest('.touch') !== null;
    // A browser repeats the last place of a mouse at rest when what lies under it changes.
    let place = '';
    window.addEventListener('pointermove', ({ pointerType, screenX, screenY }) => {
      if (pointerType === 'touch' || place === `${screenX} ${screenY}`) return;
      place = `${screenX} ${screenY}`;
      this.wake();
    });
    window.addEventListener('pointerdown', (event) => isDriving(event) || this.wake());
    window.addEventListener('keydown', ({ key }) => key === 'Tab' && this.wake(), true);
  }

  get on(): boolean {
    return this.stage.classList.contains('in-motion');
  }

  /** Call for each picture. `underWay` is null while nobody is driving, as in a pause. */
  refresh(underWay: boolean | null): void {
    const now = performance.now();
    if (underWay !== false) this.movingUntil = underWay ? now + STANDING_TIME : 0;
    this.stage.classList.toggle('in-motion', now < this.movingUntil && now >= this.wakeUntil && !this.inUse());
  }

  /** The keyboard is on a control, or a panel is open. */
  private inUse(): boolean {
    const { activeElement } = document;
    const focused = this.stage.contains(activeElement) && activeElement!.matches(':focus-visible');
    return focused || Array.from(this.drawers).some((drawer) => !drawer.closest('[hidden]'));
  }

  private wake(): void {
    this.wakeUntil = performance.now() + POINTER_TIME;
    this.stage.classList.remove('in-motion');
  }
}
