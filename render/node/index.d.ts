/// <reference types="node" />
import { Readable } from 'node:stream';

export const version: string;
export const cairoVersion: string;
export const freetypeVersion: string;
export const jpegVersion: string;
export const pangoVersion: string;

/** A side may be up to 32,766. The types 'pdf' and 'svg' keep every draw as a vector. */
export function createCanvas(width: number, height: number, type?: CanvasType): Canvas;
export function createImageData(width: number, height: number): ImageData;
export function createImageData(data: Uint8ClampedArray, width: number, height?: number): ImageData;

/** Loads a path, a buffer, a Blob, a stream, or a data, blob, file or HTTP URL. */
export function loadImage(src: ImageLocation | Blob | Image | AsyncIterable<Uint8Array>, options?: unknown): Promise<Image>;

export function createImageBitmap(image: CanvasImageSource | ImageData | Blob, options?: ImageBitmapOptions): Promise<ImageBitmap>;
export function createImageBitmap(
  image: CanvasImageSource | ImageData | Blob, x: number, y: number, width: number, height: number, options?: ImageBitmapOptions,
): Promise<ImageBitmap>;

/** Loads a scene in any format that the command reads. `level` chooses among those of an LDtk project. */
export function loadScene(path: string | URL, options?: { width?: number; height?: number; level?: string }): Scene;

/**
 * Packs and saves a sprite sheet, as `celtree pack` does. It gives the paths of the sheet's files.
 * With `check` it writes nothing, and throws unless those files are up to date.
 */
export function packSheet(sheet: SheetOptions): string[];

/** Adds a font file, or its bytes, for all canvases of this thread. What the face leaves out is taken from the file. */
export function registerFont(
  source: string | URL | ArrayBuffer | ArrayBufferView,
  face?: { family?: string; weight?: string | number; style?: string; stretch?: string; unicodeRange?: string },
): void;
export function deregisterAllFonts(): void;

export interface FontKey {
  readonly typefaceId: number;
}

/** The same fonts, as @napi-rs/canvas registers them. A file that is missing or is no font gives null. */
export const GlobalFonts: {
  register(bytes: ArrayBuffer | ArrayBufferView, alias?: string): FontKey | null;
  registerFromPath(path: string | URL, alias?: string): FontKey | null;
  loadFontsFromDir(folder: string): number;
  loadSystemFonts(): number;
  /** Gives a registered family a second name. */
  setAlias(family: string, alias: string): boolean;
  has(family: string): boolean;
  remove(key: FontKey): boolean;
  removeBatch(keys: FontKey[]): number;
  removeAll(): number;
  readonly families: { family: string; styles: { weight: number; width: string; style: string }[] }[];
};

export type FontFaceDescriptors = Partial<Record<'style' | 'weight' | 'stretch' | 'unicodeRange' | 'display', string>>;

export interface FontFace extends Required<FontFaceDescriptors> {}
export class FontFace {
  /** `source` is a font's bytes, or a list such as 'url(a.woff2), url(a.ttf)'. */
  constructor(family: string, source: string | ArrayBuffer | ArrayBufferView, descriptors?: FontFaceDescriptors);
  family: string;
  readonly status: 'unloaded' | 'loading' | 'loaded' | 'error';
  readonly loaded: Promise<FontFace>;
  load(): Promise<FontFace>;
}

/** A page's `document.fonts`. A face in it draws once it has loaded. */
export const fonts: Set<FontFace> & Pick<EventTarget, 'addEventListener' | 'removeEventListener'> & {
  readonly status: 'loading' | 'loaded';
  readonly ready: Promise<unknown>;
  check(font: string): boolean;
  load(font: string): Promise<FontFace[]>;
};

export type CanvasType = 'image' | 'pdf' | 'svg';
export type CanvasImageSource = Canvas | Image | OffscreenCanvas | ImageBitmap | { readonly nodeName: string };
/** A canvas, its context or element, an image, pixels, or the bytes of an image file. */
export type Picture =
  | CanvasImageSource | { readonly canvas: object }
  | { readonly data: Uint8ClampedArray; readonly width: number; readonly height: number } | ArrayBuffer | ArrayBufferView;
