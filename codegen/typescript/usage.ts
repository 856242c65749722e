import { own } from './names';
import type { Usage } from './types';

export const noUsage = (): Usage => ({ model_calls: 0, tool_calls: {}, tokens: {} });

function merged<T>(
  a: Readonly<Record<string, T>>,
  b: Readonly<Record<string, T>> = {},
  add: (a: T, b: T) => T,
): Record<string, T> {
  const sums = Object.entries(b).map(([key, value]) => {
    const before = own(a, key);
    return [key, before === undefined ? value : add(before, value)];
  });
  return { ...a, ...Object.fromEntries(sums) };
}

export function addUsage(a: Usage, b: Partial<Usage>): Usage {
  // A call that a person rejects is counted back.
  const calls = Object.entries(merged(a.tool_calls, b.tool_calls, (x, y) => x + y)).filter(([, count]) => count !== 0);
  return {
    model_calls: a.model_calls + (b.model_calls ?? 0),
    tool_calls: Object.fromEntries(calls),
    tokens: merged(a.tokens, b.tokens, (x, y) => ({
      input_tokens: x.input_tokens + y.input_tokens,
      output_tokens: x.output_tokens + y.output_tokens,
      total_tokens: x.total_tokens + y.total_tokens,
    })),
  };
}
