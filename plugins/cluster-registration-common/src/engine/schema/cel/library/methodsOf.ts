import {
  type CelFunc,
  type CelInput,
  type CelType,
  type CelValue,
  celMethod,
} from '@bufbuild/cel';
import { DYN } from '../Opaque';

export type Method<Self> = (self: Self, ...args: never[]) => CelInput;

/** Methods from plain functions, whose first parameter is the receiver. */
export function methodsOf<Self extends CelValue>(
  target: CelType,
  methods: Record<string, Method<Self>>,
): CelFunc[] {
  return Object.entries(methods).map(([name, method]) =>
    celMethod(
      name,
      target,
      Array<typeof DYN>(method.length - 1).fill(DYN),
      DYN,
      function call(...args) {
        return method(this as Self, ...(args as never[]));
      },
    ),
  );
}
