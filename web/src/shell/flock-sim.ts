// Defines <flock-sim>: its interface for scripts, and its life in the document.

import { html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { styleMap } from "lit/directives/style-map.js";
import { core, loadCore, messageOf } from "../base/core.ts";
import type { FlockSimElement, Snapshot } from "../base/flockwork.d.ts";
import { textOfPairs } from "../base/pairs.ts";
import { THEMES } from "../base/theme.ts";
import type { Layout, ThemeName } from "../base/types.ts";
import type { DeviceChoice } from "../engine/protocol.ts";
import { endUnusedWorker, prepareWorker } from "../engine/worker-client.ts";
import { brokenRuleOpener } from "../features/editor/broken-rule.ts";
import type { Player } from "../playback/player.ts";
import { Players } from "../playback/players.ts";
import { AddressBar, addressedLink, isRevisit, placeOfPage } from "../state/address-bar.ts";
import { offerAddresses } from "../state/file-store.ts";
import { Store } from "../state/store.ts";
import { reactive } from "../widgets/component.ts";
import { keepFocus } from "../widgets/focus.ts";
import { shareKey } from "./deck-keys.ts";
import { takeDrops } from "./file-drop.ts";
import { ruleIn, withWrittenRule } from "./inline-rule.ts";
import { prepareForPaper, watchPrinting } from "./print.ts";
import { problem } from "./problem.ts";
import { shortcut } from "./shortcuts.ts";
import { STYLES } from "./styles.ts";
import { guardSliders, hideSwipes } from "./touch.ts";
import { watchVisibility } from "./visibility.ts";
import "./screen.ts";

/** The attributes that say what to open. Each is a property too. */
const INPUTS = ["scenario", "tracks"] as const;
type Input = (typeof INPUTS)[number];
const ATTRIBUTES = [...INPUTS, "device", "theme"] as const;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const LOST_LINK =
  "This frame has lost its link, so it cannot show the run that was meant. Quarto's " +
  'embed-resources does that, unless the iframe has data-external="1".';

/** Tells whether the page was copied into a frame's own attribute, without the `#…` of its address. */
function lostItsLink(): boolean {
  return /^(data:|about:srcdoc)/.test(location.href) && !location.hash;
}

/** With the `page` attribute the element is the whole page, and keeps its link in the address bar. */
export class FlockSim extends LitElement implements FlockSimElement {
  static styles = unsafeCSS(STYLES);
  @reactive private layout!: Layout;
  /** These two are set once the core has loaded. Every `Component` inside takes them from here. */
  private store?: Store;
  private players?: Players;
  private starting?: Promise<void>;
  /** Why nothing can be opened. */
  private failure?: Error;
  private shown = false;
  private address?: AddressBar;
  private connection?: AbortController;
  /** The rule that the child script had when the scenario was last opened. */
  private written?: string;

  static get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit must see this class, to set up its properties
    return [...super.observedAttributes, ...ATTRIBUTES];
  }

  get scenario(): string {
    return this.getAttribute("scenario") ?? "";
  }

  set scenario(link: string) {
    this.setAttribute("scenario", link);
  }

  get tracks(): string {
    return this.getAttribute("tracks") ?? "";
  }

  set tracks(addresses: string) {
    this.setAttribute("tracks", addresses);
  }

  get device(): DeviceChoice {
    const word = this.getAttribute("device");
    return word === "cpu" || word === "gpu" ? word : "auto";
  }

  set device(choice: DeviceChoice) {
    this.setAttribute("device", choice);
  }

  get theme(): FlockSimElement["theme"] {
    const word = this.getAttribute("theme") ?? "";
    return Object.hasOwn(THEMES, word) ? (word as ThemeName) : "auto";
  }

  set theme(name: FlockSimElement["theme"]) {
    this.setAttribute("theme", name);
  }

  get ready(): Promise<void> {
    return this.whenOpen(async ({ onView }) => {
      await Promise.all(onView.map((player) => player.settle()));
    });
  }

  get link(): string {
    return this.store?.link ?? this.scenario;
  }

  play(): void {
    // A bad link is reported by `ready` and on screen.
    this.withPlayer(({ state }) => state.update({ playing: true })).catch(() => {});
  }

  pause(): void {
    this.withPlayer(({ state }) => state.update({ playing: false })).catch(() => {});
  }

  advance(steps: number): Promise<void> {
    return this.withPlayer((player) => {
      const most = player.state.lastStep - player.state.step;
      if (!Number.isInteger(steps) || steps < 0 || steps > most) {
        throw new RangeError(
          `advance(${steps}) is not allowed: give a whole number from 0 to ${most}.`,
        );
      }
      player.state.update({ playing: false, step: player.state.step + steps });
      return player.settle();
    });
  }

  set(values: Record<string, number | string>): Promise<void> {
    return this.withPlayer(({ run }) => {
      if (!run) throw new Error("Tracks have no parameters to set.");
      run.set(values, "both");
    });
  }

  snapshot(): Promise<Snapshot> {
    return this.withPlayer((player) => player.snapshot());
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    if (name === "device") this.store?.chooseDevice(this.device);
    if (name === "theme") this.requestUpdate();
    // In an embed, it is the host that changes the scenario, and no edit of the user's.
    if (!INPUTS.includes(name as Input)) return;
    if (this.isPage) this.store?.openGiven(this.given());
    else this.begin(this.given());
  }

  connectedCallback(): void {
    super.connectedCallback();
    // A script may have set the property before the element was defined.
    for (const name of ATTRIBUTES.filter((name) => Object.hasOwn(this, name))) {
      const early = this[name];
      Reflect.deleteProperty(this, name);
      this.setAttribute(name, early);
    }
    this.connection = new AbortController();
    const { signal } = this.connection;
    const resizes = new ResizeObserver(() => this.measure());
    resizes.observe(this);
    const stopWatching = watchVisibility(this, (shown) => {
      this.shown = shown;
      this.players?.setShown(shown);
      // The element may have been rescaled, and its canvases must follow.
      if (shown) this.store?.announce();
    });
    // The parser connects an element before it has read its children.
    const children = new MutationObserver(() => this.followRule());
    children.observe(this, { childList: true, characterData: true, subtree: true });
    signal.onabort = () => [resizes.disconnect(), children.disconnect(), stopWatching()];
    const keepDraft = (event: Event): void =>
      void (this.store?.ruleDrafts.isAtRisk && event.preventDefault());
    // In a frame the question would come up whenever a slide is turned.
    if (this.ownsWindow) addEventListener("beforeunload", keepDraft, { signal });
    // A phone may end a hidden tab with no further event.
    addEventListener("pagehide", () => this.store?.save(), { signal });
    document.addEventListener("visibilitychange", () => this.store?.save(), { signal });
    prefersDark.addEventListener("change", () => this.requestUpdate(), { signal });
    keepFocus(this.renderRoot as ShadowRoot, signal);
    guardSliders(this.renderRoot as ShadowRoot, signal);
    hideSwipes(this, signal);
    takeDrops(this, () => this.store, signal);
    watchPrinting(() => {
      this.measure();
      this.layout ??= "medium";
      prepareForPaper(this, this.store?.data.showsRun ? this.players?.run : undefined);
    }, signal);
    const onKey = (event: Event): void =>
      this.store &&
      shortcut(event as KeyboardEvent, this.store, this.players?.onView ?? [], this.ownsWindow);
    (this.isPage ? document : this).addEventListener("keydown", onKey, { signal });
    if (!this.isPage) this.addEventListener("keydown", shareKey, { signal });
    else if (window.parent !== window) document.addEventListener("keydown", shareKey, { signal });
    this.start();
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
    this.shown = false;
    // Moving an element disconnects it for a moment only.
    queueMicrotask(() => this.isConnected || this.players?.release());
  }

  protected render(): TemplateResult {
    const { store, layout } = this;
    const { run, sweep, error = this.failure } = store ?? {};
    const asked = run?.scenario.outline.presentation.theme ?? sweep?.match(/\btheme=(\w+)/)?.[1];
    const chosen = asked && Object.hasOwn(THEMES, asked) ? (asked as ThemeName) : this.theme;
    const name: ThemeName = chosen !== "auto" ? chosen : prefersDark.matches ? "dark" : "light";
    const theme = THEMES[name];
    const variables = Object.entries(theme.colors).map(([key, color]) => [`--${key}`, color]);
    const view = store?.data.showsRun ? (run ? "lab" : "experiments") : store?.data.view;
    const screen = html`<flock-screen .player=${this.players?.run} .theme=${theme} .layout=${layout}></flock-screen>`;
    const content = error
      ? problem(error.message, store && (() => store.open("")), store && brokenRuleOpener(store))
      : store && layout && keyed(view, screen);
    return html`<div class="app ${name}" style=${styleMap(Object.fromEntries(variables))}>${content}</div>`;
  }

  private get isPage(): boolean {
    return this.hasAttribute("page");
  }

  /** In a frame or in someone else's page, the wheel must scroll and the keys may turn slides. */
  private get ownsWindow(): boolean {
    return this.isPage && window.parent === window;
  }

  private followRule(): void {
    if (ruleIn(this) !== this.written) this.begin(this.given());
  }

  private begin(link: string): void {
    const isPreview = (this.getRootNode() as ShadowRoot).host instanceof FlockSim;
    const place = this.isPage ? placeOfPage(link) : `${location.pathname}#${link}`;
    this.store?.begin(link, isPreview ? undefined : place);
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this;
    if (!width) return;
    this.layout =
      width >= 1040 ? "wide" : width >= 520 && width >= 1.05 * height ? "medium" : "narrow";
  }

  /** Gives the link that the attributes and a child script make. Only they can name files to fetch. */
  private given(): string {
    this.written = ruleIn(this);
    const [scenario, { tracks }] = [withWrittenRule(this.scenario, this.written), this];
    if (!tracks) return scenario;
    offerAddresses(tracks);
    return `${scenario}&${textOfPairs({ tracks })}`;
  }

  /** Opens at once if the core has loaded, so that `link` reflects a call as soon as it returns. */
  private start(): void {
    if (this.store || this.starting) return;
    if (this.isPage && !this.scenario && lostItsLink()) this.failure = new Error(LOST_LINK);
    else if (core) this.openFirst();
    else {
      if (this.ownsWindow) prepareWorker();
      this.starting = loadCore().then(
        () => this.openFirst(),
        (error) => {
          this.failure = new Error(messageOf(error));
          this.requestUpdate();
        },
      );
      this.starting.finally(() => setTimeout(endUnusedWorker));
    }
  }

  private openFirst(): void {
    const store = new Store(this.isPage ? "full" : "compact");
    [this.store, this.players] = [store, new Players(store)];
    store.device = this.device;
    store.addEventListener("change", () => {
      this.requestUpdate();
      const title = store.run?.scenario.outline.presentation.title;
      if (this.isPage) document.title = [title, "Flockwork"].filter(Boolean).join(" · ");
    });
    // Waiting to be told would start the worker after the first layout, and not beside it.
    this.shown ||= this.ownsWindow && !document.hidden;
    this.players.setShown(this.shown);
    this.begin((this.isPage && addressedLink()) || this.given());
    // A student's work on a task outlasts a reload of the page that embeds it.
    if (!this.isPage) return void (store.run?.task && store.resumeEdits());
    const [isBack, { unwrittenLink }] = [isRevisit(), store];
    if (isBack) store.resumeStep();
    this.address = new AddressBar(store, () => this.given());
    if (unwrittenLink) store.open(unwrittenLink);
    if (isBack || unwrittenLink) return;
    if (window.parent === window) store.disownMoves();
    else store.resumeEdits();
  }

  private async whenOpen<T>(act: (players: Players) => T | Promise<T>): Promise<T> {
    this.start();
    if (!this.store) await this.starting;
    this.followRule();
    this.address?.check();
    const error = this.failure ?? this.store?.error;
    if (error) throw error;
    const store = this.store as Store;
    if (store.data.view && store.data.id) await store.data.opened();
    return act(this.players as Players);
  }

  private withPlayer<T>(act: (player: Player) => T | Promise<T>): Promise<T> {
    return this.whenOpen(({ onView: [player] }) => {
      if (this.store?.sweep !== undefined)
        throw new Error("This link is a sweep. It has no one run to act on.");
      if (!player) throw new Error("Neither a run nor tracks are on view.");
      return act(player);
    });
  }
}
