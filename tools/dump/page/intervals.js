// Draws a row for each virtual register, along the machine IR in the order of allocation.
const INTERVAL_HEIGHT = 17;
const NAME_WIDTH = 84;

// `describe` gives the text of the instruction at a position.
function drawIntervals(intervals, blocks, room, describe) {
  const end = blocks.at(-1).to;
  const scale = Math.max(2, Math.min(16, (room - NAME_WIDTH - 40) / end));
  const xOf = (position) => NAME_WIDTH + position * scale;
  const height = (intervals.length + 1) * INTERVAL_HEIGHT + 4;
  const hues = new Map();
  const colorOf = (register) => `hsl(${entry(hues, register, () => hues.size * 137.5)} 65% 74%)`;
  const labelIfRoom = (text, from, to, y) =>
    svg('text', {x: xOf(from) + 2, y}, (to - from) * scale > text.length * 7 + 2 ? text : '');

  const bands = blocks.flatMap(({id, from, to, depth}) => [
    svg('rect', {class: 'band', style: `--depth: ${depth}`, x: xOf(from), width: (to - from) * scale, height},
        svg('title', {}, `b${id}`)),
    labelIfRoom(`b${id}`, from, to, 12),
  ]);
  const byStart = [...intervals].sort((a, b) => a.pieces[0][2] - b.pieces[0][2]);
  const rows = byStart.map(({name, pieces, uses}, row) => svg('g',
      {class: 'interval', transform: `translate(0,${(row + 1) * INTERVAL_HEIGHT})`},
      svg('text', {y: 11}, name),
      pieces.flatMap(([location, isRegister, from, to]) => [
        svg('rect', {class: 'piece', x: xOf(from), width: (to - from) * scale, height: INTERVAL_HEIGHT - 3, rx: 2,
          fill: isRegister ? colorOf(location) : '#c3c7cd'}, svg('title', {}, `${name} in ${location}\n${describe(from)}`)),
        labelIfRoom(location, from, to, 11),
      ]),
      uses.map((position) => svg('rect', {class: 'use', x: xOf(position), y: 12, width: 2, height: 4},
          svg('title', {}, describe(position))))));
  return svg('svg', {class: 'intervals', width: xOf(end) + 1, height}, bands, rows);
}
