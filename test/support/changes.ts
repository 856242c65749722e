// What a fix's changes should do to the data. It shares no code with the product.
export function withChanges(data, changes) {
  // Through JSON, so that values which aliases share become separate.
  const root = { data: JSON.parse(JSON.stringify(data)) };
  for (const change of changes) {
    const steps = ['data', ...change.path];
    const last = steps.pop();
    let parent = root;
    for (const step of steps) {
      if (typeof parent[step] !== 'object' || parent[step] === null) parent[step] = {};
      parent = parent[step];
    }
    parent[last] = OUTCOMES[change.op](parent[last], JSON.parse(JSON.stringify(change)));
  }
  return root.data;
}

const OUTCOMES = {
  set: (_, { value }) => value,
  append: (list, { values }) => [...(list ?? []), ...values],
  'move-first': (list, { index }) => [list[index], ...list.toSpliced(index, 1)],
  rename: (map, { key, to }) =>
    Object.fromEntries(Object.entries(map).map(([name, value]) => [name === key ? to : name, value])),
  remove: (old, { members }) =>
    Array.isArray(old)
      ? old.filter((_, i) => !members.includes(i))
      : Object.fromEntries(Object.entries(old).filter(([name]) => !members.includes(name))),
};
