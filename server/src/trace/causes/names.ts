// What the name of a key, a node or a tool suggests. It decides which of the things that were seen count, and how much.
const split = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const TIME = 'time elapsed duration latency ms sec second took';

const WORDS = {
  /** Counts the rounds of a loop. */
  round: split(
    'iteration iter loop round revision turn step cycle pass rewrite hop depth reflection replan repair fix',
  ),
  /** Counts its failures. */
  retry: split('retry attempt try failure strike'),
  limit: split('max maximum min limit cap ceiling budget allowed threshold size per at after start first'),
  goal: split('total target goal expected of'),
  countdown: split('left remaining'),
  time: split(TIME),
  /** Changes in every round, whatever the round does. */
  noise: split(`${TIME} timestamp ts at date token cost usd spent usage budget
    quota credit call request trace nonce seed uuid run delay backoff wait tick heartbeat`),
  /** Where a loop is in its work. */
  position: split('offset cursor page index idx position pos watermark bookmark continuation skip since'),
  /** Rises as the work gets better, or nearer to its end. */
  score: split('score percent percentage pct progress accuracy quality coverage confidence rating completion'),
  /** Falls as it does. */
  rest: split('remaining left pending loss residual eta failing distance gap todo backlog queue'),
  complaint: split(`error err feedback critique criticism complaint problem issue failure violation objection exception
    traceback stderr defect fault rejection blocker review missing alert concern finding conflict clash flaw
    mistake bug declined rejected refused failed`),
  report: split(
    'report result output stdout observation response log status reason verdict message note comment outcome',
  ),
  verdict: split(`verdict grade decision approved accepted passed valid ok good done finished complete completed ready
    success satisfied relevant sufficient solved resolved verified need retry again continue should stop`),
  /** What was fetched. */
  data: split(
    'doc document result hit match row record item context passage chunk source batch entry snippet candidate',
  ),
  /** An account of the run, which grows whatever the run achieves. */
  log: split(`log history trace trail audit event tried attempt previous past thought reasoning
    rationale scratchpad path route debug seen timeline`),
  /** What a round tries, as against what it gets. */
  attempt: split('query question draft version tried attempt keyword term plan'),
  /** A node that decides where to go, or does nothing. */
  router:
    split(`route router routing dispatch dispatcher supervisor supervise orchestrator coordinator manager guard gate
    should decide next switch branch noop passthrough through wait sleep log logger nudge triage`),
  judge: split(`critic critique review reviewer judge grade grader validate validator verify verifier lint linter test
    tester evaluate evaluator reflect assess proofread qa`),
  search: split('search find match lookup query retrieve retriever grep sql question'),
  phase: split('phase stage state status mode step next'),
  ticket: split('job ticket receipt submission transaction'),
  setting: split('prompt instruction system task goal question topic plan schema config rubric criteria'),
  read: split('read get fetch scrape browse open load download list visit crawl'),
  handOver: split('transfer handoff hand delegate route assign'),
};

/** `maxRetries` and `max_retries` both give `max`, `retries` and `retry`. */
function wordsIn(name: string): string[] {
  const words = name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .filter(Boolean);
  return words.flatMap((word) => [word, word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch)es$|(?<!s)s$/, '')]);
}

export function suggests(name: string, ...kinds: (keyof typeof WORDS)[]): boolean {
  return wordsIn(name).some((word) => kinds.some((kind) => WORDS[kind].has(word)));
}

/** As `retry_count` and `max_retries` do. */
export function sharesWord(a: string, b: string): boolean {
  return wordsIn(a).some((word) => wordsIn(b).includes(word));
}

/** `count` of `job.retry.count` says too little, so it is read with the name before it. */
export function lastName(path: string): string {
  const names = path.split('.');
  return names.slice(/^(count|n|num|value|current|used|made|text)$/i.test(names.at(-1) ?? '') ? -2 : -1).join('.');
}
