// State that survives a reload. Every later release must read it; `web/README.md` has the format.
//
// Invariant: a text that cannot be read is never lost. It is set aside if it is damaged, and left
// alone if a newer version wrote it.

import { notify } from "../ui/notice.ts";
import { isObject } from "./spec.ts";

const VERSION = 2;
const BLOCKED = "This browser is not saving anything, so your work will not survive a reload.";
const FULL = "This browser has no room to save more, so new work will not survive a reload.";

type Fields = Record<string, unknown>;

export interface Shape {
  name: string;
  /** Names the state in a message. */
  what: string;
  isState(value: Fields): boolean;
  /** Turns a state of format 1, which has not been checked, into today's. */
  fromFormat1?(value: Fields): Fields;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** State that all tabs share. Load it just before each change, since another tab may have saved. */
export class Store<State extends object> {
  readonly #key: string;
  readonly #shape: Shape;
  readonly #area: "localStorage" | "sessionStorage";
  /** A state that could not be saved, and the text that it would have replaced. */
  #unsaved: { state: State; over: string | null } | undefined;

  constructor(shape: Shape, area: "localStorage" | "sessionStorage" = "localStorage") {
    this.#key = `cryptarith:${shape.name}`;
    this.#shape = shape;
    this.#area = area;
  }

  load(): State | undefined {
    if (this.#unsaved) return this.#unsaved.state;
    const found = this.#read(this.#text());
    return found === "keep" ? undefined : found;
  }

  save(state: State): void {
    const mayReplace = this.#read(this.#text()) !== "keep";
    const text = this.#text();
    const over = this.#unsaved ? this.#unsaved.over : text;
    // After a failed save this tab has not followed the others, and must not write over their work.
    const isSaved =
      mayReplace &&
      text === over &&
      this.#write(this.#key, JSON.stringify({ ...state, version: VERSION }));
    this.#unsaved = isSaved ? undefined : { state, over };
  }

  /** Calls back when another tab changes the state. */
  watch(changed: () => void): void {
    addEventListener("storage", ({ key }) => key === this.#key && changed());
  }

  #text(): string | null {
    try {
      return window[this.#area].getItem(this.#key);
    } catch {
      warn(BLOCKED);
      return null;
    }
  }

  #write(key: string, text: string): boolean {
    try {
      window[this.#area].setItem(key, text);
      return true;
    } catch (error) {
      warn(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : BLOCKED);
      return false;
    }
  }

  /** "keep" is for a text that can be neither read nor moved. */
  #read(text: string | null): State | undefined | "keep" {
    if (text === null) return undefined;
    const { what, isState, fromFormat1 } = this.#shape;
    const value = parsed(text);
    if (isObject(value)) {
      const state = value.version === 1 ? fromFormat1?.(value) : value.version === VERSION && value;
      if (state && isState(state)) return state as State;
      if (Number(value.version) > VERSION) {
        warn(
          `A newer version of this page saved your ${what}. That is left as it is, and ` +
            "changes made here will not be saved.",
        );
        return "keep";
      }
    }
    warn(`What was saved of your ${what} is damaged. It has been set aside.`);
    if (!this.#write(`${this.#key}:damaged:${Date.now()}`, text)) return "keep";
    window[this.#area].removeItem(this.#key);
    return undefined;
  }
}

/** What is typed into a form. Each tab keeps its own, and a new tab starts from the latest. */
export class TabStore<State extends object> {
  readonly #own: Store<State>;
  readonly #latest: Store<State>;

  constructor(shape: Shape) {
    this.#own = new Store(shape, "sessionStorage");
    this.#latest = new Store(shape);
  }

  load(): State | undefined {
    return this.#own.load() ?? this.#latest.load();
  }

  save(state: State): void {
    this.#own.save(state);
    this.#latest.save(state);
  }
}

const warned = new Set<string>();

/** State is saved at every key, so a message that was dismissed must not come back. */
function warn(message: string): void {
  if (!warned.has(message)) notify(message);
  warned.add(message);
}
