// Renders the Share dialog, for whatever is on view: its link with a QR code, an embed and a saved
// page. A run also has a class set, a builder for embeds, and files.

import { html, nothing, type TemplateResult } from "lit";
import {
  appAddress,
  fullLink,
  isLocal,
  knownAppAddress,
  typedAddress,
} from "../../base/app-address.ts";
import { core, withPairs } from "../../base/core.ts";
import { escapeHtml, whole } from "../../base/format.ts";
import { linkAt, takenApart } from "../../base/pairs.ts";
import type { Moment, Range } from "../../base/types.ts";
import { startFromHere } from "../../panels/changes.ts";
import type { Drafts } from "../../state/drafts.ts";
import { exampleOf } from "../../state/example-tracks.ts";
import type { TracksLoader } from "../../state/tracks-loader.ts";
import type { Arena } from "../../views/arena/arena.ts";
import { buttonRow, tabbed } from "../../widgets/choices.ts";
import { Component, define, input, reactive, textOf } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { FileSaver } from "../../widgets/file-saver.ts";
import { pageFile } from "../../widgets/files.ts";
import { numberBox, refusal, wholeFrom } from "../../widgets/number-box.ts";
import { qrCode } from "./qr.ts";
import "./embed-builder.ts";
import "./exports.ts";

const RUN_LINK =
  "It holds the model, the settings, the seed and every change on the way. It replays this very " +
  "run, bit for bit, in any browser and on the command line.";

const TRACKS_LINK =
  "It never holds the tracks' files: send those too, or one HTML file from Export.";

const SEEDS_OF_TASK =
  "The seeds count up from the first. To mark by them, give the table of answers a column that has " +
  "each student's seed, since a student could change the one in a link.";

const LARGEST_CLASS = 1000;
const LARGEST_SEED = 2 ** 32 - 1;

/** Share has a player only while a run is on view. */
export class Share extends Component {
  @input arena!: Arena;
  /** The shell hands in the tabs that make a task and mark one. */
  @input taskTabs!: Record<"task" | "mark", (address: string) => TemplateResult>;
  private readonly saver = new FileSaver(this);
  @reactive private projecting = false;
  /** The run stands still behind the panel, so that all that is shared is of one moment. */
  @reactive private still?: AbortController;
  /** The moment that is shared, while the run has left it to be filmed. */
  private filmedFrom?: Moment;

  connectedCallback(): void {
    super.connectedCallback();
    if (this.player) this.holdStill();
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    this.still?.abort();
  }

  private holdStill(): void {
    this.still = new AbortController();
    this.player.holdStill(this.still.signal);
  }

  /** Lets the run play while `film` works, and then puts it back. */
  private readonly whilePlaying = async (film: () => Promise<Blob>): Promise<Blob> => {
    const { state } = this;
    const { step, playing } = state;
    this.filmedFrom = state.moment;
    this.still?.abort();
    state.update({ playing: true });
    try {
      return await film();
    } finally {
      this.filmedFrom = undefined;
      state.update({ step, playing });
      if (this.isConnected) this.holdStill();
    }
  };

  private get drafts(): Drafts {
    return this.store.drafts;
  }

  private get moment(): Moment {
    return this.filmedFrom ?? this.state.moment;
  }

  private get address(): string {
    const { hostedAt } = this.drafts;
    return (hostedAt && typedAddress(hostedAt)) || appAddress();
  }

  private get pairs(): string {
    const { pairs } = this.state;
    const { opensAt, opensPaused: paused } = this.drafts;
    return opensAt === "now" ? linkAt(pairs, { ...this.moment, paused }) : pairs;
  }

  protected render(): TemplateResult {
    const { player, theme, address } = this;
    const builder = (): TemplateResult =>
      html`<flock-embed-builder .player=${player} .address=${address} .pairs=${this.pairs}></flock-embed-builder>`;
    const exports = (): TemplateResult =>
      html`<flock-exports .player=${player} .theme=${theme} .arena=${this.arena} .address=${address} .pairs=${this.pairs} .moment=${this.moment} .whilePlaying=${this.whilePlaying}></flock-exports>`;
    const {
      key: tab,
      row,
      content,
    } = tabbed(
      {
        link: ["Link", () => this.linkTab()],
        class: !!player && ["Class set", () => this.classTab()],
        embed: ["Embed", player ? builder : () => this.elementTab()],
        export: ["Export", player ? exports : () => this.pageButton()],
        task: !!player && ["Task", () => this.taskTabs.task(address)],
        mark: !!player?.state.task && ["Mark", () => this.taskTabs.mark(address)],
      },
      this.drafts.shareTab,
      (shareTab) => this.keep({ shareTab }),
      "Way to share",
    );
    return html`
      <div class="share-head">
        ${row}
        ${player && tab !== "task" && tab !== "mark" ? this.starts() : nothing}
      </div>
      ${this.omissions(tab).map((text) => html`<p class="warning">${text}</p>`)}
      ${content}
      ${tab !== "export" && tab !== "mark" && (player || tab === "link") && (isLocal(appAddress()) || !knownAppAddress()) ? this.addressWarning() : nothing}`;
  }