export type ImageLocation = string | URL | ArrayBuffer | ArrayBufferView;
export type MimeType = 'image/png' | 'image/jpeg' | 'image/webp' | 'image/svg+xml' | 'application/pdf';
export type CanvasFillRule = 'nonzero' | 'evenodd';
export type CanvasLineCap = 'butt' | 'round' | 'square';
export type CanvasLineJoin = 'bevel' | 'miter' | 'round';
export type CanvasTextAlign = 'center' | 'end' | 'left' | 'right' | 'start';
export type CanvasTextBaseline = 'alphabetic' | 'bottom' | 'hanging' | 'ideographic' | 'middle' | 'top';
export type PredefinedColorSpace = 'srgb' | 'display-p3';
export type Quality = 'fast' | 'good' | 'best' | 'nearest' | 'bilinear';
export type GlobalCompositeOperation =
  | 'clear' | 'copy' | 'lighter' | 'xor'
  | `${'source' | 'destination'}-${'over' | 'in' | 'out' | 'atop'}`
  | 'multiply' | 'screen' | 'overlay' | 'darken' | 'lighten' | 'color-dodge' | 'color-burn' | 'hard-light' | 'soft-light'
  | 'difference' | 'exclusion' | 'hue' | 'saturation' | 'color' | 'luminosity';

export interface PngConfig {
  /** From 7 up, the file is smaller and takes longer. */
  compressionLevel?: number;
  /** Pixels per inch. */
  resolution?: number;
  /** These three are accepted, and change nothing. */
  filters?: number;
  palette?: Uint8ClampedArray;
  backgroundIndex?: number;
}

export interface JpegConfig {
  /** From 0 to 1; 0.75 by default. */
  quality?: number;
  /** These two are accepted, and change nothing. */
  progressive?: boolean;
  chromaSubsampling?: boolean;
}

export interface WebpConfig {
  /** From 0 to 1. The default, 1, loses nothing. */
  quality?: number;
}

export interface PdfConfig {
  title?: string;
  author?: string;
  subject?: string;
  keywords?: string;
  creator?: string;
  creationDate?: Date;
  modDate?: Date;
}

export type EncodeConfig = PngConfig | JpegConfig | WebpConfig | PdfConfig;

/**
 * Libraries such as Chart.js ask for the DOM's context. In a program that has the DOM's types, ours passes for one. Its own members
 * come first, so that they keep their types.
 */
type DomContext = typeof globalThis extends { CanvasRenderingContext2D: { prototype: infer Context } } ? Context : unknown;
export type SKRSContext2D = CanvasRenderingContext2D & DomContext;

type Callback<T> = (error: Error | null, result: T) => void;

export interface NodeCanvasRenderingContext2DSettings {
  alpha?: boolean;
  colorSpace?: PredefinedColorSpace;
  desynchronized?: boolean;
  willReadFrequently?: boolean;
  /** 'RGB24' is `alpha: false`. */
  pixelFormat?: 'RGBA32' | 'RGB24';
}

