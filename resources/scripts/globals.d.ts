// What the page scripts leave in Baton's isolated world for the broker, and for each other, to call.

/** What a part gets. Parts call each other through `methods`, and so does the broker. */
type Kit = {
  name: string;
  argument: any;
  signal: AbortSignal;
  /** Passes to the parts that replace these, if the broker has died meanwhile. */
  kept: Record<string, any>;
  methods: Record<string, (...given: any[]) => any>;
  send(topic: string, body: object): void;
  /** Hears a real person's events before the page does, with the innermost element. */
  on<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type], element: Element) => unknown): void;
  focused(): Element | null;
};
declare var batonParts: Record<string, (kit: Kit) => Kit['methods']>;
declare var batonChannel: {
  open(order: { name: string; parts: string[]; argument: unknown; frame: string; anew: boolean }): void;
  call(order: { name: string; method: string; argument: unknown }, element?: Element): unknown;
  close(order: { name: string }): void;
};
declare var batonLoadError: () => Promise<string | undefined>;
declare var batonSelectors: {
  describe(element: Element): { label: string; target: Target; selectors: string[][] };
  framePath(): number[];
};

type Target = {
  by: 'css' | 'text' | 'role' | 'placeholder' | 'testid' | 'ref';
  ref?: string;
  selector?: string;
  text?: string;
  role?: string;
  name?: string;
  testId?: string;
  exact: boolean;
  at?: number | 'last';
};
declare var batonLocators: {
  look(target: Target): { attached: boolean; visible: boolean; parsed: boolean };
  accepts(target: Target): boolean;
  find(target: Target): Element[];
  /** Those of the last observation. */
  refs: Map<string, Element>;
  elementsOf(root: ParentNode): Generator<Element>;
  isVisible(element: Element): boolean;
  isDisabled(element: Element): boolean;
  roleOf(element: Element): string | undefined;
  nameOf(element: Element): string;
};

type Item = { name: string; value: string };
type Skipped = { what: string; why: string };
type KeyPath = { keyPath?: string; keyPathArray?: string[] };
type RecordState = { key?: unknown; keyEncoded?: unknown; value?: unknown; valueEncoded?: unknown };
type IndexState = KeyPath & { name: string; multiEntry: boolean; unique: boolean };
type StoreState = KeyPath & { name: string; autoIncrement: boolean; indexes: IndexState[]; records: RecordState[] };
type DatabaseState = { name: string; version: number; stores: StoreState[] };
type OriginState = { origin: string; localStorage: Item[]; sessionStorage?: Item[]; indexedDB?: DatabaseState[] };

declare var batonValues: { encode(value: unknown): Promise<unknown>; decode(json: unknown): Promise<any> };
declare var batonItems: {
  read(storage: Storage): Item[];
  readSession(): string;
  /** False if the frame is another origin's. */
  writeSession(state: OriginState): boolean;
};
declare var batonStorage: {
  read(): Promise<string>;
  write(state: OriginState): Promise<{ items: number; databases: number; skipped: Skipped[] }>;
};

type Point = { x: number; y: number };
type Box = Point & { w: number; h: number };
type Aim = Point | { problem: string };

declare var batonGeometry: {
  lineage(element: Element | undefined): Element[];
  topAt(point: Point): Element | undefined;
  clip(box: DOMRect, frame?: DOMRect): DOMRect | undefined;
  /** Of the viewport, from 0 to 1. */
  shareOf(box: DOMRect): number;
  /** Where a click would reach the element, or a box within it; or what is in the way. Neither if it is out of view. */
  reach(element: Element, box?: DOMRect): { point?: Point; cover?: Element };
  /** A box of a frame's document, in the document that holds the frame. */
  inParent(box: Box, frame: Element): DOMRect;
};

declare var batonActions: {
  look(order: { target: Target }): { visible: boolean; hidden: boolean } | undefined;
  aim(order: { target: Target; typing: boolean }): Promise<Aim>;
  lift(point: Point, frame: Element): Aim;
  isHovered(order: { target: Target }): boolean;
  isInReach(order: { target: Target }): boolean;
  /** Sets the text itself in a field that takes no keys. */
  focus(order: { target: Target; replacing?: boolean; text?: string }): 'focused' | 'unfocused' | 'set' | 'refused';
  text(order: { target: Target }): string;
};

declare var batonCodes: {
  typable: string;
  rowOf(field: HTMLInputElement): HTMLInputElement[];
  choose(order: { target: Target }): { origin: string; fields: number; longest?: number; lasting?: Target };
  focus(order: { target: Target; origin: string; index: number }): boolean;
};

/** `backdrop` is the empty overlay that a dialog lies on. */
type Layer = { element: Element; share: number; text: string; consent: boolean; isListed: boolean; backdrop?: Layer };
declare var batonLayers: (elements: Element[], textOf: (element: Element) => string) => Map<Element, Layer>;

declare var batonWalls: {
  isCaptcha(element: Element): boolean;
  /** A dialog that also asks for a login or a code does not. */
  asksForConsent(text: string, layer?: Element): boolean;
  readsAsCaptcha(text: string): boolean;
  signs(elements: Element[], text: string): { captcha: boolean; solved: boolean; code?: Element; login: boolean };
};

type Overlay = { kind: string; name: string; coverPct: number; blocking: boolean };
type Action = {
  role: string | null;
  name: string;
  tag: string;
  box: Box;
  state: string;
  occludedBy?: { kind: string; name?: string };
  overlayIndex?: number;
  /** For the broker alone. */
  own: { frame: string; index: number; floats: boolean; guarded: boolean; isCode: boolean };
};
type Order = { frame: string; cap: number };
type Survey = {
  origin: string;
  title: string;
  text: string;
  overlays: Overlay[];
  actions: Action[];
  walls: Record<'captcha' | 'solved' | 'code' | 'login' | 'consent' | 'blocked', boolean>;
};

declare var batonObserve: {
  survey(order: Order): Survey;
  adopt(report: Survey, frame: Element): void;
  /** Gives refs to the elements of the last survey, by their index. */
  name(order: { refs: Record<string, number> }): void;
};
