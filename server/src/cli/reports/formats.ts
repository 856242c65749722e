import type { Paint } from '../terminal';
import type { Outcome } from './result';

/** The first is the default. */
export const REPORTS = {
  text: async (outcome, paint) => (await import('./text')).textReport(outcome, paint),
  json: async (outcome) => (await import('./json')).jsonReport(outcome),
  sarif: async (outcome) => (await import('./sarif')).sarifReport(outcome),
  github: async (outcome) => (await import('./github')).githubReport(outcome),
} satisfies Record<string, (outcome: Outcome, paint: Paint) => Promise<string>>;