export class Canvas {
  static readonly PNG_NO_FILTERS: number;
  static readonly PNG_ALL_FILTERS: number;
  static readonly PNG_FILTER_NONE: number;
  static readonly PNG_FILTER_SUB: number;
  static readonly PNG_FILTER_UP: number;
  static readonly PNG_FILTER_AVG: number;
  static readonly PNG_FILTER_PAETH: number;
  constructor(width: number, height: number, type?: CanvasType);
  width: number;
  height: number;
  readonly type: CanvasType;
  readonly stride: number;
  getContext(kind: '2d', settings?: NodeCanvasRenderingContext2DSettings): SKRSContext2D;
  getContext(kind: string, settings?: unknown): SKRSContext2D | null;
  /** 'raw' gives premultiplied ARGB in the machine's byte order. */
  toBuffer(type?: MimeType | 'raw', config?: EncodeConfig | number): Buffer;
  toBuffer(callback: Callback<Buffer>, type?: MimeType | 'raw', config?: EncodeConfig): void;
  toDataURL(type?: string, quality?: number | EncodeConfig): string;
  toDataURL(callback: Callback<string>): void;
  toDataURL(type: string, callback: Callback<string>): void;
  toDataURL(type: string, quality: number | EncodeConfig, callback: Callback<string>): void;
  toBlob(callback: (blob: Blob | null) => void, type?: string, quality?: number): void;
  convertToBlob(options?: { type?: string; mime?: string; quality?: number }): Promise<Blob>;
  /** As in @napi-rs/canvas, the quality of these two is from 0 to 100. */
  encode(format?: 'png' | 'jpeg' | 'webp', quality?: number): Promise<Buffer>;
  encodeSync(format?: 'png' | 'jpeg' | 'webp', quality?: number): Buffer;
  toDataURLAsync(type?: string, quality?: number): Promise<string>;
  createPNGStream(config?: PngConfig): PNGStream;
  createJPEGStream(config?: JpegConfig): JPEGStream;
  createPDFStream(config?: PdfConfig): PDFStream;
  /** Writes the draws as a scene for `celtree render`, with its images and fonts in a folder beside it. */
  saveScene(path: string | URL): void;
}

export class OffscreenCanvas extends EventTarget {
  constructor(width: number, height: number);
  width: number;
  height: number;
  getContext(kind: '2d', settings?: NodeCanvasRenderingContext2DSettings): SKRSContext2D;
  getContext(kind: string, settings?: unknown): SKRSContext2D | null;
  convertToBlob(options?: { type?: string; quality?: number }): Promise<Blob>;
  transferToImageBitmap(): ImageBitmap;
}

export interface ImageBitmapOptions {
  imageOrientation?: 'flipY' | 'from-image' | 'none';
  resizeWidth?: number;
  resizeHeight?: number;
  resizeQuality?: 'pixelated' | 'low' | 'medium' | 'high';
  /** These two are accepted, and change nothing. */
  colorSpaceConversion?: 'default' | 'none';
  premultiplyAlpha?: 'default' | 'none' | 'premultiply';
}

export class ImageBitmap {
  private constructor();
  readonly width: number;
  readonly height: number;
  close(): void;
}

type OneOrMore<T> = T | readonly T[];
type Pair = readonly [number, number];

/** The keys of a sheet in a project file, which docs/sprite-sheets.md describes, and `images`, `check` and `strict`. */
export interface SheetOptions extends
  Partial<Record<'padding' | 'extrude' | 'grid' | 'maxSize' | 'multipleOf' | 'quality' | 'colors' | 'fps' | 'time', number>>,
  Partial<Record<'trim' | 'rotate' | 'powerOfTwo' | 'premultiply' | 'noAnimations' | 'splitLayers' | 'slicesOnly' | 'check' | 'strict', boolean>>,
  Partial<Record<'template' | 'name' | 'filter' | 'node' | 'level' | 'camera' | 'background', string>>,
  Partial<Record<'exclude' | 'also' | 'companions' | 'layers' | 'ignoreLayers' | 'tags' | 'ignoreTags' | 'animations' | 'set', OneOrMore<string>>> {
  /** The first page, such as 'out/sheet.png'. */
  output: string;
  /** Images, folders, scenes, artists' files and sheets, or globs for them. */
  inputs?: OneOrMore<string>;
  /** Sprites from memory, by name. */
  images?: Record<string, Picture> | Map<string, Picture>;
  format?: 'json' | 'json-array' | 'phaser' | 'aseprite' | 'plist' | 'libgdx' | 'starling' | 'godot' | 'css';
  wrap?: 'none' | 'x' | 'y' | 'xy';
  scale?: OneOrMore<number>;
  pivot?: Pair;
  size?: Pair;
  rules?: readonly { match: OneOrMore<string>; [key: string]: unknown }[];
}

export interface SceneDrawOptions {
  /** Where the frame's corner goes. */
  x?: number;
  y?: number;
  /** Without a name, `time` is on the scene's timeline, as that of an Aseprite file is. */
  animation?: string;
  /** In seconds. */
  time?: number;
  camera?: string;
}

