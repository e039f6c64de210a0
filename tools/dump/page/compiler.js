// The steps of one compilation. tools/dump/compiler_page.cc says what `data` holds.
const stages = data.stages.map(({name, machine, blocks}) => ({name, machine, blocks: blocks.map((i) => data.blocks[i])}));
const allocated = stages.at(-1);
const isState = (text) => /^%\d+ = (frame_state|virtual_object)/.test(text);
let current;

// Which lines a pass added, changed or moved, and which it removed from each block.
function compare(before, after) {
  const index = (stage) =>
    new Map(stage.blocks.flatMap(({id, lines}) => lines.map((line) => [line[0], {id, line}])));
  const [earlier, later] = [index(before), index(after)];
  const change = {marks: new Map(), removed: new Map(), counts: {added: 0, changed: 0, removed: 0}, any: false};
  const count = (kind, line) => {
    change.any = true;
    if (!isState(line[1])) ++change.counts[kind];
    return kind;
  };
  for (const [number, {id, line}] of later) {
    const old = earlier.get(number);
    if (old?.line[1] !== line[1] || old.id !== id) change.marks.set(number, count(old ? 'changed' : 'added', line));
  }
  for (const [number, {id, line}] of earlier) {
    if (later.has(number)) continue;
    count('removed', line);
    entry(change.removed, id, () => []).push(line);
  }
  return change;
}

// The instruction of the dex code, and the calls that it is inlined in.
function chainOf(source) {
  const chain = [];
  for (; source !== 0; source = data.sources[source][2]) chain.push(data.sources[source].slice(0, 2).join(':'));
  return chain;
}

function link(pane, isLinked) {
  const lines = [...byId(pane).querySelectorAll('.line')];
  return lines.filter((line) => line.classList.toggle('linked', isLinked(line.dataset)));
}

function linkToDex(source) {
  const chain = chainOf(source);
  link('listing', () => false);
  const lines = link('dex', ({place}) => chain.includes(place));
  lines.find((line) => line.dataset.place === chain[0])?.scrollIntoView({block: 'nearest'});
}

function linkFromDex(place) {
  link('dex', (it) => it.place === place);
  return link('listing', ({source}) => chainOf(Number(source ?? 0)).includes(place));
}

const goToBlock = (id) => byId(`b${id}`)?.scrollIntoView();

function chooseWord(word) {
  if (word.startsWith('b')) return goToBlock(word.slice(1));
  for (const it of document.querySelectorAll('.word')) it.classList.toggle('chosen', it.textContent === word);
}

const withWords = (text) => text.split(/(%\d+|(?<![\w.$@])[bv]\d+\b)/).map((part, i) =>
  i % 2 === 0 ? part : html('span', {class: 'word', onclick: () => chooseWord(part)}, part));

const drawLine = (style, source, ...content) =>
  html('div', {'class': `line ${style}`, 'data-source': source, 'onmouseenter': () => linkToDex(source)}, ...content);

function drawBlockTitle({id, loop, depth, frequency, cold, pad}) {
  const notes = [loop === id ? 'loop header' : depth > 0 && `in loop b${loop}`, pad && 'landing pad', cold && 'cold',
    frequency !== 1 && `×${Number(frequency.toPrecision(3))}`];
  return html('div', {class: 'block', id: `b${id}`, style: `--depth: ${depth}`}, `b${id} `,
      html('span', {class: 'faint'}, notes.filter(Boolean).join(', ')));
}

function listStage({blocks, change}) {
  const list = (lines, styleOf) => lines.map(([number, text, source, isMove]) =>
    drawLine(`${styleOf(number)} ${isState(text) ? 'state' : isMove ? 'move' : ''}`, source, withWords(text)));
  const listRemoved = (id) => list(change?.removed.get(id) ?? [], () => 'removed');
  const kept = new Set(blocks.map(({id}) => id));
  const gone = [...change?.removed.keys() ?? []].filter((id) => !kept.has(id));
  return [
    ...blocks.flatMap((block) =>
      [drawBlockTitle(block), ...listRemoved(block.id), ...list(block.lines, (number) => change?.marks.get(number) ?? '')]),
    ...gone.flatMap((id) =>
      [html('div', {class: 'block'}, `b${id} `, html('span', {class: 'faint'}, 'removed')), ...listRemoved(id)]),
  ];
}

const instructions = new Map();
for (const block of allocated.blocks) {
  for (const line of block.lines) entry(instructions, line[0], () => ({block, lines: []})).lines.push(line);
}
const describePosition = (position) =>
  instructions.get(position >> 1)?.lines.filter((line) => !line[3]).map((line) => line[1]).join('\n') ?? '';

function describeSource(source) {
  const [method, pc, caller] = data.sources[source];
  const [, text] = data.methods[method].lines.find((it) => it[0] === pc);
  const name = caller !== 0 ? `${data.methods[method].name.split('(')[0].split('.').slice(-2).join('.')}, ` : '';
  return name + text.trim();
}

