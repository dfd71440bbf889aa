// Holds all that the user has made in one element: what is open, the way back, and drafts. A
// control keeps nothing that would be missed; it reads from here, and sends edits.

import { core, messageOf, withPairs } from "../base/core.ts";
import type { UiLevel } from "../base/types.ts";
import type { DeviceChoice } from "../engine/protocol.ts";
import { DataState } from "./data-state.ts";
import { Drafts } from "./drafts.ts";
import { OwnMoves } from "./own-moves.ts";
import { RuleDrafts } from "./rule-drafts.ts";
import { RunState } from "./run-state.ts";
import { Scenario } from "./scenario.ts";
import { recall, remember } from "./tab-memory.ts";
import { type Gesture, UndoHistory } from "./undo-history.ts";

export const DIALOGS = ["Share", "Gallery", "Help"] as const;
export type DialogName = (typeof DIALOGS)[number];

const LOADED_ADDRESS = location.href;

/** The store sends `change` after anything but the progress of a playing run. */
export class Store extends EventTarget {
  /** What is open: a run, a sweep's link, or a link that is bad. At most one is set. */
  run?: RunState;
  sweep?: string;
  error?: Error;
  undoHistory = new UndoHistory();
  /** The device is no part of a link, since every device gives the same run. */
  device: DeviceChoice = "auto";
  readonly drafts = new Drafts();
  ruleDrafts = new RuleDrafts();
  moves = new OwnMoves();
  /** The dialog that is open over the view. */
  dialog?: DialogName;
  /** What the browser keeps this store's memory under; see `begin`. */
  place?: string;
  /** Whether the user has edited what the place opens with, and no address was opened since. */
  private isEdited = false;
  /** Tracks and analyses, which are shown in place of the run or beside it. */
  readonly data: DataState = new DataState(this);
  /** The page's last few addresses. */
  addresses: string[] = [];
  /** The link that was opened, as it was given. */
  private opened = "";
  /** While a link is being opened the store is half changed, and so tells nobody. */
  private isOpening = false;

  constructor(readonly defaultUi: UiLevel) {
    super();
  }

  get link(): string {
    const { run, sweep, data } = this;
    return run ? data.added(run.link) : sweep ? data.addedToSweep(sweep) : this.opened;
  }

  /** Gives the link without the step of whatever plays, which would be stale at once. */
  get steadyLink(): string {
    return this.run ? this.data.added(this.run.steadyLink, true) : this.link;
  }

  get canUndo(): boolean {
    return this.undoHistory.at > 0;
  }

  get canRedo(): boolean {
    return this.undoHistory.at < this.undoHistory.entries.length - 1;
  }

  /**
   * Opens a link with no way back, and takes up what the user left at this place. The place is
   * empty for the page itself, names an embed by its address, and is absent if nothing is to be kept.
   */
  begin(link: string, place?: string): void {
    this.save();
    const memory = recall(place);
    [this.place, this.isEdited, this.undoHistory] = [place, false, new UndoHistory()];
    this.ruleDrafts = new RuleDrafts(place, memory?.visit);
    this.moves = new OwnMoves(memory?.moves);
    Object.assign(this.drafts, memory?.drafts);
    this.show(link);
  }

  /**
   * After a reload, goes back to the step that a run with the user's moves had reached. The address
   * of a playing run has no step, and from step 0 the sliders would not stand where they were left.
   */
  resumeStep(): void {
    const memory = recall(this.place);
    if (this.run?.hasMoves && memory?.steadyLink === this.steadyLink) this.show(memory.link);
  }

  /** Gives the link that the user had made, if a reload came too soon for the address to have it. */
  get unwrittenLink(): string | undefined {
    const memory = recall(this.place);
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // Back may have been pressed while the page was loading.
    const isReloaded = visit?.type === "reload" && LOADED_ADDRESS === location.href;
    if (!isReloaded || !memory?.addresses?.includes(location.href)) return undefined;
    return memory.isEdited && memory.steadyLink !== this.steadyLink ? memory.link : undefined;
  }

