export const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'] as const;

/** The feature that holds the level asked for. */
export const LOG_LEVEL = 'logLevel';