// Each piece of code comes after its machine IR, and that after its dex code.
function listMachineCode() {
  const rows = [];
  let [block, source] = [null, 0];
  for (const {part, inst, code} of data.code) {
    const owner = allocated.blocks.find(({from, to}) => from <= 2 * inst && 2 * inst < to);
    const place = part === 'moves' || part === 'instruction' ? owner : part;
    if (place !== block) rows.push(place === owner ? drawBlockTitle(owner) : html('div', {class: 'block'}, part));
    block = place;
    const all = part === 'prologue' || part === 'literals' ? [] : instructions.get(inst)?.lines ?? [];
    const lines = all.filter(([, text, , isMove]) => isMove === (part === 'moves') && !text.endsWith('= phi'));
    // The allocator's moves, and the jumps and polls between blocks, come from no one instruction.
    const own = lines.find(([, text, , isMove]) => !isMove && !/^(jump|poll)/.test(text))?.[2] ?? 0;
    if (own !== 0 && own !== source) rows.push(drawLine('origin', source = own, describeSource(own)));
    for (const [, text] of lines) rows.push(drawLine('machine-ir', own, withWords(text)));
    for (const [offset, bytes, text] of code) {
      const prefix = `    ${offset.toString(16).padStart(4)}  ${bytes.padEnd(16)}  `;
      rows.push(drawLine('code', own, html('span', {class: 'faint'}, prefix), text));
    }
  }
  return rows;
}

const steps = stages.map((stage, i) => {
  const before = i > 0 && !stage.machine ? stages[i - 1] : null;
  if (before) stage.change = compare(before, stage);
  return {name: stage.name, stage, before, list: () => listStage(stage)};
});
steps.push({
  name: 'live intervals', stage: allocated, isWide: true,
  list: () => drawIntervals(data.intervals, allocated.blocks, byId('listing').clientWidth, describePosition),
}, {
  name: 'machine code', stage: allocated, list: listMachineCode,
}, {
  name: 'inlining decisions', stage: stages.findLast(({name}) => name === 'inline') ?? stages[0],
  list: () => (data.inlining.length > 0 ? data.inlining : ['There are no calls.']).map((text) => drawLine('', 0, text)),
});

function choose(step) {
  current?.button.classList.remove('current');
  current = step;
  step.button.classList.add('current');
  step.button.scrollIntoView({block: 'nearest'});
  byId('graph-pane').hidden = byId('dex-pane').hidden = Boolean(step.isWide);
  const earlier = new Set((step.before ?? step.stage).blocks.map(({id}) => id));
  show('graph', drawFlowGraph(step.stage.blocks, (id) => !earlier.has(id), goToBlock));
  show('step-title', step.name);
  show('listing', step.list());
  byId('listing').scrollTop = 0;
  byId('listing').querySelector(':is(.added, .changed, .removed):not(.state)')?.scrollIntoView({block: 'center'});
}

function applySwitches() {
  document.body.classList.toggle('shows-states', byId('shows-states').checked);
  for (const {button} of steps) button.hidden = button.classList.contains('idle') && !byId('shows-idle').checked;
}

document.title = `${data.name} on ${data.isa}`;
show('title', data.name);
show('summary', `${data.isa}: ${data.size} bytes of code, a frame of ${data.frame} bytes`);
show('steps', steps.map((step) => {
  const change = step.before && step.stage.change;
  const counts = Object.entries({added: '+', changed: '~', removed: '−'}).filter(([kind]) => change?.counts[kind] > 0);
  return step.button = html('button', {class: change?.any === false ? 'idle' : '', onclick: () => choose(step)},
      html('span', {}, step.name), counts.map(([kind, sign]) => html('small', {class: kind}, sign + change.counts[kind])));
}));
show('dex', data.methods.flatMap(({name, lines}, method) => [
  html('div', {class: 'method'}, name, html('span', {class: 'faint'}, method > 0 ? ' inlined' : '')),
  ...lines.map(([pc, text]) => html('div', {
    'class': `line ${pc < 0 ? 'faint' : ''}`,
    'data-place': `${method}:${pc}`,
    'onmouseenter': () => pc >= 0 && linkFromDex(`${method}:${pc}`),
    'onclick': () => linkFromDex(`${method}:${pc}`)[0]?.scrollIntoView({block: 'center'}),
  }, text)),
]));
byId('shows-idle').onchange = byId('shows-states').onchange = applySwitches;
document.onkeydown = (event) => {
  const visible = steps.filter((step) => !step.button.hidden || step === current);
  const next = visible[visible.indexOf(current) + {ArrowUp: -1, ArrowDown: 1}[event.key]];
  if (next === undefined) return;
  event.preventDefault();
  choose(next);
};
applySwitches();
choose(steps[0]);