  private starts(): TemplateResult {
    const starts = { start: "From the start", now: `At step ${whole(this.moment.step ?? 0)}` };
    const { opensAt, opensPaused } = this.drafts;
    const pause = html`<label><input type="checkbox" .checked=${opensPaused} @change=${() => this.keep({ opensPaused: !opensPaused })} />Paused</label>`;
    return html`
      <div class="starts">
        ${opensAt === "now" ? pause : nothing}
        ${buttonRow("segments", "Where the link opens", starts, opensAt, (opensAt) => this.keep({ opensAt }))}
      </div>`;
  }

  /** Says what is on view that this way of sharing cannot carry. */
  private omissions(tab: Drafts["shareTab"]): string[] {
    const { run, data } = this.store;
    const paces = this.players.onView.map(({ state }) => state.speed).filter((it) => it !== 1);
    const hasNoTracks = data.view === "beside" && (tab === "embed" || tab === "export");
    const said = [
      data.showsRun &&
        run?.hasDraft &&
        "The editor has changes that have not been run. What you share has the rule that is running.",
      paces.length && `A link does not hold the pace of ${paces[0]}×, and plays at 1×.`,
      hasNoTracks &&
        (tab === "embed"
          ? "This embed has the model alone. To embed the tracks, press Share in the Tracks view."
          : "The tables, the chart, the picture and the clip are of the model alone."),
    ];
    return said.filter((it) => typeof it === "string");
  }

