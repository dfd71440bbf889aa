import editor from "../features/editor/editor.css";
import experiments from "../features/experiments/experiments.css";
import sidePanel from "../features/experiments/side-panel.css";
import help from "../features/help/help.css";
import withEditor from "../features/lab/with-editor.css";
import learn from "../features/learn/learn.css";
import tasks from "../features/tasks/tasks.css";
import tracks from "../features/tracks/tracks.css";
import panels from "../panels/panels.css";
import arena from "../views/arena/arena.css";
import inspector from "../views/arena/inspector.css";
import ruleValues from "../views/arena/rule-values.css";
import { VIEWS } from "../views/index.ts";
import base from "../widgets/base.css";
import dialogs from "./dialogs.css";
import layout from "./layout.css";

const views = Object.values(VIEWS)
  .map(({ styles = "" }) => styles)
  .join("");

/** Colors come from theme.ts, as variables on `.app`. */
export const STYLES = [
  [base, layout, arena, inspector, views, panels, dialogs],
  [withEditor, editor, ruleValues, sidePanel, experiments, tracks, learn, tasks, help],
]
  .flat()
  .join("");
