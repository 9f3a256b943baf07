import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type Alias,
  type ParsedNode,
  Scalar,
  type YAMLMap,
  isAlias,
  isMap,
  isScalar,
} from 'yaml';
import { quote } from '../findings/findings';
import { isJsonObject } from './json';
import { kubernetesKey, kubernetesValue } from './kubernetesScalars';
import { Unreadable, YAML_LIMITS } from './limits';
import { isWellFormed, toWellFormed } from './wellFormed';

/** A place where Kubernetes reads something other than what was surely meant. */
export type Misreading = { offset: number; message: string; hint: string };

type Anchored = { value: JsonValue; length: number; height: number };

function isPlain(node: ParsedNode): node is Scalar.Parsed {
  return isScalar(node) && node.type === Scalar.PLAIN;
}

/** Turns one document's syntax tree into what kubectl would send for it. */
export class JsonBuilder {
  readonly misreadings: Misreading[] = [];
  private readonly anchors = new Map<string, Anchored>();
  private deepest = 0;

  /** @param growth - what aliases have added to the file so far */
  constructor(private readonly growth: { characters: number }) {}

  build(node: ParsedNode | null, depth: number = 0): JsonValue {
    if (!node) {
      return null;
    }
    if (isAlias(node)) {
      return this.expand(node, depth);
    }
    if (!node.anchor) {
      return this.buildValue(node, depth);
    }
    const before = { deepest: this.deepest, ...this.growth };
    this.deepest = depth;
    this.anchors.delete(node.anchor);
    const value = this.buildValue(node, depth);
    const grown = this.growth.characters - before.characters;
    this.anchors.set(node.anchor, {
      value,
      length: node.range[1] - node.range[0] + grown,
      height: this.deepest - depth,
    });
    this.deepest = Math.max(this.deepest, before.deepest);
    return value;
  }

  private buildValue(
    node: Exclude<ParsedNode, Alias.Parsed>,
    depth: number,
  ): JsonValue {
    if (isScalar(node)) {
      return this.buildScalar(node);
    }
    this.reach(depth + 1, node);
    return isMap(node)
      ? this.buildMap(node, depth + 1)
      : node.items.map(item => this.build(item, depth + 1));
  }

  private buildScalar(node: Scalar.Parsed): JsonValue {
    const value = kubernetesValue(node);
    if (typeof value === 'string' && !isWellFormed(value)) {
      const message =
        'This text holds half a character, which Kubernetes cannot store.';
      this.misread(node, message, 'Remove it.');
      return toWellFormed(value);
    }
    if (typeof value !== 'number' || Number.isFinite(value)) {
      return value;
    }
    const message = `Kubernetes takes ${node.source} for a number that it cannot store.`;
    this.misread(node, message, 'Put it in quotes.');
    return node.source;
  }

  private buildMap(map: YAMLMap.Parsed, depth: number): JsonObject {
    const entries = new Map<string, JsonValue | undefined>();
    const written = new Set<string>();
    for (const { key, value } of map.items) {
      if (isPlain(key) && key.value === '<<') {
        this.merge(key, this.build(value, depth - 1), entries, written);
        continue;
      }
      const name = this.buildKey(key, depth);
      if (written.has(name)) {
        throw Unreadable.invalid(
          key.range[0],
          `the key ${quote(name)} is there twice`,
          'Keep one.',
        );
      }
      written.add(name);
      entries.set(name, this.build(value, depth));
    }
    // Unlike assignment, this takes `__proto__` for a key like any other.
    return Object.fromEntries(entries);
  }

  private buildKey(key: ParsedNode, depth: number): string {
    const value = this.build(key, depth);
    if (typeof value === 'object' && value !== null) {
      throw Unreadable.invalid(
        key.range[0],
        'a key must be text',
        'Put a value that starts with { or [ in quotes.',
      );
    }
    const name = isScalar(key) ? kubernetesKey(key) : String(value);
    if (isScalar(key) && (value === null || name !== key.value)) {
      const message = `Kubernetes reads the key ${key.source} as ${name}.`;
      this.misread(key, message, `Put it in quotes: ${quote(key.source)}.`);
    }
    // Text copied from a web page has these in place of spaces.
    if (isPlain(key) && /^[\u00a0\u2000-\u200b\u202f\u3000]/.test(name)) {
      const message =
        'This line is indented with a no-break or other special space.';
      this.misread(key, message, 'Indent with plain spaces.');
    }
    return name;
  }

  private merge(
    key: ParsedNode,
    value: JsonValue,
    entries: Map<string, JsonValue | undefined>,
    written: Set<string>,
  ): void {
    const sources = [value].flat();
    if (!sources.every(isJsonObject)) {
      throw Unreadable.invalid(key.range[0], '<< can merge only mappings');
    }
    // Of several mappings, the first wins.
    for (const [name, merged] of sources.reverse().flatMap(Object.entries)) {
      if (written.has(name)) {
        const message = `Kubernetes lets this << overwrite the ${quote(name)} above it.`;
        this.misread(key, message, 'Put << first.');
      }
      entries.set(name, merged);
    }
  }

  private expand(alias: Alias.Parsed, depth: number): JsonValue {
    const anchored = this.anchors.get(alias.source);
    if (!anchored) {
      throw Unreadable.invalid(
        alias.range[0],
        `${quote(`*${alias.source}`)} is an alias, and no anchor of that name ends before it`,
        'If it is text, put it in quotes.',
      );
    }
    this.reach(depth + anchored.height, alias);
    this.growth.characters += anchored.length + 1;
    if (this.growth.characters > YAML_LIMITS.aliasGrowth) {
      throw Unreadable.tooManyAliases(alias.range[0]);
    }
    return anchored.value;
  }

  private reach(depth: number, node: ParsedNode): void {
    if (depth > YAML_LIMITS.depth) {
      throw Unreadable.tooDeep(node.range[0]);
    }
    this.deepest = Math.max(this.deepest, depth);
  }

  private misread(node: ParsedNode, message: string, hint: string): void {
    this.misreadings.push({ offset: node.range[0], message, hint });
  }
}