export class Scene {
  private constructor();
  readonly width: number;
  readonly height: number;
  readonly animations: readonly { readonly name: string; readonly duration: number; readonly loop: boolean }[];
  /** Sets properties of the node at a path such as 'hud/score', or of the root for ''. Values are as in a scene's file. */
  set(node: string, properties: Record<string, unknown>): this;
  /** Draws under the context's transform, clip and alpha. On a 'pdf' or 'svg' canvas, shapes and text stay vectors. */
  draw(ctx: CanvasRenderingContext2D | { readonly canvas: object }, options?: SceneDrawOptions): void;
}

export class PNGStream extends Readable {}
export class JPEGStream extends Readable {}
export class PDFStream extends Readable {}

type Radius = number | DOMPointInit;

interface CanvasPath {
  arc(x: number, y: number, radius: number, startAngle: number, endAngle: number, counterclockwise?: boolean): void;
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void;
  bezierCurveTo(cp1x: number, cp1y: number, cp2x: number, cp2y: number, x: number, y: number): void;
  closePath(): void;
  ellipse(x: number, y: number, radiusX: number, radiusY: number, rotation: number, startAngle: number, endAngle: number, counterclockwise?: boolean): void;
  lineTo(x: number, y: number): void;
  moveTo(x: number, y: number): void;
  quadraticCurveTo(cpx: number, cpy: number, x: number, y: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  roundRect(x: number, y: number, width: number, height: number, radii?: Radius | Iterable<Radius>): void;
}

export interface Path2D extends CanvasPath {}
export class Path2D {
  constructor(path?: Path2D | string);
  addPath(path: Path2D, transform?: DOMMatrix2DInit): void;
}

export interface CanvasRenderingContext2D extends CanvasPath {}
export class CanvasRenderingContext2D {
  private constructor();
  readonly canvas: Canvas;
  getContextAttributes(): NodeCanvasRenderingContext2DSettings;
  isContextLost(): boolean;
  save(): void;
  restore(): void;
  reset(): void;

  getTransform(): DOMMatrix;
  resetTransform(): void;
  rotate(angle: number): void;
  scale(x: number, y: number): void;
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  setTransform(transform?: DOMMatrix2DInit): void;
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  translate(x: number, y: number): void;

  fillStyle: string | CanvasGradient | CanvasPattern;
  strokeStyle: string | CanvasGradient | CanvasPattern;
  filter: string;
  globalAlpha: number;
  globalCompositeOperation: GlobalCompositeOperation;
  imageSmoothingEnabled: boolean;
  imageSmoothingQuality: 'low' | 'medium' | 'high';
  shadowBlur: number;
  shadowColor: string;
  shadowOffsetX: number;
  shadowOffsetY: number;
  createConicGradient(startAngle: number, x: number, y: number): CanvasGradient;
  createLinearGradient(x0: number, y0: number, x1: number, y1: number): CanvasGradient;
  createRadialGradient(x0: number, y0: number, r0: number, x1: number, y1: number, r1: number): CanvasGradient;
  /** It gives null for an image that has not loaded. */
  createPattern(image: CanvasImageSource, repetition: 'repeat' | 'repeat-x' | 'repeat-y' | 'no-repeat' | '' | null): CanvasPattern;

  lineCap: CanvasLineCap;
  lineDashOffset: number;
  lineJoin: CanvasLineJoin;
  lineWidth: number;
  miterLimit: number;
  getLineDash(): number[];
  setLineDash(segments: Iterable<number>): void;

  beginPath(): void;
  clearRect(x: number, y: number, width: number, height: number): void;
  clip(fillRule?: CanvasFillRule): void;
  clip(path: Path2D, fillRule?: CanvasFillRule): void;
  drawFocusIfNeeded(element: object): void;
  drawFocusIfNeeded(path: Path2D, element: object): void;
  fill(fillRule?: CanvasFillRule): void;
  fill(path: Path2D, fillRule?: CanvasFillRule): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  isPointInPath(x: number, y: number, fillRule?: CanvasFillRule): boolean;
  isPointInPath(path: Path2D, x: number, y: number, fillRule?: CanvasFillRule): boolean;
  isPointInStroke(x: number, y: number): boolean;
  isPointInStroke(path: Path2D, x: number, y: number): boolean;
  stroke(path?: Path2D): void;
  strokeRect(x: number, y: number, width: number, height: number): void;

