// Renders Help: the pages of the manual that are inside the app, and the way to the rest.

import pages from "inline:help";
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { siteAddress } from "../../base/app-address.ts";
import { buttonRow } from "../../widgets/choices.ts";
import { Component, define, reactive } from "../../widgets/component.ts";
import { icon } from "../../widgets/icons.ts";

/** The manual's page for each view, with what its link says. */
const TOPICS = {
  lab: ["links", "Links and sharing"],
  task: ["tasks", "Tasks"],
  sweep: ["experiments", "Experiments"],
  tracks: ["tracks", "Tracks"],
  beside: ["fitting", "Fitting a model"],
  analysis: ["analyses", "Analyses"],
  learn: ["learning", "Learning a rule"],
};

export class Help extends Component {
  @reactive private shown?: string;

  private get page(): (typeof pages)[number] {
    const usual = this.store.run?.editor === "edit" ? "rules" : "page";
    return pages.find(({ key }) => key === (this.shown ?? usual)) ?? pages[0];
  }

  protected render(): TemplateResult {
    const { run, data } = this.store;
    const [site, { key, text }] = [siteAddress(), this.page];
    const [topic, name] = TOPICS[run ? (data.view ?? (run.task ? "task" : "lab")) : "sweep"];
    const outside = (path: string, label: string): TemplateResult =>
      html`<a href=${new URL(path, site).href} target="_blank" rel="noopener">${label}${icon("open")}</a>`;
    return html`
      ${site ? html`<nav class="fields" aria-label="The site">${outside("course/index.html", "The course")}${outside("manual/index.html", "The whole manual")}${outside(`manual/${topic}.html`, name)}</nav>` : nothing}
      ${buttonRow("tabs", "Page of help", pages, key, (shown) => Object.assign(this, { shown }))}
      ${keyed(key, html`<article class="prose" @click=${this.follow}>${unsafeHTML(text)}</article>`)}`;
  }

  /** A link to a page that is not inside the app leads to the site, or else is plain text. */
  protected updated(): void {
    const site = siteAddress();
    for (const anchor of this.querySelectorAll<HTMLAnchorElement>("a[data-page]")) {
      const { page = "", part } = anchor.dataset;
      if (pages.some(({ key }) => key === page)) anchor.href = "#";
      else if (site)
        Object.assign(anchor, {
          href: new URL(`manual/${page}.html#${part}`, site),
          target: "_blank",
        });
    }
  }

  private readonly follow = async (event: MouseEvent): Promise<void> => {
    const { run, page, part } =
      (event.target as Element).closest<HTMLElement>("[data-run], [data-page]")?.dataset ?? {};
    if (run) return this.linkHandler(run)(event);
    if (!pages.some(({ key }) => key === page)) return;
    event.preventDefault();
    this.shown = page;
    await this.updateComplete;
    (this.querySelector(`[id="${part}"]`) ?? this).scrollIntoView();
  };
}

define("flock-help", Help);
