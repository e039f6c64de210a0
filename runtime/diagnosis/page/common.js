// What the flame graph and the compiler's page share. Names come from programs, so they only ever become text nodes.
'use strict';

const data = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node[name] = value;
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function show(id, ...children) {
  byId(id).replaceChildren();
  fill(byId(id), {}, children);
}

// The map's value for the key, which `make` gives the first time.
function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}
