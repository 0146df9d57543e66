// What each of the core's operations answers. Bits are null where they are infinite.

export type Params = Record<string, string>;
export type Bits = number | null;
export type Formula = [numerator: string, denominator: string];
export type Check = [step: number, training: number, heldOut: number | null];
export type Fix = { label: string; settings: Params };
export type Word = { text: string; kind: string };
export type Token = Word & {
  probability: number;
  bits: Bits;
  spelling_bits: number;
  zero: string | null;
};
export type Flow = { start: number; count: number; texts: string[]; gaps: string[] };
export type Term = { value: number; fraction: string | null; formula: Formula; worked: Formula };
export type Slice = Word & { low: number; high: number };

export interface Totals {
  count: number;
  bits: Bits;
  bits_per_token: Bits;
  bits_per_char: Bits;
  perplexity: Bits;
  spelling_bits: number;
  unknown: number;
  zeros: number;
  notes: string[];
}

export interface Score extends Totals, Flow {
  costs: Bits[];
  heat: number[];
  scale: number[];
  spelling: Record<number, number>;
  causes: Record<number, string>;
  zero: { reason: string; fix: Fix } | null;
  dearest: number;
  conventions: string;
  steps: number;
  curve: Check[];
}

export interface Step {
  order: number;
  context: string[];
  counts: string | null;
  count: number;
  total: number;
  distinct: number;
  share: Term;
  weight: Term;
  probability: number;
  fraction: string | null;
  note: string | null;
}

export interface Why {
  position: number;
  token: Token;
  context?: string;
  expected?: (Word & { probability: number })[];
  explanation?: { fraction: string | null; reason: string | null; steps: Step[] };
  passages?: { ngram: string; count: number; around: [string, string][] } | null;
  fix?: Fix;
}

export interface Narrowing {
  chosen: Slice;
  others: Slice[];
  bits: Bits;
  interval: [string, string];
  settled: string;
  target: number | null;
}

export interface Sparsity {
  order: number;
  method: string;
  table: { words: string[] } & Record<"counts" | "probabilities" | "reconstituted", number[][]>;
  coverage: ({ possible: string } & Record<
    "order" | "seen" | "percent" | "log_seen" | "log_possible",
    number
  >)[];
  count_of_counts: Record<"points" | "spread" | "line", [number, number][]> & {
    unseen_mass: number;
  };
  company: { text: string; count: number; continuations: number; notable: boolean }[];
}

export interface Verdict extends Flow {
  label: string | null;
  classes: {
    label: string;
    posterior: number;
    prior: number;
    bits: Bits;
    veto: { reason: string; position: number } | null;
  }[];
  class_count: number;
  evidence: {
    text: string;
    bits: Bits[];
    favours: string | null;
    margin: Bits;
    note: string | null;
    place: number | null;
  }[];
  unknown: number;
  notes: string[];
  settings: Params;
}

export interface Size {
  original: number;
  refusal?: string;
  bytes: number;
  header: number;
  coded: number;
  parts: Record<string, number>;
  waste: number;
  stored: boolean;
  needs_training_text: boolean;
}

export interface Results {
  settings: Params;
  score: Score;
  why: Why | null;
  pays: {
    context: string;
    words: (Word & { count: number; before: number | null; after: number })[];
    seen: number;
    unseen: number;
    moved: number;
    sum: number;
    sum_written: string;
    repair: Fix | null;
  };
  sparsity: Sparsity;
  reconcile: {
    matches: { quantity: string; value: number; differences: string[]; settings: Params }[];
    tried: number;
    notes: string[];
  };
  inside: {
    context: string;
    outputs: { text: string; score: number; probability: number }[];
    neighbours: [string, { text: string; similarity: number }[]][];
  };
  subwords: { whole: Token; whole_bits: Bits; pieces: Token[]; pieces_bits: Bits } | null;
  pair: {
    a: Totals;
    b: Totals;
    rival: Params;
    words?: Flow & Record<"a" | "b" | "differences", Bits[]> & { lean: number[] };
  };
  row: Totals & { bytes: number | null };
  curve: {
    points: ({ x: number } & Record<"training" | "held_out" | "text", Bits>)[];
    sample: number;
  };
  tune: { settings: Params; perplexity: Bits };
  size: Size;
  file: string;
  restore: string;
  baselines: Record<string, number>;
  huffman: {
    count: number;
    of: number;
    bits: number;
    ideal_bits: number;
    lengths: number[];
    tokens: Token[];
  };
  trace: { steps: Narrowing[]; code: string | null; count: number };
  generate: { text: string; seed: number; notes: string[] };
  export: { text: string; notes: string[] };
  snippets: { python: string; command: string };
  classify: Verdict;
  evaluate: {
    count: number;
    errors: number;
    percent: number;
    labels: string[];
    class_count: number;
    confusion: number[][];
    mistakes: { label: string; predicted: string | null; text: string }[];
    notes: string[];
  };
  tune_classifier: { settings: Params; note: string };
}
