// Defines the base of every element inside a <flock-sim>. All share its shadow root and styles.

import { LitElement, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import type { Theme } from "../base/theme.ts";
import type { Layout } from "../base/types.ts";
import { Stopped } from "../engine/worker-client.ts";
import type { Player, PlayerEvent } from "../playback/player.ts";
import type { Players } from "../playback/players.ts";
import type { Drafts } from "../state/drafts.ts";
import type { PlayState } from "../state/play-state.ts";
import type { RunState } from "../state/run-state.ts";
import type { Store } from "../state/store.ts";

/** `@input` marks a field that the parent sets. Setting it renders the component again. */
export const input = property({ attribute: false });
/** `@reactive` does the same for a field that the component sets itself. */
export const reactive = state();

/** A component is rendered again whenever the store changes. */
export class Component<State extends PlayState = RunState> extends LitElement {
  /** A parent sets those of these three that the component uses. */
  @input player!: Player<State>;
  @input theme!: Theme;
  @input layout!: Layout;
  /** These three are the <flock-sim>'s, and are set on connecting. */
  protected store!: Store;
  protected players!: Players;
  protected ownsWindow!: boolean;
  /** This is aborted when the component leaves the page. */
  protected connection!: AbortController;
  /** Why the last thing that was typed or chosen was not taken. A number box calls `report`. */
  @reactive protected refused?: string;
  protected readonly report = (message?: string): void => {
    this.refused = message;
  };
  /** The player's events after which the component is rendered again too. */
  protected follows: PlayerEvent[] = [];
  /** Whether it is rendered again when its size changes, as a canvas must be. */
  protected followsSize = false;
  private readonly sizes = new ResizeObserver(() => this.requestUpdate());
  private readonly onChange = (): void => this.onEvent("change");
  private subscription?: AbortController;
  private lastShown: unknown;

  connectedCallback(): void {
    super.connectedCallback();
    const { store, players, ownsWindow } = (this.getRootNode() as ShadowRoot)
      .host as unknown as this;
    [this.store, this.players, this.ownsWindow] = [store, players, ownsWindow];
    this.connection = new AbortController();
    this.watch(store);
    this.subscribe();
    if (this.followsSize) this.sizes.observe(this);
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection.abort(new Stopped());
    this.sizes.disconnect();
    this.subscription?.abort();
  }

  protected get state(): State {
    return this.player.state;
  }

  protected createRenderRoot(): HTMLElement {
    return this;
  }

  protected update(changed: PropertyValues): void {
    if (changed.has("player") && this.isConnected) this.subscribe();
    super.update(changed);
  }

  protected onEvent(event: PlayerEvent | "change"): void {
    const before = this.lastShown;
    this.lastShown = this.player && this.shownProgress();
    if (event !== "progress" || !this.state.playing || this.lastShown !== before)
      this.requestUpdate();
  }

  /** Gives what is shown of a playing run. While that stays the same, progress renders nothing. */
  protected shownProgress(): unknown {
    return Symbol();
  }

  /** Has the component rendered after each `change` of `target`. A second call adds nothing. */
  protected watch(target?: EventTarget): void {
    target?.addEventListener("change", this.onChange, { signal: this.connection.signal });
  }

  /** Sets drafts, which outlast the component. */
  protected keep(drafts: Partial<Drafts>): void {
    Object.assign(this.store.drafts, drafts);
    this.requestUpdate();
  }

  /** Gives a click handler for an anchor, which opens its link in place unless a new tab is asked for. */
  protected linkHandler(link: string): (event: MouseEvent) => void {
    return (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.closest("dialog")?.close();
      this.store.openInPlace(link);
      this.store.disownMoves();
    };
  }

  private subscribe(): void {
    this.subscription?.abort();
    this.subscription = new AbortController();
    const { signal } = this.subscription;
    for (const event of this.follows)
      this.player?.addEventListener(event, () => this.onEvent(event), { signal });
  }
}

export function define(name: string, component: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, component);
}

/** Gives the text in the input or list that an event came from. */
export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