  /** Gives the pairs of all that is on view, with the checksum of those that the core reads. */
  private get pairsOnView(): string {
    const { data, run, sweep = "" } = this.store;
    if (run) return data.added(core.wasm.withCheck(this.player ? this.pairs : run.pairs), true);
    try {
      return data.addedToSweep(withFigureFirst(sweep, this.drafts.experiments.figure));
    } catch {
      // A sweep that is bad is shared as it stands, and opens on the same message.
      return this.store.link.replace(/^[^=]*#/, "");
    }
  }

  /** Gives the files of the tracks that the link on view names, if it names any. */
  private get tracks(): TracksLoader | undefined {
    return new URLSearchParams(this.pairsOnView).has("tracks") ? this.store.data.loader : undefined;
  }

  private get tracksNote(): string {
    return this.tracks && !exampleOf(this.tracks.id) ? TRACKS_LINK : "";
  }

  private shared(pairs: string): string {
    return fullLink(this.address, core.wasm.withCheck(pairs));
  }

  private linkTab(): TemplateResult {
    const link = fullLink(this.address, this.pairsOnView);
    const code = qrCode(link);
    const toggle = (): void => void Object.assign(this, { projecting: !this.projecting });
    const picture = html`
      <button class="qr ${this.projecting ? "projected" : ""}" @click=${toggle}>
        ${code}<span>${this.projecting ? "Click to go back" : "Click to fill the screen"}</span>
      </button>`;
    return html`
      <div class="link-tab">
        <div>
          <h3>${this.player ? "The link is the run" : "The link opens this view"}</h3>
          <p class="hint">${this.player ? RUN_LINK : "It holds all the settings."} ${this.tracksNote}</p>
          ${copyBox("Link", link, 5)}
        </div>
        ${code ? picture : this.tooLong()}
      </div>`;
  }

  private tooLong(): TemplateResult {
    const state = this.player?.state;
    const helps = state && qrCode(this.shared(state.scenario.flattened(state.step).outline.pairs));
    const mend = html`<p class="hint">A run that starts with the settings as they stand now has a short one.</p>${state && startFromHere(state)}`;
    return html`<div><p class="hint">This link is too long for a QR code.</p>${helps ? mend : nothing}</div>`;
  }

  /** Gives the element, for a page that has the script and any tracks' files beside it. */
  private elementTab(): TemplateResult {
    const { data, run } = this.store;
    const files = this.tracks?.files.map(({ name }) => encodeURIComponent(name)).join(", ");
    const link = run
      ? data.added(data.view === "analysis" || data.view === "learn" ? run.pairs : "", true)
      : this.pairsOnView;
    const [pairs] = takenApart(link, /^tracks=|^$/);
    const attributes = `${files ? ` tracks="${escapeHtml(files)}"` : ""} scenario="${escapeHtml(pairs)}"`;
    return html`
      <p class="hint">For a lecture page. Put flockwork.js${files ? " and the files" : ""} beside the page, on its web server.</p>
      ${copyBox("Element", `<script src="flockwork.js"></script>\n<flock-sim${attributes}></flock-sim>`, 4)}`;
  }

  private pageButton(): TemplateResult {
    const { tracks, store } = this;
    const title = store.run?.scenario.outline.presentation.title ?? "Flockwork";
    const help = `The whole app, which opens on this view and works offline${tracks ? ", with the tracks inside it. Whoever gets it has the tracks" : ""}.`;
    return this.saver.button("flockwork.html", help, () =>
      pageFile(this.pairsOnView, title, tracks),
    );
  }

  private classTab(): TemplateResult {
    const { classSize, firstSeed } = this.drafts;
    const { refused, report } = this;
    const field = (label: string, name: "classSize" | "firstSeed", range: Range): TemplateResult =>
      html`<label class="field">${label}${numberBox({ label, range, report, value: this.drafts[name], set: (value) => this.keep({ [name]: value }) })}</label>`;
    const [first, second = first] = this.state.scenario.outline.flocks.map(({ seed }) => seed);
    const hasOwnSeed = new URLSearchParams(this.pairs).has("b.seed");
    const links = Array.from({ length: classSize }, (_, at) => {
      const seed = firstSeed + at;
      // A second flock with a seed of its own gets one that no student's first flock has.
      const other = second === first ? seed : seed + LARGEST_CLASS;
      const pairs = withPairs(this.pairs, { seed, "b.seed": hasOwnSeed ? other : null });
      return this.store.data.added(this.shared(pairs), true);
    });
    return html`
      <p class="hint">The same experiment with a seed for each student, one link to a line, ready to paste beside a class list. ${this.state.task ? SEEDS_OF_TASK : ""} ${this.tracksNote}</p>
      <div class="fields">${field("Students", "classSize", wholeFrom(1, LARGEST_CLASS))}${field("First seed", "firstSeed", wholeFrom(0, LARGEST_SEED - 2 * LARGEST_CLASS))}</div>
      ${refused ? refusal(refused, report) : html`<div class="unwrapped">${copyBox("Class links", links.join("\n"), 9)}</div>`}`;
  }

  private addressWarning(): TemplateResult {
    const { hostedAt } = this.drafts;
    const change = (event: Event): void => this.keep({ hostedAt: textOf(event) });
    const unreadable = hostedAt.trim() && !typedAddress(hostedAt);
    const warning = html`<p><b>Others cannot open this address:</b> it is on your own computer. Put the <code>dist</code> folder on a web host, such as GitHub Pages, and give its address here. Or send them one HTML file, from Export.</p>`;
    const doubt = html`<p><b>This address is a guess:</b> the page does not say where Flockwork is hosted. If the link does not open it, give its address here.</p>`;
    return html`
      <div class="warning">
        ${isLocal(this.address) ? warning : typedAddress(hostedAt) ? nothing : doubt}
        <label class="field">Hosted at<input type="url" placeholder="https://example.org/flockwork/" .value=${hostedAt} @input=${change} /></label>
        ${unreadable ? html`<p class="error" role="alert">That is not a web address yet.</p>` : nothing}
      </div>`;
  }
}

/** Gives a sweep's link with its checksum. A link opens on its first figure, so that is the one on view. */
function withFigureFirst(sweep: string, figure?: string): string {
  const { link, figures, with_check } = new core.wasm.Sweep(sweep).outline();
  const names = figures.map(({ name }) => name);
  if (!figure || names.indexOf(figure) < 1) return with_check;
  const reordered = [...new Set([figure, ...names])];
  const [rest] = takenApart(link, /^figures=/);
  return new core.wasm.Sweep(`${rest}&figures=${reordered}`).outline().with_check;
}

define("flock-share", Share);
