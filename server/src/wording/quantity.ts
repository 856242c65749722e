// A number with its unit, to fill a placeholder in a sentence. Each form is written out, so that each can be translated.
import { t } from '@vscode/l10n';

export function figure(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, number < 100_000 ? '' : ',');
}

/** Formats a cost, without a unit or an exponent. */
export function cost(amount: number): string {
  return amount.toLocaleString('en-US', { maximumSignificantDigits: 16, useGrouping: amount >= 100_000 });
}

export function seconds(count: number): string {
  return count === 1 ? t('1 second') : t('{count} seconds', { count });
}

export function steps(count: number): string {
  return count === 1 ? t('1 step') : t('{count} steps', { count: figure(count) });
}

export function runs(count: number): string {
  return count === 1 ? t('1 run') : t('{count} runs', { count: figure(count) });
}

export function attempts(count: number): string {
  return count === 1 ? t('1 attempt') : t('{count} attempts', { count: figure(count) });
}

export function modelCalls(count: number): string {
  return count === 1 ? t('1 model call') : t('{count} model calls', { count: figure(count) });
}

export function calls(count: number): string {
  return count === 1 ? t('1 call') : t('{count} calls', { count: figure(count) });
}

export function errors(count: number): string {
  return count === 1 ? t('1 error') : t('{count} errors', { count: figure(count) });
}

export function warnings(count: number): string {
  return count === 1 ? t('1 warning') : t('{count} warnings', { count: figure(count) });
}

export function patterns(count: number): string {
  return count === 1 ? t('1 pattern') : t('{count} patterns', { count: figure(count) });
}

export function nodes(count: number): string {
  return count === 1 ? t('1 node') : t('{count} nodes', { count: figure(count) });
}

export function edges(count: number): string {
  return count === 1 ? t('1 edge') : t('{count} edges', { count: figure(count) });
}

export function times(count: number): string {
  if (count === 1) return t('once');
  return count === 2 ? t('twice') : t('{count} times', { count: figure(count) });
}

export function toolCalls(count: number): string {
  return count === 1 ? t('1 tool call') : t('{count} tool calls', { count: figure(count) });
}

export function webSearchCalls(count: number): string {
  return count === 1 ? t('1 web search call') : t('{count} web search calls', { count: figure(count) });
}

/** Formats a measured time in seconds, without a unit. */
export function duration(count: number): string {
  return count.toFixed(count < 10 ? 3 : 0);
}
