// `data.nodes` has [parent, name, kind, own milliseconds] for each node of the call tree, parents first.
const KINDS = new Map([
  ['0', {label: 'Interpreted', color: '#f2917e'}],
  ['1', {label: 'Quick', color: '#f3cd63'}],
  ['j', {label: 'Optimized JIT', color: '#7fce7f'}],
  ['a', {label: 'AOT', color: '#82b4f2'}],
  ['i', {label: 'Inlined', color: '#8edfd6'}],
  ['n', {label: 'Native and runtime', color: '#c9bfae'}],
  ['g', {label: 'Collector', color: '#bba2ee'}],
  ['t', {label: 'Thread', color: '#d5d9df'}],
]);
const ROW_HEIGHT = 20;
const NARROWEST = 0.0008;
const HOTTEST_COUNT = 15;

const add = (map, key, amount) => map.set(key, (map.get(key) ?? 0) + amount);
const newFrame = (name, parent) => ({name, parent, children: new Map(), total: 0, own: 0, kinds: new Map()});
const totals = data.nodes.map((node) => node[3]);
for (let i = totals.length - 1; i > 0; --i) totals[data.nodes[i][0]] += totals[i];
const percent = (time) => `${(100 * time / (totals[0] || 1)).toFixed(1)}%`;
const duration = (time) => time < 10000 ? `${time} ms` : `${(time / 1000).toFixed(1)} s`;
const withoutPackage = (name) => name.replace(/^(hexart::(compiler::|dex::)?|([^.[]+\.)+(?=[^.]+\.[^.]+$))/, '');
let root;
let zoomed;

// A method is one frame, whichever tiers it ran in.
function descend(parent, number, kind, time) {
  const frame = entry(parent.children, number, () => newFrame(data.names[number], parent));
  frame.total += time;
  add(frame.kinds, kind, time);
  return frame;
}

// A stack with no Java in it, such as the JIT's, always goes under its thread.
function startOf(thread, oldest) {
  const showsThread = byId('by-thread').checked || 'ng'.includes(data.nodes[oldest][2]);
  return showsThread ? descend(root, data.nodes[thread][1], 't', totals[oldest]) : root;
}

function buildTree() {
  root = zoomed = newFrame('all', null);
  root.kinds.set('t', root.total = totals[0]);
  const frames = [root];
  data.nodes.forEach(([parent, number, kind, own], i) => {
    if (i === 0) return;
    if (kind === 't') return void frames.push(null);
    const frame = descend(frames[parent] ?? startOf(parent, i), number, kind, totals[i]);
    frames.push(frame);
    frame.own += own;
  });
}

// Visits parents first. `visit` gives what the frame's children get, or null to skip them.
function walk(start, first, visit) {
  for (const pending = [[start, first]]; pending.length > 0;) {
    const [frame, given] = pending.pop();
    const passed = visit(frame, given);
    if (passed !== null) for (const child of frame.children.values()) pending.push([child, passed]);
  }
}

const inOrder = (kinds) => [...KINDS].filter(([kind]) => kinds.has(kind)).map(([kind, it]) => [it, kinds.get(kind)]);

// A band for each tier, as wide as its share.
function paint(kinds) {
  const sum = [...kinds.values()].reduce((a, b) => a + b, 0);
  let done = 0;
  const bands = inOrder(kinds).map(([{color}, time]) => `${color} ${100 * done / sum}% ${100 * (done += time) / sum}%`);
  return `background: linear-gradient(to right, ${bands.join()})`;
}

const describeKinds = (kinds) => inOrder(kinds).map(([{label, color}, time]) =>
  html('div', {}, html('span', {class: 'swatch', style: `background: ${color}`}), `${label} `,
      html('span', {class: 'faint'}, percent(time))));

function showTooltip(frame, event) {
  const tooltip = byId('tooltip');
  show('tooltip', html('b', {}, frame.name),
      html('div', {}, `${duration(frame.total)} (${percent(frame.total)}), of which ${duration(frame.own)} its own`),
      describeKinds(frame.kinds));
  tooltip.hidden = false;
  tooltip.style.left = 0;
  tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tooltip.offsetWidth - 24))}px`;
  tooltip.style.top = `${Math.min(event.clientY + 18, innerHeight - tooltip.offsetHeight - 4)}px`;
}

function zoom(frame) {
  zoomed = frame;
  draw();
}

function draw() {
  const wanted = byId('search').value.toLowerCase();
  const matches = (frame) => wanted !== '' && frame !== root && frame.name.toLowerCase().includes(wanted);
  const boxes = [];
  let rows = 0;
  const addBox = (frame, row, left, width, style = '') => {
    rows = Math.max(rows, row + 1);
    const label = width < 0.3 ? withoutPackage(frame.name) : frame.name;
    boxes.push(html('div', {
      class: `frame ${style} ${matches(frame) ? 'match' : ''}`,
      style: `top: ${row * ROW_HEIGHT}px; left: ${100 * left}%; width: ${100 * width}%; ${paint(frame.kinds)}`,
      onclick: () => zoom(frame),
      onmousemove: (event) => showTooltip(frame, event),
    }, width > 0.015 ? label : ''));
  };

  const above = [];
  for (let frame = zoomed.parent; frame !== null; frame = frame.parent) above.unshift(frame);
  above.forEach((frame, row) => addBox(frame, row, 0, 1, 'above'));
  zoomed.left = 0;
  walk(zoomed, above.length, (frame, row) => {
    if (!(frame.total / zoomed.total >= NARROWEST)) return null;
    addBox(frame, row, frame.left / zoomed.total, frame.total / zoomed.total);
    let left = frame.left;
    for (const child of [...frame.children.values()].sort((a, b) => b.total - a.total)) {
      child.left = left;
      left += child.total;
    }
    return row + 1;
  });
  show('graph', boxes);
  byId('graph').style.height = `${rows * ROW_HEIGHT}px`;
  byId('reset').disabled = zoomed === root;

  let matched = 0;
  walk(root, true, (frame) => matches(frame) ? (matched += frame.total, null) : true);
  show('matched', wanted === '' ? '' : `${percent(matched)} matched`);
}

function search(text) {
  byId('search').value = text;
  draw();
}

function summarize() {
  const kinds = new Map(data.nodes.filter((node) => node[2] !== 't').map((node) => [node[2], 0]));
  const methods = new Map();
  for (const [, number, kind, own] of data.nodes.filter((node) => node[3] > 0)) {
    const method = entry(methods, number, () => newFrame(data.names[number], null));
    method.own += own;
    add(method.kinds, kind, own);
    add(kinds, kind, own);
  }
  show('legend', describeKinds(kinds));
  show('hottest', [...methods.values()].sort((a, b) => b.own - a.own).slice(0, HOTTEST_COUNT).map((method) => {
    // A recursive call counts once.
    walk(root, true, (frame) => frame.name === method.name ? (method.total += frame.total, null) : true);
    const cells = [percent(method.own), percent(Math.max(method.own, method.total)),
      html('span', {class: 'swatch', style: paint(method.kinds)}), method.name];
    return html('tr', {onclick: () => search(method.name)}, cells.map((cell) => html('td', {}, cell)));
  }));
}

document.title = `${data.title}: flame graph`;
show('title', byId('title').title = data.title);
show('total', totals[0] > 0 ? `${duration(totals[0])} of processor time` : 'The run was too short for a sample');
byId('search').oninput = draw;
byId('reset').onclick = () => zoom(root);
byId('graph').onmouseleave = () => byId('tooltip').hidden = true;
byId('by-thread').onchange = () => {
  buildTree();
  draw();
};
document.onkeydown = (event) => {
  if (event.key === 'Escape') zoom(root);
  if (event.key !== '/' || event.target === byId('search')) return;
  event.preventDefault();
  byId('search').focus();
};
buildTree();
summarize();
draw();
