"use strict";

const CELL = 65536, PIXELS = 720, RING = "#c4202b", OWNERS = ["#1f6feb", "#e07b00"];

function element(parent, tag, text) {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text ?? "";
  return child;
}

// The square of the map that holds the first affected unit at every tick.
function closeUp(scene) {
  const all = [scene.expected, ...Object.values(scene.actual)].flat(2).filter(m => m && m.index === scene.affected[0]);
  if (all.length === 0) return null;
  const xs = all.map(m => m.x / CELL), ys = all.map(m => m.y / CELL);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = Math.max(right - left, bottom - top, 6) + 8;
  return { x: (left + right - side) / 2, y: (top + bottom - side) / 2, side };
}

function drawGround(pen, scene, area, place) {
  pen.strokeStyle = "#dde3ea";
  pen.lineWidth = 1;
  const step = area.side > 48 ? 2 ** Math.ceil(Math.log2(area.side / 8)) : 1;
  for (let n = 0; n <= area.side + step; n += step) {
    const [x, y] = place(Math.floor(area.x) + n, Math.floor(area.y) + n);
    pen.strokeRect(x, -1, 0, PIXELS + 2);
    pen.strokeRect(-1, y, PIXELS + 2, 0);
  }
  pen.fillStyle = "#1a9f6b";
  for (const [column, row] of scene.fields) {
    const [x, y] = place(column + 0.5, row + 0.5), r = Math.max(7, PIXELS / area.side / 2);
    pen.fill(new Path2D(`M${x - r} ${y}L${x} ${y - r}L${x + r} ${y}L${x} ${y + r}Z`));
  }
}

function draw(canvas, scene, area, markers, differing) {
  const pen = canvas.getContext("2d"), scale = PIXELS / area.side;
  const place = (x, y) => [(x - area.x) * scale, (y - area.y) * scale];
  const circle = (x, y, r) => { pen.beginPath(); pen.arc(x, y, r, 0, 2 * Math.PI); };
  pen.clearRect(0, 0, PIXELS, PIXELS);
  drawGround(pen, scene, area, place);
  pen.font = "24px system-ui, sans-serif";
  if (!markers) {
    pen.fillStyle = "#57606a";
    pen.fillText("Unknown before the desync: no cause is proven.", 70, PIXELS / 2);
    return;
  }
  for (const m of markers.filter(m => !m.missing)) {
    const [x, y] = place(m.x / CELL, m.y / CELL);
    pen.fillStyle = (OWNERS[m.owner] ?? "#57606a") + (m.building ? "77" : "dd");
    if (m.building) pen.fillRect(x - scale, y - scale, 3 * scale, 3 * scale);
    else { circle(x, y, Math.max(4, scale * 0.35)); pen.fill(); }
  }
  pen.strokeStyle = RING;
  pen.lineWidth = 3;
  for (const m of markers.filter(m => scene.affected.includes(m.index))) {
    const [x, y] = place(m.x / CELL, m.y / CELL), r = Math.max(12, scale * 0.55);
    circle(x, y, r);
    pen.stroke();
    pen.fillStyle = RING + "55";
    if (differing.has(m.index)) pen.fill();
    if (m.missing) pen.stroke(new Path2D(`M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`));
    pen.fillStyle = "#1c2128";
    if (m.index === scene.affected[0]) pen.fillText("#" + m.index, x - r - 48, y - r - 6);
  }
}

function describe(m) {
  if (!m || m.missing) return "absent";
  return `${(m.x / CELL).toFixed(5)}, ${(m.y / CELL).toFixed(5)}, health ${m.health}`;
}

function listAffected(table, scene, step) {
  table.replaceChildren();
  if (scene.affected.length === 0) return;
  const head = element(table, "tr");
  for (const title of ["AT THIS TICK", "EXPECTED", ...Object.keys(scene.actual).map(slot => "SLOT " + slot)]) element(head, "th", title);
  for (const index of scene.affected.slice(0, 8)) {
    const find = markers => markers?.find(m => m.index === index), expected = find(scene.expected[step]);
    const row = element(table, "tr");
    element(row, "td", `${expected?.role ?? ""} #${index}`);
    element(row, "td", describe(expected));
    for (const ticks of Object.values(scene.actual)) {
      const actual = find(ticks[step]), text = describe(actual);
      element(row, "td", !ticks[step] ? "unknown" : !actual ? "the same" : text === describe(expected) ? "differs in another field" : text);
    }
  }
}

function setUp(section) {
  const scene = JSON.parse(section.querySelector("script").textContent), slider = section.querySelector("input");
  const whole = { x: 0, y: 0, side: Math.max(scene.width, scene.height) }, near = closeUp(scene);
  const views = [{ title: "Expected: the whole map", area: whole }];
  if (near) views.push({ title: "Expected: close up", area: near });
  for (const [slot, ticks] of Object.entries(scene.actual)) views.push({ title: `Actual: slot ${slot}`, area: near ?? whole, ticks });
  for (const view of views) {
    const figure = element(section.querySelector(".views"), "figure");
    element(figure, "figcaption", view.title);
    view.canvas = Object.assign(element(figure, "canvas"), { width: PIXELS, height: PIXELS });
  }
  slider.min = scene.first_tick;
  slider.max = scene.first_tick + scene.expected.length - 1;
  slider.value = slider.max;
  slider.oninput = () => {
    const tick = Number(slider.value), step = tick - scene.first_tick;
    section.querySelector("output").textContent = `tick ${tick} (${Math.floor(tick / 600)}:${(tick % 600 / 10).toFixed(1).padStart(4, "0")})`;
    for (const { canvas, area, ticks } of views) {
      const changed = ticks ? ticks[step] : [], differing = new Set(changed?.map(m => m.index));
      draw(canvas, scene, area, changed && [...scene.expected[step].filter(m => !differing.has(m.index)), ...changed], differing);
    }
    listAffected(section.querySelector(".now"), scene, step);
  };
  slider.oninput();
}

document.querySelectorAll(".map").forEach(setUp);
