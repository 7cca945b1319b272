export const maxRequestsPerSecond = 10;
export const maxRequestsAtOnce = 8;
export const maxRedirects = 10;
export const maxRetryAfterMs = 5 * 60_000;
export const replyTimeoutMs = 10_000;
