export type Reply = {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Buffer;
  /** Sent without a length. */
  readonly isChunked?: boolean;
};

export const reply = (status: number, headers: Reply["headers"] = {}, body: string | Buffer = ""): Reply => ({
  status,
  headers,
  body: typeof body === "string" ? Buffer.from(body) : body,
});

export const json = (value: unknown, status = 200) =>
  reply(status, { "content-type": "application/json" }, JSON.stringify(value));

export const html = (status: number, title: string, headers: Reply["headers"] = {}) =>
  reply(
    status,
    { "content-type": "text/html", ...headers },
    `<!DOCTYPE html>\n<html lang="en">\n<head><title>${title}</title></head>\n<body><h1>${title}</h1></body>\n</html>\n`,
  );

/** Thrown by a route of the API, and sent as `{"error": message}`. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
