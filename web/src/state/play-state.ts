// Holds where the user is in a run or in tracks, and how they look at it. A player in `playback/`
// follows this state, and is the only one that moves its step without calling `update`.

import { linkAt } from "../base/pairs.ts";
import type {
  Coloring,
  Displays,
  Metric,
  ModelSpec,
  Moment,
  UiLevel,
  View,
} from "../base/types.ts";
import type { FrameOptions, Selection } from "../engine/protocol.ts";
import type { Remark } from "./remarks.ts";
import type { Store } from "./store.ts";
import type { Gesture } from "./undo-history.ts";

export const MAX_STEP = 1_000_000_000;

/** What a run's model and a set of tracks both declare, for the arena and the charts. */
export type Subject = Pick<ModelSpec, "view" | "label" | "noun" | "metrics" | "colorings"> & {
  displays?: Displays;
};

export interface UpdateOptions {
  /** This is false for a change that needs no new frame from the worker. */
  refresh?: boolean;
  gesture?: Gesture;
}

/** The `change` event of a `PlayState`. */
export class StateChange extends Event {
  constructor(
    readonly fields: Partial<PlayState>,
    readonly refresh: boolean,
  ) {
    super("change");
  }
}

/** Trails would only hide the bodies in an aquarium, which are worth a look. */
export const opensWithTrails = (view: View): boolean => view !== "aquarium";

export abstract class PlayState extends EventTarget {
  /** The present step. The worker, and so the picture, may still be on the way there. */
  step = 0;
  playing = false;
  /** The speed is a multiple of the usual pace. */
  speed = 1;
  selection: Selection | null = null;
  follow = false;
  /** How the user has zoomed and moved the view. */
  cameraPose: Pick<Moment, "zoom" | "look"> = { zoom: null, look: null };
  /** A remark says what the last edit did that may not have been meant. */
  remark?: Remark;

  abstract readonly subject: Subject;
  /** The link's pairs, without those of the moment. */
  abstract readonly pairs: string;
  abstract readonly ui: UiLevel;
  abstract readonly lastStep: number;
  /** The steps per second that are played at a speed of 1. */
  abstract readonly usualPace: number;
  /** How many agents each flock starts with. */
  abstract readonly flockSizes: number[];
  abstract readonly coloring: Coloring;
  abstract readonly trails: boolean;
  /** The keys of the metrics that are charted unless the link names others. */
  protected abstract readonly usualCharts: string[];
  protected abstract readonly chosenCharts: string[] | null;

  constructor(readonly store: Store) {
    super();
  }

  /** Gives the name under which an agent is shown. */
  abstract nameOf(id: number): string;
  abstract chooseColor(color: string): void;
  abstract chooseTrails(trails: boolean): void;
  /** `charts` is the value of the link's key of that name. */
  abstract chooseCharts(charts: string): void;
  abstract restart(): void;

  /** Gives the learned rule whose prospects are drawn over the selected animal, if there is one. */
  get learned(): FrameOptions["learned"] {
    return undefined;
  }

  get link(): string {
    return linkAt(this.pairs, this.moment);
  }

  /** Gives the link without the moment of what is playing, which would be stale at once. */
  get steadyLink(): string {
    return this.playing ? this.pairs : this.link;
  }

  get moment(): Moment {
    const { step, playing, selection, follow, cameraPose } = this;
    return { step, paused: !playing, selection, follow, ...cameraPose };
  }

  /** Gives the steps per second that playing aims for. */
  get pace(): number {
    return this.usualPace * this.speed;
  }

  get charts(): Metric[] {
    const hasOwn = Object.values(this.ruleCharts).flat().length > 0;
    const usual = this.usualCharts.slice(0, this.ui === "full" ? undefined : Number(!hasOwn));
    const keys = this.ui === "bare" ? [] : (this.chosenCharts ?? usual);
    return keys.map((key) => this.subject.metrics.find((metric) => metric.key === key) as Metric);
  }

  /** Gives the charts that a rule's own lines ask for, unless the link wants no charts. */
  get ruleCharts(): Pick<Displays, "plots" | "histograms"> {
    const { plots = [], histograms = [] } = this.subject.displays ?? {};
    if (this.ui === "full") return { plots, histograms };
    const count = Number(this.ui !== "bare" && this.chosenCharts === null);
    return {
      plots: plots.slice(0, count),
      histograms: histograms.slice(0, plots.length ? 0 : count),
    };
  }

  get hasCharts(): boolean {
    return this.charts.length + Object.values(this.ruleCharts).flat().length > 0;
  }

  /** Changes fields, and tells the player and the store's listeners. */
  update(fields: Partial<PlayState>, { refresh = true }: UpdateOptions = {}): void {
    Object.assign(this, fields);
    this.dispatchEvent(new StateChange(fields, refresh));
    this.store.announce();
  }

  /** Shows a remark, or with no text takes the last one away. */
  tell(text?: string, offer?: Remark["offer"]): void {
    this.update({ remark: text ? { text, offer } : undefined }, { refresh: false });
  }

  seek(step: number): void {
    this.update({ step: Math.max(0, Math.min(Math.round(step), this.lastStep)) });
  }

  /** Goes to the moment that a link names. That is no edit, and so is not undone by itself. */
  protected goToMoment({ step, paused, selection, follow, zoom, look }: Moment): void {
    this.update({
      ...{ selection, follow, cameraPose: { zoom, look }, remark: undefined },
      step: Math.min(step ?? 0, this.lastStep),
      playing: !paused && !matchMedia("(prefers-reduced-motion: reduce)").matches,
    });
  }
}
