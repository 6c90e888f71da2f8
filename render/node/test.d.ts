import type { Picture } from './index';

export type GoldenSubject = Picture;

/** What to excuse. These are the options of `celtree diff`. */
export interface GoldenOptions {
  /** A change of up to 0 to 255 levels in each channel. */
  tolerance?: number;
  /** A perceived distance of up to 0 to 1, where black to white is 1. */
  threshold?: number;
  ignoreAntialiasing?: boolean;
  /** So many differing pixels, or a share such as '0.5%'. */
  maxPixels?: number | `${number}%`;
  ignore?: readonly (readonly [x: number, y: number, width: number, height: number])[];
}

/**
 * Throws unless the subject has the pixels of the PNG file `golden`, and says which draw calls changed. Without a path, the golden
 * is named after the test. `CELTREE_UPDATE=1` or the runner's update flag records the golden instead.
 */
export function assertGolden(subject: GoldenSubject, options?: GoldenOptions): void;
export function assertGolden(subject: GoldenSubject, golden: string | URL, options?: GoldenOptions): void;

/** The same as a matcher. Loading this module adds it to the `expect` of Jest, Vitest or Bun. */
export function toMatchGolden(
  subject: GoldenSubject, golden?: string | URL | GoldenOptions, options?: GoldenOptions,
): { pass: boolean; message(): string };

export interface GoldenMatchers<R = void> {
  toMatchGolden(options?: GoldenOptions): R;
  toMatchGolden(golden: string | URL, options?: GoldenOptions): R;
}

declare global {
  // @types/jest
  namespace jest {
    interface Matchers<R, T = {}> extends GoldenMatchers<R> {}
  }
  // Vitest's own interfaces have other type parameters in each version, but all extend this one.
  namespace Chai {
    interface Assertion extends GoldenMatchers {}
  }
}

// @jest/globals
declare module 'expect' {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends GoldenMatchers<R> {}
}
