export const MAX_WINDOW_ROWS = 400;
export const MAX_FILTER_LENGTH = 500;
