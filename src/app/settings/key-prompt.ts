/** The bar at the foot of the help, which waits for a new key and settles a conflict. */
import type { Action } from '../input/actions.js';
import { labelOf } from '../input/bound-keys.js';
import { canBind, chordOf } from '../input/keys.js';
import { button, element } from '../panels/dom.js';
import { borrows } from './key-bindings.js';
import type { KeyBindings, Slot } from './key-bindings.js';

const INVITATION = 'Choose a key to change it, or + to add one. A change holds in this scene only.';
const MODIFIERS = ['Shift', 'Control', 'Meta', 'Alt'];

export class KeyPrompt {
  /** What is being changed. */
  slot: Slot | null = null;
  private readonly text = element('p', { role: 'status' });
  private readonly choices = element('div', { class: 'key-choices' });
  readonly root = element('footer', { class: 'key-prompt' }, this.text, this.choices);
  private readonly resetButton = button('chip', ['Reset keys'], () => {
    const undo = this.bindings.reset();
    const undoButton = button('chip', ['Undo'], () => {
      undo();
      this.finish(INVITATION);
    });
    this.finish(INVITATION);
    this.say('The keys of this scene are the defaults again.', undoButton);
    undoButton.focus();
  });
  /** Shift is itself the new key only if it comes up with no other key pressed. */
  private loneShift = false;

  /** `changed` is called when a change starts or ends, with the slot that should then have the focus. */
  constructor(
    private readonly bindings: KeyBindings,
    private readonly changed: (focus: Slot | null) => void,
  ) {
    window.addEventListener('keydown', (event) => this.slot && this.keyDown(this.slot, event), true);
    window.addEventListener('keyup', ({ key }) => {
      if (this.slot && this.loneShift && key === 'Shift') this.offer(this.slot, 'ShiftLeft');
    });
    this.say(INVITATION, this.resetButton);
  }

  start(slot: Slot): void {
    this.slot = slot;
    this.ask(slot, `Press a key for “${slot.action.label}”. Esc cancels.`);
    this.changed(slot);
  }

  cancel(): void {
    this.finish(INVITATION);
  }

  private keyDown(slot: Slot, event: KeyboardEvent): void {
    // The game must not act on a key that is being chosen.
    event.stopImmediatePropagation();
    const onChoice = this.choices.contains(document.activeElement);
    this.loneShift = event.key === 'Shift' && !onChoice;
    if (onChoice && ['Tab', 'Enter', 'Space'].includes(event.code) && !event.repeat) return;
    event.preventDefault();
    if (event.repeat || MODIFIERS.includes(event.key)) return;
    if (event.code === 'Escape') this.cancel();
    else if (event.code === 'Tab') this.choices.querySelector('button')?.focus();
    else if (event.altKey) this.ask(slot, 'Keys with Alt belong to the browser. Press another key.');
    else this.offer(slot, chordOf(event));
  }

  private offer(slot: Slot, key: string): void {
    this.loneShift = false;
    const name = labelOf(key) || 'That key';
    if (!canBind(key)) return this.ask(slot, `${name} belongs to the browser. Press another key.`);
    const rivals = key === slot.key ? [] : this.bindings.rivalsFor(slot.action, key);
    if (rivals.length === 0) return this.bind(slot, key);
    const names = rivals.map(({ label }) => `“${label}”`).join(' and ');
    const lent = rivals.every((rival) => borrows(slot.action, rival));
    const take = button('chip', [lent ? 'Use it in this mode' : 'Take it'], () => this.bind(slot, key, rivals));
    const canSwap = slot.key !== null && !lent && rivals.length === 1;
    const swap = canSwap ? [button('chip', ['Swap'], () => this.bind(slot, key, rivals, true))] : [];
    const advice = canSwap ? ` Swap gives that ${labelOf(slot.key ?? '')} instead.` : '';
    this.say(`${name} already runs ${names}.${advice}`, ...swap, take, this.cancelButton());
    this.choices.querySelector('button')?.focus();
  }

  private bind(slot: Slot, key: string | null, rivals: readonly Action[] = [], swap = false): void {
    const { action } = slot;
    this.bindings.bind(slot, key, swap);
    const reports = [action, ...rivals].map((each) => `“${each.label}”: ${this.bindings.describe(each)}.`);
    const modal = key === null ? undefined : this.bindings.modalRivalFor(action, key);
    if (modal) reports.push(`In another mode this key runs “${modal.label}”.`);
    this.finish(reports.join(' '), { action, key });
  }

  private ask(slot: Slot, text: string): void {
    const remove = slot.key === null ? [] : [button('chip', ['Remove key'], () => this.bind(slot, null))];
    this.say(text, ...remove, this.cancelButton());
  }

  private cancelButton(): HTMLElement {
    return button('chip', ['Cancel'], () => this.cancel());
  }

  private finish(text: string, focus = this.slot): void {
    this.slot = null;
    this.loneShift = false;
    this.say(text, this.resetButton);
    this.changed(focus);
  }

  private say(text: string, ...choices: HTMLElement[]): void {
    this.text.textContent = text;
    if (choices[0] !== this.choices.firstChild) this.choices.replaceChildren(...choices);
    this.root.classList.toggle('asking', this.slot !== null);
  }
}
