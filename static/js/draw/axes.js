// Grid lines, ticks and the axes' names.
/** @import { Frame } from "./frame.js" */
import { TICK_ROOM, TICK_SIZE } from "./frame.js";
import { shortened } from "./lettering.js";
import { ticksOf } from "./scale.js";

/** @param {Frame} frame */
export function drawAxes({ ctx, theme, box, x, y }) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  ctx.font = theme.font(TICK_SIZE);
  ctx.fillStyle = theme.colour("muted");
  ctx.strokeStyle = theme.colour("rule");
  ctx.lineWidth = 1;
  ctx.beginPath();

  ctx.textAlign = "right";
  let below = Infinity;
  for (const [value, text] of ticksOf(y.axis, height / TICK_ROOM)) {
    const at = Math.round(y(value) - 0.5) + 0.5;
    ctx.moveTo(box.left, at);
    ctx.lineTo(box.right, at);
    if (Math.abs(below - at) < TICK_SIZE) continue;
    ctx.fillText(text, box.left - 7, at);
    below = at;
  }

  ctx.textAlign = "center";
  let free = 0;
  for (const [value, text] of ticksOf(x.axis, width / 75)) {
    const at = Math.round(x(value) - 0.5) + 0.5;
    const half = ctx.measureText(text).width / 2;
    ctx.moveTo(at, box.top);
    ctx.lineTo(at, box.bottom + 3);
    if (at - half < free || at + half > box.right + 12) continue;
    ctx.fillText(text, at, box.bottom + 13);
    free = at + half + 8;
  }
  ctx.globalAlpha = 0.6;
  ctx.stroke();
  ctx.globalAlpha = 1;

  ctx.textAlign = "right";
  ctx.fillText(shortened(ctx, x.axis.label, width), box.right, box.bottom + 31);
  ctx.save();
  ctx.translate(17, box.top);
  if (y.axis.label.length > 2) ctx.rotate(-Math.PI / 2);
  else ctx.translate(6, 6);
  ctx.fillText(shortened(ctx, y.axis.label, height + 16), 0, 0);
  ctx.restore();
}
