// Renders the notes that tell of work under way, and of what went wrong.

import { html, nothing, type TemplateResult } from "lit";
import type { Work } from "../engine/work.ts";

/** Renders nothing if there is no message. */
export function errorNote(message?: string | null, look = ""): unknown {
  return message ? html`<p class="error ${look}" role="alert">${message}</p>` : nothing;
}

/** Renders work that is under way, with a button to stop it. */
export function progressBox(what: string, progress: number, stop: () => void): TemplateResult {
  return html`
    <div class="status">
      <p>${what}</p>
      <progress aria-label=${what} max="1" value=${progress}></progress>
      <button @click=${stop}>Stop</button>
    </div>`;
}

/** Renders some work's progress while it goes on, and then any problem that it ended in. */
export function progressOf(work: Work<unknown> | undefined, what: string): unknown {
  if (work?.progress === undefined) return errorNote(work?.problem);
  return progressBox(work.doing ?? what, work.progress, () => work.stop());
}
