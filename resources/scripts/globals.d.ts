// What the page scripts leave in Baton's isolated world for the broker, and for each other, to call.

/** What a part gets. Parts call each other through `methods`, and so does the broker. */
type Kit = {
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
  by: 'css' | 'text' | 'role' | 'placeholder' | 'testid';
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