  /** Opens what the user had made of this place's link. A deck unloads a frame as its slide is left. */
  resumeEdits(): void {
    const memory = recall(this.place);
    if (!memory?.isEdited) return;
    const original = this.link;
    this.open(memory.link);
    const offer = { label: "Back to the original", accept: () => this.openGiven(original) };
    this.run?.tell("This is as you left it.", offer);
  }

  /** Has the browser keep what a reload would lose. */
  save(): void {
    if (this.place === undefined) return;
    const { link, steadyLink, drafts, isEdited, addresses } = this;
    // A host may give an embed any number of links, and its storage is not ours to fill.
    const isUntouched = !isEdited && !this.ruleDrafts.list.length && !recall(this.place);
    if (this.place && isUntouched) return;
    const [visit, moves] = [this.ruleDrafts.visit, this.moves.toJSON()];
    remember(this.place, {
      visit,
      moves,
      drafts,
      link,
      steadyLink,
      isEdited,
      addresses,
    });
  }

  /** Opens a link that someone else may have made, as an edit. Its timed changes are its author's. */
  openGiven(link: string): void {
    this.open(link);
    this.isEdited = false;
    this.disownMoves();
  }

  disownMoves(): void {
    if (this.run) this.moves.disown(this.run.scenario);
  }

  showDialog(dialog?: DialogName): void {
    if (dialog === this.dialog) return;
    this.dialog = dialog;
    this.announce();
  }

  /** Opens a link as an edit. */
  open(link: string): void {
    this.beforeEdit();
    this.show(link);
  }

  /** Opens a link that the page itself offers. Any view that uses the run stays. */
  leadTo(link: string): void {
    const { view } = this.data;
    const stays = !!view && view !== "tracks" && !core.wasm.isSweep(link);
    this.open(stays ? this.data.added(link) : link);
  }

  /** Leads to another run, which is shown at this one's level and in its theme. */
  openInPlace(link: string): void {
    const { ui = null, theme = null } = this.run?.scenario.outline.presentation ?? {};
    this.leadTo(withPairs(link, { ui, theme }));
  }

  /** Opens files as tracks, from whatever is on view. */
  openFiles(files: File[]): void {
    if (!this.run) this.open(this.drafts.experiments.lab ?? "");
    this.data.openFiles(files);
  }

  /** The Experiments view keeps a link that is being written, even while it is bad. */
  editSweep(link: string): void {
    if (link === this.sweep) return;
    this.beforeEdit();
    this.sweep = link;
    this.announce();
  }

  /** Returns whether the edit is a new one, and not more of a gesture. */
  beforeEdit(gesture?: Gesture): boolean {
    this.isEdited = true;
    return this.undoHistory.leave(this.link, gesture);
  }

  undo(): void {
    if (this.canUndo) this.returnTo(this.undoHistory.at - 1);
  }

  redo(): void {
    if (this.canRedo) this.returnTo(this.undoHistory.at + 1);
  }

  /** Goes to an entry of the undo history, at the step where it was left. */
  returnTo(index: number): void {
    this.isEdited = index > 0;
    this.show(this.undoHistory.moveTo(index, this.link), this.run);
  }

  chooseDevice(device: DeviceChoice): void {
    this.device = device;
    this.run?.update({});
  }

  announce(): void {
    if (!this.isOpening) this.dispatchEvent(new Event("change"));
  }

  /** The state `reusable` goes on if it can, and so its player keeps its checkpoints. */
  private show(link: string, reusable?: RunState): void {
    this.run = this.sweep = this.error = undefined;
    [this.opened, this.isOpening] = [link, true];
    try {
      const rest = this.data.take(link);
      if (core.wasm.isSweep(rest)) this.sweep = rest;
      else this.run = this.stateOf(new Scenario(rest), reusable);
    } catch (error) {
      this.error = new Error(messageOf(error));
    }
    if (!this.run) this.data.view = undefined;
    this.isOpening = false;
    this.announce();
  }

  private stateOf(scenario: Scenario, reusable?: RunState): RunState {
    const { key, view } = scenario.model;
    const { model } = reusable?.scenario ?? {};
    if (!reusable || model?.key !== key || model.view !== view) return new RunState(this, scenario);
    reusable.adopt(scenario);
    return reusable;
  }
}
