import { Signal } from './signal.ts';

export type Lock = 'none' | 'swipe' | 'secure';

/** Whether the screen is on, and whether the keyguard covers it. */
export class Power {
  readonly changed = new Signal();
  #awake = true;
  #lock: Lock = 'none';
  #locked = false;

  get awake(): boolean {
    return this.#awake;
  }

  get locked(): boolean {
    return this.#locked;
  }

  get secure(): boolean {
    return this.#lock === 'secure';
  }

  setLock(lock: Lock): void {
    this.#lock = lock;
    if (lock === 'none') this.#locked = false;
    this.changed.emit();
  }

  sleep(): void {
    this.#awake = false;
    this.#locked = this.#lock !== 'none';
    this.changed.emit();
  }

  wake(): void {
    this.#awake = true;
    this.changed.emit();
  }

  /** Does nothing to a secure lock, or while the screen is off. */
  dismissKeyguard(): void {
    if (this.secure || !this.#awake) return;
    this.#locked = false;
    this.changed.emit();
  }
}
