/** Far more than the rounding errors of a million additions. */
const MARGIN = 1e-9;

export function isExact(figure: number): boolean {
  return figure <= Number.MAX_SAFE_INTEGER;
}

/** Past 2^53 a sum or a product may have been rounded down. This rounds it up to six digits, so that it is still a bound. */
export function roundedUp(figure: number): number {
  if (isExact(figure) || !Number.isFinite(figure)) return figure;
  const exponent = Math.floor(Math.log10(figure)) - 5;
  return Number(`${Math.ceil((figure / 10 ** exponent) * (1 + MARGIN))}e${exponent}`);
}

/** Costs are decimal fractions, whose sums gather binary noise: three times 0.1 is not 0.3. */
export function roundedCost(cost: number): number {
  return Number.isSafeInteger(cost) ? cost : isExact(cost) ? Number(cost.toPrecision(12)) : roundedUp(cost);
}