  direction: 'inherit' | 'ltr' | 'rtl';
  font: string;
  fontKerning: 'auto' | 'none' | 'normal';
  fontStretch: 'normal' | `${'' | 'ultra-' | 'extra-' | 'semi-'}${'condensed' | 'expanded'}`;
  fontVariantCaps: 'normal' | 'unicase' | `${'small' | 'all-small' | 'petite' | 'all-petite' | 'titling'}-caps`;
  lang: string;
  letterSpacing: string;
  textAlign: CanvasTextAlign;
  textBaseline: CanvasTextBaseline;
  textRendering: 'auto' | 'geometricPrecision' | 'optimizeLegibility' | 'optimizeSpeed';
  wordSpacing: string;
  fillText(text: string, x: number, y: number, maxWidth?: number): void;
  measureText(text: string): TextMetrics;
  strokeText(text: string, x: number, y: number, maxWidth?: number): void;

  createImageData(imageData: ImageData): ImageData;
  createImageData(width: number, height: number, settings?: ImageDataSettings): ImageData;
  drawImage(image: CanvasImageSource, dx: number, dy: number): void;
  drawImage(image: CanvasImageSource, dx: number, dy: number, dw: number, dh: number): void;
  drawImage(image: CanvasImageSource, sx: number, sy: number, sw: number, sh: number, dx: number, dy: number, dw: number, dh: number): void;
  getImageData(x: number, y: number, width: number, height: number, settings?: ImageDataSettings): ImageData;
  putImageData(imageData: ImageData, dx: number, dy: number): void;
  putImageData(imageData: ImageData, dx: number, dy: number, dirtyX: number, dirtyY: number, dirtyWidth: number, dirtyHeight: number): void;

