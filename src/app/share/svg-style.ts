import { HUES } from "../steps/colours.ts";
import { NOTE, TEXT } from "../steps/layout.ts";

// The picture travels alone, so it restates the colours of base.css.
const LOOK = `
svg{--paper:#f8f8fc;--wash:#eceef4;--edge:#c9ccda;--ink:#1c2030;--faint:#586079;--accent:#5b3fd1;--red:#b8222e;--green:#0b7040;--amber:#855400;--fill-l:93.5%;--text-l:37%}
@media (prefers-color-scheme:dark){svg{--paper:#1b1c27;--wash:#292b3a;--edge:#454860;--ink:#e5e6f0;--faint:#a2a7bf;--accent:#b0a0ff;--red:#ff949a;--green:#66d79a;--amber:#f0c060;--fill-l:33%;--text-l:91%}}
${HUES.map((hue, index) => `.hue-${index}{--fill:oklch(var(--fill-l) .05 ${hue});--text:oklch(var(--text-l) .09 ${hue});--stroke:oklch(70% .13 ${hue})}`).join("\n")}
text{fill:var(--ink);font:14px system-ui,sans-serif;white-space:pre}
.paper{fill:var(--paper);stroke:var(--edge)}
.title{font-size:16px;font-weight:650}
.label{fill:var(--accent);font-size:13px;font-weight:650}
.quiet{fill:var(--faint);font-size:12px}
path{fill:none;stroke:var(--stroke,var(--edge));stroke-width:2}
.box rect{fill:var(--fill,var(--wash));stroke-width:1.5}
.box text{fill:var(--text,var(--ink));font:${TEXT.size}px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace}
.box .note{font-size:${NOTE.size}px}
.container rect{fill-opacity:.35;stroke:var(--stroke,var(--edge))}
.unknown rect,.muted rect{stroke:var(--stroke,var(--faint));stroke-dasharray:4 3}
.muted rect{fill:var(--paper)}
.added rect{stroke:var(--green)}
.changed rect{stroke:var(--amber)}
.removed rect,.error rect{stroke:var(--red)}
.step,.leave{opacity:0}
.step:last-of-type{opacity:1}
@media (prefers-reduced-motion:reduce){g{animation-name:none!important}}`;

/** All animations run for the whole loop, and each acts only in its step's share of it. Still, it shows the last step. */
export function svgStyle(durations: readonly number[], move: number): string {
  const total = durations.reduce((sum, duration) => sum + duration, 0);
  const at = (time: number): string => `${((100 * time) / total).toFixed(3)}%`;
  const away = "transform:translate(var(--x),var(--y))";
  let start = 0;
  const keyframes = durations.map((duration, index) => {
    const [from, moved, to] = [at(start), at(start + move), at((start += duration))];
    return `
@keyframes step${index}{0%{opacity:0}${from}{opacity:1}${to},100%{opacity:0}}
@keyframes appear${index}{0%,${from}{opacity:0}${moved},100%{opacity:1}}
@keyframes arrive${index}{0%,${from}{${away}}${moved},100%{transform:none}}
@keyframes leave${index}{0%,${from}{opacity:1;transform:none}${moved},100%{opacity:0;${away}}}`;
  });
  return `${LOOK}\ng{animation:${total}ms ease-in-out infinite}\n.step{animation-timing-function:step-end}${keyframes.join("")}\n`;
}
