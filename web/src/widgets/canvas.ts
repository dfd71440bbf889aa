// Sizes a canvas for the screen.

/** Gives a canvas a pixel for each of the screen's, under any zoom or CSS scaling. */
export function fitCanvas(canvas: HTMLCanvasElement, leastRatio = 0): boolean {
  const shown = canvas.getBoundingClientRect();
  const ratio = Math.max((devicePixelRatio * shown.width) / canvas.clientWidth, leastRatio);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
    Math.round(size * ratio),
  );
  if (!width || !height) return false;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return true;
}

/** Plotters draws on whole pixels, so lines need at least two to each CSS pixel to be smooth. */
export const fitFigure = (canvas: HTMLCanvasElement): boolean => fitCanvas(canvas, 2);

export function blankCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}
