// Keeps the page's address and its store in step, both ways. Each entry of the undo history gets one
// in the browser's history, so that Back is Undo and Forward is Redo. An open dialog has one too, so
// that Back closes it.

import { withoutPairs } from "../base/app-address.ts";
import { DIALOGS, type Store } from "./store.ts";
import type { Entry } from "./undo-history.ts";

/** The address follows the store at most this often (ms). */
const WRITE_INTERVAL = 250;

/**
 * Older WebKit refuses more than 100 writes to the history in 30 seconds. We allow a burst, and then
 * one write for each interval (ms), which makes at most 90.
 */
const ALLOWANCE = { burst: 30, interval: 500 };

/** A step back that is not confirmed in this long (ms) went past the oldest entry that is kept. */
const TRAVEL_TIMEOUT = 1000;

/** Gives the address, if it holds any pairs. */
export function addressedLink(): string | undefined {
  return location.hash.length > 1 || location.search.length > 1 ? location.href : undefined;
}

/** Parts the id of a dialog's entry into that of the entry under it, and the dialog's name. */
const OVER = " under ";

/** Tells whether the page has been at this entry of the browser's history before, as after a reload. */
export function isRevisit(): boolean {
  return Boolean(history.state?.entry);
}

/** Gives the page's place in the tab's memory. A frame's is the link that its host gave it. */
export function placeOfPage(link: string): string {
  return window.parent === window ? "" : (history.state?.place ?? `frame ${link}`);
}

export class AddressBar {
  private known = location.href;
  /** The ids of the browser's entries that are known to follow each other, and the present one. */
  private ids: string[] = [];
  private at = 0;
  /** What the address stands for. It is left as it was typed until the store departs from that. */
  private written = "";
  /** New entries would disturb the history of a page that holds this one in a frame. */
  private pushes = window.parent === window;
  private traveling = 0;
  private resting = 0;
  /** The time (ms) at which a whole burst of writes will be allowed again. */
  private refilledAt = 0;

  /** `fallback` gives the link of an address that has no pairs. */
  constructor(
    private readonly store: Store,
    private readonly fallback: () => string,
  ) {
    this.adopt();
    addEventListener("hashchange", () => this.check());
    addEventListener("popstate", () => this.check());
    store.addEventListener("change", () => this.resting || this.write());
  }

  /** Follows the address, if someone else has changed it. */
  check(): void {
    const id: string | undefined = history.state?.entry;
    if (location.href === this.known && (!id || id === this.ids[this.at])) return;
    const [entryId, dialog] = id?.split(OVER) ?? [];
    const [index, place] = [this.indexOf(entryId), this.ids.indexOf(id ?? "")];
    const wasAsked = this.traveling && place >= 0;
    this.rest();
    clearTimeout(this.traveling);
    [this.known, this.traveling, this.written] = [location.href, 0, ""];
    if (place >= 0) this.at = place;
    if (wasAsked) return;
    const { store } = this;
    // Back may come before a dialog has its entry, and must not undo an edit then either.
    const staysBehind = store.dialog || index === store.undoHistory.at;
    store.showDialog(DIALOGS.find((name) => name === dialog));
    if (index < 0) store[id ? "open" : "openGiven"](addressedLink() ?? this.fallback());
    else if (!staysBehind) store.returnTo(index);
    if (index < 0 || place < 0) this.adopt();
  }

  /** Writing a playing run's step would never end. */
  private get wanted(): string {
    return this.store.steadyLink;
  }

  private get entry(): Entry {
    return this.store.undoHistory.entries[this.store.undoHistory.at];
  }

  private get allowedWrites(): number {
    const wait = Math.max(0, this.refilledAt - performance.now());
    return ALLOWANCE.burst - wait / ALLOWANCE.interval;
  }

  private indexOf(id?: string): number {
    return this.store.undoHistory.entries.findIndex((entry) => entry.id === id);
  }

  /** Takes the browser's present entry for the store's, with nothing known to lie before it. */
  private adopt(): void {
    [this.ids, this.at, this.written] = [[this.entry.id], 0, this.wanted];
    this.put("replaceState", { id: this.entry.id, link: location.href });
  }

  private rest(): void {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      this.resting = 0;
      this.write();
    }, WRITE_INTERVAL);
  }

  private write(): void {
    const { entries, at } = this.store.undoHistory;
    const present = { id: this.entry.id, link: this.wanted };
    const { dialog } = this.store;
    const top = dialog ? [present, { ...present, id: present.id + OVER + dialog }] : [present];
    const last = top[top.length - 1];
    const isThere = this.ids[this.at] === last.id;
    if (this.traveling || location.href !== this.known) return;
    if (isThere && this.written === present.link) return;
    this.rest();
    if (this.allowedWrites < 2) return;

    const path = [...entries.slice(0, at), ...top];
    const placeOn = (id: string): number => path.findIndex((entry) => entry.id === id);
    const shared = this.ids.slice(0, this.at + 1).findLastIndex((id) => placeOn(id) >= 0);
    if (!this.pushes || shared < 0) {
      [this.ids, this.at] = [[last.id], 0];
      this.put("replaceState", last);
    } else if (shared < this.at) {
      this.travel(shared - this.at);
    } else {
      const [first, ...later] = path.slice(placeOn(this.ids[shared]));
      this.put("replaceState", first);
      // If they cannot all have an entry, Back takes several edits back at once.
      for (const entry of later.length <= this.allowedWrites ? later : top.slice(-later.length)) {
        this.ids.splice(++this.at, Infinity, entry.id);
        this.put("pushState", entry);
      }
    }
    this.written = present.link;
  }

  private travel(by: number): void {
    this.traveling = setTimeout(() => {
      [this.traveling, this.ids, this.at] = [0, [], 0];
      this.write();
    }, TRAVEL_TIMEOUT);
    history.go(by);
  }

  private put(method: "pushState" | "replaceState", { id, link }: Entry): void {
    const page = withoutPairs(location.href);
    const address = link.startsWith(page) ? link : `${page}#${link.replace(/^[^=]*#/, "")}`;
    this.refilledAt = Math.max(this.refilledAt, performance.now()) + ALLOWANCE.interval;
    try {
      history[method]({ entry: id, place: this.store.place }, "", address);
    } catch {
      // A sandboxed frame may not touch its history. Undo and Share still work.
      this.pushes = false;
    }
    this.known = location.href;
    this.store.addresses = [...this.store.addresses.slice(-5), this.known];
  }
}