  /** Ends the page of a canvas of the type 'pdf'. */
  addPage(width?: number, height?: number): void;
  currentTransform: DOMMatrix;
  /** 'fast' and 'nearest' turn smoothing off. */
  patternQuality: Quality;
  /** 'none' gives shapes, text and clips hard edges. */
  antialias: 'default' | 'gray' | 'none' | 'subpixel';
  /** These two are kept, and change nothing. */
  quality: Quality;
  textDrawingMode: 'path' | 'glyph';
}
export { CanvasRenderingContext2D as Context2d };

export class CanvasGradient {
  private constructor();
  addColorStop(offset: number, color: string): void;
}

export class CanvasPattern {
  private constructor();
  setTransform(transform?: DOMMatrix2DInit): void;
}

export class TextMetrics {
  private constructor();
  readonly width: number;
  readonly actualBoundingBoxLeft: number;
  readonly actualBoundingBoxRight: number;
  readonly actualBoundingBoxAscent: number;
  readonly actualBoundingBoxDescent: number;
  readonly fontBoundingBoxAscent: number;
  readonly fontBoundingBoxDescent: number;
  readonly emHeightAscent: number;
  readonly emHeightDescent: number;
  readonly hangingBaseline: number;
  readonly alphabeticBaseline: number;
  readonly ideographicBaseline: number;
}

export class Image {
  static readonly MODE_IMAGE: number;
  static readonly MODE_MIME: number;
  constructor(width?: number, height?: number);
  get src(): string | Buffer;
  set src(location: ImageLocation);
  width: number;
  height: number;
  dataMode: number;
  readonly complete: boolean;
  readonly naturalWidth: number;
  readonly naturalHeight: number;
  onload: (() => void) | null;
  onerror: ((error: Error) => void) | null;
  decode(): Promise<void>;
}

export interface ImageDataSettings {
  colorSpace?: PredefinedColorSpace;
  pixelFormat?: 'rgba-unorm8';
}

export class ImageData {
  constructor(width: number, height: number, settings?: ImageDataSettings);
  constructor(data: Uint8ClampedArray, width: number, height?: number, settings?: ImageDataSettings);
  readonly data: Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
  readonly colorSpace: PredefinedColorSpace;
  readonly pixelFormat: 'rgba-unorm8';
}

type PointFields = Record<'x' | 'y' | 'z' | 'w', number>;
type MatrixFields = Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f' | `m${1 | 2 | 3 | 4}${1 | 2 | 3 | 4}`, number>;
export type DOMPointInit = Partial<PointFields>;
export type DOMMatrixInit = Partial<MatrixFields & { is2D: boolean }>;
export type DOMMatrix2DInit = DOMMatrixInit;

export interface DOMPointReadOnly extends Readonly<PointFields> {}
export class DOMPointReadOnly {
  static fromPoint(other?: DOMPointInit): DOMPointReadOnly;
  constructor(x?: number, y?: number, z?: number, w?: number);
  matrixTransform(matrix?: DOMMatrixInit): DOMPoint;
  toJSON(): PointFields;
}

export class DOMPoint extends DOMPointReadOnly {
  static fromPoint(other?: DOMPointInit): DOMPoint;
  x: number;
  y: number;
  z: number;
  w: number;
}

export interface DOMMatrixReadOnly extends Readonly<MatrixFields> {}
export class DOMMatrixReadOnly {
  static fromMatrix(other?: DOMMatrixInit): DOMMatrixReadOnly;
  static fromFloat32Array(array: Float32Array): DOMMatrixReadOnly;
  static fromFloat64Array(array: Float64Array): DOMMatrixReadOnly;
  constructor(init?: string | Iterable<number>);
  readonly is2D: boolean;
  readonly isIdentity: boolean;
  flipX(): DOMMatrix;
  flipY(): DOMMatrix;
  inverse(): DOMMatrix;
  multiply(other?: DOMMatrixInit): DOMMatrix;
  rotate(x?: number, y?: number, z?: number): DOMMatrix;
  rotateAxisAngle(x?: number, y?: number, z?: number, angle?: number): DOMMatrix;
  rotateFromVector(x?: number, y?: number): DOMMatrix;
  scale(x?: number, y?: number, z?: number, originX?: number, originY?: number, originZ?: number): DOMMatrix;
  scale3d(scale?: number, originX?: number, originY?: number, originZ?: number): DOMMatrix;
  scaleNonUniform(x?: number, y?: number): DOMMatrix;
  skewX(angle?: number): DOMMatrix;
  skewY(angle?: number): DOMMatrix;
  translate(x?: number, y?: number, z?: number): DOMMatrix;
  transformPoint(point?: DOMPointInit): DOMPoint;
  toFloat32Array(): Float32Array;
  toFloat64Array(): Float64Array;
  toJSON(): MatrixFields & { is2D: boolean; isIdentity: boolean };
  toString(): string;
}

export interface DOMMatrix extends Omit<DOMMatrixReadOnly, keyof MatrixFields>, MatrixFields {}
export class DOMMatrix {
  static fromMatrix(other?: DOMMatrixInit): DOMMatrix;
  static fromFloat32Array(array: Float32Array): DOMMatrix;
  static fromFloat64Array(array: Float64Array): DOMMatrix;
  constructor(init?: string | Iterable<number>);
  invertSelf(): this;
  multiplySelf(other?: DOMMatrixInit): this;
  preMultiplySelf(other?: DOMMatrixInit): this;
  rotateSelf(x?: number, y?: number, z?: number): this;
  rotateAxisAngleSelf(x?: number, y?: number, z?: number, angle?: number): this;
  rotateFromVectorSelf(x?: number, y?: number): this;
  scaleSelf(x?: number, y?: number, z?: number, originX?: number, originY?: number, originZ?: number): this;
  scale3dSelf(scale?: number, originX?: number, originY?: number, originZ?: number): this;
  setMatrixValue(transformList: string): this;
  skewXSelf(angle?: number): this;
  skewYSelf(angle?: number): this;
  translateSelf(x?: number, y?: number, z?: number): this;
}
