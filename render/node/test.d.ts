import type { Canvas, CanvasRenderingContext2D } from './index';

/** A canvas, its context, or one of jsdom's canvas elements. */
export type GoldenSubject = Canvas | CanvasRenderingContext2D | { readonly nodeName: string } | { readonly canvas: object };

/**
 * Throws unless the canvas has exactly the pixels of the PNG file `golden`, and says which draw calls changed.
 * `CELTREE_UPDATE=1` or the runner's update flag records the golden instead.
 */
export function assertGolden(canvas: GoldenSubject, golden: string | URL): void;

/** The same as a matcher. Loading this module adds it to Jest's or Vitest's `expect`. */
export function toMatchGolden(canvas: GoldenSubject, golden: string | URL): { pass: boolean; message(): string };

export interface GoldenMatchers<R = void> {
  toMatchGolden(golden: string | URL): R;
}

// Vitest's assertions extend this interface too.
declare global {
  namespace jest {
    interface Matchers<R, T = {}> extends GoldenMatchers<R> {}
  }
}
