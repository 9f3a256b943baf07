import { RE2JS } from 're2js';

// A rule may build its pattern from a user's value, so there is no end to them.
const MAX_KEPT = 1000;

const kept = new Map<string, RE2JS>();

/** RE2 is the API server's dialect, and no input makes it backtrack. Compiling costs far more than matching. */
export function compilePattern(pattern: string): RE2JS {
  let compiled = kept.get(pattern);
  if (!compiled) {
    if (kept.size >= MAX_KEPT) {
      kept.clear();
    }
    compiled = RE2JS.compile(pattern);
    kept.set(pattern, compiled);
  }
  return compiled;
}
