// Draws a control-flow graph in layers, so that only the back edges of loops point upward.
const BOX_WIDTH = 44;
const BOX_HEIGHT = 20;
const LAYER_HEIGHT = 42;
const GAP = 12;
const SWEEPS = 6;

// Gives each vertex its layer, and lists the edges.
function assignLayers(blocks) {
  const vertices = new Map(blocks.map((block) => [block.id, {block, layer: 0, width: BOX_WIDTH, above: [], below: []}]));
  const edges = [];
  const postorder = [];
  const enter = (vertex) => {
    vertex.state = 'open';
    return {vertex, rest: [...new Set(vertex.block.successors)].reverse().map((id) => vertices.get(id))};
  };
  for (const path = [enter(vertices.get(blocks[0].id))]; path.length > 0;) {
    const {vertex, rest} = path.at(-1);
    const to = rest.pop();
    if (to === undefined) {
      vertex.state = 'done';
      postorder.push(path.pop().vertex);
      continue;
    }
    const edge = {from: vertex, to, isBack: to.state === 'open'};
    edges.push(edge);
    if (!edge.isBack) (vertex.forward ??= []).push(to);
    if (to.state === undefined) path.push(enter(to));
  }
  for (const vertex of postorder.reverse()) {
    for (const next of vertex.forward ?? []) next.layer = Math.max(next.layer, vertex.layer + 1);
  }
  return {vertices: postorder.reverse(), edges};
}

// An edge gets a point of its own in each layer that it crosses, and a back edge in those of its ends too.
function routeEdges(edges, layers) {
  for (const edge of edges) {
    const [top, bottom] = edge.isBack ? [edge.to, edge.from] : [edge.from, edge.to];
    const inset = edge.isBack ? 0 : 1;
    edge.points = [];
    for (let layer = top.layer + inset; layer <= bottom.layer - inset; ++layer) {
      edge.points.push({layer, width: 0, above: [], below: []});
      layers[layer].push(edge.points.at(-1));
    }
    [top, ...edge.points, bottom].reduce((upper, lower) => {
      if (upper.layer === lower.layer) {
        (upper.width === 0 ? upper : lower).beside = upper.width === 0 ? lower : upper;
      } else {
        upper.below.push(lower);
        lower.above.push(upper);
      }
      return lower;
    });
  }
}

// Moves each vertex toward its neighbours in the layer before, and then spreads those that overlap.
function placeLayer(layer, side) {
  const mean = (vertices) => vertices.reduce((sum, it) => sum + it.x, 0) / vertices.length;
  for (const it of layer) it.wish = it[side].length > 0 ? mean(it[side]) : it.x ?? 0;
  for (const it of layer) if (it.beside && it[side].length === 0) it.wish = it.beside.wish - BOX_WIDTH / 2 - GAP;
  layer.sort((a, b) => a.wish - b.wish);
  const runs = [];
  for (const it of layer) {
    let run = {members: [it], width: it.width + GAP, center: it.wish};
    while (runs.length > 0 && runs.at(-1).center + runs.at(-1).width / 2 > run.center - run.width / 2) {
      const left = runs.pop();
      const members = left.members.concat(run.members);
      const center = ((left.center + run.width / 2) * left.members.length +
          (run.center - left.width / 2) * run.members.length) / members.length;
      run = {members, width: left.width + run.width, center};
    }
    runs.push(run);
  }
  for (const {members, width, center} of runs) {
    members.reduce((left, it) => (it.x = left + (it.width + GAP) / 2, left + it.width + GAP), center - width / 2);
  }
}

const middleOf = (vertex) => vertex.layer * LAYER_HEIGHT + BOX_HEIGHT;

function drawEdge({from, to, isBack, points}) {
  const half = BOX_HEIGHT / 2;
  let [x, y] = [from.x, middleOf(from) + half];
  let path = `M${x},${y}`;
  const curveTo = (nextX, nextY, leaving = (nextY - y) / 2, arriving = leaving) => {
    path += `C${x},${y + leaving} ${nextX},${nextY - arriving} ${nextX},${nextY}`;
    [x, y] = [nextX, nextY];
  };
  const direction = isBack ? -1 : 1;
  (isBack ? [...points].reverse() : points).forEach((point, i) => {
    const start = middleOf(point) - direction * half;
    if (isBack && i === 0) curveTo(point.x, start, 14, -14);
    else curveTo(point.x, start);
    path += `V${y = middleOf(point) + direction * half}`;
  });
  if (isBack) curveTo(to.x + Math.sign(x - to.x) * 12, middleOf(to) - half, -16, 16);
  else curveTo(to.x, middleOf(to) - half);
  return svg('path', {class: `edge ${isBack ? 'back' : ''} ${to.block.cold ? 'cold' : ''}`, d: path});
}

function drawFlowGraph(blocks, isNew, choose) {
  const {vertices, edges} = assignLayers(blocks);
  const layers = [];
  for (const vertex of vertices) (layers[vertex.layer] ??= []).push(vertex);
  routeEdges(edges, layers);
  for (let sweep = 0; sweep <= SWEEPS; ++sweep) {
    for (const layer of sweep % 2 === 0 ? layers : [...layers].reverse()) {
      placeLayer(layer, sweep % 2 === 0 ? 'above' : 'below');
    }
  }
  const left = layers.reduce((least, layer) => Math.min(least, layer[0].x), Infinity) - BOX_WIDTH;
  const width = layers.reduce((most, layer) => Math.max(most, layer.at(-1).x), -Infinity) + BOX_WIDTH - left;
  const height = layers.length * LAYER_HEIGHT + BOX_HEIGHT;
  const arrow = svg('marker', {id: 'arrow', refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: 'auto',
    markerUnits: 'userSpaceOnUse'}, svg('path', {d: 'M0,0L6,3L0,6z'}));
  const boxes = vertices.map((vertex) => {
    const {id, loop, depth, cold} = vertex.block;
    return svg('g', {
      class: `node ${loop === id ? 'header' : ''} ${cold ? 'cold' : ''} ${isNew(id) ? 'added' : ''}`,
      style: `--depth: ${depth}`,
      transform: `translate(${vertex.x},${middleOf(vertex)})`,
      onclick: () => choose(id),
    }, svg('rect', {x: -BOX_WIDTH / 2, y: -BOX_HEIGHT / 2, width: BOX_WIDTH, height: BOX_HEIGHT, rx: 5}),
    svg('text', {}, `b${id}`));
  });
  // It shrinks a little before it scrolls.
  const style = `max-width: 100%; min-width: ${0.65 * width}px; height: auto`;
  return svg('svg', {width, style, viewBox: `${left} 0 ${width} ${height}`}, arrow, edges.map(drawEdge), boxes);
}
