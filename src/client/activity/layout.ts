// Where each conversation and each line between two of them goes in the picture.
import { graphlib, layout } from '@dagrejs/dagre'
import type { Tie } from '../../api/protocol.ts'

/** The room in the host's Settings. A picture that fits in no shape scrolls. */
const ROOM = 560
/** The straight end of a line, for its arrowhead to sit on. */
const ARROW = 7
/** In order of preference. */
const SHAPES = [
  { rankdir: 'LR', ranksep: 64, node: { width: 200, height: 46 } },
  { rankdir: 'TB', ranksep: 38, node: { width: 160, height: 46 } },
  { rankdir: 'LR', ranksep: 44, node: { width: 148, height: 46 } },
  { rankdir: 'TB', ranksep: 38, node: { width: 126, height: 46 } },
] as const

interface Point {
  x: number
  y: number
}

interface Pairing {
  /** The direction that the layout follows: that of the most lasting tie, so that the picture holds still. */
  from: string
  to: string
  /** The tie that matters most just now. */
  shown: Tie
}

const LASTING: Tie['kind'][] = ['nest', 'spawned', 'link']

/** One line for each pair. `ties` has those that matter most first. */
export function pairingsOf(ties: Tie[]): Pairing[] {
  return [...Map.groupBy(ties, ({ from, to }) => [from, to].sort().join())]
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([, between]) => {
      const shown = between[0] as Tie
      const { from, to } = between.find(({ kind }) => LASTING.includes(kind)) ?? shown
      return { from, to, shown }
    })
}

export function layOut(ids: string[], pairs: [string, string][]) {
  let narrowest = arrange(ids, pairs, SHAPES[0])
  for (const shape of SHAPES.slice(1)) {
    if (narrowest.width <= ROOM) break
    const next = arrange(ids, pairs, shape)
    if (next.width < narrowest.width) narrowest = next
  }
  return narrowest
}

function arrange(ids: string[], pairs: [string, string][], { node, ...flow }: (typeof SHAPES)[number]) {
  const graph = new graphlib.Graph().setGraph({ ...flow, nodesep: 10, edgesep: 6, marginx: 12, marginy: 12 })
  for (const id of ids) graph.setNode(id, { ...node })
  for (const [from, to] of pairs) graph.setEdge(from, to, {})
  layout(graph)
  const [axis, half] = flow.rankdir === 'LR' ? (['x', node.width / 2] as const) : (['y', node.height / 2] as const)
  const shifted = (point: Point, by: number): Point => ({ x: point.x, y: point.y, [axis]: point[axis] + by })

  /** An SVG path from border to border. A long one passes straight through each rank on its way. */
  function pathOf(from: string, to: string): string {
    const [start, end]: [Point, Point] = [graph.node(from), graph.node(to)]
    const reach = Math.sign(end[axis] - start[axis]) * half
    const points: Point[] = graph.edge(from, to)?.points ?? graph.edge(to, from).points.toReversed()
    const ranks = points.slice(2, -2).filter((_, index) => index % 2 === 0)
    const tip = shifted(end, -reach)
    const stops = [
      ...ranks.flatMap((rank) => [shifted(rank, -reach), shifted(rank, reach)]),
      shifted(tip, -Math.sign(reach) * ARROW),
      tip,
    ]
    let last = shifted(start, reach)
    let path = `M${last.x} ${last.y}`
    for (const stop of stops) {
      const bend = (stop[axis] - last[axis]) / 2
      path += `C${[shifted(last, bend), shifted(stop, -bend), stop].map(({ x, y }) => `${x} ${y}`).join(' ')}`
      last = stop
    }
    return path
  }

  const boxOf = (id: string) => {
    const { x, y }: Point = graph.node(id)
    return { ...node, left: x - node.width / 2, top: y - node.height / 2 }
  }
  const { width = 0, height = 0 } = graph.graph()
  return { width, height, pathOf, boxOf }
}
