import type { Link, Vertex } from './graph';

/**
 * Tarjan's algorithm without recursion. Calls `found` for each strongly connected set in reverse topological order,
 * with its members in file order. `size` must exceed every index that a followed link reaches.
 */
export function findComponents(
  vertices: readonly Vertex[],
  size: number,
  follows: (link: Link) => boolean,
  found: (members: Vertex[], hasCycle: boolean) => void,
): void {
  const DONE = 2 ** 31 - 1;
  const number = new Int32Array(size);
  const lowest = new Int32Array(size);
  const nextLink = new Int32Array(size);
  const open: Vertex[] = [];
  const path: Vertex[] = [];
  let counter = 0;
  const enter = (vertex: Vertex): void => {
    number[vertex.index] = lowest[vertex.index] = ++counter;
    open.push(vertex);
    path.push(vertex);
  };

  for (const root of vertices) {
    if (number[root.index] === 0) enter(root);
    while (path.length > 0) {
      const vertex = path[path.length - 1];
      const { index, out } = vertex;
      if (nextLink[index] < out.length) {
        const link = out[nextLink[index]++];
        if (!follows(link)) continue;
        if (number[link.to.index] === 0) enter(link.to);
        else lowest[index] = Math.min(lowest[index], number[link.to.index]);
        continue;
      }
      path.pop();
      if (lowest[index] < number[index]) {
        const parent = path[path.length - 1].index;
        lowest[parent] = Math.min(lowest[parent], lowest[index]);
        continue;
      }
      const members = open.splice(open.lastIndexOf(vertex));
      for (const member of members) number[member.index] = DONE;
      if (members.length > 1) members.sort((a, b) => a.index - b.index);
      found(members, members.length > 1 || out.some((link) => link.to === vertex && follows(link)));
    }
  }
}
