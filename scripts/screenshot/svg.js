const cell = { width: 8.4, height: 18 };
const padding = 10;

const theme = { background: "#1c1f26", text: "#dfe3ea", 31: "#f2707a", 32: "#8fcf7b", 35: "#d58be8", 36: "#5fc1d4" };

/** Panes as `tmux capture-pane -e` prints them, one below the other. */
export function panesToSvg(panes, columns) {
  const width = columns * cell.width + 2 * padding;
  let top = 0;
  const groups = panes.map((pane) => {
    const height = pane.split("\n").length * cell.height + 2 * padding;
    const frame = `<rect width="${width}" height="${height}" rx="8" fill="${theme.background}" stroke="#888" stroke-opacity=".4"/>`;
    const group = `<g transform="translate(0 ${top})">\n${[frame, ...runsOf(pane).map(draw)].join("\n")}\n</g>`;
    top += height + padding;
    return group;
  });
  const font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"';
  const size = `width="${width}" height="${top - padding}" viewBox="0 0 ${width} ${top - padding}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font} xml:space="preserve">\n<title>copr-watch</title>\n${groups.join("\n")}\n</svg>\n`;
}

/** Pieces of one style. Each is placed at its own column, so the picture does not depend on the reader's font. */
function runsOf(pane) {
  const runs = [];
  let [row, column, style] = [0, 0, {}];
  const withoutLinks = pane.replace(/\x1b\]8;[^\x1b]*\x1b\\/g, "");
  for (const [text, codes] of withoutLinks.matchAll(/\x1b\[([\d;]*)m|\n| {2,}|█+|░+|─+|(?:[^\x1b\n █░─]| (?! ))+/g)) {
    if (codes !== undefined) style = codes.split(";").map(Number).reduce(applyCode, style);
    else if (text === "\n") [row, column] = [row + 1, 0];
    else {
      if (text.trim() || style.inverse) runs.push({ text, row, column, ...style });
      column += text.length;
    }
  }
  return runs;
}

function applyCode(style, code) {
  const changes = {
    1: { bold: true },
    2: { dim: true },
    7: { inverse: true },
    22: { bold: false, dim: false },
    27: { inverse: false },
  };
  if (code >= 30 && code <= 39) return { ...style, colour: code };
  return code === 0 ? {} : { ...style, ...changes[code] };
}

function draw({ text, row, column, colour, bold, dim, inverse }) {
  const [x, y, width] = [padding + column * cell.width, padding + row * cell.height, text.length * cell.width].map(
    (value) => value.toFixed(1),
  );
  const ink = theme[colour] ?? theme.text;
  const box = (inset, opacity) =>
    `<rect x="${x}" y="${Number(y) + inset}" width="${width}" height="${cell.height - 2 * inset}" fill="${ink}" opacity="${opacity}"/>`;
  if (/^[█░]/.test(text)) return box(3, text.startsWith("█") ? 1 : 0.18);
  if (text.startsWith("─")) return box((cell.height - 1) / 2, 0.45);
  const style = `fill="${inverse ? theme.background : ink}"${bold ? ' font-weight="bold"' : ""}${dim ? ' opacity=".6"' : ""}`;
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `${inverse ? box(0, 1) : ""}<text x="${x}" y="${Number(y) + 14}" textLength="${width}" ${style}>${escaped}</text>`;
}
