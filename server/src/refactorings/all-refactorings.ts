import { addReviewLoop } from './add-review-loop';
import { addRoute } from './add-route';
import { askPerson } from './ask-person';
import { handOver } from './hand-over';
import { insertStep } from './insert-step';
import type { Refactoring } from './refactoring';
import { removeNode } from './remove-node';
import { removeRoute } from './remove-route';

/** In the order of a menu. */
export const REFACTORINGS: readonly Refactoring[] = [
  insertStep,
  addReviewLoop,
  addRoute,
  askPerson,
  handOver,
  removeRoute,
  removeNode,
];
