/** How one kind of host fares with a server, as tried on a fresh process. */
export interface HandshakeTrial {
  handshake: 'legacy' | 'modern' | 'probe';
  /** The kind of host, such as "Hosts that send `initialize`". */
  hosts: string;
  /** `stalls` connects, but only after a wait that the host would rather not have had. */
  outcome: 'connects' | 'stalls' | 'fails';
  revision?: string;
  /** From the launch to the outcome. */
  afterMs: number;
  /** A sentence in which backticks enclose code. */
  detail: string;
}

export type HandshakeMatrix = HandshakeTrial[];

export interface SilenceOffer {
  canExplain: boolean;
  /** What the experiments found, when they have been made and have not led to a verdict. */
  outcome?: string;
}

/** The features that hold a `HandshakeMatrix`, and the announcement of experiments under way. */
export const HANDSHAKE_MATRIX = 'handshakes';
export const EXPERIMENTING = 'experimenting';
