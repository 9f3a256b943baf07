// The process of one benchmark. It sends each figure to run.ts as it comes.
import type { Benchmark } from './Benchmark';

const stops: (() => unknown)[] = [];

async function end(error?: unknown): Promise<void> {
  if (error) {
    console.error(error);
    process.exitCode = 1;
  }
  for (const stop of stops.splice(0)) {
    await Promise.resolve().then(stop).catch(console.error);
  }
  process.exit();
}

async function main(file: string): Promise<void> {
  const benchmark: Benchmark = require(file).default;
  for await (const figure of benchmark(stop => stops.unshift(stop))) {
    await new Promise(sent => process.send?.({ figure }, sent));
  }
}

process.once('uncaughtException', end);
process.once('SIGINT', () => end('Interrupted.'));
process.once('SIGTERM', () => end('Stopped before its end.'));
main(process.argv[2]).then(() => end(), end);
