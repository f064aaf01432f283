// What the scripts, the hosts and Python agree on.

/** The one way to a session, whether it is behind a websocket, a notebook kernel or a worker. */
interface Transport {
  send(text: string): void;
  /** Called once, before anything is sent. `onLost` is given what to tell the student. */
  listen(onMessage: (text: string) => void, onLost: (notice: string) => void): void;
  /** Present if a connection can die without a word. The page then pings, and calls this. */
  onSilence?: () => void;
}

interface Host {
  transport: Transport;
  /** Whether the address bar holds the state, as it does not in a notebook. */
  ownsUrl: boolean;
  /** Resolves once the global `Bokeh` is there. */
  bokeh: Promise<unknown>;
  /** The page's CSS with its fonts, for an exported picture. */
  styles(): Promise<string>;
}

/** ui/commands.py lists them. */
interface Command {
  type: string;
  key?: string;
  [field: string]: unknown;
}

/** ui/frame.py describes these. */
interface Chart {
  x: [number, number];
  y: [number, number];
  styles: Record<string, Record<string, any>>;
  columns: Record<string, Record<string, any>>;
  handles: [name: string, across: number, up: number, role: string][];
  readings: [across: number, up: number, tip: string][];
  description: string;
}

interface Frame {
  broken: boolean;
  link: string;
  html: Record<string, string>;
  inputs: Record<string, [value: any, text: string]>;
  parts: Record<string, "shown" | "gone" | "waiting">;
  charts: Record<string, Chart>;
}

/** A file, and what the student said of it. A bundled data set has no id. */
interface KeptFile {
  id: string;
  pasted: boolean;
  memo: string;
}

/** The input "kept": the file in use, and the draft in the open chooser. */
type Kept = { own?: KeptFile; draft?: KeptFile };

interface StepRecord {
  lesson: string;
  title: string;
  step: number;
  total: number;
  done: boolean;
  answer?: [question: string, said: string];
}

/** Who is doing a marked homework, and what they have just answered. ui/homework/sitting.py sends it. */
interface HomeworkRecord {
  student: string;
  paper?: string;
  values?: Record<string, string>;
}

/** What changed in the frame, or with `whole` all of it, and what happened once. */
interface Reply extends Partial<Frame> {
  reply_to?: number;
  whole?: boolean;
  /** A picture made in advance, which a host may show until its session answers. */
  preview?: boolean;
  again?: number | null;
  error?: string;
  notice?: string;
  results?: string;
  progress?: StepRecord[];
  homework?: HomeworkRecord[];
  download?: { name: string; text: string };
  picture?: Record<string, string>;
}

/** Any element of the page. Handlers are shared by many kinds, and look at `type` or `role`. */
type Control = HTMLInputElement;

declare const Bokeh: any;
