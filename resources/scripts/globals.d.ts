// What the page scripts leave in Baton's isolated world for the broker, and for each other, to call.

declare var batonSecretFields: { join(): void; empty(): void; leave(): void } | undefined;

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
