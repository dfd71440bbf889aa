import { VIEWS } from "../views/index.ts";
import arena from "./arena.css";
import base from "./base.css";
import desk from "./desk.css";
import editor from "./editor.css";
import experiments from "./experiments.css";
import inspector from "./inspector.css";
import layout from "./layout.css";
import panels from "./panels.css";
import ruled from "./ruled.css";
import sheets from "./sheets.css";
import tracks from "./tracks.css";
import workings from "./workings.css";

const views = Object.values(VIEWS)
  .map(({ styles = "" }) => styles)
  .join("");

/** Colors come from theme.ts, as variables on `.app`. */
export const STYLES =
  base +
  layout +
  arena +
  inspector +
  views +
  panels +
  sheets +
  ruled +
  editor +
  workings +
  desk +
  experiments +
  tracks;
