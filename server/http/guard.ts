import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyReply, FastifyRequest, onRequestHookHandler } from 'fastify';
import type { ApiFailure } from '../core/wire/failure.ts';

/** Any port, since a forwarded one (SSH, a container) differs from the one that we listen on. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function refuse(reply: FastifyReply, status: number, message: string): void {
  void reply
    .code(status)
    .header('connection', 'close')
    .send({ message } satisfies ApiFailure);
}

/** `Host` stops a name that was rebound to loopback; `Origin` stops every other page, also one on another local port. */
export const requireOwnOrigin: onRequestHookHandler = ({ headers: { host = '', origin } }, reply, done) => {
  if (!LOOPBACK_HOST.test(host)) refuse(reply, 403, 'stdioscope answers only at 127.0.0.1 and localhost.');
  else if (origin !== undefined && origin !== `http://${host}`)
    refuse(reply, 403, 'Only the stdioscope page may call this.');
  else done();
};

function tokenOf({ headers, url }: FastifyRequest): string {
  return headers.authorization?.replace(/^Bearer /, '') ?? new URLSearchParams(url.split('?')[1]).get('token') ?? '';
}

export function requireToken(token: string): onRequestHookHandler {
  const expected = digest(token);
  return (request, reply, done) => {
    if (timingSafeEqual(digest(tokenOf(request)), expected)) done();
    else refuse(reply, 401, 'This link is not the current one. Open the link that stdioscope printed in its terminal.');
  };
}
