// Renders the form in Share that makes a task of the run on view.

import { html, nothing, type TemplateResult } from "lit";
import { fullLink } from "../../base/app-address.ts";
import { core, messageOf, type PairEdits } from "../../base/core.ts";
import type { TaskDraft } from "../../state/drafts.ts";
import { type Choice, checklist, select } from "../../widgets/choices.ts";
import { Component, define, input, textOf } from "../../widgets/component.ts";
import { copyBox } from "../../widgets/copy-box.ts";
import { icon, iconButton } from "../../widgets/icons.ts";

type Goal = TaskDraft["goals"][number];

const MOST_GOALS = 8;

export class TaskMaker extends Component {
  @input address!: string;

  /** Gives what may be made free: the rule, each parameter, and each class of things. */
  private get freeable(): Choice[] {
    const { language, parameters, things } = this.state.scenario.model;
    const classes = [...new Set(things.map((kind) => kind.class))].filter((it) => it !== "pointer");
    return [
      ...(language ? [{ key: "rule", label: "The rule itself" }] : []),
      ...parameters,
      ...classes.map((key) => ({ key, label: `Every ${key}` })),
    ];
  }

  private get metrics(): Choice[] {
    return this.state.scenario.model.metrics.filter(({ numeric }) => numeric);
  }

  /** Gives the form as it was left for this run. A new one starts from the link's own keys. */
  private get draft(): TaskDraft {
    const { scenario, controls, charts } = this.state;
    const given = new URLSearchParams(scenario.outline.pairs);
    const own = [...given].filter(([key]) => key.startsWith("task.goal."));
    const of = JSON.stringify([scenario.model.key, scenario.outline.flocks[0].rule, own]);
    const kept = this.store.drafts.task;
    if (kept?.of === of) return kept;
    const goals = own.map(([key, value]): Goal => {
      const [metric, way, bound, ...pairs] = value.split(",");
      return { id: key.slice("task.goal.".length), metric, way, bound, pairs: pairs.join() };
    });
    const usual = {
      title: "",
      note: "",
      steps: "400",
      burn_in: "200",
      every: "10",
      "task.seeds": "3",
    };
    return {
      of,
      keys: Object.fromEntries(
        Object.entries(usual).map(([key, it]) => [key, given.get(key) ?? it]),
      ),
      free: given.get("task.free")?.split(",") ?? controls.slice(0, 1),
      goals: goals.length ? goals : [this.newGoal(charts.find(({ numeric }) => numeric)?.key)],
    };
  }

  private newGoal(metric = this.metrics[0].key): Goal {
    return { metric, way: "above", bound: "", pairs: "" };
  }

  private edit(changes: Partial<TaskDraft>): void {
    this.keep({ task: { ...this.draft, ...changes } });
  }

  /** Gives the task's pairs. Throws a message if it could not be marked. */
  private get pairs(): string {
    const { keys, free, goals } = this.draft;
    const { scenario, store, step } = this.state;
    if (goals.some(({ bound }) => !bound.trim())) throw new Error("Give each goal a value.");
    const old = [...new URLSearchParams(scenario.outline.pairs).keys()].filter((key) =>
      key.startsWith("task."),
    );
    const edits: PairEdits = Object.fromEntries([...old, "answer"].map((key) => [key, null]));
    for (const [key, value] of Object.entries(keys)) edits[key] = value.trim() || null;
    goals.forEach(({ id, metric, way, bound, pairs }, at) => {
      const name =
        id ??
        (goals.findIndex((it) => (it.id ?? it.metric) === metric) === at
          ? metric
          : `${metric}_${at + 1}`);
      const value = [metric, way, bound.replace(",", "."), pairs.replaceAll("=", ":")];
      edits[`task.goal.${name.replace(/^my\./, "")}`] = value.join();
    });
    edits["task.free"] = free.join() || null;
    // The author's own moves become starting values. Changes that the link came with stay.
    const { pairs } = scenario
      .withChangesAsStart(step, store.moves.in(scenario))
      .withPairs(edits).outline;
    core.wasm.checkTask(pairs);
    return pairs;
  }

  protected render(): TemplateResult {
    const { keys, free, goals } = this.draft;
    const set = (key: string) => (event: Event) =>
      this.edit({ keys: { ...keys, [key]: textOf(event) } });
    const number = (key: string, label: string): TemplateResult =>
      html`<label class="field">${label}<input class="number" inputmode="numeric" .value=${keys[key]} @input=${set(key)} /></label>`;
    const add = (): void => this.edit({ goals: [...goals, this.newGoal()] });
    return html`
      <p class="hint">A task is the run on view, with goals. A student may change only what you make free.</p>
      <label class="field">Title<input maxlength="200" .value=${keys.title} @input=${set("title")} /></label>
      <label class="field">Question<textarea rows="2" maxlength="2000" .value=${keys.note} @input=${set("note")}></textarea></label>
      ${checklist("The student may change", this.freeable, free, (free) => this.edit({ free }))}
      ${goals.map((goal, at) => this.goal(goal, at))}
      <div class="fields settings-of-task">
        ${goals.length < MOST_GOALS ? html`<button @click=${add}>${icon("plus")}Add a goal</button>` : nothing}
        ${number("burn_in", "Measure after")}${number("steps", "Up to step")}${number("every", "Every")}${number("task.seeds", "Seeds")}
      </div>
      ${this.outcome()}`;
  }

  private goal(goal: Goal, at: number): TemplateResult {
    const { goals } = this.draft;
    const set = (changes: Partial<Goal>): void =>
      this.edit({ goals: goals.with(at, { ...goal, ...changes }) });
    const name = `Goal ${at + 1}`;
    return html`
      <div class="fields goal">
        ${select(`${name}: metric`, this.metrics, goal.metric, (metric) => set({ metric }))}
        ${select(`${name}: above or below`, ["above", "below"], goal.way, (way) => set({ way }))}
        <input class="number" inputmode="decimal" aria-label="${name}: value" placeholder="value" .value=${goal.bound} @input=${(event: Event) => set({ bound: textOf(event) })} />
        <input aria-label="${name}: its own settings" placeholder="own settings, such as n:50" autocapitalize="off" spellcheck="false" .value=${goal.pairs} @input=${(event: Event) => set({ pairs: textOf(event) })} />
        ${goals.length > 1 ? iconButton("close", `Remove goal ${at + 1}`, () => this.edit({ goals: goals.toSpliced(at, 1) })) : nothing}
      </div>`;
  }

  private outcome(): TemplateResult {
    try {
      const pairs = core.wasm.withCheck(this.pairs);
      return html`
        ${copyBox("Task link", fullLink(this.address, pairs), 3)}
        <div class="fields">
          <button @click=${this.linkHandler(pairs)}>${icon("play")}Open the task</button>
          <span class="help">Try it as a student would. Its Share has a class set, and marks the answers.</span>
        </div>`;
    } catch (error) {
      return html`<p class="warning" role="status">${messageOf(error)}</p>`;
    }
  }
}

define("flock-task-maker", TaskMaker);
