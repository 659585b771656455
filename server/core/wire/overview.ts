export const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'] as const;

/** The features that hold the level asked for, a `HandshakeMatrix`, and the announcement of experiments under way. */
export const LOG_LEVEL = 'logLevel';
export const HANDSHAKE_MATRIX = 'handshakes';
export const EXPERIMENTING = 'experimenting';

export interface SilenceOffer {
  canExplain: boolean;
  /** What the experiments found, when they have been made and have not led to a verdict. */
  outcome?: string;
}
